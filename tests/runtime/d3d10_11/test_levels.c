/* SPDX-License-Identifier: MIT */

/* Each case names the first feature level that has something, after the "10Level9 Reference". */

#include "support/level9.h"

#include <float.h>

#define FORMAT(name) DXGI_FORMAT_##name
#define BIND(name)   D3D11_BIND_##name
#define MISC(name)   D3D11_RESOURCE_MISC_##name
#define SRV          BIND(SHADER_RESOURCE)
#define RTV          BIND(RENDER_TARGET)
#define DSV          BIND(DEPTH_STENCIL)

static const D3D_FEATURE_LEVEL levels[] = {LEVEL(9_1),  LEVEL(9_2),  LEVEL(9_3),
                                           LEVEL(10_0), LEVEL(10_1), LEVEL(11_0)};

#define AT_EACH_LEVEL for (size_t n = 0; n < COUNT(levels) && (use_level(levels[n]), true); n++)

static void
expect_from(D3D_FEATURE_LEVEL first, bool works, const char *file, int line)
{
   if (works != (DEVICE(GetFeatureLevel) >= first)) {
      print_error("it %s at level %x\n", works ? "works" : "fails", DEVICE(GetFeatureLevel));
      _fail(file, line);
   }
}

#define FROM(first, works) expect_from(LEVEL(first), works, HERE)

/* With no place for its result, a method only checks. */
#define MADE_FROM(first, ...) FROM(first, DEVICE(__VA_ARGS__, NULL) == S_FALSE)

#define TEXTURE(first, width, height, levels, layers, format, samples, ...)                   \
   MADE_FROM(                                                                                 \
      first, CreateTexture2D,                                                                 \
      &(D3D11_TEXTURE2D_DESC){                                                                \
         width, height, levels, layers, FORMAT(format), {samples}, .BindFlags = __VA_ARGS__}, \
      NULL)
#define VOLUME(first, side, format)  \
   MADE_FROM(first, CreateTexture3D, \
             &(D3D11_TEXTURE3D_DESC){4, 4, side, 1, FORMAT(format), .BindFlags = SRV}, NULL)
#define BUFFER(first, ...) \
   MADE_FROM(first, CreateBuffer, &(D3D11_BUFFER_DESC){256, .BindFlags = __VA_ARGS__}, NULL)

