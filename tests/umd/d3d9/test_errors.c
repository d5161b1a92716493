/* SPDX-License-Identifier: MIT */

/* Bad calls name their fault and leave the device usable; bad states have a meaning. */

#include <stdlib.h>

#include "support/ddi9.h"

static void
expect_usable(void)
{
   draw_quad(0, GREEN);
   expect_center(GREEN, 0);
}

static void
handles_that_are_stale_invented_or_of_another_type(void **state)
{
   HANDLE stale = new_image(D3DDDIFMT_L8, {.Texture = 1}, 1, 1);

   CALL(DestroyResource, stale);
   new_image(D3DDDIFMT_L8, {.Texture = 1}, 1, 1);

   const HANDLE handles[] = {stale, &stale, (HANDLE)UINTPTR_MAX};
   for (unsigned i = 0; i < COUNT(handles); i++) {
      HANDLE bad = handles[i];

      expect_invalid(TRY(SetTexture, 0, bad), "handle of a texture");
      expect_invalid(TRY(DestroyResource, bad), "handle");
      expect_invalid(TRY(SetRenderTarget, &(D3DDDIARG_SETRENDERTARGET){0, bad}), "handle");
      expect_invalid(TRY(SetStreamSource, &(D3DDDIARG_SETSTREAMSOURCE){0, bad}), "handle");
      expect_invalid(TRY(Lock, &(D3DDDIARG_LOCK){bad}), "handle");
      expect_invalid(TRY(Present, &(D3DDDIARG_PRESENT){bad}), "handle");
      expect_invalid(TRY(SetPriority, &(D3DDDIARG_SETPRIORITY){bad}), "handle");
      expect_invalid(TRY(OpenResource, &(D3DDDIARG_OPENRESOURCE){.hResource = bad}), "shared");
      expect_invalid(TRY(ResolveSharedResource, &(D3DDDIARG_RESOLVESHAREDRESOURCE){bad}), "handle");
      expect_invalid(TRY(QueryResourceResidency, &(D3DDDIARG_QUERYRESOURCERESIDENCY){&bad, 1}),
                     "handle");
   }
   expect_invalid(TRY(SetPixelShader, target), "pixel shader");
   expect_invalid(TRY(DeleteVertexShaderFunc, target), "vertex shader");
   expect_invalid(TRY(DestroyQuery, target), "query");
   expect_invalid(TRY(SetIndices, &(D3DDDIARG_SETINDICES){target, 2}), "not a buffer");
   expect_invalid(TRY(SetDepthStencil, &(D3DDDIARG_SETDEPTHSTENCIL){target}), "not a depth buffer");
   expect_usable();
}

static void
rectangles_that_leave_the_surface(void **state)
{
   static const RECT rects[] = {{-1, 0, 4, 4},
                                {0, 0, 17, 4},
                                {4, 4, 4, 8},
                                {8, 8, 4, 4},
                                {INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX}};

   for (unsigned i = 0; i < COUNT(rects); i++) {
      expect_invalid(TRY(ColorFill, &(D3DDDIARG_COLORFILL){target, 0, rects[i]}), "rectangle");
      expect_invalid(TRY(Blt, &(D3DDDIARG_BLT){target, 0, rects[i], target, 0, {0, 0, 1, 1}}),
                     "source");
      expect_invalid(TRY(Blt, &(D3DDDIARG_BLT){target, 0, {0, 0, 1, 1}, target, 0, rects[i]}),
                     "destination");
      expect_invalid(TRY(Lock, &(D3DDDIARG_LOCK){target, .Area = rects[i], .Flags.AreaValid = 1}),
                     "16x16");
   }
   expect_invalid(TRY(Lock, &(D3DDDIARG_LOCK){target, 1}), "subresource 1");
   expect_invalid(TRY(Unlock, &(D3DDDIARG_UNLOCK){target}), "not locked");
   expect_center(BACKGROUND, 0);
   expect_usable();
}

