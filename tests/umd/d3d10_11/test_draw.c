/* SPDX-License-Identifier: MIT */

/* The input assembler and stream output. What was assembled is read back as streamed bytes. */

#include "support/ddi10_11.h"

#define VERTICES      D3D10_DDI_BIND_VERTEX_BUFFER
#define STREAM        D3D10_DDI_BIND_STREAM_OUTPUT
#define UINT32_FORMAT DXGI_FORMAT_R32_UINT

#define TOPOLOGY(name) D3D10_DDI_PRIMITIVE_TOPOLOGY_##name

static const uint32_t tens[] = {10, 20, 30, 40, 50, 60, 70, 80};

static D3D10DDI_HRESOURCE
new_stream(UINT size_B)
{
   const D3D10DDI_HRESOURCE buffer = new_buffer(.width = size_B, .bind = STREAM | VERTICES);

   DDI(SoSetTargets, 1, 3, &buffer, &(UINT){0});
   return buffer;
}

/* Points from tens[], of which the mask picks: x, the vertex; y, the instance; z, the vertex ID. */
static void
set_up_streaming(BYTE mask, UINT step_rate)
{
   const D3D10DDIARG_INPUT_ELEMENT_DESC elements[] = {
      {0, 0, UINT32_FORMAT, D3D10_DDI_INPUT_PER_VERTEX_DATA, 0, 0},
      {5, 0, UINT32_FORMAT, D3D10_DDI_INPUT_PER_INSTANCE_DATA, step_rate, 2},
   };
   const D3D10DDI_HRESOURCE buffer = new_buffer_of(VERTICES, tens);

   DDI(IaSetInputLayout,
       weft_create_element_layout(device, &(D3D10DDIARG_CREATEELEMENTLAYOUT){elements, 2}));
   DDI(IaSetVertexBuffers, 0, 1, &buffer, &(UINT){4}, &(UINT){0});
   DDI(IaSetVertexBuffers, 5, 1, &buffer, &(UINT){4}, &(UINT){16});
   DDI(IaSetTopology, TOPOLOGY(POINTLIST));
   set_shader("vs_4_0\ndcl_input v0.x\ndcl_input v2.x\ndcl_input_sgv v3.x, vertex_id\n"
              "dcl_output o1.xyz\nmov o1.x, v0.x\nmov o1.y, v2.x\nmov o1.z, v3.x\nret\n");

   if (weft_d3d11_funcs(device)) {
      const D3D11DDIARG_STREAM_OUTPUT_DECLARATION_ENTRY entry = {0, 0, 1, mask};

      DDI(GsSetShader,
          weft_d3d11_create_stream_output_shader(
             device, &(D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT){NULL, &entry, 1}));
   } else {
      const D3D10DDIARG_STREAM_OUTPUT_DECLARATION_ENTRY entry = {0, 1, mask};

      DDI(GsSetShader,
          weft_create_stream_output_shader(
             device, &(D3D10DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT){NULL, &entry, 1}, NULL));
   }
}

D3D10_TEST(indexed_draws)
{
   static const uint16_t shorts[] = {7, 3, 1, 5};
   static const uint32_t longs[] = {6, 0x12345678};
   const D3D10DDI_HRESOURCE out = new_stream(64);

   set_up_streaming(0x5, 1);
   DDI(IaSetIndexBuffer, new_buffer_of(D3D10_DDI_BIND_INDEX_BUFFER, shorts), DXGI_FORMAT_R16_UINT,
       2);
   DDI(DrawIndexed, 2, 1, -1);
   DDI(IaSetIndexBuffer, new_buffer_of(D3D10_DDI_BIND_INDEX_BUFFER, longs), UINT32_FORMAT, 0);
   DDI(DrawIndexed, 3, 0, 0);
   DDI(IaSetIndexBuffer, (D3D10DDI_HRESOURCE){0}, 0, 0);
   DDI(DrawIndexed, 1, 0, 2);
   expect_words(out, 10, 1, 50, 5, 70, 6, 0, 0x12345678, 10, 0, 30, 0);
}

D3D10_TEST(instancing_steps_at_its_rate)
{
   const D3D10DDI_HRESOURCE out = new_stream(64);

   set_up_streaming(0x3, 2);
   DDI(DrawInstanced, 1, 3, 2, 1);
   set_up_streaming(0x3, 0);
   DDI(IaSetIndexBuffer, new_buffer_of(D3D10_DDI_BIND_INDEX_BUFFER, tens), UINT32_FORMAT, 0);
   DDI(DrawIndexedInstanced, 1, 2, 1, -17, 3);
   expect_words(out, 30, 60, 30, 60, 30, 70, 40, 80, 40, 80);
}

