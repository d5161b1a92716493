/* SPDX-License-Identifier: MIT */

/*
 * Compilers turn a short branch into both of its sides and a movc. What the side that is not taken
 * reads has no effect, so strict mode must know which reads only feed one side.
 */

#pragma once

#include "nir.h"

/* How many instructions after a read its selection may come. */
#define CHOICE_REACH 256

struct choice {
   nir_alu_instr *select;       /* a bcsel in the read's block, with no pause between them */
   bool when;                   /* the value of its condition for which the read counts */
   nir_intrinsic_instr *marker; /* the read's PROBE_INSTRUCTION */
};

/* Whether all that is computed from the read ends on one side of one condition. */
bool choice_find(nir_instr *read, struct choice *choice);
