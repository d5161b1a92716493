/* SPDX-License-Identifier: MIT */

/*
 * The replayer and the drivers, behind the readers. Each call of a binary trace is first made a few
 * times with other numbers and handles, and a refusal does not end the replay. The header's run
 * chooses the changes.
 */

#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "trace/format.h"
#include "trace_play.h"
#include "util/macros.h"

#define MAX_NUMBERS 256
#define TRIES       4

/* Objects that the changed calls create are numbered from here. */
#define FIRST_EXTRA_ID 0x100000

struct changer {
   unsigned seed;
   uint64_t last_id, last_extra_id;
   struct value *numbers[MAX_NUMBERS], *created;
   unsigned count;
};

static unsigned
below(struct changer *changer, unsigned limit)
{
   return rand_r(&changer->seed) % limit;
}

static void
collect(struct changer *changer, struct value *parent)
{
   for (struct value *value = parent->child; value; value = value->next) {
      if (value->member->flags & SCHEMA_CREATES)
         changer->created = value;
      else if (value->kind == VALUE_NUMBER && changer->count < MAX_NUMBERS)
         changer->numbers[changer->count++] = value;
      collect(changer, value);
   }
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
      return (below(changer, 2) ? changer->last_id : changer->last_extra_id) - below(changer, 8);

   while (type->names && type->names[names].text)
      names++;
   if (names && below(changer, 8))
      return type->names[below(changer, names)].value ^
             (type->kind == SCHEMA_FLAGS ? value->number : 0);

   const uint64_t choices[] = {below(changer, 4), below(changer, 260), value->number + 1,
                               value->number - 1, edges[below(changer, ARRAY_SIZE(edges))]};

   return schema_load(type, &choices[below(changer, ARRAY_SIZE(choices))]);
}

static void
make_changed_calls(struct replay *replay, struct call *call, void *user)
{
   struct changer *changer = user;
   struct replay_outcome outcome;
   struct error error;

   changer->count = 0;
   changer->created = NULL;
   collect(changer, &call->arguments);

   const uint64_t id = changer->created ? changer->created->number : 0;

   /* The first number is the device, without which nothing happens. */
   for (unsigned i = 0; changer->count > 1 && i < TRIES; i++) {
      struct value *a = changer->numbers[1 + below(changer, changer->count - 1)];
      struct value *b =
         below(changer, 2) ? a : changer->numbers[1 + below(changer, changer->count - 1)];
      const uint64_t old_a = a->number, old_b = b->number;

      a->number = other_number(changer, a);
      b->number = other_number(changer, b);
      if (changer->created)
         changer->created->number = changer->last_extra_id + 1;
      if (replay_call(replay, call, &outcome, &error) && changer->created)
         changer->last_extra_id++;
      a->number = old_a;
      b->number = old_b;
   }
   if (changer->created)
      changer->last_id = changer->created->number = id;
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size_B)
{
   struct format_header header;

   if (size_B >= sizeof(header)) {
      memcpy(&header, data, sizeof(header));
      trace_play(data, size_B, make_changed_calls,
                 &(struct changer){.seed = header.run, .last_extra_id = FIRST_EXTRA_ID});
   }
   return 0;
}

size_t
LLVMFuzzerCustomMutator(uint8_t *data, size_t size_B, size_t max_B, unsigned seed)
{
   if (size_B >= sizeof(struct format_header))
      memcpy(data + offsetof(struct format_header, run), &seed, sizeof(seed));
   return size_B;
}
