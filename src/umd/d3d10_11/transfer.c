/* SPDX-License-Identifier: MIT */

/* Maps, updates, copies and resolves. */

#include "format/format_image.h"
#include "umd/d3d10_11/entries.h"
#include "umd/d3d10_11/plane.h"
#include "umd/d3d10_11/query.h"
#include "umd/d3d10_11/resource.h"
#include "umd/gallium/blit.h"
#include "umd/gallium/format.h"
#include "util/format/u_format.h"

static bool
find_subresource(struct d3d10_device *device, D3D10DDI_HRESOURCE handle, unsigned index,
                 struct d3d10_subresource *subresource)
{
   return d3d10_resource_subresource(device, d3d10_resource_require(device, handle), index,
                                     subresource);
}

/* Returns Gallium's usage, or 0. */
static unsigned
map_usage(struct d3d10_device *device, const struct d3d10_resource *resource, D3D10_DDI_MAP type)
{
   static const unsigned usages[] = {
      [D3D10_DDI_MAP_READ] = PIPE_MAP_READ,
      [D3D10_DDI_MAP_WRITE] = PIPE_MAP_WRITE,
      [D3D10_DDI_MAP_READWRITE] = PIPE_MAP_READ_WRITE,
      [D3D10_DDI_MAP_WRITE_DISCARD] = PIPE_MAP_WRITE | PIPE_MAP_DISCARD_WHOLE_RESOURCE,
      [D3D10_DDI_MAP_WRITE_NOOVERWRITE] = PIPE_MAP_WRITE | PIPE_MAP_UNSYNCHRONIZED,
   };
   const unsigned usage = (unsigned)type < ARRAY_SIZE(usages) ? usages[type] : 0;
   const unsigned access = resource->desc.cpu_access;

   if (!usage)
      return d3d10_invalid(device, "map type %u does not exist", type);
   if (usage & PIPE_MAP_READ && !(access & D3D10_DDI_CPU_ACCESS_READ))
      return d3d10_invalid(device, "the resource was created without CPU read access");
   if (usage & PIPE_MAP_WRITE && !(access & D3D10_DDI_CPU_ACCESS_WRITE))
      return d3d10_invalid(device, "the resource was created without CPU write access");
   if (usage & ~PIPE_MAP_READ_WRITE && resource->desc.usage != D3D10_DDI_USAGE_DYNAMIC)
      return d3d10_invalid(device, "only a dynamic resource maps with DISCARD or NOOVERWRITE");

   /* The other subresources must survive. */
   if (d3d10_resource_subresource_count(resource) > 1)
      return usage & ~PIPE_MAP_DISCARD_WHOLE_RESOURCE;
   return usage;
}

static bool
map_locked(struct d3d10_device *device, const struct d3d10_subresource *sub, unsigned index,
           unsigned usage)
{
   struct d3d10_resource *resource = sub->resource;
   struct umd_mapping *mapping = &resource->mappings[index];
   const struct pipe_box box = d3d10_plane_box(resource, 0, &sub->box);
   D3D10_LOCK(device);
   const unsigned renames = device->context.renames;

   if (resource->shadows
          ? !d3d10_shadow_map(&device->context, sub, &resource->shadows[index], usage, mapping)
          : !umd_resource_map(&device->context, &resource->base, sub->level, &box, usage, mapping))
      return d3d10_no_memory(device, "mapping");

   if (device->context.renames != renames)
      d3d10_pipeline_dirty_storage(&device->pipeline, false);
   return true;
}

static bool
refuses_to_wait(struct d3d10_device *device, struct d3d10_resource *resource)
{
   D3D10_LOCK(device);

   if (resource->desc.usage == D3D10_DDI_USAGE_DYNAMIC || !d3d10_may_be_busy(device) ||
       !umd_resource_is_busy(&device->context, &resource->base))
      return false;

   umd_context_flush_if_idle(&device->context);
   return umd_resource_is_busy(&device->context, &resource->base) &&
          !d3d10_fail(device, DXGI_DDI_ERR_WASSTILLDRAWING, "rendering still uses the resource");
}

