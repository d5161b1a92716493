/* SPDX-License-Identifier: MIT */

/* Coordinates, derivatives and the other operands of each pixel. */

#include <float.h>
#include <math.h>

#include "trial.h"

/* An affine mapping from pixels to the texture. */
struct mapping {
   double origin[3], ddx[3], ddy[3];
};

static double
view_size(const struct trial *trial, unsigned axis)
{
   return trial_level_size(trial, trial->first_level, trial_is_cube(trial) ? 0 : axis);
}

static double
choose_lod(const struct trial *trial, struct random *random)
{
   double lod = random_real(random, -1.5, random_one_in(random, 2) ? 2 : trial->view_levels + 0.5);
   return random_one_in(random, 8) ? round(2 * lod) / 2 : lod;
}

static double
choose_coordinate(const struct trial *trial, unsigned axis, struct random *random)
{
   double size = view_size(trial, axis);

   /* Beyond a kernel's reach of the texture, a one-bit filter has only zeros to show. */
   if (trial->family == FAMILY_ONE_BIT)
      return random_real(random, -2, size + 2) / size;

   switch (random_int(random, 0, 11)) {
   case 0: /* on a texel's centre or edge */
      return random_int(random, -2, 2 * (int)size + 2) / (2 * size);
   case 1: { /* near a seam */
      double seam = random_int(random, -1, 2);
      return seam + random_real(random, -1, 1) / size;
   }
   case 2:
      return random_real(random, -12, 12);
   case 3:
   case 4:
      return random_real(random, -1.25, 2.25);
   default:
      return random_real(random, 0, 1);
   }
}

/* Returns the length of its major component. */
static double
choose_direction(const struct trial *trial, double direction[3], struct random *random)
{
   unsigned major = random_int(random, 0, 2);
   double scale = exp2(random_real(random, -3, 3));

   for (unsigned axis = 0; axis < 3; axis++) {
      double inset = random_real(random, 0, 1);
      if (axis == major || random_one_in(random, 16))
         inset = 0;
      else if (random_one_in(random, 3))
         inset /= view_size(trial, 0);
      direction[axis] = scale * (1 - inset) * (random_one_in(random, 2) ? 1 : -1);
   }
   return scale;
}

/* Two perpendicular unit vectors, in the texture's plane unless it has three axes. */
static void
choose_frame(const struct trial *trial, bool aligned, double frame[2][3], struct random *random)
{
   double turn = random_real(random, 0, 2 * M_PI), tilt = random_real(random, 0, 2 * M_PI);
   double c = cos(turn), s = sin(turn), level = trial_axes(trial) == 3 ? cos(tilt) : 1;

   if (aligned) {
      c = turn < M_PI;
      s = 1 - c;
      level = round(level);
   }
   frame[0][0] = c * level;
   frame[0][1] = s * level;
   frame[0][2] = sqrt(1 - level * level);
   frame[1][0] = -s;
   frame[1][1] = c;
   frame[1][2] = 0;
}

/* An ellipse whose short axis gives the LOD, as seen by a screen at any angle. */
static struct mapping
choose_mapping(const struct trial *trial, struct random *random)
{
   struct mapping mapping = {0};
   double scale = 1, frame[2][3];

   if (trial_is_cube(trial)) {
      scale = 2 * choose_direction(trial, mapping.origin, random);
   } else {
      for (unsigned axis = 0; axis < trial_axes(trial); axis++)
         mapping.origin[axis] = choose_coordinate(trial, axis, random);
   }

   bool aligned = random_one_in(random, 6);
   choose_frame(trial, aligned, frame, random);

   double ratio = random_one_in(random, 4) ? 1 : exp2(random_real(random, 0, 4.5));
   double major = exp2(choose_lod(trial, random));
   if (trial_sampler(trial).min == REFERENCE_ANISOTROPIC && trial_axes(trial) == 2)
      major *= sqrt(ratio);
   double minor = random_one_in(random, 32) ? 0 : major / ratio;
   if (random_one_in(random, 64))
      major = minor = 0;

   double angle = aligned ? 0 : random_real(random, 0, 2 * M_PI);
   for (unsigned axis = 0; axis < trial_axes(trial); axis++) {
      double along = major * frame[0][axis], across = minor * frame[1][axis];
      mapping.ddx[axis] =
         (along * cos(angle) + across * sin(angle)) * scale / view_size(trial, axis);
      mapping.ddy[axis] =
         (across * cos(angle) - along * sin(angle)) * scale / view_size(trial, axis);
   }
   return mapping;
}

static float
choose_extreme(struct random *random)
{
   static const float values[] = {
      NAN,      INFINITY, FLT_MAX, 1e20f, 0x1p31f, 0x1p24f + 2, 0x1p22f + 0.5f,
      70000.3f, 1000.7f,  1e-30f,  0};
   float value = RANDOM_PICK(random, values);
   return random_one_in(random, 2) ? value : -value;
}

static float
choose_compare(const struct trial *trial, struct random *random)
{
   if (!(trial->format->flags & REFERENCE_FORMAT_COMPARE) || random_one_in(random, 2))
      return random_real(random, -0.1, 1.1);

   /* At a stored depth, or as near as rounding matters. */
   static const double units[] = {0, 0, 0.3, -0.3, 1, -1};
   struct reference_image all = {trial->texels};
   unsigned texel = random_next(random) % (trial->texels_B / trial->format->block_B);
   double depth = reference_decode(trial->format, false, &all, texel, 0, 0).ideal[0];
   return depth + RANDOM_PICK(random, units) * reference_unit(trial->format, 0, depth);
}

