/* SPDX-License-Identifier: MIT */

#include "renderer.h"

#include <d3d11.h>
#include <stdio.h>

#define FORMAT DXGI_FORMAT_B8G8R8A8_UNORM

static ID3D11Device *device;
static ID3D11DeviceContext *context;
static IDXGISwapChain *swap_chain;
static ID3D11Resource *target, *staging;
static ID3D11RenderTargetView *target_view;
static ID3D11DepthStencilView *depth_view;
static ID3D11SamplerState *samplers[2];

static ID3D11Resource *
create_texture(D3D11_TEXTURE2D_DESC desc, const D3D11_SUBRESOURCE_DATA *data)
{
   ID3D11Texture2D *texture;

   desc.Height = desc.Width;
   desc.ArraySize = desc.SampleDesc.Count = 1;
   CHECK(ID3D11Device_CreateTexture2D(device, &desc, data, &texture));
   return (ID3D11Resource *)texture;
}

static void
bind_texture(const struct work *work, UINT slot, DXGI_FORMAT format)
{
   const D3D11_TEXTURE2D_DESC desc = {.Width = work->side,
                                      .MipLevels = work->level_count,
                                      .Format = format,
                                      .BindFlags = D3D11_BIND_SHADER_RESOURCE};
   D3D11_SUBRESOURCE_DATA data[ARRAYSIZE(work->levels)];
   ID3D11ShaderResourceView *view;

   for (UINT i = 0; i < work->level_count; i++) {
      const UINT side = work->side >> i;

      data[i] = (D3D11_SUBRESOURCE_DATA){work->levels[i],
                                         format == FORMAT ? side * 4 : (side + 3) / 4 * 8};
   }
   CHECK(ID3D11Device_CreateShaderResourceView(device, create_texture(desc, data), NULL, &view));
   ID3D11DeviceContext_PSSetShaderResources(context, slot, 1, &view);
}

static void
bind_vertices(const struct work *work)
{
   static const D3D11_INPUT_ELEMENT_DESC elements[] = {
      {"TEXCOORD", 0, DXGI_FORMAT_R32G32B32A32_FLOAT},
      {"TEXCOORD", 1, DXGI_FORMAT_R32G32_FLOAT, 0, offsetof(struct vertex, uv)},
   };
   const UINT stride_B = sizeof(struct vertex), offset_B = 0;
   const D3D11_BUFFER_DESC desc = {work->quad_count * QUAD_VERTICES * stride_B,
                                   D3D11_USAGE_IMMUTABLE, D3D11_BIND_VERTEX_BUFFER};
   const D3D11_SUBRESOURCE_DATA data = {work->vertices};
   ID3D11VertexShader *shader;
   ID3D11InputLayout *layout;
   ID3D11Buffer *buffer;
   size_t size_B;
   const void *code = load_shader("vertex_4", &size_B);

   CHECK(ID3D11Device_CreateVertexShader(device, code, size_B, NULL, &shader));
   CHECK(ID3D11Device_CreateInputLayout(device, elements, 2, code, size_B, &layout));
   CHECK(ID3D11Device_CreateBuffer(device, &desc, &data, &buffer));
   ID3D11DeviceContext_VSSetShader(context, shader, NULL, 0);
   ID3D11DeviceContext_IASetInputLayout(context, layout);
   ID3D11DeviceContext_IASetVertexBuffers(context, 0, 1, &buffer, &stride_B, &offset_B);
   ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
}

static void
bind_pixel_state(const struct work *work)
{
   const D3D11_RASTERIZER_DESC both_sides = {D3D11_FILL_SOLID, D3D11_CULL_NONE,
                                             .DepthClipEnable = TRUE};
   ID3D11RasterizerState *rasterizer;
   ID3D11PixelShader *shader;
   size_t size_B;
   const void *code = load_shader(work->is_scene ? "scene_4" : "fill_4", &size_B);

   CHECK(ID3D11Device_CreatePixelShader(device, code, size_B, NULL, &shader));
   CHECK(ID3D11Device_CreateRasterizerState(device, &both_sides, &rasterizer));
   ID3D11DeviceContext_PSSetShader(context, shader, NULL, 0);
   ID3D11DeviceContext_RSSetState(context, rasterizer);

   for (UINT i = 0; i < 2; i++) {
      const D3D11_SAMPLER_DESC desc = {
         i ? D3D11_FILTER_MIN_MAG_LINEAR_MIP_POINT : D3D11_FILTER_MIN_MAG_MIP_LINEAR,
         D3D11_TEXTURE_ADDRESS_WRAP,
         D3D11_TEXTURE_ADDRESS_WRAP,
         D3D11_TEXTURE_ADDRESS_WRAP,
         .ComparisonFunc = D3D11_COMPARISON_NEVER,
         .MaxLOD = D3D11_FLOAT32_MAX,
      };

      CHECK(ID3D11Device_CreateSamplerState(device, &desc, &samplers[i]));
   }
   bind_texture(work, 0, FORMAT);
   if (work->is_scene)
      bind_texture(work, 1, DXGI_FORMAT_BC1_UNORM);
}

