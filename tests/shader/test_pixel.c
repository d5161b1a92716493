/* SPDX-License-Identifier: MIT */

/* What pixel shaders receive and hand on, and the instructions that read textures. */

#include <stdio.h>
#include <stdlib.h>

#include "support/fixture.h"

#define FLOAT4   "(float,float,float,float)"
#define POSITION "dcl_input_ps_siv linear noperspective v0, position\n"

#define expect_at(x, y, ...) \
   expect_bytes(results, 0, 16 * (x), y, 0, ((const float[4]){__VA_ARGS__}), 16)

static D3D10DDI_HRESOURCE results;

static D3D10DDI_HRESOURCE
new_float_target(UINT samples)
{
   D3D10DDI_HRESOURCE texture =
      new_resource(.format = DXGI_FORMAT_R32G32B32A32_FLOAT, .width = TARGET_SIZE,
                   .height = TARGET_SIZE, .samples = samples,
                   .bind = D3D10_DDI_BIND_RENDER_TARGET | D3D10_DDI_BIND_SHADER_RESOURCE);
   D3D10DDI_HRENDERTARGETVIEW view = new_target_view(texture, DXGI_FORMAT_UNKNOWN);

   clear_to(view, 0);
   set_target(view, (D3D10DDI_HDEPTHSTENCILVIEW){0});
   return texture;
}

static void
set_pixel_shader(const char *body)
{
   char text[2048];

   snprintf(text, sizeof(text), "ps_5_0\ndcl_output o0\ndcl_temps 2\n%s\n", body);
   set_shader(text);
}

static void
draw(const char *body)
{
   results = new_float_target(1);
   set_pixel_shader(body);
   draw_screen();
}

/* Draws into four samples, and gathers their red channels into the results. */
static void
draw_samples(const char *body)
{
   D3D10DDI_HRESOURCE samples = new_float_target(4);

   set_pixel_shader(body);
   draw_screen();

   results = new_float_target(1);
   set_texture(samples, DXGI_FORMAT_UNKNOWN);
   set_pixel_shader(POSITION "dcl_resource_texture2dms(4) " FLOAT4 " t0\n"
                             "ftou r0, v0\n"
                             "ldms o0.x, r0, t0.x, l(0)\nldms o0.y, r0, t0.x, l(1)\n"
                             "ldms o0.z, r0, t0.x, l(2)\nldms o0.w, r0, t0.x, l(3)");
   draw_screen();
}

/* Texel (x, y) of level 0 holds 10 y + x, and the smaller levels hold 100 and 200. */
static void
set_numbered_texture(void)
{
   static const float levels[3][16] = {
      {0, 1, 2, 3, 10, 11, 12, 13, 20, 21, 22, 23, 30, 31, 32, 33}, {100, 100, 100, 100}, {200}};
   D3D10DDI_HRESOURCE texture =
      new_resource(.format = DXGI_FORMAT_R32_FLOAT, .width = 4, .height = 4, .levels = 3,
                   .bind = D3D10_DDI_BIND_SHADER_RESOURCE);

   for (UINT i = 0; i < 3; i++)
      DDI11(ResourceUpdateSubresourceUP, texture, i, NULL, levels[i], 16 >> i, 0, 0);
   set_texture(texture, DXGI_FORMAT_UNKNOWN);
}

#define TEXTURE "dcl_resource_texture2d " FLOAT4 " t0\ndcl_sampler s0, mode_default\n"

/* w goes from 1 at the left edge to 4 two screens further; o1 and o2 go from 0 to 32. */
static const char receding_vertices[] = "vs_4_0\n"
                                        "dcl_immediateConstantBuffer {\n"
                                        "{-1.0, 1.0, 0.5, 1.0}, {12.0, 4.0, 2.0, 4.0},\n"
                                        "{-1.0, -3.0, 0.5, 1.0}, {0, 0, 0, 0}, {32.0, 0, 0, 0} }\n"
                                        "dcl_input_sgv v0.x, vertex_id\n"
                                        "dcl_output_siv o0, position\n"
                                        "dcl_output o1.x\ndcl_output o2.x\ndcl_output o3.x\n"
                                        "mov o0, icb[v0.x + 0]\n"
                                        "mov o1.x, icb[v0.x + 3].x\n"
                                        "mov o2.x, icb[v0.x + 3].x\n"
                                        "iadd o3.x, v0.x, l(7)\n";

D3D11_TEST(position)
{
   draw(POSITION "mov o0, v0");
   expect_at(3, 5, 3.5f, 5.5f, 0.5f, 1);
}

