/* SPDX-License-Identifier: MIT */

/* Keeps the process safe from LLVM, which aborts without memory and dismantles itself at exit. */

#pragma once

#include <stddef.h>

#include "base/error.h"

/* What the smallest compilation wants free: its own needs, and a malloc arena for another thread.
 */
#define JIT_COMPILER_ROOM_B ((size_t)96 << 20)

/* Call before any use of LLVM, and use it only between guest_enter() and guest_leave(). */
void jit_compiler_init(void);

/* Whether LLVM can now compile a shader of so many NIR instructions. */
bool jit_compiler_can_run(size_t instruction_count, struct error *error);

/* The same for a thread that is in no call of the program's. exit() waits until it has left. */
bool jit_compiler_enter(size_t instruction_count);
void jit_compiler_leave(void);
