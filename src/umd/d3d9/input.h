/* SPDX-License-Identifier: MIT */

/* Vertex declarations and streams. */

#pragma once

#include "umd/d3d9/device.h"

#define D3D9_MAX_ELEMENTS        64
#define D3D9_MAX_USER_VERTICES_B (1 << 30)

struct d3d9_declaration {
   D3DDDIVERTEXELEMENT elements[D3D9_MAX_ELEMENTS];
   unsigned count;
   bool color_indices; /* as in struct sm1_state */
   bool has_lookups;

   /* By semantic. Of two elements with one semantic, the first counts. */
   uint8_t components[SM1_SEMANTIC_COUNT]; /* 0 if there is no such element */
   uint8_t element_index[SM1_SEMANTIC_COUNT];
};

HRESULT d3d9_declaration_init(const struct d3d9_device *device,
                              struct d3d9_declaration *declaration,
                              const D3DDDIVERTEXELEMENT *elements, unsigned count);
void d3d9_declaration_destroy(struct d3d9_device *device, struct d3d9_declaration *declaration);

void d3d9_bind_declaration(struct d3d9_device *device, struct d3d9_declaration *declaration);

/* The first two take an element that has a type. */
enum pipe_format d3d9_element_format(const D3DDDIVERTEXELEMENT *element);
uint8_t d3d9_element_components(const D3DDDIVERTEXELEMENT *element);
enum sm1_lookup_kind d3d9_element_lookup(const D3DDDIVERTEXELEMENT *element);

/* Keeps the stream's frequency. */
HRESULT d3d9_bind_stream(struct d3d9_device *device, unsigned index, struct d3d9_stream source);

/* The instances that share one vertex of a stream of instance data. */
unsigned d3d9_stream_divisor(const struct d3d9_stream *stream);

HRESULT d3d9_check_index_size(const struct d3d9_device *device, unsigned size_B);

/* Of an indexed draw that reads a stream of instance data. */
unsigned d3d9_instance_count(const struct d3d9_device *device);
