/* SPDX-License-Identifier: MIT */

/* Images whose memory comes from the kernel's side, so that other devices can open them. */

#include "umd/d3d9/resource.h"
#include "weft/kernel.h"

/* All that another device needs to lay the image out in the same way. */
struct shared_private_data {
   struct weft_allocation allocation;
   D3DDDIFORMAT format;
   D3DDDIMULTISAMPLE_TYPE samples;
   D3DDDI_RESOURCEFLAGS flags;
   UINT width, height, depth, surface_count;
   D3DDDI_RATIONAL refresh_rate;
};

static HRESULT
obtain_allocation(struct d3d9_resource *resource, const D3DDDIARG_CREATERESOURCE *args,
                  uint64_t size_B, const D3DDDI_OPENALLOCATIONINFO *opened)
{
   struct d3d9_device *device = resource->device;
   struct shared_private_data data;
   struct error error;

   if (opened) {
      memcpy(&data, opened->pPrivateDriverData, sizeof(data));
      if (data.allocation.size_B != size_B)
         return d3d9_invalid(device, "the shared resource's size does not match its description");
      return umd_allocation_open(&device->kernel, &resource->allocation, opened, &error)
                ? S_OK
                : d3d9_invalid(device, "%s", error.message);
   }

   /* The padding goes to other processes too. */
   memset(&data, 0, sizeof(data));
   data.allocation.size_B = size_B;
   data.format = args->Format;
   data.samples = args->MultisampleType;
   data.flags = args->Flags;
   data.width = resource->desc.width0;
   data.height = resource->desc.height0;
   data.depth = resource->desc.depth0;
   data.surface_count = args->SurfCount;
   data.refresh_rate = args->RefreshRate;
   return umd_allocation_create(&device->kernel, &resource->allocation, args->hResource,
                                &data.allocation, sizeof(data), &error)
             ? S_OK
             : d3d9_fail(device, D3DDDIERR_OUTOFVIDEOMEMORY, "%s", error.message);
}

HRESULT
d3d9_share_storage(struct d3d9_resource *resource, const D3DDDIARG_CREATERESOURCE *args,
                   const struct pipe_resource *desc, const D3DDDI_OPENALLOCATIONINFO *opened)
{
   struct d3d9_device *device = resource->device;
   struct error error;

   /* Only the device that wrote the top level would know that automatic mips are stale. */
   if (!resource->format || resource->in_client_memory || args->Flags.AutogenMipmap) {
      return d3d9_fail(device, D3DDDIERR_NOTAVAILABLE,
                       "only an image in video memory, without automatic mips, can be shared");
   }

   const uint64_t size_B = umd_resource_external_size(&device->context, desc);
   if (!size_B)
      return d3d9_fail(device, D3DDDIERR_OUTOFVIDEOMEMORY, "a shared image holds at most 2 GiB");

   const HRESULT result = obtain_allocation(resource, args, size_B, opened);
   if (FAILED(result))
      return result;

   device->shared_count++;
   if (!umd_resource_init_external(&device->context, &resource->storage, desc,
                                   resource->allocation.memory, &error))
      return d3d9_fail(device, D3DDDIERR_OUTOFVIDEOMEMORY, "%s", error.message);

   return S_OK;
}

static_assert(D3D9_MAX_SURFACES <= WEFT_MAX_SURFACES, "a cube's levels fit");

bool
weft_d3d9_describe_opened(const D3DDDIARG_OPENRESOURCE *args, D3DDDIARG_CREATERESOURCE *desc,
                          D3DDDI_SURFACEINFO surfaces[WEFT_MAX_SURFACES])
{
   const D3DDDI_OPENALLOCATIONINFO *info = args->pOpenAllocationInfo;
   struct shared_private_data data = {0};

   if (args->NumAllocations == 1 && info && info->pPrivateDriverData &&
       info->PrivateDriverDataSize == sizeof(data))
      memcpy(&data, info->pPrivateDriverData, sizeof(data));

   const unsigned levels = data.flags.CubeMap                        ? data.surface_count / 6
                           : data.flags.Texture || data.flags.Volume ? data.surface_count
                                                                     : 1;

   if (!data.flags.SharedResource || !levels || levels > D3D9_MAX_LEVELS ||
       data.surface_count > D3D9_MAX_SURFACES)
      return false;

   for (unsigned i = 0; i < data.surface_count; i++) {
      surfaces[i] =
         (D3DDDI_SURFACEINFO){u_minify(data.width, i % levels), u_minify(data.height, i % levels),
                              u_minify(data.depth, i % levels)};
   }

   *desc = (D3DDDIARG_CREATERESOURCE){
      .Format = data.format,
      .Pool = D3DDDIPOOL_VIDEOMEMORY,
      .MultisampleType = data.samples,
      .pSurfList = surfaces,
      .SurfCount = data.surface_count,
      .RefreshRate = data.refresh_rate,
      .Flags = data.flags,
   };
   return true;
}

static HRESULT
open_resource(HANDLE hDevice, D3DDDIARG_OPENRESOURCE *args)
{
   D3DDDI_SURFACEINFO surfaces[WEFT_MAX_SURFACES];
   D3DDDIARG_CREATERESOURCE desc;

   if (!weft_d3d9_describe_opened(args, &desc, surfaces))
      return d3d9_invalid(hDevice, "the shared resource was not made by the Direct3D 9 driver");
   return d3d9_resource_create_handle(hDevice, &desc, args->pOpenAllocationInfo, &args->hResource);
}

/* Someone outside the device is about to read the resource. */
static HRESULT
resolve_shared_resource(HANDLE hDevice, const D3DDDIARG_RESOLVESHAREDRESOURCE *args)
{
   struct d3d9_device *device = hDevice;

   if (!d3d9_lookup(device, D3D9_OBJECT_RESOURCE, args->hResource, "resource"))
      return E_INVALIDARG;

   umd_context_finish(&device->context);
   return S_OK;
}

void
d3d9_share_init_funcs(D3DDDI_DEVICEFUNCS *funcs)
{
   funcs->pfnOpenResource = open_resource;
   funcs->pfnResolveSharedResource = resolve_shared_resource;
}
