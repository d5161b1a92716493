/* SPDX-License-Identifier: MIT */

/* The runtime's rules and defaults for tiled resources (§5.9). */

#include <string.h>

#include "support/api10_11.h"

#define TILE_B ((size_t)65536)
#define TILED  D3D11_RESOURCE_MISC_TILED
#define POOL   D3D11_RESOURCE_MISC_TILE_POOL

#define AT(...)    (&(const D3D11_TILED_RESOURCE_COORDINATE){__VA_ARGS__})
#define RUN(count) (&(const D3D11_TILE_REGION_SIZE){count})
#define LIST(...)  ((const UINT[]){__VA_ARGS__})

#define expect_refusal(call) assert_int_equal(call, E_INVALIDARG)

static ID3D11Device2 *device;
static ID3D11DeviceContext2 *context;

static int
set_up(void **state)
{
   rig_set_up(state);
   device = keep(rig_query(rig.device, &IID_ID3D11Device2));
   context = keep(rig_query(rig.context, &IID_ID3D11DeviceContext2));
   return 0;
}

static void *
new_tiles(UINT count, UINT misc)
{
   return CREATE(CreateBuffer, &(D3D11_BUFFER_DESC){count * TILE_B, .MiscFlags = misc}, NULL);
}

static D3D11_TEXTURE2D_DESC
tiled_desc(DXGI_FORMAT format, UINT side, UINT levels, UINT layers, UINT samples)
{
   return (D3D11_TEXTURE2D_DESC){side,
                                 side,
                                 levels,
                                 layers,
                                 format,
                                 {samples},
                                 .BindFlags = D3D11_BIND_SHADER_RESOURCE,
                                 .MiscFlags = TILED};
}

static void *
new_tiled(DXGI_FORMAT format, UINT side, UINT levels, UINT layers, UINT samples)
{
   const D3D11_TEXTURE2D_DESC desc = tiled_desc(format, side, levels, layers, samples);

   return CREATE(CreateTexture2D, &desc, NULL);
}

static void
fill_tile(ID3D11DeviceContext2 *on, void *resource, UINT x, char letter)
{
   static char tile[TILE_B];

   CALL(on, UpdateTiles, resource, AT(x), RUN(1), memset(tile, letter, TILE_B), 0);
   memset(tile, 0, TILE_B);
}

/* The first byte of each tile, with a dot for 0. */
static void
expect_tiles(void *resource, const char *letters)
{
   const UINT count = strlen(letters);
   const D3D11_BUFFER_DESC desc = {count * TILE_B, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ};
   void *staging = CREATE(CreateBuffer, &desc, NULL);
   D3D11_MAPPED_SUBRESOURCE mapped;
   char found[16] = "";

   CALL(context, CopyTiles, resource, AT(0), RUN(count), staging, 0,
        D3D11_TILE_COPY_SWIZZLED_TILED_RESOURCE_TO_LINEAR_BUFFER);
   assert_ok(CONTEXT(Map, staging, 0, D3D11_MAP_READ, 0, &mapped));
   for (UINT i = 0; i < count; i++)
      found[i] = (char)(((const char *)mapped.pData)[i * TILE_B] ?: '.');
   CONTEXT(Unmap, staging, 0);
   assert_string_equal(found, letters);
}

static void
caps_offer_tier_3(void **state)
{
   D3D11_FEATURE_DATA_D3D11_OPTIONS2 options;
   D3D11_FEATURE_DATA_FORMAT_SUPPORT2 plain = {RGBA8}, wide = {DXGI_FORMAT_R32G32B32_FLOAT};
   const UINT tiled = D3D11_CHECK_MULTISAMPLE_QUALITY_LEVELS_TILED_RESOURCE;

   assert_ok(DEVICE(CheckFeatureSupport, D3D11_FEATURE_D3D11_OPTIONS2, &options, sizeof(options)));
   assert_int_equal(options.TiledResourcesTier, D3D11_TILED_RESOURCES_TIER_3);
   assert_ok(DEVICE(CheckFeatureSupport, D3D11_FEATURE_FORMAT_SUPPORT2, &plain, sizeof(plain)));
   DEVICE(CheckFeatureSupport, D3D11_FEATURE_FORMAT_SUPPORT2, &wide, sizeof(wide));
   assert_true(plain.OutFormatSupport2 & ~wide.OutFormatSupport2 & D3D11_FORMAT_SUPPORT2_TILED);

   for (UINT samples = 1, levels; samples <= 16; samples *= 2) {
      assert_ok(CALL(device, CheckMultisampleQualityLevels1, RGBA8, samples, tiled, &levels));
      assert_int_equal(levels, samples == 1 || samples == 4);
      assert_ok(CALL(device, CheckMultisampleQualityLevels1, DXGI_FORMAT_R32G32B32A32_FLOAT,
                     samples, tiled, &levels));
      assert_int_equal(levels, samples == 1);
   }
}