void
d3d10_resource_map(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE resource, UINT index,
                   D3D10_DDI_MAP type, UINT flags, D3D10DDI_MAPPED_SUBRESOURCE *mapped)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_subresource sub;

   if (!d3d10_check_pointer(device, mapped, "the place for the mapping"))
      return;

   *mapped = (D3D10DDI_MAPPED_SUBRESOURCE){0};
   if (!find_subresource(device, resource, index, &sub))
      return;

   const unsigned usage = map_usage(device, sub.resource, type);
   if (!usage || (flags & D3D10_DDI_MAP_FLAG_DONOTWAIT && refuses_to_wait(device, sub.resource)))
      return;

   struct umd_mapping *mapping = &sub.resource->mappings[index];
   if (mapping->data) {
      d3d10_invalid(device, "subresource %u is mapped already", index);
      return;
   }

   struct strict *strict = device->context.strict;

   if (unlikely(strict) && usage == PIPE_MAP_READ)
      strict_check_read(strict, "Map", sub.resource->base.pipe, sub.level, &sub.box);

   /* A buffer that is always accessible involves no Gallium call, so needs no lock. */
   if (sub.resource->base.data)
      umd_resource_map(&device->context, &sub.resource->base, 0, &sub.box, usage, mapping);
   else if (!map_locked(device, &sub, index, usage))
      return;

   /* Writing still works on a removed device, as programs seldom check for it. */
   if (usage & PIPE_MAP_READ && !d3d10_check_not_removed(device)) {
      d3d10_resource_unmap(handle, resource, index);
      return;
   }

   d3d10_resource_written(device, sub.resource);
   mapped->pData = mapping->data;
   mapped->RowPitch = mapping->row_pitch_B;
   mapped->DepthPitch = mapping->slice_pitch_B;
}

void
d3d10_resource_unmap(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE resource, UINT index)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_subresource sub;

   if (!find_subresource(device, resource, index, &sub))
      return;

   struct umd_mapping *mapping = sub.resource->mappings ? &sub.resource->mappings[index] : NULL;
   if (!mapping || !mapping->data) {
      d3d10_invalid(device, "subresource %u is not mapped", index);
      return;
   }

   if (unlikely(device->context.strict) && !mapping->transfer)
      strict_note_unmap(device->context.strict, sub.resource->base.pipe);

   if (mapping->transfer) {
      D3D10_LOCK(device);
      umd_resource_unmap(&device->context, &sub.resource->base, mapping);
   } else if (sub.resource->shadows) {
      D3D10_LOCK(device);
      if (!d3d10_shadow_unmap(&device->context, &sub, &sub.resource->shadows[index]))
         d3d10_no_memory(device, "mapping");
   }
   mapping->data = NULL;
   d3d10_resource_written(device, sub.resource);
}

BOOL
d3d10_resource_is_staging_busy(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE resource_handle)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_resource *resource = d3d10_resource_require(device, resource_handle);
   D3D10_LOCK(device);

   return resource && umd_resource_is_busy(&device->context, &resource->base);
}

static bool
check_box(struct d3d10_device *device, const struct d3d10_subresource *sub,
          const struct pipe_box *box, const char *what)
{
   const struct format *facts = sub->resource->facts;
   const struct format_block unit = format_unit(facts);
   const struct pipe_box first_plane = d3d10_plane_box(sub->resource, 0, box);
   struct error error;

   if (facts->traits & FORMAT_VIDEO &&
       ((box->x | box->width) % unit.width || (box->y | box->height) % unit.height)) {
      return d3d10_invalid(device, "in the %s, the box splits %ux%u texels that share chroma", what,
                           unit.width, unit.height);
   }
   if (box->z < sub->box.z || box->z + box->depth > sub->box.z + sub->box.depth) {
      return d3d10_invalid(device, "in the %s, z from %d to %d is not inside 0 to %d", what,
                           box->z - sub->box.z, box->z - sub->box.z + box->depth, sub->box.depth);
   }
   return umd_resource_holds(&sub->resource->base, sub->level, &first_plane, &error) ||
          d3d10_invalid(device, "in the %s, %s", what, error.message);
}

/* Narrows the subresource to a box, if there is one. An empty box fails without a report. */
static bool
apply_box(struct d3d10_device *device, struct d3d10_subresource *sub, const D3D10_DDI_BOX *in,
          const char *what)
{
   if (!in)
      return true;
   if (in->left >= in->right || in->top >= in->bottom || in->front >= in->back)
      return false;

   /* Beyond these, pipe_box's members would wrap. */
   if (in->left < 0 || in->top < 0 || in->front < 0 || in->bottom > INT16_MAX ||
       in->back > INT16_MAX / 2) {
      return d3d10_invalid(device, "the box from %d,%d,%d to %d,%d,%d is not inside the %s",
                           in->left, in->top, in->front, in->right, in->bottom, in->back, what);
   }

   struct pipe_box box;
   u_box_3d(in->left, in->top, sub->box.z + in->front, in->right - in->left, in->bottom - in->top,
            in->back - in->front, &box);
   if (!check_box(device, sub, &box, what))
      return false;

   sub->box = box;
   return true;
}

