/* SPDX-License-Identifier: MIT */

/* What all front ends share: the start of a NIR shader, and the passes that fit it to llvmpipe. */

#pragma once

#include "nir_builder.h"

struct pipe_screen;

/* The shader holds a reference to NIR's type tables through the screen, which must outlive it. */
nir_builder backend_begin(struct pipe_screen *screen, gl_shader_stage stage, const char *name);

/* An exact builder's arithmetic keeps its NaNs, infinities and signed zeros, and is not fused. */
void backend_set_exact(nir_builder *b, bool exact);

/* The vec4 at a 32-bit index in Gallium's constant buffer slot. Zero beyond the bound range. */
nir_def *backend_load_constant(nir_builder *b, unsigned slot, nir_def *index_vectors);
nir_def *backend_load_constant_from(nir_builder *b, nir_def *uniform_slot, nir_def *index_vectors);

/*
 * Optimizes and finalizes. It expects:
 * - one function, in which returns and local variables may remain;
 * - inputs and outputs as variables with a location, which it numbers. Vertex input
 *   VERT_ATTRIB_GENERIC0 + N reads vertex element N;
 * - texture instructions with indices, not derefs, from which it notes the slots in use.
 * Under WEFT_DEBUG=shaders it prints the result.
 */
nir_shader *backend_finish(nir_builder *b, struct pipe_screen *screen);
