/* SPDX-License-Identifier: MIT */

/* Odd combinations of render targets, depth buffers and viewports that programs rely on. */

#include "runtime/d3d9/fixture.h"

#define INTZ        MAKEFOURCC('I', 'N', 'T', 'Z')
#define NULL_FORMAT MAKEFOURCC('N', 'U', 'L', 'L')

static IDirect3DSurface9 *
new_target(UINT side, D3DFORMAT format)
{
   IDirect3DSurface9 *target;

   CALL(CreateRenderTarget, side, side, format, 0, 0, FALSE, &target, NULL);
   return keep(target);
}

static IDirect3DSurface9 *
back_buffer(void)
{
   IDirect3DSurface9 *surface;

   CALL(GetBackBuffer, 0, 0, D3DBACKBUFFER_TYPE_MONO, &surface);
   return keep(surface);
}

static void
set_viewport(float min_z, float max_z)
{
   CALL(SetViewport, &(D3DVIEWPORT9){0, 0, SIDE, SIDE, min_z, max_z});
}

/* Binds one texture as the depth buffer and for sampling. */
static IDirect3DTexture9 *
use_readable_depth(float z)
{
   IDirect3DTexture9 *depth =
      new_texture(SIDE, SIDE, 1, D3DUSAGE_DEPTHSTENCIL, INTZ, D3DPOOL_DEFAULT);

   CALL(SetDepthStencilSurface, level_of(depth, 0));
   CALL(Clear, 0, NULL, D3DCLEAR_ZBUFFER, 0, z, 0);
   STATE(ZFUNC, D3DCMP_ALWAYS);
   bind_texture(depth);
   return depth;
}

static void
depth_is_sampled_as_it_was_before_the_draw(void **state)
{
   use_readable_depth(0.8f);
   draw_color(WHITE, 0.2f);
   expect_center(0xcccccccc);
   draw_color(WHITE, 0.4f);
   expect_center(0x33333333);
}

static void
sampled_depth_follows_every_write(void **state)
{
   IDirect3DTexture9 *depth = use_readable_depth(0.8f);

   STATE(ZWRITEENABLE, FALSE);
   draw_color(WHITE, 0);
   expect_center(0xcccccccc);

   CALL(Clear, 0, NULL, D3DCLEAR_ZBUFFER, 0, 0.6f, 0);
   draw_color(WHITE, 0);
   expect_center(0x99999999);

   bind_texture(NULL);
   STATE(ZWRITEENABLE, TRUE);
   draw_color(WHITE, 0.2f);
   bind_texture(depth);
   draw_color(WHITE, 0.4f);
   expect_center(0x33333333);

   CALL(SetDepthStencilSurface, NULL);
   draw_color(WHITE, 0);
   expect_center(0x66666666);
}

static void
sampled_texture_becomes_the_depth_buffer(void **state)
{
   IDirect3DTexture9 *depth = use_readable_depth(0.8f);

   CALL(SetDepthStencilSurface, NULL);
   draw_color(WHITE, 0);
   CALL(SetDepthStencilSurface, level_of(depth, 0));
   draw_color(WHITE, 0.2f);
   expect_center(0xcccccccc);
}

/* Lays depth through a masked target, and gives the last pixel after a green quad behind that. */
static D3DCOLOR
after_depth_pass(IDirect3DSurface9 *target, void (*draw)(D3DCOLOR, float), D3DCOLOR color)
{
   STATE(LIGHTING, FALSE);
   CALL(SetRenderTarget, 0, target);
   set_viewport(0, 1);
   CALL(Clear, 0, NULL, D3DCLEAR_ZBUFFER, 0, 1, 0);
   STATE(COLORWRITEENABLE, 0);
   draw(color, 0.25f);

   CALL(SetRenderTarget, 0, back_buffer());
   CALL(Clear, 0, NULL, D3DCLEAR_TARGET, BLACK, 0, 0);
   STATE(COLORWRITEENABLE, 0xf);
   draw_color(GREEN, 0.5f);
   return read_pixel(SIDE - 1, SIDE - 1);
}

