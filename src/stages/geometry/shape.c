/* SPDX-License-Identifier: MIT */

/* Culls what has been clipped, and makes the rasterizer's primitives of it (§15.10 to §15.14). */

#include "stages/geometry/batch.h"

/* §3.4.4, §3.4.5 */
#define SMOOTH_LINE_PX 1.0
#define WIDE_LINE_PX   1.4

/* What a triangle passes on to the shapes that are drawn for it. */
struct face {
   bool is_back;
   float depth_bias;
};

/* The pixels that have a sample in a box, whose right and bottom edges are outside. */
static ALWAYS_INLINE struct rect
pixels_within(const struct source *source, struct point low, struct point high, int spread)
{
   const struct rect limit = source->viewport->bounds;
   const int before = SUBPIXELS / 2 - 1 - spread, after = SUBPIXELS / 2 - 1 + spread;

   return (struct rect){
      CLAMP((low.x + before) >> SUBPIXEL_BITS, limit.x0, MAX_TARGET_PX),
      CLAMP((low.y + before) >> SUBPIXEL_BITS, limit.y0, MAX_TARGET_PX),
      CLAMP((high.x + after) >> SUBPIXEL_BITS, 0, limit.x1),
      CLAMP((high.y + after) >> SUBPIXEL_BITS, 0, limit.y1),
   };
}

static ALWAYS_INLINE const uint8_t *
keep(const struct source *source, struct corner *corner)
{
   const struct setup *setup = source->setup;

   if (!corner->kept) {
      uint8_t *kept = batch_allocate(source->batch, setup->attributes_B);

      for (unsigned i = 0; kept && i < setup->attributes_B; i += JIT_REGISTER_B)
         memcpy(kept + i, corner->vertex + setup->attributes_offset_B + i, JIT_REGISTER_B);
      corner->kept = kept;
   }
   return corner->kept;
}

/* The primitive has its points. */
static ALWAYS_INLINE void
describe(const struct source *source, struct primitive *primitive, enum shape shape,
         struct corner *const corners[3], struct face face)
{
   const float largest = MAX3(corners[0]->inverse_w, corners[1]->inverse_w, corners[2]->inverse_w);
   struct jit_primitive *jit = &primitive->jit;
   struct plane weights[3];

   primitive->shape = shape;
   primitive_weights(primitive, shape, weights);

   jit->weight_scale = 1.0f / (weights[0].c + weights[1].c + weights[2].c);
   jit->largest_inverse_w = largest;
   jit->affine = (corners[0]->inverse_w == corners[1]->inverse_w) &
                 (corners[0]->inverse_w == corners[2]->inverse_w);
   for (unsigned i = 0; i < 3; i++) {
      jit->weight_steps[0][i] = (float)weights[i].a * SUBPIXELS;
      jit->weight_steps[1][i] = (float)weights[i].b * SUBPIXELS;
      jit->perspective[i] = corners[i]->inverse_w / largest;
   }

   jit->depth = corners[0]->depth + face.depth_bias;
   for (unsigned i = 0; i < 2; i++) {
      jit->depth_slopes[i] = (corners[i + 1]->depth - corners[0]->depth) * jit->weight_scale;
      jit->depth_range[i] = source->viewport->depth_range[i];
   }
   jit->id = source->id;
   jit->back_facing = face.is_back;
   jit->layer = source->layer;

   for (unsigned i = 0; i < 3 && source->setup->attributes_B; i++)
      jit->vertices[i] = keep(source, corners[i]);
   if (source->setup->attributes_B)
      jit->leading = keep(source, source->leading);
   if (!source->batch->failed)
      bin_add(source->batch, primitive);
}

static ALWAYS_INLINE struct primitive *
begin(const struct source *source, struct rect bounds, struct point a, struct point b,
      struct point c)
{
   struct primitive *primitive =
      rect_is_empty(bounds) ? NULL : bin_next(source->batch, source->followers + 1);

   if (primitive) {
      primitive->points[0] = a;
      primitive->points[1] = b;
      primitive->points[2] = c;
      primitive->bounds = bounds;
      primitive->jit.sprite_scale = primitive->jit.sprite_origin[0] =
         primitive->jit.sprite_origin[1] = 0;
   }
   return primitive;
}

/* §3.4.6 */
static void
draw_point(const struct source *source, struct corner *corner, struct face face)
{
   const struct setup *setup = source->setup;
   const struct jit_vertex_scalars *scalars =
      (const void *)(corner->vertex + JIT_VERTEX_SCALARS * JIT_REGISTER_B);
   const bool has_size = setup->state.point_size_per_vertex && setup->shader->writes_point_size;
   const float size = has_size ? scalars->point_size : setup->state.point_size;
   const int half = size > 0 ? lrintf(MIN2(size, MAX_TARGET_PX) * (SUBPIXELS / 2.0f)) : 0;
   const struct point at = corner->place, low = {at.x - half, at.y - half},
                      high = {at.x + half, at.y + half};
   struct primitive *square =
      begin(source, pixels_within(source, low, high, setup->spread), (struct point){low.x, at.y},
            (struct point){high.x, at.y}, (struct point){0, half});

   if (square && half) {
      square->jit.sprite_origin[0] = (float)at.x / SUBPIXELS - size / 2;
      square->jit.sprite_origin[1] = (float)at.y / SUBPIXELS - size / 2;
      square->jit.sprite_scale = 1 / size;
      describe(source, square, SHAPE_SQUARE, (struct corner *[]){corner, corner, corner}, face);
   }
}

