/* SPDX-License-Identifier: MIT */

/*
 * Ends loops that run for too long. Shaders time themselves, so no thread or signal is needed, and
 * find what differs between devices in a constant buffer, so their code can be cached.
 */

#pragma once

#include "nir_builder.h"

/* Holds a struct watchdog_constants, in every stage. While it is empty, loops run for ever. */
#define WATCHDOG_SLOT 15

#define WATCHDOG_TICK_NS 1024

struct watchdog_constants {
   uint64_t expired_address; /* of a uint32_t that the first shader to time out sets to 1 */
   uint32_t limit_ticks;     /* for all the loops of one invocation; 0 for none */
   uint32_t zero;            /* which no compiler can know */
};

/* What the loops of one shader share. It starts as zeros. */
struct watchdog {
   nir_variable *work, *last_tick, *elapsed_ticks;
};

/* The loop must be complete, and values made in it may leave it only through variables. */
void watchdog_guard_loop(struct watchdog *watchdog, nir_builder *b, nir_loop *loop);
