/* SPDX-License-Identifier: MIT */

/* The level of detail, and the line of taps of an anisotropic filter (7.18.10 and 7.18.11). */

#include "jit/sampling/jit_sample.h"

#include <float.h>
#include <math.h>

#define SAMPLER_ARGUMENTS(s) \
   (s)->g, (s)->params->resources_type, (s)->params->resources_ptr, (s)->params->sampler_index

/* Keeps rounding noise in a ratio of 1 from doubling the taps of a surface seen face on. */
#define RATIO_SLACK (1.0f / 64)

/* What a pixel covers, in texels of the view's first level. */
struct footprint {
   ir_value x[3], y[3];
   ir_value area;          /* only its being zero matters in three dimensions */
   ir_value major_squared; /* the long axis */
};

void
jit_lod_derivatives(struct jit_sample *s)
{
   if (s->lod_control == LP_SAMPLER_LOD_EXPLICIT)
      return;

   s->per_quad_derivatives = !s->params->derivs;
   for (unsigned axis = 0; axis < (s->cube ? 3 : s->dims); axis++) {
      if (s->params->derivs) {
         s->ddx[axis] = s->params->derivs->ddx[axis];
         s->ddy[axis] = s->params->derivs->ddy[axis];
      } else if (s->cube && s->rules == SAMPLER_RULES_GL) {
         /* As on llvmpipe, a GL program gets the same from textureGrad() with dFdx() and dFdy(). */
         s->ddx[axis] = ir_quad_step(s->g, s->coord[axis], 0);
         s->ddy[axis] = ir_quad_step(s->g, s->coord[axis], 1);
      } else {
         ir_value origin = ir_quad_corner(s->g, s->coord[axis], 0);

         s->ddx[axis] = ir_sub(s->g, ir_quad_corner(s->g, s->coord[axis], 1), origin);
         s->ddy[axis] = ir_sub(s->g, ir_quad_corner(s->g, s->coord[axis], 2), origin);
      }
   }
}

static ir_value
dot(struct gallivm_state *g, const ir_value *a, const ir_value *b, unsigned count)
{
   ir_value sum = ir_mul(g, a[0], b[0]);

   for (unsigned i = 1; i < count; i++)
      sum = ir_mad(g, a[i], b[i], sum);
   return sum;
}

static ir_value
length_2d(struct gallivm_state *g, ir_value a, ir_value b)
{
   return ir_call(g, "llvm.sqrt", ir_mad(g, a, a, ir_mul(g, b, b)), NULL);
}

/* Not fused, so that parallel vectors give exactly zero. */
static ir_value
cross_size(struct gallivm_state *g, const struct footprint *f, unsigned i, unsigned j)
{
   ir_value cross = ir_sub(g, ir_mul(g, f->x[i], f->y[j]), ir_mul(g, f->x[j], f->y[i]));
   return ir_call(g, "llvm.fabs", cross, NULL);
}

static ir_value
first_level_size(const struct jit_sample *s, unsigned axis)
{
   if (s->unnormalized)
      return ir_float(s->g, 1);
   return ir_to_float(s->g, jit_texture_size(s, axis, s->first_level));
}

static void
measure_footprint(const struct jit_sample *s, struct footprint *f)
{
   struct gallivm_state *g = s->g;

   for (unsigned axis = 0; axis < s->dims; axis++) {
      f->x[axis] = ir_mul(g, s->ddx[axis], first_level_size(s, axis));
      f->y[axis] = ir_mul(g, s->ddy[axis], first_level_size(s, axis));
   }

   ir_value xx = dot(g, f->x, f->x, s->dims), yy = dot(g, f->y, f->y, s->dims);
   f->major_squared = ir_max_number(g, xx, yy);

   /* GL bounds its LOD too closely to the longer derivative to allow the ellipse. */
   if (s->dims == 1 || (s->rules == SAMPLER_RULES_GL && s->max_anisotropy == 1))
      return;

   f->area = cross_size(g, f, 0, 1);
   if (s->dims == 3)
      f->area = ir_add(g, f->area, ir_add(g, cross_size(g, f, 1, 2), cross_size(g, f, 2, 0)));

   /* The larger eigenvalue of the vectors' Gram matrix, in the form that cancels least. */
   ir_value half = ir_float(g, 0.5f);
   ir_value spread = length_2d(g, ir_mul(g, ir_sub(g, xx, yy), half), dot(g, f->x, f->y, s->dims));
   ir_value ellipse = ir_mad(g, ir_add(g, xx, yy), half, spread);

   /* Zero, parallel and non-finite vectors keep the longer length. */
   f->major_squared = ir_select(g, ir_less(g, ir_float(g, 0), f->area),
                                ir_max(g, ellipse, f->major_squared), f->major_squared);
}

/*
 * log2(squared) / 2 in fixed-point units, within 0.12 of one and exact at powers of two. Zero gives
 * -63.5 levels and NaN 64 or more, beyond the reach of any bias.
 */