static void
draw_line(const struct source *source, struct corner *from, struct corner *to, struct face face)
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
   const struct point step = {lrint(-dy * half), lrint(dx * half)};
   const int reach = SUBPIXELS + (shape == SHAPE_SMOOTH_LINE ? SMOOTH_LINE_REACH : 0);
   const struct rect bounds = pixels_within(
      source, (struct point){MIN2(a.x, b.x) - reach, MIN2(a.y, b.y) - reach},
      (struct point){MAX2(a.x, b.x) + reach, MAX2(a.y, b.y) + reach}, source->setup->spread);
   struct primitive *line = begin(source, bounds, a, b, step);

   if (line) {
      line->last_pixel = state->line_last_pixel;
      describe(source, line, shape, (struct corner *[]){from, to, from}, face);
   }
}

/* The corners are clockwise. */
static ALWAYS_INLINE void
draw_triangle(const struct source *source, struct corner *const corners[3], struct face face)
{
   const struct point a = corners[0]->place, b = corners[1]->place, c = corners[2]->place;
   const struct rect bounds = pixels_within(
      source, (struct point){MIN3(a.x, b.x, c.x), MIN3(a.y, b.y, c.y)},
      (struct point){MAX3(a.x, b.x, c.x), MAX3(a.y, b.y, c.y)}, source->setup->spread);
   struct primitive *triangle = begin(source, bounds, a, b, c);

   if (triangle)
      describe(source, triangle, SHAPE_TRIANGLE, corners, face);
}

/* Twice the area, and positive if the corners are clockwise. */
static ALWAYS_INLINE int64_t
area_of(const struct corner *a, const struct corner *b, const struct corner *c)
{
   return (int64_t)(b->place.x - a->place.x) * (c->place.y - a->place.y) -
          (int64_t)(b->place.y - a->place.y) * (c->place.x - a->place.x);
}

static float
steepest_slope(const struct corner *a, const struct corner *b, const struct corner *c)
{
   const double to_b = (double)b->depth - a->depth, to_c = (double)c->depth - a->depth;
   const double along_x = to_b * (c->place.y - a->place.y) - to_c * (b->place.y - a->place.y);
   const double along_y = to_c * (b->place.x - a->place.x) - to_b * (c->place.x - a->place.x);
   const double steepest = fmax(fabs(along_x), fabs(along_y)) * SUBPIXELS;

   return steepest != 0 ? steepest / llabs(area_of(a, b, c)) : 0;
}

/* §15.10 */
static float
depth_bias(const struct setup *setup, const struct corner *a, const struct corner *b,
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

/* Zero area faces back (§15.11.1). Returns false if the face is culled. */
static ALWAYS_INLINE bool
find_face(const struct setup *setup, int64_t area, struct face *face)
{
   *face = (struct face){setup->state.front_ccw ? area >= 0 : area <= 0};
   return !(setup->state.cull_face & (face->is_back ? PIPE_FACE_BACK : PIPE_FACE_FRONT));
}

static ALWAYS_INLINE void
fill(const struct source *source, struct corner *a, struct corner *b, struct corner *c,
     int64_t area, struct face face)
{
   if (source->setup->has_depth_bias)
      face.depth_bias = depth_bias(source->setup, a, b, c);
   draw_triangle(source, (struct corner *[]){a, area > 0 ? b : c, area > 0 ? c : b}, face);
}

void
shape_polygon(const struct source *source, const struct polygon *polygon)
{
   const struct setup *setup = source->setup;
   struct corner *const *corners = polygon->corners;
   int64_t areas[MAX_CLIPPED_CORNERS] = {0}, whole = 0;
   unsigned largest = 2;
   struct face face;

   for (unsigned i = 2; i < polygon->count; i++) {
      areas[i] = area_of(corners[0], corners[i - 1], corners[i]);
      whole += areas[i];
      largest = llabs(areas[i]) > llabs(areas[largest]) ? i : largest;
   }
   if (!find_face(setup, whole, &face))
      return;

   /* Snapping can turn a sliver of the polygon over, and then it is not part of it. */
   for (unsigned i = 2; i < polygon->count && setup->state.fill_front == PIPE_POLYGON_MODE_FILL;
        i++) {
      if (whole > 0 ? areas[i] > 0 : areas[i] < 0)
         fill(source, corners[0], corners[i - 1], corners[i], areas[i], face);
   }

   /* §15.13 */
   if (setup->has_depth_bias)
      face.depth_bias = depth_bias(setup, corners[0], corners[largest - 1], corners[largest]);
   for (unsigned i = 0; i < polygon->count; i++) {
      if (setup->state.fill_front == PIPE_POLYGON_MODE_LINE && !(polygon->new_edges >> i & 1))
         draw_line(source, corners[i], corners[(i + 1) % polygon->count], face);
      if (setup->state.fill_front == PIPE_POLYGON_MODE_POINT && !(polygon->new_corners >> i & 1))
         draw_point(source, corners[i], face);
   }
}

void
shape_triangle(const struct source *source, struct corner *a, struct corner *b, struct corner *c)
{
   const int64_t area = area_of(a, b, c);
   struct face face;

   if (source->setup->state.fill_front != PIPE_POLYGON_MODE_FILL)
      shape_polygon(source, &(struct polygon){3, {a, b, c}});
   else if (area && find_face(source->setup, area, &face))
      fill(source, a, b, c, area, face);
}

void
shape_line(const struct source *source, struct corner *from, struct corner *to)
{
   draw_line(source, from, to, (struct face){0});
}

void
shape_point(const struct source *source, struct corner *corner)
{
   draw_point(source, corner, (struct face){0});
}