static bool
check_writable(struct d3d10_device *device, const struct d3d10_resource *resource)
{
   return resource->desc.usage != D3D10_DDI_USAGE_IMMUTABLE ||
          d3d10_invalid(device, "the destination is immutable");
}

static void
note_copy_flags(struct d3d10_device *device, D3D10DDI_HRESOURCE handle, UINT index, UINT flags)
{
   struct d3d10_subresource sub;

   if (unlikely(device->context.strict) && flags & D3D11_1DDI_COPY_DISCARD &&
       find_subresource(device, handle, index, &sub)) {
      strict_discard(device->context.strict, sub.resource->base.pipe, sub.level, &sub.box,
                     STRICT_DISCARDED);
   }
}

/* The flags only promise that there is no need to wait. */
void
d3d11_1_resource_update(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE resource, UINT index,
                        const D3D10_DDI_BOX *box, const VOID *data, UINT row_pitch_B,
                        UINT slice_pitch_B, UINT flags)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_subresource sub;
   D3D10_LOCK(device);

   if (!find_subresource(device, resource, index, &sub) || !check_writable(device, sub.resource) ||
       !apply_box(device, &sub, box, "destination") ||
       !d3d10_check_pointer(device, data, "the update's data"))
      return;

   if (sub.resource->desc.samples > 1) {
      d3d10_invalid(device, "a multisampled resource cannot be updated");
      return;
   }
   if (d3d10_predicated_off(device))
      return;

   note_copy_flags(device, resource, index, flags);
   if (!d3d10_planes_write(&device->context, &sub, data, row_pitch_B, slice_pitch_B))
      d3d10_no_memory(device, "update");
   d3d10_resource_written(device, sub.resource);
}

static bool
check_copy(struct d3d10_device *device, const struct d3d10_resource *dst,
           const struct d3d10_resource *src)
{
   if (!dst->format != !src->format)
      return d3d10_invalid(device, "a copy cannot be between a buffer and a texture");
   if (dst->format && !d3d10_format_can_copy(dst->format, src->format))
      return d3d10_invalid(device, "%s cannot be copied to %s", src->format->name,
                           dst->format->name);
   if (dst->desc.samples != src->desc.samples)
      return d3d10_invalid(device, "a copy needs equal sample counts, not %u and %u",
                           src->desc.samples, dst->desc.samples);
   return check_writable(device, dst);
}

/* The texels that the source's blocks cover in the destination. */
static struct pipe_box
destination_box(const struct d3d10_subresource *dst, unsigned x, unsigned y, unsigned z,
                const struct d3d10_subresource *src)
{
   const enum pipe_format from = src->resource->base.pipe->format;
   const enum pipe_format to = dst->resource->base.pipe->format;
   struct pipe_box box;

   u_box_3d(x, y, dst->box.z + z,
            util_format_get_nblocksx(from, src->box.width) * util_format_get_blockwidth(to),
            util_format_get_nblocksy(from, src->box.height) * util_format_get_blockheight(to),
            src->box.depth, &box);
   return box;
}

static void
copy(struct d3d10_device *device, const struct d3d10_subresource *dst, const struct pipe_box *box,
     const struct d3d10_subresource *src)
{
   if (!d3d10_planes_copy(&device->context,
                          &(struct d3d10_subresource){dst->resource, dst->level, *box}, src))
      d3d10_no_memory(device, "copy");
   d3d10_resource_written(device, dst->resource);
}

void
d3d11_1_resource_copy_region(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE dst_handle, UINT dst_index,
                             UINT x, UINT y, UINT z, D3D10DDI_HRESOURCE src_handle, UINT src_index,
                             const D3D10_DDI_BOX *src_box, UINT flags)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_subresource dst, src;
   D3D10_LOCK(device);

   if (!find_subresource(device, dst_handle, dst_index, &dst) ||
       !find_subresource(device, src_handle, src_index, &src) ||
       !check_copy(device, dst.resource, src.resource) ||
       !apply_box(device, &src, src_box, "source"))
      return;

   if (x >= (unsigned)dst.box.width || y >= (unsigned)dst.box.height ||
       z >= (unsigned)dst.box.depth) {
      d3d10_invalid(device, "the point %u,%u,%u is not inside the destination", x, y, z);
      return;
   }
   if (src.resource->desc.samples > 1 && src.resource == dst.resource && src_index == dst_index) {
      d3d10_invalid(device, "a multisampled subresource cannot be copied to itself");
      return;
   }

   const struct pipe_box box = destination_box(&dst, x, y, z, &src);
   if (!check_box(device, &dst, &box, "destination") || d3d10_predicated_off(device))
      return;

   note_copy_flags(device, dst_handle, dst_index, dst.resource == src.resource ? 0 : flags);
   copy(device, &dst, &box, &src);
}

