/* SPDX-License-Identifier: MIT */

#include "jit/shader/choice.h"

#include "jit/shader/translator.h"

/* Paths from a value may part and meet again, so their number has no bound of its own. */
#define MOST_USES 128

static bool
takes_side(nir_alu_instr *user, const nir_src *use, struct choice *choice)
{
   const bool when = use == &user->src[1].src;

   if (user->op != nir_op_bcsel || user->def.num_components > 1 || use == &user->src[0].src)
      return false;
   if (!choice->select)
      *choice = (struct choice){user, when};
   return choice->when == when && nir_alu_srcs_equal(choice->select, user, 0, 0);
}

static bool
ends_on_one_side(nir_def *value, struct choice *choice)
{
   nir_def *pending[MOST_USES + 1] = {value};
   unsigned count = 1, uses = 0;

   while (count) {
      nir_def *def = pending[--count];

      nir_foreach_use_including_if(use, def)
      {
         if (++uses > MOST_USES || nir_src_is_if(use) ||
             nir_src_parent_instr(use)->type != nir_instr_type_alu)
            return false;

         nir_alu_instr *user = nir_instr_as_alu(nir_src_parent_instr(use));

         if (!takes_side(user, use, choice))
            pending[count++] = &user->def;
      }
   }
   return choice->select;
}

static bool
reaches(nir_instr *instr, const nir_instr *select)
{
   for (unsigned i = 0; i < CHOICE_REACH && (instr = nir_instr_next(instr)); i++) {
      if (instr == select || instr_is_pause(instr))
         return instr == select;
   }
   return false;
}

static nir_intrinsic_instr *
find_marker(nir_instr *instr)
{
   while ((instr = nir_instr_prev(instr))) {
      nir_intrinsic_instr *probe =
         instr->type == nir_instr_type_intrinsic ? nir_instr_as_intrinsic(instr) : NULL;

      if (probe && probe->intrinsic == nir_intrinsic_store_buffer_amd &&
          nir_intrinsic_base(probe) == PROBE_INSTRUCTION)
         return probe;
   }
   return NULL;
}

bool
choice_find(nir_instr *read, struct choice *choice)
{
   *choice = (struct choice){0};
   if (ends_on_one_side(nir_instr_def(read), choice) && reaches(read, &choice->select->instr))
      choice->marker = find_marker(read);
   return choice->marker;
}
