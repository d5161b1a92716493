/* SPDX-License-Identifier: MIT */

/* Shader models 1 to 3 in the syntax of Microsoft's listings. */

#pragma once

#include "shader/buffer.h"
#include "shader/lexer.h"

static inline bool
sm1_is_version(uint32_t token)
{
   return token >> 16 >= 0xfffe;
}

/* In tokens, with this first one; 0 if it starts no comment. */
static inline size_t
sm1_comment_length(uint32_t token)
{
   return (token & 0x8000ffff) == 0xfffe ? 1 + (token >> 16) : 0;
}

/* The lexer stands at the version line. */
bool sm1_assemble(struct lexer *lexer, struct buffer *tokens);
bool sm1_disassemble(const uint32_t *tokens, size_t count, struct buffer *text,
                     struct error *error);
