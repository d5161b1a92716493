/* SPDX-License-Identifier: MIT */

/* Draws a textured triangle and saves it: triangle [OUTPUT.png] */

#include <stdio.h>

#include <weft/weft.h>

#define SIZE 256

static const char vertex_shader[] = "vs_4_0\n"
                                    "dcl_input v0.xyzw\n"
                                    "dcl_output_siv o0.xyzw, position\n"
                                    "dcl_output o1.xy\n"
                                    "mov o0.xy, v0.xyxx\n"
                                    "mov o0.zw, l(0, 0, 0, 1.0)\n"
                                    "mov o1.xy, v0.zwzz\n"
                                    "ret\n";

static const char pixel_shader[] = "ps_4_0\n"
                                   "dcl_sampler s0, mode_default\n"
                                   "dcl_resource_texture2d (float,float,float,float) t0\n"
                                   "dcl_input_ps linear v1.xy\n"
                                   "dcl_output o0.xyzw\n"
                                   "sample o0.xyzw, v1.xyxx, t0.xyzw, s0\n"
                                   "ret\n";

/* x, y, u, v */
static const float vertices[3][4] = {{0, 1, 0.5f, 0}, {1, -1, 1, 1}, {-1, -1, 0, 1}};

/* Red and green above blue and white. */
static const uint32_t texels[2][2] = {{0xff0000ff, 0xff00ff00}, {0xffff0000, 0xffffffff}};

static void
bind_triangle(struct weft_device *device)
{
   const D3D10DDIARG_INPUT_ELEMENT_DESC element = {.Format = DXGI_FORMAT_R32G32B32A32_FLOAT};
   const D3D10DDIARG_CREATEELEMENTLAYOUT layout = {&element, 1};
   const UINT stride = sizeof(vertices[0]), offset = 0;
   D3D10DDI_HRESOURCE buffer =
      weft_create_buffer(device, D3D10_DDI_BIND_VERTEX_BUFFER, sizeof(vertices), vertices);

   device->funcs.pfnIaSetVertexBuffers(device->handle, 0, 1, &buffer, &stride, &offset);
   device->funcs.pfnIaSetInputLayout(device->handle, weft_create_element_layout(device, &layout));
   device->funcs.pfnIaSetTopology(device->handle, D3D10_DDI_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
   device->funcs.pfnVsSetShader(device->handle,
                                weft_create_shader_from_text(device, vertex_shader));
}

static void
bind_texture(struct weft_device *device)
{
   const D3D10DDIARG_CREATESHADERRESOURCEVIEW view_desc = {
      .hDrvResource =
         weft_create_texture_2d(device, D3D10_DDI_BIND_SHADER_RESOURCE, DXGI_FORMAT_R8G8B8A8_UNORM,
                                2, 2, texels, sizeof(texels[0])),
      .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
      .ResourceDimension = D3D10DDIRESOURCE_TEXTURE2D,
      .Tex2D = {.MipLevels = 1, .ArraySize = 1},
   };
   const D3D10_DDI_SAMPLER_DESC sampler_desc = {
      .Filter = D3D10_DDI_FILTER_MIN_MAG_MIP_LINEAR,
      .AddressU = D3D10_DDI_TEXTURE_ADDRESS_CLAMP,
      .AddressV = D3D10_DDI_TEXTURE_ADDRESS_CLAMP,
      .AddressW = D3D10_DDI_TEXTURE_ADDRESS_CLAMP,
      .MaxAnisotropy = 1,
      .ComparisonFunc = D3D10_DDI_COMPARISON_NEVER,
   };
   D3D10DDI_HSHADERRESOURCEVIEW view = weft_create_shader_resource_view(device, &view_desc);
   D3D10DDI_HSAMPLER sampler = weft_create_sampler(device, &sampler_desc);

   device->funcs.pfnPsSetShaderResources(device->handle, 0, 1, &view);
   device->funcs.pfnPsSetSamplers(device->handle, 0, 1, &sampler);
   device->funcs.pfnPsSetShader(device->handle, weft_create_shader_from_text(device, pixel_shader));
}

static D3D10DDI_HRESOURCE
bind_target(struct weft_device *device)
{
   const D3D10DDIARG_CREATERENDERTARGETVIEW view_desc = {
      .hDrvResource = weft_create_texture_2d(device, D3D10_DDI_BIND_RENDER_TARGET,
                                             DXGI_FORMAT_R8G8B8A8_UNORM, SIZE, SIZE, NULL, 0),
      .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
      .ResourceDimension = D3D10DDIRESOURCE_TEXTURE2D,
      .Tex2D = {.ArraySize = 1},
   };
   const D3D10_DDI_VIEWPORT viewport = {0, 0, SIZE, SIZE, 0, 1};
   D3D10DDI_HRENDERTARGETVIEW view = weft_create_render_target_view(device, &view_desc);
   FLOAT black[] = {0, 0, 0, 1};

   device->funcs.pfnSetRenderTargets(device->handle, &view, 1, 0, (D3D10DDI_HDEPTHSTENCILVIEW){0});
   device->funcs.pfnSetViewports(device->handle, 1, 0, &viewport);
   device->funcs.pfnClearRenderTargetView(device->handle, view, black);
   return view_desc.hDrvResource;
}

int
main(int argc, char **argv)
{
   struct weft_device *device = weft_create_device(NULL);

   if (device) {
      D3D10DDI_HRESOURCE target = bind_target(device);

      bind_triangle(device);
      bind_texture(device);
      device->funcs.pfnDraw(device->handle, 3, 0);
      if (SUCCEEDED(weft_last_result()))
         weft_save_texture(device, target, 0, argc > 1 ? argv[1] : "triangle.png");
      weft_destroy_device(device);
   }
   if (FAILED(weft_last_result()))
      fprintf(stderr, "triangle: %s\n", weft_last_error());
   return FAILED(weft_last_result());
}
