/* SPDX-License-Identifier: MIT */

#include "umd/gallium/format.h"

#include "pipe/p_screen.h"
#include "util/format/u_format.h"

static bool
supports(struct pipe_screen *screen, enum pipe_format format, unsigned samples, unsigned bind)
{
   const enum pipe_texture_target target =
      bind == PIPE_BIND_VERTEX_BUFFER ? PIPE_BUFFER : PIPE_TEXTURE_2D;

   return screen->is_format_supported(screen, format, target, samples, samples, bind);
}

/* No UAV of Direct3D is sRGB, or has padding, a size of 96 bits, or channels below a byte. */
static bool
suits_unordered_access(const struct util_format_description *desc)
{
   return desc->colorspace != UTIL_FORMAT_COLORSPACE_SRGB && desc->block.bits != 96 &&
          desc->channel[0].size >= 8 &&
          desc->channel[desc->nr_channels - 1].type != UTIL_FORMAT_TYPE_VOID;
}

unsigned
umd_format_caps(struct pipe_screen *screen, enum pipe_format format)
{
   if (format == PIPE_FORMAT_NONE)
      return 0;

   const struct util_format_description *desc = util_format_description(format);
   const bool integer = util_format_is_pure_integer(format);
   unsigned caps = 0;

   if (supports(screen, format, 0, PIPE_BIND_SAMPLER_VIEW))
      caps |= UMD_FORMAT_TEXTURE | (integer ? 0 : UMD_FORMAT_FILTER);

   if (desc->block.width > 1)
      return caps;

   if (util_format_is_depth_or_stencil(format)) {
      if (supports(screen, format, 0, PIPE_BIND_DEPTH_STENCIL))
         caps |= UMD_FORMAT_DEPTH_STENCIL;
      if (supports(screen, format, UMD_MAX_SAMPLES, PIPE_BIND_DEPTH_STENCIL))
         caps |= UMD_FORMAT_MULTISAMPLE;
      return caps;
   }

   if (supports(screen, format, 0, PIPE_BIND_RENDER_TARGET))
      caps |= UMD_FORMAT_RENDER_TARGET | (integer ? 0 : UMD_FORMAT_BLEND);
   if (supports(screen, format, UMD_MAX_SAMPLES, PIPE_BIND_RENDER_TARGET))
      caps |= UMD_FORMAT_MULTISAMPLE;
   if (format <= UINT8_MAX && supports(screen, format, 0, PIPE_BIND_VERTEX_BUFFER))
      caps |= UMD_FORMAT_VERTEX;
   if (suits_unordered_access(desc) && supports(screen, format, 0, PIPE_BIND_SHADER_IMAGE))
      caps |= UMD_FORMAT_IMAGE;
   return caps;
}
