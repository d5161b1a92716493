/* SPDX-License-Identifier: MIT */

#include "sampler/sampler.h"

#include <string.h>

#include "pipe/p_state.h"

#include "sampler/sampler_extension.h"

static const enum pipe_tex_wrap pipe_wraps[] = {
   [SAMPLER_ADDRESS_WRAP] = PIPE_TEX_WRAP_REPEAT,
   [SAMPLER_ADDRESS_MIRROR] = PIPE_TEX_WRAP_MIRROR_REPEAT,
   [SAMPLER_ADDRESS_CLAMP] = PIPE_TEX_WRAP_CLAMP_TO_EDGE,
   [SAMPLER_ADDRESS_BORDER] = PIPE_TEX_WRAP_CLAMP_TO_BORDER,
   [SAMPLER_ADDRESS_MIRROR_ONCE] = PIPE_TEX_WRAP_MIRROR_CLAMP_TO_EDGE,
};

_Static_assert((int)SAMPLER_MIP_POINT == PIPE_TEX_MIPFILTER_NEAREST &&
                  (int)SAMPLER_MIP_LINEAR == PIPE_TEX_MIPFILTER_LINEAR &&
                  (int)SAMPLER_MIP_NONE == PIPE_TEX_MIPFILTER_NONE,
               "mip filters have Gallium's numbers");
_Static_assert(SAMPLER_COMPARISON_LESS_EQUAL - 1 == PIPE_FUNC_LEQUAL &&
                  SAMPLER_COMPARISON_ALWAYS - 1 == PIPE_FUNC_ALWAYS,
               "comparisons are in Gallium's order, counted from one");

/* The one-bit filters read one level with a zero border, whatever the rest of the state says. */
static void
sampler_mono_to_pipe(const struct sampler_desc *in, struct pipe_sampler_state *out)
{
   out->wrap_s = out->wrap_t = out->wrap_r = PIPE_TEX_WRAP_CLAMP_TO_BORDER;
   out->min_img_filter = out->mag_img_filter = PIPE_TEX_FILTER_LINEAR;
   out->min_mip_filter = PIPE_TEX_MIPFILTER_NONE;
   out->pad |= SAMPLER_EXTENSION_MONO;
   out->border_color.f[0] = (float)in->kernel_width;
   out->border_color.f[1] = (float)in->kernel_height;
}

void
sampler_to_pipe(const struct sampler_desc *in, struct pipe_sampler_state *out)
{
   memset(out, 0, sizeof(*out));
   out->pad = in->rules;

   if (in->min == SAMPLER_FILTER_MONO || in->mag == SAMPLER_FILTER_MONO) {
      sampler_mono_to_pipe(in, out);
      return;
   }

   out->min_img_filter = in->min != SAMPLER_FILTER_POINT;
   out->mag_img_filter = in->mag != SAMPLER_FILTER_POINT;
   out->min_mip_filter = in->mip;
   if (in->min == SAMPLER_FILTER_ANISOTROPIC && in->max_anisotropy > 1)
      out->max_anisotropy = in->max_anisotropy;
   if (in->min == SAMPLER_FILTER_GAUSSIAN)
      out->pad |= SAMPLER_EXTENSION_MIN_GAUSSIAN;
   if (in->mag == SAMPLER_FILTER_GAUSSIAN)
      out->pad |= SAMPLER_EXTENSION_MAG_GAUSSIAN;

   if (in->reduction == SAMPLER_REDUCTION_COMPARISON) {
      out->compare_mode = PIPE_TEX_COMPARE_R_TO_TEXTURE;
      out->compare_func = in->comparison - 1;
   } else if (in->reduction == SAMPLER_REDUCTION_MINIMUM) {
      out->reduction_mode = PIPE_TEX_REDUCTION_MIN;
   } else if (in->reduction == SAMPLER_REDUCTION_MAXIMUM) {
      out->reduction_mode = PIPE_TEX_REDUCTION_MAX;
   }

   out->wrap_s = pipe_wraps[in->address[0]];
   out->wrap_t = pipe_wraps[in->address[1]];
   out->wrap_r = pipe_wraps[in->address[2]];
   for (unsigned axis = 0; axis < 3; axis++) {
      if (in->address[axis] == SAMPLER_ADDRESS_BORDER)
         memcpy(out->border_color.f, in->border, sizeof(in->border));
   }

   out->seamless_cube_map = in->seamless_cube;
   out->unnormalized_coords = in->unnormalized;
   out->lod_bias = in->lod_bias;
   out->min_lod = in->min_lod;
   out->max_lod = in->max_lod;
}

