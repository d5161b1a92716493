/* SPDX-License-Identifier: MIT */

/*
 * Finds the blocks of a tile that a command's primitives cover (§3.4.2). The functions of edges are
 * whole numbers of up to 50 bits, and so exact as doubles. A step of a whole pixel leaves their low
 * 8 bits as they are, and the rest fits in 32 for any edge that crosses the tile.
 */

#include "stages/pixel/list.h"

#define PARTS (JIT_LANES / WIDE_LANES)

#define BLOCK_SUBPIXELS (BLOCK_PX * SUBPIXELS)

/* Fewer blocks in a row than this cost less to test than to bound. */
#define MIN_BOUNDED_COLUMNS 6

/* Four linear functions, with their values at the centre of an area's first pixel. */
struct planes {
   ints4 a, b;
   doubles4 values;
};

/* Whole blocks. */
struct area {
   int x, y, columns, rows;
};

struct walk {
   struct pixel_list *list;
   struct area area;
   unsigned count; /* of the list's blocks */

   unsigned edge_count, positions;
   ints4 a, b;
   wide_words first_block[4][PARTS];
   ints4 sample_steps[JIT_MAX_SAMPLES];
   doubles4 weights, weight_steps[2];
};

static ALWAYS_INLINE doubles4
to_doubles(ints4 a)
{
   return __builtin_convertvector(a, doubles4);
}

/* Rounded down. The sum leaves the low 32 bits of the result in those of a double. */
static ALWAYS_INLINE ints4
in_whole_pixels(doubles4 values)
{
   typedef int32_t ints8 __attribute__((vector_size(32)));
   const ints8 halves = (ints8)((values - (SUBPIXELS - 1) / 2.0) * (1.0 / SUBPIXELS) + 0x1.8p52);

   return SHUFFLE(halves, halves, 0, 2, 4, 6);
}

/* An edge is itself outside, unless it is a top or a left one (§3.4.2.1). */
static ALWAYS_INLINE struct planes
apply_fill_rule(struct planes edges)
{
   edges.values += to_doubles((edges.a < 0) | ((edges.a == 0) & (edges.b <= 0)));
   return edges;
}

static ALWAYS_INLINE void
begin_walk(struct walk *walk, struct planes edges, const struct planes *weights)
{
   static const union {
      uint32_t lanes[JIT_LANES];
      wide_words parts[PARTS];
   } xs = {{0, 1, 0, 1, 2, 3, 2, 3, 0, 1, 0, 1, 2, 3, 2, 3}},
     ys = {{0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3}};
   const ints4 starts = in_whole_pixels(edges.values);

   walk->count = walk->list->count;
   walk->a = edges.a * BLOCK_PX;
   walk->b = edges.b * BLOCK_PX;
   for (unsigned i = 0; i < walk->edge_count; i++) {
      for (unsigned part = 0; part < PARTS; part++)
         walk->first_block[i][part] = xs.parts[part] * (uint32_t)edges.a[i] +
                                      ys.parts[part] * (uint32_t)edges.b[i] + (uint32_t)starts[i];
   }

   for (unsigned i = 0; i < walk->positions && walk->positions > 1; i++) {
      const int8_t *offset = jit_sample_patterns[walk->positions + i];
      const doubles4 change =
         to_doubles(edges.a * offset[0] + edges.b * offset[1]) * (SUBPIXELS / 16.0);

      walk->sample_steps[i] = in_whole_pixels(edges.values + change) - starts;
   }

   walk->weights = weights->values;
   walk->weight_steps[0] = to_doubles(weights->a) * BLOCK_SUBPIXELS;
   walk->weight_steps[1] = to_doubles(weights->b) * BLOCK_SUBPIXELS;
}

static ALWAYS_INLINE uint16_t
cover(const struct walk *walk, const wide_words values[4][PARTS], ints4 steps)
{
   unsigned outside = 0;

   for (unsigned part = 0; part < PARTS; part++) {
      wide_words any = {0};

      for (unsigned i = 0; i < walk->edge_count; i++)
         any |= values[i][part] + (uint32_t)steps[i];
      outside |= wide_signs(any) << part * WIDE_LANES;
   }
   return ~outside;
}

/* It has no branch that depends on coverage. A block outside the area can be given, and is dropped.
 */
