/* SPDX-License-Identifier: MIT */

/* Draws and dispatches. */

#include "twins.h"

#define SAMPLED    BIND(SHADER_RESOURCE)
#define UNORDERED  BIND(UNORDERED_ACCESS)
#define STRUCTURED .misc = MISC(BUFFER_STRUCTURED), .stride_B
#define RAW        .misc = MISC(BUFFER_ALLOW_RAW_VIEWS)
#define FLOAT4     "(float,float,float,float)"
#define UINT4      "(uint,uint,uint,uint)"

/* The rest changes a pipeline that is right, before it draws or dispatches. */
#define DRAW(name, ...) \
   TWINS(name) {        \
      bind_pipeline();  \
      __VA_ARGS__;      \
      CTX(Draw, 3, 0);  \
   }
#define DISPATCH(name, ...)   \
   TWINS(name) {              \
      __VA_ARGS__;            \
      CTX(Dispatch, 1, 1, 1); \
   }
#define CALL_DRAW(name, ...) \
   TWINS(name)               \
   bind_pipeline(), CTX(__VA_ARGS__)
#define IF_WRONG(...) (wrong ? CTX(__VA_ARGS__) : (void)0)

static void
set_vertices(UINT size_B, UINT stride_B, UINT offset_B)
{
   CTX(IASetVertexBuffers, 0, 1, LIST(BUFFER(BIND(VERTEX_BUFFER), size_B)), &stride_B, &offset_B);
}

static void
input_assembler(void)
{
   DRAW("DEVICE_DRAW_VERTEX_SHADER_NOT_SET", IF_WRONG(VSSetShader, NULL, NULL, 0))
   DRAW("DEVICE_DRAW_INVALID_PRIMITIVETOPOLOGY", IF_WRONG(IASetPrimitiveTopology, 0))
   DRAW("DEVICE_DRAW_INPUTLAYOUT_NOT_SET", CTX(IASetInputLayout, NULL);
        if (!wrong) SHADER(VS, "dcl_input_sgv v0.x, vertex_id", ""))
   DRAW("DEVICE_DRAW_VERTEX_BUFFER_NOT_SET",
        CTX(IASetVertexBuffers, OR(1, 0), 1, LIST(NULL), UINTS(0), UINTS(0)))
   DRAW("DEVICE_DRAW_VERTEX_BUFFER_TOO_SMALL", set_vertices(OR(40, 36), 16, 0))
   DRAW("DEVICE_DRAW_VERTEX_BUFFER_STRIDE_TOO_SMALL", set_vertices(64, OR(0, 4), 0))
   DRAW("DEVICE_DRAW_VERTEX_STRIDE_UNALIGNED", set_vertices(64, OR(12, 10), 0))
   DRAW("DEVICE_DRAW_VERTEX_OFFSET_UNALIGNED", set_vertices(64, 8, OR(4, 2)))
   CALL_DRAW("DEVICE_DRAW_INDEX_BUFFER_TOO_SMALL", DrawIndexed, 3, OR(125, 126), 0);
   TWINS("DEVICE_DRAW_INDEX_BUFFER_NOT_SET") {
      bind_pipeline();
      CTX(IASetIndexBuffer, NULL, 0, 0);
      wrong ? CTX(DrawIndexed, 3, 0, 0) : CTX(Draw, 3, 0);
   }
   TWINS("DEVICE_DRAW_VERTEX_BUFFER_TOO_SMALL") {
      bind_pipeline();
      CTX(IASetInputLayout,
          make_layout(&(D3D11_INPUT_ELEMENT_DESC){"TEXCOORD", 0, FORMAT(R32G32_FLOAT), 0, 0,
                                                  D3D11_INPUT_PER_INSTANCE_DATA, 2},
                      1));
      CTX(DrawInstanced, 3, OR(64, 65), 0, 0);
   }
   TWINS("DEVICE_DRAW_BOUND_RESOURCE_MAPPED") {
      void *buffer = map(BUFFER(BIND(VERTEX_BUFFER), DYNAMIC), D3D11_MAP_WRITE_DISCARD);

      bind_pipeline();
      CTX(IASetVertexBuffers, 0, 1, LIST(buffer), UINTS(8), UINTS(0));
      if (!wrong)
         CTX(Unmap, buffer, 0);
      CTX(Draw, 3, 0);
   }
}