static void
resources(void **state)
{
   UINT qualities;

   AT_EACH_LEVEL
   {
      TEXTURE(9_1, 2048, 3, 1, 1, R8_UNORM, 1, SRV);
      TEXTURE(9_3, 4096, 1, 1, 1, R8_UNORM, 1, SRV);
      TEXTURE(10_0, 8192, 1, 1, 1, R8_UNORM, 1, SRV);
      TEXTURE(11_0, 8193, 1, 1, 1, R8_UNORM, 1, SRV);
      TEXTURE(9_1, 512, 512, 0, 6, R8_UNORM, 1, SRV, .MiscFlags = MISC(TEXTURECUBE));
      TEXTURE(9_3, 1024, 1024, 1, 6, R8_UNORM, 1, SRV, .MiscFlags = MISC(TEXTURECUBE));
      TEXTURE(10_0, 3, 3, 1, 6, R8_UNORM, 1, SRV, .MiscFlags = MISC(TEXTURECUBE));
      TEXTURE(10_0, 6, 4, 2, 1, R8_UNORM, 1, SRV);
      TEXTURE(10_0, 4, 4, 1, 2, R8_UNORM, 1, SRV);
      TEXTURE(11_0, 4, 4, 1, 513, R8_UNORM, 1, SRV);
      TEXTURE(10_0, 4, 4, 1, 1, R8_UNORM, 1, 0);
      TEXTURE(9_2, 4, 4, 1, 1, R32_FLOAT, 1, SRV | RTV);
      TEXTURE(9_3, 4, 4, 0, 1, R32G32B32A32_FLOAT, 1, SRV);
      TEXTURE(10_0, 4, 4, 1, 1, R16_UNORM, 1, RTV);
      TEXTURE(10_0, 4, 4, 1, 1, R8G8B8A8_UINT, 1, SRV);
      TEXTURE(10_0, 4, 4, 1, 1, R8G8B8A8_TYPELESS, 1, SRV);
      TEXTURE(10_0, 4, 4, 1, 1, BC5_UNORM, 1, SRV);
      TEXTURE(11_0, 4, 4, 1, 1, BC7_UNORM, 1, SRV);
      TEXTURE(10_0, 4, 4, 1, 1, NV12, 1, SRV);
      TEXTURE(10_0, 4, 4, 1, 1, D32_FLOAT, 1, DSV);
      TEXTURE(10_0, 4, 4, 2, 1, D16_UNORM, 1, DSV);
      TEXTURE(9_1, 4, 4, 1, 1, R24G8_TYPELESS, 1, DSV | SRV);
      TEXTURE(10_1, 4, 4, 1, 1, R24G8_TYPELESS, 4, DSV | SRV);
      TEXTURE(9_1, 4, 4, 1, 1, R8G8B8A8_UNORM, 4, RTV);
      TEXTURE(10_0, 4, 4, 1, 1, R8G8B8A8_UNORM, 4, RTV | SRV);
      TEXTURE(11_0, 4, 4, 1, 1, R32_FLOAT, 1, BIND(UNORDERED_ACCESS));
      TEXTURE(10_0, 4, 4, 1, 1, R8G8B8A8_UNORM, 1, SRV, .MiscFlags = MISC(SHARED));
      TEXTURE(9_1, 4, 4, 1, 1, B8G8R8A8_UNORM, 1, SRV, .MiscFlags = MISC(SHARED));
      TEXTURE(11_0, 4, 4, 1, 1, R8_UNORM, 1, SRV, .MiscFlags = MISC(RESOURCE_CLAMP));
      DEVICE(CheckMultisampleQualityLevels, FORMAT(R8_UINT), 4, &qualities);
      FROM(10_0, qualities);
      VOLUME(9_1, 256, R8_UNORM);
      VOLUME(10_0, 512, R8_UNORM);
      VOLUME(10_0, 3, R8_UNORM);
      VOLUME(10_0, 4, BC1_UNORM);
      MADE_FROM(10_0, CreateTexture1D, &(D3D11_TEXTURE1D_DESC){4, 1, 1, RGBA8, .BindFlags = SRV},
                NULL);
      BUFFER(9_1, BIND(INDEX_BUFFER));
      BUFFER(10_0, BIND(INDEX_BUFFER) | BIND(VERTEX_BUFFER));
      BUFFER(10_0, SRV);
      BUFFER(10_0, BIND(UNORDERED_ACCESS), .MiscFlags = MISC(BUFFER_ALLOW_RAW_VIEWS));
      BUFFER(11_0, BIND(UNORDERED_ACCESS));
      BUFFER(11_0, BIND(VERTEX_BUFFER), .MiscFlags = MISC(DRAWINDIRECT_ARGS));
      BUFFER(11_0, SRV, .CPUAccessFlags = D3D11_CPU_ACCESS_READ);
   }
}

/* Whatever CheckFormatSupport offers can be made, and nothing else. */
static void
format_support_tells_the_truth(void **state)
{
   static const struct {
      UINT flag, levels, layers, bind, misc;
   } uses[] = {
      {D3D11_FORMAT_SUPPORT_SHADER_SAMPLE, 1, 1, SRV},
      {D3D11_FORMAT_SUPPORT_RENDER_TARGET, 1, 1, RTV},
      {D3D11_FORMAT_SUPPORT_MIP, 2, 1, SRV},
      {D3D11_FORMAT_SUPPORT_TEXTURECUBE, 1, 6, SRV, MISC(TEXTURECUBE)},
      {D3D11_FORMAT_SUPPORT_MIP_AUTOGEN, 2, 1, SRV | RTV, MISC(GENERATE_MIPS)},
   };

   AT_EACH_LEVEL
   {
      assert_result(DEVICE(CheckFormatSupport, ~0u, &(UINT){0}), E_FAIL);
      assert_result(DEVICE(CheckFormatSupport, 120, &(UINT){0}), E_FAIL);
      for (UINT i = 0; i < (FORMAT(V408) + 1) * COUNT(uses); i++) {
         const UINT format = i / COUNT(uses), u = i % COUNT(uses);
         const D3D11_TEXTURE2D_DESC desc = {8,
                                            8,
                                            uses[u].levels,
                                            uses[u].layers,
                                            format,
                                            {1},
                                            .BindFlags = uses[u].bind,
                                            .MiscFlags = uses[u].misc};
         UINT support = 0;

         DEVICE(CheckFormatSupport, format, &support);

         const bool is_offered = support & uses[u].flag;
         const bool is_made = DEVICE(CreateTexture2D, &desc, NULL, NULL) == S_FALSE;

         /* From 10_0, bind flags also go by what a format's relatives can do. */
         if (levels[n] < LEVEL(10_0) ? is_offered != is_made
                                     : is_offered && !is_made && support & uses[0].flag)
            fail_msg("format %u, use %u, level %x", format, u, levels[n]);
      }
   }
}

