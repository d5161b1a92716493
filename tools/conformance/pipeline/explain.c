/* SPDX-License-Identifier: MIT */

#include "explain.h"

#include <stdlib.h>
#include <string.h>

struct history {
   FILE *stream;
   const struct mistake *mistake;
   bool steps;

   /* The last primitive, until it turns out to touch the pixel. */
   char primitive[1024];
};

static const char *const truths[] = {"", "no", "yes", "maybe"};

static void
print_register(FILE *stream, char file, unsigned number, unsigned mask,
               const struct reference_word words[4])
{
   for (unsigned c = 0; c < 4; c++) {
      if (mask >> c & 1)
         fprintf(stream, "    %c%u.%c = %s\n", file, number, "xyzw"[c], WORD_TEXT(words[c]));
   }
}

static void
keep_primitive(struct history *history, const struct reference_step *step)
{
   char *text = history->primitive;

   text += sprintf(text, "primitive %u:", step->primitive.id);
   for (unsigned i = 0; i < 4 * step->primitive.count; i++) {
      struct reference_word word =
         step->primitive.vertices[i / 4]->registers[step->primitive.position][i % 4];
      text += sprintf(text, "%s%.9g%s", i % 4 ? ", " : " (", reference_bits_float(word.ideal),
                      i % 4 == 3 ? ")" : "");
   }
   sprintf(text, "\n");
}

static bool
is_wanted(const struct history *history, const struct reference_step *step)
{
   const struct mistake *mistake = history->mistake;

   if (step->kind == REFERENCE_STEP_FRAGMENT)
      return mistake->is_pixel && step->fragment.x == mistake->x && step->fragment.y == mistake->y;
   if (!mistake->is_pixel)
      return history->steps;
   return step->shader->kind == REFERENCE_PIXEL_STAGE &&
          step->invocation->thread[0] == mistake->x && step->invocation->thread[1] == mistake->y &&
          step->invocation->active != REFERENCE_NO &&
          (history->steps || step->kind == REFERENCE_STEP_INVOCATION);
}

static void
print_invocation(FILE *stream, const struct reference_step *step)
{
   const struct reference_invocation *invocation = step->invocation;

   fprintf(stream, "  invocation %u,%u,%u of stage %u%s\n", invocation->thread[0],
           invocation->thread[1], invocation->thread[2], step->shader->kind,
           invocation->lost ? ", which took an undecided branch" : "");
   for (unsigned i = 0; i < REFERENCE_REGISTERS && invocation->input_count == 1; i++)
      print_register(stream, 'v', i, step->shader->inputs[i].mask,
                     invocation->inputs->registers[i]);
   for (unsigned i = 0; i < REFERENCE_REGISTERS; i++)
      print_register(stream, 'o', i, step->shader->outputs[0][i].mask,
                     invocation->outputs.registers[i]);
}

static void
observe(void *user, const struct reference_step *step)
{
   struct history *history = user;
   FILE *stream = history->stream;

   if (step->kind == REFERENCE_STEP_PRIMITIVE) {
      keep_primitive(history, step);
      return;
   }
   if (!is_wanted(history, step))
      return;

   fputs(history->primitive, stream);
   *history->primitive = 0;
   if (step->kind == REFERENCE_STEP_INVOCATION)
      print_invocation(stream, step);
   if (step->kind == REFERENCE_STEP_INSTRUCTION)
      print_register(stream, '#', step->instruction.index, step->instruction.write_mask,
                     step->instruction.result);
   if (step->kind == REFERENCE_STEP_SAMPLE)
      fprintf(stream, "    a sample at %.9g, %.9g with an LOD of %.4f\n",
              step->sample.request->coordinates[0], step->sample.request->coordinates[1],
              step->sample.account->lod);
   if (step->kind == REFERENCE_STEP_FRAGMENT)
      fprintf(
         stream,
         "  layer %u, sample %u, %s face: covered %s, kept %s, stencil passed %s, depth passed "
         "%s at %s\n",
         step->fragment.layer, step->fragment.sample, step->fragment.front ? "front" : "back",
         truths[step->fragment.covered], truths[step->fragment.kept],
         truths[step->fragment.stencil_passed], truths[step->fragment.depth_passed],
         WORD_TEXT(step->fragment.depth));
}

void
explain_attempt(const struct attempt *failed, bool steps, const char *prefix)
{
   char *text = NULL;
   size_t size;
   struct history history = {open_memstream(&text, &size), &failed->mistake, steps};
   struct attempt again = attempt_start(failed->family, failed->seed, failed->number);
   struct error error;

   if (!history.stream)
      return;

   again.explanation = history.stream;
   again.observer = &(struct reference_observer){observe, &history};
   again.family->run(&again, &error);
   if (fclose(history.stream) == 0) {
      for (char *rest, *line = strtok_r(text, "\n", &rest); line;
           line = strtok_r(NULL, "\n", &rest))
         printf("%s  %s\n", prefix, line);
   }
   free(text);
}
