/* SPDX-License-Identifier: MIT */

/*
 * What sampling would cost with nothing but its loads and blends. Levels, cube faces and address
 * modes are settled for each 4x4 block before the clock starts, textures are decoded already and
 * padded so that they have no seams, and every format is blended as bytes in 16-bit lanes.
 */

#include "ceiling.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "fill.h"
#include "util/u_math.h"

/* llvmpipe's order of work. */
#define TILE_PX  64
#define BLOCK_PX 4

#define BLOCK_COUNT (BENCH_SIZE_PX * BENCH_SIZE_PX / (BLOCK_PX * BLOCK_PX))
#define LANES       8
#define MAX_LEVELS  13
#define EVEN_BYTES  0x00ff00ff00ff00ffull

#define PREFETCH_BLOCKS 8
#define PREFETCH_ROWS   8

typedef uint32_t words __attribute__((vector_size(4 * LANES)));
typedef uint64_t pairs __attribute__((vector_size(8 * LANES)));
typedef uint16_t channels __attribute__((vector_size(8 * LANES)));

/* Coordinates are fractions of 2^32, so they wrap by themselves. */
struct block {
   uint32_t origin[3], ddx[3], ddy[3];
   uint8_t face, level;
   uint16_t next_level_weight; /* of 256 */
};

struct ceiling {
   struct job job;
   struct fill fill;
   unsigned texel_B, tap_count, level_count;
   struct noise levels[MAX_LEVELS];
   struct block blocks[BLOCK_COUNT];
   uint32_t picture[BENCH_SIZE_PX][BENCH_SIZE_PX];
};

/* Red with blue, and green with alpha; each for the left texels and for the right ones. */
struct sums {
   channels even, odd;
};

static ALWAYS_INLINE void
load_pairs(pairs *result, const uint8_t *texels, const words *offsets)
{
   uint64_t p[LANES];

#pragma GCC unroll 8
   for (unsigned i = 0; i < LANES; i++)
      memcpy(&p[i], texels + (*offsets)[i], sizeof(*p));
   *result = (pairs){p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7]};
}

static ALWAYS_INLINE void
add_bilinear(struct sums *sums, const uint8_t *texels, unsigned row_B, const words *offsets,
             const words *fx, const words *fy, const words *weight)
{
   const words right = (*fx * *weight + 128) >> 8, left = *weight - right;
   const pairs down = __builtin_convertvector(*fy | *fy << 16, pairs);
   const channels y_weights = (channels)(down | down << 32);
   const channels x_weights = (channels)(__builtin_convertvector(left | left << 16, pairs) |
                                         __builtin_convertvector(right | right << 16, pairs) << 32);
   pairs top, bottom;

   load_pairs(&top, texels, offsets);
   load_pairs(&bottom, texels + row_B, offsets);

   const channels top_even = (channels)(top & EVEN_BYTES), top_odd = (channels)top >> 8;
   const channels even = (top_even << 8) + ((channels)(bottom & EVEN_BYTES) - top_even) * y_weights;
   const channels odd = (top_odd << 8) + (((channels)bottom >> 8) - top_odd) * y_weights;

   sums->even += (even >> 8) * x_weights;
   sums->odd += (odd >> 8) * x_weights;
}

