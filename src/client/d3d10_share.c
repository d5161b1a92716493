/* SPDX-License-Identifier: MIT */

/* Resources that several devices or processes see. */

#include "client/d3d10.h"
#include "kernel/allocation.h"

static void
destroy_resource(struct weft_device *device, void *object)
{
   device->funcs.pfnDestroyResource(device->handle, (D3D10DDI_HRESOURCE){object});
}

static D3D10DDI_HRESOURCE
refuse_sharing(HRESULT result, const char *invalid)
{
   kernel_fail_sharing(result, invalid);
   return (D3D10DDI_HRESOURCE){0};
}

/* The new runtime handle exists only once the driver has seen the allocation's data. Until then the
 * allocation goes by the address of its description.
 */
static D3D10DDI_HRESOURCE
open_allocation(struct weft_device *device, struct allocation_opened *opened,
                const struct client_shape *shape)
{
   struct kernel *kernel = &((struct client_device *)device)->kernel;
   struct client_creation creation;
   const D3D10DDIARG_OPENRESOURCE desc = {
      .NumAllocations = 1,
      .pOpenAllocationInfo = &opened->info,
      .hKMResource = {opened->info.hAllocation},
      .pPrivateDriverData = opened->resource_data,
      .PrivateDriverDataSize = opened->resource_data_B,
   };

   if (!client_creation_begin(
          &creation, device->funcs.pfnCalcPrivateOpenedResourceSize(device->handle, &desc))) {
      allocation_release(kernel, opened);
      return (D3D10DDI_HRESOURCE){0};
   }
   allocation_rename(opened, creation.object);
   creation.object->shape = *shape;
   device->funcs.pfnOpenResource(device->handle, &desc,
                                 (D3D10DDI_HRESOURCE){creation.private_memory},
                                 (D3D10DDI_HRTRESOURCE){creation.object});
   return (D3D10DDI_HRESOURCE){client_creation_finish(device, &creation, destroy_resource)};
}

D3D10DDI_HRESOURCE
weft_open_resource(struct weft_device *device, D3D10DDI_HRESOURCE shared)
{
   struct kernel *kernel = &((struct client_device *)device)->kernel;
   struct client_object *original =
      shared.pDrvPrivate ? client_object_of(shared.pDrvPrivate) : NULL;
   struct allocation_opened opened;
   const HRESULT result =
      original ? allocation_open(original, kernel, &opened, &opened) : E_INVALIDARG;

   return FAILED(result) ? refuse_sharing(result, "the resource to open is not shared")
                         : open_allocation(device, &opened, &original->shape);
}

int
weft_export_resource(struct weft_device *device, D3D10DDI_HRESOURCE shared)
{
   struct client_object *object = shared.pDrvPrivate ? client_object_of(shared.pDrvPrivate) : NULL;
   int fd = -1;
   const HRESULT result =
      object ? allocation_export(object, &object->shape, sizeof(object->shape), &fd) : E_INVALIDARG;

   if (FAILED(result))
      refuse_sharing(result, "the resource to export is not shared");
   return fd;
}

D3D10DDI_HRESOURCE
weft_import_resource(struct weft_device *device, int fd)
{
   struct kernel *kernel = &((struct client_device *)device)->kernel;
   struct allocation_opened opened;
   struct client_shape shape;
   const HRESULT result = allocation_import(fd, &shape, sizeof(shape), kernel, &opened, &opened);

   return FAILED(result)
             ? refuse_sharing(result, "the descriptor is not a resource that Weft " WEFT_VERSION
                                      " exported")
             : open_allocation(device, &opened, &shape);
}
