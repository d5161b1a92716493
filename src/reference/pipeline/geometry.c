/* SPDX-License-Identifier: MIT */

/* The geometry shader and stream output (chapters 13 and 14). */

#include <stdlib.h>

#include "reference/pipeline/run.h"

struct strips {
   struct reference_run *run;
   unsigned emitted, lengths[REFERENCE_STREAMS];

   /* The last three vertices. Several streams can only be points, so they need no more. */
   struct reference_vertex recent[3];
};

static void
deliver(struct reference_run *run, unsigned stream, const struct reference_primitive *primitive)
{
   reference_stream_out(run, stream, primitive);
   if (stream == run->pipeline->stream_output.rasterized_stream && primitive->count <= 3)
      reference_rasterize(run, primitive);
}

static void
emit(struct reference_batch *batch, unsigned stream)
{
   struct strips *strips = batch->context;
   const struct reference_shader *shader = batch->stage->shader;
   unsigned size = shader->output_topology == REFERENCE_POINT_LIST   ? 1
                   : shader->output_topology == REFERENCE_LINE_STRIP ? 2
                                                                     : 3;

   /* §13.3: what goes past the declared number is dropped. */
   if (strips->emitted++ >= shader->max_vertices || strips->run->forgotten)
      return;

   unsigned length = ++strips->lengths[stream];
   strips->recent[(length - 1) % 3] = batch->invocations->outputs;
   if (length < size)
      return;

   unsigned first = length - size;
   struct reference_primitive primitive = {.count = size};
   for (unsigned i = 0; i < size; i++)
      primitive.vertices[i] = &strips->recent[(first + (size == 3 && first % 2 ? 3 - i : i)) % 3];
   primitive.id = batch->invocations->primitive_id;
   reference_count(strips->run, REFERENCE_GEOMETRY_PRIMITIVES, 1, 1);
   deliver(strips->run, stream, &primitive);
}

static void
cut(struct reference_batch *batch, unsigned stream)
{
   struct strips *strips = batch->context;
   strips->lengths[stream] = 0;
}

void
reference_shade_geometry(struct reference_run *run, const struct reference_primitive *primitive)
{
   const struct reference_shader *shader = run->pipeline->stages[REFERENCE_GEOMETRY_STAGE].shader;

   if (!shader) {
      /* §20.4.7 leaves open whether a stage that only passes primitives on counts them. */
      reference_count(run, REFERENCE_GEOMETRY_INVOCATIONS, 0,
                      run->pipeline->stream_output.entry_count != 0);
      reference_count(run, REFERENCE_GEOMETRY_PRIMITIVES, 0, 1);
      deliver(run, 0, primitive);
      return;
   }

   struct reference_vertex *inputs = calloc(primitive->count, sizeof(*inputs));
   if (!inputs) {
      run->no_memory = run->forgotten = true;
      return;
   }
   for (unsigned i = 0; i < primitive->count; i++)
      inputs[i] = *primitive->vertices[i];

   /* §13.2.1 */
   for (unsigned instance = 0; instance < shader->instances && !run->forgotten; instance++) {
      struct strips strips = {run};
      struct reference_invocation invocation = {
         inputs, primitive->count, .primitive_id = primitive->id, .instance_id = instance};
      struct reference_batch batch = {
         .invocations = &invocation, .count = 1, .emit = emit, .cut = cut, .context = &strips};

      reference_invoke(run, REFERENCE_GEOMETRY_STAGE, &batch);
      reference_count(run, REFERENCE_GEOMETRY_INVOCATIONS, 1, 1);
      if (invocation.lost)
         reference_forget(run);
   }
   free(inputs);
}

/* §14.3: entries follow each other in their buffer, and gaps are left as they were. */
static void
write_vertex(const struct reference_stream_output *state, unsigned slot,
             const struct reference_vertex *vertex)
{
   struct reference_surface *buffer = state->buffers[slot];
   uint32_t at = buffer->counter.ideal / 4;

   for (unsigned i = 0; i < state->entry_count; i++) {
      const struct reference_stream_entry *entry = &state->entries[i];
      for (unsigned c = 0; c < 4 && entry->slot == slot; c++) {
         if (entry->mask >> c & 1 && entry->output != REFERENCE_GAP)
            buffer->cells[at][0] = vertex->registers[entry->output][c];
         at += entry->mask >> c & 1;
      }
   }
   buffer->counter = reference_exact(buffer->counter.ideal + state->strides_B[slot]);
}

void
reference_stream_out(struct reference_run *run, unsigned stream,
                     const struct reference_primitive *primitive)
{
   const struct reference_stream_output *state = &run->pipeline->stream_output;
   unsigned slots = 0;

   for (unsigned i = 0; i < state->entry_count; i++)
      slots |= (state->entries[i].stream == stream) << state->entries[i].slot;

   /* §14.5, §14.6: whole or not at all, in all of the stream's buffers. A missing one is full. */
   bool fits = true;
   for (unsigned slot = 0; slot < 4; slot++) {
      const struct reference_surface *buffer = state->buffers[slot];
      uint64_t size_B = (uint64_t)primitive->count * state->strides_B[slot];
      if (!(slots >> slot & 1))
         continue;
      if (buffer && !reference_is_exact(buffer->counter)) {
         reference_forget(run);
         return;
      }
      fits &= buffer && buffer->counter.ideal + size_B <= 4 * (uint64_t)buffer->width;
   }

   /* Nothing says whether a stream that goes to no buffer is counted. */
   reference_count(run, REFERENCE_PRIMITIVES_NEEDED + stream, slots != 0, 1);
   reference_count(run, REFERENCE_PRIMITIVES_WRITTEN + stream, slots && fits, fits);

   for (unsigned slot = 0; slot < 4 && fits; slot++) {
      for (unsigned i = 0; i < primitive->count && slots >> slot & 1; i++)
         write_vertex(state, slot, primitive->vertices[i]);
   }
}
