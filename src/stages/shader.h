/* SPDX-License-Identifier: MIT */

/* Shaders, their variants, and the code of the fixed steps. */

#pragma once

#include "util/list.h"

#include "jit/fixed/fixed.h"
#include "stages/state.h"

struct context;

struct stages_shader {
   struct jit_shader jit;
   struct nir_xfb_info *stream_output; /* or NULL */
   struct list_head variants;          /* the most recently used first */
   unsigned variant_count;
   uint64_t last_scene;

   /* In strict mode: its instructions, or NULL, and a hash of them. */
   char *listing;
   uint32_t name;
};

void shader_init_context(struct pipe_context *pipe);

static inline const struct jit_shader_info *
stage_info(const struct stage *stage)
{
   return stage->shader ? &stage->shader->jit.info : NULL;
}

/* These report a failure. The first sets the stage's code, for what is in its slots. */
bool shader_choose_variant(struct context *context, struct stage *stage);
struct jit_code *shader_find_step(struct context *context, const struct jit_step_key *key);

/* Between draws: forgets all steps if there are too many. */
void shader_trim_steps(struct context *context);
void shader_drop_steps(struct context *context);
