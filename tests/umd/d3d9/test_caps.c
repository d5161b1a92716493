/* SPDX-License-Identifier: MIT */

/* Draws with everything that the caps advertise. */

#include "support/ddi9.h"

static void
get_caps(D3DDDICAPS_TYPE type, void *data, UINT size_B)
{
   assert_int_equal(device->adapter_funcs.pfnGetCaps(
                       device->adapter, &(D3DDDIARG_GETCAPS){type, NULL, data, size_B}),
                    S_OK);
}

static UINT
get_formats(FORMATOP formats[128])
{
   UINT count;

   get_caps(D3DDDICAPS_GETFORMATCOUNT, &count, sizeof(count));
   get_caps(D3DDDICAPS_GETFORMATDATA, formats, 128 * sizeof(*formats));
   return count;
}

/* What filling with this colour and sampling gives, by the channels that a format has. */
#define FILL 0xff00ff00

static D3DCOLOR
filled_color(UINT format)
{
   switch (format) {
   case D3DDDIFMT_A8:
   case D3DDDIFMT_L8:
   case D3DDDIFMT_L16:
   case D3DDDIFMT_A8L8:
   case D3DDDIFMT_A4L4:
      return BLACK;
   case D3DDDIFMT_A1:
      return WHITE;
   case D3DDDIFMT_G16R16:
   case D3DDDIFMT_G16R16F:
   case D3DDDIFMT_G32R32F:
   case D3DDDIFMT_V8U8:
   case D3DDDIFMT_V16U16:
   case D3DDDIFMT_R16F:
   case D3DDDIFMT_R32F:
   case WEFT_D3DFMT_ATI1:
      return 0xff00ffff;
   case WEFT_D3DFMT_ATI2:
      return 0xffff00ff;
   default:
      return FILL;
   }
}

static unsigned failures;

static void
fill_palette(HANDLE texture)
{
   D3DCOLOR entries[256];

   for (unsigned i = 0; i < 256; i++)
      entries[i] = FILL;
   CALL(UpdatePalette, &(D3DDDIARG_UPDATEPALETTE){1, 0, 256}, entries);
   CALL(SetPalette, &(D3DDDIARG_SETPALETTE){1, 0, texture});
}

static void
check_sample(HANDLE texture, UINT format, const char *use, D3DCOLOR expected)
{
   if (format == D3DDDIFMT_P8 || format == D3DDDIFMT_A8P8)
      fill_palette(texture);
   set_target(target, TARGET_SIZE, TARGET_SIZE);
   CALL(SetTexture, 0, texture);
   draw_sample(1, 0.5f, 0.25f);
   CALL(SetTexture, 0, NULL);

   const D3DCOLOR color = read_pixel(target, 0, 8, 8);
   if (!colors_match(color, expected, 2)) {
      print_error("format %#x %s: got %08x, expected %08x\n", format, use, color, expected);
      failures++;
   }
}

static void
check_rendering(const FORMATOP *op)
{
   HANDLE texture = new_image(op->Format, {.Texture = 1, .RenderTarget = 1}, 8, 8);
   HANDLE surface =
      new_image(op->Format, {.RenderTarget = 1}, 8, 8, .samples = D3DDDIMULTISAMPLE_4_SAMPLES);

   assert_true(op->BltMsTypes & 1 << (D3DDDIMULTISAMPLE_4_SAMPLES - 1));
   set_target(surface, 8, 8);
   draw_rect(-1, -1, 9, 9, 0);
   set_render(D3DDDIRS_ALPHABLENDENABLE, TRUE);
   draw_quad(0, FILL);
   set_render(D3DDDIRS_ALPHABLENDENABLE, FALSE);
   CALL(Blt, &(D3DDDIARG_BLT){surface, 0, {1, 1, 8, 8}, texture, 0, {1, 1, 8, 8}});
   CALL(Blt, &(D3DDDIARG_BLT){surface, 0, {1, 1, 2, 8}, texture, 0, {0, 1, 1, 8}});
   check_sample(texture, op->Format, "rendered", filled_color(op->Format));
}