static void
counts_and_indices_out_of_range(void **state)
{
   HANDLE buffer = weft_d3d9_create_buffer(device, D3DDDIFMT_INDEX16, 8, NULL);

   expect_invalid(TRY(DrawPrimitive, &(D3DDDIARG_DRAWPRIMITIVE){D3DPT_POINTLIST, 0, 1}, NULL),
                  "declaration");
   use_vertex_layout(false);
   CALL(SetIndicesUm, 2, "");
   expect_invalid(
      TRY(DrawIndexedPrimitive, &(D3DDDIARG_DRAWINDEXEDPRIMITIVE){D3DPT_LINELIST, 0, 0, 1, ~0u, 1}),
      "user memory");
   expect_invalid(TRY(DrawPrimitive, &(D3DDDIARG_DRAWPRIMITIVE){7, 0, 1}, NULL), "type 7");
   expect_invalid(TRY(DrawPrimitive, &(D3DDDIARG_DRAWPRIMITIVE){D3DPT_POINTLIST, 0, ~0u}, NULL),
                  "at most");
   expect_invalid(TRY(BufBlt, &(D3DDDIARG_BUFFERBLT){buffer, buffer, ~0u, {0, 2}}), "leave");
   expect_invalid(TRY(SetPixelShaderConst, &(D3DDDIARG_SETPIXELSHADERCONST){~0u, 2}, (float[8]){0}),
                  "224");
   expect_invalid(TRY(SetTexture, 16, NULL), "sampler 16");
   expect_invalid(TRY(SetRenderState, &(D3DDDIARG_RENDERSTATE){256}), "256");
   expect_invalid(TRY(SetTransform, &(D3DDDIARG_SETTRANSFORM){512}), "512");
   expect_invalid(TRY(SetLight, &(D3DDDIARG_SETLIGHT){3}, NULL), "light 3");
   assert_null(weft_d3d9_create_image(
      device, &(struct weft_d3d9_image){D3DDDIFMT_L8, {.Texture = 1}, 16385, 1}));
   assert_null(weft_d3d9_create_image(
      device, &(struct weft_d3d9_image){D3DDDIFMT_L8, {.Texture = 1}, 2, 2, 1, 3}));

   /* Vertices beyond a buffer's end read as zeros. */
   CALL(SetStreamSource, &(D3DDDIARG_SETSTREAMSOURCE){0, buffer, ~0u, 36});
   CALL(DrawPrimitive, &(D3DDDIARG_DRAWPRIMITIVE){D3DPT_TRIANGLELIST, 0xfffffffe, 9}, NULL);
   expect_center(BACKGROUND, 0);
   expect_usable();
}

static void
bytecode_that_is_cut_short_or_for_the_other_stage(void **state)
{
   const UINT code[] = {D3DPS_VERSION(2, 0), 0x02000001, 0x800f0800, 0xa0e40000, 0xffff};

   for (UINT size_B = 0; size_B < sizeof(code); size_B++)
      expect_invalid(TRY(CreatePixelShader, &(D3DDDIARG_CREATEPIXELSHADER){size_B}, code),
                     "pixel shader");
   expect_invalid(
      TRY(CreateVertexShaderFunc, &(D3DDDIARG_CREATEVERTEXSHADERFUNC){sizeof(code)}, code),
      "not a vertex");
   expect_usable();
}

static void
features_that_are_not_advertised_say_so(void **state)
{
   D3DDDIDEVINFO_VCACHE cache;

   expect_failure(TRY(StateSet, &(D3DDDIARG_STATESET){0}), E_NOTIMPL, "state blocks");
   expect_invalid(TRY(SetPalette, &(D3DDDIARG_SETPALETTE){1, 0, target}), "no palette");
   expect_invalid(TRY(DrawRectPatch, &(D3DDDIARG_DRAWRECTPATCH){0}, NULL, NULL), "a handle or");
   expect_invalid(TRY(DrawTriPatch, &(D3DDDIARG_DRAWTRIPATCH){1}, &(D3DDDITRIPATCH_INFO){0}, NULL),
                  "cubic");
   expect_invalid(TRY(UpdatePalette, &(D3DDDIARG_UPDATEPALETTE){1, 255, 2}, (D3DCOLOR[2]){0}),
                  "leave the 256");
   expect_failure(TRY(GetInfo, 1, &cache, sizeof(cache)), E_NOTIMPL, "information");
   CALL(GetInfo, D3DDDIDEVINFOID_VCACHE, &cache, sizeof(cache));
   assert_memory_equal(&cache.Pattern, "CACH", 4);
}

