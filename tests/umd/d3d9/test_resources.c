/* SPDX-License-Identifier: MIT */

#include "support/ddi9.h"

#include <string.h>

static const RECT whole = {0, 0, TARGET_SIZE, TARGET_SIZE};

static HANDLE
in_client_memory(D3DDDIFORMAT format, D3DDDI_RESOURCEFLAGS flags,
                 const D3DDDI_SURFACEINFO *surfaces, UINT count)
{
   D3DDDIARG_CREATERESOURCE args = {format, D3DDDIPOOL_SYSTEMMEM, .pSurfList = surfaces,
                                    .SurfCount = count, .Flags = flags};

   CALL(CreateResource, &args);
   return args.hResource;
}

static void
stretch_to_target(HANDLE source, LONG width, LONG height, D3DDDI_BLTFLAGS flags)
{
   CALL(Blt, &(D3DDDIARG_BLT){source, 0, {0, 0, width, height}, target, 0, whole, 0, flags});
}

static void
blt_stretches_filters_and_mirrors(void **state)
{
   HANDLE ramp = new_texture(D3DDDIFMT_R5G6B5, 2, 1, (uint16_t[]){0, 0xffff}, 4, 1);

   stretch_to_target(ramp, 2, 1, (D3DDDI_BLTFLAGS){.Point = 1});
   expect_pixel(7, 3, BLACK);
   expect_pixel(8, 3, WHITE);
   stretch_to_target(ramp, 2, 1, (D3DDDI_BLTFLAGS){.Linear = 1});
   expect_center(0xff8f8f8f, 1);
   stretch_to_target(ramp, 2, 1, (D3DDDI_BLTFLAGS){.MirrorLeftRight = 1});
   expect_pixel(7, 3, WHITE);

   CALL(Blt, &(D3DDDIARG_BLT){target, 0, {6, 0, 10, 16}, target, 0, {0, 0, 8, 16}});
   expect_pixel(3, 3, WHITE);
   expect_pixel(4, 3, BLACK);
}

static void
blt_reaches_client_memory_both_ways(void **state)
{
   D3DCOLOR texels[2][3] = {{RED, GREEN, 1}, {BLUE, WHITE, 2}};
   HANDLE surface = in_client_memory(D3DDDIFMT_A8R8G8B8, (D3DDDI_RESOURCEFLAGS){0},
                                     &(D3DDDI_SURFACEINFO){2, 2, 1, texels, 12}, 1);

   stretch_to_target(surface, 2, 2, (D3DDDI_BLTFLAGS){0});
   expect_pixel(0, 15, BLUE);

   draw_quad(0, BLACK);
   CALL(Blt, &(D3DDDIARG_BLT){target, 0, {0, 0, 2, 1}, surface, 0, {0, 0, 2, 1}});
   CALL(Blt, &(D3DDDIARG_BLT){target, 0, whole, surface, 0, {1, 1, 2, 2}});
   assert_memory_equal(texels, ((D3DCOLOR[]){BLACK, BLACK, 1, BLUE, BLACK, 2}), sizeof(texels));
}

/* BT.601 has pure red at Y 81, U 90, V 240. */
static void
blt_converts_video_formats(void **state)
{
   static const D3DDDIFORMAT formats[] = {D3DDDIFMT_YUY2, D3DDDIFMT_UYVY, WEFT_D3DFMT_NV12,
                                          WEFT_D3DFMT_YV12};

   for (unsigned i = 0; i < COUNT(formats); i++) {
      D3DDDIARG_LOCK lock = {new_image(formats[i], .width = 2, .height = 2)};

      CALL(Lock, &lock);
      uint8_t *data = lock.pSurfData;
      for (unsigned y = 0; y < 2; y++)
         memcpy(data + y * lock.Pitch,
                i == 0   ? "\x51\x5a\x51\xf0"
                : i == 1 ? "\x5a\x51\xf0\x51"
                         : "\x51\x51",
                i < 2 ? 4 : 2);
      if (i >= 2) {
         data[2 * lock.Pitch] = i == 2 ? 90 : 240;
         data[2 * lock.Pitch + (i == 2 ? 1 : lock.Pitch / 2)] = i == 2 ? 240 : 90;
      }
      CALL(Unlock, &(D3DDDIARG_UNLOCK){lock.hResource});

      clear(D3DCLEAR_TARGET, BACKGROUND, 0, 0);
      stretch_to_target(lock.hResource, 2, 2, (D3DDDI_BLTFLAGS){0});
      expect_center(RED, 2);
   }
}

