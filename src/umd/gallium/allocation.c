/* SPDX-License-Identifier: MIT */

#include "umd/gallium/allocation.h"

#include <string.h>
#include <sys/random.h>

static _Thread_local uint64_t last_id;

uint64_t
weft_take_allocation_id(void)
{
   const uint64_t id = last_id;

   last_id = 0;
   return id;
}

static bool
check_callbacks(const struct weft_kernel *kernel, struct error *error)
{
   const D3DDDI_DEVICECALLBACKS *calls = kernel->callbacks;

   return (calls && calls->pfnAllocateCb && calls->pfnDeallocateCb && calls->pfnLockCb &&
           calls->pfnUnlockCb) ||
          error_set(error, "sharing needs the callbacks that allocate and lock memory");
}

bool
umd_allocation_create(const struct weft_kernel *kernel, struct umd_allocation *allocation,
                      HANDLE runtime_resource, struct weft_allocation *private_data,
                      size_t private_size_B, struct error *error)
{
   D3DDDI_ALLOCATIONINFO info = {
      .pPrivateDriverData = private_data,
      .PrivateDriverDataSize = private_size_B,
   };
   D3DDDICB_ALLOCATE allocate = {
      .hResource = runtime_resource,
      .NumAllocations = 1,
      .pAllocationInfo = &info,
   };

   if (!check_callbacks(kernel, error))
      return false;
   if (getentropy(&private_data->id, sizeof(private_data->id)))
      return error_set(error, "the system gives no random number to name the shared memory");

   const HRESULT result = kernel->callbacks->pfnAllocateCb(kernel->device, &allocate);
   if (FAILED(result))
      return error_set(error, "allocating shared memory failed with 0x%08x", (unsigned)result);

   const D3DDDI_OPENALLOCATIONINFO made = {info.hAllocation, private_data, private_size_B};

   return umd_allocation_open(kernel, allocation, &made, error);
}

bool
umd_allocation_open(const struct weft_kernel *kernel, struct umd_allocation *allocation,
                    const D3DDDI_OPENALLOCATIONINFO *info, struct error *error)
{
   D3DDDICB_LOCK lock = {.hAllocation = info->hAllocation, .Flags.LockEntire = 1};
   struct weft_allocation head;

   if (!check_callbacks(kernel, error))
      return false;

   const HRESULT result = kernel->callbacks->pfnLockCb(kernel->device, &lock);
   *allocation = (struct umd_allocation){info->hAllocation, SUCCEEDED(result) ? lock.pData : NULL};
   if (!allocation->memory) {
      umd_allocation_fini(kernel, allocation);
      return error_set(error, "locking shared memory failed with 0x%08x", (unsigned)result);
   }

   memcpy(&head, info->pPrivateDriverData, sizeof(head));
   last_id = head.id;
   return true;
}

void
umd_allocation_fini(const struct weft_kernel *kernel, struct umd_allocation *allocation)
{
   if (allocation->memory) {
      kernel->callbacks->pfnUnlockCb(
         kernel->device,
         &(D3DDDICB_UNLOCK){.NumAllocations = 1, .phAllocations = &allocation->handle});
   }
   if (allocation->handle) {
      kernel->callbacks->pfnDeallocateCb(
         kernel->device,
         &(D3DDDICB_DEALLOCATE){.NumAllocations = 1, .HandleList = &allocation->handle});
   }
   *allocation = (struct umd_allocation){0};
}