static ALWAYS_INLINE void
add_level(struct sums *sums, const struct ceiling *ceiling, const struct noise *level,
          unsigned face, const words coordinates[3], unsigned weight)
{
   /* In 1/256 texel, from the centre of the padding. */
   const words x = ((coordinates[0] >> 13) * level->width >> 11) + 128;
   const words y = ((coordinates[1] >> 13) * level->height >> 11) + 128;
   const words fx = x & 255, fy = y & 255;
   const uint8_t *texels = (const uint8_t *)level->texels + (size_t)face * level->slice_B;
   words offsets = (x >> 8) * ceiling->texel_B + (y >> 8) * level->row_B;
   words weights = (words){0} + weight;

   /* A volume's next slice, or the other half of a pair of wide texels. */
   size_t second_B = ceiling->texel_B > 4 ? ceiling->texel_B : 0;

   if (ceiling->fill.target == PIPE_TEXTURE_3D) {
      offsets += (((coordinates[2] >> 16) * level->depth + 0x8000) >> 16) * level->slice_B;
      second_B = level->slice_B;
   }
   if (second_B) {
      weights >>= 1;
      add_bilinear(sums, texels + second_B, level->row_B, &offsets, &fx, &fy, &weights);
   }
   add_bilinear(sums, texels, level->row_B, &offsets, &fx, &fy, &weights);
}

static ALWAYS_INLINE void
sample_point(words *colors, const struct noise *level, const words coordinates[3])
{
   const words x = ((coordinates[0] >> 13) * level->width >> 19) + 1;
   const words y = ((coordinates[1] >> 13) * level->height >> 19) + 1;
   const words at = x + y * (level->row_B / 4);
   const uint32_t *t = level->texels;

   *colors =
      (words){t[at[0]], t[at[1]], t[at[2]], t[at[3]], t[at[4]], t[at[5]], t[at[6]], t[at[7]]};
}

static ALWAYS_INLINE void
sample_linear(words *colors, const struct ceiling *ceiling, const struct block *block,
              words coordinates[3])
{
   const struct noise *level = &ceiling->levels[block->level];
   const unsigned taps = ceiling->tap_count, shift = util_logbase2(taps);
   const unsigned next_weight = block->next_level_weight >> shift;
   struct sums sums = {0};

   for (unsigned tap = 0; tap < taps; tap++) {
      add_level(&sums, ceiling, level, block->face, coordinates, (256 >> shift) - next_weight);
      if (next_weight)
         add_level(&sums, ceiling, level + 1, block->face, coordinates, next_weight);
      coordinates[0] += (uint32_t)((int32_t)block->ddy[0] >> shift);
      coordinates[1] += (uint32_t)((int32_t)block->ddy[1] >> shift);
   }

   const pairs even = (pairs)sums.even + ((pairs)sums.even >> 32);
   const pairs odd = (pairs)sums.odd + ((pairs)sums.odd >> 32);

   *colors = __builtin_convertvector((even >> 8 & EVEN_BYTES) | (odd & ~EVEN_BYTES), words);
}

/* Rows of texels lie pages apart, where the CPU's own prefetcher does not follow. */
static ALWAYS_INLINE void
prefetch_block(const struct ceiling *ceiling, const struct block *block)
{
   const uint32_t u = block->origin[0] + 2 * (block->ddx[0] + block->ddy[0]);
   const uint32_t v = block->origin[1] + 2 * (block->ddx[1] + block->ddy[1]);

   for (unsigned i = 0; i <= (block->next_level_weight != 0); i++) {
      const struct noise *level = &ceiling->levels[block->level + i];
      const uintptr_t centre = (uintptr_t)level->texels + (size_t)block->face * level->slice_B +
                               ((uint64_t)u * level->width >> 32) * ceiling->texel_B +
                               ((uint64_t)v * level->height >> 32) * level->row_B;
      const int reach = PREFETCH_ROWS >> (i + 1);

      for (int y = 1 - reach; y <= reach; y++)
         __builtin_prefetch((void *)(centre + y * (intptr_t)level->row_B));
   }
}

static ALWAYS_INLINE void
block_position(unsigned index, unsigned *x, unsigned *y)
{
   const unsigned side = TILE_PX / BLOCK_PX, tiles = BENCH_SIZE_PX / TILE_PX;
   const unsigned tile = index / (side * side);

   *x = tile % tiles * TILE_PX + index % side * BLOCK_PX;
   *y = tile / tiles * TILE_PX + index / side % side * BLOCK_PX;
}