static void
dummy_targets_do_not_bound_depth(void **state)
{
   const D3DFORMAT formats[] = {D3DFMT_A8R8G8B8, D3DFMT_R5G6B5, NULL_FORMAT};

   for (size_t i = 0; i < ARRAYSIZE(formats); i++) {
      assert_int_equal(after_depth_pass(new_target(1, formats[i]), draw_corners, RED), BLACK);
      assert_int_equal(after_depth_pass(new_target(1, formats[i]), draw_color, RED), BLACK);
   }
}

static void
alpha_test_cuts_depth_beside_a_dummy(void **state)
{
   const D3DFORMAT formats[] = {D3DFMT_A8R8G8B8, NULL_FORMAT};

   STATE(ALPHATESTENABLE, TRUE);
   STATE(ALPHAFUNC, D3DCMP_GREATER);
   STATE(ALPHAREF, 0x80);
   for (size_t i = 0; i < ARRAYSIZE(formats); i++) {
      assert_int_equal(after_depth_pass(new_target(1, formats[i]), draw_color, 0x40ffffff), GREEN);
      assert_int_equal(after_depth_pass(new_target(1, formats[i]), draw_color, 0xc0ffffff), BLACK);
   }
}

static void
one_pixel_target_is_real_once_unmasked(void **state)
{
   CALL(SetRenderTarget, 0, new_target(1, D3DFMT_A8R8G8B8));
   STATE(COLORWRITEENABLE, 0);
   CALL(Clear, 0, NULL, D3DCLEAR_TARGET, BLUE, 0, 0);
   draw_color(RED, 0);
   expect_pixel(0, 0, BLUE, 0);
   STATE(COLORWRITEENABLE, 0xf);
   draw_color(GREEN, 0);
   expect_pixel(0, 0, GREEN, 0);
}

static void
stale_small_target_does_not_cut_the_picture(void **state)
{
   CALL(SetRenderTarget, 1, new_target(4, D3DFMT_A8R8G8B8));
   draw_color(GREEN, 0);
   expect_pixel(SIDE - 1, SIDE - 1, GREEN, 0);
}

static void
targets_with_gaps_get_their_own_outputs(void **state)
{
   IDirect3DSurface9 *unwritten = new_target(SIDE, D3DFMT_A8R8G8B8);
   IDirect3DSurface9 *last = new_target(SIDE, D3DFMT_A8R8G8B8);

   CALL(SetRenderTarget, 0, new_target(SIDE, NULL_FORMAT));
   CALL(SetRenderTarget, 1, unwritten);
   CALL(SetRenderTarget, 3, last);
   CALL(Clear, 0, NULL, D3DCLEAR_TARGET, BLUE, 0, 0);
   set_pixel_shader("ps_2_0\ndef c0, 0, 1, 0, 1\nmov r0, c0\nmov oC0, r0.y\nmov oC3, r0\n");
   draw_color(RED, 0);

   CALL(SetRenderTarget, 0, unwritten);
   expect_center(BLUE);
   CALL(SetRenderTarget, 0, last);
   expect_center(GREEN);
}

static void
larger_depth_buffer_serves_a_small_target(void **state)
{
   CALL(SetRenderTarget, 0, new_target(4, D3DFMT_A8R8G8B8));
   draw_color(RED, 0.25f);
   CALL(SetRenderTarget, 0, back_buffer());
   draw_color(GREEN, 0.5f);
   expect_pixel(3, 3, BLACK, 0);
   expect_pixel(4, 4, GREEN, 0);
}

static void
small_depth_buffer_takes_no_part(void **state)
{
   CALL(SetRenderTarget, 0, new_target(2 * SIDE, D3DFMT_A8R8G8B8));
   STATE(ZFUNC, D3DCMP_NEVER);
   STATE(LIGHTING, FALSE);
   draw_corners(GREEN, 0);
   expect_pixel(2 * SIDE - 1, 2 * SIDE - 1, GREEN, 0);
}

static BOOL
far_plane_passes(float min_z, float max_z, float stored)
{
   set_viewport(min_z, max_z);
   CALL(Clear, 0, NULL, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, BLACK, stored, 0);
   draw_corners(GREEN, 1);
   return read_pixel(1, 1) == GREEN;
}

