/* SPDX-License-Identifier: MIT */

#include "writer.h"

#include <math.h>
#include <stdarg.h>

/* In one case of a variant, some are as far from the usual as can be. */
static void
choose_constants(struct scene9 *scene, struct reference_d3d9_stage *stage)
{
   static const float round[] = {0, 1, -1, 0.5f, 2};
   static const float extreme[] = {0, -0.0f, INFINITY, -INFINITY, NAN, 1e30f, -1e-30f};
   struct random *random = scene->random;

   for (unsigned i = 0; i < 4 * 28; i++) {
      float *value = &stage->floats[i / 4][i % 4];
      *value =
         random_one_in(random, 6) ? RANDOM_PICK(random, round) : random_real(random, -1.5, 1.5);
      if (scene->number % CASES_PER_VARIANT == 9 && i < 4 * 16 && random_one_in(random, 8))
         *value = RANDOM_PICK(random, extreme);
   }
   for (unsigned i = 0; i < 16; i++) {
      stage->integers[i][0] = random_int(random, 0, 3);
      stage->integers[i][1] = random_int(random, 2, 5);
      stage->integers[i][2] = random_int(random, -1, 2);
      stage->booleans[i] = random_one_in(random, 2);
   }
}

struct writer9
writer9_start(struct scene9 *scene, enum reference_stage_kind stage, unsigned version)
{
   struct writer9 writer = {scene,
                            scene->fixed,
                            stage == REFERENCE_PIXEL_STAGE,
                            version,
                            {scene->texts[stage], SCENE9_TEXT_B, .random = scene->fixed}};

   text_put(&writer.text, "%cs_%u_%c\n", writer.pixel ? 'p' : 'v', version / 10,
            version == 21 ? 'x' : '0' + version % 10);
   choose_constants(scene, writer.pixel ? &scene->state.pixel : &scene->state.vertex);
   return writer;
}

static void
put_destination(struct writer9 *writer, int first, int last)
{
   text_put(&writer->text, "r%d", random_int(writer->random, first, last));
   text_put_choice(&writer->text, "||||.x|.y|.z|.w|.xy|.xz|.xw|.yz|.yw|.zw|.xyz|.xyw|.xzw|.yzw)");
}

static void
put_register(struct writer9 *writer, int last_temp)
{
   struct random *random = writer->random;

   if (!writer->used_constant && random_one_in(random, 4)) {
      writer->used_constant = true;
      text_put(&writer->text, "c%d", random_int(random, 0, 15));
   } else if (!writer->used_input && random_one_in(random, 4)) {
      int input = random_int(random, 0, 5);
      writer->used_input = true;
      if (writer->pixel && writer->version < 30)
         text_put(&writer->text, "%c%d", input < 4 ? 't' : 'v', input % 4);
      else
         text_put(&writer->text, "v%d", input);
   } else {
      text_put(&writer->text, "r%d", random_int(random, 0, last_temp));
   }
}

static void
put_source(struct writer9 *writer, int last_temp, bool scalar)
{
   text_put_choice(&writer->text, "||||-)");
   put_register(writer, last_temp);
   if (writer->version >= 30)
      text_put_choice(&writer->text, "|||||_abs)");

   if (!scalar && writer->pixel && writer->version == 20) {
      text_put_choice(&writer->text, "||||.x|.y|.z|.w|.yzxw|.zxyw|.wzyx)");
   } else if (scalar || random_one_in(writer->random, 2)) {
      text_put(&writer->text, ".");
      for (unsigned c = 0; c < (scalar ? 1 : 4); c++)
         text_put_choice(&writer->text, "x|y|z|w)");
   }
}

static void
put_placeholder(void *data, char letter)
{
   static const char *const predicates[] = {"(p0) ", "(!p0) ", "(p0.y) ", "(!p0.w) "};
   struct writer9 *writer = data;

   switch (letter) {
   case '\n':
      writer->used_constant = writer->used_input = false;
      break;
      /* clang-format off */
   case 'D': put_destination(writer, 0, 3);                       break;
   case 'W': put_destination(writer, 4, 5);                       break;
   case 'v': put_source(writer, 3, false);                        break;
   case 'a': put_source(writer, 5, false);                        break;
   case 's': put_source(writer, 3, true);                         break;
   case 'r': text_put_choice(&writer->text, "r0|r1|r2|r3)");                  break;
   case 'x': text_put_choice(&writer->text, "x|y|z|w)");                      break;
   case 'c': text_put_choice(&writer->text, "gt|lt|ge|le|gt|lt|ge|le|eq|ne)"); break;
      /* clang-format on */
   case 'P':
      if (writer->version > 20 && random_one_in(writer->random, 6))
         text_put(&writer->text, "%s", RANDOM_PICK(writer->random, predicates));
      break;
   default:
      text_put_choice(&writer->text, writer->pixel           ? "||||||_sat|_pp)"
                                     : writer->version >= 30 ? "||||||_sat)"
                                                             : ")");
   }
}

void
say9(struct writer9 *writer, const char *format, ...)
{
   va_list arguments;

   va_start(arguments, format);
   text_expand(&writer->text, put_placeholder, writer, format, arguments);
   va_end(arguments);
}
