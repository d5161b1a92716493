/* SPDX-License-Identifier: MIT */

/* Chooses the fixed steps around a pixel shader, and their order. */

#include "util/format/u_format.h"
#include "util/u_dual_blend.h"

#include "stages/context.h"
#include "stages/pixel/list.h"

/* A list's outputs then stay in the first-level cache. */
#define USUAL_CAPACITY 32

static const struct jit_shader_info no_shader;

static const struct pipe_resource *
any_target(const struct pipe_framebuffer_state *framebuffer)
{
   for (unsigned i = 0; i < framebuffer->nr_cbufs; i++) {
      if (framebuffer->cbufs[i])
         return framebuffer->cbufs[i]->texture;
   }
   return framebuffer->zsbuf ? framebuffer->zsbuf->texture : NULL;
}

static void
describe_samples(const struct state *state, struct pixel_pipeline *pipeline)
{
   const struct pipe_resource *target = any_target(&state->framebuffer);
   struct jit_pixel_state *jit = &pipeline->state;

   jit->raster_samples = MAX2(state->framebuffer.samples, 1);
   jit->samples = target ? resource_samples(target) : jit->raster_samples;

   const bool is_forced = jit->samples != jit->raster_samples;
   pipeline->positions = !state->rasterizer->multisample ? 1
                         : target && !is_forced          ? resource_sample_positions(target)
                                                         : jit->raster_samples;
   pipeline->sample_mask = state->sample_mask & BITFIELD_MASK(jit->samples);
   pipeline->per_sample = state->per_sample && jit->samples > 1 && !is_forced;
   jit->has_centroid = jit->raster_samples > 1 && !state->rasterizer->conservative_raster_mode;
   pipeline->is_plain = jit->samples == 1 && !is_forced && pipeline->sample_mask;

   for (unsigned i = 0; i < pipeline->positions; i++) {
      for (unsigned axis = 0; axis < 2; axis++)
         jit->sample_offsets[i][axis] = jit_sample_patterns[pipeline->positions + i][axis] / 16.0f;
   }

   /* §3.5.5 */
   if (pipeline->sample_mask && pipeline->sample_mask != BITFIELD_MASK(jit->samples) &&
       !is_forced) {
      memcpy(jit->uncovered_centroid, jit->sample_offsets[ffs(pipeline->sample_mask) - 1],
             sizeof(jit->uncovered_centroid));
   }
}

static bool
find(struct context *context, struct jit_step_key *key, struct jit_code **step)
{
   key->is_multisampled = context->pixels.pipeline.state.samples > 1;
   *step = shader_find_step(context, key);
   return *step;
}

static bool
choose_merge(struct context *context, unsigned target, struct pixel_pipeline *pipeline)
{
   const struct pipe_blend_state *blend = context->state->blend;
   const struct pipe_rt_blend_state *rt = &blend->rt[blend->independent_blend_enable ? target : 0];
   const struct pipe_surface *surface = context->state->framebuffer.cbufs[target];

   if (!surface || !rt->colormask)
      return true;

   struct jit_step_key key = jit_step_key(JIT_STEP_MERGE, surface->format);
   key.layout = resource_target_layout(surface);
   key.merge.mask = rt->colormask;
   key.merge.rounds_to_even = blend->dither; /* Nothing dithers; see umd/d3d9/output.c. */
   if (blend->logicop_enable) {
      key.merge.has_logic_op = true;
      key.merge.logic_op = blend->logicop_func;
   } else if (rt->blend_enable && !util_format_is_pure_integer(surface->format)) {
      key.merge.blends = true;
      key.merge.color =
         (struct jit_blend_key){rt->rgb_func, rt->rgb_src_factor, rt->rgb_dst_factor};
      key.merge.alpha =
         (struct jit_blend_key){rt->alpha_func, rt->alpha_src_factor, rt->alpha_dst_factor};
   }

   pipeline->state.colors[target] = resource_target(surface);
   pipeline->targets |= BITFIELD_BIT(target);
   pipeline->scatters |= pixels_target_access(surface) == SCENE_SCATTERS;
   return find(context, &key, &pipeline->merges[target]);
}

/* The alpha test sees 8 bits, unless the target holds more. */
static bool
choose_coverage(struct context *context, struct pixel_pipeline *pipeline)
{
   const struct state *state = context->state;
   const struct pipe_surface *first =
      state->framebuffer.nr_cbufs ? state->framebuffer.cbufs[0] : NULL;
   struct jit_step_key key = jit_step_key(JIT_STEP_COVERAGE, PIPE_FORMAT_NONE);

   key.coverage.alpha_func = PIPE_FUNC_ALWAYS;
   key.coverage.alpha_to_coverage = state->blend->alpha_to_coverage;
   if (state->depth_stencil->alpha_enabled) {
      key.coverage.alpha_func = state->depth_stencil->alpha_func;
      key.coverage.rounds_alpha =
         !first || util_format_description(first->format)->channel[0].size <= 8;
      pipeline->state.alpha_reference = state->depth_stencil->alpha_ref_value;
   }
   return (key.coverage.alpha_func == PIPE_FUNC_ALWAYS && !key.coverage.alpha_to_coverage) ||
          find(context, &key, &pipeline->coverage);
}

