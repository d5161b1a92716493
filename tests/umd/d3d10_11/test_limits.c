/* SPDX-License-Identifier: MIT */

/* Input just past each limit of docs/limits.md is refused with its cause, under a memory cap. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/ddi10_11.h"
#include "support/memory_cap.h"

#define CAP_B ((size_t)400 << 20)

#define BYTES DXGI_FORMAT_R8_UNORM
#define READ  D3D10_DDI_BIND_SHADER_RESOURCE

#define PS "ps_5_0\n"
#define CS "cs_5_0\ndcl_thread_group 1, 1, 1\n"
#define GS "gs_5_0\ndcl_inputprimitive point\ndcl_outputtopology pointlist\n"

static void
cap_device(struct weft_device *new_device)
{
   assert_true(cap_memory(CAP_B));
}

__attribute__((constructor)) static void
cap_each_case(void)
{
   fixture_on_device = cap_device;
}

D3D11_TEST(texture_sides_and_layers)
{
   expect_invalid(new_resource(.format = BYTES, .width = 16385),
                  "width is 16385, outside 1 to 16384");
   expect_invalid(new_resource(.format = BYTES, .height = 16385), "height is 16385");
   expect_invalid(new_resource(D3D10DDIRESOURCE_TEXTURE3D, BYTES, 2049), "outside 1 to 2048");
   expect_invalid(new_resource(D3D10DDIRESOURCE_TEXTURE3D, BYTES, .depth = 2049), "depth is 2049");
   expect_invalid(new_resource(.format = BYTES, .layers = 2049), "array size is 2049");
}

D3D11_TEST(sizes_of_resources)
{
   expect_invalid(new_buffer(.width = (1 << 30) + 1), "outside 1 to 1073741824");
   for (UINT misc = 0; misc <= D3D10_DDI_RESOURCE_MISC_SHARED;
        misc += D3D10_DDI_RESOURCE_MISC_SHARED) {
      expect_failure(new_resource(.format = RGBA8, .width = 16384, .height = 10924, .layers = 3,
                                  .bind = READ, .misc = misc),
                     E_OUTOFMEMORY, "at most 2 GiB");
   }
}

D3D11_TEST(texels_in_a_view_of_a_buffer)
{
   const D3D10DDI_HRESOURCE buffer =
      new_buffer(.width = (1 << 27) + 1, .bind = READ | UNORDERED | D3D10_DDI_BIND_RENDER_TARGET);
   const D3D10DDIARG_CREATERENDERTARGETVIEW desc = {buffer, BYTES, D3D10DDIRESOURCE_BUFFER,
                                                    .Buffer = {{0}, {16385}}};

   new_buffer_view(buffer, BYTES, 1, 1 << 27, 0);
   expect_invalid(new_buffer_view(buffer, BYTES, 0, (1 << 27) + 1, 0),
                  "more than 134217728 texels");
   expect_invalid(new_buffer_uav(buffer, BYTES, 0, (1 << 27) + 1, 0), "more than 134217728 texels");
   expect_invalid(weft_create_render_target_view(device, &desc), "more than 16384 texels");
}

D3D11_TEST(draws_and_dispatches)
{
   expect_past_limit(DDI(Draw, (1 << 28) + 1, 0), "the 268435456 of one draw");
   expect_past_limit(DDI(DrawIndexedInstanced, 1 << 14, (1 << 14) + 1, 0, 0, 0), "of one draw");
   set_shader(CS);
   expect_past_limit(DDI11(Dispatch, 1 << 13, (1 << 13) + 1, 1), "67108864 in all");
}

/* The draw declares room for more than 4 GiB of vertices, and uses little of it. */
D3D11_TEST(output_of_a_geometry_shader_has_no_limit)
{
   DDI(IaSetTopology, D3D10_DDI_PRIMITIVE_TOPOLOGY_POINTLIST);

   const D3D10DDI_HRESOURCE buffer =
      capture(GS "dcl_maxout 1024\ndcl_gsinstances 32\ndcl_input vPrim\ndcl_output o1.x\n"
                 "mov o1.x, vPrim\nemit\n",
              0, 0x1);
   DDI(Draw, 4096, 0);
   expect_bytes(buffer, 0, CAPTURE_B - 4 * 33, 0, 0, ((uint32_t[]){126, 127}), 8);
}