static ALWAYS_INLINE void
walk_row(struct walk *walk, int row, int first, int end, bool may_leave_area)
{
   const struct jit_primitive *primitive = walk->list->next_primitive;
   doubles4 weights = walk->weights;
   wide_words values[4][PARTS];

   if (!__builtin_constant_p(row) || row)
      weights += walk->weight_steps[1] * row;
   if (!__builtin_constant_p(first) || first)
      weights += walk->weight_steps[0] * first;
   for (unsigned i = 0; i < walk->edge_count; i++) {
      for (unsigned part = 0; part < PARTS; part++)
         values[i][part] = walk->first_block[i][part] +
                           ((uint32_t)walk->a[i] * first + (uint32_t)walk->b[i] * row);
   }

   for (int column = first; column < end; column++) {
      struct jit_block *block = &walk->list->blocks[walk->count];
      uint16_t pixels = walk->positions == 1 ? cover(walk, values, (ints4){0}) : 0;

      for (unsigned i = 0; i < walk->positions && walk->positions > 1; i++)
         pixels |= walk->list->samples[walk->count].covered[i] =
            cover(walk, values, walk->sample_steps[i]);

      *(floats4 *)block->weights = __builtin_convertvector(weights, floats4);
      block->primitive = primitive;
      block->x = walk->area.x + column * BLOCK_PX;
      block->y = walk->area.y + row * BLOCK_PX;
      block->pixels = block->touched = pixels;
      walk->count += (pixels != 0) &
                     (may_leave_area ? (column < walk->area.columns) & (row < walk->area.rows) : 1);

      weights += walk->weight_steps[0];
      for (unsigned i = 0; i < walk->edge_count; i++) {
         for (unsigned part = 0; part < PARTS; part++)
            values[i][part] += (uint32_t)walk->a[i];
      }
   }
}

/* Each member of its corners as one vector, whose fourth lane repeats the first. */
struct corners {
   ints4 x, y;
   floats4 depth, inverse_w;
};

static ALWAYS_INLINE struct corners
read_corners(const struct primitive *primitive)
{
   const ints4 a = *(const ints4 *)primitive->corners[0], b = *(const ints4 *)primitive->corners[1];
   const ints4 c = *(const ints4 *)primitive->corners[2];
   const ints4 places[] = {SHUFFLE(a, b, 0, 4, 1, 5), SHUFFLE(c, a, 0, 4, 1, 5)};
   const ints4 rest[] = {SHUFFLE(a, b, 2, 6, 3, 7), SHUFFLE(c, a, 2, 6, 3, 7)};

   return (struct corners){SHUFFLE(places[0], places[1], 0, 1, 4, 5),
                           SHUFFLE(places[0], places[1], 2, 3, 6, 7),
                           (floats4)SHUFFLE(rest[0], rest[1], 0, 1, 4, 5),
                           (floats4)SHUFFLE(rest[0], rest[1], 2, 3, 6, 7)};
}

/* The primitive as pixels see it. Blocks have pointed to it already. */
static ALWAYS_INLINE void
describe(struct pixel_list *list, const struct primitive *primitive, const struct corners *corners,
         const struct planes *weights)
{
   const struct pixel_pipeline *pipeline = list->pipeline;
   const struct corner *const *from = primitive->corners;
   struct jit_primitive *jit = list->next_primitive;
   const float scale = 1 / (float)(weights->values[0] + weights->values[1] + weights->values[2]);

   /* Positive floats are in the order of their bits. */
   ints4 largest = (ints4)corners->inverse_w;
   largest = ints4_max(largest, SHUFFLE(largest, largest, 1, 0, 3, 2));
   largest = ints4_max(largest, SHUFFLE(largest, largest, 2, 3, 0, 1));

   *(floats4 *)jit->weight_steps[0] = __builtin_convertvector(weights->a, floats4) * SUBPIXELS;
   *(floats4 *)jit->weight_steps[1] = __builtin_convertvector(weights->b, floats4) * SUBPIXELS;
   *(floats4 *)jit->perspective = corners->inverse_w / (floats4)largest;
   *(floats4 *)jit->depth = (corners->depth - corners->depth[0]) * scale;
   jit->depth[0] = corners->depth[0] + primitive->face.depth_bias;
   jit->weight_scale = scale;
   jit->largest_inverse_w = ((floats4)largest)[0];
   jit->affine = !ints4_signs((ints4)corners->inverse_w != largest);
   jit->id = primitive->face.id;
   jit->back_facing = primitive->face.is_back;
   jit->shape = primitive;
   memcpy(jit->depth_range, pipeline->depth_ranges[primitive->face.viewport],
          sizeof(jit->depth_range));

   for (unsigned i = 0, count = pipeline->attribute_count, flat = pipeline->flat_attributes;
        i < count; i++) {
      const floats4 first = (flat >> i & 1 ? primitive->face.leading : from[0])->attributes[i];

      *(floats4 *)jit->attributes[i][0] = first;
      *(floats4 *)jit->attributes[i][1] = from[1]->attributes[i] - first;
      *(floats4 *)jit->attributes[i][2] = from[2]->attributes[i] - first;
   }
   list->next_primitive = (struct jit_primitive *)((uint8_t *)jit + pipeline->primitive_B);
}

