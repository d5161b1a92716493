/* SPDX-License-Identifier: MIT */

/*
 * Interpolation, from the snapped corners (§3.4.1). §15.16.2 asks only for float32 arithmetic, so
 * the range has room for a few roundings of each term of a plane's equation about any corner.
 */

#include <math.h>

#include "reference/pipeline/shape.h"

#define ROUNDING (4 * REFERENCE_EPSILON)

/* The share of each of up to three corners in a point, on the screen. */
struct barycentrics {
   const struct reference_corner *corners[3];
   unsigned count;
   double values[3], ddx[3], ddy[3];
};

static struct reference_mix
mix_of(const struct barycentrics *b, double x, double y)
{
   struct reference_mix mix = {0};
   double far_x = 0, far_y = 0;

   for (unsigned i = 0; i < b->count; i++) {
      far_x = fmax(far_x, fabs(x - b->corners[i]->x));
      far_y = fmax(far_y, fabs(y - b->corners[i]->y));
   }

   for (unsigned i = 0; i < b->count; i++) {
      const struct reference_corner *corner = b->corners[i];
      double terms = 1 + fabs(b->values[i]) + fabs(b->ddx[i]) * far_x + fabs(b->ddy[i]) * far_y;

      for (unsigned source = 0; source < 3; source++) {
         double weight = corner->weights[source] * corner->inverse_w;
         mix.shares[source] += b->values[i] * weight;
         mix.ddx[source] += b->ddx[i] * weight;
         mix.ddy[source] += b->ddy[i] * weight;
         mix.rounding[source] += ROUNDING * terms * fabs(weight);
      }
      mix.clipping +=
         corner->clipped * REFERENCE_CLIP_ERROR * fabs(b->values[i]) * corner->inverse_w;
      mix.shift += fabs(b->values[i]) * corner->slack;
   }
   return mix;
}

/* Returns the least height of the triangle, which is 0 if it has no area. */
static double
triangle_barycentrics(struct barycentrics *b, double x, double y)
{
   const struct reference_corner *const *c = b->corners;
   double area =
      (c[1]->x - c[0]->x) * (c[2]->y - c[0]->y) - (c[2]->x - c[0]->x) * (c[1]->y - c[0]->y);
   double steepest = 0;

   for (unsigned i = 0; i < 3 && area != 0; i++) {
      const struct reference_corner *from = c[(i + 1) % 3], *to = c[(i + 2) % 3];
      b->ddx[i] = (from->y - to->y) / area;
      b->ddy[i] = (to->x - from->x) / area;
      b->values[i] = ((from->y - to->y) * (x - from->x) + (to->x - from->x) * (y - from->y)) / area;
      steepest = fmax(steepest, b->ddx[i] * b->ddx[i] + b->ddy[i] * b->ddy[i]);
   }
   return area != 0 ? 1 / sqrt(steepest) : 0;
}

/* Once there are too many, or one is unknown, the count is past the end for good. */
static void
add_mix(struct reference_mixes *mixes, const struct reference_mix *mix)
{
   if (mix && mixes->count < REFERENCE_MAX_MIXES)
      mixes->mixes[mixes->count++] = *mix;
   else
      mixes->count = REFERENCE_MAX_MIXES + 1;
}

static void
mix_triangle(struct barycentrics *b, bool alone, double x, double y, double reach,
             struct reference_mixes *mixes)
{
   double slack = fmax(fmax(b->corners[0]->slack, b->corners[1]->slack), b->corners[2]->slack);
   double height = triangle_barycentrics(b, x, y);

   if (height == 0) {
      if (alone)
         add_mix(mixes, NULL);
      return;
   }

   struct reference_mix mix = mix_of(b, x, y);
   for (unsigned i = 0; i < 3 && !alone; i++) {
      if (b->values[i] < -(reach + slack) * hypot(b->ddx[i], b->ddy[i]))
         return;
   }

