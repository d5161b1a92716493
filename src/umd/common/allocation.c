/* SPDX-License-Identifier: MIT */

#include "umd/common/allocation.h"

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
                      HANDLE runtime_resource, void *private_data, size_t private_size_B,
                      struct error *error)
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

   const HRESULT result = kernel->callbacks->pfnAllocateCb(kernel->device, &allocate);
   if (FAILED(result))
      return error_set(error, "allocating shared memory failed with 0x%08x", (unsigned)result);

   return umd_allocation_open(kernel, allocation, info.hAllocation, error);
}

bool
umd_allocation_open(const struct weft_kernel *kernel, struct umd_allocation *allocation,
                    D3DKMT_HANDLE handle, struct error *error)
{
   D3DDDICB_LOCK lock = {.hAllocation = handle, .Flags.LockEntire = 1};

   if (!check_callbacks(kernel, error))
      return false;

   const HRESULT result = kernel->callbacks->pfnLockCb(kernel->device, &lock);
   *allocation = (struct umd_allocation){handle, SUCCEEDED(result) ? lock.pData : NULL};
   if (allocation->memory)
      return true;

   umd_allocation_fini(kernel, allocation);
   return error_set(error, "locking shared memory failed with 0x%08x", (unsigned)result);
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
