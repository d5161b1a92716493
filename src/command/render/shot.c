/* SPDX-License-Identifier: MIT */

#include "command/render/shot.h"

#include <float.h>

#include "util/format/u_format.h"

#define DEFAULT_WIDTH_PX  800
#define DEFAULT_HEIGHT_PX 600
#define MAX_ZOOM          4096.0f

static bool
set_d3d10_sampler(struct shot *shot, const struct sampler_options *options,
                  enum shot_defaults defaults, struct error *error)
{
   D3D10_DDI_SAMPLER_DESC *state = &shot->d3d10;

   *state =
      defaults == SHOT_DEFAULTS_EMPTY_SLOT ? sampler_d3d10_empty_slot : sampler_d3d10_defaults;
   if (defaults >= SHOT_DEFAULTS_FLAT)
      state->ComparisonFunc = D3D10_DDI_COMPARISON_LESS_EQUAL;
   if (defaults == SHOT_DEFAULTS_TILED)
      state->AddressU = state->AddressV = state->AddressW = D3D10_DDI_TEXTURE_ADDRESS_WRAP;

   sampler_options_to_d3d10(options, state);
   return sampler_from_d3d10(state, &shot->sampler, error);
}

static bool
set_d3d9_sampler(struct shot *shot, const struct sampler_options *options,
                 enum shot_defaults defaults, struct error *error)
{
   struct sampler_d3d9 *state = &shot->d3d9;

   *state = sampler_d3d9_defaults;
   if (defaults >= SHOT_DEFAULTS_FLAT)
      sampler_d3d9_set(state, SAMPLER_D3D9_MAXANISOTROPY, SAMPLER_MAX_ANISOTROPY);
   for (unsigned axis = 0; defaults == SHOT_DEFAULTS_FLAT && axis < 3; axis++)
      sampler_d3d9_set(state, SAMPLER_D3D9_ADDRESSU + axis, SAMPLER_ADDRESS_CLAMP);

   if (!sampler_options_to_d3d9(options, state, error))
      return false;
   sampler_from_d3d9(state, false, &shot->sampler);
   return true;
}

bool
shot_set_sampler(struct shot *shot, const struct sampler_options *options,
                 enum shot_defaults defaults, struct error *error)
{
   if (!(sampler_options_are_d3d9(options) ? set_d3d9_sampler(shot, options, defaults, error)
                                           : set_d3d10_sampler(shot, options, defaults, error)))
      return false;

   if (sampler_options_has(options, SAMPLER_OPTION_KERNEL)) {
      shot->sampler.kernel_width = options->kernel_width;
      shot->sampler.kernel_height = options->kernel_height;
   }
   return true;
}

const struct format *
shot_format(const struct shot *shot, enum pipe_format pipe)
{
   return format_from_pipe(shot_is_d3d9(shot) ? FORMAT_D3D9 : FORMAT_DXGI, pipe);
}

/* Whether the API has the format at this size. */
static bool
can_upload(const struct shot *shot)
{
   const struct texture *texture = &shot->texture;
   const struct image *first = &texture->images[0][0];
   const struct format *format = shot_format(shot, texture->format);

   if (!format->name)
      return false;
   if (util_format_get_blockwidth(texture->format) == 1)
      return !util_format_is_depth_or_stencil(texture->format);
   return texture->format != PIPE_FORMAT_R1_UNORM && texture->kind != TEXTURE_1D &&
          first->width % util_format_get_blockwidth(texture->format) == 0 &&
          first->height % util_format_get_blockheight(texture->format) == 0;
}

bool
shot_fit_texture(struct shot *shot, unsigned max_level_count, struct error *error)
{
   struct texture *texture = &shot->texture;
   const unsigned level_count = MIN2(max_level_count, image_level_count(&texture->images[0][0]));

   /* Direct3D 9 has no 1D textures. */
   if (texture->kind == TEXTURE_1D && (shot_is_d3d9(shot) || shot_is_one_bit(shot)))
      texture->kind = TEXTURE_2D;

   if (shot_is_one_bit(shot)) {
      if (texture->kind != TEXTURE_2D)
         return error_set(error, "a one-bit filter cannot read a cube or a volume");
      return texture_set_level_count(texture, 1, error) && texture_convert_to_bits(texture, error);
   }
   if (shot_is_comparison(shot)) {
      if (texture->kind == TEXTURE_3D)
         return error_set(error, "a comparison filter cannot read a volume");
      return texture_convert_to_depth(texture, error) &&
             texture_set_level_count(texture, level_count, error);
   }

   if (!texture_set_level_count(texture, level_count, error))
      return false;
   if (shot_is_d3d9(shot))
      sampler_d3d9_set(&shot->d3d9, SAMPLER_D3D9_SRGBTEXTURE, util_format_is_srgb(texture->format));
   return can_upload(shot) || texture_convert(texture,
                                              shot_is_d3d9(shot) ? format_rgba(texture->format)
                                                                 : format_plain(texture->format),
                                              error);
}

