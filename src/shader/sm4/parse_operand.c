/* SPDX-License-Identifier: MIT */

/* The text of one operand, such as -|cb0[r1.x + 2].xyzz|. */

#include "shader/sm4/instruction.h"

#include <stdlib.h>
#include <string.h>

/* With /Lx the compiler lists two doubles as their four halves. */
static bool
has_four_values(struct lexer lexer)
{
   unsigned count = 0;

   do {
      if (!lexer_accept(&lexer, '0') || lexer_peek(&lexer) != 'x')
         return false;
      lexer_skip_item(&lexer);
   } while (++count < 4 && lexer_accept(&lexer, ','));
   return count == 4;
}

static bool
parse_immediate(struct lexer *lexer, enum sm4_file file, struct sm4_operand *operand)
{
   unsigned width = file == SM4_FILE_IMMEDIATE64 && !has_four_values(*lexer) ? 2 : 1, count = 0;
   uint32_t values[4] = {0};

   do {
      uint64_t wide;

      if (count == 4)
         return lexer_fail(lexer, "too many values");
      if (width == 1 ? !lexer_literal(lexer, &values[count]) : !lexer_double(lexer, &wide))
         return false;
      if (width == 2)
         memcpy(&values[count], &wide, sizeof(wide));
      count += width;
   } while (lexer_accept(lexer, ','));

   sm4_operand_init(operand, file, count == width ? SM4_SELECT_SCALAR : SM4_SELECT_MASK);
   operand->mask = 0;
   memcpy(operand->value, values, sizeof(values));
   return lexer_expect(lexer, ')');
}

/* After the opening bracket. */
static bool
parse_index(struct lexer *lexer, struct sm4_instruction *instruction, struct sm4_index *index)
{
   if (!lexer_at_digit(lexer)) {
      if (instruction->address_count == SM4_MAX_ADDRESSES)
         return lexer_fail(lexer, "more than %d relative indices", SM4_MAX_ADDRESSES);

      struct sm4_operand *address = &instruction->addresses[instruction->address_count++];
      index->address = address;
      if (!sm4_parse_operand(lexer, 'i', instruction, address))
         return false;
      if (lexer_accept(lexer, ']'))
         return true;
      if (lexer_peek(lexer) != '-' && !lexer_expect(lexer, '+'))
         return false;
   }

   bool negative = lexer_accept(lexer, '-');
   if (!lexer_unsigned(lexer, UINT32_MAX, &index->offset))
      return false;
   if (negative)
      index->offset = -index->offset;
   return lexer_expect(lexer, ']');
}

static bool
parse_components(struct lexer *lexer, bool is_mask, struct sm4_operand *operand)
{
   static const char letters[] = "xyzwrgba";
   char word[LEXER_WORD_BYTES];

   if (!lexer_word(lexer, word))
      return false;

   size_t count = strlen(word);
   if (count > 4 || strspn(word, letters) != count)
      return lexer_fail(lexer, "'%s' is not a choice of the components x, y, z and w", word);

   operand->selection = is_mask      ? SM4_SELECT_MASK
                        : count == 1 ? SM4_SELECT_ONE
                                     : SM4_SELECT_SWIZZLE;
   operand->mask = 0;
   for (unsigned i = 0; i < 4; i++) {
      unsigned component = (strchr(letters, word[i < count ? i : count - 1]) - letters) % 4;

      if (is_mask && i < count && operand->mask >> component)
         return lexer_fail(lexer, "the mask '%s' is not in the order x, y, z, w", word);
      operand->swizzle[i] = component;
      operand->mask |= 1 << component;
   }
   return true;
}

static bool
parse_register(struct lexer *lexer, char kind, struct sm4_instruction *instruction,
               struct sm4_operand *operand)
{
   char word[LEXER_WORD_BYTES];

   if (!lexer_word(lexer, word))
      return false;

   struct lexer at_name = *lexer;
   if ((!strcmp(word, "l") || !strcmp(word, "d")) && lexer_accept(lexer, '('))
      return parse_immediate(lexer, *word == 'l' ? SM4_FILE_IMMEDIATE32 : SM4_FILE_IMMEDIATE64,
                             operand);

   /* Backwards, so that "l" is a label. */
   const char *number = NULL;
   enum sm4_file file = SM4_FILE_COUNT;
   while (file > 0 && !(number && !number[strspn(number, "0123456789")])) {
      file--;
      number = sm4_files[file].name ? name_after_prefix(word, sm4_files[file].name) : NULL;
   }
   if (!number || number[strspn(number, "0123456789")] || strlen(number) > 9 ||
       file == SM4_FILE_IMMEDIATE64)
      return lexer_fail(&at_name, "unknown register '%s'", word);

   const struct sm4_file_info *info = &sm4_files[file];
   bool is_mask = strchr("FIDWR", kind) && file != SM4_FILE_CONSTANT_BUFFER;
   enum sm4_selection bare = kind == 'R' ? info->bare_declared : info->bare;

   sm4_operand_init(operand, file, bare == SM4_SELECT_SWIZZLE && is_mask ? SM4_SELECT_MASK : bare);
   if (*number)
      operand->index[operand->dimensions++].offset = strtoul(number, NULL, 10);

   /* The last index of fcall is not the operand's. */
   unsigned most = info->dimensions + (file == SM4_FILE_INPUT);
   while (operand->dimensions < most && lexer_accept(lexer, '[')) {
      if (!parse_index(lexer, instruction, &operand->index[operand->dimensions++]))
         return false;
   }
   if (operand->dimensions < info->dimensions || operand->dimensions > most)
      return lexer_fail(&at_name, "the register '%s' takes %u %s", info->name, info->dimensions,
                        info->dimensions == 1 ? "index" : "indices");

   return !lexer_accept(lexer, '.') || parse_components(lexer, is_mask, operand);
}

/* After the brace of "{min16f}" or "{min16f as def32}". */
static bool
parse_precision(struct lexer *lexer, struct sm4_operand *operand)
{
   char word[LEXER_WORD_BYTES];
   uint32_t precision;

   if (!lexer_accept(lexer, '{'))
      return true;
   if (!lexer_name(lexer, sm4_precisions, "precision", &precision))
      return false;

   operand->precision = precision;
   return (!lexer_accept_word(lexer, "as") || lexer_word(lexer, word)) && lexer_expect(lexer, '}');
}

bool
sm4_parse_operand(struct lexer *lexer, char kind, struct sm4_instruction *instruction,
                  struct sm4_operand *operand)
{
   bool negate = lexer_accept(lexer, '-'), absolute = lexer_accept(lexer, '|');

   if ((negate || absolute) && !strchr("fidx", kind))
      return lexer_fail(lexer, "only a source value can be negated or made absolute");
   if (!parse_register(lexer, kind, instruction, operand))
      return false;

   operand->negate = negate;
   operand->absolute = absolute;

   /* fxc puts the precision between the bars. */
   return parse_precision(lexer, operand) &&
          (!absolute || (lexer_expect(lexer, '|') && parse_precision(lexer, operand)));
}
