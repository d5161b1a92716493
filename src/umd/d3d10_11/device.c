/* SPDX-License-Identifier: MIT */

#include "umd/d3d10_11/device.h"

#include <stdarg.h>

#include "sampler/sampler.h"
#include "umd/d3d10_11/entries.h"
#include "umd/d3d10_11/resource.h"
#include "umd/d3d10_11/shader.h"

void
d3d10_send_message(const struct weft_kernel *kernel, HRESULT result, const char *message)
{
   struct weft_escape escape = {.type = WEFT_ESCAPE_ERROR, .error = {result, message}};

   weft_send_escape(kernel, &escape);
}

bool
d3d10_fail(struct d3d10_device *device, HRESULT result, const char *format, ...)
{
   struct error error;
   va_list args;

   va_start(args, format);
   vsnprintf(error.message, sizeof(error.message), format, args);
   va_end(args);

   d3d10_send_message(&device->kernel, result, error.message);
   if (device->core_callbacks && device->core_callbacks->pfnSetErrorCb)
      device->core_callbacks->pfnSetErrorCb(device->core_layer, result);
   return false;
}

static bool
create_empty_sampler(struct d3d10_device *device, struct error *error)
{
   struct d3d10_handle sampler;

   d3d10_create_sampler((D3D10DDI_HDEVICE){device}, &sampler_d3d10_empty_slot,
                        (D3D10DDI_HSAMPLER){&sampler}, (D3D10DDI_HRTSAMPLER){0});
   device->empty_sampler = (struct d3d10_sampler *)sampler.object;
   return sampler.object || error_set(error, "out of memory for a device");
}

static bool
start(struct d3d10_device *device, struct error *error)
{
   D3D10_LOCK(device);

   if (!umd_context_init(&device->context, error))
      return false;
   if (create_empty_sampler(device, error))
      return true;

   d3d10_object_destroy_all(device);
   umd_context_fini(&device->context);
   return false;
}

HRESULT
d3d10_device_init(struct d3d10_device *device, enum d3d10_version version,
                  D3D10DDI_HRTADAPTER adapter, const D3D10DDIARG_CREATEDEVICE *args)
{
   const unsigned level = d3d10_level_of(version, args->Flags);
   struct error error;

   *device = (struct d3d10_device){
      .version = version,
      .level = level,
      .kernel = {args->pKTCallbacks, adapter.handle, args->hRTDevice.handle},
      .core_layer = args->hRTCoreLayer,
      .core_callbacks = args->pUMCallbacks,
      .dxgi_callbacks = args->DXGIBaseDDI.pDXGIBaseCallbacks,
      .multisample_is_optional = level < 101,
      .floors_viewports = level >= 110,
   };
   list_inithead(&device->objects);
   d3d10_pipeline_init(&device->pipeline);

   if (mtx_init(&device->mutex, mtx_plain | mtx_recursive) != thrd_success)
      return E_OUTOFMEMORY;
   if (start(device, &error)) {
      device->annotated = (struct umd_annotated){device->context.strict, d3d10_name_resource};
      return S_OK;
   }

   mtx_destroy(&device->mutex);
   d3d10_send_message(&device->kernel, E_OUTOFMEMORY, error.message);
   return E_OUTOFMEMORY;
}

static void
stop(struct d3d10_device *device)
{
   D3D10_LOCK(device);

   umd_context_finish(&device->context);
   d3d10_pipeline_fini(&device->pipeline);
   d3d10_object_destroy_all(device);
   umd_context_fini(&device->context);
}

void
d3d10_destroy_device(D3D10DDI_HDEVICE handle)
{
   struct d3d10_device *device = d3d10_device(handle);

   stop(device);
   mtx_destroy(&device->mutex);
}

BOOL
wddm2_0_flush(D3D10DDI_HDEVICE handle, UINT context_types, UINT flags)
{
   struct d3d10_device *device = d3d10_device(handle);
   D3D10_LOCK(device);

   /* A flush is what makes work visible to another device, which cannot wait for ours. */
   if (device->shared_resources)
      umd_context_finish(&device->context);
   else
      umd_context_flush(&device->context);
   d3d10_check_not_removed(device);
   return TRUE;
}

/* The stages find every hazard themselves. */
void
d3d10_resource_hazard(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE resource)
{
   d3d10_resource_require(d3d10_device(handle), resource);
}

void
d3d10_view_hazard(D3D10DDI_HDEVICE handle, D3D10DDI_HSHADERRESOURCEVIEW view,
                  D3D10DDI_HRESOURCE resource)
{
   if (d3d10_object_require(d3d10_device(handle), view.pDrvPrivate,
                            D3D10_KIND_SHADER_RESOURCE_VIEW))
      d3d10_resource_hazard(handle, resource);
}
