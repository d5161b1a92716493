/* SPDX-License-Identifier: MIT */

/*
 * A draw is cut into batches, and one thread takes a batch from its indices to the commands for its
 * tiles. Batches run side by side and join the scene in their order.
 */

#pragma once

#include "stages/context.h"
#include "stages/pixel/primitive.h"

/* Primitives of one size, as one stage hands them to the next. */
struct mesh {
   const uint8_t *vertices; /* the position of the first */
   unsigned vertex_B, vertex_count;
   unsigned size, count;
   const uint32_t *indices;
   const uint32_t *ids; /* one for each primitive, or one for all */
   bool shares_id;
};

static inline const uint8_t *
mesh_vertex(const struct mesh *mesh, unsigned number)
{
   return mesh->vertices + (size_t)number * mesh->vertex_B;
}

static inline uint32_t
mesh_id(const struct mesh *mesh, unsigned primitive)
{
   return mesh->ids[mesh->shares_id ? 0 : primitive];
}

/* What waits to join the scene. */
struct binned {
   struct arena arena;
   struct command *first, *last;
   struct counts counts;
};

/* A thread's memory for the batch that it runs. */
struct batch {
   struct context *context;
   const struct draw *draw;
   struct worker *worker;
   struct queue *queue; /* NULL if the draw has no other batch */
   uint64_t number;
   bool failed; /* for lack of memory */

   struct assembly assembly;
   struct scratch inputs, frame, outputs[PIPE_SHADER_TYPES], emitted_indices, outcodes;
   struct tessellator *tessellator;

   struct binned binned;
   struct arena arena; /* scenes end in order, so a slab can go with the last one that has a part */

   /* Primitives are binned in groups, with one command for each tile that a group reaches. */
   struct primitive *group;
   unsigned group_count, group_capacity;
   struct command *group_commands;
   struct command *open_commands[MAX_TILES];
};

/* batch.c. It reports a failure. */
void batch_run_all(struct context *context);
void batch_destroy(struct batch *batch);

/* These mark the batch as failed if they return NULL. */
void *batch_reserve(struct batch *batch, struct scratch *scratch, size_t size_B);

static inline void *
batch_allocate(struct batch *batch, size_t size_B)
{
   void *memory = arena_allocate(&batch->arena, size_B);

   batch->failed |= !memory;
   return memory;
}

/* Waits until all earlier batches are in the scene. */
void batch_take_turn(struct batch *batch);

/* Puts what has been binned into the scene before the batch ends, which keeps its memory small. */
void batch_hand_over(struct batch *batch);

/* shade.c. Each stage passes its mesh to the next. */
void shade_vertices(struct batch *batch);
void shade_primitives(struct batch *batch, const struct mesh *mesh);
struct jit_vertex_call shade_call(const struct batch *batch, const struct program *program,
                                  unsigned count);

/* Room for so many bytes of a program's outputs, or NULL. */
uint8_t *shade_outputs(struct batch *batch, enum pipe_shader_type stage, size_t size_B);

/* tessellation.c */
void tessellate(struct batch *batch, const struct mesh *patches);
void tessellator_destroy(struct tessellator *tessellator);

/* stream_output.c */
void stream_output_write(struct batch *batch, const struct mesh *mesh, unsigned stream);

/* bin.c. A primitive is filled in between bin_next() and bin_add(), and so many may come in all. */
bool bin_begin_group(struct batch *batch, unsigned expected);
void bin_end_group(struct batch *batch);
void bin_add_to_tiles(struct batch *batch, const struct primitive *primitive);

static inline struct primitive *
bin_next(struct batch *batch, unsigned expected)
{
   if (batch->group_count == batch->group_capacity && !bin_begin_group(batch, expected))
      return NULL;
   return &batch->group[batch->group_count];
}

static inline void
bin_add(struct batch *batch, const struct primitive *primitive, unsigned first_tile,
        unsigned last_tile)
{
   struct command *command = batch->open_commands[first_tile];

   if (command && first_tile == last_tile)
      command->mask |= BITFIELD64_BIT(batch->group_count);
   else
      bin_add_to_tiles(batch, primitive);
   batch->group_count++;
}
