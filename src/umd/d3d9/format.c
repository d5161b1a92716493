/* SPDX-License-Identifier: MIT */

#include "umd/d3d9/format.h"

#include "util/format/u_format.h"

const struct d3d9_format d3d9_formats[] = {
#include "format_d3d9.inc"
};

const unsigned d3d9_format_count = ARRAY_SIZE(d3d9_formats);

const struct d3d9_format *
d3d9_format_find(uint32_t code)
{
   for (unsigned i = 0; i < d3d9_format_count; i++) {
      if (d3d9_formats[i].code == code)
         return &d3d9_formats[i];
   }
   return NULL;
}

bool
d3d9_format_is_depth(const struct d3d9_format *format)
{
   return format->operations & FORMATOP_ZSTENCIL;
}

bool
d3d9_format_is_lockable(const struct d3d9_format *format)
{
   return format_is(FORMAT_D3D9, format->code, FORMAT_LOCKABLE);
}

bool
d3d9_format_can_multisample(const struct d3d9_format *format)
{
   return format->operations & (FORMATOP_OFFSCREEN_RENDERTARGET | FORMATOP_ZSTENCIL) &&
          format->kind != D3D9_FORMAT_FEATURE;
}

bool
d3d9_format_can_fetch4(const struct d3d9_format *format)
{
   if (format->kind != D3D9_FORMAT_COLOR)
      return format->kind == D3D9_FORMAT_RAW_DEPTH;
   return util_format_get_nr_components(format->pipe) == 1 &&
          util_format_get_blockwidth(format->pipe) == 1;
}

enum pipe_format
d3d9_format_srgb(const struct d3d9_format *format, uint32_t operation)
{
   return format->operations & operation ? util_format_srgb(format->pipe) : format->pipe;
}