static void
destroying_what_is_bound_unbinds_it(void **state)
{
   HANDLE texture = new_texture(D3DDDIFMT_A8R8G8B8, 1, 1, &(D3DCOLOR){RED}, 4, 1);
   HANDLE shader = weft_d3d9_create_shader_from_text(device, "ps_1_1\ntex t0\nmov r0, t0\n");
   HANDLE depth = new_depth_buffer(D3DDDIFMT_D16);

   set_render(D3DDDIRS_ZENABLE, TRUE);
   CALL(SetTexture, 0, texture);
   CALL(SetPixelShader, shader);
   draw_quad(0, WHITE);
   assert_int_equal(device->funcs.pfnFlush(device->handle), S_OK);
   CALL(DestroyResource, texture);
   CALL(DestroyResource, depth);
   CALL(DeletePixelShader, shader);
   expect_center(RED, 0);
   expect_usable();

   HANDLE declaration = weft_d3d9_create_declaration(device, &(D3DDDIVERTEXELEMENT){0}, 1);
   CALL(SetVertexShaderDecl, declaration);
   CALL(DeleteVertexShaderDecl, declaration);
   expect_invalid(TRY(DrawPrimitive, &(D3DDDIARG_DRAWPRIMITIVE){D3DPT_POINTLIST, 0, 1}, NULL),
                  "declaration");

   CALL(DestroyResource, target);
   draw_quad(0, RED);
}

static UINT
garbage(uint64_t *seed)
{
   static const UINT extremes[] = {0, 0x7fc00000, 0x7f800000, 0xff800000, 0x80000000, 0xffffffff};

   *seed = *seed * 6364136223846793005ull + 1442695040888963407ull;

   const UINT bits = *seed >> 32, kind = *seed >> 24 & 3;
   return kind == 0   ? extremes[bits % COUNT(extremes)]
          : kind == 1 ? bits
                      : bits % (kind == 2 ? 8 : 28);
}

/* Runs on a device of its own. Every other round leaves the states that hide a draw alone. */
static void
draw_with_garbage(uint64_t seed, D3DCOLOR *pixels)
{
   const bool visible = seed % 2;
   struct vertex quad[4];

   fixture_tear_down(NULL);
   fixture_set_up(NULL);
   new_depth_buffer(D3DDDIFMT_D24S8);
   for (UINT i = 0; i < 256; i++)
      set_render(i, garbage(&seed));
   for (UINT stage = 0; stage < 8; stage++) {
      CALL(SetTexture, stage,
           new_texture(D3DDDIFMT_A8R8G8B8, 2, 1, (D3DCOLOR[]){RED, 0x80ff}, 8, 1));
      for (UINT i = 0; i < 35; i++) {
         const UINT value = garbage(&seed);

         set_stage(stage, i, value == D3DTEXF_CONVOLUTIONMONO ? 0 : value);
      }
   }
   if (visible) {
      static const UINT hiding[] = {D3DDDIRS_ZENABLE, D3DDDIRS_STENCILENABLE,
                                    D3DDDIRS_ALPHATESTENABLE, D3DDDIRS_SCISSORTESTENABLE,
                                    D3DDDIRS_VERTEXBLEND};

      for (unsigned i = 0; i < COUNT(hiding); i++)
         set_render(hiding[i], 0);
   } else {
      CALL(SetViewport, &(D3DDDIARG_VIEWPORTINFO){0, 0, garbage(&seed), garbage(&seed)});
   }

   make_quad(quad, 0.5f, 0x80808080);
   use_vertex_layout(seed >> 40 & 1);
   assert_int_equal(try_vertices(D3DPT_TRIANGLESTRIP, 2, quad, sizeof(*quad)), S_OK);
   assert_true(weft_d3d9_read(device, target, 0, pixels, 4 * TARGET_SIZE, TARGET_SIZE, 1));
}

