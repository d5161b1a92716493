/* SPDX-License-Identifier: MIT */

/* Palettes, the rarer uses of depth, and software vertex processing. */

#include "support/api9.h"

#define NVDB MAKEFOURCC('N', 'V', 'D', 'B')

static void
set_palette(UINT index, D3DCOLOR first, D3DCOLOR last)
{
   PALETTEENTRY entries[256] = {{first >> 16, first >> 8, first, first >> 24},
                                [255] = {last >> 16, last >> 8, last, last >> 24}};

   CALL(SetPaletteEntries, index, entries);
}

static void
colors_are_filtered_and_indices_are_not(void **state)
{
   IDirect3DTexture9 *texture = new_texture(2, 1, 1, 0, D3DFMT_P8, D3DPOOL_MANAGED);

   write_level(texture, 0, (BYTE[]){0, 255}, 2);
   bind_texture(texture);
   draw_sample(0.25f, 0, 0);
   expect_center(WHITE);

   set_palette(0, 0x00ff0000, 0xff0000ff);
   set_filters(D3DTEXF_LINEAR, D3DTEXF_NONE);
   draw_sample(0.5f, 0, 0);
   expect_pixel(8, 8, 0x80800080, 1);

   write_level(texture, 0, (BYTE[]){255, 255}, 2);
   draw_sample(0.5f, 0, 0);
   expect_center(BLUE);
}

static void
draw_column(LONG x)
{
   CALL(SetScissorRect, &(RECT){x, 0, x + 1, SIDE});
   draw_sample(0, 0, 0);
}

static void
each_draw_keeps_the_palette_that_it_had(void **state)
{
   IDirect3DTexture9 *texture = new_texture(1, 1, 1, 0, D3DFMT_A8P8, D3DPOOL_MANAGED);
   IDirect3DStateBlock9 *block;

   write_level(texture, 0, (BYTE[]){255, 0x40}, 2);
   bind_texture(texture);
   STATE(SCISSORTESTENABLE, TRUE);
   set_palette(0, 0, RED);
   set_palette(7, 0, GREEN);
   CALL(CreateStateBlock, D3DSBT_ALL, &block);

   draw_column(0);
   CALL(SetCurrentTexturePalette, 7);
   draw_column(1);
   set_palette(7, 0, BLUE);
   draw_column(2);
   keep(block);
   OK(IDirect3DStateBlock9_Apply(block));
   CALL(EvictManagedResources);
   draw_column(3);

   for (UINT x = 0; x < 4; x++)
      expect_pixel(x, 0, ((D3DCOLOR[]){0x40ff0000, 0x4000ff00, 0x400000ff, 0x40ff0000})[x], 0);
}

static void
bounds_test_the_depth_that_is_there(void **state)
{
   for (LONG x = 0; x < 4; x++)
      CALL(Clear, 1, &(D3DRECT){x, 0, x + 1, SIDE}, D3DCLEAR_ZBUFFER, 0, 0.1f * (x + 1), 0);
   STATE(ZFUNC, D3DCMP_ALWAYS);
   STATE(ADAPTIVETESS_X, NVDB);
   STATE(ADAPTIVETESS_Z, float_bits(0.1f * 2));
   STATE(ADAPTIVETESS_W, float_bits(0.1f * 3));
   draw_color(GREEN, 0.9f);
   draw_color(RED, 0.25f);
   for (UINT x = 0; x < 4; x++)
      expect_pixel(x, 0, x == 1 || x == 2 ? GREEN : BLACK, 0);

   STATE(ADAPTIVETESS_X, 0);
   draw_color(BLUE, 0.9f);
   expect_pixel(0, 0, BLUE, 0);
}

