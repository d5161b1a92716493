/* SPDX-License-Identifier: MIT */

/* Checks that the graphics pipeline is whole, and hands Gallium what has changed. */

#include "cso_cache/cso_context.h"
#include "umd/d3d10_11/shader.h"
#include "umd/d3d10_11/state.h"
#include "umd/d3d10_11/view.h"
#include "util/format/u_format.h"
#include "util/u_prim.h"
#include "vgpu/vgpu.h"

#define MAX_TARGET_SIZE 16384

static const enum shader_stage graphics_stages[] = {
   SHADER_VERTEX, SHADER_HULL, SHADER_DOMAIN, SHADER_GEOMETRY, SHADER_PIXEL,
};

/* The vertices in each primitive that reaches the geometry stage. */
static unsigned
assembled_vertices(const struct d3d10_pipeline *pipeline)
{
   const struct d3d10_shader *hull = pipeline->stages[SHADER_HULL].shader;

   if (!hull)
      return pipeline->control_points ? pipeline->control_points
                                      : mesa_vertices_per_prim(pipeline->topology);

   switch (hull->summary->tessellator.output_primitive) {
   case SHADER_OUTPUT_POINT:
      return 1;
   case SHADER_OUTPUT_LINE:
      return 2;
   default:
      return 3;
   }
}

static bool
check_shaders(struct d3d10_device *device)
{
   const struct d3d10_pipeline *pipeline = &device->pipeline;
   const struct d3d10_shader *hull = pipeline->stages[SHADER_HULL].shader;
   const struct d3d10_shader *domain = pipeline->stages[SHADER_DOMAIN].shader;
   const struct d3d10_shader *geometry = pipeline->stages[SHADER_GEOMETRY].shader;

   if (!pipeline->stages[SHADER_VERTEX].shader)
      return d3d10_invalid(device, "no vertex shader is bound");
   if (pipeline->topology == MESA_PRIM_UNKNOWN)
      return d3d10_invalid(device, "no topology is set");
   if (!hull != !domain || (hull && !pipeline->control_points))
      return d3d10_invalid(device, "a hull shader, a domain shader and patches only go together");
   if (pipeline->control_points && !hull && !geometry)
      return d3d10_invalid(device,
                           "patches need a hull shader, a geometry shader or stream output");

   if (hull && hull->summary->input_control_points != pipeline->control_points)
      return d3d10_invalid(device, "the hull shader takes %u control points, but a patch has %u",
                           hull->summary->input_control_points, pipeline->control_points);
   if (geometry && geometry->code &&
       geometry->summary->input_vertices != assembled_vertices(pipeline))
      return d3d10_invalid(device, "the geometry shader takes %u vertices, but a primitive has %u",
                           geometry->summary->input_vertices, assembled_vertices(pipeline));
   return true;
}

static const struct d3d10_view *
any_target(const struct d3d10_pipeline *pipeline)
{
   for (unsigned i = 0; i < D3D10_RENDER_TARGET_SLOTS; i++) {
      if (pipeline->targets[i])
         return pipeline->targets[i];
   }
   return pipeline->depth_target;
}

static bool
targets_agree(const struct d3d10_view *a, const struct d3d10_view *b)
{
   return !a || (a->resource->desc.samples == b->resource->desc.samples &&
                 d3d10_resource_is_buffer(a->resource) == d3d10_resource_is_buffer(b->resource));
}

static bool
all_targets_agree(const struct d3d10_pipeline *pipeline)
{
   const struct d3d10_view *first = any_target(pipeline);

   for (unsigned i = 0; i < D3D10_RENDER_TARGET_SLOTS; i++) {
      if (!targets_agree(pipeline->targets[i], first))
         return false;
   }
   return targets_agree(pipeline->depth_target, first);
}

