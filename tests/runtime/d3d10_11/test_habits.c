/* SPDX-License-Identifier: MIT */

/* What real programs do, and what Windows makes of it. */

#include "support/api10_11.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "weft/runtime.h"

static void
a_draw_past_a_limit_removes_the_device(void **state)
{
   IDXGISwapChain *chain = new_chain(DXGI_SWAP_EFFECT_DISCARD);
   void *event = CREATE(CreateQuery, &(D3D11_QUERY_DESC){D3D11_QUERY_EVENT});
   void *staging = CREATE(
      CreateBuffer, (&(D3D11_BUFFER_DESC){4, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ}), NULL);
   const int saved = dup(STDERR_FILENO), file = memfd_create("stderr", 0);
   D3D11_MAPPED_SUBRESOURCE mapped;
   char text[256] = "";

   dup2(file, STDERR_FILENO);
   CONTEXT(DrawInstanced, 3, 1 << 28, 0, 0);
   assert_result(CONTEXT(Map, staging, 0, D3D11_MAP_READ, 0, &mapped), DXGI_ERROR_DEVICE_REMOVED);
   dup2(saved, STDERR_FILENO);
   assert_true(pread(file, text, sizeof(text) - 1, 0) > 0);
   close(file);
   close(saved);
   assert_non_null(strstr(text, "DrawInstanced: the device was removed: 268435456 instances"));

   CONTEXT(End, event);
   assert_result(DEVICE(GetDeviceRemovedReason), DXGI_ERROR_DRIVER_INTERNAL_ERROR);
   assert_result(CONTEXT(GetData, event, NULL, 0, 0), DXGI_ERROR_DEVICE_REMOVED);
   assert_result(CALL(chain, Present, 0, 0), DXGI_ERROR_DEVICE_REMOVED);
   assert_result(CALL(chain, Present, 0, DXGI_PRESENT_TEST), DXGI_ERROR_DEVICE_REMOVED);
}

static void
draws_of_nothing_do_no_harm(void **state)
{
   void *predicate = CREATE(CreatePredicate, &(D3D11_QUERY_DESC){D3D11_QUERY_OCCLUSION_PREDICATE});

   set_green(rig.context);
   CONTEXT(Begin, predicate);
   CONTEXT(Draw, 2, 0);
   CONTEXT(Draw, 3, UINT32_MAX - 1);
   CONTEXT(DrawInstanced, UINT32_MAX, 0, 0, 0);
   CONTEXT(DrawIndexed, 3, 0, 0); /* with no index buffer, so one vertex three times */
   CONTEXT(Dispatch, 65535, 65535, 0);
   CONTEXT(End, predicate);
   CONTEXT(SetPredication, predicate, FALSE);
   CONTEXT(DrawInstanced, 3, UINT32_MAX, 0, 0);
   CONTEXT(SetPredication, NULL, FALSE);
   assert_int_equal(rig_read(&rig, rig.target), BLUE);
   expect_green_draw();
}

static void
a_resolve_of_one_sample_copies(void **state)
{
   void *copy = new_texture(RIG_SIZE, RGBA8, 1, D3D11_BIND_SHADER_RESOURCE);

   CONTEXT(ResolveSubresource, copy, 0, (void *)rig.target, 0, RGBA8);
   assert_int_equal(rig_read(&rig, copy), BLUE);
}

static void
constants_that_stay_mapped(void **state)
{
   D3D11_MAPPED_SUBRESOURCE mapped;
   ID3D11Buffer *buffer;

   CONTEXT(PSGetConstantBuffers, 0, 1, &buffer);
   assert_ok(CONTEXT(Map, keep(buffer), 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped));
   for (int blue = 0; blue < 2; blue++) {
      memcpy(mapped.pData, (FLOAT[]){0, (FLOAT)!blue, (FLOAT)blue, 1}, 16);
      CONTEXT(Draw, 3, 0);
      assert_int_equal(rig_read(&rig, rig.target), blue ? BLUE : GREEN);
   }
   CONTEXT(Unmap, (void *)buffer, 0);
}

static void
run_list(ID3D11DeviceContext *deferred)
{
   ID3D11CommandList *list;

   assert_ok(CALL(deferred, FinishCommandList, FALSE, &list));
   CONTEXT(ExecuteCommandList, list, TRUE);
   RELEASE(list);
}

static void
a_query_ends_with_its_list(void **state)
{
   void *query = CREATE(CreateQuery, &(D3D11_QUERY_DESC){D3D11_QUERY_OCCLUSION});
   ID3D11DeviceContext *deferred = CREATE(CreateDeferredContext, 0);
   UINT64 pixels;

   CALL(deferred, Begin, query);
   rig_paint(&rig, deferred, GREEN);
   run_list(deferred);
   expect_green_draw();
   assert_ok(CONTEXT(GetData, query, &pixels, sizeof(pixels), 0));
   assert_int_equal(pixels, RIG_SIZE * RIG_SIZE);
}

