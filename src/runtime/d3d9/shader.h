/* SPDX-License-Identifier: MIT */

/* Shaders and vertex declarations. */

#pragma once

#include "runtime/d3d9/device.h"

struct api9_shader {
   struct api9_child child;
   HANDLE handle;
   bool software_only;
   struct check9_shader facts; /* only with the layer */
   UINT size_B;
   DWORD tokens[];
};

struct api9_declaration {
   struct api9_child child;
   LIST_ENTRY(api9_declaration) link; /* only of one that the device made for an FVF */
   HANDLE handle;
   DWORD fvf; /* 0 if there is none that says the same */
   UINT count;
   D3DVERTEXELEMENT9 elements[]; /* and then D3DDECL_END() */
};

/* The device keeps the declaration, so the caller gets no reference. */
HRESULT api9_declaration_from_fvf(struct api9_device *device, DWORD fvf,
                                  struct api9_declaration **out);
void api9_declaration_clear_cache(struct api9_device *device);

/* The size of a vertex of stream 0. */
UINT api9_declaration_stride_B(const struct api9_declaration *declaration);
