/* SPDX-License-Identifier: MIT */

/* The bridge's own operations. */

#include <inttypes.h>
#include <string.h>

#include "bridge/driver/heap.h"
#include "bridge/driver/server.h"
#include "bridge/driver/sharing.h"
#include "kernel/kernel.h"
#include "trace/contents.h"
#include "trace/perform.h"
#include "util/ralloc.h"
#include "util/set.h"

static struct object *
find(const struct server *server, uint64_t id, const char *kind, struct error *error)
{
   struct object *object = session_find_id(server->session, id);

   if (object && !strcmp(object->kind->name, kind))
      return object;
   error_set(error, "%s %" PRIu64 " does not exist", kind, id);
   return NULL;
}

static bool
allocate(struct server *server, uint64_t size_B, struct error *error)
{
   void *block = heap_allocate(size_B);

   if (!block || !_mesa_set_add(server->blocks, block)) {
      heap_release(block);
      return error_no_memory(error);
   }
   server->answer->allocated = heap_place_of(block);
   return true;
}

/* A resource may still lie there. It then shows what comes next, which harms only its contents. */
static bool
release(struct server *server, uint64_t offset_B, struct error *error)
{
   void *block = heap_address(offset_B, 0);
   struct set_entry *entry = block ? _mesa_set_search(server->blocks, block) : NULL;

   if (!entry)
      return error_set(error, "no block starts at %" PRIu64, offset_B);
   _mesa_set_remove(server->blocks, entry);
   heap_release(block);
   return true;
}

static bool
write_buffer(const struct object *buffer, const struct cursor *bytes, struct error *error)
{
   if (list_is_empty(&buffer->mappings) || !buffer->facts.shape.is_buffer)
      return error_set(error, "it is no mapped buffer");

   /* Direct3D 9 locks a range, but programs write outside it. */
   const struct mapping *mapping =
      list_first_entry(&buffer->mappings, struct mapping, resource_link);
   const struct contents *whole = contents_find(buffer, 0);
   const uint64_t size_B = region_size_B(whole ? &whole->region : &mapping->region);

   if (size_B != (size_t)(bytes->end - bytes->at))
      return error_set(error, "the buffer has %" PRIu64 " bytes", size_B);
   memmove(whole ? whole->memory : mapping->memory, bytes->at, size_B);
   return true;
}

static bool
set_gamma(struct device_state *device, struct cursor *cursor, struct error *error)
{
   struct kernel *kernel = device->kernel->device;
   const size_t size_B = sizeof(uint16_t[3][KERNEL_GAMMA_LEVELS]);

   ralloc_free((void *)kernel->gamma.tables[0]);
   kernel->gamma = (struct kernel_gamma){0};
   if (cursor->at == cursor->end)
      return true;

   const void *given = cursor_take(cursor, size_B, error);
   const uint16_t(*tables)[KERNEL_GAMMA_LEVELS] =
      given ? ralloc_memdup(device, given, size_B) : NULL;

   if (tables)
      kernel->gamma = (struct kernel_gamma){{tables[0], tables[1], tables[2]}};
   return tables || (given && error_no_memory(error));
}

static bool
give_file(struct server *server, int fd)
{
   server->answer->returned = fd;
   return fd >= 0;
}

bool
server_request(struct server *server, struct cursor *cursor, struct error *error)
{
   struct bridge_request request;
   const void *bytes = cursor_take(cursor, sizeof(request), error);
   const struct object *object;

   if (!bytes)
      return false;
   memcpy(&request, bytes, sizeof(request));

   switch (server->operation) {
   case BRIDGE_NOTHING:
      return true;
   case BRIDGE_OPEN_CHANNEL:
      return server->open_channel ? server->open_channel(&server->answer->ends, error)
                                  : error_set(error, "only the first channel opens others");
   case BRIDGE_ALLOCATE:
      return allocate(server, request.number, error);
   case BRIDGE_FREE:
      return release(server, request.number, error);
   case BRIDGE_HEAP_USE:
      server->answer->returned = (int64_t)heap_use_B();
      return true;
   case BRIDGE_WRITE:
      object = find(server, request.object, "resource", error);
      return object && write_buffer(object, cursor, error);
   case BRIDGE_USER_MEMORY:
      object = find(server, request.object, "device", error);
      return object && perform_fill_user_memory(
                          object->device, request.index,
                          &(struct user_range){(int64_t)request.number, cursor->end - cursor->at},
                          cursor->at, error);
   case BRIDGE_GAMMA:
      object = find(server, request.object, "device", error);
      return object && set_gamma(object->device, cursor, error);
   case BRIDGE_EXPORT:
      object = find(server, request.object, "resource", error);
      return object && give_file(server, sharing_export(object, error));
   case BRIDGE_IMPORT:
      server->import_fd = (int)request.index;
      return true;
   case BRIDGE_CREATE_FILE:
      return give_file(server, sharing_create_file(error));
   case BRIDGE_FIND_FILE:
      return give_file(server, sharing_find_file((int)request.index, request.number, error));
   case BRIDGE_CLOSE_FILE:
      return sharing_close_file((int)request.index, error);
   default:
      return error_set(error, "there is no operation %u", server->operation);
   }
}
