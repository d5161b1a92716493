/* SPDX-License-Identifier: MIT */

/*
 * A Direct3D 11 render test that needs no GPU, no window and no Wine: it stretches a black and a
 * white texel over eight pixels, and checks the ramp that the linear filter must give.
 *
 *    cc render_test.c $(pkg-config --cflags --libs weft-d3d)
 */

#include <stdio.h>
#include <stdlib.h>

#define COBJMACROS
#include <d3d11.h>
#include <weft/runtime.h>

#define WIDTH       8
#define CHECK(call) (FAILED(call) ? (fprintf(stderr, "%s failed\n", #call), exit(2)) : (void)0)

/* One triangle that covers the target, made from the vertex number. */
static const char vertex_text[] = "vs_4_0\n"
                                  "dcl_input_sgv v0.x, vertex_id\n"
                                  "dcl_output_siv o0.xyzw, position\n"
                                  "dcl_output o1.xy\n"
                                  "dcl_temps 1\n"
                                  "and r0.xy, v0.xxxx, l(1, 2, 0, 0)\n"
                                  "utof r0.xy, r0.xyxx\n"
                                  "mad o0.xyzw, r0.xyxx, l(4.0, -2.0, 0, 0), l(-1.0, 1.0, 0, 1.0)\n"
                                  "mul o1.xy, r0.xyxx, l(2.0, 1.0, 0, 0)\n"
                                  "ret\n";

static const char pixel_text[] = "ps_4_0\n"
                                 "dcl_sampler s0, mode_default\n"
                                 "dcl_resource_texture2d (float,float,float,float) t0\n"
                                 "dcl_input_ps linear v1.xy\n"
                                 "dcl_output o0.xyzw\n"
                                 "sample o0.xyzw, v1.xyxx, t0.xyzw, s0\n"
                                 "ret\n";

static ID3D11Device *device;
static ID3D11DeviceContext *context;

/* One row of bytes. A row that is bound nowhere is for reading. */
static ID3D11Resource *
create_row(UINT width, UINT bind, const BYTE *texels)
{
   D3D11_TEXTURE2D_DESC desc = {width, 1, 1, 1, DXGI_FORMAT_R8_UNORM, {1, 0}, .BindFlags = bind};
   const D3D11_SUBRESOURCE_DATA data = {texels, width, 0};
   ID3D11Texture2D *texture;

   if (!bind) {
      desc.Usage = D3D11_USAGE_STAGING;
      desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
   }
   CHECK(ID3D11Device_CreateTexture2D(device, &desc, texels ? &data : NULL, &texture));
   return (ID3D11Resource *)texture;
}

static void
bind_shaders(void)
{
   size_t vertex_size, pixel_size;
   void *vertex_code = weft_runtime_assemble(vertex_text, &vertex_size);
   void *pixel_code = weft_runtime_assemble(pixel_text, &pixel_size);
   ID3D11VertexShader *vertex_shader;
   ID3D11PixelShader *pixel_shader;

   CHECK(ID3D11Device_CreateVertexShader(device, vertex_code, vertex_size, NULL, &vertex_shader));
   CHECK(ID3D11Device_CreatePixelShader(device, pixel_code, pixel_size, NULL, &pixel_shader));
   ID3D11DeviceContext_VSSetShader(context, vertex_shader, NULL, 0);
   ID3D11DeviceContext_PSSetShader(context, pixel_shader, NULL, 0);
   ID3D11VertexShader_Release(vertex_shader);
   ID3D11PixelShader_Release(pixel_shader);
   free(vertex_code);
   free(pixel_code);
}

int
main(void)
{
   static const BYTE texels[] = {0, 240}, expected[WIDTH] = {0, 0, 30, 90, 150, 210, 240, 240};
   static const D3D11_SAMPLER_DESC linear_clamp = {
      D3D11_FILTER_MIN_MAG_MIP_LINEAR, D3D11_TEXTURE_ADDRESS_CLAMP, D3D11_TEXTURE_ADDRESS_CLAMP,
      D3D11_TEXTURE_ADDRESS_CLAMP};
   ID3D11ShaderResourceView *texture_view;
   ID3D11RenderTargetView *target_view;
   ID3D11SamplerState *sampler;
   D3D11_MAPPED_SUBRESOURCE mapped;
   int wrong = 0;

   CHECK(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0, D3D11_SDK_VERSION,
                           &device, NULL, &context));

   ID3D11Resource *texture = create_row(sizeof(texels), D3D11_BIND_SHADER_RESOURCE, texels);
   ID3D11Resource *target = create_row(WIDTH, D3D11_BIND_RENDER_TARGET, NULL);
   ID3D11Resource *staging = create_row(WIDTH, 0, NULL);

   CHECK(ID3D11Device_CreateShaderResourceView(device, texture, NULL, &texture_view));
   CHECK(ID3D11Device_CreateRenderTargetView(device, target, NULL, &target_view));
   CHECK(ID3D11Device_CreateSamplerState(device, &linear_clamp, &sampler));

   bind_shaders();
   ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &texture_view);
   ID3D11DeviceContext_PSSetSamplers(context, 0, 1, &sampler);
   ID3D11DeviceContext_OMSetRenderTargets(context, 1, &target_view, NULL);
   ID3D11DeviceContext_RSSetViewports(context, 1, &((D3D11_VIEWPORT){0, 0, WIDTH, 1, 0, 1}));
   ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
   ID3D11DeviceContext_Draw(context, 3, 0);

   ID3D11DeviceContext_CopyResource(context, staging, target);
   CHECK(ID3D11DeviceContext_Map(context, staging, 0, D3D11_MAP_READ, 0, &mapped));
   for (int x = 0; x < WIDTH; x++) {
      const BYTE pixel = ((const BYTE *)mapped.pData)[x];

      wrong |= pixel != expected[x];
      printf("%s - pixel %d is %d\n", pixel == expected[x] ? "ok" : "not ok", x, pixel);
   }
   ID3D11DeviceContext_Unmap(context, staging, 0);

   void *objects[] = {sampler, texture_view, target_view, texture,
                      target,  staging,      context,     device};

   for (size_t i = 0; i < ARRAYSIZE(objects); i++)
      IUnknown_Release((IUnknown *)objects[i]);
   return wrong;
}
