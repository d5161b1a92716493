/* SPDX-License-Identifier: MIT */
#include "inspect/palette.h"

#include <string.h>

#include "reference/d3d9.h"
#include "util/hash_table.h"
#include "util/ralloc.h"

#define XXH_INLINE_ALL
#include "util/xxhash.h"

#define PALETTE_B (PALETTE_ENTRIES * sizeof(D3DCOLOR))

static D3DCOLOR *
find_entries(const struct item *device, uint32_t handle)
{
   return device->palettes ? _mesa_hash_table_u64_search(device->palettes, handle) : NULL;
}

/* "Texture Palettes": entries start white. */
static void
copy_entries(const struct item *device, uint32_t handle, D3DCOLOR entries[PALETTE_ENTRIES])
{
   const D3DCOLOR *found = find_entries(device, handle);

   if (found)
      memcpy(entries, found, PALETTE_B);
   else
      memset(entries, 0xff, PALETTE_B);
}

bool
palette_update(struct inspector *inspector, struct error *error)
{
   struct item *device = inspector->device;
   const struct value *arguments = &inspector->call->arguments;
   const struct value *data = values_find(arguments, "pPaletteData");
   const uint32_t handle = values_number(arguments, "PaletteHandle");
   const uint64_t start_B = values_number(arguments, "StartIndex") * sizeof(D3DCOLOR);

   /* The driver refuses these. */
   if (!handle || !data || start_B + data->number > PALETTE_B)
      return true;
   if (!device->palettes)
      device->palettes = _mesa_hash_table_u64_create(device);

   D3DCOLOR *entries = find_entries(device, handle);
   if (!entries && device->palettes) {
      entries = ralloc_size(device, PALETTE_B);
      if (!entries)
         return error_no_memory(error);
      copy_entries(device, handle, entries);
      _mesa_hash_table_u64_insert(device->palettes, handle, entries);
   }
   if (!entries || !find_entries(device, handle))
      return error_no_memory(error);

   const void *bytes = call_load_bytes(inspector->call, data, error);
   if (bytes)
      memcpy((char *)entries + start_B, bytes, data->number);
   return bytes;
}

void
palette_choose(struct inspector *inspector, struct item *texture)
{
   const struct value *arguments = &inspector->call->arguments;

   texture->palette = values_number(arguments, "PaletteHandle");
   texture->palette_has_alpha = values_number(arguments, "PaletteFlags") & D3DDDISETPALETTE_ALPHA;
}

bool
palette_is_used(const struct item *resource)
{
   const struct extent *extent = &resource->extent;

   return extent->api == FORMAT_D3D9 && !extent->is_buffer && resource->owner &&
          (extent->format == D3DDDIFMT_P8 || extent->format == D3DDDIFMT_A8P8);
}

uint64_t
palette_hash(const struct item *texture)
{
   D3DCOLOR entries[PALETTE_ENTRIES];

   copy_entries(texture->owner, texture->palette, entries);
   return XXH64(entries, sizeof(entries), texture->palette_has_alpha);
}

bool
palette_expand(const struct item *texture, const struct weft_access *part, void *context,
               struct reference_image *image, struct error *error)
{
   const D3DDDIFORMAT format = texture->extent.format;
   const size_t texel_B = format == D3DDDIFMT_A8P8 ? 2 : 1,
                rows = (size_t)part->height * part->depth;
   const size_t row_B = part->width * sizeof(D3DCOLOR);
   D3DCOLOR entries[PALETTE_ENTRIES], *colours = ralloc_size(context, rows * row_B);

   if (!colours)
      return error_no_memory(error);
   *image = (struct reference_image){(const void *)colours, row_B, row_B * part->height};
   copy_entries(texture->owner, texture->palette, entries);
   for (size_t row = 0; row < rows; row++) {
      const uint8_t *from =
         contents_row(part, row % part->height) + row / part->height * part->slice_pitch_B;

      for (size_t x = 0; x < part->width; x++)
         *colours++ = reference_d3d9_palette_colour(entries, texture->palette_has_alpha, format,
                                                    from + x * texel_B);
   }
   return true;
}
