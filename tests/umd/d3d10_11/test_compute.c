/* SPDX-License-Identifier: MIT */

/* What Direct3D 11 adds to the pipeline: compute, unordered access, tessellation and interfaces. */

#include "support/ddi10_11.h"

#define FLOAT4 "(float,float,float,float)"

D3D11_TEST(dispatch_from_structures_to_raw_words)
{
   static const uint32_t pairs[] = {1, 10, 2, 20, 3, 30, 4, 40, 5, 50};
   const D3D10DDI_HRESOURCE in =
      new_buffer(.width = sizeof(pairs), .data = pairs, .bind = D3D10_DDI_BIND_SHADER_RESOURCE,
                 .misc = STRUCTURED, .structure_B = 8);
   const D3D10DDI_HRESOURCE out = new_buffer(.width = 32, .bind = UNORDERED, .misc = RAW);
   const D3D10DDI_HSHADERRESOURCEVIEW view = new_buffer_view(in, 0, 1, 4, 0);

   expect_invalid(DDI11(Dispatch, 1, 1, 1), "no compute shader");
   DDI11(CsSetShaderResources, 0, 1, &view);
   set_uav(3, new_buffer_uav(out, DXGI_FORMAT_R32_TYPELESS, 4, 3, D3D11_DDI_BUFFER_UAV_FLAG_RAW),
           0);
   set_shader("cs_5_0\ndcl_resource_structured t0, 8\ndcl_uav_raw u3\ndcl_input vThreadID.x\n"
              "dcl_temps 1\ndcl_thread_group 2, 1, 1\n"
              "ld_structured r0.x, vThreadID.x, l(4), t0.xxxx\nishl r0.y, vThreadID.x, l(2)\n"
              "store_raw u3.x, r0.y, r0.x\nret\n");
   DDI11(Dispatch, 2, 1, 1);
   expect_words(out, 0, 0, 0, 0, 20, 30, 40, 0);
   expect_invalid(DDI11(Dispatch, 65536, 1, 1), "thread groups");
}

D3D11_TEST(append_counter_feeds_an_indirect_dispatch)
{
   const D3D10DDI_HRESOURCE list =
      new_buffer(.width = 64, .bind = UNORDERED, .misc = STRUCTURED, .structure_B = 4);
   const D3D10DDI_HRESOURCE args = new_buffer(.width = 12, .data = (uint32_t[]){0, 2, 1},
                                              .misc = D3D11_DDI_RESOURCE_MISC_DRAWINDIRECT_ARGS);
   const D3D11DDI_HUNORDEREDACCESSVIEW view =
      new_buffer_uav(list, 0, 0, 16, D3D11_DDI_BUFFER_UAV_FLAG_APPEND);

   set_uav(2, view, 1);
   set_shader("cs_5_0\ndcl_uav_structured u2, 4\ndcl_temps 1\ndcl_thread_group 1, 1, 1\n"
              "imm_atomic_alloc r0.x, u2\nstore_structured u2.x, r0.x, l(0), l(7)\nret\n");
   DDI11(Dispatch, 2, 1, 1);
   expect_words(list, 0, 7, 7, 0);

   DDI11(CopyStructureCount, args, 0, view);
   set_uav(2, view, 0xffffffff);
   DDI11(DispatchIndirect, args, 0);
   DDI11(CopyStructureCount, args, 8, view);
   expect_words(args, 3, 2, 9);
   expect_invalid(DDI11(CopyStructureCount, args, 12, view), "outside a buffer");
}

#define SAMPLING_DECLARATIONS                                                                                  \
   "dcl_constantbuffer cb0[1], immediateIndexed\ndcl_sampler s0, mode_default\ndcl_resource_texture2d " FLOAT4 \
   " t0\n"
#define SAMPLE_TO(destination) "sample_l " destination ", cb0[0].xyxx, t0.xyzw, s0, l(0.0)\n"

