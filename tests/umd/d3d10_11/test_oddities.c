/* SPDX-License-Identifier: MIT */

/* Unusual shaders and draws that Windows runs. */

#include "umd/d3d10_11/rig.h"

#define PS       "ps_5_0\ndcl_output o0.xyzw\n"
#define TO_GREEN "l(0, 1.0, 0, 1.0)"
#define NO_DEPTH ((D3D10DDI_HDEPTHSTENCILVIEW){0})

static void
expect_green(const char *text)
{
   clear_to(target_view, BACKGROUND);
   set_shader(text);
   draw_screen();
   expect_screen(GREEN);
}

D3D11_TEST(registers_that_are_used_but_not_declared)
{
   expect_green(PS "dcl_temps 1\nmov r9, " TO_GREEN "\nmov o0, r9\n");
   expect_green(PS "mov r0, " TO_GREEN "\nmov o0, r0\n");

   set_color(GREEN);
   expect_green(PS "mov o0, cb0[0]\n");

   set_texture(new_resource(.format = RGBA8, .bind = D3D10_DDI_BIND_SHADER_RESOURCE,
                            .data = &(uint32_t){TEXEL(GREEN)}),
               0);
   expect_green(PS "dcl_resource_texture2d (float,float,float,float) t0\n"
                   "dcl_resource_texture2d (float,float,float,float) t0\nsample o0, r0, t0, s0\n");
}

D3D11_TEST(code_that_never_runs)
{
   expect_green(PS "switch l(1)\nmov o0.x, l(1.0)\nbreak\ncase l(1)\nmov o0.yw, " TO_GREEN
                   "\nbreak\n"
                   "mov o0.z, l(1.0)\nendswitch\nret\nmov o0, l(0)\nret\n");
}

D3D11_TEST(comparison_with_a_volume)
{
   expect_green(PS "dcl_resource_texture3d (float,float,float,float) t0\n"
                   "dcl_sampler s0, mode_comparison\nmov o0, l(1.0, 1.0, 1.0, 1.0)\n"
                   "sample_c_lz o0.xz, l(0), t0.xxxx, s0, l(0.5)\n");
}

D3D11_TEST(unordered_access_beyond_the_level_is_refused)
{
   expect_invalid(weft_create_shader_from_text(device, "vs_5_0\ndcl_uav_raw u1\n"), "level 11_1");
   expect_invalid(weft_create_shader_from_text(device, "ps_5_0\ndcl_uav_raw u8\n"), "level 11_1");
}

/* Section 17.18 */
D3D11_TEST(own_coverage_turns_alpha_to_coverage_off)
{
   const D3D11_1_DDI_BLEND_DESC desc = {TRUE, .RenderTarget[0].RenderTargetWriteMask = 0xf};
   const D3D10DDI_HRESOURCE samples =
      new_resource(.format = RGBA8, .width = TARGET_SIZE, .height = TARGET_SIZE, .samples = 4,
                   .bind = D3D10_DDI_BIND_RENDER_TARGET);

   set_target(new_target_view(samples, 0), NO_DEPTH);
   DDI(SetBlendState, weft_d3d11_create_blend_state(device, &desc), NULL, ~0u);
   set_shader(PS "mov o0, l(1.0, 0, 0, 0)\n");
   draw_screen();
   set_shader(PS "dcl_output oMask\nmov o0, l(0, 1.0, 0, 0)\nmov oMask, l(3)\n");
   draw_screen();
   DDI(ResourceResolveSubresource, target, 0, samples, 0, RGBA8);
   expect_pixel_near(3, 3, 0x00800000);
}

/* Section 16.12.2. A new depth buffer holds 0, which hides every pixel. */
D3D11_TEST(hidden_pixels_write_to_unordered_views)
{
   const D3D10DDI_HRESOURCE depth =
      new_resource(.format = DXGI_FORMAT_D32_FLOAT, .width = TARGET_SIZE, .height = TARGET_SIZE,
                   .bind = D3D10_DDI_BIND_DEPTH_STENCIL);
   const D3D10DDI_HDEPTHSTENCILVIEW depth_view = weft_d3d11_create_depth_stencil_view(
      device, &(D3D11DDIARG_CREATEDEPTHSTENCILVIEW){
                 depth, DXGI_FORMAT_D32_FLOAT, D3D10DDIRESOURCE_TEXTURE2D, .Tex2D = {0, 0, 1}});
   const D3D10DDI_HRESOURCE count = new_buffer(.width = 4, .bind = UNORDERED, .misc = RAW);
   const D3D11DDI_HUNORDEREDACCESSVIEW view =
      new_buffer_uav(count, DXGI_FORMAT_R32_TYPELESS, 0, 1, D3D11_DDI_BUFFER_UAV_FLAG_RAW);

   DDI11(SetRenderTargets, &target_view, 1, 0, depth_view, &view, NULL, 1, 1, 1, 1);
   set_shader(PS "dcl_uav_raw u1\natomic_iadd u1, l(0), l(1)\n");
   draw_screen();
   expect_words(count, TARGET_SIZE * TARGET_SIZE);
   expect_screen(BACKGROUND);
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

D3D11_TEST(an_offset_past_32_bits_fetches_zeros)
{
   static const uint32_t vertex[4] = {7, 7, 7, 7}, indices[] = {1 << 28, 0};
   static const D3D10DDIARG_INPUT_ELEMENT_DESC elements[] = {
      {0, 0, DXGI_FORMAT_R32_UINT, D3D10_DDI_INPUT_PER_VERTEX_DATA, 0, 0},
      {1, 0, DXGI_FORMAT_R32_UINT, D3D10_DDI_INPUT_PER_INSTANCE_DATA, 1, 1},
   };
   const D3D10DDI_HRESOURCE buffer = new_buffer_of(D3D10_DDI_BIND_VERTEX_BUFFER, vertex);

   DDI(IaSetInputLayout,
       weft_create_element_layout(device, &(D3D10DDIARG_CREATEELEMENTLAYOUT){elements, 2}));
   DDI(IaSetVertexBuffers, 0, 2, (D3D10DDI_HRESOURCE[]){buffer, buffer}, (UINT[]){16, 16},
       (UINT[]){0, 0});
   DDI(IaSetIndexBuffer, new_buffer_of(D3D10_DDI_BIND_INDEX_BUFFER, indices), DXGI_FORMAT_R32_UINT,
       0);
   DDI(IaSetTopology, D3D10_DDI_PRIMITIVE_TOPOLOGY_POINTLIST);
   set_shader(
      "vs_4_0\ndcl_input v0.x\ndcl_input v1.x\ndcl_output o1.xy\nmov o1.x, v0.x\nmov o1.y, v1.x\n");

   const D3D10DDI_HRESOURCE out = capture(NULL, 0, 0x3);
   DDI(DrawIndexedInstanced, 1, 1, 0, 0, 0);
   DDI(DrawIndexedInstanced, 1, 1, 1, 0, 1 << 28);
   expect_words(out, 0, 7, 7, 0);
}
