/* SPDX-License-Identifier: MIT */

/*
 * The Aon9 chunk of a shader for feature level 9: its translation to model 2, and the tables that
 * map one program's registers to the other's. A device of that level refuses a shader without it.
 */

#pragma once

#include "shader/buffer.h"
#include "shader/lexer.h"

/* The tables are among the comments before the program, whose lexer stands at its version. */
bool level9_assemble(struct lexer comments, struct lexer program, struct buffer *chunk);