D3D11_TEST(running_queries_have_no_limit)
{
   const D3D10DDIARG_CREATEQUERY desc = {D3D10DDI_QUERY_OCCLUSION};
   D3D10DDI_HQUERY queries[300];

   set_viewport(0, 0, 2, 1);
   for (unsigned i = 0; i < COUNT(queries); i++) {
      DDI(QueryBegin, queries[i] = weft_create_query(device, &desc));
      draw_screen();
   }
   for (unsigned i = 0; i < COUNT(queries); i++) {
      UINT64 samples;

      DDI(QueryEnd, queries[i]);
      DDI(QueryGetData, queries[i], &samples, sizeof(samples), 0);
      assert_int_equal(samples, 2 * (COUNT(queries) - i));
   }
}

D3D11_TEST(unordered_access_slots)
{
   const D3D11DDI_HUNORDEREDACCESSVIEW none = {0};

   expect_invalid(set_uav(64, none, 0), "not among the 64");
   expect_invalid(DDI11(SetRenderTargets, NULL, 0, 0, (D3D10DDI_HDEPTHSTENCILVIEW){0}, &none, NULL,
                        64, 1, 64, 1),
                  "not among the 64");
}

/* Direct3D allows 128 entries for each of four streams. */
D3D11_TEST(runs_in_stream_output)
{
   D3D11DDIARG_STREAM_OUTPUT_DECLARATION_ENTRY entries[4 * 128];
   const D3D10DDI_HRESOURCE buffer = new_buffer(.width = 512, .bind = D3D10_DDI_BIND_STREAM_OUTPUT);
   const D3D10DDI_HRESOURCE buffers[4] = {[3] = buffer};
   UINT *code =
      weft_assemble(GS "dcl_maxout 1\ndcl_stream m0\ndcl_output o0.xy\n"
                       "dcl_stream m1\ndcl_output o0.xy\ndcl_stream m2\ndcl_output o0.xy\n"
                       "dcl_stream m3\ndcl_output o0.xy\n"
                       "mov o0.xy, l(5, 6, 0, 0)\nemit_stream m3\n",
                    NULL);

   for (unsigned i = 0; i < COUNT(entries); i++)
      entries[i] = (D3D11DDIARG_STREAM_OUTPUT_DECLARATION_ENTRY){i / 128, i / 128, 0, 2 - i % 2};
   DDI(GsSetShader,
       weft_d3d11_create_stream_output_shader(
          device, &(D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT){
                     code, entries, COUNT(entries), (UINT[]){512, 512, 512, 512}, 4, UINT32_MAX}));
   free(code);
   DDI(SoSetTargets, 4, 0, buffers, (UINT[4]){0});
   DDI(IaSetTopology, D3D10_DDI_PRIMITIVE_TOPOLOGY_POINTLIST);
   DDI(Draw, 1, 0);
   expect_bytes(buffer, 0, 496, 0, 0, ((uint32_t[]){6, 5, 6, 5}), 16);
}

/* The head, then the line so many times with its number for each '#', then the tail. */
static char *
repeat(const char *head, const char *line, unsigned count, const char *tail)
{
   char *text;
   size_t size_B;
   FILE *stream = open_memstream(&text, &size_B);

   fputs(head, stream);
   for (unsigned i = 0; i < count; i++) {
      for (const char *c = line; *c; c++) {
         if (*c == '#')
            fprintf(stream, "%u", i);
         else
            fputc(*c, stream);
      }
   }
   fputs(tail, stream);
   fclose(stream);
   return text;
}

static void
set_repeated(const char *head, const char *line, unsigned count, const char *tail)
{
   char *text = repeat(head, line, count, tail);

   DDI(PsSetShader, weft_create_shader_from_text(device, text));
   free(text);
}

D3D11_TEST(pairs_with_a_lod_clamp)
{
   const D3D10DDI_HRESOURCE texture =
      new_resource(.format = RGBA8, .width = 2, .levels = 2, .bind = READ,
                   .misc = D3D11_DDI_RESOURCE_MISC_RESOURCE_CLAMP);
   const D3D10DDI_HSHADERRESOURCEVIEW view = new_texture_view(texture, 0);

   for (UINT slot = 0; slot < 17; slot++)
      DDI(PsSetShaderResources, slot, 1, &view);
   DDI11(SetResourceMinLOD, texture, 1);
   set_repeated(PS "dcl_sampler s0, mode_default\ndcl_output o0\ndcl_temps 1\n",
                "dcl_resource_texture2d (float,float,float,float) t#\nsample r0, r0, t#, s0\n", 17,
                "mov o0, r0\n");
   expect_past_limit(draw_screen(), "more than 16 pairs");
}

