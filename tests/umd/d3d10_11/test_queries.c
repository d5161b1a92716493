/* SPDX-License-Identifier: MIT */

#include "support/ddi10_11.h"

static D3D10DDI_HQUERY
new_query(D3D10DDI_QUERY type)
{
   return weft_create_query(device, &(D3D10DDIARG_CREATEQUERY){type});
}

static D3D10DDI_HQUERY
measure_draw(D3D10DDI_QUERY type, void *data, UINT size_B)
{
   const D3D10DDI_HQUERY query = new_query(type);

   DDI(QueryBegin, query);
   draw_screen();
   DDI(QueryEnd, query);
   DDI(QueryGetData, query, data, size_B, 0);
   return query;
}

D3D10_TEST(occlusion_counts_draws_only)
{
   const D3D10DDI_HRESOURCE mips =
      new_resource(.format = RGBA8, .width = 4, .levels = 3,
                   .bind = D3D10_DDI_BIND_SHADER_RESOURCE | D3D10_DDI_BIND_RENDER_TARGET);
   const D3D10DDI_HQUERY query = new_query(D3D10DDI_QUERY_OCCLUSION);
   UINT64 samples;

   set_viewport(0, 0, 5, 7);
   DDI(QueryBegin, query);
   draw_screen();
   DDI(QueryBegin, query);
   draw_screen();
   DDI(GenMips, new_texture_view(mips, 0));
   clear_to(target_view, RED);
   draw_screen();
   DDI(QueryEnd, query);
   DDI(QueryGetData, query, &samples, sizeof(samples), 0);
   assert_int_equal(samples, 70);

   DDI(QueryEnd, query);
   DDI(QueryGetData, query, &samples, sizeof(samples), 0);
   assert_int_equal(samples, 0);
}

D3D10_TEST(events_and_time)
{
   D3D10_DDI_QUERY_DATA_TIMESTAMP_DISJOINT disjoint;
   UINT64 before, after;
   BOOL done;

   measure_draw(D3D10DDI_QUERY_TIMESTAMP, &before, sizeof(before));
   measure_draw(D3D10DDI_QUERY_EVENT, &done, sizeof(done));
   measure_draw(D3D10DDI_QUERY_TIMESTAMPDISJOINT, &disjoint, sizeof(disjoint));
   measure_draw(D3D10DDI_QUERY_TIMESTAMP, &after, sizeof(after));
   assert_int_equal(done, TRUE);
   assert_true(before > 0 && after > before);
   assert_true(disjoint.Frequency > 10000000 && !disjoint.Disjoint);
}

D3D10_TEST(pipeline_statistics)
{
   D3D10_DDI_QUERY_DATA_PIPELINE_STATISTICS data;

   set_color(RED);
   measure_draw(D3D10DDI_QUERY_PIPELINESTATS, &data, sizeof(data));
   assert_int_equal(data.IAVertices, 3);
   assert_int_equal(data.IAPrimitives, 1);
   assert_int_equal(data.VSInvocations, 3);
   assert_int_equal(data.GSInvocations, 0);
   assert_int_equal(data.CInvocations, 1);
   assert_true(data.PSInvocations >= TARGET_SIZE * TARGET_SIZE);
}

D3D10_TEST(predication_skips_draws_clears_and_copies)
{
   BOOL visible;
   const D3D10DDI_HQUERY query =
      measure_draw(D3D10DDI_QUERY_OCCLUSIONPREDICATE, &visible, sizeof(visible));
   const D3D10DDI_HRESOURCE zeros =
      new_resource(.format = RGBA8, .width = TARGET_SIZE, .height = TARGET_SIZE);

   assert_int_equal(visible, TRUE);
   set_color(RED);
   DDI(SetPredication, query, TRUE);
   draw_screen();
   clear_to(target_view, GREEN);
   DDI(ResourceCopy, target, zeros);
   DDI(SetPredication, query, FALSE);
   expect_screen(BACKGROUND);

   draw_screen();
   expect_screen(RED);
}

D3D10_TEST(bad_queries_are_refused)
{
   const D3D10DDI_HQUERY query = new_query(D3D10DDI_QUERY_OCCLUSION);
   D3D10DDI_COUNTER_INFO info = {1, 1, 1};
   D3D10DDI_COUNTER_TYPE type;
   UINT word;

   expect_invalid(DDI(QueryGetData, query, NULL, 0, 0), "has not ended");
   expect_invalid(DDI(QueryGetData, query, &word, sizeof(word), 0), "8 bytes, not 4");
   expect_invalid(DDI(SetPredication, query, TRUE), "not a predicate");
   expect_invalid(new_query(17), "type 17");

   DDI(CheckCounterInfo, &info);
   assert_int_equal(info.NumSimultaneousCounters, 0);
   expect_failure(new_query(D3D10DDI_COUNTER_GPU_IDLE), DXGI_DDI_ERR_UNSUPPORTED, "counter");
   expect_failure(DDI(CheckCounter, D3D10DDI_COUNTER_GPU_IDLE, &type, &word, NULL, NULL, NULL, NULL,
                      NULL, NULL),
                  DXGI_DDI_ERR_UNSUPPORTED, "counter");
}
