/* SPDX-License-Identifier: MIT */

/* The stages before the rasterizer. Their outputs are read through stream output. */

#include <stdio.h>
#include <string.h>

#include "umd/d3d10_11/rig.h"

/* Register 1 holds 10 + the vertex and 20 + the instance, and register 2 holds 30 + the vertex. */
static const char numbered_vertices[] = "vs_4_0\n"
                                        "dcl_input_sgv v0.x, vertex_id\n"
                                        "dcl_input_sgv v0.y, instance_id\n"
                                        "dcl_output o1.xy\ndcl_output o2.x\n"
                                        "iadd o1.xy, v0, l(10, 20, 0, 0)\n"
                                        "iadd o2.x, v0.x, l(30)\n";

D3D11_TEST(vertex_and_instance_numbers_start_at_zero)
{
   D3D10DDI_HRESOURCE buffer = capture(NULL, 0, 0x3);

   set_shader(numbered_vertices);
   DDI(IaSetTopology, D3D10_DDI_PRIMITIVE_TOPOLOGY_POINTLIST);
   DDI(DrawInstanced, 2, 2, 5, 7);
   expect_words(buffer, 10, 20, 11, 20, 10, 21, 11, 21, 0);
}

static void
draw_with_distances(const char *declarations, const char *distances)
{
   char text[1024];

   snprintf(text, sizeof(text),
            "vs_4_0\ndcl_immediateConstantBuffer {\n"
            "{-1.0, 1.0, 0, 1.0}, {3.0, 1.0, 0, 1.0}, {-1.0, -3.0, 0, 1.0} }\n"
            "dcl_input_sgv v0.x, vertex_id\ndcl_output_siv o0, position\n%s\ndcl_temps 1\n"
            "mov r0, icb[v0.x + 0]\nmov o0, r0\n%s\n",
            declarations, distances);
   clear_to(target_view, BACKGROUND);
   set_color(GREEN);
   set_shader(text);
   draw_screen();
}

D3D10_TEST(clip_and_cull_distances)
{
   const char *both = "dcl_output_siv o1.x, cull_distance\ndcl_output_siv o1.yzw, clip_distance\n"
                      "dcl_output_siv o2.xy, clip_distance";

   draw_with_distances(both, "mov o1, r0.xxww\nmov o2.xy, r0.wyyy");
   assert_int_equal(count_pixels(GREEN), 64);
   expect_pixel(8, 7, GREEN);

   draw_with_distances(both, "mov o1.x, -r0.w\nmov o1.yzw, r0.w\nmov o2.xy, r0.w");
   expect_screen(BACKGROUND);
}

D3D11_TEST(geometry_shader_indexes_vertices_and_registers)
{
   D3D10DDI_HRESOURCE buffer =
      capture("gs_4_0\ndcl_inputprimitive triangle\ndcl_outputtopology pointlist\ndcl_maxout 4\n"
              "dcl_input v[3][1].x\ndcl_input v[3][2].x\ndcl_input vPrim\n"
              "dcl_output o1.xy\ndcl_temps 1\n"
              "loop\nmov o1.x, v[r0.x + 0][vPrim + 1].x\nmov o1.y, vPrim\nemit\n"
              "iadd r0.x, r0.x, l(1)\nuge r0.y, r0.x, l(9)\nbreakc_nz r0.y\nendloop\n",
              0, 0x3);

   set_shader(numbered_vertices);
   DDI(Draw, 6, 0);
   expect_words(buffer, 10, 0, 11, 0, 12, 0, 0, 0, 33, 1, 34, 1, 35, 1, 0, 1, 0, 0);
}

D3D11_TEST(cut_ends_a_strip)
{
   D3D10DDI_HRESOURCE buffer =
      capture("gs_4_0\ndcl_inputprimitive lineadj\ndcl_outputtopology linestrip\ndcl_maxout 6\n"
              "dcl_input v[4][1].x\ndcl_output o1.x\n"
              "mov o1.x, v[3][1].x\nemit\nmov o1.x, v[2][1].x\nemit_then_cut\n"
              "mov o1.x, l(99)\nemit\ncut\n"
              "mov o1.x, v[1][1].x\nemit\nmov o1.x, v[0][1].x\nemit\n",
              0, 0x1);

   set_shader(numbered_vertices);
   DDI(IaSetTopology, D3D10_DDI_PRIMITIVE_TOPOLOGY_LINELIST_ADJ);
   DDI(Draw, 4, 0);
   expect_words(buffer, 13, 12, 11, 10, 0);
}

D3D11_TEST(geometry_instances_and_streams)
{
   D3D10DDI_HRESOURCE buffer =
      capture("gs_5_0\ndcl_inputprimitive point\ndcl_gsinstances 3\ndcl_input vGSInstanceID\n"
              "dcl_stream m0\ndcl_outputtopology pointlist\ndcl_output o0\n"
              "dcl_stream m2\ndcl_outputtopology pointlist\ndcl_output o1.x\ndcl_maxout 2\n"
              "mov o0, l(99)\nemit_stream m0\niadd o1.x, vGSInstanceID, l(5)\nemit_stream m2\n",
              2, 0x1);

   DDI(IaSetTopology, D3D10_DDI_PRIMITIVE_TOPOLOGY_POINTLIST);
   DDI(Draw, 1, 0);
   expect_words(buffer, 5, 6, 7, 0);
}

