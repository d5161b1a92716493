/* SPDX-License-Identifier: MIT */

/* The adapter, its versions and caps, and what a device promises its caller's threads. */

#include <fenv.h>
#include <pthread.h>
#include <stdlib.h>

#include "support/ddi10_11.h"

static D3D10_2DDI_ADAPTERFUNCS adapter_funcs;

static D3D10DDI_HADAPTER
open_adapter(void)
{
   D3D10DDIARG_OPENADAPTER args = {.pAdapterFuncs_2 = &adapter_funcs};

   assert_int_equal(OpenAdapter10_2(&args), S_OK);
   return args.hAdapter;
}

static UINT
get_caps(D3D10DDI_HADAPTER adapter, D3D10_2DDICAPS_TYPE type)
{
   UINT caps;

   assert_int_equal(
      adapter_funcs.pfnGetCaps(adapter, &(D3D10_2DDIARG_GETCAPS){type, NULL, &caps, sizeof(caps)}),
      S_OK);
   return caps;
}

/* Returns the device's memory, or NULL. */
static void *
create_bare_device(D3D10DDI_HADAPTER adapter, UINT interface, UINT level, void *table)
{
   const D3D10DDIARG_CALCPRIVATEDEVICESIZE version = {interface, 0, level << 1};
   void *memory = malloc(adapter_funcs.pfnCalcPrivateDeviceSize(adapter, &version));
   D3D10DDIARG_CREATEDEVICE args = {.Interface = interface,
                                    .pDeviceFuncs = table,
                                    .hDrvDevice = {memory},
                                    .Flags = version.Flags};

   if (SUCCEEDED(adapter_funcs.pfnCreateDevice(adapter, &args)))
      return memory;
   free(memory);
   return NULL;
}

D3D10_TEST(each_version_fills_exactly_its_table)
{
   /* Command lists have 13 entries, markers 2, and protection, layouts and comments 4. */
   static const unsigned sizes[] = {101, 103, 150, 155, 164, 168},
                         absent[] = {0, 0, 13, 13, 15, 19};
   const D3D10DDI_HADAPTER adapter = open_adapter();
   UINT64 versions[8];
   UINT32 count = COUNT(versions);

   assert_int_equal(adapter_funcs.pfnGetSupportedVersions(adapter, &count, versions), S_OK);
   assert_int_equal(count, COUNT(sizes));

   for (unsigned i = 0; i < count; i++) {
      union {
         D3D10DDI_DEVICEFUNCS funcs;
         void *slots[200];
      } table = {.slots = {0}};
      void *memory = create_bare_device(adapter, versions[i] >> 32, 0, &table);
      unsigned filled = 0;

      assert_non_null(memory);
      for (unsigned j = 0; j < COUNT(table.slots); j++) {
         filled += table.slots[j] != NULL;
         assert_true(j < sizes[i] || !table.slots[j]);
      }
      assert_int_equal(filled, sizes[i] - absent[i]);
      table.funcs.pfnDestroyDevice((D3D10DDI_HDEVICE){memory});
      free(memory);
   }
   adapter_funcs.pfnCloseAdapter(adapter);
}

/* Objects are the same under every table, so these two entries can serve the fixture's device. */
D3D10_TEST(entries_that_only_10_1_has)
{
   const D3D10DDI_HADAPTER adapter = open_adapter();
   const D3D10_1_DDI_BLEND_DESC desc = {.RenderTarget[0].RenderTargetWriteMask = 0x2};
   const uint32_t faces[12] = {[9] = TEXEL(WHITE)};
   const D3D10_1DDIARG_CREATESHADERRESOURCEVIEW second_cube = {
      new_resource(D3D10DDIRESOURCE_TEXTURECUBE, RGBA8, .layers = 12,
                   .bind = D3D10_DDI_BIND_SHADER_RESOURCE, .data = faces, .row_pitch_B = 4),
      RGBA8, D3D10DDIRESOURCE_TEXTURECUBE, .TexCube = {0, 1, 6, 1}};
   D3D10_1DDI_DEVICEFUNCS table;
   const D3D10DDI_HDEVICE bare = {
      create_bare_device(adapter, D3D10_1_DDI_INTERFACE_VERSION, 0, &table)};
   const D3D10DDI_HBLENDSTATE blend = {malloc(table.pfnCalcPrivateBlendStateSize(bare, &desc))};
   const D3D10DDI_HSHADERRESOURCEVIEW view = {
      malloc(table.pfnCalcPrivateShaderResourceViewSize(bare, &second_cube))};

   table.pfnCreateBlendState(device->handle, &desc, blend, (D3D10DDI_HRTBLENDSTATE){0});
   table.pfnCreateShaderResourceView(device->handle, &second_cube, view,
                                     (D3D10DDI_HRTSHADERRESOURCEVIEW){0});
   DDI(SetBlendState, blend, NULL, ~0u);
   DDI(PsSetShaderResources, 0, 1, &view);
   set_shader(
      "ps_4_1\ndcl_sampler s0, mode_default\ndcl_resource_texturecube (float,float,float,float) t0\n"
      "dcl_output o0.xyzw\nsample o0.xyzw, l(0, -1.0, 0, 0), t0.xyzw, s0\nret\n");
   draw_screen();
   expect_screen(BACKGROUND | 0x00ff0000);

   DDI(DestroyBlendState, blend);
   DDI(DestroyShaderResourceView, view);
   table.pfnDestroyDevice(bare);
   adapter_funcs.pfnCloseAdapter(adapter);
   free(blend.pDrvPrivate);
   free(view.pDrvPrivate);
   free(bare.pDrvPrivate);
}

