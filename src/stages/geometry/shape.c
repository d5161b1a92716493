/* SPDX-License-Identifier: MIT */

/* Points, lines, conservative polygons and depth bias (§15.10, §15.14). */

#include "stages/geometry/shape.h"

/* §3.4.4, §3.4.5 */
#define SMOOTH_LINE_PX 1.0
#define WIDE_LINE_PX   1.4

/* §3.4.6 */
void
shape_point(const struct source *source, const struct corner *corner, const uint8_t *vertex)
{
   const struct setup *setup = source->setup;
   const bool has_size = setup->state.point_size_per_vertex && setup->shader->writes_point_size;
   const float given = has_size ? setup_scalars(vertex)->point_size : setup->state.point_size;
   const float size = CLAMP(given, 0, MAX_TARGET_PX);
   const struct point at = corner->place;
   const int reach = square_reach(size);
   ints4 tiles;

   struct primitive *square =
      reach ? shape_begin(source, (ints4){at.x - reach, at.y - reach, at.x + reach, at.y + reach},
                          &tiles)
            : NULL;
   if (square) {
      square->corners[0] = square->corners[1] = square->corners[2] = corner;
      square->size = size;
      square->shape = SHAPE_SQUARE;
      square->is_large = true;
      shape_end(source, square, tiles);
   }
}

void
shape_line(const struct source *source, const struct corner *from, const struct corner *to)
{
   const struct pipe_rasterizer_state *state = &source->setup->state;
   const enum shape shape = state->line_rectangular ? SHAPE_WIDE_LINE
                            : state->line_smooth    ? SHAPE_SMOOTH_LINE
                                                    : SHAPE_THIN_LINE;
   const struct point a = from->place, b = to->place;
   const double dx = b.x - a.x, dy = b.y - a.y, length = sqrt(dx * dx + dy * dy);

   if (length == 0 && (shape != SHAPE_THIN_LINE || !state->line_last_pixel))
      return;

   const double half =
      (shape == SHAPE_WIDE_LINE ? WIDE_LINE_PX : SMOOTH_LINE_PX) * SUBPIXELS / 2 / MAX2(length, 1);
   const int reach = SUBPIXELS + (shape == SHAPE_SMOOTH_LINE ? SMOOTH_LINE_REACH : 0);
   const ints4 box = {MIN2(a.x, b.x) - reach, MIN2(a.y, b.y) - reach, MAX2(a.x, b.x) + reach,
                      MAX2(a.y, b.y) + reach};
   ints4 tiles;

   struct primitive *line = shape_begin(source, box, &tiles);
   if (line) {
      line->corners[0] = line->corners[2] = from;
      line->corners[1] = to;
      line->step[0] = lrint(-dy * half);
      line->step[1] = lrint(dx * half);
      line->shape = shape;
      line->is_large = true;
      line->last_pixel = state->line_last_pixel;
      shape_end(source, line, tiles);
   }
}

/* Of all that the polygon touches, in the terms of shape_begin(). */
static ints4
conservative_box(const struct setup *setup, const struct polygon *polygon)
{
   const int reach = SUBPIXELS / 2 - setup->spread;
   ints4 low = *(const ints4 *)polygon->corners[0], high = low;

   for (unsigned i = 1; i < polygon->count; i++) {
      low = ints4_min(low, *(const ints4 *)polygon->corners[i]);
      high = ints4_max(high, *(const ints4 *)polygon->corners[i]);
   }
   return (ints4){low[0] - reach, low[1] - reach, high[0] + reach + 1, high[1] + reach + 1};
}

/* It stays whole, since a pixel on a seam would be drawn twice, and be inner to neither side. */
void
shape_conservative(const struct source *source, const struct polygon *polygon, unsigned last)
{
   const struct setup *setup = source->setup;
   const struct corner *const *corners = polygon->corners;
   const int64_t area = area_of(corners[0], corners[last - 1], corners[last]);
   const size_t outline_B = align(polygon->count * sizeof(struct point), alignof(struct corner));
   const size_t corner_B = sizeof(struct corner) + setup->attributes_B;
   ints4 tiles;

   struct primitive *shape = shape_begin(source, conservative_box(setup, polygon), &tiles);
   uint8_t *memory = shape ? batch_allocate(source->batch, outline_B + corner_B) : NULL;
   if (!memory)
      return;

   const struct corner *first = memcpy(memory + outline_B, corners[0], corner_B);
   struct point *outline = (struct point *)(memory + outline_B) - polygon->count;
   for (unsigned i = 0; i < polygon->count; i++)
      outline[i] = corners[i]->place;

   /* Without an area, it has the values of its first vertex all over. */
   shape->corners[0] = first;
   shape->corners[1] = area ? corners[last - (area > 0)] : first;
   shape->corners[2] = area ? corners[last - (area < 0)] : first;
   shape->outline_count = polygon->count;
   shape->shape = SHAPE_CONSERVATIVE;
   shape->is_large = true;
   if (setup->has_depth_bias)
      shape->face.depth_bias = shape_depth_bias(setup, first, shape->corners[1], shape->corners[2]);
   shape_end(source, shape, tiles);
}

static float
steepest_slope(const struct corner *a, const struct corner *b, const struct corner *c)
{
   const double to_b = (double)b->depth - a->depth, to_c = (double)c->depth - a->depth;
   const double along_x = to_b * (c->place.y - a->place.y) - to_c * (b->place.y - a->place.y);
   const double along_y = to_c * (b->place.x - a->place.x) - to_b * (c->place.x - a->place.x);
   const double steepest = MAX2(fabs(along_x), fabs(along_y)) * SUBPIXELS;

   return steepest != 0 ? steepest / llabs(area_of(a, b, c)) : 0;
}

float
shape_depth_bias(const struct setup *setup, const struct corner *a, const struct corner *b,
                 const struct corner *c)
{
   const struct pipe_rasterizer_state *state = &setup->state;
   const float deepest = MAX3(fabsf(a->depth), fabsf(b->depth), fabsf(c->depth));
   const float unit =
      setup->depth_unit != 0 ? setup->depth_unit : uif(fui(deepest) & 0x7f800000) * 0x1p-23f;
   float bias = state->offset_units * unit;

   if (state->offset_scale != 0)
      bias += state->offset_scale * steepest_slope(a, b, c);
   if (state->offset_clamp > 0)
      return fminf(bias, state->offset_clamp);
   return state->offset_clamp < 0 ? fmaxf(bias, state->offset_clamp) : bias;
}