static void
expect_shape(void *resource, const D3D11_TILE_SHAPE *expected)
{
   D3D11_TILE_SHAPE shape;

   CALL(device, GetResourceTiling, resource, NULL, NULL, &shape, NULL, 0, NULL);
   assert_memory_equal(&shape, expected, sizeof(shape));
}

/* §5.9.2.8 */
static void
tiles_have_the_standard_shapes(void **state)
{
   static const struct {
      DXGI_FORMAT format;
      D3D11_TILE_SHAPE flat, volume, multisampled;
   } rows[] = {
      {DXGI_FORMAT_R8_UNORM, {256, 256, 1}, {64, 32, 32}, {128, 128, 1}},
      {DXGI_FORMAT_R16_FLOAT, {256, 128, 1}, {32, 32, 32}, {128, 64, 1}},
      {RGBA8, {128, 128, 1}, {32, 32, 16}, {64, 64, 1}},
      {DXGI_FORMAT_R32G32_FLOAT, {128, 64, 1}, {32, 16, 16}, {64, 32, 1}},
      {DXGI_FORMAT_R32G32B32A32_UINT, {64, 64, 1}, {16, 16, 16}},
      {DXGI_FORMAT_BC4_UNORM, {512, 256, 1}, {128, 64, 16}},
      {DXGI_FORMAT_BC7_TYPELESS, {256, 256, 1}, {64, 64, 16}},
   };

   for (size_t i = 0; i < sizeof(rows) / sizeof(*rows); i++) {
      const D3D11_TEXTURE3D_DESC volume = {2048, 2048, 2048, 0, rows[i].format, .MiscFlags = TILED};

      expect_shape(new_tiled(rows[i].format, 16384, 1, 2048, 1), &rows[i].flat);
      expect_shape(CREATE(CreateTexture3D, &volume, NULL), &rows[i].volume);
      if (rows[i].multisampled.WidthInTexels)
         expect_shape(new_tiled(rows[i].format, 512, 1, 1, 4), &rows[i].multisampled);
   }
   expect_shape(new_tiles(1, TILED), &(D3D11_TILE_SHAPE){TILE_B, 1, 1});
   expect_shape(new_tiled(RGBA8, 64, 1, 1, 1), &(D3D11_TILE_SHAPE){0});
}

static void
the_tiling_lists_each_subresource(void **state)
{
   D3D11_SUBRESOURCE_TILING tilings[12];
   D3D11_PACKED_MIP_DESC packed;
   UINT total, count = 12;

   CALL(device, GetResourceTiling, new_tiled(RGBA8, 300, 0, 1, 1), &total, &packed, NULL, &count, 1,
        tilings);
   assert_int_equal(total, 9 + 4 + packed.NumTilesForPackedMips);
   assert_int_equal(count, 8);
   assert_int_equal(packed.NumStandardMips, 2);
   assert_int_equal(packed.NumPackedMips, 7);
   assert_int_equal(packed.StartTileIndexInOverallResource, 13);
   assert_memory_equal(tilings, ((D3D11_SUBRESOURCE_TILING[]){{2, 2, 1, 9}, {0, 0, 0, UINT32_MAX}}),
                       2 * sizeof(*tilings));

   count = 1;
   CALL(device, GetResourceTiling, new_tiled(RGBA8, 256, 2, 3, 1), &total, &packed, NULL, &count, 5,
        tilings);
   assert_int_equal(total, 15);
   assert_int_equal(packed.NumPackedMips | packed.StartTileIndexInOverallResource, 0);
   assert_memory_equal(tilings, (&(D3D11_SUBRESOURCE_TILING){1, 1, 1, 14}), sizeof(*tilings));
}

