/* SPDX-License-Identifier: MIT */

/* Copies, updates and resolves. */

#include "runtime/layer/check.h"

#define COPY_FLAGS (D3D11_COPY_NO_OVERWRITE | D3D11_COPY_DISCARD)

static bool
check_index(enum layer_id id, const struct d3d11_resource *resource, UINT index)
{
   return CHECK_ID(index < layer_subresources(resource), id, resource,
                   "it has %u subresources, so number %u does not exist. D3D11CalcSubresource "
                   "numbers them",
                   layer_subresources(resource), index);
}

static void
check_usable(const struct d3d11_port *port, enum layer_id id, const struct d3d11_resource *resource,
             UINT index)
{
   CHECK_ID(!layer_is_mapped(port->context, resource, index), id, resource,
            "it is still mapped. Call Unmap first");
   layer_use_resource(port->context, resource, index);
}

static void
check_destination(const struct d3d11_port *port, enum layer_id id, const struct d3d11_resource *to,
                  UINT index)
{
   CHECK_ID(to->desc.usage != D3D11_USAGE_IMMUTABLE, id, to,
            "it is immutable, so only its initial data can fill it");
   check_usable(port, id, to, index);
}

/* Section 19.5.2: a compressed block is copied to and from a texel of its size. */
static bool
are_compatible(const struct d3d11_resource *a, const struct d3d11_resource *b)
{
   const struct format *x = format_get(FORMAT_DXGI, a->desc.format);
   const struct format *y = format_get(FORMAT_DXGI, b->desc.format);

   return x->family == y->family ||
          (d3d11_resource_is_compressed(a) != d3d11_resource_is_compressed(b) &&
           x->block.size_B == y->block.size_B);
}

static bool
check_kinds(enum layer_id id, const struct d3d11_resource *to, const struct d3d11_resource *from)
{
   return CHECK_ID(to->desc.dimension == from->desc.dimension, id, from,
                   "it cannot be copied to %s, which is another type of resource", NAME(to)) &&
          CHECK_ID(are_compatible(to, from), id, from,
                   "its format %s cannot be copied to %s of %s. A copy converts nothing, and needs "
                   "formats of one typeless family",
                   FORMAT(from->desc.format), FORMAT(to->desc.format), NAME(to)) &&
          CHECK_ID(to->desc.samples.Count == from->desc.samples.Count, id, from,
                   "it has %u samples, but %s has %u. ResolveSubresource reduces them to one",
                   from->desc.samples.Count, NAME(to), to->desc.samples.Count);
}

static UINT
blocks(UINT texels, UINT block)
{
   return texels / block + (texels % block != 0);
}

static void WINAPI
CopyResource(struct d3d11_port *port, void *to_face, void *from_face)
{
   const struct d3d11_resource *to = layer_required(port, to_face, 1);
   const struct d3d11_resource *from = layer_required(port, from_face, 2);

   SUSPECT(COPYRESOURCE_INVALIDSOURCE, from);
   if (to && from && check_kinds(ID(COPYRESOURCE_INVALIDSOURCE), to, from)) {
      const struct d3d11_resource_desc *a = &from->desc, *b = &to->desc;
      const struct format_block x = d3d11_format_block(a->format),
                                y = d3d11_format_block(b->format);

      CHECK(to != from, COPYRESOURCE_INVALIDSOURCE, from,
            "it is both the source and the destination");
      CHECK(blocks(a->width, x.width) == blocks(b->width, y.width) &&
               blocks(a->height, x.height) == blocks(b->height, y.height) && a->depth == b->depth &&
               a->levels == b->levels && a->layers == b->layers,
            COPYRESOURCE_INVALIDSOURCE, from,
            "it is %ux%ux%u with %u levels and %u layers, but %s is %ux%ux%u with %u and %u. "
            "CopySubresourceRegion copies a part",
            a->width, a->height, a->depth, a->levels, a->layers, NAME(to), b->width, b->height,
            b->depth, b->levels, b->layers);
      check_destination(port, ID(COPYRESOURCE_INVALIDDESTINATIONSTATE), to, LAYER_ANY);
      check_usable(port, ID(COPYRESOURCE_INVALIDSOURCESTATE), from, LAYER_ANY);
   }
   NEXT(context, CopyResource, to_face, from_face);
}