/* Two control points become three; a fork phase copies them, and a join phase adds the copies. */
D3D11_TEST(hull_phases)
{
   D3D10DDI_HRESOURCE buffer = capture(NULL, 0, 0xf);

   set_shader(numbered_vertices);
   set_shader(
      "hs_5_0\nhs_decls\ndcl_input_control_point_count 2\ndcl_output_control_point_count 3\n"
      "dcl_tessellator_domain domain_isoline\n"
      "dcl_tessellator_partitioning partitioning_integer\n"
      "dcl_tessellator_output_primitive output_point\n"
      "hs_control_point_phase\ndcl_input vOutputControlPointID\ndcl_input v[2][1].x\n"
      "dcl_output o4.x\niadd o4.x, v[vOutputControlPointID][1].x, l(100)\nret\n"
      "hs_fork_phase\ndcl_hs_fork_phase_instance_count 3\ndcl_input vForkInstanceID\n"
      "dcl_input vocp[3][4].x\ndcl_output o2.x\ndcl_output o3.x\ndcl_output o4.x\n"
      "mov o[vForkInstanceID + 2].x, vocp[vForkInstanceID][4].x\nret\n"
      "hs_fork_phase\ndcl_output_siv o0.x, finalLineDensityTessFactor\n"
      "dcl_output_siv o1.x, finalLineDetailTessFactor\n"
      "mov o0.x, l(1.0)\nmov o1.x, l(2.0)\nret\n"
      "hs_join_phase\ndcl_input vpc2.x\ndcl_input vpc3.x\ndcl_input vpc4.x\ndcl_output o2.y\n"
      "dcl_temps 1\niadd r0.x, vpc2.x, vpc3.x\niadd o2.y, r0.x, vpc4.x\nret\n");
   set_shader("ds_5_0\ndcl_input_control_point_count 3\ndcl_tessellator_domain domain_isoline\n"
              "dcl_input vDomain.x\ndcl_input vPrim\ndcl_input vicp[3][4].x\ndcl_input vpc2.y\n"
              "dcl_output o1\ndcl_temps 1\nmul r0.x, vDomain.x, l(2.0)\nftou r0.x, r0.x\n"
              "mov o1.x, r0.x\nmov o1.y, vicp[r0.x][4].x\nmov o1.z, vpc2.y\nmov o1.w, vPrim\n");
   DDI(IaSetTopology, D3D11_DDI_PRIMITIVE_TOPOLOGY_2_CONTROL_POINT_PATCHLIST);
   DDI(Draw, 4, 0);
   expect_words(buffer, 0, 110, 321, 0, 1, 111, 321, 0, 2, 100, 321, 0, /* the second patch */
                0, 112, 325, 1, 1, 113, 325, 1, 2, 100, 325, 1, 0, 0);
}

/* The fixture's triangle is clockwise, and back faces are culled. */
static void
draw_tessellated(const char *winding, const char *factor)
{
   char text[1024];

   snprintf(text, sizeof(text),
            "hs_5_0\nhs_decls\ndcl_input_control_point_count 3\ndcl_output_control_point_count 3\n"
            "dcl_tessellator_domain domain_tri\n"
            "dcl_tessellator_partitioning partitioning_fractional_odd\n"
            "dcl_tessellator_output_primitive output_triangle_%s\n"
            "hs_fork_phase\ndcl_hs_fork_phase_instance_count 4\ndcl_input vForkInstanceID\n"
            "dcl_output_siv o0.x, finalTriUeq0EdgeTessFactor\n"
            "dcl_output_siv o1.x, finalTriVeq0EdgeTessFactor\n"
            "dcl_output_siv o2.x, finalTriWeq0EdgeTessFactor\n"
            "dcl_output_siv o3.x, finalTriInsideTessFactor\n"
            "mov o[vForkInstanceID].x, l(%s)\n",
            winding, factor);
   set_shader(text);
   clear_to(target_view, BACKGROUND);
   draw_screen();
}

D3D11_TEST(tessellated_winding)
{
   set_color(GREEN);
   set_shader("ds_5_0\ndcl_input_control_point_count 3\ndcl_tessellator_domain domain_tri\n"
              "dcl_input vDomain.xyz\ndcl_input vicp[3][0]\ndcl_output_siv o0, position\n"
              "dcl_temps 1\nmul r0, vDomain.x, vicp[0][0]\nmad r0, vDomain.y, vicp[1][0], r0\n"
              "mad o0, vDomain.z, vicp[2][0], r0\n");
   DDI(IaSetTopology, D3D11_DDI_PRIMITIVE_TOPOLOGY_3_CONTROL_POINT_PATCHLIST);

   draw_tessellated("cw", "2.5");
   expect_screen(GREEN);
   draw_tessellated("ccw", "2.5");
   expect_screen(BACKGROUND);
   draw_tessellated("cw", "0.0");
   expect_screen(BACKGROUND);
}