static void
missing_arrays_have_defaults(void **state)
{
   void *pool = new_tiles(4, POOL), *buffer = new_tiles(4, TILED);

   assert_ok(
      CALL(context, UpdateTileMappings, buffer, 1, NULL, NULL, pool, 1, NULL, LIST(0), NULL, 0));
   for (UINT i = 0; i < 4; i++)
      fill_tile(context, buffer, i, "abcd"[i]);
   expect_tiles(buffer, "abcd");

   assert_ok(
      CALL(context, UpdateTileMappings, buffer, 1, AT(1), NULL, pool, 1, NULL, LIST(3), NULL, 0));
   expect_tiles(buffer, "adcd");
   assert_ok(CALL(context, UpdateTileMappings, buffer, 1, NULL, RUN(3), pool, 3, NULL,
                  LIST(2, 0, 1), NULL, D3D11_TILE_MAPPING_NO_OVERWRITE));
   expect_tiles(buffer, "cabd");
   assert_ok(CALL(context, UpdateTileMappings, buffer, 1, NULL, NULL, NULL, 1,
                  LIST(D3D11_TILE_RANGE_NULL), NULL, NULL, 0));
   expect_tiles(buffer, "....");
}

static void
a_command_list_keeps_its_arguments(void **state)
{
   ID3D11Buffer *pool = new_tiles(0, POOL);
   void *buffer = new_tiles(3, TILED), *list;
   ID3D11DeviceContext2 *deferred;
   D3D11_BUFFER_DESC desc;
   UINT offset = 1;

   assert_ok(CALL(device, CreateDeferredContext2, 0, &deferred));
   keep(deferred);
   assert_ok(CALL(deferred, ResizeTilePool, pool, 2 * TILE_B));
   assert_ok(
      CALL(deferred, UpdateTileMappings, buffer, 1, AT(0), NULL, pool, 1, NULL, &offset, NULL, 0));
   offset = 99;
   fill_tile(deferred, buffer, 0, 'x');
   CALL(deferred, TiledResourceBarrier, buffer, NULL);
   assert_ok(CALL(deferred, CopyTileMappings, buffer, AT(2), buffer, AT(0), RUN(1), 0));
   assert_ok(CALL(deferred, FinishCommandList, FALSE, (ID3D11CommandList **)&list));

   expect_tiles(buffer, "...");
   CONTEXT(ExecuteCommandList, keep(list), TRUE);
   expect_tiles(buffer, "x.x");
   CALL(pool, GetDesc, &desc);
   assert_int_equal(desc.ByteWidth, 2 * TILE_B);
}

/* §5.9.2.5, §5.9.2.7 */
static void
a_released_pool_stays_shared(void **state)
{
   const D3D11_BUFFER_DESC desc = {TILE_B, .MiscFlags = POOL | D3D11_RESOURCE_MISC_SHARED};
   void *first = new_tiles(1, TILED), *second = new_tiles(1, TILED), *opened;
   ID3D11Buffer *pool;
   HANDLE handle;

   assert_ok(DEVICE(CreateBuffer, &desc, NULL, &pool));
   IDXGIResource *dxgi = rig_query(pool, &IID_IDXGIResource);
   assert_ok(CALL(dxgi, GetSharedHandle, &handle));
   RELEASE(dxgi);
   assert_ok(DEVICE(OpenSharedResource, handle, &IID_ID3D11Buffer, &opened));

   expect_refusal(CALL(context, ResizeTilePool, pool, 2 * TILE_B));
   assert_ok(
      CALL(context, UpdateTileMappings, first, 1, NULL, NULL, pool, 1, NULL, LIST(0), NULL, 0));
   assert_ok(
      CALL(context, UpdateTileMappings, second, 1, NULL, NULL, opened, 1, NULL, LIST(0), NULL, 0));
   RELEASE(pool);
   RELEASE(opened);
   fill_tile(context, first, 0, 's');
   expect_tiles(second, "s");
}

