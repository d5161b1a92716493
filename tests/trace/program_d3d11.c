/* SPDX-License-Identifier: MIT */

#include <d3d11.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "program.h"

#define FORMAT   DXGI_FORMAT_R8G8B8A8_UNORM
#define APPEND_B 128

static const char quadrant_shader[] =
   "ps_4_0\n dcl_resource_buffer (float,float,float,float) t0\n"
   "dcl_input_ps_siv linear noperspective v0.xy, position\n dcl_output o0.xyzw\n dcl_temps 1\n"
   "ftou r0.xy, v0.xyxx\n ushr r0.xy, r0.xyxx, l(2)\n imad r0.x, r0.y, l(2), r0.x\n"
   "ld o0.xyzw, r0.xxxx, t0.xyzw\n ret\n";

static ID3D11Device *device;
static ID3D11DeviceContext *context;
static IDXGISwapChain *chain;
static ID3D11Resource *target;
static ID3D11RenderTargetView *target_view;

/* What a scene makes lasts until the program ends, as it does in many real ones. */
static void *
keep(void *object)
{
   static void *volatile kept[64];
   static unsigned count;

   return kept[count++] = object;
}

static void
open_device(void)
{
   const DXGI_SWAP_CHAIN_DESC desc = {
      {SIDE, SIDE, .Format = FORMAT}, {1}, DXGI_USAGE_RENDER_TARGET_OUTPUT, 1, .Windowed = TRUE};

   OK(D3D11CreateDeviceAndSwapChain(NULL, D3D_DRIVER_TYPE_WARP, NULL, 0, NULL, 0, D3D11_SDK_VERSION,
                                    &desc, &chain, &device, NULL, &context));
   OK(CALL(chain, GetBuffer, 0, &IID_ID3D11Resource, (void **)&target));
   OK(CALL(device, CreateRenderTargetView, target, NULL, &target_view));
   CALL(context, OMSetRenderTargets, 1, &target_view, NULL);
   CALL(context, RSSetViewports, 1, &(D3D11_VIEWPORT){0, 0, SIDE, SIDE, 0, 1});
}

static void *
create_buffer(UINT size_B, D3D11_USAGE usage, UINT bind, const void *data)
{
   const D3D11_BUFFER_DESC desc = {size_B, usage, bind,
                                   usage == D3D11_USAGE_STAGING   ? D3D11_CPU_ACCESS_READ
                                   : usage == D3D11_USAGE_DYNAMIC ? D3D11_CPU_ACCESS_WRITE
                                                                  : 0};
   ID3D11Buffer *buffer;

   OK(CALL(device, CreateBuffer, &desc, data ? &(D3D11_SUBRESOURCE_DATA){data} : NULL, &buffer));
   return keep(buffer);
}

static void *
create_texture(DXGI_FORMAT format, UINT samples, UINT bind)
{
   D3D11_TEXTURE2D_DESC desc = {SIDE, SIDE, 1, 1, format, {samples}, .BindFlags = bind};
   ID3D11Texture2D *texture;

   if (!bind) {
      desc.Usage = D3D11_USAGE_STAGING;
      desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
   }
   OK(CALL(device, CreateTexture2D, &desc, NULL, &texture));
   return keep(texture);
}

