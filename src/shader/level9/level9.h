/* SPDX-License-Identifier: MIT */

/*
 * The Aon9 chunk of a shader for feature level 9: its translation to model 2, and the tables that
 * map one program's registers to the other's. A device of that level runs this program.
 */

#pragma once

#include "shader/buffer.h"
#include "shader/lexer.h"
#include "shader/text.h"

/* The tables are among the comments before the program, whose lexer stands at its version. */
bool level9_assemble(struct lexer comments, struct lexer program, struct buffer *chunk);

/*
 * Replaces the container's model 4 code, which the caller has copied, by model 4 code that does
 * what its model 2 code does. That has the same slots and links by the same registers, so it works
 * with any other shader. Also tells whether the program is of model 2.x, which needs level 9_3.
 */
bool level9_translate(const void *container, struct shader_code *code, bool *is_extended,
                      struct error *error);

/* Adds to each texture's mask the samplers with which model 4 code samples it. */
void level9_find_samplers(const struct shader_code *code, uint16_t *masks, unsigned textures);
