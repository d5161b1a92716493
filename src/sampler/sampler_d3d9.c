/* SPDX-License-Identifier: MIT */

/*
 * Direct3D 9 validates no sampler state, and real programs send garbage. Each bad value has the
 * result that Microsoft's own D3D9On12 driver gives it.
 */

#include "sampler/sampler.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "sampler/sampler_filter.h"

/* FOURCC codes that, written to the bias, switch FETCH4 instead. */
#define FOURCC_GET4 0x34544547u
#define FOURCC_GET1 0x31544547u

#define FIRST_IGNORED_FILTER 16

const struct sampler_d3d9 sampler_d3d9_defaults = {{
   [SAMPLER_D3D9_ADDRESSU] = SAMPLER_ADDRESS_WRAP,
   [SAMPLER_D3D9_ADDRESSV] = SAMPLER_ADDRESS_WRAP,
   [SAMPLER_D3D9_ADDRESSW] = SAMPLER_ADDRESS_WRAP,
   [SAMPLER_D3D9_MAGFILTER] = SAMPLER_D3D9_POINT,
   [SAMPLER_D3D9_MINFILTER] = SAMPLER_D3D9_POINT,
   [SAMPLER_D3D9_MIPFILTER] = SAMPLER_D3D9_NONE,
   [SAMPLER_D3D9_MAXANISOTROPY] = 1,
}};

bool
sampler_d3d9_set(struct sampler_d3d9 *sampler, enum sampler_d3d9_state state, uint32_t value)
{
   if (state >= SAMPLER_D3D9_STATE_COUNT || sampler->state[state] == value)
      return false;

   if (state >= SAMPLER_D3D9_MAGFILTER && state <= SAMPLER_D3D9_MIPFILTER &&
       value >= FIRST_IGNORED_FILTER)
      return false;

   if (state == SAMPLER_D3D9_MIPMAPLODBIAS && (value == FOURCC_GET4 || value == FOURCC_GET1)) {
      const bool was_on = sampler->fetch4;

      sampler->fetch4 = value == FOURCC_GET4;
      return sampler->fetch4 != was_on;
   }

   sampler->state[state] = value;
   return true;
}

static float
sampler_bias_from_d3d9(uint32_t bits)
{
   float bias;

   memcpy(&bias, &bits, sizeof(bias));
   return isnan(bias) ? 0 : fmaxf(SAMPLER_MIN_BIAS, fminf(bias, SAMPLER_MAX_BIAS));
}

void
sampler_from_d3d9(const struct sampler_d3d9 *in, bool shadow_map, struct sampler_desc *out)
{
   const uint32_t anisotropy = in->state[SAMPLER_D3D9_MAXANISOTROPY];

   *out = (struct sampler_desc){
      .rules = SAMPLER_RULES_D3D9,
      .min = sampler_filter_from_d3d9(in->state[SAMPLER_D3D9_MINFILTER]),
      .mag = sampler_filter_from_d3d9(in->state[SAMPLER_D3D9_MAGFILTER]),
      .mip = sampler_mip_from_d3d9(in->state[SAMPLER_D3D9_MIPFILTER]),
      .reduction = shadow_map ? SAMPLER_REDUCTION_COMPARISON : SAMPLER_REDUCTION_AVERAGE,
      .comparison = shadow_map ? SAMPLER_COMPARISON_LESS_EQUAL : SAMPLER_COMPARISON_NEVER,
      .max_anisotropy = anisotropy >= 1 && anisotropy <= SAMPLER_MAX_ANISOTROPY ? anisotropy : 1,
      .lod_bias = sampler_bias_from_d3d9(in->state[SAMPLER_D3D9_MIPMAPLODBIAS]),
      .max_lod = FLT_MAX,
      .kernel_width = 1,
      .kernel_height = 1,
   };

   /* Despite its name, this is the most detailed level that may be read. */
   if (out->mip != SAMPLER_MIP_NONE)
      out->min_lod = (float)in->state[SAMPLER_D3D9_MAXMIPLEVEL];

   /* Shadow maps have no anisotropy (Functional Specification 7.18.15.1). */
   if (shadow_map)
      out->max_anisotropy = 1;

   for (unsigned axis = 0; axis < 3; axis++) {
      const uint32_t mode = in->state[SAMPLER_D3D9_ADDRESSU + axis];

      out->address[axis] =
         mode && mode <= SAMPLER_ADDRESS_MIRROR_ONCE ? mode : SAMPLER_ADDRESS_WRAP;
   }

   static const unsigned argb_shifts[4] = {16, 8, 0, 24};
   for (unsigned c = 0; c < 4; c++)
      out->border[c] = (float)((in->state[SAMPLER_D3D9_BORDERCOLOR] >> argb_shifts[c]) & 255) / 255;
}
