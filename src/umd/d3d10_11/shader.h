/* SPDX-License-Identifier: MIT */

#pragma once

#include "umd/d3d10_11/device.h"
#include "umd/gallium/variant.h"

/* Gallium's sampler slots beyond Direct3D's. */
#define D3D10_CLAMPED_SAMPLERS (PIPE_MAX_SAMPLERS - SHADER_SAMPLERS)

struct d3d10_stream_output {
   struct pipe_stream_output_info pipe; /* each register_index is Direct3D's register */
   unsigned rasterized_stream;
};

struct d3d10_shader {
   struct d3d10_object object;
   enum shader_stage stage;
   uint64_t id;

   /* Both are NULL in a geometry shader that only streams out the stage before it. */
   struct shader *code;
   const struct shader_summary *summary;

   struct d3d10_stream_output *stream_output;
   struct umd_variants variants;
   bool reads_samples; /* It declares a multisampled texture. */

   /*
    * A resource's LOD clamp becomes part of a sampler, which other textures may share. So variants
    * read pair N, of a clamped view and a sampler, through slot SHADER_SAMPLERS + N.
    */
   unsigned clamped_pair_count;
   struct {
      uint8_t view, sampler;
   } clamped_pairs[D3D10_CLAMPED_SAMPLERS];
};

enum pipe_shader_type d3d10_stage_to_pipe(enum shader_stage stage);
const char *d3d10_stage_name(enum shader_stage stage);

/* Reports a failure to create or translate a shader, unless for lack of memory with this result. */
bool d3d10_shader_fail(struct d3d10_device *device, enum shader_stage stage, HRESULT result,
                       const struct error *error);

void d3d10_create_shader(D3D10DDI_HDEVICE handle, enum shader_stage stage, const UINT *tokens,
                         D3D10DDI_HSHADER out);

static inline bool
d3d10_declares_samples(const struct shader_summary *summary, unsigned view)
{
   return summary->view_dimensions[view] == SHADER_DIMENSION_2D_MS ||
          summary->view_dimensions[view] == SHADER_DIMENSION_2D_MS_ARRAY;
}

/* The shader whose code runs in a stage, or NULL. The pixel stage always has one. */
static inline struct d3d10_shader *
d3d10_running_shader(const struct d3d10_device *device, enum shader_stage stage)
{
   struct d3d10_shader *shader = device->pipeline.stages[stage].shader;

   if (!shader)
      return stage == SHADER_PIXEL ? device->empty_pixel_shader : NULL;
   return shader->code ? shader : NULL;
}

/* The last that runs before the rasterizer. */
struct d3d10_shader *d3d10_last_vertex_shader(const struct d3d10_device *device);

/* Binds the variant that the present state calls for, or none for an empty stage. */
bool d3d10_bind_variant(struct d3d10_device *device, enum shader_stage stage);

bool d3d10_stream_output_init(struct d3d10_device *device, struct d3d10_stream_output *output,
                              const D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *args);

/* The declaration in terms of a translated shader's outputs. */
void d3d10_stream_output_to_pipe(const struct d3d10_stream_output *output,
                                 const struct nir_shader *nir,
                                 struct pipe_stream_output_info *pipe);
