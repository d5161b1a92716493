/* SPDX-License-Identifier: MIT */

/*
 * Whatever the driver takes a size, an index or an address from is copied out of the message before
 * it is checked. Only texels, vertices and indices stay where the program can still change them.
 */

#include "bridge/driver/decode.h"

#include <inttypes.h>
#include <string.h>

#include "bridge/driver/heap.h"
#include "bridge/walk.h"

/* An output's size comes with no bytes to back it. The largest is a Direct3D 9 buffer. */
#define MAX_OUTPUT_B (1u << 30)

/* A shader's size may be one of its own tokens, which is then read before the size is known. */
#define SHADER_SLACK_B 8

struct walker {
   struct server *server;
   struct cursor cursor;
   struct binder binder;
};

/* What the rare kinds of member need of a step, which itself must not leave the registers. */
struct place {
   const struct schema_member *member;
   char *owner;
   void *outer;
   unsigned direction;
};

WALK_INLINE bool
take(struct walker *decoder, void *to, size_t size_B)
{
   const void *from = cursor_take(&decoder->cursor, size_B, decoder->binder.error);

   if (from)
      memcpy(to, from, size_B);
   return from;
}

static bool
add_output(struct walker *decoder, void *address, size_t size_B)
{
   struct bridge_outputs *outputs = &decoder->server->outputs;

   if (outputs->count == BRIDGE_MAX_OUTPUTS)
      return error_set(decoder->binder.error, "it has too many outputs");
   outputs->list[outputs->count++] = (struct bridge_output){address, size_B};
   return true;
}

WALK_INLINE bool
decode_plain(struct walker *decoder, unsigned direction, void *address, size_t size_B)
{
   return (direction == SCHEMA_OUT || take(decoder, address, size_B)) &&
          (!direction || add_output(decoder, address, size_B));
}

WALK_INLINE bool
decode_handle(struct walker *decoder, const struct walk_step *step, void **address)
{
   const struct session *session = decoder->binder.session;
   uint64_t id;

   if (!take(decoder, &id, sizeof(id)))
      return false;

   const struct object *object = session_find_recent(session, id);

   if (!(step->flags & (SCHEMA_CREATES | SCHEMA_DESTROYS)) && object &&
       object->kind == step->member->type &&
       (object == session->target || object->owner == session->target)) {
      *address = object->key.handle;
      return true;
   }
   return bind_handle(&decoder->binder, step->member, id, address);
}

WALK_INLINE bool
decode_elements(struct walker *decoder, const struct walk_step *step, char *address, uint64_t count)
{
   bool done = true;

   if (step->is_plain)
      return decode_plain(decoder, walk_direction(step), address, count * step->element_B);

   for (; count-- && done; address += step->element_B) {
      if (step->kind == SCHEMA_HANDLE)
         done = decode_handle(decoder, step, (void **)address);
      else if (step->kind == SCHEMA_STRUCT)
         done = step->walk_inner(decoder, step->member->type, address, step->owner,
                                 walk_direction(step));
      else
         done = take(decoder, address, sizeof(size_t));
   }
   return done;
}

static bool
check_size(struct walker *decoder, uint64_t given_B, uint64_t needed_B)
{
   return given_B == needed_B ||
          error_set(decoder->binder.error, "it needs %" PRIu64 " bytes, not %" PRIu64, needed_B,
                    given_B);
}

static const void *
take_bytes(struct walker *decoder, uint64_t *size_B)
{
   struct cursor *cursor = &decoder->cursor;
   struct error *error = decoder->binder.error;

   if (!take(decoder, size_B, sizeof(*size_B)) ||
       !cursor_take(cursor, -(size_t)(cursor->at - cursor->start) % BRIDGE_ALIGNMENT_B, error))
      return NULL;
   return cursor_take(cursor, *size_B, error);
}

WALK_INLINE void *
allocate(struct walker *decoder, unsigned direction, uint64_t count, size_t element_B)
{
   const struct cursor *cursor = &decoder->cursor;

   /* Each element of an input takes a byte at least, which bounds what a message can cost. */
   if (count >
       (direction == SCHEMA_OUT ? MAX_OUTPUT_B / element_B : (size_t)(cursor->end - cursor->at))) {
      error_set(decoder->binder.error, "%" PRIu64 " elements are too many", count);
      return NULL;
   }
   return server_scratch(decoder->server, count * element_B, decoder->binder.error);
}

static bool
decode_output_bytes(struct walker *decoder, const struct place *place, uint64_t size_B,
                    void **pointer)
{
   *pointer = allocate(decoder, place->direction, size_B, 1);
   return *pointer && add_output(decoder, *pointer, size_B);
}

