/* SPDX-License-Identifier: MIT */

/* Model 2's registers, in terms of model 4's. */

#include "shader/level9/translator.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void
level9_emit(struct level9_translator *t, const char *format, ...)
{
   char lines[512];
   va_list arguments;

   va_start(arguments, format);
   vsnprintf(lines, sizeof(lines), format, arguments);
   va_end(arguments);

   for (const char *c = lines; *c; c++) {
      static const char names[] = LEVEL9_SCRATCH_NAMES;
      const char *name = strchr(names, *c);

      if (name)
         buffer_printf(&t->text, "r%d", LEVEL9_TEMP_SCRATCH + (int)(name - names));
      else if (*c == 'Z')
         buffer_printf(&t->text, "l(0, 0, 0, 0)");
      else if (*c == 'O')
         buffer_printf(&t->text, "l(1.0, 1.0, 1.0, 1.0)");
      else
         buffer_append(&t->text, c, 1);
   }
   buffer_append(&t->text, "\n", 1);
}

struct level9_letters
level9_mask(unsigned mask)
{
   struct level9_letters letters = {0};

   for (unsigned i = 0, count = 0; i < 4; i++) {
      if (mask & 1u << i)
         letters.text[count++] = "xyzw"[i];
   }
   return letters;
}

static struct level9_letters
swizzle_letters(unsigned swizzle)
{
   struct level9_letters letters = {0};

   for (unsigned i = 0; i < 4; i++)
      letters.text[i] = "xyzw"[sm1_swizzle_channel(swizzle, i)];
   return letters;
}

static unsigned
temp_of(const struct level9_translator *t, const struct sm1_operand *operand)
{
   switch (operand->file) {
   case SM1_FILE_INPUT:
      return LEVEL9_TEMP_INPUT + operand->index;
   case SM1_FILE_TEXTURE:
      return t->is_pixel ? LEVEL9_TEMP_COORDINATE + operand->index : LEVEL9_TEMP_ADDRESS;
   case SM1_FILE_OUTPUT:
      return LEVEL9_TEMP_COORDINATE + operand->index;
   case SM1_FILE_COLOR_OUT:
      return LEVEL9_TEMP_COLOR + operand->index;
   case SM1_FILE_RASTER_OUT:
   case SM1_FILE_DEPTH_OUT:
      return LEVEL9_TEMP_POSITION;
   case SM1_FILE_PREDICATE:
      return LEVEL9_TEMP_PREDICATE;
   default:
      return operand->index;
   }
}

static void
load_literal(struct level9_translator *t, char name, const uint32_t value[4])
{
   level9_emit(t, "mov %c, l(0x%08x, 0x%08x, 0x%08x, 0x%08x)", name, value[0], value[1], value[2],
               value[3]);
}

static void
convert(struct level9_translator *t, char name, const struct level9_constants *row)
{
   for (unsigned i = 0; i < 4; i++) {
      const char c = "xyzw"[i];

      if (row->conversions[i] == LEVEL9_BOOL)
         level9_emit(t, "movc %c.%c, %c, O, Z", name, c, name);
      else if (row->conversions[i] != LEVEL9_FLOAT)
         level9_emit(t, "%ctof %c.%c, %c", row->conversions[i] == LEVEL9_INT ? 'i' : 'u', name, c,
                     name);
   }
}

/*
 * A constant with no row reads zero. So does the one that the runtime would fill with half a pixel,
 * to move Direct3D 9's rasterizer to where ours already is.
 */
static void
load_float(struct level9_translator *t, char name, unsigned index)
{
   static const struct level9_definition none;
   const struct level9_definition *definition = index < LEVEL9_FLOATS ? &t->floats[index] : &none;

   for (unsigned i = 0; i < t->constant_count && !definition->is_defined; i++) {
      const struct level9_constants *row = &t->constants[i];

      if (index - row->target < row->count) {
         level9_emit(t, "mov %c, cb%u[%u]", name, row->buffer, row->first + index - row->target);
         convert(t, name, row);
         return;
      }
   }
   load_literal(t, name, definition->value);
}

/* The index may fall in any row, or on a definition. */
static void
load_indexed_float(struct level9_translator *t, char name, const struct sm1_operand *source)
{
   if (source->address_file == SM1_FILE_LOOP)
      level9_emit(t, "iadd I.x, L.x, l(%u)", source->index);
   else
      level9_emit(t, "iadd I.x, r%u.%c, l(%u)", LEVEL9_TEMP_ADDRESS,
                  "xyzw"[source->address_swizzle & 3], source -> index);

   level9_emit(t, "umin I.y, I.x, l(%u)\nmov %c, icb[I.y + 0]", t->defined_floats, name);
   for (unsigned i = 0; i < t->constant_count; i++) {
      const struct level9_constants *row = &t->constants[i];

      level9_emit(t, "iadd I.y, I.x, l(%d)\nult I.z, I.y, l(%u)\nmov T, cb%u[I.y + %u]",
                  -row->target, row->count, row->buffer, row->first);
      convert(t, 'T', row);
      level9_emit(t, "movc %c, I.zzzz, T, %c", name, name);
   }
}

static void
load_integer(struct level9_translator *t, char name, unsigned index)
{
   const struct level9_loop *row = &t->loops[index];

   if (t->integers[index].is_defined || !(t->mapped_loops & 1u << index))
      load_literal(t, name, t->integers[index].value);
   else
      level9_emit(t, "mov %c, l(0, 0, 1, 0)\nmov %c.x, cb%u[%u].%c", name, name, row->buffer,
                  row->vector, "xyzw"[row->component]);
}

void
level9_load(struct level9_translator *t, char name, const struct sm1_operand *source)
{
   if (source->file == SM1_FILE_FLOAT && source->relative)
      load_indexed_float(t, name, source);
   else if (source->file == SM1_FILE_FLOAT)
      load_float(t, name, source->index);
   else if (source->file == SM1_FILE_INTEGER)
      load_integer(t, name, source->index);
   else if (source->file == SM1_FILE_BOOLEAN)
      level9_emit(t, "ine %c, Z, l(%u)", name, !!t->booleans[source->index].value[0]);
   else if (source->file == SM1_FILE_LOOP)
      level9_emit(t, "itof %c, L.xxxx", name);
   else
      level9_emit(t, "mov %c, r%u", name, temp_of(t, source));

   if (source->swizzle != SM1_SWIZZLE_IDENTITY || source->modifier)
      level9_emit(t, "%s %c, %s%c.%s", source->modifier == SM1_MODIFIER_NOT ? "not" : "mov", name,
                  source->modifier == SM1_MODIFIER_NEGATE ? "-" : "", name,
                  swizzle_letters(source->swizzle).text);
}

void
level9_store(struct level9_translator *t, const struct sm1_instruction *instruction)
{
   const struct sm1_operand *destination = &instruction->destination;
   const unsigned temp = temp_of(t, destination);

   if (destination->flags & SM1_RESULT_SATURATE)
      level9_emit(t, "mov_sat R, R");
   if (instruction->predicated) {
      level9_load(t, 'A', &instruction->predicate);
      level9_emit(t, "movc R, A, R, r%u", temp);
   }
   if (destination->mask)
      level9_emit(t, "mov r%u.%s, R", temp, level9_mask(destination->mask).text);
}
