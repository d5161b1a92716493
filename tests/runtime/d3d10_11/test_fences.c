/* SPDX-License-Identifier: MIT */

/* Fences, events, and the calls that are told not to wait. */

#include "support/api10_11.h"

#include <stdlib.h>

/* Long enough for a loaded machine; a test that passes never uses it up. */
#define PATIENCE_MS 60000

static ID3D11DeviceContext4 *
context4(ID3D11DeviceContext *context)
{
   return keep(rig_query(context, &IID_ID3D11DeviceContext4));
}

static ID3D11Device5 *
device5(ID3D11Device *device)
{
   return keep(rig_query(device, &IID_ID3D11Device5));
}

static ID3D11Fence *
new_fence(UINT64 value, UINT flags)
{
   ID3D11Device5 *device = device5(rig.device);
   void *fence;

   assert_ok(CALL(device, CreateFence, value, flags, &IID_ID3D11Fence, &fence));
   return keep(fence);
}

static HANDLE
new_event(void)
{
   return CreateEventW(NULL, FALSE, FALSE, NULL);
}

static bool
is_set(HANDLE event)
{
   return WaitForSingleObject(event, 0) == WAIT_OBJECT_0;
}

static void
an_event_is_set_when_its_value_is_reached(void **state)
{
   ID3D11DeviceContext4 *context = context4(rig.context);
   ID3D11Fence *fence = new_fence(5, 0);
   HANDLE event = new_event(), closed = new_event();

   assert_int_equal(CALL(fence, GetCompletedValue), 5);
   assert_ok(CALL(fence, SetEventOnCompletion, 5, event));
   assert_true(is_set(event));

   assert_ok(CALL(fence, SetEventOnCompletion, UINT64_C(1) << 40, event));
   assert_ok(CALL(fence, SetEventOnCompletion, 6, closed));
   CloseHandle(closed);
   assert_ok(CALL(context, Signal, fence, 7));
   assert_ok(CALL(fence, SetEventOnCompletion, 7, NULL));
   assert_false(is_set(event));
   assert_ok(CALL(context, Signal, fence, UINT64_C(1) << 41));
   assert_int_equal(WaitForSingleObject(event, PATIENCE_MS), WAIT_OBJECT_0);

   /* A fence can go back, and this event outlasts the device. */
   assert_ok(CALL(context, Signal, fence, 2));
   assert_int_equal(CALL(fence, GetCompletedValue), 2);
   assert_ok(CALL(fence, SetEventOnCompletion, 3, event));
   assert_false(is_set(event));
   CloseHandle(event);
}

static void
wrong_uses_are_refused(void **state)
{
   ID3D11DeviceContext4 *context = context4(rig.context);
   ID3D11DeviceContext4 *deferred = context4(CREATE(CreateDeferredContext, 0));
   ID3D11Device5 *device = device5(rig.device);
   ID3D11Fence *fence = new_fence(0, 0);
   void *none;

   assert_result(CALL(deferred, Signal, fence, 1), DXGI_ERROR_INVALID_CALL);
   assert_result(CALL(deferred, Wait, fence, 1), DXGI_ERROR_INVALID_CALL);
   assert_result(CALL(context, Signal, NULL, 1), E_INVALIDARG);
   assert_result(CALL(fence, SetEventOnCompletion, 1, (HANDLE)0x7654), E_INVALIDARG);
   assert_result(CALL(device, CreateFence, 0, 0x100, &IID_ID3D11Fence, &none), E_INVALIDARG);
   assert_result(CALL(device, CreateFence, 0, 0, &IID_ID3D11Query, &none), E_NOINTERFACE);
   assert_int_equal(CALL(fence, GetCompletedValue), 0);
}

static void
flushes_set_their_events(void **state)
{
   IDXGIDevice4 *device = keep(rig_query(rig.device, &IID_IDXGIDevice4));
   ID3D11DeviceContext4 *context = context4(rig.context);
   HANDLE event = new_event();

   assert_ok(CALL(device, EnqueueSetEvent, event));
   assert_int_equal(WaitForSingleObject(event, PATIENCE_MS), WAIT_OBJECT_0);
   CALL(context, Flush1, D3D11_CONTEXT_TYPE_ALL, event);
   assert_int_equal(WaitForSingleObject(event, PATIENCE_MS), WAIT_OBJECT_0);
   assert_result(CALL(device, EnqueueSetEvent, NULL), E_INVALIDARG);
   CloseHandle(event);
}

