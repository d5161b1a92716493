/* SPDX-License-Identifier: MIT */

/*
 * Combines texels into a colour. Every filter is a nest of one operation, mix(a, b, weight): over
 * a footprint's rows and columns, a volume's slices, anisotropic taps, and levels.
 */

#include "jit/sampling/jit_sample.h"

#include <math.h>

#include "gallivm/lp_bld_arit.h"

/* A loop that mixes each pass's colour into those before it. The first pass has weight 1. */
struct series {
   LLVMBasicBlockRef start, body;
   ir_value index;
   struct jit_color sum;
};

static bool
is_extreme(const struct jit_sample *s)
{
   return s->reduction == SAMPLER_REDUCTION_MINIMUM || s->reduction == SAMPLER_REDUCTION_MAXIMUM;
}

static bool
may_be_infinite(const struct jit_sample *s)
{
   return !s->reference && (util_format_is_float(s->format->format) ||
                            s->format->layout == UTIL_FORMAT_LAYOUT_OTHER);
}

/* The weight is b's. A texel of weight zero takes no part, and equal texels give their value. */
static ir_value
mix(const struct jit_sample *s, unsigned channel, ir_value a, ir_value b, ir_value weight)
{
   struct gallivm_state *g = s->g;
   ir_value unweighted = ir_equal(g, weight, ir_float(g, 0));

   if (channel == JIT_CHANNEL_MISSING)
      return ir_select(g, unweighted, a, ir_max(g, a, b));

   /* These drop a single NaN (5.9.4.5.6). */
   if (is_extreme(s)) {
      const bool least = s->reduction == SAMPLER_REDUCTION_MINIMUM;
      ir_value extreme = may_be_infinite(s)
                            ? ir_flush_denormal(g, (least ? ir_min_number : ir_max_number)(g, a, b))
                            : (least ? ir_min : ir_max)(g, a, b);

      return ir_select(g, unweighted, a, extreme);
   }

   if (!may_be_infinite(s))
      return ir_mad(g, weight, ir_sub(g, b, a), a);

   /* A difference would turn infinities into NaN (7.18.16.3). */
   ir_value sum = ir_mad(g, weight, b, ir_mul(g, ir_sub(g, ir_float(g, 1), weight), a));
   return ir_select(g, ir_or(g, unweighted, ir_equal(g, a, b)), a, sum);
}

static void
series_begin(const struct jit_sample *s, struct series *series)
{
   struct gallivm_state *g = s->g;

   series->start = LLVMGetInsertBlock(g->builder);
   series->body = lp_build_insert_new_block(g, "series");
   LLVMBuildBr(g->builder, series->body);
   LLVMPositionBuilderAtEnd(g->builder, series->body);

   series->index = LLVMBuildPhi(g->builder, LLVMInt32TypeInContext(g->context), "");
   jit_foreach_channel(c, s)
      series->sum.channel[c] = LLVMBuildPhi(g->builder, LLVMTypeOf(s->coord[0]), "");
}

/* Repeats while the next index is below some lane's count. COLOR then holds the result. */
static void
series_end(const struct jit_sample *s, struct series *series, ir_value count, ir_value weight,
           struct jit_color *color)
{
   struct gallivm_state *g = s->g;
   LLVMBasicBlockRef from[] = {series->start, LLVMGetInsertBlock(g->builder)};
   LLVMBasicBlockRef after = lp_build_insert_new_block(g, "series_end");
   ir_value next = ir_add(g, series->index, ir_int(g, 1));
   ir_value nothing = ir_const(s->coord[0], is_extreme(s) ? NAN : 0);

   weight = ir_select(g, ir_equal(g, series->index, ir_int(g, 0)), ir_float(g, 1), weight);
   jit_foreach_channel(c, s) {
      color->channel[c] = mix(s, c, series->sum.channel[c], color->channel[c], weight);
      LLVMAddIncoming(series->sum.channel[c], (ir_value[]){nothing, color->channel[c]}, from, 2);
   }
   LLVMAddIncoming(series->index, (ir_value[]){ir_int(g, 0), next}, from, 2);
   LLVMBuildCondBr(g->builder, ir_any(g, ir_less(g, next, count)), series->body, after);
   LLVMPositionBuilderAtEnd(g->builder, after);
}

