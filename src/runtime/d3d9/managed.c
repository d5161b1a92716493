/* SPDX-License-Identifier: MIT */

/* Dirty regions, and the video copies of textures that live in our memory. */

#include "runtime/d3d9/resource.h"

/* What a program may plan with. The driver itself is bound only by the machine's memory. */
#define VIDEO_MEMORY_B (2047u << 20)
#define MEBIBYTE       (1u << 20)

static bool
box_contains(const D3DBOX *outer, const D3DBOX *inner)
{
   return outer->Left <= inner->Left && outer->Top <= inner->Top && outer->Front <= inner->Front &&
          outer->Right >= inner->Right && outer->Bottom >= inner->Bottom &&
          outer->Back >= inner->Back;
}

static D3DBOX
box_union(const D3DBOX *a, const D3DBOX *b)
{
   return (D3DBOX){API9_MIN(a->Left, b->Left),   API9_MIN(a->Top, b->Top),
                   API9_MAX(a->Right, b->Right), API9_MAX(a->Bottom, b->Bottom),
                   API9_MIN(a->Front, b->Front), API9_MAX(a->Back, b->Back)};
}

static void
add_dirty_box(struct api9_dirty_region *region, D3DBOX box)
{
   UINT kept = 0;

   for (UINT i = 0; i < region->count; i++) {
      if (box_contains(&region->boxes[i], &box))
         return;
   }
   for (UINT i = 0; i < region->count; i++) {
      if (!box_contains(&box, &region->boxes[i]))
         region->boxes[kept++] = region->boxes[i];
   }
   if (kept == API9_DIRTY_BOXES)
      box = box_union(&box, &region->boxes[--kept]);
   region->boxes[kept] = box;
   region->count = kept + 1;
}

bool
api9_surface_contains(const struct api9_surface *surface, const D3DBOX *box)
{
   const D3DBOX whole = api9_surface_box(surface);

   return box->Left < box->Right && box->Top < box->Bottom && box->Front < box->Back &&
          box_contains(&whole, box);
}

static void
mark_stale(struct api9_image *image)
{
   struct api9_device *device = image->resource.child.device;

   image->video_is_stale = true;
   for (UINT i = 0; i < API9_SAMPLERS; i++) {
      if (device->state.textures[i] == image)
         device->stale_samplers |= 1u << i;
   }
}

void
api9_surface_changed(struct api9_surface *surface, const D3DBOX *box)
{
   struct api9_image *image = surface->image;
   const D3DPOOL pool = image->resource.pool;

   if (pool == D3DPOOL_DEFAULT || pool == D3DPOOL_SCRATCH)
      return;

   /* A part of a smaller level has no exact place in the top one. */
   if (box) {
      const bool is_exact =
         surface->index % image->levels == 0 && api9_surface_contains(surface, box);

      add_dirty_box(&image->dirty[surface->index / image->levels],
                    is_exact ? *box : api9_surface_box(image->surfaces));
   }
   if (box || pool == D3DPOOL_SYSTEMMEM)
      mark_stale(image);
}

static HRESULT
copy_box(const struct api9_image *source, HANDLE destination, UINT face, const D3DBOX *box)
{
   const struct api9_device *device = source->resource.child.device;

   if (source->resource.type == D3DRTYPE_VOLUMETEXTURE) {
      const D3DDDIBOX part = {box->Left, box->Top, box->Right, box->Bottom, box->Front, box->Back};

      return api9_result(
         device, device->ddi->pfnVolBlt(
                    device->handle, &(D3DDDIARG_VOLUMEBLT){destination, source->system, box->Left,
                                                           box->Top, box->Front, part}));
   }
   return api9_result(
      device, device->ddi->pfnTexBlt(device->handle, &(D3DDDIARG_TEXBLT){destination,
                                                                         source->system,
                                                                         face,
                                                                         {box->Left, box->Top},
                                                                         api9_box_to_rect(box)}));
}

static HRESULT
copy_whole(const struct api9_image *source, HANDLE destination)
{
   const D3DBOX whole = api9_surface_box(source->surfaces);
   HRESULT result = D3D_OK;

   for (UINT face = 0; face < source->faces && SUCCEEDED(result); face++)
      result = copy_box(source, destination, face, &whole);
   return result;
}

HRESULT
api9_image_copy_dirty(struct api9_image *source, HANDLE destination, bool same_size)
{
   const D3DBOX whole = api9_surface_box(source->surfaces);

   for (UINT face = 0; face < source->faces; face++) {
      struct api9_dirty_region *region = &source->dirty[face];

      if (region->count && !same_size)
         add_dirty_box(region, whole);
      for (UINT i = 0; i < region->count; i++) {
         const HRESULT result = copy_box(source, destination, face, &region->boxes[i]);

         if (FAILED(result))
            return result;
      }
      region->count = 0;
   }
   return D3D_OK;
}

HRESULT
api9_image_upload(struct api9_image *image)
{
   if (!image->video_is_stale)
      return D3D_OK;

   HRESULT result = image->video ? D3D_OK : api9_image_create_video(image);

   if (FAILED(result))
      return result;

   /* The dirty regions of system memory belong to UpdateTexture. */
   result = image->resource.pool == D3DPOOL_MANAGED
               ? api9_image_copy_dirty(image, image->video, !image->lod)
               : copy_whole(image, image->video);
   image->video_is_stale = FAILED(result);
   return result;
}

void
api9_image_evict(struct api9_image *image)
{
   api9_image_destroy_video(image);
   for (UINT face = 0; face < image->faces; face++)
      add_dirty_box(&image->dirty[face], api9_surface_box(image->surfaces));
   mark_stale(image);
}

static HRESULT WINAPI
Device_EvictManagedResources(IDirect3DDevice9Ex *iface)
{
   API9_DEVICE_METHOD(iface);
   struct api9_resource *resource;

   LIST_FOREACH(resource, &device->resources, link)
   {
      if (resource->pool == D3DPOOL_MANAGED && resource->type < D3DRTYPE_VERTEXBUFFER)
         api9_image_evict((struct api9_image *)resource);
   }
   return D3D_OK;
}

/* Under 9Ex video memory is virtual, and the figure does not fall. */
static UINT WINAPI
Device_GetAvailableTextureMem(IDirect3DDevice9Ex *iface)
{
   API9_DEVICE_METHOD(iface);
   const struct api9_resource *resource;
   uint64_t used_B = 0;

   LIST_FOREACH(resource, &device->resources, link)
   {
      if (resource->pool == D3DPOOL_DEFAULT && !device->extended)
         used_B += resource->size_B;
   }
   return (VIDEO_MEMORY_B - API9_MIN(used_B, VIDEO_MEMORY_B)) / MEBIBYTE * MEBIBYTE;
}

/* The driver never pages anything out. */
static HRESULT WINAPI
Device_CheckResourceResidency(IDirect3DDevice9Ex *iface, IDirect3DResource9 **resources,
                              UINT32 count)
{
   API9_DEVICE_METHOD(iface);

   return count && !resources ? api9_null_argument(device) : D3D_OK;
}

API9_ADD(EvictManagedResources);
API9_ADD(GetAvailableTextureMem);
API9_ADD(CheckResourceResidency);
