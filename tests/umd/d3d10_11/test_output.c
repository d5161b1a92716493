/* SPDX-License-Identifier: MIT */

/* The rasterizer, the output merger, clears and multisampling. */

#include "support/fixture.h"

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

static D3D10DDI_HRESOURCE depth_texture;

static D3D10DDI_HDEPTHSTENCILVIEW
set_depth_target(DXGI_FORMAT format, float depth, UINT read_only)
{
   depth_texture = new_resource(.format = format, SCREEN, .bind = D3D10_DDI_BIND_DEPTH_STENCIL);

   const D3D10DDI_HDEPTHSTENCILVIEW view =
      weft_d3d11_funcs(device)
         ? weft_d3d11_create_depth_stencil_view(
              device, &(D3D11DDIARG_CREATEDEPTHSTENCILVIEW){depth_texture, format,
                                                            D3D10DDIRESOURCE_TEXTURE2D, read_only,
                                                            .Tex2D = {0, 0, 1}})
         : weft_create_depth_stencil_view(
              device, &(D3D10DDIARG_CREATEDEPTHSTENCILVIEW){
                         depth_texture, format, D3D10DDIRESOURCE_TEXTURE2D, .Tex2D = {0, 0, 1}});

   set_target(target_view, view);
   DDI(ClearDepthStencilView, view, D3D10_DDI_CLEAR_FLAG_MASK, depth, 0);
   return view;
}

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

/* Its edges run through the centres of pixels 0 and 4, of which the top and left ones count. */
D3D10_TEST(top_left_rule)
{
   static const float quad[][3] = {
      {-0.9375f, 0.9375f}, {-0.4375f, 0.9375f}, {-0.9375f, 0.4375f}, {-0.4375f, 0.4375f}};

   set_color(RED);
   draw_positions(D3D10_DDI_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP, quad, 4);
   assert_int_equal(count_pixels(RED), 16);
   expect_pixel(0, 0, RED);
   expect_pixel(3, 3, RED);
}

D3D10_TEST(lines_and_wireframe)
{
   static const float corner[][3] = {{-0.9375f, 0.9375f}, {0.0625f, 0.9375f}, {-0.9375f, -0.0625f}};

   set_color(RED);
   draw_positions(D3D10_DDI_PRIMITIVE_TOPOLOGY_LINELIST, corner, 2);
   assert_int_equal(count_pixels(RED), 8);
   expect_pixel(0, 0, RED);

   DDI(SetRasterizerState,
       weft_create_rasterizer_state(
          device, &(D3D10_DDI_RASTERIZER_DESC){D3D10_DDI_FILL_WIREFRAME, D3D10_DDI_CULL_NONE}));
   draw_positions(D3D10_DDI_PRIMITIVE_TOPOLOGY_TRIANGLELIST, corner, 3);
   expect_pixel(0, 4, RED);
   expect_pixel(4, 4, RED);
   expect_pixel(2, 2, BACKGROUND);
}

