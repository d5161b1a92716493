/* SPDX-License-Identifier: MIT */

/* Reading and writing a default texture that is mapped. As on Windows, the driver has no part. */

#include "runtime/d3d10_11/resource.h"

struct access {
   struct format_image image;
   struct format_box box;
   void *memory;
};

static const char *
find(const struct d3d11_resource *resource, UINT index, const D3D11_BOX *box, D3D11_MAP type,
     struct access *out)
{
   struct format_image part;

   if (!resource || !d3d11_resource_image(resource, index, box, &part))
      return "the subresource does not exist, or the box splits a block or is outside it";

   const struct d3d11_mapping *mapping = resource->mappings ? &resource->mappings[index] : NULL;

   if (!mapping || (mapping->type != type && mapping->type != D3D11_MAP_READ_WRITE))
      return "the subresource is not a default texture's that is mapped for this";

   d3d11_resource_image(resource, index, NULL, &out->image);
   out->image.row_pitch_B = mapping->memory.RowPitch;
   out->image.slice_pitch_B = mapping->memory.DepthPitch;
   if (resource->desc.layout == D3D11_TEXTURE_LAYOUT_64K_STANDARD_SWIZZLE)
      out->image.order = resource->desc.dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D
                            ? FORMAT_ORDER_SWIZZLED_3D
                            : FORMAT_ORDER_SWIZZLED_2D;

   out->box = (struct format_box){box ? box->left : 0, box ? box->top : 0, box ? box->front : 0,
                                  part.width,          part.height,        part.depth};
   out->memory = mapping->memory.pData;
   return NULL;
}

static bool
begin(const char *method, const void *face, UINT index, const D3D11_BOX *box, const void *data,
      D3D11_MAP type, struct access *access)
{
   if (d3d11_box_is_empty(box) || !com_check_pointer(method, data))
      return false;

   const char *fault = find(com_object_of(face), index, box, type, access);

   if (fault)
      com_reject(E_INVALIDARG, method, "%s", fault);
   return !fault;
}

static void WINAPI
WriteToSubresource(struct d3d11_port *port, void *resource, UINT index, const D3D11_BOX *box,
                   const void *data, UINT row_pitch_B, UINT slice_pitch_B)
{
   struct access to;

   if (begin(__func__, resource, index, box, data, D3D11_MAP_WRITE, &to))
      format_image_write(&to.image, to.memory, &to.box, data, row_pitch_B, slice_pitch_B);
}

static void WINAPI
ReadFromSubresource(struct d3d11_port *port, void *data, UINT row_pitch_B, UINT slice_pitch_B,
                    void *resource, UINT index, const D3D11_BOX *box)
{
   struct access from;

   if (begin(__func__, resource, index, box, data, D3D11_MAP_READ, &from))
      format_image_read(&from.image, from.memory, &from.box, data, row_pitch_B, slice_pitch_B);
}

D3D11_ADD(device, WriteToSubresource);
D3D11_ADD(device, ReadFromSubresource);
