/* SPDX-License-Identifier: MIT */

/* IDirect3DSurface9 and IDirect3DVolume9. */

#include "runtime/d3d9/resource.h"

/* What the Ex methods may add to a surface's usage. */
#define EXTENDED_USAGE                                                                     \
   (D3DUSAGE_NONSECURE | D3DUSAGE_RESTRICTED_CONTENT | D3DUSAGE_RESTRICT_SHARED_RESOURCE | \
    D3DUSAGE_RESTRICT_SHARED_RESOURCE_DRIVER)

static struct api9_surface *
surface_of(void *iface)
{
   return iface;
}

static HRESULT WINAPI
Surface_QueryInterface(void *iface, REFIID iid, void **out)
{
   struct api9_surface *surface = iface;
   const bool is_volume = surface->image->resource.type == D3DRTYPE_VOLUMETEXTURE;

   if (!com_check_pointer("QueryInterface", out))
      return E_POINTER;
   *out = NULL;
   if (!com_check_pointer("QueryInterface", iid))
      return E_INVALIDARG;

   const bool offered =
      IsEqualIID(iid, &IID_IUnknown) || (is_volume ? IsEqualIID(iid, &IID_IDirect3DVolume9)
                                                   : IsEqualIID(iid, &IID_IDirect3DSurface9) ||
                                                        IsEqualIID(iid, &IID_IDirect3DResource9));

   *out = offered ? com_give(&surface->face) : NULL;
   return offered ? S_OK : E_NOINTERFACE;
}

static HRESULT WINAPI
Surface_SetPrivateData(void *iface, REFGUID guid, const void *data, DWORD size_B, DWORD flags)
{
   struct api9_surface *surface = surface_of(iface);
   const HRESULT result = api9_data_set(&surface->private_data, guid, data, size_B, flags);

   if (SUCCEEDED(result))
      api9_resource_send_name(&surface->image->resource, guid);
   return result;
}

static HRESULT WINAPI
Surface_GetPrivateData(void *iface, REFGUID guid, void *data, DWORD *size_B)
{
   return api9_data_get(&surface_of(iface)->private_data, guid, data, size_B);
}

static HRESULT WINAPI
Surface_FreePrivateData(void *iface, REFGUID guid)
{
   return api9_data_free(&surface_of(iface)->private_data, guid);
}

/* A level has no priority of its own. */
static DWORD WINAPI
Surface_SetPriority(IDirect3DSurface9 *iface, DWORD priority)
{
   return Resource_GetType(iface) == D3DRTYPE_SURFACE ? Resource_SetPriority(iface, priority) : 0;
}

static DWORD WINAPI
Surface_GetPriority(IDirect3DSurface9 *iface)
{
   return Resource_GetType(iface) == D3DRTYPE_SURFACE ? Resource_GetPriority(iface) : 0;
}

static D3DRESOURCETYPE WINAPI
Surface_GetType(IDirect3DSurface9 *iface)
{
   return D3DRTYPE_SURFACE;
}

static HRESULT WINAPI
Surface_GetContainer(void *iface, REFIID iid, void **out)
{
   API9_CHILD_METHOD(iface);
   struct api9_image *image = com_object_of(iface);

   if (!out)
      return api9_null_argument(device);
   if (image->resource.type != D3DRTYPE_SURFACE)
      return com_query(&image->resource.child.object, iid, out);

   /* Another thread may have released the chain, and be waiting for the lock to destroy it. */
   if (!image->swap_chain || !com_try_hold(&image->swap_chain->object))
      return com_query(&device->object, iid, out);

   struct com_object *chain = &image->swap_chain->object;
   const HRESULT result = com_query(chain, iid, out);

   com_drop(chain);
   return result;
}

static HRESULT WINAPI
Surface_GetDesc(IDirect3DSurface9 *iface, D3DSURFACE_DESC *out)
{
   API9_CHILD_METHOD(iface);
   const struct api9_surface *surface = surface_of(iface);
   const struct api9_image *image = surface->image;
   const D3DSURFACE_DESC desc = {
      image->format,        D3DRTYPE_SURFACE, image->resource.usage,
      image->resource.pool, image->samples,   0,
      surface->width,       surface->height,
   };

   return api9_answer(device, out, &desc, sizeof(desc));
}

static HRESULT WINAPI
Surface_LockRect(IDirect3DSurface9 *iface, D3DLOCKED_RECT *out, const RECT *rect, DWORD flags)
{
   API9_CHILD_METHOD(iface);
   const D3DBOX box = rect ? api9_rect_to_box(rect) : (D3DBOX){0};
   D3DLOCKED_BOX locked;

   if (!out)
      return api9_null_argument(device);

   const HRESULT result = api9_surface_lock(surface_of(iface), rect ? &box : NULL, flags, &locked);

   if (SUCCEEDED(result))
      *out = (D3DLOCKED_RECT){locked.RowPitch, locked.pBits};
   return result;
}

