/* SPDX-License-Identifier: MIT */

/*
 * One function that can be run. Unless the disk cache has its machine code, it starts in the
 * interpreter, and the thread that finds it busy compiles it while the others go on.
 */

#pragma once

#include <stdatomic.h>

#include "jit/abi.h"
#include "jit/ir.h"
#include "util/mesa-sha1.h"

struct disk_cache;
struct jit_code;

/* Compiled code ignores the second argument. */
typedef uint32_t (*jit_function)(const void *call, struct jit_code *code);

/* Emits the function's body, up to its return. Fails only for lack of memory. */
typedef bool (*jit_emitter)(struct gallivm_state *g, ir_value call, const void *subject,
                            const void *key, uint32_t *frame_B);

/* What the pointers lead to must outlive the code. */
struct jit_source {
   jit_emitter emit;
   const void *subject, *key;
   uint8_t hash[SHA1_DIGEST_LENGTH]; /* stands for the three */
   struct disk_cache *cache;         /* or NULL */
};

struct jit_code {
   _Atomic jit_function run;
   uint32_t frame_B; /* the memory that a shader needs for each vector */

   struct jit_source source;
   struct gallivm_state *gallivm;
   struct interpreted *interpreted;
   _Atomic uint64_t work; /* that the interpreter has done */
   atomic_bool is_claimed;
};

bool jit_code_init(struct jit_code *code, const struct jit_source *source);
void jit_code_fini(struct jit_code *code);

/* The call is one of the jit_*_call structures. */
static inline uint32_t
jit_run(struct jit_code *code, const void *call)
{
   return atomic_load_explicit(&code->run, memory_order_acquire)(call, code);
}

/* For this build on this CPU. NULL if the user has turned it off. */
struct disk_cache *jit_open_cache(void);
