/* SPDX-License-Identifier: MIT */

/* Checks that the graphics pipeline is whole, and hands Gallium what has changed. */

#include "cso_cache/cso_context.h"
#include "umd/d3d10_11/shader.h"
#include "umd/d3d10_11/state.h"
#include "umd/d3d10_11/view.h"
#include "util/format/u_format.h"
#include "util/u_prim.h"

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
      return mesa_vertices_per_prim(pipeline->topology);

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
   if (pipeline->control_points && !hull && !domain && geometry && !geometry->code)
      return d3d10_past_limit(device, "patches cannot be streamed out without a hull shader");
   if (!hull != !domain || !hull != !pipeline->control_points)
      return d3d10_invalid(device, "a hull shader, a domain shader and patches only go together");

   if (hull && hull->summary->input_control_points != pipeline->control_points)
      return d3d10_invalid(device, "the hull shader takes %u control points, but a patch has %u",
                           hull->summary->input_control_points, pipeline->control_points);
   if (geometry && geometry->code &&
       geometry->summary->input_vertices != assembled_vertices(pipeline))
      return d3d10_invalid(device, "the geometry shader takes %u vertices, but a primitive has %u",
                           geometry->summary->input_vertices, assembled_vertices(pipeline));

   if (geometry && geometry->stream_output) {
      const unsigned stream = geometry->stream_output->rasterized_stream;

      if (stream && stream != D3D11_SO_DDI_NO_RASTERIZED_STREAM)
         return d3d10_past_limit(device, "only stream 0 can be rasterized, not stream %u", stream);
   }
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

bool
d3d10_targets_agree(const struct d3d10_pipeline *pipeline)
{
   const struct d3d10_view *first = any_target(pipeline);

   for (unsigned i = 0; i < D3D10_RENDER_TARGET_SLOTS; i++) {
      if (!targets_agree(pipeline->targets[i], first))
         return false;
   }
   return targets_agree(pipeline->depth_target, first);
}

/* With no target, pixels are still shaded and counted wherever a viewport reaches. */
static struct pipe_framebuffer_state
empty_framebuffer(const struct d3d10_pipeline *pipeline)
{
   const unsigned samples = pipeline->rasterizer ? pipeline->rasterizer->forced_samples : 0;
   float width = 1, height = 1;

   for (unsigned i = 0; i < D3D10_VIEWPORT_SLOTS; i++) {
      const struct pipe_viewport_state *viewport = &pipeline->viewports[i];

      width = MAX2(width, viewport->translate[0] + viewport->scale[0]);
      height = MAX2(height, viewport->translate[1] - viewport->scale[1]);
   }

   return (struct pipe_framebuffer_state){
      .width = MIN2(ceilf(width), MAX_TARGET_SIZE),
      .height = MIN2(ceilf(height), MAX_TARGET_SIZE),
      .samples = samples > 1 ? samples : 0,
   };
}

bool
d3d10_emit_targets(struct d3d10_device *device)
{
   struct d3d10_pipeline *pipeline = &device->pipeline;
   const struct d3d10_view *first = any_target(pipeline);
   struct pipe_framebuffer_state framebuffer = empty_framebuffer(pipeline);
   struct umd_view *colors[D3D10_RENDER_TARGET_SLOTS];

   if (!d3d10_targets_agree(pipeline))
      return d3d10_invalid(device,
                           "the targets differ in sample count, or mix buffers and textures");

   for (unsigned i = 0; i < D3D10_RENDER_TARGET_SLOTS; i++)
      colors[i] = pipeline->targets[i] ? &pipeline->targets[i]->base : NULL;

   if (!umd_view_bind_targets(&device->context, colors, D3D10_RENDER_TARGET_SLOTS,
                              pipeline->depth_target ? &pipeline->depth_target->base : NULL,
                              &framebuffer))
      return d3d10_no_memory(device, "render targets");

   pipeline->renders_to_buffer = first && d3d10_resource_is_buffer(first->resource);
   pipeline->dirty &= ~D3D10_DIRTY_TARGETS;
   pipeline->dirty |= D3D10_DIRTY_SHADERS | D3D10_DIRTY_DEPTH_STENCIL;
   d3d10_pipeline_dirty_contents(pipeline);
   return true;
}