/* Returns whether it can change the buffer. */
static bool
describe_stencil(const struct state *state, struct jit_depth_key *key, struct jit_pixel_state *jit)
{
   bool writes = false;

   key->stencil = true;
   for (unsigned i = 0; i < 2; i++) {
      const unsigned side = i && state->depth_stencil->stencil[1].enabled;
      const struct pipe_stencil_state *face = &state->depth_stencil->stencil[side];

      jit->stencil[i] = (struct jit_stencil_face){state->stencil_reference.ref_value[side],
                                                  face->valuemask, face->writemask};
      key->faces[i].func = face->func;
      if (face->writemask && (face->fail_op || face->zfail_op || face->zpass_op)) {
         key->faces[i] =
            (struct jit_stencil_key){face->func, face->fail_op, face->zfail_op, face->zpass_op};
         writes = true;
      }
   }
   return writes;
}

static bool
choose_depth(struct context *context, const struct jit_shader_info *shader,
             struct pixel_pipeline *pipeline)
{
   const struct pipe_depth_stencil_alpha_state *tests = context->state->depth_stencil;
   const struct pipe_surface *surface = context->state->framebuffer.zsbuf;

   if (!surface)
      return true;

   struct jit_step_key key = jit_step_key(JIT_STEP_DEPTH, surface->format);
   const bool writes_stencil = tests->stencil[0].enabled &&
                               util_format_is_depth_and_stencil(surface->format) &&
                               describe_stencil(context->state, &key.depth, &pipeline->state);

   key.layout = resource_target_layout(surface);
   key.depth.func = tests->depth_enabled ? tests->depth_func : PIPE_FUNC_ALWAYS;
   key.depth.writes = tests->depth_enabled && tests->depth_writemask;
   key.depth.bounds = tests->depth_bounds_test;
   if (key.depth.func == PIPE_FUNC_ALWAYS && !key.depth.writes && !key.depth.stencil &&
       !key.depth.bounds)
      return true;

   pipeline->state.depth_bounds[0] = tests->depth_bounds_min;
   pipeline->state.depth_bounds[1] = tests->depth_bounds_max;
   pipeline->state.depth = resource_target(surface);
   pipeline->writes_depth = key.depth.writes || writes_stencil;

   const bool must_shade = shader->writes_depth || shader->writes_stencil || shader->writes_memory;
   const bool narrows = shader->discards || shader->writes_coverage || pipeline->coverage;

   if (shader->tests_early || (!must_shade && (!narrows || !pipeline->writes_depth)))
      return find(context, &key, &pipeline->early_depth);

   key.depth.from_shader = shader->writes_depth;
   key.depth.reference_from_shader = shader->writes_stencil && key.depth.stencil;
   if (!find(context, &key, &pipeline->late_depth))
      return false;

   /* What fails before the pixels ahead of it are written would fail afterwards too, but for
    * the bounds.
    */
   key.depth.writes = key.depth.bounds = false;
   return must_shade || writes_stencil || key.depth.func == PIPE_FUNC_NOTEQUAL ||
          key.depth.func == PIPE_FUNC_ALWAYS || find(context, &key, &pipeline->early_depth);
}

static void
describe_primitives(const struct state *state, const struct jit_shader_info *shader,
                    struct pixel_pipeline *pipeline)
{
   const unsigned first = shader->inputs ? ffs(shader->inputs) - 1 : 0;

   pipeline->rasterize = WIDE_CHOOSE(rasterize_command);
   pipeline->attribute_count = pipeline->runs_shader ? util_last_bit(shader->inputs) - first : 0;
   pipeline->flat_attributes = shader->flat_inputs >> first;
   pipeline->primitive_B =
      align(offsetof(struct jit_primitive, attributes[pipeline->attribute_count]), 64);
   for (unsigned i = 0; i < PIPE_MAX_VIEWPORTS; i++) {
      pipeline->depth_ranges[i][0] = state->rasterizer->depth_clamp ? state->depth_ranges[i][0] : 0;
      pipeline->depth_ranges[i][1] = state->rasterizer->depth_clamp ? state->depth_ranges[i][1] : 1;
   }
}

bool
pixels_choose_steps(struct context *context, struct pixel_pipeline *pipeline)
{
   const struct state *state = context->state;
   const struct jit_shader_info *bound = stage_info(&state->stages[PIPE_SHADER_FRAGMENT]);
   const struct jit_shader_info *shader = bound ? bound : &no_shader;

   *pipeline = (struct pixel_pipeline){
      .capacity = shader->ordered ? TILE_BLOCKS : USUAL_CAPACITY,
      .has_shader = bound,
      .counts_early = shader->tests_early,
      .smooths_lines = state->rasterizer->line_smooth && shader->outputs & 1,
      .scatters = shader->writes_memory,
      .is_conservative = state->rasterizer->conservative_raster_mode,
   };
   memcpy(pipeline->state.blend_color, state->blend_color.color,
          sizeof(pipeline->state.blend_color));
   describe_samples(state, pipeline);

   u_foreach_bit(target, shader->outputs & BITFIELD_MASK(state->framebuffer.nr_cbufs)) {
      if (!choose_merge(context, target, pipeline))
         return false;
   }
   if ((shader->outputs & 1 && !choose_coverage(context, pipeline)) ||
       !choose_depth(context, shader, pipeline))
      return false;

   pipeline->outputs_B = sizeof(struct jit_pixel_outputs) +
                         MAX2(util_last_bit(shader->outputs), 2) * JIT_VECTOR_REGISTER_B;
   pipeline->clears_outputs = !(shader->outputs & 2) && util_blend_state_is_dual(state->blend, 0);
   pipeline->runs_shader = pipeline->targets || pipeline->coverage || shader->writes_memory ||
                           shader->writes_depth || shader->writes_stencil ||
                           shader->writes_coverage || shader->discards;
   describe_primitives(state, shader, pipeline);
   return true;
}