/* All but the coordinates and derivatives. */
static struct operands
choose_scalars(const struct trial *trial, struct random *random)
{
   struct operands operands = {.compare = choose_compare(trial, random)};
   bool extreme = trial->pattern == PATTERN_EXTREME;

   if (trial_is_array(trial)) {
      double layer =
         random_real(random, -1, trial->view_layers / (trial_is_cube(trial) ? 6.0 : 1.0));
      operands.layer = random_one_in(random, 4) ? round(2 * layer) / 2 : layer;
      if (extreme && random_one_in(random, 8))
         operands.layer = choose_extreme(random);
   }

   if (trial->instruction == INSTRUCTION_SAMPLE_B)
      operands.lod = random_real(random, -2, 2);
   if (trial->instruction == INSTRUCTION_PROJECT)
      operands.lod = extreme ? 1 : ldexp(1, random_int(random, -3, 3));
   if (trial->instruction == INSTRUCTION_SAMPLE_L)
      operands.lod =
         extreme && random_one_in(random, 8) ? choose_extreme(random) : choose_lod(trial, random);
   return operands;
}

/*
 * Puts a quad on a grid that is coarse enough for its sums and differences to be exact. Coarse and
 * fine derivatives are then equal, and known.
 */
static void
place_quad(struct trial *trial, struct operands *first, unsigned axis, double origin, double ddx,
           double ddy)
{
   double reach = fabs(origin) + fabs(ddx) + fabs(ddy);
   double grid = isfinite(reach) && reach > 1e-20 ? exp2(ceil(log2(reach)) - 23) : 0;

   if (grid > 0) {
      origin = round(origin / grid) * grid;
      ddx = round(ddx / grid) * grid;
      ddy = round(ddy / grid) * grid;
   }
   if (!isfinite((float)origin))
      ddx = ddy = NAN;

   for (unsigned y = 0; y < 2; y++) {
      for (unsigned x = 0; x < 2; x++) {
         struct operands *operands = &first[y * TRIAL_SIDE + x];
         operands->coordinates[axis] = isnan(ddx) ? origin : origin + x * ddx + y * ddy;
         operands->ddx[axis] = ddx;
         operands->ddy[axis] = ddy;
      }
   }
}

static void
place(struct trial *trial, unsigned x, unsigned y, const struct mapping *plane,
      struct random *random)
{
   struct operands *operands = &trial->operands[y * TRIAL_SIDE + x];
   struct mapping mapping =
      trial->pattern == PATTERN_PLANE ? *plane : choose_mapping(trial, random);
   bool extreme = trial->pattern == PATTERN_EXTREME;

   for (unsigned axis = 0; axis < trial_axes(trial); axis++) {
      double origin = mapping.origin[axis], ddx = mapping.ddx[axis], ddy = mapping.ddy[axis];
      if (trial->pattern == PATTERN_PLANE)
         origin += (x - TRIAL_SIDE / 2.0) * ddx + (y - TRIAL_SIDE / 2.0) * ddy;
      if (extreme && random_one_in(random, 3))
         origin = choose_extreme(random);

      if (trial_uses_quads(trial)) {
         place_quad(trial, operands, axis, origin, ddx, ddy);
      } else {
         operands->coordinates[axis] = origin;
         operands->ddx[axis] = extreme && random_one_in(random, 16) ? choose_extreme(random) : ddx;
         operands->ddy[axis] = extreme && random_one_in(random, 16) ? choose_extreme(random) : ddy;
      }
   }
}

/* Mostly below the limit. Extremes are those that a float holds exactly, as the operands are. */
static float
choose_index(const struct trial *trial, unsigned limit, struct random *random)
{
   static const float extremes[] = {-0x1p31f, -0x1p30f, -65536, 65536, 0x1p30f};

   if (trial->pattern == PATTERN_EXTREME && random_one_in(random, 8))
      return RANDOM_PICK(random, extremes);
   return random_one_in(random, 8) ? random_int(random, -2, limit + 1)
                                   : random_int(random, 0, limit - 1);
}

static struct operands
choose_load(const struct trial *trial, struct random *random)
{
   struct operands operands = {.lod = choose_index(trial, trial->view_levels, random)};
   unsigned level = trial->first_level + (unsigned)fmin(fmax(operands.lod, 0), TRIAL_MAX_LEVELS);

   if (trial_is_array(trial))
      operands.layer = choose_index(trial, trial->view_layers, random);
   for (unsigned axis = 0; axis < trial_axes(trial); axis++) {
      float index = choose_index(trial, trial_level_size(trial, level, axis), random);
      operands.coordinates[axis] = index - (float)trial->offset[axis];
   }
   return operands;
}

void
operands_generate(struct trial *trial, struct random *random)
{
   if (trial->instruction == INSTRUCTION_LD) {
      for (unsigned i = 0; i < TRIAL_PIXELS; i++)
         trial->operands[i] = choose_load(trial, random);
      return;
   }

   for (unsigned i = 0; i < TRIAL_PIXELS; i++) {
      bool shared = trial->pattern == PATTERN_PLANE && i > 0;
      trial->operands[i] = shared ? trial->operands[0] : choose_scalars(trial, random);
   }

   struct mapping plane = choose_mapping(trial, random);
   unsigned step = trial_uses_quads(trial) ? 2 : 1;
   for (unsigned y = 0; y < TRIAL_SIDE; y += step) {
      for (unsigned x = 0; x < TRIAL_SIDE; x += step)
         place(trial, x, y, &plane, random);
   }
}
