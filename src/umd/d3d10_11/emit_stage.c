/* SPDX-License-Identifier: MIT */

/* Hands Gallium what one stage's shader declares, and nothing that is merely bound. */

#include "cso_cache/cso_context.h"
#include "umd/d3d10_11/shader.h"
#include "umd/d3d10_11/state.h"
#include "umd/d3d10_11/view.h"
#include "util/u_inlines.h"

#define CONSTANT_B 16

static void
emit_constant_buffer(struct umd_context *context, enum pipe_shader_type type, unsigned slot,
                     const struct d3d10_constants *constants)
{
   const struct d3d10_resource *buffer = constants->buffer;
   const unsigned total = buffer ? buffer->desc.width / CONSTANT_B : 0;

   if (constants->first >= total || !constants->count) {
      umd_context_set_constants(context, type, slot, NULL, 0);
      return;
   }

   const struct pipe_constant_buffer range = {
      .buffer = buffer->base.pipe,
      .buffer_offset = constants->first * CONSTANT_B,
      .buffer_size = MIN2(constants->count, total - constants->first) * CONSTANT_B,
   };
   context->pipe->set_constant_buffer(context->pipe, type, slot, false, &range);
}

static bool
emit_constants(struct d3d10_device *device, struct d3d10_stage *stage,
               const struct d3d10_shader *shader)
{
   const struct shader_summary *summary = shader->summary;
   const uint32_t slots = stage->dirty_constants & summary->constant_buffers;

   stage->dirty_constants &= ~slots;
   u_foreach_bit(slot, slots) {
      const struct d3d10_resource *buffer = stage->constants[slot].buffer;

      emit_constant_buffer(&device->context, shader->variants.stage, slot, &stage->constants[slot]);

      /* Programs draw from buffers that they keep mapped, and write to them between draws. */
      if (buffer && buffer->mappings && buffer->mappings->data)
         stage->dirty_constants |= BITFIELD_BIT(slot);
   }

   if (!(stage->dirty & D3D10_STAGE_DIRTY_SHADER) || !summary->immediate_constants_bytes)
      return true;
   return umd_context_set_constants(&device->context, shader->variants.stage,
                                    SHADER_SLOT_IMMEDIATE_CONSTANTS, summary->immediate_constants,
                                    summary->immediate_constants_bytes) ||
          d3d10_no_memory(device, "immediate constant buffer");
}

/* Gives NULL for a slot that reads zeros, and fails only for lack of memory. */
static bool
find_sampler_view(struct umd_context *context, struct d3d10_view *view,
                  enum shader_dimension dimension, struct pipe_sampler_view **found)
{
   enum pipe_texture_target target;

   *found = NULL;
   if (!view || !dimension || !d3d10_view_suits(view, dimension, &target))
      return true;

   view->base.target = target;
   *found = umd_view_sampler_view(context, &view->base);
   return *found;
}

static bool
emit_views(struct d3d10_device *device, struct d3d10_stage *stage,
           const struct d3d10_shader *shader)
{
   const struct shader_summary *summary = shader->summary;
   const unsigned declared = summary->views[1] ? 64 + util_last_bit64(summary->views[1])
                                               : util_last_bit64(summary->views[0]);
   bool changed = false, complete = true;
   unsigned count = 0;

   for (unsigned slot = 0; slot < MAX2(declared, stage->emitted_view_count); slot++) {
      struct pipe_sampler_view *view;

      complete &= find_sampler_view(&device->context, stage->views[slot],
                                    summary->view_dimensions[slot], &view);
      changed |= stage->emitted_views[slot] != view;
      pipe_sampler_view_reference(&stage->emitted_views[slot], view);
      if (view)
         count = slot + 1;
   }

   if (changed) {
      umd_context_set_sampler_views(&device->context, shader->variants.stage, count,
                                    stage->emitted_view_count, stage->emitted_views);
      stage->emitted_view_count = count;
   }
   return complete || d3d10_no_memory(device, "shader resource view");
}

/* The sampler's own state, unless the text filter's size or a resource's clamp changes it. */
static const struct pipe_sampler_state *
sampler_state(const struct d3d10_device *device, const struct d3d10_sampler *sampler,
              const struct d3d10_view *clamped, struct pipe_sampler_state *scratch)
{
   if (!sampler)
      sampler = device->empty_sampler;
   if (!clamped && sampler->desc.min != SAMPLER_FILTER_MONO)
      return &sampler->pipe;

   struct sampler_desc desc = sampler->desc;
   desc.kernel_width = device->pipeline.text_filter_width;
   desc.kernel_height = device->pipeline.text_filter_height;
   if (clamped)
      desc.min_lod = MAX2(desc.min_lod, clamped->resource->min_lod - clamped->base.first_level);

   sampler_to_pipe(&desc, scratch);
   return scratch;
}

