/* SPDX-License-Identifier: MIT */

#include "support/api10_11.h"

#include <stdlib.h>
#include <string.h>

const char rig_vertex_shader[] = "vs_4_0\n"
                                 "dcl_input v0.xyzw\n"
                                 "dcl_output_siv o0.xyzw, position\n"
                                 "mov o0.xyzw, v0.xyzw\n"
                                 "ret\n";

const char rig_constant_shader[] = "ps_4_0\n"
                                   "dcl_constantbuffer cb0[1], immediateIndexed\n"
                                   "dcl_output o0.xyzw\n"
                                   "mov o0.xyzw, cb0[0].xyzw\n"
                                   "ret\n";

struct rig
rig_open(void)
{
   return rig_open_at(0);
}

struct rig
rig_open_at(D3D_FEATURE_LEVEL level)
{
   struct rig rig;

   assert_ok(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, level ? &level : NULL,
                               !!level, D3D11_SDK_VERSION, &rig.device, NULL, &rig.context));
   rig.target =
      rig_texture(&rig, RIG_SIZE, D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE, 0, NULL);
   assert_ok(ID3D11Device_CreateRenderTargetView(rig.device, (ID3D11Resource *)rig.target, NULL,
                                                 &rig.target_view));
   return rig;
}

void
rig_close(struct rig *rig)
{
   ID3D11RenderTargetView_Release(rig->target_view);
   ID3D11Texture2D_Release(rig->target);
   ID3D11DeviceContext_Release(rig->context);
   assert_int_equal(ID3D11Device_Release(rig->device), 0);
}

struct shader_code
rig_assemble(const char *text)
{
   struct shader_code code = {0};
   struct error error;

   if (!shader_assemble(text, strlen(text), SHADER_CONTAINER, &code, &error))
      fail_msg("%s", error.message);
   return code;
}

ID3D11Texture2D *
rig_texture(const struct rig *rig, UINT size, UINT bind, UINT misc, const uint32_t *texels)
{
   const D3D11_TEXTURE2D_DESC desc = {
      size, size, 1, 1, DXGI_FORMAT_R8G8B8A8_UNORM, {1}, .BindFlags = bind, .MiscFlags = misc};
   const D3D11_SUBRESOURCE_DATA data = {texels, size * sizeof(*texels)};
   ID3D11Texture2D *texture;

   assert_ok(ID3D11Device_CreateTexture2D(rig->device, &desc, texels ? &data : NULL, &texture));
   return texture;
}

void
rig_set_pixel_shader(const struct rig *rig, ID3D11DeviceContext *context, const char *text)
{
   const struct shader_code code = rig_assemble(text);
   ID3D11PixelShader *shader;

   assert_ok(
      ID3D11Device_CreatePixelShader(rig->device, code.tokens, code.count * 4, NULL, &shader));
   ID3D11DeviceContext_PSSetShader(context, shader, NULL, 0);
   ID3D11PixelShader_Release(shader);
   free(code.tokens);
}

void
rig_draw(const struct rig *rig, ID3D11DeviceContext *context)
{
   static const float corners[] = {-1, -1, -1, 3, 3, -1};
   static const D3D11_INPUT_ELEMENT_DESC element = {"texcoord", 0, DXGI_FORMAT_R32G32_FLOAT};
   static const D3D11_BUFFER_DESC desc = {sizeof(corners), .BindFlags = D3D11_BIND_VERTEX_BUFFER};
   static const D3D11_VIEWPORT viewport = {0, 0, RIG_SIZE, RIG_SIZE, 0, 1};
   static const D3D11_SUBRESOURCE_DATA data = {corners};
   static const UINT stride_B = 2 * sizeof(float), offset_B = 0;
   const struct shader_code code = rig_assemble(rig_vertex_shader);
   ID3D11VertexShader *shader;
   ID3D11InputLayout *layout;
   ID3D11Buffer *buffer;

   assert_ok(
      ID3D11Device_CreateVertexShader(rig->device, code.tokens, code.count * 4, NULL, &shader));
   assert_ok(ID3D11Device_CreateInputLayout(rig->device, &element, 1, code.tokens, code.count * 4,
                                            &layout));
   assert_ok(ID3D11Device_CreateBuffer(rig->device, &desc, &data, &buffer));
   free(code.tokens);

   ID3D11DeviceContext_VSSetShader(context, shader, NULL, 0);
   ID3D11DeviceContext_IASetInputLayout(context, layout);
   ID3D11DeviceContext_IASetVertexBuffers(context, 0, 1, &buffer, &stride_B, &offset_B);
   ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
   ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
   ID3D11DeviceContext_OMSetRenderTargets(context, 1, &rig->target_view, NULL);

   /* The bindings must keep them. */
   ID3D11VertexShader_Release(shader);
   ID3D11InputLayout_Release(layout);
   ID3D11Buffer_Release(buffer);
   ID3D11DeviceContext_Draw(context, 3, 0);
}