D3D10_TEST(culling)
{
   set_color(RED);
   set_rasterizer(FRONT, FALSE);
   draw_screen();
   set_rasterizer(BACK, .FrontCounterClockwise = TRUE);
   draw_screen();
   expect_screen(BACKGROUND);
   set_rasterizer(FRONT, .FrontCounterClockwise = TRUE);
   draw_screen();
   expect_screen(RED);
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

D3D10_TEST(depth_clips_or_clamps)
{
   static const float beyond[][3] = {{-1, 1, 2}, {3, 1, 2}, {-1, -3, 2}};

   set_depth_target(DXGI_FORMAT_D32_FLOAT, 1, 0);
   DDI(SetViewports, 1, 0, &(D3D10_DDI_VIEWPORT){0, 0, 16, 16, 0.25f, 0.75f});
   set_color(RED);
   draw_positions(D3D10_DDI_PRIMITIVE_TOPOLOGY_TRIANGLELIST, beyond, 3);
   expect_screen(BACKGROUND);

   set_rasterizer(NONE, .DepthClipEnable = FALSE);
   draw_screen();
   expect_screen(RED);
   expect_floats(depth_texture, 0.75f);
}

D3D10_TEST(depth_test_and_bias)
{
   const D3D10DDI_HDEPTHSTENCILVIEW view = set_depth_target(DXGI_FORMAT_D16_UNORM, 0.25f, 0);

   set_color(RED);
   draw_screen();
   expect_screen(BACKGROUND);

   DDI(ClearDepthStencilView, view, D3D10_DDI_CLEAR_DEPTH, 1, 0);
   set_rasterizer(NONE, .DepthBias = 0x1040, .DepthClipEnable = TRUE);
   draw_screen();
   expect_screen(RED);
   expect_bytes_at(depth_texture, 0, 0, 0, 0, &(uint16_t){0x9040}, 2, 1, HERE);
}

D3D10_TEST(stencil_without_a_pixel_shader)
{
   const D3D10_DDI_STENCIL_OP keep = D3D10_DDI_STENCIL_OP_KEEP;

   set_depth_target(DXGI_FORMAT_D24_UNORM_S8_UINT, 1, 0);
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
   set_depth_target(DXGI_FORMAT_D32_FLOAT, 0.75f, 0);

   const D3D10DDI_HDEPTHSTENCILVIEW view = weft_d3d11_create_depth_stencil_view(
      device, &(D3D11DDIARG_CREATEDEPTHSTENCILVIEW){
                 depth_texture, DXGI_FORMAT_D32_FLOAT, D3D10DDIRESOURCE_TEXTURE2D,
                 D3D11_DDI_CREATE_DSV_READ_ONLY_DEPTH, .Tex2D = {0, 0, 1}});

   set_target(target_view, view);
   set_color(RED);
   draw_screen();
   expect_screen(RED);
   expect_floats(depth_texture, 0.75f);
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

D3D10_TEST(several_targets)
{
   const D3D10DDI_HRESOURCE floats =
      new_resource(.format = DXGI_FORMAT_R32G32_FLOAT, SCREEN, .bind = RENDER_TARGET);
   const D3D10DDI_HRESOURCE srgb =
      new_resource(.format = DXGI_FORMAT_R8G8B8A8_TYPELESS, SCREEN, .bind = RENDER_TARGET);
   const D3D10DDI_HRENDERTARGETVIEW views[] = {
      target_view,
      new_target_view(floats, 0),
      {0},
      new_target_view(srgb, DXGI_FORMAT_R8G8B8A8_UNORM_SRGB)};

   DDI(SetRenderTargets, views, 4, 0, NO_DEPTH);
   set_shader("ps_4_0\ndcl_output o1.xy\ndcl_output o3.xyzw\nmov o1.xy, l(-3.5, 8.0, 0, 0)\n"
              "mov o3.xyzw, l(0.5, 0, 1.0, 0.25)\nret\n");
   draw_screen();
   expect_screen(BACKGROUND);
   expect_floats(floats, -3.5f, 8);
   expect_texel_near(srgb, 0, 0, 0, 0xbc00ff40, 1);
}

D3D10_TEST(buffer_as_a_target)
{
   const D3D10DDI_HRESOURCE buffer = new_buffer(.width = 20, .bind = RENDER_TARGET);
   const D3D10DDI_HRENDERTARGETVIEW view = weft_create_render_target_view(
      device, &(D3D10DDIARG_CREATERENDERTARGETVIEW){buffer, RGBA8, D3D10DDIRESOURCE_BUFFER,
                                                    .Buffer = {{1}, {3}}});

   set_target(view, NO_DEPTH);
   clear_to(view, BLUE);
   set_viewport(0, 0, 2, 1);
   set_color(RED);
   draw_screen();
   expect_words(buffer, 0, TEXEL(RED), TEXEL(RED), TEXEL(BLUE), 0);
}

D3D10_TEST(geometry_shader_picks_layer_and_viewport)
{
   const D3D10DDI_HRESOURCE volume =
      new_resource(D3D10DDIRESOURCE_TEXTURE3D, RGBA8, 4, 4, 3, .bind = RENDER_TARGET);

   set_target(new_target_view(volume, 0), NO_DEPTH);
   DDI(SetViewports, 2, 0, (D3D10_DDI_VIEWPORT[]){{0, 0, 1, 1, 0, 1}, {2, 1, 1, 1, 0, 1}});
   DDI(IaSetTopology, D3D10_DDI_PRIMITIVE_TOPOLOGY_POINTLIST);
   set_shader("gs_4_0\ndcl_inputprimitive point\ndcl_outputtopology pointlist\n"
              "dcl_output_siv o0.xyzw, position\ndcl_output_siv o1.x, rendertarget_array_index\n"
              "dcl_output_siv o1.y, viewport_array_index\ndcl_maxout 1\n"
              "mov o0.xyzw, l(0, 0, 0, 1.0)\nmov o1.xy, l(2, 1, 0, 0)\nemit\nret\n");
   set_color(RED);
   DDI(Draw, 1, 0);
   expect_bytes(volume, 0, 0, 1, 2, ((uint32_t[]){0, 0, TEXEL(RED), 0}), 16);
}

D3D10_TEST(integer_clear_truncates_and_clamps)
{
   const D3D10DDI_HRESOURCE texture =
      new_resource(.format = DXGI_FORMAT_R8G8B8A8_SINT, .layers = 2, .bind = RENDER_TARGET);

   DDI(ClearRenderTargetView, new_target_view(texture, 0), (FLOAT[]){5.9f, -2.5f, 1e20f, -1e20f});
   expect_texel(texture, 1, 0, 0, 0x05fe7f80);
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

D3D11_TEST(one_sample_reads_as_multisampled)
{
   const D3D10DDI_HRESOURCE multisampled = set_multisampled_target();
   const D3D10DDI_HRESOURCE plain =
      new_resource(.format = RGBA8, .width = 2, .bind = D3D10_DDI_BIND_SHADER_RESOURCE,
                   .data = (uint32_t[]){0, TEXEL(0x11223344)});

   set_color(WHITE);
   draw_screen();
   set_target(target_view, NO_DEPTH);
   set_shader("ps_4_1\ndcl_resource_texture2dms(0) (float,float,float,float) t0\n"
              "dcl_output o0.xyzw\ndcl_temps 1\nldms o0.x, l(1, 0, 0, 0), t0.xyzw, l(0)\n"
              "ldms o0.y, l(1, 0, 0, 0), t0.xyzw, l(1)\nsampleinfo r0.z, t0.x\n"
              "resinfo r0.w, l(0), t0.xxxx\nmul o0.zw, r0.xyzw, l(0.003921569)\nret\n");

   set_texture(plain, 0);
   draw_screen();
   expect_pixel(0, 0, 0x11000102);
   set_texture(multisampled, 0);
   draw_screen();
   expect_pixel(0, 0, 0xffff0410);
}

D3D11_TEST(alpha_to_coverage)
{
   const D3D10DDI_HRESOURCE texture = set_multisampled_target();
   const D3D11_1_DDI_BLEND_DESC desc = {TRUE, .RenderTarget[0].RenderTargetWriteMask = 0x1};

   DDI(SetBlendState, weft_d3d11_create_blend_state(device, &desc), NULL, ~0u);
   set_color(0xff00007f);
   draw_screen();
   DDI(ResourceResolveSubresource, target, 0, texture, 0, RGBA8);
   expect_pixel_near(5, 5, 0x80000000);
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

/* A line between two rows covers about half of each, which alpha carries. */
D3D10_TEST(antialiased_line)
{
   static const float across[][3] = {{-1, 0}, {1, 0}};

   set_rasterizer(NONE, .AntialiasedLineEnable = TRUE);
   set_color(WHITE);
   draw_positions(D3D10_DDI_PRIMITIVE_TOPOLOGY_LINELIST, across, 2);
   expect_pixel_near(8, 7, 0xffffff80);
   expect_pixel_near(8, 8, 0xffffff80);
   expect_pixel(8, 10, BACKGROUND);
}

D3D11_TEST(per_sample_shading_and_the_sample_mask)
{
   const D3D10DDI_HRESOURCE texture = set_multisampled_target();

   DDI(SetBlendState, (D3D10DDI_HBLENDSTATE){0}, NULL, 0xa);
   set_shader(
      "ps_4_1\ndcl_input_ps_sgv constant v2.x, sampleIndex\ndcl_output o0.xyzw\ndcl_temps 1\n"
      "ieq r0.xyzw, v2.xxxx, l(0, 1, 2, 3)\nand o0.xyzw, r0.xyzw, l(1.0, 1.0, 1.0, 1.0)\nret\n");
   draw_screen();
   DDI(ResourceResolveSubresource, target, 0, texture, 0, RGBA8);
   expect_pixel_near(5, 5, 0x00400040);

   set_target(target_view, NO_DEPTH);
   draw_screen();
   expect_pixel_near(5, 5, 0x00400040);
}

D3D11_TEST(forced_sample_count_with_no_target)
{
   const D3D10DDI_HQUERY query =
      weft_create_query(device, &(D3D10DDIARG_CREATEQUERY){D3D10DDI_QUERY_OCCLUSION});
   UINT64 samples;

   DDI(SetRasterizerState,
       weft_d3d11_create_rasterizer_state(
          device, &(D3D11_1_DDI_RASTERIZER_DESC){D3D10_DDI_FILL_SOLID, D3D10_DDI_CULL_NONE,
                                                 .ForcedSampleCount = 4}));
   expect_invalid(draw_screen(), "no target");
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

D3D11_TEST(far_edges_of_a_viewport_round_down)
{
   set_color(RED);
   set_viewport(-0.4f, -0.4f, 8, 4);
   draw_screen();
   assert_int_equal(count_pixels(RED), 7 * 3);

   DDI(SetScissorRects, 1, 0, &(D3D10_DDI_RECT){2, 0, 99, 2});
   DDI(SetRasterizerState,
       weft_d3d11_create_rasterizer_state(
          device, &(D3D11_1_DDI_RASTERIZER_DESC){D3D10_DDI_FILL_SOLID, D3D10_DDI_CULL_NONE,
                                                 .ScissorEnable = TRUE}));
   set_color(GREEN);
   draw_screen();
   assert_int_equal(count_pixels(GREEN), 5 * 2);

   set_viewport(0, 0, 10, 10);
   draw_screen();
   assert_int_equal(count_pixels(GREEN), 8 * 2);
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
