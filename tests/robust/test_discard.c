/* SPDX-License-Identifier: MIT */

/* A program that discards and draws, and never presents or waits, holds only a few copies. */

#include <malloc.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define COBJMACROS
#include <d3d11.h>
#include <d3d9.h>

#include "weft/runtime.h"

#define SIDE    1024
#define IMAGE_B ((size_t)SIDE * SIDE * 4)
#define TARGET  16

/* Each case writes 40 images' worth. */
#define TOTAL_B (40 * IMAGE_B)

/* Constants are copied into scenes, whose memory a device keeps for the next (docs/stages.md). */
#define SPARE_SCENES_B ((size_t)10 << 20)

static size_t start_B, peak_B;

static size_t
heap_B(void)
{
   const struct mallinfo2 heap = mallinfo2();

   return heap.uordblks + heap.hblkhd;
}

/* The first frame compiles, and is not counted. */
static void
measure(size_t frame)
{
   if (frame == 1)
      start_B = peak_B = heap_B();
   if (heap_B() > peak_B)
      peak_B = heap_B();
}

static void
check_memory(void)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
   print_message("# skipped: a sanitizer has a heap of its own\n");
   skip();
#endif
   assert_in_range(peak_B, start_B, start_B + 4 * IMAGE_B);
}

static void
bind_shaders(ID3D11Device *device, ID3D11DeviceContext *context, const char *pixel_text)
{
   ID3D11VertexShader *vertex_shader;
   ID3D11PixelShader *pixel_shader;
   size_t size_B;
   void *code = weft_runtime_assemble("vs_4_0\n"
                                      "dcl_output_siv o0.xyzw, position\n"
                                      "mov o0.xyzw, l(-0.9375, 0.9375, 0, 1.0)\n"
                                      "ret\n",
                                      &size_B);

   assert_int_equal(ID3D11Device_CreateVertexShader(device, code, size_B, NULL, &vertex_shader), 0);
   free(code);
   code = weft_runtime_assemble(pixel_text, &size_B);
   assert_int_equal(ID3D11Device_CreatePixelShader(device, code, size_B, NULL, &pixel_shader), 0);
   free(code);
   ID3D11DeviceContext_VSSetShader(context, vertex_shader, NULL, 0);
   ID3D11DeviceContext_PSSetShader(context, pixel_shader, NULL, 0);
   ID3D11VertexShader_Release(vertex_shader);
   ID3D11PixelShader_Release(pixel_shader);
}

static ID3D11Resource *
create_texture(ID3D11Device *device, UINT side, D3D11_USAGE usage, UINT bind, UINT access)
{
   const D3D11_TEXTURE2D_DESC desc = {side, side,  1,    1,     DXGI_FORMAT_R8G8B8A8_UNORM,
                                      {1},  usage, bind, access};
   ID3D11Texture2D *texture;

   assert_int_equal(ID3D11Device_CreateTexture2D(device, &desc, NULL, &texture), 0);
   return (ID3D11Resource *)texture;
}

struct kind {
   D3D11_SRV_DIMENSION dimension; /* unknown for a constant buffer */
   size_t size_B;
   const char *shader; /* gives the first four bytes as a colour */
};

#define LOADER(type)                                                                  \
   "ps_4_0\ndcl_resource_" type " (float,float,float,float) t0\ndcl_output o0.xyzw\n" \
   "ld o0.xyzw, l(0, 0, 0, 0), t0.xyzw\nret\n"

static const struct kind texture = {D3D11_SRV_DIMENSION_TEXTURE2D, IMAGE_B, LOADER("texture2d")};
static const struct kind buffer = {D3D11_SRV_DIMENSION_BUFFER, IMAGE_B / 4, LOADER("buffer")};
static const struct kind constants = {
   D3D11_SRV_DIMENSION_UNKNOWN, 65536,
   "ps_4_0\ndcl_constantbuffer cb0[4096], immediateIndexed\ndcl_output o0.xyzw\ndcl_temps 1\n"
   "and r0.x, cb0[4095].x, l(255)\nutof r0.x, r0.x\n"
   "div o0.xyzw, r0.xxxx, l(255.0, 255.0, 255.0, 255.0)\nret\n"};

