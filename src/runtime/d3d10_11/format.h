/* SPDX-License-Identifier: MIT */

#pragma once

#include "runtime/d3d10_11/device.h"

/* The unit of a format's layout: a texel, or the texels that are packed together. */
struct d3d11_block {
   UINT size_B, width, height;
};

/* A byte for DXGI_FORMAT_UNKNOWN, which buffers have, and for formats that no resource has. */
struct d3d11_block d3d11_format_block(DXGI_FORMAT format);

bool d3d11_format_is_typeless(DXGI_FORMAT format);
bool d3d11_format_is_depth(DXGI_FORMAT format);
bool d3d11_format_has_stencil(DXGI_FORMAT format);

/* D3D11_FORMAT_SUPPORT and D3D11_FORMAT_SUPPORT2 flags. */
UINT d3d11_format_support(const struct d3d11_device *device, DXGI_FORMAT format);
UINT d3d11_format_support2(const struct d3d11_device *device, DXGI_FORMAT format);

UINT d3d11_format_quality_levels(const struct d3d11_device *device, DXGI_FORMAT format,
                                 UINT samples);
