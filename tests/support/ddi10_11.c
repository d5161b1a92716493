/* SPDX-License-Identifier: MIT */

#include "support/ddi10_11.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#define MAX_CASES        512
#define MAX_RESOURCES    512
#define MAX_SUBRESOURCES 16

struct weft_device *device;
D3D10DDI_HRESOURCE target;
D3D10DDI_HRENDERTARGETVIEW target_view;

void (*fixture_on_device)(struct weft_device *device);
CMUnitTestFunction fixture_last_case;

static struct {
   D3D10DDI_HRESOURCE handle;
   struct shape shape;
} resources[MAX_RESOURCES];
static unsigned resource_count;

static D3D10DDI_HSHADER color_shader;

void
expect_result_at(HRESULT result, const char *words, const char *file, int line)
{
   if (weft_last_result() != result || !strstr(weft_last_error(), words)) {
      print_error("# expected 0x%08x '%s', got 0x%08x '%s'\n", result, words, weft_last_result(),
                  weft_last_error());
      _fail(file, line);
   }
   weft_clear_error();
}

static UINT
or_one(UINT value)
{
   return value ? value : 1;
}

static D3D10DDI_HRESOURCE
create_resource(const struct shape *shape)
{
   D3D10DDI_MIPINFO levels[MAX_SUBRESOURCES];
   D3D10_DDIARG_SUBRESOURCE_UP layers[MAX_SUBRESOURCES];
   const UINT slice_B = shape->row_pitch_B * shape->height;

   for (unsigned i = 0; i < MAX_SUBRESOURCES; i++) {
      const UINT x = or_one(shape->width >> i), y = or_one(shape->height >> i);
      const UINT z = or_one(shape->depth >> i);

      levels[i] = (D3D10DDI_MIPINFO){x, y, z, x, y, z};
      if (shape->data && i < shape->layers) {
         layers[i] = (D3D10_DDIARG_SUBRESOURCE_UP){(const char *)shape->data + i * slice_B,
                                                   shape->row_pitch_B, slice_B};
      }
   }

   const D3D11DDIARG_CREATERESOURCE desc = {
      levels,           shape->data ? layers : NULL,
      shape->dimension, shape->usage,
      shape->bind,      shape->cpu_access,
      shape->misc,      shape->format,
      {shape->samples}, shape->levels,
      shape->layers,    .ByteStride = shape->structure_B,
   };
   D3D10DDIARG_CREATERESOURCE start;

   memcpy(&start, &desc, sizeof(start));
   return weft_d3d11_funcs(device) ? weft_d3d11_create_resource(device, &desc)
                                   : weft_create_resource(device, &start);
}

D3D10DDI_HRESOURCE
new_resource_from(const struct shape *given)
{
   struct shape shape = *given;

   shape.dimension = shape.dimension ? shape.dimension : D3D10DDIRESOURCE_TEXTURE2D;
   shape.width = or_one(shape.width);
   shape.height = or_one(shape.height);
   shape.depth = or_one(shape.depth);
   shape.levels = or_one(shape.levels);
   shape.layers = or_one(shape.layers);
   shape.samples = or_one(shape.samples);

   assert_true(resource_count < MAX_RESOURCES);
   resources[resource_count].shape = shape;
   return resources[resource_count++].handle = create_resource(&shape);
}

static struct shape
shape_of(D3D10DDI_HRESOURCE resource)
{
   for (unsigned i = resource_count; resource.pDrvPrivate && i--;) {
      if (resources[i].handle.pDrvPrivate == resource.pDrvPrivate)
         return resources[i].shape;
   }
   fail_msg("the rig did not make this resource: %s", weft_last_error());
   return (struct shape){0};
}

D3D10DDI_HSHADERRESOURCEVIEW
new_texture_view(D3D10DDI_HRESOURCE texture, DXGI_FORMAT format)
{
   const struct shape shape = shape_of(texture);
   D3D11DDIARG_CREATESHADERRESOURCEVIEW desc = {texture, format ? format : shape.format,
                                                shape.dimension,
                                                .Tex2D = {0, 0, shape.levels, shape.layers}};
   D3D10DDIARG_CREATESHADERRESOURCEVIEW start;

   if (shape.dimension == D3D10DDIRESOURCE_TEXTURE3D ||
       shape.dimension == D3D10DDIRESOURCE_TEXTURECUBE)
      desc.TexCube =
         (D3D10_1DDIARG_TEXCUBE_SHADERRESOURCEVIEW){0, shape.levels, 0, shape.layers / 6};

   memcpy(&start, &desc, sizeof(start));
   return weft_d3d11_funcs(device) ? weft_d3d11_create_shader_resource_view(device, &desc)
                                   : weft_create_shader_resource_view(device, &start);
}