static void
every_colour_format_fills_filters_and_renders(void **state)
{
   FORMATOP formats[128];
   const UINT count = get_formats(formats);

   failures = 0;
   set_filters(0, D3DTEXF_LINEAR, D3DTEXF_LINEAR, D3DTEXF_NONE);
   set_render(D3DDDIRS_SRCBLEND, D3DBLEND_DESTCOLOR);
   for (const FORMATOP *op = formats; op < formats + count; op++) {
      if (!(op->Operations & FORMATOP_TEXTURE) || op->Operations & FORMATOP_ZSTENCIL ||
          op->Format == WEFT_D3DFMT_NULL)
         continue;

      const D3DCOLOR expected = filled_color(op->Format);
      HANDLE texture = new_image(op->Format, {.Texture = 1}, 8, 8);

      CALL(ColorFill, &(D3DDDIARG_COLORFILL){texture, 0, {0, 0, 8, 8}, FILL});
      check_sample(texture, op->Format, "filtered", expected);
      if (op->Operations & FORMATOP_SRGBREAD) {
         set_stage(0, D3DDDITSS_SRGBTEXTURE, TRUE);
         check_sample(texture, op->Format, "as sRGB", expected);
         set_stage(0, D3DDDITSS_SRGBTEXTURE, FALSE);
      }
      if (op->Operations & FORMATOP_CUBETEXTURE) {
         HANDLE cube = new_image(op->Format, {.CubeMap = 1}, 8, 8);

         CALL(Blt, &(D3DDDIARG_BLT){texture, 0, {0, 0, 8, 8}, cube, 0, {0, 0, 8, 8}});
         check_sample(cube, op->Format, "as a cube", expected);
      }
      if (op->Operations & FORMATOP_VOLUMETEXTURE) {
         HANDLE volume = new_image(op->Format, {.Volume = 1}, 8, 8, 2);

         CALL(Blt, &(D3DDDIARG_BLT){texture, 0, {0, 0, 8, 8}, volume, 0, {0, 0, 8, 8}});
         check_sample(volume, op->Format, "as a volume", expected);
      }
      if (op->Operations & FORMATOP_OFFSCREEN_RENDERTARGET)
         check_rendering(op);
   }
   assert_int_equal(failures, 0);
}

static void
quality_levels_agree_with_creation(void **state)
{
   static const UINT formats[] = {D3DDDIFMT_A8R8G8B8, D3DDDIFMT_D24S8, D3DDDIFMT_DXT1};

   for (UINT i = 0; i < 17 * COUNT(formats); i++) {
      DDIMULTISAMPLEQUALITYLEVELSDATA data = {.Format = formats[i / 17], .MsType = i % 17};
      const struct weft_d3d9_image image = {data.Format, .width = 4, .height = 4,
                                            .samples = data.MsType};

      get_caps(D3DDDICAPS_GETMULTISAMPLEQUALITYLEVELS, &data, sizeof(data));
      assert_int_equal(data.QualityLevels, weft_d3d9_create_image(device, &image) != NULL);
   }
}

static void
every_depth_format_tests_and_samples(void **state)
{
   FORMATOP formats[128];
   const UINT count = get_formats(formats);

   failures = 0;
   set_render(D3DDDIRS_ZENABLE, TRUE);
   for (const FORMATOP *op = formats; op < formats + count; op++) {
      if (!(op->Operations & FORMATOP_ZSTENCIL))
         continue;

      HANDLE texture = new_depth_buffer(op->Format);
      clear(D3DCLEAR_ZBUFFER, 0, 1, 0);
      draw_quad(0.4f, GREEN);
      draw_quad(0.6f, RED);
      expect_center(GREEN, 0);

      CALL(SetDepthStencil, &(D3DDDIARG_SETDEPTHSTENCIL){NULL});
      check_sample(texture, op->Format, "sampled",
                   op->Format == WEFT_D3DFMT_INTZ                                     ? 0x66666666
                   : op->Format == WEFT_D3DFMT_DF16 || op->Format == WEFT_D3DFMT_DF24 ? 0xff660000
                                                                                      : WHITE);
   }
   assert_int_equal(failures, 0);
}

/* The conformance program checks the weights; here each filter must find the right level. */
static void
check_filters(DWORD caps, UINT sampler, D3DDDI_RESOURCEFLAGS flags)
{
   static const UINT filters[] = {D3DTEXF_POINT, D3DTEXF_LINEAR, D3DTEXF_ANISOTROPIC,
                                  D3DTEXF_PYRAMIDALQUAD, D3DTEXF_GAUSSIANQUAD};
   HANDLE texture = new_image(D3DDDIFMT_A8R8G8B8, flags, 2, 2, flags.Volume ? 2 : 1, 2);

   for (UINT i = 0; i < (flags.CubeMap ? 12 : 2); i++)
      fill_level(texture, i, 2 - i % 2, 2 - i % 2, flags.Volume ? 2 - i % 2 : 1,
                 i % 2 ? GREEN : RED);
   CALL(SetTexture, sampler, texture);
   set_stage(sampler, D3DDDITSS_MAXANISOTROPY, 16);
   set_stage(sampler, D3DDDITSS_MAXMIPLEVEL, 1);

   for (unsigned i = 0; i < COUNT(filters); i++) {
      assert_true(caps & D3DPTFILTERCAPS_MINFPOINT << i && caps & D3DPTFILTERCAPS_MAGFPOINT << i);
      for (UINT mip = D3DTEXF_NONE; mip <= D3DTEXF_LINEAR; mip++) {
         set_filters(sampler, filters[i], filters[i], mip);
         CALL(ValidateDevice, &(D3DDDIARG_VALIDATETEXTURESTAGESTATE){0});
         draw_sample(1, 0.5f, 0.25f);
         expect_center(mip ? GREEN : RED, 0);
      }
   }
   CALL(SetTexture, sampler, NULL);
}