static HRESULT WINAPI
Surface_Unlock(void *iface)
{
   API9_CHILD_METHOD(iface);

   return api9_surface_unlock(iface);
}

static HRESULT WINAPI
Surface_GetDC(IDirect3DSurface9 *iface, HDC *out)
{
   API9_CHILD_METHOD(iface);
   struct api9_surface *surface = surface_of(iface);
   struct api9_image *image = surface->image;
   D3DLOCKED_BOX locked;

   if (!out)
      return api9_null_argument(device);
   if (!format_is(FORMAT_D3D9, image->format, FORMAT_GDI))
      return api9_invalid(device, "GDI cannot draw in format %s",
                          format_name(FORMAT_D3D9, image->format).text);
   if (image->locks)
      return api9_invalid(device, "a level is locked, or has a device context");

   const HRESULT result = api9_surface_lock(surface, NULL, 0, &locked);

   if (FAILED(result))
      return result;

   if (!desktop_dc_create(&surface->context, locked.pBits, image->format, surface->width,
                          surface->height, locked.RowPitch)) {
      api9_surface_unlock(surface);
      return api9_invalid(device, "GDI, which needs Wine, gave no device context");
   }
   image->has_context = true;
   *out = surface->context.handle;
   return D3D_OK;
}

static HRESULT WINAPI
Surface_ReleaseDC(IDirect3DSurface9 *iface, HDC context)
{
   API9_CHILD_METHOD(iface);
   struct api9_surface *surface = surface_of(iface);

   if (!context || context != surface->context.handle)
      return api9_invalid(device, "the device context is not this surface's");

   desktop_dc_destroy(&surface->context);
   surface->image->has_context = false;
   return api9_surface_unlock(surface);
}

static HRESULT WINAPI
Volume_GetDesc(IDirect3DVolume9 *iface, D3DVOLUME_DESC *out)
{
   API9_CHILD_METHOD(iface);
   const struct api9_surface *volume = surface_of(iface);
   const struct api9_image *image = volume->image;
   const D3DVOLUME_DESC desc = {
      image->format, D3DRTYPE_VOLUME, image->resource.usage, image->resource.pool,
      volume->width, volume->height,  volume->depth,
   };

   return api9_answer(device, out, &desc, sizeof(desc));
}

static HRESULT WINAPI
Volume_LockBox(IDirect3DVolume9 *iface, D3DLOCKED_BOX *out, const D3DBOX *box, DWORD flags)
{
   API9_CHILD_METHOD(iface);

   if (!out)
      return api9_null_argument(device);

   out->pBits = NULL;
   return api9_surface_lock(surface_of(iface), box, flags, out);
}

#define SUBRESOURCE_METHODS                                                                \
   .QueryInterface = Surface_QueryInterface, .AddRef = com_AddRef, .Release = com_Release, \
   .GetDevice = Child_GetDevice, .SetPrivateData = Surface_SetPrivateData,                 \
   .GetPrivateData = Surface_GetPrivateData, .FreePrivateData = Surface_FreePrivateData,   \
   .GetContainer = Surface_GetContainer

static COM_VTABLE(IDirect3DSurface9, surface_methods, {
   SUBRESOURCE_METHODS,
   .SetPriority = Surface_SetPriority,
   .GetPriority = Surface_GetPriority,
   .PreLoad = Resource_PreLoad,
   .GetType = Surface_GetType,
   .GetDesc = Surface_GetDesc,
   .LockRect = Surface_LockRect,
   .UnlockRect = Surface_Unlock,
   .GetDC = Surface_GetDC,
   .ReleaseDC = Surface_ReleaseDC,
});

static COM_VTABLE(IDirect3DVolume9, volume_methods, {
   SUBRESOURCE_METHODS,
   .GetDesc = Volume_GetDesc,
   .LockBox = Volume_LockBox,
   .UnlockBox = Surface_Unlock,
});

void
api9_surface_init(struct api9_surface *surface, struct api9_image *image)
{
   com_face_init(&surface->face, &image->resource.child.object,
                 image->resource.type == D3DRTYPE_VOLUMETEXTURE ? (const void *)&volume_methods
                                                                : &surface_methods);
   surface->image = image;
   surface->index = surface - image->surfaces;
}

void
api9_surface_hold(struct api9_surface *surface)
{
   com_hold(com_object_of(surface));
}

void
api9_surface_drop(struct api9_surface *surface)
{
   com_drop(com_object_of(surface));
}

HRESULT
api9_surface_find(struct api9_device *device, IDirect3DSurface9 *iface, struct api9_surface **out)
{
   *out = surface_of(iface);
   if (!iface)
      return api9_invalid(device, "a surface is null");
   return (*out)->image->resource.child.device == device
             ? D3D_OK
             : api9_invalid(device, "a surface is another device's; create it on this one");
}

