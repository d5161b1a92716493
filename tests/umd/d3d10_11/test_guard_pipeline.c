/* SPDX-License-Identifier: MIT */

/* No argument of a draw, and nothing that a shader writes, makes a fixed stage leave its memory. */

#include <float.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "umd/d3d10_11/probe.h"

#define WORD     DXGI_FORMAT_R32_UINT
#define NO_DEPTH ((D3D10DDI_HDEPTHSTENCILVIEW){0})
#define POINTS   D3D10_DDI_PRIMITIVE_TOPOLOGY_POINTLIST

#define GUARDED_TEST(name)        \
   static void name##_once(void); \
   D3D11_TEST(name)               \
   {                              \
      on_both_sides(name##_once); \
   }                              \
   static void name##_once(void)

static bool
faults(const volatile uint8_t *byte)
{
   const pid_t child = fork();
   int status;

   if (!child) {
      prctl(PR_SET_DUMPABLE, 0);
      signal(SIGSEGV, SIG_DFL);
      _exit(*byte);
   }
   assert_int_equal(waitpid(child, &status, 0), child);
   return WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV;
}

/* The texture's storage is 256 bytes. */
D3D11_TEST(the_guard_trips)
{
   for (enum guard_side side = GUARD_BEFORE; side <= GUARD_AFTER; side++) {
      D3D10DDI_MAPPED_SUBRESOURCE mapped;

      guard_resources(side);
      DDI(StagingResourceMap,
          new_resource(.format = RGBA8, .width = 16, .height = 4, .usage = D3D10_DDI_USAGE_STAGING,
                       .cpu_access = D3D10_DDI_CPU_ACCESS_WRITE),
          0, D3D10_DDI_MAP_WRITE, 0, &mapped);

      uint8_t *before = (uint8_t *)mapped.pData - 1,
              *after = before + 1 + 4 * (size_t)mapped.RowPitch;
      assert_false(faults(before + 1) || faults(after - 1));
      assert_true(faults(side == GUARD_BEFORE ? before : after));
      assert_true(faults(after + INT32_MAX) && faults(before - INT32_MAX));

      *(side == GUARD_BEFORE ? after : before) = 0;
      assert_int_equal(guard_overruns(), 1);
   }
}

static const uint32_t vertices[] = {10, 11, 12, 13, 14, 15, 16, 17};
static D3D10DDI_HRESOURCE vertex_buffer, stream;

/* A product that passes 32 bits may wrap, or count as outside the buffer. Either is safe. */
static struct {
   uint32_t wrapped, unwrapped;
} fetches[CAPTURE_B / 4];
static size_t fetch_count;

/* Streams out the second word of an element. */
static void
set_up_fetch(D3D10_DDI_INPUT_CLASSIFICATION class, UINT step_rate)
{
   const D3D10DDIARG_INPUT_ELEMENT_DESC element = {0, 4, DXGI_FORMAT_R32G32_UINT, class, step_rate};

   vertex_buffer = new_buffer_of(D3D10_DDI_BIND_VERTEX_BUFFER, vertices);
   DDI(IaSetInputLayout,
       weft_create_element_layout(device, &(D3D10DDIARG_CREATEELEMENTLAYOUT){&element, 1}));
   DDI(IaSetTopology, POINTS);
   set_shader("vs_4_0\ndcl_input v0.y\ndcl_output o1.x\nmov o1.x, v0.y\n");
   stream = capture(NULL, 0, 0x1);
   fetch_count = 0;
}

static uint32_t
vertex_at(uint64_t word)
{
   return word < COUNT(vertices) ? vertices[word] : 0;
}

static void
note_fetch(uint32_t element, uint32_t stride_B, uint32_t offset_B)
{
   const uint64_t start = offset_B / 4 + 2, step_B = (uint64_t)element * stride_B;

   fetches[fetch_count].wrapped = vertex_at(start + (uint32_t)step_B / 4);
   fetches[fetch_count++].unwrapped = vertex_at(start + step_B / 4);
}

static void
expect_fetches(void)
{
   const D3D10DDI_HRESOURCE staging =
      new_buffer(.width = CAPTURE_B, .usage = D3D10_DDI_USAGE_STAGING,
                 .cpu_access = D3D10_DDI_CPU_ACCESS_READ);
   D3D10DDI_MAPPED_SUBRESOURCE mapped;

   DDI(ResourceCopy, staging, stream);
   DDI(StagingResourceMap, staging, 0, D3D10_DDI_MAP_READ, 0, &mapped);
   for (size_t i = 0; i < fetch_count; i++) {
      const uint32_t actual = ((const uint32_t *)mapped.pData)[i];

      if (actual != fetches[i].wrapped)
         assert_int_equal(actual, fetches[i].unwrapped);
   }
}

GUARDED_TEST(vertex_fetch)
{
   static const UINT strides_B[] = {0, 4, 2048};

   set_up_fetch(D3D10_DDI_INPUT_PER_VERTEX_DATA, 0);
   for (unsigned i = 0; i < COUNT(strides_B) * EXTREME_COUNT; i++) {
      const UINT stride_B = strides_B[i / EXTREME_COUNT];
      const UINT offset_B = extremes[i % EXTREME_COUNT] & ~3u;

      DDI(IaSetVertexBuffers, 0, 1, &vertex_buffer, &stride_B, &offset_B);
      for (unsigned j = 0; j < EXTREME_COUNT; j++) {
         DDI(Draw, 1, extremes[j]);
         note_fetch(extremes[j], stride_B, offset_B);
      }
   }
   expect_fetches();
}

/* The base vertex is added modulo 2^32, an index beyond the buffer is 0, and a cut is no vertex. */
GUARDED_TEST(index_fetch)
{
   const D3D10DDI_HRESOURCE indices = new_buffer_of(D3D10_DDI_BIND_INDEX_BUFFER, extremes);

   set_up_fetch(D3D10_DDI_INPUT_PER_VERTEX_DATA, 0);
   DDI(IaSetVertexBuffers, 0, 1, &vertex_buffer, &(UINT){4}, &(UINT){0});
   DDI(IaSetIndexBuffer, indices, WORD, 0);
   for (unsigned i = 0; i < EXTREME_COUNT; i++) {
      DDI(DrawIndexed, EXTREME_COUNT + 2, 0, (INT)extremes[i]);
      for (unsigned j = 0; j < EXTREME_COUNT + 2; j++) {
         const uint32_t index = j < EXTREME_COUNT ? extremes[j] : 0;

         if (index != UINT32_MAX)
            note_fetch(index + extremes[i], 4, 0);
      }
   }

   for (unsigned i = 0; i < 2 * EXTREME_COUNT * EXTREME_COUNT; i++) {
      const UINT size_B = i % 2 ? 4 : 2, first = extremes[i / 2 % EXTREME_COUNT];
      const UINT offset_B = extremes[i / 2 / EXTREME_COUNT] / size_B * size_B;
      const uint64_t at_B = offset_B + (uint64_t)first * size_B;
      const uint32_t word = at_B < sizeof(extremes) ? extremes[at_B / 4] : 0;
      const uint32_t cut = size_B == 4 ? UINT32_MAX : UINT16_MAX;
      const uint32_t index = word >> (at_B % 4 * 8) & cut;

      DDI(IaSetIndexBuffer, indices, size_B == 4 ? WORD : DXGI_FORMAT_R16_UINT, offset_B);
      DDI(DrawIndexed, 1, first, 0);
      if (index != cut)
         note_fetch(index, 4, 0);
   }
   expect_fetches();
}

GUARDED_TEST(instance_fetch_from_indirect_arguments)
{
   const D3D10DDI_HRESOURCE arguments =
      new_buffer(.width = 20, .misc = D3D11_DDI_RESOURCE_MISC_DRAWINDIRECT_ARGS);

   set_up_fetch(D3D10_DDI_INPUT_PER_INSTANCE_DATA, 2);
   DDI(IaSetVertexBuffers, 0, 1, &vertex_buffer, &(UINT){4}, &(UINT){0});

   /* Where an instance's number wraps, Direct3D defines no result. */
   for (unsigned i = 0; i < EXTREME_COUNT; i++) {
      const UINT value = extremes[i], instances = value < UINT32_MAX - 4 ? 4 : 1;

      DDI11(ResourceUpdateSubresourceUP, arguments, 0, NULL,
            (UINT[]){1, instances, value, value, value}, 0, 0, 0);
      DDI11(DrawInstancedIndirect, arguments, 0);
      DDI11(DrawIndexedInstancedIndirect, arguments, 0);
      for (unsigned j = 0; j < 2 * instances; j++)
         note_fetch(value + j % instances / 2, 4, 0);
   }
   DDI(DrawInstanced, 1, 9, 0, UINT32_MAX - 1);
   expect_fetches();

   DDI11(ResourceUpdateSubresourceUP, arguments, 0, NULL, (UINT[]){~0u, ~0u, ~0u, 0, 0}, 0, 0, 0);
   expect_past_limit(DDI11(DrawInstancedIndirect, arguments, 0), "of one draw");
   expect_invalid(DDI11(DispatchIndirect, arguments, 0), "thread groups");
   for (unsigned i = 1; i < EXTREME_COUNT; i++)
      expect_invalid(DDI11(DrawIndexedInstancedIndirect, arguments, extremes[i]),
                     "outside a buffer");
}

GUARDED_TEST(stream_output_offsets)
{
   set_up_fetch(D3D10_DDI_INPUT_PER_VERTEX_DATA, 0);
   DDI(IaSetVertexBuffers, 0, 1, &vertex_buffer, &(UINT){0}, &(UINT){0});

   for (unsigned i = 0; i < EXTREME_COUNT; i++) {
      const D3D10DDI_HRESOURCE buffer =
         new_buffer(.width = 24, .bind = D3D10_DDI_BIND_STREAM_OUTPUT);
      const UINT offset_B = extremes[i] & ~3u;
      uint32_t expected[6] = {0};

      DDI(SoSetTargets, 1, 3, &buffer, &offset_B);
      DDI(Draw, 2000, 0);
      for (unsigned j = offset_B / 4; j < COUNT(expected); j++)
         expected[j] = vertices[2];
      expect_bytes(buffer, 0, 0, 0, 0, expected, sizeof(expected));
   }
}

/* An index out of range means 0, and reaches the pixel shader as it was (§15.15). */
GUARDED_TEST(viewport_and_target_indices)
{
   const D3D10DDI_HRESOURCE layers =
      new_resource(.format = WORD, .width = 16, .layers = 3, .bind = D3D10_DDI_BIND_RENDER_TARGET);
   const D3D10DDI_HRENDERTARGETVIEW view = new_target_view(layers, 0);
   D3D10_DDI_VIEWPORT viewports[16];

   for (unsigned i = 0; i < COUNT(viewports); i++)
      viewports[i] = (D3D10_DDI_VIEWPORT){i, 0, 1, 1, 0, 1};
   DDI(SetViewports, COUNT(viewports), 0, viewports);
   set_target(view, NO_DEPTH);
   DDI(IaSetTopology, POINTS);
   set_shader("gs_4_0\ndcl_constantbuffer cb0[1], immediateIndexed\ndcl_inputprimitive point\n"
              "dcl_outputtopology pointlist\ndcl_maxout 1\ndcl_output_siv o0, position\n"
              "dcl_output_siv o1.x, rendertarget_array_index\n"
              "dcl_output_siv o1.y, viewport_array_index\n"
              "mov o0, l(0, 0, 0, 1.0)\nmov o1.xy, cb0[0].x\nemit\n");
   set_shader("ps_4_0\ndcl_input_ps_siv constant v1.x, rendertarget_array_index\n"
              "dcl_input_ps_siv constant v1.y, viewport_array_index\ndcl_output o0.x\n"
              "dcl_temps 1\nimad r0.x, v1.x, l(2), l(7)\niadd o0.x, r0.x, v1.y\n");

   for (unsigned i = 0; i < EXTREME_COUNT; i++) {
      const uint32_t index[4] = {extremes[i]};
      uint32_t row[16] = {0};

      probe_bind_constants(GEOMETRY, 0, new_buffer_of(D3D10_DDI_BIND_CONSTANT_BUFFER, index));
      clear_to(view, 0);
      DDI(Draw, 1, 0);
      row[*index < 16 ? *index : 0] = 3 * *index + 7;
      expect_bytes(layers, *index < 3 ? *index : 0, 0, 0, 0, row, sizeof(row));
   }
}

static void
set_positions(const void *positions, UINT size_B)
{
   probe_bind_constants(
      VERTEX, 0,
      new_buffer(.width = size_B, .data = positions, .bind = D3D10_DDI_BIND_CONSTANT_BUFFER));
}

static void
draw_hostile_positions(void)
{
   static const float values[] = {0,    0.5f,   1,       -1,       1e-40f,   1e-30f,    3e4f, -1e7f,
                                  3e9f, -1e19f, FLT_MAX, -FLT_MAX, INFINITY, -INFINITY, NAN};
   static const D3D10_DDI_VIEWPORT viewports[] = {{0, 0, 16, 16, 0, 1},
                                                  {-32768, -32768, 65535, 65535, 0, 1},
                                                  {15.5f, 15.5f, 32000, 0.01f, 1, 0}};
   unsigned short seed[3] = {1};
   float positions[4 * 600];

   for (unsigned i = 0; i < COUNT(positions); i++)
      positions[i] = values[nrand48(seed) % (nrand48(seed) % 3 ? 4 : COUNT(values))];
   set_positions(positions, sizeof(positions));

   for (unsigned i = 0; i < 5 * COUNT(viewports); i++) {
      DDI(SetViewports, 1, 0, &viewports[i / 5]);
      DDI(IaSetTopology, POINTS + i % 5);
      DDI(Draw, COUNT(positions) / 4, 0);
   }
}

GUARDED_TEST(huge_positions)
{
   static const float huge[3][4] = {{-1e6f, -1e6f, 0, 1}, {0, 1e6f, 0, 1}, {1e6f, -1e6f, 0, 1}};
   static const float undefined[3][4] = {{-9, -9, 0, 1}, {0, 9, 0, 1}, {9, NAN, 0, 1}};

   set_shader("vs_4_0\ndcl_constantbuffer cb0[600], dynamicIndexed\ndcl_input_sgv v0.x, vertex_id\n"
              "dcl_output_siv o0, position\nmov o0, cb0[v0.x]\n");
   set_color(RED);
   set_positions(undefined, sizeof(undefined));
   draw_screen();
   expect_screen(BACKGROUND);
   set_positions(huge, sizeof(huge));
   draw_screen();
   expect_screen(RED);

   /* Only the middle layer is a target. */
   for (UINT samples = 1; samples <= 4; samples += 3) {
      const struct shape shape = {.format = RGBA8, .width = 13, .height = 7, .layers = 3};
      const D3D10DDI_HRESOURCE color =
         new_resource(.format = RGBA8, .width = shape.width, .height = shape.height, .layers = 3,
                      .samples = samples, .bind = D3D10_DDI_BIND_RENDER_TARGET);
      const D3D10DDI_HRESOURCE depth =
         new_resource(.format = DXGI_FORMAT_D32_FLOAT, .width = shape.width, .height = shape.height,
                      .samples = samples, .bind = D3D10_DDI_BIND_DEPTH_STENCIL);
      const D3D10DDI_HDEPTHSTENCILVIEW depth_view = weft_d3d11_create_depth_stencil_view(
         device, &(D3D11DDIARG_CREATEDEPTHSTENCILVIEW){
                    depth, DXGI_FORMAT_D32_FLOAT, D3D10DDIRESOURCE_TEXTURE2D, .Tex2D = {0, 0, 1}});
      const D3D10DDI_HRESOURCE resolved = new_resource_from(&shape);

      set_target(
         weft_create_render_target_view(
            device, &(D3D10DDIARG_CREATERENDERTARGETVIEW){color, RGBA8, D3D10DDIRESOURCE_TEXTURE2D,
                                                          .Tex2D = {0, 1, 1}}),
         depth_view);
      for (unsigned i = 0; i < 4; i++) {
         const D3D11_1_DDI_RASTERIZER_DESC desc = {
            i % 2 ? D3D10_DDI_FILL_WIREFRAME : D3D10_DDI_FILL_SOLID, D3D10_DDI_CULL_NONE,
            .DepthClipEnable = i < 2, .AntialiasedLineEnable = i == 3};

         DDI(ClearDepthStencilView, depth_view, D3D10_DDI_CLEAR_DEPTH, 1, 0);
         DDI(SetRasterizerState, weft_d3d11_create_rasterizer_state(device, &desc));
         draw_hostile_positions();
      }

      for (UINT layer = 0; layer < 3; layer += 2) {
         if (samples > 1)
            DDI(ResourceResolveSubresource, resolved, layer, color, layer, RGBA8);
         for (UINT y = 0; y < shape.height; y++)
            expect_bytes(samples > 1 ? resolved : color, layer, 0, y, 0, (uint32_t[13]){0}, 52);
      }
   }
}

/* Each strip ends after one vertex, and the loop goes on long after the limit. */
GUARDED_TEST(geometry_shader_emits_too_much)
{
   static const char *const topologies[] = {"pointlist", "linestrip", "trianglestrip"};

   set_shader("vs_4_0\ndcl_output o1.x\nmov o1.x, l(0)\n");
   DDI(IaSetTopology, POINTS);

   for (unsigned i = 0; i < COUNT(topologies); i++) {
      char text[512];

      snprintf(text, sizeof(text),
               "gs_4_0\ndcl_inputprimitive point\ndcl_outputtopology %s\ndcl_maxout 3\n"
               "dcl_output o1.x\ndcl_temps 1\nloop\niadd r0.x, r0.x, l(1)\nmov o1.x, r0.x\n"
               "emit_then_cut\nieq r0.y, r0.x, l(50)\nbreakc_nz r0.y\nendloop\n",
               topologies[i]);
      stream = capture(text, 0, 0x1);
      DDI(Draw, 4000, 0);
      if (i == 0)
         expect_words(stream, 1, 2, 3, 1, 2, 3);
      else
         expect_words(stream, 0);
   }

   stream = capture(
      "gs_4_0\ndcl_inputprimitive point\ndcl_outputtopology linestrip\ndcl_maxout 1\n", 0, 0x1);
   DDI(Draw, 4000, 0);
   expect_words(stream, 0);
}
