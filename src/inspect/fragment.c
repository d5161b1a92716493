/* SPDX-License-Identifier: MIT */
#include "inspect/fragment.h"

#include <string.h>

#include "inspect/roster.h"

#define MAX_SAMPLES 16

/* A primitive's key is that of the input assembler's, and below it counts what became of that. */
#define PIECE_BITS 24

/* Of one invocation. Later ones are counted. */
#define MAX_LISTED_SAMPLES 256
#define MAX_LISTED_STEPS   100000

static const struct name waiver_names[] = {
   {"failed: its face is culled", WAIVE_CULLING},
   {"failed the scissor test", WAIVE_SCISSOR},
   {"failed: it is clipped by the near or the far plane", WAIVE_DEPTH_CLIP},
   {"failed: a clip plane, or a clip or cull distance, removes it", WAIVE_DISTANCES},
   {"failed the sample mask", WAIVE_SAMPLE_MASK},
   {"failed several of culling, scissor, clipping and sample mask", WAIVE_ALL},
   {0},
};

/* Holds the pixel in question. What is drawn to another layer goes to a cell that nobody reads. */
struct pixel_surface {
   struct reference_surface base;
   struct reference_word cells[MAX_SAMPLES + 1][4];
   unsigned layer;
};

struct follower {
   struct rerun *rerun;
   const struct fragment_request *request;
   struct fragment_result *result;
   struct pixel_surface colour, depth;
   struct roster *roster;
   unsigned waivers;
   bool only_counts, wants_detail;
   unsigned found; /* primitives with a fragment that the roster lacked */

   /* Of the primitive under way */
   uint64_t inputs_seen, key;
   bool is_open; /* it has reached the clipper, has no fragment yet, and is not on the roster */

   /* Of the fragment under way */
   uint32_t primitive, instance;
   struct reference_word positions[3][4], output[4], colour_before[4], depth_before[4];
   unsigned corners;
   bool is_shaded, is_lost, has_output;
   json_object *samples, *steps;
   json_object *inputs;
   uint64_t sample_count, step_count;
};

static struct reference_word *
find_cells(const struct reference_surface *base, unsigned x, unsigned y, unsigned layer,
           unsigned sample)
{
   /* Direct3D 9's reference passes a copy of the base. */
   const struct pixel_surface *surface =
      (const void *)((const char *)base->cells - offsetof(struct pixel_surface, cells));

   return base->cells[layer == surface->layer ? sample : base->samples];
}

static struct reference_surface *
start_surface(struct pixel_surface *surface, const struct view *view, const struct texel *texel,
              unsigned layer)
{
   if (!view->resource || !texel->format)
      return NULL;

   const struct extent *extent = &view->resource->extent;
   surface->layer = layer;
   surface->base = (struct reference_surface){
      texel->format,
      item_minify(extent->width, view->level),
      item_minify(extent->height, view->level),
      view->layers,
      MIN2(extent->samples, MAX_SAMPLES),
      texel->format->flags & REFERENCE_FORMAT_SRGB,
      surface->cells,
      .find = find_cells,
   };
   for (unsigned i = 0; i <= MAX_SAMPLES; i++)
      memcpy(surface->cells[i], texel->cells, sizeof(texel->cells));
   return &surface->base;
}

void
fragment_describe_words(json_object *parent, const char *key, const struct reference_word *words,
                        unsigned mask)
{
   json_object *array = model_array(parent, key);

   u_foreach_bit(c, mask & 0xf)
      model_bits(array, NULL, words[c].ideal);
}

static void
forget_invocation(struct follower *follower)
{
   json_object_put(follower->samples);
   json_object_put(follower->steps);
   json_object_put(follower->inputs);
   follower->samples = follower->steps = follower->inputs = NULL;
   follower->sample_count = follower->step_count = 0;
   follower->is_shaded = follower->has_output = false;
}

static json_object *
append(json_object **list)
{
   *list = *list ? *list : json_object_new_array();
   return model_object(*list, NULL);
}

static void
note_instruction(struct follower *follower, const struct reference_step *step)
{
   const struct listing *listing =
      item_listing(inspector_bound(follower->rerun->inspector, GROUP_SHADER, STAGE_PIXEL, 0));
   json_object *row = append(&follower->steps);
   int length;
   const char *text =
      listing ? listing_instruction(listing, step->instruction.index, &length) : NULL;

   if (text)
      model_format(row, "instruction", "%.*s", length, text);
   else
      model_format(row, "instruction", "texture stage %u", step->instruction.index);
   fragment_describe_words(row, "result", step->instruction.result, step->instruction.write_mask);
}

