/* SPDX-License-Identifier: MIT */

/* Signatures as the tables in a listing's opening comment. */

#include "shader/sm4/signature.h"

#include <string.h>

#include "base/name.h"

static const char *const titles[] = {"Input", "Output", "Patch Constant"};

#define WITH_PRECISION(type, precision) ((type) | (precision) << 8)

static const struct name types[] = {
   {"unknown", 0},
   {"uint", SIGNATURE_UINT},
   {"int", SIGNATURE_INT},
   {"float", SIGNATURE_FLOAT},
   {"min16f", WITH_PRECISION(SIGNATURE_FLOAT, 1)},
   {"min2_8f", WITH_PRECISION(SIGNATURE_FLOAT, 2)},
   {"min16i", WITH_PRECISION(SIGNATURE_INT, 4)},
   {"min16u", WITH_PRECISION(SIGNATURE_UINT, 5)},
   {NULL},
};

/* Chunks hold zero for a pixel shader's results, which are known by their names. */
static const struct name system_values[] = {
   {"NONE", 0},     {"POS", 1},       {"CLIPDST", 2},    {"CULLDST", 3},  {"RTINDEX", 4},
   {"VPINDEX", 5},  {"VERTID", 6},    {"PRIMID", 7},     {"INSTID", 8},   {"FFACE", 9},
   {"SAMPLE", 10},  {"QUADEDGE", 11}, {"QUADINT", 12},   {"TRIEDGE", 13}, {"TRIINT", 14},
   {"LINEDET", 15}, {"LINEDEN", 16},  {"TARGET", 0},     {"DEPTH", 0},    {"COVERAGE", 0},
   {"DEPTHGE", 0},  {"DEPTHLE", 0},   {"STENCILREF", 0}, {NULL},
};

static const struct result {
   const char *semantic, *system_value, *register_name;
} results[] = {
   {"SV_Target", "TARGET", "N/A"},
   {"SV_Depth", "DEPTH", "oDepth"},
   {"SV_DepthGreaterEqual", "DEPTHGE", "oDepthGE"},
   {"SV_DepthLessEqual", "DEPTHLE", "oDepthLE"},
   {"SV_Coverage", "COVERAGE", "oMask"},
   {"SV_StencilRef", "STENCILREF", "oStencilRef"},
   {NULL, "NONE", "N/A"},
};

static void
print_mask(struct buffer *text, unsigned mask)
{
   buffer_printf(text, "   ");
   for (unsigned i = 0; i < 4; i++)
      buffer_append(text, mask & 1 << i ? &"xyzw"[i] : " ", 1);
}

static void
print_element(struct buffer *text, const struct signature_element *element, bool with_stream)
{
   const char *system_value = name_of(system_values, element->system_value);
   const char *type = name_of(types, WITH_PRECISION(element->type, element->precision));
   bool numbered = element->number != SIGNATURE_NO_REGISTER;
   const struct result *result = results;

   while (result->semantic && !name_equal(result->semantic, element->name))
      result++;
   if (!type)
      type = name_of(types, element->type);
   if (!system_value || !element->system_value)
      system_value = result->system_value;

   buffer_printf(text, with_stream ? "// m%u:" : "// ", element->stream);
   buffer_printf(text, "%-*s %5u", with_stream ? 17 : 20, element->name, element->index);
   if (numbered) {
      print_mask(text, element->mask);
      buffer_printf(text, " %8u", element->number);
   } else {
      buffer_printf(text, "    N/A %8s", result->register_name);
   }

   buffer_printf(text, " %8s %7s", system_value, type ? type : types[0].text);
   if (numbered)
      print_mask(text, element->used);
   else
      buffer_printf(text, " %6s", element->used & 1 ? "YES" : "NO");
   buffer_printf(text, "\n");
}