   /* Inside, a point moves no more than the corners. Outside a sliver, it may move without bound.
    */
   if (height > 4 * slack)
      mix.shift /= 1 - 3 * slack / height;
   else
      mix.shift = INFINITY;
   if (reach == 0)
      mix.shift = fmin(mix.shift, slack);
   add_mix(mixes, &mix);
}

/*
 * Nothing says which point of an aliased line a pixel takes its values from. It may be the nearest,
 * or that in its column or row, and may be kept between the ends.
 */
static void
mix_line(const struct reference_shape *shape, double x, double y, struct reference_mixes *mixes)
{
   const struct reference_corner *from = &shape->corners[0], *to = &shape->corners[1];
   double dx = to->x - from->x, dy = to->y - from->y, length = hypot(dx, dy);
   double slack = from->slack + to->slack;
   const double directions[][2] = {{dx, dy}, {dx, 0}, {0, dy}};

   if (length <= 4 * slack) {
      add_mix(mixes, NULL);
      return;
   }
   for (unsigned way = 0; way < 3; way++) {
      const double *d = directions[way];
      if (way && fabs(d[way - 1]) + 2 * slack < fmax(fabs(dx), fabs(dy)))
         continue;

      double square = d[0] * d[0] + d[1] * d[1];
      double t = ((x - from->x) * d[0] + (y - from->y) * d[1]) / square;
      for (unsigned kept = 0; kept < 1u + (t < 0 || t > 1); kept++) {
         t = kept ? t > 1 : t;
         const struct barycentrics b = {{from, to},
                                        2,
                                        {1 - t, t},
                                        {-d[0] / square, d[0] / square},
                                        {-d[1] / square, d[1] / square}};
         struct reference_mix mix = mix_of(&b, x, y);
         mix.shift = 2 * mix.shift + 4 * slack / length;
         add_mix(mixes, &mix);
      }
   }
}

/*
 * A conservative polygon is drawn whole, so it may take its values from any of its triangles that
 * is large enough to be the largest of a fan. One with no area has those of its first vertex.
 */
static void
mix_conservative(const struct reference_shape *shape, double x, double y,
                 struct reference_mixes *mixes)
{
   const struct reference_corner *corners = shape->corners;
   unsigned count = shape->corner_count;
   double error, area = fabs(reference_area(shape, &error));

   if (area <= error) {
      struct reference_mix mix = mix_of(&(struct barycentrics){{corners}, 1, {1}}, x, y);
      add_mix(mixes, error == 0 ? &mix : NULL);
      return;
   }

   for (unsigned i = 0; i < count; i++) {
      for (unsigned j = i + 1; j < count; j++) {
         for (unsigned k = j + 1; k < count; k++) {
            const struct reference_corner *a = &corners[i], *b = &corners[j], *c = &corners[k];
            double part = fabs((b->x - a->x) * (c->y - a->y) - (c->x - a->x) * (b->y - a->y));

            if (part * count >= area - error)
               mix_triangle(&(struct barycentrics){{a, b, c}, 3}, true, x, y, INFINITY, mixes);
         }
      }
   }
}

void
reference_mix_at(const struct reference_shape *shape, double x, double y, double reach,
                 struct reference_mixes *mixes)
{
   const struct reference_corner *corners = shape->corners;
   unsigned count = shape->corner_count;

   if (shape->source_count == 1) {
      struct reference_mix mix = mix_of(&(struct barycentrics){{corners}, 1, {1}}, x, y);
      add_mix(mixes, &mix);
   } else if (shape->kind != REFERENCE_POLYGON) {
      mix_line(shape, x, y, mixes);
   } else if (shape->conservative) {
      mix_conservative(shape, x, y, mixes);
   } else {
      for (unsigned i = 0; i < count; i++) {
         for (unsigned j = i + 1; j < count; j++) {
            for (unsigned k = j + 1; k < count; k++)
               mix_triangle(&(struct barycentrics){{&corners[i], &corners[j], &corners[k]}, 3},
                            count == 3, x, y, reach, mixes);
         }
      }
   }
}