/* Two passes where the second has weight, else one. */
static ir_value
passes_for(struct gallivm_state *g, ir_value second_weight)
{
   return ir_select(g, ir_equal(g, second_weight, ir_float(g, 0)), ir_int(g, 1), ir_int(g, 2));
}

/* Which lanes use a filter: a mask, or a constant when min and mag agree. */
static ir_value
uses_filter(const struct jit_sample *s, const struct jit_lod *lod, enum sampler_filter filter)
{
   if ((s->min == filter) == (s->mag == filter))
      return LLVMConstInt(LLVMInt1TypeInContext(s->g->context), s->min == filter, false);
   return s->min == filter ? lod->minifies : ir_not(s->g, lod->minifies);
}

/* exp(-2 d^2), lowered to reach zero at a distance of one texel. */
static ir_value
gaussian(const struct jit_sample *s, ir_value distance)
{
   struct gallivm_state *g = s->g;
   struct lp_build_context builder;

   lp_build_context_init(&builder, g, s->params->type);

   ir_value power = ir_mul(g, ir_mul(g, distance, distance), ir_float(g, -2));
   return ir_sub(g, lp_build_exp(&builder, power), ir_float(g, expf(-2)));
}

static ir_value
second_weight(const struct jit_sample *s, const struct jit_lod *lod, ir_value position)
{
   struct gallivm_state *g = s->g;
   ir_value steps = ir_bits(g, position, 0, JIT_FRACTION_BITS);
   ir_value fraction = ir_mul(g, ir_to_float(g, steps), ir_float(g, 1.0f / JIT_ONE));

   if (s->min != SAMPLER_FILTER_GAUSSIAN && s->mag != SAMPLER_FILTER_GAUSSIAN)
      return fraction;

   ir_value second = gaussian(s, ir_sub(g, ir_float(g, 1), fraction));
   ir_value weight = ir_div(g, second, ir_add(g, gaussian(s, fraction), second));
   ir_value between = ir_less(g, ir_int(g, 0), steps);

   return ir_select(g, ir_and(g, uses_filter(s, lod, SAMPLER_FILTER_GAUSSIAN), between), weight,
                    fraction);
}

static void
filter_footprint(const struct jit_sample *s, const struct jit_level *level,
                 const struct jit_texels *first, const ir_value *weight, struct jit_color *out)
{
   jit_fetch(s, level, first, true, out);
   for (int axis = MIN2(s->dims, 2) - 1; axis >= 0; axis--) {
      jit_foreach_channel(c, s) {
         ir_value texels = out->channel[c];
         out->channel[c] =
            mix(s, c, ir_part(s->g, texels, 0, 2), ir_part(s->g, texels, 1, 2), weight[axis]);
      }
   }
}

/* Interfaces and passes over the screen draw textures without mips, often at their own size. */
static bool
may_be_copy(const struct jit_sample *s)
{
   return s->dims == 2 && !s->cube && s->mip == SAMPLER_MIP_NONE && s->max_anisotropy == 1 &&
          s->reduction == SAMPLER_REDUCTION_AVERAGE;
}

/* At the texels' centres the other three have no weight, and need not be read. */
static void
filter_unless_centred(const struct jit_sample *s, const struct jit_level *level,
                      const struct jit_texels *first, const ir_value *weight, struct jit_color *out)
{
   struct gallivm_state *g = s->g;
   struct jit_color filtered;
   struct ir_branch branch;

   ir_if(g, &branch, ir_any(g, ir_nonzero(g, ir_add(g, weight[0], weight[1]))));
   filter_footprint(s, level, first, weight, &filtered);
   ir_otherwise(&branch);
   jit_fetch(s, level, first, false, out);
   ir_end(&branch);
   jit_foreach_channel(c, s)
      out->channel[c] = ir_merge(&branch, filtered.channel[c], out->channel[c]);
}