static ID3D11Resource *
bind_source(ID3D11Device *device, ID3D11DeviceContext *context, const struct kind *kind)
{
   const D3D11_BUFFER_DESC desc = {kind->size_B, D3D11_USAGE_DYNAMIC,
                                   kind->dimension ? D3D11_BIND_SHADER_RESOURCE
                                                   : D3D11_BIND_CONSTANT_BUFFER,
                                   D3D11_CPU_ACCESS_WRITE};
   const D3D11_SHADER_RESOURCE_VIEW_DESC view_desc = {DXGI_FORMAT_R8G8B8A8_UNORM, kind->dimension,
                                                      .Buffer.NumElements = 1};
   ID3D11ShaderResourceView *view;
   ID3D11Buffer *created = NULL;

   if (kind != &texture)
      assert_int_equal(ID3D11Device_CreateBuffer(device, &desc, NULL, &created), 0);

   ID3D11Resource *source =
      created ? (ID3D11Resource *)created
              : create_texture(device, SIDE, desc.Usage, desc.BindFlags, desc.CPUAccessFlags);

   if (kind->dimension) {
      assert_int_equal(
         ID3D11Device_CreateShaderResourceView(device, source, created ? &view_desc : NULL, &view),
         0);
      ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &view);
      ID3D11ShaderResourceView_Release(view);
   } else {
      ID3D11DeviceContext_PSSetConstantBuffers(context, 0, 1, &created);
   }
   return source;
}

/* Each frame draws one pixel, and each pixel must show the contents of its own frame. */
static void
d3d11_holds_few_copies(void **state)
{
   const struct kind *kind = *state;
   const size_t frames = TOTAL_B / kind->size_B;
   ID3D11Device *device;
   ID3D11DeviceContext *context;
   ID3D11RenderTargetView *view;
   D3D11_MAPPED_SUBRESOURCE mapped;

   assert_int_equal(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0,
                                      D3D11_SDK_VERSION, &device, NULL, &context),
                    0);

   ID3D11Resource *target = create_texture(device, TARGET, 0, D3D11_BIND_RENDER_TARGET, 0);
   ID3D11Resource *staging =
      create_texture(device, TARGET, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ);
   ID3D11Resource *source = bind_source(device, context, kind);

   ID3D11Device_CreateRenderTargetView(device, target, NULL, &view);
   ID3D11DeviceContext_OMSetRenderTargets(context, 1, &view, NULL);
   ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_POINTLIST);
   bind_shaders(device, context, kind->shader);

   for (size_t frame = 1; frame <= frames; frame++) {
      const D3D11_VIEWPORT viewport = {(float)(frame % TARGET), 0, TARGET, TARGET, 0, 1};

      assert_int_equal(
         ID3D11DeviceContext_Map(context, source, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped), 0);
      memset(mapped.pData, (uint8_t)frame, constants.size_B);
      ID3D11DeviceContext_Unmap(context, source, 0);
      ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
      ID3D11DeviceContext_Draw(context, 1, 0);
      measure(frame);
   }

   ID3D11DeviceContext_CopyResource(context, staging, target);
   assert_int_equal(ID3D11DeviceContext_Map(context, staging, 0, D3D11_MAP_READ, 0, &mapped), 0);
   for (size_t frame = frames - TARGET + 1; frame <= frames; frame++)
      assert_int_equal(((uint32_t *)mapped.pData)[frame % TARGET], (uint8_t)frame * 0x01010101u);
   ID3D11DeviceContext_Unmap(context, staging, 0);
   ID3D11DeviceContext_Flush(context);

   const size_t end_B = heap_B();

   ID3D11DeviceContext_ClearState(context);
   ID3D11RenderTargetView_Release(view);
   ID3D11Resource_Release(source);
   ID3D11Resource_Release(staging);
   ID3D11Resource_Release(target);
   ID3D11DeviceContext_Release(context);
   assert_int_equal(ID3D11Device_Release(device), 0);
   check_memory();
   assert_in_range(end_B, 0, start_B + IMAGE_B / 2 + (kind == &constants ? SPARE_SCENES_B : 0));
}