static void
tex_blt_copies_the_common_levels(void **state)
{
   D3DCOLOR texels[16 + 4 + 1] = {[16] = RED, GREEN, BLUE, WHITE, BLACK};
   const D3DDDI_SURFACEINFO levels[] = {
      {4, 4, 1, texels, 16}, {2, 2, 1, texels + 16, 8}, {1, 1, 1, texels + 20, 4}};
   HANDLE source =
      in_client_memory(D3DDDIFMT_A8R8G8B8, (D3DDDI_RESOURCEFLAGS){.Texture = 1}, levels, 3);
   HANDLE texture = new_image(D3DDDIFMT_A8R8G8B8, {.Texture = 1}, 2, 2, 1, 2);

   CALL(TexBlt, &(D3DDDIARG_TEXBLT){texture, source, 0, {1, 0}, {2, 0, 4, 2}});
   expect_color(read_pixel(texture, 0, 0, 0), 0, 0);
   expect_color(read_pixel(texture, 0, 1, 0), GREEN, 0);
   expect_color(read_pixel(texture, 1, 0, 0), BLACK, 0);
}

static void
tex_blt_updates_a_compressed_texture_in_use(void **state)
{
   uint16_t block[4] = {0xf800, 0xf800};
   HANDLE source = in_client_memory(D3DDDIFMT_DXT1, (D3DDDI_RESOURCEFLAGS){.Texture = 1},
                                    &(D3DDDI_SURFACEINFO){4, 4, 1, block, 8}, 1);
   HANDLE texture = new_image(D3DDDIFMT_DXT1, {.Texture = 1}, 4, 4);

   CALL(SetTexture, 0, texture);
   draw_quad(0, WHITE);
   expect_center(BLACK, 0);
   CALL(TexBlt, &(D3DDDIARG_TEXBLT){texture, source, 0, {1, 1}, {1, 1, 3, 3}});
   draw_quad(0, WHITE);
   expect_center(RED, 0);
}

static void
vol_blt_and_buf_blt_copy_their_ranges(void **state)
{
   HANDLE from = new_image(D3DDDIFMT_A8R8G8B8, {.Volume = 1}, 2, 2, 2);
   HANDLE to = new_image(D3DDDIFMT_A8R8G8B8, {.Volume = 1}, 2, 2, 2);
   HANDLE buffer = weft_d3d9_create_buffer(device, D3DDDIFMT_VERTEXDATA, 6, "abcdef");
   char text[6];

   fill_level(from, 0, 2, 2, 2, RED);
   CALL(VolBlt, &(D3DDDIARG_VOLUMEBLT){to, from, 0, 0, 1, {0, 0, 2, 2, 0, 1}});
   CALL(SetTexture, 0, to);
   draw_sample(0.5f, 0.5f, 0.75f);
   expect_center(RED, 0);
   draw_sample(0.5f, 0.5f, 0.25f);
   expect_center(0, 0);

   CALL(BufBlt, &(D3DDDIARG_BUFFERBLT){buffer, buffer, 2, {0, 3}});
   assert_true(weft_d3d9_read(device, buffer, 0, text, 6, 1, 1));
   assert_memory_equal(text, "ababcf", 6);
}

static void
automatic_mips_follow_every_change(void **state)
{
   HANDLE texture =
      new_image(D3DDDIFMT_A8R8G8B8, {.Texture = 1, .RenderTarget = 1, .AutogenMipmap = 1}, 2, 2);

   assert_true(weft_d3d9_write(device, texture, 0, (D3DCOLOR[]){RED, RED, BLUE, BLUE}, 8, 2, 1));
   set_stage(0, D3DDDITSS_MIPFILTER, D3DTEXF_POINT);
   set_stage(0, D3DDDITSS_MAXMIPLEVEL, 1);
   CALL(SetTexture, 0, texture);
   draw_quad(0, WHITE);
   expect_center(0xff800080, 1);

   CALL(GenerateMipSubLevels, &(D3DDDIARG_GENERATEMIPSUBLEVELS){texture, D3DDDITEXF_POINT});
   draw_quad(0, WHITE);
   expect_center(BLUE, 0);

   CALL(ColorFill, &(D3DDDIARG_COLORFILL){texture, 0, {0, 0, 2, 2}, GREEN});
   draw_quad(0, WHITE);
   expect_center(GREEN, 0);
}

