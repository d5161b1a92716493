/* SPDX-License-Identifier: MIT */

#include "scene.h"

#include <float.h>
#include <string.h>

struct trial scene;
union pixel scene_pixels[TRIAL_PIXELS];

static struct rigs rigs;

static struct reference_d3d10_state
clamping_sampler(uint32_t filter)
{
   return (struct reference_d3d10_state){
      .filter = filter,
      .address = {REFERENCE_CLAMP, REFERENCE_CLAMP, REFERENCE_CLAMP},
      .max_anisotropy = 16,
      .comparison = REFERENCE_LESS_EQUAL,
      .max_lod = FLT_MAX,
   };
}

void
scene_start(uint32_t filter, DXGI_FORMAT format, enum reference_kind kind, unsigned width,
            unsigned height, unsigned levels)
{
   trial_finish(&scene);
   scene = (struct trial){
      .family = filter >> 31 ? FAMILY_ONE_BIT : FAMILY_LINEAR,
      .d3d10 = clamping_sampler(filter),
      .kernel_width = 1,
      .kernel_height = 1,
      .format = reference_format_find(REFERENCE_D3D10, format),
      .kind = kind,
      .size = {width, height, 1},
      .level_count = levels,
      .view_levels = levels,
      .layer_count = kind == REFERENCE_CUBE ? 6 : 1,
      .view_layers = kind == REFERENCE_CUBE ? 6 : 1,
   };
   assert_true(trial_allocate(&scene));
}

void
scene_use_d3d9(uint32_t format, uint32_t filter)
{
   scene.api = REFERENCE_D3D9;
   scene.format = reference_format_find(REFERENCE_D3D9, format);
   scene.d3d9[STATE_MINFILTER] = scene.d3d9[STATE_MAGFILTER] = filter;
   memcpy(&scene.d3d9[STATE_ADDRESSU], scene.d3d10.address, sizeof(scene.d3d10.address));
}

void
scene_start_levels(uint32_t filter, enum reference_kind kind)
{
   scene_start(filter, DXGI_FORMAT_R32_FLOAT, kind, 64, 64, 7);
   for (unsigned i = 0; i < 7 * scene.layer_count; i++)
      scene_fill(i, i % 7);
}

void *
scene_image(unsigned index)
{
   return (void *)scene.images[index].data;
}

void
scene_fill(unsigned index, float value)
{
   float *texels = scene_image(index);
   for (size_t i = 0; i < scene.images[index].slice_pitch_B / sizeof(float); i++)
      texels[i] = value;
}

void
scene_place(struct operands operands)
{
   for (unsigned i = 0; i < TRIAL_PIXELS; i++) {
      scene.operands[i] = operands;
      for (unsigned axis = 0; axis < 3 && trial_uses_quads(&scene); axis++) {
         scene.operands[i].coordinates[axis] +=
            (i % 2 ? operands.ddx[axis] : 0) + (i / TRIAL_SIDE % 2 ? operands.ddy[axis] : 0);
      }
   }
}

double
scene_draw(void)
{
   struct error error;
   if (!rigs_draw(&rigs, &scene, scene_pixels, &error))
      fail_msg("%s", error.message);
   return scene_pixels[0].f[0];
}

bool
scene_gives(double expected, double tolerance)
{
   double actual = scene_draw();
   if (actual == expected || fabs(actual - expected) <= tolerance)
      return true;

   print_message("# drew %.9g where Direct3D has %.9g\n", actual, expected);
   return false;
}

