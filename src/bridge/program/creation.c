/* SPDX-License-Identifier: MIT */

#include "bridge/program/creation.h"

#include <stdlib.h>

#include "bridge/program/call.h"
#include "kernel/kernel.h"

static void
survey(struct creation *creation, const struct schema_type *type, char *owner)
{
   schema_foreach_member(member, type) {
      void **address = (void **)(owner + member->offset_B);

      if (member->when && !member->when(owner))
         continue;

      if (member->flags & SCHEMA_CREATES) {
         creation->member = member;
         creation->handle = address;
      } else if (member->type->kind == SCHEMA_COOKIE) {
         creation->runtime_handle = *address;
      } else if (member->type->kind == SCHEMA_TABLE) {
         creation->tables[creation->table_count].type = member->type;
         creation->tables[creation->table_count++].functions = *address;
      } else if (member->type->kind == SCHEMA_STRUCT && !schema_is_list(member)) {
         char *inner = member->flags & SCHEMA_POINTER ? *address : address;

         if (inner)
            survey(creation, member->type, inner);
      }
   }
}

/* The runtime's own system memory is in the heap. A program's is one surface, by the API's rules.
 */
static bool
mirror_user_memory(struct proxy *resource, D3DDDIARG_CREATERESOURCE *desc)
{
   struct connection *connection = resource->connection;
   struct mirror *mirror = &resource->mirror;
   struct region region;
   struct error ignored;

   if (!desc->pSurfList->pSysMem ||
       heap_find_offset(connection->channel.heap, desc->pSurfList->pSysMem, &(uint64_t){0}) ||
       !memory_d3d9_system_memory(&connection->scope, (void *)desc->pSurfList, desc, &region,
                                  &ignored))
      return true;

   mirror->original = (void *)desc->pSurfList->pSysMem;
   mirror->size_B = region_extent_B(&region);
   if (connection_allocate(connection, mirror->size_B, &mirror->place))
      mirror->copy = heap_pin(connection->channel.heap, &mirror->place);
   return mirror->copy;
}

/* Our allocation_import() leaves the file where the kernel's handle goes. */
static void
send_import(struct channel *channel, D3DKMT_HANDLE file)
{
   int process, fd;

   process_locate_file((int)file, &process, &fd);
   channel_begin_request(channel, (struct bridge_request){.index = fd});
   channel_post(channel, BRIDGE_IMPORT);
}

static bool
prepare(struct proxy *proxy, const struct schema_call *call, void *arguments)
{
   struct channel *channel = &proxy->connection->channel;

   if (call == &schema_calls[SCHEMA_CALL_d3d9_CreateResource])
      return mirror_user_memory(
         proxy, ((struct PFND3DDDI_CREATERESOURCE_arguments *)arguments)->pResource);

   if (call == &schema_calls[SCHEMA_CALL_d3d9_OpenResource]) {
      send_import(channel,
                  ((struct PFND3DDDI_OPENRESOURCE_arguments *)arguments)->pResource->hKMResource);
   } else if (name_matches("*.OpenResource", call->name)) {
      send_import(channel, ((struct PFND3D10DDI_OPENRESOURCE_arguments *)arguments)
                              ->pOpenResource->pOpenAllocationInfo->hAllocation);
   }
   return true;
}

bool
creation_begin(struct creation *creation, struct connection *connection,
               const struct schema_call *call, void *arguments)
{
   *creation = (struct creation){0};
   survey(creation, call->arguments, arguments);

   /* Direct3D 9 passes the runtime's handle where the driver's is to go. */
   const bool owns_memory = !creation->member->size_call;
   struct proxy *proxy = owns_memory ? malloc(sizeof(*proxy)) : *creation->handle;

   if (owns_memory && !creation->runtime_handle)
      creation->runtime_handle = *creation->handle;
   if (proxy) {
      *proxy = (struct proxy){++connection->last_id, connection, .owns_memory = owns_memory,
                              .runtime_handle = creation->runtime_handle};
   }
   if (!proxy || !prepare(proxy, call, arguments)) {
      if (proxy)
         proxy_release(proxy);
      kernel_report(connection->channel.kernel, E_OUTOFMEMORY, "out of memory");
      return false;
   }

   /* Each of a device's runtime handles is its kernel. */
   if (name_equal(creation->member->type->name, "device")) {
      connection->channel.kernel = creation->runtime_handle;
      connection->channel.kernel->connection = connection;
   }
   creation->proxy = proxy;
   return true;
}

void
creation_finish(const struct creation *creation, const struct bridge_answer *answer)
{
   struct proxy *proxy = creation->proxy;

   if (answer->has_failed) {
      proxy_release(proxy);
      return;
   }
   *creation->handle = proxy;
   proxy->facts.shape = answer->created;
   if (name_equal(creation->member->type->name, "resource"))
      proxy_add_resource(proxy);

   for (unsigned i = 0; i < creation->table_count; i++) {
      const struct schema_table *table = creation->tables[i].type->table;
      void **functions = memset(creation->tables[i].functions, 0, creation->tables[i].type->size_B);

      for (const struct schema_call *call = table->calls; call < table->calls + table->count;
           call++)
         functions[call->slot] = bridge_thunks[call - schema_calls];
   }
}