static ID3D11Fence *
open_on(ID3D11Device *other, ID3D11Fence *fence)
{
   ID3D11Device5 *device = rig_query(other, &IID_ID3D11Device5);
   HANDLE handle;
   void *opened;

   assert_ok(CALL(fence, CreateSharedHandle, NULL, GENERIC_ALL, NULL, &handle));
   assert_ok(CALL(device, OpenSharedFence, handle, &IID_ID3D11Fence, &opened));
   assert_true(CloseHandle(handle));
   assert_result(CALL(device, OpenSharedFence, handle, &IID_ID3D11Fence, NULL), E_INVALIDARG);
   RELEASE(device);
   return opened;
}

/* One thread drives both devices, so a Wait that blocked would never end. */
static void
a_wait_holds_the_work_back_until_another_device_signals(void **state)
{
   ID3D11DeviceContext4 *context = context4(rig.context);
   ID3D11Fence *gate = new_fence(3, D3D11_FENCE_FLAG_SHARED), *done = new_fence(0, 0);
   struct rig other = rig_open();
   ID3D11DeviceContext4 *other_context = rig_query(other.context, &IID_ID3D11DeviceContext4);
   ID3D11Fence *other_gate = open_on(other.device, gate);
   HANDLE event = new_event(), none;

   assert_result(CALL(done, CreateSharedHandle, NULL, GENERIC_ALL, NULL, &none), E_INVALIDARG);
   assert_int_equal(CALL(other_gate, GetCompletedValue), 3);
   for (UINT64 i = 1; i <= 2; i++) {
      assert_ok(CALL(context, Wait, gate, 10 * i));
      rig_paint(&rig, rig.context, i == 1 ? 0xff0000ff : GREEN);
      assert_ok(CALL(context, Signal, done, i));
   }

   for (UINT64 i = 1; i <= 2; i++) {
      assert_ok(CALL(done, SetEventOnCompletion, i, event));
      assert_ok(CALL(other_context, Signal, other_gate, 10 * i - 1));
      assert_int_equal(WaitForSingleObject(event, 20), WAIT_TIMEOUT);
      assert_ok(CALL(other_context, Signal, other_gate, 10 * i));
      assert_int_equal(WaitForSingleObject(event, PATIENCE_MS), WAIT_OBJECT_0);
      assert_int_equal(CALL(done, GetCompletedValue), i);
   }
   assert_int_equal(rig_read(&rig, rig.target), GREEN);

   /* The event outlasts the program's reference to the fence. */
   assert_ok(CALL(other_gate, SetEventOnCompletion, 30, event));
   RELEASE(other_gate);
   assert_ok(CALL(context, Signal, gate, 30));
   assert_int_equal(WaitForSingleObject(event, PATIENCE_MS), WAIT_OBJECT_0);

   CloseHandle(event);
   RELEASE(other_context);
   rig_close(&other);
}

static void
work_behind_a_wait_that_never_ends_is_dropped_with_the_device(void **state)
{
   ID3D11DeviceContext4 *context = context4(rig.context);
   ID3D11Fence *never = new_fence(0, 0), *after = new_fence(0, 0);
   ID3D11Asynchronous *query = CREATE(CreateQuery, &(D3D11_QUERY_DESC){D3D11_QUERY_EVENT});
   const D3D11_BUFFER_DESC desc = {16, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ};
   ID3D11Resource *staging = CREATE(CreateBuffer, &desc, NULL);
   D3D11_MAPPED_SUBRESOURCE mapped;

   assert_ok(CALL(context, Wait, never, 1));
   rig_paint(&rig, rig.context, GREEN);
   CONTEXT(End, query);
   CONTEXT(CopySubresourceRegion, staging, 0, 0, 0, 0, new_buffer(D3D11_BIND_VERTEX_BUFFER), 0,
           &(D3D11_BOX){0, 0, 0, 4, 1, 1});
   assert_ok(CALL(context, Signal, after, 1));
   assert_result(CONTEXT(GetData, query, NULL, 0, 0), S_FALSE);
   assert_result(CONTEXT(Map, staging, 0, D3D11_MAP_READ, D3D11_MAP_FLAG_DO_NOT_WAIT, &mapped),
                 DXGI_ERROR_WAS_STILL_DRAWING);
   assert_int_equal(CALL(after, GetCompletedValue), 0);
}

