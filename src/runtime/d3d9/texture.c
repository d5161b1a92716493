/* SPDX-License-Identifier: MIT */

/* The three kinds of texture. A method for one level is that level's own. */

#include "runtime/d3d9/layer.h"

static DWORD WINAPI
Texture_SetLOD(void *iface, DWORD lod)
{
   API9_CHILD_METHOD(iface);
   struct api9_image *image = com_object_of(iface);
   const DWORD old = image->lod;

   lod = API9_MIN(lod, image->levels - 1);
   if (image->resource.pool == D3DPOOL_MANAGED && lod != old) {
      image->lod = lod;
      api9_image_evict(image);
   }
   return old;
}

static DWORD WINAPI
Texture_GetLOD(void *iface)
{
   API9_CHILD_METHOD(iface);

   return ((const struct api9_image *)com_object_of(iface))->lod;
}

static DWORD WINAPI
Texture_GetLevelCount(void *iface)
{
   return ((const struct api9_image *)com_object_of(iface))->levels;
}

static void WINAPI
Texture_GenerateMipSubLevels(void *iface)
{
   API9_CHILD_METHOD(iface);
   struct api9_image *image = com_object_of(iface);

   if (api9_image_has_automatic_mips(image) && SUCCEEDED(api9_image_upload(image)) && image->video)
      api9_image_generate_mips(image);
}

static HRESULT WINAPI
Texture_SetAutoGenFilterType(void *iface, D3DTEXTUREFILTERTYPE filter)
{
   API9_CHILD_METHOD(iface);
   struct api9_image *image = com_object_of(iface);

   if (filter == D3DTEXF_NONE || filter > D3DTEXF_GAUSSIANQUAD)
      return api9_invalid(device, "filter %u cannot make mips; use D3DTEXF_LINEAR, say", filter);

   if (filter != image->mip_filter) {
      image->mip_filter = filter;
      Texture_GenerateMipSubLevels(iface);
   }
   return D3D_OK;
}

static D3DTEXTUREFILTERTYPE WINAPI
Texture_GetAutoGenFilterType(void *iface)
{
   API9_CHILD_METHOD(iface);

   return ((const struct api9_image *)com_object_of(iface))->mip_filter;
}

/* Returns a surface or volume without adding a reference, or NULL after saying why. */
static void *
find_level(void *iface, const char *method, UINT face, UINT level)
{
   struct api9_image *image = com_object_of(iface);

   if (face < image->faces && level < image->levels)
      return &image->surfaces[face * image->levels + level];

   API9_CHILD_METHOD(iface);

   device->method = method;
   api9_report(device, API9_BY_METHOD, iface,
               "there is no level %u of face %u; it has %u levels and %u faces", level, face,
               image->levels, image->faces);
   return NULL;
}

static HRESULT WINAPI
Cube_GetSurface(void *iface, D3DCUBEMAP_FACES face, UINT level, void **out)
{
   struct com_face *surface = find_level(iface, "Texture_GetSurfaceLevel", face, level);

   if (out)
      *out = surface ? com_give(surface) : NULL;
   return !surface ? D3DERR_INVALIDCALL
          : out    ? D3D_OK
                   : api9_reject(D3DERR_INVALIDCALL, "GetSurfaceLevel", "the output is null");
}

static HRESULT WINAPI
Texture_GetLevel(void *iface, UINT level, void **out)
{
   return Cube_GetSurface(iface, 0, level, out);
}

static HRESULT WINAPI
Texture_GetLevelDesc(void *iface, UINT level, D3DSURFACE_DESC *desc)
{
   IDirect3DSurface9 *surface = find_level(iface, "Texture_GetLevelDesc", 0, level);

   return surface ? IDirect3DSurface9_GetDesc(surface, desc) : D3DERR_INVALIDCALL;
}

