/* SPDX-License-Identifier: MIT */

#include "trace/session.h"

#include <string.h>
#include <sys/mman.h>

#include "ddi_schema.h"
#include "trace/rules.h"
#include "util/hash_table.h"
#include "util/ralloc.h"
#include "util/set.h"

static uint32_t
hash_key(const void *pointer)
{
   const struct object_key *key = pointer;

   return ((uintptr_t)key->device + (uintptr_t)key->handle) * 0x9e3779b97f4a7c15 >> 32;
}

static bool
same_key(const void *a, const void *b)
{
   return !memcmp(a, b, sizeof(struct object_key));
}

static const struct facts *
find_facts(struct scope *scope, const void *handle)
{
   const struct object *object = session_find((struct session *)scope, handle);

   return object ? &object->facts : NULL;
}

static struct user_memory *
find_user_memory(struct scope *scope)
{
   return &((struct session *)scope)->target->device->user;
}

struct session *
session_create(void)
{
   struct session *session = rzalloc(NULL, struct session);

   if (!session)
      return NULL;

   session->by_handle = _mesa_set_create(session, hash_key, same_key);
   session->by_id = _mesa_hash_table_u64_create(session);
   session->rules = rzalloc_array(session, struct session_rules, SCHEMA_CALL_COUNT);
   if (!session->by_handle || !session->by_id || !session->rules) {
      ralloc_free(session);
      return NULL;
   }
   session->scope = (struct scope){find_facts, find_user_memory};
   list_inithead(&session->adapters);
   return session;
}

void
session_destroy(struct session *session)
{
   ralloc_free(session);
}

struct object *
session_find(const struct session *session, const void *handle)
{
   struct object *target = session->target;

   if (target && target->key.handle == handle)
      return target;

   const struct object_key key = {target, (void *)handle};
   const struct set_entry *entry = _mesa_set_search(session->by_handle, &key);

   return entry ? (struct object *)entry->key : NULL;
}

struct object *
session_find_id(const struct session *session, uint64_t id)
{
   return _mesa_hash_table_u64_search(session->by_id, id);
}

static void
release_device(void *pointer)
{
   struct device_state *device = pointer;

   for (unsigned i = 0; i < USER_SLOTS; i++) {
      if (device->reserved[i])
         munmap(device->reserved[i], USER_MEMORY_B);
   }
   weft_destroy_kernel(device->kernel);
}

struct object *
object_create(struct session *session, const struct schema_type *kind)
{
   struct object *object = rzalloc(session, struct object);

   if (!object)
      return NULL;

   object->kind = kind;
   object->owner = session->target;
   object->key.device = session->target && session->target->device ? session->target : NULL;
   list_inithead(&object->children);
   list_inithead(&object->mappings);
   list_inithead(&object->contents);
   if (strcmp(kind->name, "device") != 0)
      return object;

   object->device = rzalloc(object, struct device_state);
   if (!object->device) {
      ralloc_free(object);
      return NULL;
   }
   list_inithead(&object->device->mappings);
   list_inithead(&object->device->shared);
   ralloc_set_destructor(object->device, release_device);
   return object;
}

bool
object_add(struct session *session, struct object *object)
{
   list_addtail(&object->link, object->owner ? &object->owner->children : &session->adapters);
   session->resources_B += object->size_B;
   _mesa_hash_table_u64_insert(session->by_id, object->id, object);
   return _mesa_set_add(session->by_handle, &object->key) && session_find_id(session, object->id);
}

void
object_forget_handle(struct session *session, struct object *object)
{
   struct set_entry *entry = _mesa_set_search(session->by_handle, &object->key);

   if (entry && entry->key == &object->key)
      _mesa_set_remove(session->by_handle, entry);
}

static void
mapping_remove(struct mapping *mapping)
{
   list_del(&mapping->device_link);
   list_del(&mapping->resource_link);
   ralloc_free(mapping);
}

void
object_remove(struct session *session, struct object *object)
{
   list_for_each_entry_safe(struct object, child, &object->children, link)
      object_remove(session, child);

   list_for_each_entry_safe(struct mapping, mapping, &object->mappings, resource_link)
      mapping_remove(mapping);

   if (session->target == object)
      session->target = NULL;
   if (session_find_recent(session, object->id))
      session->recent[object->id % SESSION_RECENT] = NULL;
   session->resources_B -= object->size_B;
   list_del(&object->link);
   object_forget_handle(session, object);
   _mesa_hash_table_u64_remove(session->by_id, object->id);
   ralloc_free(object);
}

void *
object_function(const struct object *object, const struct schema_call *call)
{
   for (unsigned i = 0; i < OBJECT_MAX_TABLES; i++) {
      if (object->tables[i].schema == call->table)
         return object->tables[i].functions[call->slot];
   }
   return NULL;
}

const struct schema_call *
object_find_call(const struct object *object, const char *name)
{
   for (unsigned i = 0; i < OBJECT_MAX_TABLES && object->tables[i].schema; i++) {
      const struct schema_table *table = object->tables[i].schema;

      for (const struct schema_call *call = table->calls; call < table->calls + table->count;
           call++) {
         if (!strcmp(strchr(call->name, '.') + 1, name) && object_function(object, call))
            return call;
      }
   }
   return NULL;
}

bool
mapping_add(struct session *session, struct mapping mapping)
{
   if (!mapping.resource || !mapping.memory)
      return true;

   session->mapped = ralloc_memdup(mapping.resource, &mapping, sizeof(mapping));
   if (session->mapped) {
      list_add(&session->mapped->device_link, &session->target->device->mappings);
      list_add(&session->mapped->resource_link, &mapping.resource->mappings);
   }
   return session->mapped;
}

void
mapping_end(struct session *session, struct mapping *mapping)
{
   struct mapping *older =
      mapping_find(session, mapping->resource->key.handle, mapping->subresource, 1);

   if (older) {
      char *a = older->memory, *b = mapping->memory;

      *older = (struct mapping){
         .device_link = older->device_link,
         .resource_link = older->resource_link,
         .resource = older->resource,
         .kind = older->kind,
         .memory = MIN2(a, b),
         .region =
            region_of_bytes(MAX2(a + older->region.row_B, b + mapping->region.row_B) - MIN2(a, b)),
         .written = older->written || mapping->written,
         .contents = older->contents,
      };
   }
   mapping_remove(mapping);
}

struct mapping *
mapping_find(const struct session *session, const void *resource, UINT subresource, UINT age)
{
   const struct object *object = session_find(session, resource);

   if (!object)
      return NULL;

   list_for_each_entry(struct mapping, mapping, &object->mappings, resource_link) {
      if (mapping->subresource == subresource && !age--)
         return mapping;
   }
   return NULL;
}
