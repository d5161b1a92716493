/* SPDX-License-Identifier: MIT */

/*
 * The entries of the device's tables. A name's prefix is the version whose signature it has. The
 * newest does the work, and versions.c adapts the older ones to it.
 */

#pragma once

#include "umd/d3d10_11/device.h"

/* Declares a function with the signature of a table's member. */
#define ENTRY(type) __typeof__(*(PFN##type)NULL)

#define D3D10_FOR_EACH_STAGE(macro)                                         \
   macro(vs, SHADER_VERTEX) macro(hs, SHADER_HULL) macro(ds, SHADER_DOMAIN) \
      macro(gs, SHADER_GEOMETRY) macro(ps, SHADER_PIXEL) macro(cs, SHADER_COMPUTE)

/* bind_stage.c */
#define DECLARE_STAGE_ENTRIES(name, stage)                                          \
   ENTRY(D3D10DDI_SETSHADER) d3d10_##name##_set_shader;                             \
   ENTRY(D3D11DDI_SETSHADER_WITH_IFACES) d3d11_##name##_set_shader_with_interfaces; \
   ENTRY(D3D10DDI_SETCONSTANTBUFFERS) d3d10_##name##_set_constant_buffers;          \
   ENTRY(D3D11_1DDI_SETCONSTANTBUFFERS) d3d11_1_##name##_set_constant_buffers;      \
   ENTRY(D3D10DDI_SETSHADERRESOURCES) d3d10_##name##_set_shader_resources;          \
   ENTRY(D3D10DDI_SETSAMPLERS) d3d10_##name##_set_samplers;
D3D10_FOR_EACH_STAGE(DECLARE_STAGE_ENTRIES)
ENTRY(D3D11DDI_SETUNORDEREDACCESSVIEWS) d3d11_cs_set_unordered_access_views;
ENTRY(D3D10DDI_SETTEXTFILTERSIZE) d3d10_set_text_filter_size;
ENTRY(D3D11DDI_SETRESOURCEMINLOD) d3d11_set_resource_min_lod;

/* bind.c */
ENTRY(D3D10DDI_IA_SETTOPOLOGY) d3d10_ia_set_topology;
ENTRY(D3D10DDI_SETINPUTLAYOUT) d3d10_ia_set_input_layout;
ENTRY(D3D10DDI_IA_SETVERTEXBUFFERS) d3d10_ia_set_vertex_buffers;
ENTRY(D3D10DDI_IA_SETINDEXBUFFER) d3d10_ia_set_index_buffer;
ENTRY(D3D10DDI_SO_SETTARGETS) d3d10_so_set_targets;
ENTRY(D3D10DDI_SETRASTERIZERSTATE) d3d10_set_rasterizer_state;
ENTRY(D3D10DDI_SETVIEWPORTS) d3d10_set_viewports;
ENTRY(D3D10DDI_SETSCISSORRECTS) d3d10_set_scissor_rects;
ENTRY(D3D11DDI_SETRENDERTARGETS) d3d11_set_render_targets;
ENTRY(D3D10DDI_SETBLENDSTATE) d3d10_set_blend_state;
ENTRY(D3D10DDI_SETDEPTHSTENCILSTATE) d3d10_set_depth_stencil_state;

/* caps.c */
ENTRY(D3D10_2DDI_GETCAPS) d3d10_get_caps;

/* clear.c */
ENTRY(D3D10DDI_CLEARRENDERTARGETVIEW) d3d10_clear_render_target_view;
ENTRY(D3D10DDI_CLEARDEPTHSTENCILVIEW) d3d10_clear_depth_stencil_view;
ENTRY(D3D11DDI_CLEARUNORDEREDACCESSVIEWFLOAT) d3d11_clear_uav_float;
ENTRY(D3D11DDI_CLEARUNORDEREDACCESSVIEWUINT) d3d11_clear_uav_uint;
ENTRY(D3D11_1DDI_CLEARVIEW) d3d11_1_clear_view;
ENTRY(D3D11_1DDI_DISCARD) d3d11_1_discard;
ENTRY(D3D10DDI_GENMIPS) d3d10_gen_mips;
ENTRY(D3D11DDI_COPYSTRUCTURECOUNT) d3d11_copy_structure_count;

