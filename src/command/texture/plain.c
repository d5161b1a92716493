/* SPDX-License-Identifier: MIT */

#include "command/texture/plain.h"

#include "util/format/u_format.h"

enum pipe_format
format_rgba(enum pipe_format pipe)
{
   if (util_format_is_srgb(pipe))
      return PIPE_FORMAT_R8G8B8A8_SRGB;
   if (pipe == PIPE_FORMAT_R1_UNORM || util_format_fits_8unorm(util_format_description(pipe)))
      return PIPE_FORMAT_R8G8B8A8_UNORM;
   if (pipe == PIPE_FORMAT_BPTC_RGB_UFLOAT || pipe == PIPE_FORMAT_BPTC_RGB_FLOAT)
      return PIPE_FORMAT_R16G16B16A16_FLOAT;
   return PIPE_FORMAT_R32G32B32A32_FLOAT;
}

enum pipe_format
format_plain(enum pipe_format pipe)
{
   /* A border colour shows which channels a format stores, so these keep theirs. */
   switch (pipe) {
   case PIPE_FORMAT_RGTC1_UNORM:
      return PIPE_FORMAT_R8_UNORM;
   case PIPE_FORMAT_RGTC1_SNORM:
      return PIPE_FORMAT_R8_SNORM;
   case PIPE_FORMAT_RGTC2_UNORM:
      return PIPE_FORMAT_R8G8_UNORM;
   case PIPE_FORMAT_RGTC2_SNORM:
      return PIPE_FORMAT_R8G8_SNORM;
   default:
      if (util_format_is_depth_or_stencil(pipe))
         return PIPE_FORMAT_R32_FLOAT;
      return format_from_pipe(FORMAT_DXGI, pipe)->name && util_format_get_blockwidth(pipe) == 1
                ? pipe
                : format_rgba(pipe);
   }
}