/* With no target, pixels are still shaded and counted wherever a viewport reaches. */
static bool
emit_targets(struct d3d10_device *device)
{
   struct d3d10_pipeline *pipeline = &device->pipeline;
   const struct d3d10_view *first = any_target(pipeline);
   struct pipe_framebuffer_state framebuffer = {MAX_TARGET_SIZE, MAX_TARGET_SIZE,
                                                .samples = pipeline->forced_samples};
   struct umd_view *colors[D3D10_RENDER_TARGET_SLOTS];

   if (!all_targets_agree(pipeline))
      return d3d10_invalid(device,
                           "the targets differ in sample count, or mix buffers and textures");

   for (unsigned i = 0; i < D3D10_RENDER_TARGET_SLOTS; i++)
      colors[i] = pipeline->targets[i] ? &pipeline->targets[i]->base : NULL;

   if (!umd_view_bind_targets(&device->context, colors, D3D10_RENDER_TARGET_SLOTS,
                              pipeline->depth_target ? &pipeline->depth_target->base : NULL,
                              &framebuffer))
      return d3d10_no_memory(device, "render targets");

   pipeline->samples = framebuffer.samples;
   pipeline->center_pattern =
      first && !pipeline->forced_samples && first->resource->desc.misc & D3D10_MISC_CENTER_PATTERN;
   pipeline->dirty &= ~D3D10_DIRTY_TARGETS;
   pipeline->dirty |= D3D10_DIRTY_SHADERS | D3D10_DIRTY_DEPTH_STENCIL;
   return true;
}

static bool
emit_shaders(struct d3d10_device *device)
{
   for (unsigned i = 0; i < ARRAY_SIZE(graphics_stages); i++) {
      if (!d3d10_bind_variant(device, graphics_stages[i]))
         return false;
   }

   const struct d3d10_shader *pixel = device->pipeline.stages[SHADER_PIXEL].shader;
   cso_set_min_samples(device->context.cso,
                       pixel && pixel->summary->per_sample ? device->pipeline.samples : 1);
   return true;
}

static bool
emit_blend(struct d3d10_device *device)
{
   const struct d3d10_pipeline *pipeline = &device->pipeline;
   const struct d3d10_shader *pixel = pipeline->stages[SHADER_PIXEL].shader;
   struct pipe_blend_state state = pipeline->blend ? pipeline->blend->pipe : d3d10_default_blend;

   u_foreach_bit(i, pixel && state.logicop_enable ? pixel->summary->outputs : 0) {
      const struct d3d10_view *target = pipeline->targets[i];

      if (target && !util_format_is_pure_uint(target->base.format))
         return d3d10_invalid(device, "a logic operation cannot write %s", target->format->name);
   }
   state.max_rt = D3D10_RENDER_TARGET_SLOTS - 1;

   /* Section 17.18: a shader's own coverage replaces that of its alpha. */
   state.alpha_to_coverage &= pixel && !pixel->summary->writes_coverage;

   device->context.pipe->set_blend_color(device->context.pipe, &pipeline->blend_factor);
   return cso_set_blend(device->context.cso, &state) == PIPE_OK ||
          d3d10_no_memory(device, "blend state");
}

static bool
emit_depth_stencil(struct d3d10_device *device)
{
   const struct d3d10_pipeline *pipeline = &device->pipeline;
   const struct d3d10_view *target = pipeline->depth_target;
   const uint8_t reference = pipeline->stencil_reference;
   struct pipe_depth_stencil_alpha_state state;

   memset(&state, 0, sizeof(state));
   if (target) {
      memcpy(&state,
             pipeline->depth_stencil ? &pipeline->depth_stencil->pipe
                                     : &d3d10_default_depth_stencil,
             sizeof(state));
      if (target->read_only & PIPE_CLEAR_DEPTH)
         state.depth_writemask = false;
      if (target->read_only & PIPE_CLEAR_STENCIL)
         state.stencil[0].writemask = state.stencil[1].writemask = 0;
   }

   cso_set_stencil_ref(device->context.cso, (struct pipe_stencil_ref){{reference, reference}});
   return cso_set_depth_stencil_alpha(device->context.cso, &state) == PIPE_OK ||
          d3d10_no_memory(device, "depth-stencil state");
}

/* §14.7, §15.2 */
static bool
rasterizes(const struct d3d10_pipeline *pipeline)
{
   const struct pipe_depth_stencil_alpha_state *tests =
      pipeline->depth_stencil ? &pipeline->depth_stencil->pipe : &d3d10_default_depth_stencil;
   const struct d3d10_shader *geometry = pipeline->stages[SHADER_GEOMETRY].shader;

   if (geometry && geometry->stream_output &&
       geometry->rasterized_stream == D3D11_SO_DDI_NO_RASTERIZED_STREAM)
      return false;
   if (geometry && !geometry->code &&
       (geometry->rasterized_stream ||
        (pipeline->control_points && !pipeline->stages[SHADER_HULL].shader)))
      return false;
   return pipeline->stages[SHADER_PIXEL].shader || tests->depth_enabled ||
          tests->stencil[0].enabled;
}

