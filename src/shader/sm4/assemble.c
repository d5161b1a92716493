/* SPDX-License-Identifier: MIT */

#include "shader/sm4/instruction.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct parser {
   struct lexer *lexer;
   struct buffer words;
   struct sm4_instruction instruction;
};

/* The specification's spellings, where listings differ. */
static const struct name aliases[] = {
   {"ld2dms", SM4_OP_LD_MS},
   {"ld_ms", SM4_OP_LD_MS},
   {"ld2dms_s", SM4_OP_LD_MS_S},
   {"ld_ms_s", SM4_OP_LD_MS_S},
   {"check_access_mapped", SM4_OP_CHECK_ACCESS_FULLY_MAPPED},
   {"sample_info", SM4_OP_SAMPLE_INFO},
   {"sample_pos", SM4_OP_SAMPLE_POS},
   {"emitThenCut", SM4_OP_EMIT_THEN_CUT},
   {"emitThenCut_stream", SM4_OP_EMIT_THEN_CUT_STREAM},
   {"dcl_maxOutputVertexCount", SM4_OP_DCL_MAX_OUTPUT_VERTICES},
   {NULL},
};

/* If the text starts with these whole parts of a mnemonic, returns the rest. */
static const char *
after_parts(const char *text, const char *parts)
{
   const char *rest = parts ? name_after_prefix(text, parts) : NULL;

   if (!rest || (*rest && *rest != '_'))
      return NULL;
   return *rest ? rest + 1 : rest;
}

static bool
fail_unknown_opcode(struct lexer *lexer, const char *word)
{
   const char *nearest = NULL;
   unsigned least = UINT_MAX;

   for (unsigned i = 0; i < SM4_OP_COUNT; i++) {
      unsigned distance = sm4_opcodes[i].name ? name_distance(word, sm4_opcodes[i].name) : UINT_MAX;
      if (distance < least) {
         least = distance;
         nearest = sm4_opcodes[i].name;
      }
   }
   return lexer_fail(lexer, "unknown instruction '%s'; did you mean '%s'?", word, nearest);
}

/* Takes the longest name that fits, and returns its suffixes. */
static const char *
find_opcode(const char *word, enum sm4_opcode *opcode)
{
   const char *suffixes = NULL;

   for (unsigned i = 0; i < SM4_OP_COUNT || aliases[i - SM4_OP_COUNT].text; i++) {
      struct name name =
         i < SM4_OP_COUNT ? (struct name){sm4_opcodes[i].name, i} : aliases[i - SM4_OP_COUNT];
      const char *rest = name.text && *name.text == *word ? after_parts(word, name.text) : NULL;

      if (rest && (!suffixes || rest > suffixes)) {
         suffixes = rest;
         *opcode = name.value;
      }
   }
   return suffixes;
}

static bool
skip_parts(const char **text, const char *parts)
{
   const char *rest = after_parts(*text, parts);

   if (rest)
      *text = rest;
   return rest;
}

/* Takes one suffix off the text, or returns false. */
static bool
apply_suffix(struct sm4_instruction *instruction, const char **text, unsigned *families_seen)
{
   const struct sm4_opcode_info *info = &sm4_opcodes[instruction->opcode];

   for (const struct sm4_suffix *suffix = sm4_suffixes; suffix->text; suffix++) {
      if (info->suffixes & suffix->family && skip_parts(text, suffix->text)) {
         instruction->controls |= suffix->value;
         *families_seen |= suffix->family;
         return true;
      }
   }

   for (const struct name *dimension = sm4_dimensions; dimension->text; dimension++) {
      if (info->suffixes & SM4_SUFFIXES_DIMENSION && skip_parts(text, dimension->text)) {
         instruction->controls |= dimension->value;
         *families_seen |= SM4_SUFFIXES_DIMENSION;
         return true;
      }
   }

   if (!strpbrk(info->form, "tr"))
      return false;
   if (skip_parts(text, "aoffimmi"))
      instruction->extensions |= 1 << SM4_EXTENSION_OFFSETS;
   else if (skip_parts(text, "indexable"))
      instruction->extensions |= 1 << SM4_EXTENSION_DIMENSION | 1 << SM4_EXTENSION_RETURN_TYPE;
   else
      return false;
   return true;
}

