/* SPDX-License-Identifier: MIT */

/*
 * The first tier. It runs the very LLVM IR that would be compiled, so it knows nothing of Direct3D
 * and gives the same bytes. It is ready in a thirtieth of the time, and about as many times slower.
 */

#pragma once

#include "jit/ir.h"

struct interpreted;

/*
 * Changes nothing, and keeps nothing of LLVM's. Returns NULL without memory, or if the function has
 * what only the compiler takes: atomics, or calls other than strict mode's probes. That includes
 * every loop of a shader's own, which calls the guard. No run is therefore long.
 */
struct interpreted *interpreter_translate(struct gallivm_state *g, ir_value function);
void interpreter_free(struct interpreted *function);

unsigned interpreter_length(const struct interpreted *function);

/* Returns the function's result, and gives the number of operations that it ran. */
uint32_t interpreter_run(const struct interpreted *function, const void *argument, uint64_t *work);