static void
garbage_in_every_state_draws_the_same_twice(void **state)
{
   for (uint64_t seed = 0; seed < 12; seed++) {
      D3DCOLOR first[TARGET_SIZE * TARGET_SIZE], second[TARGET_SIZE * TARGET_SIZE];

      draw_with_garbage(seed, first);
      draw_with_garbage(seed, second);
      assert_memory_equal(first, second, sizeof(first));
   }
}

static void
helpers_stay_inside_the_resource(void **state)
{
   static uint8_t bytes[1024];
   HANDLE buffer = weft_d3d9_create_buffer(device, D3DDDIFMT_VERTEXDATA, 16, bytes);
   HANDLE volume = new_image(D3DDDIFMT_L8, {.Volume = 1}, 4, 4, 2);

   assert_true(weft_d3d9_read(device, buffer, 0, bytes, 16, 1, 1));
   assert_false(weft_d3d9_write(device, buffer, 0, bytes, 17, 1, 1));
   assert_true(weft_d3d9_write(device, volume, 0, bytes, 4, 4, 2));
   assert_false(weft_d3d9_write(device, volume, 0, bytes, 4, 4, 3));
   assert_false(weft_d3d9_read(device, target, 0, bytes, 4, 4, 2));
}

static void
loops_that_take_hours_remove_the_device(void **state)
{
   D3DDDIARG_LOCK read = {.Flags.ReadOnly = 1};
   struct vertex quad[4];

   fixture_tear_down(state);
   setenv("WEFT_TIMEOUT_MS", "50", 1);
   fixture_set_up(state);
   unsetenv("WEFT_TIMEOUT_MS");

   set_pixel_shader("ps_3_0\ndefi i0, 255, 0, 0, 0\ndef c0, 1, 1, 1, 1\nmov r0, c0\n"
                    "rep i0\nrep i0\nrep i0\nrep i0\nadd r0, r0, c0\n"
                    "endrep\nendrep\nendrep\nendrep\nmov oC0, r0\n");

   /* Hidden pixels are still not shaded. */
   new_depth_buffer(D3DDDIFMT_D24S8);
   clear(D3DCLEAR_ZBUFFER, 0, 0.25f, 0);
   set_render(D3DDDIRS_ZENABLE, 1);
   draw_quad(0.5f, GREEN);
   expect_center(BACKGROUND, 0);

   draw_quad(0, GREEN);
   read.hResource = target;
   expect_failure(TRY(Lock, &read), D3DDDIERR_DEVICEREMOVED, "WEFT_TIMEOUT_MS");
   expect_failure(TRY(Present, &(D3DDDIARG_PRESENT){target}), D3DDDIERR_DEVICEREMOVED, "removed");
   make_quad(quad, 0, GREEN);
   expect_failure(try_vertices(D3DPT_TRIANGLESTRIP, 2, quad, sizeof(*quad)),
                  D3DDDIERR_DEVICEREMOVED, "removed");

   fixture_tear_down(state);
   fixture_set_up(state);
   expect_usable();
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      D3D9_TEST(handles_that_are_stale_invented_or_of_another_type),
      D3D9_TEST(rectangles_that_leave_the_surface),
      D3D9_TEST(counts_and_indices_out_of_range),
      D3D9_TEST(bytecode_that_is_cut_short_or_for_the_other_stage),
      D3D9_TEST(features_that_are_not_advertised_say_so),
      D3D9_TEST(destroying_what_is_bound_unbinds_it),
      D3D9_TEST(garbage_in_every_state_draws_the_same_twice),
      D3D9_TEST(helpers_stay_inside_the_resource),
      D3D9_TEST(loops_that_take_hours_remove_the_device),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