static bool
read_as_srgb(struct texture *texture, struct error *error)
{
   const enum pipe_format linear = util_format_linear(texture->format);

   if (!format_from_pipe(FORMAT_DXGI, util_format_srgb(linear))->name) {
      if (util_format_is_float(linear) || util_format_is_snorm(linear))
         return error_set(error, "--srgb cannot apply to a signed or floating-point texture");
      if (!texture_convert(texture, PIPE_FORMAT_R8G8B8A8_UNORM, error))
         return false;
   }
   texture->format = util_format_srgb(texture->format);
   return true;
}

/* A texture too large to be shown texel for pixel keeps its shape. */
static void
set_flat_size(struct scene *scene, const struct texture *texture)
{
   unsigned tile[2];

   scene_tile_size(texture, tile);

   const unsigned divisor = DIV_ROUND_UP(MAX2(tile[0], tile[1]), SHOT_MAX_SIZE_PX);

   scene->width = DIV_ROUND_UP(tile[0], divisor);
   scene->height = DIV_ROUND_UP(tile[1], divisor);
}

static bool
set_texture_and_scene(struct shot *shot, const struct arguments *arguments, struct error *error)
{
   const char *const *values = arguments->values;
   struct scene *scene = &shot->scene;
   unsigned size[2] = {DEFAULT_WIDTH_PX, DEFAULT_HEIGHT_PX};
   unsigned layer = 0, level_count = TEXTURE_MAX_LEVELS;
   float slice = 0;

   *scene = (struct scene){.flat = values[SHOT_OPTION_FLAT], .zoom = 1, .reference = 0.5f};
   if (!command_parse_pair("size", values[SHOT_OPTION_SIZE], 1, SHOT_MAX_SIZE_PX, size, error) ||
       !command_parse_float("zoom", values[SHOT_OPTION_ZOOM], 1 / MAX_ZOOM, MAX_ZOOM, &scene->zoom,
                            error) ||
       !command_parse_unsigned("layer", values[SHOT_OPTION_LAYER], 0, TEXTURE_MAX_LAYERS - 1,
                               &layer, error) ||
       !command_parse_float("slice", values[SHOT_OPTION_SLICE], -TEXTURE_MAX_SIZE, TEXTURE_MAX_SIZE,
                            &slice, error) ||
       !command_parse_unsigned("levels", values[SHOT_OPTION_LEVELS], 1, TEXTURE_MAX_LEVELS,
                               &level_count, error) ||
       !command_parse_float("reference", values[SHOT_OPTION_REFERENCE], -FLT_MAX, FLT_MAX,
                            &scene->reference, error) ||
       !texture_load(&shot->texture, arguments->operands[0], layer, level_count, error))
      return false;

   if (values[SHOT_OPTION_SLICE] && shot->texture.kind != TEXTURE_3D)
      return error_set(error, "--slice needs a volume texture; for an array, use --layer");
   if (values[SHOT_OPTION_SRGB] && !read_as_srgb(&shot->texture, error))
      return false;

   scene->w = (slice + 0.5f) / shot->texture.images[0][0].depth;
   scene->width = size[0];
   scene->height = size[1];
   if (scene->flat && !values[SHOT_OPTION_SIZE])
      set_flat_size(scene, &shot->texture);
   return shot_fit_texture(shot, level_count, error);
}

bool
shot_from_arguments(struct shot *shot, const struct arguments *arguments, struct error *error)
{
   const bool empty_slot = arguments->values[SHOT_OPTION_EMPTY_SLOT];
   const enum shot_defaults defaults = empty_slot                  ? SHOT_DEFAULTS_EMPTY_SLOT
                                       : !arguments->operand_count ? SHOT_DEFAULTS_API
                                       : arguments->values[SHOT_OPTION_FLAT] ? SHOT_DEFAULTS_FLAT
                                                                             : SHOT_DEFAULTS_TILED;

   if (empty_slot && sampler_options_are_d3d9(&arguments->sampler))
      return error_set(error,
                       "--empty-slot is Direct3D 10's, so it excludes --min, --mag and --mip");
   return shot_set_sampler(shot, &arguments->sampler, defaults, error) &&
          (!arguments->operand_count || set_texture_and_scene(shot, arguments, error));
}