static HRESULT WINAPI
Cube_LockRect(void *iface, D3DCUBEMAP_FACES face, UINT level, D3DLOCKED_RECT *out, const RECT *rect,
              DWORD flags)
{
   IDirect3DSurface9 *surface = find_level(iface, "Texture_LockRect", face, level);

   return surface ? IDirect3DSurface9_LockRect(surface, out, rect, flags) : D3DERR_INVALIDCALL;
}

static HRESULT WINAPI
Texture_LockRect(void *iface, UINT level, D3DLOCKED_RECT *out, const RECT *rect, DWORD flags)
{
   return Cube_LockRect(iface, 0, level, out, rect, flags);
}

static HRESULT WINAPI
Cube_UnlockRect(void *iface, D3DCUBEMAP_FACES face, UINT level)
{
   API9_CHILD_METHOD(iface);
   struct api9_surface *surface = find_level(iface, "Texture_UnlockRect", face, level);

   if (!surface)
      return D3DERR_INVALIDCALL;
   if (surface->is_locked || !surface->image->lockable)
      return api9_surface_unlock(surface);
   api9_mistake(device, UNLOCK_NOT_LOCKED, &surface->face, API9_NOT_LOCKED_TEXT);
   return D3D_OK;
}

static HRESULT WINAPI
Texture_UnlockRect(void *iface, UINT level)
{
   return Cube_UnlockRect(iface, 0, level);
}

static HRESULT
add_dirty_box(struct api9_device *device, struct api9_surface *top, const D3DBOX *box)
{
   if (!top)
      return D3DERR_INVALIDCALL;
   if (box && !api9_surface_contains(top, box))
      return api9_invalid(device, "the area is empty, or leaves the texture");

   const D3DBOX whole = api9_surface_box(top);

   api9_surface_changed(top, box ? box : &whole);
   return D3D_OK;
}

static HRESULT WINAPI
Cube_AddDirtyRect(void *iface, D3DCUBEMAP_FACES face, const RECT *rect)
{
   API9_CHILD_METHOD(iface);
   const D3DBOX box = rect ? api9_rect_to_box(rect) : (D3DBOX){0};

   return add_dirty_box(device, find_level(iface, "Texture_AddDirtyRect", face, 0),
                        rect ? &box : NULL);
}

static HRESULT WINAPI
Texture_AddDirtyRect(void *iface, const RECT *rect)
{
   return Cube_AddDirtyRect(iface, 0, rect);
}

static HRESULT WINAPI
Volume_GetLevelDesc(IDirect3DVolumeTexture9 *iface, UINT level, D3DVOLUME_DESC *desc)
{
   IDirect3DVolume9 *volume = find_level(iface, "Texture_GetLevelDesc", 0, level);

   return volume ? IDirect3DVolume9_GetDesc(volume, desc) : D3DERR_INVALIDCALL;
}

static HRESULT WINAPI
Volume_LockBox(IDirect3DVolumeTexture9 *iface, UINT level, D3DLOCKED_BOX *out, const D3DBOX *box,
               DWORD flags)
{
   IDirect3DVolume9 *volume = find_level(iface, "Texture_LockBox", 0, level);

   return volume ? IDirect3DVolume9_LockBox(volume, out, box, flags) : D3DERR_INVALIDCALL;
}

static HRESULT WINAPI
Volume_UnlockBox(IDirect3DVolumeTexture9 *iface, UINT level)
{
   IDirect3DVolume9 *volume = find_level(iface, "Texture_UnlockBox", 0, level);

   return volume ? IDirect3DVolume9_UnlockBox(volume) : D3DERR_INVALIDCALL;
}

static HRESULT WINAPI
Volume_AddDirtyBox(IDirect3DVolumeTexture9 *iface, const D3DBOX *box)
{
   API9_CHILD_METHOD(iface);

   return add_dirty_box(device, find_level(iface, "Texture_AddDirtyBox", 0, 0), box);
}

