/* SPDX-License-Identifier: MIT */
#include "inspect/values.h"

#include <stdlib.h>
#include <string.h>

static bool
is_among(const char *names, const char *name)
{
   for (const char *at = names; *at; at += *at == ' ') {
      const char *letter = name;

      while (*letter && *letter == *at)
         letter++, at++;
      if (!*letter && (!*at || *at == ' '))
         return true;
      while (*at && *at != ' ')
         at++;
   }
   return false;
}

const struct value *
values_find(const struct value *structure, const char *names)
{
   if (!structure || structure->kind != VALUE_STRUCT)
      return NULL;

   const bool is_one = !strchr(names, ' ');
   for (const struct value *value = structure->child; value; value = value->next) {
      const char *name = value->member->name;

      if (is_one ? *name == *names && !strcmp(name, names) : is_among(names, name))
         return value->kind ? value : NULL;
   }
   for (const struct value *value = structure->child; value; value = value->next) {
      const struct value *found = value->kind == VALUE_STRUCT ? values_find(value, names) : NULL;

      if (found)
         return found;
   }
   return NULL;
}

const struct value *
values_element(const struct value *list, uint64_t index)
{
   const struct value *value = list && list->kind == VALUE_LIST ? list->child : NULL;

   while (value && index--)
      value = value->next;
   return value;
}

static void
store(const struct value *value, char *memory, size_t offset_B, size_t size_B)
{
   const struct schema_type *type = value->member->type;

   if (value->kind == VALUE_NUMBER && offset_B + type->size_B <= size_B)
      schema_store(type, memory + offset_B, value->number);
   for (const struct value *child = value->child; child; child = child->next) {
      store(child, memory, offset_B + (value->kind == VALUE_LIST ? 0 : child->member->offset_B),
            size_B);
      offset_B += value->kind == VALUE_LIST ? type->size_B : 0;
   }
}

void
values_store(const struct value *value, void *address, size_t size_B)
{
   if (value && value->kind) {
      memset(address, 0, size_B);
      store(value, address, 0, size_B);
   }
}

static size_t
count_values(const struct value *value)
{
   size_t count = 1;

   for (const struct value *child = value->child; child; child = child->next)
      count += count_values(child);
   return count;
}

static struct value *
copy_into(const struct value *value, struct value **room)
{
   struct value *copy = (*room)++, **end = &copy->child;

   *copy = (struct value){value->kind, value->member, .number = value->number};
   for (const struct value *child = value->child; child; child = child->next) {
      *end = copy_into(child, room);
      end = &(*end)->next;
   }
   return copy;
}

struct value *
values_copy(const struct value *value)
{
   struct value *room = malloc(count_values(value) * sizeof(*room));

   return room ? copy_into(value, &room) : NULL;
}
