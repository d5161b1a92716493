/* SPDX-License-Identifier: MIT */

/*
 * One filter kernel on one level (§7.18.6 to §7.18.8).
 *
 * Between whole texels every kernel is monotonic along each axis. Its extremes over a box of
 * positions are therefore at the box's corners and where the box crosses whole texels, and those
 * are the only positions tried.
 */

#include <math.h>

#include "reference/sampler/sample.h"

/* Past this doubt about a position, in texels, any texel of the level may have been read. */
#define MAX_DOUBT     1.0
#define MAX_POSITIONS 5
#define MAX_KERNEL    7
#define MAX_REACH     (MAX_KERNEL + 3)

/* Single precision's error in the line of anisotropy, which is worst just above a ratio of 1. */
#define SHIFT_ERROR 0x1p-14

/* The texels that an axis may touch, and their weights at each position that is tried. */
struct axis {
   int first;
   unsigned reach, position_count;
   int starts[MAX_POSITIONS]; /* the kernel's first texel, counted from `first` */
   double weights[MAX_POSITIONS][MAX_REACH];
};

static double
reduce_range(enum reference_address mode, double u)
{
   switch (mode) {
   case REFERENCE_WRAP:
      return u - floor(u);
   case REFERENCE_MIRROR:
      return u - 2 * trunc(u / 2);
   default:
      return u < -10 ? -10 : u > 10 ? 10 : u;
   }
}

/* Sigma is half a texel, and the curve is lowered to reach zero at one texel. */
static double
gaussian(double distance)
{
   return exp(-2 * distance * distance) - exp(-2);
}

/* A kernel is a box of `width` texels: none for a point, and one for a linear filter. */
static void
add_position(struct axis *axis, enum reference_filter filter, unsigned width, double x, double base)
{
   unsigned start = (unsigned)(floor(x) - base);
   double *weights = axis->weights[axis->position_count] + start;
   double fraction = x - floor(x);

   if (filter == REFERENCE_GAUSSIAN)
      fraction = gaussian(1 - fraction) / (gaussian(fraction) + gaussian(1 - fraction));

   weights[0] = 1;
   for (unsigned i = 0; width && i <= width; i++)
      weights[i] = (i == 0 ? 1 - fraction : i == width ? fraction : 1) / width;

   axis->starts[axis->position_count++] = start;
   if (axis->reach < start + width + 1)
      axis->reach = start + width + 1;
}

/* Returns false if the position is lost. */
static bool
locate(const struct sample *sample, const struct tap *tap, unsigned number, struct axis *axis)
{
   const struct reference_sampler *sampler = sample->sampler;
   bool cube = kind_is_cube(sample->texture->kind), mono = tap->filter == REFERENCE_MONO;

   *axis = (struct axis){0};
   if (number >= kind_axes(sample->texture->kind)) {
      add_position(axis, REFERENCE_POINT, 0, 0, 0);
      return true;
   }

   enum reference_address mode = cube || mono ? REFERENCE_CLAMP : sampler->address[number];
   unsigned width = !mono         ? tap->filter != REFERENCE_POINT
                    : number == 0 ? sampler->kernel_width
                                  : sampler->kernel_height;
   double size = level_size(sample->texture, tap->level, number);
   double shift = number < 2 ? tap->shift[number] : 0;
   double u = sample->position[number] + shift, reduced = reduce_range(mode, u);
   double x = reduced * size - width / 2.0;

   double error = sample->position_error + FLOAT_ERROR * fmax(fabs(reduced), 1);
   if (tap->shift[0] != 0 || tap->shift[1] != 0) {
      double spread =
         hypot(tap->shift[0] * sample->texture->width, tap->shift[1] * sample->texture->height);
      double moved =
         FLOAT_ERROR * fabs(u) + SHIFT_ERROR * spread / level_size(sample->texture, 0, number);
      bool clamped = mode != REFERENCE_WRAP && mode != REFERENCE_MIRROR && fabs(u) - moved > 10;
      error += clamped ? 0 : moved;
   }
   double doubt = FIXED_POINT_ERROR + error * size;

   /* §3.2.4.1: NaN converts to zero. */
   if (isnan(x)) {
      x = 0;
      doubt = isfinite(shift) ? 0 : INFINITY;
   }
   if (sample->ideal)
      doubt = 0;
   if (!(doubt <= MAX_DOUBT))
      return false;

   double low = x - doubt, high = x + doubt;
   if (cube && width == 0 && sample->ideal)
      low = high = fmin(x, size - 1);

   /* A cube's position never leaves the face by more than the texel across the edge. */
   if (cube) {
      low = fmax(low, -1);
      high = fmin(high, width ? nextafter(size, 0) : size);
   }

   double base = floor(low);
   axis->first = (int)base + (cube ? 0 : sample->request->offset[number]);
   add_position(axis, tap->filter, width, low, base);
   for (int whole = 1; base + whole < high; whole++)
      add_position(axis, tap->filter, width, base + whole, base);
   if (high > low)
      add_position(axis, tap->filter, width, high, base);
   return true;
}

