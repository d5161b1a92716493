/* SPDX-License-Identifier: MIT */

#include <string.h>

#include "support/ddi10_11.h"

#define DEVICE           ((DXGI_DDI_HDEVICE)device->handle.pDrvPrivate)
#define RESOURCE(handle) ((DXGI_DDI_HRESOURCE)(handle).pDrvPrivate)
#define BACK_BUFFER      (D3D10_DDI_BIND_RENDER_TARGET | D3D10_DDI_BIND_PRESENT)

static struct {
   unsigned count;
   struct weft_image image;
   uint32_t first_pixel;
} frames;

static void
note_frame(void *user, const struct weft_image *frame)
{
   frames.count++;
   frames.image = *frame;
   memcpy(&frames.first_pixel, frame->pixels, sizeof(frames.first_pixel));
}

D3D10_TEST(present_ends_a_frame_in_eight_bits)
{
   static const struct {
      DXGI_FORMAT format;
      UINT samples;
   } cases[] = {{RGBA8, 1},
                {RGBA8, 4},
                {DXGI_FORMAT_R10G10B10A2_UNORM, 1},
                {DXGI_FORMAT_R16G16B16A16_FLOAT, 1}};

   weft_destroy_device(device);
   device = weft_create_device(&(struct weft_options){.on_frame = note_frame});
   fixture_on_device(device);

   for (unsigned i = 0; i < COUNT(cases); i++) {
      const D3D10DDI_HRESOURCE back =
         new_resource(.format = cases[i].format, .width = 5, .height = 3,
                      .samples = cases[i].samples, .bind = BACK_BUFFER);

      clear_to(new_target_view(back, 0), i % 2 ? RED : BLUE);
      assert_true(weft_present(device, back));
      assert_int_equal(frames.count, i + 1);
      assert_int_equal(frames.image.width, 5);
      assert_int_equal(frames.image.height, 3);
      assert_int_equal(frames.first_pixel, TEXEL(i % 2 ? RED : BLUE));
   }
   expect_invalid(weft_present(device, new_buffer(.width = 4)), "2D colour textures");
}

D3D10_TEST(extended_range_is_shown_without_its_bias)
{
   /* (x - 384) / 510 is below 0, 0.4 and above 1. */
   const uint32_t texel = 100 | 588 << 10 | 1000 << 20 | 3u << 30;

   weft_destroy_device(device);
   device = weft_create_device(&(struct weft_options){.on_frame = note_frame});
   fixture_on_device(device);
   assert_true(weft_present(device, new_resource(.format = DXGI_FORMAT_R10G10B10_XR_BIAS_A2_UNORM,
                                                 .bind = BACK_BUFFER, .data = &texel)));
   assert_int_equal(frames.first_pixel, 0xffff6600);
   frames.count = 0;
}

D3D10_TEST(views_follow_rotated_identities)
{
   static const uint32_t colors[] = {RED, GREEN, BLUE};
   D3D10DDI_HRESOURCE chain[3];
   DXGI_DDI_HRESOURCE handles[3];

   for (unsigned i = 0; i < 3; i++) {
      chain[i] =
         new_resource(.format = RGBA8, .bind = BACK_BUFFER, .data = &(uint32_t){TEXEL(colors[i])});
      handles[i] = RESOURCE(chain[i]);
   }
   set_target(new_target_view(chain[0], 0), (D3D10DDI_HDEPTHSTENCILVIEW){0});
   set_color(WHITE);
   draw_screen();

   assert_int_equal(device->dxgi.pfnRotateResourceIdentities(
                       &(DXGI_DDI_ARG_ROTATE_RESOURCE_IDENTITIES){DEVICE, handles, 3}),
                    S_OK);
   expect_texel(chain[0], 0, 0, 0, GREEN);
   set_color(BLACK);
   draw_screen();
   expect_texel(chain[0], 0, 0, 0, BLACK);
   expect_texel(chain[1], 0, 0, 0, BLUE);
   expect_texel(chain[2], 0, 0, 0, WHITE);

   handles[1] = RESOURCE(target);
   expect_invalid(device->dxgi.pfnRotateResourceIdentities(
                     &(DXGI_DDI_ARG_ROTATE_RESOURCE_IDENTITIES){DEVICE, handles, 2}),
                  "like textures");
}

