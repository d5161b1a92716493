/* SPDX-License-Identifier: MIT */

#include "writer.h"

#include <stdarg.h>

struct writer
writer_start(struct scene *scene, enum reference_stage_kind stage)
{
   struct writer writer = {
      scene, scene->fixed, stage, {scene->texts[stage], SCENE_TEXT_B, .random = scene->fixed}};

   text_put(&writer.text, "%cs_%u_%u\n", "pvghdc"[stage], scene -> model / 10, scene -> model % 10);
   return writer;
}

static void
put_components(struct writer *writer, unsigned count)
{
   for (unsigned i = 0; i < count; i++)
      text_put(&writer->text, "%c", "xyzw"[random_int(writer->random, 0, 3)]);
}

static void
put_destination(struct writer *writer, unsigned number)
{
   unsigned mask = random_int(writer->random, 1, 15);

   writer->last_destination = number;
   text_put(&writer->text, "r%u.", number);
   for (unsigned c = 0; c < 4; c++)
      text_put(&writer->text, "%.*s", mask >> c & 1, &"xyzw"[c]);
}

static void
put_literal(struct writer *writer, bool is_float)
{
   for (unsigned c = 0; c < 4; c++)
      text_put(&writer->text, "%s0x%x", c ? ", " : "l(",
               is_float ? reference_float_bits(random_float(writer->random))
                        : random_word(writer->random));
   text_put(&writer->text, ")");
}

static void
put_source(struct writer *writer, unsigned first, unsigned last, bool negates, bool absolutes)
{
   struct random *random = writer->random;
   bool constant = !writer->used_constant && random_one_in(random, 4), is_float = first > 0;

   writer->used_constant |= constant;
   if (constant && random_one_in(random, 2)) {
      put_literal(writer, is_float);
      return;
   }

   const char *bar = absolutes && random_one_in(random, 5) ? "|" : "";
   text_put(&writer->text, "%s%s", negates && random_one_in(random, 5) ? "-" : "", bar);
   if (constant)
      text_put(&writer->text, "cb0[%d].", random_int(random, 0, 31) + 32 * is_float);
   else
      text_put(&writer->text, "r%d.", random_int(random, first, last));
   put_components(writer, 4);
   text_put(&writer->text, "%s", bar);
}

static void
put_placeholder(void *data, char letter)
{
   struct writer *writer = data;
   struct random *random = writer->random;

   switch (letter) {
   case '\n':
      writer->used_constant = false;
      break;
   case 'I':
   case 'E':
      put_destination(writer, random_int(random, 0, 2) + (letter == 'E' ? 3 : 0));
      break;
   case 'F':
      put_destination(writer, random_int(random, 6, 7));
      break;
   case 'J':
      put_destination(writer, (writer->last_destination + random_int(random, 1, 2)) % 3);
      break;
   case 'i':
   case 'n':
      put_source(writer, 0, 2, letter == 'n', false);
      break;
   case 'p':
   case 'e':
   case 'f':
      put_source(writer, 3, letter == 'f' ? 7 : 5, letter != 'p', letter != 'p');
      break;
   case 'c':
      text_put(&writer->text, "r%d.", random_int(random, 0, 2));
      put_components(writer, 1);
      break;
   case 'x':
   case 's':
      put_components(writer, letter == 's' ? 4 : 1);
      break;
   case 'k':
      text_put(&writer->text, "l(0x%x)", random_word(random));
      break;
   case 'l':
      for (unsigned c = 0; c < 4; c++)
         text_put(&writer->text, "%s%.4f", c ? ", " : "l(", random_int(random, 4, 20) / 16.0);
      text_put(&writer->text, ")");
      break;
   case '1' ... '9':
      text_put(&writer->text, "u%u", writer->uav_base + letter - '0');
      break;
   case 'z':
      text_put_choice(&writer->text, "_z|_nz)");
      break;
   default:
      text_put_choice(&writer->text, "||||_sat)");
      break;
   }
}

void
say(struct writer *writer, const char *format, ...)
{
   va_list arguments;

   va_start(arguments, format);
   text_expand(&writer->text, put_placeholder, writer, format, arguments);
   va_end(arguments);
}
