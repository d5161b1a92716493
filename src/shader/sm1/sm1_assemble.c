/* SPDX-License-Identifier: MIT */

#include "shader/sm1/sm1_code.h"
#include "shader/sm1/sm1_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/name.h"

#define DIGITS    "0123456789"
#define MAX_INDEX 8191

struct assembler {
   struct lexer *lexer;
   const struct sm1_version *version;
};

/* The position in one of the lists of 16 words, or -1. */
static int
find_word(const char *const words[16], const char *word, size_t length)
{
   for (int i = 0; i < 16; i++) {
      if (words[i] && strlen(words[i]) == length && strncmp(words[i], word, length) == 0)
         return i;
   }
   return -1;
}

/* Reads up to four channels after a point, if there is one. */
static bool
parse_channels(struct lexer *lexer, unsigned channels[4], unsigned *count)
{
   static const char letters[] = "xyzwrgba";
   char word[LEXER_WORD_BYTES];
   *count = 0;
   if (!lexer_accept(lexer, '.'))
      return true;
   if (!lexer_word(lexer, word))
      return false;
   if (strlen(word) > 4 || word[strspn(word, letters)])
      return lexer_fail(lexer, "\"%s\" is not one to four of xyzw or rgba", word);
   for (; word[*count]; ++*count)
      channels[*count] = strcspn(letters, (char[]){word[*count], '\0'}) % 4;
   return true;
}

/* A short swizzle repeats its last channel. */
static bool
parse_swizzle(struct lexer *lexer, uint8_t *swizzle)
{
   unsigned channels[4], count;
   if (!parse_channels(lexer, channels, &count))
      return false;
   *swizzle = count ? 0 : SM1_SWIZZLE_IDENTITY;
   for (unsigned i = 0; count && i < 4; i++)
      *swizzle |= channels[i < count ? i : count - 1] << (2 * i);
   return true;
}

static bool
parse_mask(struct lexer *lexer, uint8_t *mask)
{
   unsigned channels[4], count;
   if (!parse_channels(lexer, channels, &count))
      return false;
   *mask = count ? 0 : SM1_MASK_ALL;
   for (unsigned i = 0; i < count; i++) {
      if (*mask >> channels[i])
         return lexer_fail(lexer, "a write mask names channels once each, in the order xyzw");
      *mask |= 1 << channels[i];
   }
   return true;
}

/* A sum of numbers and at most one address register, up to the closing bracket. */
static bool
parse_index(struct lexer *lexer, struct sm1_operand *operand)
{
   do {
      if (lexer_at_digit(lexer)) {
         uint32_t offset;
         if (!lexer_unsigned(lexer, MAX_INDEX - operand->index, &offset))
            return false;
         operand->index += offset;
         continue;
      }
      bool loop = lexer_accept_word(lexer, "al");
      if (operand->relative || !(loop || lexer_accept_word(lexer, "a0")))
         return lexer_fail(lexer, "an index is a sum of numbers and one of a0 and aL");
      operand->relative = true;
      operand->address_file = loop ? SM1_FILE_LOOP : SM1_FILE_ADDRESS;
      if (!parse_swizzle(lexer, &operand->address_swizzle))
         return false;
   } while (lexer_accept(lexer, '+'));
   return lexer_expect(lexer, ']');
}

/* Leaves a modifier such as "_bx2" in `suffix`. It may come before an index or after it. */
static bool
parse_register(const struct assembler *as, struct sm1_operand *operand,
               char suffix[LEXER_WORD_BYTES])
{
   char word[LEXER_WORD_BYTES];
   if (!lexer_word(as->lexer, word))
      return false;
   size_t letters = strcspn(word, DIGITS "_");
   size_t digits = strspn(word + letters, DIGITS);
   snprintf(suffix, LEXER_WORD_BYTES, "%s", word + letters + digits);

   const struct sm1_register_range *range = sm1_registers;
   while (range->name && !((range->models & as->version->model) && strlen(range->name) == letters &&
                           name_after_prefix(word, range->name)))
      range++;

   struct lexer ahead = *as->lexer;
   bool indexed = range->count && lexer_accept(&ahead, '[');
   unsigned long number = digits ? strtoul(word + letters, NULL, 10) : range->first;
   if (!range->name || number > MAX_INDEX || (range->count ? !digits && !indexed : digits))
      return lexer_fail(as->lexer, "%s has no register %s", as->version->name, word);

   operand->file = range->file;
   operand->index = number;
   if (!indexed)
      return true;
   *as->lexer = ahead;
   return parse_index(as->lexer, operand) &&
          (suffix[0] || lexer_peek(as->lexer) != '_' || lexer_word(as->lexer, suffix));
}

