/* SPDX-License-Identifier: MIT */

/* Textures of every kind reach every stage. The conformance program judges the filters in depth. */

#include <stdio.h>

#include "support/fixture.h"

#define SHADER_RESOURCE D3D10_DDI_BIND_SHADER_RESOURCE
#define FLOAT4          "(float,float,float,float)"

static const uint32_t checker[] = {TEXEL(RED), TEXEL(GREEN), TEXEL(BLUE), TEXEL(WHITE)};

static D3D10DDI_HRESOURCE
new_checker(void)
{
   return new_resource(.format = RGBA8, .width = 2, .height = 2, .bind = SHADER_RESOURCE,
                       .usage = D3D10_DDI_USAGE_IMMUTABLE, .data = checker, .row_pitch_B = 8);
}

/* Draws with one instruction that reads t0 of the given kind into o0. */
static void
draw_with(const char *kind, const char *mode, const char *instruction)
{
   char text[512];

   snprintf(text, sizeof(text),
            "ps_4_1\ndcl_sampler s0, %s\ndcl_resource_%s " FLOAT4 " t0\n"
            "dcl_input_ps linear v1.xy\ndcl_output o0.xyzw\n%s\nret\n",
            mode, kind, instruction);
   set_shader(text);
   draw_screen();
}

static void
draw_sample(const char *kind, const char *coordinates)
{
   char instruction[128];

   snprintf(instruction, sizeof(instruction), "sample o0.xyzw, %s, t0.xyzw, s0", coordinates);
   draw_with(kind, "mode_default", instruction);
}

D3D10_TEST(textured_triangle)
{
   set_texture(new_checker(), 0);
   set_filter(D3D10_DDI_FILTER_MIN_MAG_MIP_POINT);
   draw_sample("texture2d", "v1.xyxx");
   expect_pixel(7, 7, RED);
   expect_pixel(8, 7, GREEN);
   expect_pixel(7, 8, BLUE);
   expect_pixel(8, 8, WHITE);
}

/* A quarter of the way from a texel of 0.2 to one of 1, while magnifying. */
D3D10_TEST(all_36_ordinary_filters)
{
   static const UINT bases[] = {0x00, 0x01, 0x04, 0x05, 0x10, 0x11, 0x14, 0x15, 0x55};
   static const uint8_t point[] = {0x33, 0x00, 0x33, 0x33}, linear[] = {0x66, 0x40, 0x33, 0xff};
   static const float texels[] = {0.2f, 1};

   set_texture(new_resource(.format = DXGI_FORMAT_R32_FLOAT, .width = 2, .bind = SHADER_RESOURCE,
                            .data = texels),
               0);

   for (UINT reduction = 0; reduction < 4; reduction++) {
      for (unsigned i = 0; i < COUNT(bases); i++) {
         set_filter(bases[i] | reduction << 7);
         if (i > 0)
            draw_screen();
         else if (reduction == 1)
            draw_with("texture2d", "mode_comparison",
                      "sample_c o0.xyzw, l(0.375, 0.5, 0, 0), t0.xxxx, s0, l(0.5)");
         else
            draw_sample("texture2d", "l(0.375, 0.5, 0, 0)");
         expect_bytes_at(target, 0, 0, 0, 0, &(bases[i] & 4 ? linear : point)[reduction], 1, 1,
                         HERE);
      }
   }
}

D3D10_TEST(text_filter_follows_its_size)
{
   static const uint8_t one_column[8] = {0x10, 0x10, 0x10, 0x10, 0x10, 0x10, 0x10, 0x10};

   set_texture(new_resource(.format = DXGI_FORMAT_R1_UNORM, .width = 8, .height = 8,
                            .bind = SHADER_RESOURCE, .data = one_column, .row_pitch_B = 1),
               0);
   set_filter(D3D10_DDI_FILTER_TEXT_1BIT);
   draw_with("texture2d", "mode_mono",
             "sample_l o0.xyzw, l(0.4375, 0.5, 0, 0), t0.xyzw, s0, l(0.0)");
   expect_screen(RED);

   DDI(SetTextFilterSize, 5, 3);
   draw_screen();
   expect_pixel_near(0, 0, 0x330000ff);
   expect_invalid(DDI(SetTextFilterSize, 8, 1), "8x1");
}

