/* SPDX-License-Identifier: MIT */

#include "runtime/dxgi/objects.h"

#include <d3d10_1.h>
#include <stdlib.h>

#include "runtime/desktop/desktop.h"
#include "runtime/layer/layer.h"

/* Programs read the first field as the WDDM version: 20 is 2.0. */
#define DRIVER_VERSION ((LONGLONG)20 << 48 | (LONGLONG)19 << 32 | 1)

/* Some programs refuse an adapter with no memory of its own, so each kind gets a share. */
static SIZE_T
memory_share_B(void)
{
   /* Windows too keeps what it tells a 32-bit program within range. */
   const uint64_t share_B = desktop_memory_B() / 4, most_B = (SIZE_T)-1 / 4 * 3;

   return share_B < most_B ? share_B : most_B;
}

/* Each version of the description begins with the one before. */
static HRESULT
describe(void *out, size_t size_B, UINT flags)
{
   /* Programs pass over an adapter with the software flag, and then find none. */
   const DXGI_ADAPTER_DESC3 desc = {
      .Description = L"Weft",
      .VendorId = DXGI_ADAPTER_VENDOR,
      .DedicatedVideoMemory = memory_share_B(),
      .SharedSystemMemory = memory_share_B(),
      .AdapterLuid = DXGI_ADAPTER_LUID,
      .Flags = flags,
   };

   return com_copy_out("IDXGIAdapter::GetDesc", out, &desc, size_B);
}

static HRESULT WINAPI
adapter_GetDesc(IDXGIAdapter4 *face, DXGI_ADAPTER_DESC *desc)
{
   return describe(desc, sizeof(*desc), 0);
}

static HRESULT WINAPI
adapter_GetDesc1(IDXGIAdapter4 *face, DXGI_ADAPTER_DESC1 *desc)
{
   return describe(desc, sizeof(*desc), 0);
}

static HRESULT WINAPI
adapter_GetDesc2(IDXGIAdapter4 *face, DXGI_ADAPTER_DESC2 *desc)
{
   return describe(desc, sizeof(*desc), 0);
}

static HRESULT WINAPI
adapter_GetDesc3(IDXGIAdapter4 *face, DXGI_ADAPTER_DESC3 *desc)
{
   return describe(desc, sizeof(*desc), DXGI_ADAPTER_FLAG3_SUPPORT_MONITORED_FENCES);
}

static HRESULT WINAPI
adapter_EnumOutputs(IDXGIAdapter4 *face, UINT index, IDXGIOutput **output)
{
   struct desktop_monitor monitor;

   if (!output)
      return LAYER_REJECT(UNKNOWN, E_INVALIDARG, "EnumOutputs", "ppOutput is NULL");
   *output = NULL;
   if (!desktop_get_monitor(index, &monitor))
      return DXGI_ERROR_NOT_FOUND;
   return dxgi_hand_out(dxgi_output_create(com_object_of(face), index), &IID_IDXGIOutput,
                        (void **)output);
}

/* By its documentation this method denies Direct3D 11. */
static HRESULT WINAPI
adapter_CheckInterfaceSupport(IDXGIAdapter4 *face, REFGUID guid, LARGE_INTEGER *version)
{
   if (!com_check_pointer("CheckInterfaceSupport", guid))
      return E_INVALIDARG;
   if (!IsEqualGUID(guid, &IID_IDXGIDevice) && !IsEqualGUID(guid, &IID_ID3D10Device) &&
       !IsEqualGUID(guid, &IID_ID3D10Device1))
      return DXGI_ERROR_UNSUPPORTED;
   if (version)
      version->QuadPart = DRIVER_VERSION;
   return S_OK;
}

static bool
is_segment(UINT node, DXGI_MEMORY_SEGMENT_GROUP group)
{
   return !node && (UINT)group <= DXGI_MEMORY_SEGMENT_GROUP_NON_LOCAL;
}