static bool
emit_shaders(struct d3d10_device *device)
{
   for (unsigned i = 0; i < ARRAY_SIZE(graphics_stages); i++) {
      if (!d3d10_bind_variant(device, graphics_stages[i]))
         return false;
   }

   const bool per_sample = d3d10_running_shader(device, SHADER_PIXEL)->summary->per_sample;
   cso_set_min_samples(device->context.cso,
                       per_sample ? MAX2(device->context.framebuffer.samples, 1) : 1);
   return true;
}

static bool
emit_blend(struct d3d10_device *device)
{
   const struct d3d10_pipeline *pipeline = &device->pipeline;
   const struct pipe_blend_state *bound =
      pipeline->blend ? &pipeline->blend->pipe : &d3d10_default_blend;
   const struct shader_summary *pixel = d3d10_running_shader(device, SHADER_PIXEL)->summary;
   const uint32_t outputs = pixel->outputs;
   struct pipe_blend_state state = *bound;

   /* A target that the shader does not write keeps its contents. */
   for (unsigned i = 0; i < D3D10_RENDER_TARGET_SLOTS; i++) {
      const struct d3d10_view *target = outputs & BITFIELD_BIT(i) ? pipeline->targets[i] : NULL;

      state.rt[i] = target ? bound->rt[bound->independent_blend_enable ? i : 0]
                           : (struct pipe_rt_blend_state){0};
      if (target && state.logicop_enable && !util_format_is_pure_uint(target->base.format))
         return d3d10_invalid(device, "a logic operation cannot write %s", target->format->name);
   }
   state.independent_blend_enable = device->context.framebuffer.nr_cbufs > 1;
   state.max_rt = MAX2(device->context.framebuffer.nr_cbufs, 1) - 1;

   /* Section 17.18: a shader's own coverage replaces that of its alpha. */
   state.alpha_to_coverage &= outputs & 1 && !pixel->writes_coverage;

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

static bool
draws_lines(const struct d3d10_device *device)
{
   const struct d3d10_shader *geometry = d3d10_running_shader(device, SHADER_GEOMETRY);
   const unsigned vertices = assembled_vertices(&device->pipeline);

   return geometry ? geometry->summary->emits_lines : vertices == 2 || vertices == 4;
}

static bool
emit_rasterizer(struct d3d10_device *device)
{
   const struct d3d10_pipeline *pipeline = &device->pipeline;
   const struct d3d10_rasterizer *bound = pipeline->rasterizer;
   const struct d3d10_shader *geometry = pipeline->stages[SHADER_GEOMETRY].shader;
   const struct shader_summary *last = d3d10_last_vertex_shader(device)->summary;
   const unsigned samples = MAX2(device->context.framebuffer.samples, 1);
   struct pipe_rasterizer_state state;

   if (bound && bound->forced_samples > samples)
      return d3d10_invalid(device, "ForcedSampleCount %u is supported only with no target bound",
                           bound->forced_samples);

   memcpy(&state, bound ? &bound->pipe : &d3d10_default_rasterizer, sizeof(state));
   state.clip_plane_enable = BITFIELD_MASK(last->clip_distances);

   state.scissor |= pipeline->fractional_viewports;

   /* llvmpipe reads the sample mask only while it multisamples, but it always applies. */
   if (samples == 1 || (bound && bound->forced_samples == 1))
      state.multisample = false;
   else if (~pipeline->sample_mask & BITFIELD_MASK(samples) ||
            (!device->multisample_is_optional && !draws_lines(device)))
      state.multisample = true;

   state.rasterizer_discard =
      !last->writes_position || !(pipeline->sample_mask & BITFIELD_MASK(samples)) ||
      (geometry && geometry->stream_output && geometry->stream_output->rasterized_stream);

   /* llvmpipe doubles the constant bias of fixed-point depth; Mesa 26 will not. */
   if (pipeline->depth_target && pipeline->depth_target->base.format != PIPE_FORMAT_Z32_FLOAT &&
       pipeline->depth_target->base.format != PIPE_FORMAT_Z32_FLOAT_S8X24_UINT)
      state.offset_units /= 2;

   cso_set_sample_mask(device->context.cso, pipeline->sample_mask);
   return cso_set_rasterizer(device->context.cso, &state) == PIPE_OK ||
          d3d10_no_memory(device, "rasterizer state");
}

/* A viewport's far edges are rounded down, where llvmpipe takes the nearest. */
static void
emit_scissors(struct d3d10_device *device)
{
   const struct d3d10_pipeline *pipeline = &device->pipeline;
   const bool enabled = pipeline->rasterizer && pipeline->rasterizer->pipe.scissor;
   struct pipe_scissor_state scissors[D3D10_VIEWPORT_SLOTS];

   memcpy(scissors, pipeline->scissors, sizeof(scissors));
   for (unsigned i = 0; pipeline->fractional_viewports && i < D3D10_VIEWPORT_SLOTS; i++) {
      if (!enabled)
         scissors[i] = (struct pipe_scissor_state){0, 0, INT16_MAX, INT16_MAX};
      scissors[i].maxx = MIN2(scissors[i].maxx, pipeline->viewport_ends[i][0]);
      scissors[i].maxy = MIN2(scissors[i].maxy, pipeline->viewport_ends[i][1]);
   }
   device->context.pipe->set_scissor_states(device->context.pipe, 0, D3D10_VIEWPORT_SLOTS,
                                            scissors);
}

static void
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

   cso_set_vertex_elements(device->context.cso, &state);
   if (pipeline->vertex_buffer_mask != buffers) {
      pipeline->vertex_buffer_mask = buffers;
      pipeline->dirty |= D3D10_DIRTY_VERTEX_BUFFERS;
   }
}

