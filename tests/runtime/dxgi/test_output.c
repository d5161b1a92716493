/* SPDX-License-Identifier: MIT */

/* What a monitor shows, who owns it, and what a swap chain adds to a frame. */

#include "support/api10_11.h"

static IDXGIOutput1 *
output_of(IDXGISwapChain1 *chain)
{
   IDXGIOutput *output;

   assert_ok(CALL(chain, GetContainingOutput, &output));
   return keep(rig_query(keep(output), &IID_IDXGIOutput1));
}

/* The first texel is the colour, and the others are blue. */
static void
present(IDXGISwapChain1 *chain, uint32_t color)
{
   void *buffer;

   assert_ok(CALL(chain, GetBuffer, 0, &IID_ID3D11Resource, &buffer));
   CONTEXT(CopyResource, buffer, (void *)rig.target);
   CONTEXT(UpdateSubresource, buffer, 0, &(D3D11_BOX){0, 0, 0, 1, 1, 1}, &color, 0, 0);
   RELEASE(buffer);
   assert_ok(CALL(chain, Present, 1, 0));
}

/* Takes the monitor's picture at twice its size, and gives one texel of the top row. */
static uint32_t
look(IDXGIOutput1 *output, DXGI_FORMAT format, UINT x)
{
   const D3D11_TEXTURE2D_DESC desc = {2 * RIG_SIZE,
                                      2 * RIG_SIZE,
                                      1,
                                      1,
                                      format,
                                      {1},
                                      D3D11_USAGE_STAGING,
                                      0,
                                      D3D11_CPU_ACCESS_READ | D3D11_CPU_ACCESS_WRITE};
   ID3D11Resource *texture = CREATE(CreateTexture2D, &desc, NULL);
   IDXGIResource *resource = keep(rig_query(texture, &IID_IDXGIResource));
   D3D11_MAPPED_SUBRESOURCE mapped;

   assert_ok(CALL(output, GetDisplaySurfaceData1, resource));
   assert_ok(CONTEXT(Map, texture, 0, D3D11_MAP_READ, 0, &mapped));

   const uint32_t texel = ((const uint32_t *)mapped.pData)[x];

   CONTEXT(Unmap, texture, 0);
   return texel;
}

static bool
is_full_screen(IDXGISwapChain1 *chain)
{
   BOOL answer;

   assert_ok(CALL(chain, GetFullscreenState, &answer, NULL));
   return answer;
}

static void
the_monitor_shows_the_last_frame_and_counts_it(void **state)
{
   IDXGISwapChain1 *chain = new_chain(DXGI_SWAP_EFFECT_DISCARD);
   IDXGIOutput1 *output = output_of(chain);
   DXGI_FRAME_STATISTICS statistics;

   assert_result(CALL(output, GetFrameStatistics, &statistics), DXGI_ERROR_INVALID_CALL);
   assert_ok(CALL(chain, SetFullscreenState, TRUE, NULL));
   present(chain, GREEN);
   present(chain, 0xff0000ff);
   assert_int_equal(look(output, RGBA8, 1), 0xff0000ff);
   assert_int_equal(look(output, RGBA8, 2), BLUE);
   assert_int_equal(look(output, DXGI_FORMAT_B8G8R8A8_UNORM, 0), 0xffff0000);
   assert_int_equal(look(output, DXGI_FORMAT_R10G10B10A2_UNORM, 0), 0xc00003ff);
   assert_ok(CALL(output, GetFrameStatistics, &statistics));
   assert_int_equal(statistics.PresentCount, 2);
}

static void
a_gamma_ramp_lasts_as_long_as_full_screen(void **state)
{
   static DXGI_GAMMA_CONTROL_CAPABILITIES caps;
   static DXGI_GAMMA_CONTROL control, got;
   IDXGISwapChain1 *chain = new_chain(DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL);
   IDXGIOutput1 *output = output_of(chain);

   assert_result(CALL(output, SetGammaControl, &control), DXGI_ERROR_INVALID_CALL);
   assert_ok(CALL(chain, SetFullscreenState, TRUE, NULL));
   assert_ok(CALL(output, GetGammaControlCapabilities, &caps));
   for (UINT i = 0; i < caps.NumGammaControlPoints; i++) {
      const float x = caps.ControlPointPositions[i];

      control.GammaCurve[i] = (DXGI_RGB){1 - x, x / 2, 7};
   }
   assert_ok(CALL(output, SetGammaControl, &control));
   assert_ok(CALL(output, GetGammaControl, &got));
   assert_memory_equal(&got, &control, sizeof(got));
   present(chain, 0xff008010);
   assert_int_equal(look(output, RGBA8, 0), 0xffff40ef);

   assert_ok(CALL(chain, SetFullscreenState, FALSE, NULL));
   assert_ok(CALL(chain, SetFullscreenState, TRUE, NULL));
   present(chain, 0xff008010);
   assert_int_equal(look(output, RGBA8, 0), 0xff008010);
}

