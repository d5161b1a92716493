/* SPDX-License-Identifier: MIT */

/* What the LOD clamps of resources (section 5.8) do to a shader. */

#pragma once

#include "umd/d3d10_11/shader.h"

/* Part of a variant's key. It is all zeros where no clamp reaches a view. */
struct d3d10_lod_clamps {
   struct d3d10_lod_clamp {
      uint8_t raises_lod : 1;
      uint8_t empties_view : 1;

      /* Only for a view that the shader loads or gathers from, so that variants stay few. */
      uint8_t hidden_levels : 4;

      /* Of the format, if anything is hidden. */
      uint8_t lacks_alpha : 1;
      uint8_t is_unorm : 1;
   } views[SHADER_VIEWS];

   uint8_t comparisons[SHADER_SAMPLERS]; /* enum pipe_compare_func, if anything is hidden */
};

/* The description starts as zeros. */
void d3d10_lod_clamps_describe(const struct d3d10_stage *stage,
                               const struct shader_summary *summary,
                               struct d3d10_lod_clamps *clamps);

/* Changes the finalized NIR, and adds to the shader's clamped pairs. Fails if they run out. */
bool d3d10_lod_clamps_apply(struct d3d10_shader *shader, const struct d3d10_lod_clamps *clamps,
                            struct nir_shader *nir, struct error *error);
