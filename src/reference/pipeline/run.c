/* SPDX-License-Identifier: MIT */

#include "reference/pipeline/run.h"

#include <stdlib.h>

/* With its inputs, it takes as long as so many instructions. */
#define INVOCATION_COST UINT64_C(32)

void
reference_pipeline_init(struct reference_pipeline *pipeline, unsigned width, unsigned height)
{
   const struct reference_face keep = {REFERENCE_KEEP, REFERENCE_KEEP, REFERENCE_KEEP,
                                       REFERENCE_ALWAYS};
   const struct reference_equation copy = {REFERENCE_ONE, REFERENCE_ZERO, REFERENCE_BLEND_ADD};

   *pipeline = (struct reference_pipeline){
      .input.topology = REFERENCE_TRIANGLE_LIST,
      .rasterizer = {.fill = REFERENCE_FILL_SOLID,
                     .cull = REFERENCE_CULL_BACK,
                     .depth_clip = true,
                     .viewports = {{0, 0, width, height, 0, 1}}},
      .merger = {.depth_stencil = {NULL, true, true, false, REFERENCE_LESS, 255, 255, 0, keep,
                                   keep},
                 .blend_factor = {1, 1, 1, 1},
                 .sample_mask = ~0u},
   };
   for (unsigned i = 0; i < REFERENCE_TARGETS; i++)
      pipeline->merger.targets[i] =
         (struct reference_target){.write_mask = 15, .colour = copy, .alpha = copy};
}

bool
reference_spend(const struct reference_observer *observer, uint64_t cost)
{
   if (!observer || !observer->budget)
      return true;
   *observer->budget -= cost < *observer->budget ? cost : *observer->budget;
   return *observer->budget;
}

void
reference_report(const struct reference_observer *observer, const struct reference_step *step)
{
   if (observer && observer->step)
      observer->step(observer->user, step);
}

void
reference_count(struct reference_run *run, enum reference_counter counter, uint64_t low,
                uint64_t high)
{
   run->counts->low[counter] += low;
   run->counts->high[counter] += high;
}

static void
forget_unordered(const struct reference_stage *stage)
{
   for (unsigned i = 0; i < 64 && stage->shader && stage->shader->writes_memory; i++)
      reference_surface_forget(stage->unordered[i]);
}

void
reference_forget(struct reference_run *run)
{
   const struct reference_pipeline *pipeline = run->pipeline;

   for (unsigned i = 0; i < REFERENCE_TARGETS; i++)
      reference_surface_forget(pipeline->merger.targets[i].surface);
   reference_surface_forget(pipeline->merger.depth_stencil.surface);
   for (unsigned i = 0; i < 4; i++)
      reference_surface_forget(pipeline->stream_output.buffers[i]);
   for (unsigned kind = 0; kind < REFERENCE_COMPUTE_STAGE; kind++)
      forget_unordered(&pipeline->stages[kind]);
   run->forgotten = run->counts->undecided = true;
}

static void
forget_results(struct reference_invocation *invocation)
{
   for (unsigned i = 0; i < REFERENCE_REGISTERS * 4; i++) {
      struct reference_word *word = &invocation->outputs.registers[i / 4][i % 4];
      *word = reference_any(word->ideal);
   }
   invocation->depth = reference_any(invocation->depth.ideal);
   invocation->stencil = reference_any(invocation->stencil.ideal);
   invocation->mask = reference_any(invocation->mask.ideal);
   invocation->discarded = REFERENCE_MAYBE;
}

void
reference_invoke(struct reference_run *run, enum reference_stage_kind kind,
                 struct reference_batch *batch)
{
   const struct reference_shader *shader = run->pipeline->stages[kind].shader;

   batch->stage = &run->pipeline->stages[kind];
   batch->observer = run->pipeline->observer;
   for (unsigned i = 0; i < batch->count; i++) {
      batch->invocations[i].discarded = REFERENCE_NO;
      if (kind != REFERENCE_PIXEL_STAGE)
         batch->invocations[i].active = REFERENCE_YES;
   }
   if (!shader->run(shader, batch))
      run->no_memory = run->forgotten = true;
   run->forgotten |= !reference_spend(batch->observer, INVOCATION_COST * batch->count);

   for (unsigned i = 0; i < batch->count; i++) {
      struct reference_invocation *invocation = &batch->invocations[i];
      if (invocation->lost && invocation->active != REFERENCE_NO) {
         forget_results(invocation);
         forget_unordered(batch->stage);
      }
      reference_report(batch->observer,
                       &(struct reference_step){REFERENCE_STEP_INVOCATION, shader, invocation});
   }
}

int
reference_find_name(const struct reference_declaration *declarations, enum reference_name name)
{
   for (int i = 0; i < REFERENCE_REGISTERS * 4; i++) {
      if (declarations[i / 4].names[i % 4] == name)
         return i;
   }
   return -1;
}

bool
reference_draw(const struct reference_pipeline *pipeline, const struct reference_draw *draw,
               struct reference_counts *counts)
{
   const struct reference_shader *last = pipeline->stages[REFERENCE_GEOMETRY_STAGE].shader;
   uint32_t stream = pipeline->stream_output.rasterized_stream;
   struct reference_run run = {pipeline, counts};

   last = last ? last : pipeline->stages[REFERENCE_DOMAIN_STAGE].shader;
   last = last ? last : pipeline->stages[REFERENCE_VERTEX_STAGE].shader;
   run.outputs = last->outputs[stream < REFERENCE_STREAMS ? stream : 0];
   reference_assemble(&run, draw);
   return !run.no_memory && reference_spend(pipeline->observer, 0);
}

/* §18.6 */
static void
run_group(struct reference_run *run, struct reference_batch *batch, const uint32_t group[3])
{
   const unsigned *size = run->pipeline->stages[REFERENCE_COMPUTE_STAGE].shader->group_size;

   for (unsigned i = 0; i < batch->count; i++)
      batch->invocations[i] = (struct reference_invocation){
         .group = {group[0], group[1], group[2]},
         .thread = {i % size[0], i / size[0] % size[1], i / size[0] / size[1]},
      };
   reference_invoke(run, REFERENCE_COMPUTE_STAGE, batch);
   reference_count(run, REFERENCE_COMPUTE_INVOCATIONS, batch->count, batch->count);
}

bool
reference_dispatch(const struct reference_pipeline *pipeline, const uint32_t groups[3],
                   struct reference_counts *counts)
{
   const unsigned *size = pipeline->stages[REFERENCE_COMPUTE_STAGE].shader->group_size;
   const struct reference_observer *observer = pipeline->observer;
   struct reference_run run = {pipeline, counts};
   struct reference_batch batch = {.count = size[0] * size[1] * size[2]};

   batch.invocations = calloc(batch.count, sizeof(*batch.invocations));
   if (!batch.invocations)
      return false;

   if (observer && observer->only_one) {
      run_group(&run, &batch, (uint32_t[]){observer->x, observer->y, observer->z});
   } else {
      for (uint64_t i = 0; i < (uint64_t)groups[0] * groups[1] * groups[2] && !run.no_memory; i++)
         run_group(
            &run, &batch,
            (uint32_t[]){i % groups[0], i / groups[0] % groups[1], i / groups[0] / groups[1]});
   }
   free(batch.invocations);
   return !run.no_memory;
}