#define SAMPLER(first, filter, address, ...)                                                     \
   MADE_FROM(first, CreateSamplerState,                                                          \
             &(D3D11_SAMPLER_DESC){D3D11_FILTER_##filter, D3D11_TEXTURE_ADDRESS_##address, 1, 1, \
                                   __VA_ARGS__})
#define BLEND(first, ...)  MADE_FROM(first, CreateBlendState, &(D3D11_BLEND_DESC){__VA_ARGS__})
#define ADDS(factor)       {TRUE, D3D11_BLEND_##factor, 2, 1, 2, 2, 1, 15}
#define OFF(mask)          {.RenderTargetWriteMask = (mask)}
#define QUERY(first, name) MADE_FROM(first, CreateQuery, &(D3D11_QUERY_DESC){D3D11_QUERY_##name})
#define LAYOUT(first, ...)                                                                         \
   FROM(first,                                                                                     \
        try_layout((D3D11_INPUT_ELEMENT_DESC[]){{"texcoord", 0, RGBA8, 2}, {"b", 0, __VA_ARGS__}}, \
                   2, NULL) == S_FALSE)

static void
states_views_layouts_and_queries(void **state)
{
   AT_EACH_LEVEL
   {
      SAMPLER(9_1, ANISOTROPIC, WRAP, .MaxAnisotropy = 2, .MinLOD = -FLT_MAX, .MaxLOD = FLT_MAX);
      SAMPLER(9_2, ANISOTROPIC, WRAP, .MaxAnisotropy = 4, .MaxLOD = FLT_MAX);
      SAMPLER(9_2, MIN_MAG_MIP_POINT, MIRROR_ONCE, .MaxLOD = FLT_MAX);
      SAMPLER(9_3, MIN_MAG_MIP_POINT, BORDER, .MaxLOD = FLT_MAX);
      SAMPLER(10_0, MIN_MAG_MIP_POINT, BORDER, .BorderColor = {2}, .MaxLOD = FLT_MAX);
      SAMPLER(10_0, MIN_MAG_MIP_POINT, WRAP, .MaxLOD = 4);
      SAMPLER(10_0, MIN_MAG_MIP_POINT, WRAP, .MinLOD = 0.5f, .MaxLOD = FLT_MAX);
      SAMPLER(9_1, COMPARISON_MIN_MAG_MIP_POINT, BORDER,
              .ComparisonFunc = D3D11_COMPARISON_LESS_EQUAL, .MaxLOD = FLT_MAX);
      SAMPLER(10_0, COMPARISON_MIN_MAG_MIP_POINT, CLAMP, .ComparisonFunc = D3D11_COMPARISON_LESS,
              .MaxLOD = FLT_MAX);
      SAMPLER(9_1, MINIMUM_MIN_MAG_MIP_LINEAR, WRAP, .MaxLOD = 0);
      SAMPLER(9_1, MAXIMUM_ANISOTROPIC, WRAP, .MaxAnisotropy = 16);

      BLEND(9_1, FALSE, FALSE, {ADDS(SRC_ALPHA)});
      BLEND(10_0, TRUE);
      BLEND(10_0, FALSE, FALSE, {ADDS(SRC1_COLOR)});
      BLEND(10_0, FALSE, FALSE, {ADDS(SRC_ALPHA_SAT)});
      BLEND(9_3, FALSE, TRUE, {OFF(1), OFF(2)});
      BLEND(10_0, FALSE, TRUE, {ADDS(ONE), OFF(15)});
      BLEND(10_1, FALSE, TRUE, {ADDS(ONE), ADDS(ZERO), ADDS(ONE), ADDS(ONE)});
      MADE_FROM(10_0, CreateRasterizerState, &(D3D11_RASTERIZER_DESC){D3D11_FILL_SOLID, 1});
      MADE_FROM(10_0, CreateRasterizerState,
                &(D3D11_RASTERIZER_DESC){D3D11_FILL_SOLID, 1, .DepthBiasClamp = 1,
                                         .DepthClipEnable = TRUE});

      void *mips =
         CREATE(CreateTexture2D,
                (&(D3D11_TEXTURE2D_DESC){4, 4, 0, 1, RGBA8, {1}, .BindFlags = SRV}), NULL);

      MADE_FROM(
         9_1, CreateShaderResourceView, mips,
         &(D3D11_SHADER_RESOURCE_VIEW_DESC){0, D3D11_SRV_DIMENSION_TEXTURE2D, .Texture2D = {1, 2}});
      MADE_FROM(
         10_0, CreateShaderResourceView, mips,
         &(D3D11_SHADER_RESOURCE_VIEW_DESC){0, D3D11_SRV_DIMENSION_TEXTURE2D, .Texture2D = {0, 2}});
      MADE_FROM(11_0, CreateDepthStencilView, new_texture(4, FORMAT(D16_UNORM), 1, DSV),
                &(D3D11_DEPTH_STENCIL_VIEW_DESC){0, D3D11_DSV_DIMENSION_TEXTURE2D,
                                                 D3D11_DSV_READ_ONLY_DEPTH});

      LAYOUT(9_1, FORMAT(R16G16_SINT), 15);
      LAYOUT(9_3, FORMAT(R16G16_FLOAT));
      LAYOUT(10_0, FORMAT(R32_UINT));
      LAYOUT(10_1, RGBA8, 16);
      LAYOUT(9_3, RGBA8, 1, 0, D3D11_INPUT_PER_INSTANCE_DATA, 1);
      LAYOUT(10_0, RGBA8, 0, 0, D3D11_INPUT_PER_INSTANCE_DATA, 1);

      QUERY(9_1, EVENT);
      QUERY(9_1, TIMESTAMP_DISJOINT);
      QUERY(9_2, OCCLUSION);
      QUERY(10_0, OCCLUSION_PREDICATE);
      QUERY(10_0, PIPELINE_STATISTICS);
      QUERY(11_0, SO_STATISTICS_STREAM1);
      FROM(10_0, try_shader(rig_constant_shader, true, NULL) == S_FALSE);
   }
}

