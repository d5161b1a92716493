/* SPDX-License-Identifier: MIT */

/*
 * Reading, printing, replaying, explaining and writing a page, with each allocation failing in
 * turn: test_replay BINARY TEXT D3D11 D3D9, of which the last two draw.
 */

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "inspect/fragment.h"
#include "inspect/page/page.h"
#include "inspect/trim_plan.h"
#include "inspect/vertices.h"
#include "support/allocations.h"
#include "trace/print.h"
#include "trace/reader.h"
#include "trace/replay.h"
#include "util/ralloc.h"

#define BINARY_CALLS 6

/* Each is short, since every attempt starts again, and has all that its rules allocate for. */
static const char d3d10[] =
   "weft-trace 1 OpenAdapter10(pOpenData = {Interface = 0xa0001, hAdapter = @a})"
   "d3d10.CreateDevice(hAdapter = @a, pCreateData = {Interface = 0xa0001, hDrvDevice = @d})"
   "d3d10.CreateResource(hDevice = @d, hResource = @r, pCreateResource = {"
   "   ResourceDimension = texture2d, Format = r8_unorm, MiscFlags = shared, MipLevels = 1,"
   "   pMipInfoList = [{TexelWidth = 1, TexelHeight = 1, TexelDepth = 1}], ArraySize = 1,"
   "   SampleDesc = {Count = 1}, BindFlags = shader_resource})"
   "trace.Share(hDevice = @d, hResource = @r)"
   "d3d10.OpenResource(hDevice = @d, hResource = @s, pOpenResource = {})"
   "d3d10.CreatePixelShader(hDevice = @d, hShader = @p, pShaderCode = `ps_4_0`)";

static const char d3d9[] =
   "weft-trace 1 OpenAdapter(pOpenData = {Interface = 9, hAdapter = @a})"
   "d3d9.CreateDevice(hAdapter = @a, pCreateData = {Interface = 9, hDevice = @d})"
   "d3d9.CreateResource(hDevice = @d, pResource = {hResource = @r, Format = a8r8g8b8,"
   "   Pool = systemmem, SurfCount = 1, pSurfList = [{Width = 1, Height = 1, pSysMem = uint[7]}]})"
   "d3d9.Lock(hDevice = @d, pData = {hResource = @r})"
   "trace.Read(hDevice = @d, hResource = @r, pData = uint[7])"
   "d3d9.SetIndicesUm(hDevice = @d, IndexSize = 2, pUMBuffer = <>)";

static void
check_outcome(bool done, const struct error *error)
{
   if (!done && (!allocation_has_failed() || !strcasestr(error->message, "memory")))
      fail_msg("%s", error->message);
}

static void
replay_text(void *text)
{
   static const struct weft_options options = {.present = "none"};
   struct error error = {"out of memory"};
   struct reader *reader = reader_open_stream(fmemopen(text, strlen(text), "r"), &error);
   struct replay *replay = replay_create(&options, true);
   struct replay_outcome outcome = {0};
   struct call *call;
   bool done = reader && replay;

   while (done && (done = reader_next(reader, &call, &error)) && call) {
      done = replay_call(replay, call, &outcome, &error);
      assert_string_equal(outcome.difference.message, "");
   }
   check_outcome(done, &error);
   replay_destroy(replay);
   reader_close(reader);
}

static void
print_binary(void *path)
{
   struct error error;
   struct reader *reader = reader_open(path, &error);
   FILE *nowhere = fopen("/dev/null", "w");
   struct call *call;
   bool done = reader;

   if (!nowhere)
      abort();
   while (done && reader->calls < BINARY_CALLS) {
      done = reader_next(reader, &call, &error) && print_call(nowhere, call, true, &error) &&
             print_call_json(nowhere, call, true, &error);
   }
   check_outcome(done, &error);
   fclose(nowhere);
   reader_close(reader);
}

static void
write_page(void *path)
{
   char parent[] = "/tmp/weft-XXXXXX", folder[32], page[64];
   json_object *model = json_object_new_object();
   struct error error;

   assert_non_null(mkdtemp(parent));
   snprintf(folder, sizeof(folder), "%s/page", parent);
   snprintf(page, sizeof(page), "%s/" PAGE_NAME, folder);

   const bool done = page_write(&(struct page_request){path, folder, {SURVEY_NONE, SURVEY_NONE}, 1},
                                model, &error);

   check_outcome(done, &error);
   model_check(&error);
   json_object_put(model);
   assert_int_equal(!unlink(page) && !rmdir(folder), done);
   assert_int_equal(rmdir(parent), 0);
}

static void
test_page(void **state)
{
   fail_each_allocation(write_page, *state);
}

static void
plan_trim(void *path)
{
   struct error error;
   struct trim_plan *plan =
      trim_plan_create(path, (struct moment){SURVEY_NONE, SURVEY_NONE}, TRIM_LEAST, &error);

   check_outcome(plan, &error);
   ralloc_free(plan);
}

static void
explain_draw(void *inspector)
{
   const struct view target = inspector_picture(inspector);
   struct fragment_request request = {"a.trace", 1, 1, .wants_detail = true, .wants_steps = true};
   struct fragment_result result = {0};
   json_object *model = model_create();
   struct error error;
   struct rerun *rerun = rerun_create(inspector, true, &error);
   const bool done = rerun && texel_read(inspector, &target, 1, 1, 0, &request.colour, &error) &&
                     fragment_follow(rerun, &request, &result, &error);

   check_outcome(done, &error);
   ralloc_free(rerun);
   fragment_forget(&result);
   describe_state(inspector, model, DESCRIBE_CODE | DESCRIBE_HASHES);
   check_outcome(vertices_describe(inspector, model, &error), &error);
   check_outcome(model_check(&error), &error);
   json_object_put(model);
}

/* The replay up to the draw is made once, as that would fail the driver's allocations again. */
static void
test_explaining(void **state)
{
   struct error error;
   struct inspector *inspector;

   fail_each_allocation(plan_trim, *state);
   inspector = inspector_open(*state, true, &error);
   assert_non_null(inspector);
   while (inspector->role != ROLE_DRAW)
      assert_true(inspector_next(inspector, &error) && inspector->call &&
                  inspector_make(inspector, &error));
   fail_each_allocation(explain_draw, inspector);
   inspector_close(inspector);
}

static void
test_replay(void **state)
{
   fail_each_allocation(replay_text, *state);
}

static void
test_printing(void **state)
{
   fail_each_allocation(print_binary, *state);
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      {"replay of Direct3D 10", test_replay, .initial_state = (void *)d3d10},
      {"replay of Direct3D 9", test_replay, .initial_state = (void *)d3d9},
      cmocka_unit_test_prestate(test_printing, argv[1]),
      cmocka_unit_test_prestate(test_page, argv[2]),
      {"explaining Direct3D 11", test_explaining, .initial_state = argv[3]},
      {"explaining Direct3D 9", test_explaining, .initial_state = argv[4]},
   };

   setenv("LP_NUM_THREADS", "0", true);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