/* Most triangles. Their weights are their edges' functions. */
static ALWAYS_INLINE void
rasterize_small(struct pixel_list *list, const struct primitive *triangle, struct area area,
                unsigned positions)
{
   const struct corners corners = read_corners(triangle);
   const struct point center = pixel_center(area.x, area.y);
   const ints4 x = SHUFFLE(corners.x, corners.x, 1, 2, 0, 0),
               y = SHUFFLE(corners.y, corners.y, 1, 2, 0, 0);
   const ints4 a = y - SHUFFLE(corners.y, corners.y, 2, 0, 1, 0),
               b = SHUFFLE(corners.x, corners.x, 2, 0, 1, 0) - x;
   const struct planes weights = {a, b, to_doubles(a * (center.x - x) + b * (center.y - y))};
   struct walk walk;

   walk.list = list;
   walk.area = area;
   walk.edge_count = 3;
   walk.positions = positions;
   begin_walk(&walk, apply_fill_rule(weights), &weights);

   /* Four tests cost less than a loop whose length cannot be foreseen. */
   if (positions == 1 && area.columns <= 2 && area.rows <= 2) {
      walk_row(&walk, 0, 0, 2, true);
      walk_row(&walk, 1, 0, 2, true);
   } else {
      for (int row = 0; row < area.rows; row++)
         walk_row(&walk, row, 0, area.columns, false);
   }

   if (walk.count != list->count)
      describe(list, triangle, &corners, &weights);
   list->count = walk.count;
}

static struct planes
planes_at(const struct plane planes[4], int x, int y)
{
   struct planes vectors;

   for (unsigned i = 0; i < 4; i++) {
      vectors.a[i] = planes[i].a;
      vectors.b[i] = planes[i].b;
      vectors.values[i] = plane_at(planes[i], pixel_center(x, y));
   }
   return vectors;
}

/* The most that a function gains from a first pixel's centre to any sample of so many blocks. */
static double
greatest_gain(int a, int b, int columns, int rows)
{
   const double from_corner = (double)MAX2(a, 0) * columns + (double)MAX2(b, 0) * rows;

   return from_corner * BLOCK_SUBPIXELS - (a + b) * (SUBPIXELS / 2.0);
}

/* Keeps the edges that cross the area, and returns their number, or -1 if it lies outside one. */
static int
keep_crossing(struct planes *edges, unsigned count, struct area area)
{
   struct planes kept = {0};
   int kept_count = 0;

   for (unsigned i = 0; i < count; i++) {
      const int a = edges->a[i], b = edges->b[i];

      if (edges->values[i] + greatest_gain(a, b, area.columns, area.rows) < 0)
         return -1;
      if (edges->values[i] - greatest_gain(-a, -b, area.columns, area.rows) < 0) {
         kept.a[kept_count] = a;
         kept.b[kept_count] = b;
         kept.values[kept_count++] = edges->values[i];
      }
   }
   *edges = kept;
   return kept_count;
}

static ALWAYS_INLINE void
walk_area(struct pixel_list *list, struct area area, const struct planes *edges,
          unsigned edge_count, const struct planes *weights, unsigned positions)
{
   double crossings[4], slopes[4];
   struct walk walk;

   walk.list = list;
   walk.area = area;
   walk.edge_count = edge_count;
   walk.positions = positions;
   begin_walk(&walk, *edges, weights);

   /* The column at which a row's blocks begin, or cease, to reach inside each edge. */
   const unsigned bounded = area.columns >= MIN_BOUNDED_COLUMNS ? edge_count : 0;
   for (unsigned i = 0; i < bounded; i++) {
      const double per_column = edges->a[i] ? -1.0 / edges->a[i] : 0;

      crossings[i] = (edges->values[i] + greatest_gain(edges->a[i], edges->b[i], 1, 1)) *
                     per_column / BLOCK_SUBPIXELS;
      slopes[i] = edges->b[i] * per_column;
   }

   for (int row = 0; row < area.rows; row++) {
      double first = 0, end = area.columns;

      for (unsigned i = 0; i < bounded; i++) {
         const double crossing = crossings[i] + slopes[i] * row;

         first = edges->a[i] > 0 ? MAX2(first, crossing + 0.99) : first;
         end = edges->a[i] < 0 ? MIN2(end, crossing + 1.01) : end;
      }
      if (first < end + 1)
         walk_row(&walk, row, (int)first, (int)end, false);
   }
   list->count = walk.count;
}

