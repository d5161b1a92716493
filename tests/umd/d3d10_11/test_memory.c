/* SPDX-License-Identifier: MIT */

/* Whichever allocation fails, the call says so, and works when it is made again. */

#include "support/allocations.h"
#include "support/ddi10_11.h"

#define READ   D3D10_DDI_BIND_SHADER_RESOURCE
#define TARGET D3D10_DDI_BIND_RENDER_TARGET

#define RETRY(...)                                        \
   do {                                                   \
      __VA_ARGS__;                                        \
      if (weft_last_result() != S_OK) {                   \
         assert_true(allocation_has_failed());            \
         expect_result_at(E_OUTOFMEMORY, "memory", HERE); \
         __VA_ARGS__;                                     \
         expect_result_at(S_OK, "", HERE);                \
      }                                                   \
   } while (0)

/* Makes an object, and gives its handle. */
#define MAKE(...)                   \
   ({                               \
      __typeof__(__VA_ARGS__) made; \
      RETRY(made = __VA_ARGS__);    \
      made;                         \
   })

static bool is_d3d11;
static void (*scene)(void);

static void
attempt_scene(void *unused)
{
   scene();

   /* The fixture's own device is made with no failure. */
   stop_failing_allocations();
   fixture_restart(is_d3d11);
}

static void
fail_in_turn(void (*function)(void))
{
   is_d3d11 = weft_d3d11_funcs(device);
   scene = function;
   fail_each_allocation(attempt_scene, NULL);
}

static void
attempt_devices(void *unused)
{
   weft_destroy_device(MAKE(weft_create_device(NULL)));
   weft_destroy_device(MAKE(weft_d3d11_create_device(NULL, D3D11DDI_3DPIPELINELEVEL_11_0)));
}

D3D10_TEST(devices)
{
   fail_each_allocation(attempt_devices, NULL);
}

static D3D10DDI_HSHADER
make_shader(const char *text)
{
   return MAKE(weft_create_shader_from_text(device, text));
}

static void
set_states(void)
{
   const D3D10DDI_HSAMPLER sampler =
      MAKE(weft_create_sampler(device, &(D3D10_DDI_SAMPLER_DESC){0, 1, 1, 1}));

   DDI(PsSetSamplers, 0, 1, &sampler);
   DDI(
      SetBlendState,
      MAKE(weft_create_blend_state(device, &(D3D10_DDI_BLEND_DESC){.RenderTargetWriteMask = {15}})),
      NULL, ~0u);
   DDI(SetRasterizerState,
       MAKE(weft_create_rasterizer_state(
          device, &(D3D10_DDI_RASTERIZER_DESC){D3D10_DDI_FILL_SOLID, D3D10_DDI_CULL_NONE})));
   DDI(SetDepthStencilState,
       MAKE(weft_create_depth_stencil_state(device, &(D3D10_DDI_DEPTH_STENCIL_DESC){0})), 0);
   DDI(IaSetInputLayout,
       MAKE(weft_create_element_layout(device, &(D3D10DDIARG_CREATEELEMENTLAYOUT){0})));
}

static void
draw_textured(void)
{
   const D3D10DDI_HRESOURCE blocks =
      MAKE(new_resource(.format = DXGI_FORMAT_BC1_UNORM, .width = 4, .height = 4, .bind = READ,
                        .usage = D3D10_DDI_USAGE_DYNAMIC, .cpu_access = D3D10_DDI_CPU_ACCESS_WRITE,
                        .data = (uint32_t[]){0x07e0, 0}));
   const D3D10DDI_HSHADERRESOURCEVIEW view = MAKE(new_texture_view(blocks, 0));
   const D3D10DDI_HQUERY query =
      MAKE(weft_create_query(device, &(D3D10DDIARG_CREATEQUERY){D3D10DDI_QUERY_OCCLUSION}));
   UINT64 pixels;

   set_states();
   DDI(PsSetShaderResources, 0, 1, &view);
   DDI(PsSetShader,
       make_shader("ps_4_0\ndcl_resource_texture2d (float,float,float,float) t0\n"
                   "dcl_sampler s0, mode_default\ndcl_indexableTemp x0[2], 4\ndcl_output o0\n"
                   "dcl_immediateConstantBuffer {{0.5, 0.5, 0, 0}}\ncall l0\nmov o0, x0[1]\nret\n"
                   "label l0\nsample x0[1], icb[0], t0, s0\n"));
   DDI(QueryBegin, query);
   RETRY(draw_screen());
   DDI(QueryEnd, query);
   RETRY(DDI(QueryGetData, query, &pixels, sizeof(pixels), 0));
   RETRY(weft_present(device, target));

   stop_failing_allocations();
   assert_int_equal(pixels, TARGET_SIZE * TARGET_SIZE);
   expect_screen(GREEN);
}

