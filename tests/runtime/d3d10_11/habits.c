/* SPDX-License-Identifier: MIT */

#include "habits.h"

struct rig rig;

/* What the running case has made. */
static void *kept[64];
static size_t kept_count;

void *
keep(void *object)
{
   return kept[kept_count++] = object;
}

int
set_up(void **state)
{
   rig = rig_open();
   rig_paint(&rig, rig.context, BLUE);
   return 0;
}

int
tear_down(void **state)
{
   while (kept_count) {
      kept_count--;
      RELEASE(kept[kept_count]);
   }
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