/* llvmpipe's fetch gives zeros beyond a buffer's end, as Direct3D requires, but needs a buffer. */
static void
emit_vertex_buffers(struct d3d10_device *device)
{
   const struct d3d10_pipeline *pipeline = &device->pipeline;
   const unsigned count = util_last_bit(pipeline->vertex_buffer_mask);
   struct pipe_vertex_buffer buffers[D3D10_VERTEX_BUFFER_SLOTS];

   for (unsigned i = 0; i < count; i++) {
      const struct d3d10_vertex_buffer *slot = &pipeline->vertex_buffers[i];
      const bool inside = slot->buffer && slot->offset_B < slot->buffer->desc.width;

      buffers[i] = (struct pipe_vertex_buffer){
         .buffer_offset = inside ? slot->offset_B : 0,
         .buffer.resource = inside ? slot->buffer->base.pipe : device->empty_vertex_buffer.pipe,
      };
   }
   umd_context_set_vertex_buffers(&device->context, count, buffers);
}

static bool
emit_fixed_stages(struct d3d10_device *device)
{
   struct d3d10_pipeline *pipeline = &device->pipeline;
   struct pipe_context *pipe = device->context.pipe;

   if (pipeline->dirty & (D3D10_DIRTY_VIEWPORTS | D3D10_DIRTY_RASTERIZER) && !any_target(pipeline))
      pipeline->dirty |= D3D10_DIRTY_TARGETS;
   if (pipeline->dirty & D3D10_DIRTY_TARGETS && !d3d10_emit_targets(device))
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
       (pipeline->dirty & D3D10_DIRTY_RASTERIZER && !emit_rasterizer(device)))
      return false;

   if (pipeline->dirty & D3D10_DIRTY_VIEWPORTS)
      pipe->set_viewport_states(pipe, 0, D3D10_VIEWPORT_SLOTS, pipeline->viewports);
   if (pipeline->dirty & D3D10_DIRTY_SCISSORS ||
       (pipeline->dirty & D3D10_DIRTY_RASTERIZER && pipeline->fractional_viewports))
      emit_scissors(device);
   if (pipeline->dirty & D3D10_DIRTY_VERTEX_ELEMENTS)
      emit_vertex_elements(device);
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
