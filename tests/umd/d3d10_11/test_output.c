/* SPDX-License-Identifier: MIT */

/* The rasterizer and output merger where the DDI matters; output.test has the rest. */

#include "support/ddi10_11.h"

#define RENDER_TARGET D3D10_DDI_BIND_RENDER_TARGET
#define NO_DEPTH      ((D3D10DDI_HDEPTHSTENCILVIEW){0})
#define SCREEN        .width = TARGET_SIZE, .height = TARGET_SIZE
#define AREA          (TARGET_SIZE * TARGET_SIZE)

#define BLEND(name) D3D10_DDI_BLEND_##name

#define set_rasterizer(cull, ...)    \
   DDI(SetRasterizerState,           \
       weft_create_rasterizer_state( \
          device,                    \
          &(D3D10_DDI_RASTERIZER_DESC){D3D10_DDI_FILL_SOLID, D3D10_DDI_CULL_##cull, __VA_ARGS__}))
#define set_depth_stencil(reference, ...)                                                     \
   DDI(SetDepthStencilState,                                                                  \
       weft_create_depth_stencil_state(device, &(D3D10_DDI_DEPTH_STENCIL_DESC){__VA_ARGS__}), \
       reference)

/* Draws positions in clip space, with w = 1. */
static void
draw_positions(D3D10_DDI_PRIMITIVE_TOPOLOGY topology, const float (*xyz)[3], UINT count)
{
   const D3D10DDIARG_INPUT_ELEMENT_DESC element = {0, 0, DXGI_FORMAT_R32G32B32_FLOAT};
   const D3D10DDI_HRESOURCE buffer =
      new_buffer(.bind = D3D10_DDI_BIND_VERTEX_BUFFER, .width = count * 12, .data = xyz);

   set_shader(
      "vs_4_0\ndcl_input v0.xyzw\ndcl_output_siv o0.xyzw, position\nmov o0.xyzw, v0.xyzw\nret\n");
   DDI(IaSetInputLayout,
       weft_create_element_layout(device, &(D3D10DDIARG_CREATEELEMENTLAYOUT){&element, 1}));
   DDI(IaSetVertexBuffers, 0, 1, &buffer, &(UINT){12}, &(UINT){0});
   DDI(IaSetTopology, topology);
   DDI(Draw, count, 0);
}

D3D10_TEST(scissor_and_viewport)
{
   set_color(RED);
   set_rasterizer(NONE, .ScissorEnable = TRUE);
   draw_screen();
   expect_screen(BACKGROUND);

   DDI(SetScissorRects, 1, 0, &(D3D10_DDI_RECT){-5, 2, 6, 100000});
   set_viewport(3, 0, 10, 6);
   draw_screen();
   assert_int_equal(count_pixels(RED), 3 * 4);
   expect_pixel(3, 2, RED);

   DDI(SetViewports, 0, 1, NULL);
   set_color(GREEN);
   draw_screen();
   assert_int_equal(count_pixels(GREEN), 0);
}

D3D10_TEST(stencil_without_a_pixel_shader)
{
   const D3D10_DDI_STENCIL_OP keep = D3D10_DDI_STENCIL_OP_KEEP;
   const D3D10DDI_HRESOURCE depth_texture =
      new_resource(.format = DXGI_FORMAT_D24_UNORM_S8_UINT, SCREEN,
                   .bind = D3D10_DDI_BIND_DEPTH_STENCIL);
   const D3D10DDI_HDEPTHSTENCILVIEW view = weft_create_depth_stencil_view(
      device,
      &(D3D10DDIARG_CREATEDEPTHSTENCILVIEW){depth_texture, DXGI_FORMAT_D24_UNORM_S8_UINT,
                                            D3D10DDIRESOURCE_TEXTURE2D, .Tex2D = {0, 0, 1}});

   set_target(target_view, view);
   DDI(ClearDepthStencilView, view, D3D10_DDI_CLEAR_FLAG_MASK, 1, 0);
   set_depth_stencil(
      0x35, .StencilEnable = TRUE, .FrontEnable = TRUE, .StencilWriteMask = 0x0f,
      .FrontFace = {keep, keep, D3D10_DDI_STENCIL_OP_REPLACE, D3D10_DDI_COMPARISON_ALWAYS});
   set_viewport(0, 0, 2, 3);
   draw_screen();
   expect_screen(BACKGROUND);
   expect_words(depth_texture, 0x05ffffff, 0x05ffffff, 0x00ffffff);

   set_depth_stencil(5, .StencilEnable = TRUE, .FrontEnable = TRUE, .StencilReadMask = 0xff,
                     .FrontFace = {keep, keep, keep, D3D10_DDI_COMPARISON_EQUAL});
   set_viewport(0, 0, TARGET_SIZE, TARGET_SIZE);
   set_color(RED);
   draw_screen();
   assert_int_equal(count_pixels(RED), 6);
}

D3D11_TEST(read_only_depth_tests_without_writing)
{
   const D3D10DDI_HRESOURCE texture =
      new_resource(.format = DXGI_FORMAT_D32_FLOAT, SCREEN, .bind = D3D10_DDI_BIND_DEPTH_STENCIL);
   D3D11DDIARG_CREATEDEPTHSTENCILVIEW desc = {texture, DXGI_FORMAT_D32_FLOAT,
                                              D3D10DDIRESOURCE_TEXTURE2D, .Tex2D = {0, 0, 1}};

   DDI(ClearDepthStencilView, weft_d3d11_create_depth_stencil_view(device, &desc),
       D3D10_DDI_CLEAR_DEPTH, 0.75f, 0);
   desc.Flags = D3D11_DDI_CREATE_DSV_READ_ONLY_DEPTH;
   set_target(target_view, weft_d3d11_create_depth_stencil_view(device, &desc));
   set_color(RED);
   draw_screen();
   expect_screen(RED);
   expect_floats(texture, 0.75f);
}

D3D10_TEST(blending)
{
   static const struct {
      D3D10_DDI_BLEND src, dst;
      D3D10_DDI_BLEND_OP op;
      UINT8 mask;
      uint32_t color;
   } cases[] = {
      {BLEND(ONE), BLEND(ONE), BLEND(OP_ADD), 0xf, 0x7386ff40},
      {BLEND(ONE), BLEND(ONE), BLEND(OP_REV_SUBTRACT), 0x3, 0x00469900},
      {BLEND(SRC_ALPHA), BLEND(INV_SRC_ALPHA), BLEND(OP_ADD), 0xf, 0x36549310},
      {BLEND(BLEND_FACTOR), BLEND(ZERO), BLEND(OP_ADD), 0xf, 0x20200010},
      {BLEND(ZERO), BLEND(ZERO), BLEND(OP_MIN), 0xf, 0x33208000},
      {BLEND(ZERO), BLEND(SRC1_COLOR), BLEND(OP_ADD), 0x7, 0x00660000},
   };

   set_shader("ps_4_0\ndcl_output o0.xyzw\ndcl_output o1.xyzw\n"
              "mov o0.xyzw, l(0.251, 0.1255, 0.502, 0.251)\nmov o1.xyzw, l(0, 1.0, 0, 0)\nret\n");
   for (unsigned i = 0; i < COUNT(cases); i++) {
      const D3D10_DDI_BLEND_DESC desc = {FALSE,        {TRUE},      cases[i].src,
                                         cases[i].dst, cases[i].op, cases[i].src,
                                         cases[i].dst, cases[i].op, {cases[i].mask}};

      DDI(SetBlendState, weft_create_blend_state(device, &desc), (FLOAT[]){0.5f, 1, 0, 0.25f}, ~0u);
      clear_to(target_view, BACKGROUND);
      draw_screen();
      expect_pixel_near(0, 0, cases[i].color);
   }
}

D3D11_TEST(logic_operation)
{
   const D3D10DDI_HRESOURCE texture =
      new_resource(.format = DXGI_FORMAT_R32_UINT, .bind = RENDER_TARGET,
                   .data = &(uint32_t){0xff0});
   const D3D11_1_DDI_BLEND_DESC desc = {.RenderTarget[0] = {.LogicOpEnable = TRUE,
                                                            .LogicOp = D3D11_1_DDI_LOGIC_OP_XOR,
                                                            .RenderTargetWriteMask = 0xf}};

   DDI(SetBlendState, weft_d3d11_create_blend_state(device, &desc), NULL, ~0u);
   set_shader("ps_4_0\ndcl_output o0.x\nmov o0.x, l(0x0ff)\nret\n");
   expect_invalid(draw_screen(), "logic operation");
   set_target(new_target_view(texture, 0), NO_DEPTH);
   draw_screen();
   expect_words(texture, 0xf0f);
}

D3D11_TEST(clear_view_takes_rectangles)
{
   static const D3D10_DDI_RECT rects[] = {{-4, -4, 2, 1}, {15, 14, 99, 99}, {9, 9, 3, 3}};

   DDI11(ClearView, D3D10DDI_HT_RENDERTARGETVIEW, target_view.pDrvPrivate, (FLOAT[]){1, 0, 0, 1},
         rects, 3);
   DDI11(Discard, D3D10DDI_HT_RESOURCE, target.pDrvPrivate, &rects[2], 1);
   assert_true(DDI11(Flush, 0));
   assert_int_equal(count_pixels(RED), 4);
   expect_pixel(15, 14, RED);
   expect_invalid(DDI11(Discard, D3D10DDI_HT_SHADER, target.pDrvPrivate, NULL, 0), "type 4");
}

static D3D10DDI_HRESOURCE
set_multisampled_target(void)
{
   const D3D10DDI_HRESOURCE texture =
      new_resource(.format = RGBA8, SCREEN, .samples = 4,
                   .bind = RENDER_TARGET | D3D10_DDI_BIND_SHADER_RESOURCE);

   set_target(new_target_view(texture, 0), NO_DEPTH);
   return texture;
}

/* The edge halves pixel 8, leaving it samples 0 and 2 of the standard pattern. */
D3D10_TEST(multisampling_resolves_and_loads)
{
   static const float left[][3] = {{0.0625f, 9}, {0.0625f, -9}, {-9, 0}};
   const D3D10DDI_HRESOURCE texture = set_multisampled_target();
   const D3D10DDI_HRESOURCE copy = set_multisampled_target();

   set_target(new_target_view(texture, 0), NO_DEPTH);
   set_rasterizer(NONE, .MultisampleEnable = TRUE);
   set_color(WHITE);
   draw_positions(D3D10_DDI_PRIMITIVE_TOPOLOGY_TRIANGLELIST, left, 3);
   DDI(ResourceCopy, copy, texture);
   DDI(ResourceResolveSubresource, target, 0, copy, 0, RGBA8);
   expect_pixel(7, 0, WHITE);
   expect_pixel_near(8, 0, 0x80808080);

   set_target(target_view, NO_DEPTH);
   set_texture(copy, 0);
   set_shader(
      "ps_4_0\ndcl_resource_texture2dms(4) (float,float,float,float) t0\ndcl_output o0.xyzw\n"
      "ldms o0.xy, l(8, 0, 0, 0), t0.xyzw, l(2)\nldms o0.zw, l(8, 0, 0, 0), t0.xyzw, l(1)\nret\n");
   draw_screen();
   expect_pixel(0, 0, 0xffff0000);
}

/* Before feature level 10_1, this state makes all four samples follow the pixel's centre. */
D3D10_TEST(multisampling_can_be_turned_off)
{
   static const float left[][3] = {{0.07f, 9}, {0.07f, -9}, {-9, 0}};
   const D3D10DDI_HRESOURCE texture = set_multisampled_target();

   set_color(WHITE);
   draw_positions(D3D10_DDI_PRIMITIVE_TOPOLOGY_TRIANGLELIST, left, 3);
   DDI(ResourceResolveSubresource, target, 0, texture, 0, RGBA8);
   expect_pixel(8, 0, WHITE);
   expect_pixel(9, 0, 0);
}

D3D11_TEST(forced_sample_count_with_and_without_a_target)
{
   const D3D10DDI_HQUERY query =
      weft_create_query(device, &(D3D10DDIARG_CREATEQUERY){D3D10DDI_QUERY_OCCLUSION});
   UINT64 samples;

   DDI(SetRasterizerState,
       weft_d3d11_create_rasterizer_state(
          device, &(D3D11_1_DDI_RASTERIZER_DESC){D3D10_DDI_FILL_SOLID, D3D10_DDI_CULL_NONE,
                                                 .ForcedSampleCount = 4}));
   set_color(RED);
   draw_screen();
   expect_screen(RED);
   set_target((D3D10DDI_HRENDERTARGETVIEW){0}, NO_DEPTH);
   DDI(QueryBegin, query);
   draw_screen();
   DDI(QueryEnd, query);
   DDI(QueryGetData, query, &samples, sizeof(samples), 0);
   assert_int_equal(samples, 4 * AREA);
}

D3D10_TEST(bad_states_are_refused)
{
   expect_invalid(
      weft_create_blend_state(device, &(D3D10_DDI_BLEND_DESC){FALSE, {TRUE}, 12, 1, 1, 1, 1, 1}),
      "SrcBlend cannot be 12");
   expect_invalid(
      weft_create_depth_stencil_state(device, &(D3D10_DDI_DEPTH_STENCIL_DESC){TRUE, 1, 9}),
      "DepthFunc");
   expect_invalid(weft_create_rasterizer_state(device, &(D3D10_DDI_RASTERIZER_DESC){1, 1}),
                  "FillMode");
   expect_invalid(weft_create_sampler(device, &(D3D10_DDI_SAMPLER_DESC){0x2, 1, 1, 1}), "0x2");
   expect_invalid(weft_create_rasterizer_state(device, NULL), "is null");

   const D3D10DDI_HRENDERTARGETVIEW mixed[] = {target_view,
                                               new_target_view(set_multisampled_target(), 0)};
   DDI(SetRenderTargets, mixed, 2, 0, NO_DEPTH);
   expect_invalid(draw_screen(), "sample count");
}

D3D10_TEST(sample_mask_applies_with_multisampling_off)
{
   const D3D10DDI_HRESOURCE texture = set_multisampled_target();

   clear_to(new_target_view(texture, 0), 0);
   DDI(SetBlendState, (D3D10DDI_HBLENDSTATE){0}, NULL, 0x2);
   set_color(RED);
   draw_screen();
   DDI(ResourceResolveSubresource, target, 0, texture, 0, RGBA8);
   expect_pixel_near(3, 3, 0x40000040);
}

D3D11_TEST(lines_that_end_far_away)
{
   set_color(GREEN);
   DDI(IaSetTopology, D3D10_DDI_PRIMITIVE_TOPOLOGY_LINELIST);
   for (int far = 1 << 10; far <= 1 << 18; far <<= 4) {
      set_shaderf("vs_4_0\ndcl_input_sgv v0.x, vertex_id\ndcl_output_siv o0, position\n"
                  "movc o0, v0.xxxx, l(%d.0, %d.0, 0.5, 1.0), l(0, 0, 0.5, 1.0)\n",
                  far, far / 3);
      clear_to(target_view, BACKGROUND);
      DDI(Draw, 2, 0);
      assert_in_range(count_pixels(GREEN), TARGET_SIZE / 2 - 1, TARGET_SIZE / 2);
   }
}
