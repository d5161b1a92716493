/* SPDX-License-Identifier: MIT */

#include "host/allocation.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* A memory file, whose descriptor gives the handle. */
struct allocation {
   struct allocation *next;
   HANDLE device, resource;
   int fd;
   void *memory;
   size_t size_B;
   UINT data_B, resource_data_B;
   _Alignas(max_align_t) char data[]; /* the allocation's private data, and then the resource's */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct allocation *allocations;

static D3DKMT_HANDLE
handle_of(const struct allocation *allocation)
{
   return (D3DKMT_HANDLE)allocation->fd + 1;
}

static size_t
resource_data_offset_B(UINT data_B)
{
   return (data_B + sizeof(max_align_t) - 1) / sizeof(max_align_t) * sizeof(max_align_t);
}

/* Takes the descriptor over. The caller holds the lock. */
static struct allocation *
add(struct allocation model, const void *data, const void *resource_data)
{
   size_t offset_B = resource_data_offset_B(model.data_B);
   struct allocation *allocation = malloc(sizeof(model) + offset_B + model.resource_data_B);

   model.memory = MAP_FAILED;
   if (allocation && ftruncate(model.fd, (off_t)model.size_B) == 0)
      model.memory = mmap(NULL, model.size_B, PROT_READ | PROT_WRITE, MAP_SHARED, model.fd, 0);
   if (model.memory == MAP_FAILED) {
      if (model.fd >= 0)
         close(model.fd);
      free(allocation);
      return NULL;
   }

   model.next = allocations;
   *allocation = model;
   memcpy(allocation->data, data, model.data_B);
   if (model.resource_data_B)
      memcpy(allocation->data + offset_B, resource_data, model.resource_data_B);
   allocations = allocation;
   return allocation;
}

/* A zero resource or handle matches any. */
static void
release(HANDLE device, HANDLE resource, D3DKMT_HANDLE handle)
{
   pthread_mutex_lock(&lock);
   for (struct allocation **link = &allocations; *link;) {
      struct allocation *allocation = *link;

      if (allocation->device != device || (resource && allocation->resource != resource) ||
          (handle && handle_of(allocation) != handle)) {
         link = &allocation->next;
         continue;
      }
      *link = allocation->next;
      munmap(allocation->memory, allocation->size_B);
      close(allocation->fd);
      free(allocation);
   }
   pthread_mutex_unlock(&lock);
}

HRESULT
allocation_create(HANDLE device, D3DDDICB_ALLOCATE *data)
{
   D3DDDI_ALLOCATIONINFO *info = data->pAllocationInfo;

   /* Weft's drivers keep a whole resource in one allocation. */
   if (data->NumAllocations != 1 || info->PrivateDriverDataSize < sizeof(struct weft_allocation))
      return E_INVALIDARG;

   struct allocation model = {
      .device = device,
      .resource = data->hResource,
      .fd = memfd_create("weft", MFD_CLOEXEC),
      .size_B = ((const struct weft_allocation *)info->pPrivateDriverData)->size_B,
      .data_B = info->PrivateDriverDataSize,
      .resource_data_B = data->PrivateDriverDataSize,
   };

   pthread_mutex_lock(&lock);
   const struct allocation *allocation =
      add(model, info->pPrivateDriverData, data->pPrivateDriverData);
   pthread_mutex_unlock(&lock);
   if (!allocation)
      return E_OUTOFMEMORY;

   data->hKMResource = info->hAllocation = handle_of(allocation);
   return S_OK;
}

HRESULT
allocation_open(HANDLE shared, HANDLE device, HANDLE resource, struct allocation_opened *opened)
{
   struct allocation *copy = NULL;

   pthread_mutex_lock(&lock);
   const struct allocation *original = allocations;
   while (original && original->resource != shared)
      original = original->next;
   if (original) {
      struct allocation model = *original;

      model.device = device;
      model.resource = resource;
      model.fd = fcntl(original->fd, F_DUPFD_CLOEXEC, 0);
      copy = add(model, original->data, original->data + resource_data_offset_B(model.data_B));
   }
   pthread_mutex_unlock(&lock);
   if (!copy)
      return original ? E_OUTOFMEMORY : E_INVALIDARG;

   *opened = (struct allocation_opened){
      .info = {handle_of(copy), copy->data, copy->data_B},
      .resource_data = copy->data + resource_data_offset_B(copy->data_B),
      .resource_data_B = copy->resource_data_B,
   };
   return S_OK;
}

HRESULT
allocation_destroy(HANDLE device, const D3DDDICB_DEALLOCATE *data)
{
   if (data->hResource)
      release(device, data->hResource, 0);
   for (UINT i = 0; i < data->NumAllocations; i++) {
      if (data->HandleList[i])
         release(device, NULL, data->HandleList[i]);
   }
   return S_OK;
}

void
allocation_release(HANDLE device, HANDLE resource)
{
   release(device, resource, 0);
}

HRESULT
allocation_lock(HANDLE device, D3DDDICB_LOCK *data)
{
   pthread_mutex_lock(&lock);
   const struct allocation *allocation = allocations;
   while (allocation && handle_of(allocation) != data->hAllocation)
      allocation = allocation->next;
   data->pData = allocation && allocation->device == device ? allocation->memory : NULL;
   pthread_mutex_unlock(&lock);
   return data->pData ? S_OK : E_INVALIDARG;
}

/* An allocation stays mapped for as long as it lives. */
HRESULT
allocation_unlock(HANDLE device, const D3DDDICB_UNLOCK *data)
{
   return S_OK;
}

void
allocation_rename(HANDLE resource, HANDLE new_resource)
{
   pthread_mutex_lock(&lock);
   for (struct allocation *allocation = allocations; allocation; allocation = allocation->next) {
      if (allocation->resource == resource)
         allocation->resource = new_resource;
   }
   pthread_mutex_unlock(&lock);
}
