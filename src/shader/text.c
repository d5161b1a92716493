/* SPDX-License-Identifier: MIT */

#include "shader/text.h"

#include <stdlib.h>
#include <string.h>

#include "shader/sm1/sm1_text.h"
#include "shader/sm4/container.h"
#include "shader/sm4/instruction.h"
#include "shader/sm4/signature.h"

/* The version tokens of models 1 to 3 start with 0xfffe or 0xffff. */
#define SM1_VERSION_BITS 0xfffe0000u

static bool
starts_with_sm1_version(struct lexer lexer)
{
   if (!(lexer_accept(&lexer, 'v') || lexer_accept(&lexer, 'p')) || !lexer_accept(&lexer, 's'))
      return false;

   bool separated = lexer_accept(&lexer, '_') || lexer_accept(&lexer, '.');
   return separated && lexer_peek(&lexer) < '4';
}

/* Replaces the tokens with a container, whose signatures come from the text's comments. */
static bool
wrap_in_container(struct lexer text, struct buffer *tokens)
{
   struct signature *signatures = calloc(SIGNATURE_KINDS, sizeof(*signatures));
   struct buffer container = {0};

   if (!signatures)
      return error_no_memory(text.error);

   bool parsed = signatures_parse(text, signatures);
   if (parsed) {
      signatures_derive(tokens->data, buffer_token_count(tokens), signatures);
      signatures_write_container(signatures, tokens->data, buffer_token_count(tokens), &container);
      free(tokens->data);
      *tokens = container;
   }
   free(signatures);
   return parsed;
}

bool
shader_assemble(const char *text, size_t size_bytes, enum shader_packaging packaging,
                struct shader_code *code, struct error *error)
{
   struct buffer tokens = {0};
   struct lexer lexer, whole;

   if (size_bytes > SHADER_MAX_TEXT_BYTES)
      return error_set(error, "the text has %zu bytes; the limit is %u", size_bytes,
                       SHADER_MAX_TEXT_BYTES);

   lexer_init(&lexer, text, size_bytes, error);
   whole = lexer;
   if (size_bytes >= 2 && (!memcmp(text, "\xff\xfe", 2) || !memcmp(text, "\xfe\xff", 2)))
      return lexer_fail(&lexer, "the text is UTF-16; save it as UTF-8");
   if (!lexer_next_line(&lexer))
      return lexer_fail(&lexer, "the text is empty; a shader starts with a version such as ps_4_0");

   bool sm1 = starts_with_sm1_version(lexer);
   bool assembled = (sm1 ? sm1_assemble(&lexer, &tokens) : sm4_assemble(&lexer, &tokens)) &&
                    buffer_check(&tokens, error);
   if (assembled && !sm1 && packaging == SHADER_CONTAINER)
      assembled = wrap_in_container(whole, &tokens);
   if (assembled && tokens.size_bytes > SHADER_MAX_CODE_BYTES)
      assembled =
         lexer_fail(&lexer, "the bytecode passes its limit of %u bytes", SHADER_MAX_CODE_BYTES);

   if (!assembled || !buffer_check(&tokens, error)) {
      free(tokens.data);
      return false;
   }
   *code = (struct shader_code){tokens.data, buffer_token_count(&tokens)};
   return true;
}

static bool
print_signatures(const void *container, uint32_t version_token, struct buffer *text,
                 struct error *error)
{
   struct signature *signatures = calloc(SIGNATURE_KINDS, sizeof(*signatures));
   if (!signatures)
      return error_no_memory(error);

   bool read = signatures_read(container, version_token, signatures, error);
   if (read)
      signatures_print(signatures, text);
   free(signatures);
   return read;
}

char *
shader_disassemble(const void *code, size_t size_bytes, struct error *error)
{
   struct shader_code copy;
   struct buffer text = {0};

   if (!container_copy_tokens(code, size_bytes, &copy, error))
      return NULL;

   bool sm1 = (copy.tokens[0] & SM1_VERSION_BITS) == SM1_VERSION_BITS;
   bool printed = (!container_detect(code, size_bytes) ||
                   print_signatures(code, copy.tokens[0], &text, error)) &&
                  (sm1 ? sm1_disassemble : sm4_disassemble)(copy.tokens, copy.count, &text, error);
   free(copy.tokens);

   if (!printed || !buffer_check(&text, error)) {
      free(text.data);
      return NULL;
   }
   return text.data;
}