D3D10_TEST(empty_sampler_slot_is_linear_and_clamps)
{
   set_texture(new_checker(), 0);
   draw_sample("texture2d", "l(0.5, -3.0, 0, 0)");
   expect_pixel_near(0, 0, 0x808000ff);
}

D3D10_TEST(empty_or_unsuitable_texture_reads_zero)
{
   draw_sample("texture2d", "v1.xyxx");
   expect_screen(0);

   clear_to(target_view, BACKGROUND);
   set_texture(new_checker(), 0);
   draw_sample("texturecube", "v1.xyxx");
   expect_screen(0);
}

D3D10_TEST(each_dimension)
{
   static const uint32_t six[] = {TEXEL(RED),   TEXEL(GREEN), TEXEL(BLUE),
                                  TEXEL(WHITE), TEXEL(BLACK), TEXEL(0x808080ff)};
   static const struct {
      struct shape shape;
      const char *kind, *coordinates;
      uint32_t color;
   } cases[] = {
      {{D3D10DDIRESOURCE_TEXTURE1D, .width = 6}, "texture1d", "l(0.4, 0, 0, 0)", BLUE},
      {{D3D10DDIRESOURCE_TEXTURE1D, .layers = 6}, "texture1darray", "l(0, 3.0, 0, 0)", WHITE},
      {{D3D10DDIRESOURCE_TEXTURE2D, .layers = 6}, "texture2darray", "l(0, 0, 1.0, 0)", GREEN},
      {{D3D10DDIRESOURCE_TEXTURE2D}, "texture2darray", "l(0, 0, 1.0, 0)", RED},
      {{D3D10DDIRESOURCE_TEXTURE3D, .depth = 6}, "texture3d", "l(0, 0, 0.75, 0)", BLACK},
      {{D3D10DDIRESOURCE_TEXTURECUBE, .layers = 6}, "texturecube", "l(0, -1.0, 0, 0)", WHITE},
   };

   set_filter(D3D10_DDI_FILTER_MIN_MAG_MIP_POINT);
   for (unsigned i = 0; i < COUNT(cases); i++) {
      struct shape shape = cases[i].shape;

      shape.format = RGBA8;
      shape.bind = SHADER_RESOURCE;
      shape.data = six;
      shape.row_pitch_B = 4;
      set_texture(new_resource_from(&shape), 0);
      draw_sample(cases[i].kind, cases[i].coordinates);
      expect_screen(cases[i].color);
   }
}

D3D10_TEST(formats_decode)
{
   static const struct {
      DXGI_FORMAT format;
      uint32_t block[4], color;
   } cases[] = {
      {DXGI_FORMAT_B8G8R8X8_UNORM, {0x00112233}, 0x112233ff},
      {DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, {0x80ff00bc}, 0x8000ff80},
      {DXGI_FORMAT_A8_UNORM, {0x44}, 0x00000044},
      {DXGI_FORMAT_R8G8_SNORM, {0x817f}, RED},
      {DXGI_FORMAT_B5G6R5_UNORM, {0x07e0}, GREEN},
      {DXGI_FORMAT_B5G5R5A1_UNORM, {0x801f}, BLUE},
      {DXGI_FORMAT_B4G4R4A4_UNORM, {0x1234}, 0x22334411},
      {DXGI_FORMAT_R10G10B10A2_UNORM, {0x400003ff}, 0xff000055},
      {DXGI_FORMAT_R11G11B10_FLOAT, {0x3c0}, RED},
      {DXGI_FORMAT_R9G9B9E5_SHAREDEXP, {16u << 27 | 256 << 9}, GREEN},
      {DXGI_FORMAT_R16G16_FLOAT, {0x3c003400}, 0x40ff00ff},
      {DXGI_FORMAT_R32G32B32_FLOAT, {0, 0, 0x3f800000}, BLUE},
      {DXGI_FORMAT_R8G8_B8G8_UNORM, {0x44332211}, 0x112233ff},
      {DXGI_FORMAT_G8R8_G8B8_UNORM, {0x44332211}, 0x221144ff},
      {DXGI_FORMAT_BC1_UNORM, {0xf800}, RED},
      {DXGI_FORMAT_BC2_UNORM, {0x5, 0, 0x07e0}, 0x00ff0055},
      {DXGI_FORMAT_BC3_UNORM, {0x66, 0, 0x001f}, 0x0000ff66},
      {DXGI_FORMAT_BC4_UNORM, {0x77}, 0x770000ff},
      {DXGI_FORMAT_BC5_UNORM, {0x77, 0, 0x22}, 0x772200ff},
      /* Mode 11 with the largest first red, and mode 6 with a first colour of 0xfe0000fe. */
      {DXGI_FORMAT_BC6H_UF16, {0x3 | 0x3ff << 5}, RED},
      {DXGI_FORMAT_BC7_UNORM, {0x40 | 0x7f << 7, 0x7f << 17}, 0xfe0000fe},
   };

   set_filter(D3D10_DDI_FILTER_MIN_MAG_MIP_POINT);
   draw_sample("texture2d", "l(0, 0, 0, 0)");

   for (unsigned i = 0; i < COUNT(cases); i++) {
      const uint32_t *b = cases[i].block;
      const uint32_t row[12] = {b[0], b[1], b[2], b[3]};

      set_texture(new_resource(.format = cases[i].format, .width = 4, .height = 4,
                               .bind = SHADER_RESOURCE, .data = row),
                  0);
      draw_screen();
      expect_pixel_near(0, 0, cases[i].color);
   }
}