static bool
parse_suffixes(struct parser *p, const char *text, unsigned *families_seen)
{
   while (*text) {
      if (!apply_suffix(&p->instruction, &text, families_seen))
         return lexer_fail(p->lexer, "%s does not take the suffix '_%s'",
                           sm4_opcodes[p->instruction.opcode].name, text);
   }
   return true;
}

static bool
parse_return_types(struct lexer *lexer, uint32_t *types)
{
   *types = 0;
   for (unsigned i = 0; i < 4; i++) {
      uint32_t type;
      if (!lexer_expect(lexer, i ? ',' : '('))
         return false;

      /* As in "<continued>". */
      const bool bracketed = lexer_accept(lexer, '<');
      if (!lexer_name(lexer, sm4_return_types, "return type", &type) ||
          (bracketed && !lexer_expect(lexer, '>')))
         return false;
      *types |= type << (4 * i);
   }
   return lexer_expect(lexer, ')');
}

static bool
parse_extensions(struct lexer *lexer, struct sm4_instruction *instruction)
{
   if (instruction->extensions & 1 << SM4_EXTENSION_OFFSETS) {
      for (unsigned i = 0; i < 3; i++) {
         int64_t offset;
         if (!lexer_expect(lexer, i ? ',' : '(') || !lexer_integer(lexer, -8, 7, &offset))
            return false;
         instruction->offsets[i] = (int8_t)offset;
      }
      if (!lexer_expect(lexer, ')'))
         return false;
   }

   if (!(instruction->extensions & 1 << SM4_EXTENSION_DIMENSION))
      return true;
   if (!lexer_expect(lexer, '(') ||
       !lexer_name(lexer, sm4_dimensions, "dimension", &instruction->dimension))
      return false;
   if (lexer_accept(lexer, ',')) {
      lexer_accept_word(lexer, "stride");
      if (!lexer_expect(lexer, '=') || !lexer_unsigned(lexer, 0xfff, &instruction->stride_bytes))
         return false;
   }
   return lexer_expect(lexer, ')') && parse_return_types(lexer, &instruction->return_types);
}

/* The "(4)" of a multisampled resource. */
static bool
parse_sample_count(struct lexer *lexer, struct sm4_instruction *instruction)
{
   struct lexer ahead = *lexer;
   uint32_t samples;

   if (!lexer_accept(&ahead, '(') || !lexer_at_digit(&ahead))
      return true;

   *lexer = ahead;
   if (!lexer_unsigned(lexer, 127, &samples))
      return false;
   instruction->controls |= samples << SM4_SAMPLES_SHIFT;
   return lexer_expect(lexer, ')');
}

/* After the bracket of "[precise]" or "[precise(xy)]". */
static bool
parse_precise(struct lexer *lexer, struct sm4_instruction *instruction)
{
   unsigned mask = 0xf;

   if (!lexer_accept_word(lexer, "precise"))
      return lexer_fail(lexer, "expected 'precise'");
   if (lexer_accept(lexer, '(')) {
      mask = 0;
      for (unsigned i = 0; i < 4; i++)
         mask |= lexer_accept(lexer, "xyzw"[i]) << i;
      if (!lexer_expect(lexer, ')'))
         return false;
   }
   instruction->controls |= mask << SM4_PRECISE_SHIFT;
   return lexer_expect(lexer, ']');
}

static bool
parse_mnemonic(struct parser *p)
{
   struct sm4_instruction *instruction = &p->instruction;
   struct lexer *lexer = p->lexer;
   char word[LEXER_WORD_BYTES];
   unsigned seen = 0;

   if (!lexer_word(lexer, word))
      return false;

   const char *suffixes = find_opcode(word, &instruction->opcode);
   if (!suffixes)
      return fail_unknown_opcode(lexer, word);
   if (!parse_suffixes(p, suffixes, &seen))
      return false;

   unsigned missing = sm4_opcodes[instruction->opcode].suffixes & ~seen;
   if (missing & SM4_SUFFIXES_TEST)
      return lexer_fail(lexer, "%s needs the suffix _z or _nz", word);
   if (missing & SM4_SUFFIXES_DIMENSION)
      return lexer_fail(lexer, "%s needs a dimension, as in %s_texture2d", word, word);

   if (!parse_extensions(lexer, instruction))
      return false;
   if (lexer_accept(lexer, '_') && !(lexer_word(lexer, word) && parse_suffixes(p, word, &seen)))
      return false;
   if (instruction->opcode == SM4_OP_DCL_RESOURCE)
      return parse_sample_count(lexer, instruction);
   return !lexer_accept(lexer, '[') || parse_precise(lexer, instruction);
}

