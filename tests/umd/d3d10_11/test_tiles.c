/* SPDX-License-Identifier: MIT */

/* The calls on tiled resources and pools. What shaders and draws see of them is in tiled.test. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/ddi10_11.h"

#define TILE_B ((size_t)D3DWDDM1_3DDI_TILE_SIZE_IN_BYTES)
#define TILED  D3DWDDM1_3DDI_RESOURCE_MISC_TILED
#define POOL   D3DWDDM1_3DDI_RESOURCE_MISC_TILE_POOL
#define NONE   D3DWDDM_1_3DDI_TILE_RANGE_NULL
#define SKIP   D3DWDDM_1_3DDI_TILE_RANGE_SKIP
#define SINGLE D3DWDDM_1_3DDI_TILE_RANGE_REUSE_SINGLE_TILE
#define IN     D3DWDDM1_3DDI_TILE_COPY_LINEAR_BUFFER_TO_SWIZZLED_TILED_RESOURCE
#define OUT    D3DWDDM1_3DDI_TILE_COPY_SWIZZLED_TILED_RESOURCE_TO_LINEAR_BUFFER

#define AT(...)      (&(const D3DWDDM1_3DDI_TILED_RESOURCE_COORDINATE){__VA_ARGS__})
#define RUN(count)   (&(const D3DWDDM1_3DDI_TILE_REGION_SIZE){count})
#define BOX(w, h, d) (&(const D3DWDDM1_3DDI_TILE_REGION_SIZE){(w) * (h) * (d), TRUE, w, h, d})
#define LIST(...)    ((const UINT[]){__VA_ARGS__})

#define new_tiled(...) new_resource(.misc = TILED, __VA_ARGS__)

static const D3D10DDI_HRESOURCE no_pool;

static void
map(D3D10DDI_HRESOURCE resource, const D3DWDDM1_3DDI_TILED_RESOURCE_COORDINATE *start,
    const D3DWDDM1_3DDI_TILE_REGION_SIZE *size, D3D10DDI_HRESOURCE pool, UINT flags, UINT offset)
{
   DDI11(UpdateTileMappings, resource, 1, start, size, pool, 1, &flags, &offset, &size->NumTiles,
         0);
}

/* Every byte of its tile N is N + 1. */
static D3D10DDI_HRESOURCE
new_numbered_pool(UINT count, UINT misc)
{
   const D3D10DDI_HRESOURCE pool = new_buffer(.width = count * TILE_B, .misc = POOL | misc);
   const D3D10DDI_HRESOURCE window = new_buffer(.width = TILE_B, .misc = TILED);
   static uint8_t tile[TILE_B];

   for (UINT i = 0; i < count; i++) {
      map(window, AT(0), RUN(1), pool, 0, i);
      DDI11(UpdateTiles, window, AT(0), RUN(1), memset(tile, (int)i + 1, TILE_B), 0);
   }
   weft_destroy(device, window.pDrvPrivate);
   return pool;
}

/* The first tiles, as a letter for each: a for tile 0 of such a pool, and a dot for zeros. */
static void
expect_tiles(D3D10DDI_HRESOURCE resource, const char *letters)
{
   const UINT count = strlen(letters);
   const D3D10DDI_HRESOURCE buffer = new_buffer(.width = count * TILE_B + 4);

   DDI11(CopyTiles, resource, AT(0), RUN(count), buffer, 4, OUT);
   for (UINT i = 0; i < count; i++) {
      const uint8_t byte = letters[i] == '.' ? 0 : letters[i] - 'a' + 1;

      expect_bytes(buffer, 0, (i + 1) * TILE_B, 0, 0, ((uint8_t[]){byte, byte, byte, byte}), 4);
   }
}