D3D10_TEST(buffer_view_starts_at_its_first_element)
{
   const D3D10DDI_HSHADERRESOURCEVIEW view = weft_create_shader_resource_view(
      device,
      &(D3D10DDIARG_CREATESHADERRESOURCEVIEW){new_buffer_of(SHADER_RESOURCE, checker), RGBA8,
                                              D3D10DDIRESOURCE_BUFFER, .Buffer = {{1}, {2}}});

   DDI(PsSetShaderResources, 0, 1, &view);
   draw_with("buffer", "mode_default", "ld o0.xyzw, l(1, 0, 0, 0), t0.xyzw");
   expect_screen(BLUE);
   draw_with("buffer", "mode_default", "ld o0.xyzw, l(2, 0, 0, 0), t0.xyzw");
   expect_screen(0);
}

D3D10_TEST(generated_mips_average_and_views_select_them)
{
   const D3D10DDI_HRESOURCE texture =
      new_resource(.format = RGBA8, .width = 2, .height = 2, .levels = 2,
                   .bind = SHADER_RESOURCE | D3D10_DDI_BIND_RENDER_TARGET,
                   .misc = D3D10_DDI_RESOURCE_AUTO_GEN_MIP_MAP);
   const D3D10DDI_HSHADERRESOURCEVIEW last = weft_create_shader_resource_view(
      device, &(D3D10DDIARG_CREATESHADERRESOURCEVIEW){texture, RGBA8, D3D10DDIRESOURCE_TEXTURE2D,
                                                      .Tex2D = {1, 0, 1, 1}});

   DDI(PsSetShaderResources, 0, 1, &last);
   draw_sample("texture2d", "v1.xyxx");
   expect_screen(0);

   DDI(ResourceUpdateSubresourceUP, texture, 0, NULL, checker, 8, 0);
   DDI(GenMips, new_texture_view(texture, 0));
   draw_screen();
   expect_pixel_near(0, 0, 0x808080ff);
   expect_invalid(DDI(GenMips, new_texture_view(new_checker(), 0)), "mip generation");
}

#define SAMPLING_DECLARATIONS                                                    \
   "dcl_constantbuffer cb2[1], immediateIndexed\ndcl_sampler s3, mode_default\n" \
   "dcl_resource_texture2d " FLOAT4 " t100\n"

