/* SPDX-License-Identifier: MIT */

/* "D3DBASISTYPE", "D3DDECLMETHOD", and the paper "Curved PN Triangles". */

#include "reference/d3d9/surface.h"

#include <math.h>

/* Derivatives are differences over twice this, within one polynomial. */
#define STEP 0x1p-17

static unsigned
spans_of(const struct net *net, unsigned count)
{
   return net->basis == D3DDDIBASIS_BEZIER ? (count - 1) / net->degree : count - net->degree;
}

/* By Hermite's form, or by the constructions of de Casteljau and de Boor. Destroys the values. */
static double
curve(const struct net *net, double *values, double t)
{
   const unsigned degree = net->degree;

   if (net->basis == D3DDDIBASIS_CATMULL_ROM) {
      double start = (values[2] - values[0]) / 2, end = (values[3] - values[1]) / 2, s = 1 - t;
      return s * s * ((1 + 2 * t) * values[1] + t * start) +
             t * t * ((1 + 2 * s) * values[2] - s * end);
   }
   for (unsigned left = degree; left > 0; left--) {
      for (unsigned i = 0; i < left; i++) {
         double share = net->basis == D3DDDIBASIS_BEZIER ? t : (t + (left - 1 - i)) / left;
         values[i] += share * (values[i + 1] - values[i]);
      }
   }
   return values[0];
}

/* The same for a triangle, whose rows run from v's side to u's. */
static double
triangle(double rows[6][6], unsigned degree, double u, double v)
{
   for (unsigned left = degree; left > 0; left--) {
      for (unsigned row = 0; row < left; row++) {
         for (unsigned i = 0; i <= row; i++)
            rows[row][i] =
               (1 - u - v) * rows[row][i] + v * rows[row + 1][i] + u * rows[row + 1][i + 1];
      }
   }
   return rows[0][0];
}

/* The place chooses the span, and the offset is then added. A joint belongs to the later span. */
static double
spline(const struct net *net, unsigned element, unsigned c, const double place[2], double du,
       double dv)
{
   double rows[6][6] = {{0}}, column[6] = {0}, t[2];
   unsigned first[2];

   if (net->sides == 3) {
      const struct point *point = net->points;
      for (unsigned row = 0; row <= net->degree; row++) {
         for (unsigned i = 0; i <= row; i++)
            rows[row][i] = point++->values[element][c];
      }
      return triangle(rows, net->degree, place[0] + du, place[1] + dv);
   }

   for (unsigned axis = 0; axis < 2; axis++) {
      unsigned spans = spans_of(net, axis ? net->height : net->width);
      unsigned span = fmin(floor(place[axis] * spans + 1e-9), spans - 1);

      first[axis] = net->basis == D3DDDIBASIS_BEZIER ? span * net->degree : span;
      t[axis] = (place[axis] + (axis ? dv : du)) * spans - span;
   }
   for (unsigned y = 0; y <= net->degree; y++) {
      for (unsigned x = 0; x <= net->degree; x++)
         rows[y][x] = net->points[(first[1] + y) * net->width + first[0] + x].values[element][c];
      column[y] = curve(net, rows[y], t[0]);
   }
   return curve(net, column, t[1]);
}