static void
discarding_keeps_what_queued_draws_read(void **state)
{
   HANDLE texture = new_texture(D3DDDIFMT_A8R8G8B8, 1, 1, &(D3DCOLOR){RED}, 4, 1);
   D3DDDIARG_LOCK lock = {texture, .Flags.Discard = 1};

   CALL(SetTexture, 0, texture);
   draw_rect(0, 0, 8, 16, 1);
   CALL(Lock, &lock);
   *(D3DCOLOR *)lock.pSurfData = GREEN;
   CALL(Unlock, &(D3DDDIARG_UNLOCK){texture});
   draw_rect(8, 0, 16, 16, 1);
   expect_pixel(7, 0, RED);
   expect_pixel(8, 0, GREEN);
}

static void
lock_that_may_not_wait_succeeds_at_the_second_try(void **state)
{
   D3DDDIARG_LOCK lock = {target, .Flags = {.ReadOnly = 1, .DoNotWait = 1}};

   draw_quad(0, RED);
   assert_int_equal(TRY(Lock, &lock), D3DDDIERR_WASSTILLDRAWING);
   CALL(Lock, &lock);
   expect_color(*(D3DCOLOR *)lock.pSurfData, RED, 0);
}

static void
compose_rects_combines_clips_and_ignores(void **state)
{
   static const uint8_t expected[][2] = {{0xd3, 0x0f}, {0xf3, 0x0f}, {0xd0, 0x0f}, {0x20, 0x0f}};
   const D3DCOMPOSERECTSRCDESC sources[] = {{5, 0, 10, 1}, {15, 0, 2, 1}};
   const D3DCOMPOSERECTDSTDESC places[] = {
      {0, 0, 0, 0}, {1, 0, 12, 0}, {2, 0, 12, 0}, {0, 0, 40, 0}};
   D3DDDIARG_COMPOSERECTS args = {
      .hSrcResource = new_texture(D3DDDIFMT_A1, 16, 1, (uint8_t[]){0x01, 0xa6}, 2, 1),
      .hSrcRectDescsVB =
         weft_d3d9_create_buffer(device, D3DDDIFMT_VERTEXDATA, sizeof(sources), sources),
      .hDstRectDescsVB =
         weft_d3d9_create_buffer(device, D3DDDIFMT_VERTEXDATA, sizeof(places), places),
      .NumRects = 5,
      .XOffset = -2,
   };

   for (unsigned i = 0; i < COUNT(expected); i++) {
      uint8_t bits[2] = {0xf0, 0x0f};

      args.hDstResource = new_texture(D3DDDIFMT_A1, 16, 1, bits, 2, 1);
      args.Operation = D3DDDICOMPOSERECTS_COPY + i;
      CALL(ComposeRects, &args);
      assert_true(weft_d3d9_read(device, args.hDstResource, 0, bits, 2, 1, 1));
      assert_memory_equal(bits, expected[i], 2);
   }
}

static void
one_bit_texels_copy_from_any_bit(void **state)
{
   HANDLE from = new_texture(D3DDDIFMT_A1, 16, 1, (uint8_t[]){0x0b, 0x40}, 2, 1);
   HANDLE to = new_texture(D3DDDIFMT_A1, 16, 1, (uint8_t[]){0xff, 0xff}, 2, 1);
   uint8_t bits[2];

   CALL(Blt, &(D3DDDIARG_BLT){from, 0, {4, 0, 11, 1}, to, 0, {7, 0, 14, 1}});
   assert_true(weft_d3d9_read(device, to, 0, bits, 2, 1, 1));
   assert_memory_equal(bits, ((uint8_t[]){0xff, 0x6b}), 2);
}

static void
fills_cover_their_rectangles(void **state)
{
   HANDLE depth = new_depth_buffer(D3DDDIFMT_D24S8);

   CALL(ColorFill, &(D3DDDIARG_COLORFILL){target, 0, {1, 1, 3, 3}, RED});
   expect_pixel(2, 2, RED);
   expect_pixel(3, 2, BACKGROUND);

   CALL(DepthFill, &(D3DDDIARG_DEPTHFILL){depth, 0, {8, 0, 16, 16}, 0xc0000000});
   set_render(D3DDDIRS_ZENABLE, TRUE);
   draw_quad(0.7f, GREEN);
   expect_pixel(7, 8, BACKGROUND);
   expect_pixel(8, 8, GREEN);
}

