/* SPDX-License-Identifier: MIT */

#include "robust/painter.h"

#include <stdio.h>
#include <stdlib.h>

#define COBJMACROS
#include <d3d11.h>

#include "weft/runtime.h"

static const char vertex_text[] = "vs_4_0\n"
                                  "dcl_input_sgv v0.x, vertex_id\n"
                                  "dcl_output_siv o0.xyzw, position\n"
                                  "dcl_output o1.xy\n"
                                  "dcl_temps 1\n"
                                  "and r0.xy, v0.xxxx, l(1, 2, 0, 0)\n"
                                  "utof r0.xy, r0.xyxx\n"
                                  "mad o0.xyzw, r0.xyxx, l(4.0, -2.0, 0, 0), l(-1.0, 1.0, 0, 1.0)\n"
                                  "mov o1.xy, r0.xyxx\n"
                                  "ret\n";

/* Its alpha comes from a division by zero, which no host may notice. */
#define PIXEL_TEXT                                         \
   "ps_4_0\n"                                              \
   "dcl_sampler s0, mode_default\n"                        \
   "dcl_resource_texture2d (float,float,float,float) t0\n" \
   "dcl_input_ps linear v1.xy\n"                           \
   "dcl_output o0.xyzw\n"                                  \
   "dcl_temps 1\n"                                         \
   "add r0.xy, v1.xyxx, l(%u.0, 0, 0, 0)\n"                \
   "sample r0.xyzw, r0.xyxx, t0.xyzw, s0\n"                \
   "mov o0.xyz, r0.xyzx\n"                                 \
   "add r0.w, -r0.w, l(1.0)\n"                             \
   "div_sat o0.w, l(1.0), r0.w\n"                          \
   "ret\n"

static void
release(void *object)
{
   if (object)
      IUnknown_Release((IUnknown *)object);
}

static void *
open_device(void)
{
   ID3D11Device *device = NULL;

   D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0, D3D11_SDK_VERSION, &device,
                     NULL, NULL);
   return device;
}

static bool
close_device(void *device)
{
   return !ID3D11Device_Release((ID3D11Device *)device);
}

static ID3D11Resource *
create_texture(ID3D11Device *device, UINT bind, uint32_t color)
{
   const D3D11_TEXTURE2D_DESC desc = {
      PAINTER_SIZE,
      PAINTER_SIZE,
      1,
      1,
      DXGI_FORMAT_B8G8R8A8_UNORM,
      {1},
      bind ? D3D11_USAGE_DEFAULT : D3D11_USAGE_STAGING,
      bind,
      bind ? 0 : D3D11_CPU_ACCESS_READ,
   };
   uint32_t texels[PAINTER_SIZE * PAINTER_SIZE];
   const D3D11_SUBRESOURCE_DATA data = {texels, PAINTER_SIZE * sizeof(*texels)};
   ID3D11Texture2D *texture = NULL;

   for (size_t i = 0; i < ARRAYSIZE(texels); i++)
      texels[i] = color;
   ID3D11Device_CreateTexture2D(device, &desc, &data, &texture);
   return (ID3D11Resource *)texture;
}

static void
bind_shaders(ID3D11Device *device, ID3D11DeviceContext *context, uint32_t serial)
{
   char pixel_text[sizeof(PIXEL_TEXT) + 10];
   ID3D11VertexShader *vertex_shader = NULL;
   ID3D11PixelShader *pixel_shader = NULL;
   size_t size_B;
   void *code = weft_runtime_assemble(vertex_text, &size_B);

   ID3D11Device_CreateVertexShader(device, code, size_B, NULL, &vertex_shader);
   ID3D11DeviceContext_VSSetShader(context, vertex_shader, NULL, 0);
   release(vertex_shader);
   free(code);

   snprintf(pixel_text, sizeof(pixel_text), PIXEL_TEXT, serial);
   code = weft_runtime_assemble(pixel_text, &size_B);
   ID3D11Device_CreatePixelShader(device, code, size_B, NULL, &pixel_shader);
   ID3D11DeviceContext_PSSetShader(context, pixel_shader, NULL, 0);
   release(pixel_shader);
   free(code);
}