static bool
parse_destination(const struct assembler *as, struct sm1_operand *operand)
{
   char suffix[LEXER_WORD_BYTES];
   if (!parse_register(as, operand, suffix))
      return false;
   if (suffix[0])
      return lexer_fail(as->lexer, "a destination cannot have the modifier \"%s\"", suffix);
   return parse_mask(as->lexer, &operand->mask);
}

static bool
parse_source(const struct assembler *as, struct sm1_operand *operand)
{
   const char *prefix = "";
   if (lexer_accept(as->lexer, '1')) {
      prefix = "1-";
      if (!lexer_expect(as->lexer, '-'))
         return false;
   } else if (lexer_accept(as->lexer, '-')) {
      prefix = "-";
   } else if (lexer_accept(as->lexer, '!')) {
      prefix = "!";
   }

   char word[LEXER_WORD_BYTES];
   if (!parse_register(as, operand, word))
      return false;

   /* Blue and alpha are other names for z and w. */
   const char *suffix = strcmp(word, "_db") == 0 ? "_dz" : strcmp(word, "_da") == 0 ? "_dw" : word;
   for (unsigned i = 0; i < SM1_MODIFIER_COUNT; i++) {
      if (strcmp(sm1_modifiers[i].prefix, prefix) == 0 &&
          strcmp(sm1_modifiers[i].suffix, suffix) == 0) {
         operand->modifier = i;
         return parse_swizzle(as->lexer, &operand->swizzle);
      }
   }
   return lexer_fail(as->lexer, "unknown modifier \"%s%s\"", prefix, suffix);
}

static bool
parse_usage(struct sm1_instruction *instruction, const char *word)
{
   int dimension = find_word(sm1_dimension_words, word, strlen(word));
   if (dimension >= 0) {
      instruction->dimension = dimension;
      return true;
   }

   size_t letters = strcspn(word, DIGITS);
   int usage = find_word(sm1_usage_words, word, letters);
   char *end;
   unsigned long index = strtoul(word + letters, &end, 10);
   instruction->usage = usage;
   instruction->usage_index = index;
   return usage >= 0 && index < 16 && !*end;
}

static bool
parse_suffix(struct sm1_instruction *instruction, const char *word, bool declaration)
{
   size_t length = strlen(word);
   int comparison = find_word(sm1_comparison_words, word, length);
   int shift = find_word(sm1_shift_words, word, length);
   int flag = find_word(sm1_flag_words, word, length);
   if (comparison >= 0 && !instruction->control)
      instruction->control = comparison;
   else if (shift >= 0 && !instruction->destination.shift)
      instruction->destination.shift = (int8_t)(shift < 8 ? shift : shift - 16);
   else if (flag >= 0)
      instruction->destination.flags |= flag;
   else
      return declaration && parse_usage(instruction, word);
   return true;
}

static bool
parse_mnemonic(const struct assembler *as, struct sm1_instruction *instruction)
{
   char word[LEXER_WORD_BYTES];
   if (!lexer_word(as->lexer, word))
      return false;

   char *rest = word;
   const char *name = strsep(&rest, "_");
   for (const char *suffix; (suffix = strsep(&rest, "_"));) {
      if (!parse_suffix(instruction, suffix, strcmp(name, "dcl") == 0))
         return lexer_fail(as->lexer, "%s cannot take the suffix \"_%s\"", name, suffix);
   }

   bool compares = instruction->control, named = false;
   for (const struct sm1_form *form = sm1_forms; form->name; form++) {
      if (strcmp(form->name, name) != 0 || !(form->models & as->version->model))
         continue;
      named = true;
      if (compares != (form->control == SM1_CONTROL_COMPARES))
         continue;
      if ((instruction->destination.flags || instruction->destination.shift) &&
          !strpbrk(form->operands, "dDk"))
         return lexer_fail(as->lexer, "%s has no result to modify", name);
      instruction->form = form;
      if (!compares)
         instruction->control = form->control;
      return true;
   }
   if (named && !compares)
      return lexer_fail(as->lexer, "%s needs a comparison, as in %s_gt", name, name);
   return lexer_fail(as->lexer, "%s has no instruction %s%s", as->version->name, name,
                     named ? " with a comparison" : "");
}

