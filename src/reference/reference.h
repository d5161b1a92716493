/* SPDX-License-Identifier: MIT */

/*
 * A scalar sampler in double precision, written from the Direct3D 11.3 Functional Specification,
 * which "§" cites. It shares no code with the driver, so it decodes sampler states and texels
 * itself. Its answer is the interval of results that Direct3D allows.
 */

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum reference_api {
   REFERENCE_D3D10,
   REFERENCE_D3D9,
};

struct reference_format;
struct reference_tiles;

/* Takes a DXGI_FORMAT or a D3DFORMAT. Returns NULL for one that cannot be sampled. */
const struct reference_format *reference_format_find(enum reference_api api, uint32_t code);

enum reference_kind {
   REFERENCE_1D,
   REFERENCE_1D_ARRAY,
   REFERENCE_2D,
   REFERENCE_2D_ARRAY,
   REFERENCE_3D,
   REFERENCE_CUBE,
   REFERENCE_CUBE_ARRAY,
};

/* One level of one layer. Pitches are between rows of blocks, and between a volume's slices. */
struct reference_image {
   const void *data;
   size_t row_pitch_B, slice_pitch_B;
   const struct reference_tiles *tiles; /* of its level, or NULL if it is not tiled */
};

/* A view: level 0 and layer 0 are the view's first, and the sizes are those of its first level. */
struct reference_texture {
   const struct reference_format *format;
   enum reference_kind kind;
   unsigned width, height, depth;        /* 1 along the axes that the kind lacks */
   unsigned level_count, layer_count;    /* a cube has six layers */
   const struct reference_image *images; /* indexed by layer * level_count + level */
};

enum reference_filter {
   REFERENCE_POINT,
   REFERENCE_LINEAR,
   REFERENCE_ANISOTROPIC,
   REFERENCE_TENT,
   REFERENCE_GAUSSIAN,
   REFERENCE_MONO,
   REFERENCE_NONE, /* between levels only */
};

enum reference_reduction {
   REFERENCE_AVERAGE,
   REFERENCE_COMPARISON,
   REFERENCE_MINIMUM,
   REFERENCE_MAXIMUM,
};

/* This and the next have Direct3D's numbers. */
enum reference_address {
   REFERENCE_WRAP = 1,
   REFERENCE_MIRROR,
   REFERENCE_CLAMP,
   REFERENCE_BORDER,
   REFERENCE_MIRROR_ONCE,
};

enum reference_comparison {
   REFERENCE_NEVER = 1,
   REFERENCE_LESS,
   REFERENCE_EQUAL,
   REFERENCE_LESS_EQUAL,
   REFERENCE_GREATER,
   REFERENCE_NOT_EQUAL,
   REFERENCE_GREATER_EQUAL,
   REFERENCE_ALWAYS,
};

struct reference_sampler {
   enum reference_api api;
   enum reference_filter min, mag, mip;
   enum reference_reduction reduction;
   enum reference_comparison comparison;
   enum reference_address address[3];
   unsigned max_anisotropy;
   double lod_bias, min_lod, max_lod;
   double border[4];
   unsigned kernel_width, kernel_height; /* the device's one-bit kernel; decoding sets 1x1 */
   bool srgb, fetch4;                    /* Direct3D 9 only; decoding clears fetch4 */
};

/* Has the layout of D3D10_DDI_SAMPLER_DESC. */
struct reference_d3d10_state {
   uint32_t filter;
   uint32_t address[3];
   float lod_bias;
   uint32_t max_anisotropy;
   uint32_t comparison;
   float border[4];
   float min_lod, max_lod;
};

/* The state must be one that CreateSampler accepts. */
struct reference_sampler reference_sampler_from_d3d10(const struct reference_d3d10_state *state);

#define REFERENCE_D3D9_STATE_COUNT 12

/* Takes any values, indexed by D3DSAMPLERSTATETYPE. */
struct reference_sampler
reference_sampler_from_d3d9(const uint32_t state[REFERENCE_D3D9_STATE_COUNT]);

enum reference_op {
   REFERENCE_SAMPLE,       /* sample, sample_b, sample_c, sample_d; texld, texldb, texldd */
   REFERENCE_SAMPLE_LEVEL, /* sample_l, sample_c_lz; texldl */
   REFERENCE_GATHER,
   REFERENCE_QUERY_LOD,
   REFERENCE_LOAD, /* the coordinates, the layer and the LOD are integers */
};

struct reference_request {
   enum reference_op op;
   double coordinates[3]; /* normalised and already projected; a direction for a cube */
   double layer;          /* the cube's index for a cube array */
   double ddx[3], ddy[3]; /* of the coordinates, from one pixel to the next */
   double lod;            /* the shader's bias for REFERENCE_SAMPLE, otherwise the level */
   double compare;        /* for comparison samplers, and Direct3D 9's shadow maps */
   double min_lod;        /* the shader's own clamp, if it is above 0 (§5.9.4.5.4) */
   int offset[3];
   unsigned channel; /* the one to gather */

   /* Derivatives that come from a 2x2 quad allow one LOD for all its pixels (§22.4.15). */
   bool in_quad;
   unsigned quad_x, quad_y;

   /* How far the shader's values may be from those above, if it interpolated or divided them. */
   double coordinate_error, derivative_error, compare_error;
};

/* Integer formats give their values, not their bits. */
struct reference_result {
   double ideal[4]; /* with exact arithmetic */
   double low[4], high[4];
   bool may_be_nan[4];
   bool may_be_mapped, may_be_unmapped; /* all the texels that have any weight, and any of them */
};

/* Sixteen taps of four texels on two levels, or an 8x8 one-bit footprint. */
#define REFERENCE_MAX_TEXELS 128

struct reference_texel {
   unsigned tap, level, layer;
   int x, y, z; /* after addressing */
   bool border;
   double weight;   /* in the average; minimum and maximum take each texel that has any */
   double value[4]; /* decoded, before any comparison */
};

/* How the ideal result came about. A texel that is read twice is listed twice. */
struct reference_account {
   double ddx[3], ddy[3]; /* in texels of the first level */
   double long_axis, short_axis, ratio;
   double unbiased_lod, unclamped_lod, lod;
   bool minified;
   enum reference_filter filter;
   unsigned tap_count;
   unsigned level_count, levels[2];
   double level_weights[2];
   unsigned texel_count;
   struct reference_texel texels[REFERENCE_MAX_TEXELS];
};

/*
 * The sampler is not read for REFERENCE_LOAD. A one-bit filter must not be given a volume or a
 * cube. The account may be NULL.
 */
void reference_sample(const struct reference_texture *texture,
                      const struct reference_sampler *sampler,
                      const struct reference_request *request, struct reference_result *result,
                      struct reference_account *account);

/* Whether every channel of a value lies in its interval. */
bool reference_allows(const struct reference_result *result, const double value[4]);

const char *reference_filter_name(enum reference_filter filter);
