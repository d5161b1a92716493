/* SPDX-License-Identifier: MIT */

#include "call_changer.h"

#include <stdlib.h>
#include <string.h>

#include "util/macros.h"

#define MAX_VALUES       1024
#define MAX_FITTED_B     65536
#define MAX_FITTED_COUNT 160
#define FIRST_RENAMED_ID 0x100000

struct values {
   struct value *all[MAX_VALUES];
   unsigned count;
};

unsigned
changer_below(struct changer *changer, unsigned limit)
{
   return rand_r(&changer->seed) % limit;
}

static void
copy_value(struct call *copy, struct value *to, struct call *call, const struct value *from)
{
   struct value **end = &to->child;
   struct error error;

   to->kind = from->kind;
   to->number = from->number;
   if (from->kind == VALUE_BYTES) {
      const void *data = call_load_bytes(call, from, &error);
      void *own = call_allocate(copy, from->number, &error);

      if (!data || !own)
         abort();
      to->data = memcpy(own, data, from->number);
   }
   for (const struct value *child = from->child; child; child = child->next)
      copy_value(copy, call_append(copy, &end, child->member, &error), call, child);
}

void
changer_copy_call(struct call *copy, struct call *call)
{
   struct error error;

   if (!call_reset(copy, &error))
      abort();
   copy->schema = call->schema;
   copy->number = call->number;
   copy->result = call->result;
   copy_value(copy, &copy->arguments, call, &call->arguments);
}

static void
collect(struct values *values, struct value *parent, enum value_kind kind, bool creates)
{
   for (struct value *value = parent->child; value; value = value->next) {
      if (value->kind == kind && !!(value->member->flags & SCHEMA_CREATES) == creates &&
          values->count < MAX_VALUES)
         values->all[values->count++] = value;
      collect(values, value, kind, creates);
   }
}

static struct value *
find_created(struct call *call)
{
   struct values values = {.count = 0};

   collect(&values, &call->arguments, VALUE_NUMBER, true);
   return values.count ? values.all[0] : NULL;
}

void
changer_note_created(struct changer *changer, struct call *call)
{
   const struct value *created = find_created(call);

   if (created && changer->object_count < CHANGER_MAX_OBJECTS) {
      changer->objects[changer->object_count].id = created->number;
      changer->objects[changer->object_count++].kind = created->member->type;
   }
}

void
changer_rename_created(struct changer *changer, struct call *call)
{
   struct value *created = find_created(call);

   if (created)
      created->number = FIRST_RENAMED_ID + changer->renamed_count++;
}

void
changer_choose_sibling(struct changer *changer, struct call *call)
{
   const struct schema_table *table = call->schema->table;
   unsigned seen = 0;

   for (unsigned i = 0; table && i < table->count; i++) {
      if (table->calls[i].arguments == call->schema->arguments && !changer_below(changer, ++seen))
         call->schema = &table->calls[i];
   }
}

/* Mostly an object of the right kind, live or destroyed; else any, or none. */
static uint64_t
other_handle(struct changer *changer, const struct schema_type *kind)
{
   const unsigned choice = changer_below(changer, 8);
   uint64_t id = 0;

   for (unsigned i = 0, seen = 0; choice && i < changer->object_count; i++) {
      if ((choice == 1 || changer->objects[i].kind == kind) && !changer_below(changer, ++seen))
         id = changer->objects[i].id;
   }
   return id;
}

/* Sizes and counts are small or absurd, since those between only take time. */
static uint64_t
other_number(struct changer *changer, const struct value *value)
{
   static const uint32_t edges[] = {0x40000001, 0x7f800000, 0x7fc00000, 0x7fffffff,
                                    0x80000000, 0xfffffff0, 0xfffffffe, 0xffffffff};
   const struct schema_type *type = value->member->type;
   unsigned names = 0;

   if (type->kind == SCHEMA_HANDLE)
      return other_handle(changer, type);

   while (type->names && type->names[names].text)
      names++;
   if (names && changer_below(changer, 8))
      return type->names[changer_below(changer, names)].value ^
             (type->kind == SCHEMA_FLAGS ? value->number : 0);

   const unsigned choice = changer_below(changer, 6);
   const uint64_t number = choice == 0   ? changer_below(changer, 4)
                           : choice == 1 ? changer_below(changer, 20)
                           : choice == 2 ? changer_below(changer, 260)
                           : choice == 3 ? value->number + 1
                           : choice == 4 ? value->number - 1
                                         : edges[changer_below(changer, ARRAY_SIZE(edges))];

   return schema_load(type, &number);
}

void
changer_change_number(struct changer *changer, struct call *call)
{
   struct values values = {.count = 0};

   /* The first number is the device, without which nothing happens. */
   collect(&values, &call->arguments, VALUE_NUMBER, false);
   if (values.count > 1) {
      struct value *value = values.all[1 + changer_below(changer, values.count - 1)];

      value->number = other_number(changer, value);
   }
}

static bool
fit_bytes(struct call *call, struct value *value, uint64_t size_B)
{
   struct error error;
   uint8_t *data = size_B <= MAX_FITTED_B ? call_allocate(call, size_B, &error) : NULL;

   /* A shader states its own size. */
   if (!data || (value->member->flags & SCHEMA_SHADER))
      return false;
   for (uint64_t i = 0; value->number && i < size_B; i++)
      data[i] = ((const uint8_t *)value->data)[i % value->number];
   value->data = data;
   value->number = size_B;
   return true;
}

/* Cuts the list, or repeats its first element. */
static bool
fit_list(struct call *call, struct value *list, uint64_t count)
{
   struct value **end = &list->child;
   struct error error;

   if (count > MAX_FITTED_COUNT || !list->child)
      return false;
   for (uint64_t i = 0; i < count; i++) {
      if (*end)
         end = &(*end)->next;
      else
         copy_value(call, call_append(call, &end, list->member, &error), call, list->child);
   }
   *end = NULL;
   list->number = count;
   return true;
}

bool
changer_fit_to_refusal(struct call *call, const struct error *refusal)
{
   const char *need = strstr(refusal->message, "it needs ");
   const char *given = need ? strstr(need, ", not ") : NULL;

   if (!given)
      return false;

   const bool bytes = strstr(need, " bytes");
   const uint64_t wanted = strtoull(need + strlen("it needs "), NULL, 10);
   struct values values = {.count = 0};

   collect(&values, &call->arguments, bytes ? VALUE_BYTES : VALUE_LIST, false);
   for (unsigned i = 0; (bytes || strstr(need, " elements")) && i < values.count; i++) {
      struct value *value = values.all[i];

      if (value->number == strtoull(given + strlen(", not "), NULL, 10) &&
          strstr(refusal->message, value->member->name))
         return bytes ? fit_bytes(call, value, wanted) : fit_list(call, value, wanted);
   }
   return false;
}
