/* SPDX-License-Identifier: MIT */

/* Tiled resources and their pools (section 5.9). */

#pragma once

#include "stages/tiles/access.h"
#include "umd/d3d10_11/resource.h"

static inline bool
d3d10_desc_is_pool(const struct d3d10_resource_desc *desc)
{
   return desc->misc & D3DWDDM1_3DDI_RESOURCE_MISC_TILE_POOL;
}

/* What is asked of either beyond the rules for any resource, but for a pool's size. */
bool d3d10_tiles_check_desc(struct d3d10_device *device, const struct d3d10_resource_desc *desc);

/* The memory is a shared allocation's, or NULL. */
bool d3d10_tile_pool_init(struct d3d10_resource *resource, void *memory, struct error *error);
void d3d10_tile_pool_fini(struct d3d10_device *device, struct d3d10_resource *resource);
