/* SPDX-License-Identifier: MIT */

/* What the steps around the shaders read and write: indices, vertices, depths and colours. */

#include "util/blend.h"
#include "util/format/u_format.h"

#include "stages/strict/hooks.h"
#include "stages/strict/watch.h"

void
fixed_check_indices(struct strict *strict, const struct pipe_draw_info *info,
                    const struct pipe_draw_start_count_bias *range)
{
   struct pipe_resource *buffer = info->index.resource;
   const size_t size_B = info->index_size, total = buffer_size_B(buffer) / size_B;
   const size_t start = MIN2(range->start, total), count = MIN2(range->count, total - start);
   struct shadow *shadow = shadow_of(buffer);
   struct sighting sighting = {FOUND_BUFFER_OUT_OF_RANGE, range->count - count,
                               .holder = "the slot of indices", NO_NUMBER, buffer};

   poison_remove(buffer, false);
   stream_prepare(strict, buffer);
   if (count < range->count) {
      findings_add(strict, &sighting, "reads %u indices from %u, past the %zu there, and gets 0",
                   range->count, range->start, total);
   }

   const uint8_t *undefined = marks_remain(shadow) ? memchr(shadow->marks->data + start * size_B,
                                                            UNDEFINED_MARK, count * size_B)
                                                   : NULL;

   if (undefined) {
      const char *cause = marks_explain(shadow, &sighting);

      sighting.count = 1;
      findings_add(strict, &sighting, "reads index %zu, which %s",
                   (undefined - shadow->marks->data) / size_B, cause);
   }
   for (size_t i = start; shadow && shadow->stream && i < start + count; i++)
      stream_use(shadow->stream, i * size_B, size_B);
}

static unsigned
nth_bit(uint32_t mask, unsigned n)
{
   while (n--)
      mask &= mask - 1;
   return ffs(mask) - 1;
}

void
strict_check_fetch(const struct jit_thread *thread, unsigned number, const uint32_t *indices,
                   const uint32_t *ids, const uint32_t *instances, unsigned count)
{
   struct strict *strict = strict_of_thread(thread);
   const struct fetcher *fetcher = &strict->context->draw.fetchers[number];
   const struct watched *watched = &strict->inputs[number];
   struct stream *stream = watched->shadow ? watched->shadow->stream : NULL;
   const size_t size_B = watched->resource ? buffer_size_B(watched->resource) : 0;

   /* An empty slot is the debug layer's business. */
   for (unsigned i = 0; i < count && watched->resource; i++) {
      const uint32_t index = fetcher->stride_B ? indices[i] : 0;
      const size_t at_B = watched->offset_B + (size_t)index * fetcher->stride_B;
      const bool is_inside = index < fetcher->elements && at_B < size_B;

      if (is_inside && stream)
         stream_use(stream, at_B, watched->element_B);
      if (is_inside && !(watched->has_marks && watched->shadow->marks->data[at_B]))
         continue;

      struct sighting sighting = {
         FOUND_BUFFER_OUT_OF_RANGE,
         1,
         .has_spot = true,
         {instances[i], ids[i]},
         "v",
         nth_bit(strict->stages[MESA_SHADER_VERTEX].info->inputs, number),
         watched->resource,
      };
      const char *cause =
         is_inside ? marks_explain(watched->shadow, &sighting) : "is past the end, and gives 0";

      findings_add(strict, &sighting, "fetches element %u at byte %zu, which %s", index, at_B,
                   cause);
   }
}

static uint8_t *
block_marks(const struct watched *watched, const struct jit_pixel_call *call,
            const struct jit_block *block)
{
   return watched->shadow->marks->data + watched_texel(watched, block->x, block->y, call->layer);
}

static unsigned
undefined_pixels(const struct watched *watched, const struct jit_pixel_call *call,
                 const struct jit_block *block)
{
   const uint8_t *marks = block_marks(watched, call, block);
   const size_t row_B = watched->marks.row_B[watched->marks.first_level];
   unsigned lanes = 0;

   for (unsigned y = 0; y < 4; y++) {
      const uint32_t row = *(const uint32_t *)(marks + y * row_B);

      /* One bit of each byte is where its pixel's lane is in the first row. */
      const uint32_t bits = row & 0x20100201;

      lanes |= ((bits | bits >> 8 | bits >> 16 | bits >> 24) & 0xff) << jit_block_lane(0, y);
   }
   return lanes & block->pixels;
}

static void
define_pixels(const struct watched *watched, const struct jit_pixel_call *call,
              const struct jit_block *block, unsigned lanes)
{
   uint8_t *marks = block_marks(watched, call, block);
   const size_t row_B = watched->marks.row_B[watched->marks.first_level];

   for (unsigned y = 0; y < 4 && lanes; y++) {
      const uint32_t bits = lanes >> jit_block_lane(0, y);
      const uint32_t ones =
         (bits & 1) | (bits & 2) << 7 | (bits & 0x10) << 12 | (bits & 0x20) << 19;

      *(uint32_t *)(marks + y * row_B) &= ~(ones * UNDEFINED_MARK);
   }
}

static void
define_blocks(const struct watched *watched, const struct jit_pixel_call *call)
{
   for (const struct jit_block *block = call->blocks;
        watched->has_marks && block < call->blocks + call->base.count; block++)
      define_pixels(watched, call, block, block->pixels);
}