D3D10_TEST(caps_match_what_opens)
{
   const D3D10DDI_HADAPTER adapter = open_adapter();
   const UINT levels = get_caps(adapter, D3D11DDICAPS_3DPIPELINESUPPORT);
   D3D11DDI_DEVICEFUNCS table;

   assert_int_equal(levels, 0x1ff);
   assert_int_equal(get_caps(adapter, D3D11DDICAPS_THREADING), D3D11DDICAPS_FREETHREADED);
   assert_int_equal(get_caps(adapter, D3DWDDM1_3DDICAPS_D3D11_OPTIONS1),
                    D3DWDDM1_3DDI_TILED_RESOURCES_TIER_1_SUPPORTED |
                       D3DWDDM1_3DDI_TILED_RESOURCES_TIER_2_SUPPORTED |
                       D3DWDDM2_0DDI_TILED_RESOURCES_TIER_3_SUPPORTED);
   assert_null(create_bare_device(adapter, 12 << 16, 0, &table));
   adapter_funcs.pfnCloseAdapter(adapter);

   for (UINT level = 0; level < 9; level++) {
      struct weft_device *other = weft_wddm2_create_device(NULL, level);

      assert_non_null(other);
      weft_destroy_device(other);

      other = weft_d3d11_create_device(NULL, level);
      assert_int_equal(other != NULL, level < D3DWDDM2_0DDI_3DPIPELINELEVEL_12_0);
      expect_result_at(other ? S_OK : DXGI_DDI_ERR_UNSUPPORTED, other ? "" : "feature level", HERE);
      weft_destroy_device(other);
   }
}

/* Every format that claims to be a target takes a draw and gives it back through a view. */
D3D10_TEST(advertised_targets_work)
{
   const D3D10DDI_HSHADER load = set_shader(
      "ps_4_0\ndcl_resource_texture2d (float,float,float,float) t0\ndcl_output o0.xyzw\n"
      "dcl_temps 1\nld r0.xyzw, l(0, 0, 0, 0), t0.xyzw\n"
      "and r0.x, r0.x, r0.w\nmovc o0.xyzw, r0.xxxx, l(1.0, 1.0, 1.0, 1.0), l(0, 0, 0, 0)\nret\n");
   const D3D10DDI_HSHADER store =
      set_shader("ps_4_0\ndcl_output o0.xyzw\nmov o0.xyzw, l(0x3f800001, 0, 0, 0x3f800001)\nret\n");
   const D3D10DDI_HDEPTHSTENCILVIEW no_depth = {0};
   unsigned count = 0;

   for (DXGI_FORMAT format = 0; format <= DXGI_FORMAT_B4G4R4A4_UNORM; format++) {
      UINT support;

      DDI(CheckFormatSupport, format, &support);

      /* Video is drawn through views of other formats, which the runtime's test_video tries. */
      if (!(support & D3D10_DDI_FORMAT_SUPPORT_RENDERTARGET) || format == DXGI_FORMAT_A8_UNORM ||
          (format >= DXGI_FORMAT_AYUV && format <= DXGI_FORMAT_NV11))
         continue;

      const D3D10DDI_HRESOURCE texture =
         new_resource(.format = format,
                      .bind = D3D10_DDI_BIND_RENDER_TARGET | D3D10_DDI_BIND_SHADER_RESOURCE);
      set_target(new_target_view(texture, 0), no_depth);
      DDI(PsSetShader, store);
      draw_screen();

      set_target(target_view, no_depth);
      set_texture(texture, 0);
      DDI(PsSetShader, load);
      draw_screen();
      if (count_pixels(WHITE) != TARGET_SIZE * TARGET_SIZE)
         fail_msg("format %u", format);
      count++;
   }
   assert_true(count >= 50);
}

D3D10_TEST(format_support)
{
   static const struct {
      DXGI_FORMAT format;
      UINT support, quality_levels;
   } cases[] = {
      {RGBA8, 0x1f, 1},
      {DXGI_FORMAT_R32_UINT, 0x1a, 1},
      {DXGI_FORMAT_D24_UNORM_S8_UINT, 0x08, 1},
      {DXGI_FORMAT_R24_UNORM_X8_TYPELESS, 0x11, 1},
      {DXGI_FORMAT_R32_TYPELESS, 0, 1},
      {DXGI_FORMAT_BC7_UNORM, 0x01, 0},
      {DXGI_FORMAT_R1_UNORM, 0x01, 0},
      {DXGI_FORMAT_NV12, 0x07, 0},
      {DXGI_FORMAT_P8, D3D10_DDI_FORMAT_SUPPORT_NOT_SUPPORTED, 0},
   };
   UINT value;

   for (unsigned i = 0; i < COUNT(cases); i++) {
      DDI(CheckFormatSupport, cases[i].format, &value);
      assert_int_equal(value, cases[i].support);
      DDI(CheckMultisampleQualityLevels, cases[i].format, 4, &value);
      assert_int_equal(value, cases[i].quality_levels);
   }

   expect_failure(DDI(CheckFormatSupport, DXGI_FORMAT_FORCE_UINT, &value), E_FAIL, "not exist");
   expect_failure(DDI(CheckFormatSupport, DXGI_FORMAT_P208 - 1, &value), E_FAIL, "not exist");
   expect_invalid(DDI(CheckMultisampleQualityLevels, DXGI_FORMAT_V408 + 1, 4, &value), "not exist");
}

