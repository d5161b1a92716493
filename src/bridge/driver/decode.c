/* SPDX-License-Identifier: MIT */

/*
 * Whatever the driver takes a size, an index or an address from is copied out of the message before
 * it is checked. Only texels, vertices and indices stay where the program can still change them.
 */

#include "bridge/driver/decode.h"

#include <inttypes.h>
#include <string.h>

#include "bridge/driver/heap.h"
#include "util/macros.h"

/* An output's size comes with no bytes to back it. The largest is a Direct3D 9 buffer. */
#define MAX_OUTPUT_B (1u << 30)

/* A shader's size may be one of its own tokens, which is then read before the size is known. */
#define SHADER_SLACK_B 8

struct decoder {
   struct server *server;
   struct cursor cursor;
   struct binder binder;
};

/* A member within its structure. The direction is SCHEMA_OUT, SCHEMA_INOUT or 0. */
struct place {
   const struct schema_member *member;
   char *owner;
   void *outer;
   unsigned direction;
};

static inline bool
take(struct decoder *decoder, void *to, size_t size_B)
{
   const void *from = cursor_take(&decoder->cursor, size_B, decoder->binder.error);

   return from && memcpy(to, from, size_B);
}

static bool
add_output(struct decoder *decoder, void *address, size_t size_B)
{
   struct bridge_outputs *outputs = &decoder->server->outputs;

   if (outputs->count == BRIDGE_MAX_OUTPUTS)
      return error_set(decoder->binder.error, "it has too many outputs");
   outputs->list[outputs->count++] = (struct bridge_output){address, size_B};
   return true;
}

static inline bool
decode_plain(struct decoder *decoder, unsigned direction, void *address, size_t size_B)
{
   return (direction == SCHEMA_OUT || take(decoder, address, size_B)) &&
          (!direction || add_output(decoder, address, size_B));
}

static bool decode_members(struct decoder *decoder, const struct schema_type *type, char *owner,
                           void *outer, unsigned direction);

static bool
decode_elements(struct decoder *decoder, const struct place *place, char *address, uint64_t count)
{
   const struct schema_type *type = place->member->type;
   uint64_t number;

   if (bridge_is_plain(type))
      return decode_plain(decoder, place->direction, address, count * type->size_B);

   for (; count--; address += type->size_B) {
      if (type->kind == SCHEMA_STRUCT) {
         if (!decode_members(decoder, type, address, place->owner, place->direction))
            return false;
      } else if (!take(decoder, &number, sizeof(number))) {
         return false;
      } else if (type->kind != SCHEMA_HANDLE) {
         schema_store(type, address, number);
      } else if (!bind_handle(&decoder->binder, place->member, number, (void **)address)) {
         return false;
      }
   }
   return true;
}

static bool
check_size(struct decoder *decoder, uint64_t given_B, uint64_t needed_B)
{
   return given_B == needed_B ||
          error_set(decoder->binder.error, "it needs %" PRIu64 " bytes, not %" PRIu64, needed_B,
                    given_B);
}

static const void *
take_bytes(struct decoder *decoder, uint64_t *size_B)
{
   struct cursor *cursor = &decoder->cursor;
   struct error *error = decoder->binder.error;

   if (!take(decoder, size_B, sizeof(*size_B)) ||
       !cursor_take(cursor, -(size_t)(cursor->at - cursor->start) % BRIDGE_ALIGNMENT_B, error))
      return NULL;
   return cursor_take(cursor, *size_B, error);
}

static void *
allocate(struct decoder *decoder, const struct place *place, uint64_t count, size_t element_B)
{
   const struct cursor *cursor = &decoder->cursor;

   /* Each element of an input takes a byte at least, which bounds what a message can cost. */
   if (count > (place->direction == SCHEMA_OUT ? MAX_OUTPUT_B / element_B
                                               : (size_t)(cursor->end - cursor->at))) {
      error_set(decoder->binder.error, "%" PRIu64 " elements are too many", count);
      return NULL;
   }
   return server_scratch(decoder->server, count * element_B, decoder->binder.error);
}

static bool
decode_output_bytes(struct decoder *decoder, const struct place *place, uint64_t size_B,
                    void **pointer)
{
   *pointer = allocate(decoder, place, size_B, 1);
   return *pointer && add_output(decoder, *pointer, size_B);
}

static bool
decode_counted_bytes(struct decoder *decoder, const struct place *place, void **pointer)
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
decode_lasting_memory(struct decoder *decoder, const struct region *region, void **pointer)
{
   uint64_t offset_B;

   if (!take(decoder, &offset_B, sizeof(offset_B)))
      return false;
   *pointer = heap_address(offset_B, region_extent_B(region));
   return *pointer || error_set(decoder->binder.error, "it is not in the shared memory");
}

static bool
decode_memory(struct decoder *decoder, const struct place *place, bool is_given, void **pointer)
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
decode_pointer(struct decoder *decoder, const struct place *place, void **pointer)
{
   const struct schema_member *member = place->member;
   uint8_t is_given;

   *pointer = NULL;
   if (!take(decoder, &is_given, 1))
      return false;
   if (!is_given && bind_may_be_null(member, place->owner))
      return true;
   if (member->memory)
      return decode_memory(decoder, place, is_given, pointer);
   if (!is_given)
      return error_set(decoder->binder.error, "it is missing");
   if (member->type->kind == SCHEMA_BYTES)
      return decode_counted_bytes(decoder, place, pointer);

   const uint64_t count = member->count ? member->count(place->owner) : 1;

   /* A structure of outputs alone takes no byte. */
   *pointer = member->count
                 ? allocate(decoder, place, count, member->type->size_B)
                 : server_scratch(decoder->server, member->type->size_B, decoder->binder.error);
   return *pointer && decode_elements(decoder, place, *pointer, count);
}

static bool
decode_member(struct decoder *decoder, const struct place *place)
{
   const struct schema_member *member = place->member;
   void *address = place->owner + member->offset_B;

   if (!schema_is_recorded(member))
      return bind_unrecorded(&decoder->binder, member, place->owner);
   if (member->when && !member->when(place->owner))
      return true;
   if (member->flags & SCHEMA_POINTER)
      return decode_pointer(decoder, place, address);
   return decode_elements(decoder, place, address, MAX2(member->length, 1));
}

static bool
decode_members(struct decoder *decoder, const struct schema_type *type, char *owner, void *outer,
               unsigned direction)
{
   for (unsigned i = 0; i < type->member_count; i++) {
      const struct schema_member *member = &type->members[type->order[i]];
      const unsigned own = member->flags & (SCHEMA_OUT | SCHEMA_INOUT);

      if (!decode_member(decoder, &(struct place){member, owner, outer, own ? own : direction}))
         return error_prefix(decoder->binder.error, "%s", member->name);
   }
   return true;
}

bool
decode_call(struct server *server, const struct schema_call *call, struct cursor *cursor,
            struct binding *binding, struct error *error)
{
   struct decoder decoder = {server, *cursor, {server->session, binding, error}};
   uint64_t target = 0;
   const bool has_target = take(&decoder, &target, sizeof(target));

   if (!bind_begin(&decoder.binder, call, target) || !has_target)
      return false;

   binding->arguments = server_scratch(server, call->arguments->size_B, error);
   if (!binding->arguments ||
       !decode_members(&decoder, call->arguments, binding->arguments, NULL, 0))
      return false;

   /* The target came twice, and the driver's function is that of the first. */
   if (call->table &&
       schema_call_target(call, binding->arguments) != server->session->target->key.handle)
      return error_set(error, "it names two targets");
   return bind_finish(&decoder.binder);
}
