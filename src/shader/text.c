/* SPDX-License-Identifier: MIT */

#include "shader/text.h"

#include <stdlib.h>
#include <string.h>

#include "shader/listing.h"
#include "shader/names.h"
#include "shader/sm1/sm1_text.h"
#include "shader/sm4/container.h"
#include "shader/sm4/instruction.h"
#include "shader/sm4/signature.h"

bool
shader_assemble_numbered(const char *text, size_t size_bytes, unsigned number,
                         enum shader_packaging packaging, struct shader_code *code,
                         struct error *error)
{
   struct buffer tokens = {0};
   struct error passed_over = {0};
   struct listing listing;
   struct lexer lexer;

   if (size_bytes > SHADER_MAX_TEXT_BYTES)
      return error_set(error, "the text has %zu bytes; the limit is %u", size_bytes,
                       SHADER_MAX_TEXT_BYTES);

   lexer_init(&lexer, text, size_bytes, error);
   if (shader_text_is_utf16(text, size_bytes))
      return lexer_fail(&lexer, "the text is UTF-16; save it as UTF-8");
   if (!listing_find(lexer, number, &listing))
      return false;

   if (listing_take_array(listing, packaging, code, &passed_over))
      return true;
   if (passed_over.no_memory)
      return error_no_memory(error);
   if (listing.array.at && !lexer_next_line(&listing.program))
      return lexer_fail(&listing.array, "there is no listing, and this array is not a shader");

   if (!listing_assemble(listing, packaging, &tokens)) {
      free(tokens.data);
      return false;
   }
   *code = (struct shader_code){tokens.data, buffer_token_count(&tokens)};
   return true;
}

bool
shader_assemble(const char *text, size_t size_bytes, enum shader_packaging packaging,
                struct shader_code *code, struct error *error)
{
   return shader_assemble_numbered(text, size_bytes, 0, packaging, code, error);
}

bool
shader_text_is_utf16(const char *text, size_t size_bytes)
{
   return size_bytes >= 2 && (!memcmp(text, "\xff\xfe", 2) || !memcmp(text, "\xfe\xff", 2));
}

/* Damaged names do not keep a shader from running, so they do not keep it from being listed. */
static void
print_names(const void *code, size_t size_bytes, struct buffer *text)
{
   struct shader_names names;
   struct error error;

   if (shader_names_read(code, size_bytes, &names, &error))
      shader_names_print(&names, text);
   else if (error.no_memory)
      text->failed = true;
   else
      buffer_printf(text, "// The names cannot be read: %s.\n", error.message);
   shader_names_finish(&names);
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

   print_names(code, size_bytes, &text);

   bool sm1 = sm1_is_version(copy.tokens[0]);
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