/* With a state, each frame has a new texture in place of the DISCARD. */
static void
d3d9_holds_few_copies(void **state)
{
   static const float corners[3][6] = {
      {-1, -1, 0, 1}, {3 * TARGET, -1, 0, 1}, {-1, 3 * TARGET, 0, 1}};
   D3DPRESENT_PARAMETERS parameters = {
      TARGET,           TARGET,
      D3DFMT_X8R8G8B8,  .SwapEffect = D3DSWAPEFFECT_DISCARD,
      .Windowed = TRUE, .Flags = D3DPRESENTFLAG_LOCKABLE_BACKBUFFER,
   };
   const size_t frames = TOTAL_B / IMAGE_B;
   IDirect3D9 *factory = Direct3DCreate9(D3D_SDK_VERSION);
   IDirect3DDevice9 *device;
   IDirect3DTexture9 *source = NULL;
   IDirect3DSurface9 *target;
   D3DLOCKED_RECT locked;

   assert_int_equal(IDirect3D9_CreateDevice(factory, 0, D3DDEVTYPE_HAL, NULL,
                                            D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters,
                                            &device),
                    0);
   IDirect3DDevice9_SetFVF(device, D3DFVF_XYZRHW | D3DFVF_TEX1);
   IDirect3DDevice9_BeginScene(device);
   for (size_t frame = 1; frame <= frames; frame++) {
      if (!source || *state) {
         assert_int_equal(IDirect3DDevice9_CreateTexture(device, SIDE, SIDE, 1, D3DUSAGE_DYNAMIC,
                                                         D3DFMT_X8R8G8B8, D3DPOOL_DEFAULT, &source,
                                                         NULL),
                          0);
         IDirect3DDevice9_SetTexture(device, 0, (IDirect3DBaseTexture9 *)source);
         IDirect3DTexture9_Release(source);
      }
      assert_int_equal(IDirect3DTexture9_LockRect(source, 0, &locked, NULL, D3DLOCK_DISCARD), 0);
      *(uint32_t *)locked.pBits = frame;
      IDirect3DTexture9_UnlockRect(source, 0);
      IDirect3DDevice9_DrawPrimitiveUP(device, D3DPT_TRIANGLELIST, 1, corners, sizeof(*corners));
      measure(frame);
   }
   IDirect3DDevice9_EndScene(device);

   IDirect3DDevice9_GetRenderTarget(device, 0, &target);
   assert_int_equal(IDirect3DSurface9_LockRect(target, &locked, NULL, D3DLOCK_READONLY), 0);
   assert_int_equal(*(uint32_t *)locked.pBits & 0xffffff, frames);
   IDirect3DSurface9_UnlockRect(target);
   IDirect3DSurface9_Release(target);
   IDirect3DDevice9_SetTexture(device, 0, NULL);
   assert_int_equal(IDirect3DDevice9_Release(device), 0);
   IDirect3D9_Release(factory);
   check_memory();
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      {"d3d11_texture", d3d11_holds_few_copies, .initial_state = (void *)&texture},
      {"d3d11_buffer", d3d11_holds_few_copies, .initial_state = (void *)&buffer},
      {"d3d11_constants", d3d11_holds_few_copies, .initial_state = (void *)&constants},
      {"d3d9_texture", d3d9_holds_few_copies},
      {"d3d9_new_textures", d3d9_holds_few_copies, .initial_state = "new"},
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