/* Returns whether the box holds something of the subresource, which it measures. */
static bool
check_box(enum layer_id id, enum layer_id empty, const struct d3d11_resource *resource, UINT index,
          const D3D11_BOX *box, struct format_image *image)
{
   if (!CHECK_ID(!d3d11_box_is_empty(box),
                 box->left > box->right || box->top > box->bottom || box->front > box->back ? id
                                                                                            : empty,
                 resource,
                 "the box from %u,%u,%u to %u,%u,%u is empty, so nothing is copied. Its ends are "
                 "exclusive: a 2D box has front 0 and back 1",
                 box->left, box->top, box->front, box->right, box->bottom, box->back))
      return false;
   return CHECK_ID(d3d11_resource_image(resource, index, box, image) || !box, id, resource,
                   "the box from %u,%u,%u to %u,%u,%u must lie within subresource %u, which is "
                   "%ux%ux%u, and must not split its blocks",
                   box->left, box->top, box->front, box->right, box->bottom, box->back, index,
                   image->width, image->height, image->depth);
}

static bool
fits(UINT start, UINT size, UINT from_block, UINT room, UINT to_block)
{
   return start % to_block == 0 &&
          (uint64_t)start / to_block + blocks(size, from_block) <= blocks(room, to_block);
}

static void
check_flags(enum layer_id id, UINT flags)
{
   CHECK_ID(!(flags & ~COPY_FLAGS) && flags != COPY_FLAGS, id, NULL,
            "the flags are 0x%x, and can be only one of NO_OVERWRITE and DISCARD", flags);
}

static void
check_region(const struct d3d11_port *port, const void *to_face, UINT to_index, const UINT at[3],
             const void *from_face, UINT from_index, const D3D11_BOX *box)
{
#define REGION_ID(name) ID(COPYSUBRESOURCEREGION_##name)
   const struct d3d11_resource *to = layer_required(port, to_face, 1);
   const struct d3d11_resource *from = layer_required(port, from_face, 6);
   struct format_image part, room;

   SUSPECT(COPYSUBRESOURCEREGION_INVALIDSOURCE, from);
   if (!to || !from || !check_index(REGION_ID(INVALIDDESTINATIONSUBRESOURCE), to, to_index) ||
       !check_index(REGION_ID(INVALIDSOURCESUBRESOURCE), from, from_index) ||
       !check_kinds(REGION_ID(INVALIDSOURCE), to, from) ||
       !check_box(REGION_ID(INVALIDSOURCEBOX), REGION_ID(EMPTYSOURCEBOX), from, from_index, box,
                  &part))
      return;

   const struct format_block x = d3d11_format_block(from->desc.format);
   const struct format_block y = d3d11_format_block(to->desc.format);

   d3d11_resource_image(to, to_index, NULL, &room);
   CHECK_ID(fits(at[0], part.width, x.width, room.width, y.width) &&
               fits(at[1], part.height, x.height, room.height, y.height) &&
               fits(at[2], part.depth, 1, room.depth, 1),
            REGION_ID(INVALIDSOURCEBOX), to,
            "%ux%ux%u at %u,%u,%u must lie within subresource %u, which is %ux%ux%u, and must not "
            "split its blocks",
            part.width, part.height, part.depth, at[0], at[1], at[2], to_index, room.width,
            room.height, room.depth);
   CHECK_ID(from->desc.samples.Count == 1 ||
               (part.width == room.width && part.height == room.height),
            REGION_ID(INVALIDSOURCEBOX), from,
            "it is multisampled, and so is copied only as a whole subresource");
   check_destination(port, REGION_ID(INVALIDDESTINATIONSTATE), to, to_index);
   check_usable(port, REGION_ID(INVALIDSOURCESTATE), from, from_index);
}

static void WINAPI
CopySubresourceRegion(struct d3d11_port *port, void *to, UINT to_index, UINT x, UINT y, UINT z,
                      void *from, UINT from_index, const D3D11_BOX *box)
{
   check_region(port, to, to_index, (const UINT[]){x, y, z}, from, from_index, box);
   CHECK(!to || com_object_of(to) != com_object_of(from) || to_index != from_index,
         COPYSUBRESOURCEREGION_INVALIDSOURCE, com_object_of(to),
         "subresource %u is both the source and the destination. That takes CopySubresourceRegion1",
         to_index);
   NEXT(context, CopySubresourceRegion, to, to_index, x, y, z, from, from_index, box);
}