static void
report_pixels(const struct jit_pixel_call *call, const struct jit_block *block, unsigned lanes,
              const struct watched *watched, const char *reader, unsigned target)
{
   struct sighting sighting = {
      .count = util_bitcount(lanes),
      .stage = MESA_SHADER_FRAGMENT,
      .has_spot = true,
      spot_of_pixel(block, ffs(lanes) - 1),
      target == NO_NUMBER ? "the slot of depth and stencil" : "o",
      target,
      watched->resource,
   };
   const char *cause = marks_explain(watched->shadow, &sighting);

   findings_add(strict_of_thread(call->base.thread), &sighting,
                "%s reads a value that %s; clear it first", reader, cause);
}

static void
check_test(const struct watched *watched, const struct jit_pixel_call *call, const char *name)
{
   for (unsigned i = 0; i < call->base.count && watched->has_marks; i++) {
      const unsigned lanes = undefined_pixels(watched, call, &call->blocks[i]);

      if (lanes)
         report_pixels(call, &call->blocks[i], lanes, watched, name, NO_NUMBER);
   }
}

static bool
compares(unsigned func)
{
   return func != PIPE_FUNC_ALWAYS && func != PIPE_FUNC_NEVER;
}

/* A pixel's stencil counts as written if any outcome for either face writes it. */
void
strict_check_depth(const struct jit_pixel_call *call)
{
   const struct strict *strict = strict_of_thread(call->base.thread);
   const struct pipe_depth_stencil_alpha_state *tests = strict->context->state->depth_stencil;
   const struct pipe_stencil_state *front = &tests->stencil[0];
   const struct pipe_stencil_state *back = &tests->stencil[tests->stencil[1].enabled];

   if (tests->depth_enabled && compares(tests->depth_func))
      check_test(&strict->depth, call, "the depth test");
   if (!front->enabled)
      return;

   if (front->valuemask && compares(front->func))
      check_test(&strict->stencil, call, "the stencil test");
   if (front->writemask && (front->fail_op || front->zfail_op || front->zpass_op || back->fail_op ||
                            back->zfail_op || back->zpass_op))
      define_blocks(&strict->stencil, call);
}

static bool
is_of_target(enum pipe_blendfactor factor, bool has_alpha)
{
   factor = util_blendfactor_without_invert(factor);
   return factor == PIPE_BLENDFACTOR_DST_COLOR ||
          (has_alpha &&
           (factor == PIPE_BLENDFACTOR_DST_ALPHA || factor == PIPE_BLENDFACTOR_SRC_ALPHA_SATURATE));
}

/* The lanes whose colour depends on the target's. An opaque source hides what is under it. */
static unsigned
blending_pixels(const struct state *state, const struct jit_pixel_call *call, unsigned target,
                size_t block)
{
   const struct pipe_blend_state *blend = state->blend;
   const struct pipe_rt_blend_state *rt = &blend->rt[blend->independent_blend_enable ? target : 0];
   const enum pipe_format format = state->framebuffer.cbufs[target]->format;
   const float *alpha =
      ((const struct jit_pixel_outputs *)(call->outputs + block * call->outputs_B))
         ->colors[target][3];
   unsigned lanes = 0;

   if (blend->logicop_enable) {
      /* An operation is its own truth table, in which the target chooses between neighbours. */
      return (blend->logicop_func ^ blend->logicop_func >> 1) & 0x5 ? UINT16_MAX : 0;
   }
   if (!rt->blend_enable || rt->colormask == PIPE_MASK_A || util_format_is_pure_integer(format))
      return 0;
   if (rt->rgb_func == PIPE_BLEND_MIN || rt->rgb_func == PIPE_BLEND_MAX ||
       is_of_target(rt->rgb_src_factor, util_format_has_alpha(format)))
      return UINT16_MAX;
   if (rt->rgb_dst_factor != PIPE_BLENDFACTOR_INV_SRC_ALPHA)
      return rt->rgb_dst_factor == PIPE_BLENDFACTOR_ZERO ? 0 : UINT16_MAX;

   for (unsigned lane = 0; lane < JIT_LANES; lane++)
      lanes |= !(alpha[lane] >= 1 - 0.5f / 255) << lane;
   return lanes;
}

void
strict_check_merges(const struct jit_pixel_call *call)
{
   const struct strict *strict = strict_of_thread(call->base.thread);
   const struct pixel_pipeline *pipeline = &strict->context->pixels.pipeline;
   const struct pipe_depth_stencil_alpha_state *tests = strict->context->state->depth_stencil;

   if (tests->depth_enabled && tests->depth_writemask)
      define_blocks(&strict->depth, call);

   u_foreach_bit(target, pipeline->targets) {
      const struct watched *watched = &strict->colors[target];

      for (unsigned i = 0; i < call->base.count && watched->has_marks; i++) {
         const struct jit_block *block = &call->blocks[i];
         const unsigned undefined = undefined_pixels(watched, call, block);
         const unsigned blended =
            undefined ? undefined & blending_pixels(strict->context->state, call, target, i) : 0;

         if (blended)
            report_pixels(call, block, blended, watched, "blending", target);
         define_pixels(watched, call, block, undefined);
      }
   }
}
