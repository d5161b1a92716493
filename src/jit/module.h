/* SPDX-License-Identifier: MIT */

/* One function as machine code, from LLVM or from the disk cache. */

#pragma once

#include "jit/abi.h"
#include "jit/ir.h"
#include "util/mesa-sha1.h"

struct disk_cache;

struct jit_code {
   jit_function run;
   uint32_t frame_B; /* the memory that a shader needs for each vector */
   struct gallivm_state *gallivm;
};

/* Emits the function's body, up to its return. Fails only for lack of memory. */
typedef bool (*jit_emitter)(struct gallivm_state *g, ir_value call, const void *description,
                            uint32_t *frame_B);

/* The hash stands for the emitter and all that it reads. The cache may be NULL. */
bool jit_code_init(struct jit_code *code, struct disk_cache *cache,
                   const uint8_t hash[SHA1_DIGEST_LENGTH], jit_emitter emit,
                   const void *description);

void jit_code_fini(struct jit_code *code);

/* For this build on this CPU. NULL if the user has turned it off. */
struct disk_cache *jit_open_cache(void);