static void WINAPI
CopySubresourceRegion1(struct d3d11_port *port, void *to, UINT to_index, UINT x, UINT y, UINT z,
                       void *from, UINT from_index, const D3D11_BOX *box, UINT flags)
{
   check_flags(ID(COPYSUBRESOURCEREGION1_INVALIDCOPYFLAGS), flags);
   check_region(port, to, to_index, (const UINT[]){x, y, z}, from, from_index, box);
   NEXT(context, CopySubresourceRegion1, to, to_index, x, y, z, from, from_index, box, flags);
}

/* Returns the resource, if all is well so far. */
static const struct d3d11_resource *
check_update(const struct d3d11_port *port, const void *face, UINT index, const D3D11_BOX *box,
             const void *data, UINT row_pitch_B, UINT slice_pitch_B)
{
#define UPDATE_ID(name) ID(UPDATESUBRESOURCE_##name)
   const struct d3d11_resource *to = layer_required(port, face, 1);
   struct format_image part, whole;

   SUSPECT(UPDATESUBRESOURCE_INVALIDDESTINATIONSTATE, to);
   if (!to || !check_index(UPDATE_ID(INVALIDDESTINATIONSUBRESOURCE), to, index) ||
       !check_box(UPDATE_ID(INVALIDDESTINATIONBOX), UPDATE_ID(EMPTYDESTBOX), to, index, box,
                  &part) ||
       !layer_check_pointer(data, 4))
      return NULL;
   check_destination(port, UPDATE_ID(INVALIDDESTINATIONSTATE), to, index);
   CHECK_ID(to->desc.usage != D3D11_USAGE_DYNAMIC, UPDATE_ID(INVALIDDESTINATIONSTATE), to,
            "it is dynamic, and so is written by Map. This call is for D3D11_USAGE_DEFAULT");
   CHECK_ID(to->desc.samples.Count == 1, UPDATE_ID(INVALIDDESTINATIONSTATE), to,
            "it is multisampled, and so is written only by draws, clears and copies");
   d3d11_resource_image(to, index, NULL, &whole);
   CHECK_ID(!(to->desc.bind & D3D11_BIND_DEPTH_STENCIL) ||
               (port->device->level >= D3D_FEATURE_LEVEL_10_1 && part.width == whole.width &&
                part.height == whole.height),
            UPDATE_ID(INVALIDDESTINATIONSTATE), to,
            "a depth-stencil target is updated only as a whole, and from feature level 10_1 on");
   layer_check_pitches(ID(WEFT_PITCH_TOO_SMALL), to, part, row_pitch_B, slice_pitch_B);
   return to;
}

static void WINAPI
UpdateSubresource(struct d3d11_port *port, void *face, UINT index, const D3D11_BOX *box,
                  const void *data, UINT row_pitch_B, UINT slice_pitch_B)
{
   const struct d3d11_resource *to =
      check_update(port, face, index, box, data, row_pitch_B, slice_pitch_B);

   if (to && box && to->desc.bind & D3D11_BIND_CONSTANT_BUFFER)
      CHECK(box->right - box->left == to->desc.width, UPDATESUBRESOURCE_PREFERUPDATESUBRESOURCE1,
            to,
            "Direct3D 11.0 updates a constant buffer only as a whole. Pass no box, or call "
            "UpdateSubresource1");
   NEXT(context, UpdateSubresource, face, index, box, data, row_pitch_B, slice_pitch_B);
}

static void WINAPI
UpdateSubresource1(struct d3d11_port *port, void *face, UINT index, const D3D11_BOX *box,
                   const void *data, UINT row_pitch_B, UINT slice_pitch_B, UINT flags)
{
   const struct d3d11_resource *to =
      check_update(port, face, index, box, data, row_pitch_B, slice_pitch_B);

   check_flags(ID(UPDATESUBRESOURCE1_INVALIDCOPYFLAGS), flags);
   if (to && box && to->desc.bind & D3D11_BIND_CONSTANT_BUFFER)
      CHECK_ID((box->left | box->right) % 16 == 0, UPDATE_ID(INVALIDDESTINATIONBOX), to,
               "bytes %u to %u split a constant, which has 16", box->left, box->right);
   NEXT(context, UpdateSubresource1, face, index, box, data, row_pitch_B, slice_pitch_B, flags);
}

