/* SPDX-License-Identifier: MIT */

#include "stages/pixel/pipeline.h"

#include "stages/bindings.h"
#include "stages/context.h"

#define MAX_DRAW_RESOURCES (MAX_STAGE_RESOURCES + PIPE_MAX_COLOR_BUFS + 1)

#define DIRTY_RESOURCES (DIRTY_VIEWS | DIRTY_IMAGES)

static struct stage *
pixel_stage(struct context *context)
{
   return &context->state->stages[PIPE_SHADER_FRAGMENT];
}

/* Without a depth buffer that is only tested, which conflicts with nothing. */
static unsigned
list_resources(struct context *context, struct resource_use *uses)
{
   const struct pipe_framebuffer_state *framebuffer = &context->state->framebuffer;
   const struct pixel_pipeline *pipeline = &context->pixels.pipeline;
   unsigned count = pipeline->runs_shader ? bindings_list_resources(pixel_stage(context), uses) : 0;

   u_foreach_bit(i, pipeline->targets)
      uses[count++] = (struct resource_use){framebuffer->cbufs[i]->texture,
                                            pixels_target_access(framebuffer->cbufs[i])};
   if (pipeline->writes_depth)
      uses[count++] = (struct resource_use){framebuffer->zsbuf->texture, SCENE_WRITES};
   return count;
}

static bool
has_conflict(struct context *context)
{
   struct resource_use uses[MAX_DRAW_RESOURCES];

   for (unsigned i = list_resources(context, uses); i--;) {
      if (scene_conflicts(context->building, uses[i].resource, uses[i].access))
         return true;
   }
   return false;
}

static bool
hold_resources(struct context *context)
{
   const struct pixel_pipeline *pipeline = &context->pixels.pipeline;
   const struct pipe_surface *depth = context->state->framebuffer.zsbuf;
   struct scene *scene = context->building;
   struct resource_use uses[MAX_DRAW_RESOURCES];

   for (unsigned i = list_resources(context, uses); i--;) {
      if (!scene_hold(scene, uses[i].resource, uses[i].access))
         return false;
   }
   return (!pipeline->early_depth && !pipeline->late_depth) ||
          scene_last_use(depth->texture, true) == scene->number ||
          scene_hold(scene, depth->texture, SCENE_WRITES);
}

static bool
record_shader(struct context *context, unsigned tables, struct pixel_draw *draw)
{
   const struct stage *stage = pixel_stage(context);

   stage->shader->last_scene = context->building->number;
   context->building->ordered = stage_info(stage)->ordered;
   draw->shader = stage->code;
   draw->frame_B = stage_info(stage)->pauses ? stage->code->frame_B : 0;
   return bindings_record(stage, tables, &context->building->arena, &draw->bindings);
}

/* What has not changed within a scene is shared with the draw before. */
static const struct pixel_draw *
record(struct context *context, bool has_new_pipeline, unsigned tables)
{
   struct pixels *pixels = &context->pixels;
   struct pixel_draw *draw = &pixels->draw;
   struct scene *scene = context->building;
   const bool is_counted = context->pixel_queries && context->state->is_counted;

   pixels->scene = 0;
   if (has_new_pipeline)
      draw->pipeline = arena_copy(&scene->arena, &pixels->pipeline, sizeof(pixels->pipeline));
   draw->mark = is_counted ? query_open_mark(scene) : NULL;

   if (!draw->pipeline || (is_counted && !draw->mark) ||
       ((has_new_pipeline || tables & DIRTY_RESOURCES) && !hold_resources(context)) ||
       (pixels->pipeline.runs_shader && !record_shader(context, tables, draw)))
      return NULL;

   pixels->recorded = arena_copy(&scene->arena, draw, sizeof(*draw));
   pixels->scene = pixels->recorded ? scene->number : 0;
   return pixels->recorded;
}

const struct pixel_draw *
pixels_record(struct context *context)
{
   const struct pixels *pixels = &context->pixels;

   return pixels->scene == context->building->number ? pixels->recorded
                                                     : record(context, true, DIRTY_TABLES);
}

/* Workers cannot report a failure, so they get their memory here. */
static bool
reserve_memory(struct context *context)
{
   const struct stage *stage = pixel_stage(context);
   struct pixels *pixels = &context->pixels;
   const size_t capacity = pixels->pipeline.capacity;
   size_t size_B = capacity * (pixels->pipeline.primitive_B + pixels->pipeline.outputs_B);

   if (pixels->pipeline.runs_shader)
      size_B += (stage_info(stage)->pauses ? capacity : 1) * stage->code->frame_B;
   if (size_B <= pixels->reserved_B)
      return true;

   scene_wait(context, context->running->number);
   for (unsigned i = 0; i < context->pool.count; i++) {
      if (!scratch_reserve(&context->pool.workers[i].pixel_memory, size_B))
         return context_no_memory(context);
   }
   pixels->reserved_B = size_B;
   return true;
}

bool
pixels_prepare(struct context *context)
{
   struct state *state = context->state;
   struct stage *stage = pixel_stage(context);
   struct pixels *pixels = &context->pixels;
   const bool has_new_pipeline = state->dirty & DIRTY_OUTPUT;

   if (has_new_pipeline) {
      stage->dirty |= pixels->pipeline.runs_shader ? 0 : DIRTY_TABLES;
      if (!pixels_choose_steps(context, &pixels->pipeline))
         return false;
   }

   const struct jit_shader_info *shader = pixels->pipeline.runs_shader ? stage_info(stage) : NULL;
   if ((shader && !shader_choose_variant(context, stage)) || !reserve_memory(context))
      return false;

   const bool may_conflict =
      has_new_pipeline || pixels->pipeline.scatters || stage->dirty & DIRTY_RESOURCES;
   if ((shader && shader->ordered) || (may_conflict && has_conflict(context)))
      scene_submit(context, context_caller(context));

   const bool is_current = pixels->scene == context->building->number;
   const unsigned tables = is_current ? stage->dirty & DIRTY_TABLES : DIRTY_TABLES;

   if ((tables || state->dirty & (DIRTY_OUTPUT | DIRTY_COUNTS)) &&
       !record(context, has_new_pipeline || !is_current, tables))
      return context_no_memory(context);

   state->dirty &= ~(DIRTY_OUTPUT | DIRTY_COUNTS);
   stage->dirty &= ~DIRTY_TABLES;
   context->building->draw_count++;
   return true;
}