static void
what_a_list_leaves_unwritten_is_zero(void **state)
{
   const D3D11_TEXTURE2D_DESC desc = {4,
                                      4,
                                      1,
                                      1,
                                      RGBA8,
                                      {1},
                                      D3D11_USAGE_DYNAMIC,
                                      D3D11_BIND_SHADER_RESOURCE,
                                      D3D11_CPU_ACCESS_WRITE};
   void *texture = CREATE(CreateTexture2D, &desc, NULL);
   ID3D11DeviceContext *deferred = CREATE(CreateDeferredContext, 0);
   D3D11_MAPPED_SUBRESOURCE mapped;

   assert_ok(
      CONTEXT(Map, texture, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped)); /* and never unmapped */

   /* The first list's memory is free for the second. */
   for (int i = 0; i < 2; i++) {
      assert_ok(CALL(deferred, Map, texture, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped));
      if (!i)
         memset(mapped.pData, 0xff, mapped.DepthPitch);
      run_list(deferred);
      assert_int_equal(rig_read(&rig, texture), i ? 0 : UINT32_MAX);
   }
}

static void
flags_for_what_is_missing(void **state)
{
   const D3D11_TEXTURE2D_DESC desc = {
      4, 4, 1, 1, RGBA8, {1}, .MiscFlags = D3D11_RESOURCE_MISC_SHARED_NTHANDLE};
   static const UINT flags[] = {D3D11_CREATE_DEVICE_VIDEO_SUPPORT, D3D11_CREATE_DEVICE_DEBUGGABLE};

   for (int i = 0; i < 2; i++) {
      assert_result(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_WARP, NULL, flags[i], NULL, 0,
                                      D3D11_SDK_VERSION, NULL, NULL, NULL),
                    DXGI_ERROR_UNSUPPORTED);
   }
   assert_result(DEVICE(CreateTexture2D, &desc, NULL, NULL), E_INVALIDARG);
   assert_result(DEVICE(CheckFormatSupport, 200, &(UINT){0}), E_FAIL);
   expect_green_draw();
}

static void
frame_statistics(void **state)
{
   IDXGISwapChain *flips = new_chain(DXGI_SWAP_EFFECT_FLIP_DISCARD);
   IDXGISwapChain *copies = new_chain(DXGI_SWAP_EFFECT_DISCARD);
   DXGI_FRAME_STATISTICS first, second;

   assert_result(CALL(flips, GetFrameStatistics, &first), DXGI_ERROR_FRAME_STATISTICS_DISJOINT);
   assert_ok(CALL(flips, Present, 1, 0));
   assert_ok(CALL(flips, GetFrameStatistics, &first));
   assert_ok(CALL(flips, Present, 9, DXGI_PRESENT_TEST));
   assert_ok(CALL(flips, Present, 2, 0));
   assert_ok(CALL(flips, GetFrameStatistics, &second));
   assert_int_equal(second.PresentCount, 2);
   assert_int_equal(second.PresentRefreshCount, first.PresentRefreshCount + 2);
   assert_true(second.SyncQPCTime.QuadPart > first.SyncQPCTime.QuadPart);

   assert_ok(CALL(copies, Present, 1, 0));
   assert_result(CALL(copies, GetFrameStatistics, &first), DXGI_ERROR_INVALID_CALL);
}

static void
a_dynamic_buffer_is_mapped_again_with_no_unmap(void **state)
{
   D3D11_MAPPED_SUBRESOURCE mapped;
   ID3D11Buffer *buffer;

   CONTEXT(PSGetConstantBuffers, 0, 1, &buffer);
   assert_ok(CONTEXT(Map, keep(buffer), 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped));
   assert_ok(CONTEXT(Map, (void *)buffer, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped));
   memcpy(mapped.pData, (FLOAT[]){0, 1, 0, 1}, 16);
   CONTEXT(Unmap, (void *)buffer, 0);
   CONTEXT(Draw, 3, 0);
   assert_int_equal(rig_read(&rig, rig.target), GREEN);
}

