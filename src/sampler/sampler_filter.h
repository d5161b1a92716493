/* SPDX-License-Identifier: MIT */

/* Direct3D's filter values, shared by the decoders and the options. */

#pragma once

#include "sampler/sampler.h"

/* D3DTEXTUREFILTERTYPE. 4 and 5 were Direct3D 8's cubic filters. */
enum sampler_d3d9_filter {
   SAMPLER_D3D9_NONE = 0,
   SAMPLER_D3D9_POINT = 1,
   SAMPLER_D3D9_LINEAR = 2,
   SAMPLER_D3D9_ANISOTROPIC = 3,
   SAMPLER_D3D9_PYRAMIDALQUAD = 6,
   SAMPLER_D3D9_GAUSSIANQUAD = 7,
   SAMPLER_D3D9_CONVOLUTIONMONO = 8,
};

bool sampler_filter_check_d3d10(uint32_t filter, struct error *error);

/* Sets min, mag, mip and reduction from a valid D3D10_DDI_FILTER. */
void sampler_filter_from_d3d10(uint32_t filter, struct sampler_desc *desc);

enum sampler_filter sampler_filter_from_d3d9(uint32_t type);
enum sampler_mip sampler_mip_from_d3d9(uint32_t type);