static void
arguments(void)
{
#define VERTICES " DEVICE_DRAW_VERTEX_BUFFER_TOO_SMALL"
#define INDICES  " DEVICE_DRAW_INDEX_BUFFER_TOO_SMALL"
   const UINT last = UINT32_MAX, args = MISC(DRAWINDIRECT_ARGS);

   CALL_DRAW("DEVICE_DRAW_VERTEXPOS_OVERFLOW" VERTICES, Draw, 3, OR(1, last));
   CALL_DRAW("DEVICE_DRAWINDEXED_INDEXPOS_OVERFLOW" INDICES, DrawIndexed, 3, OR(1, last), 0);
   CALL_DRAW("DEVICE_DRAWINSTANCED_VERTEXPOS_OVERFLOW" VERTICES, DrawInstanced, 3, 1, OR(1, last),
             0);
   CALL_DRAW("DEVICE_DRAWINSTANCED_INSTANCEPOS_OVERFLOW", DrawInstanced, 3, OR(1, 2), 0, last);
   CALL_DRAW("DEVICE_DRAWINDEXEDINSTANCED_INDEXPOS_OVERFLOW" INDICES, DrawIndexedInstanced, 3, 1,
             OR(1, last), 0, 0);
   CALL_DRAW("DEVICE_DRAWINDEXEDINSTANCED_INSTANCEPOS_OVERFLOW", DrawIndexedInstanced, 3, OR(1, 2),
             0, 0, last);
   CALL_DRAW("DEVICE_DRAWINDIRECT_INVALID_ARG_BUFFER", DrawInstancedIndirect,
             BUFFER(.misc = OR(args, 0)), 0);
   CALL_DRAW("DEVICE_DRAWINDIRECT_OFFSET_UNALIGNED", DrawInstancedIndirect, BUFFER(.misc = args),
             OR(4, 2));
   CALL_DRAW("DEVICE_DRAWINDIRECT_OFFSET_OVERFLOW", DrawIndexedInstancedIndirect,
             BUFFER(.misc = args), OR(236, 240));

#define CALL_DISPATCH(name, ...) \
   TWINS("DEVICE_DISPATCH" name) \
   SHADER(CS, "", ""), CTX(__VA_ARGS__)
   CALL_DISPATCH("_THREADGROUPCOUNT_ZERO", Dispatch, 1, 1, OR(1, 0));
   CALL_DISPATCH("_THREADGROUPCOUNT_OVERFLOW", Dispatch, OR(65535, 65536), 1, 1);
   CALL_DISPATCH("INDIRECT_INVALID_ARG_BUFFER", DispatchIndirect, BUFFER(.misc = OR(args, 0)), 0);
   CALL_DISPATCH("INDIRECT_OFFSET_UNALIGNED", DispatchIndirect, BUFFER(.misc = args), OR(4, 2));
   CALL_DISPATCH("INDIRECT_OFFSET_OVERFLOW", DispatchIndirect, BUFFER(.misc = args), OR(244, 248));
   DISPATCH("WEFT_COMPUTE_SHADER_NOT_SET", SHADER(OR(CS, PS), "", ""))
   DISPATCH("DEVICE_DISPATCH_BOUND_RESOURCE_MAPPED", SHADER(CS, "", "");
            ON_STAGE(OR(PS, CS), SetConstantBuffers, 0, 1,
                     LIST(map(BUFFER(BIND(CONSTANT_BUFFER), DYNAMIC), D3D11_MAP_WRITE_DISCARD))))
}

