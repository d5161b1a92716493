/* SPDX-License-Identifier: MIT */

/* Bad calls are refused and change nothing; so is what lies past the limits of docs/limits.md. */

#include "support/api9.h"

#include "support/memory_cap.h"

static void
expect_usable(void)
{
   draw_color(GREEN, 0);
   expect_center(GREEN);
}

/* In falling order, which costs a sorted array the square of the count. */
static void
lights_end_at_65536(void **state)
{
   IDirect3DStateBlock9 *block;
   BOOL enabled;

   CALL(BeginStateBlock);
   CALL(LightEnable, 0, TRUE);
   CALL(EndStateBlock, &block);
   keep(block);

   for (DWORD i = 0; i < 65536; i++)
      CALL(LightEnable, ~i, i == 1000);
   assert_result(TRY(LightEnable, 0, TRUE), E_OUTOFMEMORY);
   assert_result(IDirect3DStateBlock9_Apply(block), E_OUTOFMEMORY);
   INVALID(TRY(GetLightEnable, 0, &enabled));
   CALL(GetLightEnable, ~1000u, &enabled);
   assert_true(enabled);
   expect_usable();
}

static void
palettes_end_at_65536(void **state)
{
   PALETTEENTRY entries[256], read[256];

   for (UINT i = 0; i < ARRAYSIZE(entries); i++)
      entries[i] = (PALETTEENTRY){i, 1, 2, 0xff};
   INVALID(TRY(SetPaletteEntries, 65536, entries));
   CALL(SetPaletteEntries, 65535, entries);
   CALL(GetPaletteEntries, 65535, read);
   assert_memory_equal(read, entries, sizeof(read));
   INVALID(TRY(GetPaletteEntries, 65534, read));
}

static void
resources_past_their_size_in_any_pool(void **state)
{
   IDirect3DTexture9 *texture;
   IDirect3DVolumeTexture9 *volume;
   IDirect3DVertexBuffer9 *buffer;

   for (D3DPOOL pool = D3DPOOL_DEFAULT; pool <= D3DPOOL_SCRATCH; pool++) {
      INVALID(TRY(CreateTexture, 16385, 16384, 1, 0, D3DFMT_L8, pool, &texture, NULL));
      INVALID(TRY(CreateVolumeTexture, 1, 1, 2049, 1, 0, D3DFMT_L8, pool, &volume, NULL));
      INVALID(TRY(CreateVertexBuffer, (1u << 30) + 1, 0, 0, pool, &buffer, NULL));
      assert_result(
         TRY(CreateVolumeTexture, 2048, 2048, 2048, 1, 0, D3DFMT_L8, pool, &volume, NULL),
         pool == D3DPOOL_DEFAULT ? D3DERR_OUTOFVIDEOMEMORY : E_OUTOFMEMORY);
   }
   expect_usable();
}

static void
refused_stride_leaves_the_stream_alone(void **state)
{
   IDirect3DVertexBuffer9 *first = new_buffer("abc", 4, 0), *bound;
   UINT offset_B, stride_B;

   CALL(SetStreamSource, 0, first, 0, 4);
   INVALID(TRY(SetStreamSource, 0, new_buffer("abc", 4, 0), 0, 65536));
   CALL(GetStreamSource, 0, &bound, &offset_B, &stride_B);
   assert_ptr_equal(keep(bound), first);
   assert_int_equal(stride_B, 4);
}

static void
draws_without_a_meaning(void **state)
{
   const float vertices[3][3] = {{0}};
   const WORD indices[] = {0, 1, 2};
   IDirect3DVertexDeclaration9 *empty;

   CALL(SetFVF, D3DFVF_XYZ);
   INVALID(TRY(DrawIndexedPrimitiveUP, D3DPT_TRIANGLELIST, 0, 3, 1, indices, D3DFMT_UNKNOWN,
               vertices, sizeof(*vertices)));
   INVALID(TRY(DrawPrimitiveUP, 0, 1, vertices, sizeof(*vertices)));
   INVALID(TRY(DrawPrimitiveUP, D3DPT_POINTLIST, 5592406, vertices, sizeof(*vertices)));

   CALL(CreateVertexDeclaration, &(D3DVERTEXELEMENT9)D3DDECL_END(), &empty);
   INVALID(TRY(ProcessVertices, 0, 0, UINT32_MAX, new_buffer("abc", 4, 0), keep(empty), 0));
   expect_usable();
}