static void
every_filter_works_on_every_kind_of_texture(void **state)
{
   D3DCAPS9 caps;

   get_caps(D3DDDICAPS_GETD3D9CAPS, &caps, sizeof(caps));
   check_filters(caps.TextureFilterCaps, 0, (D3DDDI_RESOURCEFLAGS){.Texture = 1});
   check_filters(caps.CubeTextureFilterCaps, 0, (D3DDDI_RESOURCEFLAGS){.CubeMap = 1});
   check_filters(caps.VolumeTextureFilterCaps, 0, (D3DDDI_RESOURCEFLAGS){.Volume = 1});

   set_vertex_shader(
      "vs_3_0\ndcl_position v0\ndcl_2d s0\ndcl_position o0\ndcl_color o1\nmov o0, v0\ntexldl o1, c0, s0\n");
   check_filters(caps.VertexTextureFilterCaps, D3DVERTEXTEXTURESAMPLER0,
                 (D3DDDI_RESOURCEFLAGS){.Texture = 1});
}

/* Each value is (1, 0, 0, 1), once missing components have their defaults. */
static void
every_declaration_type_fetches(void **state)
{
   static const uint32_t values[D3DDECLTYPE_UNUSED][4] = {
      {0x3f800000},
      {0x3f800000},
      {0x3f800000},
      {0x3f800000, 0, 0, 0x3f800000},
      {RED},
      {0x01000001},
      {1},
      {1, 0x10000},
      {0xff0000ff},
      {0x7fff},
      {0x7fff, 0x7fff0000},
      {0xffff},
      {0xffff, 0xffff0000},
      {1},
      {0x1ff},
      {0x3c00},
      {0x3c00, 0x3c000000},
   };
   HANDLE buffer = weft_d3d9_create_buffer(device, D3DDDIFMT_VERTEXDATA, sizeof(values), values);
   struct vertex quad[4];

   make_quad(quad, 0, 0);
   set_vertex_shader("vs_1_1\ndcl_position v0\ndcl_color v1\nmov oPos, v0\nmov oD0, v1\n");
   for (UINT type = 0; type < COUNT(values); type++) {
      set_declaration(
         (D3DDDIVERTEXELEMENT[]){{0, 0, D3DDECLTYPE_FLOAT4}, {1, 0, type, 0, D3DDECLUSAGE_COLOR}},
         2);
      CALL(SetStreamSource, &(D3DDDIARG_SETSTREAMSOURCE){1, buffer, type * sizeof(*values), 0});
      clear(D3DCLEAR_TARGET, BACKGROUND, 0, 0);
      assert_int_equal(try_vertices(D3DPT_TRIANGLESTRIP, 2, quad, sizeof(*quad)), S_OK);
      expect_center(RED, 0);
   }
}

static void
every_query_answers(void **state)
{
   D3DDDIQUERYTYPE types[16];
   UINT count;

   get_caps(D3DDDICAPS_GETD3DQUERYCOUNT, &count, sizeof(count));
   get_caps(D3DDDICAPS_GETD3DQUERYDATA, types, sizeof(types));
   for (UINT i = 0; i < count; i++) {
      D3DDDIARG_CREATEQUERY args = {types[i]};
      UINT64 value = 0;

      CALL(CreateQuery, &args);
      CALL(IssueQuery, &(D3DDDIARG_ISSUEQUERY){args.hQuery, {.Begin = 1}});
      draw_quad(0, RED);
      CALL(IssueQuery, &(D3DDDIARG_ISSUEQUERY){args.hQuery, {.End = 1}});
      CALL(GetQueryData, &(D3DDDIARG_GETQUERYDATA){args.hQuery, &value});
      assert_int_equal(value == 0, types[i] == D3DDDIQUERYTYPE_TIMESTAMPDISJOINT);
   }
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      D3D9_TEST(every_colour_format_fills_filters_and_renders),
      D3D9_TEST(every_depth_format_tests_and_samples),
      D3D9_TEST(every_filter_works_on_every_kind_of_texture),
      D3D9_TEST(every_declaration_type_fetches),
      D3D9_TEST(every_query_answers),
      D3D9_TEST(quality_levels_agree_with_creation),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
