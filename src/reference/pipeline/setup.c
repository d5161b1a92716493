/* SPDX-License-Identifier: MIT */

/* From a primitive to the shapes that are drawn for it (§15.7 to §15.15). */

#include <math.h>

#include "reference/pipeline/shape.h"

/* §3.4.5, §16.11 */
#define LINE_WIDTH_PX  1.4
#define TARGET_SIZE_PX 16384

/* §15.16.1: the greatest coordinate that clipping must cope with. */
#define POSITION_LIMIT 3.402823466e+34

static struct reference_word
named_output(const struct reference_run *run, const struct reference_vertex *vertex,
             enum reference_name name, struct reference_word otherwise)
{
   int at = reference_find_name(run->outputs, name);
   return at < 0 ? otherwise : vertex->registers[at / 4][at % 4];
}

static void
narrow(struct reference_rectangle *bounds, struct reference_rectangle to)
{
   bounds->left = to.left > bounds->left ? to.left : bounds->left;
   bounds->top = to.top > bounds->top ? to.top : bounds->top;
   bounds->right = to.right < bounds->right ? to.right : bounds->right;
   bounds->bottom = to.bottom < bounds->bottom ? to.bottom : bounds->bottom;
}

/* §15.7, §15.8.1, §15.15. Returns false if an index is undecided. */
static bool
choose_viewport(const struct reference_run *run, struct reference_shape *shape)
{
   const struct reference_rasterizer *state = &run->pipeline->rasterizer;
   const struct reference_merger *merger = &run->pipeline->merger;
   const struct reference_word zero = {0};
   struct reference_word index =
      named_output(run, shape->sources[0], REFERENCE_VIEWPORT_INDEX, zero);
   struct reference_word layer = named_output(run, shape->sources[0], REFERENCE_LAYER_INDEX, zero);
   unsigned chosen = index.ideal < REFERENCE_VIEWPORTS ? index.ideal : 0;
   const struct reference_viewport *view = shape->viewport = &state->viewports[chosen];

   const double scale[] = {view->width / 2.0, view->height / -2.0,
                           view->max_depth - view->min_depth};
   const double offset[] = {view->x + scale[0], view->y - scale[1], view->min_depth};
   for (unsigned axis = 0; axis < 3; axis++) {
      shape->scale[axis] = state->legacy.window_space ? 1 : scale[axis];
      shape->offset[axis] = state->legacy.window_space ? 0 : offset[axis];
      shape->offset[axis] += state->legacy.integer_centres && axis < 2 ? 0.5 : 0;
   }

   shape->bounds = (struct reference_rectangle){0, 0, TARGET_SIZE_PX, TARGET_SIZE_PX};
   narrow(&shape->bounds, (struct reference_rectangle){floorf(view->x), floorf(view->y),
                                                       floorf(view->x + view->width),
                                                       floorf(view->y + view->height)});
   if (state->scissor)
      narrow(&shape->bounds, state->scissors[chosen]);

   shape->layer = layer.ideal;
   for (unsigned i = 0; i <= REFERENCE_TARGETS; i++) {
      const struct reference_surface *surface =
         i < REFERENCE_TARGETS ? merger->targets[i].surface : merger->depth_stencil.surface;
      if (surface) {
         narrow(&shape->bounds,
                (struct reference_rectangle){0, 0, surface->width, surface->height});
         shape->layer = shape->layer < surface->layers ? shape->layer : 0;
      }
   }
   return reference_is_exact(index) && reference_is_exact(layer);
}

/* §15.4: a NaN drops the primitive, and what an infinity does is open. */
static bool
read_positions(const struct reference_run *run, struct reference_shape *shape, unsigned output)
{
   bool decided = true;

   for (unsigned i = 0; i < shape->source_count; i++) {
      struct reference_span *position = shape->positions[i];
      for (unsigned c = 0; c < 4; c++) {
         position[c] = reference_span_of(shape->sources[i]->registers[output][c]);
         if (position[c].low > position[c].high)
            shape->drawn = REFERENCE_NO;
         decided &= !position[c].nan && position[c].low >= -POSITION_LIMIT &&
                    position[c].high <= POSITION_LIMIT;
      }

      double w = position[3].ideal == 0 ? 1 : 1 / position[3].ideal;
      for (unsigned c = 0; c < 4 && run->pipeline->rasterizer.legacy.window_space; c++) {
         double value = c < 3 ? position[c].ideal * w : w;
         position[c] = (struct reference_span){value, value, value};
      }
   }
   return decided;
}

/* §15.11, §15.11.1: by the snapped corners. */
static enum reference_truth
faces_front(const struct reference_shape *shape, bool counterclockwise)
{
   double error, area = reference_area(shape, &error);

   area = counterclockwise ? -area : area;
   return reference_truth_of(area + error > 0, area - error <= 0);
}