/* Interpolation modes are several words, or none. */
static bool
parse_control_name(struct parser *p)
{
   const struct name *names = sm4_opcodes[p->instruction.opcode].control_names;
   char phrase[4 * LEXER_WORD_BYTES] = "", word[LEXER_WORD_BYTES];

   if (*names->text)
      return lexer_name(p->lexer, names, "keyword", &p->instruction.controls);

   lexer_peek(p->lexer);
   struct lexer at_phrase = *p->lexer;
   for (unsigned i = 0; i < 3 && lexer_peek(p->lexer) != 'v'; i++) {
      size_t length = strlen(phrase);
      if (!lexer_word(p->lexer, word))
         return false;
      snprintf(phrase + length, sizeof(phrase) - length, "%s%s", i ? " " : "", word);
   }
   return !*phrase ||
          name_parse(names + 1, "interpolation", phrase, &p->instruction.controls,
                     at_phrase.error) ||
          lexer_locate(&at_phrase);
}

static bool
parse_control_flags(struct parser *p)
{
   if (lexer_peek(p->lexer) == '\n')
      return true;

   do {
      uint32_t flag;
      if (!lexer_name(p->lexer, sm4_opcodes[p->instruction.opcode].control_names, "flag", &flag))
         return false;
      p->instruction.controls |= flag;
   } while (lexer_accept(p->lexer, '|'));
   return true;
}

/* Adds a word for a number that follows a prefix, as in "fb3". */
static bool
parse_number(struct parser *p, const char *prefix)
{
   uint32_t number;

   while (*prefix) {
      if (!lexer_expect(p->lexer, *prefix++))
         return false;
   }
   if (!lexer_unsigned(p->lexer, UINT32_MAX, &number))
      return false;
   buffer_token(&p->words, number);
   return true;
}

static bool
parse_subscript(struct parser *p)
{
   return parse_number(p, "[") && lexer_expect(p->lexer, ']');
}

/* Adds a word of the flags and the length, then one for each member of "= {fb0, fb1}". */
static bool
parse_list(struct parser *p, const char *prefix, uint32_t flags)
{
   size_t length_word = buffer_token(&p->words, flags);
   uint32_t length = 0;

   if (!lexer_expect(p->lexer, '=') || !lexer_expect(p->lexer, '{'))
      return false;
   while (!lexer_accept(p->lexer, '}')) {
      if ((length++ && !lexer_expect(p->lexer, ',')) || !parse_number(p, prefix))
         return false;
      if (length > UINT16_MAX)
         return lexer_fail(p->lexer, "the list is longer than %d", UINT16_MAX);
   }
   buffer_token_or(&p->words, length_word, length);
   return true;
}

static bool
parse_interface(struct parser *p)
{
   uint32_t instances;

   return parse_number(p, "fp") && lexer_expect(p->lexer, '[') &&
          lexer_unsigned(p->lexer, UINT16_MAX, &instances) && lexer_expect(p->lexer, ']') &&
          parse_subscript(p) && parse_list(p, "ft", instances << 16);
}

static bool
parse_word(struct parser *p, char kind)
{
   struct lexer *lexer = p->lexer;
   uint32_t word = 0;
   bool parsed;

   if (kind == 'v')
      parsed = lexer_name(lexer, sm4_system_values, "system value", &word);
   else if (kind == 'T')
      parsed = parse_return_types(lexer, &word);
   else if (lexer_accept(lexer, 'l'))
      parsed = lexer_expect(lexer, '(') && lexer_float(lexer, &word) && lexer_expect(lexer, ')');
   else
      parsed = lexer_float(lexer, &word);

   buffer_token(&p->words, word);
   return parsed;
}

static bool
parse_item(struct parser *p, char kind)
{
   struct sm4_instruction *instruction = &p->instruction;

   switch (kind) {
   case ',':
      return lexer_expect(p->lexer, ',');
   case ' ':
      lexer_accept(p->lexer, ',');
      return true;
   case 'k':
      return parse_control_name(p);
   case 'K':
      return parse_control_flags(p);
   case '#':
      return lexer_unsigned(p->lexer, 63, &instruction->controls);
   case 'n':
      return parse_number(p, "");
   case 'e':
   case 'v':
   case 'T':
      return parse_word(p, kind);
   case 'A':
      return parse_number(p, "x") && parse_subscript(p);
   case 'B':
      return parse_number(p, "fb");
   case 'C':
      return parse_number(p, "ft") && parse_list(p, "fb", 0);
   case 'P':
      return parse_interface(p);
   default:
      return sm4_parse_operand(p->lexer, kind, instruction,
                               &instruction->operands[instruction->operand_count++]) &&
             (kind != 'c' || parse_subscript(p));
   }
}

