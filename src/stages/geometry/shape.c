/* SPDX-License-Identifier: MIT */

/* Points, lines and depth bias (§15.10, §15.14). */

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
