/* SPDX-License-Identifier: MIT */

/* A shader that never ends removes its device, in every stage, and a new device works. */

#include <stdlib.h>

#include "support/ddi10_11.h"

#define FOR_EVER "loop\nloop\nendloop\nendloop\n"

#define HULL(body)                                                                              \
   "hs_5_0\nhs_decls\ndcl_input_control_point_count 3\ndcl_output_control_point_count 3\n"      \
   "dcl_tessellator_domain domain_isoline\ndcl_tessellator_partitioning partitioning_integer\n" \
   "dcl_tessellator_output_primitive output_line\nhs_fork_phase\n"                              \
   "dcl_output_siv o0.x, finalLineDensityTessFactor\n"                                          \
   "dcl_output_siv o1.x, finalLineDetailTessFactor\n" body                                      \
   "mov o0.x, l(1.0)\nmov o1.x, l(1.0)\nret\n"
#define DOMAIN(body)                                                                  \
   "ds_5_0\ndcl_input_control_point_count 3\ndcl_tessellator_domain domain_isoline\n" \
   "dcl_output_siv o0.xyzw, position\n" body "mov o0.xyzw, l(0, 0, 0, 1.0)\nret\n"

#define expect_removed(statement) \
   expect_failure(statement, D3DDDIERR_DEVICEREMOVED, "WEFT_TIMEOUT_MS")

static void
use_impatient_device(void)
{
   setenv("WEFT_TIMEOUT_MS", "50", 1);
   fixture_restart(true);
   unsetenv("WEFT_TIMEOUT_MS");
}

static void
expect_recovery(void)
{
   expect_removed(DDI(Draw, 3, 0));
   expect_removed(DDI11(Flush, 0));

   fixture_restart(true);
   set_color(GREEN);
   draw_screen();
   expect_screen(GREEN);
}

D3D11_TEST(endless_vertex_shader)
{
   use_impatient_device();
   set_shader("vs_4_0\ndcl_output_siv o0.xyzw, position\n" FOR_EVER "ret\n");

   /* Were each vertex to use up its own time, this would take minutes. */
   expect_removed(DDI(Draw, 300000, 0));
   expect_recovery();
}

D3D11_TEST(endless_hull_and_domain_shaders)
{
   const char *const pairs[][2] = {{HULL(FOR_EVER), DOMAIN("")}, {HULL(""), DOMAIN(FOR_EVER)}};

   for (unsigned i = 0; i < COUNT(pairs); i++) {
      use_impatient_device();
      set_shader(pairs[i][0]);
      set_shader(pairs[i][1]);
      DDI(IaSetTopology, D3D11_DDI_PRIMITIVE_TOPOLOGY_3_CONTROL_POINT_PATCHLIST);
      expect_removed(DDI(Draw, 3, 0));
   }
   expect_recovery();
}

D3D11_TEST(endless_geometry_shader)
{
   use_impatient_device();
   set_shader("gs_4_0\ndcl_inputprimitive triangle\ndcl_outputtopology pointlist\n"
              "dcl_output_siv o0.xyzw, position\ndcl_maxout 4\nemit\n" FOR_EVER "ret\n");
   expect_removed(DDI(Draw, 3, 0));
   expect_recovery();
}

D3D11_TEST(endless_pixel_shader_in_one_column)
{
   D3D10DDI_MAPPED_SUBRESOURCE mapped;
   BOOL done;

   use_impatient_device();
   const D3D10DDI_HQUERY event =
      weft_create_query(device, &(D3D10DDIARG_CREATEQUERY){D3D10DDI_QUERY_EVENT});
   const D3D10DDI_HRESOURCE copy =
      new_resource(.format = RGBA8, .width = TARGET_SIZE, .height = TARGET_SIZE,
                   .usage = D3D10_DDI_USAGE_STAGING, .cpu_access = D3D10_DDI_CPU_ACCESS_READ);

   set_shader("ps_4_0\ndcl_input_ps_siv linear noperspective v0.x, position\ndcl_output o0.xyzw\n"
              "dcl_temps 1\neq r0.x, v0.x, l(5.5)\nloop\ncontinuec_nz r0.x\nbreak\nendloop\n"
              "mov o0.xyzw, l(1.0, 1.0, 1.0, 1.0)\nret\n");
   DDI(Draw, 3, 0);
   DDI(QueryEnd, event);
   DDI(ResourceCopy, copy, target);
   expect_removed(DDI(StagingResourceMap, copy, 0, D3D10_DDI_MAP_READ, 0, &mapped));
   assert_null(mapped.pData);
   expect_removed(DDI(QueryGetData, event, &done, sizeof(done), 0));
   expect_recovery();
}

D3D11_TEST(endless_compute_shader_with_a_barrier)
{
   use_impatient_device();
   set_shader("cs_5_0\ndcl_thread_group 64, 1, 1\nloop\nsync_g_t\nendloop\nret\n");
   expect_removed(DDI11(Dispatch, 64, 1, 1));
   expect_recovery();
}

/* Each pixel reads the clock several times, and together they take longer than one of them may. */
D3D11_TEST(many_short_loops_are_no_timeout)
{
   use_impatient_device();
   set_shader("ps_4_0\ndcl_output o0.xyzw\ndcl_temps 1\n"
              "loop\niadd r0.x, r0.x, l(1)\nieq r0.y, r0.x, l(2000)\nbreakc_nz r0.y\nendloop\n"
              "and o0.xyzw, r0.yyyy, l(0, 1.0, 0, 1.0)\nret\n");
   DDI(DrawInstanced, 3, 2000, 0, 0);
   expect_screen(GREEN);
}

/* The group takes longer than one thread may, because its threads take turns at the barriers. */
D3D11_TEST(threads_that_share_a_barrier_are_no_timeout)
{
   use_impatient_device();
   const D3D10DDI_HRESOURCE sum = new_buffer(.width = 4, .bind = UNORDERED, .misc = RAW);

   set_uav(0, new_buffer_uav(sum, DXGI_FORMAT_R32_TYPELESS, 0, 1, D3D11_DDI_BUFFER_UAV_FLAG_RAW),
           0);
   set_shader(
      "cs_5_0\ndcl_thread_group 1024, 1, 1\ndcl_uav_raw u0\ndcl_tgsm_raw g0, 4\ndcl_temps 1\n"
      "loop\nstore_raw g0.x, l(0), r0.x\nsync_g_t\nld_raw r0.x, l(0), g0.x\nsync_g_t\n"
      "iadd r0.x, r0.x, l(1)\nuge r0.y, r0.x, l(100000)\nbreakc_nz r0.y\nendloop\n"
      "atomic_iadd u0, l(0), r0.x\n");
   DDI11(Dispatch, 1, 1, 1);
   expect_words(sum, 1024 * 100000);
}