static void
bind_texture(ID3D11Device *device, ID3D11DeviceContext *context, uint32_t serial)
{
   static const D3D11_FILTER filters[] = {
      D3D11_FILTER_MIN_MAG_MIP_POINT, D3D11_FILTER_MIN_MAG_MIP_LINEAR, D3D11_FILTER_ANISOTROPIC};
   const D3D11_SAMPLER_DESC desc = {
      filters[serial % 3],         D3D11_TEXTURE_ADDRESS_WRAP,       D3D11_TEXTURE_ADDRESS_MIRROR,
      D3D11_TEXTURE_ADDRESS_CLAMP, .MaxAnisotropy = 1 + serial % 16, .MaxLOD = (float)serial,
   };
   ID3D11Resource *texture =
      create_texture(device, D3D11_BIND_SHADER_RESOURCE, painter_color(serial));
   ID3D11ShaderResourceView *view = NULL;
   ID3D11SamplerState *sampler = NULL;

   ID3D11Device_CreateShaderResourceView(device, texture, NULL, &view);
   ID3D11Device_CreateSamplerState(device, &desc, &sampler);
   ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &view);
   ID3D11DeviceContext_PSSetSamplers(context, 0, 1, &sampler);
   release(sampler);
   release(view);
   release(texture);
}

/* Returns the target, and leaves everything bound. */
static ID3D11Resource *
draw(ID3D11Device *device, ID3D11DeviceContext *context, uint32_t serial, UINT times)
{
   ID3D11Resource *target = create_texture(device, D3D11_BIND_RENDER_TARGET, 0);
   const D3D11_VIEWPORT viewport = {0, 0, PAINTER_SIZE, PAINTER_SIZE, 0, 1};
   ID3D11RenderTargetView *view = NULL;

   ID3D11Device_CreateRenderTargetView(device, target, NULL, &view);
   bind_shaders(device, context, serial);
   bind_texture(device, context, serial);
   ID3D11DeviceContext_OMSetRenderTargets(context, 1, &view, NULL);
   ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
   ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
   ID3D11DeviceContext_DrawInstanced(context, 3, times, 0, 0);
   release(view);
   return target;
}

static void
queue(void *opened, uint32_t serial)
{
   ID3D11Device *device = opened;
   ID3D11DeviceContext *context;

   ID3D11Device_GetImmediateContext(device, &context);
   release(draw(device, context, serial, 200));
   ID3D11DeviceContext_Flush(context);
   ID3D11DeviceContext_Release(context);
}

static bool
paint(void *opened, uint32_t serial)
{
   ID3D11Device *device = opened;
   ID3D11Resource *staging = create_texture(device, 0, 0);
   ID3D11DeviceContext *context;
   D3D11_MAPPED_SUBRESOURCE mapped;

   ID3D11Device_GetImmediateContext(device, &context);

   ID3D11Resource *target = draw(device, context, serial, 1);

   ID3D11DeviceContext_CopyResource(context, staging, target);

   const bool right =
      SUCCEEDED(ID3D11DeviceContext_Map(context, staging, 0, D3D11_MAP_READ, 0, &mapped)) &&
      ((const uint32_t *)mapped.pData)[serial % PAINTER_SIZE] == painter_color(serial);

   ID3D11DeviceContext_Unmap(context, staging, 0);
   ID3D11DeviceContext_ClearState(context);
   ID3D11DeviceContext_Release(context);
   release(staging);
   release(target);
   return right;
}

static bool
share(void *device)
{
   const D3D11_TEXTURE2D_DESC desc = {
      PAINTER_SIZE,
      PAINTER_SIZE,
      1,
      1,
      DXGI_FORMAT_B8G8R8A8_UNORM,
      {1},
      .BindFlags = D3D11_BIND_SHADER_RESOURCE,
      .MiscFlags = D3D11_RESOURCE_MISC_SHARED,
   };
   ID3D11Texture2D *texture = NULL;
   const HRESULT result =
      ID3D11Device_CreateTexture2D((ID3D11Device *)device, &desc, NULL, &texture);

   release(texture);
   return SUCCEEDED(result);
}

const struct painter painter_d3d11 = {open_device, paint, close_device, share, queue};
