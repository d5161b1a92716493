/* SPDX-License-Identifier: MIT */

#include "trace/call.h"

#include <inttypes.h>
#include <string.h>

#include "trace/reader.h"
#include "util/ralloc.h"

/* AddressSanitizer sees the bounds only of blocks that are allocated alone. */
#define SMALL_B (CALL_IS_SANITIZED ? 1 : 1024)

bool
call_reset(struct call *call, struct error *error)
{
   ralloc_free(call->memory);
   *call = (struct call){.reader = call->reader, .memory = ralloc_context(NULL)};
   call->small_memory = call->memory ? linear_context(call->memory) : NULL;
   return call->small_memory || error_no_memory(error);
}

/* Large blocks are left untouched, so that a size which the file cannot back costs nothing. */
static void *
allocate(struct call *call, uint64_t size_B, struct error *error)
{
   void *memory = size_B < SMALL_B ? linear_alloc_child(call->small_memory, (unsigned)size_B + 1)
                                   : ralloc_size(call->memory, size_B);

   if (!memory)
      error_no_memory(error);
   return memory;
}

void *
call_allocate(struct call *call, uint64_t size_B, struct error *error)
{
   void *memory = allocate(call, size_B, error);

   return memory ? memset(memory, 0, size_B) : NULL;
}

bool
call_count_data(struct call *call, uint64_t size_B, struct error *error)
{
   call->data_B += size_B;
   return call->data_B <= CALL_MAX_BYTES_B ||
          error_set(error, "it holds more than %" PRIu64 " bytes", CALL_MAX_BYTES_B);
}

struct value *
call_append(struct call *call, struct value ***end, const struct schema_member *member,
            struct error *error)
{
   if (++call->values > CALL_MAX_VALUES) {
      error_set(error, "it holds more than %u values", CALL_MAX_VALUES);
      return NULL;
   }

   struct value *value = call_allocate(call, sizeof(*value), error);

   if (value) {
      value->member = member;
      **end = value;
      *end = &value->next;
   }
   return value;
}

void *
call_load_bytes(struct call *call, const struct value *value, struct error *error)
{
   char *data = allocate(call, value->number + 8, error);

   if (data)
      memset(data + value->number, 0, 8);
   if (!data || !value->number)
      return data;
   if (value->data)
      return memcpy(data, value->data, value->number);
   return reader_load_bytes(call->reader, value, data, error) ? data : NULL;
}

bool
call_blame(const struct call *call, struct error *error)
{
   if (call->schema)
      error_prefix(error, "call %" PRIu64 " (%s)", call->number, call->schema->name);
   else
      error_prefix(error, "call %" PRIu64, call->number);
   if (call->line)
      error_prefix(error, "line %u, column %u", call->line, call->column);
   return false;
}

const struct value *
value_find(const struct value *structure, const struct schema_member *member)
{
   const struct value *value = structure ? structure->child : NULL;

   while (value && value->member != member)
      value = value->next;
   return value;
}

bool
value_is_text(const struct value *value)
{
   return value->kind == VALUE_BYTES && !strcmp(value->member->name, "pText");
}
