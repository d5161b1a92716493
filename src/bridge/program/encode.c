/* SPDX-License-Identifier: MIT */

#include "bridge/program/encode.h"

#include <assert.h>

/* A member within its structure. The direction is SCHEMA_OUT, SCHEMA_INOUT or 0. */
struct place {
   const struct schema_member *member;
   char *owner;
   void *outer;
   unsigned direction;
};

static inline void
put_number(struct encoding *encoding, uint64_t number)
{
   channel_put(&encoding->connection->channel, &number, sizeof(number));
}

static inline void
put_presence(struct encoding *encoding, bool is_given)
{
   channel_put(&encoding->connection->channel, &(uint8_t){is_given}, 1);
}

/* The driver's end refuses a call with more. */
static void
add_output(struct encoding *encoding, void *address, size_t size_B)
{
   struct bridge_outputs *outputs = &encoding->outputs;

   if (outputs->count < BRIDGE_MAX_OUTPUTS)
      outputs->list[outputs->count++] = (struct bridge_output){address, size_B};
}

static inline void
encode_plain(struct encoding *encoding, unsigned direction, void *address, size_t size_B)
{
   struct channel *channel = &encoding->connection->channel;

   /* Most are single words, which then need no call of memcpy(). */
   if (direction != SCHEMA_OUT && size_B == sizeof(uint32_t))
      channel_put(channel, address, sizeof(uint32_t));
   else if (direction != SCHEMA_OUT)
      channel_put(channel, address, size_B);
   if (direction)
      add_output(encoding, address, size_B);
}

static void
use_mirror(struct encoding *encoding, const struct schema_member *member,
           const struct mirror *mirror)
{
   assert(encoding->mirror_count < ENCODE_MAX_MIRRORS);
   memcpy(mirror->copy, mirror->original, mirror->size_B);
   encoding->mirrors[encoding->mirror_count].mirror = mirror;
   encoding->mirrors[encoding->mirror_count++].is_written = !schema_is_source(member);
}

static inline void
encode_handle(struct encoding *encoding, const struct schema_member *member, struct proxy *proxy)
{
   if (member->flags & SCHEMA_CREATES)
      proxy = encoding->created;
   else if (member->flags & SCHEMA_DESTROYS)
      encoding->destroyed = proxy;
   else if (proxy && encoding->reads_mirrors && proxy->mirror.copy)
      use_mirror(encoding, member, &proxy->mirror);

   if (proxy && encoding->overwrites) {
      proxy->shadow_is_current = false;
      proxy->place.granules = 0;
   }
   put_number(encoding, proxy ? proxy->id : 0);
}

static void encode_members(struct encoding *encoding, const struct schema_type *type, char *owner,
                           void *outer, unsigned direction);

static inline void
encode_elements(struct encoding *encoding, const struct place *place, char *address, size_t count)
{
   const struct schema_type *type = place->member->type;

   if (bridge_is_plain(type)) {
      encode_plain(encoding, place->direction, address, count * type->size_B);
      return;
   }
   for (; count--; address += type->size_B) {
      if (type->kind == SCHEMA_HANDLE)
         encode_handle(encoding, place->member, *(struct proxy **)address);
      else if (type->kind == SCHEMA_STRUCT)
         encode_members(encoding, type, address, place->owner, place->direction);
      else
         put_number(encoding, schema_load(type, address));
   }
}

static void
encode_region(struct encoding *encoding, const struct region *region, const char *memory)
{
   struct channel *channel = &encoding->connection->channel;

   put_number(encoding, region_size_B(region));
   channel_align(channel);
   if (region_is_packed(region)) {
      channel_put(channel, memory, region_size_B(region));
      return;
   }
   for (uint64_t row = 0; row < region->rows * region->slices; row++)
      channel_put(channel, memory + region_row_offset_B(region, row), region->row_B);
}

static uint64_t
offset_in_heap(const struct encoding *encoding, const void *memory)
{
   uint64_t offset_B = UINT64_MAX;

   if (memory == encoding->created->mirror.original)
      return heap_offset_of(&encoding->created->mirror.place);
   heap_find_offset(encoding->connection->channel.heap, memory, &offset_B);
   return offset_B;
}

/* If a rule fails here it fails at the other end too, which then reads no further. */
static void
encode_bytes(struct encoding *encoding, const struct place *place, char *memory)
{
   const struct schema_member *member = place->member;
   struct region region;
   struct error ignored;

   if (!member->memory)
      region = region_of_bytes(member->count(place->owner));
   else if (!member->memory(&encoding->connection->scope, place->owner, place->outer, &region,
                            &ignored))
      return;

   if (region.persistent)
      put_number(encoding, offset_in_heap(encoding, memory));
   else if (place->direction != SCHEMA_OUT)
      encode_region(encoding, &region, memory);
   if (place->direction)
      add_output(encoding, memory, region_size_B(&region));
}

static void
encode_pointer(struct encoding *encoding, const struct place *place, char *pointer)
{
   const struct schema_member *member = place->member;

   put_presence(encoding, pointer);
   if (pointer && member->type->kind == SCHEMA_BYTES)
      encode_bytes(encoding, place, pointer);
   else if (pointer)
      encode_elements(encoding, place, pointer, member->count ? member->count(place->owner) : 1);
}

static void
encode_members(struct encoding *encoding, const struct schema_type *type, char *owner, void *outer,
               unsigned direction)
{
   for (unsigned i = 0; i < type->member_count; i++) {
      const struct schema_member *member = &type->members[type->order[i]];
      const unsigned own = member->flags & (SCHEMA_OUT | SCHEMA_INOUT);
      const struct place place = {member, owner, outer, own ? own : direction};
      char *address = owner + member->offset_B;

      if (!schema_is_recorded(member) || (member->when && !member->when(owner)))
         continue;
      if (member->flags & SCHEMA_POINTER)
         encode_pointer(encoding, &place, *(char **)address);
      else
         encode_elements(encoding, &place, address, member->length ? member->length : 1);
   }
}

void
encode_call(struct encoding *encoding, const struct schema_call *call, const struct proxy *target,
            void *arguments)
{
   encoding->destroyed = NULL;
   encoding->outputs.count = encoding->mirror_count = 0;
   channel_begin(&encoding->connection->channel);
   put_number(encoding, target ? target->id : 0);
   encode_members(encoding, call->arguments, arguments, NULL, 0);
}