/* Gives a stage the means to read the right one of two texels by wrapping. */
#define BIND_TEXEL(stage, color)                                                                  \
   do {                                                                                           \
      const float coordinates[4] = {-0.25f};                                                      \
      const D3D10DDI_HRESOURCE constants =                                                        \
         new_buffer_of(D3D10_DDI_BIND_CONSTANT_BUFFER, coordinates);                              \
      const D3D10DDI_HSHADERRESOURCEVIEW view = new_texture_view(                                 \
         new_resource(.format = RGBA8, .width = 2, .bind = D3D10_DDI_BIND_SHADER_RESOURCE,        \
                      .data = (uint32_t[]){0, TEXEL(color)}),                                     \
         0);                                                                                      \
      const D3D10DDI_HSAMPLER sampler =                                                           \
         weft_create_sampler(device, &(D3D10_DDI_SAMPLER_DESC){0, 1, 1, 1, .ComparisonFunc = 1}); \
      DDI11(stage##SetConstantBuffers, 0, 1, &constants, NULL, NULL);                             \
      DDI11(stage##SetShaderResources, 0, 1, &view);                                              \
      DDI11(stage##SetSamplers, 0, 1, &sampler);                                                  \
   } while (0)

D3D11_TEST(compute_samples_and_stores_a_typed_texel)
{
   const D3D10DDI_HRESOURCE out =
      new_resource(.format = RGBA8, .width = 4, .height = 4, .bind = UNORDERED);

   BIND_TEXEL(Cs, 0x11223344);
   set_uav(0, new_texture_uav(out, RGBA8), 0);
   set_shader("cs_5_0\n" SAMPLING_DECLARATIONS
              "dcl_uav_typed_texture2d (unorm,unorm,unorm,unorm) u0\n"
              "dcl_temps 1\ndcl_thread_group 1, 1, 1\n" SAMPLE_TO(
                 "r0.xyzw") "store_uav_typed u0.xyzw, l(2, 1, 0, 0), r0.xyzw\nret\n");
   DDI11(Dispatch, 1, 1, 1);
   expect_texel(out, 0, 2, 1, 0x11223344);
   expect_texel(out, 0, 1, 1, 0);
}

D3D11_TEST(unordered_clears)
{
   const D3D10DDI_HRESOURCE texture =
      new_resource(.format = DXGI_FORMAT_R10G10B10A2_UNORM, .width = 2, .bind = UNORDERED);
   const D3D10DDI_HRESOURCE buffer = new_buffer(.width = 16, .bind = UNORDERED);
   const D3D11DDI_HUNORDEREDACCESSVIEW halves =
      new_buffer_uav(buffer, DXGI_FORMAT_R16G16_FLOAT, 1, 2, 0);

   DDI11(ClearUnorderedAccessViewUint, new_texture_uav(texture, DXGI_FORMAT_R10G10B10A2_UNORM),
         (UINT[]){0x401, 2, 3, 5});
   expect_words(texture, 0x40300801, 0x40300801);

   DDI11(ClearUnorderedAccessViewFloat, halves, (FLOAT[]){1, -2, 0, 0});
   DDI11(ClearView, D3D11DDI_HT_UNORDEREDACCESSVIEW, halves.pDrvPrivate, (FLOAT[]){0, 1, 0, 0},
         &(D3D10_DDI_RECT){1, 0, 9, 1}, 1);
   expect_words(buffer, 0, 0xc0003c00, 0x3c000000, 0);

   expect_invalid(new_buffer_uav(buffer, DXGI_FORMAT_R32_UINT, 3, 2, 0), "2 elements from 3");
   expect_invalid(new_buffer_uav(buffer, 0, 0, 1, D3D11_DDI_BUFFER_UAV_FLAG_RAW), "raw views");
   expect_invalid(set_uav(64, halves, 0), "unordered access slots");
}

/* One control point becomes a quad over the target, whose colour each stage adds a texel to. */
D3D11_TEST(tessellation_and_constants_in_every_stage)
{
   const D3D10DDI_HQUERY query =
      weft_create_query(device, &(D3D10DDIARG_CREATEQUERY){D3D11DDI_QUERY_PIPELINESTATS});
   D3D11_DDI_QUERY_DATA_PIPELINE_STATISTICS statistics;

   BIND_TEXEL(Vs, 0x11000000);
   BIND_TEXEL(Hs, 0x00220000);
   BIND_TEXEL(Ds, 0x00003300);
   BIND_TEXEL(Gs, 0x00000044);
   set_shader("vs_5_0\n" SAMPLING_DECLARATIONS "dcl_output o0.xyzw\n" SAMPLE_TO("o0.xyzw") "ret\n");
   set_shader(
      "hs_5_0\nhs_decls\ndcl_input_control_point_count 1\ndcl_output_control_point_count 1\n"
      "dcl_tessellator_domain domain_quad\ndcl_tessellator_partitioning partitioning_integer\n"
      "dcl_tessellator_output_primitive output_triangle_ccw\n" SAMPLING_DECLARATIONS
      "hs_control_point_phase\ndcl_input v[1][0].xyzw\ndcl_output o0.xyzw\ndcl_temps 1\n" SAMPLE_TO(
         "r0.xyzw") "add o0.xyzw, r0.xyzw, v[0][0].xyzw\nret\nhs_fork_phase\n"
                    "dcl_output_siv o0.x, finalQuadUeq0EdgeTessFactor\n"
                    "dcl_output_siv o1.x, finalQuadVeq0EdgeTessFactor\n"
                    "dcl_output_siv o2.x, finalQuadUeq1EdgeTessFactor\n"
                    "dcl_output_siv o3.x, finalQuadVeq1EdgeTessFactor\n"
                    "dcl_output_siv o4.x, finalQuadUInsideTessFactor\n"
                    "dcl_output_siv o5.x, finalQuadVInsideTessFactor\n"
                    "mov o0.x, l(2.0)\nmov o1.x, l(2.0)\nmov o2.x, l(2.0)\nmov o3.x, l(2.0)\n"
                    "mov o4.x, l(2.0)\nmov o5.x, l(2.0)\nret\n");
   set_shader(
      "ds_5_0\ndcl_input_control_point_count 1\ndcl_tessellator_domain domain_quad\n" SAMPLING_DECLARATIONS
      "dcl_input vDomain.xy\ndcl_input vicp[1][0].xyzw\ndcl_output_siv o0.xyzw, position\n"
      "dcl_output o1.xyzw\ndcl_temps 1\n" SAMPLE_TO(
         "r0.xyzw") "add o1.xyzw, r0.xyzw, vicp[0][0].xyzw\n"
                    "mad o0.xy, vDomain.xyxx, l(2.0, 2.0, 0, 0), l(-1.0, -1.0, 0, 0)\n"
                    "mov o0.zw, l(0, 0, 0, 1.0)\nret\n");
   set_shader(
      "ps_5_0\ndcl_input_ps constant v1.xyzw\ndcl_output o0.xyzw\nmov o0.xyzw, v1.xyzw\nret\n");

   DDI(IaSetTopology, D3D11_DDI_PRIMITIVE_TOPOLOGY_2_CONTROL_POINT_PATCHLIST);
   expect_invalid(DDI(Draw, 2, 0), "takes 1 control points");
   DDI(IaSetTopology, D3D11_DDI_PRIMITIVE_TOPOLOGY_1_CONTROL_POINT_PATCHLIST);
   DDI(QueryBegin, query);
   DDI(Draw, 1, 0);
   DDI(QueryEnd, query);
   expect_screen(0x11223300);

   DDI(QueryGetData, query, &statistics, sizeof(statistics), 0);
   assert_int_equal(statistics.HSInvocations, 1);
   assert_int_equal(statistics.CInvocations, 8);

#define EMIT(n) "mov o0.xyzw, v[" #n "][0].xyzw\nadd o1.xyzw, r0.xyzw, v[" #n "][1].xyzw\nemit\n"
   set_shader("gs_4_0\n" SAMPLING_DECLARATIONS "dcl_input_siv v[3][0].xyzw, position\n"
              "dcl_input v[3][1].xyzw\ndcl_temps 1\ndcl_inputprimitive triangle\n"
              "dcl_outputtopology trianglestrip\ndcl_output_siv o0.xyzw, position\n"
              "dcl_output o1.xyzw\ndcl_maxout 3\n" SAMPLE_TO("r0.xyzw") EMIT(0) EMIT(1)
                 EMIT(2) "ret\n");
   DDI(Draw, 1, 0);
   expect_screen(0x11223344);
}

D3D11_TEST(class_instances_choose_the_function)
{
   const D3D11DDIARG_POINTERDATA pointer = {0};
   const D3D10DDI_HSHADER none = {0};
   const D3D10DDI_HSHADER shader = set_shader(
      "ps_5_0\ndcl_function_body fb0\ndcl_function_body fb1\ndcl_function_table ft0 = {fb0}\n"
      "dcl_function_table ft1 = {fb1}\ndcl_interface fp0[1][1] = {ft0, ft1}\ndcl_output o0.xyzw\n"
      "dcl_temps 1\nfcall fp0[0][0]\nmov o0.xyzw, r0.xyzw\nret\n"
      "label fb0\nmov r0.xyzw, l(1.0, 0, 0, 1.0)\nret\nlabel fb1\nmov r0.xyzw, l(0, 1.0, 0, 1.0)\nret\n");

   expect_invalid(draw_screen(), "1 interfaces but 0 class instances");
   DDI11(HsSetShaderWithIfaces, none, 0, NULL, NULL);
   DDI11(DsSetShaderWithIfaces, none, 0, NULL, NULL);
   DDI11(GsSetShaderWithIfaces, none, 0, NULL, NULL);
   for (UINT table = 0; table < 2; table++) {
      DDI11(PsSetShaderWithIfaces, shader, 1, &table, &pointer);
      draw_screen();
      expect_screen(table ? GREEN : RED);
   }

   expect_invalid(DDI11(CsSetShaderWithIfaces, shader, 0, NULL, NULL), "compute stage");
   expect_invalid(DDI11(VsSetShaderWithIfaces, none, 254, NULL, NULL), "254 class instance slots");
   expect_failure(DDI11(AssignDebugBinary, shader, 0, NULL), E_NOTIMPL, "debug binaries");
}

/* Class 0 adds its instance's constant to r0, and class 1 multiplies by it. */
D3D11_TEST(class_instances_find_their_constants)
{
   static const float constants[3][4] = {{0}, {2, 2, 2, 2}, {5, 5, 5, 5}};
   static const D3D11DDIARG_POINTERDATA instances[] = {{.uCBID = 3, .uCBOffset = 2},
                                                       {.uCBID = 3, .uCBOffset = 1}};
   D3D10DDI_HRESOURCE buffer = new_buffer_of(D3D10_DDI_BIND_CONSTANT_BUFFER, constants);
   D3D10DDI_HSHADER shader = weft_create_shader_from_text(
      device, "ps_5_0\ndcl_function_body fb0\ndcl_function_body fb1\n"
              "dcl_function_table ft0 = {fb0}\ndcl_function_table ft1 = {fb1}\n"
              "dcl_interface_dynamicindexed fp0[2][1] = {ft0, ft1}\n"
              "dcl_input_ps_siv linear noperspective v0, position\n"
              "dcl_output o0\ndcl_temps 3\n"
              "mov r0, l(3.0)\nftou r1.x, v0.x\nfcall fp0[r1.x + 0][0]\n"
              "mov r1.x, l(1)\nfcall fp0[1][0]\nmov o0.x, r0.x\nret\n"
              "label fb0\nmov r2, this[r1.x + 0]\nadd r0, r0, cb[r2.x + 0][r2.y + 0]\nret\n"
              "label fb1\nmov r2, this[r1.x + 0]\nmul r0, r0, cb[r2.x + 0][r2.y + 0]\nret\n");
   const D3D10DDI_HRESOURCE results =
      new_resource(.format = DXGI_FORMAT_R32G32B32A32_FLOAT, .width = 2,
                   .bind = D3D10_DDI_BIND_RENDER_TARGET);

   set_target(new_target_view(results, 0), (D3D10DDI_HDEPTHSTENCILVIEW){0});
   DDI11(PsSetConstantBuffers, 3, 1, &buffer, NULL, NULL);
   DDI11(PsSetShaderWithIfaces, shader, 2, (const UINT[]){0, 1}, instances);
   draw_screen();
   expect_floats(results, 16, 0, 0, 0, 12, 0, 0, 0);

   DDI11(PsSetShaderWithIfaces, shader, 2, (const UINT[]){1, 0}, instances);
   draw_screen();
   expect_floats(results, 17, 0, 0, 0, 7, 0, 0, 0);
}

D3D11_TEST(declarations_that_do_not_go_together_are_refused)
{
   expect_invalid(weft_create_shader_from_text(device, "vs_5_0\ndcl_uav_raw_rov u1\n"),
                  "only a pixel shader");
   expect_invalid(weft_create_shader_from_text(device, "ps_5_0\ndcl_uav_raw u64\n"), "0 to 63");
   expect_invalid(
      weft_create_shader_from_text(device, "ps_5_0\ndcl_input vCoverage\ndcl_input vInnerCoverage"),
      "both");
}