static HRESULT
create_surface(struct api9_device *device, struct api9_image_desc desc, DWORD extended_usage,
               IDirect3DSurface9 **out)
{
   struct api9_image *image;

   if (!out)
      return api9_null_argument(device);
   if (extended_usage & ~EXTENDED_USAGE && desc.format != D3DFMT_UNKNOWN)
      return api9_invalid(device, "usage %#x cannot be added to a surface", extended_usage);

   desc.type = D3DRTYPE_SURFACE;
   desc.depth = desc.levels = 1;
   desc.usage |= extended_usage;

   const HRESULT result = api9_image_create(device, &desc, NULL, &image);

   *out = SUCCEEDED(result) ? (IDirect3DSurface9 *)image->surfaces : NULL;
   return result;
}

HRESULT
api9_surface_create_implicit(struct api9_device *device, const struct api9_image_desc *desc,
                             struct api9_surface **out)
{
   IDirect3DSurface9 *iface = NULL;
   const HRESULT result = create_surface(device, *desc, 0, &iface);

   *out = surface_of(iface);
   if (iface)
      api9_child_keep(com_object_of(iface));
   return result;
}

static HRESULT WINAPI
Device_CreateRenderTargetEx(IDirect3DDevice9Ex *iface, UINT width, UINT height, D3DFORMAT format,
                            D3DMULTISAMPLE_TYPE samples, DWORD quality, BOOL lockable,
                            IDirect3DSurface9 **out, HANDLE *shared, DWORD usage)
{
   API9_DEVICE_METHOD(iface);
   const struct api9_image_desc desc = {
      .width = width,
      .height = height,
      .usage = D3DUSAGE_RENDERTARGET,
      .format = format,
      .samples = samples,
      .quality = quality,
      .lockable = lockable,
      .shared = shared,
   };

   return create_surface(device, desc, usage, out);
}

static HRESULT WINAPI
Device_CreateRenderTarget(IDirect3DDevice9Ex *iface, UINT width, UINT height, D3DFORMAT format,
                          D3DMULTISAMPLE_TYPE samples, DWORD quality, BOOL lockable,
                          IDirect3DSurface9 **out, HANDLE *shared)
{
   return Device_CreateRenderTargetEx(iface, width, height, format, samples, quality, lockable, out,
                                      shared, 0);
}

static HRESULT WINAPI
Device_CreateDepthStencilSurfaceEx(IDirect3DDevice9Ex *iface, UINT width, UINT height,
                                   D3DFORMAT format, D3DMULTISAMPLE_TYPE samples, DWORD quality,
                                   BOOL discard, IDirect3DSurface9 **out, HANDLE *shared,
                                   DWORD usage)
{
   API9_DEVICE_METHOD(iface);
   const struct api9_image_desc desc = {
      .width = width,
      .height = height,
      .usage = D3DUSAGE_DEPTHSTENCIL,
      .format = format,
      .samples = samples,
      .quality = quality,
      .shared = shared,
   };

   return create_surface(device, desc, usage, out);
}

static HRESULT WINAPI
Device_CreateDepthStencilSurface(IDirect3DDevice9Ex *iface, UINT width, UINT height,
                                 D3DFORMAT format, D3DMULTISAMPLE_TYPE samples, DWORD quality,
                                 BOOL discard, IDirect3DSurface9 **out, HANDLE *shared)
{
   return Device_CreateDepthStencilSurfaceEx(iface, width, height, format, samples, quality,
                                             discard, out, shared, 0);
}

static HRESULT WINAPI
Device_CreateOffscreenPlainSurfaceEx(IDirect3DDevice9Ex *iface, UINT width, UINT height,
                                     D3DFORMAT format, D3DPOOL pool, IDirect3DSurface9 **out,
                                     HANDLE *shared, DWORD usage)
{
   API9_DEVICE_METHOD(iface);
   const struct api9_image_desc desc = {
      .width = width, .height = height, .format = format, .pool = pool, .shared = shared};

   return create_surface(device, desc, usage, out);
}

static HRESULT WINAPI
Device_CreateOffscreenPlainSurface(IDirect3DDevice9Ex *iface, UINT width, UINT height,
                                   D3DFORMAT format, D3DPOOL pool, IDirect3DSurface9 **out,
                                   HANDLE *shared)
{
   return Device_CreateOffscreenPlainSurfaceEx(iface, width, height, format, pool, out, shared, 0);
}

API9_ADD(CreateRenderTargetEx);
API9_ADD(CreateRenderTarget);
API9_ADD(CreateDepthStencilSurfaceEx);
API9_ADD(CreateDepthStencilSurface);
API9_ADD(CreateOffscreenPlainSurfaceEx);
API9_ADD(CreateOffscreenPlainSurface);
