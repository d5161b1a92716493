/* SPDX-License-Identifier: MIT */

/* Making a call of the DDI for the program, and showing it what the driver maps. */

#include <string.h>

#include "bridge/driver/decode.h"
#include "bridge/driver/heap.h"
#include "trace/perform.h"
#include "util/ralloc.h"

/* Stands in for mapped memory that is not in the heap, such as a shared resource's. */
struct mapping_copy {
   char *block;
};

static void
release_copy(void *copy)
{
   heap_release(((struct mapping_copy *)copy)->block);
}

/* What lies between the rows may be another mapping's. */
static void
copy_rows(const struct region *region, char *to, const char *from)
{
   for (uint64_t row = 0; row < region->rows * region->slices; row++) {
      const uint64_t offset_B = region_row_offset_B(region, row);

      memcpy(to + offset_B, from + offset_B, region->row_B);
   }
}

static bool
show_mapping(struct bridge_answer *answer, struct mapping *mapping, struct error *error)
{
   answer->mapped.place = heap_place_of(mapping->memory);
   if (answer->mapped.place.granules)
      return true;

   struct mapping_copy *copy = rzalloc(mapping, struct mapping_copy);

   if (copy)
      copy->block = heap_allocate(region_extent_B(&mapping->region));
   if (!copy || !copy->block)
      return error_no_memory(error);

   ralloc_set_destructor(copy, release_copy);
   copy_rows(&mapping->region, copy->block, mapping->memory);
   mapping->copy = copy;
   answer->mapped.place = heap_place_of(copy->block);
   answer->mapped.is_copy = true;
   return true;
}

static void
end_mapping(const struct mapping *mapping)
{
   if (mapping && mapping->copy && mapping->written)
      copy_rows(&mapping->region, mapping->memory, mapping->copy->block);
}

bool
server_call(struct server *server, const struct schema_call *call, struct cursor *cursor,
            struct error *error)
{
   struct session *session = server->session;
   struct bridge_answer *answer = server->answer;
   const struct session_rules *rules = rules_of(session, call);
   const struct rule *rule = rules->own;
   const uint32_t error_count = answer->error_count;
   struct binding binding;
   struct performance done;

   if (rule->role == RULE_SIZE)
      return error_set(error, "private memory is not the program's business");
   if (!decode_call(server, call, cursor, &binding, error)) {
      ralloc_free(session->created);
      return false;
   }
   if (binding.destroys_nothing)
      return true;

   /* Most of a frame is such calls. Their errors come through the kernel. */
   void *function =
      rules->is_simple && !server->waits ? object_function(session->target, call) : NULL;

   if (function && !(rules->facts->user_ranges && session->target->device->user.bound_slots)) {
      call->invoke(function, binding.arguments);
      return true;
   }

   if (rule->unmaps)
      end_mapping(rule->unmaps(session, binding.arguments));
   if (!perform_call(session, call, &binding, &done, error))
      return false;

   answer->returned = done.returned;
   answer->has_failed = FAILED(done.result);

   /* A busy resource is no error to the kernel, but a call with no result has to say so somehow. */
   if (answer->has_failed && !call->returns_hresult && answer->error_count == error_count)
      server_report(server, done.result, weft_last_error());
   if (answer->has_failed || !server->waits)
      return true;

   if (session->created)
      answer->created = session->created->facts.shape;
   return !session->mapped || show_mapping(answer, session->mapped, error);
}
