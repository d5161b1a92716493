/* SPDX-License-Identifier: MIT */
#include "umd/gallium/probe.h"

#include "umd/d3d9/device.h"
#include "umd/d3d9/resource.h"

static HRESULT
access_client_memory(struct d3d9_resource *resource, struct weft_access *access)
{
   const uint64_t index = (uint64_t)access->layer * resource->levels + access->level;

   if (access->level >= resource->levels || index >= resource->subresource_count)
      return E_INVALIDARG;

   const struct d3d9_region region = d3d9_region_whole(resource, index);
   return umd_probe_mapping(NULL, resource->desc.format, &region.box,
                            resource->subresources[index].client, access);
}

static HRESULT
access_resource(void *handle_of_device, void *handle, struct weft_access *access)
{
   struct d3d9_device *device = handle_of_device;
   struct d3d9_resource *resource = d3d9_lookup(device, D3D9_OBJECT_RESOURCE, handle, "resource");

   if (!resource || access->plane)
      return E_INVALIDARG;

   const HRESULT result = resource->format && resource->in_client_memory
                             ? access_client_memory(resource, access)
                             : umd_probe_resource(&device->context, &resource->storage, access);
   if (SUCCEEDED(result) && access->source && resource->format)
      d3d9_resource_written(device, resource);
   return result;
}

static void
finish(void *device)
{
   umd_context_finish(&((struct d3d9_device *)device)->context);
}

const struct weft_probe *
weft_d3d9_probe(void)
{
   static const struct weft_probe probe = {access_resource, finish};

   return &probe;
}
