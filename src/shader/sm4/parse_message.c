/* SPDX-License-Identifier: MIT */

/* HLSL's printf() and errorf(), which are custom data, and listed as: printf "%0", r0.x */

#include "shader/sm4/instruction.h"

#include <string.h>

#define CLASS_MESSAGE 4
#define ID_MESSAGE    0x00200102
#define ID_ERROR      0x00200103
#define FORMAT_PRINTF 1

/* The compiler does not escape quotes, so the text reaches to the line's last quote. */
static bool
parse_text(struct lexer *lexer, const char **text, size_t *length)
{
   const char *last_quote = NULL;

   if (!lexer_expect(lexer, '"'))
      return false;
   for (const char *c = lexer->at; c < lexer->end && *c != '\n' && *c != '\r'; c++)
      last_quote = *c == '"' ? c : last_quote;
   if (!last_quote)
      return lexer_fail(lexer, "the message has no closing quote");

   *text = lexer->at;
   *length = last_quote - lexer->at;
   lexer->at = last_quote + 1;
   return true;
}

/* Returns the length without the escapes. */
static size_t
append_text(struct buffer *tokens, const char *text, size_t length)
{
   static const char letters[] = "bnrt\\", meanings[] = "\b\n\r\t\\";
   size_t count = 0;

   for (size_t i = 0; i < length; i++, count++) {
      const char *letter = text[i] == '\\' && i + 1 < length
                              ? memchr(letters, text[i + 1], sizeof(letters) - 1)
                              : NULL;

      buffer_append(tokens, letter ? &meanings[letter - letters] : &text[i], 1);
      i += letter != NULL;
   }
   buffer_append(tokens, &(uint32_t){0}, sizeof(uint32_t) - count % sizeof(uint32_t));
   return count;
}

bool
sm4_assemble_message(struct lexer *lexer, bool is_error, struct buffer *tokens)
{
   const char *text = "";
   size_t length = 0;
   uint32_t operand_count = 0;

   if (!parse_text(lexer, &text, &length))
      return false;

   const size_t start =
      buffer_token(tokens, SM4_OP_CUSTOM_DATA | CLASS_MESSAGE << SM4_CONTROLS_SHIFT);
   const size_t total_length = buffer_token(tokens, 0);
   buffer_token(tokens, is_error ? ID_ERROR : ID_MESSAGE);
   buffer_token(tokens, FORMAT_PRINTF);
   const size_t text_length = buffer_token(tokens, 0);
   const size_t count = buffer_token(tokens, 0), operands_length = buffer_token(tokens, 0);

   for (; lexer_accept(lexer, ','); operand_count++) {
      struct sm4_instruction owner = {0};

      if (!sm4_parse_operand(lexer, 'x', &owner, owner.operands))
         return false;
      sm4_encode_operand(owner.operands, tokens);
   }
   buffer_token_or(tokens, count, operand_count);
   buffer_token_or(tokens, operands_length, buffer_token_count(tokens) - operands_length - 1);

   buffer_token_or(tokens, text_length, append_text(tokens, text, length));
   buffer_token_or(tokens, total_length, buffer_token_count(tokens) - start);
   return lexer_expect_line_end(lexer);
}