/* Whether the calls leave anything in the target. */
#define DRAWN_FROM(first, ...)                                        \
   do {                                                               \
      CONTEXT(ClearRenderTargetView, rig.target_view, (FLOAT[4]){0}); \
      CONTEXT(__VA_ARGS__);                                           \
      FROM(first, rig_read(&rig, rig.target) != 0);                   \
   } while (0)

static void
draws_and_bindings(void **state)
{
   static const uint32_t indices[] = {0x10000, 0x30002, 0, 1, 2};
   static const D3D11_VIEWPORT viewports[2] = {{-1, 0, 8, 8, 0, 1}, {0, 0, 8, 8, 0, 1}};

   AT_EACH_LEVEL
   {
      void *buffer = CREATE(
         CreateBuffer, (&(D3D11_BUFFER_DESC){sizeof(indices), .BindFlags = BIND(INDEX_BUFFER)}),
         &(D3D11_SUBRESOURCE_DATA){indices});
      ID3D11RenderTargetView *targets[2] = {rig.target_view, new_target(RIG_SIZE, 1)};
      D3D11_PRIMITIVE_TOPOLOGY topology;
      D3D11_VIEWPORT viewport;

      CONTEXT(IASetIndexBuffer, buffer, FORMAT(R32_UINT), 8);
      DRAWN_FROM(9_2, DrawIndexed, 3, 0, 0);
      CONTEXT(IASetIndexBuffer, buffer, FORMAT(R16_UINT), 0);
      DRAWN_FROM(9_1, DrawIndexed, 3, 0, 0);
      DRAWN_FROM(9_3, DrawIndexedInstanced, 3, 1, 0, 0, 0);
      DRAWN_FROM(10_0, DrawInstanced, 3, 1, 0, 0);
      DRAWN_FROM(9_1, Draw, 3 * 65535, 0);
      DRAWN_FROM(9_2, Draw, 3 * 65536, 0);

      CONTEXT(IASetPrimitiveTopology, D3D11_PRIMITIVE_TOPOLOGY_POINTLIST);
      DRAWN_FROM(9_1, Draw, 1, 3);
      DRAWN_FROM(10_0, DrawIndexed, 1, 3, 0);
      CONTEXT(IASetPrimitiveTopology, D3D11_PRIMITIVE_TOPOLOGY_LINELIST_ADJ);
      CONTEXT(IAGetPrimitiveTopology, &topology);
      FROM(10_0, topology == D3D11_PRIMITIVE_TOPOLOGY_LINELIST_ADJ);
      CONTEXT(IASetPrimitiveTopology, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);

      rig_set_pixel_shader(&rig, rig.context, GREEN_AT_LEVEL_9("ps_2_x"));
      DRAWN_FROM(9_3, Draw, 3, 0);

      CONTEXT(RSSetViewports, 1, viewports);
      CONTEXT(RSGetViewports, &(UINT){1}, &viewport);
      FROM(10_0, viewport.Width == 8);
      CONTEXT(OMSetRenderTargets, 2, targets, NULL);
      CONTEXT(OMGetRenderTargets, 2, targets, NULL);
      FROM(9_3, targets[1]);
      for (int i = 0; i < 2 && targets[i]; i++)
         keep(targets[i]);

      FROM(10_0, rig_read(&rig, keep(rig_texture(&rig, 1, SRV, 0, &(uint32_t){GREEN}))));
   }
}