static void
each_level_is_a_depth_buffer(void **state)
{
   IDirect3DTexture9 *texture = new_texture(2 * SIDE, 2 * SIDE, 2, D3DUSAGE_DEPTHSTENCIL,
                                            MAKEFOURCC('I', 'N', 'T', 'Z'), D3DPOOL_DEFAULT);

   for (UINT level = 0; level < 2; level++) {
      CALL(SetDepthStencilSurface, level_of(texture, level));
      CALL(Clear, 0, NULL, D3DCLEAR_ZBUFFER, 0, level ? 1 : 0.2f, 0);
   }
   draw_color(GREEN, 0.6f);
   expect_center(GREEN);

   CALL(SetDepthStencilSurface, NULL);
   bind_texture(texture);
   set_filters(D3DTEXF_POINT, D3DTEXF_POINT);
   for (UINT level = 0; level < 2; level++) {
      CALL(SetSamplerState, 0, D3DSAMP_MAXMIPLEVEL, level);
      draw_sample(0.1f, 0.1f, 0);
      expect_center(level ? 0x99999999 : 0x33333333);
   }
}

static IDirect3DSurface9 *
new_plain(D3DFORMAT format, D3DPOOL pool)
{
   IDirect3DSurface9 *surface;

   CALL(CreateOffscreenPlainSurface, SIDE, SIDE, format, pool, &surface, NULL);
   return keep(surface);
}

static void
exchange_first_texel(IDirect3DSurface9 *surface, void *texel, size_t size_B, bool writes)
{
   D3DLOCKED_RECT locked;

   OK(IDirect3DSurface9_LockRect(surface, &locked, NULL, 0));
   memcpy(writes ? locked.pBits : texel, writes ? texel : locked.pBits, size_B);
   OK(IDirect3DSurface9_UnlockRect(surface));
}

static void
expect_copied(IDirect3DSurface9 *depth, D3DFORMAT format, size_t size_B, uint32_t expected)
{
   for (D3DPOOL pool = D3DPOOL_DEFAULT; pool <= D3DPOOL_SYSTEMMEM; pool += 2) {
      IDirect3DSurface9 *surface = new_plain(format, pool);
      uint32_t texel = 0;

      CALL(UpdateSurface, depth, &(RECT){3, 5, 4, 6}, surface, NULL);
      exchange_first_texel(surface, &texel, size_B, false);
      assert_int_equal(texel, expected);
   }
}

static void
lockable_formats_read_and_write_a_depth_buffer(void **state)
{
   IDirect3DSurface9 *depth, *shallow, *source = new_plain(D3DFMT_D32_LOCKABLE, D3DPOOL_SYSTEMMEM);

   CALL(GetDepthStencilSurface, &depth);
   CALL(Clear, 0, NULL, D3DCLEAR_STENCIL, 0, 0, 0x5a);
   exchange_first_texel(source, &(uint32_t){0x123456ff}, 4, true);
   CALL(UpdateSurface, source, &(RECT){0, 0, 1, 1}, keep(depth), &(POINT){3, 5});

   expect_copied(depth, D3DFMT_D32_LOCKABLE, 4, 0x12345612);
   expect_copied(depth, D3DFMT_D16_LOCKABLE, 2, 0x1234);
   expect_copied(depth, D3DFMT_D32F_LOCKABLE, 4, float_bits(0x12345612 / 4294967295.0));
   expect_copied(depth, D3DFMT_S8_LOCKABLE, 1, 0x5a);
   draw_color(GREEN, 0.5f);
   expect_pixel(3, 5, BLACK, 0);
   expect_pixel(4, 5, GREEN, 0);

   CALL(CreateDepthStencilSurface, SIDE, SIDE, D3DFMT_D16, 0, 0, FALSE, &shallow, NULL);
   INVALID(TRY(UpdateSurface, keep(shallow), NULL, new_plain(D3DFMT_S8_LOCKABLE, D3DPOOL_SYSTEMMEM),
               NULL));
   INVALID(TRY(UpdateSurface, shallow, NULL, depth, NULL));
   INVALID(TRY(UpdateSurface, source, NULL, new_plain(D3DFMT_D32_LOCKABLE, D3DPOOL_DEFAULT), NULL));
   INVALID(TRY(UpdateSurface, depth, NULL, new_plain(D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM), NULL));
}

