/* SPDX-License-Identifier: MIT */

/* Addressing parts of a resource. */

#include "umd/d3d9/resource.h"

#include "util/format/u_format.h"

struct d3d9_resource *
d3d9_lookup_buffer(struct d3d9_device *device, HANDLE handle, const char *role)
{
   struct d3d9_resource *resource = d3d9_lookup(device, D3D9_OBJECT_RESOURCE, handle, role);

   if (resource && resource->format) {
      d3d9_invalid(device, "the %s is an image, not a buffer", role);
      return NULL;
   }
   return resource;
}

struct d3d9_resource *
d3d9_lookup_image(struct d3d9_device *device, HANDLE handle, const char *role)
{
   struct d3d9_resource *resource = d3d9_lookup(device, D3D9_OBJECT_RESOURCE, handle, role);

   if (resource && !resource->format) {
      d3d9_invalid(device, "the %s is a buffer, not an image", role);
      return NULL;
   }
   return resource;
}

bool
d3d9_lookup_region(struct d3d9_device *device, HANDLE handle, unsigned subresource,
                   const char *role, struct d3d9_region *whole)
{
   struct d3d9_resource *resource = d3d9_lookup_image(device, handle, role);

   if (!resource)
      return false;
   if (subresource >= resource->subresource_count) {
      d3d9_invalid(device, "the %s has no subresource %u, only %u", role, subresource,
                   resource->subresource_count);
      return false;
   }
   *whole = d3d9_region_whole(resource, subresource);
   return true;
}

struct d3d9_region
d3d9_region_whole(struct d3d9_resource *resource, unsigned subresource)
{
   const struct pipe_resource *desc = &resource->desc;
   const unsigned level = subresource % resource->levels;
   struct d3d9_region region = {resource, subresource};

   u_box_3d(0, 0, 0, u_minify(desc->width0, level), u_minify(desc->height0, level),
            u_minify(desc->depth0, level), &region.box);
   return region;
}

bool
d3d9_region_narrow(struct d3d9_region *region, const D3DDDIBOX *box, const char *role)
{
   const struct d3d9_device *device = region->resource->device;
   struct pipe_box *whole = &region->box;

   if (box->Left >= box->Right || box->Right > (UINT)whole->width || box->Top >= box->Bottom ||
       box->Bottom > (UINT)whole->height) {
      d3d9_invalid(device,
                   "the rectangle from (%d, %d) to (%d, %d) is empty or leaves the %dx%d %s",
                   (int)box->Left, (int)box->Top, (int)box->Right, (int)box->Bottom, whole->width,
                   whole->height, role);
      return false;
   }
   if (box->Front >= box->Back || box->Back > (UINT)whole->depth) {
      d3d9_invalid(device, "slices %u to %u are none or leave the %d of the %s", box->Front,
                   box->Back, whole->depth, role);
      return false;
   }
   u_box_3d(box->Left, box->Top, box->Front, box->Right - box->Left, box->Bottom - box->Top,
            box->Back - box->Front, whole);
   return true;
}

bool
d3d9_region_narrow_to_rect(struct d3d9_region *region, const RECT *rect, const char *role)
{
   const D3DDDIBOX box = {rect->left, rect->top, rect->right, rect->bottom, 0, 1};

   return d3d9_region_narrow(region, &box, role);
}

void
d3d9_region_align(struct d3d9_region *region)
{
   const struct util_format_block *block =
      &util_format_description(region->resource->desc.format)->block;
   const struct pipe_box whole = d3d9_region_whole(region->resource, region->subresource).box;
   struct pipe_box *box = &region->box;
   const int right = MIN2((int)align(box->x + box->width, block->width), whole.width);
   const int bottom = MIN2((int)align(box->y + box->height, block->height), whole.height);

   box->x -= box->x % block->width;
   box->y -= box->y % block->height;
   box->width = right - box->x;
   box->height = bottom - box->y;
}

bool
d3d9_region_is_aligned(const struct d3d9_region *region)
{
   struct d3d9_region aligned = *region;

   d3d9_region_align(&aligned);
   return aligned.box.width == region->box.width && aligned.box.height == region->box.height;
}

struct pipe_box
d3d9_region_storage_box(const struct d3d9_region *region)
{
   struct pipe_box box = region->box;

   box.z += region->subresource / region->resource->levels;
   return box;
}

struct umd_view
d3d9_target_view(struct d3d9_resource *resource, unsigned subresource, bool srgb)
{
   struct umd_view view = umd_view_of(&resource->storage);

   if (srgb)
      view.format = d3d9_format_srgb(resource->format, FORMATOP_SRGBWRITE);
   view.first_level = view.last_level = subresource % resource->levels;
   view.first_layer = view.last_layer = subresource / resource->levels;
   return view;
}

bool
d3d9_region_map(struct d3d9_device *device, const struct d3d9_region *region, unsigned usage,
                struct umd_mapping *mapping)
{
   struct d3d9_resource *resource = region->resource;

   if (resource->in_client_memory) {
      const enum pipe_format format = resource->desc.format;

      *mapping = resource->subresources[region->subresource].client;
      mapping->data +=
         (size_t)region->box.z * mapping->slice_pitch_B +
         (size_t)util_format_get_nblocksy(format, region->box.y) * mapping->row_pitch_B +
         util_format_get_stride(format, region->box.x);
      return true;
   }

   struct pipe_box box = d3d9_region_storage_box(region);
   if (resource->format->kind == D3D9_FORMAT_PLANAR)
      box.height = resource->storage.pipe->height0 - box.y;

   return umd_resource_map(&device->context, &resource->storage, d3d9_region_level(region), &box,
                           usage, mapping);
}

void
d3d9_region_unmap(struct d3d9_device *device, const struct d3d9_region *region,
                  struct umd_mapping *mapping)
{
   if (!region->resource->in_client_memory)
      umd_resource_unmap(&device->context, &region->resource->storage, mapping);
   *mapping = (struct umd_mapping){0};
}

void
d3d9_resource_written(struct d3d9_device *device, struct d3d9_resource *resource)
{
   resource->snapshot_is_current = false;

   /* Binding a view regenerates mips, looks up colours, and makes the vertex stage wait. */
   resource->mips_stale = resource->flags.AutogenMipmap;
   if (resource->mips_stale || resource->format->kind == D3D9_FORMAT_INDEXED)
      device->pixel.views_dirty = ~0u;
   device->vertex.views_dirty = ~0u;
}

void
d3d9_region_check_read(const struct d3d9_region *region, const char *call)
{
   struct strict *strict = region->resource->device->context.strict;

   if (strict && !region->resource->in_client_memory) {
      const struct pipe_box box = d3d9_region_storage_box(region);

      strict_check_read(strict, call, region->resource->storage.pipe, d3d9_region_level(region),
                        &box);
   }
}
