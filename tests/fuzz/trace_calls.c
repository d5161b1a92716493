/* SPDX-License-Identifier: MIT */

/*
 * Sequences of DDI calls. An input is a trace, followed by edits that drop, repeat, move and change
 * its calls. A refusal does not end the replay. With FUZZ_PRINT set, the sequence goes to standard
 * output as a trace for "weft replay".
 */

#include <stdlib.h>
#include <string.h>

#include "call_changer.h"
#include "fuzz.h"
#include "trace/format.h"
#include "trace/print.h"
#include "trace/reader.h"
#include "trace_play.h"
#include "util/macros.h"
#include "util/ralloc.h"

#define MAX_CALLS 512
#define MAX_EDITS 256
#define MAX_TRIES 4

/* Nothing happens without the first two calls, which create the adapter and the device. */
#define FIRST_EDITED 2

struct edit {
   uint32_t place, seed;
};

/* Follows the edits. A seed has neither. */
struct trailer {
   uint32_t edit_count;
   char magic[4];
};

static const char magic[4] = {'e', 'd', 'i', 't'};

struct sequence {
   struct replay *replay;
   struct changer changer;
   struct call calls[MAX_CALLS], edited;
   unsigned count;
   FILE *listing;
};

/* Returns their number, and leaves the size of the trace. */
static unsigned
take_edits(const uint8_t *data, size_t *size_B, struct edit edits[MAX_EDITS])
{
   struct trailer trailer;

   if (*size_B < sizeof(trailer))
      return 0;
   memcpy(&trailer, data + *size_B - sizeof(trailer), sizeof(trailer));

   const size_t edits_B = trailer.edit_count * sizeof(*edits);

   if (memcmp(trailer.magic, magic, sizeof(magic)) != 0 || trailer.edit_count > MAX_EDITS ||
       edits_B > *size_B - sizeof(trailer))
      return 0;
   *size_B -= edits_B + sizeof(trailer);
   memcpy(edits, data + *size_B, edits_B);
   return trailer.edit_count;
}

static bool
make_call(struct sequence *sequence, struct call *call)
{
   struct replay_outcome outcome;
   struct error error;

   for (unsigned tries = 0; tries < MAX_TRIES; tries++) {
      if (sequence->listing) {
         print_call(sequence->listing, call, true, &error);
         fflush(sequence->listing);
      }
      if (replay_call(sequence->replay, call, &outcome, &error)) {
         changer_note_created(&sequence->changer, call);
         return true;
      }
      if (sequence->listing)
         fprintf(sequence->listing, "   = E_FAIL # %s\n", error.message);
      if (!changer_fit_to_refusal(call, &error))
         break;
   }
   return false;
}

/* Returns whether the edit takes the place of the call that it comes before. */
static bool
apply_edit(struct sequence *sequence, unsigned place, uint32_t seed)
{
   struct changer *changer = &sequence->changer;
   struct call *call = &sequence->edited;

   changer->seed = seed;

   const unsigned kind = changer_below(changer, 16);
   const bool drops = kind == 0, moves = kind >= 1 && kind <= 3, replaces = kind >= 12;

   if (drops)
      return true;
   if (moves)
      place = FIRST_EDITED + changer_below(changer, sequence->count - FIRST_EDITED);
   changer_copy_call(call, &sequence->calls[place]);
   if (!replaces)
      changer_rename_created(changer, call);
   if (changer_below(changer, 8) == 0)
      changer_choose_sibling(changer, call);
   for (unsigned i = moves ? changer_below(changer, 2) : 1 + changer_below(changer, 2); i; i--)
      changer_change_number(changer, call);
   return make_call(sequence, call) && replaces;
}

static void
play(struct sequence *sequence, const struct edit *edits, unsigned edit_count)
{
   for (unsigned place = 0; place < sequence->count; place++) {
      bool replaced = false;

      for (unsigned i = 0; place >= FIRST_EDITED && i < edit_count; i++) {
         if (FIRST_EDITED + edits[i].place % (sequence->count - FIRST_EDITED) == place)
            replaced |= apply_edit(sequence, place, edits[i].seed);
      }
      if (!replaced) {
         changer_copy_call(&sequence->edited, &sequence->calls[place]);
         make_call(sequence, &sequence->edited);
      }
   }
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size_B)
{
   struct edit edits[MAX_EDITS];
   const unsigned edit_count = take_edits(data, &size_B, edits);
   struct reader *reader = trace_open(data, size_B);
   struct sequence sequence = {.listing = getenv("FUZZ_PRINT") ? stdout : NULL};
   struct error error;
   struct call *call;

   while (reader && sequence.count < MAX_CALLS && reader_next(reader, &call, &error) && call)
      changer_copy_call(&sequence.calls[sequence.count++], call);
   reader_close(reader);

   if (sequence.listing)
      fprintf(sequence.listing, "%s %d\n", FORMAT_TEXT_MAGIC, FORMAT_VERSION);
   sequence.replay = trace_create_replay();
   play(&sequence, edits, edit_count);
   replay_destroy(sequence.replay);

   for (unsigned i = 0; i < sequence.count; i++)
      ralloc_free(sequence.calls[i].memory);
   ralloc_free(sequence.edited.memory);
   return 0;
}

/* A run is slow, so each takes many new edits; most of the old ones stay, for what they reach. */
size_t
LLVMFuzzerCustomMutator(uint8_t *data, size_t size_B, size_t max_B, unsigned seed)
{
   struct edit edits[MAX_EDITS];
   size_t trace_B = size_B;
   const unsigned old_count = take_edits(data, &trace_B, edits);
   struct trailer trailer = {0};

   if (trace_B + sizeof(trailer) > max_B)
      return size_B;

   const unsigned room = MIN2(MAX_EDITS, (max_B - trace_B - sizeof(trailer)) / sizeof(*edits));

   for (unsigned i = 0; i < old_count && trailer.edit_count < room; i++) {
      if (rand_r(&seed) % 4)
         edits[trailer.edit_count++] = edits[i];
   }
   for (int added = 1 + rand_r(&seed) % 96; added && trailer.edit_count < room; added--)
      edits[trailer.edit_count++] = (struct edit){rand_r(&seed), rand_r(&seed)};

   const size_t edits_B = trailer.edit_count * sizeof(*edits);

   memcpy(trailer.magic, magic, sizeof(magic));
   memcpy(data + trace_B, edits, edits_B);
   memcpy(data + trace_B + edits_B, &trailer, sizeof(trailer));
   return trace_B + edits_B + sizeof(trailer);
}
