/* SPDX-License-Identifier: MIT */

/*
 * The kernel's side in a DLL. The driver's process has the real one, with the display and the
 * shared allocations, so the callbacks here are never called.
 */

#include "kernel/kernel.h"

#include <stdlib.h>

#include "bridge/program/proxy.h"
#include "kernel/allocation.h"
#include "kernel/memory.h"

const D3DDDI_ADAPTERCALLBACKS kernel_adapter_callbacks = {0};
const D3DDDI_DEVICECALLBACKS kernel_device_callbacks = {0};

bool
kernel_init(struct kernel *kernel, const struct weft_options *options)
{
   *kernel = (struct kernel){.options = *options};
   return true;
}

void
kernel_finish(struct kernel *kernel)
{
}

void
kernel_catch_up(struct kernel *kernel)
{
   struct channel *channel = &kernel->connection->channel;

   channel_lock(channel);
   channel_begin_request(channel, (struct bridge_request){0});
   channel_ask(channel, BRIDGE_NOTHING);
   pthread_mutex_unlock(&channel->lock);
}

struct kernel_memory {
   struct connection *connection;
   struct bridge_place place;
};

struct kernel_memory *
kernel_memory_create(struct kernel *kernel, uint64_t size_B)
{
   struct kernel_memory *memory = malloc(sizeof(*memory));

   if (!memory)
      return NULL;

   memory->connection = kernel->connection;
   channel_lock(&kernel->connection->channel);

   const bool allocated = connection_allocate(kernel->connection, size_B, &memory->place);

   pthread_mutex_unlock(&kernel->connection->channel.lock);
   if (allocated)
      return memory;
   free(memory);
   return NULL;
}

void
kernel_memory_destroy(struct kernel_memory *memory)
{
   if (!memory)
      return;

   channel_lock(&memory->connection->channel);
   connection_free(memory->connection, &memory->place);
   pthread_mutex_unlock(&memory->connection->channel.lock);
   free(memory);
}

void *
kernel_memory_map(struct kernel_memory *memory)
{
   return heap_pin(memory->connection->channel.heap, &memory->place);
}

void
kernel_memory_unmap(struct kernel_memory *memory)
{
   heap_unpin(memory->connection->channel.heap, &memory->place);
}

/* The driver's process keeps a note of its own, so the client's goes nowhere. */
HRESULT
allocation_export(HANDLE shared, const void *note, UINT note_B, int *fd)
{
   const struct proxy *resource = proxy_find_resource(shared);

   *fd = -1;
   if (!resource)
      return E_INVALIDARG;

   struct channel *channel = &resource->connection->channel;

   channel_lock(channel);
   channel_begin_request(channel, (struct bridge_request){resource->id});

   const struct bridge_answer *answer = channel_ask(channel, BRIDGE_EXPORT);
   const HRESULT result = answer->has_failed ? (HRESULT)answer->returned : S_OK;

   *fd = process_name_file(resource->connection->process, answer);
   pthread_mutex_unlock(&channel->lock);
   return result;
}

/* The file is judged when OpenResource brings it to the driver. */
HRESULT
allocation_import(int fd, void *note, UINT note_B, HANDLE device, HANDLE resource,
                  struct allocation_opened *opened)
{
   memset(note, 0, note_B);
   *opened = (struct allocation_opened){.info.hAllocation = fd};
   return S_OK;
}

/* The runtime shares through files alone. */
HRESULT
allocation_open(HANDLE shared, HANDLE device, HANDLE resource, struct allocation_opened *opened)
{
   return E_NOTIMPL;
}

HANDLE
allocation_find_alias(HANDLE device, HANDLE alias)
{
   return alias ? ((const struct proxy *)alias)->runtime_handle : NULL;
}

/* A proxy has both of its resource's handles, and the allocation goes with the resource. */
void
allocation_set_alias(HANDLE resource, HANDLE alias)
{
}

void
allocation_rename(HANDLE resource, HANDLE new_resource)
{
}

void
allocation_release(HANDLE device, HANDLE resource)
{
}
