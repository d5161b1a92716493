/* SPDX-License-Identifier: MIT */

/* §17.8 to §17.12. Each way that the tests may go is followed, and the results are joined. */

#include "reference/pipeline/run.h"

static uint8_t
apply(const struct reference_depth_stencil *state, enum reference_stencil_op op, uint8_t old)
{
   const uint8_t results[] = {
      [REFERENCE_KEEP] = old,
      [REFERENCE_SET_ZERO] = 0,
      [REFERENCE_REPLACE] = state->reference,
      [REFERENCE_INCREMENT_SATURATED] = old + (old < 255),
      [REFERENCE_DECREMENT_SATURATED] = old - (old > 0),
      [REFERENCE_INVERT] = ~old,
      [REFERENCE_INCREMENT] = old + 1,
      [REFERENCE_DECREMENT] = old - 1,
   };
   return (results[op] & state->write_mask) | (old & ~state->write_mask);
}

static void
add_outcome(struct reference_word *outcomes, bool *first, uint8_t value)
{
   *outcomes =
      *first ? reference_exact(value) : reference_either(*outcomes, reference_exact(value));
   *first = false;
}

static enum reference_truth
test_stencil(const struct reference_depth_stencil *state, struct reference_word *cell,
             enum reference_truth arrives, enum reference_truth front, enum reference_truth depth)
{
   unsigned least = cell->low < 256 ? cell->low : 0, most = cell->high < 256 ? cell->high : 255;
   struct reference_word outcomes = {0};
   enum reference_truth passes = 0;
   bool first = true;

   for (unsigned old = least; old <= most; old++) {
      for (enum reference_truth side = REFERENCE_NO; side <= REFERENCE_YES; side++) {
         const struct reference_face *face = side == REFERENCE_YES ? &state->front : &state->back;
         if (!(front & side))
            continue;

         enum reference_truth passed = reference_compare(
            face->comparison, reference_float(state->reference & state->read_mask),
            reference_float(old & state->read_mask));
         passes |= passed;
         if (passed == REFERENCE_NO)
            add_outcome(&outcomes, &first, apply(state, face->fail, old));
         if (passed == REFERENCE_YES && depth & REFERENCE_YES)
            add_outcome(&outcomes, &first, apply(state, face->pass, old));
         if (passed == REFERENCE_YES && depth & REFERENCE_NO)
            add_outcome(&outcomes, &first, apply(state, face->depth_fail, old));
      }
   }
   *cell = reference_select(arrives, outcomes, *cell);
   return passes;
}

struct reference_tests
reference_test_sample(const struct reference_depth_stencil *state, struct reference_word *cells,
                      enum reference_truth arrives, enum reference_truth front,
                      struct reference_word depth, struct reference_word stencil)
{
   struct reference_tests tests = {REFERENCE_YES, REFERENCE_YES};
   if (!cells)
      return tests;

   /* §17.11: depth is compared in the buffer's own precision. */
   const struct reference_format *format = state->surface->format;
   depth = reference_store(format, false, 0, depth);

   enum reference_truth within = REFERENCE_YES;
   for (unsigned i = 0; i < 2 && state->bounds_test; i++) {
      struct reference_word bound =
         reference_store(format, false, 0, reference_saturate(reference_float(state->bounds[i])));
      within = reference_both(
         within,
         reference_compare(i ? REFERENCE_LESS_EQUAL : REFERENCE_GREATER_EQUAL, cells[0], bound));
   }
   arrives = reference_both(arrives, within);

   if (state->depth_test)
      tests.depth = reference_compare(state->comparison, depth, cells[0]);
   if (state->stencil_test && format->channels[1].bits) {
      struct reference_depth_stencil chosen = *state;

      chosen.reference = stencil.ideal;
      tests.stencil = test_stencil(&chosen, &cells[1], arrives, front, tests.depth);
      if (!reference_is_exact(stencil) && arrives != REFERENCE_NO) {
         tests.stencil = REFERENCE_MAYBE;
         cells[1] =
            reference_either(cells[1], reference_either(reference_exact(0), reference_exact(255)));
      }
   }

   if (state->depth_test && state->depth_write)
      cells[0] = reference_select(
         reference_both(arrives, reference_both(tests.stencil, tests.depth)), depth, cells[0]);
   tests.depth = reference_both(tests.depth, within);
   return tests;
}
