/* SPDX-License-Identifier: MIT */

#include "render/d3d11_device.h"

#include <d3d11_2.h>

static ID3D11Resource *
create(const struct resource *r, const D3D11_SUBRESOURCE_DATA *data, bool staging)
{
   const D3D11_USAGE usage = staging ? D3D11_USAGE_STAGING : D3D11_USAGE_DEFAULT;
   const UINT access = staging ? D3D11_CPU_ACCESS_READ : 0, misc = staging ? 0 : r->misc;
   const UINT bind = staging ? 0 : r->bind ?: r->samples > 1 ? BIND_TARGET : 0;
   void *created;

   if (r->kind == KIND_BUFFER) {
      const D3D11_BUFFER_DESC desc = {r->width, usage, bind, access, misc, r->stride_B};

      CHECK(d3d11.device, CreateBuffer, &desc, data, (ID3D11Buffer **)&created);
   } else if (r->kind == KIND_1D) {
      const D3D11_TEXTURE1D_DESC desc = {r->width, r->levels, r->layers, r->format,
                                         usage,    bind,      access,    misc};

      CHECK(d3d11.device, CreateTexture1D, &desc, data, (ID3D11Texture1D **)&created);
   } else if (r->kind == KIND_3D) {
      const D3D11_TEXTURE3D_DESC desc = {r->width, r->height, r->depth, r->levels, r->format,
                                         usage,    bind,      access,   misc};

      CHECK(d3d11.device, CreateTexture3D, &desc, data, (ID3D11Texture3D **)&created);
   } else {
      const D3D11_TEXTURE2D_DESC desc = {
         r->width, r->height, r->levels, r->layers, r->format, {r->samples, r->quality},
         usage,    bind,      access,    misc};

      CHECK(d3d11.device, CreateTexture2D, &desc, data, (ID3D11Texture2D **)&created);
   }
   return keep(created);
}

void
d3d11_create_resource(const struct resource *resource)
{
   const uint32_t count = resource->levels * resource->layers;
   D3D11_SUBRESOURCE_DATA *data = resource->data ? allocate(count, sizeof(*data)) : NULL;

   for (uint32_t i = 0; data && i < count; i++) {
      const struct extent extent = resource_extent(resource, i);

      data[i] =
         (D3D11_SUBRESOURCE_DATA){resource->data + extent.offset_B, extent.row_B, extent.slice_B};
   }
   d3d11.resources[resource->index] = create(resource, data, false);
}

void *
d3d11_resource(const struct view *view)
{
   return view ? d3d11.resources[view->resource->index] : NULL;
}

void
d3d11_update(const struct step *step)
{
   const uint32_t *box = step->copy.box;
   struct resource part = *step->copy.to->resource;

   if (box[3]) {
      part.width = box[3] - box[0];
      part.height = box[4] - box[1];
      part.depth = box[5] - box[2];
   }

   const struct extent extent = resource_extent(&part, box[3] ? 0 : step->copy.to_sub);

   if (step->values.size_B != extent.size_B)
      fail("the update needs %zu bytes, not %zu", extent.size_B, step->values.size_B);
   CALL(d3d11.context, UpdateSubresource, d3d11_resource(step->copy.to), step->copy.to_sub,
        box[3] ? (const D3D11_BOX *)box : NULL, step->values.bytes, extent.row_B, extent.slice_B);
}

void
d3d11_use_tiles(const struct step *step)
{
   const __typeof__(step->tiles) *tiles = &step->tiles;
   const D3D11_TILED_RESOURCE_COORDINATE start = {tiles->at[0], tiles->at[1], tiles->at[2],
                                                  tiles->sub};
   const D3D11_TILE_REGION_SIZE size = {tiles->count};
   ID3D11DeviceContext2 *context;

   CHECK(d3d11.context, QueryInterface, &IID_ID3D11DeviceContext2, (void **)&context);
   keep(context);
   if (step->kind == STEP_MAP_TILES) {
      CHECK(context, UpdateTileMappings, d3d11_resource(tiles->view), 1, &start, &size,
            d3d11_resource(tiles->buffer), 1, &tiles->flags, &tiles->offset, NULL, 0);
   } else if (step->kind == STEP_COPY_TILES) {
      CALL(context, CopyTiles, d3d11_resource(tiles->view), &start, &size,
           d3d11_resource(tiles->buffer), tiles->offset, tiles->flags);
   } else {
      CALL(context, TiledResourceBarrier, NULL, NULL);
   }
}