static void
blend_states_that_windows_refuses(void **state)
{
   D3D11_BLEND_DESC desc = {.RenderTarget[0] = {FALSE, D3D11_BLEND_SRC_COLOR, D3D11_BLEND_ONE,
                                                D3D11_BLEND_OP_ADD, D3D11_BLEND_SRC_COLOR,
                                                D3D11_BLEND_ONE, D3D11_BLEND_OP_ADD, 0xf}};

   assert_result(DEVICE(CreateBlendState, &desc, NULL), S_FALSE);
   desc.RenderTarget[0].BlendEnable = TRUE;
   assert_result(DEVICE(CreateBlendState, &desc, NULL), E_INVALIDARG);
   desc.RenderTarget[0] = (D3D11_RENDER_TARGET_BLEND_DESC){.RenderTargetWriteMask = 0xff};
   assert_result(DEVICE(CreateBlendState, &desc, NULL), E_INVALIDARG);
}

static uint32_t
first_texel_of_row(void *texture, UINT y)
{
   CONTEXT(CopySubresourceRegion, (void *)rig.target, 0, 0, 0, 0, texture, 0,
           (&(D3D11_BOX){0, y, 0, 1, y + 1, 1}));
   return rig_read(&rig, rig.target);
}

static void
a_frame_is_completed_around_its_dirty_rectangles(void **state)
{
   static const uint32_t rows[2][RIG_SIZE][RIG_SIZE] = {{{1}, {2}, {3}, {4}}, {{5}, {6}, {7}, {8}}};
   IDXGISwapChain1 *chain = new_chain(DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL);
   void *predicate = CREATE(CreatePredicate, &(D3D11_QUERY_DESC){D3D11_QUERY_OCCLUSION_PREDICATE});
   DXGI_PRESENT_PARAMETERS parameters = {1, &(RECT){0, 3, 4, 4}, &(RECT){0, 1, 4, 3},
                                         &(POINT){0, -1}};
   void *back, *front;

   assert_ok(CALL(chain, GetBuffer, 0, &IID_ID3D11Resource, &back));
   assert_ok(CALL(chain, GetBuffer, 1, &IID_ID3D11Resource, &front));
   keep(front);
   CONTEXT(UpdateSubresource, keep(back), 0, NULL, rows[0], sizeof(rows[0][0]), 0);
   assert_ok(CALL(chain, Present, 0, 0));
   CONTEXT(UpdateSubresource, back, 0, NULL, rows[1], sizeof(rows[0][0]), 0);
   CONTEXT(End, predicate);
   CONTEXT(SetPredication, predicate, FALSE);
   assert_ok(CALL(chain, Present1, 0, 0, &parameters));
   CONTEXT(UpdateSubresource, back, 0, NULL, rows[1], sizeof(rows[0][0]), 0);
   CONTEXT(SetPredication, NULL, FALSE);

   for (UINT y = 0; y < RIG_SIZE; y++) {
      assert_int_equal(first_texel_of_row(front, y), ((uint32_t[]){1, 3, 4, 8})[y]);
      assert_int_equal(first_texel_of_row(back, y), y + 1);
   }
   parameters.pScrollOffset->y = -2;
   assert_result(CALL(chain, Present1, 0, 0, &parameters), DXGI_ERROR_INVALID_CALL);
}

/* test_capture.py runs this in Turkish too, where I is not the capital of i. */
static void
names_match_in_any_case_and_locale(void **state)
{
   const D3D11_INPUT_ELEMENT_DESC element = {"position", 0, DXGI_FORMAT_R32G32B32A32_FLOAT};

   assert_non_null(setlocale(LC_CTYPE, getenv("LOCPATH") ? "" : "C"));

   const struct shader_code code =
      rig_assemble("// Input signature:\n//\n"
                   "// Name Index Mask Register SysValue Format Used\n"
                   "// ---- ----- ---- -------- -------- ------ ----\n"
                   "// POSITION 0 xyzw 0 NONE float xyzw\n//\n"
                   "vs_4_0\ndcl_input v0\ndcl_output_siv o0, position\n"
                   "mov o0, v0\nret\n");
   void *older = weft_runtime_assemble("VS_2_0\nDEFI I0, 1, 0, 0, 0\n", NULL);

   CREATE(CreateInputLayout, &element, 1, code.tokens, code.count * sizeof(*code.tokens));
   assert_non_null(older);
   free(older);
   free(code.tokens);
   setlocale(LC_CTYPE, "C");
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      CASE(a_draw_past_a_limit_removes_the_device),
      CASE(draws_of_nothing_do_no_harm),
      CASE(a_resolve_of_one_sample_copies),
      CASE(constants_that_stay_mapped),
      CASE(a_query_ends_with_its_list),
      CASE(what_a_list_leaves_unwritten_is_zero),
      CASE(flags_for_what_is_missing),
      CASE(frame_statistics),
      CASE(a_dynamic_buffer_is_mapped_again_with_no_unmap),
      CASE(blend_states_that_windows_refuses),
      CASE(a_frame_is_completed_around_its_dirty_rectangles),
      CASE(names_match_in_any_case_and_locale),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
