/* SPDX-License-Identifier: MIT */

/* The queues and the debug interfaces, as Microsoft's reference describes them. */

#include "support/api10_11.h"

#include <d3dcompiler.h>
#include <dxgidebug.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "capture.h"
#include "support/allocations.h"

#define SEVERITY(name) D3D11_MESSAGE_SEVERITY_##name
#define CATEGORY(name) D3D11_MESSAGE_CATEGORY_##name
#define ID(name)       D3D11_MESSAGE_ID_##name

#define QUEUE(...) CALL(queue, __VA_ARGS__)
#define DXGI(...)  CALL(dxgi, __VA_ARGS__)

#define IDS(...)                                                       \
   .NumIDs = COUNT(((int[]){__VA_ARGS__})), .pIDList = (void *)(int[]) \
   {                                                                   \
      __VA_ARGS__                                                      \
   }
#define SEVERITIES(one)                                 \
   .NumSeverities = 1, .pSeverityList = (void *)(int[]) \
   {                                                    \
      one                                               \
   }
#define ALLOW(...) (&(D3D11_INFO_QUEUE_FILTER){.AllowList = {__VA_ARGS__}})
#define DENY(...)  (&(D3D11_INFO_QUEUE_FILTER){.DenyList = {__VA_ARGS__}})

static ID3D11InfoQueue *queue;
static IDXGIInfoQueue *dxgi;

static HRESULT
create_device(UINT flags)
{
   return D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_WARP, NULL, flags, NULL, 0, D3D11_SDK_VERSION,
                            &rig.device, NULL, &rig.context);
}

static int
set_up(void **state)
{
   assert_ok(create_device(D3D11_CREATE_DEVICE_DEBUG));
   keep(rig.device);
   keep(rig.context);
   queue = keep(rig_query(rig.device, &IID_ID3D11InfoQueue));
   assert_ok(DXGIGetDebugInterface1(0, &IID_IDXGIInfoQueue, (void **)&dxgi));
   DXGI(ClearStoredMessages, DXGI_DEBUG_ALL);
   QUEUE(SetMuteDebugOutput, TRUE);
   return 0;
}

static int
tear_down(void **state)
{
   RELEASE(dxgi);
   return release_kept();
}

static const D3D11_MESSAGE *
message(UINT64 index)
{
   static D3D11_MESSAGE room[64];
   SIZE_T size_B = 0;

   assert_result(QUEUE(GetMessage, index, NULL, &size_B), S_FALSE);
   assert_in_range(size_B, sizeof(*room) + 1, sizeof(room));
   assert_ok(QUEUE(GetMessage, index, room, &size_B));
   assert_int_equal(room->DescriptionByteLength, strlen(room->pDescription) + 1);
   return room;
}

/* Identifiers 1 to 3, as an error, a warning and a warning. */
static void
add_three(void)
{
   for (int id = 1; id <= 3; id++)
      assert_ok(QUEUE(AddMessage, CATEGORY(EXECUTION),
                      id == 1 ? SEVERITY(ERROR) : SEVERITY(WARNING), id, "text"));
}

/* The digits of those identifiers that can then be retrieved. */
static int
passing(void)
{
   int digits = 0;

   QUEUE(ClearStoredMessages);
   add_three();
   for (UINT64 i = 0; i < QUEUE(GetNumStoredMessagesAllowedByRetrievalFilter); i++)
      digits = 10 * digits + message(i)->ID;
   return digits;
}