static void
null_arguments(void **state)
{
   IDirect3DTexture9 *texture = new_texture(1, 1, 1, 0, D3DFMT_L8, D3DPOOL_MANAGED);
   IDirect3DSurface9 *surface;
   DWORD size_B = 0;
   void *other;

   OK(IDirect3DTexture9_SetPrivateData(texture, &(GUID){1}, "abc", 4, 0));
   INVALID(IDirect3DTexture9_SetPrivateData(texture, NULL, "abc", 4, 0));
   INVALID(IDirect3DTexture9_GetPrivateData(texture, NULL, NULL, &size_B));
   INVALID(IDirect3DTexture9_FreePrivateData(texture, NULL));
   INVALID(IDirect3DTexture9_GetDevice(texture, NULL));
   INVALID(IDirect3DTexture9_GetLevelDesc(texture, 0, NULL));
   INVALID(IDirect3DTexture9_GetSurfaceLevel(texture, 0, NULL));
   INVALID(IDirect3DTexture9_LockRect(texture, 0, NULL, NULL, 0));
   OK(IDirect3DTexture9_GetSurfaceLevel(texture, 0, &surface));
   keep(surface);
   assert_result(IDirect3DSurface9_QueryInterface(surface, NULL, &other), E_INVALIDARG);

   INVALID(TRY(GetDirect3D, NULL));
   INVALID(TRY(GetDeviceCaps, NULL));
   INVALID(TRY(GetDisplayMode, 0, NULL));
   INVALID(TRY(GetSwapChain, 0, NULL));
   INVALID(TRY(GetBackBuffer, 0, 0, D3DBACKBUFFER_TYPE_MONO, NULL));
   INVALID(TRY(GetFrontBufferData, 0, NULL));
   INVALID(TRY(GetRenderTarget, 0, NULL));
   INVALID(TRY(GetRenderState, D3DRS_ZENABLE, NULL));
   INVALID(TRY(GetTexture, 0, NULL));
   INVALID(TRY(SetTransform, D3DTS_VIEW, NULL));
   INVALID(TRY(MultiplyTransform, D3DTS_VIEW, NULL));
   INVALID(TRY(SetViewport, NULL));
   INVALID(TRY(SetLight, 0, NULL));
   INVALID(TRY(SetClipStatus, NULL));
   INVALID(TRY(SetPixelShaderConstantF, 0, NULL, 1));
   INVALID(TRY(SetCursorProperties, 0, 0, NULL));
   INVALID(TRY(CreateAdditionalSwapChain, NULL, NULL));
   INVALID(TRY(CreateTexture, 1, 1, 1, 0, D3DFMT_L8, D3DPOOL_MANAGED, NULL, NULL));
   INVALID(TRY(CreateOffscreenPlainSurface, 1, 1, D3DFMT_L8, D3DPOOL_DEFAULT, NULL, NULL));
   INVALID(TRY(CreateIndexBuffer, 2, 0, D3DFMT_INDEX16, D3DPOOL_DEFAULT, NULL, NULL));
   INVALID(TRY(CreateVertexDeclaration, NULL, NULL));
   INVALID(TRY(CreateVertexShader, NULL, NULL));
   INVALID(TRY(CreateStateBlock, D3DSBT_ALL, NULL));
   INVALID(TRY(UpdateTexture, NULL, NULL));
   INVALID(TRY(StretchRect, NULL, NULL, NULL, NULL, D3DTEXF_NONE));
   INVALID(TRY(DrawPrimitiveUP, D3DPT_POINTLIST, 1, NULL, 4));
   INVALID(TRY(ProcessVertices, 0, 0, 1, NULL, NULL, 0));
   INVALID(TRY(ValidateDevice, NULL));
   expect_usable();
}

static void
objects_of_another_device(void **state)
{
   IDirect3DTexture9 *texture =
      new_texture(4, 4, 1, D3DUSAGE_RENDERTARGET, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT);
   IDirect3DSurface9 *surface = level_of(texture, 0);
   IDirect3DVertexBuffer9 *buffer = new_buffer("abc", 4, D3DFVF_DIFFUSE);

   keep(device);
   open_device(state);
   INVALID(TRY(SetTexture, 0, (IDirect3DBaseTexture9 *)texture));
   INVALID(TRY(SetRenderTarget, 0, surface));
   INVALID(TRY(ColorFill, surface, NULL, RED));
   INVALID(TRY(SetStreamSource, 0, buffer, 0, 4));
   INVALID(TRY(ProcessVertices, 0, 0, 1, buffer, NULL, 0));
   expect_usable();
}

/* The last case's cap would count against this one's device. */
static int
open_capped(void **state)
{
   return !cap_memory(1ull << 40) || open_device(state) || !cap_memory(256 << 20);
}

#define CAPPED(test) cmocka_unit_test_setup_teardown(test, open_capped, close_device)

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      CAPPED(lights_end_at_65536),
      CAPPED(palettes_end_at_65536),
      CAPPED(resources_past_their_size_in_any_pool),
      CAPPED(refused_stride_leaves_the_stream_alone),
      CAPPED(draws_without_a_meaning),
      CAPPED(null_arguments),
      CAPPED(objects_of_another_device),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