static void
note_invocation(struct follower *follower, const struct reference_step *step)
{
   const unsigned slot = follower->request->slot % INSPECTOR_TARGETS;
   char name[32];

   follower->is_shaded = true;
   follower->is_lost = step->invocation->lost;
   follower->has_output = step->shader->outputs[0][slot].mask;
   memcpy(follower->output, step->invocation->outputs.registers[slot], sizeof(follower->output));
   if (!follower->wants_detail)
      return;
   follower->inputs = model_create();
   for (unsigned i = 0; i < REFERENCE_REGISTERS; i++) {
      if (!step->shader->inputs[i].mask ||
          !rerun_name_register(follower->rerun, RERUN_PIXEL_INPUT, i, name))
         continue;
      fragment_describe_words(follower->inputs, name, step->invocation->inputs->registers[i],
                              step->shader->inputs[i].mask);
   }
}

static void
share(json_object *model, const char *key, json_object *child, uint64_t count)
{
   if (child)
      model_add(model, key, json_object_get(child));
   if (child && count && count > json_object_array_length(child))
      model_format(model, "more", "%s: only the first of %llu", key, (unsigned long long)count);
}

static json_object *
start_fragment(const struct follower *follower)
{
   json_object *model = model_create();

   if (follower->rerun->has_instances)
      model_integer(model, "instance", follower->instance);
   model_integer(model, "primitive", follower->primitive);
   return model;
}

static json_object *
describe_start(const struct follower *follower, json_object *row)
{
   json_object *model = start_fragment(follower);

   share(model, "result", json_object_object_get(row, "result"), 0);

   json_object *positions = model_array(model, "positions");
   for (unsigned i = 0; i < follower->corners; i++)
      fragment_describe_words(positions, NULL, follower->positions[i], 0xf);
   share(model, "inputs", follower->inputs, 0);
   return model;
}

static json_object *
describe_detail(const struct follower *follower, const struct reference_step *step)
{
   json_object *model = model_create();

   if (follower->rerun->d3d9 && !follower->rerun->d3d9->pixel.program)
      fragment_describe_stages(follower->rerun->d3d9, model);
   share(model, "samples", follower->samples, follower->sample_count);
   share(model, "steps", follower->steps, follower->step_count);
   if (follower->has_output)
      fragment_describe_words(model, "output", follower->output, 0xf);
   if (follower->rerun->d3d9)
      fragment_describe_finish(follower->rerun->d3d9, model);
   if (follower->is_shaded && follower->is_lost)
      model_string(model, "note",
                   "a branch or an index hangs on a value that Direct3D leaves open");
   fragment_describe_merger(follower->rerun->inspector, model, step, follower->request->slot,
                            follower->colour_before);
   return model;
}

static void
note_fragment(struct follower *follower, const struct reference_step *step)
{
   const struct fragment_request *request = follower->request;
   struct fragment_result *result = follower->result;
   json_object *row = start_fragment(follower);

   model_string(row, "face", step->fragment.front ? "front" : "back");
   if (follower->depth.base.format)
      model_bits(row, "depth", step->fragment.depth.ideal);
   if (follower->has_output)
      fragment_describe_words(row, "output", follower->output, 0xf);

   model_string(row, "result", name_of(waiver_names, follower->waivers));

   const bool has_written =
      !follower->waivers && fragment_judge(follower->rerun, step, request->slot,
                                           follower->depth_before, follower->has_output, row);
   if (follower->wants_detail && (has_written || !result->has_written)) {
      json_object_put(result->detail);
      json_object_put(result->start);
      result->start = describe_start(follower, row);
      result->detail = describe_detail(follower, step);
   }
   result->has_written |= has_written;
   roster_add(follower->roster, follower->key, row);
   memcpy(follower->colour_before, follower->colour.cells[request->sample],
          sizeof(follower->colour_before));
   memcpy(follower->depth_before, follower->depth.cells[request->sample],
          sizeof(follower->depth_before));
}

static void
end_primitive(struct follower *follower)
{
   if (follower->is_open && !follower->waivers)
      roster_add_absent(follower->roster, follower->key >> PIECE_BITS);
   forget_invocation(follower);
}

static void
start_primitive(struct follower *follower, const struct reference_step *step)
{
   end_primitive(follower);
   follower->key = MAX2(follower->key + 1, follower->inputs_seen << PIECE_BITS);
   follower->is_open = !follower->waivers || !roster_has(follower->roster, follower->key);
   follower->primitive = step->primitive.id;
   follower->corners = MIN2(step->primitive.count, 3);
   for (unsigned i = 0; i < follower->corners; i++) {
      memcpy(follower->positions[i],
             step->primitive.vertices[i]->registers[step->primitive.position],
             sizeof(*follower->positions));
   }
}

