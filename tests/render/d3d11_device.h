/* SPDX-License-Identifier: MIT */

/* The back end over ID3D11Device. Views and queries are made when they are first used. */

#pragma once

#include "render/com.h"

#include <d3d11_3.h>

#define MAX_VIEWPORTS D3D11_VIEWPORT_AND_SCISSORRECT_OBJECT_COUNT_PER_PIPELINE
#define MAX_UAVS      D3D11_1_UAV_SLOT_COUNT

struct d3d11 {
   ID3D11Device3 *device;
   ID3D11DeviceContext1 *context;
   ID3D11Resource **resources;
   ID3D11Query **queries;
   struct d3d11_views {
      ID3D11ShaderResourceView *shader;
      ID3D11RenderTargetView *target;
      ID3D11DepthStencilView *depth;
      ID3D11UnorderedAccessView *unordered;
   } *views;

   /* What one call sets, and several steps. */
   D3D11_VIEWPORT viewports[MAX_VIEWPORTS];
   D3D11_RECT scissors[MAX_VIEWPORTS];
   D3D11_BLEND_DESC1 blend;
   const struct step *first_blend, *layout, *predicate;
   const struct shader *vertex_shader;
   ID3D11UnorderedAccessView *uavs[MAX_UAVS];
   bool layout_is_stale;
};

extern struct d3d11 d3d11;

void d3d11_create_resource(const struct resource *resource);
void d3d11_update(const struct step *step);
void d3d11_use_tiles(const struct step *step);
void d3d11_read(const struct resource *resource, uint32_t subresource, void *bytes);

/* Each gives NULL for NULL. */
void *d3d11_resource(const struct view *view);
ID3D11ShaderResourceView *d3d11_shader_view(const struct view *view);
ID3D11RenderTargetView *d3d11_target_view(const struct view *view);
ID3D11DepthStencilView *d3d11_depth_view(const struct view *view);
ID3D11UnorderedAccessView *d3d11_unordered_view(const struct view *view);
void *d3d11_query(const struct query *query);

/* Takes the steps that set state. */
void d3d11_set_state(const struct step *step);

/* An input layout is made for a vertex shader, which may come after it. */
void d3d11_flush_layout(void);
