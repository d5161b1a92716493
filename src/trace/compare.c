/* SPDX-License-Identifier: MIT */

#include "trace/compare.h"

#include <inttypes.h>

#include "trace/print.h"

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
compare_calls(struct call *a, struct call *b, struct error *difference, struct error *error)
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
