/* SPDX-License-Identifier: MIT */

/* The samples inside a convex polygon (§3.4.2), a block at a time. */

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "stages/pixel/list.h"

#define MAX_EDGES 4

/* More than an edge's function changes within a block, in whole pixels. */
#define FAR_FROM_EDGE (1 << 30)

typedef int32_t quad __attribute__((vector_size(16)));

struct edge {
   int32_t a, b;
   int64_t bias;        /* leaves the edge itself out, unless it is a top or a left one */
   int64_t most, least; /* how its function changes from a block's first centre to any sample */
};

static ALWAYS_INLINE unsigned
negative_lanes(const quad quads[4])
{
#ifdef __SSE2__
   return _mm_movemask_epi8(_mm_packs_epi16(_mm_packs_epi32((__m128i)quads[0], (__m128i)quads[1]),
                                            _mm_packs_epi32((__m128i)quads[2], (__m128i)quads[3])));
#else
   quad bits = {0};

   for (int i = 0; i < 4; i++)
      bits |= (quads[i] >> 31) & ((quad){1, 2, 4, 8} << 4 * i);
   return bits[0] | bits[1] | bits[2] | bits[3];
#endif
}

/* A step of a whole pixel leaves a function's low bits as they are, so 32 bits are enough. */
static ALWAYS_INLINE unsigned
cover(const struct edge *edges, unsigned count, const int64_t *values, int dx, int dy)
{
   quad outside[4] = {0};

   for (unsigned i = 0; i < count; i++) {
      const int32_t a = edges[i].a, b = edges[i].b;
      const int64_t value =
         (values[i] + edges[i].bias + (int64_t)a * dx + (int64_t)b * dy) >> SUBPIXEL_BITS;
      const quad first =
         (quad){0, a, b, a + b} + (int32_t)CLAMP(value, -FAR_FROM_EDGE, FAR_FROM_EDGE);

      outside[0] |= first;
      outside[1] |= first + 2 * a;
      outside[2] |= first + 2 * b;
      outside[3] |= first + 2 * a + 2 * b;
   }
   return ~negative_lanes(outside);
}

static ALWAYS_INLINE struct edge
describe_edge(struct plane plane, int spread)
{
   const int64_t across = (int64_t)(BLOCK_PX - 1) * SUBPIXELS;
   const int64_t margin = (int64_t)(abs(plane.a) + abs(plane.b)) * spread;
   const int64_t bias = (plane.a > 0) | ((plane.a == 0) & (plane.b > 0)) ? 0 : -1;

   return (struct edge){plane.a, plane.b, bias,
                        bias + margin + across * (MAX2(plane.a, 0) + MAX2(plane.b, 0)),
                        bias - margin + across * (MIN2(plane.a, 0) + MIN2(plane.b, 0))};
}

/* The lanes of a block's columns, or rows, that lie within a range. */
static ALWAYS_INLINE unsigned
lanes_within(unsigned axis, int block, int first, int end)
{
   static const uint16_t before[2][BLOCK_PX + 1] = {
      {0, 0x0505, 0x0f0f, 0x5f5f, 0xffff},
      {0, 0x0033, 0x00ff, 0x33ff, 0xffff},
   };

   return before[axis][MIN2(end - block, BLOCK_PX)] & ~before[axis][MAX2(first - block, 0)];
}

/* Returns the pixels with any sample covered. */
static ALWAYS_INLINE unsigned
cover_block(struct jit_block *block, const struct edge *edges, unsigned count,
            const int64_t *values, unsigned positions, unsigned lanes)
{
   unsigned pixels = 0;

   for (unsigned i = 0; i < positions; i++) {
      const int8_t *offset = jit_sample_patterns[positions + i];
      const int scale = positions > 1 ? SUBPIXELS / 16 : 0;

      block->covered[i] = lanes & cover(edges, count, values, offset[0] * scale, offset[1] * scale);
      pixels |= block->covered[i];
   }
   return pixels;
}

/* A triangle's weights are its edges' functions, and it passes NULL for them. */
static ALWAYS_INLINE void
rasterize(struct pixel_list *list, const struct primitive *primitive, struct rect area,
          const struct plane *planes, unsigned count, const struct plane *weights,
          unsigned positions)
{
   const int left = area.x0 & -BLOCK_PX;
   struct edge edges[MAX_EDGES];
   int64_t values[MAX_EDGES];

   for (unsigned i = 0; i < count; i++)
      edges[i] = describe_edge(planes[i], positions > 1 ? SUBPIXELS / 2 : 0);

   for (int y = area.y0 & -BLOCK_PX; y < area.y1; y += BLOCK_PX) {
      const unsigned rows = lanes_within(1, y, area.y0, area.y1);
      bool has_entered = false;

      for (unsigned i = 0; i < count; i++)
         values[i] = plane_at(planes[i], pixel_center(left - BLOCK_PX, y));

      for (int x = left; x < area.x1; x += BLOCK_PX) {
         int64_t misses = 0, straddles = 0;

         for (unsigned i = 0; i < count; i++) {
            values[i] += (int64_t)edges[i].a * BLOCK_PX * SUBPIXELS;
            misses |= values[i] + edges[i].most;
            straddles |= values[i] + edges[i].least;
         }
         if (misses < 0 && has_entered)
            break;
         if (misses < 0)
            continue;

         const unsigned lanes = rows & lanes_within(0, x, area.x0, area.x1);
         struct jit_block *block = list_next_block(list, primitive, x, y);

         has_entered = true;
         block->covered[0] = lanes;
         if (straddles < 0 && !cover_block(block, edges, count, values, positions, lanes))
            continue;

         for (unsigned i = 0; i < 3 && !weights; i++)
            block->weights[i] = values[i];
         if (weights)
            list_weigh_block(block, weights);
         list_add_block(list, block, straddles < 0 ? positions : 1);
      }
   }
}

void
rasterize_triangle(struct pixel_list *list, const struct primitive *triangle, struct rect area)
{
   struct plane edges[3];

   primitive_weights(triangle, SHAPE_TRIANGLE, edges);
   if (list->pipeline->positions == 1)
      rasterize(list, triangle, area, edges, 3, NULL, 1);
   else
      rasterize(list, triangle, area, edges, 3, NULL, list->pipeline->positions);
}

void
rasterize_outline(struct pixel_list *list, const struct primitive *primitive, struct rect area)
{
   struct plane sides[4], weights[3];

   primitive_sides(primitive, sides);
   primitive_weights(primitive, primitive->shape, weights);
   rasterize(list, primitive, area, sides, 4, weights, list->pipeline->positions);
}
