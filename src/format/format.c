/* SPDX-License-Identifier: MIT */

#include "format/format.h"

#include <stdio.h>
#include <string.h>

#include "weft/d3dumddi.h"
#include "weft/dxgitypes.h"

#define LEVEL(major, minor) ((major) << 12 | (minor) << 8)

const struct format format_table[] = {
#include "format_facts.inc"
};

const unsigned format_count = sizeof(format_table) / sizeof(*format_table);

const struct format *
format_get(enum format_api api, uint32_t code)
{
   static const struct format unknown = {.block = {0, 1, 1}, .planes = 1};

   /* The table starts with DXGI's formats 1 to 115, in order. The rest are searched. */
   const unsigned run = DXGI_FORMAT_B4G4R4A4_UNORM;

   for (unsigned i = api == FORMAT_DXGI && code - 1 < run ? code - 1 : run;
        code && i < format_count; i++) {
      if (format_table[i].code == code && format_table[i].api == api)
         return &format_table[i];
   }
   return &unknown;
}

bool
format_can_view_plane(const struct format *video, unsigned plane, const struct format *view,
                      bool is_unordered)
{
   const struct format *normalized = format_get(FORMAT_DXGI, video->views[plane]);
   const char *type = view->name ? strrchr(view->name, '_') : NULL;

   if (view->code == DXGI_FORMAT_R32_UINT)
      return is_unordered && normalized->block.size_B == view->block.size_B;
   if (view->code == DXGI_FORMAT_R8G8_B8G8_UNORM)
      return video->code == DXGI_FORMAT_YUY2;
   return view == normalized ||
          (view->family == normalized->family && type && !strcmp(type, "_UINT"));
}

struct format_name
format_name(enum format_api api, uint32_t code)
{
   const char *known = code ? format_get(api, code)->name : "UNKNOWN";
   struct format_name name = {{'\'', code, code >> 8, code >> 16, code >> 24, '\''}};
   bool letters = api == FORMAT_D3D9;

   for (unsigned i = 1; i <= 4; i++)
      letters &= name.text[i] >= ' ' && name.text[i] <= '~';

   if (known)
      snprintf(name.text, sizeof(name.text), "%s", known);
   else if (!letters)
      snprintf(name.text, sizeof(name.text), "%u", code);
   return name;
}