static bool
emit_samplers(struct d3d10_device *device, const struct d3d10_stage *stage,
              const struct d3d10_shader *shader)
{
   struct cso_context *cso = device->context.cso;
   const enum pipe_shader_type type = shader->variants.stage;
   struct pipe_sampler_state scratch;
   bool failed = false;

   u_foreach_bit(slot, shader->summary->samplers) {
      const struct pipe_sampler_state *state =
         sampler_state(device, stage->samplers[slot], NULL, &scratch);

      failed |= cso_single_sampler(cso, type, slot, state) != PIPE_OK;
   }

   for (unsigned i = 0; i < shader->clamped_pair_count; i++) {
      const struct pipe_sampler_state *state =
         sampler_state(device, stage->samplers[shader->clamped_pairs[i].sampler],
                       stage->views[shader->clamped_pairs[i].view], &scratch);

      failed |= cso_single_sampler(cso, type, SHADER_SAMPLERS + i, state) != PIPE_OK;
   }
   cso_single_sampler_done(cso, type);
   return !failed || d3d10_no_memory(device, "sampler state");
}

static struct pipe_image_view
image_view(const struct umd_view *view)
{
   struct pipe_image_view image = {
      .resource = view->resource->pipe,
      .format = view->format,
      .access = PIPE_IMAGE_ACCESS_READ_WRITE,
      .shader_access = PIPE_IMAGE_ACCESS_READ_WRITE,
   };

   if (image.resource->target == PIPE_BUFFER) {
      image.u.buf.offset = view->offset_B;
      image.u.buf.size = view->size_B;
   } else {
      image.u.tex.level = view->first_level;
      image.u.tex.first_layer = view->first_layer;
      image.u.tex.last_layer = view->last_layer;
   }
   return image;
}

static void
emit_uavs(struct d3d10_device *device, struct d3d10_stage *stage, const struct d3d10_shader *shader)
{
   struct pipe_context *pipe = device->context.pipe;
   const struct shader_summary *summary = shader->summary;
   const struct d3d10_uavs *uavs = d3d10_pipeline_uavs(&device->pipeline, summary->stage);
   const unsigned declared = util_last_bit64(summary->uavs);
   const unsigned count = MAX2(declared, stage->emitted_uav_count);

   if (!count)
      return;

   struct pipe_image_view images[SHADER_UAVS];
   struct pipe_shader_buffer counters[SHADER_UAVS];

   memset(images, 0, count * sizeof(*images));
   memset(counters, 0, count * sizeof(*counters));
   u_foreach_bit64(slot, summary->uavs & uavs->bound) {
      const struct d3d10_view *view = uavs->views[slot];
      enum pipe_texture_target target;

      if (!d3d10_view_suits(view, summary->uav_dimensions[slot], &target))
         continue;

      images[slot] = image_view(&view->base);
      counters[slot] = (struct pipe_shader_buffer){view->counter.pipe, 0, sizeof(uint32_t)};
   }

   pipe->set_shader_images(pipe, shader->variants.stage, 0, count, 0, images);
   pipe->set_shader_buffers(pipe, shader->variants.stage, 0, count, counters, UINT_MAX);
   stage->emitted_uav_count = declared;
}

bool
d3d10_emit_stage(struct d3d10_device *device, enum shader_stage index)
{
   struct d3d10_stage *stage = &device->pipeline.stages[index];
   const struct d3d10_shader *shader = d3d10_running_shader(device, index);

   /* Binding a shader later emits everything. */
   if (!shader) {
      stage->dirty = 0;
      return true;
   }

   if (stage->dirty & D3D10_STAGE_DIRTY_SHADER) {
      stage->dirty |= D3D10_STAGE_DIRTY_CONSTANTS | D3D10_STAGE_DIRTY_VIEWS |
                      D3D10_STAGE_DIRTY_SAMPLERS | D3D10_STAGE_DIRTY_UAVS;
   }

   if (device->uses_lod_clamps &&
       stage->dirty & (D3D10_STAGE_DIRTY_VIEWS | D3D10_STAGE_DIRTY_SAMPLERS)) {
      stage->dirty |= D3D10_STAGE_DIRTY_SAMPLERS;
      if (!d3d10_bind_variant(device, index))
         return false;
   }

   if (stage->dirty & D3D10_STAGE_DIRTY_VIEWS && !emit_views(device, stage, shader))
      return false;
   if (stage->dirty & D3D10_STAGE_DIRTY_CONSTANTS && !emit_constants(device, stage, shader))
      return false;
   if (stage->dirty & D3D10_STAGE_DIRTY_SAMPLERS && !emit_samplers(device, stage, shader))
      return false;
   if (stage->dirty & D3D10_STAGE_DIRTY_UAVS)
      emit_uavs(device, stage, shader);

   stage->dirty =
      stage->dirty_constants & shader->summary->constant_buffers ? D3D10_STAGE_DIRTY_CONSTANTS : 0;
   return true;
}

bool
d3d10_emit_compute(struct d3d10_device *device)
{
   const struct d3d10_stage *stage = &device->pipeline.stages[SHADER_COMPUTE];

   d3d10_notice_new_storage(device);
   if (!stage->shader)
      return d3d10_invalid(device, "no compute shader is bound");
   if (stage->dirty & D3D10_STAGE_DIRTY_SHADER && !d3d10_bind_variant(device, SHADER_COMPUTE))
      return false;
   return d3d10_emit_stage(device, SHADER_COMPUTE);
}