/* The vertex stage reads what was rendered just before, and the geometry stage adds a texel. */
D3D10_TEST(vertex_and_geometry_stages_sample)
{
   static const float corner[4] = {0.6f, 0.1f};
   const D3D10DDI_HRESOURCE constants = new_buffer_of(D3D10_DDI_BIND_CONSTANT_BUFFER, corner);
   const D3D10DDI_HRESOURCE rendered =
      new_resource(.format = RGBA8, .bind = SHADER_RESOURCE | D3D10_DDI_BIND_RENDER_TARGET);
   const D3D10DDI_HSHADERRESOURCEVIEW views[] = {new_texture_view(rendered, 0),
                                                 new_texture_view(new_checker(), 0)};
   const D3D10DDI_HSAMPLER point =
      weft_create_sampler(device, &(D3D10_DDI_SAMPLER_DESC){0, 1, 1, 1, .ComparisonFunc = 1});

   set_target(new_target_view(rendered, 0), (D3D10DDI_HDEPTHSTENCILVIEW){0});
   set_color(0xff000000);
   draw_screen();
   set_target(target_view, (D3D10DDI_HDEPTHSTENCILVIEW){0});
   DDI(ShaderResourceViewReadAfterWriteHazard, views[0], rendered);

   DDI(VsSetConstantBuffers, 2, 1, &constants);
   DDI(VsSetSamplers, 3, 1, &point);
   DDI(VsSetShaderResources, 100, 1, &views[0]);
   DDI(GsSetConstantBuffers, 2, 1, &constants);
   DDI(GsSetSamplers, 3, 1, &point);
   DDI(GsSetShaderResources, 100, 1, &views[1]);
   set_shader("vs_4_0\n" SAMPLING_DECLARATIONS "dcl_output o0.xyzw\n"
              "sample_l o0.xyzw, cb2[0].xyxx, t100.xyzw, s3, l(0.0)\nret\n");
   set_shader("gs_4_0\n" SAMPLING_DECLARATIONS "dcl_input v[1][0].xyzw\ndcl_temps 1\n"
              "dcl_inputprimitive point\ndcl_outputtopology pointlist\n"
              "dcl_output_siv o0.xyzw, position\ndcl_output o1.xyzw\ndcl_maxout 1\n"
              "sample_l r0.xyzw, cb2[0].xyxx, t100.xyzw, s3, l(0.0)\n"
              "add o1.xyzw, r0.xyzw, v[0][0].xyzw\n"
              "mov o0.xyzw, l(0.0625, -0.0625, 0, 1.0)\nemit\nret\n");
   set_shader("ps_4_0\ndcl_input_ps constant v1.xyzw\ndcl_output o0.xyzw\n"
              "mov o0.xyzw, v1.xyzw\nret\n");
   DDI(IaSetTopology, D3D10_DDI_PRIMITIVE_TOPOLOGY_POINTLIST);
   DDI(Draw, 1, 0);
   expect_pixel(8, 8, 0xffff00ff);
}

D3D10_TEST(depth_and_stencil_read_as_textures)
{
   const D3D10DDI_HRESOURCE texture =
      new_resource(.format = DXGI_FORMAT_R24G8_TYPELESS,
                   .bind = SHADER_RESOURCE | D3D10_DDI_BIND_DEPTH_STENCIL);
   const D3D10DDI_HDEPTHSTENCILVIEW view = weft_create_depth_stencil_view(
      device,
      &(D3D10DDIARG_CREATEDEPTHSTENCILVIEW){texture, DXGI_FORMAT_D24_UNORM_S8_UINT,
                                            D3D10DDIRESOURCE_TEXTURE2D, .Tex2D = {0, 0, 1}});

   DDI(ClearDepthStencilView, view, D3D10_DDI_CLEAR_DEPTH | D3D10_DDI_CLEAR_STENCIL, 0.2f, 0x77);
   set_texture(texture, DXGI_FORMAT_R24_UNORM_X8_TYPELESS);
   draw_sample("texture2d", "v1.xyxx");
   expect_screen(0x330000ff);

   set_texture(texture, DXGI_FORMAT_X24_TYPELESS_G8_UINT);
   set_shader("ps_4_0\ndcl_resource_texture2d (uint,uint,uint,uint) t0\ndcl_output o0.xyzw\n"
              "dcl_temps 1\nld r0.xyzw, l(0, 0, 0, 0), t0.xyzw\nutof r0.xyzw, r0.xyzw\n"
              "div o0.xyzw, r0.xyzw, l(255.0, 255.0, 255.0, 255.0)\nret\n");
   draw_screen();
   expect_screen(0x00770001);
}

D3D11_TEST(cube_array)
{
   const uint32_t faces[12] = {[3] = TEXEL(RED), [9] = TEXEL(GREEN)};

   set_texture(new_resource(D3D10DDIRESOURCE_TEXTURECUBE, RGBA8, .layers = 12,
                            .bind = SHADER_RESOURCE, .data = faces, .row_pitch_B = 4),
               0);
   set_filter(D3D10_DDI_FILTER_MIN_MAG_MIP_POINT);
   draw_sample("texturecubearray", "l(0, -1.0, 0, 1.0)");
   expect_screen(GREEN);
}