/* §15.10: what one unit of DepthBias is worth. */
static struct reference_word
bias_unit(const struct reference_run *run, const struct reference_shape *shape)
{
   const struct reference_surface *surface = run->pipeline->merger.depth_stencil.surface;
   if (!surface)
      return reference_either(reference_float(0x1p-24), reference_float(1.0 / 65535));
   if (surface->format->channels[0].type == REFERENCE_UNORM)
      return reference_float(1 / (ldexp(1, surface->format->channels[0].bits) - 1));

   /* The greatest depth of a piece of a clipped triangle lies anywhere up to that of the whole. */
   struct reference_span greatest = {0};
   for (unsigned i = 0; i < shape->source_count; i++) {
      struct reference_word z = reference_div(reference_word_of(shape->positions[i][2]),
                                              reference_word_of(shape->positions[i][3]));
      struct reference_span depth = reference_span_of(reference_abs(
         reference_mad(z, reference_float(shape->scale[2]), reference_float(shape->offset[2]))));
      greatest.low = shape->clipped ? 0 : fmax(greatest.low, depth.low);
      greatest.high = fmax(greatest.high, shape->clipped ? fmax(depth.high, 1) : depth.high);
   }

   double low = greatest.low ? exp2(logb(greatest.low) - 23) : 0;
   double high = greatest.high ? exp2(logb(greatest.high) - 23) : 0x1p-23;
   return reference_word_of((struct reference_span){low, low, high});
}

static struct reference_word
depth_bias(const struct reference_run *run, const struct reference_shape *shape)
{
   const struct reference_rasterizer *state = &run->pipeline->rasterizer;
   struct reference_word bias = reference_float(state->legacy.depth_bias);

   if (state->depth_bias)
      bias = reference_mad(reference_float(state->depth_bias), bias_unit(run, shape), bias);
   if (state->slope_scaled_depth_bias != 0)
      bias = reference_mad(reference_float(state->slope_scaled_depth_bias),
                           reference_depth_slope(shape), bias);
   if (state->depth_bias_clamp > 0)
      bias = reference_min(reference_float(state->depth_bias_clamp), bias);
   if (state->depth_bias_clamp < 0)
      bias = reference_max(reference_float(state->depth_bias_clamp), bias);
   return bias;
}

/* §3.4.6: a square, which has its own vertices if they carry a sprite's coordinates. */
static void
draw_point(struct reference_run *run, const struct reference_shape *whole, unsigned source)
{
   const struct reference_legacy *legacy = &run->pipeline->rasterizer.legacy;
   const struct reference_shader *shader = run->pipeline->stages[REFERENCE_PIXEL_STAGE].shader;
   struct reference_span size = {1, 1, 1};
   struct reference_shape shape = *whole;
   struct reference_vertex sources[3];

   if (legacy->max_point_size > 0)
      size = reference_span_of(
         reference_clamp(named_output(run, whole->sources[source], REFERENCE_POINT_SIZE,
                                      reference_float(legacy->point_size)),
                         legacy->min_point_size, legacy->max_point_size));

   shape.source_count = legacy->sprite_registers ? 3 : 1;
   for (unsigned i = 0; i < shape.source_count; i++) {
      sources[i] = *whole->sources[source];
      shape.sources[i] = &sources[i];
      for (unsigned c = 0; c < 4; c++)
         shape.positions[i][c] = whole->positions[source][c];
      for (unsigned at = 0; at < REFERENCE_REGISTERS * 4; at++) {
         /* The corners of a flat triangle have its colour. */
         if (shader && shader->inputs[at / 4].interpolation == REFERENCE_CONSTANT)
            sources[i].registers[at / 4][at % 4] = whole->sources[0]->registers[at / 4][at % 4];
         if (legacy->sprite_registers >> at / 4 & 1)
            sources[i].registers[at / 4][at % 4] = reference_float(at % 4 == 3 || at % 4 + 1 == i);
      }
   }

   shape.kind = REFERENCE_POLYGON;
   shape.corner_count = 4;
   for (unsigned i = 0; i < 4; i++) {
      double u = i == 1 || i == 2, v = i >= 2, side = reference_middle(size);
      struct reference_corner *corner = &shape.corners[i];

      *corner = (struct reference_corner){{1}};
      reference_project(&shape, corner, (u - 0.5) * side, (v - 0.5) * side);

      /* Unless half the size is on the grid, it matters whether the centre is snapped first. */
      if (size.low != size.high || side * 128 != floor(side * 128))
         corner->slack += reference_radius(size) + 3 * REFERENCE_SNAP_PX;
      if (legacy->sprite_registers) {
         corner->weights[0] = 1 - u - v;
         corner->weights[1] = u;
         corner->weights[2] = v;
      }
   }
   reference_shade_pixels(run, &shape);
}