static void
a_message_names_the_call_and_the_object(void **state)
{
   ID3D11Buffer *buffer = new_buffer(D3D11_BIND_VERTEX_BUFFER);

   CALL(buffer, SetPrivateData, &WKPDID_D3DDebugObjectName, 4, "ring, with no zero");
   QUEUE(SetMuteDebugOutput, FALSE);
   capture_begin();
   CONTEXT(Unmap, (void *)buffer, 0);
   assert_non_null(strstr(capture_end(), "weft: ERROR: Unmap: buffer \"ring\": "));
   assert_int_equal(message(0)->ID, ID(RESOURCE_UNMAP_NOTMAPPED));

   CALL(buffer, SetPrivateData, &WKPDID_D3DDebugObjectName, 0, NULL);
   CALL(buffer, SetPrivateData, &WKPDID_D3DDebugObjectNameW, sizeof(L"größe"), L"größe");
   QUEUE(SetMuteDebugOutput, TRUE);
   capture_begin();
   CONTEXT(Unmap, (void *)buffer, 0);
   assert_string_equal(capture_end(), "");
   assert_non_null(strstr(message(1)->pDescription, "\"größe\""));
   assert_true(QUEUE(GetMuteDebugOutput));
}

/* As logs from Windows have them. */
static void
categories_and_severities_are_microsofts(void **state)
{
   void *texture = new_texture(4, RGBA8, 1, D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE);
   ID3D11ShaderResourceView *view = CREATE(CreateShaderResourceView, texture, NULL);

   rig.target_view = CREATE(CreateRenderTargetView, texture, NULL);
   CONTEXT(PSSetShaderResources, 0, 1, &view);
   rig_paint(&rig, rig.context, GREEN);
   assert_int_equal(rig_read(&rig, texture), GREEN);
   CONTEXT(IASetInputLayout, NULL);
   CONTEXT(RSSetViewports, 0, NULL);
   CONTEXT(Draw, 3, 0);

   static const int expected[][3] = {
      {9, CATEGORY(STATE_SETTING), SEVERITY(WARNING)},
      {7, CATEGORY(STATE_SETTING), SEVERITY(WARNING)},
      {349, CATEGORY(EXECUTION), SEVERITY(ERROR)},
      {384, CATEGORY(EXECUTION), SEVERITY(WARNING)},
   };

   assert_int_equal(QUEUE(GetNumStoredMessages), COUNT(expected));
   for (size_t i = 0; i < COUNT(expected); i++) {
      assert_int_equal(message(i)->ID, expected[i][0]);
      assert_int_equal(message(i)->Category, expected[i][1]);
      assert_int_equal(message(i)->Severity, expected[i][2]);
   }
}

static void
storage_filters_stack(void **state)
{
   const UINT depth = QUEUE(GetStorageFilterStackSize);

   assert_int_equal(passing(), 123);
   assert_ok(QUEUE(AddStorageFilterEntries, DENY(IDS(2))));
   assert_int_equal(passing(), 13);
   assert_ok(QUEUE(PushCopyOfStorageFilter));
   assert_ok(QUEUE(AddStorageFilterEntries, DENY(SEVERITIES(SEVERITY(ERROR)))));
   assert_int_equal(passing(), 3);
   assert_ok(QUEUE(PushEmptyStorageFilter));
   assert_int_equal(passing(), 123);
   assert_ok(QUEUE(PushStorageFilter, ALLOW(SEVERITIES(SEVERITY(WARNING)), IDS(1, 2))));
   assert_int_equal(passing(), 2);
   assert_int_equal(QUEUE(GetStorageFilterStackSize), depth + 3);
   for (int i = 0; i < 3; i++)
      QUEUE(PopStorageFilter);
   assert_int_equal(passing(), 13);
   QUEUE(ClearStorageFilter);
   assert_int_equal(passing(), 123);
   assert_int_equal(QUEUE(GetNumMessagesAllowedByStorageFilter), 15);
   assert_int_equal(QUEUE(GetNumMessagesDeniedByStorageFilter), 6);
   assert_result(QUEUE(PushStorageFilter, NULL), E_INVALIDARG);
   assert_result(QUEUE(AddStorageFilterEntries, DENY(.NumIDs = 1)), E_INVALIDARG);
}

static UINT64
notes_stored(void)
{
   QUEUE(ClearStoredMessages);
   CONTEXT(ClearRenderTargetView, new_target(4, 1), (FLOAT[4]){1e-40f});
   return QUEUE(GetNumStoredMessages);
}

