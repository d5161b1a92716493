/* SPDX-License-Identifier: MIT */

/* What tiled resources add to a sample (5.9.4.5). gallivm's hook has no room for it. */

#pragma once

#include "gallivm/lp_bld_sample.h"

#include "jit/ir.h"

/* Any member may be NULL. */
struct jit_tiled_sample {
   ir_value tiling, first_layer; /* as in a struct jit_view */
   ir_value min_lod;             /* a float for each lane */
   ir_value *missing;            /* gets the lanes in which a texel with any weight is not mapped */
};

void jit_sample_tiled(const struct lp_static_texture_state *texture,
                      const struct lp_static_sampler_state *sampler,
                      struct lp_sampler_dynamic_state *dynamic, struct gallivm_state *gallivm,
                      const struct lp_sampler_params *params, const struct jit_tiled_sample *tiled);