BENCH_FOR_EACH_CPU static void
ceiling_run(struct job *job)
{
   struct ceiling *ceiling = (struct ceiling *)job;
   const words lane_x = {0, 1, 2, 3, 0, 1, 2, 3}, lane_y = {0, 0, 0, 0, 1, 1, 1, 1};

   for (unsigned i = 0; i < BLOCK_COUNT; i++) {
      const struct block *block = &ceiling->blocks[i];
      unsigned x, y;

      if (ceiling->fill.target != PIPE_TEXTURE_3D)
         prefetch_block(ceiling, &ceiling->blocks[(i + PREFETCH_BLOCKS) % BLOCK_COUNT]);
      block_position(i, &x, &y);
      for (unsigned row = 0; row < BLOCK_PX; row += 2) {
         words coordinates[3], colors;

#pragma GCC unroll 3
         for (unsigned c = 0; c < 3; c++)
            coordinates[c] =
               block->origin[c] + lane_x * block->ddx[c] + (lane_y + row) * block->ddy[c];
         if (ceiling->fill.filter == SAMPLER_FILTER_POINT)
            sample_point(&colors, &ceiling->levels[block->level], coordinates);
         else
            sample_linear(&colors, ceiling, block, coordinates);
         memcpy(&ceiling->picture[y + row][x], &colors, sizeof(colors) / 2);
         memcpy(&ceiling->picture[y + row + 1][x], (char *)&colors + sizeof(colors) / 2,
                sizeof(colors) / 2);
      }
   }
}

/* A fill's cube directions all have a positive z, so three axes tell its faces apart. */
static unsigned
major_axis(const float direction[4])
{
   const unsigned axis = fabsf(direction[1]) > fabsf(direction[0]);

   return fabsf(direction[axis]) > direction[2] ? axis : 2;
}

static void
project_on_face(float texcoord[4], unsigned axis)
{
   const float scale = 0.5f / fabsf(texcoord[axis]);
   const float s = texcoord[axis == 0 ? 2 : 0], t = texcoord[axis == 1 ? 2 : 1];

   texcoord[0] = 0.5f + s * scale;
   texcoord[1] = 0.5f + t * scale;
}

static uint32_t
to_fraction(double value)
{
   return llrint(value * 0x1p32);
}

static struct block
plan_block(const struct ceiling *ceiling, float x, float y)
{
   const struct fill *fill = &ceiling->fill;
   struct block block = {0};
   float here[4], right[4], below[4], x_length = 0, y_length = 0;

   /* From the first anisotropic tap, which is the pixel's centre if there is one tap. */
   y += 0.5f / ceiling->tap_count - 0.5f;
   fill_texcoord(fill, x, y, here);
   fill_texcoord(fill, x + 1, y, right);
   fill_texcoord(fill, x, y + 1, below);

   if (fill->target == PIPE_TEXTURE_CUBE) {
      const unsigned axis = major_axis(here);

      block.face = 2 * axis + (here[axis] < 0);
      project_on_face(here, axis);
      project_on_face(right, axis);
      project_on_face(below, axis);
   }

   for (unsigned c = 0; c < (fill->target == PIPE_TEXTURE_3D ? 3u : 2u); c++) {
      const bool outside = here[c] < 0 || here[c] >= 1;
      const int sign = fill->address == SAMPLER_ADDRESS_MIRROR
                          ? (lrintf(floorf(here[c])) % 2 ? -1 : 1)
                       : fill->address == SAMPLER_ADDRESS_WRAP ? 1
                                                               : !outside;

      x_length = hypotf(x_length, (right[c] - here[c]) * fill->size[c]);
      y_length = hypotf(y_length, (below[c] - here[c]) * fill->size[c]);
      block.origin[c] = to_fraction(sign * here[c]);
      block.ddx[c] = to_fraction(sign * (right[c] - here[c]));
      block.ddy[c] = to_fraction(sign * (below[c] - here[c]));
   }

   const float lod =
      CLAMP(log2f(fmaxf(x_length, y_length) / ceiling->tap_count), 0, ceiling->level_count - 1);

   block.level = fill->mip == SAMPLER_MIP_LINEAR ? lod : lod + 0.5f;
   block.next_level_weight = fill->mip == SAMPLER_MIP_LINEAR ? (lod - block.level) * 256 : 0;
   return block;
}

