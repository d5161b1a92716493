/* SPDX-License-Identifier: MIT */

/*
 * State objects. They hold Gallium's descriptions and nothing of the context's: what is bound also
 * depends on the targets and shaders, and goes through the context's cache.
 */

#pragma once

#include "sampler/sampler.h"
#include "umd/d3d10_11/device.h"

struct d3d10_blend {
   struct d3d10_object object;
   struct pipe_blend_state pipe;
};

struct d3d10_depth_stencil {
   struct d3d10_object object;
   struct pipe_depth_stencil_alpha_state pipe;
};

struct d3d10_rasterizer {
   struct d3d10_object object;
   struct pipe_rasterizer_state pipe;
   unsigned forced_samples;
};

struct d3d10_sampler {
   struct d3d10_object object;
   struct sampler_desc desc;
   struct pipe_sampler_state pipe;
};

struct d3d10_layout {
   struct d3d10_object object;

   /* By input register, without strides. An unused one has no format. */
   struct pipe_vertex_element elements[SHADER_REGISTERS];
};

/* What applies while no object is bound. */
extern const struct pipe_blend_state d3d10_default_blend;
extern const struct pipe_depth_stencil_alpha_state d3d10_default_depth_stencil;
extern const struct pipe_rasterizer_state d3d10_default_rasterizer;

static inline struct pipe_scissor_state
d3d10_rect_to_pipe(const D3D10_DDI_RECT *rect)
{
   return (struct pipe_scissor_state){
      CLAMP(rect->left, 0, INT16_MAX),
      CLAMP(rect->top, 0, INT16_MAX),
      CLAMP(rect->right, 0, INT16_MAX),
      CLAMP(rect->bottom, 0, INT16_MAX),
   };
}