#define USE_SHADER(stage, Kind, text)                                                 \
   do {                                                                               \
      const struct code code = program_assemble(text);                                \
      ID3D11##Kind##Shader *shader;                                                   \
                                                                                      \
      OK(CALL(device, Create##Kind##Shader, code.bytes, code.size_B, NULL, &shader)); \
      CALL(context, stage##SetShader, keep(shader), NULL, 0);                         \
   } while (0)

static void
bind_vertices(ID3D11Buffer *buffer, const char *shader_text)
{
   static const D3D11_INPUT_ELEMENT_DESC element = {"TEXCOORD", 0, DXGI_FORMAT_R32G32B32A32_FLOAT};
   const struct code signature = program_assemble(shader_text);
   ID3D11InputLayout *layout;

   OK(CALL(device, CreateInputLayout, &element, 1, signature.bytes, signature.size_B, &layout));
   CALL(context, IASetInputLayout, keep(layout));
   CALL(context, IASetVertexBuffers, 0, 1, &buffer, &(UINT){16}, &(UINT){0});
   CALL(context, IASetPrimitiveTopology, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
   USE_SHADER(VS, Vertex, shader_text);
}

/* The quadrants take the four colours that the buffer starts with. */
static void
bind_scene(ID3D11Resource *colours)
{
   const D3D11_SHADER_RESOURCE_VIEW_DESC desc = {FORMAT, D3D11_SRV_DIMENSION_BUFFER,
                                                 .Buffer = {.NumElements = 4}};
   ID3D11ShaderResourceView *view;

   if (!colours)
      colours = create_buffer(16, 0, D3D11_BIND_SHADER_RESOURCE, program_colours);
   OK(CALL(device, CreateShaderResourceView, colours, &desc, &view));
   keep(view);
   CALL(context, PSSetShaderResources, 0, 1, &view);
   USE_SHADER(PS, Pixel, quadrant_shader);
   bind_vertices(
      create_buffer(sizeof(program_triangle), 0, D3D11_BIND_VERTEX_BUFFER, program_triangle),
      program_vertex_shader);
}

static D3D11_MAPPED_SUBRESOURCE
map(ID3D11Resource *resource, D3D11_MAP type)
{
   D3D11_MAPPED_SUBRESOURCE mapped;

   OK(CALL(context, Map, resource, 0, type, 0, &mapped));
   return mapped;
}

static void
check_buffer(ID3D11Resource *buffer, const void *expected, UINT size_B)
{
   ID3D11Resource *copy = create_buffer(size_B, D3D11_USAGE_STAGING, 0, NULL);

   CALL(context, CopySubresourceRegion, copy, 0, 0, 0, 0, buffer, 0,
        &(D3D11_BOX){0, 0, 0, size_B, 1, 1});
   CHECK(!memcmp(map(copy, D3D11_MAP_READ).pData, expected, size_B));
   CALL(context, Unmap, copy, 0);
}

static D3D11_MAPPED_SUBRESOURCE
read_target(void)
{
   ID3D11Resource *copy = create_texture(FORMAT, 1, 0);

   CALL(context, CopyResource, copy, target);
   return map(copy, D3D11_MAP_READ);
}

static void
check_target(void)
{
   const D3D11_MAPPED_SUBRESOURCE mapped = read_target();

   program_check_quadrants(mapped.pData, mapped.RowPitch, program_colours);
}

static void *
begin_query(D3D11_QUERY type)
{
   ID3D11Query *query;

   OK(CALL(device, CreateQuery, &(D3D11_QUERY_DESC){type}, &query));
   if (type != D3D11_QUERY_TIMESTAMP)
      CALL(context, Begin, (ID3D11Asynchronous *)query);
   return keep(query);
}

static UINT64
end_query(ID3D11Asynchronous *query)
{
   UINT64 result;

   CALL(context, End, query);
   while (CALL(context, GetData, query, &result, sizeof(result), 0) == S_FALSE)
      ;
   return result;
}

/* 512 bytes, so that a trace keeps their read-back as a hash. */
static ID3D11Resource *
compute_colours(void)
{
   const D3D11_UNORDERED_ACCESS_VIEW_DESC desc = {DXGI_FORMAT_R32_UINT, D3D11_UAV_DIMENSION_BUFFER,
                                                  .Buffer = {0, 128}};
   ID3D11Resource *buffer =
      create_buffer(512, 0, D3D11_BIND_UNORDERED_ACCESS | D3D11_BIND_SHADER_RESOURCE, NULL);
   ID3D11UnorderedAccessView *view;
   uint32_t expected[128];

   OK(CALL(device, CreateUnorderedAccessView, buffer, &desc, &view));
   keep(view);
   CALL(context, CSSetUnorderedAccessViews, 0, 1, &view, NULL);
   USE_SHADER(CS, Compute,
              "cs_5_0\n dcl_uav_typed_buffer (uint,uint,uint,uint) u0\n dcl_input vThreadID.x\n"
              "dcl_temps 1\n dcl_thread_group 32, 1, 1\n and r0.x, vThreadID.x, l(3)\n"
              "ishl r0.y, r0.x, l(3)\n ishl r0.y, l(255), r0.y\n or r0.y, r0.y, l(0xff000000)\n"
              "ieq r0.x, r0.x, l(3)\n or r0.x, r0.x, r0.y\n"
              "store_uav_typed u0.xyzw, vThreadID.xxxx, r0.xxxx\n ret\n");
   CALL(context, Dispatch, 4, 1, 1);
   CALL(context, CSSetUnorderedAccessViews, 0, 1, &(ID3D11UnorderedAccessView *){NULL}, NULL);

   for (unsigned i = 0; i < 128; i++)
      expected[i] = program_colours[i % 4];
   check_buffer(buffer, expected, sizeof(expected));
   return buffer;
}

/* Recorded as version1/api11.trace. */
static void
run_tour(unsigned size_B)
{
   open_device();
   bind_scene(compute_colours());
   USE_SHADER(HS, Hull,
              "hs_5_0\n hs_decls\n dcl_input_control_point_count 3\n"
              "dcl_output_control_point_count 3\n dcl_tessellator_domain domain_tri\n"
              "dcl_tessellator_partitioning partitioning_integer\n"
              "dcl_tessellator_output_primitive output_triangle_cw\n"
              "hs_control_point_phase\n dcl_input vOutputControlPointID\n dcl_input v[3][0].xyzw\n"
              "dcl_output o0.xyzw\n dcl_temps 1\n mov r0.x, vOutputControlPointID\n"
              "mov o0.xyzw, v[r0.x][0].xyzw\n ret\n hs_fork_phase\n"
              "dcl_output_siv o0.x, finalTriUeq0EdgeTessFactor\n"
              "dcl_output_siv o1.x, finalTriVeq0EdgeTessFactor\n"
              "dcl_output_siv o2.x, finalTriWeq0EdgeTessFactor\n"
              "dcl_output_siv o3.x, finalTriInsideTessFactor\n mov o0.x, l(4.0)\n"
              "mov o1.x, l(4.0)\n mov o2.x, l(4.0)\n mov o3.x, l(4.0)\n ret\n");
   USE_SHADER(DS, Domain,
              "ds_5_0\n dcl_input_control_point_count 3\n dcl_tessellator_domain domain_tri\n"
              "dcl_input vDomain.xyz\n dcl_input vicp[3][0].xyzw\n"
              "dcl_output_siv o0.xyzw, position\n dcl_temps 1\n"
              "mul r0.xyzw, vDomain.xxxx, vicp[0][0].xyzw\n"
              "mad r0.xyzw, vDomain.yyyy, vicp[1][0].xyzw, r0.xyzw\n"
              "mad o0.xyzw, vDomain.zzzz, vicp[2][0].xyzw, r0.xyzw\n ret\n");
   CALL(context, IASetPrimitiveTopology, D3D11_PRIMITIVE_TOPOLOGY_3_CONTROL_POINT_PATCHLIST);

   ID3D11Asynchronous *occlusion = begin_query(D3D11_QUERY_OCCLUSION);

   CALL(context, Draw, 3, 0);
   CHECK(end_query(occlusion) == (UINT64)SIDE * SIDE);
   end_query(begin_query(D3D11_QUERY_TIMESTAMP));
   check_target();
   OK(CALL(chain, Present, 0, 0));
}

/* Recorded as version1/corrected.bin. The vertex lies 4 GiB into its buffer, so it is zeros. */
static void
run_far_index(unsigned size_B)
{
   open_device();
   bind_vertices(create_buffer(16, 0, D3D11_BIND_VERTEX_BUFFER, (float[]){1, 1, 1, 1}),
                 "vs_4_0\n dcl_input v0.xyzw\n dcl_output_siv o0.xyzw, position\n"
                 "dcl_output o1.xyzw\n mov o0.xyzw, l(-0.875, 0.875, 0, 1.0)\n"
                 "mov o1.xyzw, v0.xyzw\n ret\n");
   USE_SHADER(PS, Pixel,
              "ps_4_0\n dcl_input_ps constant v1.xyzw\n dcl_output o0.xyzw\n"
              "add o0.xyzw, v1.xyzw, l(0, 1.0, 0, 1.0)\n ret\n");
   CALL(context, IASetIndexBuffer, create_buffer(4, 0, D3D11_BIND_INDEX_BUFFER, &(UINT){1 << 28}),
        DXGI_FORMAT_R32_UINT, 0);
   CALL(context, IASetPrimitiveTopology, D3D11_PRIMITIVE_TOPOLOGY_POINTLIST);
   CALL(context, ClearRenderTargetView, target_view, (float[4]){0});
   CALL(context, DrawIndexed, 1, 0, 0);
   read_target();
}

/* A render test, which never presents. The number is that of its draws. */
static void
run_deferred(unsigned unused)
{
   ID3D11CommandList *list;

   open_device();

   ID3D11DeviceContext *immediate = context;
   OK(CALL(device, CreateDeferredContext, 0, &context));
   CALL(context, OMSetRenderTargets, 1, &target_view, NULL);
   CALL(context, RSSetViewports, 1, &(D3D11_VIEWPORT){0, 0, SIDE, SIDE, 0, 1});
   bind_scene(NULL);
   CALL(context, Draw, 3, 0);
   OK(CALL(context, FinishCommandList, FALSE, &list));
   keep(context);
   context = immediate;
   CALL(context, ExecuteCommandList, keep(list), TRUE);
   check_target();
}

static void
run_headless(unsigned draws)
{
   open_device();
   bind_scene(NULL);
   for (unsigned i = 0; i < draws; i++)
      CALL(context, Draw, 3, 0);
   check_target();
   CALL(context, SetPredication, NULL, TRUE);
}

/* Small writes all over a buffer that draws keep busy, every third of them after a discard. */
static void
run_ring(unsigned size_B)
{
   char *expected = keep(malloc(size_B));

   open_device();

   ID3D11Resource *ring =
      create_buffer(size_B, D3D11_USAGE_DYNAMIC, D3D11_BIND_SHADER_RESOURCE, NULL);

   CHECK(expected);
   bind_scene(ring);
   program_noise(expected, size_B, 0);
   for (unsigned i = 0; i < 300; i++) {
      const bool discards = i % 3 == 0;
      const size_t at_B = APPEND_B + i * 7919ull % (size_B - 2 * APPEND_B);
      char *memory =
         map(ring, discards ? D3D11_MAP_WRITE_DISCARD : D3D11_MAP_WRITE_NO_OVERWRITE).pData;

      program_noise(expected + at_B, APPEND_B, i);
      if (discards)
         memcpy(memory, expected, size_B);
      else
         memcpy(memory + at_B, expected + at_B, APPEND_B);
      CALL(context, Unmap, ring, 0);
      CALL(context, Draw, 3, 0);
      if (i % 50 == 0 || i == 299)
         check_buffer(ring, expected, size_B);
   }
}

/* A copy erases what the program then writes again, the same as before. */
static void
run_overwritten(unsigned size_B)
{
   open_device();

   ID3D11Resource *zeros = create_buffer(16, 0, D3D11_BIND_VERTEX_BUFFER, (uint32_t[4]){0});
   ID3D11Resource *ring =
      create_buffer(size_B, D3D11_USAGE_DYNAMIC, D3D11_BIND_VERTEX_BUFFER, NULL);

   for (unsigned i = 0; i < 4; i++) {
      memcpy(map(ring, i % 2 ? D3D11_MAP_WRITE_NO_OVERWRITE : D3D11_MAP_WRITE_DISCARD).pData,
             program_colours, 16);
      CALL(context, Unmap, ring, 0);
      check_buffer(ring, program_colours, 16);
      CALL(context, CopySubresourceRegion, ring, 0, 0, 0, 0, zeros, 0, NULL);
   }
}

static void
on_fault(int signal)
{
   _exit(4);
}

/* The kernel writes the vertices, and the draw comes before the unmap. */
static void
run_system_call(unsigned size_B)
{
   int ends[2];

   signal(SIGSEGV, on_fault);
   open_device();
   bind_scene(NULL);

   ID3D11Buffer *ring = create_buffer(size_B, D3D11_USAGE_DYNAMIC, D3D11_BIND_VERTEX_BUFFER, NULL);
   const size_t triangle_B = sizeof(program_triangle);

   bind_vertices(ring, program_vertex_shader);
   map((ID3D11Resource *)ring, D3D11_MAP_WRITE_DISCARD);
   CALL(context, Unmap, (ID3D11Resource *)ring, 0);

   char *memory = map((ID3D11Resource *)ring, D3D11_MAP_WRITE_NO_OVERWRITE).pData;

   CHECK(!pipe(ends) && write(ends[1], program_triangle, triangle_B) == (ssize_t)triangle_B);
   CHECK(read(ends[0], memory + size_B - triangle_B, triangle_B) == (ssize_t)triangle_B);
   CALL(context, Draw, 3, size_B / 16 - 3);
   check_target();
   CHECK(signal(SIGSEGV, SIG_DFL) == on_fault);
}

/* Draws into depth alone, of so many samples; then into nothing, integers, colour and nothing. */
static void
run_depth(unsigned samples)
{
   const D3D11_DEPTH_STENCIL_VIEW_DESC desc = {DXGI_FORMAT_D32_FLOAT,
                                               samples > 1 ? D3D11_DSV_DIMENSION_TEXTURE2DMS
                                                           : D3D11_DSV_DIMENSION_TEXTURE2D};
   ID3D11DepthStencilView *depth;
   ID3D11RenderTargetView *integers;

   open_device();
   bind_scene(NULL);
   OK(CALL(device, CreateDepthStencilView,
           create_texture(DXGI_FORMAT_R32_TYPELESS, samples, D3D11_BIND_DEPTH_STENCIL), &desc,
           &depth));
   OK(CALL(device, CreateRenderTargetView,
           create_texture(DXGI_FORMAT_R32_UINT, 1, D3D11_BIND_RENDER_TARGET), NULL, &integers));
   keep(integers);
   CALL(context, ClearDepthStencilView, keep(depth), D3D11_CLEAR_DEPTH, 1, 0);
   CALL(context, OMSetRenderTargets, 0, NULL, depth);
   CALL(context, RSSetViewports, 1, &(D3D11_VIEWPORT){0, 0, 4, 4, 0, 1});
   CALL(context, Draw, 3, 0);
   CALL(context, RSSetViewports, 1, &(D3D11_VIEWPORT){0, 0, SIDE, SIDE, 0, 1});
   for (unsigned i = 0; i < 4; i++) {
      CALL(context, OMSetRenderTargets, i == 1 || i == 2, i == 1 ? &integers : &target_view, NULL);
      CALL(context, Draw, 3, 0);
   }
}

const struct scene scenes_d3d11[] = {
   {"tour11", run_tour},
   {"far_index", run_far_index},
   {"headless", run_headless},
   {"deferred", run_deferred},
   {"ring", run_ring},
   {"overwritten", run_overwritten},
   {"system_call", run_system_call},
   {"depth11", run_depth},
   {0},
};
