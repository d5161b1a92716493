/* SPDX-License-Identifier: MIT */

/* Applies sampler options to each form of sampler state. */

#include "sampler/sampler_options.h"

#include <math.h>
#include <string.h>

#include <weft/d3d10umddi.h>

#include "util/u_math.h"

#include "sampler/sampler_filter.h"

#define has sampler_options_has

void
sampler_options_to_d3d10(const struct sampler_options *options, D3D10_DDI_SAMPLER_DESC *desc)
{
   if (has(options, SAMPLER_OPTION_FILTER))
      desc->Filter = options->filter;
   if (has(options, SAMPLER_OPTION_ADDRESS_U))
      desc->AddressU = options->address[0];
   if (has(options, SAMPLER_OPTION_ADDRESS_V))
      desc->AddressV = options->address[1];
   if (has(options, SAMPLER_OPTION_ADDRESS_W))
      desc->AddressW = options->address[2];
   if (has(options, SAMPLER_OPTION_BIAS))
      desc->MipLODBias = options->lod_bias;
   if (has(options, SAMPLER_OPTION_ANISOTROPY))
      desc->MaxAnisotropy = options->max_anisotropy;
   if (has(options, SAMPLER_OPTION_COMPARISON))
      desc->ComparisonFunc = options->comparison;
   if (has(options, SAMPLER_OPTION_BORDER))
      memcpy(desc->BorderColor, options->border, sizeof(options->border));
   if (has(options, SAMPLER_OPTION_MIN_LOD))
      desc->MinLOD = options->min_lod;
   if (has(options, SAMPLER_OPTION_MAX_LOD))
      desc->MaxLOD = options->max_lod;
}

bool
sampler_options_to_d3d9(const struct sampler_options *options, struct sampler_d3d9 *sampler,
                        struct error *error)
{
   if (has(options, SAMPLER_OPTION_MAX_LOD))
      return error_set(error, "--max-lod: Direct3D 9 has no such state");
   if (has(options, SAMPLER_OPTION_COMPARISON))
      return error_set(error, "--comparison: Direct3D 9 has no such state");
   if (has(options, SAMPLER_OPTION_MIN_LOD) &&
       (options->min_lod < 0 || options->min_lod != floorf(options->min_lod)))
      return error_set(error, "--min-lod: Direct3D 9's MAXMIPLEVEL is a whole level, 0 or more");

   const float *border = options->border;
   const struct {
      enum sampler_option option;
      enum sampler_d3d9_state state;
      uint32_t value;
   } states[] = {
      {SAMPLER_OPTION_MIN, SAMPLER_D3D9_MINFILTER, options->min},
      {SAMPLER_OPTION_MAG, SAMPLER_D3D9_MAGFILTER, options->mag},
      {SAMPLER_OPTION_MIP, SAMPLER_D3D9_MIPFILTER, options->mip},
      {SAMPLER_OPTION_ADDRESS_U, SAMPLER_D3D9_ADDRESSU, options->address[0]},
      {SAMPLER_OPTION_ADDRESS_V, SAMPLER_D3D9_ADDRESSV, options->address[1]},
      {SAMPLER_OPTION_ADDRESS_W, SAMPLER_D3D9_ADDRESSW, options->address[2]},
      {SAMPLER_OPTION_BIAS, SAMPLER_D3D9_MIPMAPLODBIAS, fui(options->lod_bias)},
      {SAMPLER_OPTION_ANISOTROPY, SAMPLER_D3D9_MAXANISOTROPY, options->max_anisotropy},
      {SAMPLER_OPTION_MIN_LOD, SAMPLER_D3D9_MAXMIPLEVEL, (uint32_t)CLAMP(options->min_lod, 0, 255)},
      {SAMPLER_OPTION_BORDER, SAMPLER_D3D9_BORDERCOLOR,
       (uint32_t)float_to_ubyte(border[3]) << 24 | float_to_ubyte(border[0]) << 16 |
          float_to_ubyte(border[1]) << 8 | float_to_ubyte(border[2])},
   };

   for (unsigned i = 0; i < ARRAY_SIZE(states); i++) {
      if (has(options, states[i].option))
         sampler_d3d9_set(sampler, states[i].state, states[i].value);
   }
   return true;
}

static void
sampler_override_filters(const struct sampler_options *options, struct sampler_desc *desc)
{
   const struct sampler_desc original = *desc;

   if (has(options, SAMPLER_OPTION_FILTER))
      sampler_filter_from_d3d10(options->filter, desc);
   if (has(options, SAMPLER_OPTION_MIN))
      desc->min = sampler_filter_from_d3d9(options->min);
   if (has(options, SAMPLER_OPTION_MAG))
      desc->mag = sampler_filter_from_d3d9(options->mag);
   if (has(options, SAMPLER_OPTION_MIP))
      desc->mip = sampler_mip_from_d3d9(options->mip);

   if (original.reduction == SAMPLER_REDUCTION_COMPARISON ||
       desc->reduction == SAMPLER_REDUCTION_COMPARISON)
      desc->reduction = original.reduction;

   /* As in a control panel: asking for a ratio turns anisotropy on, and the filter brings 16. */
   if (has(options, SAMPLER_OPTION_ANISOTROPY)) {
      const bool chosen = has(options, SAMPLER_OPTION_FILTER) || has(options, SAMPLER_OPTION_MIN);

      desc->max_anisotropy = MAX2(options->max_anisotropy, 1);
      if (!chosen && desc->min == SAMPLER_FILTER_LINEAR)
         desc->min = SAMPLER_FILTER_ANISOTROPIC;
   } else if (original.min != SAMPLER_FILTER_ANISOTROPIC) {
      desc->max_anisotropy = SAMPLER_MAX_ANISOTROPY;
   }
}

void
sampler_options_override(const struct sampler_options *options, struct sampler_desc *desc)
{
   if (has(options, SAMPLER_OPTION_KERNEL)) {
      desc->kernel_width = options->kernel_width;
      desc->kernel_height = options->kernel_height;
   }

   /* One-bit textures are made for their own filter. */
   if (desc->min == SAMPLER_FILTER_MONO || desc->mag == SAMPLER_FILTER_MONO)
      return;

   sampler_override_filters(options, desc);

   for (unsigned axis = 0; axis < 3; axis++) {
      if (has(options, SAMPLER_OPTION_ADDRESS_U + axis))
         desc->address[axis] = options->address[axis];
   }
   if (has(options, SAMPLER_OPTION_BIAS))
      desc->lod_bias = options->lod_bias;
   if (has(options, SAMPLER_OPTION_COMPARISON))
      desc->comparison = options->comparison;
   if (has(options, SAMPLER_OPTION_BORDER))
      memcpy(desc->border, options->border, sizeof(desc->border));
   if (has(options, SAMPLER_OPTION_MIN_LOD))
      desc->min_lod = options->min_lod;
   if (has(options, SAMPLER_OPTION_MAX_LOD))
      desc->max_lod = options->max_lod;
}