static struct span
weigh(const struct sample *sample, const struct axis axes[3], const unsigned position[3],
      const struct span *texels)
{
   struct span total = reference_reduction_start(sample);

   for (unsigned z = 0; z < axes[2].reach; z++) {
      for (unsigned y = 0; y < axes[1].reach; y++) {
         for (unsigned x = 0; x < axes[0].reach; x++) {
            reference_reduce(sample, &total, texels++,
                             axes[0].weights[position[0]][x] * axes[1].weights[position[1]][y] *
                                axes[2].weights[position[2]][z]);
         }
      }
   }
   return total;
}

struct span
reference_filter_tap(struct sample *sample, const struct tap *tap)
{
   struct axis axes[3];
   for (unsigned number = 0; number < 3; number++) {
      if (!locate(sample, tap, number, &axes[number]))
         return reference_fetch_any(sample, tap->level);
   }

   /* Only one-bit kernels reach far, and they have two axes. */
   struct span texels[MAX_REACH * MAX_REACH * 2], *texel = texels;
   for (unsigned z = 0; z < axes[2].reach; z++) {
      for (unsigned y = 0; y < axes[1].reach; y++) {
         for (unsigned x = 0; x < axes[0].reach; x++) {
            int index[3] = {axes[0].first + x, axes[1].first + y, axes[2].first + z};
            double weight = axes[0].weights[0][x] * axes[1].weights[0][y] * axes[2].weights[0][z];
            *texel++ =
               reference_fetch(sample, tap->level, index, tap->number, tap->weight * weight);
         }
      }
   }

   struct span allowed = reference_span_empty();
   for (unsigned z = 0; z < axes[2].position_count; z++) {
      for (unsigned y = 0; y < axes[1].position_count; y++) {
         for (unsigned x = 0; x < axes[0].position_count; x++) {
            struct span outcome = weigh(sample, axes, (unsigned[]){x, y, z}, texels);
            reference_allow(sample, &allowed, &outcome);
         }
      }
   }
   return allowed;
}

struct span
reference_gather(struct sample *sample, bool fetch4)
{
   static const int orders[2][4][2] = {
      {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
      {{1, 0}, {0, 1}, {1, 1}, {0, 0}},
   };
   struct tap tap = {.filter = fetch4 ? REFERENCE_POINT : REFERENCE_LINEAR};
   unsigned channel = sample->request->channel;
   struct span allowed = reference_span_empty();
   struct axis u, v;
   bool found = locate(sample, &tap, 0, &u) && locate(sample, &tap, 1, &v);

   for (unsigned i = 0; i < (found ? u.position_count * v.position_count : 1); i++) {
      struct span outcome;
      for (unsigned c = 0; c < 4; c++) {
         struct span texel;
         if (found) {
            int index[3] = {u.first + u.starts[i % u.position_count] + orders[fetch4][c][0],
                            v.first + v.starts[i / u.position_count] + orders[fetch4][c][1]};
            texel = reference_fetch(sample, 0, index, 0, 1);
         } else {
            texel = reference_fetch_any(sample, 0);
         }
         outcome.low[c] = texel.low[channel];
         outcome.high[c] = texel.high[channel];
      }
      reference_allow(sample, &allowed, &outcome);
   }

   /* From here on, the four channels are four values of one. */
   for (unsigned c = 0; c < 4; c++) {
      sample->read.low[c] = sample->read.low[channel];
      sample->read.high[c] = sample->read.high[channel];
   }
   return allowed;
}
