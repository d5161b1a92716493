/* SPDX-License-Identifier: MIT */

/* The bases of rectangular and triangular patches ("D3DBASISTYPE"). */

#include "umd/d3d9/tessellator/tessellator.h"

#define MAX_DEGREE 5

/* A joint between two spans belongs to the later, however its parameter was rounded. */
#define JOINT_SLACK 1e-9

/* The weights of the points from the first on. */
struct curve {
   unsigned first;
   double values[MAX_DEGREE + 1], slopes[MAX_DEGREE + 1];
};

/* Bernstein's polynomials, or those of a uniform B-spline, each degree from the one below. */
static void
raise_degree(struct curve *curve, unsigned degree, bool is_bezier, double t)
{
   for (unsigned i = degree + 1; i--;) {
      const double own = curve->values[i], before = i ? curve->values[i - 1] : 0;

      curve->slopes[i] = (before - own) * (is_bezier ? degree : 1);
      curve->values[i] = is_bezier ? t * before + (1 - t) * own
                                   : ((t + (degree - i)) * before + (i + 1 - t) * own) / degree;
   }
}

static void
catmull_rom(struct curve *curve, double t)
{
   /* By rising powers of t, doubled. */
   static const int8_t polynomials[4][4] = {
      {0, -1, 2, -1}, {2, 0, -5, 3}, {0, 1, 4, -3}, {0, 0, -1, 1}};

   for (unsigned i = 0; i < 4; i++) {
      const int8_t *k = polynomials[i];

      curve->values[i] = (k[0] + t * (k[1] + t * (k[2] + t * k[3]))) / 2;
      curve->slopes[i] = (k[1] + t * (2 * k[2] + t * 3 * k[3])) / 2;
   }
}

/* Bezier spans share their ends, and points that complete none are left over. */
static unsigned
span_count(const struct patch_shape *shape, unsigned points)
{
   return shape->basis == D3DDDIBASIS_BEZIER ? (points - 1) / shape->degree
                                             : points - shape->degree;
}

/* The parameter runs from 0 to 1 over all the spans. */
static struct curve
curve_at(const struct patch_shape *shape, unsigned points, double parameter)
{
   const bool is_bezier = shape->basis == D3DDDIBASIS_BEZIER;
   const unsigned spans = span_count(shape, points);
   const unsigned span = MIN2((unsigned)(parameter * spans + JOINT_SLACK), spans - 1);
   const double t = parameter * spans - span;
   struct curve curve = {is_bezier ? span * shape->degree : span, {1}};

   if (shape->basis == D3DDDIBASIS_CATMULL_ROM) {
      catmull_rom(&curve, t);
   } else {
      for (unsigned degree = 1; degree <= shape->degree; degree++)
         raise_degree(&curve, degree, is_bezier, t);
   }
   for (unsigned i = 0; i <= shape->degree; i++)
      curve.slopes[i] *= spans;
   return curve;
}

static void
blend_rectangle(const struct patch_shape *shape, struct d3d9_domain_point at,
                struct d3d9_blend *blend)
{
   const struct curve across = curve_at(shape, shape->width, at.u),
                      down = curve_at(shape, shape->height, at.v);

   blend->count = 0;
   for (unsigned y = 0; y <= shape->degree; y++) {
      for (unsigned x = 0; x <= shape->degree; x++) {
         blend->terms[blend->count++] = (struct d3d9_term){
            (down.first + y) * shape->width + across.first + x,
            {across.values[x] * down.values[y], across.slopes[x] * down.values[y],
             across.values[x] * down.slopes[y]},
         };
      }
   }
}

/* The first point has u and v of 0, and the last row runs from a v of 1 to a u of 1. */
static void
blend_triangle(const struct patch_shape *shape, struct d3d9_domain_point at,
               struct d3d9_blend *blend)
{
   struct d3d9_term *terms = blend->terms;

   blend->count = shape->width;
   for (unsigned i = 0; i < blend->count; i++)
      terms[i] = (struct d3d9_term){i, {i == 0}};

   for (unsigned degree = 1; degree <= shape->degree; degree++) {
      for (unsigned row = degree + 1; row--;) {
         for (unsigned column = 0; column <= row; column++) {
            const unsigned i = row * (row + 1) / 2 + column;
            const double own = terms[i].weights[0];
            const double left = column ? terms[i - row - 1].weights[0] : 0;
            const double right = column < row ? terms[i - row].weights[0] : 0;

            terms[i].weights[0] = (1 - at.u - at.v) * own + at.u * left + at.v * right;
            terms[i].weights[1] = degree * (left - own);
            terms[i].weights[2] = degree * (right - own);
         }
      }
   }
}

void
d3d9_spline_blend(const struct patch_shape *shape, struct d3d9_domain_point at,
                  struct d3d9_blend *blend)
{
   if (shape->sides == 3)
      blend_triangle(shape, at, blend);
   else
      blend_rectangle(shape, at, blend);
}

static unsigned
end_point(const struct patch_shape *shape, unsigned points, bool is_last)
{
   if (shape->basis == D3DDDIBASIS_BEZIER)
      return is_last ? span_count(shape, points) * shape->degree : 0;
   return is_last ? points - 1 - shape->degree / 2 : shape->degree / 2;
}

unsigned
d3d9_spline_corner(const struct patch_shape *shape, unsigned corner)
{
   if (shape->sides == 3)
      return (unsigned[]){0, shape->width - 1, shape->width - 1 - shape->degree}[corner];
   return end_point(shape, shape->height, corner >= 2) * shape->width +
          end_point(shape, shape->width, corner == 1 || corner == 2);
}
