/* SPDX-License-Identifier: MIT */

#pragma once

#include "umd/d3d10_11/device.h"
#include "umd/gallium/variant.h"

/* Gallium's sampler slots beyond Direct3D's. */
#define D3D10_CLAMPED_SAMPLERS (PIPE_MAX_SAMPLERS - SHADER_SAMPLERS)

struct d3d10_shader {
   struct d3d10_object object;
   enum shader_stage stage;
   uint64_t id;

   /* Both are NULL in a geometry shader that only streams out the stage before it. */
   struct shader *code;
   const struct shader_summary *summary;

   struct nir_xfb_info *stream_output;
   unsigned rasterized_stream;
   struct umd_variants variants;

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

/* The shader whose code runs in a stage, or NULL. */
static inline struct d3d10_shader *
d3d10_running_shader(const struct d3d10_device *device, enum shader_stage stage)
{
   struct d3d10_shader *shader = device->pipeline.stages[stage].shader;

   return shader && shader->code ? shader : NULL;
}

/* Binds the variant that the present state calls for, or none for an empty stage. */
bool d3d10_bind_variant(struct d3d10_device *device, enum shader_stage stage);

bool d3d10_stream_output_init(struct d3d10_device *device, struct d3d10_shader *shader,
                              const D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *args);