static bool
same_blocks(const struct d3d10_subresource *dst, const struct d3d10_subresource *src)
{
   const struct pipe_box from = destination_box(dst, 0, 0, 0, src);
   const struct pipe_box to = destination_box(dst, 0, 0, 0, dst);

   return from.width == to.width && from.height == to.height && from.depth == to.depth;
}

void
d3d10_resource_copy(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE dst_handle,
                    D3D10DDI_HRESOURCE src_handle)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_subresource dst, src;
   D3D10_LOCK(device);

   if (!find_subresource(device, dst_handle, 0, &dst) ||
       !find_subresource(device, src_handle, 0, &src) ||
       !check_copy(device, dst.resource, src.resource))
      return;

   const struct d3d10_resource_desc *desc = &src.resource->desc;
   bool alike =
      desc->levels == dst.resource->desc.levels && desc->layers == dst.resource->desc.layers;

   for (unsigned level = 0; alike && level < desc->levels; level++) {
      alike = d3d10_resource_subresource(device, dst.resource, level, &dst) &&
              d3d10_resource_subresource(device, src.resource, level, &src) &&
              same_blocks(&dst, &src);
   }
   if (!alike) {
      d3d10_invalid(device,
                    "a whole copy needs resources of one size, with equal levels and layers");
      return;
   }
   if (dst.resource == src.resource || d3d10_predicated_off(device))
      return;

   for (unsigned level = 0; level < desc->levels; level++) {
      dst.level = src.level = level;
      src.box = d3d10_resource_level_box(src.resource, level);
      copy(device, &dst, &src.box, &src);
   }
}

static bool
check_resolve(struct d3d10_device *device, const struct d3d10_subresource *dst,
              const struct d3d10_subresource *src, const struct d3d10_format *format)
{
   if (src->resource->desc.samples == 1 || dst->resource->desc.samples > 1 ||
       !dst->resource->format || dst->resource->desc.dimension == D3D10DDIRESOURCE_TEXTURE3D)
      return d3d10_invalid(device, "a resolve goes from a multisampled texture to a plain 2D one");
   if (format->family != src->resource->format->family ||
       format->family != dst->resource->format->family)
      return d3d10_invalid(device, "%s and %s cannot be resolved as %s",
                           src->resource->format->name, dst->resource->format->name, format->name);
   if (format->typeless || !(d3d10_format_caps(device, format) & UMD_FORMAT_BLEND))
      return d3d10_invalid(device, "samples of %s cannot be averaged", format->name);
   if (!same_blocks(dst, src))
      return d3d10_invalid(device, "a resolve needs subresources of one size");
   return check_writable(device, dst->resource);
}

void
d3d10_resource_resolve_subresource(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE dst_handle,
                                   UINT dst_index, D3D10DDI_HRESOURCE src_handle, UINT src_index,
                                   DXGI_FORMAT format_id)
{
   struct d3d10_device *device = d3d10_device(handle);
   const struct d3d10_format *format = d3d10_format_require(device, format_id);
   struct d3d10_subresource dst, src;
   D3D10_LOCK(device);

   if (format && find_subresource(device, dst_handle, dst_index, &dst) &&
       find_subresource(device, src_handle, src_index, &src) &&
       check_resolve(device, &dst, &src, format) && !d3d10_predicated_off(device)) {
      d3d10_blit(device,
                 &(struct umd_blit_image){&dst.resource->base, format->pipe, dst.level, dst.box},
                 &(struct umd_blit_image){&src.resource->base, format->pipe, src.level, src.box},
                 PIPE_TEX_FILTER_NEAREST);
   }
}

bool
d3d10_blit(struct d3d10_device *device, const struct umd_blit_image *dst,
           const struct umd_blit_image *src, enum pipe_tex_filter filter)
{
   struct error error;

   return umd_blit(&device->context, dst, src, filter, &error) ||
          d3d10_fail(device, d3d10_result_of(&error), "%s", error.message);
}
