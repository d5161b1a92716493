/* SPDX-License-Identifier: MIT */

#include "writer.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void __attribute__((format(printf, 2, 3)))
put(struct writer *writer, const char *format, ...)
{
   va_list arguments;

   va_start(arguments, format);
   writer->length +=
      vsnprintf(writer->text + writer->length, SCENE_TEXT_B - writer->length, format, arguments);
   va_end(arguments);

   /* The families' counts of statements keep far below it. */
   if (writer->length >= SCENE_TEXT_B)
      abort();
}

struct writer
writer_start(struct scene *scene, enum reference_stage_kind stage)
{
   struct writer writer = {scene, scene->fixed, stage, scene->texts[stage]};

   put(&writer, "%cs_%u_%u\n", "pvghdc"[stage], scene -> model / 10, scene -> model % 10);
   return writer;
}

static void
put_components(struct writer *writer, unsigned count)
{
   for (unsigned i = 0; i < count; i++)
      put(writer, "%c", "xyzw"[random_int(writer->random, 0, 3)]);
}

static void
put_destination(struct writer *writer, unsigned number)
{
   unsigned mask = random_int(writer->random, 1, 15);

   writer->last_destination = number;
   put(writer, "r%u.", number);
   for (unsigned c = 0; c < 4; c++)
      put(writer, "%.*s", mask >> c & 1, &"xyzw"[c]);
}

static void
put_literal(struct writer *writer, bool is_float)
{
   for (unsigned c = 0; c < 4; c++)
      put(writer, "%s0x%x", c ? ", " : "l(",
          is_float ? reference_float_bits(random_float(writer->random))
                   : random_word(writer->random));
   put(writer, ")");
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
   put(writer, "%s%s", negates && random_one_in(random, 5) ? "-" : "", bar);
   if (constant)
      put(writer, "cb0[%d].", random_int(random, 0, 31) + 32 * is_float);
   else
      put(writer, "r%d.", random_int(random, first, last));
   put_components(writer, 4);
   put(writer, "%s", bar);
}

/* Returns what follows the closing bracket. */
static const char *
put_choice(struct writer *writer, const char *words)
{
   words = random_alternative(writer->random, words);
   put(writer, "%.*s", (int)strcspn(words, "|)"), words);
   return strchr(words, ')') + 1;
}

static void
put_placeholder(struct writer *writer, char letter)
{
   struct random *random = writer->random;

   switch (letter) {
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
      put(writer, "r%d.", random_int(random, 0, 2));
      put_components(writer, 1);
      break;
   case 'x':
   case 's':
      put_components(writer, letter == 's' ? 4 : 1);
      break;
   case 'k':
      put(writer, "l(0x%x)", random_word(random));
      break;
   case 'l':
      for (unsigned c = 0; c < 4; c++)
         put(writer, "%s%.4f", c ? ", " : "l(", random_int(random, 4, 20) / 16.0);
      put(writer, ")");
      break;
   case 'z':
      put_choice(writer, "_z|_nz)");
      break;
   default:
      put_choice(writer, "||||_sat)");
      break;
   }
}

void
say(struct writer *writer, const char *format, ...)
{
   char lines[2048];
   va_list arguments;

   va_start(arguments, format);
   vsnprintf(lines, sizeof(lines), format, arguments);
   va_end(arguments);

   writer->used_constant = false;
   for (const char *at = lines; *at;) {
      if (at[0] != '$') {
         writer->used_constant &= *at != '\n';
         put(writer, "%c", *at++);
      } else if (at[1] == '(') {
         at = put_choice(writer, at + 2);
      } else {
         put_placeholder(writer, at[1]);
         at += 2;
      }
   }
   put(writer, "\n");
}