static void
observe(void *user, const struct reference_step *step)
{
   struct follower *follower = user;
   const struct fragment_request *request = follower->request;

   if (step->kind == REFERENCE_STEP_PRIMITIVE) {
      start_primitive(follower, step);
      return;
   }
   if (follower->waivers && !follower->is_open)
      return;
   if (step->kind == REFERENCE_STEP_FRAGMENT) {
      if (step->fragment.sample != request->sample || step->fragment.layer != request->layer)
         return;
      follower->found += follower->is_open;
      follower->is_open = false;
      if (!follower->only_counts)
         note_fragment(follower, step);
      return;
   }
   if (step->shader->kind != REFERENCE_PIXEL_STAGE || step->invocation->thread[0] != request->x ||
       step->invocation->thread[1] != request->y)
      return;

   /* At sample frequency, a primitive has several invocations for the pixel. */
   if (follower->is_shaded)
      forget_invocation(follower);
   if (step->kind == REFERENCE_STEP_INVOCATION) {
      note_invocation(follower, step);
   } else if (step->kind != REFERENCE_STEP_INSTRUCTION) {
      if (follower->wants_detail && follower->sample_count++ < MAX_LISTED_SAMPLES)
         fragment_describe_sample(follower->rerun, request->path, append(&follower->samples), step);
   } else if (follower->wants_detail && request->wants_steps && step->instruction.write_mask &&
              follower->step_count++ < MAX_LISTED_STEPS) {
      note_instruction(follower, step);
   }
}

static bool
is_near(void *user, uint32_t primitive, uint32_t instance)
{
   struct follower *follower = user;
   const struct near_primitives *near = follower->request->near;
   const unsigned bit = fragment_near_bit(primitive, instance);

   follower->instance = instance;
   follower->inputs_seen++;
   if (follower->waivers && !roster_may_be_absent(follower->roster, follower->inputs_seen))
      return false;
   return !near || !follower->rerun->shares_primitive_ids ||
          (primitive <= near->last && near->words[bit / 64] >> bit % 64 & 1);
}

void
fragment_forget(struct fragment_result *result)
{
   json_object_put(result->list);
   json_object_put(result->start);
   json_object_put(result->detail);
   *result = (struct fragment_result){0};
}

static bool
run(struct follower *follower, struct error *error)
{
   const struct fragment_request *request = follower->request;
   const struct inspector *inspector = follower->rerun->inspector;
   const unsigned slot = request->slot % INSPECTOR_TARGETS;
   const struct view colour = inspector_target(inspector, slot);
   const struct view depth = inspector_target(inspector, INSPECTOR_DEPTH);
   const struct rerun_targets targets = {
      start_surface(&follower->colour, &colour, &request->colour, request->layer),
      start_surface(&follower->depth, &depth, &request->depth, request->layer),
      slot,
   };
   const struct reference_observer observer = {observe,    follower,   true,
                                               request->x, request->y, .wants = is_near};

   follower->wants_detail =
      request->wants_detail && !follower->only_counts && !follower->result->detail;
   memcpy(follower->colour_before, request->colour.cells, sizeof(follower->colour_before));
   memcpy(follower->depth_before, request->depth.cells, sizeof(follower->depth_before));

   const bool is_drawn = rerun_draw(follower->rerun, &targets, follower->waivers, observer, error);
   end_primitive(follower);
   return is_drawn;
}

/*
 * A primitive with no fragment misses the pixel, or has ended before the shader. It is drawn again
 * without any of those steps to learn which, and then without each in turn.
 */
static bool
find_early_losers(const struct follower *first, struct error *error)
{
   struct follower follower = {first->rerun,         first->request,
                               first->result,        .roster = first->roster,
                               .waivers = WAIVE_ALL, .only_counts = true};
   bool is_drawn = run(&follower, error);
   unsigned left = follower.found;

   for (const struct name *waiver = waiver_names;
        is_drawn && left && waiver->text && !roster_is_full(first->roster); waiver++) {
      follower = (struct follower){first->rerun, first->request, first->result,
                                   .roster = first->roster, .waivers = waiver->value};
      is_drawn = run(&follower, error);
      left -= MIN2(left, follower.found);
   }

   /* What was drawn stands, even if the budget ends here. */
   return is_drawn || !error->no_memory;
}

bool
fragment_follow(struct rerun *rerun, const struct fragment_request *request,
                struct fragment_result *result, struct error *error)
{
   struct roster roster;
   struct follower follower = {rerun, request, result, .roster = &roster};
   struct error lesser = {0};

   if (rerun->count_is_bound && !request->near)
      return error_set(error, RERUN_STREAMED_MESSAGE);

   roster_init(&roster);

   const bool is_drawn =
      run(&follower, error) && (!roster.has_absent || roster_is_full(&roster) ||
                                find_early_losers(&follower, &lesser) || error_no_memory(error));
   memcpy(result->colour, follower.colour.cells[request->sample], sizeof(result->colour));
   memcpy(result->depth, follower.depth.cells[request->sample], sizeof(result->depth));
   result->list = roster_finish(&roster);
   return is_drawn;
}
