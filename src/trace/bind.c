/* SPDX-License-Identifier: MIT */

#include "trace/bind.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>

#include "util/ralloc.h"

/* A member's place. The value is NULL if it is null or left out. */
struct place {
   const struct schema_member *member;
   const struct value *value;
   char *owner;
   void *outer;
};

/* Persistent memory and tables can come before the handle that they belong to. */
static struct object *
created_object(struct binder *binder, const struct schema_type *type)
{
   schema_foreach_member(member, type) {
      struct object *object = NULL;

      if (member->flags & SCHEMA_CREATES) {
         object = object_create(binder->session, member->type);
         binder->binding->size_call = member->size_call;
         binder->binding->creates = true;
      } else if (member->type->kind == SCHEMA_STRUCT) {
         object = created_object(binder, member->type);
      }
      if (binder->binding->creates)
         return object;
   }
   return NULL;
}

bool
bind_handle(struct binder *binder, const struct schema_member *member, uint64_t id, void **address)
{
   struct session *session = binder->session;
   struct object *object = id ? session_find_id(session, id) : NULL;
   const char *kind = member->type->name;

   if (member->flags & SCHEMA_CREATES) {
      session->created->id = id;
      binder->binding->created_handle = address;
      return (id && !object) ||
             error_set(binder->error, "the new %s needs a handle that is not in use", kind);
   }
   if (!id && (member->flags & SCHEMA_DESTROYS)) {
      binder->binding->destroys_nothing = true;
      return true;
   }
   if (!id)
      return (member->flags & SCHEMA_OPTIONAL) || error_set(binder->error, "it needs a %s", kind);
   if (!object)
      return error_set(binder->error, "%s %" PRIu64 " does not exist", kind, id);
   if (object->kind != member->type && strcmp(kind, "any") != 0)
      return error_set(binder->error, "it needs a %s, not a %s", kind, object->kind->name);
   if (object != session->target && object->owner != session->target)
      return error_set(binder->error, "%s %" PRIu64 " belongs to another device", kind, id);

   if (member->flags & SCHEMA_DESTROYS)
      session->destroyed = object;
   if (object->repeats)
      binder->binding->query = object;
   session->recent[id % SESSION_RECENT] = object;
   *address = object->key.handle;
   return true;
}

static bool bind_members(struct binder *binder, const struct schema_type *type,
                         const struct value *structure, char *owner, void *outer);

static bool
bind_element(struct binder *binder, const struct place *place, const struct value *value,
             void *address)
{
   const struct schema_type *type = place->member->type;
   uint64_t number = value ? value->number : 0;

   if (type->kind == SCHEMA_STRUCT)
      return bind_members(binder, type, value, address, place->owner);
   if (type->kind == SCHEMA_HANDLE)
      return bind_handle(binder, place->member, number, address);
   schema_store(type, address, number);
   return true;
}

static bool
bind_list(struct binder *binder, const struct place *place, uint64_t count, char *address)
{
   const struct value *element = place->value ? place->value->child : NULL;

   for (uint64_t i = 0; i < count; i++, element = element ? element->next : NULL) {
      if (!bind_element(binder, place, element, address + i * place->member->type->size_B))
         return error_prefix(binder->error, "element %" PRIu64, i);
   }
   return true;
}

static bool
check_count(struct binder *binder, const struct value *value, uint64_t count, const char *unit)
{
   uint64_t given = value ? value->number : 0;

   return given == count ||
          error_set(binder->error, "it needs %" PRIu64 " %s, not %" PRIu64, count, unit, given);
}

static bool
bind_memory(struct binder *binder, const struct place *place, void **pointer)
{
   struct region region;

   if (!place->member->memory(&binder->session->scope, place->owner, place->outer, &region,
                              binder->error) ||
       !check_count(binder, place->value, region_size_B(&region), "bytes"))
      return false;

   if (!place->value)
      return true;
   region_set_packed_pitches(&region);
   *pointer = call_load_bytes(binder->call, place->value, binder->error);
   if (!*pointer || !region.persistent)
      return *pointer;

   *pointer = ralloc_memdup(binder->session->created, *pointer, place->value->number);
   return *pointer || error_no_memory(binder->error);
}

static bool
bind_counted_bytes(struct binder *binder, const struct place *place, void **pointer)
{
   const struct schema_member *member = place->member;

   /* A shader's size may be one of its own tokens. */
   if (!(member->flags & SCHEMA_SHADER) &&
       !check_count(binder, place->value, member->count(place->owner), "bytes"))
      return false;

   *pointer = call_load_bytes(binder->call, place->value, binder->error);
   return *pointer && check_count(binder, place->value, member->count(place->owner), "bytes");
}

static bool
bind_bytes(struct binder *binder, const struct place *place, void **pointer)
{
   const struct schema_member *member = place->member;

   if (!(member->memory ? bind_memory : bind_counted_bytes)(binder, place, pointer))
      return false;

   if (member->flags & SCHEMA_OUT) {
      binder->binding->captured_data = place->value;
      binder->binding->data = memset(*pointer, 0, place->value->number);
   }
   return true;
}

bool
bind_may_be_null(const struct schema_member *member, const void *owner)
{
   /* An array of optional handles is itself needed. */
   return ((member->flags & SCHEMA_OPTIONAL) && member->type->kind != SCHEMA_HANDLE) ||
          (member->count && !(member->flags & SCHEMA_SHADER) && !member->count(owner));
}