/* Each is a row of a signature: the name, index, mask, register, system value, type and use. */
static void
link_stages(const char *output, const char *input)
{
   bind_shader(VS,
               assemble("// Output signature:;// ---;// SV_Position 0 xyzw 0 POS float xyzw;// %s;"
                        "vs_5_0; dcl_output_siv o0.xyzw, position; mov o0, l(0, 0, 0, 1.0)",
                        output));
   bind_shader(
      PS,
      assemble("// Input signature:;// ---;// %s;ps_5_0; dcl_output o0.xyzw; mov o0, l(0)", input));
}

static void
linkage(void)
{
#define COLOR "COLOR 0 xyz 1 NONE float xyz"
#define LINK(name, output)              \
   DRAW("DEVICE_SHADER_LINKAGE_" #name, \
        link_stages(OR("color 0 xyzw 1 NONE float xyzw", output), COLOR))
   LINK(SEMANTICNAME_NOT_FOUND, "COLOR 1 xyz 1 NONE float xyz")
   LINK(REGISTERINDEX, "COLOR 0 xyz 2 NONE float xyz")
   LINK(REGISTERMASK, "COLOR 0 xy 1 NONE float xy")
   LINK(COMPONENTTYPE, "COLOR 0 xyz 1 NONE uint xyz")
   LINK(SYSTEMVALUE, "COLOR 0 xyz 1 CLIPDST float xyz")
   LINK(MINPRECISION, "COLOR 0 xyz 1 NONE min16f xyz")
   LINK(NEVERWRITTEN_ALWAYSREADS, "COLOR 0 xyz 1 NONE float xy")
   DRAW("DEVICE_SHADER_LINKAGE_SEMANTICNAME_NOT_FOUND",
        link_stages(COLOR, OR("SV_IsFrontFace 0 x 2 FFACE uint x", "FOG 0 x 2 NONE float x")))
   DRAW("DEVICE_SHADER_LINKAGE_SEMANTICNAME_NOT_FOUND",
        SHADER(VS, OR("dcl_input v0.xy", "dcl_input v1.xy"), ""))
   DRAW("DEVICE_DRAW_POSITION_NOT_PRESENT",
        bind_shader(VS, assemble("vs_5_0; %s; mov o0, l(0)",
                                 OR("dcl_output_siv o0.xyzw, position", "dcl_output o0.xyzw"))))
}

static void
tessellate(UINT patch_points, UINT domain_points, const char *domain, const char *more)
{
   CTX(IASetPrimitiveTopology, TOPOLOGY(1_CONTROL_POINT_PATCHLIST) + patch_points - 1);
   SHADER(HS, "", "");
   bind_shader(
      DS, assemble("ds_5_0; dcl_input_control_point_count %u; dcl_tessellator_domain domain_%s; %s;"
                   "dcl_output_siv o0.xyzw, position; mov o0, l(0, 0, 0, 1.0)",
                   domain_points, domain, more));
}

static void
set_streaming(UINT size_B)
{
   const struct code code = assemble("%s", rig_vertex_shader);

   CTX(GSSetShader,
       MAKE(CreateGeometryShaderWithStreamOutput, code.data, code.size_B,
            &(D3D11_SO_DECLARATION_ENTRY){0, "SV_Position", 0, 0, 4}, 1, NULL, 0, 0, NULL),
       NULL, 0);
   CTX(SOSetTargets, 1, LIST(size_B ? BUFFER(BIND(STREAM_OUTPUT), size_B) : NULL), UINTS(0));
}