static void
only_powers_of_two_wrap(void **state)
{
   static const uint32_t texels[9] = {GREEN, GREEN, GREEN, GREEN, GREEN,
                                      GREEN, GREEN, GREEN, GREEN};

   AT_EACH_LEVEL
   {
      ID3D11SamplerState *sampler =
         CREATE(CreateSamplerState, (&(D3D11_SAMPLER_DESC){0, 1, 1, 1, .MaxLOD = FLT_MAX}));
      ID3D11ShaderResourceView *views[2];
      D3D11_FEATURE_DATA_D3D9_OPTIONS options;

      for (UINT i = 0; i < 2; i++)
         views[i] =
            CREATE(CreateShaderResourceView, keep(rig_texture(&rig, 2 + i, SRV, 0, texels)), NULL);
      rig_set_pixel_shader(&rig, rig.context,
                           LEVEL_9(TABLE("// s0 s0 t0\n"),
                                   "ps_2_0\ndef c0, 0, 0, 0, 0\ndcl_2d s0\nmov r0, c0\n"
                                   "texld r0, r0, s0\nmov oC0, r0",
                                   PS_HEAD "mov o0, l(1.0)\n"));
      CONTEXT(PSSetShaderResources, 0, 1, &views[1]);
      DRAWN_FROM(9_1, Draw, 3, 0);
      CONTEXT(PSSetSamplers, 0, 1, &sampler);
      DRAWN_FROM(10_0, Draw, 3, 0);
      CONTEXT(PSSetShaderResources, 0, 2, views);
      DRAWN_FROM(9_1, Draw, 3, 0);

      assert_ok(DEVICE(CheckFeatureSupport, D3D11_FEATURE_D3D9_OPTIONS, &options, sizeof(options)));
      FROM(10_0, options.FullNonPow2TextureSupport);
   }
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      CASE(resources),
      CASE(format_support_tells_the_truth),
      CASE(states_views_layouts_and_queries),
      CASE(draws_and_bindings),
      CASE(only_powers_of_two_wrap),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
