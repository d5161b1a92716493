/* SPDX-License-Identifier: MIT */

/* The layout of every format that can be in the program's memory, with or without the driver. */

#include "runtime/d3d9/adapter.h"

struct format_block
api9_format_block(D3DFORMAT code)
{
   const struct format *format = format_get(FORMAT_D3D9, code);

   return format->traits & FORMAT_NO_SCRATCH ? (struct format_block){0, 1, 1} : format->block;
}

bool
api9_format_is_depth(D3DFORMAT format)
{
   return api9_format_operations(format) & FORMATOP_ZSTENCIL;
}

bool
api9_format_is_lockable(D3DFORMAT format)
{
   return format_is(FORMAT_D3D9, format, FORMAT_LOCKABLE);
}

bool
api9_format_is_planar(D3DFORMAT format)
{
   return format_is(FORMAT_D3D9, format, FORMAT_PLANAR);
}

bool
api9_format_is_foreign(D3DFORMAT format)
{
   return format_is(FORMAT_D3D9, format, FORMAT_FOREIGN);
}
