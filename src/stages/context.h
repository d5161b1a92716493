/* SPDX-License-Identifier: MIT */

#pragma once

#include "pipe/p_context.h"
#include "util/u_debug.h"

#include "base/error.h"
#include "stages/geometry/draw.h"
#include "stages/pixel/pipeline.h"
#include "stages/query.h"
#include "stages/shader.h"

struct context {
   struct pipe_context base;
   struct state *state; /* the user's, or the blitter's while that draws */
   struct blitter *blitter;

   struct pool pool;
   struct slab_store slabs;
   struct arena call_memory; /* lasts for one draw or dispatch */

   struct scene scenes[2], *building, *running;
   uint64_t scenes_run;

   struct disk_cache *cache;
   bool has_opened_cache;
   struct hash_table *steps;

   /* What the last draw worked out from the state. */
   struct draw draw;
   struct pixels pixels;

   struct counts counts;
   unsigned pixel_queries; /* that have begun and not ended */
   struct util_debug_callback debug;
   struct strict *strict; /* NULL outside strict mode */
};

static inline struct context *
context_of(struct pipe_context *pipe)
{
   return (struct context *)pipe;
}

static inline struct worker *
context_caller(struct context *context)
{
   return &context->pool.workers[0];
}

struct pipe_context *context_create(struct pipe_screen *screen, void *priv, unsigned flags);

/* On the caller's thread, these report that a call has failed. They return false. */
bool context_fail(struct context *context, const struct error *error);
bool context_no_memory(struct context *context);

void blit_init_context(struct pipe_context *pipe);
void blit_destroy(struct context *context);
void compute_init_context(struct pipe_context *pipe);
void transfer_init_context(struct pipe_context *pipe);