void
d3d11_read(const struct resource *resource, uint32_t subresource, void *bytes)
{
   const struct extent extent = resource_extent(resource, subresource);
   D3D11_MAPPED_SUBRESOURCE mapped;

   if (resource->samples > 1)
      fail("%s must be resolved before it is probed", resource->name);

   ID3D11Resource *staging = create(resource, NULL, true);

   CALL(d3d11.context, SetPredication, NULL, FALSE);
   CALL(d3d11.context, CopyResource, staging, d3d11.resources[resource->index]);
   if (d3d11.predicate)
      d3d11_set_state(d3d11.predicate);
   CHECK(d3d11.context, Map, staging, subresource, D3D11_MAP_READ, 0, &mapped);
   extent_copy(&extent, bytes, extent.row_B, extent.slice_B, mapped.pData, mapped.RowPitch,
               mapped.DepthPitch);
   CALL(d3d11.context, Unmap, staging, subresource);
}

/* In every kind of view, the dimension of an array comes after that of its single texture. */
static bool
is_array(const struct view *view)
{
   return view->resource->layers > 1 || view->flags & VIEW_ARRAY;
}

ID3D11ShaderResourceView *
d3d11_shader_view(const struct view *view)
{
   if (!view || d3d11.views[view->index].shader)
      return view ? d3d11.views[view->index].shader : NULL;

   const struct resource *resource = view->resource;
   D3D11_SHADER_RESOURCE_VIEW_DESC desc = {
      view->format, D3D11_SRV_DIMENSION_TEXTURE2D + is_array(view),
      .Texture2DArray = {view->level, view->levels, view->first, view->count}};

   if (resource->kind == KIND_BUFFER) {
      desc.ViewDimension =
         view->flags & VIEW_RAW ? D3D11_SRV_DIMENSION_BUFFEREX : D3D11_SRV_DIMENSION_BUFFER;
      desc.BufferEx = (D3D11_BUFFEREX_SRV){view->first, view->count, view->flags & VIEW_RAW};
   } else if (resource->kind == KIND_1D) {
      desc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE1D + is_array(view);
   } else if (resource->kind == KIND_3D) {
      desc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE3D;
   } else if (resource->kind == KIND_CUBE) {
      desc.ViewDimension =
         D3D11_SRV_DIMENSION_TEXTURECUBE + (resource->layers > 6 || view->flags & VIEW_ARRAY);
      desc.TextureCubeArray.NumCubes = view->count / 6;
   } else if (resource->samples > 1) {
      desc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DMS + is_array(view);
      desc.Texture2DMSArray = (D3D11_TEX2DMS_ARRAY_SRV){view->first, view->count};
   }

   ID3D11ShaderResourceView **made = &d3d11.views[view->index].shader;

   CHECK(d3d11.device, CreateShaderResourceView, d3d11_resource(view), &desc, made);
   return keep(*made);
}

