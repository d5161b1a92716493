/* SPDX-License-Identifier: MIT */

/* What the parts of the fixed vertex stage share. */

#pragma once

#include "shader/fixed/fixed.h"
#include "shader/sm1/sm1_nir.h"

#define FIXED_CONSTANT(b, member, count) \
   sm1_nir_uniform(b, SM1_BUFFER_FIXED, offsetof(struct fixed_vertex_constants, member), count)

struct fixed_vertex {
   nir_builder *b;
   const struct fixed_vertex_key *key;
   nir_def *position, *normal; /* Three channels, in eye space. */
   nir_def *depth;             /* The position's z, before it is divided by w. */
   nir_def *to_viewer;         /* A unit vector. */
   nir_def *diffuse, *specular;
};

/* Replaces the vertex's colours with lit ones. */
void fixed_emit_lighting(struct fixed_vertex *v);

/* Zero stays zero. */
static inline nir_def *
fixed_normalize(nir_builder *b, nir_def *vector)
{
   return nir_fmulz(b, vector, nir_frsq(b, nir_fdot3(b, vector, vector)));
}
