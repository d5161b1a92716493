/* SPDX-License-Identifier: MIT */

/* Each way in which Direct3D 11 lets threads work together. */

#include "support/api10_11.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

#define THREADS 4
#define ROUNDS  8

struct worker {
   pthread_t thread;
   UINT index;
   const struct rig *rig;
   HANDLE shared;
   ID3D11CommandList *list;
};

static void
start(struct worker workers[THREADS], void *(*work)(void *), const struct rig *rig, HANDLE shared)
{
   for (UINT i = 0; i < THREADS; i++) {
      workers[i] = (struct worker){.index = i, .rig = rig, .shared = shared};
      assert_int_equal(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
   }
}

static void
join(struct worker workers[THREADS])
{
   for (UINT i = 0; i < THREADS; i++)
      pthread_join(workers[i].thread, NULL);
}

/* The threads ask for the same samplers, of which the device keeps one each. */
static void *
create_and_release(void *argument)
{
   const struct worker *worker = argument;
   ID3D11Device *device = worker->rig->device;

   for (UINT i = 0; i < 40 * ROUNDS; i++) {
      const D3D11_SAMPLER_DESC desc = {.AddressU = 1 + i % 2, .AddressV = 1, .AddressW = 1};
      ID3D11Texture2D *texture = rig_texture(worker->rig, 2, D3D11_BIND_SHADER_RESOURCE, 0, NULL);
      ID3D11SamplerState *sampler, *again;
      ID3D11ShaderResourceView *view;

      assert_ok(ID3D11Device_CreateSamplerState(device, &desc, &sampler));
      assert_ok(ID3D11Device_CreateSamplerState(device, &desc, &again));
      assert_ptr_equal(sampler, again);
      assert_ok(ID3D11SamplerState_SetPrivateData(sampler, &IID_IUnknown, sizeof(i), &i));
      assert_ok(
         ID3D11Device_CreateShaderResourceView(device, (ID3D11Resource *)texture, NULL, &view));
      RELEASE(texture);
      RELEASE(view);
      RELEASE(sampler);
      RELEASE(again);
   }
   return NULL;
}

static void
objects_come_and_go_while_the_context_draws(void **state)
{
   struct rig rig = rig_open();
   struct worker workers[THREADS];

   start(workers, create_and_release, &rig, NULL);
   for (UINT i = 0; i < ROUNDS; i++) {
      rig_paint(&rig, rig.context, GREEN + i);
      assert_int_equal(rig_read(&rig, rig.target), GREEN + i);
   }
   join(workers);
   rig_close(&rig);
}

static void *
record(void *argument)
{
   struct worker *worker = argument;
   ID3D11DeviceContext *deferred;

   assert_ok(ID3D11Device_CreateDeferredContext(worker->rig->device, 0, &deferred));
   rig_paint(worker->rig, deferred, BLUE + worker->index);
   assert_ok(ID3D11DeviceContext_FinishCommandList(deferred, FALSE, &worker->list));
   RELEASE(deferred);
   return NULL;
}

static void
lists_are_recorded_while_the_context_draws(void **state)
{
   struct rig rig = rig_open();
   struct worker workers[THREADS];

   start(workers, record, &rig, NULL);
   rig_paint(&rig, rig.context, GREEN);
   assert_int_equal(rig_read(&rig, rig.target), GREEN);
   join(workers);

   for (UINT i = 0; i < THREADS; i++) {
      ID3D11DeviceContext_ExecuteCommandList(rig.context, workers[i].list, FALSE);
      RELEASE(workers[i].list);
      assert_int_equal(rig_read(&rig, rig.target), BLUE + i);
   }
   rig_close(&rig);
}

static void
store(const struct rig *rig, ID3D11Texture2D *texture, uint32_t texel)
{
   ID3D11DeviceContext_UpdateSubresource(rig->context, (ID3D11Resource *)texture, 0, NULL, &texel,
                                         0, 0);
}

static void *
count_on_one_context(void *argument)
{
   const struct rig *rig = ((const struct worker *)argument)->rig;
   ID3D11Multithread *protection = rig_query(rig->context, &IID_ID3D11Multithread);

   for (UINT i = 0; i < ROUNDS; i++) {
      ID3D11DeviceContext_OMSetRenderTargets(rig->context, i % 2, &rig->target_view, NULL);

      ID3D11Multithread_Enter(protection);
      const float next[4] = {(rig_read(rig, rig->target) + 1) / 255.0f};

      ID3D11DeviceContext_ClearRenderTargetView(rig->context, rig->target_view, next);
      ID3D11Multithread_Leave(protection);
   }
   RELEASE(protection);
   return NULL;
}

static void
a_protected_context_serves_every_thread(void **state)
{
   struct rig rig = rig_open();
   ID3D11Multithread *protection = rig_query(rig.device, &IID_ID3D11Multithread);
   struct worker workers[THREADS];

   assert_false(ID3D11Multithread_SetMultithreadProtected(protection, TRUE));
   start(workers, count_on_one_context, &rig, NULL);
   join(workers);
   assert_int_equal(rig_read(&rig, rig.target), THREADS * ROUNDS);
   RELEASE(protection);
   rig_close(&rig);
}

static void *
trim(void *device)
{
   IDXGIDevice3_Trim((IDXGIDevice3 *)device);
   return NULL;
}

/* It flushes the immediate context, which another thread has to itself between Enter and Leave. */
static void
trim_waits_for_a_protected_context(void **state)
{
   struct rig rig = rig_open();
   ID3D11Multithread *protection = rig_query(rig.device, &IID_ID3D11Multithread);
   IDXGIDevice3 *device = rig_query(rig.device, &IID_IDXGIDevice3);
   pthread_t thread;

   ID3D11Multithread_SetMultithreadProtected(protection, TRUE);
   ID3D11Multithread_Enter(protection);
   assert_int_equal(pthread_create(&thread, NULL, trim, device), 0);
   nanosleep(&(struct timespec){.tv_nsec = 200 * 1000 * 1000}, NULL);
   assert_int_equal(pthread_tryjoin_np(thread, NULL), EBUSY);
   ID3D11Multithread_Leave(protection);
   assert_int_equal(pthread_join(thread, NULL), 0);
   RELEASE(device);
   RELEASE(protection);
   rig_close(&rig);
}

/* The key is the count, so the threads take turns. */
static void *
count_on_own_device(void *argument)
{
   const struct worker *worker = argument;
   struct rig rig = rig_open();
   ID3D11Texture2D *texture;

   assert_ok(ID3D11Device_OpenSharedResource(rig.device, worker->shared, &IID_ID3D11Texture2D,
                                             (void **)&texture));

   IDXGIKeyedMutex *mutex = rig_query(texture, &IID_IDXGIKeyedMutex);

   for (UINT key = worker->index; key < THREADS * ROUNDS; key += THREADS) {
      assert_ok(IDXGIKeyedMutex_AcquireSync(mutex, key, INFINITE));
      store(&rig, texture, rig_read(&rig, texture) + 1);
      assert_ok(IDXGIKeyedMutex_ReleaseSync(mutex, key + 1));
   }
   RELEASE(mutex);
   RELEASE(texture);
   rig_close(&rig);
   return NULL;
}

static void
a_keyed_mutex_orders_the_devices_of_several_threads(void **state)
{
   struct rig rig = rig_open();
   ID3D11Texture2D *texture =
      rig_texture(&rig, 1, D3D11_BIND_SHADER_RESOURCE, D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX, NULL);
   IDXGIResource *resource = rig_query(texture, &IID_IDXGIResource);
   IDXGIKeyedMutex *mutex = rig_query(texture, &IID_IDXGIKeyedMutex);
   struct worker workers[THREADS];
   HANDLE handle;

   assert_ok(IDXGIResource_GetSharedHandle(resource, &handle));
   start(workers, count_on_own_device, NULL, handle);
   assert_ok(IDXGIKeyedMutex_AcquireSync(mutex, (UINT64)THREADS * ROUNDS, INFINITE));
   assert_int_equal(rig_read(&rig, texture), THREADS * ROUNDS);
   join(workers);
   RELEASE(mutex);
   RELEASE(resource);
   RELEASE(texture);
   rig_close(&rig);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(objects_come_and_go_while_the_context_draws),
      cmocka_unit_test(lists_are_recorded_while_the_context_draws),
      cmocka_unit_test(a_protected_context_serves_every_thread),
      cmocka_unit_test(trim_waits_for_a_protected_context),
      cmocka_unit_test(a_keyed_mutex_orders_the_devices_of_several_threads),
   };

   /* cmocka cannot return to its runner from another thread. */
   setenv("CMOCKA_TEST_ABORT", "1", true);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
