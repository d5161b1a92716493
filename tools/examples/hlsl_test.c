/* SPDX-License-Identifier: MIT */

/*
 * A whole Direct3D 11 test, with no GPU and no window: it stretches a black and a white texel over
 * eight pixels, and checks the ramp that the linear filter must give.
 *
 *    cc hlsl_test.c $(pkg-config --cflags --libs weft-d3d)
 */

#include <stdio.h>
#include <stdlib.h>

#define COBJMACROS
#include <d3d11.h>
#include <d3dcompiler.h>

#define WIDTH       8
#define CHECK(call) (FAILED(call) ? (fprintf(stderr, "%s failed\n", #call), exit(2)) : (void)0)

static const char hlsl[] =
   "Texture2D ramp; SamplerState linear_clamp;\n"
   "void cover(uint id : SV_VertexID, out float2 uv : UV, out float4 position : SV_Position) {\n"
   "   uv = float2(id & 1, id >> 1) * 2;\n"
   "   position = float4(uv * float2(2, -2) + float2(-1, 1), 0, 1);\n"
   "}\n"
   "float4 paint(float2 uv : UV) : SV_Target { return ramp.Sample(linear_clamp, uv); }\n";

static ID3D11Device *device;

static ID3DBlob *
compile(const char *entry, const char *profile)
{
   ID3DBlob *code, *errors;

   if (SUCCEEDED(D3DCompile(hlsl, sizeof(hlsl), "ramp.hlsl", NULL, NULL, entry, profile, 0, 0,
                            &code, &errors)))
      return code;
   fputs(errors ? (const char *)ID3D10Blob_GetBufferPointer(errors) : "", stderr);
   exit(2);
}

/* One row of bytes. A row that is bound nowhere is for reading. */
static ID3D11Resource *
create_row(UINT width, UINT bind, const BYTE *texels)
{
   D3D11_TEXTURE2D_DESC desc = {width, 1, 1, 1, DXGI_FORMAT_R8_UNORM, {1, 0}, .BindFlags = bind};
   const D3D11_SUBRESOURCE_DATA data = {texels, width, 0};
   ID3D11Texture2D *texture;

   desc.Usage = bind ? D3D11_USAGE_DEFAULT : D3D11_USAGE_STAGING;
   desc.CPUAccessFlags = bind ? 0 : D3D11_CPU_ACCESS_READ;
   CHECK(ID3D11Device_CreateTexture2D(device, &desc, texels ? &data : NULL, &texture));
   return (ID3D11Resource *)texture;
}

int
main(void)
{
   static const BYTE texels[] = {0, 240}, expected[WIDTH] = {0, 0, 30, 90, 150, 210, 240, 240};
   static const D3D11_SAMPLER_DESC linear_clamp = {
      D3D11_FILTER_MIN_MAG_MIP_LINEAR, D3D11_TEXTURE_ADDRESS_CLAMP, D3D11_TEXTURE_ADDRESS_CLAMP,
      D3D11_TEXTURE_ADDRESS_CLAMP};
   ID3DBlob *cover = compile("cover", "vs_5_0"), *paint = compile("paint", "ps_5_0");
   ID3D11DeviceContext *context;
   ID3D11VertexShader *vs;
   ID3D11PixelShader *ps;
   ID3D11ShaderResourceView *texture_view;
   ID3D11RenderTargetView *target_view;
   ID3D11SamplerState *sampler;
   D3D11_MAPPED_SUBRESOURCE mapped;
   int wrong = 0;

   CHECK(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0, D3D11_SDK_VERSION,
                           &device, NULL, &context));
   CHECK(ID3D11Device_CreateVertexShader(device, ID3D10Blob_GetBufferPointer(cover),
                                         ID3D10Blob_GetBufferSize(cover), NULL, &vs));
   CHECK(ID3D11Device_CreatePixelShader(device, ID3D10Blob_GetBufferPointer(paint),
                                        ID3D10Blob_GetBufferSize(paint), NULL, &ps));

   ID3D11Resource *texture = create_row(sizeof(texels), D3D11_BIND_SHADER_RESOURCE, texels);
   ID3D11Resource *target = create_row(WIDTH, D3D11_BIND_RENDER_TARGET, NULL);
   ID3D11Resource *staging = create_row(WIDTH, 0, NULL);

   CHECK(ID3D11Device_CreateShaderResourceView(device, texture, NULL, &texture_view));
   CHECK(ID3D11Device_CreateRenderTargetView(device, target, NULL, &target_view));
   CHECK(ID3D11Device_CreateSamplerState(device, &linear_clamp, &sampler));

   ID3D11DeviceContext_VSSetShader(context, vs, NULL, 0);
   ID3D11DeviceContext_PSSetShader(context, ps, NULL, 0);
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

   void *objects[] = {cover,       paint,   vs,     ps,      sampler, texture_view,
                      target_view, texture, target, staging, context, device};

   for (size_t i = 0; i < ARRAYSIZE(objects); i++)
      IUnknown_Release((IUnknown *)objects[i]);
   return wrong;
}
