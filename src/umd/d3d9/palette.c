/* SPDX-License-Identifier: MIT */

/* Palettes. Colours are filtered and indices are not, so a draw samples a copy in colours. */

#include "umd/d3d9/resource.h"
#include "util/hash_table.h"
#include "util/ralloc.h"

#define PALETTE_ENTRIES 256
#define OPAQUE_BLACK    0xff000000u

struct d3d9_palette {
   uint64_t version;
   D3DCOLOR entries[PALETTE_ENTRIES];
};

/* "Texture Palettes": entries start white. Returns NULL for lack of memory. */
static struct d3d9_palette *
obtain_palette(struct d3d9_device *device, UINT handle)
{
   struct d3d9_palette *palette = _mesa_hash_table_u64_search(device->palettes, handle);

   if (palette)
      return palette;

   palette = rzalloc(device->palettes, struct d3d9_palette);
   if (palette) {
      memset(palette->entries, 0xff, sizeof(palette->entries));
      _mesa_hash_table_u64_insert(device->palettes, handle, palette);
   }
   return palette;
}

static HRESULT
update_palette(HANDLE hDevice, const D3DDDIARG_UPDATEPALETTE *args, const VOID *entries)
{
   struct d3d9_device *device = hDevice;

   if (!args->PaletteHandle || (args->NumEntries && !entries))
      return d3d9_invalid(device, "the palette or its new entries are missing");
   if ((uint64_t)args->StartIndex + args->NumEntries > PALETTE_ENTRIES) {
      return d3d9_invalid(device, "%u entries from %u leave the %d of a palette", args->NumEntries,
                          args->StartIndex, PALETTE_ENTRIES);
   }

   struct d3d9_palette *palette = obtain_palette(device, args->PaletteHandle);
   if (!palette)
      return d3d9_out_of_memory(device, "a palette");

   if (args->NumEntries && d3d9_update(&palette->entries[args->StartIndex], entries,
                                       args->NumEntries * sizeof(D3DCOLOR))) {
      palette->version++;
      device->vertex.views_dirty = device->pixel.views_dirty = ~0u;
   }
   return S_OK;
}

static HRESULT
set_palette(HANDLE hDevice, const D3DDDIARG_SETPALETTE *args)
{
   struct d3d9_device *device = hDevice;
   struct d3d9_resource *texture = d3d9_lookup_image(device, args->hResource, "texture");

   if (!texture)
      return E_INVALIDARG;
   if (texture->format->kind != D3D9_FORMAT_INDEXED)
      return d3d9_invalid(device, "format %s has no palette",
                          format_name(FORMAT_D3D9, texture->format->code).text);

   const struct d3d9_palette *palette =
      args->PaletteHandle ? obtain_palette(device, args->PaletteHandle) : NULL;
   const bool has_alpha = args->PaletteFlags & D3DDDISETPALETTE_ALPHA;

   if (args->PaletteHandle && !palette)
      return d3d9_out_of_memory(device, "a palette");

   if (texture->palette != palette || texture->palette_has_alpha != has_alpha) {
      texture->palette = palette;
      texture->palette_has_alpha = has_alpha;
      d3d9_resource_written(device, texture);
   }
   return S_OK;
}

/* A texel's own alpha outranks the palette's. */
static void
expand_row(const struct d3d9_resource *texture, D3DCOLOR *to, const uint8_t *from, size_t width)
{
   const bool has_alpha = texture->format->code == D3DDDIFMT_A8P8;
   const D3DCOLOR opaque = texture->palette_has_alpha ? 0 : OPAQUE_BLACK;

   for (size_t x = 0; x < width; x++) {
      const D3DCOLOR color =
         texture->palette ? texture->palette->entries[from[x << has_alpha]] : UINT32_MAX;

      to[x] =
         has_alpha ? (color & ~OPAQUE_BLACK) | (D3DCOLOR)from[2 * x + 1] << 24 : color | opaque;
   }
}

/* The first level discards the copy, so that queued draws keep their colours and nothing waits. */
static bool
expand_level(struct d3d9_resource *texture, unsigned level)
{
   struct umd_context *context = &texture->device->context;
   const struct pipe_box box = umd_resource_level_box(&texture->storage, level);
   struct umd_mapping from, to;

   if (!umd_resource_map(context, &texture->storage, level, &box, PIPE_MAP_READ, &from))
      return false;

   const bool mapped =
      umd_resource_map(context, &texture->snapshot->storage, level, &box,
                       PIPE_MAP_WRITE | (level ? 0 : PIPE_MAP_DISCARD_WHOLE_RESOURCE), &to);

   if (mapped) {
      for (size_t z = 0; z < (size_t)box.depth; z++) {
         for (size_t y = 0; y < (size_t)box.height; y++) {
            expand_row(texture, (D3DCOLOR *)(to.data + z * to.slice_pitch_B + y * to.row_pitch_B),
                       from.data + z * from.slice_pitch_B + y * from.row_pitch_B, box.width);
         }
      }
      umd_resource_unmap(context, &texture->snapshot->storage, &to);
   }
   umd_resource_unmap(context, &texture->storage, &from);
   return mapped;
}

struct d3d9_resource *
d3d9_resource_colors(struct d3d9_resource *texture)
{
   const uint64_t version = texture->palette ? texture->palette->version : 0;

   if (texture->snapshot_is_current && texture->palette_version == version)
      return texture->snapshot;
   if (!texture->snapshot)
      texture->snapshot = d3d9_resource_create_twin(texture, d3d9_format_find(D3DDDIFMT_A8R8G8B8));

   for (unsigned level = 0; level < texture->levels; level++) {
      if (!texture->snapshot || !expand_level(texture, level))
         return NULL;
   }

   /* Another device may write a shared texture at any time. */
   texture->snapshot_is_current = !texture->flags.SharedResource;
   texture->palette_version = version;
   return texture->snapshot;
}

void
d3d9_palette_init_funcs(D3DDDI_DEVICEFUNCS *funcs)
{
   funcs->pfnSetPalette = set_palette;
   funcs->pfnUpdatePalette = update_palette;
}