static bool
parse_literal(struct lexer *lexer, char role, uint32_t *bits)
{
   if (role == 'F')
      return lexer_float(lexer, bits);

   int64_t value = role == 'B' && lexer_accept_word(lexer, "true");
   bool read = value || (role == 'B' && lexer_accept_word(lexer, "false")) ||
               lexer_integer(lexer, INT32_MIN, UINT32_MAX, &value);
   *bits = (uint32_t)value;
   return read;
}

static bool
parse_instruction(const struct assembler *as, struct sm1_instruction *instruction)
{
   struct lexer *lexer = as->lexer;
   instruction->coissue = lexer_accept(lexer, '+');
   instruction->predicated = lexer_accept(lexer, '(');
   if (instruction->predicated &&
       !(parse_source(as, &instruction->predicate) && lexer_expect(lexer, ')')))
      return false;

   const char *start = lexer->item;
   if (!parse_mnemonic(as, instruction))
      return false;

   uint32_t *literal = instruction->literals;
   const char *first = instruction->form->operands + (instruction->form->opcode == SM1_DCL);
   for (const char *role = first; *role; role++) {
      if (role != first && !lexer_expect(lexer, ','))
         return false;
      bool parsed;
      if (sm1_is_literal(*role))
         parsed = parse_literal(lexer, *role, literal++);
      else if (sm1_is_destination(*role))
         parsed = parse_destination(as, &instruction->destination);
      else
         parsed = parse_source(as, &instruction->sources[instruction->source_count++]);
      if (!parsed)
         return false;
   }

   if (sm1_check(as->version, instruction, lexer->error))
      return true;
   lexer->item = start;
   return lexer_locate(lexer);
}

/* The tokens of a comment. A comma at the end of a line continues the list. */
static bool
assemble_comment(struct lexer *lexer, struct buffer *tokens)
{
   size_t head = buffer_token(tokens, SM1_COMMENT);
   uint32_t count = 0;
   for (bool more = lexer_peek(lexer) != '\n'; more; more = lexer_accept(lexer, ',')) {
      uint32_t token;
      lexer_next_line(lexer);
      if (!lexer_unsigned(lexer, UINT32_MAX, &token))
         return false;
      if (++count > SM1_MAX_COMMENT_TOKENS)
         return lexer_fail(lexer, "a comment holds at most %u tokens", SM1_MAX_COMMENT_TOKENS);
      buffer_token(tokens, token);
   }
   buffer_token_or(tokens, head, count << 16);
   return true;
}

/* Older sources write "vs.1.1". */
static const struct sm1_version *
parse_version(struct lexer *lexer)
{
   char name[3 * LEXER_WORD_BYTES], word[LEXER_WORD_BYTES];
   if (!lexer_word(lexer, name))
      return NULL;
   const char *start = lexer->item;
   for (unsigned i = 0; i < 2 && lexer_accept(lexer, '.'); i++) {
      if (!lexer_word(lexer, word))
         return NULL;
      size_t length = strlen(name);
      snprintf(name + length, sizeof(name) - length, "_%s", word);
   }

   const struct sm1_version *version = sm1_version_from_name(name);
   lexer->item = start;
   if (!version)
      lexer_fail(lexer, "unknown shader version %s", name);
   return version;
}

bool
sm1_assemble(struct lexer *lexer, struct buffer *tokens)
{
   const struct assembler as = {lexer, parse_version(lexer)};
   if (!as.version || !lexer_expect_line_end(lexer))
      return false;
   buffer_token(tokens, as.version->token);

   while (lexer_next_instruction(lexer)) {
      struct sm1_instruction instruction = {0};
      if (!parse_instruction(&as, &instruction))
         return false;

      if (instruction.form->opcode == SM1_END) {
         if (lexer_next_line(lexer))
            return lexer_fail(lexer, "there is text after the end");
      } else if (instruction.form->opcode == SM1_COMMENT) {
         if (!assemble_comment(lexer, tokens))
            return false;
      } else {
         sm1_encode(as.version, &instruction, tokens);
      }
      if (!lexer_expect_line_end(lexer))
         return false;
   }
   buffer_token(tokens, SM1_END_TOKEN);
   return buffer_check(tokens, lexer->error);
}