#define TEXTURE_METHODS                                                       \
   API9_RESOURCE_METHODS, .SetLOD = Texture_SetLOD, .GetLOD = Texture_GetLOD, \
      .GetLevelCount = Texture_GetLevelCount,                                 \
      .SetAutoGenFilterType = Texture_SetAutoGenFilterType,                   \
      .GetAutoGenFilterType = Texture_GetAutoGenFilterType,                   \
      .GenerateMipSubLevels = Texture_GenerateMipSubLevels

static COM_VTABLE(IDirect3DTexture9, texture_methods, {
   TEXTURE_METHODS,
   .GetLevelDesc = Texture_GetLevelDesc,
   .GetSurfaceLevel = Texture_GetLevel,
   .LockRect = Texture_LockRect,
   .UnlockRect = Texture_UnlockRect,
   .AddDirtyRect = Texture_AddDirtyRect,
});

static COM_VTABLE(IDirect3DCubeTexture9, cube_methods, {
   TEXTURE_METHODS,
   .GetLevelDesc = Texture_GetLevelDesc,
   .GetCubeMapSurface = Cube_GetSurface,
   .LockRect = Cube_LockRect,
   .UnlockRect = Cube_UnlockRect,
   .AddDirtyRect = Cube_AddDirtyRect,
});

static COM_VTABLE(IDirect3DVolumeTexture9, volume_methods, {
   TEXTURE_METHODS,
   .GetLevelDesc = Volume_GetLevelDesc,
   .GetVolumeLevel = Texture_GetLevel,
   .LockBox = Volume_LockBox,
   .UnlockBox = Volume_UnlockBox,
   .AddDirtyBox = Volume_AddDirtyBox,
});

static HRESULT
create_texture(struct api9_device *device, const struct api9_image_desc *desc, const void *methods,
               void *iface_out)
{
   struct api9_image *image;

   if (!iface_out)
      return api9_null_argument(device);

   const HRESULT result = api9_image_create(device, desc, methods, &image);

   *(void **)iface_out = SUCCEEDED(result) ? &image->resource.child.face : NULL;
   return result;
}

static HRESULT WINAPI
Device_CreateTexture(IDirect3DDevice9Ex *iface, UINT width, UINT height, UINT levels, DWORD usage,
                     D3DFORMAT format, D3DPOOL pool, IDirect3DTexture9 **out, HANDLE *shared)
{
   API9_DEVICE_METHOD(iface);
   const struct api9_image_desc desc = {D3DRTYPE_TEXTURE, width, height,          1, levels, usage,
                                        format,           pool,  .shared = shared};

   return create_texture(device, &desc, &texture_methods, out);
}

static HRESULT WINAPI
Device_CreateCubeTexture(IDirect3DDevice9Ex *iface, UINT side, UINT levels, DWORD usage,
                         D3DFORMAT format, D3DPOOL pool, IDirect3DCubeTexture9 **out,
                         HANDLE *shared)
{
   API9_DEVICE_METHOD(iface);
   const struct api9_image_desc desc = {
      D3DRTYPE_CUBETEXTURE, side, side, 1, levels, usage, format, pool, .shared = shared};

   return create_texture(device, &desc, &cube_methods, out);
}

static HRESULT WINAPI
Device_CreateVolumeTexture(IDirect3DDevice9Ex *iface, UINT width, UINT height, UINT depth,
                           UINT levels, DWORD usage, D3DFORMAT format, D3DPOOL pool,
                           IDirect3DVolumeTexture9 **out, HANDLE *shared)
{
   API9_DEVICE_METHOD(iface);
   const struct api9_image_desc desc = {
      D3DRTYPE_VOLUMETEXTURE, width, height, depth, levels, usage, format, pool, .shared = shared};

   return create_texture(device, &desc, &volume_methods, out);
}

API9_ADD(CreateTexture);
API9_ADD(CreateCubeTexture);
API9_ADD(CreateVolumeTexture);
