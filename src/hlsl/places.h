/* SPDX-License-Identifier: MIT */

/*
 * vkd3d-shader counts lines and columns in the output of its preprocessor, which has lost comments,
 * directives, spacing and the borders of files. To find the way back, the sources are preprocessed
 * once more with a mark before each token that says where the token stood.
 */

#pragma once

#include "hlsl/sources.h"

/* Starts zeroed. */
struct places {
   const struct sources *sources;
   struct buffer plain, marked; /* the preprocessor's outputs */
};

struct place {
   const char *name;
   unsigned line, column; /* from 1; a column counts bytes */
};

/* After the compiler has opened every source. Returns false if no place can be found. */
bool places_init(struct places *places, const struct vkd3d *vkd3d, struct sources *sources);
void places_finish(struct places *places);

/* Replaces a place in the preprocessor's output with the one in the sources. */
void places_find(const struct places *places, struct place *place);