/* §3.4.5. The ends may be snapped before the rectangle is made, and its corners are afterwards. */
static void
widen_line(struct reference_shape *shape)
{
   const struct reference_corner ends[] = {shape->corners[0], shape->corners[1]};
   double dx = ends[1].x - ends[0].x, dy = ends[1].y - ends[0].y, length = hypot(dx, dy);
   double snap = M_SQRT2 * REFERENCE_SNAP_PX;
   double turn = fmin(2 * (ends[0].slack + ends[1].slack + 2 * snap) / length, 2);

   if (length == 0) {
      dx = length = 1;
      shape->drawn = reference_both(shape->drawn, REFERENCE_MAYBE);
   }
   for (unsigned i = 0; i < 4; i++) {
      struct reference_corner *corner = &shape->corners[i];
      double side = (i < 2 ? LINE_WIDTH_PX : -LINE_WIDTH_PX) / 2 / length;

      *corner = ends[i == 1 || i == 2];
      corner->x += side * dy;
      corner->y -= side * dx;
      corner->slack += 2 * snap + turn * LINE_WIDTH_PX / 2;
   }
   shape->corner_count = 4;
}

static void
draw_line(struct reference_run *run, const struct reference_shape *whole, unsigned from,
          unsigned to)
{
   enum reference_lines lines = run->pipeline->rasterizer.lines;
   struct reference_shape shape = *whole;

   shape.corners[0] = whole->corners[from];
   shape.corners[1] = whole->corners[to];
   shape.corner_count = 2;
   shape.kind = lines == REFERENCE_ALIASED_LINES       ? REFERENCE_THIN_LINE
                : lines == REFERENCE_ANTIALIASED_LINES ? REFERENCE_SMOOTH_LINE
                                                       : REFERENCE_POLYGON;
   if (shape.kind == REFERENCE_POLYGON)
      widen_line(&shape);
   reference_shade_pixels(run, &shape);
}

static void
draw_triangle(struct reference_run *run, struct reference_shape *shape)
{
   const struct reference_rasterizer *state = &run->pipeline->rasterizer;

   shape->front = faces_front(shape, state->front_counterclockwise);
   if (state->cull != REFERENCE_CULL_NONE) {
      bool keeps_front = state->cull == REFERENCE_CULL_BACK;
      shape->drawn =
         reference_both(shape->drawn, keeps_front ? shape->front : reference_not(shape->front));
      shape->front = reference_truth_of(keeps_front, !keeps_front);
   }
   if (shape->drawn == REFERENCE_NO)
      return;

   /* Where the clipper leaves no area, it may leave nothing. */
   double error, area = reference_area(shape, &error);
   if (state->conservative && shape->clipped && fabs(area) <= error)
      shape->drawn = REFERENCE_MAYBE;

   shape->conservative = state->conservative;
   shape->depth_bias = depth_bias(run, shape);
   if (state->fill == REFERENCE_FILL_SOLID)
      reference_shade_pixels(run, shape);

   /* §15.13: nothing is drawn for what the clipper added. */
   for (unsigned i = 0; i < shape->corner_count; i++) {
      const struct reference_corner *corner = &shape->corners[i];
      if (state->fill == REFERENCE_FILL_WIREFRAME && !corner->new_edge)
         draw_line(run, shape, i, (i + 1) % shape->corner_count);
      if (state->fill == REFERENCE_FILL_POINTS && !corner->clipped)
         draw_point(run, shape, corner->weights[1] + 2 * corner->weights[2]);
   }
}

void
reference_rasterize(struct reference_run *run, const struct reference_primitive *primitive)
{
   const struct reference_pipeline *pipeline = run->pipeline;
   const struct reference_depth_stencil *tests = &pipeline->merger.depth_stencil;
   const struct reference_legacy *legacy = &pipeline->rasterizer.legacy;
   int position = reference_find_name(run->outputs, REFERENCE_POSITION);

   /* §15.2 */
   if (!pipeline->stages[REFERENCE_PIXEL_STAGE].shader && !tests->depth_test &&
       !tests->stencil_test)
      return;
   if (position < 0) {
      reference_forget(run);
      return;
   }

   struct reference_shape shape = {
      .sources = {primitive->vertices[0], primitive->vertices[1], primitive->vertices[2]},
      .source_count = primitive->count,
      .id = primitive->id,
      .drawn = REFERENCE_YES,
      .front = REFERENCE_YES,
      .loose_depth = legacy->loose_depth,
   };
   reference_report(pipeline->observer, &(struct reference_step){
                                           REFERENCE_STEP_PRIMITIVE,
                                           .primitive = {shape.id, primitive->count, position / 4,
                                                         primitive->vertices, run->outputs},
                                        });
   reference_count(run, REFERENCE_CLIPPER_INVOCATIONS, 1, 1);

   bool decided = read_positions(run, &shape, position / 4);
   if (shape.drawn == REFERENCE_NO)
      reference_count(run, REFERENCE_CLIPPER_PRIMITIVES, 0, 1);
   else if (!decided || !choose_viewport(run, &shape))
      reference_forget(run);
   else if (!reference_clip(run, &shape))
      return;
   else if (primitive->count == 1)
      draw_point(run, &shape, 0);
   else if (primitive->count == 2)
      draw_line(run, &shape, 0, 1);
   else
      draw_triangle(run, &shape);
}
