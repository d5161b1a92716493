/* SPDX-License-Identifier: MIT */

#include "sampler/sampler_filter.h"

#include "sampler/sampler_options.h"

/* The fields of D3D10_DDI_FILTER (Functional Specification 7.18.3). */
#define MIP_LINEAR      0x01u
#define MAG_LINEAR      0x04u
#define MIN_LINEAR      0x10u
#define ANISOTROPIC     0x40u
#define REDUCTION_SHIFT 7
#define TEXT_1BIT       0x80000000u

/* clang-format off */
#define FILTER_FAMILY(prefix, reduction)                                            \
   {prefix "MIN_MAG_MIP_POINT",               (reduction) << REDUCTION_SHIFT | 0x00}, \
   {prefix "MIN_MAG_POINT_MIP_LINEAR",        (reduction) << REDUCTION_SHIFT | 0x01}, \
   {prefix "MIN_POINT_MAG_LINEAR_MIP_POINT",  (reduction) << REDUCTION_SHIFT | 0x04}, \
   {prefix "MIN_POINT_MAG_MIP_LINEAR",        (reduction) << REDUCTION_SHIFT | 0x05}, \
   {prefix "MIN_LINEAR_MAG_MIP_POINT",        (reduction) << REDUCTION_SHIFT | 0x10}, \
   {prefix "MIN_LINEAR_MAG_POINT_MIP_LINEAR", (reduction) << REDUCTION_SHIFT | 0x11}, \
   {prefix "MIN_MAG_LINEAR_MIP_POINT",        (reduction) << REDUCTION_SHIFT | 0x14}, \
   {prefix "MIN_MAG_MIP_LINEAR",              (reduction) << REDUCTION_SHIFT | 0x15}, \
   {prefix "ANISOTROPIC",                     (reduction) << REDUCTION_SHIFT | 0x55}
/* clang-format on */

const struct name sampler_d3d10_filter_names[] = {
   FILTER_FAMILY("", SAMPLER_REDUCTION_AVERAGE),
   FILTER_FAMILY("COMPARISON_", SAMPLER_REDUCTION_COMPARISON),
   FILTER_FAMILY("MINIMUM_", SAMPLER_REDUCTION_MINIMUM),
   FILTER_FAMILY("MAXIMUM_", SAMPLER_REDUCTION_MAXIMUM),
   {"TEXT_1BIT", TEXT_1BIT},
   {NULL},
};

const struct name sampler_d3d9_filter_names[] = {
   {"NONE", SAMPLER_D3D9_NONE},
   {"POINT", SAMPLER_D3D9_POINT},
   {"LINEAR", SAMPLER_D3D9_LINEAR},
   {"ANISOTROPIC", SAMPLER_D3D9_ANISOTROPIC},
   {"PYRAMIDALQUAD", SAMPLER_D3D9_PYRAMIDALQUAD},
   {"GAUSSIANQUAD", SAMPLER_D3D9_GAUSSIANQUAD},
   {"CONVOLUTIONMONO", SAMPLER_D3D9_CONVOLUTIONMONO},
   {NULL},
};

bool
sampler_filter_check_d3d10(uint32_t filter, struct error *error)
{
   return name_of(sampler_d3d10_filter_names, filter) ||
          error_set(error, "filter 0x%x is not one of the 37 D3D10_DDI_FILTER values", filter);
}

void
sampler_filter_from_d3d10(uint32_t filter, struct sampler_desc *desc)
{
   desc->reduction = (filter >> REDUCTION_SHIFT) & 3;
   desc->mip = filter & MIP_LINEAR ? SAMPLER_MIP_LINEAR : SAMPLER_MIP_POINT;
   desc->min = filter & MIN_LINEAR ? SAMPLER_FILTER_LINEAR : SAMPLER_FILTER_POINT;
   desc->mag = filter & MAG_LINEAR ? SAMPLER_FILTER_LINEAR : SAMPLER_FILTER_POINT;

   if (filter & ANISOTROPIC)
      desc->min = desc->mag = SAMPLER_FILTER_ANISOTROPIC;

   if (filter == TEXT_1BIT) {
      desc->min = desc->mag = SAMPLER_FILTER_MONO;
      desc->mip = SAMPLER_MIP_NONE;
   }
}

enum sampler_filter
sampler_filter_from_d3d9(uint32_t type)
{
   switch (type) {
   case SAMPLER_D3D9_LINEAR:
      return SAMPLER_FILTER_LINEAR;
   case SAMPLER_D3D9_ANISOTROPIC:
      return SAMPLER_FILTER_ANISOTROPIC;
   case SAMPLER_D3D9_PYRAMIDALQUAD:
      return SAMPLER_FILTER_TENT;
   case SAMPLER_D3D9_GAUSSIANQUAD:
      return SAMPLER_FILTER_GAUSSIAN;
   case SAMPLER_D3D9_CONVOLUTIONMONO:
      return SAMPLER_FILTER_MONO;
   default:
      return SAMPLER_FILTER_POINT;
   }
}

enum sampler_mip
sampler_mip_from_d3d9(uint32_t type)
{
   if (type == SAMPLER_D3D9_NONE)
      return SAMPLER_MIP_NONE;
   return type == SAMPLER_D3D9_POINT ? SAMPLER_MIP_POINT : SAMPLER_MIP_LINEAR;
}
