/* SPDX-License-Identifier: MIT */

#include "kernel/allocation.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "weft/kernel.h"

#include "base/file.h"
#include "base/guest.h"
#include "base/limit.h"

/* A memory file, whose descriptor gives the handle. */
struct allocation {
   struct allocation *next;
   HANDLE device, resource;
   HANDLE alias;
   int fd;
   bool exported;
   void *memory;
   size_t size_B;
   UINT data_B, resource_data_B;
   _Alignas(max_align_t) char data[]; /* the allocation's private data, and then the resource's */
};

/* Drivers' private data may change with any release. */
#define TRAILER_MAGIC  "weft " WEFT_VERSION
#define TRAILER_PART_B 512

/* Follows the memory in an exported file, so that the descriptor is all that has to be passed. */
struct trailer {
   char magic[32];
   UINT data_B, resource_data_B, note_B;
   char data[TRAILER_PART_B], resource_data[TRAILER_PART_B], note[TRAILER_PART_B];
};

/* The trailer has a page, and the page of state comes last. */
#define TAIL_B ((size_t)2 * ALLOCATION_STATE_B)

static off_t
tail_offset_B(uint64_t size_B)
{
   return (off_t)((size_B + ALLOCATION_STATE_B - 1) / ALLOCATION_STATE_B * ALLOCATION_STATE_B);
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
GUEST_FREE_IN_CHILD(lock, PTHREAD_MUTEX_INITIALIZER);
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

static char *
resource_data_of(struct allocation *allocation)
{
   return allocation->data + resource_data_offset_B(allocation->data_B);
}

int
allocation_create_file(uint64_t size_B)
{
   if (!limit_allows_file(size_B))
      return -1;

   const int fd = file_move_past_standard(memfd_create("weft", MFD_CLOEXEC | MFD_ALLOW_SEALING));

   if (fd < 0 || (!ftruncate(fd, (off_t)size_B) && !fcntl(fd, F_ADD_SEALS, F_SEAL_SHRINK)))
      return fd;
   close(fd);
   return -1;
}

void
allocation_close_file(int fd)
{
   if (fd >= 0)
      close(fd);
}

/* Takes the descriptor over. The caller holds the lock. */
static struct allocation *
add(const struct allocation *model, const void *data, const void *resource_data)
{
   size_t offset_B = resource_data_offset_B(model->data_B);
   struct allocation *allocation = malloc(sizeof(*model) + offset_B + model->resource_data_B);
   void *memory = MAP_FAILED;

   if (allocation)
      memory = mmap(NULL, model->size_B, PROT_READ | PROT_WRITE, MAP_SHARED, model->fd, 0);
   if (memory == MAP_FAILED) {
      allocation_close_file(model->fd);
      free(allocation);
      return NULL;
   }

   *allocation = *model;
   allocation->next = allocations;
   allocation->memory = memory;
   memcpy(allocation->data, data, model->data_B);
   if (model->resource_data_B)
      memcpy(allocation->data + offset_B, resource_data, model->resource_data_B);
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

   const uint64_t size_B = ((const struct weft_allocation *)info->pPrivateDriverData)->size_B;
   struct allocation model = {
      .device = device,
      .resource = data->hResource,
      .fd = allocation_create_file(size_B),
      .size_B = size_B,
      .data_B = info->PrivateDriverDataSize,
      .resource_data_B = data->PrivateDriverDataSize,
   };

   pthread_mutex_lock(&lock);
   const struct allocation *allocation =
      add(&model, info->pPrivateDriverData, data->pPrivateDriverData);
   pthread_mutex_unlock(&lock);
   if (!allocation)
      return E_OUTOFMEMORY;

   data->hKMResource = info->hAllocation = handle_of(allocation);
   return S_OK;
}

/* The caller holds the lock. */
static struct allocation *
find(HANDLE resource)
{
   struct allocation *allocation = resource ? allocations : NULL;

   while (allocation && allocation->resource != resource)
      allocation = allocation->next;
   return allocation;
}

static HRESULT
describe(struct allocation *copy, struct allocation_opened *opened)
{
   if (!copy)
      return E_OUTOFMEMORY;

   *opened = (struct allocation_opened){
      .info = {handle_of(copy), copy->data, copy->data_B},
      .resource_data = resource_data_of(copy),
      .resource_data_B = copy->resource_data_B,
   };
   return S_OK;
}

HRESULT
allocation_open(HANDLE shared, HANDLE device, HANDLE resource, struct allocation_opened *opened)
{
   HRESULT result = E_INVALIDARG;

   pthread_mutex_lock(&lock);
   struct allocation *original = find(shared);
   if (original) {
      struct allocation model = *original;

      model.device = device;
      model.resource = resource;
      model.alias = NULL;
      model.fd = fcntl(original->fd, F_DUPFD_CLOEXEC, FILE_FIRST_OWN_FD);
      result = describe(add(&model, original->data, resource_data_of(original)), opened);
   }
   pthread_mutex_unlock(&lock);
   return result;
}

static HRESULT
write_trailer(struct allocation *allocation, const void *note, UINT note_B)
{
   struct trailer trailer = {TRAILER_MAGIC, allocation->data_B, allocation->resource_data_B,
                             note_B};

   if (trailer.data_B > TRAILER_PART_B || trailer.resource_data_B > TRAILER_PART_B ||
       note_B > TRAILER_PART_B)
      return E_INVALIDARG;

   memcpy(trailer.data, allocation->data, trailer.data_B);
   memcpy(trailer.resource_data, resource_data_of(allocation), trailer.resource_data_B);
   memcpy(trailer.note, note, note_B);

   const off_t offset_B = tail_offset_B(allocation->size_B);

   return limit_allows_file(offset_B + TAIL_B) &&
                !ftruncate(allocation->fd, offset_B + (off_t)TAIL_B) &&
                pwrite(allocation->fd, &trailer, sizeof(trailer), offset_B) == sizeof(trailer)
             ? S_OK
             : E_OUTOFMEMORY;
}

static uint64_t
id_of(const struct allocation *allocation)
{
   return ((const struct weft_allocation *)allocation->data)->id;
}

bool
weft_allocation_is_exported(uint64_t id)
{
   pthread_mutex_lock(&lock);
   const struct allocation *allocation = allocations;
   while (allocation && !(allocation->exported && id_of(allocation) == id))
      allocation = allocation->next;
   pthread_mutex_unlock(&lock);
   return allocation;
}

HRESULT
allocation_export(HANDLE shared, const void *note, UINT note_B, int *fd)
{
   pthread_mutex_lock(&lock);
   struct allocation *allocation = find(shared);
   const HRESULT result = allocation ? write_trailer(allocation, note, note_B) : E_INVALIDARG;
   *fd = SUCCEEDED(result) ? fcntl(allocation->fd, F_DUPFD_CLOEXEC, FILE_FIRST_OWN_FD) : -1;
   for (struct allocation *other = allocations; other && *fd >= 0; other = other->next)
      other->exported |= id_of(other) == id_of(allocation);
   pthread_mutex_unlock(&lock);
   return SUCCEEDED(result) && *fd < 0 ? E_OUTOFMEMORY : result;
}

/* Returns the size of the memory before it, or 0 for a file that is not an exported allocation. */
static size_t
read_trailer(int fd, struct trailer *trailer)
{
   const int seals = fcntl(fd, F_GET_SEALS);
   struct weft_allocation claimed;
   struct stat file;

   if (seals < 0 || !(seals & F_SEAL_SHRINK) || fstat(fd, &file) || file.st_size <= (off_t)TAIL_B)
      return 0;

   const off_t offset_B = file.st_size - (off_t)TAIL_B;

   if (pread(fd, trailer, sizeof(*trailer), offset_B) != sizeof(*trailer) ||
       memcmp(trailer->magic, TRAILER_MAGIC, sizeof(TRAILER_MAGIC)) != 0 ||
       trailer->data_B < sizeof(claimed) || trailer->data_B > TRAILER_PART_B ||
       trailer->resource_data_B > TRAILER_PART_B)
      return 0;

   memcpy(&claimed, trailer->data, sizeof(claimed));
   return claimed.size_B <= (uint64_t)offset_B && tail_offset_B(claimed.size_B) == offset_B
             ? claimed.size_B
             : 0;
}

HRESULT
allocation_import(int fd, void *note, UINT note_B, HANDLE device, HANDLE resource,
                  struct allocation_opened *opened)
{
   struct trailer trailer;
   const size_t size_B = read_trailer(fd, &trailer);

   if (!size_B || trailer.note_B != note_B || note_B > TRAILER_PART_B)
      return E_INVALIDARG;
   memcpy(note, trailer.note, note_B);

   const struct allocation model = {
      .device = device,
      .resource = resource,
      .fd = fcntl(fd, F_DUPFD_CLOEXEC, FILE_FIRST_OWN_FD),
      .exported = true,
      .size_B = size_B,
      .data_B = trailer.data_B,
      .resource_data_B = trailer.resource_data_B,
   };

   pthread_mutex_lock(&lock);
   const HRESULT result = describe(add(&model, trailer.data, trailer.resource_data), opened);
   pthread_mutex_unlock(&lock);
   return result;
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

/* The caller holds the lock. */
static struct allocation *
find_handle(HANDLE device, D3DKMT_HANDLE handle)
{
   struct allocation *allocation = allocations;

   while (allocation && (handle_of(allocation) != handle || allocation->device != device))
      allocation = allocation->next;
   return allocation;
}

HRESULT
allocation_lock(HANDLE device, D3DDDICB_LOCK *data)
{
   pthread_mutex_lock(&lock);
   const struct allocation *allocation = find_handle(device, data->hAllocation);
   data->pData = allocation ? allocation->memory : NULL;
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

void
allocation_trade(HANDLE device, const D3DKMT_HANDLE handles[2])
{
   pthread_mutex_lock(&lock);
   struct allocation *a = find_handle(device, handles[0]), *b = find_handle(device, handles[1]);
   if (a && b) {
      HANDLE resource = a->resource;

      a->resource = b->resource;
      b->resource = resource;
   }
   pthread_mutex_unlock(&lock);
}

void
allocation_set_alias(HANDLE resource, HANDLE alias)
{
   pthread_mutex_lock(&lock);
   struct allocation *allocation = find(resource);
   if (allocation)
      allocation->alias = alias;
   pthread_mutex_unlock(&lock);
}

HANDLE
allocation_find_alias(HANDLE device, HANDLE alias)
{
   pthread_mutex_lock(&lock);
   const struct allocation *allocation = alias ? allocations : NULL;
   while (allocation && (allocation->device != device || allocation->alias != alias))
      allocation = allocation->next;
   HANDLE resource = allocation ? allocation->resource : NULL;
   pthread_mutex_unlock(&lock);
   return resource;
}
