/* SPDX-License-Identifier: MIT */

/* The six versions of the device's table, and the entries that differ only in their types. */

#include "umd/d3d10_11/entries.h"
#include "umd/d3d10_11/shader.h"

#define SIZE_ENTRY(name, ...)                               \
   static SIZE_T name(D3D10DDI_HDEVICE device, __VA_ARGS__) \
   {                                                        \
      return sizeof(struct d3d10_handle);                   \
   }

#define DESTROY_ENTRY(name, type, kind)                                                  \
   static void name(D3D10DDI_HDEVICE device, type handle)                                \
   {                                                                                     \
      d3d10_object_destroy(d3d10_device(device), handle.pDrvPrivate, D3D10_KIND_##kind); \
   }

#define SHADER_ENTRY(name, stage, signatures_type)                                   \
   static void name(D3D10DDI_HDEVICE device, const UINT *code, D3D10DDI_HSHADER out, \
                    D3D10DDI_HRTSHADER runtime, const signatures_type *signatures)   \
   {                                                                                 \
      d3d10_create_shader(device, stage, code, out);                                 \
   }

/* The driver keeps no pointer to the table, so it may move freely. */
#define RELOCATE_ENTRY(name, type)                               \
   static void name(D3D10DDI_HDEVICE device, struct type *table) \
   {                                                             \
   }

/* clang-format off */
SIZE_ENTRY(opened_resource_size, const D3D10DDIARG_OPENRESOURCE *args)
SIZE_ENTRY(render_target_view_size, const D3D10DDIARG_CREATERENDERTARGETVIEW *args)
SIZE_ENTRY(element_layout_size, const D3D10DDIARG_CREATEELEMENTLAYOUT *args)
SIZE_ENTRY(depth_stencil_state_size, const D3D10_DDI_DEPTH_STENCIL_DESC *args)
SIZE_ENTRY(sampler_size, const D3D10_DDI_SAMPLER_DESC *args)
SIZE_ENTRY(query_size, const D3D10DDIARG_CREATEQUERY *args)
SIZE_ENTRY(unordered_access_view_size, const D3D11DDIARG_CREATEUNORDEREDACCESSVIEW *args)
SIZE_ENTRY(resource_size_10, const D3D10DDIARG_CREATERESOURCE *args)
SIZE_ENTRY(resource_size_11, const D3D11DDIARG_CREATERESOURCE *args)
SIZE_ENTRY(shader_resource_view_size_10, const D3D10DDIARG_CREATESHADERRESOURCEVIEW *args)
SIZE_ENTRY(shader_resource_view_size_10_1, const D3D10_1DDIARG_CREATESHADERRESOURCEVIEW *args)
SIZE_ENTRY(shader_resource_view_size_11, const D3D11DDIARG_CREATESHADERRESOURCEVIEW *args)
SIZE_ENTRY(depth_stencil_view_size_10, const D3D10DDIARG_CREATEDEPTHSTENCILVIEW *args)
SIZE_ENTRY(depth_stencil_view_size_11, const D3D11DDIARG_CREATEDEPTHSTENCILVIEW *args)
SIZE_ENTRY(blend_state_size_10, const D3D10_DDI_BLEND_DESC *args)
SIZE_ENTRY(blend_state_size_10_1, const D3D10_1_DDI_BLEND_DESC *args)
SIZE_ENTRY(blend_state_size_11_1, const D3D11_1_DDI_BLEND_DESC *args)
SIZE_ENTRY(rasterizer_state_size_10, const D3D10_DDI_RASTERIZER_DESC *args)
SIZE_ENTRY(rasterizer_state_size_11_1, const D3D11_1_DDI_RASTERIZER_DESC *args)
SIZE_ENTRY(resource_size_wddm_2, const D3DWDDM2_0DDIARG_CREATERESOURCE *args)
SIZE_ENTRY(shader_resource_view_size_wddm_2, const D3DWDDM2_0DDIARG_CREATESHADERRESOURCEVIEW *args)
SIZE_ENTRY(render_target_view_size_wddm_2, const D3DWDDM2_0DDIARG_CREATERENDERTARGETVIEW *args)
SIZE_ENTRY(unordered_access_view_size_wddm_2, const D3DWDDM2_0DDIARG_CREATEUNORDEREDACCESSVIEW *args)
SIZE_ENTRY(rasterizer_state_size_wddm_2, const D3DWDDM2_0DDI_RASTERIZER_DESC *args)
SIZE_ENTRY(query_size_wddm_2, const D3DWDDM2_0DDIARG_CREATEQUERY *args)
SIZE_ENTRY(shader_size_10, const UINT *code,
           const D3D10DDIARG_STAGE_IO_SIGNATURES *signatures)
SIZE_ENTRY(shader_size_11_1, const UINT *code,
           const D3D11_1DDIARG_STAGE_IO_SIGNATURES *signatures)
SIZE_ENTRY(tessellation_size_11, const UINT *code,
           const D3D11DDIARG_TESSELLATION_IO_SIGNATURES *signatures)
SIZE_ENTRY(tessellation_size_11_1, const UINT *code,
           const D3D11_1DDIARG_TESSELLATION_IO_SIGNATURES *signatures)
SIZE_ENTRY(stream_output_size_10, const D3D10DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *args,
           const D3D10DDIARG_STAGE_IO_SIGNATURES *signatures)
SIZE_ENTRY(stream_output_size_11, const D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *args,
           const D3D10DDIARG_STAGE_IO_SIGNATURES *signatures)
SIZE_ENTRY(stream_output_size_11_1, const D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *args,
           const D3D11_1DDIARG_STAGE_IO_SIGNATURES *signatures)

DESTROY_ENTRY(destroy_shader_resource_view, D3D10DDI_HSHADERRESOURCEVIEW, SHADER_RESOURCE_VIEW)
DESTROY_ENTRY(destroy_render_target_view, D3D10DDI_HRENDERTARGETVIEW, RENDER_TARGET_VIEW)
DESTROY_ENTRY(destroy_depth_stencil_view, D3D10DDI_HDEPTHSTENCILVIEW, DEPTH_STENCIL_VIEW)
DESTROY_ENTRY(destroy_element_layout, D3D10DDI_HELEMENTLAYOUT, ELEMENT_LAYOUT)
DESTROY_ENTRY(destroy_blend_state, D3D10DDI_HBLENDSTATE, BLEND_STATE)
DESTROY_ENTRY(destroy_depth_stencil_state, D3D10DDI_HDEPTHSTENCILSTATE, DEPTH_STENCIL_STATE)
DESTROY_ENTRY(destroy_rasterizer_state, D3D10DDI_HRASTERIZERSTATE, RASTERIZER_STATE)
DESTROY_ENTRY(destroy_sampler, D3D10DDI_HSAMPLER, SAMPLER)
DESTROY_ENTRY(destroy_shader, D3D10DDI_HSHADER, SHADER)
DESTROY_ENTRY(destroy_query, D3D10DDI_HQUERY, QUERY)
DESTROY_ENTRY(destroy_unordered_access_view, D3D11DDI_HUNORDEREDACCESSVIEW, UNORDERED_ACCESS_VIEW)

SHADER_ENTRY(create_vertex_shader_10, SHADER_VERTEX, D3D10DDIARG_STAGE_IO_SIGNATURES)
SHADER_ENTRY(create_geometry_shader_10, SHADER_GEOMETRY, D3D10DDIARG_STAGE_IO_SIGNATURES)
SHADER_ENTRY(create_pixel_shader_10, SHADER_PIXEL, D3D10DDIARG_STAGE_IO_SIGNATURES)
SHADER_ENTRY(create_vertex_shader_11_1, SHADER_VERTEX, D3D11_1DDIARG_STAGE_IO_SIGNATURES)
SHADER_ENTRY(create_geometry_shader_11_1, SHADER_GEOMETRY, D3D11_1DDIARG_STAGE_IO_SIGNATURES)
SHADER_ENTRY(create_pixel_shader_11_1, SHADER_PIXEL, D3D11_1DDIARG_STAGE_IO_SIGNATURES)
SHADER_ENTRY(create_hull_shader_11, SHADER_HULL, D3D11DDIARG_TESSELLATION_IO_SIGNATURES)
SHADER_ENTRY(create_domain_shader_11, SHADER_DOMAIN, D3D11DDIARG_TESSELLATION_IO_SIGNATURES)
SHADER_ENTRY(create_hull_shader_11_1, SHADER_HULL, D3D11_1DDIARG_TESSELLATION_IO_SIGNATURES)
SHADER_ENTRY(create_domain_shader_11_1, SHADER_DOMAIN, D3D11_1DDIARG_TESSELLATION_IO_SIGNATURES)

RELOCATE_ENTRY(relocate_10, D3D10DDI_DEVICEFUNCS)
RELOCATE_ENTRY(relocate_10_1, D3D10_1DDI_DEVICEFUNCS)
RELOCATE_ENTRY(relocate_11, D3D11DDI_DEVICEFUNCS)
RELOCATE_ENTRY(relocate_11_1, D3D11_1DDI_DEVICEFUNCS)
RELOCATE_ENTRY(relocate_wddm_1_3, D3DWDDM1_3DDI_DEVICEFUNCS)
RELOCATE_ENTRY(relocate_wddm_2, D3DWDDM2_0DDI_DEVICEFUNCS)

static void
create_compute_shader(D3D10DDI_HDEVICE device, const UINT *code, D3D10DDI_HSHADER out,
                      D3D10DDI_HRTSHADER runtime)
{
   d3d10_create_shader(device, SHADER_COMPUTE, code, out);
}

static void
assign_debug_binary(D3D10DDI_HDEVICE device, D3D10DDI_HSHADER shader, UINT size_B, const void *data)
{
   d3d10_fail(d3d10_device(device), E_NOTIMPL, "debug binaries are not supported");
}

#define ALL_VERSIONS \
   .pfnVsSetShader = d3d10_vs_set_shader, \
   .pfnGsSetShader = d3d10_gs_set_shader, \
   .pfnPsSetShader = d3d10_ps_set_shader, \
   .pfnVsSetShaderResources = d3d10_vs_set_shader_resources, \
   .pfnGsSetShaderResources = d3d10_gs_set_shader_resources, \
   .pfnPsSetShaderResources = d3d10_ps_set_shader_resources, \
   .pfnVsSetSamplers = d3d10_vs_set_samplers, \
   .pfnGsSetSamplers = d3d10_gs_set_samplers, \
   .pfnPsSetSamplers = d3d10_ps_set_samplers, \
   .pfnDynamicIABufferMapNoOverwrite = d3d10_resource_map, \
   .pfnDynamicConstantBufferMapDiscard = d3d10_resource_map, \
   .pfnDynamicIABufferMapDiscard = d3d10_resource_map, \
   .pfnDynamicResourceMapDiscard = d3d10_resource_map, \
   .pfnStagingResourceMap = d3d10_resource_map, \
   .pfnResourceMap = d3d10_resource_map, \
   .pfnDynamicIABufferUnmap = d3d10_resource_unmap, \
   .pfnDynamicConstantBufferUnmap = d3d10_resource_unmap, \
   .pfnDynamicResourceUnmap = d3d10_resource_unmap, \
   .pfnStagingResourceUnmap = d3d10_resource_unmap, \
   .pfnResourceUnmap = d3d10_resource_unmap, \
   .pfnIaSetTopology = d3d10_ia_set_topology, \
   .pfnIaSetInputLayout = d3d10_ia_set_input_layout, \
   .pfnIaSetVertexBuffers = d3d10_ia_set_vertex_buffers, \
   .pfnIaSetIndexBuffer = d3d10_ia_set_index_buffer, \
   .pfnSoSetTargets = d3d10_so_set_targets, \
   .pfnSetRasterizerState = d3d10_set_rasterizer_state, \
   .pfnSetViewports = d3d10_set_viewports, \
   .pfnSetScissorRects = d3d10_set_scissor_rects, \
   .pfnSetBlendState = d3d10_set_blend_state, \
   .pfnSetDepthStencilState = d3d10_set_depth_stencil_state, \
   .pfnSetTextFilterSize = d3d10_set_text_filter_size, \
   .pfnSetPredication = d3d10_set_predication, \
   .pfnDraw = d3d10_draw, \
   .pfnDrawInstanced = d3d10_draw_instanced, \
   .pfnDrawIndexed = d3d10_draw_indexed, \
   .pfnDrawIndexedInstanced = d3d10_draw_indexed_instanced, \
   .pfnDrawAuto = d3d10_draw_auto, \
   .pfnClearRenderTargetView = d3d10_clear_render_target_view, \
   .pfnClearDepthStencilView = d3d10_clear_depth_stencil_view, \
   .pfnGenMips = d3d10_gen_mips, \
   .pfnResourceCopy = d3d10_resource_copy, \
   .pfnResourceResolveSubresource = d3d10_resource_resolve_subresource, \
   .pfnResourceIsStagingBusy = d3d10_resource_is_staging_busy, \
   .pfnResourceReadAfterWriteHazard = d3d10_resource_hazard, \
   .pfnShaderResourceViewReadAfterWriteHazard = d3d10_view_hazard, \
   .pfnQueryBegin = d3d10_query_begin, \
   .pfnQueryEnd = d3d10_query_end, \
   .pfnQueryGetData = d3d10_query_get_data, \
   .pfnCalcPrivateOpenedResourceSize = opened_resource_size, \
   .pfnOpenResource = d3d10_open_resource, \
   .pfnCalcPrivateElementLayoutSize = element_layout_size, \
   .pfnCreateElementLayout = d3d10_create_element_layout, \
   .pfnCalcPrivateDepthStencilStateSize = depth_stencil_state_size, \
   .pfnCreateDepthStencilState = d3d10_create_depth_stencil_state, \
   .pfnCalcPrivateSamplerSize = sampler_size, \
   .pfnCreateSampler = d3d10_create_sampler, \
   .pfnDestroyResource = d3d10_destroy_resource, \
   .pfnDestroyShaderResourceView = destroy_shader_resource_view, \
   .pfnDestroyRenderTargetView = destroy_render_target_view, \
   .pfnDestroyDepthStencilView = destroy_depth_stencil_view, \
   .pfnDestroyElementLayout = destroy_element_layout, \
   .pfnDestroyBlendState = destroy_blend_state, \
   .pfnDestroyDepthStencilState = destroy_depth_stencil_state, \
   .pfnDestroyRasterizerState = destroy_rasterizer_state, \
   .pfnDestroySampler = destroy_sampler, \
   .pfnDestroyShader = destroy_shader, \
   .pfnDestroyQuery = destroy_query, \
   .pfnDestroyDevice = d3d10_destroy_device, \
   .pfnCheckFormatSupport = d3d10_check_format_support, \
   .pfnCheckCounterInfo = d3d10_check_counter_info, \
   .pfnCheckCounter = d3d10_check_counter

#define BEFORE_11_1 \
   .pfnVsSetConstantBuffers = d3d10_vs_set_constant_buffers, \
   .pfnGsSetConstantBuffers = d3d10_gs_set_constant_buffers, \
   .pfnPsSetConstantBuffers = d3d10_ps_set_constant_buffers, \
   .pfnDefaultConstantBufferUpdateSubresourceUP = d3d10_resource_update, \
   .pfnResourceUpdateSubresourceUP = d3d10_resource_update, \
   .pfnResourceCopyRegion = d3d10_resource_copy_region, \
   .pfnFlush = d3d10_flush, \
   .pfnCalcPrivateRasterizerStateSize = rasterizer_state_size_10, \
   .pfnCreateRasterizerState = d3d10_create_rasterizer_state, \
   .pfnCalcPrivateShaderSize = shader_size_10, \
   .pfnCreateVertexShader = create_vertex_shader_10, \
   .pfnCreateGeometryShader = create_geometry_shader_10, \
   .pfnCreatePixelShader = create_pixel_shader_10, \
   .pfnCheckMultisampleQualityLevels = d3d10_check_multisample_quality_levels

#define BEFORE_11 \
   .pfnSetRenderTargets = d3d10_set_render_targets, \
   .pfnCalcPrivateResourceSize = resource_size_10, \
   .pfnCreateResource = d3d10_create_resource, \
   .pfnCalcPrivateDepthStencilViewSize = depth_stencil_view_size_10, \
   .pfnCreateDepthStencilView = d3d10_create_depth_stencil_view, \
   .pfnCalcPrivateGeometryShaderWithStreamOutput = stream_output_size_10, \
   .pfnCreateGeometryShaderWithStreamOutput = d3d10_create_stream_output_shader

#define SINCE_11 \
   .pfnHsSetShader = d3d10_hs_set_shader, \
   .pfnDsSetShader = d3d10_ds_set_shader, \
   .pfnCsSetShader = d3d10_cs_set_shader, \
   .pfnHsSetShaderResources = d3d10_hs_set_shader_resources, \
   .pfnDsSetShaderResources = d3d10_ds_set_shader_resources, \
   .pfnCsSetShaderResources = d3d10_cs_set_shader_resources, \
   .pfnHsSetSamplers = d3d10_hs_set_samplers, \
   .pfnDsSetSamplers = d3d10_ds_set_samplers, \
   .pfnCsSetSamplers = d3d10_cs_set_samplers, \
   .pfnVsSetShaderWithIfaces = d3d11_vs_set_shader_with_interfaces, \
   .pfnHsSetShaderWithIfaces = d3d11_hs_set_shader_with_interfaces, \
   .pfnDsSetShaderWithIfaces = d3d11_ds_set_shader_with_interfaces, \
   .pfnGsSetShaderWithIfaces = d3d11_gs_set_shader_with_interfaces, \
   .pfnPsSetShaderWithIfaces = d3d11_ps_set_shader_with_interfaces, \
   .pfnCsSetShaderWithIfaces = d3d11_cs_set_shader_with_interfaces, \
   .pfnSetRenderTargets = d3d11_set_render_targets, \
   .pfnCsSetUnorderedAccessViews = d3d11_cs_set_unordered_access_views, \
   .pfnSetResourceMinLOD = d3d11_set_resource_min_lod, \
   .pfnDrawInstancedIndirect = d3d11_draw_instanced_indirect, \
   .pfnDrawIndexedInstancedIndirect = d3d11_draw_indexed_instanced_indirect, \
   .pfnDispatch = d3d11_dispatch, \
   .pfnDispatchIndirect = d3d11_dispatch_indirect, \
   .pfnClearUnorderedAccessViewUint = d3d11_clear_uav_uint, \
   .pfnClearUnorderedAccessViewFloat = d3d11_clear_uav_float, \
   .pfnCopyStructureCount = d3d11_copy_structure_count, \
   .pfnResourceConvert = d3d10_resource_copy, \
   .pfnCalcPrivateDepthStencilViewSize = depth_stencil_view_size_11, \
   .pfnCreateDepthStencilView = d3d11_create_depth_stencil_view, \
   .pfnDestroyUnorderedAccessView = destroy_unordered_access_view, \
   .pfnCreateComputeShader = create_compute_shader

#define SINCE_11_1 \
   .pfnVsSetConstantBuffers = d3d11_1_vs_set_constant_buffers, \
   .pfnHsSetConstantBuffers = d3d11_1_hs_set_constant_buffers, \
   .pfnDsSetConstantBuffers = d3d11_1_ds_set_constant_buffers, \
   .pfnGsSetConstantBuffers = d3d11_1_gs_set_constant_buffers, \
   .pfnPsSetConstantBuffers = d3d11_1_ps_set_constant_buffers, \
   .pfnCsSetConstantBuffers = d3d11_1_cs_set_constant_buffers, \
   .pfnDefaultConstantBufferUpdateSubresourceUP = d3d11_1_resource_update, \
   .pfnResourceUpdateSubresourceUP = d3d11_1_resource_update, \
   .pfnResourceCopyRegion = d3d11_1_resource_copy_region, \
   .pfnResourceConvertRegion = d3d11_1_resource_copy_region, \
   .pfnDynamicConstantBufferMapNoOverwrite = d3d10_resource_map, \
   .pfnClearView = d3d11_1_clear_view, \
   .pfnDiscard = d3d11_1_discard, \
   .pfnCalcPrivateBlendStateSize = blend_state_size_11_1, \
   .pfnCreateBlendState = d3d11_1_create_blend_state, \
   .pfnCalcPrivateShaderSize = shader_size_11_1, \
   .pfnCreateVertexShader = create_vertex_shader_11_1, \
   .pfnCreateGeometryShader = create_geometry_shader_11_1, \
   .pfnCreatePixelShader = create_pixel_shader_11_1, \
   .pfnCalcPrivateTessellationShaderSize = tessellation_size_11_1, \
   .pfnCreateHullShader = create_hull_shader_11_1, \
   .pfnCreateDomainShader = create_domain_shader_11_1, \
   .pfnCalcPrivateGeometryShaderWithStreamOutput = stream_output_size_11_1, \
   .pfnCreateGeometryShaderWithStreamOutput = d3d11_1_create_stream_output_shader, \
   .pfnAssignDebugBinary = assign_debug_binary, \
   .pfnCheckDirectFlipSupport = d3d11_1_check_direct_flip_support

#define SINCE_WDDM_1_3 \
   .pfnCheckMultisampleQualityLevels = wddm1_3_check_multisample_quality_levels, \
   .pfnUpdateTileMappings = wddm1_3_update_tile_mappings, \
   .pfnCopyTileMappings = wddm1_3_copy_tile_mappings, \
   .pfnCopyTiles = wddm1_3_copy_tiles, \
   .pfnUpdateTiles = wddm1_3_update_tiles, \
   .pfnTiledResourceBarrier = wddm1_3_tiled_resource_barrier, \
   .pfnGetMipPacking = wddm1_3_get_mip_packing, \
   .pfnResizeTilePool = wddm1_3_resize_tile_pool

#define BEFORE_WDDM_2 \
   .pfnCalcPrivateRenderTargetViewSize = render_target_view_size, \
   .pfnCreateRenderTargetView = d3d10_create_render_target_view, \
   .pfnCalcPrivateQuerySize = query_size, \
   .pfnCreateQuery = d3d10_create_query

#define FROM_11_TO_WDDM_1_3 \
   .pfnCalcPrivateResourceSize = resource_size_11, \
   .pfnCreateResource = d3d11_create_resource, \
   .pfnCalcPrivateShaderResourceViewSize = shader_resource_view_size_11, \
   .pfnCreateShaderResourceView = d3d11_create_shader_resource_view, \
   .pfnCalcPrivateUnorderedAccessViewSize = unordered_access_view_size, \
   .pfnCreateUnorderedAccessView = d3d11_create_unordered_access_view

#define FROM_11_1_TO_WDDM_1_3 \
   .pfnFlush = d3d11_1_flush, \
   .pfnCalcPrivateRasterizerStateSize = rasterizer_state_size_11_1, \
   .pfnCreateRasterizerState = d3d11_1_create_rasterizer_state
/* clang-format on */

static const D3D10DDI_DEVICEFUNCS table_10 = {
   ALL_VERSIONS,
   BEFORE_WDDM_2,
   BEFORE_11_1,
   BEFORE_11,
   .pfnCalcPrivateShaderResourceViewSize = shader_resource_view_size_10,
   .pfnCreateShaderResourceView = d3d10_create_shader_resource_view,
   .pfnCalcPrivateBlendStateSize = blend_state_size_10,
   .pfnCreateBlendState = d3d10_create_blend_state,
   .pfnRelocateDeviceFuncs = relocate_10,
};

static const D3D10_1DDI_DEVICEFUNCS table_10_1 = {
   ALL_VERSIONS,
   BEFORE_WDDM_2,
   BEFORE_11_1,
   BEFORE_11,
   .pfnCalcPrivateShaderResourceViewSize = shader_resource_view_size_10_1,
   .pfnCreateShaderResourceView = d3d10_1_create_shader_resource_view,
   .pfnCalcPrivateBlendStateSize = blend_state_size_10_1,
   .pfnCreateBlendState = d3d10_1_create_blend_state,
   .pfnResourceConvert = d3d10_resource_copy,
   .pfnResourceConvertRegion = d3d10_resource_copy_region,
   .pfnRelocateDeviceFuncs = relocate_10_1,
};

static const D3D11DDI_DEVICEFUNCS table_11 = {
   ALL_VERSIONS,
   BEFORE_WDDM_2,
   BEFORE_11_1,
   SINCE_11,
   FROM_11_TO_WDDM_1_3,
   .pfnHsSetConstantBuffers = d3d10_hs_set_constant_buffers,
   .pfnDsSetConstantBuffers = d3d10_ds_set_constant_buffers,
   .pfnCsSetConstantBuffers = d3d10_cs_set_constant_buffers,
   .pfnCalcPrivateBlendStateSize = blend_state_size_10_1,
   .pfnCreateBlendState = d3d10_1_create_blend_state,
   .pfnCalcPrivateTessellationShaderSize = tessellation_size_11,
   .pfnCreateHullShader = create_hull_shader_11,
   .pfnCreateDomainShader = create_domain_shader_11,
   .pfnCalcPrivateGeometryShaderWithStreamOutput = stream_output_size_11,
   .pfnCreateGeometryShaderWithStreamOutput = d3d11_create_stream_output_shader,
   .pfnResourceConvertRegion = d3d10_resource_copy_region,
   .pfnRelocateDeviceFuncs = relocate_11,
};

static const D3D11_1DDI_DEVICEFUNCS table_11_1 = {
   ALL_VERSIONS,
   BEFORE_WDDM_2,
   SINCE_11,
   FROM_11_TO_WDDM_1_3,
   SINCE_11_1,
   FROM_11_1_TO_WDDM_1_3,
   .pfnCheckMultisampleQualityLevels = d3d10_check_multisample_quality_levels,
   .pfnRelocateDeviceFuncs = relocate_11_1,
};

static const D3DWDDM1_3DDI_DEVICEFUNCS table_wddm_1_3 = {
   ALL_VERSIONS, BEFORE_WDDM_2,         SINCE_11,       FROM_11_TO_WDDM_1_3,
   SINCE_11_1,   FROM_11_1_TO_WDDM_1_3, SINCE_WDDM_1_3, .pfnRelocateDeviceFuncs = relocate_wddm_1_3,
};

static const D3DWDDM2_0DDI_DEVICEFUNCS table_wddm_2 = {
   ALL_VERSIONS,
   SINCE_11,
   SINCE_11_1,
   SINCE_WDDM_1_3,
   .pfnCalcPrivateResourceSize = resource_size_wddm_2,
   .pfnCreateResource = wddm2_0_create_resource,
   .pfnCalcPrivateShaderResourceViewSize = shader_resource_view_size_wddm_2,
   .pfnCreateShaderResourceView = wddm2_0_create_shader_resource_view,
   .pfnCalcPrivateRenderTargetViewSize = render_target_view_size_wddm_2,
   .pfnCreateRenderTargetView = wddm2_0_create_render_target_view,
   .pfnCalcPrivateUnorderedAccessViewSize = unordered_access_view_size_wddm_2,
   .pfnCreateUnorderedAccessView = wddm2_0_create_unordered_access_view,
   .pfnCalcPrivateRasterizerStateSize = rasterizer_state_size_wddm_2,
   .pfnCreateRasterizerState = wddm2_0_create_rasterizer_state,
   .pfnCalcPrivateQuerySize = query_size_wddm_2,
   .pfnCreateQuery = wddm2_0_create_query,
   .pfnFlush = wddm2_0_flush,
   .pfnRelocateDeviceFuncs = relocate_wddm_2,
};

void
d3d10_fill_tables(enum d3d10_version version, void *funcs, DXGI_DDI_BASE_FUNCTIONS *dxgi)
{
   static const struct {
      const void *table;
      size_t size_B;
   } tables[] = {
      [D3D10_VERSION_10_0] = {&table_10, sizeof(table_10)},
      [D3D10_VERSION_10_1] = {&table_10_1, sizeof(table_10_1)},
      [D3D10_VERSION_11_0] = {&table_11, sizeof(table_11)},
      [D3D10_VERSION_11_1] = {&table_11_1, sizeof(table_11_1)},
      [D3D10_VERSION_WDDM_1_3] = {&table_wddm_1_3, sizeof(table_wddm_1_3)},
      [D3D10_VERSION_WDDM_2_0] = {&table_wddm_2, sizeof(table_wddm_2)},
   };

   memcpy(funcs, tables[version].table, tables[version].size_B);
   if (dxgi)
      *dxgi = d3d10_dxgi_functions;
}
