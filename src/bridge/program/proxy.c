/* SPDX-License-Identifier: MIT */

#include "bridge/program/proxy.h"

#include <stdlib.h>

#include "bridge/program/mapping.h"
#include "message/last_error.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LIST_HEAD(, proxy) resources;

void
proxy_add_resource(struct proxy *resource)
{
   pthread_mutex_lock(&lock);
   LIST_INSERT_HEAD(&resources, resource, link);
   pthread_mutex_unlock(&lock);
}

struct proxy *
proxy_find_resource(HANDLE runtime_handle)
{
   struct proxy *resource;

   pthread_mutex_lock(&lock);
   LIST_FOREACH(resource, &resources, link)
   {
      if (resource->runtime_handle == runtime_handle)
         break;
   }
   pthread_mutex_unlock(&lock);
   return resource;
}

void
proxy_release(struct proxy *proxy)
{
   struct connection *connection = proxy->connection;

   pthread_mutex_lock(&lock);
   if (proxy->link.le_prev)
      LIST_REMOVE(proxy, link);
   pthread_mutex_unlock(&lock);

   mapping_forget(proxy);
   if (proxy->mirror.copy)
      heap_unpin(connection->channel.heap, &proxy->mirror.place);
   if (proxy->mirror.place.granules)
      connection_free(connection, &proxy->mirror.place);
   if (proxy->owns_memory)
      free(proxy);
}

bool
connection_allocate(struct connection *connection, uint64_t size_B, struct bridge_place *place)
{
   channel_begin_request(&connection->channel, (struct bridge_request){.number = size_B});

   const struct bridge_answer *answer = channel_ask(&connection->channel, BRIDGE_ALLOCATE);

   *place = answer->allocated;
   return !answer->has_failed;
}

void
connection_free(struct connection *connection, const struct bridge_place *place)
{
   channel_begin_request(&connection->channel,
                         (struct bridge_request){.number = heap_offset_of(place)});
   channel_post(&connection->channel, BRIDGE_FREE);
}

static const struct facts *
find_facts(struct scope *scope, const void *handle)
{
   return handle ? &((const struct proxy *)handle)->facts : NULL;
}

/* The runtime opens an adapter for each device. */
static struct user_memory *
find_user_memory(struct scope *scope)
{
   return &((struct connection *)scope)->user;
}

struct connection *
connection_create(void)
{
   struct connection *connection = calloc(1, sizeof(*connection));

   if (!connection) {
      last_error_set(E_OUTOFMEMORY, "out of memory");
      return NULL;
   }
   connection->scope = (struct scope){find_facts, find_user_memory};
   connection->process = process_open_channel(&connection->channel);
   if (connection->process)
      return connection;
   free(connection);
   return NULL;
}

void
connection_destroy(struct connection *connection)
{
   process_close_channel(connection->process, &connection->channel);
   free(connection->mappings);
   free(connection);
}
