/* SPDX-License-Identifier: MIT */

/*
 * Writes a trace to standard output that has every call with every member. One is kept for each
 * version of the format, so that renaming a parameter or changing its shape fails a test.
 */

#include <unistd.h>

#include "ddi/schema.h"
#include "trace/writer.h"
#include "weft/wintypes.h"

static void
write_members(struct writer *writer, const struct schema_type *type)
{
   schema_foreach_member(member, type) {
      if (!schema_is_recorded(member))
         continue;

      writer_name(writer, member->name_id, member->name);
      if (schema_is_list(member)) {
         writer_number(writer, FORMAT_TAG_LIST);
         writer_number(writer, 1);
      }
      if (member->type->kind == SCHEMA_STRUCT) {
         writer_number(writer, FORMAT_TAG_STRUCT);
         write_members(writer, member->type);
      } else if (member->type->kind == SCHEMA_BYTES) {
         writer_bytes(writer, "", 0);
      } else {
         /* A member may widen, but not narrow. */
         writer_number(writer, FORMAT_TAG_NUMBER);
         writer_number(writer, schema_load(member->type, &(uint64_t){UINT64_MAX}));
      }
   }
   writer_number(writer, 0);
}

int
main(void)
{
   struct writer *writer = writer_create(STDOUT_FILENO, FORMAT_VERSION, 0, false);

   if (!writer)
      return 1;

   for (const struct schema_call *call = schema_calls; call->name; call++) {
      writer_call(writer, call->name_id, call->name, 0, E_FAIL);
      write_members(writer, call->arguments);
      writer_commit(writer, call[1].name ? FORMAT_CHUNK_CALLS : FORMAT_CHUNK_END);
   }

   const bool failed = writer_failure(writer);

   writer_destroy(writer);
   return failed;
}