static bool
decode_counted_bytes(struct walker *decoder, const struct place *place, void **pointer)
{
   if (place->direction == SCHEMA_OUT)
      return decode_output_bytes(decoder, place, place->member->count(place->owner), pointer);

   uint64_t size_B;
   const void *bytes = take_bytes(decoder, &size_B);

   *pointer = bytes
                 ? server_scratch(decoder->server, size_B + SHADER_SLACK_B, decoder->binder.error)
                 : NULL;
   if (!*pointer)
      return false;
   memcpy(*pointer, bytes, size_B);
   return check_size(decoder, size_B, place->member->count(place->owner)) &&
          (!place->direction || add_output(decoder, *pointer, size_B));
}

static bool
decode_lasting_memory(struct walker *decoder, const struct region *region, void **pointer)
{
   uint64_t offset_B;

   if (!take(decoder, &offset_B, sizeof(offset_B)))
      return false;
   *pointer = heap_address(offset_B, region_extent_B(region));
   return *pointer || error_set(decoder->binder.error, "it is not in the shared memory");
}

static bool
decode_memory(struct walker *decoder, const struct place *place, bool is_given, void **pointer)
{
   struct region region;
   uint64_t size_B;

   if (!place->member->memory(&decoder->binder.session->scope, place->owner, place->outer, &region,
                              decoder->binder.error))
      return false;
   if (!is_given)
      return check_size(decoder, 0, region_size_B(&region));
   if (place->direction)
      return decode_output_bytes(decoder, place, region_size_B(&region), pointer);
   if (region.persistent)
      return decode_lasting_memory(decoder, &region, pointer);

   *pointer = (void *)take_bytes(decoder, &size_B);
   region_set_packed_pitches(&region);
   return *pointer && check_size(decoder, size_B, region_size_B(&region));
}

static bool
decode_bytes_or_null(struct walker *decoder, const struct place *place, bool is_given,
                     void **pointer)
{
   *pointer = NULL;
   if (!is_given && bind_may_be_null(place->member, place->owner))
      return true;
   if (place->member->memory)
      return decode_memory(decoder, place, is_given, pointer);
   return is_given ? decode_counted_bytes(decoder, place, pointer)
                   : error_set(decoder->binder.error, "it is missing");
}

WALK_INLINE bool
decode_pointer(struct walker *decoder, const struct walk_step *step, void **pointer)
{
   uint8_t is_given;

   if (!take(decoder, &is_given, 1))
      return false;
   if (!is_given || step->kind == SCHEMA_BYTES) {
      const struct place place = {step->member, step->owner, step->outer, walk_direction(step)};

      return decode_bytes_or_null(decoder, &place, is_given, pointer);
   }

   const uint64_t count = step->has_count ? step->member->count(step->owner) : 1;

   /* Whoever wants a first element looks for NULL. */
   *pointer = NULL;
   if (!count)
      return true;

   /* A structure of outputs alone takes no byte. */
   *pointer = step->has_count
                 ? allocate(decoder, walk_direction(step), count, step->element_B)
                 : server_scratch(decoder->server, step->element_B, decoder->binder.error);
   return *pointer && decode_elements(decoder, step, *pointer, count);
}

WALK_INLINE bool
walk_member(struct walker *decoder, const struct walk_step step)
{
   void *address = step.owner + step.offset_B;
   bool done;

   if (step.kind >= SCHEMA_COOKIE)
      done = bind_unrecorded(&decoder->binder, step.member, step.owner);
   else if (step.has_condition && !step.member->when(step.owner))
      done = true;
   else if (step.flags & SCHEMA_POINTER)
      done = decode_pointer(decoder, &step, address);
   else
      done = decode_elements(decoder, &step, address, step.length);
   return done || error_prefix(decoder->binder.error, "%s", step.member->name);
}

#include "ddi_walk.h"

bool
decode_call(struct server *server, const struct schema_call *call, struct cursor *cursor,
            struct binding *binding, struct error *error)
{
   struct walker decoder = {server, *cursor, {server->session, binding, error}};
   uint64_t target = 0;
   const bool has_target = take(&decoder, &target, sizeof(target));

   if (!bind_begin(&decoder.binder, call, target) || !has_target)
      return false;

   binding->arguments = server_scratch(server, call->arguments->size_B, error);
   if (!binding->arguments ||
       !walk_calls[call - schema_calls](&decoder, call->arguments, binding->arguments, NULL, 0))
      return false;

   /* The target came twice, and the driver's function is that of the first. */
   if (call->table &&
       schema_call_target(call, binding->arguments) != server->session->target->key.handle)
      return error_set(error, "it names two targets");
   return !binding->creates || bind_finish(&decoder.binder);
}