static void
filter_level(const struct jit_sample *s, const struct jit_lod *lod, const struct jit_level *level,
             const ir_value *coord, struct jit_color *out)
{
   struct gallivm_state *g = s->g;
   const bool linear = s->min != SAMPLER_FILTER_POINT || s->mag != SAMPLER_FILTER_POINT;
   const bool two_slices = linear && s->dims == 3;
   ir_value point = uses_filter(s, lod, SAMPLER_FILTER_POINT), index[3] = {0}, weight[3];
   struct series slices;

   for (unsigned axis = 0; axis < s->dims; axis++) {
      ir_value position = jit_address_position(s, axis, coord[axis], level->size[axis], point);

      index[axis] = ir_shr(g, position, ir_int(g, JIT_FRACTION_BITS));
      weight[axis] = linear ? second_weight(s, lod, position) : NULL;
   }

   if (two_slices) {
      series_begin(s, &slices);
      index[2] = ir_add(g, index[2], slices.index);
   }

   const struct jit_texels first = {index[0], index[1], index[2]};
   if (!linear)
      jit_fetch(s, level, &first, false, out);
   else if (may_be_copy(s))
      filter_unless_centred(s, level, &first, weight, out);
   else
      filter_footprint(s, level, &first, weight, out);

   if (two_slices)
      series_end(s, &slices, passes_for(g, weight[2]), weight[2], out);
}

/* N taps of equal weight, tap k at (k + 1/2) / N - 1/2 of the long axis. */
static void
filter_taps(const struct jit_sample *s, const struct jit_lod *lod, const struct jit_level *level,
            struct jit_color *out)
{
   struct gallivm_state *g = s->g;
   ir_value one = ir_float(g, 1), half = ir_float(g, 0.5f), count = ir_to_float(g, lod->taps);
   ir_value spacing = ir_div(g, one, count), middle = ir_mul(g, ir_sub(g, count, one), half);
   ir_value centre[2], coord[2];
   struct series taps;

   for (unsigned axis = 0; axis < 2; axis++)
      centre[axis] = jit_address_reduce(s, axis, s->coord[axis]);

   series_begin(s, &taps);
   ir_value k = ir_to_float(g, taps.index);
   ir_value place = ir_mul(g, ir_sub(g, k, middle), spacing);

   for (unsigned axis = 0; axis < 2; axis++)
      coord[axis] = ir_mad(g, place, lod->long_axis[axis], centre[axis]);
   filter_level(s, lod, level, coord, out);

   /* A running mean, which unlike a sum keeps a constant exact. */
   ir_value weight = ir_div(g, one, ir_add(g, k, one));
   series_end(s, &taps, lod->taps, ir_select(g, ir_less(g, k, count), weight, ir_float(g, 0)), out);
}

void
jit_filter(const struct jit_sample *s, struct jit_color *out)
{
   struct gallivm_state *g = s->g;
   struct jit_level level;
   struct series levels;
   struct jit_lod lod;

   jit_lod_select(s, &lod);

   ir_value number = lod.level;
   if (lod.next_weight) {
      series_begin(s, &levels);
      number = ir_min(g, ir_add(g, number, levels.index), s->last_level);
   }

   jit_texture_level(s, number, lod.per_quad, &level);
   if (lod.taps)
      filter_taps(s, &lod, &level, out);
   else
      filter_level(s, &lod, &level, s->coord, out);

   if (lod.next_weight)
      series_end(s, &levels, passes_for(g, lod.next_weight), lod.next_weight, out);
}

/* The linear footprint on the view's first level, unfiltered (22.4.2). */
void
jit_filter_gather(const struct jit_sample *s, struct jit_color *out)
{
   ir_value never = LLVMConstNull(LLVMInt1TypeInContext(s->g->context)), index[2];
   struct jit_level level;

   jit_texture_level(s, s->first_level, false, &level);
   for (unsigned axis = 0; axis < 2; axis++) {
      ir_value position = jit_address_position(s, axis, s->coord[axis], level.size[axis], never);
      index[axis] = ir_shr(s->g, position, ir_int(s->g, JIT_FRACTION_BITS));
   }
   jit_fetch(s, &level, &(struct jit_texels){index[0], index[1]}, true, out);
}