static void
software_has_2048_integers_and_booleans(void **state)
{
   D3DPRESENT_PARAMETERS parameters = usual_parameters();
   IDirect3DStateBlock9 *block;
   IDirect3D9 *factory;

   INVALID(TRY(SetVertexShaderConstantB, 16, &(BOOL){TRUE}, 1));
   CALL(GetDirect3D, &factory);
   keep(device);
   keep(factory);
   OK(IDirect3D9_CreateDevice(factory, 0, D3DDEVTYPE_HAL, NULL, D3DCREATE_SOFTWARE_VERTEXPROCESSING,
                              &parameters, (IDirect3DDevice9 **)&device));
   CALL(Clear, 0, NULL, D3DCLEAR_ZBUFFER, 0, 1, 0);

   set_vertex_shader(
      "vs_2_sw\ndcl_position v0\nmov oPos, v0\nmov r0, c0\nif b2047\nrep i2047\nadd r0, r0, c8191\nendrep\nendif\nmov oD0, r0");
   INVALID(TRY(SetVertexShaderConstantI, 2047, (int[8]){0}, 2));
   CALL(SetVertexShaderConstantI, 2047, (int[4]){1024}, 1);
   CALL(SetVertexShaderConstantB, 2047, &(BOOL){TRUE}, 1);
   CALL(SetVertexShaderConstantF, 8191, (float[]){0, 1.0f / 1024, 0, 1}, 1);
   CALL(CreateStateBlock, D3DSBT_VERTEXSTATE, &block);
   CALL(SetVertexShaderConstantB, 2047, &(BOOL){FALSE}, 1);
   draw_corners(RED, 0);
   expect_center(0);

   keep(block);
   OK(IDirect3DStateBlock9_Apply(block));
   draw_corners(RED, 0);
   expect_center(GREEN);
}

struct processed {
   float position[4];
   D3DCOLOR colors[2];
   float coordinates[3];
};

static void
expect_processed(DWORD flags, D3DCOLOR diffuse, D3DCOLOR specular, float u, float w)
{
   const struct processed before = {{0}, {BLUE, BLUE}, {7, 7, 7}}, *after;
   IDirect3DVertexBuffer9 *buffer = new_buffer(&before, sizeof(before),
                                               D3DFVF_XYZRHW | D3DFVF_DIFFUSE | D3DFVF_SPECULAR |
                                                  D3DFVF_TEX1 | D3DFVF_TEXCOORDSIZE3(0));

   CALL(ProcessVertices, 0, 0, 1, buffer, NULL, flags);
   OK(IDirect3DVertexBuffer9_Lock(buffer, 0, 0, (void **)&after, D3DLOCK_READONLY));
   assert_true(after->position[0] == SIDE / 2.0f);
   assert_int_equal(after->colors[0], diffuse);
   assert_int_equal(after->colors[1], specular);
   assert_true(after->coordinates[0] == u && after->coordinates[2] == w);
   OK(IDirect3DVertexBuffer9_Unlock(buffer));
}

static void
processing_leaves_what_nothing_writes(void **state)
{
   const float source[] = {0, 0, 0, 2, 3};

   CALL(SetFVF, D3DFVF_XYZ | D3DFVF_TEX1);
   CALL(SetStreamSource, 0, new_buffer(source, sizeof(source), 0), 0, sizeof(source));
   STATE(LIGHTING, FALSE);
   expect_processed(0, WHITE, 0, 2, 7);

   set_vertex_shader(
      "vs_1_1\ndcl_position v0\ndcl_texcoord v1\nmov oPos, v0\nmov oD1, v1\nmov oT0.xy, v1.y");
   expect_processed(0, WHITE, 0xffffff00, 3, 0);
   expect_processed(D3DPV_DONOTCOPYDATA, BLUE, 0xffffff00, 3, 7);

   set_vertex_shader(
      "vs_3_0\ndcl_position v0\ndcl_position o0\ndcl_color o1\nmov o0, v0\nmov o1, v0");
   expect_processed(D3DPV_DONOTCOPYDATA, BLACK, BLUE, 7, 7);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      TEST(colors_are_filtered_and_indices_are_not),
      TEST(each_draw_keeps_the_palette_that_it_had),
      TEST(bounds_test_the_depth_that_is_there),
      TEST(each_level_is_a_depth_buffer),
      EX_TEST(lockable_formats_read_and_write_a_depth_buffer),
      TEST(software_has_2048_integers_and_booleans),
      TEST(processing_leaves_what_nothing_writes),
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