/* A quantity that is linear in clip space, at the sources. */
struct quantity {
   double values[3], errors[3];
};

/* Divided by w, at the point. */
struct divided {
   double value, ddx, ddy, error;
};

static struct divided
divide(const struct reference_mix *mix, const struct quantity *quantity)
{
   struct divided result = {0};
   double greatest = 0;

   for (unsigned i = 0; i < 3; i++) {
      double value = quantity->values[i];
      result.value += mix->shares[i] * value;
      result.ddx += mix->ddx[i] * value;
      result.ddy += mix->ddy[i] * value;
      result.error += mix->rounding[i] * fabs(value) + fabs(mix->shares[i]) * quantity->errors[i];
      /* Moving the corners changes the share that a corner's own error has. */
      if (quantity->errors[i] && (mix->ddx[i] || mix->ddy[i]))
         result.error += (fabs(mix->ddx[i]) + fabs(mix->ddy[i])) * mix->shift * quantity->errors[i];
      greatest = fmax(greatest, fabs(value));
   }
   result.error += mix->clipping * greatest;
   return result;
}

static struct quantity
w_of(const struct reference_shape *shape)
{
   struct quantity w = {0};

   for (unsigned i = 0; i < shape->source_count; i++) {
      w.values[i] = reference_middle(shape->positions[i][3]);
      w.errors[i] = reference_radius(shape->positions[i][3]);
   }
   return w;
}

/* The ratio of two quantities, over all the ways to mix them. */
static struct reference_word
ratio(const struct reference_mixes *mixes, const struct quantity *above,
      const struct quantity *below)
{
   struct reference_span span = reference_span_start(0);
   bool decided = mixes->count && mixes->count <= REFERENCE_MAX_MIXES;

   for (unsigned i = 0; i < mixes->count && decided; i++) {
      const struct reference_mix *mix = &mixes->mixes[i];
      struct divided n = divide(mix, above), d = divide(mix, below);
      double value = n.value / d.value;
      double least = fabs(d.value) - d.error - (fabs(d.ddx) + fabs(d.ddy)) * mix->shift;
      double slope = fabs(n.ddx - value * d.ddx) + fabs(n.ddy - value * d.ddy);
      double error = (n.error + fabs(value) * d.error + slope * mix->shift + 0x1p-120) / least;

      span.ideal = i ? span.ideal : value;
      reference_span_add(&span, value - error);
      reference_span_add(&span, value + error);

      /* Near the end of float32's range, a plane's coefficients may overflow. */
      decided = least > 0 && fabs(n.value) + fabs(n.ddx) + fabs(n.ddy) + error < 0x1p110;
   }
   return decided ? reference_word_of(span) : reference_any(reference_float_bits(span.ideal));
}

struct reference_word
reference_interpolate(const struct reference_shape *shape, const struct reference_mixes *mixes,
                      unsigned output, unsigned component, bool perspective)
{
   const struct quantity one = {{1, 1, 1}}, w = w_of(shape);
   struct quantity attribute = {0};

   for (unsigned i = 0; i < shape->source_count; i++) {
      struct reference_word word = shape->sources[i]->registers[output][component];
      struct reference_span span = reference_span_of(word);
      double factor = perspective ? 1 : w.values[i];

      if (span.nan)
         return reference_any(word.ideal);
      attribute.values[i] = reference_middle(span) * factor;
      attribute.errors[i] = reference_radius(span) * fabs(factor);
   }
   return ratio(mixes, &attribute, perspective ? &one : &w);
}

/* §16.3: the reciprocal of the interpolated 1/w. */
struct reference_word
reference_interpolate_w(const struct reference_shape *shape, const struct reference_mixes *mixes)
{
   const struct quantity one = {{1, 1, 1}}, w = w_of(shape);
   return ratio(mixes, &w, &one);
}

