/* SPDX-License-Identifier: MIT */

/* Stream output (chapter 14). */

#include "nir_xfb_info.h"
#include "util/u_inlines.h"

#include "stages/geometry/batch.h"

static struct stream_target *
stream_target(struct pipe_stream_output_target *target)
{
   return (struct stream_target *)target;
}

/* An empty slot is a full buffer (§14.6). */
static unsigned
room_for_vertices(const struct stream_target *target, unsigned stride_B)
{
   return target && target->filled_B < target->base.buffer_size
             ? (target->base.buffer_size - target->filled_B) / stride_B
             : 0;
}

/* A register that the shader lacks leaves a gap. */
static bool
is_written(const struct jit_shader_info *shader, unsigned location)
{
   return location == VARYING_SLOT_POS ? shader->writes_position
                                       : shader->outputs >> (location - VARYING_SLOT_VAR0) & 1;
}

static void
write_output(const nir_xfb_output_info *output, const struct mesh *mesh, unsigned count,
             uint8_t *to, unsigned stride_B)
{
   const int from_B = jit_vertex_offset_B(output->location) + 4 * output->component_offset;
   const size_t size_B = util_bitcount(output->component_mask) * sizeof(uint32_t);

   for (size_t i = 0; i < count; i++)
      memcpy(to + i * stride_B + output->offset, mesh_vertex(mesh, mesh->indices[i]) + from_B,
             size_B);
}

void
stream_output_write(struct batch *batch, const struct mesh *mesh, unsigned stream)
{
   const nir_xfb_info *layout = batch->draw->stream_output;
   struct pipe_stream_output_target *const *targets = batch->context->state->stream_targets;
   unsigned written = mesh->count, buffers = 0;

   u_foreach_bit(i, layout->buffers_written)
      buffers |= (layout->buffer_to_stream[i] == stream) << i;
   if (!buffers || !mesh->count)
      return;

   batch_take_turn(batch);
   u_foreach_bit(i, buffers)
      written =
         MIN2(written,
              room_for_vertices(stream_target(targets[i]), layout->buffers[i].stride) / mesh->size);

   batch->binned.counts.streams[stream].primitives_storage_needed += mesh->count;
   batch->binned.counts.streams[stream].num_primitives_written += written;

   u_foreach_bit(i, written ? buffers : 0) {
      struct stream_target *target = stream_target(targets[i]);
      uint8_t *to =
         stages_resource(target->base.buffer)->data + target->base.buffer_offset + target->filled_B;

      for (unsigned output = 0; output < layout->output_count; output++) {
         if (layout->outputs[output].buffer == i &&
             is_written(batch->draw->last->info, layout->outputs[output].location))
            write_output(&layout->outputs[output], mesh, written * mesh->size, to,
                         layout->buffers[i].stride);
      }
      target->filled_B += written * mesh->size * layout->buffers[i].stride;
   }
}

static struct pipe_stream_output_target *
create_target(struct pipe_context *pipe, struct pipe_resource *buffer, unsigned offset_B,
              unsigned size_B)
{
   struct stream_target *target = malloc(sizeof(*target));
   if (!target)
      return NULL;

   *target =
      (struct stream_target){{.context = pipe, .buffer_offset = offset_B, .buffer_size = size_B}};
   pipe_reference_init(&target->base.reference, 1);
   pipe_resource_reference(&target->base.buffer, buffer);
   return &target->base;
}

static void
destroy_target(struct pipe_context *pipe, struct pipe_stream_output_target *target)
{
   pipe_resource_reference(&target->buffer, NULL);
   free(target);
}

static void
set_targets(struct pipe_context *pipe, unsigned count, struct pipe_stream_output_target **targets,
            const unsigned *offsets_B, enum mesa_prim primitive)
{
   for (unsigned i = 0; i < PIPE_MAX_SO_BUFFERS; i++) {
      struct pipe_stream_output_target *target = i < count ? targets[i] : NULL;

      pipe_so_target_reference(&context_of(pipe)->state->stream_targets[i], target);
      if (target && offsets_B[i] != UINT_MAX)
         stream_target(target)->filled_B = offsets_B[i];
   }
}

static uint32_t
filled_B(struct pipe_stream_output_target *target)
{
   return stream_target(target)->filled_B;
}

void
stream_output_init_context(struct pipe_context *pipe)
{
   pipe->create_stream_output_target = create_target;
   pipe->stream_output_target_destroy = destroy_target;
   pipe->set_stream_output_targets = set_targets;
   pipe->stream_output_target_offset = filled_B;
}
