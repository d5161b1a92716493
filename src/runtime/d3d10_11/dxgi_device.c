/* SPDX-License-Identifier: MIT */

/* The device as DXGI sees it. Its memory is the process's, so nothing is ever evicted. */

#include "runtime/d3d10_11/fence.h"
#include "runtime/d3d10_11/queue.h"
#include "runtime/layer/layer.h"

#define DEFAULT_FRAME_LATENCY 3
#define MAX_THREAD_PRIORITY   7

static struct d3d11_device *
device_of(IDXGIDevice4 *face)
{
   return com_object_of(face);
}

static HRESULT WINAPI
device_GetParent(IDXGIDevice4 *face, REFIID iid, void **parent)
{
   return IDXGIAdapter_QueryInterface(device_of(face)->adapter, iid, parent);
}

static HRESULT WINAPI
GetAdapter(IDXGIDevice4 *face, IDXGIAdapter **adapter)
{
   if (!com_check_pointer(__func__, adapter))
      return E_INVALIDARG;
   return device_GetParent(face, &IID_IDXGIAdapter, (void **)adapter);
}

static HRESULT WINAPI
CreateSurface(IDXGIDevice4 *face, const DXGI_SURFACE_DESC *surface, UINT count, DXGI_USAGE usage,
              const DXGI_SHARED_RESOURCE *shared, IDXGISurface **surfaces)
{
   static const struct {
      D3D11_USAGE usage;
      UINT flags;
   } accesses[] = {
      [DXGI_CPU_ACCESS_NONE] = {D3D11_USAGE_DEFAULT},
      [DXGI_CPU_ACCESS_DYNAMIC] = {D3D11_USAGE_DYNAMIC, D3D11_CPU_ACCESS_WRITE},
      [DXGI_CPU_ACCESS_READ_WRITE] = {D3D11_USAGE_STAGING,
                                      D3D11_CPU_ACCESS_READ | D3D11_CPU_ACCESS_WRITE},
      [DXGI_CPU_ACCESS_SCRATCH] = {D3D11_USAGE_STAGING,
                                   D3D11_CPU_ACCESS_READ | D3D11_CPU_ACCESS_WRITE},
   };

   if (!surface || !surfaces)
      return LAYER_REJECT(UNKNOWN, E_INVALIDARG, __func__, "a pointer is null");
   if (shared && count != 1)
      return LAYER_REJECT(UNKNOWN, E_INVALIDARG, __func__,
                          "a shared resource is one surface, not %u", count);
   if (shared)
      return d3d11_methods.device.OpenSharedResource(&device_of(face)->d3d11, shared->Handle,
                                                     &IID_IDXGISurface, (void **)surfaces);

   const UINT access = usage & DXGI_CPU_ACCESS_FIELD;

   if (access > DXGI_CPU_ACCESS_SCRATCH)
      return LAYER_REJECT(UNKNOWN, E_INVALIDARG, __func__, "CPU access %u does not exist", access);

   const struct d3d11_resource_desc desc = {
      D3D11_SURFACE(surface),
      .usage = accesses[access].usage,
      .cpu_access = accesses[access].flags,
      .bind = (usage & DXGI_USAGE_SHADER_INPUT ? D3D11_BIND_SHADER_RESOURCE : 0) |
              (usage & DXGI_USAGE_RENDER_TARGET_OUTPUT ? D3D11_BIND_RENDER_TARGET : 0) |
              (usage & DXGI_USAGE_UNORDERED_ACCESS ? D3D11_BIND_UNORDERED_ACCESS : 0),
   };

   for (UINT i = 0; i < count; i++) {
      struct d3d11_resource *resource;
      const HRESULT result = d3d11_resource_create(device_of(face), &desc, NULL, 0, &resource);

      if (FAILED(result)) {
         while (i--) {
            IDXGISurface_Release(surfaces[i]);
            surfaces[i] = NULL;
         }
         return result;
      }
      surfaces[i] = (IDXGISurface *)&resource->surface;
   }
   return S_OK;
}

static HRESULT WINAPI
QueryResourceResidency(IDXGIDevice4 *face, IUnknown *const *resources, DXGI_RESIDENCY *residency,
                       UINT count)
{
   if (!resources || !residency)
      return LAYER_REJECT(UNKNOWN, E_INVALIDARG, __func__, "a pointer is null");
   for (UINT i = 0; i < count; i++)
      residency[i] = DXGI_RESIDENCY_FULLY_RESIDENT;
   return S_OK;
}

static HRESULT WINAPI
SetGPUThreadPriority(IDXGIDevice4 *face, INT priority)
{
   if (priority < -MAX_THREAD_PRIORITY || priority > MAX_THREAD_PRIORITY)
      return LAYER_REJECT(UNKNOWN, E_INVALIDARG, __func__, "priority %d is outside -7 to 7",
                          priority);
   device_of(face)->thread_priority = priority;
   return S_OK;
}

