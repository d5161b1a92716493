/* SPDX-License-Identifier: MIT */

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "client/client.h"
#include "kernel/allocation.h"
#include "weft/weft_d3d9.h"

#define D3D9_INTERFACE 9
#define MAX_LEVELS     15

struct client_d3d9_device {
   struct weft_d3d9_device base;
   struct kernel kernel;
};

struct kernel *
client_d3d9_kernel(struct weft_d3d9_device *device)
{
   return &((struct client_d3d9_device *)device)->kernel;
}

static bool
open_adapter(struct weft_d3d9_device *device)
{
   D3DDDIARG_OPENADAPTER arguments = {
      .hAdapter = device,
      .Interface = D3D9_INTERFACE,
      .pAdapterCallbacks = &kernel_adapter_callbacks,
      .pAdapterFuncs = &device->adapter_funcs,
   };

   HRESULT result = OpenAdapter(&arguments);

   device->adapter = arguments.hAdapter;
   return SUCCEEDED(result) || last_error_set_entry(result, "OpenAdapter");
}

static bool
create_device(struct client_d3d9_device *device)
{
   D3DDDIARG_CREATEDEVICE arguments = {
      .hDevice = &device->kernel,
      .Interface = D3D9_INTERFACE,
      .pCallbacks = &kernel_device_callbacks,
      .pDeviceFuncs = &device->base.funcs,
   };
   unsigned failures = last_error_count();
   HRESULT result = device->base.adapter_funcs.pfnCreateDevice(device->base.adapter, &arguments);

   if (FAILED(result) && last_error_count() == failures)
      last_error_set_entry(result, "CreateDevice");
   device->base.handle = arguments.hDevice;
   return SUCCEEDED(result);
}

struct weft_d3d9_device *
weft_d3d9_create_device(const struct weft_options *options)
{
   struct client_d3d9_device *device = calloc(1, sizeof(*device));

   if (!device) {
      last_error_set(E_OUTOFMEMORY, "out of memory");
      return NULL;
   }
   if (!kernel_init(&device->kernel, options))
      goto free_device;
   if (!open_adapter(&device->base))
      goto finish_kernel;
   if (!create_device(device))
      goto close_adapter;
   return &device->base;

close_adapter:
   device->base.adapter_funcs.pfnCloseAdapter(device->base.adapter);
finish_kernel:
   kernel_finish(&device->kernel);
free_device:
   free(device);
   return NULL;
}

void
weft_d3d9_destroy_device(struct weft_d3d9_device *device)
{
   if (!device)
      return;

   device->funcs.pfnDestroyDevice(device->handle);
   device->adapter_funcs.pfnCloseAdapter(device->adapter);
   kernel_finish(client_d3d9_kernel(device));
   free(device);
}

/* Nothing is kept for a resource, so its handle only has to be unlike any other. */
static HANDLE
new_runtime_handle(void)
{
   static atomic_uintptr_t count;

   /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
   return (HANDLE)(2 * count++ + 1);
}

static HANDLE
create_resource(struct weft_d3d9_device *device, D3DDDIARG_CREATERESOURCE *arguments)
{
   HANDLE runtime_handle = arguments->hResource = new_runtime_handle();

   arguments->Pool = D3DDDIPOOL_VIDEOMEMORY;
   arguments->Rotation = D3DDDI_ROTATION_IDENTITY;
   if (FAILED(device->funcs.pfnCreateResource(device->handle, arguments)))
      return NULL;

   allocation_set_alias(runtime_handle, arguments->hResource);
   return arguments->hResource;
}

HANDLE
weft_d3d9_create_image(struct weft_d3d9_device *device, const struct weft_d3d9_image *image)
{
   const UINT levels = image->levels ? image->levels : 1, depth = image->depth ? image->depth : 1;
   D3DDDI_SURFACEINFO surfaces[6 * MAX_LEVELS];
   D3DDDIARG_CREATERESOURCE arguments = {
      .Format = image->format,
      .MultisampleType = image->samples,
      .pSurfList = surfaces,
      .SurfCount = image->flags.CubeMap ? 6 * levels : levels,
      .MipLevels = levels,
      .Flags = image->flags,
   };

   if (levels > MAX_LEVELS) {
      last_error_set(E_INVALIDARG, "an image has at most %d levels, not %u", MAX_LEVELS, levels);
      return NULL;
   }
   for (UINT i = 0; i < arguments.SurfCount; i++) {
      surfaces[i] = (D3DDDI_SURFACEINFO){client_minify(image->width, i % levels),
                                         client_minify(image->height, i % levels),
                                         client_minify(depth, i % levels)};
   }
   return create_resource(device, &arguments);
}

/* Tells an exported image from a resource of Direct3D 10, whose note has another size. */
static const char export_note[] = "d3d9";

int
weft_d3d9_export_image(struct weft_d3d9_device *device, HANDLE image)
{
   HANDLE shared = allocation_find_alias(&((struct client_d3d9_device *)device)->kernel, image);
   int fd = -1;
   const HRESULT result =
      shared ? allocation_export(shared, export_note, sizeof(export_note), &fd) : E_INVALIDARG;

   if (FAILED(result))
      kernel_fail_sharing(result, "the image to export is not shared");
   return fd;
}

