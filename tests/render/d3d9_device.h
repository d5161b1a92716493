/* SPDX-License-Identifier: MIT */

/* The back end over IDirect3DDevice9. Every resource is in the default pool. */

#pragma once

#include "render/com.h"

#include <d3d9.h>

struct d3d9 {
   IDirect3DDevice9 *device;
   void **resources;
   IDirect3DQuery9 **queries;
   D3DPRIMITIVETYPE topology;
   UINT vertex_count; /* of stream 0 */
};

extern struct d3d9 d3d9;

void d3d9_create_resource(const struct resource *resource);
void d3d9_write(const struct resource *resource, uint32_t subresource, const void *bytes);
void d3d9_read(const struct resource *resource, uint32_t subresource, void *bytes);

/* Both give NULL for NULL. */
void *d3d9_resource(const struct view *view);
IDirect3DSurface9 *d3d9_surface(const struct view *view);