void
signatures_print(const struct signature *signatures, struct buffer *text)
{
   for (unsigned kind = 0; kind < SIGNATURE_KINDS; kind++) {
      const struct signature *signature = &signatures[kind];
      bool with_stream = false;

      if (!signature->present)
         continue;

      buffer_printf(text,
                    "//\n// %s signature:\n//\n"
                    "// Name                 Index   Mask Register SysValue  Format   Used\n"
                    "// -------------------- ----- ------ -------- -------- ------- ------\n",
                    titles[kind]);
      for (unsigned i = 0; i < signature->count; i++)
         with_stream |= signature->elements[i].stream;
      for (unsigned i = 0; i < signature->count; i++)
         print_element(text, &signature->elements[i], with_stream);
      if (!signature->count)
         buffer_printf(text, "// no %s\n", titles[kind]);
      buffer_printf(text, "//\n");
   }
}

static uint8_t
parse_mask(struct lexer *row)
{
   unsigned mask = 0;

   for (unsigned i = 0; i < 4; i++)
      mask |= lexer_accept(row, "xyzw"[i]) << i;
   return mask;
}

/* A semantic keeps its letter case. */
static bool
parse_semantic(struct lexer *row, struct signature_element *element)
{
   size_t length = 0;

   lexer_peek(row);
   if (row->end - row->at > 3 && row->at[0] == 'm' && row->at[2] == ':') {
      if (row->at[1] < '0' || row->at[1] > '3')
         return lexer_fail(row, "a stream is one of m0 to m3");
      element->stream = row->at[1] - '0';
      row->at += 3;
   }
   while (row->at < row->end && signature_is_name_character(*row->at)) {
      if (length == SIGNATURE_NAME_BYTES - 1)
         return lexer_fail(row, "a semantic name is longer than %zu characters", length);
      element->name[length++] = *row->at++;
   }
   return length || lexer_fail(row, "expected a semantic name");
}

static bool
parse_element(struct lexer *row, struct signature_element *element)
{
   if (!parse_semantic(row, element) || !lexer_unsigned(row, UINT32_MAX, &element->index))
      return false;

   bool numbered = !lexer_accept_word(row, "N/A");
   element->mask = numbered ? parse_mask(row) : 1;
   element->number = SIGNATURE_NO_REGISTER;

   char register_name[LEXER_WORD_BYTES];
   if (numbered ? !lexer_unsigned(row, UINT32_MAX, &element->number)
                : !lexer_accept_word(row, "N/A") && !lexer_word(row, register_name))
      return false;
   if (!lexer_name(row, system_values, "system value", &element->system_value) ||
       !lexer_name(row, types, "format", &element->type))
      return false;

   element->precision = element->type >> 8;
   element->type &= UINT8_MAX;
   if (!lexer_accept_word(row, "NO"))
      element->used = lexer_accept_word(row, "YES") ? 1 : parse_mask(row);
   return lexer_expect_line_end(row);
}

/* Returns the signature that the rest of the row introduces, or NULL. */
static struct signature *
parse_title(struct lexer row, struct signature *signatures)
{
   for (unsigned kind = 0; kind < SIGNATURE_KINDS; kind++) {
      struct lexer rest = row;

      if (lexer_accept_word(&rest, titles[kind]) && lexer_accept_word(&rest, "signature") &&
          lexer_accept(&rest, ':'))
         return &signatures[kind];
   }
   return NULL;
}

/* A row such as "no Input". A semantic called NO has its index next. */
static bool
says_empty(struct lexer row)
{
   return lexer_accept_word(&row, "no") && !lexer_at_digit(&row);
}

bool
signatures_parse(struct lexer lexer, struct signature *signatures)
{
   struct signature *titled = NULL, *filling = NULL;

   while (lexer.at < lexer.end) {
      struct lexer row = lexer_next_comment(&lexer);
      struct signature *title = parse_title(row, signatures);

      if (title) {
         titled = title;
         filling = NULL;
      } else if (titled && lexer_accept(&row, '-')) {
         filling = titled;
         filling->present = true;
         titled = NULL;
      } else if (lexer_peek(&row) == '\n' || says_empty(row)) {
         filling = NULL;
      } else if (filling) {
         if (filling->count == SIGNATURE_MAX_ELEMENTS)
            return lexer_fail(&row, "a signature has more than %d elements",
                              SIGNATURE_MAX_ELEMENTS);
         if (!parse_element(&row, &filling->elements[filling->count++]))
            return false;
      }
   }
   return true;
}
