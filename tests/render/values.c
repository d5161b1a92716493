/* SPDX-License-Identifier: MIT */

#include "render/values.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_VALUES (1 << 22)

static const struct name own_names[] = {
   {"FALSE", 0},
   {"TRUE", 1},
   {"STAGE_VS", STAGE_VS},
   {"STAGE_HS", STAGE_HS},
   {"STAGE_DS", STAGE_DS},
   {"STAGE_GS", STAGE_GS},
   {"STAGE_PS", STAGE_PS},
   {"STAGE_CS", STAGE_CS},
   {"VIEW_RAW", VIEW_RAW},
   {"VIEW_APPEND", VIEW_APPEND},
   {"VIEW_COUNTER", VIEW_COUNTER},
   {"VIEW_READ_ONLY_DEPTH", VIEW_READ_ONLY_DEPTH},
   {"VIEW_READ_ONLY_STENCIL", VIEW_READ_ONLY_STENCIL},
   {"VIEW_ARRAY", VIEW_ARRAY},
   {0},
};

static const struct name type_names[] = {
   {"u8", VALUE_U8},
   {"u16", VALUE_U16},
   {"word", VALUE_WORD},
   {"u64", VALUE_U64},
   {"f32", VALUE_F32},
   {"f64", VALUE_F64},
   {0},
};

const char *
format_prefix(enum api api)
{
   return api == API_D3D9 ? "D3DFMT_" : "DXGI_FORMAT_";
}

size_t
value_size(enum value_type type)
{
   return type == VALUE_U8                         ? 1
          : type == VALUE_U16                      ? 2
          : type == VALUE_U64 || type == VALUE_F64 ? 8
                                                   : 4;
}

static bool
find_name(const char *word, const char *prefix, uint32_t *value)
{
   const struct name *const tables[] = {own_names, direct3d_names};

   for (size_t i = 0; i < COUNT(tables); i++) {
      for (const struct name *row = tables[i]; row->text; row++) {
         const char *rest = name_after_prefix(row->text, prefix);

         if (rest && name_equal(rest, word)) {
            *value = row->value;
            return true;
         }
      }
   }
   return false;
}

static _Noreturn void
fail_unknown(const char *word, const char *prefix)
{
   const char *nearest = NULL;
   unsigned least = UINT_MAX;

   for (const struct name *row = direct3d_names; row->text; row++) {
      const char *rest = name_after_prefix(row->text, prefix);

      if (rest && name_distance(rest, word) < least)
         least = name_distance(nearest = rest, word);
   }
   if (nearest && least < strlen(word) / 2)
      fail("unknown value '%s'; did you mean '%s'?", word, nearest);
   fail("unknown value '%s'", word);
}

static bool
read_integer(const char *word, size_t size_B, uint64_t *bits)
{
   const uint64_t mask = UINT64_MAX >> (64 - 8 * size_B);
   const bool negative = word[0] == '-';
   char *end;

   errno = 0;
   *bits = strtoull(word, &end, strncmp(word + negative, "0x", 2) ? 10 : 16);
   if (end == word || *end)
      return false;
   if (errno || (negative ? -*bits > mask / 2 + 1 : *bits > mask))
      fail("%s does not fit in %zu bits", word, 8 * size_B);
   *bits &= mask;
   return true;
}

static bool
read_real(const char *word, size_t size_B, uint64_t *bits)
{
   char *end;

   if (!strncmp(word, "0x", 2) && read_integer(word, size_B, bits))
      return true;

   const float narrow = strtof(word, &end);
   const double wide = strtod(word, &end);

   *bits = 0;
   memcpy(bits, size_B == sizeof(narrow) ? (const void *)&narrow : &wide, size_B);
   return end != word && !*end;
}

static uint32_t
read_color(const char *word)
{
   if (strlen(word) != 9 || strspn(word + 1, "0123456789abcdefABCDEF") != 8)
      fail("'%s' is not a colour of the form #rrggbbaa", word);
   return strtoul(word + 1, NULL, 16);
}

static uint32_t
read_term(const char *word, const char *prefix)
{
   uint64_t bits;
   uint32_t value;

   if (word[0] == '#')
      return read_color(word) >> 8 | read_color(word) << 24;
   if (strlen(word) == 6 && word[0] == '\'' && word[5] == '\'') {
      memcpy(&value, word + 1, sizeof(value));
      return value;
   }
   if (read_integer(word, 4, &bits) || read_real(word, 4, &bits))
      return bits;
   if (!find_name(word, prefix, &value) && !find_name(word, "", &value))
      fail_unknown(word, prefix);
   return value;
}

