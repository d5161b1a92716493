/* SPDX-License-Identifier: MIT */

/* Tiled resources and tile pools. */

#pragma once

#include "format/tile_layout.h"
#include "runtime/d3d10_11/resource.h"

#define D3D11_TILE_FLAGS (D3D11_RESOURCE_MISC_TILED | D3D11_RESOURCE_MISC_TILE_POOL)

/* For a complete description. Returns the fault that the driver would not find, or NULL. */
const char *d3d11_tiles_check_desc(const struct d3d11_device *device,
                                   const struct d3d11_resource_desc *desc);

/*
 * After the driver has mapped tiles of a pool, which may be NULL. The resource holds that, so that
 * a shared one stays shared when the program has released it.
 */
void d3d11_tiles_note_pool(struct d3d11_resource *resource, struct d3d11_resource *pool);