D3D11_TEST(sample_counts)
{
   for (UINT samples = 0; samples <= 32; samples++) {
      UINT levels;

      DDI11(CheckMultisampleQualityLevels, RGBA8, samples, 0, &levels);
      assert_int_equal(levels, samples <= 16 && __builtin_popcount(samples) == 1);
   }
}

D3D10_TEST(relocated_table_draws)
{
   D3D10DDI_DEVICEFUNCS moved = device->funcs;

   DDI(RelocateDeviceFuncs, &moved);
   set_color(RED);
   moved.pfnDraw(device->handle, 3, 0);
   expect_screen(RED);
}

D3D11_TEST(relocated_later_table_draws)
{
   D3DWDDM1_3DDI_DEVICEFUNCS moved = *weft_d3d11_funcs(device);

   DDI11(RelocateDeviceFuncs, &moved);
   set_color(RED);
   moved.pfnDraw(device->handle, 3, 0);
   expect_screen(RED);
}

/* 1/3 is 0x3eaaaaab when rounded to nearest, and 0x3eaaaaaa when rounded down. */
D3D10_TEST(callers_rounding_mode_is_ignored_and_kept)
{
   const D3D10DDI_HRESOURCE out =
      new_resource(.format = DXGI_FORMAT_R32_FLOAT, .bind = D3D10_DDI_BIND_RENDER_TARGET);
   const D3D10DDI_HRESOURCE three =
      new_buffer(.width = 16, .bind = D3D10_DDI_BIND_CONSTANT_BUFFER, .data = (float[4]){3});

   set_target(new_target_view(out, 0), (D3D10DDI_HDEPTHSTENCILVIEW){0});
   DDI(VsSetConstantBuffers, 0, 1, &three);
   set_shader(
      "vs_4_0\ndcl_constantbuffer cb0[1], immediateIndexed\ndcl_output_siv o0.xyzw, position\n"
      "dcl_output o1.x\nmov o0.xyzw, l(0, 0, 0, 1.0)\ndiv o1.x, l(1.0), cb0[0].x\nret\n");
   set_shader("ps_4_0\ndcl_input_ps constant v1.x\ndcl_output o0.x\nmov o0.x, v1.x\nret\n");
   set_viewport(0, 0, 1, 1);
   DDI(IaSetTopology, D3D10_DDI_PRIMITIVE_TOPOLOGY_POINTLIST);

   fesetround(FE_DOWNWARD);
   DDI(Draw, 1, 0);
   const int mode = fegetround();
   fesetround(FE_TONEAREST);

   assert_int_equal(mode, FE_DOWNWARD);
   expect_words(out, 0x3eaaaaab);
}

static void *
create_and_destroy(void *failed)
{
   for (unsigned i = 0; i < 300; i++) {
      const D3D10DDI_HRESOURCE texture =
         weft_create_texture_2d(device, D3D10_DDI_BIND_SHADER_RESOURCE, RGBA8, 1, 1, &i, 4);
      const D3D10DDI_HSHADERRESOURCEVIEW view = weft_d3d11_create_shader_resource_view(
         device, &(D3D11DDIARG_CREATESHADERRESOURCEVIEW){texture, RGBA8, D3D10DDIRESOURCE_TEXTURE2D,
                                                         .Tex2D = {0, 0, 1, 1}});

      weft_destroy(device, weft_create_shader_from_text(device, "ps_4_0\nret\n").pDrvPrivate);
      weft_destroy(device, view.pDrvPrivate);
      weft_destroy(device, texture.pDrvPrivate);
   }
   return weft_last_result() == S_OK ? NULL : failed;
}

D3D11_TEST(creation_is_free_threaded)
{
   pthread_t threads[3];

   for (unsigned i = 0; i < COUNT(threads); i++)
      assert_int_equal(pthread_create(&threads[i], NULL, create_and_destroy, device), 0);

   for (unsigned i = 0; i < TARGET_SIZE * TARGET_SIZE; i++) {
      const unsigned row = i / TARGET_SIZE;

      set_color(GREEN);
      set_viewport(i % TARGET_SIZE, row, 1, 1);
      draw_screen();
      DDI11(Flush, 0);
   }

   for (unsigned i = 0; i < COUNT(threads); i++) {
      void *failed;

      pthread_join(threads[i], &failed);
      assert_null(failed);
   }
   expect_screen(GREEN);
}
