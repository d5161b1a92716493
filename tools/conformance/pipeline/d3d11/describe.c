/* SPDX-License-Identifier: MIT */

/* A scene in words. Enumerations appear as Direct3D 11's numbers. */

#include <string.h>

#include "scene.h"

/* Instructions are numbered as the reference's steps are. */
static void
describe_shader(const char *text, FILE *stream)
{
   for (int line = -1; *text; line++) {
      int length = strcspn(text, "\n");
      if (line < 0)
         fprintf(stream, "%.*s\n", length, text);
      else
         fprintf(stream, "%4d: %.*s\n", line, length, text);
      text += length + 1;
   }
}

static void
describe_input(const struct pass *pass, FILE *stream)
{
   const struct reference_input *input = &pass->pipeline.input;
   const struct reference_draw *draw = &pass->draw;

   fprintf(stream, "topology %u, %u %s from %u, %u instances from %u%s\n", input->topology,
           draw->count, draw->indexed ? "indices" : "vertices", draw->first, draw->instance_count,
           draw->first_instance, pass->streamed ? ", automatic" : "");
   if (draw->indexed)
      fprintf(stream, "  indices of %u bytes at %u of %u, base vertex %d\n", input->index_size_B,
              input->index_offset_B, input->indices.size_B, draw->base_vertex);
   for (unsigned i = 0; i < REFERENCE_REGISTERS; i++) {
      const struct reference_element *element = &input->elements[i];
      const struct reference_vertex_buffer *slot = &input->slots[element->slot];
      if (element->format)
         fprintf(stream, "  v%u: %s at %u + %u of %u bytes, stride %u, %s %u\n", i,
                 element->format->name, slot->offset_B, element->offset_B, slot->buffer.size_B,
                 slot->stride_B, element->per_instance ? "step rate" : "slot",
                 element->per_instance ? element->step_rate : element->slot);
   }
}

static void
describe_streams(const struct reference_stream_output *state, FILE *stream)
{
   for (unsigned i = 0; i < state->entry_count; i++) {
      const struct reference_stream_entry *entry = &state->entries[i];
      fprintf(stream, "  stream %u: o%d, mask 0x%x, to %sslot %u of stride %u\n", entry->stream,
              (int)entry->output, entry->mask, state->buffers[entry->slot] ? "" : "the empty ",
              entry->slot, state->strides_B[entry->slot]);
   }
}

static void
describe_rasterizer(const struct reference_rasterizer *state, FILE *stream)
{
   const struct reference_viewport *view = state->viewports;
   const struct reference_rectangle *scissor = state->scissors;

   fprintf(stream,
           "  fill %u, cull %u, front %s, %s lines, depth clip %u, bias %d + %.9g x slope within "
           "%.9g, forced samples %u%s%s\n",
           state->fill, state->cull, state->front_counterclockwise ? "ccw" : "cw",
           (const char *[]){"aliased", "antialiased", "quadrilateral"}[state->lines],
           state->depth_clip, state->depth_bias, state->slope_scaled_depth_bias,
           state->depth_bias_clamp, state->forced_samples, state->centred ? ", centred" : "",
           state->conservative ? ", conservative" : "");
   fprintf(stream, "  viewport %g x %g at %g,%g, depth %.9g to %.9g\n", view->width, view->height,
           view->x, view->y, view->min_depth, view->max_depth);
   if (state->scissor)
      fprintf(stream, "  scissor %d,%d to %d,%d\n", scissor->left, scissor->top, scissor->right,
              scissor->bottom);
}

static void
describe_merger(const struct reference_merger *state, FILE *stream)
{
   const struct reference_depth_stencil *tests = &state->depth_stencil;

   fprintf(stream, "  sample mask 0x%x, alpha to coverage %u, blend factor %g %g %g %g\n",
           state->sample_mask, state->alpha_to_coverage, state->blend_factor[0],
           state->blend_factor[1], state->blend_factor[2], state->blend_factor[3]);
   if (tests->surface)
      fprintf(stream, "  depth test %u, comparison %u, write %u\n", tests->depth_test,
              tests->comparison, tests->depth_write);
   for (unsigned i = 0; i < 2 && tests->surface && tests->stencil_test; i++) {
      const struct reference_face *face = i ? &tests->back : &tests->front;
      fprintf(stream, "  %s stencil: comparison %u with %u, masks 0x%x 0x%x, operations %u %u %u\n",
              i ? "back" : "front", face->comparison, tests->reference, tests->read_mask,
              tests->write_mask, face->fail, face->depth_fail, face->pass);
   }
   for (unsigned i = 0; i < REFERENCE_TARGETS; i++) {
      const struct reference_target *target = &state->targets[i];
      if (target->surface && target->blend)
         fprintf(stream, "  target %u: mask 0x%x, blends colour %u %u by %u, alpha %u %u by %u\n",
                 i, target->write_mask, target->colour.source, target->colour.destination,
                 target->colour.op, target->alpha.source, target->alpha.destination,
                 target->alpha.op);
      else if (target->surface && (target->logic || target->write_mask != 15))
         fprintf(stream, "  target %u: mask 0x%x, logic %u with operation %u\n", i,
                 target->write_mask, target->logic, target->logic_op);
   }
}

void
scene_describe(const struct scene *scene, FILE *stream)
{
   static const char *const uses[] = {"target", "depth", "stream output", "UAV", "resource"};

   for (unsigned stage = 0; stage < REFERENCE_STAGE_COUNT; stage++)
      describe_shader(scene->texts[stage], stream);
   for (unsigned i = 0; i < scene->image_count; i++) {
      const struct reference_surface *surface = &scene->images[i].surface;
      fprintf(stream, "image %u: %s, %s, %u x %u x %u, %u samples, count %u%s%s%s%s\n", i,
              uses[scene->images[i].use], surface->format->name, surface->width, surface->height,
              surface->layers, surface->samples, scene->images[i].first_count,
              scene->images[i].inset ? ", inset" : "", surface->tiles ? ", tiled" : "",
              scene->images[i].read_only_depth ? ", read-only depth" : "",
              scene->images[i].read_only_stencil ? ", read-only stencil" : "");
   }

   for (unsigned i = 0; i < scene->pass_count; i++) {
      const struct pass *pass = &scene->passes[i];
      fprintf(stream, "pass %u%s%s: ", i, pass->indirect ? ", indirect" : "",
              pass->predicated ? ", predicated" : "");
      if (*scene->texts[REFERENCE_COMPUTE_STAGE]) {
         fprintf(stream, "%u x %u x %u groups\n", pass->groups[0], pass->groups[1],
                 pass->groups[2]);
         continue;
      }
      describe_input(pass, stream);
      describe_streams(&pass->pipeline.stream_output, stream);
      if (pass->pipeline.stream_output.rasterized_stream < REFERENCE_STREAMS) {
         describe_rasterizer(&pass->pipeline.rasterizer, stream);
         describe_merger(&pass->pipeline.merger, stream);
      }
   }
}