static void
bind_blit_geometry(struct weft_device *device, float shift)
{
   const float u = shift / TRIAL_SIDE;
   const float vertices[6][8] = {
      {-1, 1, 0, 1, u, 0},  {1, 1, 0, 1, u + 1, 0}, {-1, -1, 0, 1, u, 1},
      {-1, -1, 0, 1, u, 1}, {1, 1, 0, 1, u + 1, 0}, {1, -1, 0, 1, u + 1, 1},
   };
   const D3D10DDIARG_INPUT_ELEMENT_DESC elements[] = {
      {.Format = DXGI_FORMAT_R32G32B32A32_FLOAT},
      {.AlignedByteOffset = 16, .Format = DXGI_FORMAT_R32G32B32A32_FLOAT, .InputRegister = 1},
   };
   D3D10DDI_HRESOURCE buffer =
      weft_create_buffer(device, D3D10_DDI_BIND_VERTEX_BUFFER, sizeof(vertices), vertices);

   device->funcs.pfnIaSetVertexBuffers(device->handle, 0, 1, &buffer, &(UINT){sizeof(*vertices)},
                                       &(UINT){0});
   device->funcs.pfnIaSetInputLayout(
      device->handle,
      weft_create_element_layout(device, &(D3D10DDIARG_CREATEELEMENTLAYOUT){elements, 2}));
   device->funcs.pfnIaSetTopology(device->handle, D3D10_DDI_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
   device->funcs.pfnSetViewports(device->handle, 1, 0,
                                 &(D3D10_DDI_VIEWPORT){0, 0, TRIAL_SIDE, TRIAL_SIDE, 0, 1});
}

static void
bind_blit_shaders(struct weft_device *device)
{
   static const char vertex[] = "vs_4_0\n"
                                "dcl_input v0.xyzw\n"
                                "dcl_input v1.xyzw\n"
                                "dcl_output_siv o0.xyzw, position\n"
                                "dcl_output o1.xyzw\n"
                                "mov o0.xyzw, v0.xyzw\n"
                                "mov o1.xyzw, v1.xyzw\n"
                                "ret\n";
   static const char pixel[] = "ps_4_0\n"
                               "dcl_sampler s0, mode_default\n"
                               "dcl_resource_texture2d (float,float,float,float) t0\n"
                               "dcl_input_ps linear v1.xy\n"
                               "dcl_output o0.xyzw\n"
                               "sample o0.xyzw, v1.xyxx, t0.xyzw, s0\n"
                               "ret\n";

   device->funcs.pfnVsSetShader(device->handle, weft_create_shader_from_text(device, vertex));
   device->funcs.pfnPsSetShader(device->handle, weft_create_shader_from_text(device, pixel));
}

static void
keep_frame(void *result, const struct weft_image *frame)
{
   for (size_t y = 0; y < TRIAL_SIDE; y++)
      memcpy((uint32_t *)result + y * TRIAL_SIDE,
             (const uint8_t *)frame->pixels + y * frame->row_pitch_B, 4 * TRIAL_SIDE);
}

void
scene_blit(uint32_t filter, float shift, const uint32_t source[TRIAL_PIXELS],
           uint32_t result[TRIAL_PIXELS])
{
   const DXGI_FORMAT format = DXGI_FORMAT_B8G8R8A8_UNORM;

   weft_clear_error();
   struct weft_device *device = weft_create_device(
      &(struct weft_options){.present = "none", .on_frame = keep_frame, .user = result});
   assert_non_null(device);

   D3D10DDI_HRESOURCE texture =
      weft_create_texture_2d(device, D3D10_DDI_BIND_SHADER_RESOURCE, format, TRIAL_SIDE, TRIAL_SIDE,
                             source, 4 * TRIAL_SIDE);
   D3D10DDI_HRESOURCE target =
      weft_create_texture_2d(device, D3D10_DDI_BIND_RENDER_TARGET | D3D10_DDI_BIND_PRESENT, format,
                             TRIAL_SIDE, TRIAL_SIDE, NULL, 0);
   D3D10DDI_HSHADERRESOURCEVIEW view = weft_create_shader_resource_view(
      device, &(D3D10DDIARG_CREATESHADERRESOURCEVIEW){texture, format, D3D10DDIRESOURCE_TEXTURE2D,
                                                      .Tex2D = {.MipLevels = 1, .ArraySize = 1}});
   D3D10DDI_HRENDERTARGETVIEW target_view = weft_create_render_target_view(
      device, &(D3D10DDIARG_CREATERENDERTARGETVIEW){target, format, D3D10DDIRESOURCE_TEXTURE2D,
                                                    .Tex2D.ArraySize = 1});

   struct reference_d3d10_state state = clamping_sampler(filter);
   D3D10_DDI_SAMPLER_DESC desc;
   state.max_lod = 0;
   memcpy(&desc, &state, sizeof(desc));
   D3D10DDI_HSAMPLER sampler = weft_create_sampler(device, &desc);

   bind_blit_geometry(device, shift);
   bind_blit_shaders(device);
   device->funcs.pfnPsSetShaderResources(device->handle, 0, 1, &view);
   device->funcs.pfnPsSetSamplers(device->handle, 0, 1, &sampler);
   device->funcs.pfnSetRenderTargets(device->handle, &target_view, 1, 0,
                                     (D3D10DDI_HDEPTHSTENCILVIEW){0});
   device->funcs.pfnDraw(device->handle, 6, 0);
   weft_present(device, target);
   weft_destroy_device(device);
   assert_string_equal(weft_last_error(), "");
}

int
scene_teardown(void **state)
{
   trial_finish(&scene);
   rigs_finish(&rigs);
   return 0;
}
