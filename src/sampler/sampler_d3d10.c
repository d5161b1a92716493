/* SPDX-License-Identifier: MIT */

#include "sampler/sampler.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include <weft/d3d10umddi.h>

#include "sampler/sampler_filter.h"

const D3D10_DDI_SAMPLER_DESC sampler_d3d10_defaults = {
   .Filter = D3D10_DDI_FILTER_MIN_MAG_MIP_POINT,
   .AddressU = D3D10_DDI_TEXTURE_ADDRESS_CLAMP,
   .AddressV = D3D10_DDI_TEXTURE_ADDRESS_CLAMP,
   .AddressW = D3D10_DDI_TEXTURE_ADDRESS_CLAMP,
   .MaxAnisotropy = 16,
   .ComparisonFunc = D3D10_DDI_COMPARISON_NEVER,
   .MaxLOD = FLT_MAX,
};

const D3D10_DDI_SAMPLER_DESC sampler_d3d10_empty_slot = {
   .Filter = D3D10_DDI_FILTER_MIN_MAG_MIP_LINEAR,
   .AddressU = D3D10_DDI_TEXTURE_ADDRESS_CLAMP,
   .AddressV = D3D10_DDI_TEXTURE_ADDRESS_CLAMP,
   .AddressW = D3D10_DDI_TEXTURE_ADDRESS_CLAMP,
   .MaxAnisotropy = 1,
   .ComparisonFunc = D3D10_DDI_COMPARISON_NEVER,
   .BorderColor = {1, 1, 1, 1},
   .MinLOD = -FLT_MAX,
   .MaxLOD = FLT_MAX,
};

static bool
sampler_validate_d3d10(const D3D10_DDI_SAMPLER_DESC *in, const struct sampler_desc *out,
                       struct error *error)
{
   for (unsigned axis = 0; axis < 3; axis++) {
      if (out->address[axis] < SAMPLER_ADDRESS_WRAP ||
          out->address[axis] > SAMPLER_ADDRESS_MIRROR_ONCE)
         return error_set(error, "Address%c is %u, not 1 to 5", (int)('U' + axis),
                          out->address[axis]);
   }

   /* The runtime may leave a member that the filter ignores at zero. */
   const bool compares = out->reduction == SAMPLER_REDUCTION_COMPARISON;
   if (out->comparison > SAMPLER_COMPARISON_ALWAYS || (compares && !out->comparison))
      return error_set(error, "ComparisonFunc is %u, not 1 to 8", out->comparison);

   if (in->MaxAnisotropy > SAMPLER_MAX_ANISOTROPY)
      return error_set(error, "MaxAnisotropy is %u, not 0 to 16", in->MaxAnisotropy);
   if (!(in->MipLODBias >= SAMPLER_MIN_BIAS && in->MipLODBias <= SAMPLER_MAX_BIAS))
      return error_set(error, "MipLODBias is %g, not -16 to 15.99", in->MipLODBias);
   if (isnan(in->MinLOD) || isnan(in->MaxLOD))
      return error_set(error, "%s is not a number", isnan(in->MinLOD) ? "MinLOD" : "MaxLOD");
   return true;
}

bool
sampler_from_d3d10(const D3D10_DDI_SAMPLER_DESC *in, struct sampler_desc *out, struct error *error)
{
   *out = (struct sampler_desc){
      .rules = SAMPLER_RULES_D3D10,
      .comparison = (enum sampler_comparison)in->ComparisonFunc,
      .address = {(enum sampler_address)in->AddressU, (enum sampler_address)in->AddressV,
                  (enum sampler_address)in->AddressW},
      .seamless_cube = true,
      .max_anisotropy = in->MaxAnisotropy ? in->MaxAnisotropy : 1,
      .lod_bias = in->MipLODBias,
      .min_lod = in->MinLOD,
      .max_lod = in->MaxLOD,
      .kernel_width = 1,
      .kernel_height = 1,
   };
   memcpy(out->border, in->BorderColor, sizeof(out->border));

   if (!sampler_filter_check_d3d10(in->Filter, error))
      return false;

   sampler_filter_from_d3d10(in->Filter, out);
   return sampler_validate_d3d10(in, out, error);
}