static void
geometry(void)
{
   DRAW("DEVICE_DRAW_HS_XOR_DS_MISMATCH", tessellate(1, 1, "isoline", "");
        IF_WRONG(DSSetShader, NULL, NULL, 0))
   DRAW("DEVICE_DRAW_HULL_SHADER_INPUT_TOPOLOGY_MISMATCH", tessellate(OR(1, 3), 1, "isoline", ""))
   DRAW("DEVICE_DRAW_HS_DS_CONTROL_POINT_COUNT_MISMATCH", tessellate(1, OR(1, 2), "isoline", ""))
   DRAW("DEVICE_DRAW_HS_DS_TESSELLATOR_DOMAIN_MISMATCH", tessellate(1, 1, OR("isoline", "tri"), ""))
   DRAW("DEVICE_DRAW_HS_DS_SIGNATURE_MISMATCH",
        tessellate(1, 1, "isoline", OR("", "dcl_input vpc2.x")))
   DRAW("DEVICE_DRAW_RASTERIZING_CONTROL_POINTS",
        IF_WRONG(IASetPrimitiveTopology, TOPOLOGY(3_CONTROL_POINT_PATCHLIST)))
   DRAW("DEVICE_DRAW_GS_INPUT_PRIMITIVE_MISMATCH", SHADER(GS, "", "");
        CTX(IASetPrimitiveTopology, OR(TOPOLOGY(POINTLIST), TOPOLOGY(LINELIST))))
   TWINS("UNKNOWN") {
      bind_pipeline();
      CTX(IASetVertexBuffers, 0, 1, LIST(BUFFER(BIND(VERTEX_BUFFER) | OR(BIND(STREAM_OUTPUT), 0))),
          UINTS(8), UINTS(0));
      CTX(DrawAuto);
   }
   DRAW("DEVICE_DRAW_OUTPUT_STREAM_NOT_SET", set_streaming(OR(64, 0)))
   DRAW("DEVICE_DRAW_SO_STRIDE_LARGER_THAN_BUFFER", set_streaming(OR(16, 12)))
   DRAW("DEVICE_DRAW_SO_TARGETS_BOUND_WITHOUT_SOURCE", set_streaming(64);
        IF_WRONG(GSSetShader, NULL, NULL, 0))
}

static void
read_view(const char *declaration, const char *instruction, void *view)
{
   SHADER(PS, declaration, instruction);
   CTX(PSSetShaderResources, 0, 1, LIST(view));
}

static void
sample(DXGI_FORMAT format, const char *instruction, bool compares, void *sampler)
{
   const bool is_integer = format == FORMAT(R32_UINT);

   read_view(compares     ? "dcl_sampler s0, mode_comparison; dcl_resource_texture2d " FLOAT4 " t0"
             : is_integer ? "dcl_sampler s0, mode_default; dcl_resource_texture2d " UINT4 " t0"
                          : "dcl_sampler s0, mode_default; dcl_resource_texture2d " FLOAT4 " t0",
             instruction, SRV(TEXTURE(SAMPLED, .format = format), NULL));
   CTX(PSSetSamplers, 0, 1, LIST(sampler));
}

static void *
buffer_view(bool is_raw)
{
   return SRV(BUFFER(SAMPLED, RAW), WORDS(is_raw ? FORMAT(R32_TYPELESS) : FORMAT(R32_FLOAT),
                                          D3D11_SRV_DIMENSION_BUFFEREX, 0, 4, is_raw));
}

