/* SPDX-License-Identifier: MIT */

/*
 * A device with the WDDM 1.3 table, which is Direct3D 11's:
 *
 *    struct weft_device *device = weft_d3d11_create_device(NULL, D3D11DDI_3DPIPELINELEVEL_11_0);
 *    weft_d3d11_funcs(device)->pfnDispatch(device->handle, 1, 1, 1);
 *
 * The functions of weft.h take it too, except for the five that have a counterpart here with a
 * description that Direct3D 11 changed. Its funcs member has the entries whose signatures are still
 * those of Direct3D 10; the others are NULL.
 */

#pragma once

#include "d3d11umddi.h"
#include "weft.h"

/* The options may be NULL. Destroy it with weft_destroy_device(). */
WEFT_API struct weft_device *weft_d3d11_create_device(const struct weft_options *options,
                                                      D3D11DDI_3DPIPELINELEVEL level);

/* NULL for a device from weft_create_device(). */
WEFT_API D3DWDDM1_3DDI_DEVICEFUNCS *weft_d3d11_funcs(struct weft_device *device);

/* Asks the device's adapter. The size is that of the type's structure. */
WEFT_API bool weft_d3d11_get_caps(struct weft_device *device, D3D10_2DDICAPS_TYPE type, void *data,
                                  UINT size_B);

WEFT_API D3D10DDI_HSHADERRESOURCEVIEW weft_d3d11_create_shader_resource_view(
   struct weft_device *device, const D3D11DDIARG_CREATESHADERRESOURCEVIEW *desc);
WEFT_API D3D10DDI_HDEPTHSTENCILVIEW weft_d3d11_create_depth_stencil_view(
   struct weft_device *device, const D3D11DDIARG_CREATEDEPTHSTENCILVIEW *desc);
WEFT_API D3D10DDI_HBLENDSTATE weft_d3d11_create_blend_state(struct weft_device *device,
                                                            const D3D11_1_DDI_BLEND_DESC *desc);
WEFT_API D3D10DDI_HRASTERIZERSTATE weft_d3d11_create_rasterizer_state(
   struct weft_device *device, const D3D11_1_DDI_RASTERIZER_DESC *desc);
WEFT_API D3D10DDI_HSHADER weft_d3d11_create_stream_output_shader(
   struct weft_device *device, const D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *desc);

/* weft_create_resource(), with a structure's size. */
WEFT_API D3D10DDI_HRESOURCE weft_d3d11_create_resource(struct weft_device *device,
                                                       const D3D11DDIARG_CREATERESOURCE *desc);

WEFT_API D3D11DDI_HUNORDEREDACCESSVIEW weft_d3d11_create_unordered_access_view(
   struct weft_device *device, const D3D11DDIARG_CREATEUNORDEREDACCESSVIEW *desc);

/*
 * A device with the WDDM 2.0 table, which levels 12_0 and 12_1 need. Every function above and in
 * weft.h takes it too. In weft_d3d11_funcs(), the entries whose signatures changed are NULL: Flush,
 * RelocateDeviceFuncs and the creation of the six objects below.
 */
WEFT_API struct weft_device *weft_wddm2_create_device(const struct weft_options *options,
                                                      D3D11DDI_3DPIPELINELEVEL level);

/* NULL for any other device. */
WEFT_API D3DWDDM2_0DDI_DEVICEFUNCS *weft_wddm2_funcs(struct weft_device *device);

WEFT_API D3D10DDI_HRESOURCE weft_wddm2_create_resource(struct weft_device *device,
                                                       const D3DWDDM2_0DDIARG_CREATERESOURCE *desc);
WEFT_API D3D10DDI_HSHADERRESOURCEVIEW weft_wddm2_create_shader_resource_view(
   struct weft_device *device, const D3DWDDM2_0DDIARG_CREATESHADERRESOURCEVIEW *desc);
WEFT_API D3D10DDI_HRENDERTARGETVIEW weft_wddm2_create_render_target_view(
   struct weft_device *device, const D3DWDDM2_0DDIARG_CREATERENDERTARGETVIEW *desc);
WEFT_API D3D11DDI_HUNORDEREDACCESSVIEW weft_wddm2_create_unordered_access_view(
   struct weft_device *device, const D3DWDDM2_0DDIARG_CREATEUNORDEREDACCESSVIEW *desc);
WEFT_API D3D10DDI_HRASTERIZERSTATE weft_wddm2_create_rasterizer_state(
   struct weft_device *device, const D3DWDDM2_0DDI_RASTERIZER_DESC *desc);
WEFT_API D3D10DDI_HQUERY weft_wddm2_create_query(struct weft_device *device,
                                                 const D3DWDDM2_0DDIARG_CREATEQUERY *desc);