static bool
bind_pointer(struct binder *binder, const struct place *place, void **pointer)
{
   const struct schema_member *member = place->member;
   bool is_bytes = member->type->kind == SCHEMA_BYTES;
   uint64_t count = member->count && !is_bytes ? member->count(place->owner) : 1;

   if (!place->value) {
      if (bind_may_be_null(member, place->owner))
         return true;
      if (member->memory)
         return bind_memory(binder, place, pointer);
      if (!(member->flags & SCHEMA_OUT) || is_bytes || member->count)
         return error_set(binder->error, "it is missing");
   }
   if (is_bytes)
      return bind_bytes(binder, place, pointer);
   if (member->count && !check_count(binder, place->value, count, "elements"))
      return false;

   /* Whoever wants a first element looks for NULL. */
   if (!count)
      return true;
   *pointer = call_allocate(binder->call, count * member->type->size_B, binder->error);
   return *pointer && (member->count ? bind_list(binder, place, count, *pointer)
                                     : bind_element(binder, place, place->value, *pointer));
}

bool
bind_unrecorded(struct binder *binder, const struct schema_member *member, char *owner)
{
   struct object *object = binder->session->created;
   const struct schema_type *type = member->type;
   void **address = (void **)(owner + member->offset_B);

   if (member->when && !member->when(owner)) {
      binder->binding->tables_passed += type->kind == SCHEMA_TABLE;
      return true;
   }
   if (type->kind == SCHEMA_COOKIE) {
      *address = object ? object->runtime_handle : NULL;
      return true;
   }
   *address = rzalloc_size(object, type->size_B);
   object->tables[object->tables[0].schema != NULL] = (struct object_table){type->table, *address};
   return *address || error_no_memory(binder->error);
}

static bool
bind_member(struct binder *binder, const struct place *place)
{
   const struct schema_member *member = place->member;
   void *address = place->owner + member->offset_B;

   if (!schema_is_recorded(member))
      return bind_unrecorded(binder, member, place->owner);
   if (member->when && !member->when(place->owner))
      return !place->value || error_set(binder->error, "the other members give it no meaning");
   if (member->flags & SCHEMA_POINTER)
      return bind_pointer(binder, place, address);
   if (!member->length)
      return bind_element(binder, place, place->value, address);
   if (place->value && place->value->number > member->length)
      return check_count(binder, place->value, member->length, "elements");
   return bind_list(binder, place, member->length, address);
}

static bool
bind_members(struct binder *binder, const struct schema_type *type, const struct value *structure,
             char *owner, void *outer)
{
   for (unsigned i = 0; i < type->member_count; i++) {
      const struct schema_member *member = &type->members[type->order[i]];
      const struct value *value = value_find(structure, member);
      const struct place place = {member, value && value->kind ? value : NULL, owner, outer};

      if (!bind_member(binder, &place))
         return error_prefix(binder->error, "%s", member->name);
   }
   return true;
}

static uint64_t
target_id(const struct call *call)
{
   const struct schema_member *member = call->schema->arguments->members;
   const struct value *value = value_find(&call->arguments, member);

   if (member->flags & SCHEMA_POINTER)
      value = value_find(value, member->type->members);
   return value ? value->number : 0;
}

static bool
find_target(struct session *session, const struct schema_call *call, uint64_t id,
            struct error *error)
{
   const struct schema_member *member = call->arguments->members;

   if (member->flags & SCHEMA_POINTER)
      member = member->type->members;

   /* Most calls go where the last one went. */
   if (!session->target || session->target->id != id)
      session->target = session_find_id(session, id);
   if (session->target && session->target->kind == member->type)
      return true;
   return error_set(error, "%s: %s %" PRIu64 " does not exist", member->name, member->type->name,
                    id);
}

/*
 * Shared memory goes by its resource's handle, and after a rotation outlives that resource, so no
 * handle may come twice. These count down from the top, where the process has no addresses.
 */
static HANDLE
new_runtime_handle(void)
{
   static atomic_uintptr_t last;

   /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
   return (HANDLE)--last;
}

bool
bind_begin(struct binder *binder, const struct schema_call *call, uint64_t target)
{
   struct session *session = binder->session;

   *binder->binding = (struct binding){0};
   session->created = session->destroyed = NULL;
   if (!call->table)
      session->target = NULL;
   else if (!find_target(session, call, target, binder->error))
      return false;
   if (!(call->arguments->flags & SCHEMA_CREATES))
      return true;

   session->created = created_object(binder, call->arguments);
   if (!session->created)
      return error_no_memory(binder->error);
   session->created->runtime_handle = new_runtime_handle();
   return true;
}

bool
bind_finish(const struct binder *binder)
{
   const struct object *created = binder->session->created;

   /* A device has a table of its own and, from Direct3D 10 on, DXGI's. */
   if (binder->binding->tables_passed && !created->tables[1].schema && created->device)
      return error_set(binder->error, "Weft %s has no table of calls for this Interface",
                       WEFT_VERSION);
   return true;
}

bool
bind_call(struct session *session, struct call *call, struct binding *binding, struct error *error)
{
   struct binder binder = {session, binding, error, call};
   const struct schema_type *type = call->schema->arguments;

   if (!bind_begin(&binder, call->schema, call->schema->table ? target_id(call) : 0))
      return false;

   binding->arguments = call_allocate(call, type->size_B, error);
   return binding->arguments &&
          bind_members(&binder, type, &call->arguments, binding->arguments, NULL) &&
          bind_finish(&binder);
}
