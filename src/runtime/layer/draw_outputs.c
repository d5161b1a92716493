/* SPDX-License-Identifier: MIT */

/* Whether a draw's results have somewhere to go: stream output, the rasterizer and the targets. */

#include "runtime/layer/shader.h"

static const struct d3d11_state_key *
key_of(const struct d3d11_child *state)
{
   return state ? &((const struct d3d11_state *)state)->key : NULL;
}

static void
check_streams(struct d3d11_context *context, const struct d3d11_shader *last)
{
   const struct d3d11_bindings *bound = &context->bound;
   const struct layer_shader *facts = layer_facts_of(last);
   const struct d3d11_resource *any_buffer = NULL;
   bool streams = false;

   for (UINT i = 0; i < D3D11_STREAM_SLOTS; i++) {
      const struct d3d11_resource *buffer = bound->streams[i];
      const UINT stride_B = facts->stream_strides_B[i];

      streams |= stride_B != 0;
      any_buffer = buffer ? buffer : any_buffer;
      layer_use_resource(context, stride_B ? buffer : NULL, 0);
      if (stride_B && CHECK(buffer, DEVICE_DRAW_OUTPUT_STREAM_NOT_SET, last,
                            "it streams to slot %u, which is empty. Call SOSetTargets", i))
         CHECK(stride_B <= buffer->desc.width, DEVICE_DRAW_SO_STRIDE_LARGER_THAN_BUFFER, buffer,
               "it has %u bytes, too few for one vertex of %u", buffer->desc.width, stride_B);
   }
   CHECK(streams || !any_buffer, DEVICE_DRAW_SO_TARGETS_BOUND_WITHOUT_SOURCE, any_buffer,
         "it is bound for stream output, but gets none. That takes a shader from "
         "CreateGeometryShaderWithStreamOutput");
}

static bool
has_two_sources(const D3D11_RENDER_TARGET_BLEND_DESC1 *blend)
{
   return blend->SrcBlend >= D3D11_BLEND_SRC1_COLOR || blend->DestBlend >= D3D11_BLEND_SRC1_COLOR ||
          blend->SrcBlendAlpha >= D3D11_BLEND_SRC1_COLOR ||
          blend->DestBlendAlpha >= D3D11_BLEND_SRC1_COLOR;
}

static void
check_target(const struct d3d11_bindings *bound, UINT slot,
             const D3D11_RENDER_TARGET_BLEND_DESC1 *blend)
{
   const struct d3d11_shader *shader = bound->stages[D3D11_STAGE_PS].shader;
   const struct layer_shader *facts = layer_facts_of(shader);
   const struct d3d11_view *view = bound->targets[slot];
   const struct layer_format format = layer_format(shader->child.device, view->desc.format);
   const char *floats = layer_numbers(SM4_RETURN_FLOAT), *taken = layer_numbers(format.type);
   const char *given = layer_signature_numbers(facts->target_types[slot]);

   CHECK(!blend->BlendEnable || format.support & D3D11_FORMAT_SUPPORT_BLENDABLE,
         DEVICE_DRAW_OM_RENDER_TARGET_DOES_NOT_SUPPORT_BLENDING, view,
         "its format %s cannot blend. Turn BlendEnable off for slot %u in %s",
         FORMAT(view->desc.format), slot, NAME(bound->blend));
   CHECK(!blend->LogicOpEnable || format.has_logic_ops,
         DEVICE_DRAW_OM_RENDER_TARGET_DOES_NOT_SUPPORT_LOGIC_OPS, view,
         "%s has a logic operation, which needs a UINT format and not %s", NAME(bound->blend),
         FORMAT(view->desc.format));
   CHECK(!facts->target_types[slot] || (given == floats) == (taken == floats),
         DEVICE_DRAW_PS_OUTPUT_TYPE_MISMATCH, view,
         "its format %s takes %s, but %s writes %s to slot %u", FORMAT(view->desc.format), taken,
         NAME(shader), given, slot);
}

