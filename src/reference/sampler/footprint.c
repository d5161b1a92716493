/* SPDX-License-Identifier: MIT */

/* From derivatives to the level of detail and the line of anisotropy (§7.18.11). */

#include <math.h>
#include <string.h>

#include "reference/sampler/sample.h"

/* Below this sine, single precision cannot tell whether two vectors are parallel. */
#define NEARLY_PARALLEL 0x1p-10

/* In texels of the first level. */
struct derivatives {
   double x[3], y[3];
   double error;
};

static double
length(const double v[3])
{
   return sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

static struct derivatives
scale_derivatives(const struct sample *sample)
{
   const struct reference_request *request = sample->request;
   struct derivatives d = {0};

   for (unsigned axis = 0; axis < kind_axes(sample->texture->kind); axis++) {
      double size = level_size(sample->texture, 0, axis);
      d.x[axis] = request->ddx[axis] * size;
      d.y[axis] = request->ddy[axis] * size;
      d.error += 2 * request->derivative_error * size;
   }
   return d;
}

/* By the quotient rule, on the face that the direction selects. */
static struct derivatives
project_derivatives(const struct sample *sample, const double direction[3])
{
   unsigned face = reference_cube_face(direction);
   double p[3], x[3], y[3];
   reference_cube_to_face(face, direction, p);
   reference_cube_to_face(face, sample->request->ddx, x);
   reference_cube_to_face(face, sample->request->ddy, y);

   double scale = 0.5 * sample->texture->width / p[2];
   struct derivatives d = {
      .error =
         scale * (8 * sample->request->derivative_error + FLOAT_ERROR * (length(x) + length(y))),
   };
   for (unsigned axis = 0; axis < 2; axis++) {
      d.x[axis] = scale * (x[axis] - p[axis] / p[2] * x[2]);
      d.y[axis] = scale * (y[axis] - p[axis] / p[2] * y[2]);
   }
   return d;
}

static bool
is_anisotropic(const struct sample *sample)
{
   enum reference_kind kind = sample->texture->kind;
   return sample->sampler->min == REFERENCE_ANISOTROPIC &&
          (kind == REFERENCE_2D || kind == REFERENCE_2D_ARRAY);
}

/* The long axis is given by its length and its angle. */
static struct footprint
measure(const struct sample *sample, const struct derivatives *d, double major, double angle,
        double area)
{
   double error = sample->ideal ? 0 : d->error;
   double minor = major, ratio = 1;
   struct footprint footprint = {0};

   if (is_anisotropic(sample) && major != 0) {
      ratio = fmin(major * major / area, sample->sampler->max_anisotropy);
      minor = major / ratio;
      if (minor < 1)
         ratio = fmax(1, ratio * minor);

      footprint.long_axis[0] = major * cos(angle) / sample->texture->width;
      footprint.long_axis[1] = major * sin(angle) / sample->texture->height;
      if (!sample->ideal && ratio > 1)
         footprint.ratio_error = ratio * (0x1p-12 + 2 * error / fmax(minor, 1));
   }

   footprint.ratio = ratio;
   footprint.lod_low = log2(minor < error ? 0 : minor - error);
   footprint.lod_high = log2(minor + error);

   if (sample->account) {
      memcpy(sample->account->ddx, d->x, sizeof(d->x));
      memcpy(sample->account->ddy, d->y, sizeof(d->y));
      sample->account->long_axis = major;
      sample->account->short_axis = major > 0 ? area / major : 0;
      sample->account->ratio = ratio;
   }
   return footprint;
}

/*
 * The ellipse is skipped for parallel derivatives, where the LOD therefore jumps by up to a half.
 * Near them both readings are allowed.
 */
static unsigned
read_derivatives(const struct sample *sample, const struct derivatives *d, struct footprint *out)
{
   const double *x = d->x, *y = d->y;
   double cross[3], products = 0;

   for (unsigned axis = 0; axis < 3; axis++) {
      double a = x[(axis + 1) % 3] * y[(axis + 2) % 3], b = x[(axis + 2) % 3] * y[(axis + 1) % 3];
      cross[axis] = a - b;
      products += fabs(a) + fabs(b);
   }

   double x_length = length(x), y_length = length(y), area = length(cross);
   double doubt = NEARLY_PARALLEL * x_length * y_length + d->error * (x_length + y_length);
   bool finite = isfinite(x_length + y_length);
   bool either = finite && !sample->ideal && area <= doubt &&
                 (products > 0 || (d->error > 0 && kind_axes(sample->texture->kind) > 1));
   bool parallel = !finite || area == 0;
   unsigned count = 0;

   if (parallel || either) {
      const double *longer = x_length > y_length ? x : y;
      out[count++] =
         measure(sample, d, fmax(x_length, y_length), atan2(longer[1], longer[0]), area);
   }
   if (!parallel || either) {
      double q = x_length * x_length + y_length * y_length;
      double major = sqrt((q + sqrt(fmax(q * q - 4 * area * area, 0))) / 2);
      double angle = atan2(2 * (x[0] * x[1] + y[0] * y[1]),
                           x[0] * x[0] + y[0] * y[0] - x[1] * x[1] - y[1] * y[1]) /
                     2;
      out[count++] = measure(sample, d, major, angle, area);
   }
   return count;
}

unsigned
reference_footprints(const struct sample *sample, struct footprint out[MAX_FOOTPRINTS])
{
   const struct reference_request *request = sample->request;

   if (request->op == REFERENCE_SAMPLE_LEVEL) {
      out[0] = (struct footprint){.lod_low = request->lod, .lod_high = request->lod, .ratio = 1};
      return 1;
   }

   if (!kind_is_cube(sample->texture->kind)) {
      struct derivatives d = scale_derivatives(sample);
      return read_derivatives(sample, &d, out);
   }

   /* On a cube the LOD depends on the direction too, so each pixel of a quad offers its own. */
   unsigned count = 0, pixels = request->in_quad && !sample->ideal ? 4 : 1;
   for (unsigned pixel = 0; pixel < pixels; pixel++) {
      double direction[3];
      for (unsigned axis = 0; axis < 3; axis++) {
         direction[axis] = request->coordinates[axis];
         if (pixel & 1)
            direction[axis] += request->quad_x ? -request->ddx[axis] : request->ddx[axis];
         if (pixel & 2)
            direction[axis] += request->quad_y ? -request->ddy[axis] : request->ddy[axis];
      }
      struct derivatives d = project_derivatives(sample, direction);
      count += read_derivatives(sample, &d, out + count);
   }
   return count;
}
