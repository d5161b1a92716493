/* SPDX-License-Identifier: MIT */

#include "stages/tiles/tiling.h"

#include <sys/mman.h>

#include "util/format/u_format.h"

#include "stages/resource.h"

#define GROUP_TILES 1024

static_assert(TILE_B == JIT_TILE_B, "generated code must agree on the size of a tile");

/* What a resource reads before it has a pool. */
static uint8_t zeros[TILE_B], *const no_memory = zeros;

static unsigned
level_texels(const struct pipe_resource *desc, unsigned level, unsigned axis)
{
   return u_minify(axis == 0 ? desc->width0 : axis == 1 ? desc->height0 : desc->depth0, level);
}

/* Returns false if the level does not fill one such tile (§5.9.7.2). */
static bool
standard_shape(const struct pipe_resource *desc, unsigned level, const unsigned block[3],
               unsigned bits[3])
{
   const unsigned axes = desc->target == PIPE_BUFFER ? 1 : desc->target == PIPE_TEXTURE_3D ? 3 : 2;
   bool fills = true;

   for (unsigned axis = 0; axis < 3; axis++) {
      const unsigned blocks =
         util_format_get_tilesize(desc->format, axes, resource_samples(desc), axis);

      bits[axis] = util_logbase2(blocks);
      fills &= level_texels(desc, level, axis) >= blocks * block[axis];
   }
   return fills || desc->target == PIPE_BUFFER;
}

/* The level rounded up to powers of two, and halved until that fits in a tile. Returns its size. */
static unsigned
packed_shape(const struct tiling *tiling, const unsigned blocks[3], unsigned bits[3])
{
   const unsigned unit_B = tiling->block_B * tiling->samples;

   for (unsigned axis = 0; axis < 3; axis++)
      bits[axis] = util_logbase2_ceil(blocks[axis]);
   while (bits[0] + bits[1] + bits[2] > util_logbase2(TILE_B / unit_B))
      bits[bits[0] > MAX2(bits[1], bits[2]) ? 0 : bits[1] > bits[2] ? 1 : 2]--;
   return unit_B << (bits[0] + bits[1] + bits[2]);
}

/* Packed levels shrink in powers of two, so none that shares a tile crosses its end. */
static void
lay_out(struct tiling *tiling, const struct pipe_resource *desc)
{
   const unsigned block[3] = {util_format_get_blockwidth(desc->format),
                              util_format_get_blockheight(desc->format), 1};
   uint64_t used_B = 0;

   for (unsigned level = 0; level <= desc->last_level; level++) {
      unsigned tiles[3], blocks[3], bits[3];
      const bool is_standard = standard_shape(desc, level, block, bits);

      for (unsigned axis = 0; axis < 3; axis++)
         blocks[axis] = DIV_ROUND_UP(level_texels(desc, level, axis), block[axis]);

      const unsigned piece_B = is_standard ? TILE_B : packed_shape(tiling, blocks, bits);
      for (unsigned axis = 0; axis < 3; axis++)
         tiles[axis] = DIV_ROUND_UP(blocks[axis], 1u << bits[axis]);

      tiling->jit.levels[level] = (struct jit_tiled_level){
         .first_tile = used_B / TILE_B,
         .row_tiles = tiles[0],
         .slab_tiles = tiles[0] * tiles[1],
         .start_B = used_B % TILE_B,
         .shape = bits[0] | bits[1] << 8 | bits[2] << 16,
      };
      used_B += (uint64_t)piece_B * tiles[0] * tiles[1] * tiles[2];
   }

   tiling->layer_tiles = DIV_ROUND_UP(used_B, TILE_B);
   tiling->count = tiling->layer_tiles * desc->array_size;
   for (unsigned level = 0; level <= desc->last_level && desc->target != PIPE_TEXTURE_3D; level++)
      tiling->jit.levels[level].slab_tiles = tiling->layer_tiles;
}

static size_t
table_size_B(const struct tiling *tiling)
{
   return (size_t)tiling->count * sizeof(*tiling->jit.tiles_B);
}

struct tiling *
tiling_create(const struct pipe_resource *desc)
{
   struct tiling *tiling = calloc(1, sizeof(*tiling));
   if (!tiling)
      return NULL;

   tiling->block_B = util_format_get_blocksize(desc->format);
   tiling->samples = resource_samples(desc);
   lay_out(tiling, desc);

   tiling->jit.memory = &no_memory;
   tiling->groups = calloc(DIV_ROUND_UP(tiling->count, GROUP_TILES), sizeof(*tiling->groups));
   tiling->jit.tiles_B = tiling->groups ? tile_memory_reserve(table_size_B(tiling)) : NULL;
   if (tiling->jit.tiles_B)
      return tiling;

   free(tiling->groups);
   free(tiling);
   return NULL;
}

void
tiling_destroy(struct tiling *tiling)
{
   if (!tiling)
      return;

   tiling_use_pool(tiling, NULL);
   munmap(tiling->jit.tiles_B, table_size_B(tiling));
   free(tiling->groups);
   free(tiling);
}

struct tiling *
tiling_of(const struct pipe_resource *resource)
{
   return ((const struct stages_resource *)resource)->tiling;
}

void
tiling_use_pool(struct tiling *tiling, struct tile_pool *pool)
{
   if (pool == tiling->pool)
      return;

   tiling_unmap(tiling, 0, tiling->count);
   tile_pool_reference(&tiling->pool, pool);
   tiling->jit.memory = pool ? &pool->memory : &no_memory;
}

void
tiling_map(struct tiling *tiling, unsigned tile, uint32_t place_B)
{
   const uint32_t old_B = tiling->jit.tiles_B[tile];

   /* A page of the table that is only read takes no memory. */
   if (place_B == old_B)
      return;

   if (place_B)
      tile_pool_hold(tiling->pool, place_B);
   if (old_B)
      tile_pool_drop(tiling->pool, old_B);
   tiling->groups[tile / GROUP_TILES] += !old_B - !place_B;
   tiling->jit.tiles_B[tile] = place_B;
}

void
tiling_unmap(struct tiling *tiling, unsigned first, unsigned count)
{
   const unsigned end = first + count;

   for (unsigned tile = first; (tile = tiling_next_mapped(tiling, tile, end)) < end; tile++)
      tiling_map(tiling, tile, 0);
}

unsigned
tiling_next_mapped(const struct tiling *tiling, unsigned tile, unsigned end)
{
   while (tile < end) {
      if (!tiling->groups[tile / GROUP_TILES])
         tile = (tile / GROUP_TILES + 1) * GROUP_TILES;
      else if (tiling->jit.tiles_B[tile])
         return tile;
      else
         tile++;
   }
   return end;
}