D3D10_TEST(textured_frame)
{
   fail_in_turn(draw_textured);
}

static void
clear_shared(void)
{
   const D3D10DDI_HRESOURCE shared =
      MAKE(new_resource(.format = RGBA8, .width = TARGET_SIZE, .height = TARGET_SIZE,
                        .bind = TARGET, .misc = D3D10_DDI_RESOURCE_MISC_SHARED));
   const D3D10DDI_HRESOURCE opened = MAKE(weft_open_resource(device, shared));
   const D3D10DDI_HRENDERTARGETVIEW view = MAKE(new_target_view(shared, 0));

   RETRY(clear_to(view, BLUE));
   RETRY(DDI(Flush));
   RETRY(DDI(ResourceCopy, target, opened));

   stop_failing_allocations();
   expect_screen(BLUE);
}

D3D10_TEST(shared_resource)
{
   fail_in_turn(clear_shared);
}

static void
dispatch_with_interface(void)
{
   const D3D10DDI_HRESOURCE list =
      MAKE(new_buffer(.width = 16, .bind = UNORDERED, .misc = STRUCTURED, .structure_B = 4));
   const D3D11DDI_HUNORDEREDACCESSVIEW view =
      MAKE(new_buffer_uav(list, 0, 0, 4, D3D11_DDI_BUFFER_UAV_FLAG_APPEND));
   const D3D10DDI_HSHADER shader = make_shader(
      "cs_5_0\ndcl_function_body fb0\ndcl_function_table ft0 = {fb0}\n"
      "dcl_interface fp0[1][1] = {ft0}\ndcl_uav_structured u0, 4\ndcl_tgsm_raw g0, 4\ndcl_temps 1\n"
      "dcl_thread_group 1, 1, 1\nfcall fp0[0][0]\nret\nlabel fb0\nimm_atomic_alloc r0.x, u0\n"
      "store_structured u0.x, r0.x, l(0), l(7)\n");

   RETRY(set_uav(0, view, 1));
   DDI11(CsSetShaderWithIfaces, shader, 1, &(UINT){0}, &(D3D11DDIARG_POINTERDATA){0});
   RETRY(DDI11(Dispatch, 2, 1, 1));

   stop_failing_allocations();
   expect_words(list, 0, 7, 7, 0);
}

D3D11_TEST(dispatch)
{
   fail_in_turn(dispatch_with_interface);
}

static void
stream_patches(void)
{
   const D3D11DDIARG_STREAM_OUTPUT_DECLARATION_ENTRY entry = {0, 0, 0, 0x1};
   const D3D10DDI_HRESOURCE buffer =
      MAKE(new_buffer(.width = 16, .bind = D3D10_DDI_BIND_STREAM_OUTPUT));

   DDI11(HsSetShader,
         make_shader("hs_5_0\nhs_decls\ndcl_input_control_point_count 1\n"
                     "dcl_tessellator_domain domain_isoline\n"
                     "dcl_tessellator_partitioning partitioning_integer\n"
                     "dcl_tessellator_output_primitive output_line\nhs_fork_phase\n"
                     "dcl_output_siv o0.x, finalLineDensityTessFactor\n"
                     "dcl_output_siv o0.y, finalLineDetailTessFactor\nmov o0.xy, l(1.0)\n"));
   DDI11(DsSetShader, make_shader("ds_5_0\ndcl_tessellator_domain domain_isoline\n"
                                  "dcl_input vPrim\ndcl_output o0.x\niadd o0.x, vPrim, l(5)\n"));
   DDI(GsSetShader,
       MAKE(weft_d3d11_create_stream_output_shader(
          device, &(D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT){NULL, &entry, 1})));
   RETRY(DDI(SoSetTargets, 1, 3, &buffer, &(UINT){0}));
   DDI(IaSetTopology, D3D11_DDI_PRIMITIVE_TOPOLOGY_1_CONTROL_POINT_PATCHLIST);
   RETRY(DDI(Draw, 2, 0));

   stop_failing_allocations();
   expect_words(buffer, 5, 5, 6, 6);
}