/* Both textures share one sampler, and only the first is clamped. */
D3D11_TEST(resource_lod_clamp)
{
   D3D10DDI_HRESOURCE textures[2];

   for (unsigned i = 0; i < 2; i++) {
      textures[i] = new_resource(.format = RGBA8, .width = 2, .levels = 2, .bind = SHADER_RESOURCE,
                                 .misc = D3D11_DDI_RESOURCE_MISC_RESOURCE_CLAMP);
      DDI11(ResourceUpdateSubresourceUP, textures[i], 1, NULL, &checker[3], 0, 0, 0);

      const D3D10DDI_HSHADERRESOURCEVIEW view = new_texture_view(textures[i], 0);
      DDI(PsSetShaderResources, i, 1, &view);
   }
   set_shader("ps_4_0\ndcl_sampler s0, mode_default\ndcl_resource_texture2d " FLOAT4 " t0\n"
              "dcl_resource_texture2d " FLOAT4 " t1\ndcl_output o0.xyzw\n"
              "sample o0.xy, l(0, 0, 0, 0), t0.xyzw, s0\n"
              "sample o0.zw, l(0, 0, 0, 0), t1.xyzw, s0\nret\n");

   static const struct {
      float clamp;
      uint32_t color;
   } cases[] = {{0.25f, 0x40400000}, {1, 0xffff0000}, {1.5f, 0}, {1, 0xffff0000}, {0, 0}};
   for (unsigned i = 0; i < COUNT(cases); i++) {
      DDI11(SetResourceMinLOD, textures[0], cases[i].clamp);
      draw_screen();
      expect_pixel_near(0, 0, cases[i].color);
   }
   expect_invalid(DDI11(SetResourceMinLOD, target, 1), "without the flag");
}

D3D10_TEST(one_view_serves_two_dimensions)
{
   const D3D10DDI_HSHADERRESOURCEVIEW view =
      new_texture_view(new_resource(.format = RGBA8, .layers = 2, .row_pitch_B = 4,
                                    .bind = D3D10_DDI_BIND_SHADER_RESOURCE,
                                    .data = (uint32_t[]){TEXEL(RED), TEXEL(GREEN)}),
                       0);

   DDI(PsSetShaderResources, 0, 2, (D3D10DDI_HSHADERRESOURCEVIEW[]){view, view});
   set_shader("ps_4_0\ndcl_resource_texture2darray (float,float,float,float) t0\n"
              "dcl_resource_texture2d (float,float,float,float) t1\ndcl_output o0\ndcl_temps 2\n"
              "ld r0, l(0, 0, 1, 0), t0\nld r1, l(0, 0, 0, 0), t1\nadd o0, r0, r1\n");
   draw_screen();
   expect_screen(RED | GREEN);
}

/* A new view may have the address of one that was just destroyed. */
D3D10_TEST(compressed_views_replace_each_other)
{
   const D3D10DDI_HSHADERRESOURCEVIEW none = {0};

   set_shader("ps_4_0\ndcl_resource_texture2d (float,float,float,float) t0\ndcl_output o0\n"
              "ld o0, l(0, 0, 0, 0), t0\n");
   for (unsigned i = 0; i < 64; i++) {
      const D3D10DDI_HSHADERRESOURCEVIEW view =
         new_texture_view(new_resource(.format = DXGI_FORMAT_BC1_UNORM, .width = 4, .height = 4,
                                       .bind = D3D10_DDI_BIND_SHADER_RESOURCE,
                                       .data = (uint32_t[]){i % 2 ? 0xf800 : 0x07e0, 0}),
                          0);

      DDI(PsSetShaderResources, 0, 1, &view);
      set_viewport(i % 8, i >> 3, 1, 1);
      draw_screen();
      DDI(PsSetShaderResources, 0, 1, &none);
      weft_destroy(device, view.pDrvPrivate);
   }
   for (unsigned i = 0; i < 64; i++)
      expect_pixel(i % 8, i / 8, i % 2 ? RED : GREEN);
}
