/* SPDX-License-Identifier: MIT */

#include <d3d10.h>
#include <string.h>

#include "program.h"

#define FORMAT DXGI_FORMAT_R8G8B8A8_UNORM

static ID3D10Device *device;

static ID3D10Buffer *
create_buffer(D3D10_USAGE usage, UINT bind, UINT access)
{
   const D3D10_BUFFER_DESC desc = {sizeof(program_triangle), usage, bind, access};
   ID3D10Buffer *buffer;

   OK(CALL(device, CreateBuffer, &desc, NULL, &buffer));
   return buffer;
}

static ID3D10Texture2D *
create_texture(UINT side, D3D10_USAGE usage, UINT bind, UINT access)
{
   const D3D10_TEXTURE2D_DESC desc = {side, side, 1, 1, FORMAT, {1}, usage, bind, access};
   ID3D10Texture2D *texture;

   OK(CALL(device, CreateTexture2D, &desc, NULL, &texture));
   return texture;
}

static void
bind_triangle(void)
{
   static const D3D10_INPUT_ELEMENT_DESC element = {"TEXCOORD", 0, DXGI_FORMAT_R32G32B32A32_FLOAT};
   const struct code code = program_assemble(program_vertex_shader);
   static ID3D10VertexShader *shader;
   static ID3D10InputLayout *layout;
   static ID3D10Buffer *vertices;
   void *memory;

   vertices = create_buffer(D3D10_USAGE_DYNAMIC, D3D10_BIND_VERTEX_BUFFER, D3D10_CPU_ACCESS_WRITE);
   for (size_t i = 0; i < 3; i++) {
      OK(CALL(vertices, Map, i ? D3D10_MAP_WRITE_NO_OVERWRITE : D3D10_MAP_WRITE_DISCARD, 0,
              &memory));
      memcpy((char *)memory + 16 * i, program_triangle[i], 16);
      CALL(vertices, Unmap);
   }
   OK(CALL(device, CreateVertexShader, code.bytes, code.size_B, &shader));
   OK(CALL(device, CreateInputLayout, &element, 1, code.bytes, code.size_B, &layout));
   CALL(device, VSSetShader, shader);
   CALL(device, IASetInputLayout, layout);
   CALL(device, IASetVertexBuffers, 0, 1, &vertices, &(UINT){16}, &(UINT){0});
   CALL(device, IASetPrimitiveTopology, D3D10_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
}

static void
bind_texture(void)
{
   static const D3D10_SAMPLER_DESC point = {
      D3D10_FILTER_MIN_MAG_MIP_POINT, D3D10_TEXTURE_ADDRESS_CLAMP, D3D10_TEXTURE_ADDRESS_CLAMP,
      D3D10_TEXTURE_ADDRESS_CLAMP, .ComparisonFunc = D3D10_COMPARISON_NEVER};
   const struct code code = program_assemble(
      "ps_4_0\n dcl_sampler s0, mode_default\n"
      "dcl_resource_texture2d (float,float,float,float) t0\n dcl_input_ps linear v1.xy\n"
      "dcl_output o0.xyzw\n sample o0.xyzw, v1.xyxx, t0.xyzw, s0\n ret\n");
   static ID3D10ShaderResourceView *view;
   static ID3D10SamplerState *sampler;
   static ID3D10PixelShader *shader;
   static ID3D10Texture2D *texture;
   D3D10_MAPPED_TEXTURE2D mapped;

   texture =
      create_texture(2, D3D10_USAGE_DYNAMIC, D3D10_BIND_SHADER_RESOURCE, D3D10_CPU_ACCESS_WRITE);
   OK(CALL(texture, Map, 0, D3D10_MAP_WRITE_DISCARD, 0, &mapped));
   memcpy(mapped.pData, program_colours, 8);
   memcpy((char *)mapped.pData + mapped.RowPitch, program_colours + 2, 8);
   CALL(texture, Unmap, 0);
   OK(CALL(device, CreateShaderResourceView, (ID3D10Resource *)texture, NULL, &view));
   OK(CALL(device, CreateSamplerState, &point, &sampler));
   OK(CALL(device, CreatePixelShader, code.bytes, code.size_B, &shader));
   CALL(device, PSSetShaderResources, 0, 1, &view);
   CALL(device, PSSetSamplers, 0, 1, &sampler);
   CALL(device, PSSetShader, shader);
}

/* Recorded as version1/api10.trace. */
static void
run_tour(unsigned size_B)
{
   DXGI_SWAP_CHAIN_DESC desc = {
      {SIDE, SIDE, .Format = FORMAT}, {1}, DXGI_USAGE_RENDER_TARGET_OUTPUT, 1, .Windowed = TRUE};
   static ID3D10Texture2D *target, *copy;
   static ID3D10RenderTargetView *view;
   static IDXGISwapChain *chain;
   static ID3D10Query *query;
   D3D10_MAPPED_TEXTURE2D mapped;
   UINT64 pixels;

   OK(D3D10CreateDeviceAndSwapChain(NULL, D3D10_DRIVER_TYPE_HARDWARE, NULL, 0, D3D10_SDK_VERSION,
                                    &desc, &chain, &device));
   OK(CALL(chain, GetBuffer, 0, &IID_ID3D10Texture2D, (void **)&target));
   OK(CALL(device, CreateRenderTargetView, (ID3D10Resource *)target, NULL, &view));
   CALL(device, OMSetRenderTargets, 1, &view, NULL);
   CALL(device, RSSetViewports, 1, &(D3D10_VIEWPORT){0, 0, SIDE, SIDE, 0, 1});
   bind_triangle();
   bind_texture();

   OK(CALL(device, CreateQuery, &(D3D10_QUERY_DESC){D3D10_QUERY_OCCLUSION}, &query));
   CALL(query, Begin);
   CALL(device, Draw, 3, 0);
   CALL(query, End);
   while (CALL(query, GetData, &pixels, sizeof(pixels), 0) == S_FALSE)
      ;
   CHECK(pixels == (UINT64)SIDE * SIDE);

   copy = create_texture(SIDE, D3D10_USAGE_STAGING, 0, D3D10_CPU_ACCESS_READ);
   CALL(device, CopyResource, (ID3D10Resource *)copy, (ID3D10Resource *)target);
   OK(CALL(copy, Map, 0, D3D10_MAP_READ, 0, &mapped));
   program_check_quadrants(mapped.pData, mapped.RowPitch, program_colours);
   CALL(copy, Unmap, 0);
   OK(CALL(chain, Present, 0, 0));
}

const struct scene scenes_d3d10[] = {{"tour10", run_tour}, {0}};