/* "{ { 1, 2, 3, 4 }, ... }", over any number of lines. */
static bool
parse_immediate_constants(struct parser *p)
{
   struct lexer *lexer = p->lexer;
   unsigned depth = 1;

   p->instruction.controls = SM4_IMMEDIATE_CONSTANTS;
   lexer_next_line(lexer);
   if (!lexer_expect(lexer, '{'))
      return false;

   while (depth) {
      uint32_t value;

      lexer_next_line(lexer);
      if (depth == 1 && lexer_accept(lexer, '{')) {
         depth++;
      } else if (lexer_accept(lexer, '}')) {
         depth--;
         if (buffer_token_count(&p->words) % 4)
            return lexer_fail(lexer, "each immediate constant needs four values");
      } else if (!lexer_accept(lexer, ',')) {
         if (!lexer_literal(lexer, &value))
            return false;
         buffer_token(&p->words, value);
      }
   }
   return true;
}

static bool
parse_instruction(struct parser *p)
{
   if (!parse_mnemonic(p))
      return false;
   if (p->instruction.opcode == SM4_OP_CUSTOM_DATA)
      return parse_immediate_constants(p);

   for (const char *form = sm4_opcodes[p->instruction.opcode].form; *form; form++) {
      if (!parse_item(p, *form))
         return false;
   }

   /* The compiler pads this one. */
   if (p->instruction.opcode == SM4_OP_SAMPLE_POS &&
       p->instruction.operands[1].file == SM4_FILE_RESOURCE)
      buffer_token(&p->words, 0);
   return true;
}

static bool
assemble_raw_tokens(struct lexer *lexer, struct buffer *tokens)
{
   do {
      uint32_t token;
      if (!lexer_unsigned(lexer, UINT32_MAX, &token))
         return false;
      buffer_token(tokens, token);
   } while (lexer_accept(lexer, ','));
   return lexer_expect_line_end(lexer);
}

bool
sm4_assemble_instruction(struct lexer *lexer, struct buffer *tokens)
{
   if (lexer_accept_word(lexer, "tokens"))
      return assemble_raw_tokens(lexer, tokens);

   const bool is_error = lexer_accept_word(lexer, "errorf");
   if (is_error || lexer_accept_word(lexer, "printf"))
      return sm4_assemble_message(lexer, is_error, tokens);

   struct parser p = {lexer};
   bool parsed =
      parse_instruction(&p) && lexer_expect_line_end(lexer) && buffer_check(&p.words, lexer->error);
   if (parsed) {
      p.instruction.words = p.words.data;
      p.instruction.word_count = buffer_token_count(&p.words);
      sm4_encode(&p.instruction, tokens);
   }
   free(p.words.data);
   return parsed;
}

static bool
assemble_version(struct lexer *lexer, struct buffer *tokens)
{
   static const struct name models[] = {{"4_0", 0x40}, {"4_1", 0x41}, {"5_0", 0x50}, {NULL}};
   char word[LEXER_WORD_BYTES];

   if (!lexer_word(lexer, word))
      return false;

   for (const struct name *stage = sm4_stages; stage->text; stage++) {
      const char *rest = after_parts(word, stage->text);

      for (const struct name *model = models; rest && model->text; model++) {
         if (after_parts(rest, model->text)) {
            buffer_token(tokens, stage->value << 16 | model->value);
            return lexer_expect_line_end(lexer);
         }
      }
   }
   return lexer_fail(lexer, "expected a version such as vs_3_0 or ps_4_0, not '%s'", word);
}

bool
sm4_assemble(struct lexer *lexer, struct buffer *tokens)
{
   if (!assemble_version(lexer, tokens))
      return false;

   size_t length = buffer_token(tokens, 0);
   while (lexer_next_instruction(lexer)) {
      if (!sm4_assemble_instruction(lexer, tokens))
         return false;
   }
   buffer_token_or(tokens, length, buffer_token_count(tokens));
   return true;
}
