/* SPDX-License-Identifier: MIT */

/* Sorts primitives into the tiles that they reach. */

#include "stages/geometry/batch.h"

#define GROUP_PRIMITIVES 64

void
bin_end_group(struct batch *batch)
{
   for (const struct command *command = batch->group_commands; command; command = command->next)
      batch->open_commands[command->tile] = NULL;

   batch->group_commands = NULL;
   batch->group_count = batch->group_capacity = 0;
}

bool
bin_begin_group(struct batch *batch, unsigned expected)
{
   const unsigned capacity = CLAMP(expected, 1, GROUP_PRIMITIVES);

   bin_end_group(batch);
   batch->group = batch_allocate(batch, capacity * sizeof(*batch->group));
   batch->group_capacity = batch->group ? capacity : 0;
   return batch->group;
}

static struct command *
open_command(struct batch *batch, unsigned tile)
{
   struct binned *binned = &batch->binned;
   struct command *command = batch_allocate(batch, sizeof(*command));

   if (command) {
      *command = (struct command){.primitives = batch->group, .tile = tile};
      *(binned->last ? &binned->last->next : &binned->first) = command;
      binned->last = batch->open_commands[tile] = command;
      batch->group_commands = batch->group_commands ? batch->group_commands : command;
   }
   return command;
}

static void
add_to_tile(struct batch *batch, unsigned x, unsigned y)
{
   const unsigned tile = y * TILES_A_ROW + x;
   struct command *command =
      batch->open_commands[tile] ? batch->open_commands[tile] : open_command(batch, tile);

   if (command)
      command->mask |= BITFIELD64_BIT(batch->group_count);
}

/* Whether any of the tile is on the inner side, or near enough for the shapes that spill over. */
static bool
reaches(struct plane side, int x, int y)
{
   const int margin = 2 * SUBPIXELS, size = TILE_PX * SUBPIXELS;

   return plane_at(side, (struct point){x * size + (side.a > 0 ? size + margin : -margin),
                                        y * size + (side.b > 0 ? size + margin : -margin)}) >= 0;
}

void
bin_add_to_tiles(struct batch *batch, const struct primitive *primitive)
{
   const struct rect bounds = primitive->bounds;
   struct plane sides[4] = {0};

   if (primitive->is_large)
      primitive_sides(primitive, sides);

   for (int y = bounds.y0 / TILE_PX; y * TILE_PX < bounds.y1; y++) {
      for (int x = bounds.x0 / TILE_PX; x * TILE_PX < bounds.x1; x++) {
         if (!primitive->is_large || (reaches(sides[0], x, y) && reaches(sides[1], x, y) &&
                                      reaches(sides[2], x, y) && reaches(sides[3], x, y)))
            add_to_tile(batch, x, y);
      }
   }
}