static void
resources(void)
{
#define FLAT      "dcl_resource_texture2d " FLOAT4 " t0"
#define SAMPLE    "sample o0, l(0), t0.xyzw, s0"
#define PLAIN     make_sampler(D3D11_FILTER_MIN_MAG_MIP_POINT)
#define COMPARING make_sampler(D3D11_FILTER_COMPARISON_MIN_MAG_MIP_POINT)
#define CONSTANTS SHADER(PS, "dcl_constantbuffer cb1[2], immediateIndexed", "mov o0, cb1[1]")
   const DXGI_FORMAT depth = FORMAT(R32_FLOAT);

   DRAW("DEVICE_DRAW_CONSTANT_BUFFER_NOT_SET", CONSTANTS;
        ON_STAGE(OR(PS, VS), SetConstantBuffers, 1, 1, LIST(BUFFER(BIND(CONSTANT_BUFFER)))))
   DRAW("DEVICE_DRAW_CONSTANT_BUFFER_TOO_SMALL", CONSTANTS;
        CTX(PSSetConstantBuffers, 1, 1, LIST(BUFFER(BIND(CONSTANT_BUFFER), OR(32, 16)))))
   DRAW("DEVICE_DRAW_SHADERRESOURCEVIEW_NOT_SET",
        read_view(FLAT, "", OR(SRV(TEXTURE(SAMPLED), NULL), NULL)))
   DRAW("DEVICE_DRAW_SHADERRESOURCEVIEW_NOT_SET",
        read_view(
           FLAT,
           OR("if_nz r0.x; ld o0, l(0), t0.xyzw; endif", "if_nz r0.x; endif; ld o0, l(0), t0.xyzw"),
           NULL))
   DRAW("DEVICE_DRAW_VIEW_DIMENSION_MISMATCH",
        read_view(FLAT, "", SRV(TEXTURE(SAMPLED, .layers = OR(1, 2)), NULL)))
   DRAW("DEVICE_DRAW_RESOURCE_RETURN_TYPE_MISMATCH",
        read_view(FLAT, "", SRV(TEXTURE(SAMPLED, .format = OR(RGBA8, FORMAT(R32_UINT))), NULL)))
   DRAW("DEVICE_DRAW_RESOURCE_SAMPLE_COUNT_MISMATCH",
        read_view("dcl_resource_texture2dms(4) " FLOAT4 " t0", "",
                  SRV(TEXTURE(SAMPLED | BIND(RENDER_TARGET), .samples = OR(4, 8)), NULL)))
   DRAW("DEVICE_SHADERRESOURCEVIEW_RAW_UNSUPPORTED",
        read_view("dcl_resource_raw t0", "", buffer_view(!wrong)))
   DRAW("DEVICE_SHADERRESOURCEVIEW_BUFFER_TYPE_MISMATCH",
        read_view("dcl_resource_buffer " FLOAT4 " t0", "", buffer_view(wrong)))
   DRAW("DEVICE_SHADERRESOURCEVIEW_STRUCTURE_STRIDE_MISMATCH",
        read_view("dcl_resource_structured t0, 16", "",
                  SRV(BUFFER(SAMPLED, STRUCTURED = OR(16, 32)), NULL)))
   DRAW("DEVICE_DRAW_SAMPLER_NOT_SET", sample(RGBA8, SAMPLE, false, OR(PLAIN, NULL)))
   DRAW("DEVICE_DRAW_SAMPLER_MISMATCH", sample(RGBA8, SAMPLE, false, OR(PLAIN, COMPARING)))
   DRAW("DEVICE_DRAW_RESOURCE_FORMAT_SAMPLE_UNSUPPORTED",
        sample(FORMAT(R32_UINT), OR("ld o0, l(0), t0.xyzw", SAMPLE), false, PLAIN))
   DRAW("DEVICE_DRAW_RESOURCE_FORMAT_SAMPLE_C_UNSUPPORTED",
        sample(OR(depth, RGBA8), "sample_c o0.x, l(0), t0.xxxx, s0, l(0)", true, COMPARING))
   DRAW("DEVICE_DRAW_RESOURCE_FORMAT_GATHER_UNSUPPORTED",
        sample(OR(depth, RGBA8), "gather4_c o0, l(0), t0.xyzw, s0.x, l(0)", true, COMPARING))
}

static void
compute(const char *declaration, const char *instruction, void *view)
{
   SHADER(CS, declaration, instruction);
   CTX(CSSetUnorderedAccessViews, 0, 1, LIST(view), UINTS(0));
}

static void *
typed_uav(DXGI_FORMAT format)
{
   return UAV(BUFFER(UNORDERED, RAW),
              WORDS(format, D3D11_UAV_DIMENSION_BUFFER, 0, 4, format == FORMAT(R32_TYPELESS)));
}

static void *
structured_uav(UINT stride_B, UINT flags)
{
   return UAV(BUFFER(UNORDERED, STRUCTURED = stride_B),
              WORDS(0, D3D11_UAV_DIMENSION_BUFFER, 0, 4, flags));
}

