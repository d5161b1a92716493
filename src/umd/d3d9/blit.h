/* SPDX-License-Identifier: MIT */

/* Moving texels between regions. */

#pragma once

#include "umd/d3d9/resource.h"
#include "umd/gallium/blit.h"

/* Copies bits between aligned regions of one size, format and sample count, which may overlap. */
HRESULT d3d9_copy_region(struct d3d9_device *device, const struct d3d9_region *dst,
                         const struct d3d9_region *src);

/* The same for regions of D3DDDIFMT_A1 that start at any bit and do not overlap. */
HRESULT d3d9_compose_region(struct d3d9_device *device, const struct d3d9_region *dst,
                            const struct d3d9_region *src);

/* Converts depth or stencil between regions of one size and one sample. One format is lockable. */
HRESULT d3d9_copy_depth(struct d3d9_device *device, const struct d3d9_region *dst,
                        const struct d3d9_region *src);

/* Stretches, converts and resolves, as Blt does. */
HRESULT d3d9_blit(struct d3d9_device *device, const struct d3d9_region *dst,
                  const struct d3d9_region *src, D3DDDI_BLTFLAGS flags);

struct umd_blit_image d3d9_blit_image(const struct d3d9_region *region);

HRESULT d3d9_generate_mips(struct d3d9_device *device, struct d3d9_resource *texture);

/* AMD's RESZ: copies the depth buffer to the texture of sampler 0. */
HRESULT d3d9_resolve_depth(struct d3d9_device *device);
