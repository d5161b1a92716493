/* SPDX-License-Identifier: MIT */
#include "umd/gallium/probe.h"

#include "umd/d3d10_11/plane.h"

static HRESULT
access_resource(void *device_handle, void *handle, struct weft_access *access)
{
   struct d3d10_device *device = device_handle;
   D3D10_LOCK(device);
   struct d3d10_resource *resource = d3d10_resource_or_pool(device, handle);

   if (!resource || resource->pool || access->plane >= FORMAT_MAX_PLANES)
      return E_INVALIDARG;

   const HRESULT result =
      umd_probe_resource(&device->context, d3d10_plane(resource, access->plane), access);
   if (SUCCEEDED(result) && access->source)
      d3d10_resource_written(device, resource);
   return result;
}

static void
finish(void *handle)
{
   struct d3d10_device *device = handle;
   D3D10_LOCK(device);

   umd_context_finish(&device->context);
}

const struct weft_probe *
weft_d3d10_probe(void)
{
   static const struct weft_probe probe = {access_resource, finish};

   return &probe;
}
