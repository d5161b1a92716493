/* SPDX-License-Identifier: MIT */

/* Vertex declarations. */

#pragma once

#include "umd/d3d9/device.h"

#define D3D9_MAX_ELEMENTS 64

struct d3d9_declaration {
   D3DDDIVERTEXELEMENT elements[D3D9_MAX_ELEMENTS];
   unsigned count;
   bool color_indices; /* as in struct sm1_state */

   /* By semantic. Of two elements with one semantic, the first counts. */
   uint8_t components[SM1_SEMANTIC_COUNT]; /* 0 if there is no such element */
   uint8_t element_index[SM1_SEMANTIC_COUNT];
};

HRESULT d3d9_declaration_init(const struct d3d9_device *device,
                              struct d3d9_declaration *declaration,
                              const D3DDDIVERTEXELEMENT *elements, unsigned count);
void d3d9_declaration_destroy(struct d3d9_device *device, struct d3d9_declaration *declaration);

enum pipe_format d3d9_element_format(const D3DDDIVERTEXELEMENT *element);

HRESULT d3d9_check_index_size(const struct d3d9_device *device, unsigned size_B);

/* Of an indexed draw, once the vertex elements are emitted. */
unsigned d3d9_instance_count(const struct d3d9_device *device);