/* At x = 15.5, 1 / w is 1 - 0.75 * 15.5 / 32: w is 1.5706, and the perspective value 6.0859. */
D3D11_TEST(interpolation_modes)
{
   set_shader(receding_vertices);
   draw(POSITION "dcl_input_ps linear v1.x\ndcl_input_ps linear noperspective v2.x\n"
                 "dcl_input_ps constant v3.x\n"
                 "mov r0.x, v0.w\nmov r0.y, v1.x\nmov r0.z, v2.x\nutof r0.w, v3.x\n"
                 "mul r0, r0, l(100.0)\nround_ne o0, r0");
   expect_at(15, 2, 157, 609, 1550, 700);
}

D3D11_TEST(input_that_no_stage_wrote_is_harmless)
{
   draw("dcl_input_ps linear v1.x\ndcl_input_ps linear v9\n"
        "dcl_input_ps_siv constant v10.x, rendertarget_array_index\n"
        "mov o0.x, v1.x\nmin r0.x, v9.x, l(-1e30)\nlt r0.x, r0.x, l(0.0)\nitof o0.y, r0.x\n"
        "utof o0.z, v10.x");
   expect_at(1, 0, 1.5f / 16, -1, 0);
}

D3D11_TEST(system_values_share_a_register)
{
   draw("dcl_input_ps linear v1.x\ndcl_input_ps_sgv v1.z, is_front_face\n"
        "dcl_input_ps_sgv v1.w, primitive_id\n"
        "mov o0.x, v1.x\nitof o0.zw, v1");
   expect_at(1, 0, 1.5f / 16, 0, -1, 0);
}

D3D11_TEST(discarded_pixels_still_help_derivatives)
{
   draw(POSITION "ftou r0.xy, v0\nand r0.x, r0.x, l(1)\ndiscard_z r0.x\n"
                 "mov r1.x, v0.x\nloop\nadd r1.x, r1.x, r1.x\niadd r0.z, r0.z, l(1)\n"
                 "uge r0.w, r0.z, l(3)\nbreakc_nz r0.w\nendloop\n"
                 "deriv_rtx o0, r1.x");
   expect_at(2, 0, 0, 0, 0, 0);
   expect_at(3, 0, 8, 8, 8, 8);
}

D3D11_TEST(neighbouring_pixels_take_different_paths)
{
   draw(POSITION
        "dcl_indexableTemp x0[4], 4\nftou r0.x, v0.x\nmov o0.w, l(1.0)\n"
        "mov x0[r0.x].x, v0.x\nmov o0.y, x0[2].x\n"
        "loop\nuge r0.y, r0.z, r0.x\nbreakc_nz r0.y\niadd r0.z, r0.z, l(1)\nutof o0.x, r0.z\n"
        "switch r0.z\ncase l(3)\nret\nendswitch\nendloop\nmov o0.w, l(2.0)");
   expect_at(0, 0, 0, 0, 0, 2);
   expect_at(2, 0, 2, 2.5f, 0, 2);
   expect_at(3, 0, 3, 0, 0, 1);
   expect_at(5, 0, 3, 0, 0, 1);
}

D3D11_TEST(depth_outputs)
{
   static const struct {
      const char *name;
      float left, right;
   } cases[] = {{"oDepth", 0.25f, 0.75f}, {"oDepthGE", 0.5f, 0.75f}, {"oDepthLE", 0.25f, 0.5f}};
   D3D10DDI_HRESOURCE depth =
      new_resource(.format = DXGI_FORMAT_D32_FLOAT, .width = TARGET_SIZE, .height = TARGET_SIZE,
                   .bind = D3D10_DDI_BIND_DEPTH_STENCIL);
   D3D10DDI_HDEPTHSTENCILVIEW view = weft_d3d11_create_depth_stencil_view(
      device, &(D3D11DDIARG_CREATEDEPTHSTENCILVIEW){
                 depth, DXGI_FORMAT_D32_FLOAT, D3D10DDIRESOURCE_TEXTURE2D, .Tex2D = {0, 0, 1}});

   set_target(target_view, view);
   for (unsigned i = 0; i < COUNT(cases); i++) {
      char body[256];

      snprintf(body, sizeof(body), POSITION "dcl_output %s\nmul %s, v0.x, l(0.5)", cases[i].name,
               cases[i].name);
      set_pixel_shader(body);
      DDI(ClearDepthStencilView, view, D3D10_DDI_CLEAR_DEPTH, 1, 0);
      draw_screen();
      expect_floats(depth, cases[i].left, cases[i].right);
   }
}