enum sampler_address
sampler_address_from_pipe(unsigned wrap)
{
   for (unsigned mode = SAMPLER_ADDRESS_WRAP; mode <= SAMPLER_ADDRESS_MIRROR_ONCE; mode++) {
      if (pipe_wraps[mode] == wrap)
         return mode;
   }
   return 0;
}

static bool
sampler_addresses_from_pipe(const struct pipe_sampler_state *in, struct sampler_desc *out,
                            struct error *error)
{
   const bool point = out->min == SAMPLER_FILTER_POINT && out->mag == SAMPLER_FILTER_POINT;
   const unsigned wraps[3] = {in->wrap_s, in->wrap_t, in->wrap_r};

   for (unsigned axis = 0; axis < 3; axis++) {
      /* GL's old clamps reach the border only by blending with it. */
      if (point && wraps[axis] == PIPE_TEX_WRAP_CLAMP)
         out->address[axis] = SAMPLER_ADDRESS_CLAMP;
      else if (point && wraps[axis] == PIPE_TEX_WRAP_MIRROR_CLAMP)
         out->address[axis] = SAMPLER_ADDRESS_MIRROR_ONCE;
      else
         out->address[axis] = sampler_address_from_pipe(wraps[axis]);

      if (!out->address[axis])
         return error_set(error, "a wrap mode that only GL has");
   }
   return true;
}

static enum sampler_filter
sampler_filter_from_pipe(const struct pipe_sampler_state *in, unsigned filter, unsigned gaussian)
{
   if (in->pad & SAMPLER_EXTENSION_MONO)
      return SAMPLER_FILTER_MONO;
   if (in->pad & gaussian)
      return SAMPLER_FILTER_GAUSSIAN;
   if (filter == PIPE_TEX_FILTER_NEAREST)
      return SAMPLER_FILTER_POINT;
   return in->max_anisotropy > 1 ? SAMPLER_FILTER_ANISOTROPIC : SAMPLER_FILTER_LINEAR;
}

bool
sampler_from_pipe(const struct pipe_sampler_state *in, struct sampler_desc *out,
                  struct error *error)
{
   const enum sampler_rules rules = in->pad & SAMPLER_EXTENSION_RULES_MASK;
   const bool mono = in->pad & SAMPLER_EXTENSION_MONO;

   *out = (struct sampler_desc){
      .rules = rules ? rules : SAMPLER_RULES_GL,
      .min = sampler_filter_from_pipe(in, in->min_img_filter, SAMPLER_EXTENSION_MIN_GAUSSIAN),
      .mag = sampler_filter_from_pipe(in, in->mag_img_filter, SAMPLER_EXTENSION_MAG_GAUSSIAN),
      .mip = in->min_mip_filter,
      .comparison = in->compare_func + 1,
      .seamless_cube = in->seamless_cube_map,
      .unnormalized = in->unnormalized_coords,
      .max_anisotropy = CLAMP(in->max_anisotropy, 1, SAMPLER_MAX_ANISOTROPY),
      .lod_bias = in->lod_bias,
      .min_lod = in->min_lod,
      .max_lod = in->max_lod,
      .kernel_width = mono ? (unsigned)in->border_color.f[0] : 1,
      .kernel_height = mono ? (unsigned)in->border_color.f[1] : 1,
   };

   /* An integer texture's border is integers, so the bits must survive. */
   if (!mono)
      memcpy(out->border, in->border_color.f, sizeof(out->border));

   if (in->reduction_mode == PIPE_TEX_REDUCTION_MIN)
      out->reduction = SAMPLER_REDUCTION_MINIMUM;
   else if (in->reduction_mode == PIPE_TEX_REDUCTION_MAX)
      out->reduction = SAMPLER_REDUCTION_MAXIMUM;

   if (in->compare_mode != PIPE_TEX_COMPARE_NONE) {
      if (out->reduction != SAMPLER_REDUCTION_AVERAGE)
         return error_set(error, "the minimum or maximum of comparisons");
      out->reduction = SAMPLER_REDUCTION_COMPARISON;
   }
   return sampler_addresses_from_pipe(in, out, error);
}
