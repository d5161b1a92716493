/* SPDX-License-Identifier: MIT */

#include "stages/pixel/list.h"

#include "stages/query.h"

void
list_begin(struct pixel_list *list, struct turn turn)
{
   list->turn = turn;
   list->draw = NULL;
}

/* One block for each sample (§3.5.4.1). */
static void
add_each_sample(struct pixel_list *list, struct jit_block whole)
{
   const struct primitive *primitive = container_of(whole.primitive, struct primitive, jit);

   for (unsigned sample = 0; sample < list->pipeline->state.samples; sample++) {
      if (!whole.alive[sample])
         continue;

      struct jit_block *block = list_next_block(list, primitive, whole.x, whole.y);
      *block = whole;
      memset(block->alive, 0, sizeof(block->alive));
      block->pixels = block->alive[sample] = whole.alive[sample];
      block->sample = sample;
      list->count++;
   }
}

void
list_add_samples(struct pixel_list *list, struct jit_block *block, unsigned positions)
{
   const struct pixel_pipeline *pipeline = list->pipeline;
   const unsigned samples = pipeline->state.samples,
                  raster_samples = pipeline->state.raster_samples;
   unsigned touched = 0, pixels = 0;

   for (unsigned i = 0; i < raster_samples; i++) {
      block->covered[i] = block->covered[i < positions ? i : 0];
      touched |= block->covered[i];
   }

   /* With a forced count, any of the rasterizer's samples covers all of the target's (§3.5.6.2). */
   for (unsigned i = 0; i < samples; i++) {
      block->alive[i] = pipeline->sample_mask >> i & 1 ? touched : 0;
      if (samples == raster_samples)
         block->alive[i] = block->covered[i] &= block->alive[i];
      pixels |= block->alive[i];
   }

   block->pixels = pixels;
   if (pipeline->per_sample)
      add_each_sample(list, *block);
   else if (pixels)
      list->count++;
}

void
list_draw(struct pixel_list *list, const struct command *command, struct rect tile)
{
   static void (*const rasterizers[])(struct pixel_list *, const struct primitive *,
                                      struct rect) = {
      [SHAPE_TRIANGLE] = rasterize_triangle,       [SHAPE_SQUARE] = rasterize_outline,
      [SHAPE_WIDE_LINE] = rasterize_outline,       [SHAPE_THIN_LINE] = rasterize_thin_line,
      [SHAPE_SMOOTH_LINE] = rasterize_smooth_line,
   };

   if (command->draw != list->draw) {
      list_run(list, false);
      list->draw = command->draw;
      list->pipeline = command->draw->pipeline;
   }

   for (uint64_t mask = command->mask; mask;) {
      const struct primitive *primitive = &command->primitives[u_bit_scan64(&mask)];

      rasterizers[primitive->shape](list, primitive, rect_intersect(primitive->bounds, tile));
   }
}

static void
count_invocations(const struct pixel_list *list)
{
   unsigned count = 0;

   for (unsigned i = 0; i < list->count; i++)
      count += util_bitcount(list->blocks[i].pixels);
   list->draw->mark->invocations += count;
}

/* With a forced count, the rasterizer's samples are counted (§20.4.6). */
static void
count_samples(const struct pixel_list *list)
{
   const struct jit_pixel_state *state = &list->pipeline->state;
   unsigned count = 0;

   for (const struct jit_block *block = list->blocks; block < list->blocks + list->count; block++) {
      const uint16_t *masks =
         state->samples == state->raster_samples ? block->alive : block->covered;

      for (unsigned i = 0; i < state->raster_samples; i++)
         count += util_bitcount(masks[i] & block->pixels);
   }
   list->draw->mark->samples += count;
}

static void
smooth_lines(const struct pixel_list *list, uint8_t *outputs)
{
   for (unsigned i = 0; i < list->count; i++, outputs += list->pipeline->outputs_B) {
      const struct jit_block *block = &list->blocks[i];
      const struct primitive *line = container_of(block->primitive, struct primitive, jit);
      float *alpha = ((struct jit_pixel_outputs *)outputs)->colors[0][3];

      for (unsigned pixel = 0; line->shape == SHAPE_SMOOTH_LINE && pixel < JIT_LANES; pixel++) {
         const unsigned x = pixel % BLOCK_PX, y = pixel / BLOCK_PX, lane = jit_block_lane(x, y);

         if (block->pixels >> lane & 1)
            alpha[lane] *= smooth_line_coverage(line, block->x + x, block->y + y);
      }
   }
}

static void
shade(struct pixel_list *list, struct jit_pixel_call *call, bool is_last)
{
   const struct pixel_pipeline *pipeline = list->pipeline;

   call->base.bindings = list->draw->bindings;
   call->base.frames = call->outputs + (size_t)pipeline->capacity * pipeline->outputs_B;
   call->base.frame_B = list->draw->frame_B;
   if (pipeline->clears_outputs)
      memset(call->outputs, 0, (size_t)list->count * pipeline->outputs_B);
   turn_run_shader(&list->turn, list->draw->shader, &call->base, is_last);
   if (pipeline->smooths_lines)
      smooth_lines(list, call->outputs);
}

void
list_run(struct pixel_list *list, bool is_last)
{
   if (!list->count)
      return;

   const struct pixel_pipeline *pipeline = list->pipeline;
   const bool is_counted = list->draw->mark;
   struct worker *worker = list->turn.worker;
   struct jit_pixel_call call = {
      .base = {.thread = &worker->jit, .count = list->count},
      .state = &pipeline->state,
      .blocks = list->blocks,
      .outputs = worker->pixel_memory.data,
      .outputs_B = pipeline->outputs_B,
   };

   if (pipeline->early_depth)
      pipeline->early_depth(&call);
   if (is_counted && pipeline->counts_early)
      count_samples(list);
   if (is_counted && pipeline->has_shader)
      count_invocations(list);
   if (pipeline->runs_shader)
      shade(list, &call, is_last);
   if (pipeline->coverage)
      pipeline->coverage(&call);
   if (pipeline->late_depth)
      pipeline->late_depth(&call);
   if (is_counted && !pipeline->counts_early)
      count_samples(list);

   u_foreach_bit(target, pipeline->targets) {
      call.target = target;
      pipeline->merges[target](&call);
   }
   list->count = 0;
}
