/* SPDX-License-Identifier: MIT */

/* Runs the vertex shader (chapter 9) and the geometry shader (chapter 13) of a batch. */

#include "util/u_prim.h"

#include "stages/geometry/batch.h"
#include "stages/strict/hooks.h"
#include "stages/watch.h"

/* Their inputs then stay in the first-level cache. */
#define CHUNK_VERTICES 64

struct jit_vertex_call
shade_call(const struct batch *batch, const struct program *program, unsigned count)
{
   return (struct jit_vertex_call){
      .base = {program->bindings, &batch->worker->jit, count, .frames = batch->frame.data},
      .vertex_B = program->vertex_B,
      .lane_B = program->vertex_B,
   };
}

uint8_t *
shade_outputs(struct batch *batch, enum pipe_shader_type stage, size_t size_B)
{
   const struct program *program = &batch->draw->programs[stage];
   uint8_t *outputs = batch_reserve(batch, &batch->outputs[stage], size_B);

   if (outputs && program->has_gaps)
      memset(outputs, 0, size_B);
   return outputs ? outputs + program->position_B : NULL;
}

static void
finish(struct batch *batch, const struct mesh *mesh, unsigned stream)
{
   const struct draw *draw = batch->draw;

   if (draw->stream_output)
      stream_output_write(batch, mesh, stream);
   if (draw->setup.rasterizes && stream == draw->last->info->rasterized_stream)
      draw->setup.place_mesh(batch, mesh);
}

/* Past 32 bits it is beyond any buffer. */
static uint32_t
instance_element(const struct draw *draw, uint32_t instance, uint32_t divisor)
{
   return MIN2((uint64_t)draw->first_instance + (divisor == 1 ? instance : instance / divisor),
               UINT32_MAX);
}

static void
fetch(struct batch *batch, unsigned first, unsigned count)
{
   const struct draw *draw = batch->draw;
   const struct assembly *assembly = &batch->assembly;
   const unsigned vectors = DIV_ROUND_UP(count, JIT_LANES),
                  vector_B = draw->fetcher_count * JIT_VECTOR_REGISTER_B;
   uint32_t vertices[CHUNK_VERTICES], instances[CHUNK_VERTICES], divisor = 0;

   for (unsigned i = 0; i < vectors * JIT_LANES; i++)
      vertices[i] = assembly->vertex_ids[first + i] + draw->base_vertex;

   for (unsigned number = 0; number < draw->fetcher_count; number++) {
      const struct fetcher *fetcher = &draw->fetchers[number];
      uint8_t *outputs = batch->inputs.data + (size_t)number * JIT_VECTOR_REGISTER_B;

      if (fetcher->divisor && fetcher->divisor != divisor) {
         divisor = fetcher->divisor;
         for (unsigned i = 0; i < vectors * JIT_LANES; i++)
            instances[i] = instance_element(draw, assembly->instances[first + i], divisor);
      }

      for (size_t i = 0; !fetcher->code && i < vectors; i++)
         memset(outputs + i * vector_B, 0, JIT_VECTOR_REGISTER_B);
      if (unlikely(batch->worker->jit.watches) && fetcher->code) {
         strict_check_fetch(&batch->worker->jit, number, fetcher->divisor ? instances : vertices,
                            &assembly->vertex_ids[first], &assembly->instances[first], count);
      }
      if (fetcher->code) {
         jit_run(fetcher->code,
                 &(struct jit_fetch_call){fetcher->data, fetcher->stride_B, fetcher->elements,
                                          fetcher->divisor ? instances : vertices, vectors, outputs,
                                          vector_B});
      }
   }
}

void
shade_vertices(struct batch *batch)
{
   const struct draw *draw = batch->draw;
   const struct program *program = &draw->programs[PIPE_SHADER_VERTEX];
   const struct assembly *assembly = &batch->assembly;
   const unsigned count = assembly->vertex_count;
   uint8_t *vertices =
      shade_outputs(batch, PIPE_SHADER_VERTEX, (size_t)align(count, JIT_LANES) * program->vertex_B);
   struct jit_vertex_call call = shade_call(batch, program, 0);

   call.inputs = batch_reserve(batch, &batch->inputs,
                               (size_t)draw->fetcher_count * CHUNK_VERTICES * JIT_REGISTER_B);
   if (batch->failed)
      return;

   for (unsigned first = 0; first < count; first += CHUNK_VERTICES) {
      call.base.count = MIN2(count - first, CHUNK_VERTICES);
      call.ids = &assembly->vertex_ids[first];
      call.instances = &assembly->instances[first];
      call.outputs = vertices + (size_t)first * program->vertex_B;
      fetch(batch, first, call.base.count);
      jit_run(program->code, &call);
   }
   batch->binned.counts.pipeline.vs_invocations += count;

   const struct mesh mesh = {vertices,
                             program->vertex_B,
                             count,
                             draw->assembler.kept,
                             assembly->primitive_count,
                             assembly->indices,
                             assembly->primitive_ids};
   (draw->programs[PIPE_SHADER_TESS_CTRL].info ? tessellate : shade_primitives)(batch, &mesh);
}

