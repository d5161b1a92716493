/* SPDX-License-Identifier: MIT */

#include <string.h>

#include "render/d3d9_device.h"

/* An output is a texture only if it has to be, since not every format can. */
static bool
is_surface(const struct resource *r)
{
   return r->samples > 1 || (r->kind == KIND_2D && r->bind & (BIND_TARGET | BIND_DEPTH) &&
                             !(r->bind & BIND_SHADER) && r->levels == 1);
}

void
d3d9_create_resource(const struct resource *r)
{
   const DWORD usage = r->bind & BIND_TARGET  ? D3DUSAGE_RENDERTARGET
                       : r->bind & BIND_DEPTH ? D3DUSAGE_DEPTHSTENCIL
                                              : D3DUSAGE_DYNAMIC;
   const D3DMULTISAMPLE_TYPE samples = r->samples > 1 ? r->samples : D3DMULTISAMPLE_NONE;
   const D3DPOOL pool = D3DPOOL_DEFAULT;
   IDirect3DDevice9 *device = d3d9.device;
   void *made = &d3d9.resources[r->index];

   if (r->kind == KIND_BUFFER && r->bind & BIND_INDICES)
      CHECK(device, CreateIndexBuffer, r->width, 0, r->format, pool, made, NULL);
   else if (r->kind == KIND_BUFFER)
      CHECK(device, CreateVertexBuffer, r->width, 0, 0, pool, made, NULL);
   else if (is_surface(r) && r->bind & BIND_DEPTH)
      CHECK(device, CreateDepthStencilSurface, r->width, r->height, r->format, samples, 0, FALSE,
            made, NULL);
   else if (is_surface(r))
      CHECK(device, CreateRenderTarget, r->width, r->height, r->format, samples, 0, FALSE, made,
            NULL);
   else if (r->kind == KIND_CUBE)
      CHECK(device, CreateCubeTexture, r->width, r->levels, usage, r->format, pool, made, NULL);
   else if (r->kind == KIND_3D)
      CHECK(device, CreateVolumeTexture, r->width, r->height, r->depth, r->levels, usage, r->format,
            pool, made, NULL);
   else
      CHECK(device, CreateTexture, r->width, r->height, r->levels, usage, r->format, pool, made,
            NULL);
   keep(d3d9.resources[r->index]);

   for (uint32_t i = 0; r->data && i < r->levels * r->layers; i++)
      d3d9_write(r, i, r->data + resource_extent(r, i).offset_B);
}

void *
d3d9_resource(const struct view *view)
{
   return view ? d3d9.resources[view->resource->index] : NULL;
}

static IDirect3DSurface9 *
surface_at(const struct resource *resource, uint32_t level, uint32_t face)
{
   void *object = d3d9.resources[resource->index];
   IDirect3DSurface9 *surface;

   if (is_surface(resource))
      return object;
   if (resource->kind == KIND_CUBE)
      CHECK((IDirect3DCubeTexture9 *)object, GetCubeMapSurface, face, level, &surface);
   else if (resource->kind == KIND_2D)
      CHECK((IDirect3DTexture9 *)object, GetSurfaceLevel, level, &surface);
   else
      fail("%s has no surfaces", resource->name);
   return keep(surface);
}

IDirect3DSurface9 *
d3d9_surface(const struct view *view)
{
   return view ? surface_at(view->resource, view->level, view->first) : NULL;
}

/* One of the two pointers is NULL. */
static void
exchange(const struct extent *extent, D3DLOCKED_BOX locked, const void *written, void *read)
{
   if (written)
      extent_copy(extent, locked.pBits, locked.RowPitch, locked.SlicePitch, written, extent->row_B,
                  extent->slice_B);
   else
      extent_copy(extent, read, extent->row_B, extent->slice_B, locked.pBits, locked.RowPitch,
                  locked.SlicePitch);
}

static void
transfer_surface(const struct resource *resource, const struct extent *extent, const void *written,
                 void *read)
{
   IDirect3DSurface9 *surface = surface_at(resource, extent->level, extent->layer), *copy = surface;
   D3DLOCKED_RECT locked;

   if (resource->bind & BIND_TARGET) {
      CHECK(d3d9.device, CreateOffscreenPlainSurface, extent->columns, extent->rows,
            resource->format, D3DPOOL_SYSTEMMEM, &copy, NULL);
      keep(copy);
      if (read)
         CHECK(d3d9.device, GetRenderTargetData, surface, copy);
   }
   CHECK(copy, LockRect, &locked, NULL, read ? D3DLOCK_READONLY : 0);
   exchange(extent, (D3DLOCKED_BOX){locked.Pitch, 0, locked.pBits}, written, read);
   CHECK(copy, UnlockRect);
   if (written && copy != surface)
      CHECK(d3d9.device, UpdateSurface, copy, NULL, surface, NULL);
}

static void
transfer(const struct resource *resource, uint32_t subresource, const void *written, void *read)
{
   const struct extent extent = resource_extent(resource, subresource);
   void *object = d3d9.resources[resource->index];
   D3DLOCKED_BOX locked = {0};

   if (resource->kind == KIND_BUFFER) {
      /* An index buffer has these two methods in the same places. */
      CHECK((IDirect3DVertexBuffer9 *)object, Lock, 0, 0, &locked.pBits, 0);
      exchange(&extent, locked, written, read);
      CHECK((IDirect3DVertexBuffer9 *)object, Unlock);
   } else if (resource->kind == KIND_3D) {
      CHECK((IDirect3DVolumeTexture9 *)object, LockBox, extent.level, &locked, NULL, 0);
      exchange(&extent, locked, written, read);
      CHECK((IDirect3DVolumeTexture9 *)object, UnlockBox, extent.level);
   } else {
      transfer_surface(resource, &extent, written, read);
   }
}

void
d3d9_write(const struct resource *resource, uint32_t subresource, const void *bytes)
{
   transfer(resource, subresource, bytes, NULL);
}

void
d3d9_read(const struct resource *resource, uint32_t subresource, void *bytes)
{
   transfer(resource, subresource, NULL, bytes);
}