static void
buffer_in_client_memory_is_drawn_as_it_is_now(void **state)
{
   struct vertex quad[4];
   HANDLE buffer = in_client_memory(D3DDDIFMT_VERTEXDATA, (D3DDDI_RESOURCEFLAGS){.VertexBuffer = 1},
                                    &(D3DDDI_SURFACEINFO){sizeof(quad), 1, 1, quad}, 1);

   use_vertex_layout(false);
   CALL(SetStreamSource, &(D3DDDIARG_SETSTREAMSOURCE){0, buffer, 0, sizeof(*quad)});
   for (unsigned i = 0; i < 2; i++) {
      CALL(Lock, &(D3DDDIARG_LOCK){buffer, .Flags.NotifyOnly = 1});
      make_quad(quad, 0, i ? GREEN : RED);
      CALL(Unlock, &(D3DDDIARG_UNLOCK){buffer, .Flags.NotifyOnly = 1});
      CALL(DrawPrimitive, &(D3DDDIARG_DRAWPRIMITIVE){D3DPT_TRIANGLESTRIP, 0, 2}, NULL);
      expect_center(i ? GREEN : RED, 0);
   }
}

static void
depth_without_stencil_blits_to_intz(void **state)
{
   HANDLE texture = new_depth_buffer(WEFT_D3DFMT_INTZ);
   HANDLE source = new_depth_buffer(D3DDDIFMT_D16);

   clear(D3DCLEAR_ZBUFFER, 0, 0.25f, 0);
   CALL(Blt, &(D3DDDIARG_BLT){source, 0, whole, texture, 0, whole});
   CALL(SetTexture, 0, texture);
   draw_quad(0, WHITE);
   expect_center(0x40404040, 0);
}

static void
keep_first_pixel(void *user, const struct weft_image *frame)
{
   const uint8_t *pixel = frame->pixels;
   const bool rgba = frame->format == DXGI_FORMAT_R8G8B8A8_UNORM;

   *(D3DCOLOR *)user = BLACK | pixel[rgba ? 0 : 2] << 16 | pixel[1] << 8 | pixel[rgba ? 2 : 0];
}

static void
present_delivers_the_frame(void **state)
{
   D3DCOLOR shown = 0;

   weft_d3d9_destroy_device(device);
   device = weft_d3d9_create_device(
      &(struct weft_options){.present = "none", .on_frame = keep_first_pixel, .user = &shown});
   target = new_image(D3DDDIFMT_R5G6B5, {.RenderTarget = 1}, 640, 480);
   set_target(target, 640, 480);
   clear(D3DCLEAR_TARGET, RED, 0, 0);

   CALL(SetDisplayMode, &(D3DDDIARG_SETDISPLAYMODE){target});
   CALL(Present, &(D3DDDIARG_PRESENT){target, .Flags.Blt = 1});
   expect_color(shown, RED, 0);
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      D3D9_TEST(blt_stretches_filters_and_mirrors),
      D3D9_TEST(blt_reaches_client_memory_both_ways),
      D3D9_TEST(blt_converts_video_formats),
      D3D9_TEST(tex_blt_copies_the_common_levels),
      D3D9_TEST(tex_blt_updates_a_compressed_texture_in_use),
      D3D9_TEST(vol_blt_and_buf_blt_copy_their_ranges),
      D3D9_TEST(automatic_mips_follow_every_change),
      D3D9_TEST(discarding_keeps_what_queued_draws_read),
      D3D9_TEST(lock_that_may_not_wait_succeeds_at_the_second_try),
      D3D9_TEST(compose_rects_combines_clips_and_ignores),
      D3D9_TEST(fills_cover_their_rectangles),
      D3D9_TEST(one_bit_texels_copy_from_any_bit),
      D3D9_TEST(buffer_in_client_memory_is_drawn_as_it_is_now),
      D3D9_TEST(depth_without_stencil_blits_to_intz),
      D3D9_TEST(present_delivers_the_frame),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