void
rig_paint(const struct rig *rig, ID3D11DeviceContext *context, uint32_t color)
{
   const D3D11_BUFFER_DESC desc = {16, D3D11_USAGE_DYNAMIC, D3D11_BIND_CONSTANT_BUFFER,
                                   D3D11_CPU_ACCESS_WRITE};
   D3D11_MAPPED_SUBRESOURCE mapped;
   ID3D11Buffer *buffer;

   assert_ok(ID3D11Device_CreateBuffer(rig->device, &desc, NULL, &buffer));
   assert_ok(ID3D11DeviceContext_Map(context, (ID3D11Resource *)buffer, 0, D3D11_MAP_WRITE_DISCARD,
                                     0, &mapped));
   for (int i = 0; i < 4; i++)
      ((float *)mapped.pData)[i] = (color >> 8 * i & 0xff) / 255.0f;
   ID3D11DeviceContext_Unmap(context, (ID3D11Resource *)buffer, 0);
   ID3D11DeviceContext_PSSetConstantBuffers(context, 0, 1, &buffer);
   ID3D11Buffer_Release(buffer);
   rig_set_pixel_shader(rig, context, rig_constant_shader);
   rig_draw(rig, context);
}

void *
rig_query(void *object, REFIID iid)
{
   void *face;

   assert_ok(IUnknown_QueryInterface((IUnknown *)object, iid, &face));
   return face;
}

uint32_t
rig_read(const struct rig *rig, ID3D11Texture2D *texture)
{
   const D3D11_TEXTURE2D_DESC desc = {
      1, 1, 1, 1, DXGI_FORMAT_R8G8B8A8_UNORM, {1}, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ};
   const D3D11_BOX box = {0, 0, 0, 1, 1, 1};
   D3D11_MAPPED_SUBRESOURCE mapped;
   ID3D11Texture2D *created;
   uint32_t texel;

   assert_ok(ID3D11Device_CreateTexture2D(rig->device, &desc, NULL, &created));

   ID3D11Resource *staging = (ID3D11Resource *)created;

   ID3D11DeviceContext_CopySubresourceRegion(rig->context, staging, 0, 0, 0, 0,
                                             (ID3D11Resource *)texture, 0, &box);
   assert_ok(ID3D11DeviceContext_Map(rig->context, staging, 0, D3D11_MAP_READ, 0, &mapped));
   memcpy(&texel, mapped.pData, sizeof(texel));
   ID3D11DeviceContext_Unmap(rig->context, staging, 0);
   ID3D11Resource_Release(staging);
   return texel;
}

struct rig rig;

int
rig_set_up(void **state)
{
   rig = rig_open();
   rig_paint(&rig, rig.context, BLUE);
   return 0;
}

int
rig_tear_down(void **state)
{
   release_kept();
   rig_close(&rig);
   return 0;
}

void *
new_texture(UINT side, DXGI_FORMAT format, UINT samples, UINT bind)
{
   return CREATE(CreateTexture2D,
                 (&(D3D11_TEXTURE2D_DESC){side, side, 1, 1, format, {samples}, .BindFlags = bind}),
                 NULL);
}

void *
new_buffer(UINT bind)
{
   return CREATE(CreateBuffer, (&(D3D11_BUFFER_DESC){64, .BindFlags = bind}), NULL);
}

void *
new_target(UINT side, UINT samples)
{
   void *texture = new_texture(side, RGBA8, samples, D3D11_BIND_RENDER_TARGET);

   return CREATE(CreateRenderTargetView, texture, NULL);
}

void *
new_depth(UINT side, UINT samples)
{
   void *texture = new_texture(side, DXGI_FORMAT_D32_FLOAT, samples, D3D11_BIND_DEPTH_STENCIL);
   void *view = CREATE(CreateDepthStencilView, texture, NULL);

   CONTEXT(ClearDepthStencilView, view, D3D11_CLEAR_DEPTH, 1, 0);
   return view;
}

void *
new_chain(DXGI_SWAP_EFFECT effect)
{
   const DXGI_SWAP_CHAIN_DESC1 desc = {
      RIG_SIZE, RIG_SIZE, RGBA8, FALSE, {1}, .BufferCount = 2, .SwapEffect = effect};
   IDXGISwapChain1 *chain;
   IDXGIFactory2 *factory;

   assert_ok(CreateDXGIFactory1(&IID_IDXGIFactory2, (void **)&factory));
   keep(factory);
   assert_ok(CALL(factory, CreateSwapChainForHwnd, (IUnknown *)rig.device, NULL, &desc, NULL, NULL,
                  &chain));
   return keep(chain);
}

void
set_green(ID3D11DeviceContext *context)
{
   rig_set_pixel_shader(&rig, context, "ps_4_0\ndcl_output o0\nmov o0, l(0, 1.0, 0, 1.0)\n");
}

void
expect_green_draw(void)
{
   CONTEXT(ClearRenderTargetView, rig.target_view, (FLOAT[4]){0});
   set_green(rig.context);
   CONTEXT(Draw, 3, 0);
   assert_int_equal(rig_read(&rig, rig.target), GREEN);
}