D3D10DDI_HRENDERTARGETVIEW
new_target_view(D3D10DDI_HRESOURCE texture, DXGI_FORMAT format)
{
   const struct shape shape = shape_of(texture);
   const D3D10DDIARG_CREATERENDERTARGETVIEW desc = {texture, format ? format : shape.format,
                                                    shape.dimension,
                                                    .Tex2D = {0, 0, shape.layers * shape.depth}};

   return weft_create_render_target_view(device, &desc);
}

void
set_target(D3D10DDI_HRENDERTARGETVIEW view, D3D10DDI_HDEPTHSTENCILVIEW depth)
{
   if (weft_d3d11_funcs(device))
      DDI11(SetRenderTargets, &view, 1, 7, depth, NULL, NULL, 0, 0, 0, 0);
   else
      DDI(SetRenderTargets, &view, 1, 7, depth);
}

void
set_viewport(float x, float y, float width, float height)
{
   DDI(SetViewports, 1, 15, &(D3D10_DDI_VIEWPORT){x, y, width, height, 0, 1});
}

static void
unpack(uint32_t color, float *rgba)
{
   for (unsigned i = 0; i < 4; i++)
      rgba[i] = (color >> (24 - 8 * i) & 0xff) / 255.0f;
}

void
clear_to(D3D10DDI_HRENDERTARGETVIEW view, uint32_t color)
{
   float rgba[4];

   unpack(color, rgba);
   DDI(ClearRenderTargetView, view, rgba);
}

D3D10DDI_HSHADER
set_shader(const char *text)
{
   const D3D10DDI_HSHADER shader = weft_create_shader_from_text(device, text);

   if (!shader.pDrvPrivate)
      fail_msg("%s", weft_last_error());

   switch (text[0]) {
   case 'v':
      DDI(VsSetShader, shader);
      break;
   case 'h':
      DDI11(HsSetShader, shader);
      break;
   case 'd':
      DDI11(DsSetShader, shader);
      break;
   case 'g':
      DDI(GsSetShader, shader);
      break;
   case 'c':
      DDI11(CsSetShader, shader);
      break;
   default:
      DDI(PsSetShader, shader);
   }
   return shader;
}

void
set_texture(D3D10DDI_HRESOURCE texture, DXGI_FORMAT format)
{
   const D3D10DDI_HSHADERRESOURCEVIEW view = new_texture_view(texture, format);

   DDI(PsSetShaderResources, 0, 1, &view);
}

void
set_filter(D3D10_DDI_FILTER filter)
{
   const D3D10_DDI_TEXTURE_ADDRESS_MODE clamp = D3D10_DDI_TEXTURE_ADDRESS_CLAMP;
   const D3D10DDI_HSAMPLER sampler = weft_create_sampler(
      device, &(D3D10_DDI_SAMPLER_DESC){filter, clamp, clamp, clamp, 0, 16,
                                        D3D10_DDI_COMPARISON_LESS_EQUAL, .MaxLOD = FLT_MAX});

   DDI(PsSetSamplers, 0, 1, &sampler);
}

void
set_color(uint32_t color)
{
   float rgba[4];

   if (!color_shader.pDrvPrivate) {
      color_shader = set_shader("ps_4_0\n"
                                "dcl_constantbuffer cb0[1], immediateIndexed\n"
                                "dcl_output o0.xyzw\n"
                                "mov o0.xyzw, cb0[0].xyzw\n"
                                "ret\n");
   }
   DDI(PsSetShader, color_shader);

   unpack(color, rgba);
   const D3D10DDI_HRESOURCE buffer = new_buffer_of(D3D10_DDI_BIND_CONSTANT_BUFFER, rgba);
   if (weft_d3d11_funcs(device))
      DDI11(PsSetConstantBuffers, 0, 1, &buffer, NULL, NULL);
   else
      DDI(PsSetConstantBuffers, 0, 1, &buffer);
}

void
draw_screen(void)
{
   DDI(Draw, 3, 0);
}

