/* SPDX-License-Identifier: MIT */

/* Sampling that needs the DDI itself; sampling.test has the rest. */

#include <stdio.h>

#include "support/ddi10_11.h"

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

D3D10_TEST(generated_mips_of_noise)
{
   uint8_t texels[2][256][4], means[128][4];
   uint32_t seed = 1;

   for (size_t i = 0; i < sizeof(texels); i++) {
      seed = seed * 1664525 + 1013904223;
      ((uint8_t *)texels)[i] = seed >> 24;
   }
   for (size_t x = 0; x < 128; x++) {
      for (size_t c = 0; c < 4; c++) {
         const unsigned sum = texels[0][2 * x][c] + texels[0][2 * x + 1][c] + texels[1][2 * x][c] +
                              texels[1][2 * x + 1][c];

         means[x][c] = sum / 4 + (sum % 4 == 3 || sum % 8 == 6);
      }
   }

   const D3D10DDI_HRESOURCE texture =
      new_resource(.format = RGBA8, .width = 256, .height = 2, .levels = 2,
                   .bind = SHADER_RESOURCE | D3D10_DDI_BIND_RENDER_TARGET,
                   .misc = D3D10_DDI_RESOURCE_AUTO_GEN_MIP_MAP);

   DDI(ResourceUpdateSubresourceUP, texture, 0, NULL, texels, sizeof(texels[0]), 0);
   DDI(GenMips, new_texture_view(texture, 0));
   expect_bytes(texture, 1, 0, 0, 0, means, sizeof(means));
}
