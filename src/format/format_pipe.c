/* SPDX-License-Identifier: MIT */

#include "format/format_pipe.h"

#include "util/format/u_format.h"

static const enum pipe_format twins[] = {
#include "format_pipe.inc"
};

enum pipe_format
format_to_pipe(const struct format *format)
{
   return format->name ? twins[format - format_table] : PIPE_FORMAT_NONE;
}

const struct format *
format_from_pipe(enum format_api api, enum pipe_format pipe)
{
   if (api == FORMAT_D3D9)
      pipe = util_format_linear(pipe);

   for (unsigned i = 0; pipe && i < format_count; i++) {
      const struct format *format = &format_table[i];

      if (twins[i] == pipe && format->api == api && format->family &&
          !(format->traits & (FORMAT_TYPELESS | FORMAT_DEPTH)))
         return format;
   }
   return format_get(api, 0);
}