static void
print_adapter(void)
{
   IDXGIDevice *dxgi_device;
   IDXGIAdapter *adapter;
   DXGI_ADAPTER_DESC desc;

   CHECK(ID3D11Device_QueryInterface(device, &IID_IDXGIDevice, (void **)&dxgi_device));
   CHECK(IDXGIDevice_GetAdapter(dxgi_device, &adapter));
   CHECK(IDXGIAdapter_GetDesc(adapter, &desc));
   printf("adapter: %ls\n", desc.Description);
}

void
renderer_start(HWND window, const struct work *work)
{
   const DXGI_SWAP_CHAIN_DESC desc = {
      .BufferDesc = {work->side, work->side, .Format = DXGI_FORMAT_R8G8B8A8_UNORM},
      .SampleDesc.Count = 1,
      .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
      .BufferCount = 1,
      .OutputWindow = window,
      .Windowed = TRUE};
   const D3D11_TEXTURE2D_DESC staging_desc = {.Width = 1,
                                              .MipLevels = 1,
                                              .Format = desc.BufferDesc.Format,
                                              .Usage = D3D11_USAGE_STAGING,
                                              .CPUAccessFlags = D3D11_CPU_ACCESS_READ};
   const D3D11_TEXTURE2D_DESC depth_desc = {.Width = work->side,
                                            .MipLevels = 1,
                                            .Format = DXGI_FORMAT_D24_UNORM_S8_UINT,
                                            .BindFlags = D3D11_BIND_DEPTH_STENCIL};
   const D3D11_VIEWPORT viewport = {0, 0, work->side, work->side, 0, 1};

   CHECK(D3D11CreateDeviceAndSwapChain(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0,
                                       D3D11_SDK_VERSION, &desc, &swap_chain, &device, NULL,
                                       &context));
   print_adapter();
   CHECK(IDXGISwapChain_GetBuffer(swap_chain, 0, &IID_ID3D11Resource, (void **)&target));
   CHECK(ID3D11Device_CreateRenderTargetView(device, target, NULL, &target_view));
   if (work->is_scene)
      CHECK(ID3D11Device_CreateDepthStencilView(device, create_texture(depth_desc, NULL), NULL,
                                                &depth_view));
   staging = create_texture(staging_desc, NULL);

   ID3D11DeviceContext_OMSetRenderTargets(context, 1, &target_view, depth_view);
   ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
   bind_vertices(work);
   bind_pixel_state(work);
}

void
renderer_draw(const struct work *work)
{
   const UINT draws = work->is_separate ? work->quad_count : 1;
   const UINT vertices = work->quad_count / draws * QUAD_VERTICES;

   if (depth_view)
      ID3D11DeviceContext_ClearDepthStencilView(context, depth_view,
                                                D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL, 1, 0);
   for (UINT i = 0; i < draws; i++) {
      ID3D11DeviceContext_PSSetSamplers(context, 0, 1, &samplers[i % 2]);
      ID3D11DeviceContext_Draw(context, vertices, i * vertices);
   }
}

uint32_t
renderer_read(unsigned x, unsigned y)
{
   const D3D11_BOX box = {x, y, 0, x + 1, y + 1, 1};
   D3D11_MAPPED_SUBRESOURCE mapped;

   ID3D11DeviceContext_CopySubresourceRegion(context, staging, 0, 0, 0, 0, target, 0, &box);
   CHECK(ID3D11DeviceContext_Map(context, staging, 0, D3D11_MAP_READ, 0, &mapped));

   const BYTE *rgb = mapped.pData;
   const uint32_t pixel = rgb[0] << 16 | rgb[1] << 8 | rgb[2];

   ID3D11DeviceContext_Unmap(context, staging, 0);
   return pixel;
}

void
renderer_present(void)
{
   CHECK(IDXGISwapChain_Present(swap_chain, 0, 0));
}
