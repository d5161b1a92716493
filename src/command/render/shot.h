/* SPDX-License-Identifier: MIT */

/* A shot is all that one draw needs: a sampler state, a texture and a scene. */

#pragma once

#include <weft/d3d10umddi.h>

#include "command/command.h"
#include "command/render/scene.h"

/* Direct3D 10's limit for a render target. */
#define SHOT_MAX_SIZE_PX 8192

/* Starts as zeros, and its texture may be finished after any failure. */
struct shot {
   /* Its rules say which of the two states below is in use. */
   struct sampler_desc sampler;
   D3D10_DDI_SAMPLER_DESC d3d10;
   struct sampler_d3d9 d3d9;

   struct texture texture;
   struct scene scene;
};

/* Where the members of a sampler state come from if no option gives them. */
enum shot_defaults {
   SHOT_DEFAULTS_API,
   SHOT_DEFAULTS_EMPTY_SLOT,
   SHOT_DEFAULTS_FLAT,
   SHOT_DEFAULTS_TILED,
};

bool shot_set_sampler(struct shot *shot, const struct sampler_options *options,
                      enum shot_defaults defaults, struct error *error);

/* Makes the texture one that this sampler and its API can read, with at most so many levels. */
bool shot_fit_texture(struct shot *shot, unsigned max_level_count, struct error *error);

static inline bool
shot_is_d3d9(const struct shot *shot)
{
   return shot->sampler.rules == SAMPLER_RULES_D3D9;
}

static inline bool
shot_is_comparison(const struct shot *shot)
{
   return shot->sampler.reduction == SAMPLER_REDUCTION_COMPARISON;
}

static inline bool
shot_is_one_bit(const struct shot *shot)
{
   return shot->sampler.min == SAMPLER_FILTER_MONO || shot->sampler.mag == SAMPLER_FILTER_MONO;
}

/* The options that render and explain share. A command's own one comes first. */
enum {
   SHOT_OPTION_SIZE = 1,
   SHOT_OPTION_FLAT,
   SHOT_OPTION_ZOOM,
   SHOT_OPTION_LAYER,
   SHOT_OPTION_SLICE,
   SHOT_OPTION_LEVELS,
   SHOT_OPTION_SRGB,
   SHOT_OPTION_REFERENCE,
   SHOT_OPTION_EMPTY_SLOT,
};

/* clang-format off */
#define SHOT_OPTIONS \
   [SHOT_OPTION_SIZE] = {"size", 0, "WxH", "the picture's size (800x600; if flat, the texture's)"}, \
   [SHOT_OPTION_FLAT] = {"flat", 0, NULL, "show the texture face on, not as a receding plane"}, \
   [SHOT_OPTION_ZOOM] = {"zoom", 0, "FACTOR", "enlarge the texture; below 1, show what lies around it"}, \
   [SHOT_OPTION_LAYER] = {"layer", 0, "N", "which element of an array to use (0)"}, \
   [SHOT_OPTION_SLICE] = {"slice", 0, "Z", "where to cut a volume, in slices from the first (0)"}, \
   [SHOT_OPTION_LEVELS] = {"levels", 0, "N", "use at most so many mip levels (all, generated if missing)"}, \
   [SHOT_OPTION_SRGB] = {"srgb", 0, NULL, "read the texture as sRGB, and so filter in linear light"}, \
   [SHOT_OPTION_REFERENCE] = {"reference", 0, "DEPTH", "what a comparison filter compares with (0.5)"}, \
   [SHOT_OPTION_EMPTY_SLOT] = {"empty-slot", 0, NULL, "start from the state of a slot with no sampler"}
/* clang-format on */

/* The texture is the first operand. Without one, only the sampler is set. */
bool shot_from_arguments(struct shot *shot, const struct arguments *arguments, struct error *error);

/* Among the formats of the shot's API. */
const struct format *shot_format(const struct shot *shot, enum pipe_format pipe);
