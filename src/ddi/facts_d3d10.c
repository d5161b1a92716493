/* SPDX-License-Identifier: MIT */

/* Direct3D 10 and later. */

#include "ddi/facts.h"
#include "ddi_schema.h"
#include "format/format_image.h"

struct shape
shape_of_d3d10(const D3D10DDIARG_CREATERESOURCE *desc)
{
   const D3D10DDI_MIPINFO *top = desc->pMipInfoList;
   D3D10DDIRESOURCE_TYPE type = desc->ResourceDimension;
   bool is_buffer = type == D3D10DDIRESOURCE_BUFFER || type == D3D11DDIRESOURCE_BUFFEREX;

   return (struct shape){
      .block = is_buffer ? block_of_buffer : block_of_dxgi(desc->Format),
      .width = top->TexelWidth,
      .height = is_buffer || type == D3D10DDIRESOURCE_TEXTURE1D ? 1 : top->TexelHeight,
      .depth = type == D3D10DDIRESOURCE_TEXTURE3D ? top->TexelDepth : 1,
      .levels = desc->MipLevels,
      .subresources = desc->MipLevels * desc->ArraySize,
      .is_buffer = is_buffer,
      .is_multisampled = desc->SampleDesc.Count > 1,
      .is_tile_pool = desc->MiscFlags & D3DWDDM1_3DDI_RESOURCE_MISC_TILE_POOL,
      .dimension = type,
      .format = desc->Format,
   };
}

static void
note_resource(struct scope *scope, const void *arguments, struct facts *created)
{
   created->shape = shape_of_d3d10(
      ((const struct PFND3D10DDI_CREATERESOURCE_arguments *)arguments)->pCreateResource);
}

static void
note_wddm2_resource(struct scope *scope, const void *arguments, struct facts *created)
{
   const struct PFND3DWDDM2_0DDI_CREATERESOURCE_arguments *call = arguments;

   note_resource(scope, arguments, created);
   created->shape.is_swizzled =
      call->pCreateResource->TextureLayout == D3DWDDM2_0DDI_TL_64KB_TILE_STANDARD_SWIZZLE;
}

static struct format_image
image_of(const struct shape *shape, const struct box *box, UINT row_pitch_B, UINT slice_pitch_B)
{
   return (struct format_image){format_get(FORMAT_DXGI, shape->is_buffer ? 0 : shape->format),
                                box->right - box->left,
                                box->bottom - box->top,
                                box->back - box->front,
                                FORMAT_ORDER_ROWS,
                                row_pitch_B,
                                slice_pitch_B};
}

/* Chroma is more rows like luma's, but for NV11's, which is taken as it lies. */
struct region
shape_region(const struct shape *shape, const struct box *box, UINT row_pitch_B, UINT slice_pitch_B)
{
   const struct format_image image = image_of(shape, box, row_pitch_B, slice_pitch_B);
   struct region region = region_of_box(shape->block, box, row_pitch_B, slice_pitch_B);

   if (region_size_B(&region) && image.format->code == DXGI_FORMAT_NV11)
      return region_of_bytes(format_image_span_B(&image));
   for (unsigned i = 1; i < image.format->planes && region.rows; i++)
      region.rows += format_image_plane(&image, i).rows;
   return region;
}

struct region
shape_mapped_region(const struct shape *shape, UINT subresource,
                    const D3D10DDI_MAPPED_SUBRESOURCE *mapped)
{
   const struct box box = shape_whole(shape, subresource);
   struct format_image image = image_of(shape, &box, mapped->RowPitch, mapped->DepthPitch);

   if (!shape->is_swizzled)
      return shape_region(shape, &box, mapped->RowPitch, mapped->DepthPitch);

   image.order = shape->dimension == D3D10DDIRESOURCE_TEXTURE3D ? FORMAT_ORDER_SWIZZLED_3D
                                                                : FORMAT_ORDER_SWIZZLED_2D;
   return region_of_bytes(format_image_span_B(&image));
}

static bool
pitched_region(const struct shape *shape, const struct box *box, UINT *row_pitch_B,
               UINT *slice_pitch_B, struct region *region, struct error *error)
{
   *region = shape_region(shape, box, *row_pitch_B, *slice_pitch_B);
   if (shape->format != DXGI_FORMAT_NV11) {
      region->row_pitch_argument = row_pitch_B;
      region->slice_pitch_argument = slice_pitch_B;
   }
   return shape->block.size_B || error_set(error, "the size of the format's texels is not known");
}

bool
memory_d3d10_initial_data(struct scope *scope, void *owner, void *outer, struct region *region,
                          struct error *error)
{
   const D3D10DDIARG_CREATERESOURCE *desc = outer;
   D3D10_DDIARG_SUBRESOURCE_UP *data = owner;
   struct shape shape = shape_of_d3d10(desc);
   struct box box = shape_whole(&shape, data - desc->pInitialDataUP);

   return pitched_region(&shape, &box, &data->SysMemPitch, &data->SysMemSlicePitch, region, error);
}

bool
memory_d3d10_update(struct scope *scope, void *owner, void *outer, struct region *region,
                    struct error *error)
{
   struct PFND3D10DDI_RESOURCEUPDATESUBRESOURCEUP_arguments *call = owner;
   const struct facts *resource = scope->find(scope, call->hDstResource.pDrvPrivate);
   const D3D10_DDI_BOX *part = call->pDstBox;

   if (!resource)
      return error_set(error, "the resource is not known");

   struct box box =
      part ? (struct box){part->left, part->top, part->front, part->right, part->bottom, part->back}
           : shape_whole(&resource->shape, call->DstSubresource);

   return pitched_region(&resource->shape, &box, &call->RowPitch, &call->DepthPitch, region, error);
}

const struct facts_rule facts_d3d10[] = {
   {"d3d11_3.CreateResource", note_wddm2_resource},
   {"d3d1*.CreateResource", note_resource},
   {0},
};
