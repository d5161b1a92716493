/* SPDX-License-Identifier: MIT */

/*
 * Queued pixels. A scene has a list of commands for each tile of the screen, and one thread runs
 * each list in order. Commands name their own targets, so only a hazard ends a scene early: a
 * resource that is both written and read in it. One scene runs while the next is built.
 */

#pragma once

#include "stages/pool.h"
#include "stages/resource.h"

#define TILE_PX       64
#define MAX_TARGET_PX 16384
#define TILES_A_ROW   (MAX_TARGET_PX / TILE_PX)
#define MAX_TILES     (TILES_A_ROW * TILES_A_ROW)

struct context;

/* The right and bottom edges are outside. */
struct rect {
   uint16_t x0, y0, x1, y1;
};

static inline struct rect
rect_intersect(struct rect a, struct rect b)
{
   return (struct rect){MAX2(a.x0, b.x0), MAX2(a.y0, b.y0), MIN2(a.x1, b.x1), MIN2(a.y1, b.y1)};
}

static inline bool
rect_is_empty(struct rect rect)
{
   return rect.x0 >= rect.x1 || rect.y0 >= rect.y1;
}

struct command {
   struct command *next;
   union {
      const struct pixel_draw *draw;
      const struct clear *clear; /* if there are no primitives */
   };
   const struct primitive *primitives;
   uint64_t mask; /* of those that reach the tile */
   uint32_t tile;
};

struct scene {
   struct job job;
   uint64_t number;
   struct arena arena;

   struct bin {
      struct command *first, *last;
   } *bins;
   uint16_t *tiles; /* those with commands */
   unsigned tile_count, draw_count;
   atomic_uint taken;

   bool ordered; /* it has only a draw whose atomics must take effect in order */
   _Atomic uint64_t turns;

   struct held_resource *resources;
   struct query_mark *marks, *last_mark;
   _Atomic int64_t ended_ns;
};

bool scene_init(struct scene *scene, struct slab_store *store);
void scene_fini(struct scene *scene);

static inline void
scene_append(struct scene *scene, struct command *command)
{
   struct bin *bin = &scene->bins[command->tile];

   if (!bin->last)
      scene->tiles[scene->tile_count++] = command->tile;
   *(bin->last ? &bin->last->next : &bin->first) = command;
   bin->last = command;
   command->next = NULL;
}

enum scene_access {
   SCENE_READS = 1 << 0,
   SCENE_WRITES = 1 << 1, /* each pixel from its own tile */
   SCENE_SCATTERS = SCENE_READS | SCENE_WRITES,
};

/* Whether the access must not join the scene. */
static inline bool
scene_conflicts(const struct scene *scene, struct pipe_resource *resource, enum scene_access access)
{
   return (access & SCENE_READS && stages_resource(resource)->written_in == scene->number) ||
          (access & SCENE_WRITES && stages_resource(resource)->read_in == scene->number);
}

/* Keeps the resource until the scene has run. Fails only for lack of memory. */
bool scene_hold(struct scene *scene, struct pipe_resource *resource, enum scene_access access);

/* Starts the scene that is being built, once the one before it has run. */
void scene_submit(struct context *context, struct worker *worker);

/* The same if it is large, or if it is worth a thread that has nothing to do. */
void scene_submit_if_full(struct context *context, struct worker *worker);
void scene_submit_if_idle(struct context *context);

bool scene_has_run(struct context *context, uint64_t number);
void scene_wait(struct context *context, uint64_t number);
void scene_wait_for_all(struct context *context);

/* The last scene that must have run before the caller reads, or writes. */
static inline uint64_t
scene_last_use(struct pipe_resource *resource, bool writes)
{
   const struct stages_resource *ours = stages_resource(resource);

   return writes ? MAX2(ours->read_in, ours->written_in) : ours->written_in;
}