static void
the_layers_notes_are_stored_only_on_request(void **state)
{
   assert_int_equal(notes_stored(), 0);
   assert_int_equal(DXGI(GetNumStoredMessages, DXGI_DEBUG_ALL), 0);
   assert_ok(QUEUE(AddStorageFilterEntries, DENY(IDS(1))));
   assert_ok(QUEUE(PushCopyOfStorageFilter));
   assert_int_equal(notes_stored(), 0);
   assert_ok(QUEUE(AddStorageFilterEntries, ALLOW(SEVERITIES(SEVERITY(INFO)))));
   assert_int_equal(notes_stored(), 1);
   QUEUE(PopStorageFilter);
   assert_ok(QUEUE(PushEmptyStorageFilter));
   assert_int_equal(notes_stored(), 1);
   QUEUE(PopStorageFilter);
   assert_int_equal(notes_stored(), 0);
   QUEUE(ClearStorageFilter);
   assert_int_equal(notes_stored(), 1);
}

static void
a_retrieval_filter_only_hides(void **state)
{
   D3D11_INFO_QUEUE_FILTER room[2];
   SIZE_T size_B = 0;

   assert_ok(QUEUE(PushRetrievalFilter, DENY(IDS(1, 3))));
   assert_int_equal(passing(), 2);
   assert_int_equal(QUEUE(GetNumStoredMessages), 3);
   assert_result(QUEUE(GetMessage, 1, NULL, &size_B), E_INVALIDARG);

   assert_true(SUCCEEDED(QUEUE(GetRetrievalFilter, NULL, &size_B)));
   assert_result(QUEUE(GetRetrievalFilter, room, &(SIZE_T){size_B - 1}), E_INVALIDARG);
   assert_ok(QUEUE(GetRetrievalFilter, room, &size_B));
   assert_true(room->DenyList.NumIDs == 2 && room->DenyList.pIDList[1] == 3 &&
               !room->AllowList.NumIDs);
   QUEUE(PopRetrievalFilter);
   assert_int_equal(message(0)->ID, 1);
}

static void
the_limit_pushes_old_messages_out(void **state)
{
   assert_int_equal(QUEUE(GetMessageCountLimit), D3D11_INFO_QUEUE_DEFAULT_MESSAGE_COUNT_LIMIT);
   assert_ok(QUEUE(SetMessageCountLimit, 2));
   assert_int_equal(passing(), 23);
   assert_int_equal(QUEUE(GetNumMessagesDiscardedByMessageCountLimit), 1);
   assert_ok(QUEUE(SetMessageCountLimit, -1));
   for (int i = 0; i < 1000; i++)
      add_three();
   assert_int_equal(QUEUE(GetNumStoredMessages), 3002);
   assert_int_equal(message(3001)->ID, 3);
   assert_result(QUEUE(GetMessage, 0, &(D3D11_MESSAGE){0}, &(SIZE_T){sizeof(D3D11_MESSAGE)}),
                 E_INVALIDARG);
}

static volatile sig_atomic_t traps;

static void
count_trap(int signal)
{
   traps++;
}

static void
a_break_traps_unless_the_message_is_denied(void **state)
{
   signal(SIGTRAP, count_trap);
   assert_ok(QUEUE(SetBreakOnSeverity, SEVERITY(WARNING), TRUE));
   add_three();
   assert_int_equal(traps, 2);
   assert_ok(QUEUE(SetBreakOnSeverity, SEVERITY(WARNING), FALSE));
   assert_ok(QUEUE(SetBreakOnID, 1, TRUE));
   add_three();
   assert_int_equal(traps, 3);
   assert_ok(QUEUE(SetBreakOnCategory, CATEGORY(EXECUTION), TRUE));
   assert_ok(QUEUE(PushStorageFilter, DENY(IDS(1))));
   add_three();
   assert_int_equal(traps, 5);
   assert_true(QUEUE(GetBreakOnID, 1) && QUEUE(GetBreakOnCategory, CATEGORY(EXECUTION)));
   assert_false(QUEUE(GetBreakOnID, 2) || QUEUE(GetBreakOnSeverity, SEVERITY(WARNING)));
   signal(SIGTRAP, SIG_DFL);
}