static double
dot(const double *a, const double *b)
{
   return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void
normalize(double *vector)
{
   double length = sqrt(dot(vector, vector));

   for (unsigned c = 0; c < 3; c++)
      vector[c] = length > 0 ? vector[c] / length : 0;
}

static void
spline_element(const struct net *net, unsigned element, const double place[2], double value[4])
{
   const unsigned method = net->state->elements[element].Method;
   double along_u[4], along_v[4];

   for (unsigned c = 0; c < 4; c++) {
      along_u[c] =
         (spline(net, element, c, place, STEP, 0) - spline(net, element, c, place, -STEP, 0)) /
         (2 * STEP);
      along_v[c] =
         (spline(net, element, c, place, 0, STEP) - spline(net, element, c, place, 0, -STEP)) /
         (2 * STEP);
      value[c] = method == D3DDECLMETHOD_PARTIALU   ? along_u[c]
                 : method == D3DDECLMETHOD_PARTIALV ? along_v[c]
                 : method == D3DDECLMETHOD_UV       ? (c < 2 ? place[c] : 0)
                                                    : spline(net, element, c, place, 0, 0);
   }
   if (method == D3DDECLMETHOD_CROSSUV) {
      value[0] = along_u[1] * along_v[2] - along_u[2] * along_v[1];
      value[1] = along_u[2] * along_v[0] - along_u[0] * along_v[2];
      value[2] = along_u[0] * along_v[1] - along_u[1] * along_v[0];
      normalize(value);
   }
   if (method >= D3DDECLMETHOD_PARTIALU && method <= D3DDECLMETHOD_UV)
      value[3] = 1;
}

/* The paper's b210 for corners 0 and 1, and so on. */
static double
tangent_point(const double *const positions[3], const double *const normals[3], unsigned i,
              unsigned j, unsigned c)
{
   double height = dot(positions[j], normals[i]) - dot(positions[i], normals[i]);

   return (2 * positions[i][c] + positions[j][c] - height * normals[i][c]) / 3;
}

static void
cubic_position(const double *const p[3], const double *const n[3], double u, double v,
               double *position)
{
   for (unsigned c = 0; c < 3; c++) {
      double rows[6][6] = {
         {p[0][c]},
         {tangent_point(p, n, 0, 2, c), tangent_point(p, n, 0, 1, c)},
         {tangent_point(p, n, 2, 0, c), 0, tangent_point(p, n, 1, 0, c)},
         {p[2][c], tangent_point(p, n, 2, 1, c), tangent_point(p, n, 1, 2, c), p[1][c]},
      };
      double edges =
         (rows[1][0] + rows[1][1] + rows[2][0] + rows[2][2] + rows[3][1] + rows[3][2]) / 6;
      double corners = (p[0][c] + p[1][c] + p[2][c]) / 3;

      rows[2][1] = edges + (edges - corners) / 2;
      position[c] = triangle(rows, 3, u, v);
   }
}

static void
quadratic_normal(const double *const p[3], const double *const n[3], const double shares[3],
                 double *normal)
{
   for (unsigned c = 0; c < 3; c++)
      normal[c] = 0;

   for (unsigned i = 0, j = 2; i < 3; j = i++) {
      const double edge[3] = {p[j][0] - p[i][0], p[j][1] - p[i][1], p[j][2] - p[i][2]};
      double length = dot(edge, edge), middle[3];

      for (unsigned c = 0; c < 3; c++)
         middle[c] = n[i][c] + n[j][c] -
                     (length > 0 ? 2 * (dot(edge, n[i]) + dot(edge, n[j])) / length * edge[c] : 0);
      normalize(middle);
      for (unsigned c = 0; c < 3; c++)
         normal[c] += shares[i] * shares[i] * n[i][c] + shares[i] * shares[j] * middle[c];
   }
   normalize(normal);
}

static void
npatch_point(const struct net *net, double u, double v, struct point *point)
{
   const struct reference_d3d9_state *state = net->state;
   const int position = reference9_element(state, D3DDECLUSAGE_POSITION, 0);
   const int normal = reference9_element(state, D3DDECLUSAGE_NORMAL, 0);
   const double shares[3] = {1 - u - v, u, v}, *p[3], *n[3];

   *point = (struct point){0};
   for (unsigned at = 0; at < state->element_count * 4; at++) {
      for (unsigned i = 0; i < 3; i++)
         point->values[at / 4][at % 4] += shares[i] * net->points[i].values[at / 4][at % 4];
   }
   if (position < 0 || normal < 0)
      return;

   for (unsigned i = 0; i < 3; i++) {
      p[i] = net->points[i].values[position];
      n[i] = net->points[i].values[normal];
   }
   if (state->render[D3DDDIRS_POSITIONDEGREE] == D3DDDIDEGREE_CUBIC)
      cubic_position(p, n, u, v, point->values[position]);
   if (state->render[D3DDDIRS_NORMALDEGREE] == D3DDDIDEGREE_QUADRATIC)
      quadratic_normal(p, n, shares, point->values[normal]);
}

void
reference9_surface_point(const struct net *net, double u, double v, struct point *point)
{
   if (net->is_npatch) {
      npatch_point(net, u, v, point);
      return;
   }
   for (unsigned i = 0; i < net->state->element_count; i++)
      spline_element(net, i, (double[]){u, v}, point->values[i]);
}

const struct point *
reference9_corner(const struct net *net, unsigned corner)
{
   const unsigned degree = net->degree;

   if (net->is_npatch)
      return &net->points[corner];
   if (net->sides == 3)
      return &net->points[corner ? degree * (degree + 1) / 2 + (corner == 1 ? degree : 0) : 0];

   unsigned inset = net->basis == D3DDDIBASIS_BEZIER ? 0 : (degree - 1) / 2;
   unsigned step = net->basis == D3DDDIBASIS_BEZIER ? degree : 1;
   unsigned x = corner == 1 || corner == 2 ? spans_of(net, net->width) * step : 0;
   unsigned y = corner >= 2 ? spans_of(net, net->height) * step : 0;
   return &net->points[(inset + y) * net->width + inset + x];
}