D3D10_TEST(blt_converts_turns_and_stretches)
{
   static const uint32_t bgra[] = {0xffff0000, 0xff00ff00, 0xff0000ff, 0xffffffff};
   static const uint32_t top_left[] = {RED, GREEN, WHITE, BLUE};
   const D3D10DDI_HRESOURCE src =
      new_resource(.format = DXGI_FORMAT_B8G8R8A8_UNORM, .width = 2, .height = 2,
                   .bind = BACK_BUFFER, .data = bgra, .row_pitch_B = 8);
   DXGI_DDI_ARG_BLT args = {DEVICE, RESOURCE(target), 0, 4, 4, 12, 12, RESOURCE(src)};

   for (unsigned i = 0; i < 4; i++) {
      args.Rotate = DXGI_DDI_MODE_ROTATION_IDENTITY + i;
      assert_int_equal(device->dxgi.pfnBlt(&args), S_OK);
      expect_pixel(4, 4, top_left[i]);
      assert_int_equal(count_pixels(BACKGROUND), TARGET_SIZE * TARGET_SIZE - 64);
   }

   args.DstRight = TARGET_SIZE + 1;
   expect_invalid(device->dxgi.pfnBlt(&args), "not inside");
}

/* Two samples of each pixel hold 0.2, 0.6 and 1. */
D3D10_TEST(blt_resolves_while_it_stretches)
{
   const D3D10DDI_HRESOURCE src = new_resource(.format = DXGI_FORMAT_B8G8R8A8_UNORM, .width = 3,
                                               .samples = 4, .bind = BACK_BUFFER);
   DXGI_DDI_ARG_BLT args = {DEVICE, RESOURCE(target), 0, 0, 0, 9, 4, RESOURCE(src)};

   DDI(SetRasterizerState,
       weft_create_rasterizer_state(
          device, &(D3D10_DDI_RASTERIZER_DESC){D3D10_DDI_FILL_SOLID, D3D10_DDI_CULL_NONE,
                                               .MultisampleEnable = TRUE}));
   set_target(new_target_view(src, 0), (D3D10DDI_HDEPTHSTENCILVIEW){0});
   set_viewport(0, 0, 3, 1);
   set_shader("ps_4_0\ndcl_input_ps_siv linear noperspective v0.x, position\n"
              "dcl_output o0.xyzw\nmul o0.xyzw, v0.xxxx, l(0.4, 0, 0, 0)\nret\n");
   DDI(SetBlendState, (D3D10DDI_HBLENDSTATE){0}, NULL, 0x6);
   draw_screen();

   assert_int_equal(device->dxgi.pfnBlt(&args), S_OK);
   expect_pixel_near(0, 0, 0x1a000000);
   expect_pixel_near(3, 2, 0x3c000000);
   expect_pixel_near(8, 3, 0x80000000);
   args.Rotate = DXGI_DDI_MODE_ROTATION_ROTATE180;
   assert_int_equal(device->dxgi.pfnBlt(&args), S_OK);
   expect_pixel_near(0, 0, 0x80000000);
}

D3D11_TEST(display_and_residency)
{
   DXGI_GAMMA_CONTROL_CAPABILITIES gamma = {.NumGammaControlPoints = 7};
   DXGI_DDI_RESIDENCY residency = 0;
   BOOL direct_flip = TRUE;

   assert_int_equal(
      device->dxgi.pfnGetGammaCaps(&(DXGI_DDI_ARG_GET_GAMMA_CONTROL_CAPS){DEVICE, &gamma}), S_OK);
   assert_int_equal(gamma.NumGammaControlPoints, 0);
   assert_int_equal(
      device->dxgi.pfnSetDisplayMode(&(DXGI_DDI_ARG_SETDISPLAYMODE){DEVICE, RESOURCE(target)}),
      S_OK);
   expect_invalid(
      device->dxgi.pfnSetDisplayMode(&(DXGI_DDI_ARG_SETDISPLAYMODE){DEVICE, RESOURCE(target), 1}),
      "subresource 1");
   assert_int_equal(device->dxgi.pfnSetResourcePriority(
                       &(DXGI_DDI_ARG_SETRESOURCEPRIORITY){DEVICE, RESOURCE(target)}),
                    S_OK);
   assert_int_equal(device->dxgi.pfnQueryResourceResidency(&(DXGI_DDI_ARG_QUERYRESOURCERESIDENCY){
                       DEVICE, &(DXGI_DDI_HRESOURCE){RESOURCE(target)}, &residency, 1}),
                    S_OK);
   assert_int_equal(residency, DXGI_DDI_RESIDENCY_FULLY_RESIDENT);
   DDI11(CheckDirectFlipSupport, target, target, 0, &direct_flip);
   assert_false(direct_flip);
   expect_screen(BACKGROUND);
}