static void
check_targets(struct d3d11_context *context, const struct layer_shader *facts)
{
   static const D3D11_RENDER_TARGET_BLEND_DESC1 plain = {.RenderTargetWriteMask = 0xf};
   const struct d3d11_bindings *bound = &context->bound;
   const struct d3d11_shader *shader = bound->stages[D3D11_STAGE_PS].shader;
   const struct d3d11_state_key *key = key_of(bound->blend);
   const bool is_dual = key && has_two_sources(key->blend.RenderTarget);

   for (UINT i = 1; is_dual && i < D3D11_TARGET_SLOTS; i++)
      CHECK(!bound->targets[i], DEVICE_DRAW_OM_DUAL_SOURCE_BLENDING_CAN_ONLY_HAVE_RENDER_TARGET_0,
            bound->targets[i], "it is in slot %u, but %s has two sources and allows only slot 0", i,
            NAME(bound->blend));

   for (unsigned left = facts->targets & (is_dual ? 1 : ~0u); left; left &= left - 1) {
      const UINT i = __builtin_ctz(left);
      const D3D11_RENDER_TARGET_BLEND_DESC1 *blend = key ? &key->blend.RenderTarget[i] : &plain;

      if (!blend->RenderTargetWriteMask)
         continue;
      layer_use_view(context, bound->targets[i]);
      if (bound->targets[i])
         check_target(bound, i, blend);
      else if (layer_record_of(context)->lost_target)
         REPORT(
            DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET_DUE_TO_FLIP_PRESENT, shader,
            "it writes target %u, but that slot is empty. In the flip model Present unbinds the "
            "back buffer, so call OMSetRenderTargets in each frame",
            i);
      else
         REPORT(DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET, shader,
                "it writes target %u, but that slot is empty and the colour is lost. Call "
                "OMSetRenderTargets",
                i);
   }
   CHECK(!facts->writes_depth || bound->depth_target, DEVICE_DRAW_DEPTHSTENCILVIEW_NOT_SET, shader,
         "it writes depth, but no depth-stencil view is bound");
   for (unsigned i = 0; i < facts->uav_count; i++) {
      const UINT slot = facts->uavs[i].number;

      CHECK(slot >= D3D11_TARGET_SLOTS || !bound->targets[slot],
            DEVICE_DRAW_UNORDEREDACCESSVIEW_RENDERTARGETVIEW_OVERLAP, shader,
            "it uses u%u, but that slot has %s. Unordered access comes after the targets", slot,
            NAME(bound->targets[slot]));
   }
}

/* Section 3.5.6. */
static void
check_forced_samples(const struct d3d11_bindings *bound, const struct layer_shader *pixel,
                     UINT forced)
{
   const char *fault = bound->depth_target               ? "a depth-stencil view"
                       : pixel && pixel->writes_depth    ? "a shader that writes depth"
                       : pixel && pixel->runs_per_sample ? "a shader that runs for each sample"
                                                         : NULL;

   for (UINT i = 0; forced > 1 && i < D3D11_TARGET_SLOTS; i++) {
      if (bound->targets[i] && bound->targets[i]->resource->desc.samples.Count > 1)
         fault = "a multisampled target";
   }
   CHECK(!fault, DEVICE_DRAW_INVALID_USE_OF_FORCED_SAMPLE_COUNT, bound->rasterizer,
         "it forces %u samples, which cannot go with %s", forced, fault);
}

static bool
tests_depth_or_stencil(const struct d3d11_bindings *bound)
{
   const struct d3d11_state_key *key = key_of(bound->depth_stencil);

   return bound->depth_target &&
          (!key || key->depth_stencil.DepthEnable || key->depth_stencil.StencilEnable);
}

/* Among several viewports, an empty one may be there to drop some of the primitives. */
static void
check_viewports(const struct d3d11_bindings *bound, const struct layer_shader *last)
{
   const struct layer_signature *outputs = &last->signatures[SIGNATURE_OUTPUT];
   const D3D11_VIEWPORT *viewports = bound->viewports;
   UINT reachable = outputs->elements ? 1 : bound->viewport_count;

   if (!CHECK(bound->viewport_count, DEVICE_DRAW_VIEWPORT_NOT_SET, NULL,
              "no viewport is set, so nothing is drawn. Call RSSetViewports"))
      return;
   for (unsigned i = 0; bound->viewport_count > 1 && i < outputs->count; i++) {
      if (outputs->elements[i].system_value == SM4_SV_VIEWPORT_INDEX)
         reachable = bound->viewport_count;
   }
   for (UINT i = 0; i < reachable; i++) {
      if (viewports[i].Width != 0 && viewports[i].Height != 0)
         return;
   }
   REPORT(WEFT_EMPTY_VIEWPORT, NULL,
          "viewport 0 is %gx%g, so nothing is drawn. Give RSSetViewports a width and a height",
          viewports->Width, viewports->Height);
}

void
layer_check_outputs(struct d3d11_context *context, const struct d3d11_shader *last)
{
   const struct d3d11_bindings *bound = &context->bound;
   const struct d3d11_shader *shader = bound->stages[D3D11_STAGE_PS].shader;
   const struct layer_shader *facts = layer_facts_of(last), *pixel = layer_facts_of(shader);
   const struct d3d11_state_key *key = key_of(bound->rasterizer);

   if (!facts)
      return;
   check_streams(context, last);
   if (facts->rasterized_stream == D3D11_SO_NO_RASTERIZED_STREAM ||
       (!shader && !tests_depth_or_stencil(bound)))
      return;

   CHECK(facts->writes_position, DEVICE_DRAW_POSITION_NOT_PRESENT, last,
         "it is the last shader before the rasterizer, and so must write SV_Position");
   check_viewports(bound, facts);
   CHECK(!key || !key->rasterizer.ScissorEnable || bound->scissor_count, WEFT_SCISSOR_NOT_SET,
         bound->rasterizer,
         "it has ScissorEnable, but no rectangle is set, so nothing is drawn. Call "
         "RSSetScissorRects");
   if (key && key->rasterizer.ForcedSampleCount)
      check_forced_samples(bound, pixel, key->rasterizer.ForcedSampleCount);
   if (tests_depth_or_stencil(bound))
      layer_use_view(context, bound->depth_target);
   if (pixel)
      check_targets(context, pixel);
}
