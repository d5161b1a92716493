/* SPDX-License-Identifier: MIT */

/* What all front ends share: the start of a NIR shader, and the passes that fit it to src/jit. */

#pragma once

#include "nir_builder.h"

struct pipe_screen;

/* The shader holds a reference to NIR's type tables through the screen, which must outlive it. */
nir_builder backend_begin(struct pipe_screen *screen, gl_shader_stage stage, const char *name);

/* The vec4 at a 32-bit index in Gallium's constant buffer slot. Zero beyond the bound range. */
nir_def *backend_load_constant(nir_builder *b, unsigned slot, nir_def *index_vectors);

/*
 * Optimizes. It expects:
 * - one function, in which local variables may remain;
 * - inputs and outputs as variables with a location. Vertex input VERT_ATTRIB_GENERIC0 + N reads
 *   vertex element N;
 * - texture instructions with indices, not derefs.
 * Under WEFT_DEBUG=shaders it prints the result.
 */
nir_shader *backend_finish(nir_builder *b);
