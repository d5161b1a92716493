/* SPDX-License-Identifier: MIT */

/*
 * Runs a shader through its pauses. Atomics whose order matters take effect in the order of the
 * pieces of work, which no count of threads changes. The rest of each piece runs beside the others.
 */

#pragma once

#include "jit/module.h"
#include "stages/pool.h"

struct turn {
   struct worker *worker;
   _Atomic uint64_t *passed; /* how many pieces have had theirs; NULL if order does not matter */
   uint64_t number;
};

/* If the piece will run no more shaders, its turn can pass before this one ends. */
void turn_run_shader(struct turn *turn, struct jit_code *shader, struct jit_call *call,
                     bool is_last);
void turn_end(struct turn *turn);
