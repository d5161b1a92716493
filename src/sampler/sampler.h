/* SPDX-License-Identifier: MIT */

/* One description for the sampler states of Direct3D 10, Direct3D 9 and GL. */

#pragma once

#include <stdint.h>
#include <stdio.h>

#include "base/error.h"

struct D3D10_DDI_SAMPLER_DESC;
struct pipe_sampler_state;

#define SAMPLER_MAX_ANISOTROPY  16
#define SAMPLER_MAX_KERNEL_SIZE 7
#define SAMPLER_MIN_BIAS        (-16.0f)
#define SAMPLER_MAX_BIAS        15.99f

/* Whose rules decide where the APIs differ. Zero means llvmpipe's own sampler. */
enum sampler_rules {
   SAMPLER_RULES_STOCK,
   SAMPLER_RULES_D3D10,
   SAMPLER_RULES_D3D9,
   SAMPLER_RULES_GL,
};

enum sampler_filter {
   SAMPLER_FILTER_POINT,
   SAMPLER_FILTER_LINEAR,
   SAMPLER_FILTER_ANISOTROPIC,
   SAMPLER_FILTER_TENT,
   SAMPLER_FILTER_GAUSSIAN,
   SAMPLER_FILTER_MONO,
};

enum sampler_mip {
   SAMPLER_MIP_POINT,
   SAMPLER_MIP_LINEAR,
   SAMPLER_MIP_NONE,
};

/* In the order of D3D10_DDI_FILTER's field. */
enum sampler_reduction {
   SAMPLER_REDUCTION_AVERAGE,
   SAMPLER_REDUCTION_COMPARISON,
   SAMPLER_REDUCTION_MINIMUM,
   SAMPLER_REDUCTION_MAXIMUM,
};

/* This and the next have Direct3D's numbers. */
enum sampler_address {
   SAMPLER_ADDRESS_WRAP = 1,
   SAMPLER_ADDRESS_MIRROR,
   SAMPLER_ADDRESS_CLAMP,
   SAMPLER_ADDRESS_BORDER,
   SAMPLER_ADDRESS_MIRROR_ONCE,
};

enum sampler_comparison {
   SAMPLER_COMPARISON_NEVER = 1,
   SAMPLER_COMPARISON_LESS,
   SAMPLER_COMPARISON_EQUAL,
   SAMPLER_COMPARISON_LESS_EQUAL,
   SAMPLER_COMPARISON_GREATER,
   SAMPLER_COMPARISON_NOT_EQUAL,
   SAMPLER_COMPARISON_GREATER_EQUAL,
   SAMPLER_COMPARISON_ALWAYS,
};

struct sampler_desc {
   enum sampler_rules rules;
   enum sampler_filter min, mag;
   enum sampler_mip mip;
   enum sampler_reduction reduction;
   enum sampler_comparison comparison;
   enum sampler_address address[3];
   bool seamless_cube;
   bool unnormalized;       /* coordinates count texels, as in GL's rectangle textures */
   unsigned max_anisotropy; /* 1 to 16 */
   float lod_bias, min_lod, max_lod;
   float border[4];

   /* The device's kernel, which only SAMPLER_FILTER_MONO reads. Decoding sets 1x1. */
   unsigned kernel_width, kernel_height;
};

/* What the reference page of D3D10_SAMPLER_DESC gives, and what a slot with no sampler does. */
extern const struct D3D10_DDI_SAMPLER_DESC sampler_d3d10_defaults;
extern const struct D3D10_DDI_SAMPLER_DESC sampler_d3d10_empty_slot;

bool sampler_from_d3d10(const struct D3D10_DDI_SAMPLER_DESC *in, struct sampler_desc *out,
                        struct error *error);

/* A Direct3D 9 sampler: the raw values that the program set, indexed by D3DSAMPLERSTATETYPE. */
enum sampler_d3d9_state {
   SAMPLER_D3D9_ADDRESSU = 1,
   SAMPLER_D3D9_ADDRESSV,
   SAMPLER_D3D9_ADDRESSW,
   SAMPLER_D3D9_BORDERCOLOR,
   SAMPLER_D3D9_MAGFILTER,
   SAMPLER_D3D9_MINFILTER,
   SAMPLER_D3D9_MIPFILTER,
   SAMPLER_D3D9_MIPMAPLODBIAS,
   SAMPLER_D3D9_MAXMIPLEVEL,
   SAMPLER_D3D9_MAXANISOTROPY,
   SAMPLER_D3D9_SRGBTEXTURE,
   SAMPLER_D3D9_STATE_COUNT,
};

struct sampler_d3d9 {
   uint32_t state[SAMPLER_D3D9_STATE_COUNT];
   bool fetch4;
};

extern const struct sampler_d3d9 sampler_d3d9_defaults;

/* Takes any value, and returns whether the sampler changed. */
bool sampler_d3d9_set(struct sampler_d3d9 *sampler, enum sampler_d3d9_state state, uint32_t value);

/* Cannot fail. SRGBTEXTURE and FETCH4 belong to the view and the shader, so are the caller's. */
void sampler_from_d3d9(const struct sampler_d3d9 *in, bool shadow_map, struct sampler_desc *out);

/* Reads GL's states and our own. Fails for one that only llvmpipe's sampler has. */
bool sampler_from_pipe(const struct pipe_sampler_state *in, struct sampler_desc *out,
                       struct error *error);

/* Members without effect are made canonical, so equal behaviour gives equal bytes. */
void sampler_to_pipe(const struct sampler_desc *in, struct pipe_sampler_state *out);

/* Prints the description and its pipe_sampler_state. */
void sampler_print(FILE *stream, const struct sampler_desc *desc);