static HRESULT WINAPI
GetGPUThreadPriority(IDXGIDevice4 *face, INT *priority)
{
   if (!com_check_pointer(__func__, priority))
      return E_POINTER;
   *priority = device_of(face)->thread_priority;
   return S_OK;
}

static HRESULT WINAPI
SetMaximumFrameLatency(IDXGIDevice4 *face, UINT frames)
{
   if (frames > DXGI_MAX_SWAP_CHAIN_BUFFERS)
      return LAYER_REJECT(UNKNOWN, DXGI_ERROR_INVALID_CALL, __func__, "%u frames are more than 16",
                          frames);
   device_of(face)->frame_latency = frames;
   return S_OK;
}

static HRESULT WINAPI
GetMaximumFrameLatency(IDXGIDevice4 *face, UINT *frames)
{
   const UINT latency = device_of(face)->frame_latency;

   if (!com_check_pointer(__func__, frames))
      return DXGI_ERROR_INVALID_CALL;
   *frames = latency ? latency : DEFAULT_FRAME_LATENCY;
   return S_OK;
}

static HRESULT WINAPI
OfferResources1(IDXGIDevice4 *face, UINT count, IDXGIResource *const *resources,
                DXGI_OFFER_RESOURCE_PRIORITY priority, UINT flags)
{
   LAYER_CALL(device_of(face)->layer, NULL, "OfferResources");

   layer_suspect(count && !resources ? LAYER_ID_OFFERRESOURCES_INVALIDRESOURCE
                                     : LAYER_ID_OFFERRESOURCES_INVALIDPRIORITY);
   if ((count && !resources) || priority < DXGI_OFFER_RESOURCE_PRIORITY_LOW ||
       priority > DXGI_OFFER_RESOURCE_PRIORITY_HIGH ||
       flags & ~DXGI_OFFER_RESOURCE_FLAG_ALLOW_DECOMMIT)
      return com_reject(E_INVALIDARG, "OfferResources",
                        "the list is null, or the priority or a flag does not exist");
   if (device_of(face)->layer)
      layer_note_offer(device_of(face), count, resources, true);
   return S_OK;
}

static HRESULT WINAPI
OfferResources(IDXGIDevice4 *face, UINT count, IDXGIResource *const *resources,
               DXGI_OFFER_RESOURCE_PRIORITY priority)
{
   return OfferResources1(face, count, resources, priority, 0);
}

static HRESULT WINAPI
ReclaimResources(IDXGIDevice4 *face, UINT count, IDXGIResource *const *resources, BOOL *discarded)
{
   if (count && !com_check_pointer(__func__, resources))
      return E_INVALIDARG;
   if (device_of(face)->layer)
      layer_note_offer(device_of(face), count, resources, false);
   for (UINT i = 0; discarded && i < count; i++)
      discarded[i] = FALSE;
   return S_OK;
}

static HRESULT WINAPI
ReclaimResources1(IDXGIDevice4 *face, UINT count, IDXGIResource *const *resources,
                  DXGI_RECLAIM_RESOURCE_RESULTS *results)
{
   for (UINT i = 0; results && i < count; i++)
      results[i] = DXGI_RECLAIM_RESOURCE_RESULT_OK;
   return ReclaimResources(face, count, resources, NULL);
}

static HRESULT WINAPI
EnqueueSetEvent(IDXGIDevice4 *face, HANDLE event)
{
   LAYER_CALL(device_of(face)->layer, NULL, __func__);

   layer_suspect(LAYER_ID_ENQUEUESETEVENT_INVALIDARG_RETURN);
   return d3d11_enqueue_event(device_of(face), __func__, event);
}

static void WINAPI
Trim(IDXGIDevice4 *face)
{
   const struct d3d11_device *device = device_of(face);
   COM_LOCKED(&device->immediate->lock);

   if (d3d11_is_stalled(device->immediate))
      return;
   device->funcs->pfnFlush(device->driver->handle, D3DWDDM2_0DDI_CONTEXTTYPE_ALL,
                           D3DWDDM1_3DDI_TRIM_MEMORY);
}

COM_VTABLE(IDXGIDevice4, d3d11_dxgi_device_vtable, {
   COM_UNKNOWN_METHODS,
   COM_PRIVATE_DATA_METHODS,
   .GetParent = device_GetParent,
   .GetAdapter = GetAdapter,
   .CreateSurface = CreateSurface,
   .QueryResourceResidency = QueryResourceResidency,
   .SetGPUThreadPriority = SetGPUThreadPriority,
   .GetGPUThreadPriority = GetGPUThreadPriority,
   .SetMaximumFrameLatency = SetMaximumFrameLatency,
   .GetMaximumFrameLatency = GetMaximumFrameLatency,
   .OfferResources = OfferResources,
   .ReclaimResources = ReclaimResources,
   .EnqueueSetEvent = EnqueueSetEvent,
   .Trim = Trim,
   .OfferResources1 = OfferResources1,
   .ReclaimResources1 = ReclaimResources1,
});