D3D11_TEST(indirect_draws)
{
   static const uint32_t words[] = {2, 1, 3, 0, 1, 2, 1, -15, 0};
   const D3D10DDI_HRESOURCE args = new_buffer(.width = sizeof(words), .data = words,
                                              .misc = D3D11_DDI_RESOURCE_MISC_DRAWINDIRECT_ARGS);
   const D3D10DDI_HRESOURCE out = new_stream(64);

   set_up_streaming(0x1, 1);
   DDI(IaSetIndexBuffer, new_buffer_of(D3D10_DDI_BIND_INDEX_BUFFER, tens), UINT32_FORMAT, 0);
   DDI11(DrawInstancedIndirect, args, 0);
   DDI11(DrawIndexedInstancedIndirect, args, 16);
   expect_invalid(DDI11(DrawIndexedInstancedIndirect, args, 20), "outside a buffer of 36");
   expect_invalid(DDI11(DrawInstancedIndirect, out, 0), "indirect arguments");
   expect_words(out, 40, 50, 60, 60, 0);
}

D3D10_TEST(draw_auto_draws_what_was_appended)
{
   const D3D10DDI_HRESOURCE first = new_stream(64);

   set_up_streaming(0x1, 1);
   DDI(Draw, 2, 0);
   DDI(SoSetTargets, 0, 4, NULL, NULL);
   DDI(Draw, 2, 2);
   DDI(SoSetTargets, 1, 0, &first, &(UINT){0xffffffff});
   DDI(Draw, 1, 7);
   expect_invalid(DDI(DrawAuto), "slot 0");

   const D3D10DDI_HRESOURCE second = new_stream(64);
   DDI(ResourceReadAfterWriteHazard, first);
   DDI(IaSetVertexBuffers, 0, 1, &first, &(UINT){4}, &(UINT){4});
   DDI(DrawAuto);
   expect_words(second, 20, 80, 0);
}

D3D10_TEST(incomplete_pipelines_are_refused)
{
   const D3D10DDI_HSHADER geometry =
      set_shader("gs_4_0\ndcl_inputprimitive line\n"
                 "dcl_outputtopology pointlist\ndcl_maxout 1\nret\n");

   set_color(RED);
   expect_invalid(draw_screen(), "takes 2 vertices");
   expect_invalid(DDI(PsSetShader, geometry), "cannot be bound to the pixel stage");
   DDI(GsSetShader, (D3D10DDI_HSHADER){0});

   expect_past_limit(DDI(DrawInstanced, 0xffffffff, 0xffffffff, 0, 0), "one draw");
   expect_invalid(DDI(IaSetTopology, 7), "topology 7");
   DDI(IaSetTopology, D3D11_DDI_PRIMITIVE_TOPOLOGY_3_CONTROL_POINT_PATCHLIST);
   expect_invalid(draw_screen(), "hull shader");
   DDI(IaSetTopology, TOPOLOGY(UNDEFINED));
   expect_invalid(draw_screen(), "no topology");
   expect_screen(BACKGROUND);

   DDI(IaSetTopology, TOPOLOGY(TRIANGLELIST));
   draw_screen();
   DDI(VsSetShader, (D3D10DDI_HSHADER){0});
   expect_invalid(draw_screen(), "no vertex shader");
   expect_screen(RED);
}

D3D10_TEST(bad_bindings_are_refused)
{
   const D3D10DDI_HRESOURCE buffer = new_buffer_of(VERTICES | D3D10_DDI_BIND_INDEX_BUFFER, tens);

   expect_invalid(DDI(IaSetVertexBuffers, 32, 1, &buffer, tens, tens), "vertex buffer slots");
   expect_invalid(DDI(IaSetVertexBuffers, 0, 1, &buffer, &(UINT){4096}, tens), "stride of 4096");
   expect_invalid(DDI(IaSetIndexBuffer, buffer, RGBA8, 0), "R16_UINT");
   expect_invalid(DDI(IaSetIndexBuffer, buffer, UINT32_FORMAT, 2), "offset of 2");
   expect_invalid(DDI(VsSetConstantBuffers, 0, 1, &buffer), "constant buffer");
   expect_invalid(DDI(PsSetSamplers, 0xffffffff, 2, NULL), "sampler slots");
   expect_invalid(DDI(PsSetShaderResources, 0, 1, NULL), "is null");
   expect_invalid(DDI(SoSetTargets, 1, 0, &buffer, &(UINT){0}), "stream output");
   expect_invalid(DDI(SetRenderTargets, &target_view, 9, 0, (D3D10DDI_HDEPTHSTENCILVIEW){0}),
                  "9 render target slots");
   expect_invalid(set_viewport(0, 0, -1, 1), "viewport");
   expect_invalid(weft_create_element_layout(
                     device,
                     &(D3D10DDIARG_CREATEELEMENTLAYOUT){
                        &(D3D10DDIARG_INPUT_ELEMENT_DESC){0, 0, DXGI_FORMAT_BC1_UNORM}, 1}),
                  "BC1_UNORM");
   expect_invalid(weft_create_stream_output_shader(
                     device,
                     &(D3D10DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT){
                        NULL, &(D3D10DDIARG_STREAM_OUTPUT_DECLARATION_ENTRY){0, 0, 0xf}, 1, 8},
                     NULL),
                  "stride of 8");
   expect_invalid(weft_create_shader(device, (const UINT[]){0x40, 3, 0x7f00003e}, NULL),
                  "pixel shader: ");
}