ID3D11RenderTargetView *
d3d11_target_view(const struct view *view)
{
   if (!view || d3d11.views[view->index].target)
      return view ? d3d11.views[view->index].target : NULL;

   const struct resource *resource = view->resource;
   D3D11_RENDER_TARGET_VIEW_DESC desc = {view->format,
                                         D3D11_RTV_DIMENSION_TEXTURE2D + is_array(view),
                                         .Texture2DArray = {view->level, view->first, view->count}};

   if (resource->kind == KIND_BUFFER) {
      desc.ViewDimension = D3D11_RTV_DIMENSION_BUFFER;
      desc.Buffer = (D3D11_BUFFER_RTV){{view->first}, {view->count}};
   } else if (resource->kind == KIND_1D) {
      desc.ViewDimension = D3D11_RTV_DIMENSION_TEXTURE1D + is_array(view);
   } else if (resource->kind == KIND_3D) {
      desc.ViewDimension = D3D11_RTV_DIMENSION_TEXTURE3D;
   } else if (resource->samples > 1) {
      desc.ViewDimension = D3D11_RTV_DIMENSION_TEXTURE2DMS + is_array(view);
      desc.Texture2DMSArray = (D3D11_TEX2DMS_ARRAY_RTV){view->first, view->count};
   }

   ID3D11RenderTargetView **made = &d3d11.views[view->index].target;

   CHECK(d3d11.device, CreateRenderTargetView, d3d11_resource(view), &desc, made);
   return keep(*made);
}

ID3D11DepthStencilView *
d3d11_depth_view(const struct view *view)
{
   if (!view || d3d11.views[view->index].depth)
      return view ? d3d11.views[view->index].depth : NULL;

   D3D11_DEPTH_STENCIL_VIEW_DESC desc = {
      view->format, D3D11_DSV_DIMENSION_TEXTURE2D + is_array(view),
      (view->flags & VIEW_READ_ONLY_DEPTH ? D3D11_DSV_READ_ONLY_DEPTH : 0) |
         (view->flags & VIEW_READ_ONLY_STENCIL ? D3D11_DSV_READ_ONLY_STENCIL : 0),
      .Texture2DArray = {view->level, view->first, view->count}};

   if (view->resource->kind == KIND_1D) {
      desc.ViewDimension = D3D11_DSV_DIMENSION_TEXTURE1D + is_array(view);
   } else if (view->resource->samples > 1) {
      desc.ViewDimension = D3D11_DSV_DIMENSION_TEXTURE2DMS + is_array(view);
      desc.Texture2DMSArray = (D3D11_TEX2DMS_ARRAY_DSV){view->first, view->count};
   }

   ID3D11DepthStencilView **made = &d3d11.views[view->index].depth;

   CHECK(d3d11.device, CreateDepthStencilView, d3d11_resource(view), &desc, made);
   return keep(*made);
}

ID3D11UnorderedAccessView *
d3d11_unordered_view(const struct view *view)
{
   if (!view || d3d11.views[view->index].unordered)
      return view ? d3d11.views[view->index].unordered : NULL;

   D3D11_UNORDERED_ACCESS_VIEW_DESC desc = {
      view->format, D3D11_UAV_DIMENSION_TEXTURE2D + is_array(view),
      .Texture2DArray = {view->level, view->first, view->count}};

   if (view->resource->kind == KIND_BUFFER) {
      desc.ViewDimension = D3D11_UAV_DIMENSION_BUFFER;
      desc.Buffer = (D3D11_BUFFER_UAV){view->first, view->count,
                                       view->flags & (VIEW_RAW | VIEW_APPEND | VIEW_COUNTER)};
   } else if (view->resource->kind == KIND_1D) {
      desc.ViewDimension = D3D11_UAV_DIMENSION_TEXTURE1D + is_array(view);
   } else if (view->resource->kind == KIND_3D) {
      desc.ViewDimension = D3D11_UAV_DIMENSION_TEXTURE3D;
   }

   ID3D11UnorderedAccessView **made = &d3d11.views[view->index].unordered;

   CHECK(d3d11.device, CreateUnorderedAccessView, d3d11_resource(view), &desc, made);
   return keep(*made);
}

void *
d3d11_query(const struct query *query)
{
   if (query && !d3d11.queries[query->index]) {
      CHECK(d3d11.device, CreateQuery, &(D3D11_QUERY_DESC){query->type},
            &d3d11.queries[query->index]);
      keep(d3d11.queries[query->index]);
   }
   return query ? d3d11.queries[query->index] : NULL;
}
