/* SPDX-License-Identifier: MIT */

#include "trace/perform.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <string.h>

#include "util/ralloc.h"

/* Of a call that gives the size of private memory. */
#define MAX_SIZE_ARGUMENTS 8

struct session *
perform_start(const struct weft_options *options)
{
   struct session *session = session_create();

   if (session) {
      session->options = options;
      session->extension = weft_extension();
      session->extension9 = weft_d3d9_extension();
   }
   return session;
}

static void destroy_children(struct session *session, struct list_head *children);

static const struct schema_call *
find_destroy_call(const struct object *target, const struct schema_type *kind)
{
   for (unsigned i = 0; i < OBJECT_MAX_TABLES && target->tables[i].schema; i++) {
      const struct schema_table *table = target->tables[i].schema;

      for (const struct schema_call *call = table->calls; call < table->calls + table->count;
           call++) {
         schema_foreach_member(member, call->arguments) {
            if ((member->flags & SCHEMA_DESTROYS) && member->type == kind)
               return call;
         }
      }
   }
   return NULL;
}

/* The call that destroys an object takes its device, if it has one, and then the object. */
static void
destroy_object(struct session *session, struct object *object)
{
   const struct object *target = object->key.device ? object->owner : object;
   const struct schema_call *call = find_destroy_call(target, object->kind);
   void *arguments[] = {target->key.handle, object->key.handle};

   destroy_children(session, &object->children);
   if (call)
      call->invoke(object_function(target, call), arguments);
   object_remove(session, object);
}

static void
destroy_children(struct session *session, struct list_head *children)
{
   while (!list_is_empty(children))
      destroy_object(session, list_last_entry(children, struct object, link));
}

void
perform_finish(struct session *session)
{
   destroy_children(session, &session->adapters);
   session_destroy(session);
}

/* A size call's parameters are among those of the call that creates, and known by their types. */
static bool
allocate_private_memory(struct session *session, const struct schema_call *call,
                        const struct binding *binding, struct error *error)
{
   const struct schema_call *size_call = object_find_call(session->target, binding->size_call);
   void *arguments[MAX_SIZE_ARGUMENTS] = {0};

   schema_foreach_member(wanted, size_call->arguments) {
      schema_foreach_member(given, call->arguments) {
         if (given->type == wanted->type)
            memcpy((char *)arguments + wanted->offset_B,
                   (char *)binding->arguments + given->offset_B, sizeof(void *));
      }
   }

   size_t size_B = size_call->invoke(object_function(session->target, size_call), arguments);

   session->created->key.handle = rzalloc_size(session->created, size_B);
   return session->created->key.handle || error_no_memory(error);
}

static bool
check_user_ranges(struct session *session, const struct schema_call *call, void *arguments,
                  struct error *error)
{
   struct user_range ranges[USER_SLOTS];

   if (!rule_user_ranges(session, call, arguments, ranges))
      return true;
   for (unsigned i = 0; i < USER_SLOTS; i++) {
      if (ranges[i].size_B && !user_range_is_valid(&ranges[i]))
         return error_set(error, "it reads outside the %u bytes that user memory can have",
                          USER_MEMORY_B);
   }
   return true;
}

static bool
prepare(struct session *session, const struct schema_call *call, const struct rule *rule,
        const struct binding *binding, struct error *error)
{
   struct object *created = session->created;

   if ((rule->prepare && !rule->prepare(session, binding->arguments, error)) ||
       !check_user_ranges(session, call, binding->arguments, error) ||
       (binding->size_call && !created->key.handle &&
        !allocate_private_memory(session, call, binding, error)))
      return false;

   if (created)
      *binding->created_handle = binding->size_call ? created->key.handle : created->runtime_handle;

   struct mapping *mapping = rule->unmaps ? rule->unmaps(session, binding->arguments) : NULL;

   if (mapping)
      mapping_end(session, mapping);
   if (session->destroyed)
      destroy_children(session, &session->destroyed->children);
   return true;
}

static void
discard_created(struct session *session)
{
   ralloc_free(session->created);
   session->created = NULL;
}

bool
perform_call(struct session *session, const struct schema_call *call, const struct binding *binding,
             struct performance *done, struct error *error)
{
   void *function =
      session->target ? object_function(session->target, call) : dlsym(RTLD_DEFAULT, call->name);

   if (!function)
      error_set(error, "the %s has no such call",
                session->target ? session->target->kind->name : "driver");
   if (!function || !prepare(session, call, rule_of(session, call), binding, error)) {
      discard_created(session);
      return false;
   }

   session->reported = S_OK;
   session->mapped = NULL;
   weft_clear_error();
   done->returned = call->invoke(function, binding->arguments);
   done->result = call->returns_hresult ? (HRESULT)done->returned : session->reported;

   if (session->destroyed) {
      object_remove(session, session->destroyed);
      return true;
   }
   if (FAILED(done->result)) {
      discard_created(session);
      return true;
   }
   if (session->created)
      session->created->key.handle = *binding->created_handle;
   return ((!session->created || object_add(session, session->created)) &&
           rule_track(session, call, binding->arguments)) ||
          error_no_memory(error);
}

bool
perform_fill_user_memory(const struct device_state *device, uint64_t slot,
                         const struct user_range *range, const void *data, struct error *error)
{
   if (slot >= USER_SLOTS || !device->user.slots[slot].memory)
      return error_set(error, "slot %" PRIu64 " is not bound to user memory", slot);
   if (!user_range_is_valid(range))
      return error_set(error, "it goes beyond the %u bytes that user memory can have",
                       USER_MEMORY_B);
   if (range->size_B)
      memcpy((char *)device->reserved[slot] + range->offset_B, data, range->size_B);
   return true;
}