/* Returns how many positions the blocks have coverage for. */
static unsigned
walk_outline(struct pixel_list *list, const struct primitive *primitive, struct area area,
             const struct planes *weights)
{
   const unsigned positions = list->pipeline->positions;
   const bool is_triangle = primitive->shape == SHAPE_TRIANGLE;
   struct plane sides[4];

   if (!is_triangle)
      primitive_sides(primitive, sides);

   struct planes edges = apply_fill_rule(is_triangle ? *weights : planes_at(sides, area.x, area.y));
   const int count = keep_crossing(&edges, is_triangle ? 3 : 4, area);

   if (count == 0)
      walk_area(list, area, &edges, 0, weights, 1);
   else if (count > 0 && count <= 2 && positions == 1)
      walk_area(list, area, &edges, 2, weights, 1);
   else if (count > 0 && positions == 1)
      walk_area(list, area, &edges, 4, weights, 1);
   else if (count > 0)
      walk_area(list, area, &edges, 4, weights, positions);
   return count > 0 ? positions : 1;
}

/* Any shape of any size. Returns how many positions its blocks have coverage for. */
static __attribute__((noinline)) unsigned
rasterize_large(struct pixel_list *list, const struct primitive *primitive, struct rect pixels,
                struct area area)
{
   const struct corners corners = read_corners(primitive);
   struct jit_primitive *jit = list->next_primitive;
   const unsigned first = list->count;
   unsigned positions = 1;
   struct plane planes[4];

   primitive_weights(primitive, planes);

   const struct planes weights = planes_at(planes, area.x, area.y);
   if (primitive->shape >= SHAPE_THIN_LINE) {
      (primitive->shape == SHAPE_THIN_LINE     ? rasterize_thin_line
       : primitive->shape == SHAPE_SMOOTH_LINE ? rasterize_smooth_line
                                               : rasterize_conservative)(list, primitive, pixels);
      for (struct jit_block *block = &list->blocks[first]; block < &list->blocks[list->count];
           block++) {
         *(floats4 *)block->weights =
            __builtin_convertvector(planes_at(planes, block->x, block->y).values, floats4);
         block->primitive = jit;
      }
   } else {
      positions = walk_outline(list, primitive, area, &weights);
   }

   if (list->count != first)
      describe(list, primitive, &corners, &weights);
   if (primitive->shape == SHAPE_SQUARE) {
      jit->sprite_origin[0] = (float)corners.x[0] / SUBPIXELS - primitive->size / 2;
      jit->sprite_origin[1] = (float)corners.y[0] / SUBPIXELS - primitive->size / 2;
      jit->sprite_scale = 1 / primitive->size;
   }
   return positions;
}

static ALWAYS_INLINE void
rasterize_all(struct pixel_list *list, const struct command *command, struct rect tile,
              unsigned positions)
{
   const struct pixel_pipeline *pipeline = list->pipeline;

   for (uint64_t mask = command->mask; mask; mask &= mask - 1) {
      const struct primitive *primitive = &command->primitives[__builtin_ctzll(mask)];
      const struct rect pixels = rect_intersect(primitive->bounds, tile);
      const int x = pixels.x0 & -BLOCK_PX, y = pixels.y0 & -BLOCK_PX;
      const struct area area = {x, y, DIV_ROUND_UP((unsigned)pixels.x1 - x, BLOCK_PX),
                                DIV_ROUND_UP((unsigned)pixels.y1 - y, BLOCK_PX)};
      unsigned tested = positions;

      if (list->count >= pipeline->capacity || primitive->face.layer != list->layer) {
         list_run(list, false);
         list->layer = primitive->face.layer;
      }

      const unsigned first = list->count;
      if (primitive->is_large)
         tested = rasterize_large(list, primitive, pixels, area);
      else
         rasterize_small(list, primitive, area, positions);

      if (!pipeline->is_plain ||
          (primitive->is_cut && (pixels.x0 | pixels.y0 | pixels.x1 | pixels.y1) % BLOCK_PX))
         list_trim(list, first, pixels, tested);
   }
}

void
WIDE(rasterize_command)(struct pixel_list *list, const struct command *command, struct rect tile)
{
   if (list->pipeline->positions == 1)
      rasterize_all(list, command, tile, 1);
   else if (list->pipeline->positions == 4)
      rasterize_all(list, command, tile, 4);
   else
      rasterize_all(list, command, tile, list->pipeline->positions);
}