D3D11_TEST(coverage)
{
   draw_samples("dcl_input vCoverage\ndcl_output oMask\nutof o0, vCoverage\nmov oMask, l(6)");
   expect_at(5, 1, 0, 15, 15, 0);
}

/* The standard pattern has x at 6, 14, 2 and 10 sixteenths. */
D3D11_TEST(shading_each_sample)
{
   draw_samples("dcl_input_ps linear sample v1.x\nmul o0, v1.x, l(256.0)");
   expect_at(1, 1, 22, 30, 18, 26);

   draw_samples(POSITION "dcl_input_ps_sgv v2.x, sampleIndex\n"
                         "samplepos r0.x, rasterizer.x, v2.x\nsampleinfo r0.y, rasterizer.x\n"
                         "mad o0, r0.x, r0.y, v0.x");
   expect_at(1, 1, 1, 3, 0, 2);

   draw("dcl_resource_texture2dms(0) " FLOAT4 " t0\ndcl_resource_texture2dms(0) " FLOAT4 " t1\n"
        "samplepos o0.xy, t0, l(1)\nsampleinfo o0.z, t0.x\nsampleinfo o0.w, t1.x");
   expect_at(0, 0, 0.375f, -0.125f, 4, 0);
}

D3D11_TEST(evaluating_inputs)
{
   draw_samples("dcl_input_ps linear v1.xy\ndcl_input_ps_sgv v2.x, sampleIndex\n"
                "eval_sample_index r0.x, v1.x, v2.x\nmul o0, r0.x, l(256.0)");
   expect_at(1, 1, 22, 30, 18, 26);

   draw("dcl_input_ps linear v1.xy\neval_snapped r0.xy, v1, l(0x18, 3, 0, 0)\n"
        "eval_centroid r0.z, v1.x\neval_sample_index r0.w, v1.x, l(0)\nmul o0, r0, l(256.0)");
   expect_at(1, 1, 16, 27, 24, 24);
}

D3D11_TEST(loading_texels)
{
   set_numbered_texture();
   draw(TEXTURE "ld o0.x, l(1, 2, 9, 0), t0.x\nld_aoffimmi(2,-1,0) o0.y, l(1, 2, 0, 0), t0.x\n"
                "ld o0.z, l(1, 1, 0, 1), t0.x\nld_aoffimmi(-2,0,0) o0.w, l(1, 2, 0, 0), t0.x");
   expect_at(0, 0, 21, 13, 100, 0);
}

D3D11_TEST(texture_sizes)
{
   set_numbered_texture();
   draw(TEXTURE POSITION "ftou r0.x, v0.x\nresinfo o0, r0.x, t0");
   expect_at(0, 0, 4, 4, 0, 3);
   expect_at(1, 0, 2, 2, 0, 3);
   expect_at(3, 0, 0, 0, 0, 3);

   draw(TEXTURE "dcl_resource_texture3d " FLOAT4 " t1\nresinfo_rcpFloat o0.xy, l(1), t0.xwww\n"
                "resinfo_uint r0.x, l(0), t0.y\nutof o0.z, r0.x\nresinfo o0.w, l(0), t1");
   expect_at(0, 0, 0.5f, 3, 4, 0);
}

D3D11_TEST(each_source_of_the_level)
{
   set_numbered_texture();
   set_filter(D3D10_DDI_FILTER_MIN_MAG_MIP_POINT);
   draw(TEXTURE "dcl_input_ps linear v1.xy\n"
                "sample_aoffimmi(1,2,0) o0.x, v1, t0.x, s0\nsample_b o0.y, v1, t0.x, s0, l(3.0)\n"
                "sample_l o0.z, v1, t0.x, s0, l(2.0)\n"
                "sample_d o0.w, v1, t0.x, s0, l(0.5, 0, 0, 0), l(0, 0.5, 0, 0)");
   expect_at(5, 0, 22, 100, 200, 100);

   set_filter(D3D10_DDI_FILTER_MIN_MAG_MIP_LINEAR);
   draw(TEXTURE
        "dcl_input_ps linear v1.xy\nlod r0, v1, t0, s0\nround_ne r0, r0\nadd o0, r0, l(8.0)");
   expect_at(5, 0, 8, 6, 8, 8);
}

