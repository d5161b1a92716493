/* SPDX-License-Identifier: MIT */

#include "trace/call.h"

#include <inttypes.h>
#include <string.h>

#include "trace/print.h"
#include "trace/reader.h"
#include "util/ralloc.h"

#ifndef __has_feature
#define __has_feature(name) 0
#endif

/* AddressSanitizer sees the bounds only of blocks that are allocated alone. */
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#define SMALL_B 0
#else
#define SMALL_B 1024
#endif

bool
call_reset(struct call *call, struct error *error)
{
   ralloc_free(call->memory);
   *call = (struct call){.reader = call->reader, .memory = ralloc_context(NULL)};
   call->small_memory = call->memory ? linear_context(call->memory) : NULL;
   return call->small_memory || error_set(error, "out of memory");
}

/* Large blocks are left untouched, so that a size which the file cannot back costs nothing. */
static void *
allocate(struct call *call, uint64_t size_B, struct error *error)
{
   /* Bytes may be held twice: as they were read, and as the driver gets them. */
   if (size_B > 2 * CALL_MAX_BYTES_B - call->allocated_B) {
      error_set(error, "it holds more than %" PRIu64 " bytes", CALL_MAX_BYTES_B);
      return NULL;
   }
   call->allocated_B += size_B;

   void *memory = size_B < SMALL_B ? linear_alloc_child(call->small_memory, (unsigned)size_B + 1)
                                   : ralloc_size(call->memory, size_B);

   if (!memory)
      error_set(error, "out of memory");
   return memory;
}

void *
call_allocate(struct call *call, uint64_t size_B, struct error *error)
{
   void *memory = allocate(call, size_B, error);

   return memory ? memset(memory, 0, size_B) : NULL;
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

struct comparison {
   struct call *calls[2];
   struct error *difference, *error;
   bool failed;
};

static const struct value zero;

static bool
same_bytes(struct comparison *comparison, const struct value *a, const struct value *b)
{
   const uint8_t *x = call_load_bytes(comparison->calls[0], a, comparison->error);
   const uint8_t *y = x ? call_load_bytes(comparison->calls[1], b, comparison->error) : NULL;

   comparison->failed = !y;
   for (uint64_t i = 0; y && i < a->number; i++) {
      if (x[i] != y[i]) {
         return error_set(comparison->difference, ": byte %" PRIu64 " is 0x%02x and 0x%02x", i,
                          x[i], y[i]);
      }
   }
   return y;
}

/* The path to a difference is built as the recursion unwinds. */
static bool
prepend(struct error *difference, const char *step)
{
   struct error rest = *difference;

   return error_set(difference, "%s%s", step, rest.message);
}

static bool
same(struct comparison *comparison, const struct schema_type *type, const struct value *a,
     const struct value *b)
{
   char text[2][PRINT_NUMBER_B];

   a = a ? a : &zero;
   b = b ? b : &zero;

   enum value_kind kind = a->kind ? a->kind : b->kind;

   /* A box of zeros is empty, and no box is the whole. */
   if (kind == VALUE_STRUCT && a->kind != b->kind &&
       ((a->kind ? a : b)->member->flags & SCHEMA_OPTIONAL) &&
       !schema_is_list((a->kind ? a : b)->member))
      return error_set(comparison->difference, ": it is null in the %s only",
                       a->kind ? "second" : "first");
   if (kind == VALUE_STRUCT) {
      schema_foreach_member(member, type) {
         if (!(member->flags & SCHEMA_OUT) &&
             !same(comparison, member->type, value_find(a, member), value_find(b, member)))
            return prepend(comparison->difference, member->name) ||
                   prepend(comparison->difference, ".");
      }
      return true;
   }
   if (kind == VALUE_LIST) {
      a = a->child;
      b = b->child;
      for (unsigned i = 0; a || b; i++, a = a ? a->next : NULL, b = b ? b->next : NULL) {
         if (!same(comparison, type, a, b)) {
            snprintf(text[0], sizeof(text[0]), "[%u]", i);
            return prepend(comparison->difference, text[0]);
         }
      }
      return true;
   }
   if (a->number == b->number)
      return kind != VALUE_BYTES || same_bytes(comparison, a, b);

   return error_set(comparison->difference, ": %s and %s%s", print_number(type, a->number, text[0]),
                    print_number(type, b->number, text[1]), kind == VALUE_BYTES ? " bytes" : "");
}

bool
call_compare(struct call *a, struct call *b, struct error *difference, struct error *error)
{
   struct comparison comparison = {{a, b}, difference, error};
   char text[2][PRINT_NUMBER_B];

   difference->message[0] = '\0';
   if (a->schema != b->schema)
      error_set(difference, "%s and %s", a->schema->name, b->schema->name);
   else if (!same(&comparison, a->schema->arguments, &a->arguments, &b->arguments))
      prepend(difference, a->schema->name);
   else if (a->result != b->result)
      error_set(difference, "%s gives %s and %s", a->schema->name, print_result(a->result, text[0]),
                print_result(b->result, text[1]));
   return !comparison.failed;
}
