/* SPDX-License-Identifier: MIT */

/*
 * What the parts of strict mode share. A draw or dispatch has run before it returns and while
 * nothing else does, so its threads read the context's state, and its findings name the right call.
 */

#pragma once

#include "stages/context.h"
#include "stages/strict/findings.h"
#include "stages/strict/race.h"
#include "stages/strict/strict.h"

#define UNDEFINED_MARK 0xff

/* What is known of a resource beyond its contents. */
struct shadow {
   int32_t references;

   /* A twin of R8_UNORM with one sample, which is UNDEFINED_MARK or 0 for each texel or byte. */
   struct stages_resource *marks;
   size_t hidden_B;              /* at the end of a buffer */
   size_t marks_B, first_mark_B; /* none lies before the second */
   enum strict_cause cause;      /* of the latest */

   struct shadow *stencil; /* which has marks of its own, or NULL */

   /* Of a UAV: the memory of its struct cells. */
   void *cells;
   size_t cell_count;
   uint8_t serial;
   uint64_t serial_call;

   /* While a mapping is poisoned, the old contents of its box. */
   uint32_t *saved;
   struct pipe_box poisoned_box;
   uint64_t spent_B, budget_B;

   struct stream *stream; /* or NULL */
};

/* A slot's resource, during a call. */
struct watched {
   struct pipe_resource *resource; /* NULL for an empty slot, or for constants that were copied */
   struct shadow *shadow;          /* or NULL */
   bool has_marks, has_cells;
   unsigned offset_B, size_B, element_B; /* of a buffer's view */
   struct jit_view marks;                /* of a texture's, if it has a shadow */
};

struct watched_stage {
   const struct jit_shader_info *info, *next; /* the second is of the stage that reads this one */
   bool feeds_rasterizer;
   struct watched constants[JIT_CONSTANT_SLOTS];
   struct watched views[PIPE_MAX_SHADER_SAMPLER_VIEWS], images[PIPE_MAX_SHADER_IMAGES];
   struct jit_view twins[JIT_TWIN_RANK + PIPE_MAX_SHADER_SAMPLER_VIEWS];
   struct jit_sampler samplers[PIPE_MAX_SAMPLERS];
};

/* The thread group that a worker is running. */
struct group {
   uint64_t call, number;
   uint32_t barriers[1024 / JIT_LANES]; /* that each vector has passed */
   struct scratch memory;               /* cells for each word of shared memory, and then a mark */
};

struct strict {
   struct context *context;
   struct pipe_context inner; /* the functions that it stands in front of */
   struct findings findings;

   const char *call;
   uint64_t call_count;
   bool is_blitting;
   bool is_traced;

   struct jit_watch watches[PIPE_SHADER_TYPES];
   struct watched_stage stages[PIPE_SHADER_TYPES];
   struct watched inputs[JIT_REGISTERS]; /* in the order of the draw's fetchers */
   struct watched colors[PIPE_MAX_COLOR_BUFS], depth, stencil;
   const unsigned *grid;

   /* Buffers are mapped without the device's lock, so this guards their streams between calls. */
   pthread_mutex_t streams_lock;
   struct list_head used_streams;

   unsigned group_count;
   struct group groups[]; /* for each worker */
};

static inline struct strict *
strict_of_thread(const struct jit_thread *thread)
{
   return container_of(thread->watches, struct strict, watches[0]);
}

static inline struct shadow *
shadow_of(struct pipe_resource *resource)
{
   return resource ? stages_resource(resource)->shadow : NULL;
}

/* As the program knows it. */
static inline size_t
buffer_size_B(const struct pipe_resource *buffer)
{
   const struct shadow *shadow = ((const struct stages_resource *)buffer)->shadow;

   return buffer->width0 - (shadow ? shadow->hidden_B : 0);
}

/* Threads of a program that has a race share these bytes. */
static inline uint8_t
byte_load(const uint8_t *byte)
{
   return __atomic_load_n(byte, __ATOMIC_RELAXED);
}

static inline void
byte_store(uint8_t *byte, uint8_t value)
{
   __atomic_store_n(byte, value, __ATOMIC_RELAXED);
}

/* Of a texel of the view's first level. */
static inline size_t
watched_texel(const struct watched *watched, size_t x, size_t y, size_t z)
{
   const struct jit_view *view = &watched->marks;
   const unsigned level = view->first_level;

   return view->offset_B[level] + z * view->image_B[level] + y * view->row_B[level] + x;
}

/* marks.c. These take no shadow, a resource without one, and no box for a whole level. */
bool marks_remain(struct shadow *shadow);
void marks_clear_aspect(struct shadow *shadow, unsigned level, const struct pipe_box *box);
void marks_clear(struct pipe_resource *resource, unsigned level, const struct pipe_box *box);
void marks_clear_bytes(struct pipe_resource *buffer, unsigned offset_B, unsigned size_B);

/* Fills in the kind. Returns the cause, as in "was discarded". */
const char *marks_explain(const struct shadow *shadow, struct sighting *sighting);

/* poison.c. Unless the program has finished with the mapping, all of it counts as written. */
void poison_remove(struct pipe_resource *resource, bool is_finished);

/* stream.c. A call prepares each buffer that it may read. Its threads then note what they do. */
void stream_prepare(struct strict *strict, struct pipe_resource *buffer);
void stream_use(struct stream *stream, size_t offset_B, size_t size_B);
void stream_close(struct strict *strict, struct pipe_resource *buffer);
void stream_end_uses(struct strict *strict, struct pipe_resource *buffer);
void stream_end_all_uses(struct strict *strict);
void stream_destroy(struct stream *stream);

/* The cells and the marks of a group's shared memory. */
static inline struct cells
group_cells(const struct group *group, const struct jit_shader_info *shader)
{
   return race_cells(group->memory.data, shader->shared_B / 4, 1);
}

static inline uint8_t *
group_marks(const struct group *group, const struct jit_shader_info *shader)
{
   return group->memory.data + shader->shared_B / 4 * RACE_CELL_B;
}

/* receive.c and memory.c */
struct probing {
   struct strict *strict;
   const struct jit_call *call;
   const struct jit_probe *probe;
   const struct watched_stage *stage;
   struct group *group; /* of a compute shader */
};

void receive_probe(void *thread, void *call);
struct spot probing_spot(const struct probing *p, unsigned lane);
struct sighting probing_sight(const struct probing *p, enum finding_kind kind, unsigned lanes);
void memory_check(const struct probing *p);

/* prepare.c. Both fail for lack of memory. */
bool prepare_draw(struct strict *strict);
bool prepare_dispatch(struct strict *strict);

/* fixed.c */
void fixed_check_indices(struct strict *strict, const struct pipe_draw_info *info,
                         const struct pipe_draw_start_count_bias *range);