static void
empty_depth_range_opens_only_in_the_near_half(void **state)
{
   STATE(LIGHTING, FALSE);
   assert_false(far_plane_passes(0.25f, 0.25f, 0.2509f));
   assert_true(far_plane_passes(0.25f, 0.25f, 0.2511f));
   assert_true(far_plane_passes(0.5f, 0.5f, 0.5001f));
   assert_true(far_plane_passes(0.75f, 0.75f, 0.7501f));
   assert_true(far_plane_passes(1, 1, 1));
   assert_false(far_plane_passes(0.75f, 0, 0.7509f));
}

static void
empty_viewport_and_scissor_touch_nothing(void **state)
{
   CALL(SetViewport, &(D3DVIEWPORT9){4, 4, 0, 0, 0, 1});
   CALL(Clear, 0, NULL, D3DCLEAR_TARGET, RED, 0, 0);
   draw_color(RED, 0);
   draw_corners(RED, 0);

   set_viewport(0, 1);
   STATE(SCISSORTESTENABLE, TRUE);
   CALL(SetScissorRect, &(RECT){12, 12, 2, 2});
   CALL(Clear, 0, NULL, D3DCLEAR_TARGET, RED, 0, 0);
   draw_color(RED, 0);
   expect_pixel(4, 4, BLACK, 0);
}

static void
stencil_without_a_stencil_buffer_passes(void **state)
{
   IDirect3DSurface9 *depth;

   CALL(CreateDepthStencilSurface, SIDE, SIDE, D3DFMT_D16, 0, 0, FALSE, &depth, NULL);
   CALL(SetDepthStencilSurface, keep(depth));
   CALL(Clear, 0, NULL, D3DCLEAR_ZBUFFER, 0, 1, 0);
   STATE(STENCILENABLE, TRUE);
   STATE(STENCILFUNC, D3DCMP_NEVER);
   draw_color(GREEN, 0);
   expect_center(GREEN);
}

static void
target_without_alpha_blends_as_opaque(void **state)
{
   CALL(SetRenderTarget, 0, new_target(SIDE, D3DFMT_X8R8G8B8));
   CALL(Clear, 0, NULL, D3DCLEAR_TARGET, 0, 0, 0);
   STATE(ALPHABLENDENABLE, TRUE);
   STATE(SRCBLEND, D3DBLEND_DESTALPHA);
   draw_color(0x0000ff00, 0);
   assert_int_equal(read_pixel(1, 1) | BLACK, GREEN);
}

static void
automatic_mips_follow_a_target_that_stays_bound(void **state)
{
   IDirect3DTexture9 *texture =
      new_texture(SIDE, SIDE, 0, D3DUSAGE_RENDERTARGET | D3DUSAGE_AUTOGENMIPMAP, D3DFMT_A8R8G8B8,
                  D3DPOOL_DEFAULT);

   CALL(SetRenderTarget, 0, level_of(texture, 0));
   draw_color(GREEN, 0);
   bind_texture(texture);
   set_filters(D3DTEXF_POINT, D3DTEXF_POINT);
   draw_mapped(SIDE, SIDE);
   expect_center(GREEN);
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      TEST(depth_is_sampled_as_it_was_before_the_draw),
      TEST(sampled_depth_follows_every_write),
      TEST(sampled_texture_becomes_the_depth_buffer),
      TEST(dummy_targets_do_not_bound_depth),
      TEST(alpha_test_cuts_depth_beside_a_dummy),
      TEST(one_pixel_target_is_real_once_unmasked),
      TEST(stale_small_target_does_not_cut_the_picture),
      TEST(targets_with_gaps_get_their_own_outputs),
      TEST(larger_depth_buffer_serves_a_small_target),
      TEST(small_depth_buffer_takes_no_part),
      TEST(empty_depth_range_opens_only_in_the_near_half),
      TEST(empty_viewport_and_scissor_touch_nothing),
      TEST(stencil_without_a_stencil_buffer_passes),
      TEST(target_without_alpha_blends_as_opaque),
      TEST(automatic_mips_follow_a_target_that_stays_bound),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
