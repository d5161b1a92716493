/* SPDX-License-Identifier: MIT */

/*
 * The blocks that the rasterizer has found in a tile, all of one draw and in its order. Each step
 * of the pipeline runs over the whole list before the next begins.
 */

#pragma once

#include "stages/pixel/pipeline.h"
#include "stages/pixel/primitive.h"
#include "stages/turn.h"

#define BLOCK_PX      4
#define LIST_CAPACITY (TILE_PX * TILE_PX / JIT_LANES)

struct pixel_list {
   struct turn turn;
   const struct pixel_draw *draw;
   const struct pixel_pipeline *pipeline;
   unsigned count;
   struct jit_block blocks[LIST_CAPACITY];
};

void list_begin(struct pixel_list *list, struct turn turn);
void list_draw(struct pixel_list *list, const struct command *command, struct rect tile);
void list_run(struct pixel_list *list, bool is_last);

/* A block for the rasterizer to fill in. It joins the list only through list_add_block(). */
static inline struct jit_block *
list_next_block(struct pixel_list *list, const struct primitive *primitive, int x, int y)
{
   if (list->count == list->pipeline->capacity)
      list_run(list, false);

   struct jit_block *block = &list->blocks[list->count];
   block->primitive = &primitive->jit;
   block->x = x;
   block->y = y;
   block->sample = 0;
   return block;
}

void list_add_samples(struct pixel_list *list, struct jit_block *block, unsigned positions);

/* The block has its weights, and the coverage of so many positions, which is not empty. */
static inline void
list_add_block(struct pixel_list *list, struct jit_block *block, unsigned positions)
{
   if (list->pipeline->is_plain) {
      block->pixels = block->alive[0] = block->covered[0];
      list->count++;
   } else {
      list_add_samples(list, block, positions);
   }
}

static inline void
list_weigh_block(struct jit_block *block, const struct plane weights[3])
{
   for (unsigned i = 0; i < 3; i++)
      block->weights[i] = plane_at(weights[i], pixel_center(block->x, block->y));
}
