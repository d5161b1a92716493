/* SPDX-License-Identifier: MIT */

#include <string.h>

#include "render/d3d11_device.h"

/* Calls PSSetSamplers, VSSetSamplers or whichever the stage has. */
#define STAGE_CALL(stage, method, ...)                                             \
   (__typeof__(d3d11.context->lpVtbl->PS##method)[]){                              \
      d3d11.context->lpVtbl->PS##method, d3d11.context->lpVtbl->VS##method,        \
      d3d11.context->lpVtbl->GS##method, d3d11.context->lpVtbl->HS##method,        \
      d3d11.context->lpVtbl->DS##method, d3d11.context->lpVtbl->CS##method}[below( \
      stage, STAGE_COUNT)](d3d11.context, __VA_ARGS__)

#define SHADER_CASE(STAGE, Name)                                                               \
   case STAGE_##STAGE: {                                                                       \
      ID3D11##Name##Shader *made = NULL;                                                       \
                                                                                               \
      if (shader) {                                                                            \
         CHECK(d3d11.device, Create##Name##Shader, shader->code, shader->size_B, NULL, &made); \
         keep(made);                                                                           \
      }                                                                                        \
      CALL(d3d11.context, STAGE##SetShader, made, NULL, 0);                                    \
      break;                                                                                   \
   }

static uint32_t
below(uint32_t index, uint32_t count)
{
   if (index >= count)
      fail("%u is not below %u", index, count);
   return index;
}

static void
set_shader(enum stage stage, const struct shader *shader)
{
   switch (stage) {
      SHADER_CASE(VS, Vertex)
      SHADER_CASE(HS, Hull)
      SHADER_CASE(DS, Domain)
      SHADER_CASE(GS, Geometry)
      SHADER_CASE(PS, Pixel)
      SHADER_CASE(CS, Compute)
   case STAGE_COUNT:
      break;
   }
   if (stage == STAGE_VS) {
      d3d11.vertex_shader = shader;
      d3d11.layout_is_stale = true;
   }
}

void
d3d11_flush_layout(void)
{
   D3D11_INPUT_ELEMENT_DESC descs[MAX_ELEMENTS];
   ID3D11InputLayout *layout;

   if (!d3d11.layout_is_stale || !d3d11.layout || !d3d11.vertex_shader)
      return;

   for (unsigned i = 0; i < d3d11.layout->layout.count; i++) {
      const struct input_element *e = &d3d11.layout->layout.elements[i];

      descs[i] = (D3D11_INPUT_ELEMENT_DESC){e->semantic, e->index,        e->format, e->slot,
                                            e->offset_B, e->per_instance, e->rate};
   }
   CHECK(d3d11.device, CreateInputLayout, descs, d3d11.layout->layout.count,
         d3d11.vertex_shader->code, d3d11.vertex_shader->size_B, &layout);
   CALL(d3d11.context, IASetInputLayout, keep(layout));
   d3d11.layout_is_stale = false;
}

static void
set_stream_output(const struct step *step)
{
   const __typeof__(step->stream_output) *s = &step->stream_output;
   D3D11_SO_DECLARATION_ENTRY entries[MAX_ELEMENTS];
   ID3D11GeometryShader *shader;
   UINT strides = MAX_STREAMS;

   for (unsigned i = 0; i < s->count; i++) {
      const struct output_element *e = &s->elements[i];

      entries[i] = (D3D11_SO_DECLARATION_ENTRY){e->stream, e->semantic, e->index,
                                                e->start,  e->count,    e->slot};
   }
   while (strides && !s->strides_B[strides - 1])
      strides--;
   CHECK(d3d11.device, CreateGeometryShaderWithStreamOutput, s->shader->code, s->shader->size_B,
         entries, s->count, strides ? s->strides_B : NULL, strides, s->rasterized, NULL, &shader);
   CALL(d3d11.context, GSSetShader, keep(shader), NULL, 0);
}

static void
set_stream_targets(const struct step *step)
{
   ID3D11Buffer *buffers[MAX_STREAMS];

   for (unsigned i = 0; i < MAX_STREAMS; i++)
      buffers[i] = d3d11_resource(step->stream_targets.buffers[i]);
   CALL(d3d11.context, SOSetTargets, MAX_STREAMS, buffers, step->stream_targets.offsets_B);
}

/* As in Direct3D, this unbinds the pixel stage's unordered views. */
static void
set_targets(const struct step *step)
{
   ID3D11RenderTargetView *views[MAX_TARGETS];
   UINT count = 0;

   for (unsigned i = 0; i < MAX_TARGETS; i++) {
      views[i] = d3d11_target_view(step->targets.colors[i]);
      count = views[i] ? i + 1 : count;
   }
   CALL(d3d11.context, OMSetRenderTargets, count, views, d3d11_depth_view(step->targets.depth));
   memset(d3d11.uavs, 0, sizeof(d3d11.uavs));
}

static void
set_unordered(const struct step *step)
{
   ID3D11UnorderedAccessView *view = d3d11_unordered_view(step->bind.view);
   UINT counters[MAX_UAVS], first = below(step->bind.slot, MAX_UAVS), last = first;

   if (step->bind.stage == STAGE_CS) {
      CALL(d3d11.context, CSSetUnorderedAccessViews, first, 1, &view, &step->bind.counter);
      return;
   }

   d3d11.uavs[first] = view;
   for (UINT i = 0; i < MAX_UAVS; i++) {
      counters[i] = i == step->bind.slot ? step->bind.counter : UINT32_MAX;
      first = d3d11.uavs[i] && i < first ? i : first;
      last = d3d11.uavs[i] && i > last ? i : last;
   }
   CALL(d3d11.context, OMSetRenderTargetsAndUnorderedAccessViews,
        D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL, NULL, NULL, first, last - first + 1,
        d3d11.uavs + first, counters + first);
}

static void
set_sampler(const struct step *step)
{
   const __typeof__(step->sampler) *s = &step->sampler;
   D3D11_SAMPLER_DESC desc = {s->Filter,     s->AddressU,      s->AddressV,       s->AddressW,
                              s->MipLODBias, s->MaxAnisotropy, s->ComparisonFunc, {0},
                              s->MinLOD,     s->MaxLOD};
   ID3D11SamplerState *state;

   memcpy(desc.BorderColor, s->BorderColor, sizeof(desc.BorderColor));
   CHECK(d3d11.device, CreateSamplerState, &desc, &state);
   keep(state);
   STAGE_CALL(s->stage, SetSamplers, s->slot, 1, &state);
}

static void
set_rasterizer(const struct step *step)
{
   D3D11_RASTERIZER_DESC2 desc;
   ID3D11RasterizerState2 *state;

   _Static_assert(sizeof(desc) == sizeof(step->rasterizer), "the two have one layout");
   memcpy(&desc, &step->rasterizer, sizeof(desc));
   CHECK(d3d11.device, CreateRasterizerState2, &desc, &state);
   CALL(d3d11.context, RSSetState, keep(state));
}

static void
set_depth_stencil(const struct step *step)
{
   const __typeof__(step->depth_stencil) *s = &step->depth_stencil;
   D3D11_DEPTH_STENCIL_DESC desc = {s->DepthEnable,   s->DepthWriteMask,  s->DepthFunc,
                                    s->StencilEnable, s->StencilReadMask, s->StencilWriteMask};
   ID3D11DepthStencilState *state;

   memcpy(&desc.FrontFace, &s->FrontFace, sizeof(desc.FrontFace));
   memcpy(&desc.BackFace, &s->BackFace, sizeof(desc.BackFace));
   CHECK(d3d11.device, CreateDepthStencilState, &desc, &state);
   CALL(d3d11.context, OMSetDepthStencilState, keep(state), s->StencilRef);
}

static void
set_blend(const struct step *step)
{
   const __typeof__(step->blend) *s = &step->blend;
   ID3D11BlendState1 *state;

   if (!below(s->target, MAX_TARGETS))
      d3d11.first_blend = step;
   if (!d3d11.first_blend)
      fail("target 0 must have its blend state first");

   const __typeof__(step->blend) *first = &d3d11.first_blend->blend;

   d3d11.blend.AlphaToCoverageEnable = first->AlphaToCoverageEnable;
   d3d11.blend.IndependentBlendEnable = s->target > 0;
   for (UINT i = s->target; i < (s->target ? s->target + 1 : MAX_TARGETS); i++) {
      d3d11.blend.RenderTarget[i] = (D3D11_RENDER_TARGET_BLEND_DESC1){
         s->BlendEnable, s->LogicOpEnable,        s->SrcBlend,       s->DestBlend,
         s->BlendOp,     s->SrcBlendAlpha,        s->DestBlendAlpha, s->BlendOpAlpha,
         s->LogicOp,     s->RenderTargetWriteMask};
   }
   CHECK(d3d11.device, CreateBlendState1, &d3d11.blend, &state);
   CALL(d3d11.context, OMSetBlendState, keep(state), first->BlendFactor, first->SampleMask);
}

static void
set_buffer(const struct step *step)
{
   const __typeof__(step->bind) *s = &step->bind;
   ID3D11Buffer *buffer = d3d11_resource(s->view);

   if (step->kind == STEP_VERTEX_BUFFER)
      CALL(d3d11.context, IASetVertexBuffers, s->slot, 1, &buffer, &s->stride_B, &s->offset_B);
   else if (step->kind == STEP_INDEX_BUFFER)
      CALL(d3d11.context, IASetIndexBuffer, buffer, s->format, s->offset_B);
   else
      STAGE_CALL(s->stage, SetConstantBuffers, s->slot, 1, &buffer);
}

void
d3d11_set_state(const struct step *step)
{
   switch (step->kind) {
   case STEP_SHADER:
      set_shader(step->shader.stage, step->shader.code);
      break;
   case STEP_TARGETS:
      set_targets(step);
      break;
   case STEP_VIEWPORT:
      memcpy(&d3d11.viewports[below(step->viewport.index, MAX_VIEWPORTS)], &step->viewport,
             sizeof(D3D11_VIEWPORT));
      CALL(d3d11.context, RSSetViewports, step->viewport.index + 1, d3d11.viewports);
      break;
   case STEP_SCISSOR:
      memcpy(&d3d11.scissors[below(step->scissor.index, MAX_VIEWPORTS)], step->scissor.rect,
             sizeof(D3D11_RECT));
      CALL(d3d11.context, RSSetScissorRects, step->scissor.index + 1, d3d11.scissors);
      break;
   case STEP_TOPOLOGY:
      CALL(d3d11.context, IASetPrimitiveTopology, step->topology.type);
      break;
   case STEP_INPUT_LAYOUT:
      d3d11.layout = step;
      d3d11.layout_is_stale = true;
      break;
   case STEP_VERTEX_BUFFER:
   case STEP_INDEX_BUFFER:
   case STEP_CONSTANT_BUFFER:
      set_buffer(step);
      break;
   case STEP_TEXTURE:
      STAGE_CALL(step->bind.stage, SetShaderResources, step->bind.slot, 1,
                 &(ID3D11ShaderResourceView *){d3d11_shader_view(step->bind.view)});
      break;
   case STEP_UNORDERED:
      set_unordered(step);
      break;
   case STEP_SAMPLER:
      set_sampler(step);
      break;
   case STEP_RASTERIZER:
      set_rasterizer(step);
      break;
   case STEP_DEPTH_STENCIL:
      set_depth_stencil(step);
      break;
   case STEP_BLEND:
      set_blend(step);
      break;
   case STEP_STREAM_OUTPUT:
      set_stream_output(step);
      break;
   case STEP_STREAM_TARGETS:
      set_stream_targets(step);
      break;
   case STEP_PREDICATE:
      d3d11.predicate = step;
      CALL(d3d11.context, SetPredication, d3d11_query(step->query.query), step->query.value);
      break;
   case STEP_MIN_LOD:
      CALL(d3d11.context, SetResourceMinLOD, d3d11_resource(step->mips.view), step->mips.lod);
      break;
   default:
      fail("Direct3D 11 has no such step");
   }
}
