/* SPDX-License-Identifier: MIT */

#pragma once

#include "runtime/d3d11/device.h"

#include "shader/sm4/signature.h"

/* Numbered as in the version token. */
enum d3d11_stage {
   D3D11_STAGE_PS,
   D3D11_STAGE_VS,
   D3D11_STAGE_GS,
   D3D11_STAGE_HS,
   D3D11_STAGE_DS,
   D3D11_STAGE_CS,
   D3D11_STAGES,
};

struct d3d11_shader {
   struct d3d11_child child;
   void *interfaces; /* a copy of the IFCE chunk, or NULL */
   size_t interfaces_B;
};

/* The inputs or outputs of a container, to be freed; NULL with an error. */
struct signature *d3d11_signature_read(const void *code, size_t size_B, enum signature_kind kind,
                                       struct error *error);

/* Names are in any case. Returns NULL if there is none. */
const struct signature_element *d3d11_signature_find(const struct signature *signature,
                                                     const char *name, UINT index, UINT stream);

struct d3d11_stream_output {
   const D3D11_SO_DECLARATION_ENTRY *entries;
   UINT entry_count;
   const UINT *strides_B;
   UINT stride_count, rasterized_stream;
};

/* Returns the driver's handle, or NULL with an error. */
void *d3d11_stream_output_create(const struct d3d11_device *device, const UINT *tokens,
                                 const struct signature *outputs,
                                 const struct d3d11_stream_output *desc, struct error *error);

/* What SetShaderWithIfaces takes for one interface slot. Fails if the instance does not fit it. */
bool d3d11_class_instance_resolve(const struct d3d11_child *instance,
                                  const struct d3d11_shader *shader, UINT slot, UINT *table,
                                  D3D11DDIARG_POINTERDATA *data);
