/* SPDX-License-Identifier: MIT */

/* Sampler states as the two driver interfaces carry them. */

#include <math.h>
#include <string.h>

#include "reference/reference.h"

const char *
reference_filter_name(enum reference_filter filter)
{
   static const char *const names[] = {
      [REFERENCE_POINT] = "point",
      [REFERENCE_LINEAR] = "linear",
      [REFERENCE_ANISOTROPIC] = "anisotropic",
      [REFERENCE_TENT] = "tent",
      [REFERENCE_GAUSSIAN] = "Gaussian",
      [REFERENCE_MONO] = "one-bit",
      [REFERENCE_NONE] = "none",
   };
   return names[filter];
}

/* §7.18.3 gives the filter's bit fields. */
struct reference_sampler
reference_sampler_from_d3d10(const struct reference_d3d10_state *state)
{
   struct reference_sampler sampler = {
      .api = REFERENCE_D3D10,
      .mip = state->filter & 0x01 ? REFERENCE_LINEAR : REFERENCE_POINT,
      .mag = state->filter & 0x04 ? REFERENCE_LINEAR : REFERENCE_POINT,
      .min = state->filter & 0x10 ? REFERENCE_LINEAR : REFERENCE_POINT,
      .reduction = state->filter >> 7 & 3,
      .comparison = state->comparison,
      .max_anisotropy = state->max_anisotropy ? state->max_anisotropy : 1,
      .lod_bias = state->lod_bias,
      .min_lod = state->min_lod,
      .max_lod = state->max_lod,
      .kernel_width = 1,
      .kernel_height = 1,
   };

   if (state->filter & 0x40)
      sampler.min = sampler.mag = REFERENCE_ANISOTROPIC;
   if (state->filter >> 31)
      sampler.min = sampler.mag = REFERENCE_MONO;
   for (unsigned axis = 0; axis < 3; axis++)
      sampler.address[axis] = state->address[axis];
   for (unsigned c = 0; c < 4; c++)
      sampler.border[c] = state->border[c];
   return sampler;
}

enum d3d9_state {
   ADDRESSU = 1,
   BORDERCOLOR = 4,
   MAGFILTER,
   MINFILTER,
   MIPFILTER,
   MIPMAPLODBIAS,
   MAXMIPLEVEL,
   MAXANISOTROPY,
   SRGBTEXTURE,
};

static enum reference_filter
d3d9_filter(uint32_t value)
{
   switch (value) {
   case 2:
      return REFERENCE_LINEAR;
   case 3:
      return REFERENCE_ANISOTROPIC;
   case 6:
      return REFERENCE_TENT;
   case 7:
      return REFERENCE_GAUSSIAN;
   case 8:
      return REFERENCE_MONO;
   default:
      return REFERENCE_POINT;
   }
}

struct reference_sampler
reference_sampler_from_d3d9(const uint32_t state[REFERENCE_D3D9_STATE_COUNT])
{
   float bias;
   memcpy(&bias, &state[MIPMAPLODBIAS], sizeof(bias));

   uint32_t mip = state[MIPFILTER], anisotropy = state[MAXANISOTROPY];
   struct reference_sampler sampler = {
      .api = REFERENCE_D3D9,
      .min = d3d9_filter(state[MINFILTER]),
      .mag = d3d9_filter(state[MAGFILTER]),
      .mip = mip == 0   ? REFERENCE_NONE
             : mip == 1 ? REFERENCE_POINT
                        : REFERENCE_LINEAR,
      .comparison = REFERENCE_LESS_EQUAL,
      .max_anisotropy = anisotropy >= 1 && anisotropy <= 16 ? anisotropy : 1,
      .lod_bias = isnan(bias) ? 0 : fmin(fmax(bias, -16), 15.99f),
      .min_lod = mip == 0 ? 0 : state[MAXMIPLEVEL],
      .max_lod = INFINITY,
      .kernel_width = 1,
      .kernel_height = 1,
      .srgb = state[SRGBTEXTURE] != 0,
   };

   if (sampler.mag == REFERENCE_ANISOTROPIC)
      sampler.mag = REFERENCE_LINEAR;
   if (sampler.min == REFERENCE_MONO || sampler.mag == REFERENCE_MONO)
      sampler.min = sampler.mag = REFERENCE_MONO;

   for (unsigned axis = 0; axis < 3; axis++) {
      uint32_t mode = state[ADDRESSU + axis];
      sampler.address[axis] = mode >= 1 && mode <= 5 ? mode : REFERENCE_WRAP;
   }
   for (unsigned c = 0; c < 4; c++)
      sampler.border[c] = (state[BORDERCOLOR] >> (c == 3 ? 24 : 16 - 8 * c) & 255) / 255.0;
   return sampler;
}
