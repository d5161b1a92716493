/* SPDX-License-Identifier: MIT */

#include "umd/d3d10_11/probe.h"

#include <stdio.h>
#include <string.h>

#define OPERANDS "dcl_constantbuffer cb13[252], dynamicIndexed\n"
#define TEMPS    "dcl_temps 3\n"

const uint32_t extremes[EXTREME_COUNT] = {
   0,          1,          2,          3,          4,          5,          8,
   16,         20,         32,         0x7fff,     0x8000,     0x10000,    0x10001,
   0x08000000, 0x0fffffff, 0x10000000, 0x10000001, 0x20000001, 0x3fffffff, 0x40000000,
   0x40000001, 0x7fffffff, 0x80000000, 0x80000001, 0xfffffffc, 0xfffffffe, 0xffffffff,
};

static const struct probe *running;
static enum stage running_stage;
static D3D10DDI_HRENDERTARGETVIEW pixel_results;

void
probe_operand(unsigned number, uint32_t operand[4])
{
   const unsigned round = number / EXTREME_COUNT;

   for (unsigned i = 0; i < 4; i++)
      operand[i] = round == 8 || round % 4 == i ? extremes[number % EXTREME_COUNT] : round / 4;
}

#define FOR_STAGE(stage, entry)                                    \
   ((stage) == VERTEX     ? weft_d3d11_funcs(device)->pfnVs##entry \
    : (stage) == HULL     ? weft_d3d11_funcs(device)->pfnHs##entry \
    : (stage) == DOMAIN   ? weft_d3d11_funcs(device)->pfnDs##entry \
    : (stage) == GEOMETRY ? weft_d3d11_funcs(device)->pfnGs##entry \
    : (stage) == PIXEL    ? weft_d3d11_funcs(device)->pfnPs##entry \
                          : weft_d3d11_funcs(device)->pfnCs##entry)

void
probe_bind_constants(enum stage stage, UINT slot, D3D10DDI_HRESOURCE buffer)
{
   FOR_STAGE(stage, SetConstantBuffers)(device->handle, slot, 1, &buffer, NULL, NULL);
}

void
probe_bind_views(enum stage stage, UINT count, const D3D10DDI_HSHADERRESOURCEVIEW *views)
{
   FOR_STAGE(stage, SetShaderResources)(device->handle, 0, count, views);
}

void
probe_bind_uavs(enum stage stage, UINT count, const D3D11DDI_HUNORDEREDACCESSVIEW *views)
{
   static const UINT zeros[8];

   if (stage == PIXEL)
      DDI11(SetRenderTargets, &pixel_results, 1, 0, (D3D10DDI_HDEPTHSTENCILVIEW){0}, views, zeros,
            1, count, 1, count);
   else
      DDI11(CsSetUnorderedAccessViews, 1, count, views, zeros);
}

static D3D10DDI_HRESOURCE
set_up_pixels(const char *declarations, const char *code)
{
   const D3D10DDI_HRESOURCE results =
      new_resource(.format = DXGI_FORMAT_R32G32B32A32_UINT, .width = OPERAND_COUNT,
                   .bind = D3D10_DDI_BIND_RENDER_TARGET);

   pixel_results = new_target_view(results, 0);
   set_target(pixel_results, (D3D10DDI_HDEPTHSTENCILVIEW){0});
   set_viewport(0, 0, OPERAND_COUNT, 1);
   set_shaderf("ps_5_0\n" OPERANDS TEMPS "dcl_input_ps_siv linear noperspective v0.x, position\n"
               "dcl_output o0\n%s\nftou r0.x, v0.x\nmov r0, cb13[r0.x]\n%s\nmov o0, r1\n",
               declarations, code);
   return results;
}

static D3D10DDI_HRESOURCE
set_up_threads(const char *declarations, const char *code)
{
   const D3D10DDI_HRESOURCE results = new_buffer(.width = 16 * OPERAND_COUNT, .bind = UNORDERED,
                                                 .misc = STRUCTURED, .structure_B = 16);

   set_uav(7, new_buffer_uav(results, 0, 0, OPERAND_COUNT, 0), 0);
   set_shaderf("cs_5_0\n" OPERANDS TEMPS "dcl_uav_structured u7, 16\ndcl_input vThreadID.x\n"
               "dcl_thread_group %u, 1, 1\n%s\nmov r0, cb13[vThreadID.x]\n%s\n"
               "store_structured u7.xyzw, vThreadID.x, l(0), r1\n",
               OPERAND_COUNT, declarations, code);
   return results;
}

#define IN(stage, text) (running_stage == (stage) ? (text) : "")

/* Each operand is a patch, which becomes two points. */
static void
set_up_patches(const char *declarations, const char *code)
{
   set_shaderf(
      "hs_5_0\nhs_decls\ndcl_input_control_point_count 1\n"
      "dcl_output_control_point_count 1\ndcl_tessellator_domain domain_isoline\n"
      "dcl_tessellator_partitioning partitioning_integer\n"
      "dcl_tessellator_output_primitive output_point\nhs_control_point_phase\n" TEMPS
      "dcl_input v[1][1]\ndcl_output o1\n%s\nmov r0, v[0][1]\nmov r1, r0\n%s\nmov o1, r1\n"
      "hs_fork_phase\ndcl_output_siv o0.x, finalLineDensityTessFactor\n"
      "dcl_output_siv o1.x, finalLineDetailTessFactor\nmov o0.x, l(1.0)\nmov o1.x, l(1.0)\n",
      IN(HULL, declarations), IN(HULL, code));
   set_shaderf(
      "ds_5_0\ndcl_input_control_point_count 1\ndcl_tessellator_domain domain_isoline\n" TEMPS
      "dcl_input vicp[1][1]\ndcl_output o1\n%s\nmov r0, vicp[0][1]\nmov r1, r0\n%s\n"
      "mov o1, r1\n",
      IN(DOMAIN, declarations), IN(DOMAIN, code));
   DDI(IaSetTopology, D3D11_DDI_PRIMITIVE_TOPOLOGY_1_CONTROL_POINT_PATCHLIST);
}

static D3D10DDI_HRESOURCE
set_up_vertices(const char *declarations, const char *code)
{
   char geometry[4096];

   set_shaderf("vs_5_0\n" OPERANDS TEMPS "dcl_input_sgv v0.x, vertex_id\ndcl_output o1\n%s\n"
               "mov r0, cb13[v0.x]\nmov r1, r0\n%s\nmov o1, r1\n",
               IN(VERTEX, declarations), IN(VERTEX, code));
   DDI(IaSetTopology, D3D10_DDI_PRIMITIVE_TOPOLOGY_POINTLIST);
   if (running_stage & (HULL | DOMAIN))
      set_up_patches(declarations, code);

   snprintf(geometry, sizeof(geometry),
            "gs_5_0\ndcl_inputprimitive point\ndcl_outputtopology pointlist\ndcl_maxout 1\n" TEMPS
            "dcl_input v[1][1]\ndcl_output o1\n%s\nmov r0, v[0][1]\n%s\nmov o1, r1\nemit\n",
            declarations, code);
   return capture(running_stage == GEOMETRY ? geometry : NULL, 0, 0xf);
}

static void
run_in_stage(void)
{
   static uint32_t operands[OPERAND_COUNT][4], expected[2 * OPERAND_COUNT][4];
   const enum stage stage = running_stage;
   const size_t copies = stage & (HULL | DOMAIN) ? 2 : 1;

   memset(expected, 0, sizeof(expected));
   for (size_t i = 0; i < copies * OPERAND_COUNT; i++) {
      probe_operand(i / copies, operands[i / copies]);
      running->expect(operands[i / copies], expected[i]);
   }

   const D3D10DDI_HRESOURCE results =
      (stage == PIXEL     ? set_up_pixels
       : stage == COMPUTE ? set_up_threads
                          : set_up_vertices)(running->declarations, running->code);
   probe_bind_constants(stage < PIXEL ? VERTEX : stage, 13,
                        new_buffer_of(D3D10_DDI_BIND_CONSTANT_BUFFER, operands));
   if (running->bind)
      running->bind(stage);

   if (stage == COMPUTE)
      DDI11(Dispatch, 1, 1, 1);
   else
      DDI(Draw, stage == PIXEL ? 3 : OPERAND_COUNT, 0);

   expect_bytes(results, 0, 0, 0, 0, expected, copies * sizeof(operands));
   if (running->check)
      running->check();
}

void
on_both_sides(void (*function)(void))
{
   for (enum guard_side side = GUARD_BEFORE; side <= GUARD_AFTER; side++) {
      guard_resources(side);
      fixture_restart(true);
      function();
      expect_result_at(S_OK, "", HERE);
      DDI11(Flush, 0);
      assert_int_equal(guard_overruns(), 0);
   }
}

void
probe_run(const struct probe *probe)
{
   running = probe;
   for (running_stage = VERTEX; running_stage <= COMPUTE; running_stage <<= 1) {
      if (probe->stages & running_stage)
         on_both_sides(run_in_stage);
   }
}