static void
wrong_calls_are_refused(void **state)
{
   const D3D11_TEXTURE2D_DESC packed_array = tiled_desc(RGBA8, 256, 3, 2, 1);
   void *pool = new_tiles(2, POOL), *buffer = new_tiles(2, TILED), *plain = new_tiles(2, 0);

   expect_refusal(DEVICE(CreateTexture2D, &packed_array, NULL, NULL));
   expect_refusal(DEVICE(CreateBuffer, &(D3D11_BUFFER_DESC){100, .MiscFlags = POOL}, NULL, NULL));
   expect_refusal(
      DEVICE(CreateBuffer, &(D3D11_BUFFER_DESC){TILE_B, .MiscFlags = POOL | TILED}, NULL, NULL));
   expect_refusal(
      DEVICE(CreateBuffer,
             &(D3D11_BUFFER_DESC){16, .BindFlags = D3D11_BIND_CONSTANT_BUFFER, .MiscFlags = TILED},
             NULL, NULL));

   assert_ok(
      CALL(context, UpdateTileMappings, buffer, 1, NULL, NULL, pool, 1, NULL, LIST(0), NULL, 0));
   fill_tile(context, buffer, 1, 'k');
#define UPDATE(...) expect_refusal(CALL(context, UpdateTileMappings, __VA_ARGS__))
   UPDATE(NULL, 1, NULL, NULL, pool, 1, NULL, LIST(0), NULL, 0);
   UPDATE(plain, 1, NULL, NULL, pool, 1, NULL, LIST(0), NULL, 0);
   UPDATE(buffer, 1, NULL, NULL, plain, 1, NULL, LIST(0), NULL, 0);
   UPDATE(buffer, 1, NULL, NULL, NULL, 1, NULL, LIST(0), NULL, 0);
   UPDATE(buffer, 2, NULL, NULL, pool, 1, NULL, LIST(0), NULL, 0);
   UPDATE(buffer, 1, NULL, NULL, pool, 1, NULL, NULL, NULL, 0);
   UPDATE(buffer, 1, NULL, NULL, pool, 1, NULL, LIST(1), NULL, 0);
   UPDATE(buffer, 1, NULL, NULL, pool, 1, NULL, LIST(0), LIST(1), 0);
   UPDATE(buffer, 1, NULL, NULL, pool, 1, LIST(8), LIST(0), NULL, 0);
   UPDATE(buffer, 1, NULL, NULL, pool, 1, NULL, LIST(0), NULL, 2);
   expect_refusal(CALL(context, CopyTileMappings, buffer, AT(1), plain, AT(0), RUN(1), 0));
   expect_refusal(CALL(context, CopyTileMappings, buffer, AT(1), buffer, AT(0), RUN(2), 0));
   expect_refusal(CALL(context, CopyTileMappings, buffer, AT(1), buffer, NULL, RUN(1), 0));
   expect_refusal(CALL(context, ResizeTilePool, pool, 1));
   expect_refusal(CALL(context, ResizeTilePool, buffer, TILE_B));
   assert_int_equal(CALL(context, ResizeTilePool, pool, UINT64_C(1) << 40), E_OUTOFMEMORY);

   CALL(context, UpdateTiles, buffer, AT(1), RUN(2), "", 0);
   CALL(context, CopyTiles, buffer, AT(1), RUN(1), NULL, 0, 2);
   CALL(context, TiledResourceBarrier, (void *)rig.target_view, (void *)context);
   CONTEXT(CopyResource, pool, plain);
   expect_tiles(buffer, ".k");
   assert_ok(DEVICE(GetDeviceRemovedReason));
}

static void
an_earlier_failure_is_not_theirs(void **state)
{
   void *pool = new_tiles(1, POOL), *buffer = new_tiles(2, TILED), *twin = new_tiles(2, TILED);
   const D3D11_BUFFER_DESC huge = {(1u << 30) + 16, .BindFlags = D3D11_BIND_VERTEX_BUFFER};
   ID3D11Buffer *none;

   assert_true(FAILED(DEVICE(CreateBuffer, &huge, NULL, &none)));
   assert_ok(CALL(context, ResizeTilePool, pool, 2 * TILE_B));
   assert_true(FAILED(DEVICE(CreateBuffer, &huge, NULL, &none)));
   assert_ok(CALL(context, UpdateTileMappings, buffer, 1, AT(0), RUN(2), pool, 1, NULL, LIST(0),
                  LIST(2), 0));
   assert_true(FAILED(DEVICE(CreateBuffer, &huge, NULL, &none)));
   assert_ok(CALL(context, CopyTileMappings, twin, AT(0), buffer, AT(0), RUN(2), 0));
   fill_tile(context, buffer, 1, 'a');
   expect_tiles(twin, ".a");
}

int
main(void)
{
#define TILED_CASE(name) cmocka_unit_test_setup_teardown(name, set_up, rig_tear_down)
   const struct CMUnitTest tests[] = {
      TILED_CASE(caps_offer_tier_3),
      TILED_CASE(tiles_have_the_standard_shapes),
      TILED_CASE(the_tiling_lists_each_subresource),
      TILED_CASE(missing_arrays_have_defaults),
      TILED_CASE(a_command_list_keeps_its_arguments),
      TILED_CASE(a_released_pool_stays_shared),
      TILED_CASE(wrong_calls_are_refused),
      TILED_CASE(an_earlier_failure_is_not_theirs),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