/* As on any adapter that uses the system's memory, all of it is local. */
static HRESULT WINAPI
adapter_QueryVideoMemoryInfo(IDXGIAdapter4 *face, UINT node, DXGI_MEMORY_SEGMENT_GROUP group,
                             DXGI_QUERY_VIDEO_MEMORY_INFO *info)
{
   const struct dxgi_adapter *adapter = com_object_of(face);

   if (!info || !is_segment(node, group))
      return LAYER_REJECT(UNKNOWN, E_INVALIDARG, "QueryVideoMemoryInfo",
                          "no segment group %u on node %u", group, node);

   *info = (DXGI_QUERY_VIDEO_MEMORY_INFO){0};
   if (group == DXGI_MEMORY_SEGMENT_GROUP_LOCAL) {
      info->Budget = 2 * (UINT64)memory_share_B();
      info->CurrentUsage = desktop_used_memory_B();
      info->AvailableForReservation = memory_share_B();
      info->CurrentReservation = adapter->reservation_B;
   }
   return S_OK;
}

static HRESULT WINAPI
adapter_SetVideoMemoryReservation(IDXGIAdapter4 *face, UINT node, DXGI_MEMORY_SEGMENT_GROUP group,
                                  UINT64 reservation_B)
{
   struct dxgi_adapter *adapter = com_object_of(face);
   const bool is_local = group == DXGI_MEMORY_SEGMENT_GROUP_LOCAL;

   if (!is_segment(node, group) || reservation_B > (is_local ? memory_share_B() : 0))
      return LAYER_REJECT(UNKNOWN, E_INVALIDARG, "SetVideoMemoryReservation",
                          "segment group %u of node %u does not have that much", group, node);
   if (is_local)
      adapter->reservation_B = reservation_B;
   return S_OK;
}

/* Windows announces the present budget at once. */
static HRESULT WINAPI
adapter_RegisterBudgetEvent(IDXGIAdapter4 *face, HANDLE event, DWORD *cookie)
{
   const HRESULT result = dxgi_register_event(face, event, cookie);

   if (SUCCEEDED(result))
      SetEvent(event);
   return result;
}

static COM_VTABLE(IDXGIAdapter4, adapter_vtable, {
   COM_UNKNOWN_METHODS,
   COM_PRIVATE_DATA_METHODS,
   .GetParent = dxgi_GetParent,
   .EnumOutputs = adapter_EnumOutputs,
   .GetDesc = adapter_GetDesc,
   .CheckInterfaceSupport = adapter_CheckInterfaceSupport,
   .GetDesc1 = adapter_GetDesc1,
   .GetDesc2 = adapter_GetDesc2,
   .RegisterHardwareContentProtectionTeardownStatusEvent = dxgi_register_event,
   .UnregisterHardwareContentProtectionTeardownStatus = dxgi_unregister,
   .QueryVideoMemoryInfo = adapter_QueryVideoMemoryInfo,
   .SetVideoMemoryReservation = adapter_SetVideoMemoryReservation,
   .RegisterVideoMemoryBudgetChangeNotificationEvent = adapter_RegisterBudgetEvent,
   .UnregisterVideoMemoryBudgetChangeNotification = dxgi_unregister,
   .GetDesc3 = adapter_GetDesc3,
});

#define FACE offsetof(struct dxgi_adapter, face)

static const struct com_class adapter_class = {
   .name = "DXGI adapter",
   .interfaces =
      (const struct com_interface[]){
         {&IID_IDXGIObject, FACE},
         {&IID_IDXGIAdapter, FACE},
         {&IID_IDXGIAdapter1, FACE},
         {&IID_IDXGIAdapter2, FACE},
         {&IID_IDXGIAdapter3, FACE},
         {&IID_IDXGIAdapter4, FACE},
         {0},
      },
   .destroy = dxgi_free,
};

struct dxgi_adapter *
dxgi_adapter_create(struct com_object *factory)
{
   struct dxgi_adapter *adapter = calloc(1, sizeof(*adapter));

   if (adapter) {
      com_init(&adapter->object, &adapter_class, factory);
      com_face_init(&adapter->face, &adapter->object, &adapter_vtable);
   }
   return adapter;
}
