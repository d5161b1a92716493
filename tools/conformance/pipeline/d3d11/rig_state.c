/* SPDX-License-Identifier: MIT */

/* The reference's fixed-function state, as the driver takes it. The enumerations agree. */

#include <string.h>

#include "rig.h"

void *
rig_view_of(const struct rig *rig, const struct scene *scene,
            const struct reference_surface *surface)
{
   return surface ? rig->images[(const struct image *)surface - scene->images].view : NULL;
}

static void
set_input(struct rig *rig, const struct scene *scene, const struct pass *pass)
{
   const struct reference_input *input = &pass->pipeline.input;
   D3D10DDIARG_INPUT_ELEMENT_DESC elements[REFERENCE_REGISTERS];
   D3D10DDIARG_CREATEELEMENTLAYOUT layout = {elements};
   D3D10DDI_HRESOURCE buffers[16];
   UINT strides[16], offsets[16];

   for (unsigned i = 0; i < REFERENCE_REGISTERS; i++) {
      const struct reference_element *element = &input->elements[i];
      if (element->format)
         elements[layout.NumElements++] = (D3D10DDIARG_INPUT_ELEMENT_DESC){
            element->slot,         element->offset_B,  element->format->code,
            element->per_instance, element->step_rate, i};
   }
   for (unsigned i = 0; i < 16; i++) {
      buffers[i] = rig_create_buffer(rig, D3D10_DDI_BIND_VERTEX_BUFFER, 0, input->slots[i].buffer);
      strides[i] = input->slots[i].stride_B;
      offsets[i] = input->slots[i].offset_B;
   }
   if (pass->streamed)
      buffers[0].pDrvPrivate = rig_view_of(rig, scene, &pass->streamed->surface);

   D3D10DDI_HELEMENTLAYOUT made = {0};
   if (layout.NumElements)
      made.pDrvPrivate =
         rig_keep(rig, weft_create_element_layout(rig->device, &layout).pDrvPrivate);
   rig->funcs->pfnIaSetInputLayout(rig->handle, made);
   rig->funcs->pfnIaSetTopology(rig->handle, (D3D10_DDI_PRIMITIVE_TOPOLOGY)input->topology);
   rig->funcs->pfnIaSetVertexBuffers(rig->handle, 0, 16, buffers, strides, offsets);
   rig->funcs->pfnIaSetIndexBuffer(
      rig->handle, rig_create_buffer(rig, D3D10_DDI_BIND_INDEX_BUFFER, 0, input->indices),
      input->index_size_B == 2 ? DXGI_FORMAT_R16_UINT : DXGI_FORMAT_R32_UINT,
      input->index_offset_B);
}

/* An image starts from its first count in the first pass that has it, and then goes on. */
static UINT
first_count(const struct scene *scene, const struct pass *pass,
            const struct reference_surface *surface, unsigned slot)
{
   const struct image *image = (const struct image *)surface;

   if (!image || pass < scene->passes || pass >= scene->passes + scene->pass_count)
      return ~0u;
   if (image->use == IMAGE_UNORDERED)
      return pass == scene->passes && image->counting ? image->first_count : ~0u;
   return pass == scene->passes || pass[-1].pipeline.stream_output.buffers[slot] != surface
             ? image->first_count
             : ~0u;
}

static void
set_streams(struct rig *rig, const struct scene *scene, const struct pass *pass)
{
   D3D10DDI_HRESOURCE buffers[4];
   UINT offsets[4];

   for (unsigned i = 0; i < 4; i++) {
      const struct reference_surface *surface = pass->pipeline.stream_output.buffers[i];
      buffers[i].pDrvPrivate = rig_view_of(rig, scene, surface);
      offsets[i] = surface ? first_count(scene, pass, surface, i) : 0;
   }
   rig->funcs->pfnSoSetTargets(rig->handle, 4, 0, buffers, offsets);
}

static void
set_rasterizer(struct rig *rig, const struct reference_rasterizer *state)
{
   const D3DWDDM2_0DDI_RASTERIZER_DESC desc = {
      (D3D10_DDI_FILL_MODE)state->fill,
      (D3D10_DDI_CULL_MODE)state->cull,
      state->front_counterclockwise,
      state->depth_bias,
      state->depth_bias_clamp,
      state->slope_scaled_depth_bias,
      state->depth_clip,
      state->scissor,
      state->lines == REFERENCE_QUADRILATERAL_LINES,
      state->lines == REFERENCE_ANTIALIASED_LINES,
      state->forced_samples,
      state->conservative,
   };
   D3D10_DDI_VIEWPORT viewports[REFERENCE_VIEWPORTS];
   D3D10_DDI_RECT scissors[REFERENCE_VIEWPORTS];

   _Static_assert(sizeof(viewports) == sizeof(state->viewports), "one is copied to the other");
   _Static_assert(sizeof(scissors) == sizeof(state->scissors), "one is copied to the other");
   memcpy(viewports, state->viewports, sizeof(viewports));
   memcpy(scissors, state->scissors, sizeof(scissors));

   D3D10DDI_HRASTERIZERSTATE made = weft_wddm2_create_rasterizer_state(rig->device, &desc);
   rig_keep(rig, made.pDrvPrivate);
   rig->funcs->pfnSetRasterizerState(rig->handle, made);
   rig->funcs->pfnSetViewports(rig->handle, REFERENCE_VIEWPORTS, 0, viewports);
   rig->funcs->pfnSetScissorRects(rig->handle, REFERENCE_VIEWPORTS, 0, scissors);
}

