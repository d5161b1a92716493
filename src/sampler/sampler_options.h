/* SPDX-License-Identifier: MIT */

/*
 * Sampler state as users type it: on the command line, and in WEFT_SAMPLER, which overrides every
 * sampler that a program creates.
 */

#pragma once

#include "base/name.h"
#include "sampler/sampler.h"

enum sampler_option {
   SAMPLER_OPTION_FILTER,
   SAMPLER_OPTION_MIN,
   SAMPLER_OPTION_MAG,
   SAMPLER_OPTION_MIP,
   SAMPLER_OPTION_ADDRESS,
   SAMPLER_OPTION_ADDRESS_U,
   SAMPLER_OPTION_ADDRESS_V,
   SAMPLER_OPTION_ADDRESS_W,
   SAMPLER_OPTION_BIAS,
   SAMPLER_OPTION_ANISOTROPY,
   SAMPLER_OPTION_COMPARISON,
   SAMPLER_OPTION_BORDER,
   SAMPLER_OPTION_MIN_LOD,
   SAMPLER_OPTION_MAX_LOD,
   SAMPLER_OPTION_KERNEL,
   SAMPLER_OPTION_COUNT,
};

/* The options' names, such as "min-lod", and their lines for --help. */
extern const struct name sampler_option_names[];
extern const char sampler_options_help[];

/* The 37 values of D3D10_DDI_FILTER and the 7 of D3DTEXTUREFILTERTYPE, without their prefixes. */
extern const struct name sampler_d3d10_filter_names[];
extern const struct name sampler_d3d9_filter_names[];

extern const struct name sampler_address_names[];
extern const struct name sampler_comparison_names[];

/* Starts as zeros. A member means nothing unless its option was given. */
struct sampler_options {
   uint32_t given;         /* a bit for each sampler_option; ADDRESS sets those of its three axes */
   uint32_t filter;        /* D3D10_DDI_FILTER */
   uint32_t min, mag, mip; /* D3DTEXTUREFILTERTYPE */
   uint32_t address[3];
   uint32_t max_anisotropy;
   uint32_t comparison;
   float lod_bias, min_lod, max_lod;
   float border[4];
   uint32_t kernel_width, kernel_height;
};

static inline bool
sampler_options_has(const struct sampler_options *options, enum sampler_option option)
{
   return options->given & (1u << option);
}

/* Whether any of --min, --mag and --mip was given. They exclude --filter. */
bool sampler_options_are_d3d9(const struct sampler_options *options);

bool sampler_options_set(struct sampler_options *options, enum sampler_option option,
                         const char *text, struct error *error);

/* WEFT_SAMPLER's form: "filter=anisotropic;anisotropy=8". */
bool sampler_options_parse(struct sampler_options *options, const char *text, struct error *error);

/* These three change only what was given. */
void sampler_options_to_d3d10(const struct sampler_options *options,
                              struct D3D10_DDI_SAMPLER_DESC *desc);

/* Fails for what Direct3D 9 has no state for, such as --max-lod. */
bool sampler_options_to_d3d9(const struct sampler_options *options, struct sampler_d3d9 *sampler,
                             struct error *error);

/* A shader decides whether it compares, so an override never changes that. */
void sampler_options_override(const struct sampler_options *options, struct sampler_desc *desc);