static void
unordered_access(void)
{
#define UAV_CASE(name, ...) DISPATCH("DEVICE_UNORDEREDACCESSVIEW_" #name, compute(__VA_ARGS__))
#define TYPED               "dcl_uav_typed_buffer " UINT4 " u0"
#define ATOMIC(name, instruction) \
   UAV_CASE(ATOMIC_##name##_UNSUPPORTED, TYPED, instruction, typed_uav(OR(words, FORMAT(R16_UINT))))
   const DXGI_FORMAT words = FORMAT(R32_UINT), raw = FORMAT(R32_TYPELESS);
   const UINT append = D3D11_BUFFER_UAV_FLAG_APPEND, counter = D3D11_BUFFER_UAV_FLAG_COUNTER;

   UAV_CASE(NOT_SET, TYPED, "", OR(typed_uav(words), NULL))
   UAV_CASE(RETURN_TYPE_MISMATCH, TYPED, "", typed_uav(OR(words, FORMAT(R32_FLOAT))))
   UAV_CASE(DIMENSION_MISMATCH, TYPED, "", OR(typed_uav(words), UAV(TEXTURE(UNORDERED), NULL)))
   UAV_CASE(BUFFER_TYPE_MISMATCH, TYPED, "", typed_uav(OR(words, raw)))
   UAV_CASE(RAW_UNSUPPORTED, "dcl_uav_raw u0", "", typed_uav(OR(raw, words)))
   UAV_CASE(STRUCTURE_STRIDE_MISMATCH, "dcl_uav_structured u0, 4", "", structured_uav(OR(4, 8), 0))
   UAV_CASE(APPEND_UNSUPPORTED, "dcl_uav_structured u0, 4", "imm_atomic_alloc r0.x, u0",
            structured_uav(4, OR(append, 0)))
   UAV_CASE(COUNTER_UNSUPPORTED, "dcl_uav_structured_opc u0, 4", "imm_atomic_alloc r0.x, u0",
            structured_uav(4, OR(counter, append)))
   ATOMIC(ADD, "atomic_iadd u0, l(0), l(1)")
   ATOMIC(BITWISE_OPS, "atomic_xor u0, l(0), l(1)")
   ATOMIC(CMPSTORE_CMPEXCHANGE, "atomic_cmp_store u0, l(0), l(1), l(2)")
   ATOMIC(EXCHANGE, "imm_atomic_exch r0.x, u0, l(0), l(1)")
   ATOMIC(SIGNED_MINMAX, "atomic_imax u0, l(0), l(1)")
   ATOMIC(UNSIGNED_MINMAX, "atomic_umin u0, l(0), l(1)")
   DRAW(
      "DEVICE_DRAW_UNORDEREDACCESSVIEW_RENDERTARGETVIEW_OVERLAP DEVICE_UNORDEREDACCESSVIEW_NOT_SET",
      SHADER(PS, "dcl_uav_raw u1", "");
      CTX(OMSetRenderTargetsAndUnorderedAccessViews, OR(1, 2), LIST(TARGET(), TARGET()), NULL,
          OR(1, 2), 1, LIST(typed_uav(raw)), NULL))
}

static void
set_blend(BOOL blends, BOOL has_logic, D3D11_BLEND factor)
{
   D3D11_BLEND_DESC1 desc = plain_blend();

   desc.RenderTarget->BlendEnable = blends;
   desc.RenderTarget->LogicOpEnable = has_logic;
   desc.RenderTarget->DestBlend = factor;
   CTX(OMSetBlendState, MAKE(CreateBlendState1, &desc), NULL, ~0u);
}

static void
set_rasterizer(BOOL scissors, UINT forced_samples)
{
   D3D11_RASTERIZER_DESC1 desc = plain_rasterizer();

   desc.ScissorEnable = scissors;
   desc.ForcedSampleCount = forced_samples;
   CTX(RSSetState, MAKE(CreateRasterizerState1, &desc));
}

static void
write_integers(DXGI_FORMAT format)
{
   bind_shader(
      PS,
      assemble(
         "// Output signature:;// ---;// SV_Target 0 xyzw 0 TARGET uint xyzw; ps_5_0; dcl_output o0.xyzw; mov o0, l(1)"));
   CTX(OMSetRenderTargets, 1, LIST(TARGET(.format = format)), NULL);
}

static void
output_merger(void)
{
   const DXGI_FORMAT integers = FORMAT(R8G8B8A8_UINT);

   DRAW("DEVICE_DRAW_VIEWPORT_NOT_SET", IF_WRONG(RSSetViewports, 0, NULL))
   DRAW("WEFT_EMPTY_VIEWPORT", CTX(RSSetViewports, 1, &(D3D11_VIEWPORT){0, 0, OR(1, 0), 16, 0, 1}))
   DRAW("WEFT_EMPTY_VIEWPORT", CTX(RSSetViewports, 1, &(D3D11_VIEWPORT){0, 0, 16, OR(1, 0), 0, 1}))
   DRAW("WEFT_EMPTY_VIEWPORT",
        CTX(RSSetViewports, 2, (D3D11_VIEWPORT[]){{0}, {0, 0, 16, 16, 0, 1}});
        CTX(IASetPrimitiveTopology, TOPOLOGY(POINTLIST));
        SHADER(GS, OR("dcl_output_siv o1.x, viewport_array_index", ""), ""))
   DRAW("WEFT_SCISSOR_NOT_SET", set_rasterizer(TRUE, 0);
        CTX(RSSetScissorRects, OR(1, 0), &(D3D11_RECT){0, 0, 4, 4}))
   DRAW("DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET", CTX(OMSetRenderTargets, 0, NULL, DEPTH());
        if (!wrong) CTX(PSSetShader, NULL, NULL, 0))
   DRAW("DEVICE_DRAW_DEPTHSTENCILVIEW_NOT_SET", SHADER(PS, "dcl_output oDepth", "mov oDepth, l(0)");
        CTX(OMSetRenderTargets, 1, LIST(TARGET()), OR(DEPTH(), NULL)))
   DRAW("DEVICE_DRAW_PS_OUTPUT_TYPE_MISMATCH", write_integers(OR(integers, RGBA8)))
   DRAW("DEVICE_DRAW_OM_RENDER_TARGET_DOES_NOT_SUPPORT_BLENDING", write_integers(integers);
        set_blend(wrong, FALSE, D3D11_BLEND_ONE))
   DRAW("DEVICE_DRAW_OM_RENDER_TARGET_DOES_NOT_SUPPORT_LOGIC_OPS",
        set_blend(FALSE, TRUE, D3D11_BLEND_ONE);
        if (!wrong) write_integers(integers))
   DRAW("DEVICE_DRAW_OM_DUAL_SOURCE_BLENDING_CAN_ONLY_HAVE_RENDER_TARGET_0",
        SHADER(PS, "dcl_output o1.xyzw", "mov o1, l(0)");
        set_blend(TRUE, FALSE, D3D11_BLEND_SRC1_COLOR);
        CTX(OMSetRenderTargets, OR(1, 2), LIST(TARGET(), TARGET()), NULL))
   DRAW("DEVICE_DRAW_INVALID_USE_OF_FORCED_SAMPLE_COUNT", set_rasterizer(FALSE, 4);
        CTX(OMSetRenderTargets, 1, LIST(TARGET()), OR(NULL, DEPTH())))
}

/* A mistake is reported as it is recorded, and not again when its list runs. */
static void
deferred_draws(void)
{
   TWINS("DEVICE_DRAW_VIEWPORT_NOT_SET") {
      ID3D11DeviceContext4 *immediate = context, *deferred = context = make_deferred();

      bind_pipeline();
      IF_WRONG(RSSetViewports, 0, NULL);
      CTX(Draw, 3, 0);
      context = immediate;
      CTX(ExecuteCommandList, MAKE_WITH(deferred, FinishCommandList, FALSE), FALSE);
   }
   TWINS("DEVICE_DRAW_VERTEX_SHADER_NOT_SET") {
      if (!wrong)
         bind_pipeline();
      assert_ok(CALL(AS(ID3D11Debug, device), ValidateContext, (void *)context));
   }
}

void
drawing(void **state)
{
   input_assembler();
   arguments();
   linkage();
   geometry();
   resources();
   unordered_access();
   output_merger();
   deferred_draws();
}