static void
dxgi_keeps_each_producers_messages(void **state)
{
   DXGI_INFO_QUEUE_MESSAGE room[8];

   DXGI(SetMuteDebugOutput, DXGI_DEBUG_ALL, TRUE);
   assert_ok(DXGI(AddApplicationMessage, DXGI_INFO_QUEUE_MESSAGE_SEVERITY_INFO, "100%s mine"));
   add_three();
   assert_ok(DXGI(PushDenyAllStorageFilter, DXGI_DEBUG_DX));
   add_three();
   DXGI(PopStorageFilter, DXGI_DEBUG_DX);
   DXGI(SetMuteDebugOutput, DXGI_DEBUG_ALL, FALSE);

   assert_int_equal(DXGI(GetNumStoredMessages, DXGI_DEBUG_ALL), 4);
   assert_int_equal(DXGI(GetNumStoredMessages, DXGI_DEBUG_D3D11), 3);
   assert_int_equal(DXGI(GetNumStoredMessages, DXGI_DEBUG_DXGI), 0);
   assert_ok(DXGI(GetMessage, DXGI_DEBUG_ALL, 0, room, &(SIZE_T){sizeof(room)}));
   assert_string_equal(room->pDescription, "100%s mine");
   assert_true(IsEqualGUID(&room->Producer, &DXGI_DEBUG_APP));
   assert_ok(DXGI(GetMessage, DXGI_DEBUG_ALL, 3, room, &(SIZE_T){sizeof(room)}));
   assert_true(IsEqualGUID(&room->Producer, &DXGI_DEBUG_D3D11) && room->ID == 3);
}

static void
direct3d_10_has_twins(void **state)
{
   ID3D10Device *device;
   D3D10_MESSAGE room[16];

   assert_ok(D3D10CreateDevice(NULL, D3D10_DRIVER_TYPE_WARP, NULL, D3D10_CREATE_DEVICE_DEBUG,
                               D3D10_SDK_VERSION, &device));
   keep(device);

   ID3D10InfoQueue *own = keep(rig_query(device, &IID_ID3D10InfoQueue));
   ID3D10Debug *debug = keep(rig_query(device, &IID_ID3D10Debug));

   CALL(own, SetMuteDebugOutput, TRUE);
   CALL(device, Draw, 3, 0);
   assert_ok(CALL(debug, Validate));
   assert_int_equal(CALL(own, GetNumStoredMessages), 2);
   assert_ok(CALL(own, GetMessage, 0, room, &(SIZE_T){sizeof(room)}));
   assert_int_equal(room->ID, D3D10_MESSAGE_ID_DEVICE_DRAW_VERTEX_SHADER_NOT_SET);
   assert_int_equal(QUEUE(GetNumStoredMessages), 0);
}

static void
the_feature_mask_presents_after_each_clear(void **state)
{
   const UINT mask = D3D11_DEBUG_FEATURE_FLUSH_PER_RENDER_OP |
                     D3D11_DEBUG_FEATURE_FINISH_PER_RENDER_OP |
                     D3D11_DEBUG_FEATURE_PRESENT_PER_RENDER_OP;
   ID3D11Debug *debug = keep(rig_query(rig.device, &IID_ID3D11Debug));
   IDXGISwapChain *chain = new_chain(DXGI_SWAP_EFFECT_DISCARD), *got;
   UINT presents;

   assert_ok(CALL(debug, SetSwapChain, chain));
   assert_ok(CALL(debug, GetSwapChain, &got));
   assert_ptr_equal(keep(got), chain);
   assert_ok(CALL(debug, SetFeatureMask, mask));
   assert_ok(CALL(debug, SetPresentPerRenderOpDelay, 1));
   assert_true(CALL(debug, GetFeatureMask) == mask && CALL(debug, GetPresentPerRenderOpDelay) == 1);
   CONTEXT(ClearRenderTargetView, new_target(4, 1), (FLOAT[4]){0});
   assert_ok(CALL(chain, GetLastPresentCount, &presents));
   assert_int_equal(presents, 1);
   assert_int_equal(QUEUE(GetNumStoredMessages), 0);
}

