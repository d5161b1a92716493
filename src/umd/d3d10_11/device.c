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
create_stand_ins(struct d3d10_device *device, struct error *error)
{
   /* ps_4_0, three tokens, ret */
   static const UINT empty_pixel_shader[] = {0x40, 3, 0x0100003e};
   const struct pipe_resource empty_buffer = umd_buffer_desc(1, PIPE_BIND_VERTEX_BUFFER);
   const D3D10DDI_HDEVICE handle = {device};
   struct d3d10_handle shader, sampler;

   d3d10_create_shader(handle, SHADER_PIXEL, empty_pixel_shader, (D3D10DDI_HSHADER){&shader});
   d3d10_create_sampler(handle, &sampler_d3d10_empty_slot, (D3D10DDI_HSAMPLER){&sampler},
                        (D3D10DDI_HRTSAMPLER){0});
   device->empty_pixel_shader = (struct d3d10_shader *)shader.object;
   device->empty_sampler = (struct d3d10_sampler *)sampler.object;

   if (!shader.object || !sampler.object)
      return error_set(error, "out of memory for a device");
   return umd_resource_init(&device->context, &device->empty_vertex_buffer, &empty_buffer, error);
}

static bool
is_below_level_10_1(enum d3d10_version version, unsigned flags)
{
   if (version < D3D10_VERSION_11_0)
      return version == D3D10_VERSION_10_0;

   const unsigned level = D3D11DDI_EXTRACT_3DPIPELINELEVEL_FROM_FLAGS(flags);
   return level == D3D11DDI_3DPIPELINELEVEL_10_0 || level >= D3D11_1DDI_3DPIPELINELEVEL_9_1;
}

static bool
start(struct d3d10_device *device, struct error *error)
{
   /* llvmpipe's threads inherit the floating-point mode. */
   D3D10_LOCK(device);

   if (!umd_context_init(&device->context, error))
      return false;
   if (create_stand_ins(device, error))
      return true;

   d3d10_object_destroy_all(device);
   umd_context_fini(&device->context);
   return false;
}

HRESULT
d3d10_device_init(struct d3d10_device *device, enum d3d10_version version,
                  D3D10DDI_HRTADAPTER adapter, const D3D10DDIARG_CREATEDEVICE *args)
{
   struct error error;

   *device = (struct d3d10_device){
      .version = version,
      .kernel = {args->pKTCallbacks, adapter.handle, args->hRTDevice.handle},
      .core_layer = args->hRTCoreLayer,
      .core_callbacks = args->pUMCallbacks,
      .dxgi_callbacks = args->DXGIBaseDDI.pDXGIBaseCallbacks,
      .multisample_is_optional = is_below_level_10_1(version, args->Flags),
      .level_11 = version >= D3D10_VERSION_11_0 && D3D11DDI_EXTRACT_3DPIPELINELEVEL_FROM_FLAGS(
                                                      args->Flags) == D3D11DDI_3DPIPELINELEVEL_11_0,
   };
   list_inithead(&device->objects);
   d3d10_pipeline_init(&device->pipeline);

   if (mtx_init(&device->mutex, mtx_plain | mtx_recursive) != thrd_success)
      return E_OUTOFMEMORY;
   if (start(device, &error))
      return S_OK;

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
   umd_resource_fini(&device->context, &device->empty_vertex_buffer);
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
d3d11_1_flush(D3D10DDI_HDEVICE handle, UINT flags)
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

/* Changing the targets has the same effect, so a client that omits these two loses nothing. */
void
d3d10_resource_hazard(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE resource)
{
   struct d3d10_device *device = d3d10_device(handle);

   if (d3d10_resource_require(device, resource))
      d3d10_pipeline_dirty_contents(&device->pipeline);
}

void
d3d10_view_hazard(D3D10DDI_HDEVICE handle, D3D10DDI_HSHADERRESOURCEVIEW view,
                  D3D10DDI_HRESOURCE resource)
{
   if (d3d10_object_require(d3d10_device(handle), view.pDrvPrivate,
                            D3D10_KIND_SHADER_RESOURCE_VIEW))
      d3d10_resource_hazard(handle, resource);
}