D3D11_TEST(size_of_bytecode)
{
   static const UINT header[] = {0x50, (4 << 20) + 1};
   const size_t size_B = 4 * (size_t)header[1];
   UINT *tokens = memcpy(test_calloc(1, size_B), header, sizeof(header));

   expect_invalid(weft_create_shader(device, tokens, NULL), "the limit is 16777216");
   test_free(tokens);
   expect_invalid(set_repeated(PS, "tokens 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0\n", 1 << 18, ""),
                  "its limit of 16777216");
}

D3D11_TEST(size_of_text)
{
   const size_t size_B = (64 << 20) + 1;
   char *text = memset(test_calloc(1, size_B + 1), ' ', size_B);

   expect_invalid(weft_assemble(text, NULL), "the limit is 67108864");
   test_free(text);
}

/* Each instruction chooses among 32 registers three times. */
D3D11_TEST(operations_after_translation)
{
   char *head = repeat(PS "dcl_temps 1\n", "dcl_input_ps constant v#\n", 32, "");

   set_repeated(head, "mad r0, v[r0.x], v[r0.y], v[r0.z]\n", 20000, "");
   free(head);
   expect_past_limit(draw_screen(), "more than 1048576 operations");
}

#define SHADER_LIMIT(name, message, ...)                  \
   D3D11_TEST(name)                                       \
   {                                                      \
      expect_invalid(set_repeated(__VA_ARGS__), message); \
   }
#define ONCE(text) text, "", 0, ""

/* clang-format off */
SHADER_LIMIT(instructions, "more than 131072 instructions", PS, "nop\n", 131073, "")
SHADER_LIMIT(expanded_instructions, "more than 131072 instructions", PS, "call l0\n", 32769, "label l0\nnop\nnop\nnop\n")
SHADER_LIMIT(branches, "more than 8192 branches", PS, "retc_z l(1)\n", 8193, "")
SHADER_LIMIT(nested_blocks, "nest more than 72 deep", PS, "loop\n", 73, "")
SHADER_LIMIT(nested_calls, "nest more than 72 deep", PS, "call l#\nlabel l#\n", 73, "")
SHADER_LIMIT(temporaries, "4097, outside the range 0 to 4096", ONCE(PS "dcl_temps 4097"))
SHADER_LIMIT(indexable_temporaries, "all indexable temporaries is 4097", PS, "dcl_indexableTemp x#[241], 4\n", 17, "")
SHADER_LIMIT(immediate_constants, "the number of vectors is 4097", PS "dcl_immediateConstantBuffer {", "{#, 0, 0, 0}", 4097, "}")
SHADER_LIMIT(labels, "the label is 4096", PS, "label l#\n", 4097, "")
SHADER_LIMIT(function_bodies, "the function body is 4096", PS, "label fb#\n", 4097, "")
SHADER_LIMIT(function_tables, "the table is 4096", PS, "dcl_function_table ft# = {}\n", 4097, "")
SHADER_LIMIT(hull_phases, "the phase is 256", "hs_5_0\n", "hs_fork_phase\n", 256, "")
SHADER_LIMIT(constant_buffer_slots, "the slot is 14", PS, "dcl_constantbuffer cb#[1], immediateIndexed\n", 15, "")
SHADER_LIMIT(sampler_slots, "the slot is 16", PS, "dcl_sampler s#, mode_default\n", 17, "")
SHADER_LIMIT(view_slots, "the slot is 128", PS, "dcl_resource_raw t#\n", 129, "")
SHADER_LIMIT(declared_uavs, "the slot is 64", PS, "dcl_uav_raw u#\n", 65, "")
SHADER_LIMIT(registers, "the register is 32", PS, "dcl_input_ps linear v#\n", 33, "")
SHADER_LIMIT(shared_memory, "shared memory is 32772", ONCE(CS "dcl_tgsm_raw g0, 32772"))
SHADER_LIMIT(threads_in_a_group, "the number of threads is 1025", ONCE("cs_5_0\ndcl_thread_group 25, 41, 1"))
/* clang-format on */