static void
a_device_without_the_flag_has_no_layer(void **state)
{
   void *none;

   assert_ok(create_device(0));
   keep(rig.device);
   keep(rig.context);
   assert_result(DEVICE(QueryInterface, &IID_ID3D11InfoQueue, &none), E_NOINTERFACE);
   assert_result(DEVICE(QueryInterface, &IID_ID3D11Debug, &none), E_NOINTERFACE);
   capture_begin();
   CONTEXT(Draw, 3, 0);
   DEVICE(CreateBuffer, NULL, NULL, NULL);
   assert_string_equal(capture_end(), "");
   assert_int_equal(DXGI(GetNumStoredMessages, DXGI_DEBUG_ALL), 0);
}

static void
a_device_without_the_layer_hides_no_message_of_others(void **state)
{
   const D3D11_TEXTURE2D_DESC desc = {4,
                                      4,
                                      1,
                                      1,
                                      RGBA8,
                                      {1},
                                      .BindFlags = D3D11_BIND_SHADER_RESOURCE,
                                      .MiscFlags = D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX};
   IDXGIKeyedMutex *mutex =
      keep(rig_query(CREATE(CreateTexture2D, &desc, NULL), &IID_IDXGIKeyedMutex));
   IDXGISwapChain *chain = new_chain(DXGI_SWAP_EFFECT_DISCARD);

   assert_ok(create_device(0));
   keep(rig.device);
   keep(rig.context);
   assert_result(CALL(mutex, ReleaseSync, 0), DXGI_ERROR_INVALID_CALL);
   assert_non_null(strstr(message(0)->pDescription, "ReleaseSync: 2D texture #"));
   assert_result(CALL(chain, ResizeBuffers, 0, 4, 4, DXGI_FORMAT_R32_FLOAT, 0), E_INVALIDARG);
   assert_int_equal(DXGI(GetNumStoredMessages, DXGI_DEBUG_DXGI), 1);
}

static void
what_the_compiler_refuses_is_no_message(void **state)
{
   ID3DBlob *code = NULL;

   assert_true(FAILED(D3DCompile("?", 1, NULL, NULL, NULL, "main", "ps_4_0", 0, 0, &code, NULL)));
   assert_true(FAILED(D3DReadFileToBlob(L"no such cache", &code)));
   assert_int_equal(DXGI(GetNumStoredMessages, DXGI_DEBUG_ALL), 0);
}

/* What this program does when it is given an argument. The device stays reachable. */
static int
draw_and_leak(void)
{
   create_device(0);
   CALL(rig.device, SetPrivateData, &WKPDID_D3DDebugObjectName, 4, "lost");
   CONTEXT(Draw, 3, 0);
   return 0;
}

static void
the_variable_forces_the_layer_and_leaks_show_at_exit(void **state)
{
   int status;

   capture_begin();
   if (!fork()) {
      setenv("WEFT_DEBUG", "layer", true);
      execl("/proc/self/exe", "test_queues", "leak", NULL);
      _exit(1);
   }
   wait(&status);

   const char *text = capture_end();

   assert_non_null(strstr(text, "#341: DEVICE_DRAW_VERTEX_SHADER_NOT_SET]"));
   assert_non_null(strstr(text, "WARNING: at exit: device \"lost\": is alive"));
}

/* Whatever fails, fails for lack of memory. */
static bool
works(HRESULT result)
{
   assert_true(result == S_OK || (result == E_OUTOFMEMORY && allocation_has_failed()));
   return result == S_OK;
}