static ir_value
lod_of_square(struct gallivm_state *g, ir_value squared, ir_value bias)
{
   const float scale = JIT_ONE / 2.0f;
   ir_value bits = ir_as_int(g, squared);
   ir_value m = ir_mul(g, ir_to_float(g, ir_bits(g, bits, 0, 23)), ir_float(g, 0x1p-23f));

   /* Read as an integer, a float is its logarithm with each octave straightened. */
   ir_value straight =
      ir_mad(g, ir_to_float(g, ir_bits(g, bits, 0, 31)), ir_float(g, scale * 0x1p-23f),
             ir_sub(g, bias, ir_float(g, scale * 127)));
   ir_value bulge = ir_mad(g, m, ir_float(g, scale * -0.1592201f), ir_float(g, scale * 0.4228653f));

   return ir_mad(g, ir_mad(g, LLVMBuildFNeg(g->builder, m, ""), m, m), bulge, straight);
}

/* The long axis in normalized coordinates. */
static void
long_axis(const struct jit_sample *s, const struct footprint *f, ir_value several, ir_value out[2])
{
   struct gallivm_state *g = s->g;
   const ir_value u[2] = {f->x[0], f->y[0]}, v[2] = {f->x[1], f->y[1]};
   ir_value zero = ir_float(g, 0);

   /* Of the two forms of the eigenvector, take the one that does not cancel. */
   ir_value lean = ir_mul(g, ir_sub(g, dot(g, u, u, 2), dot(g, v, v, 2)), ir_float(g, 0.5f));
   ir_value minor = dot(g, u, v, 2);
   ir_value major = ir_add(g, length_2d(g, lean, minor), ir_call(g, "llvm.fabs", lean, NULL));
   ir_value slope = ir_div(g, minor, major);
   ir_value run = ir_call(
      g, "llvm.sqrt", ir_div(g, f->major_squared, ir_mad(g, slope, slope, ir_float(g, 1))), NULL);
   ir_value rise = ir_mul(g, run, slope), along_v = ir_less(g, lean, zero);

   /* A footprint too large for a float has its taps in one place. */
   ir_value usable =
      ir_and(g, several, ir_less(g, ir_call(g, "llvm.fabs", rise, NULL), ir_float(g, INFINITY)));

   for (unsigned axis = 0; axis < 2; axis++) {
      ir_value texels = axis ? ir_select(g, along_v, run, rise) : ir_select(g, along_v, rise, run);
      out[axis] = ir_select(g, usable, ir_div(g, texels, first_level_size(s, axis)), zero);
   }
}

/* Sets the taps, and returns the square of the short axis. */
static ir_value
spread_taps(const struct jit_sample *s, const struct footprint *f, struct jit_lod *lod)
{
   struct gallivm_state *g = s->g;
   ir_value one = ir_float(g, 1), limit = ir_float(g, s->max_anisotropy);
   ir_value ratio = ir_min(g, ir_div(g, f->major_squared, f->area), limit);
   ir_value minor_squared = ir_div(g, f->major_squared, ir_mul(g, ratio, ratio));

   /* Taps closer than a texel add nothing. Rounding x + 1/2 finds the ceiling of x. */
   ratio = ir_max(g, ir_min(g, ratio, ir_call(g, "llvm.sqrt", f->major_squared, NULL)), one);
   lod->taps = ir_round(g, ir_add(g, ratio, ir_float(g, 0.5f - RATIO_SLACK)));

   ir_value several = ir_less(g, ir_int(g, 1), lod->taps), axis[2];
   struct ir_branch branch;

   ir_seldom(g, &branch, ir_any(g, several));
   long_axis(s, f, several, axis);
   ir_end(&branch);
   for (unsigned i = 0; i < 2; i++)
      lod->long_axis[i] = ir_merge(&branch, axis[i], ir_const(axis[i], 0));
   return minor_squared;
}

static ir_value
in_units(struct gallivm_state *g, ir_value levels)
{
   return ir_mul(g, levels, ir_float(g, JIT_ONE));
}

/* The LOD before any clamp, in fixed-point units. */
static ir_value
biased_lod(const struct jit_sample *s, struct jit_lod *lod, ir_value *squared)
{
   struct gallivm_state *g = s->g;
   ir_value bias = s->dynamic->lod_bias(SAMPLER_ARGUMENTS(s));
   struct footprint footprint = {0};

   /* The sampler's bias applies to an explicit LOD too (22.4.18). */
   if (s->params->lod)
      bias = ir_add(g, bias, s->params->lod);
   if (s->lod_control == LP_SAMPLER_LOD_EXPLICIT)
      return in_units(g, bias);

   measure_footprint(s, &footprint);
   *squared = s->max_anisotropy > 1 ? spread_taps(s, &footprint, lod) : footprint.major_squared;
   return lod_of_square(g, *squared, in_units(g, bias));
}