D3D11_TEST(regions_and_ranges_need_not_line_up)
{
   static const D3DWDDM1_3DDI_TILED_RESOURCE_COORDINATE starts[] = {{1, 1}, {3, 3}, {0, 0, 0, 3}};
   static const D3DWDDM1_3DDI_TILE_REGION_SIZE sizes[] = {{6, TRUE, 2, 3, 1}, {4}, {2}};
   const D3D10DDI_HRESOURCE pool = new_numbered_pool(8, 0);
   const D3D10DDI_HRESOURCE texture =
      new_tiled(.format = RGBA8, .width = 512, .height = 512, .levels = 2, .layers = 2);

   map(texture, AT(0), RUN(40), pool, SINGLE, 7);
   DDI11(UpdateTileMappings, texture, 3, starts, sizes, pool, 6, LIST(0, SKIP, 0, NONE, SINGLE, 0),
         LIST(1, 99, 0, 99, 4, 5), LIST(3, 2, 0, 2, 3, 2), 0);
   expect_tiles(texture, "hhhh"
                         "hbch"
                         "hdhh"
                         "hh.."
                         "eeeh"
                         "hhhhhhhhhhhhhhhh"
                         "fghh");

   /* A box's depth goes through the layers. Missing sizes and counts are all 1. */
   map(texture, AT(1, 0, 0, 1), BOX(1, 2, 2), pool, 0, 0);
   DDI11(UpdateTileMappings, texture, 2, starts, NULL, pool, 2, NULL, LIST(6, 5), NULL, 0);
   expect_tiles(texture, "hhhhhgchhdhhhh.f"
                         "eaeb"
                         "hhhhhhhhhhhhhhhh"
                         "fchd");
}

D3D11_TEST(a_resource_maps_one_pool_at_a_time)
{
   const D3D10DDI_HRESOURCE first = new_numbered_pool(4, 0), second = new_numbered_pool(2, 0);
   const D3D10DDI_HRESOURCE buffer = new_buffer(.width = 4 * TILE_B, .misc = TILED);
   const D3D10DDI_HRESOURCE other = new_buffer(.width = 4 * TILE_B, .misc = TILED);

   map(buffer, AT(0), RUN(4), first, 0, 0);
   map(buffer, AT(1), RUN(1), no_pool, NONE, 0);
   expect_tiles(buffer, "a.cd");
   DDI11(CopyTileMappings, buffer, AT(1), buffer, AT(0), RUN(3), 0);
   expect_tiles(buffer, "aa.c");

   map(other, AT(2), RUN(2), second, 0, 0);
   DDI11(CopyTileMappings, other, AT(0), buffer, AT(3), RUN(1), 0);
   expect_tiles(other, "c...");
   map(buffer, AT(2), RUN(1), second, 0, 1);
   expect_tiles(buffer, "..b.");

   weft_destroy(device, first.pDrvPrivate);
   expect_tiles(other, "c...");
}

/* Section 5.9.2.2.2 */
D3D11_TEST(mappings_outlast_a_resize)
{
   const D3D10DDI_HRESOURCE pool = new_numbered_pool(4, 0);
   const D3D10DDI_HRESOURCE buffer = new_buffer(.width = 4 * TILE_B, .misc = TILED);

   map(buffer, AT(0), RUN(2), pool, 0, 2);
   DDI11(ResizeTilePool, pool, 0);
   DDI11(CopyTileMappings, buffer, AT(1), buffer, AT(0), RUN(2), 0);
   expect_tiles(buffer, "ccd.");
   expect_invalid(map(buffer, AT(3), RUN(1), pool, 0, 0), "pool");

   DDI11(ResizeTilePool, pool, 4096 * TILE_B);
   map(buffer, AT(3), RUN(1), pool, 0, 3);
   map(buffer, AT(0), RUN(1), pool, 0, 4095);
   expect_tiles(buffer, ".cdd");

   expect_invalid(DDI11(ResizeTilePool, pool, 100), "64 KiB");
   expect_failure(DDI11(ResizeTilePool, pool, UINT64_C(1) << 48), E_OUTOFMEMORY, "at most");
   expect_tiles(buffer, ".cdd");
}

D3D11_TEST(a_shared_pools_tiles_outlast_its_handle)
{
   const D3D10DDI_HRESOURCE pool = new_numbered_pool(2, D3D10_DDI_RESOURCE_MISC_SHARED);
   const D3D10DDI_HRESOURCE buffer = new_buffer(.width = 3 * TILE_B, .misc = TILED);

   map(buffer, AT(1), RUN(2), pool, 0, 0);
   expect_invalid(DDI11(ResizeTilePool, pool, TILE_B), "shared");
   weft_destroy(device, pool.pDrvPrivate);
   expect_tiles(buffer, ".ab");
}

