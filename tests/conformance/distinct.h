/* SPDX-License-Identifier: MIT */

/* Counts the different shaders among a suite's cases. */

#pragma once

#include <string.h>
#include <weft/weft.h>

#include "conformance/pipeline/family.h"
#include "reference/near.h"

struct distinct_shaders {
   uint64_t hashes[8192];
   unsigned count;
};

/* The tokens of a text that is new, which the caller frees; NULL for one that has been seen. */
static inline UINT *
distinct_shaders_add(struct distinct_shaders *shaders, const char *text, size_t *size_B)
{
   struct attempt hashed = {0};

   attempt_hash(&hashed, text, strlen(text));
   for (unsigned i = 0; i < shaders->count; i++) {
      if (shaders->hashes[i] == hashed.hash)
         return NULL;
   }
   assert_true(shaders->count < sizeof(shaders->hashes) / sizeof(*shaders->hashes));
   shaders->hashes[shaders->count++] = hashed.hash;

   UINT *tokens = weft_assemble(text, size_B);

   assert_non_null(tokens);
   return tokens;
}
