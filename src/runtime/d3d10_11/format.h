/* SPDX-License-Identifier: MIT */

#pragma once

#include "format/format.h"
#include "runtime/d3d10_11/device.h"

/* A byte for DXGI_FORMAT_UNKNOWN, which buffers have, and for formats that no resource has. */
struct format_block d3d11_format_block(DXGI_FORMAT format);

/* D3D11_FORMAT_SUPPORT and D3D11_FORMAT_SUPPORT2 flags. */
UINT d3d11_format_support(const struct d3d11_device *device, DXGI_FORMAT code);
UINT d3d11_format_support2(const struct d3d11_device *device, DXGI_FORMAT format);

UINT d3d11_format_quality_levels(const struct d3d11_device *device, DXGI_FORMAT format,
                                 UINT samples);