static void
use_the_layer(void *code)
{
   const D3D11_BUFFER_DESC desc = {16, D3D11_USAGE_DYNAMIC, D3D11_BIND_VERTEX_BUFFER,
                                   D3D11_CPU_ACCESS_WRITE};
   const D3D11_INPUT_ELEMENT_DESC element = {"TEXCOORD", 0, RGBA8};
   const struct shader_code *vertex = code;
   D3D11_MAPPED_SUBRESOURCE mapped;
   void *made, *buffer;

   if (!works(create_device(D3D11_CREATE_DEVICE_DEBUG)))
      return;
   keep(rig.device);
   keep(rig.context);
   queue = keep(rig_query(rig.device, &IID_ID3D11InfoQueue));
   works(QUEUE(PushStorageFilter, DENY(IDS(1))));
   works(QUEUE(PushCopyOfStorageFilter));
   works(QUEUE(AddRetrievalFilterEntries, DENY(IDS(1))));
   works(QUEUE(SetBreakOnID, 1, TRUE));
   if (works(QUEUE(AddApplicationMessage, SEVERITY(INFO), "text")))
      works(QUEUE(GetMessage, 0, (D3D11_MESSAGE[32]){0}, &(SIZE_T){32 * sizeof(D3D11_MESSAGE)}));
   if (works(DEVICE(CreateVertexShader, vertex->tokens, vertex->count * 4, NULL, (void *)&made)))
      CONTEXT(VSSetShader, keep(made), NULL, 0);
   if (works(
          DEVICE(CreateInputLayout, &element, 1, vertex->tokens, vertex->count * 4, (void *)&made)))
      CONTEXT(IASetInputLayout, keep(made));
   CONTEXT(Draw, 3, 0);
   if (works(DEVICE(CreateBuffer, &desc, NULL, (void *)&buffer))) {
      works(CALL((ID3D11Buffer *)buffer, SetPrivateData, &WKPDID_D3DDebugObjectName, 4, "ring"));
      works(CONTEXT(Map, keep(buffer), 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped));
      CONTEXT(Unmap, buffer, 1);
      if (works(DEVICE(CreateDeferredContext, 0, &rig.context))) {
         keep(rig.context);
         works(CONTEXT(Map, buffer, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped));
      }
   }
   assert_int_equal(release_kept(), 0);
}

static void
any_allocation_may_fail(void **state)
{
   static struct shader_code code;

   code = rig_assemble(rig_vertex_shader);
   assert_ok(DXGIGetDebugInterface1(0, &IID_IDXGIInfoQueue, (void **)&dxgi));
   DXGI(SetMuteDebugOutput, DXGI_DEBUG_ALL, TRUE);
   use_the_layer(&code);
   fail_each_allocation(use_the_layer, &code);
}

#define OWN_CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int
main(int count, char **arguments)
{
   const struct CMUnitTest tests[] = {
      OWN_CASE(a_message_names_the_call_and_the_object),
      OWN_CASE(categories_and_severities_are_microsofts),
      OWN_CASE(storage_filters_stack),
      OWN_CASE(the_layers_notes_are_stored_only_on_request),
      OWN_CASE(a_retrieval_filter_only_hides),
      OWN_CASE(the_limit_pushes_old_messages_out),
      OWN_CASE(a_break_traps_unless_the_message_is_denied),
      OWN_CASE(dxgi_keeps_each_producers_messages),
      OWN_CASE(direct3d_10_has_twins),
      OWN_CASE(the_feature_mask_presents_after_each_clear),
      OWN_CASE(a_device_without_the_flag_has_no_layer),
      OWN_CASE(a_device_without_the_layer_hides_no_message_of_others),
      OWN_CASE(what_the_compiler_refuses_is_no_message),
      cmocka_unit_test(the_variable_forces_the_layer_and_leaks_show_at_exit),
      cmocka_unit_test(any_allocation_may_fail),
   };

   return count > 1 ? draw_and_leak() : cmocka_run_group_tests(tests, NULL, NULL);
}