/* The copy lasts as long as the device. */
static D3D10DDI_MAPPED_SUBRESOURCE
read_back(D3D10DDI_HRESOURCE resource, UINT subresource, const char *file, int line)
{
   struct shape shape = shape_of(resource);
   D3D10DDI_MAPPED_SUBRESOURCE mapped;

   shape.usage = D3D10_DDI_USAGE_STAGING;
   shape.cpu_access = D3D10_DDI_CPU_ACCESS_READ;
   shape.bind = shape.misc = 0;
   shape.data = NULL;

   const D3D10DDI_HRESOURCE staging = create_resource(&shape);
   DDI(ResourceCopy, staging, resource);
   DDI(StagingResourceMap, staging, subresource, D3D10_DDI_MAP_READ, 0, &mapped);
   expect_result_at(S_OK, "", file, line);
   return mapped;
}

void
expect_bytes_at(D3D10DDI_HRESOURCE resource, UINT subresource, UINT x_B, UINT y, UINT z,
                const void *expected, size_t size_B, int tolerance, const char *file, int line)
{
   const D3D10DDI_MAPPED_SUBRESOURCE mapped = read_back(resource, subresource, file, line);
   const uint8_t *actual =
      (const uint8_t *)mapped.pData + z * mapped.DepthPitch + y * mapped.RowPitch + x_B;

   if (!bytes_match(actual, expected, size_B, tolerance))
      _assert_memory_equal(actual, expected, size_B, file, line);
}

unsigned
count_pixels(uint32_t color)
{
   const D3D10DDI_MAPPED_SUBRESOURCE mapped = read_back(target, 0, HERE);
   unsigned count = 0;

   for (unsigned y = 0; y < TARGET_SIZE; y++) {
      const uint32_t *row = (const uint32_t *)((const char *)mapped.pData + y * mapped.RowPitch);

      for (unsigned x = 0; x < TARGET_SIZE; x++)
         count += row[x] == TEXEL(color);
   }
   return count;
}

static void
set_up(bool d3d11)
{
   weft_clear_error();
   device = d3d11 ? weft_d3d11_create_device(NULL, D3D11DDI_3DPIPELINELEVEL_11_0)
                  : weft_create_device(NULL);
   assert_non_null(device);
   if (fixture_on_device)
      fixture_on_device(device);

   resource_count = 0;
   color_shader.pDrvPrivate = NULL;
   target = new_resource(.format = RGBA8, .width = TARGET_SIZE, .height = TARGET_SIZE,
                         .bind = D3D10_DDI_BIND_RENDER_TARGET | D3D10_DDI_BIND_SHADER_RESOURCE);
   target_view = new_target_view(target, DXGI_FORMAT_UNKNOWN);
   set_target(target_view, (D3D10DDI_HDEPTHSTENCILVIEW){0});
   set_viewport(0, 0, TARGET_SIZE, TARGET_SIZE);
   clear_to(target_view, BACKGROUND);

   DDI(IaSetTopology, D3D10_DDI_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
   set_shader("vs_4_0\n"
              "dcl_input_sgv v0.x, vertex_id\n"
              "dcl_output_siv o0.xyzw, position\n"
              "dcl_output o1.xy\n"
              "dcl_temps 1\n"
              "ishl r0.x, v0.x, l(1)\n"
              "mov r0.y, v0.x\n"
              "and r0.xy, r0.xyxx, l(2, 2, 0, 0)\n"
              "utof r0.xy, r0.xyxx\n"
              "mov o1.xy, r0.xyxx\n"
              "mad o0.xy, r0.xyxx, l(2.0, -2.0, 0, 0), l(-1.0, 1.0, 0, 0)\n"
              "mov o0.zw, l(0, 0, 0.5, 1.0)\n"
              "ret\n");
}

void
fixture_restart(bool d3d11)
{
   weft_destroy_device(device);
   set_up(d3d11);
}

static struct fixture_case {
   CMUnitTestFunction function;
   bool d3d11;
} cases[MAX_CASES];
static struct CMUnitTest tests[MAX_CASES + 1];
static unsigned case_count;

static void
run_case(void **state)
{
   const struct fixture_case *test = *state;

   set_up(test->d3d11);
   test->function(state);
   expect_result_at(S_OK, "", HERE);
}

static int
tear_down(void **state)
{
   weft_destroy_device(device);
   device = NULL;
   return 0;
}

void
fixture_register(const char *name, CMUnitTestFunction function, bool d3d11)
{
   if (case_count == MAX_CASES)
      abort();

   cases[case_count] = (struct fixture_case){function, d3d11};
   tests[case_count] = (struct CMUnitTest){name, run_case, NULL, tear_down, &cases[case_count]};
   case_count++;
}

int
main(int argc, char **argv)
{
   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   if (fixture_last_case)
      tests[case_count++] = (struct CMUnitTest){"after_all_cases", fixture_last_case};

   return _cmocka_run_group_tests("driver", tests, case_count, NULL, NULL) != 0;
}