/* NaN becomes MaxLOD, and MinLOD wins a conflict. Both limits first come within lo and hi. */
static ir_value
clamp_lod(const struct jit_sample *s, ir_value lod, ir_value lo, ir_value hi)
{
   struct gallivm_state *g = s->g;
   ir_value min_lod = in_units(g, ir_clamp(g, s->dynamic->min_lod(SAMPLER_ARGUMENTS(s)), lo, hi));
   ir_value max_lod = in_units(g, ir_clamp(g, s->dynamic->max_lod(SAMPLER_ARGUMENTS(s)), lo, hi));

   if (s->tiled.min_lod)
      min_lod = ir_max(g, in_units(g, ir_clamp(g, s->tiled.min_lod, lo, hi)), min_lod);
   return ir_max(g, ir_min(g, lod, max_lod), min_lod);
}

static ir_value
clamp_to_view(const struct jit_sample *s, ir_value lod)
{
   return clamp_lod(s, lod, ir_float(s->g, 0),
                    ir_to_float(s->g, ir_sub(s->g, s->last_level, s->first_level)));
}

/*
 * Returns the same value, sooner. Neighbouring pixels nearly always read the same levels, so this
 * hands on the thread's last ones and branches if they were wrong. The CPU predicts the branch, and
 * starts on the addresses while it is still working out the LOD.
 */
static ir_value
foresee(const struct jit_sample *s, ir_value level)
{
   struct gallivm_state *g = s->g;

   if (!s->dynamic->scratch_ptr || !s->per_quad_derivatives)
      return level;

   LLVMTypeRef type = LLVMTypeOf(level);
   ir_value slot = ir_int(g, s->params->texture_index % (LP_SAMPLE_SCRATCH_SIZE / (4 * s->lanes)));
   ir_value memory =
      s->dynamic->scratch_ptr(g, s->params->thread_data_type, s->params->thread_data_ptr);
   struct ir_branch branch;

   memory = LLVMBuildGEP2(g->builder, type, memory, &slot, 1, "");

   ir_value last = LLVMBuildLoad2(g->builder, type, memory, "");
   ir_seldom(g, &branch, ir_any(g, ir_not(g, ir_equal(g, last, level))));
   LLVMBuildStore(g->builder, level, memory);
   ir_end(&branch);
   return ir_merge(&branch, level, last);
}

void
jit_lod_select(const struct jit_sample *s, struct jit_lod *out)
{
   struct gallivm_state *g = s->g;

   *out = (struct jit_lod){
      .level = s->first_level,
      .per_quad = s->lod_control == LP_SAMPLER_LOD_IMPLICIT && !s->cube && !s->tiled.min_lod,
   };
   if (s->mip == SAMPLER_MIP_NONE && s->min == s->mag && s->max_anisotropy == 1)
      return;

   ir_value squared, lod = biased_lod(s, out, &squared);

   if (s->min != s->mag) {
      out->minifies = ir_less(g, ir_float(g, 0), clamp_lod(s, lod, ir_float(g, 0), ir_float(g, 1)));
      if (out->taps)
         out->minifies = ir_or(g, out->minifies, ir_less(g, ir_int(g, 1), out->taps));
   }
   if (s->mip == SAMPLER_MIP_NONE)
      return;

   ir_value fixed = ir_round(g, clamp_to_view(s, lod));
   ir_value start = ir_shl(g, s->first_level, ir_int(g, JIT_FRACTION_BITS));

   if (s->mip == SAMPLER_MIP_POINT) {
      start = ir_add(g, start, ir_int(g, JIT_ONE / 2));
   } else {
      ir_value fraction = ir_to_float(g, ir_bits(g, fixed, 0, JIT_FRACTION_BITS));
      out->next_weight = ir_mul(g, fraction, ir_float(g, 1.0f / JIT_ONE));
   }
   out->level = foresee(s, ir_shr(g, ir_add(g, fixed, start), ir_int(g, JIT_FRACTION_BITS)));
}

/* The clamped and the unclamped LOD (22.5.6). */
void
jit_lod_query(const struct jit_sample *s, ir_value out[2])
{
   struct gallivm_state *g = s->g;
   struct jit_lod taps;
   ir_value squared, lod = biased_lod(s, &taps, &squared), unit = ir_float(g, 1.0f / JIT_ONE);

   out[0] = ir_mul(g, clamp_to_view(s, lod), unit);
   if (s->mip == SAMPLER_MIP_POINT)
      out[0] = ir_floor(g, ir_add(g, out[0], ir_float(g, 0.5f)));
   else if (s->mip == SAMPLER_MIP_NONE)
      out[0] = ir_const(lod, 0);

   out[1] = ir_select(g, ir_less(g, squared, ir_float(g, INFINITY)), ir_mul(g, lod, unit), squared);
   out[1] = ir_select(g, ir_less(g, squared, ir_float(g, FLT_MIN)), ir_float(g, -INFINITY), out[1]);
}
