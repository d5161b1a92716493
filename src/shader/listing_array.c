/* SPDX-License-Identifier: MIT */

/* The array of bytes in a header from fxc /Fh. */

#include "shader/listing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "shader/sm1/sm1_text.h"
#include "shader/sm4/container.h"
#include "shader/sm4/signature.h"

/* Returns false, with no message, unless it is a whole list of bytes. */
static bool
read_array(const struct listing *listing, struct buffer *bytes)
{
   struct lexer lexer = listing->array;
   struct error ignored;

   lexer.error = &ignored;
   while (lexer.at && lexer_next_line(&lexer)) {
      uint32_t value;

      if (lexer_accept(&lexer, '}'))
         return bytes->size_bytes > 0;
      if (lexer_accept(&lexer, ','))
         continue;
      if (!lexer_unsigned(&lexer, UINT8_MAX, &value))
         break;
      buffer_append(bytes, &(uint8_t){value}, 1);
   }
   return false;
}

/* The compiler lists six decimals, and NaNs without their payload. */
static bool
is_listed_as(uint32_t exact_bits, uint32_t listed_bits)
{
   float exact, listed;

   memcpy(&exact, &exact_bits, sizeof(exact));
   memcpy(&listed, &listed_bits, sizeof(listed));
   return isnan(exact) ? isnan(listed)
                       : (float)(round(exact * 1e6) / 1e6) == listed ||
                            fabs((double)exact - listed) <= 0.5e-6;
}

/* The two buffers hold the listing's tokens, and differ where it has a decimal number. */
static bool
tokens_match(const struct shader_code *exact, const struct buffer *listed,
             const struct buffer *flipped)
{
   const uint32_t *tokens = listed->data, *others = flipped->data;
   const bool sm1 = sm1_is_version(exact->tokens[0]);
   size_t at = 0;

   for (size_t i = 0; i < buffer_token_count(listed); i++, at++) {
      /* Listings leave comments out. */
      while (sm1 && at < exact->count && exact->tokens[at] != tokens[i] &&
             sm1_comment_length(exact->tokens[at]))
         at += sm1_comment_length(exact->tokens[at]);

      if (at >= exact->count)
         return false;
      if (exact->tokens[at] != tokens[i] &&
          (tokens[i] == others[i] || !is_listed_as(exact->tokens[at], tokens[i])))
         return false;
   }
   return at == exact->count;
}

static bool
signatures_match(const struct listing *listing, const void *container, uint32_t version_token)
{
   struct signature *exact = calloc(2, SIGNATURE_KINDS * sizeof(*exact));
   struct error *error = listing->whole.error;
   bool same = exact ? signatures_read(container, version_token, exact, error) &&
                          signatures_parse(listing->whole, exact + SIGNATURE_KINDS)
                     : error_no_memory(error);

   for (unsigned kind = 0; same && kind < SIGNATURE_KINDS; kind++) {
      const struct signature *listed = &exact[SIGNATURE_KINDS + kind];

      same = !listed->present || listed->count == exact[kind].count;
      for (unsigned i = 0; same && i < listed->count; i++) {
         const struct signature_element *a = &listed->elements[i], *b = &exact[kind].elements[i];

         same = !strcmp(a->name, b->name) && a->index == b->index && a->number == b->number &&
                a->mask == b->mask;
      }
   }
   free(exact);
   return same;
}

/* Whether nobody has edited the listing since the compiler wrote it beside these bytes. */
static bool
listing_matches(struct listing listing, const struct buffer *bytes, const struct shader_code *exact)
{
   struct buffer listed = {0}, flipped = {0};

   if (!lexer_next_line(&listing.program))
      return true;

   bool same = listing_assemble(listing, SHADER_TOKENS, &listed);
   listing.program.decimal_flip = 1;
   same = same && listing_assemble(listing, SHADER_TOKENS, &flipped) &&
          tokens_match(exact, &listed, &flipped) &&
          (!container_detect(bytes->data, bytes->size_bytes) ||
           signatures_match(&listing, bytes->data, exact->tokens[0]));
   free(listed.data);
   free(flipped.data);
   return same;
}

bool
listing_take_array(struct listing listing, enum shader_packaging packaging,
                   struct shader_code *code, struct error *error)
{
   struct shader_code exact = {0};
   struct buffer bytes = {0};

   listing.whole.error = listing.program.error = error;

   const bool read = read_array(&listing, &bytes);
   const bool taken =
      buffer_check(&bytes, error) && read && bytes.size_bytes % sizeof(uint32_t) == 0 &&
      container_copy_tokens(bytes.data, bytes.size_bytes, &exact, error) &&
      (container_detect(bytes.data, bytes.size_bytes) || sm1_is_version(exact.tokens[0])) &&
      listing_matches(listing, &bytes, &exact);

   if (taken && packaging == SHADER_CONTAINER) {
      *code = (struct shader_code){bytes.data, buffer_token_count(&bytes)};
      bytes.data = NULL;
   } else if (taken) {
      *code = exact;
      exact.tokens = NULL;
   }
   free(exact.tokens);
   free(bytes.data);
   return taken;
}
