/* SPDX-License-Identifier: MIT */

#include "stages/turn.h"

void
turn_run_shader(struct turn *turn, struct jit_code *shader, struct jit_call *call, bool is_last)
{
   uint32_t pauses;

   for (call->resumes = false; (pauses = jit_run(shader, call)); call->resumes = true) {
      if (turn->passed && pauses & JIT_PAUSE_BEFORE_ORDERED)
         pool_wait_for(turn->worker, turn->passed, turn->number, false);
      if (pauses == JIT_PAUSE_AFTER_ORDERED && is_last)
         turn_end(turn);
   }
}

void
turn_end(struct turn *turn)
{
   if (turn->passed) {
      pool_wait_for(turn->worker, turn->passed, turn->number, false);
      pool_advance(turn->worker->pool, turn->passed, turn->number + 1);
   }
   turn->passed = NULL;
}