static bool
is_level(const struct reference_shape *shape)
{
   for (unsigned i = 0; i < shape->source_count; i++) {
      for (unsigned c = 2; c < 4; c++) {
         if (shape->positions[i][c].low != shape->positions[0][c].high ||
             shape->positions[i][c].high != shape->positions[0][c].low)
            return false;
      }
   }
   return !shape->clipped;
}

static struct quantity
depth_of(const struct reference_shape *shape)
{
   struct reference_span bias = reference_span_of(shape->depth_bias);
   struct quantity depth = {0}, w = w_of(shape);

   for (unsigned i = 0; i < shape->source_count; i++) {
      double z = reference_middle(shape->positions[i][2]) * shape->scale[2];
      double terms = fabs(z) + (fabs(shape->offset[2]) + fabs(bias.ideal)) * fabs(w.values[i]);
      depth.values[i] = z + (shape->offset[2] + reference_middle(bias)) * w.values[i];
      depth.errors[i] = reference_radius(shape->positions[i][2]) + ROUNDING * terms +
                        reference_radius(bias) * fabs(w.values[i]);
   }
   return depth;
}

struct reference_word
reference_interpolate_depth(const struct reference_shape *shape,
                            const struct reference_mixes *mixes)
{
   /* A primitive that lies at one depth has just that, or no test for equality could work. */
   if (is_level(shape)) {
      struct reference_word z = reference_div(reference_word_of(shape->positions[0][2]),
                                              reference_word_of(shape->positions[0][3]));
      struct reference_word scale = reference_float(shape->scale[2]),
                            offset = reference_float(shape->offset[2]);
      struct reference_word late =
         reference_add(reference_mad(z, scale, offset), shape->depth_bias);
      struct reference_word early =
         reference_mad(z, scale, reference_add(offset, shape->depth_bias));
      return shape->loose_depth ? reference_either(late, early) : late;
   }

   const struct quantity depth = depth_of(shape), w = w_of(shape);
   return shape->depth_bias.nan ? reference_any(0) : ratio(mixes, &depth, &w);
}

static void
add_slope(struct reference_span *slopes, struct barycentrics *b, const struct quantity *depth)
{
   double height = triangle_barycentrics(b, b->corners[0]->x, b->corners[0]->y);
   double slack = b->corners[0]->slack + b->corners[1]->slack + b->corners[2]->slack;

   if (height <= 2 * slack) {
      reference_span_add(slopes, 0);
      reference_span_add(slopes, INFINITY);
      slopes->nan = true;
      return;
   }

   /* Each corner's depth may be off, which tilts the plane by that over the height. */
   struct reference_mix mix = mix_of(b, b->corners[0]->x, b->corners[0]->y);
   struct divided plane = divide(&mix, depth);
   double slope = fmax(fabs(plane.ddx), fabs(plane.ddy)), error = 3 * slope * slack;
   for (unsigned i = 0; i < 3; i++) {
      const struct barycentrics corner = {{b->corners[i]}, 1, {1}};
      mix = mix_of(&corner, 0, 0);
      error += divide(&mix, depth).error;
   }
   slopes->ideal = slope;
   reference_span_add(slopes, fmax(slope - error / height, 0));
   reference_span_add(slopes, slope + error / height);
}

struct reference_word
reference_depth_slope(const struct reference_shape *shape)
{
   const struct reference_corner *corners = shape->corners;
   const struct quantity depth = depth_of(shape);
   struct reference_span slopes = reference_span_start(0);

   for (unsigned i = 0; i < shape->corner_count; i++) {
      for (unsigned j = i + 1; j < shape->corner_count; j++) {
         for (unsigned k = j + 1; k < shape->corner_count; k++)
            add_slope(&slopes, &(struct barycentrics){{&corners[i], &corners[j], &corners[k]}, 3},
                      &depth);
      }
   }
   return is_level(shape) && !slopes.nan ? reference_float(0) : reference_word_of(slopes);
}
