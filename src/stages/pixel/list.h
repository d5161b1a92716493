/* SPDX-License-Identifier: MIT */

/*
 * The blocks that the rasterizer has found in a tile, all of one draw and in its order. Each step
 * of the pipeline runs over the whole list before the next begins.
 */

#pragma once

#include "stages/pixel/pipeline.h"
#include "stages/pixel/primitive.h"
#include "stages/turn.h"

#define BLOCK_PX    4
#define TILE_BLOCKS (TILE_PX * TILE_PX / JIT_LANES)

/* It runs once it has its pipeline's capacity, so there is always room for another primitive. */
#define LIST_BLOCKS (2 * TILE_BLOCKS + 1)

struct pixel_list {
   struct turn turn;
   const struct pixel_draw *draw;
   const struct pixel_pipeline *pipeline;
   unsigned layer, count;
   struct jit_primitive *next_primitive; /* in the worker's memory */
   struct jit_block blocks[LIST_BLOCKS];
   struct jit_samples samples[LIST_BLOCKS];
   uint16_t inner_pixels[LIST_BLOCKS]; /* zeros, but for the blocks of conservative triangles */
};

/* The lanes of a block's columns, or rows, that lie within a range. */
static inline unsigned
block_lanes_within(unsigned axis, int block, int first, int end)
{
   static const uint16_t before[2][BLOCK_PX + 1] = {
      {0, 0x0505, 0x0f0f, 0x5f5f, 0xffff},
      {0, 0x0033, 0x00ff, 0x33ff, 0xffff},
   };

   return before[axis][CLAMP(end - block, 0, BLOCK_PX)] &
          ~before[axis][CLAMP(first - block, 0, BLOCK_PX)];
}

void list_begin(struct pixel_list *list, struct turn turn);
void list_draw(struct pixel_list *list, const struct command *command, struct rect tile);
void list_run(struct pixel_list *list, bool is_last);

/*
 * For the blocks from the first on, which have the coverage of so many positions: keeps them within
 * the area, and works out their samples.
 */
void list_trim(struct pixel_list *list, unsigned first, struct rect area, unsigned positions);