static bool
emit_rasterizer(struct d3d10_device *device)
{
   const struct d3d10_pipeline *pipeline = &device->pipeline;
   struct pipe_rasterizer_state state;

   memcpy(&state, pipeline->rasterizer ? &pipeline->rasterizer->pipe : &d3d10_default_rasterizer,
          sizeof(state));
   state.scissor = true;
   state.multisample |= !device->multisample_is_optional || pipeline->forced_samples;
   state.rasterizer_discard = !rasterizes(pipeline);

   /* §3.5.6.4 */
   cso_set_sample_mask(device->context.cso, pipeline->forced_samples && !any_target(pipeline)
                                               ? UINT32_MAX
                                               : pipeline->sample_mask);
   return cso_set_rasterizer(device->context.cso, &state) == PIPE_OK ||
          d3d10_no_memory(device, "rasterizer state");
}

/* §15.7 rounds down. Earlier levels have no rule, and Windows draws the pixels whose centres are
 * inside.
 */
static float
round_edge(const struct d3d10_device *device, float edge)
{
   return device->floors_viewports ? floorf(edge) : ceilf(edge - 0.5f);
}

/* A viewport is a scissor too. */
static struct pipe_scissor_state
bound_pixels(const struct d3d10_device *device, const D3D10_DDI_VIEWPORT *viewport,
             const struct pipe_scissor_state *scissor)
{
   const float left = round_edge(device, viewport->TopLeftX);
   const float top = round_edge(device, viewport->TopLeftY);
   const float right = round_edge(device, viewport->TopLeftX + viewport->Width);
   const float bottom = round_edge(device, viewport->TopLeftY + viewport->Height);

   return (struct pipe_scissor_state){
      MAX2(left, scissor->minx),
      MAX2(top, scissor->miny),
      CLAMP(right, 0, scissor->maxx),
      CLAMP(bottom, 0, scissor->maxy),
   };
}

static void
emit_viewports(struct d3d10_device *device)
{
   static const struct pipe_scissor_state everywhere = {0, 0, MAX_TARGET_SIZE, MAX_TARGET_SIZE};
   const struct d3d10_pipeline *pipeline = &device->pipeline;
   struct pipe_context *pipe = device->context.pipe;
   struct pipe_viewport_state viewports[D3D10_VIEWPORT_SLOTS];
   struct pipe_scissor_state scissors[D3D10_VIEWPORT_SLOTS];
   float depths[D3D10_VIEWPORT_SLOTS][2];

   for (unsigned i = 0; i < D3D10_VIEWPORT_SLOTS; i++) {
      const D3D10_DDI_VIEWPORT *in = &pipeline->viewports[i];
      const float near = SATURATE(in->MinDepth), far = SATURATE(in->MaxDepth);

      viewports[i] = (struct pipe_viewport_state){
         .scale = {in->Width / 2, -in->Height / 2, far - near},
         .translate = {in->TopLeftX + in->Width / 2, in->TopLeftY + in->Height / 2, near},
      };
      scissors[i] =
         bound_pixels(device, in, pipeline->uses_scissors ? &pipeline->scissors[i] : &everywhere);
      depths[i][0] = MIN2(near, far);
      depths[i][1] = MAX2(near, far);
   }
   pipe->set_viewport_states(pipe, 0, D3D10_VIEWPORT_SLOTS, viewports);
   pipe->set_scissor_states(pipe, 0, D3D10_VIEWPORT_SLOTS, scissors);
   vgpu_set_depth_ranges(pipe, D3D10_VIEWPORT_SLOTS, depths);
}

static bool
emit_vertex_elements(struct d3d10_device *device)
{
   struct d3d10_pipeline *pipeline = &device->pipeline;
   const uint32_t inputs = pipeline->stages[SHADER_VERTEX].shader->summary->inputs;
   struct cso_velems_state state;
   uint32_t buffers = 0;

   /* A register with no element has no format, and reads zeros. */
   state.count = util_last_bit(inputs);
   memset(state.velems, 0, state.count * sizeof(state.velems[0]));

   u_foreach_bit(i, pipeline->layout ? inputs : 0) {
      const struct pipe_vertex_element *element = &pipeline->layout->elements[i];

      if (element->src_format) {
         memcpy(&state.velems[i], element, sizeof(*element));
         state.velems[i].src_stride =
            pipeline->vertex_buffers[element->vertex_buffer_index].stride_B;
         buffers |= BITFIELD_BIT(element->vertex_buffer_index);
      }
   }

   if (cso_set_vertex_elements(device->context.cso, &state) != PIPE_OK)
      return d3d10_no_memory(device, "input layout");

   if (pipeline->vertex_buffer_mask != buffers) {
      pipeline->vertex_buffer_mask = buffers;
      pipeline->dirty |= D3D10_DIRTY_VERTEX_BUFFERS;
   }
   return true;
}