/* Adds a texel on every side, from the opposite one. Sizes stay those of the texture. */
static struct noise
padded_level(const struct ceiling *ceiling, unsigned level)
{
   struct fill decoded = ceiling->fill;

   decoded.format = ceiling->texel_B == 4 ? FILL_RGBA8 : PIPE_FORMAT_R16G16B16A16_UNORM;

   const struct noise source = fill_noise(&decoded, level);
   const unsigned texel_B = ceiling->texel_B, slices = source.depth + 2;
   struct noise padded = source;

   padded.row_B = source.row_B + 2 * texel_B;
   padded.slice_B = padded.row_B * (source.height + 2);
   padded.texels = bench_alloc((size_t)padded.slice_B * (source.depth > 1 ? slices : 2));

   for (size_t z = 0; z < (source.depth > 1 ? slices : 1); z++) {
      for (size_t y = 0; y < source.height + 2; y++) {
         const uint8_t *from = (uint8_t *)source.texels + z % source.depth * source.slice_B +
                               (y + source.height - 1) % source.height * source.row_B;
         uint8_t *to = (uint8_t *)padded.texels + z * padded.slice_B + y * padded.row_B;

         memcpy(to, from + source.row_B - texel_B, texel_B);
         memcpy(to + texel_B, from, source.row_B);
         memcpy(to + texel_B + source.row_B, from, texel_B);
      }
   }
   free(source.texels);
   return padded;
}

static void
ceiling_read(struct job *job, uint8_t *picture)
{
   memcpy(picture, ((struct ceiling *)job)->picture, BENCH_PICTURE_B);
}

static void
ceiling_destroy(struct job *job)
{
   struct ceiling *ceiling = (struct ceiling *)job;

   for (unsigned level = 0; level < ceiling->level_count; level++)
      free(ceiling->levels[level].texels);
   free(ceiling);
}

struct job *
ceiling_start(const void *workload, struct error *error)
{
   const struct fill fill = fill_resolve(workload);

   if (fill_level_count(&fill) > MAX_LEVELS) {
      error_set(error, "the texture is too large for the loop's fixed point");
      return NULL;
   }

   struct ceiling *ceiling = bench_alloc(sizeof(*ceiling));
   const bool wide =
      fill.format == PIPE_FORMAT_R16G16B16A16_FLOAT || fill.format == PIPE_FORMAT_BPTC_RGB_UFLOAT;
   const bool true_picture = fill.format == FILL_RGBA8 && fill.target == PIPE_TEXTURE_2D &&
                             fill.address == SAMPLER_ADDRESS_WRAP && !fill.reduction;

   ceiling->job = (struct job){
      .run = ceiling_run,
      .destroy = ceiling_destroy,
      .read = true_picture ? ceiling_read : NULL,
      .units = fill_units(&fill),
   };
   ceiling->fill = fill;
   ceiling->texel_B = wide ? 8 : 4;
   ceiling->tap_count = fill.filter == SAMPLER_FILTER_ANISOTROPIC ? fill.stretch : 1;
   ceiling->level_count = fill_level_count(&fill);

   for (unsigned level = 0; level < ceiling->level_count; level++)
      ceiling->levels[level] = padded_level(ceiling, level);
   for (unsigned i = 0; i < BLOCK_COUNT; i++) {
      unsigned x, y;

      block_position(i, &x, &y);
      ceiling->blocks[i] = plan_block(ceiling, x + 0.5f, y + 0.5f);
   }
   return &ceiling->job;
}