/* Section 5.9.7.2: a level is packed if it is smaller than a tile along any axis. */
D3D11_TEST(small_levels_are_packed)
{
   static const struct {
      struct shape shape;
      UINT levels, tiles;
   } cases[] = {
      {{.format = RGBA8, .width = 256, .height = 256, .levels = 9}, 7, 1},
      {{.format = RGBA8, .width = 129, .height = 128}, 0, 0},
      {{.format = RGBA8, .width = 4096, .height = 64}, 1, 16},
      {{.format = DXGI_FORMAT_BC1_UNORM, .width = 1024, .height = 1024, .levels = 11}, 9, 1},
      {{D3D10DDIRESOURCE_TEXTURE3D, RGBA8, 64, 64, 32, 7}, 5, 1},
      {{D3D10DDIRESOURCE_BUFFER, .width = 100}, 0, 0},
   };

   for (size_t i = 0; i < sizeof(cases) / sizeof(*cases); i++) {
      struct shape shape = cases[i].shape;
      UINT levels, tiles;

      shape.misc = TILED;
      DDI11(GetMipPacking, new_resource_from(&shape), &levels, &tiles);
      assert_int_equal(levels, cases[i].levels);
      assert_int_equal(tiles, cases[i].tiles);
   }
}

static long
resident_kiB(void)
{
   FILE *status = fopen("/proc/self/status", "r");
   char line[256];
   long size = -1;

   assert_non_null(status);
   while (size < 0 && fgets(line, sizeof(line), status))
      size = strncmp(line, "VmRSS:", 6) == 0 ? strtol(line + 6, NULL, 10) : -1;
   fclose(status);
   return size;
}

/* Two of 2 TiB, and more separate mappings than a process may have. */
D3D11_TEST(what_is_not_mapped_takes_no_memory)
{
   const struct shape huge = {.format = RGBA8,
                              16384,
                              16384,
                              .layers = 2048,
                              .bind = D3D10_DDI_BIND_RENDER_TARGET,
                              .misc = TILED};
   const D3D10DDI_HRESOURCE corner = new_resource(.format = RGBA8, .width = 2, .height = 1);

   clear_to(target_view, RED);
   expect_pixel(0, 0, RED);

   const long before = resident_kiB();
   const D3D10DDI_HRESOURCE pool = new_buffer(.width = 1 << 30, .misc = POOL);
   const D3D10DDI_HRESOURCE from = new_resource_from(&huge), to = new_resource_from(&huge);
   const D3D10DDIARG_CREATERENDERTARGETVIEW view = {from, RGBA8, D3D10DDIRESOURCE_TEXTURE2D,
                                                    .Tex2D = {0, 0, 2048}};

   map(from, AT(0), RUN(100000), pool, SINGLE, 0);
   map(from, AT(127, 127, 0, 2047), RUN(1), pool, 0, 16383);
   map(to, AT(127, 127, 0, 2047), RUN(1), pool, 0, 1);
   clear_to(weft_create_render_target_view(device, &view), GREEN);
   DDI(ResourceCopy, to, from);
   map(from, AT(0), RUN(2048 * 128 * 128), no_pool, NONE, 0);

   DDI11(ResourceCopyRegion, corner, 0, 0, 0, 0, to, 2047,
         &(D3D10_DDI_BOX){16255, 16383, 0, 16257, 16384, 1}, 0);
   expect_words(corner, 0, TEXEL(GREEN));
   assert_in_range(resident_kiB(), 1, before + 16 * 1024L);
}