static void
a_wait_does_not_hold_back_what_came_before_it(void **state)
{
   ID3D11Asynchronous *query = CREATE(CreateQuery, &(D3D11_QUERY_DESC){D3D11_QUERY_EVENT});
   const D3D11_BUFFER_DESC read = {16, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ};
   const D3D11_BUFFER_DESC written = {16, D3D11_USAGE_DYNAMIC, D3D11_BIND_VERTEX_BUFFER,
                                      D3D11_CPU_ACCESS_WRITE};
   void *staging = CREATE(CreateBuffer, &read, NULL), *ring = CREATE(CreateBuffer, &written, NULL);
   D3D11_MAPPED_SUBRESOURCE mapped;

   assert_ok(CONTEXT(Map, ring, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped));
   *(uint32_t *)mapped.pData = 7;
   CONTEXT(Unmap, ring, 0);
   CONTEXT(CopyResource, staging, ring);
   CONTEXT(End, query);
   assert_ok(CALL(context4(rig.context), Wait, new_fence(0, 0), 1));

   for (unsigned i = 0; i < 2; i++) {
      CONTEXT(IASetVertexBuffers, 0, 1, (void *)&ring, &(UINT){4}, &(UINT){0});
      assert_ok(CONTEXT(Map, ring, 0, D3D11_MAP_WRITE_NO_OVERWRITE, 0, &mapped));
      assert_int_equal(*(uint32_t *)mapped.pData, 7);
      CONTEXT(Unmap, ring, 0);
      assert_ok(CONTEXT(Map, staging, 0, D3D11_MAP_READ, 0, &mapped));
      assert_int_equal(*(uint32_t *)mapped.pData, 7);
      CONTEXT(Unmap, staging, 0);
      assert_ok(CONTEXT(GetData, query, NULL, 0, 0));
   }
}

static void
polling_without_a_flush_gets_the_result(void **state)
{
   ID3D11Asynchronous *query = CREATE(CreateQuery, &(D3D11_QUERY_DESC){D3D11_QUERY_OCCLUSION});
   UINT64 samples = 0;
   HRESULT result;

   CONTEXT(Begin, query);
   CONTEXT(Draw, 3, 0);
   CONTEXT(End, query);
   while ((result = CONTEXT(GetData, query, &samples, sizeof(samples),
                            D3D11_ASYNC_GETDATA_DONOTFLUSH)) == S_FALSE)
      Sleep(1);
   assert_ok(result);
   assert_int_equal(samples, RIG_SIZE * RIG_SIZE);
}

static const char endless_shader[] =
   "ps_4_0\ndcl_output o0\ndcl_temps 1\nloop\n"
   "iadd r0.x, r0.x, l(2)\nieq r0.y, r0.x, l(1)\nbreakc_nz r0.y\nendloop\nmov o0, r0\nret\n";

static void
a_removed_device_wakes_everybody(void **state)
{
   HANDLE removed = new_event(), unregistered = new_event(), completed = new_event();
   DWORD cookie;

   setenv("WEFT_TIMEOUT_MS", "50", 1);
   struct rig other = rig_open();
   unsetenv("WEFT_TIMEOUT_MS");

   ID3D11Device5 *device = rig_query(other.device, &IID_ID3D11Device5);
   ID3D11Fence *fence;

   assert_ok(CALL(device, CreateFence, 0, 0, &IID_ID3D11Fence, (void **)&fence));
   assert_ok(CALL(fence, SetEventOnCompletion, 9, completed));
   assert_ok(CALL(device, RegisterDeviceRemovedEvent, removed, &cookie));
   assert_ok(CALL(device, RegisterDeviceRemovedEvent, unregistered, &cookie));
   CALL(device, UnregisterDeviceRemoved, cookie);
   assert_false(is_set(removed));

   rig_set_pixel_shader(&other, other.context, endless_shader);
   rig_draw(&other, other.context);
   CALL(other.context, Flush);
   assert_int_equal(WaitForSingleObject(removed, PATIENCE_MS), WAIT_OBJECT_0);
   assert_true(is_set(completed));
   assert_false(is_set(unregistered));
   assert_true(CALL(fence, GetCompletedValue) == UINT64_MAX);

   assert_ok(CALL(device, RegisterDeviceRemovedEvent, unregistered, &cookie));
   assert_true(is_set(unregistered));

   CloseHandle(removed);
   CloseHandle(unregistered);
   CloseHandle(completed);
   RELEASE(fence);
   RELEASE(device);
   rig_close(&other);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      CASE(an_event_is_set_when_its_value_is_reached),
      CASE(wrong_uses_are_refused),
      CASE(flushes_set_their_events),
      CASE(a_wait_holds_the_work_back_until_another_device_signals),
      CASE(work_behind_a_wait_that_never_ends_is_dropped_with_the_device),
      CASE(a_wait_does_not_hold_back_what_came_before_it),
      CASE(polling_without_a_flush_gets_the_result),
      CASE(a_removed_device_wakes_everybody),
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