uint32_t
word_parse(const char *word, const char *prefix)
{
   const size_t length = strcspn(word, isalpha((unsigned char)word[0]) ? "|+" : "|");
   const uint32_t first = read_term(memcpy(allocate(length + 1, 1), word, length), prefix ?: "");

   if (!word[length])
      return first;

   const uint32_t rest = word_parse(word + length + 1, prefix);

   return word[length] == '+' ? first + rest : first | rest;
}

float
float_parse(const char *word)
{
   uint64_t bits;
   float value;

   if (!read_real(word, sizeof(value), &bits))
      fail("'%s' is not a number", word);
   memcpy(&value, &bits, sizeof(value));
   return value;
}

bool
color_parse(const char *word, float rgba[4])
{
   for (unsigned i = 0; word[0] == '#' && i < 4; i++)
      rgba[i] = (read_color(word) >> (24 - 8 * i) & 0xff) / 255.0f;
   return word[0] == '#';
}

/* Returns how many values the word stands for: a colour among floats is four. */
static unsigned
read_value(const char *word, enum value_type type, bool bgra, struct value values[4])
{
   struct value *value = values;
   float rgba[4];

   *value = (struct value){type};
   if (type == VALUE_F32 && color_parse(word, rgba)) {
      for (unsigned i = 0; i < 4; i++) {
         values[i] = (struct value){type};
         memcpy(&values[i].bits, &rgba[i], sizeof(float));
      }
      return 4;
   }
   if (word[0] == '#') {
      value->type = bgra ? VALUE_BGRA : VALUE_RGBA;
      value->bits = bgra ? read_term(word, "") : __builtin_bswap32(read_color(word));
      return 1;
   }
   if (!strcmp(word, "_")) {
      value->rule = RULE_ANY;
      return 1;
   }

   if (!strncmp(word, ">=", 2)) {
      value->rule = RULE_AT_LEAST;
      word += 2;
   } else if (!strcmp(word, "nan")) {
      value->rule = RULE_NAN;
   }
   if (type != VALUE_F32 && type != VALUE_F64 && read_integer(word, value_size(type), &value->bits))
      return 1;
   if (type == VALUE_WORD)
      value->type = VALUE_F32;
   if (value->type < VALUE_F32 || !read_real(word, value_size(type), &value->bits))
      fail("'%s' is not a value of type %s", word, name_of(type_names, type));
   return 1;
}

static bool
read_type(const char *word, enum value_type *type)
{
   for (const struct name *row = type_names; row->text; row++) {
      if (name_equal(word, row->text)) {
         *type = row->value;
         return true;
      }
   }
   return false;
}

/* Cuts VALUE*COUNT or FIRST..LAST down to its first value, and returns the count. */
static uint32_t
cut_repetition(char *word, bool *is_range)
{
   char *star = strchr(word, '*'), *dots = strstr(word, "..");

   *is_range = !star && dots;
   if (!star && !dots)
      return 1;
   *(star ? star : dots) = '\0';
   if (star)
      return word_parse(star + 1, NULL);
   return word_parse(dots + 2, NULL) - word_parse(word, NULL) + 1;
}

struct values
values_parse(struct text text, enum value_type type, bool bgra)
{
   struct values values = {0};
   struct value *items = NULL;
   struct text item;

   while (text_take_item(&text, WORD_ENDS, &item)) {
      char *word = text_string(item);
      struct value read[4];
      bool is_range;

      if (read_type(word, &type))
         continue;

      const uint64_t repeats = cut_repetition(word, &is_range);
      const unsigned count = read_value(word, type, bgra, read);

      if (values.count + repeats * count > MAX_VALUES)
         fail("there are more than %u values", MAX_VALUES);
      for (uint64_t i = 0; i < repeats * count; i++) {
         char next[24];

         if (is_range && i) {
            snprintf(next, sizeof(next), "%lld", strtoll(word, NULL, 0) + (long long)i);
            read_value(next, type, bgra, read);
         }
         APPEND(items, values.count,
                {read[i % count].type, read[i % count].rule, read[i % count].bits});
      }
   }

   uint8_t *bytes = allocate(values.count, sizeof(uint64_t));

   for (size_t i = 0; i < values.count; i++) {
      memcpy(bytes + values.size_B, &items[i].bits, value_size(items[i].type));
      values.size_B += value_size(items[i].type);
   }
   values.items = items;
   values.bytes = bytes;
   return values;
}