/* Adds the primitives of the strips that one lane emitted to a stream. */
static void
assemble_strips(struct mesh *mesh, uint32_t *indices, unsigned first, unsigned count,
                unsigned stream)
{
   for (unsigned vertex = first, length = 0; vertex < first + count; vertex++) {
      const uint32_t flags =
         *(const uint32_t *)(mesh_vertex(mesh, vertex) + JIT_VERTEX_EMITTED * JIT_REGISTER_B);

      length = flags & JIT_STARTS_STRIP ? 1 : length + 1;
      if ((flags & ~JIT_STARTS_STRIP) != stream || length < mesh->size)
         continue;

      uint32_t *corners = &indices[(size_t)mesh->count++ * mesh->size];
      for (unsigned i = 0; i < mesh->size; i++)
         corners[i] =
            vertex + 1 - mesh->size + (mesh->size == 3 && length % 2 == 0 && i ? 3 - i : i);
   }
}

static void
finish_emitted(struct batch *batch, const struct jit_vertex_call *call)
{
   const struct jit_shader_info *info = batch->draw->programs[PIPE_SHADER_GEOMETRY].info;
   uint32_t *indices = (uint32_t *)batch->emitted_indices.data;
   uint8_t *start = call->outputs + info->first_output * JIT_REGISTER_B;
   unsigned firsts[JIT_LANES], count = 0;

   /* Each lane has room for the most that it may emit. */
   for (unsigned lane = 0; lane < call->base.count; count += call->emitted[lane++]) {
      firsts[lane] = count;
      memmove(start + (size_t)count * call->vertex_B, start + (size_t)lane * call->lane_B,
              (size_t)call->emitted[lane] * call->vertex_B);
   }

   u_foreach_bit(stream, info->streams) {
      struct mesh mesh = {
         call->outputs, call->vertex_B, count, u_prim_vertex_count(info->output_primitive)->min, 0,
         indices,       &(uint32_t){0}, true};

      for (unsigned lane = 0; lane < call->base.count; lane++) {
         const unsigned first = mesh.count;

         assemble_strips(&mesh, indices, firsts[lane], call->emitted[lane], stream);
         if (unlikely(stages_watch.note) && batch->draw->setup.rasterizes)
            watch_mesh(batch, &mesh, first, &call->ids[lane]);
      }
      batch->binned.counts.pipeline.gs_primitives += mesh.count;
      finish(batch, &mesh, stream);
   }
}

/* A lane is one instance of one primitive (§13.2.1). */
static void
run_geometry_shader(struct batch *batch, const struct mesh *mesh)
{
   const struct program *program = &batch->draw->programs[PIPE_SHADER_GEOMETRY];
   const unsigned instance_count = MAX2(program->info->instances, 1),
                  total = mesh->count * instance_count;
   const size_t lane_vertices = program->info->output_vertices + 1;
   uint32_t offsets_B[MAX_PRIMITIVE_VERTICES][JIT_LANES], ids[JIT_LANES], instances[JIT_LANES],
      emitted[JIT_LANES];
   struct jit_vertex_call call = shade_call(batch, program, 0);

   call.inputs = mesh->vertices;
   call.input_offsets_B = offsets_B;
   call.ids = ids;
   call.instances = instances;
   call.outputs =
      shade_outputs(batch, PIPE_SHADER_GEOMETRY, JIT_LANES * lane_vertices * program->vertex_B);
   call.lane_B = lane_vertices * program->vertex_B;
   call.emitted = emitted;
   batch_reserve(batch, &batch->emitted_indices, JIT_LANES * lane_vertices * sizeof(uint32_t[3]));

   for (unsigned first = 0; first < total && !batch->failed; first += JIT_LANES) {
      call.base.count = MIN2(total - first, JIT_LANES);
      for (unsigned lane = 0; lane < JIT_LANES; lane++) {
         const unsigned number = MIN2(first + lane, total - 1), primitive = number / instance_count;

         ids[lane] = mesh_id(mesh, primitive);
         instances[lane] = number % instance_count;
         for (unsigned i = 0; i < program->info->input_vertices; i++)
            offsets_B[i][lane] =
               mesh->indices[primitive * mesh->size + MIN2(i, mesh->size - 1)] * mesh->vertex_B;
      }

      /* A shader that runs out of time returns without its counts. */
      memset(emitted, 0, sizeof(emitted));
      jit_run(program->code, &call);
      finish_emitted(batch, &call);
   }
   batch->binned.counts.pipeline.gs_invocations += total;
}

void
shade_primitives(struct batch *batch, const struct mesh *mesh)
{
   if (batch->draw->programs[PIPE_SHADER_GEOMETRY].info)
      run_geometry_shader(batch, mesh);
   else
      finish(batch, mesh, 0);
}
