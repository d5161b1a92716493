/* SPDX-License-Identifier: MIT */

#pragma once

#include "runtime/d3d10_11/device.h"

enum d3d11_state_kind {
   D3D11_STATE_SAMPLER,
   D3D11_STATE_BLEND,
   D3D11_STATE_DEPTH_STENCIL,
   D3D11_STATE_RASTERIZER,
};

/* Compared as bytes: whatever has no effect, padding included, has one fixed value. */
struct d3d11_state_key {
   enum d3d11_state_kind kind;
   union {
      D3D11_SAMPLER_DESC sampler;
      D3D11_BLEND_DESC1 blend;
      D3D11_DEPTH_STENCIL_DESC depth_stencil;
      D3D11_RASTERIZER_DESC2 rasterizer;
   };
};

/* A device has one object for each key. */
struct d3d11_state {
   struct d3d11_child child;
   struct d3d11_state_key key;
};

/* The description is the newest of its kind. */
void d3d11_state_key_init(struct d3d11_state_key *key, enum d3d11_state_kind kind,
                          const void *desc);

/* The same two bits of a filter tell the minimum and the maximum. */
static inline bool
d3d11_sampler_compares(const D3D11_SAMPLER_DESC *desc)
{
   return (desc->Filter & D3D11_FILTER_MAXIMUM_MIN_MAG_MIP_POINT) == D3D11_COMPARISON_FILTERING_BIT;
}

bool d3d11_is_color_factor(D3D11_BLEND factor);

/* Checks what the driver does not. Returns the fault, or NULL. */
const char *d3d11_state_key_check(const struct d3d11_state_key *key);

/* Returns the driver's handle, or NULL. The driver checks the values. */
void *d3d11_state_create_in_driver(struct weft_device *driver, const struct d3d11_state_key *key);

void WINAPI d3d11_blend_GetDesc(void *face, D3D11_BLEND_DESC *desc);

extern const struct ID3D10BlendState1_methods d3d10_blend_vtable;
