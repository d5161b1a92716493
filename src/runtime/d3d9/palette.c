/* SPDX-License-Identifier: MIT */

/* Palettes can be set and read back, though the driver has no format that would use one. */

#include "runtime/d3d9/device.h"

#include <stdlib.h>
#include <string.h>

#define MAX_PALETTES 65536

static HRESULT WINAPI
Device_SetPaletteEntries(IDirect3DDevice9Ex *iface, UINT index, const PALETTEENTRY *entries)
{
   API9_DEVICE_METHOD(iface);
   const UINT count = device->palette_count;

   if (!entries || index >= MAX_PALETTES)
      return api9_invalid(device, "the entries are null, or palette %u is out of range", index);
   for (size_t i = 0; i < COM_COUNT(device->palettes->entries); i++) {
      if (entries[i].peFlags != UINT8_MAX)
         return api9_invalid(device, "entry %zu is not opaque", i);
   }

   if (index >= count) {
      struct api9_palette *palettes = realloc(device->palettes, (index + 1) * sizeof(*palettes));

      if (!palettes)
         return api9_out_of_memory(device);
      memset(palettes + count, 0, (index + 1 - count) * sizeof(*palettes));
      device->palettes = palettes;
      device->palette_count = index + 1;
   }
   device->palettes[index].defined = true;
   memcpy(device->palettes[index].entries, entries, sizeof(device->palettes->entries));
   return D3D_OK;
}

static HRESULT
check_palette(struct api9_device *device, UINT index)
{
   return index < device->palette_count && device->palettes[index].defined
             ? D3D_OK
             : api9_invalid(device, "palette %u has not been set", index);
}

static HRESULT WINAPI
Device_GetPaletteEntries(IDirect3DDevice9Ex *iface, UINT index, PALETTEENTRY *entries)
{
   API9_DEVICE_METHOD(iface);
   const HRESULT result = check_palette(device, index);

   return FAILED(result) ? result
                         : api9_answer(device, entries, device->palettes[index].entries,
                                       sizeof(device->palettes->entries));
}

static HRESULT WINAPI
Device_SetCurrentTexturePalette(IDirect3DDevice9Ex *iface, UINT index)
{
   API9_DEVICE_METHOD(iface);
   const HRESULT result = check_palette(device, index);

   if (SUCCEEDED(result))
      device->current_palette = index;
   return result;
}

static HRESULT WINAPI
Device_GetCurrentTexturePalette(IDirect3DDevice9Ex *iface, UINT *index)
{
   API9_DEVICE_METHOD(iface);

   return api9_answer(device, index, &device->current_palette, sizeof(*index));
}

API9_ADD(SetPaletteEntries);
API9_ADD(GetPaletteEntries);
API9_ADD(SetCurrentTexturePalette);
API9_ADD(GetCurrentTexturePalette);