D3D11_TEST(tessellation_and_stream_output)
{
   fail_in_turn(stream_patches);
}

/* The draw has several batches, each triangle is clipped, and all can be drawn twice. */
static void
draw_multisampled(void)
{
   const D3D10DDI_HRESOURCE samples =
      MAKE(new_resource(.format = RGBA8, .width = TARGET_SIZE, .height = TARGET_SIZE, .samples = 8,
                        .bind = TARGET));
   const D3D10DDI_HRENDERTARGETVIEW view = MAKE(new_target_view(samples, 0));

   RETRY(set_target(view, (D3D10DDI_HDEPTHSTENCILVIEW){0}));
   RETRY(clear_to(view, RED));
   DDI(GsSetShader,
       make_shader("gs_5_0\ndcl_inputprimitive triangle\ndcl_outputtopology trianglestrip\n"
                   "dcl_maxout 3\ndcl_output_siv o0, position\n"
                   "mov o0, l(-1e6, -1e6, 0, 1.0)\nemit\nmov o0, l(0, 1e6, 0, 1.0)\nemit\n"
                   "mov o0, l(1e6, -1e6, 0, 1.0)\nemit\n"));
   DDI(PsSetShader, make_shader("ps_5_0\ndcl_input_ps_sgv constant v1.x, sampleIndex\n"
                                "dcl_output o0\nmov o0, l(0, 1.0, 0, 1.0)\n"));
   RETRY(DDI(DrawInstanced, 3, 130, 0, 0));
   RETRY(DDI(ResourceResolveSubresource, target, 0, samples, 0, RGBA8));
   RETRY(DDI11(Flush, 0));

   stop_failing_allocations();
   expect_screen(GREEN);
}

D3D11_TEST(batches_clipping_and_samples)
{
   fail_in_turn(draw_multisampled);
}

/* Its results are used, so the atomic takes its turn. Each pixel counts once. */
static void
count_pixels_in_order(void)
{
   const D3D10DDI_HRESOURCE last = MAKE(new_buffer(.width = 8, .bind = UNORDERED, .misc = RAW));
   const D3D11DDI_HUNORDEREDACCESSVIEW view =
      MAKE(new_buffer_uav(last, DXGI_FORMAT_R32_TYPELESS, 0, 2, D3D11_DDI_BUFFER_UAV_FLAG_RAW));

   RETRY(DDI11(ClearUnorderedAccessViewUint, view, (UINT[4]){1}));
   RETRY(DDI11(SetRenderTargets, NULL, 0, 0, (D3D10DDI_HDEPTHSTENCILVIEW){0}, &view, &(UINT){0}, 0,
               1, 0, 1));
   DDI(PsSetShader,
       make_shader("ps_5_0\ndcl_uav_raw u0\ndcl_temps 1\n"
                   "imm_atomic_iadd r0.x, u0, l(0), l(1)\natomic_umax u0, l(4), r0.x\n"));
   RETRY(draw_screen());
   RETRY(DDI11(Flush, 0));

   stop_failing_allocations();
   expect_words(last, TARGET_SIZE * TARGET_SIZE + 1, TARGET_SIZE * TARGET_SIZE);
}

D3D11_TEST(ordered_atomics_in_pixels)
{
   fail_in_turn(count_pixels_in_order);
}