/* device.c */
ENTRY(D3D10DDI_DESTROYDEVICE) d3d10_destroy_device;
ENTRY(D3DWDDM2_0DDI_FLUSH) wddm2_0_flush;
ENTRY(D3D10DDI_RESOURCEREADAFTERWRITEHAZARD) d3d10_resource_hazard;
ENTRY(D3D10DDI_SHADERRESOURCEVIEWREADAFTERWRITEHAZARD) d3d10_view_hazard;

/* draw.c */
ENTRY(D3D10DDI_DRAW) d3d10_draw;
ENTRY(D3D10DDI_DRAWINSTANCED) d3d10_draw_instanced;
ENTRY(D3D10DDI_DRAWINDEXED) d3d10_draw_indexed;
ENTRY(D3D10DDI_DRAWINDEXEDINSTANCED) d3d10_draw_indexed_instanced;
ENTRY(D3D10DDI_DRAWAUTO) d3d10_draw_auto;
ENTRY(D3D11DDI_DRAWINSTANCEDINDIRECT) d3d11_draw_instanced_indirect;
ENTRY(D3D11DDI_DRAWINDEXEDINSTANCEDINDIRECT) d3d11_draw_indexed_instanced_indirect;
ENTRY(D3D11DDI_DISPATCH) d3d11_dispatch;
ENTRY(D3D11DDI_DISPATCHINDIRECT) d3d11_dispatch_indirect;

/* dxgi.c */
ENTRY(D3D11_1DDI_CHECKDIRECTFLIPSUPPORT) d3d11_1_check_direct_flip_support;

/* format.c */
ENTRY(D3D10DDI_CHECKFORMATSUPPORT) d3d10_check_format_support;
ENTRY(D3DWDDM1_3DDI_CHECKMULTISAMPLEQUALITYLEVELS) wddm1_3_check_multisample_quality_levels;

/* query.c */
ENTRY(D3DWDDM2_0DDI_CREATEQUERY) wddm2_0_create_query;
ENTRY(D3D10DDI_QUERYBEGIN) d3d10_query_begin;
ENTRY(D3D10DDI_QUERYEND) d3d10_query_end;
ENTRY(D3D10DDI_QUERYGETDATA) d3d10_query_get_data;
ENTRY(D3D10DDI_SETPREDICATION) d3d10_set_predication;
ENTRY(D3D10DDI_CHECKCOUNTERINFO) d3d10_check_counter_info;
ENTRY(D3D10DDI_CHECKCOUNTER) d3d10_check_counter;

/* resource.c */
ENTRY(D3DWDDM2_0DDI_CREATERESOURCE) wddm2_0_create_resource;
ENTRY(D3D10DDI_OPENRESOURCE) d3d10_open_resource;
ENTRY(D3D10DDI_DESTROYRESOURCE) d3d10_destroy_resource;

/* shader.c */
ENTRY(D3D11DDI_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT) d3d11_create_stream_output_shader;

/* state.c */
ENTRY(D3D11_1DDI_CREATEBLENDSTATE) d3d11_1_create_blend_state;
ENTRY(D3D10DDI_CREATEDEPTHSTENCILSTATE) d3d10_create_depth_stencil_state;
ENTRY(D3DWDDM2_0DDI_CREATERASTERIZERSTATE) wddm2_0_create_rasterizer_state;
ENTRY(D3D10DDI_CREATESAMPLER) d3d10_create_sampler;
ENTRY(D3D10DDI_CREATEELEMENTLAYOUT) d3d10_create_element_layout;

