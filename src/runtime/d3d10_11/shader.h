/* SPDX-License-Identifier: MIT */

#pragma once

#include "runtime/d3d10_11/device.h"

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

   /* Only at feature level 9. */
   bool needs_9_3;
   uint16_t *samplers_of_views; /* of a pixel shader: a mask for each slot */
};

/* Reads the SIGNATURE_KINDS signatures of a container, which the caller frees. */
HRESULT d3d11_signatures_read(const char *method, const void *code, size_t size_B,
                              struct signature **signatures);

/* Names are in any case. Returns NULL if there is none. */
const struct signature_element *d3d11_signature_find(const struct signature *signature,
                                                     const char *name, UINT index, UINT stream);

UINT d3d11_layout_alignment_B(const D3D11_INPUT_ELEMENT_DESC *desc);

/* Returns the element's offset, and moves its slot's end past it. The slot must exist. */
UINT d3d11_layout_place(const D3D11_INPUT_ELEMENT_DESC *desc, UINT *ends_B);

struct d3d11_stream_output {
   const D3D11_SO_DECLARATION_ENTRY *entries;
   UINT entry_count;
   const UINT *strides_B;
   UINT stride_count, rasterized_stream;
};

/* Gives the shader its handle. */
HRESULT d3d11_stream_output_create(struct d3d11_child *shader, const UINT *tokens,
                                   const struct signature *outputs,
                                   const struct d3d11_stream_output *desc);

/* What SetShaderWithIfaces takes for one interface slot. Fails if the instance does not fit it. */
bool d3d11_class_instance_resolve(const struct d3d11_child *instance,
                                  const struct d3d11_shader *shader, UINT slot, UINT *table,
                                  D3D11DDIARG_POINTERDATA *data);