HANDLE
weft_d3d9_import_image(struct weft_d3d9_device *device, int fd)
{
   struct kernel *kernel = &((struct client_d3d9_device *)device)->kernel;
   HANDLE runtime_handle = new_runtime_handle();
   struct allocation_opened opened;
   char note[sizeof(export_note)];
   const HRESULT result =
      allocation_import(fd, note, sizeof(note), kernel, runtime_handle, &opened);

   if (FAILED(result)) {
      kernel_fail_sharing(result, "the descriptor is not a Direct3D 9 image that Weft " WEFT_VERSION
                                  " exported");
      return NULL;
   }

   D3DDDIARG_OPENRESOURCE arguments = {
      .NumAllocations = 1,
      .pOpenAllocationInfo = &opened.info,
      .hKMResource = opened.info.hAllocation,
      .hResource = runtime_handle,
      .Rotation = D3DDDI_ROTATION_IDENTITY,
   };

   if (FAILED(device->funcs.pfnOpenResource(device->handle, &arguments))) {
      allocation_release(kernel, runtime_handle);
      return NULL;
   }
   allocation_set_alias(runtime_handle, arguments.hResource);
   return arguments.hResource;
}

/* Only the driver knows a buffer's size or a volume's depth. It names what is wrong. */
static bool
can_lock(struct weft_d3d9_device *device, D3DDDIARG_LOCK *lock)
{
   return SUCCEEDED(device->funcs.pfnLock(device->handle, lock)) &&
          SUCCEEDED(device->funcs.pfnUnlock(
             device->handle, &(D3DDDIARG_UNLOCK){lock->hResource, lock->SubResourceIndex}));
}

/* Exactly one of the source and the destination is given. */
static bool
transfer(struct weft_d3d9_device *device, HANDLE resource, UINT subresource, const uint8_t *source,
         uint8_t *destination, size_t row_B, UINT rows, UINT slices)
{
   D3DDDIARG_LOCK lock = {resource, subresource, .Flags.ReadOnly = !source};
   D3DDDIARG_LOCK depth = {resource, subresource, .Box = {0, 0, 1, 1, 0, slices},
                           .Flags = {.ReadOnly = !source, .BoxValid = 1}};
   D3DDDIARG_LOCK range = {resource, .Range = {0, row_B},
                           .Flags = {.ReadOnly = 1, .RangeValid = 1}};

   if ((slices > 1 && !can_lock(device, &depth)) ||
       FAILED(device->funcs.pfnLock(device->handle, &lock)))
      return false;

   /* A buffer has no pitch, and may be locked twice. */
   const bool fits =
      lock.Pitch ? row_B <= lock.Pitch && (uint64_t)rows * lock.Pitch <= lock.SlicePitch
                 : rows <= 1 && slices <= 1 && row_B <= UINT32_MAX && can_lock(device, &range);

   for (size_t i = 0; fits && i < (size_t)rows * slices; i++) {
      uint8_t *row = (uint8_t *)lock.pSurfData + i / rows * lock.SlicePitch + i % rows * lock.Pitch;

      if (source)
         memcpy(row, source + i * row_B, row_B);
      else
         memcpy(destination + i * row_B, row, row_B);
   }
   device->funcs.pfnUnlock(device->handle, &(D3DDDIARG_UNLOCK){resource, subresource});
   return fits || last_error_set(E_INVALIDARG, "%u rows of %zu bytes do not fit the subresource",
                                 rows, row_B);
}

bool
weft_d3d9_write(struct weft_d3d9_device *device, HANDLE image, UINT subresource, const void *data,
                size_t row_B, UINT rows, UINT slices)
{
   return data ? transfer(device, image, subresource, data, NULL, row_B, rows, slices)
               : last_error_set(E_INVALIDARG, "the data to write is null");
}

bool
weft_d3d9_read(struct weft_d3d9_device *device, HANDLE image, UINT subresource, void *data,
               size_t row_B, UINT rows, UINT slices)
{
   return data ? transfer(device, image, subresource, NULL, data, row_B, rows, slices)
               : last_error_set(E_INVALIDARG, "the memory to read into is null");
}

HANDLE
weft_d3d9_create_buffer(struct weft_d3d9_device *device, D3DDDIFORMAT format, UINT size_B,
                        const void *data)
{
   const D3DDDI_SURFACEINFO surface = {size_B, 1, 1};
   const bool indices = format == D3DDDIFMT_INDEX16 || format == D3DDDIFMT_INDEX32;
   D3DDDIARG_CREATERESOURCE arguments = {
      .Format = format,
      .pSurfList = &surface,
      .SurfCount = 1,
      .Flags = {.VertexBuffer = !indices, .IndexBuffer = indices},
   };
   HANDLE buffer = create_resource(device, &arguments);

   if (buffer && data && !weft_d3d9_write(device, buffer, 0, data, size_B, 1, 1)) {
      device->funcs.pfnDestroyResource(device->handle, buffer);
      return NULL;
   }
   return buffer;
}

HANDLE
weft_d3d9_create_declaration(struct weft_d3d9_device *device, const D3DDDIVERTEXELEMENT *elements,
                             UINT count)
{
   D3DDDIARG_CREATEVERTEXSHADERDECL arguments = {count};

   device->funcs.pfnCreateVertexShaderDecl(device->handle, &arguments, elements);
   return arguments.ShaderHandle;
}
