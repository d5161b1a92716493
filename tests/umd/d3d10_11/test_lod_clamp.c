/* SPDX-License-Identifier: MIT */

/* The examples of section 5.8.6: a view of levels 1 to 6 of 8, each of which holds its number. */

#include "umd/d3d10_11/rig.h"

#define CENTRE "l(0.5, 0.5, 0, 0)"

static D3D10DDI_HRESOURCE texture, result;

static void
set_comparison(D3D10_DDI_COMPARISON_FUNC func)
{
   const D3D10DDI_HSAMPLER sampler = weft_create_sampler(
      device, &(D3D10_DDI_SAMPLER_DESC){D3D10_DDI_FILTER_COMPARISON_MIN_MAG_MIP_POINT, 3, 3, 3,
                                        .ComparisonFunc = func, .MaxLOD = 8});

   DDI(PsSetSamplers, 1, 1, &sampler);
}

static void
set_up(float clamp)
{
   static float texels[128];

   texture = new_resource(.format = DXGI_FORMAT_R32_FLOAT, .width = 128, .levels = 8,
                          .bind = D3D10_DDI_BIND_SHADER_RESOURCE,
                          .misc = D3D11_DDI_RESOURCE_MISC_RESOURCE_CLAMP);
   for (unsigned level = 0; level < 8; level++) {
      for (unsigned i = 0; i < COUNT(texels); i++)
         texels[i] = (float)level;
      DDI11(ResourceUpdateSubresourceUP, texture, level, NULL, texels, 0, 0, 0);
   }

   const D3D10DDI_HSHADERRESOURCEVIEW view = weft_d3d11_create_shader_resource_view(
      device,
      &(D3D11DDIARG_CREATESHADERRESOURCEVIEW){texture, DXGI_FORMAT_R32_FLOAT,
                                              D3D10DDIRESOURCE_TEXTURE2D, .Tex2D = {1, 0, 6, 1}});

   result =
      new_resource(.format = DXGI_FORMAT_R32G32B32A32_FLOAT, .bind = D3D10_DDI_BIND_RENDER_TARGET);
   set_target(new_target_view(result, 0), (D3D10DDI_HDEPTHSTENCILVIEW){0});
   DDI(PsSetShaderResources, 0, 1, &view);
   DDI11(SetResourceMinLOD, texture, clamp);
   set_comparison(D3D10_DDI_COMPARISON_GREATER);
}

static void
run(const char *code)
{
   set_shaderf("ps_5_0\ndcl_sampler s0, mode_default\ndcl_sampler s1, mode_comparison\n"
               "dcl_resource_texture2d (float,float,float,float) t0\ndcl_input_ps linear v1.xy\n"
               "dcl_output o0.xyzw\n%s\nret\n",
               code);
   draw_screen();
}

D3D11_TEST(loads_keep_the_level_that_a_clamp_lies_in)
{
   set_up(3.5f);
   run("ld o0.x, l(0, 0, 0, 2), t0.xxxx\nld o0.yw, l(0, 0, 0, 1), t0.xxxw\n"
       "sample_l o0.z, " CENTRE ", t0.xxxx, s0, l(-2.0)");
   expect_floats(result, 3, 0, 3.5f, 1);

   DDI11(SetResourceMinLOD, texture, 2);
   draw_screen();
   expect_floats(result, 3, 2, 2, 1);
}

D3D11_TEST(gathers_need_the_first_level)
{
   set_up(1.9f);
   run("gather4 o0.x, " CENTRE ", t0, s0.x\ngather4 o0.y, " CENTRE ", t0, s0.w\n"
       "gather4_c o0.z, " CENTRE ", t0, s1.x, l(0.5)\n"
       "gather4_po o0.w, " CENTRE ", l(1, 0, 0, 0), t0, s0.x");
   expect_floats(result, 1, 1, 0, 1);

   DDI11(SetResourceMinLOD, texture, 2);
   draw_screen();
   expect_floats(result, 0, 1, 1, 0);

   set_comparison(D3D10_DDI_COMPARISON_LESS);
   draw_screen();
   expect_floats(result, 0, 1, 0, 0);
}

D3D11_TEST(a_view_below_its_clamp_is_out_of_bounds_but_not_unbound)
{
   set_up(6.5f);
   run("sample o0.xy, " CENTRE ", t0.xwxx, s0\nld o0.zw, l(0, 0, 0, 5), t0.xxxw");
   expect_floats(result, 0, 1, 0, 1);

   /* A pixel spans 4 of the view's 64 texels. */
   run("lod o0.xy, v1.xyxx, t0, s0\nresinfo o0.z, l(0), t0.wwww\n"
       "sample_c_lz o0.w, " CENTRE ", t0.xxxx, s1, l(0.5)");
   expect_floats(result, 0, 2, 6, 1);

   DDI11(SetResourceMinLOD, texture, 5.5f);
   draw_screen();
   expect_floats(result, 4.5f, 2, 6, 0);
}
