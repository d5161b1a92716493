/* SPDX-License-Identifier: MIT */

/* Shader models 1 to 3 in the syntax of Microsoft's listings. */

#pragma once

#include "shader/buffer.h"
#include "shader/lexer.h"

/* The lexer stands at the version line. */
bool sm1_assemble(struct lexer *lexer, struct buffer *tokens);
bool sm1_disassemble(const uint32_t *tokens, size_t count, struct buffer *text,
                     struct error *error);