static bool
can_resolve_as(const struct d3d11_resource *resource, DXGI_FORMAT format)
{
   return resource->desc.format == format ||
          resource->desc.format == format_get(FORMAT_DXGI, format)->family ||
          (resource->back_buffer_usage && format_get(FORMAT_DXGI, resource->desc.format)->family ==
                                             format_get(FORMAT_DXGI, format)->family);
}

static void WINAPI
ResolveSubresource(struct d3d11_port *port, void *to_face, UINT to_index, void *from_face,
                   UINT from_index, DXGI_FORMAT format)
{
#define RESOLVE_ID(name) ID(DEVICE_RESOLVESUBRESOURCE_##name)
   const struct d3d11_resource *to = layer_required(port, to_face, 1);
   const struct d3d11_resource *from = layer_required(port, from_face, 3);
   struct format_image a, b;

   if (to && from && check_index(RESOLVE_ID(DESTINATION_SUBRESOURCE_INVALID), to, to_index) &&
       check_index(RESOLVE_ID(SOURCE_SUBRESOURCE_INVALID), from, from_index)) {
      layer_use_resource(port->context, from, from_index);
      layer_use_resource(port->context, to, to_index);
      d3d11_resource_image(from, from_index, NULL, &a);
      d3d11_resource_image(to, to_index, NULL, &b);
      CHECK_ID(from->desc.samples.Count > 1, RESOLVE_ID(SOURCE_INVALID), from,
               "it is not multisampled. CopySubresourceRegion copies it");
      CHECK_ID(to->desc.samples.Count == 1 && to->desc.usage == D3D11_USAGE_DEFAULT &&
                  to->desc.dimension == D3D11_RESOURCE_DIMENSION_TEXTURE2D,
               RESOLVE_ID(DESTINATION_INVALID), to,
               "a resolve needs a 2D texture of default usage with one sample");
      CHECK_ID(a.width == b.width && a.height == b.height, RESOLVE_ID(DESTINATION_INVALID), to,
               "it is %ux%u, but %s is %ux%u, and a resolve does not scale", b.width, b.height,
               NAME(from), a.width, a.height);
      CHECK_ID(
         can_resolve_as(to, format) && can_resolve_as(from, format) &&
            layer_format(port->device, format).support & D3D11_FORMAT_SUPPORT_MULTISAMPLE_RESOLVE,
         RESOLVE_ID(FORMAT_INVALID), from,
         "%s cannot be resolved to %s as %s. Each must be that format or its typeless one, and "
         "that needs the support MULTISAMPLE_RESOLVE",
         FORMAT(from->desc.format), FORMAT(to->desc.format), FORMAT(format));
   }
   NEXT(context, ResolveSubresource, to_face, to_index, from_face, from_index, format);
}

static void WINAPI
CopyStructureCount(struct d3d11_port *port, void *to_face, UINT offset_B, void *view_face)
{
   const struct d3d11_resource *to = layer_required(port, to_face, 1);
   const struct d3d11_view *view = layer_required(port, view_face, 3);

   if (to && view) {
      CHECK(offset_B % 4 == 0, COPYSTRUCTURECOUNT_INVALIDOFFSET, to,
            "offset %u is not a multiple of 4", offset_B);
      CHECK(offset_B + 4ull <= to->desc.width, COPYSTRUCTURECOUNT_LARGEOFFSET, to,
            "it has %u bytes, too few for a count at offset %u", to->desc.width, offset_B);
      check_destination(port, ID(COPYSTRUCTURECOUNT_INVALIDDESTINATIONSTATE), to, 0);
      layer_use_view(port->context, view);
      CHECK(view->flags & (D3D11_BUFFER_UAV_FLAG_APPEND | D3D11_BUFFER_UAV_FLAG_COUNTER),
            COPYSTRUCTURECOUNT_INVALIDSOURCESTATE, view,
            "it has no count. That takes D3D11_BUFFER_UAV_FLAG_APPEND or COUNTER");
   }
   NEXT(context, CopyStructureCount, to_face, offset_B, view_face);
}

void
layer_add_copy_checks(struct d3d11_methods *checks)
{
   BOTH(context, CopyResource);
   BOTH(context, CopySubresourceRegion);
   ADD(context, CopySubresourceRegion1);
   BOTH(context, UpdateSubresource);
   ADD(context, UpdateSubresource1);
   BOTH(context, ResolveSubresource);
   ADD(context, CopyStructureCount);
}
