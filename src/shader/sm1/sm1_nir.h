/* SPDX-License-Identifier: MIT */

/* NIR that the programmable and the fixed stages share. */

#pragma once

#include "shader/backend.h"
#include "shader/sm1/sm1_state.h"

/* |x| to the power y. Anything to the power of zero is one. */
nir_def *sm1_nir_power(nir_builder *b, nir_def *x, nir_def *y);

/* The floats at an offset in a constant buffer, which all lie in one vector. */
nir_def *sm1_nir_uniform(nir_builder *b, enum sm1_buffer buffer, size_t offset_bytes,
                         unsigned count);

#define SM1_NIR_PIXEL_STATE(b, member, count) \
   sm1_nir_uniform(b, SM1_BUFFER_STATE, offsetof(struct sm1_pixel_constants, member), count)

struct sm1_lookup {
   unsigned sampler;
   uint8_t texture; /* enum sm1_texture */
   nir_def *coordinates;
   nir_def *bias, *lod, *ddx, *ddy; /* At most one of the three ways to steer the level. */
};

nir_def *sm1_nir_sample(nir_builder *b, const struct sm1_lookup *lookup);
nir_def *sm1_nir_project(nir_builder *b, nir_def *coordinates);

/* With a stage's state, a texel of a bump map displaces coordinates, or gives a factor for a
 * colour. */
nir_def *sm1_nir_bump(nir_builder *b, unsigned stage, nir_def *coordinates, nir_def *bump);
nir_def *sm1_nir_bump_luminance(nir_builder *b, unsigned stage, nir_def *bump);

/* From a distance and the vector of struct sm1_fog_constants. 1 means no fog. */
nir_def *sm1_nir_fog_factor(nir_builder *b, enum sm1_fog mode, nir_def *distance, nir_def *fog);

nir_def *sm1_nir_load_attribute(nir_builder *b, unsigned element);
nir_def *sm1_nir_default_varying(nir_builder *b, uint8_t semantic);
void sm1_nir_store_output(nir_builder *b, unsigned location, nir_def *value);

/* A size of NULL takes the render state's. */
void sm1_nir_store_position(nir_builder *b, nir_def *position, bool points, nir_def *point_size);

struct sm1_raster {
   struct sm1_raster_key key;
   struct sm1_signature varyings;
};

nir_def *sm1_nir_load_varying(nir_builder *b, const struct sm1_raster *raster, uint8_t semantic,
                              bool centroid);
nir_def *sm1_nir_load_color(nir_builder *b, const struct sm1_raster *raster, uint8_t semantic);
nir_def *sm1_nir_load_window_position(nir_builder *b);
nir_def *sm1_nir_apply_fog(nir_builder *b, const struct sm1_raster *raster, nir_def *color);

/* The first three channels of one vector with a scalar as the fourth. */
static inline nir_def *
sm1_nir_with_w(nir_builder *b, nir_def *xyz, nir_def *w)
{
   return nir_vec4(b, nir_channel(b, xyz, 0), nir_channel(b, xyz, 1), nir_channel(b, xyz, 2), w);
}

/* From x at 0 to y at 1. */
static inline nir_def *
sm1_nir_mix(nir_builder *b, nir_def *x, nir_def *y, nir_def *amount)
{
   return nir_fadd(b, x, nir_fmul(b, amount, nir_fsub(b, y, x)));
}