/* tiles.c */
ENTRY(D3DWDDM1_3DDI_UPDATETILEMAPPINGS) wddm1_3_update_tile_mappings;
ENTRY(D3DWDDM1_3DDI_COPYTILEMAPPINGS) wddm1_3_copy_tile_mappings;
ENTRY(D3DWDDM1_3DDI_COPYTILES) wddm1_3_copy_tiles;
ENTRY(D3DWDDM1_3DDI_UPDATETILES) wddm1_3_update_tiles;
ENTRY(D3DWDDM1_3DDI_TILEDRESOURCEBARRIER) wddm1_3_tiled_resource_barrier;
ENTRY(D3DWDDM1_3DDI_GETMIPPACKING) wddm1_3_get_mip_packing;
ENTRY(D3DWDDM1_3DDI_RESIZETILEPOOL) wddm1_3_resize_tile_pool;

/* transfer.c */
ENTRY(D3D10DDI_RESOURCEMAP) d3d10_resource_map;
ENTRY(D3D10DDI_RESOURCEUNMAP) d3d10_resource_unmap;
ENTRY(D3D10DDI_RESOURCEISSTAGINGBUSY) d3d10_resource_is_staging_busy;
ENTRY(D3D11_1DDI_RESOURCEUPDATESUBRESOURCEUP) d3d11_1_resource_update;
ENTRY(D3D11_1DDI_RESOURCECOPYREGION) d3d11_1_resource_copy_region;
ENTRY(D3D10DDI_RESOURCECOPY) d3d10_resource_copy;
ENTRY(D3D10DDI_RESOURCERESOLVESUBRESOURCE) d3d10_resource_resolve_subresource;

/* versions.c */
ENTRY(D3D10DDI_CREATERESOURCE) d3d10_create_resource;
ENTRY(D3D10DDI_CREATESHADERRESOURCEVIEW) d3d10_create_shader_resource_view;
ENTRY(D3D10_1DDI_CREATESHADERRESOURCEVIEW) d3d10_1_create_shader_resource_view;
ENTRY(D3D10DDI_CREATEDEPTHSTENCILVIEW) d3d10_create_depth_stencil_view;
ENTRY(D3D10DDI_CREATEBLENDSTATE) d3d10_create_blend_state;
ENTRY(D3D10_1DDI_CREATEBLENDSTATE) d3d10_1_create_blend_state;
ENTRY(D3D10DDI_CREATERASTERIZERSTATE) d3d10_create_rasterizer_state;
ENTRY(D3D10DDI_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT) d3d10_create_stream_output_shader;
ENTRY(D3D11_1DDI_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT) d3d11_1_create_stream_output_shader;
ENTRY(D3D10DDI_SETRENDERTARGETS) d3d10_set_render_targets;
ENTRY(D3D10DDI_RESOURCEUPDATESUBRESOURCEUP) d3d10_resource_update;
ENTRY(D3D10DDI_RESOURCECOPYREGION) d3d10_resource_copy_region;
ENTRY(D3D10DDI_FLUSH) d3d10_flush;
ENTRY(D3D10DDI_CHECKMULTISAMPLEQUALITYLEVELS) d3d10_check_multisample_quality_levels;
ENTRY(D3D11DDI_CREATERESOURCE) d3d11_create_resource;
ENTRY(D3D11DDI_CREATESHADERRESOURCEVIEW) d3d11_create_shader_resource_view;
ENTRY(D3D10DDI_CREATERENDERTARGETVIEW) d3d10_create_render_target_view;
ENTRY(D3D11DDI_CREATEUNORDEREDACCESSVIEW) d3d11_create_unordered_access_view;
ENTRY(D3D11_1DDI_CREATERASTERIZERSTATE) d3d11_1_create_rasterizer_state;
ENTRY(D3D10DDI_CREATEQUERY) d3d10_create_query;
ENTRY(D3D11_1DDI_FLUSH) d3d11_1_flush;

/* view.c */
ENTRY(D3DWDDM2_0DDI_CREATESHADERRESOURCEVIEW) wddm2_0_create_shader_resource_view;
ENTRY(D3DWDDM2_0DDI_CREATERENDERTARGETVIEW) wddm2_0_create_render_target_view;
ENTRY(D3D11DDI_CREATEDEPTHSTENCILVIEW) d3d11_create_depth_stencil_view;
ENTRY(D3DWDDM2_0DDI_CREATEUNORDEREDACCESSVIEW) wddm2_0_create_unordered_access_view;