D3D11_TEST(wrong_tiled_resources_are_refused)
{
   static const struct {
      struct shape shape;
      const char *words;
   } cases[] = {
      {{D3D10DDIRESOURCE_TEXTURE1D, RGBA8, .misc = TILED}, "1D"},
      {{.format = DXGI_FORMAT_R32G32B32_FLOAT, .misc = TILED}, "cannot be tiled"},
      {{.format = DXGI_FORMAT_R24G8_TYPELESS, .misc = TILED}, "cannot be tiled"},
      {{.format = DXGI_FORMAT_R1_UNORM, .misc = TILED}, "cannot be tiled"},
      {{.format = RGBA8, .samples = 8, .misc = TILED}, "cannot be tiled"},
      {{.format = DXGI_FORMAT_R32G32B32A32_FLOAT, .samples = 4, .misc = TILED}, "cannot be tiled"},
      {{.format = RGBA8, .usage = D3D10_DDI_USAGE_STAGING, .misc = TILED}, "default usage"},
      {{.format = RGBA8, .misc = TILED | D3D10_DDI_RESOURCE_MISC_SHARED}, "shared"},
      {{.format = RGBA8, .misc = TILED, .data = "text"}, "initial data"},
      {{D3D10DDIRESOURCE_BUFFER, .bind = D3D10_DDI_BIND_VERTEX_BUFFER, .misc = TILED}, "bind"},
      {{.format = RGBA8, .misc = POOL}, "is a buffer"},
      {{D3D10DDIRESOURCE_BUFFER, .width = TILE_B, .misc = POOL | TILED}, "neither"},
      {{D3D10DDIRESOURCE_BUFFER, .width = 4096, .misc = POOL}, "64 KiB"},
   };

   for (size_t i = 0; i < sizeof(cases) / sizeof(*cases); i++)
      expect_invalid(new_resource_from(&cases[i].shape), cases[i].words);

   const D3D10DDI_HRESOURCE buffer =
      new_buffer(.width = 96, .bind = D3D10_DDI_BIND_SHADER_RESOURCE, .misc = TILED);
   expect_invalid(new_buffer_view(buffer, DXGI_FORMAT_R32G32B32_FLOAT, 0, 1, 0), "tiled buffer");
}

D3D11_TEST(a_wrong_call_on_tiles_does_nothing)
{
   const D3D10DDI_HRESOURCE pool = new_numbered_pool(4, 0), plain = new_buffer(.width = TILE_B);
   const D3D10DDI_HRESOURCE texture =
      new_tiled(.format = RGBA8, .width = 256, .height = 128, .levels = 3);

   map(texture, AT(0), RUN(3), pool, 0, 0);
   expect_invalid(map(plain, AT(0), RUN(1), pool, 0, 0), "not tiled");
   expect_invalid(map(texture, AT(0), RUN(1), plain, 0, 0), "holds a resource");
   expect_invalid(map(texture, AT(0), RUN(1), no_pool, 0, 0), "needs a pool");
   expect_invalid(map(texture, AT(0), RUN(2), pool, 0, 3), "leaves the pool");
   expect_invalid(map(texture, AT(0), RUN(2), pool, 0, UINT32_MAX), "leaves the pool");
   expect_invalid(map(texture, AT(0), RUN(1), pool, NONE | SKIP, 0), "flags");
   expect_invalid(map(texture, AT(2), RUN(1), pool, 0, 0), "outside");
   expect_invalid(map(texture, AT(0, 0, 0, 3), RUN(1), pool, 0, 0), "subresource");
   expect_invalid(map(texture, AT(1), RUN(3), pool, NONE, 0), "past");
   expect_invalid(map(texture, AT(1), BOX(2, 1, 1), pool, NONE, 0), "leaves the resource");
   expect_invalid(map(texture, AT(0), BOX(1, 1, 2), pool, NONE, 0), "leaves the resource");
   expect_invalid(map(texture, AT(0, 0, 0, 2), BOX(1, 1, 1), pool, NONE, 0), "packed");
   expect_invalid(
      DDI11(UpdateTileMappings, texture, 1, AT(0), RUN(2), pool, 1, LIST(NONE), NULL, NULL, 0),
      "differ");
   expect_invalid(DDI11(CopyTileMappings, texture, AT(0), texture, AT(1), RUN(3), 0), "past");
   expect_invalid(DDI11(CopyTileMappings, texture, AT(0), texture, AT(1), RUN(1), 2), "flags");
   expect_invalid(DDI11(CopyTiles, texture, AT(0), RUN(1), plain, 1, IN), "leave a buffer");
   expect_invalid(DDI11(CopyTiles, texture, AT(0), RUN(1), plain, UINT64_MAX, IN),
                  "leave a buffer");
   expect_invalid(DDI11(CopyTiles, texture, AT(0), RUN(1), plain, 0, IN | OUT), "flags");
   expect_invalid(DDI11(CopyTiles, texture, AT(0), RUN(1), pool, 0, IN), "tile pool");
   expect_invalid(DDI11(UpdateTiles, texture, AT(0), RUN(1), NULL, 0), "data");
   expect_invalid(DDI(ResourceCopy, plain, pool), "tile pool");
   DDI11(TiledResourceBarrier, D3D10DDI_HT_RESOURCE, NULL, D3D10DDI_HT_RESOURCE, NULL);
   expect_tiles(texture, "abc");
}