static void
emit_vertex_buffers(struct d3d10_device *device)
{
   const struct d3d10_pipeline *pipeline = &device->pipeline;
   const unsigned count = util_last_bit(pipeline->vertex_buffer_mask);
   struct pipe_vertex_buffer buffers[D3D10_VERTEX_BUFFER_SLOTS];

   for (unsigned i = 0; i < count; i++) {
      const struct d3d10_vertex_buffer *slot = &pipeline->vertex_buffers[i];

      buffers[i] = (struct pipe_vertex_buffer){
         .buffer_offset = slot->offset_B,
         .buffer.resource = slot->buffer ? slot->buffer->base.pipe : NULL,
      };
   }
   umd_context_set_vertex_buffers(&device->context, count, buffers);
}

/* Two members of the rasterizer state are parts of other state. */
static void
notice_rasterizer(struct d3d10_pipeline *pipeline)
{
   const unsigned forced_samples = pipeline->rasterizer ? pipeline->rasterizer->forced_samples : 0;
   const bool uses_scissors = pipeline->rasterizer && pipeline->rasterizer->pipe.scissor;

   pipeline->dirty |= (forced_samples != pipeline->forced_samples ? D3D10_DIRTY_TARGETS : 0) |
                      (uses_scissors != pipeline->uses_scissors ? D3D10_DIRTY_VIEWPORTS : 0);
   pipeline->forced_samples = forced_samples;
   pipeline->uses_scissors = uses_scissors;
}

static bool
emit_fixed_stages(struct d3d10_device *device)
{
   struct d3d10_pipeline *pipeline = &device->pipeline;
   struct pipe_context *pipe = device->context.pipe;

   notice_rasterizer(pipeline);
   if (pipeline->dirty & D3D10_DIRTY_TARGETS && !emit_targets(device))
      return false;

   if (pipeline->dirty & (D3D10_DIRTY_SHADERS | D3D10_DIRTY_TOPOLOGY)) {
      if (!check_shaders(device))
         return false;
      if (pipeline->control_points)
         pipe->set_patch_vertices(pipe, pipeline->control_points);
      pipeline->dirty |= D3D10_DIRTY_RASTERIZER;
   }
   if (pipeline->dirty & D3D10_DIRTY_SHADERS) {
      if (!emit_shaders(device))
         return false;
      pipeline->dirty |= D3D10_DIRTY_BLEND | D3D10_DIRTY_VERTEX_ELEMENTS;
   }

   if ((pipeline->dirty & D3D10_DIRTY_BLEND && !emit_blend(device)) ||
       (pipeline->dirty & D3D10_DIRTY_DEPTH_STENCIL && !emit_depth_stencil(device)) ||
       (pipeline->dirty & (D3D10_DIRTY_RASTERIZER | D3D10_DIRTY_DEPTH_STENCIL) &&
        !emit_rasterizer(device)))
      return false;

   if (pipeline->dirty & D3D10_DIRTY_VIEWPORTS)
      emit_viewports(device);
   if (pipeline->dirty & D3D10_DIRTY_VERTEX_ELEMENTS && !emit_vertex_elements(device))
      return false;
   if (pipeline->dirty & D3D10_DIRTY_VERTEX_BUFFERS)
      emit_vertex_buffers(device);

   pipeline->dirty = 0;
   return true;
}

bool
d3d10_emit_graphics(struct d3d10_device *device)
{
   const struct d3d10_pipeline *pipeline = &device->pipeline;

   d3d10_notice_new_storage(device);
   if (pipeline->dirty && !emit_fixed_stages(device))
      return false;

   for (unsigned i = 0; i < ARRAY_SIZE(graphics_stages); i++) {
      if (pipeline->stages[graphics_stages[i]].dirty &&
          !d3d10_emit_stage(device, graphics_stages[i]))
         return false;
   }
   return true;
}
