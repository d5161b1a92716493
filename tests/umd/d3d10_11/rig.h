/* SPDX-License-Identifier: MIT */

/* What several programs add to the fixture, for Direct3D 11's devices. */

#pragma once

#include "support/fixture.h"

#define UNORDERED  D3D11_DDI_BIND_UNORDERED_ACCESS
#define RAW        D3D11_DDI_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS
#define STRUCTURED D3D11_DDI_RESOURCE_MISC_BUFFER_STRUCTURED

#define CAPTURE_B 16384

D3D10DDI_HSHADERRESOURCEVIEW new_buffer_view(D3D10DDI_HRESOURCE buffer, DXGI_FORMAT format,
                                             UINT first, UINT count, UINT flags);
D3D11DDI_HUNORDEREDACCESSVIEW new_buffer_uav(D3D10DDI_HRESOURCE buffer, DXGI_FORMAT format,
                                             UINT first, UINT count, UINT flags);

/* Of the first level and layer of a 2D texture. */
D3D11DDI_HUNORDEREDACCESSVIEW new_texture_uav(D3D10DDI_HRESOURCE texture, DXGI_FORMAT format);

/* Binds a slot of the compute stage. */
void set_uav(UINT slot, D3D11DDI_HUNORDEREDACCESSVIEW view, UINT count);

/*
 * Streams components of register 1 into a new buffer of CAPTURE_B, and rasterizes nothing. With no
 * text, they are the earlier stage's.
 */
D3D10DDI_HRESOURCE capture(const char *geometry_text, UINT stream, BYTE mask);

/* set_shader() with printf()'s arguments. */
D3D10DDI_HSHADER set_shaderf(const char *format, ...) __attribute__((format(printf, 1, 2)));