D3D11_TEST(gathering)
{
   set_numbered_texture();
   set_filter(D3D10_DDI_FILTER_MIN_MAG_MIP_POINT);
   draw(TEXTURE "gather4 o0, l(0.25), t0, s0.x");
   expect_at(0, 0, 10, 11, 1, 0);
   draw(TEXTURE "gather4 o0, l(0.25), t0, s0.w");
   expect_at(0, 0, 1, 1, 1, 1);
   draw(TEXTURE "gather4_po o0, l(0.5), l(0x41, 0x3f, 0, 0), t0.wzyx, s0.x");
   expect_at(0, 0, 2, 3, 13, 12);
}

/* The fixture's comparison is reference <= texel. */
D3D11_TEST(comparing)
{
   set_numbered_texture();
   set_filter(D3D10_DDI_FILTER_COMPARISON_MIN_MAG_MIP_LINEAR);
   draw(TEXTURE "gather4_c o0, l(0.25), t0, s0.x, l(0.5)");
   expect_at(0, 0, 1, 1, 1, 0);
   draw(TEXTURE "gather4_po_c o0, l(0.5), l(-1), t0, s0.x, l(10.5)");
   expect_at(0, 0, 0, 1, 0, 0);
   draw(TEXTURE
        "sample_c_lz o0.x, l(0.25), t0.x, s0, l(0.5)\nsample_c o0.y, l(0.25), t0.x, s0, l(5.0)");
   expect_at(0, 0, 0.75f, 0.5f);
}

/* Class 0 adds its instance's constant to r0, and class 1 multiplies by it. */
D3D11_TEST(class_linkage)
{
   static const float constants[3][4] = {{0}, {2, 2, 2, 2}, {5, 5, 5, 5}};
   static const D3D11DDIARG_POINTERDATA instances[] = {{.uCBID = 3, .uCBOffset = 2},
                                                       {.uCBID = 3, .uCBOffset = 1}};
   D3D10DDI_HRESOURCE buffer = new_buffer_of(D3D10_DDI_BIND_CONSTANT_BUFFER, constants);
   D3D10DDI_HSHADER shader = weft_create_shader_from_text(
      device, "ps_5_0\ndcl_function_body fb0\ndcl_function_body fb1\n"
              "dcl_function_table ft0 = {fb0}\ndcl_function_table ft1 = {fb1}\n"
              "dcl_interface_dynamicindexed fp0[2][1] = {ft0, ft1}\n" POSITION
              "dcl_output o0\ndcl_temps 3\n"
              "mov r0, l(3.0)\nftou r1.x, v0.x\nfcall fp0[r1.x + 0][0]\n"
              "mov r1.x, l(1)\nfcall fp0[1][0]\nmov o0.x, r0.x\nret\n"
              "label fb0\nmov r2, this[r1.x + 0]\nadd r0, r0, cb[r2.x + 0][r2.y + 0]\nret\n"
              "label fb1\nmov r2, this[r1.x + 0]\nmul r0, r0, cb[r2.x + 0][r2.y + 0]\nret\n");

   results = new_float_target(1);
   DDI11(PsSetConstantBuffers, 3, 1, &buffer, NULL, NULL);
   DDI11(PsSetShaderWithIfaces, shader, 2, (const UINT[]){0, 1}, instances);
   draw_screen();
   expect_at(0, 0, 16);
   expect_at(1, 0, 12);

   DDI11(PsSetShaderWithIfaces, shader, 2, (const UINT[]){1, 0}, instances);
   draw_screen();
   expect_at(0, 0, 17);
   expect_at(1, 0, 7);
}

/* Long enough to be split many times, inside a loop and out of it. Every sum is exact. */
D3D11_TEST(long_shader)
{
   char *text;
   size_t size_B;
   FILE *stream = open_memstream(&text, &size_B);

   fputs("ps_5_0\n" POSITION "dcl_output o0\ndcl_temps 3\nmov r0, v0.xyxy\nmov r1, v0.xxyy\nloop\n",
         stream);
   for (unsigned i = 0; i < 800; i++) {
      fputs("add r0, r0.yzwx, r1.x\n", stream);
      if (i == 399)
         fputs("iadd r2.x, r2.x, l(1)\nand r2.y, r2.x, l(2)\nbreakc_nz r2.y\nendloop\n", stream);
   }
   fputs("mov o0, r0\n", stream);
   fclose(stream);

   results = new_float_target(1);
   set_shader(text);
   free(text);
   draw_screen();
   expect_at(0, 0, 600.5f, 600.5f, 600.5f, 600.5f);
   expect_at(1, 0, 1801.5f, 1800.5f, 1801.5f, 1800.5f);
}
