/* SPDX-License-Identifier: MIT */

#include "shader/listing.h"

#include <stdlib.h>
#include <string.h>

#include "shader/level9/level9.h"
#include "shader/sm1/sm1_text.h"
#include "shader/sm4/instruction.h"
#include "shader/sm4/signature.h"

unsigned
listing_model(struct lexer lexer)
{
   const char stage = lexer_peek(&lexer);

   if (!stage || !strchr("vhdgpc", stage) || !lexer_accept(&lexer, stage) ||
       !lexer_accept(&lexer, 's') || !(lexer_accept(&lexer, '_') || lexer_accept(&lexer, '.')))
      return 0;
   return lexer_at_digit(&lexer) ? lexer_peek(&lexer) - '0' : 0;
}

static bool
accept_directive(struct lexer *lexer, const char *name)
{
   struct lexer ahead = *lexer;

   if (!lexer_accept(&ahead, '#') || !lexer_accept_word(&ahead, name))
      return false;
   *lexer = ahead;
   return true;
}

/* Passes the next "WORD {", wherever it stands, as in "PixelShader = asm {". */
static bool
find_block(struct lexer *lexer, const char *word)
{
   while (lexer_next_line(lexer)) {
      if (!lexer_accept_word(lexer, word))
         lexer_skip_item(lexer);
      else if (lexer_next_line(lexer) && lexer_accept(lexer, '{'))
         return true;
   }
   return false;
}

static bool
next_effect_shader(struct lexer *text, struct listing *listing)
{
   if (!find_block(text, "asm"))
      return false;

   listing->whole = *text;
   for (size_t depth = 1; lexer_next_line(text); lexer_skip_item(text)) {
      depth += lexer_peek(text) == '{';
      if (lexer_peek(text) == '}' && !--depth)
         break;
   }
   listing->whole.end = text->at;
   return true;
}

/* "#if 0", the listing, "#endif", and "const BYTE name[] = {". Either part may have been cut out.
 */
static bool
next_header_shader(struct lexer *text, struct listing *listing)
{
   bool listed = false;

   listing->whole = *text;
   listing->whole.end = text->at;
   while (lexer_next_line(text)) {
      struct lexer ahead = *text;

      if (accept_directive(&ahead, "if") && lexer_accept_word(&ahead, "0")) {
         if (listed)
            break;
         listing->whole = *text = ahead;
         while (lexer_next_line(text) && lexer_peek(text) != '#')
            lexer_skip_line(text);
         listing->whole.end = text->at;
         listed = true;
      } else if (lexer_accept(&ahead, ']') && lexer_accept(&ahead, '=') &&
                 lexer_next_line(&ahead) && lexer_accept(&ahead, '{')) {
         listing->array = *text = ahead;
         return true;
      } else {
         lexer_skip_item(text);
      }
   }
   return listed;
}

/* The first program of at least this model, or the end. */
static struct lexer
find_model(struct lexer lexer, unsigned model)
{
   while (lexer_next_instruction(&lexer) && listing_model(lexer) < model)
      lexer_skip_line(&lexer);
   return lexer;
}

/*
 * An effect's shader may follow a preshader, which is the effect framework's to run. A shader for
 * level 9 follows its translations: the one for Direct3D, and then any for XNA.
 */
static void
find_programs(struct listing *listing)
{
   struct lexer lexer = listing->whole;

   lexer_next_instruction(&lexer);
   if (lexer_accept_word(&lexer, "preshader"))
      lexer = find_model(lexer, 1);
   listing->program = lexer;

   const unsigned model = listing_model(lexer);
   if (model < 1 || model > 3)
      return;

   lexer_skip_line(&lexer);
   const struct lexer second = find_model(lexer, 1), last = find_model(second, 4);
   if (listing_model(last)) {
      listing->level9 = listing->program;
      listing->level9.end = second.at;
      listing->program = last;
   }
}

/* Counts the shaders, and keeps the one with the number, or else the first. */
static unsigned
count_shaders(struct lexer text, bool (*next)(struct lexer *, struct listing *), unsigned number,
              struct listing *listing)
{
   unsigned count = 0;

   for (struct listing found = {0}; next(&text, &found); found = (struct listing){0}) {
      count++;
      if (count == 1 || count == number)
         *listing = found;
   }
   return count;
}

bool
listing_find(struct lexer text, unsigned number, struct listing *listing)
{
   unsigned count = 0;

   *listing = (struct listing){.whole = text};
   find_programs(listing);
   if (!listing_model(listing->program)) {
      count = count_shaders(text, next_effect_shader, number, listing);
      if (!count)
         count = count_shaders(text, next_header_shader, number, listing);
      find_programs(listing);
   }

   if (!count)
      count = 1;
   if (number > count)
      return error_set(text.error, "there is no shader %u: the text holds %u", number, count);
   if (!number && count > 1)
      return error_set(text.error,
                       "the text holds %u shaders; choose one with 'weft asm --shader N'", count);
   return true;
}

/* Replaces the tokens with a container, whose signatures come from the text's comments. */
static bool
wrap_in_container(const struct listing *listing, struct buffer *tokens)
{
   struct signature *signatures = calloc(SIGNATURE_KINDS, sizeof(*signatures));
   struct buffer container = {0}, level9 = {0};

   if (!signatures)
      return error_no_memory(listing->whole.error);

   bool parsed = signatures_parse(listing->whole, signatures) &&
                 (!listing->level9.at || level9_assemble(listing->whole, listing->level9, &level9));
   if (parsed) {
      signatures_derive(tokens->data, buffer_token_count(tokens), signatures);
      signatures_write_container(signatures, tokens->data, buffer_token_count(tokens), &level9,
                                 &container);
      free(tokens->data);
      *tokens = container;
   }
   free(level9.data);
   free(signatures);
   return parsed;
}

bool
listing_assemble(struct listing listing, enum shader_packaging packaging, struct buffer *tokens)
{
   struct lexer *lexer = &listing.program;

   if (!lexer_next_line(lexer))
      return lexer_fail(lexer, "the text is empty; a shader starts with a version such as ps_4_0");

   const unsigned model = listing_model(*lexer);
   const bool sm1 = model >= 1 && model <= 3;

   if (!(sm1 ? sm1_assemble(lexer, tokens) : sm4_assemble(lexer, tokens)) ||
       !buffer_check(tokens, lexer->error))
      return false;
   if (!sm1 && packaging == SHADER_CONTAINER && !wrap_in_container(&listing, tokens))
      return false;
   if (tokens->size_bytes > SHADER_MAX_CODE_BYTES)
      return lexer_fail(lexer, "the bytecode passes its limit of %u bytes", SHADER_MAX_CODE_BYTES);
   return buffer_check(tokens, lexer->error);
}
