/* SPDX-License-Identifier: MIT */

/* The four components that each kind of instruction returns. */

#include "jit/sampling/jit_sample.h"

/* What the view's swizzle puts in a component: a channel, or PIPE_SWIZZLE_0 or _1. */
static unsigned
source_of(const struct jit_sample *s, unsigned index)
{
   const struct lp_static_texture_state *view = s->texture;
   const unsigned swizzles[] = {view->swizzle_r, view->swizzle_g, view->swizzle_b, view->swizzle_a};
   const unsigned swizzle = swizzles[index];

   if (s->reduction == SAMPLER_REDUCTION_COMPARISON && s->op == LP_SAMPLER_OP_GATHER)
      return 0;
   if (swizzle > PIPE_SWIZZLE_W)
      return swizzle;
   if (s->reduction == SAMPLER_REDUCTION_COMPARISON)
      return 0;
   return texel_source(s->format, swizzle);
}

static ir_value
component(const struct jit_sample *s, const struct jit_color *color, unsigned source,
          unsigned length)
{
   struct gallivm_state *g = s->g;

   if (source > PIPE_SWIZZLE_W)
      return ir_repeat(g, texel_constant(g, s->format, source), length);
   return texel_normalize(g, color->channel[source],
                          s->reference ? 1 : texel_steps(s->format, source));
}

static void
emit_gather(struct jit_sample *s, ir_value out[4])
{
   /* Anticlockwise from the bottom left (22.4.2). */
   static const unsigned order[4] = {2, 3, 1, 0};
   const unsigned key = s->params->sample_key;
   const unsigned source =
      source_of(s, (key & LP_SAMPLER_GATHER_COMP_MASK) >> LP_SAMPLER_GATHER_COMP_SHIFT);
   struct jit_color color;

   s->channels |= BITFIELD_BIT(source) & PIPE_MASK_RGBA;
   if (s->channels)
      jit_filter_gather(s, &color);

   for (unsigned i = 0; i < 4 && s->tiled.missing; i++) {
      ir_value texel = ir_part(s->g, color.channel[JIT_CHANNEL_MISSING], i, 4);

      *s->tiled.missing = ir_or(s->g, *s->tiled.missing, ir_less(s->g, ir_float(s->g, 0), texel));
   }

   ir_value texels = component(s, &color, source, 4 * s->lanes);
   for (unsigned i = 0; i < 4; i++)
      out[i] = ir_part(s->g, texels, order[i], 4);
}

/* A clamp past the view's last level leaves nothing to read (5.9.4.5.4, 5.8.5). */
static void
empty_past_clamp(const struct jit_sample *s, struct jit_color *color)
{
   struct gallivm_state *g = s->g;
   ir_value last = ir_to_float(g, ir_sub(g, s->last_level, s->first_level)), zero = ir_float(g, 0);
   ir_value is_empty = ir_less(g, last, s->tiled.min_lod);

   jit_foreach_channel(c, s)
      color->channel[c] = ir_select(g, is_empty, zero, color->channel[c]);
   if (s->reference) {
      ir_value passes = ir_and(g, is_empty, ir_compare(g, s->compare_func, s->reference, zero));

      color->channel[0] = ir_select(g, passes, ir_float(g, 1), color->channel[0]);
   }
}

static void
emit_color(struct jit_sample *s, ir_value out[4])
{
   struct jit_color color;

   for (unsigned i = 0; i < 4; i++)
      s->channels |= BITFIELD_BIT(source_of(s, i)) & 0xf;

   if (s->op == LP_SAMPLER_OP_FETCH)
      color.channel[0] = jit_mono_load(s);
   else if (s->mono)
      color.channel[0] = jit_mono_filter(s);
   else if (s->channels)
      jit_filter(s, &color);

   if (s->tiled.min_lod)
      empty_past_clamp(s, &color);
   if (s->tiled.missing)
      *s->tiled.missing = ir_less(s->g, ir_float(s->g, 0), color.channel[JIT_CHANNEL_MISSING]);

   for (unsigned i = 0; i < 4; i++)
      out[i] = component(s, &color, source_of(s, i), s->lanes);
}

static bool
is_defined(const struct jit_sample *s)
{
   const bool one_bit_2d = s->format->format == PIPE_FORMAT_R1_UNORM && s->dims == 2 && !s->cube;

   if (s->op == LP_SAMPLER_OP_FETCH && s->compressed)
      return true;
   if (s->mono || s->op == LP_SAMPLER_OP_FETCH)
      return one_bit_2d;

   /* A comparison reads red, which some formats do not store. */
   if (s->reduction == SAMPLER_REDUCTION_COMPARISON && texel_source(s->format, 0) != 0)
      return false;
   return s->op != LP_SAMPLER_OP_GATHER || s->dims == 2;
}

void
jit_instruction_emit(struct jit_sample *s, ir_value out[4])
{
   /* What Direct3D leaves undefined reads as zero. */
   out[0] = out[1] = out[2] = out[3] = ir_repeat(s->g, ir_float(s->g, 0), s->lanes);
   if (!is_defined(s))
      return;

   jit_state_read_operands(s);
   if (s->op == LP_SAMPLER_OP_LODQ)
      jit_lod_query(s, out);
   else if (s->op == LP_SAMPLER_OP_GATHER)
      emit_gather(s, out);
   else if (s->op == LP_SAMPLER_OP_FETCH && s->compressed)
      jit_compressed_load(s, out);
   else
      emit_color(s, out);
}
