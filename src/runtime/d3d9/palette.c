/* SPDX-License-Identifier: MIT */

#include "runtime/d3d9/device.h"

#include <stdlib.h>
#include <string.h>

#define MAX_PALETTES 65536

/* An entry's flags are its alpha. */
static HRESULT
send_entries(struct api9_device *device, UINT index, const PALETTEENTRY *entries)
{
   D3DCOLOR colors[COM_COUNT(device->palettes->entries)];

   for (size_t i = 0; i < COM_COUNT(colors); i++)
      colors[i] = (DWORD)entries[i].peFlags << 24 | entries[i].peRed << 16 |
                  entries[i].peGreen << 8 | entries[i].peBlue;

   return device->ddi->pfnUpdatePalette(
      device->handle, &(D3DDDIARG_UPDATEPALETTE){api9_palette_handle(index), 0, COM_COUNT(colors)},
      colors);
}

static HRESULT WINAPI
Device_SetPaletteEntries(IDirect3DDevice9Ex *iface, UINT index, const PALETTEENTRY *entries)
{
   API9_DEVICE_METHOD(iface);
   const UINT count = device->palette_count;

   if (!entries || index >= MAX_PALETTES)
      return api9_invalid(device, "the entries are null, or palette %u is out of range", index);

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
   return api9_result(device, send_entries(device, index, entries));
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

   return FAILED(result) ? result : api9_state_set(device, api9_slot(API9_PALETTE, 0), &index);
}

static HRESULT WINAPI
Device_GetCurrentTexturePalette(IDirect3DDevice9Ex *iface, UINT *index)
{
   API9_DEVICE_METHOD(iface);

   return api9_state_get(device, api9_slot(API9_PALETTE, 0), index);
}

API9_ADD(SetPaletteEntries);
API9_ADD(GetPaletteEntries);
API9_ADD(SetCurrentTexturePalette);
API9_ADD(GetCurrentTexturePalette);
