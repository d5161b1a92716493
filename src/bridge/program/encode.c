/* SPDX-License-Identifier: MIT */

#include "bridge/program/encode.h"

#include <assert.h>

#include "bridge/walk.h"

static inline void
put_number(struct walker *encoding, uint64_t number)
{
   channel_put(&encoding->connection->channel, &number, sizeof(number));
}

static inline void
put_presence(struct walker *encoding, bool is_given)
{
   channel_put(&encoding->connection->channel, &(uint8_t){is_given}, 1);
}

/* The driver's end refuses a call with more. */
static void
add_output(struct walker *encoding, void *address, size_t size_B)
{
   struct bridge_outputs *outputs = &encoding->outputs;

   if (outputs->count < BRIDGE_MAX_OUTPUTS)
      outputs->list[outputs->count++] = (struct bridge_output){address, size_B};
}

WALK_INLINE void
encode_plain(struct walker *encoding, unsigned direction, void *address, size_t size_B)
{
   if (direction != SCHEMA_OUT)
      channel_put(&encoding->connection->channel, address, size_B);
   if (direction)
      add_output(encoding, address, size_B);
}

static void
use_mirror(struct walker *encoding, const struct schema_member *member, const struct mirror *mirror)
{
   assert(encoding->mirror_count < ENCODE_MAX_MIRRORS);
   memcpy(mirror->copy, mirror->original, mirror->size_B);
   encoding->mirrors[encoding->mirror_count].mirror = mirror;
   encoding->mirrors[encoding->mirror_count++].is_written = !schema_is_source(member);
}

WALK_INLINE void
encode_handle(struct walker *encoding, const struct walk_step *step, struct proxy *proxy)
{
   if (step->flags & SCHEMA_CREATES)
      proxy = encoding->created;
   else if (step->flags & SCHEMA_DESTROYS)
      encoding->destroyed = proxy;
   else if (proxy && encoding->reads_mirrors && proxy->mirror.copy)
      use_mirror(encoding, step->member, &proxy->mirror);

   if (proxy && encoding->overwrites) {
      proxy->shadow_is_current = false;
      proxy->place.granules = 0;
   }
   put_number(encoding, proxy ? proxy->id : 0);
}

WALK_INLINE void
encode_elements(struct walker *encoding, const struct walk_step *step, char *address, size_t count)
{
   if (step->is_plain) {
      encode_plain(encoding, walk_direction(step), address, count * step->element_B);
      return;
   }
   for (; count--; address += step->element_B) {
      if (step->kind == SCHEMA_HANDLE)
         encode_handle(encoding, step, *(struct proxy **)address);
      else if (step->kind == SCHEMA_STRUCT)
         step->walk_inner(encoding, step->member->type, address, step->owner, walk_direction(step));
      else
         put_number(encoding, *(const size_t *)address);
   }
}

static void
encode_region(struct walker *encoding, const struct region *region, const char *memory)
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
offset_in_heap(const struct walker *encoding, const void *memory)
{
   uint64_t offset_B = UINT64_MAX;

   if (memory == encoding->created->mirror.original)
      return heap_offset_of(&encoding->created->mirror.place);
   heap_find_offset(encoding->connection->channel.heap, memory, &offset_B);
   return offset_B;
}

/* If a rule fails here it fails at the other end too, which then reads no further. */
static void
encode_bytes(struct walker *encoding, const struct schema_member *member, char *owner, void *outer,
             unsigned direction, char *memory)
{
   struct region region;
   struct error ignored;

   if (!member->memory)
      region = region_of_bytes(member->count(owner));
   else if (!member->memory(&encoding->connection->scope, owner, outer, &region, &ignored))
      return;

   if (region.persistent)
      put_number(encoding, offset_in_heap(encoding, memory));
   else if (direction != SCHEMA_OUT)
      encode_region(encoding, &region, memory);
   if (direction)
      add_output(encoding, memory, region_size_B(&region));
}

WALK_INLINE bool
walk_member(struct walker *encoding, const struct walk_step step)
{
   char *address = step.owner + step.offset_B;

   if (step.kind >= SCHEMA_COOKIE || (step.has_condition && !step.member->when(step.owner)))
      return true;
   if (!(step.flags & SCHEMA_POINTER)) {
      encode_elements(encoding, &step, address, step.length);
      return true;
   }

   address = *(char **)address;
   put_presence(encoding, address);
   if (address && step.kind == SCHEMA_BYTES)
      encode_bytes(encoding, step.member, step.owner, step.outer, walk_direction(&step), address);
   else if (address)
      encode_elements(encoding, &step, address,
                      step.has_count ? step.member->count(step.owner) : 1);
   return true;
}

#include "ddi_walk.h"

void
encode_call(struct walker *encoding, const struct schema_call *call, const struct proxy *target,
            void *arguments)
{
   encoding->destroyed = NULL;
   encoding->outputs.count = encoding->mirror_count = 0;
   channel_begin(&encoding->connection->channel);
   put_number(encoding, target ? target->id : 0);
   walk_calls[call - schema_calls](encoding, call->arguments, arguments, NULL, 0);
}