#define PATCHES 40

/* Register 1 holds the patch's last vertex, its instance, and its number to the two shaders. */
static void
set_finest_tessellation(void)
{
   set_shader(numbered_vertices);
   set_shader(
      "hs_5_0\nhs_decls\ndcl_input_control_point_count 2\ndcl_output_control_point_count 1\n"
      "dcl_tessellator_domain domain_quad\ndcl_tessellator_partitioning partitioning_integer\n"
      "dcl_tessellator_output_primitive output_point\nhs_control_point_phase\n"
      "dcl_input vPrim\ndcl_input v[2][1].xy\ndcl_output o1.xyz\n"
      "mov o1.xy, v[1][1]\nmov o1.z, vPrim\n"
      "hs_fork_phase\ndcl_hs_fork_phase_instance_count 6\ndcl_input vForkInstanceID\n"
      "dcl_output_siv o0.x, finalQuadUeq0EdgeTessFactor\n"
      "dcl_output_siv o1.x, finalQuadVeq0EdgeTessFactor\n"
      "dcl_output_siv o2.x, finalQuadUeq1EdgeTessFactor\n"
      "dcl_output_siv o3.x, finalQuadVeq1EdgeTessFactor\n"
      "dcl_output_siv o4.x, finalQuadUInsideTessFactor\n"
      "dcl_output_siv o5.x, finalQuadVInsideTessFactor\nmov o[vForkInstanceID].x, l(1e9)\n");
   set_shader(
      "ds_5_0\ndcl_input_control_point_count 1\ndcl_tessellator_domain domain_quad\n"
      "dcl_input vDomain.xy\ndcl_input vPrim\ndcl_input vicp[1][1].xyz\ndcl_temps 1\n"
      "dcl_output_siv o0, position\ndcl_output o1\ndcl_output o2.x\n"
      "mov o1.xyz, vicp[0][1]\nmov o1.w, vPrim\nadd o2.x, vDomain.x, vDomain.y\n"
      "utof r0.x, vPrim\nmad o0.x, r0.x, l(0.05), l(-0.975)\nmov o0.yzw, l(0, 0, 0, 1.0)\n");
   DDI(IaSetTopology, D3D11_DDI_PRIMITIVE_TOPOLOGY_2_CONTROL_POINT_PATCHLIST);
}

/* They make far more vertices than 16 bits can number. One corner of each is kept. */
D3D11_TEST(many_patches_keep_their_numbers)
{
   uint32_t expected[2 * PATCHES][4];
   uint16_t indices[7 + 2 * PATCHES];

   for (unsigned i = 0; i < COUNT(indices); i++)
      indices[i] = i - 7;
   for (unsigned i = 0; i < COUNT(expected); i++) {
      const uint32_t patch = i % PATCHES;

      memcpy(expected[i], (uint32_t[]){11 + 2 * patch, 20 + i / PATCHES, patch, 2 * patch}, 16);
   }
   set_finest_tessellation();
   DDI(IaSetIndexBuffer, new_buffer_of(D3D10_DDI_BIND_INDEX_BUFFER, indices), DXGI_FORMAT_R16_UINT,
       0);

   const D3D10DDI_HRESOURCE buffer =
      capture("gs_5_0\ndcl_inputprimitive point\ndcl_outputtopology pointlist\ndcl_maxout 1\n"
              "dcl_input v[1][1]\ndcl_input v[1][2].x\ndcl_input vPrim\ndcl_output o1\n"
              "retc_nz v[0][2].x\nmov o1, v[0][1]\niadd o1.w, v[0][1].w, vPrim\nemit\n",
              0, 0xf);
   DDI(DrawInstanced, 2 * PATCHES, 2, 7, 0);
   DDI(DrawIndexedInstanced, 2 * PATCHES, 2, 7, 3, 0);
   expect_bytes(buffer, 0, 0, 0, 0, expected, sizeof(expected));
   expect_bytes(buffer, 0, sizeof(expected), 0, 0, expected, sizeof(expected));
}

D3D11_TEST(pixels_know_their_patch)
{
   const D3D10DDI_HRESOURCE row = new_resource(.format = DXGI_FORMAT_R32_UINT, .width = PATCHES,
                                               .bind = D3D10_DDI_BIND_RENDER_TARGET);
   uint32_t expected[PATCHES];

   for (unsigned i = 0; i < PATCHES; i++)
      expected[i] = 100 + i;
   set_finest_tessellation();
   set_shader("ps_5_0\ndcl_input_ps_sgv constant v3.x, primitive_id\ndcl_output o0.x\n"
              "iadd o0.x, v3.x, l(100)\n");
   set_target(new_target_view(row, 0), (D3D10DDI_HDEPTHSTENCILVIEW){0});
   set_viewport(0, 0, PATCHES, 1);
   DDI(Draw, 2 * PATCHES, 0);
   expect_bytes(row, 0, 0, 0, 0, expected, sizeof(expected));
}