static void
set_blend(struct rig *rig, const struct reference_merger *merger)
{
   D3D11_1_DDI_BLEND_DESC desc = {merger->alpha_to_coverage, !merger->targets[0].logic};

   for (unsigned i = 0; i < REFERENCE_TARGETS; i++) {
      const struct reference_target *target = &merger->targets[i];
      desc.RenderTarget[i] = (D3D11_1_DDI_RENDER_TARGET_BLEND_DESC){
         target->blend,
         target->logic,
         (D3D10_DDI_BLEND)target->colour.source,
         (D3D10_DDI_BLEND)target->colour.destination,
         (D3D10_DDI_BLEND_OP)target->colour.op,
         (D3D10_DDI_BLEND)target->alpha.source,
         (D3D10_DDI_BLEND)target->alpha.destination,
         (D3D10_DDI_BLEND_OP)target->alpha.op,
         target->logic_op,
         target->write_mask,
      };
   }

   D3D10DDI_HBLENDSTATE made = weft_d3d11_create_blend_state(rig->device, &desc);
   rig_keep(rig, made.pDrvPrivate);
   rig->funcs->pfnSetBlendState(rig->handle, made, merger->blend_factor, merger->sample_mask);
}

static D3D10_DDI_DEPTH_STENCILOP_DESC
face_of(struct reference_face face)
{
   return (D3D10_DDI_DEPTH_STENCILOP_DESC){
      (D3D10_DDI_STENCIL_OP)face.fail, (D3D10_DDI_STENCIL_OP)face.depth_fail,
      (D3D10_DDI_STENCIL_OP)face.pass, (D3D10_DDI_COMPARISON_FUNC)face.comparison};
}

static void
set_depth_stencil(struct rig *rig, const struct reference_depth_stencil *state)
{
   const D3D10_DDI_DEPTH_STENCIL_DESC desc = {
      state->depth_test,    state->depth_write,  (D3D10_DDI_COMPARISON_FUNC)state->comparison,
      state->stencil_test,  state->stencil_test, state->stencil_test,
      state->read_mask,     state->write_mask,   face_of(state->front),
      face_of(state->back),
   };
   D3D10DDI_HDEPTHSTENCILSTATE made = weft_create_depth_stencil_state(rig->device, &desc);

   rig_keep(rig, made.pDrvPrivate);
   rig->funcs->pfnSetDepthStencilState(rig->handle, made, state->reference);
}

#define UAV_SLOTS 64

/* The graphics stages share their UAVs, which take the slots after the last target. */
static void
set_outputs(struct rig *rig, const struct scene *scene, const struct pass *pass)
{
   const struct reference_pipeline *pipeline = &pass->pipeline;
   D3D10DDI_HRENDERTARGETVIEW targets[8];
   D3D11DDI_HUNORDEREDACCESSVIEW views[2][UAV_SLOTS] = {0};
   UINT counts[2][UAV_SLOTS] = {0}, target_count = 0;

   for (unsigned i = 0; i < 8; i++) {
      targets[i].pDrvPrivate = rig_view_of(rig, scene, pipeline->merger.targets[i].surface);
      target_count = targets[i].pDrvPrivate ? i + 1 : target_count;
   }
   for (unsigned kind = 0; kind < REFERENCE_STAGE_COUNT; kind++) {
      const bool compute = kind == REFERENCE_COMPUTE_STAGE;

      for (unsigned i = 0; i < UAV_SLOTS; i++) {
         const struct reference_surface *surface = pipeline->stages[kind].unordered[i];

         if (surface) {
            views[compute][i].pDrvPrivate = rig_view_of(rig, scene, surface);
            counts[compute][i] = first_count(scene, pass, surface, i);
         }
      }
   }

   const D3D10DDI_HDEPTHSTENCILVIEW depth = {
      rig_view_of(rig, scene, pipeline->merger.depth_stencil.surface)};
   UINT view_count = scene->model == 50 ? UAV_SLOTS - target_count : 0;
   rig->funcs->pfnSetRenderTargets(rig->handle, targets, target_count, 8 - target_count, depth,
                                   views[0] + target_count, counts[0] + target_count, target_count,
                                   view_count, target_count, view_count);
   if (scene->model == 50)
      rig->funcs->pfnCsSetUnorderedAccessViews(rig->handle, 0, UAV_SLOTS, views[1], counts[1]);
}

void
rig_set_state(struct rig *rig, const struct scene *scene, const struct pass *pass)
{
   set_streams(rig, scene, pass);
   set_input(rig, scene, pass);
   set_rasterizer(rig, &pass->pipeline.rasterizer);
   set_blend(rig, &pass->pipeline.merger);
   set_depth_stencil(rig, &pass->pipeline.merger.depth_stencil);
   set_outputs(rig, scene, pass);
}