static void
one_device_owns_a_monitor(void **state)
{
   IDXGISwapChain1 *chain = new_chain(DXGI_SWAP_EFFECT_DISCARD);
   IDXGIOutput1 *output = output_of(chain);
   IDXGISurface *surface = keep(rig_query(rig.target, &IID_IDXGISurface));
   struct rig other = rig_open();

   assert_result(CALL(output, SetDisplaySurface, surface), DXGI_ERROR_INVALID_CALL);
   assert_ok(CALL(output, TakeOwnership, (IUnknown *)rig.device, TRUE));
   assert_result(CALL(output, TakeOwnership, (IUnknown *)other.device, TRUE),
                 DXGI_ERROR_NOT_CURRENTLY_AVAILABLE);
   assert_ok(CALL(output, SetDisplaySurface, surface));
   assert_int_equal(look(output, RGBA8, 0), BLUE);

   assert_ok(CALL(chain, SetFullscreenState, TRUE, NULL));
   CALL(output, ReleaseOwnership);
   assert_true(is_full_screen(chain));
   present(chain, GREEN);
   assert_false(is_full_screen(chain));

   assert_ok(CALL(output, TakeOwnership, (IUnknown *)other.device, TRUE));
   CALL(output, ReleaseOwnership);
   rig_close(&other);
}

static void
only_a_flipping_window_turns(void **state)
{
   IDXGISwapChain1 *copying = new_chain(DXGI_SWAP_EFFECT_DISCARD);
   IDXGISwapChain1 *chain = new_chain(DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL);
   DXGI_MODE_ROTATION rotation;

   assert_result(CALL(copying, SetRotation, DXGI_MODE_ROTATION_ROTATE90), DXGI_ERROR_INVALID_CALL);
   assert_ok(CALL(chain, SetRotation, DXGI_MODE_ROTATION_ROTATE90));
   assert_ok(CALL(chain, GetRotation, &rotation));
   assert_int_equal(rotation, DXGI_MODE_ROTATION_ROTATE90);
   present(chain, GREEN);
   assert_ok(CALL(chain, SetFullscreenState, TRUE, NULL));
   assert_result(CALL(chain, Present, 0, 0), DXGI_ERROR_INVALID_CALL);
}

static UINT
drain(HANDLE semaphore)
{
   UINT count = 0;

   while (count < 100 && WaitForSingleObject(semaphore, 0) == WAIT_OBJECT_0)
      count++;
   return count;
}

static void
the_waitable_object_counts_free_frames(void **state)
{
   const DXGI_SWAP_CHAIN_DESC1 desc = {RIG_SIZE,
                                       RIG_SIZE,
                                       RGBA8,
                                       FALSE,
                                       {1},
                                       .BufferCount = 2,
                                       .SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD,
                                       .Flags = DXGI_SWAP_CHAIN_FLAG_FRAME_LATENCY_WAITABLE_OBJECT};
   IDXGIFactory2 *factory;
   IDXGISwapChain1 *first;

   assert_ok(CreateDXGIFactory1(&IID_IDXGIFactory2, (void **)&factory));
   keep(factory);
   assert_ok(CALL(factory, CreateSwapChainForHwnd, (IUnknown *)rig.device, NULL, &desc, NULL, NULL,
                  &first));

   IDXGISwapChain2 *chain = keep(rig_query(keep(first), &IID_IDXGISwapChain2));
   HANDLE semaphore = CALL(chain, GetFrameLatencyWaitableObject);

   assert_int_equal(drain(semaphore), 1);
   assert_ok(CALL(chain, SetMaximumFrameLatency, 3));
   assert_int_equal(drain(semaphore), 2);
   assert_ok(CALL(chain, Present, 0, DXGI_PRESENT_TEST));
   assert_ok(CALL(chain, Present, 0, 0));
   assert_int_equal(drain(semaphore), 1);
   assert_true(CloseHandle(semaphore));
}

static void
what_has_no_meaning_fails_as_documented(void **state)
{
   IDXGISwapChain1 *chain = new_chain(DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL), *none = chain;
   IDXGIOutput1 *output = output_of(chain);
   IUnknown *device = (IUnknown *)rig.device;
   IDXGIOutputDuplication *duplication;
   DXGI_SWAP_CHAIN_DESC1 desc;
   IDXGIFactory2 *factory;

   assert_ok(CALL(chain, GetDesc1, &desc));
   assert_ok(CALL(chain, GetParent, &IID_IDXGIFactory2, (void **)&factory));
   keep(factory);
   assert_result(CALL(factory, CreateSwapChainForComposition, device, &desc, NULL, &none),
                 E_NOTIMPL);
   assert_null(none);
   assert_result(CALL(factory, CreateSwapChainForCoreWindow, device, NULL, &desc, NULL, &none),
                 DXGI_ERROR_INVALID_CALL);
   assert_result(CALL(output, DuplicateOutput, device, &duplication), DXGI_ERROR_UNSUPPORTED);
   assert_result(CALL(output, DuplicateOutput, NULL, &duplication), E_INVALIDARG);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      CASE(the_monitor_shows_the_last_frame_and_counts_it),
      CASE(a_gamma_ramp_lasts_as_long_as_full_screen),
      CASE(one_device_owns_a_monitor),
      CASE(only_a_flipping_window_turns),
      CASE(the_waitable_object_counts_free_frames),
      CASE(what_has_no_meaning_fails_as_documented),
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
