/* SPDX-License-Identifier: MIT */

/* Blends a pixel shader's colour into one target (§17.1 to §17.7, §17.15). */

#include "util/blend.h"

#include "jit/block.h"
#include "jit/fixed/fixed.h"
#include "jit/texel.h"

struct merge {
   struct gallivm_state *g;
   const struct jit_merge_key *key;
   const struct util_format_description *format;
   bool normalized;
   ir_value source[4], second[4], constant[4], destination[4];
};

/* NULL stands for zero. Nothing is clamped on the way (§17.5). */
static ir_value
factor(const struct merge *m, enum pipe_blendfactor factor, unsigned channel)
{
   struct gallivm_state *g = m->g;
   ir_value one = ir_float(g, 1), value;

   switch (util_blendfactor_without_invert(factor)) {
   case PIPE_BLENDFACTOR_SRC_COLOR:
      value = m->source[channel];
      break;
   case PIPE_BLENDFACTOR_SRC_ALPHA:
      value = m->source[3];
      break;
   case PIPE_BLENDFACTOR_DST_COLOR:
      value = m->destination[channel];
      break;
   case PIPE_BLENDFACTOR_DST_ALPHA:
      value = m->destination[3];
      break;
   case PIPE_BLENDFACTOR_CONST_COLOR:
      value = m->constant[channel];
      break;
   case PIPE_BLENDFACTOR_CONST_ALPHA:
      value = m->constant[3];
      break;
   case PIPE_BLENDFACTOR_SRC1_COLOR:
      value = m->second[channel];
      break;
   case PIPE_BLENDFACTOR_SRC1_ALPHA:
      value = m->second[3];
      break;
   case PIPE_BLENDFACTOR_SRC_ALPHA_SATURATE:
      return channel == 3 ? one : ir_min_number(g, m->source[3], ir_sub(g, one, m->destination[3]));
   default:
      return factor == PIPE_BLENDFACTOR_ZERO ? NULL : one;
   }
   return util_blendfactor_is_inverted(factor) ? ir_sub(g, one, value) : value;
}

/* A float's NaN and sign pass even a weight of zero (§17.5). */
static ir_value
term(const struct merge *m, ir_value value, enum pipe_blendfactor kind, unsigned channel)
{
   ir_value weight = factor(m, kind, channel);

   if (!weight && m->normalized)
      return ir_const(value, -0.0);
   return ir_mul(m->g, value, weight ? weight : ir_float(m->g, 0));
}

static ir_value
blend(const struct merge *m, unsigned channel)
{
   struct gallivm_state *g = m->g;
   const struct jit_blend_key *key = channel == 3 ? &m->key->alpha : &m->key->color;
   ir_value source = m->source[channel], destination = m->destination[channel];

   if (key->func == PIPE_BLEND_MIN || key->func == PIPE_BLEND_MAX) {
      return ir_flush_denormal(
         g, (key->func == PIPE_BLEND_MIN ? ir_min_number : ir_max_number)(g, source, destination));
   }

   source = term(m, source, key->source, channel);
   destination = term(m, destination, key->destination, channel);
   if (key->func == PIPE_BLEND_ADD)
      return ir_add(g, source, destination);
   return key->func == PIPE_BLEND_SUBTRACT ? ir_sub(g, source, destination)
                                           : ir_sub(g, destination, source);
}

/* The operation's number is its truth table, by the source's bit and then the destination's. */
static ir_value
combine_bits(struct gallivm_state *g, enum pipe_logicop op, ir_value source, ir_value destination)
{
   ir_value result = ir_const(source, 0);

   u_foreach_bit(row, op) {
      result = ir_or(g, result,
                     ir_and(g, row & 2 ? source : ir_not(g, source),
                            row & 1 ? destination : ir_not(g, destination)));
   }
   return result;
}

/* What enters a blend is clamped to the target's range (§17.5). */
static ir_value
enter(const struct merge *m, ir_value value)
{
   return m->key->blends && m->normalized
             ? texel_saturate(m->g, value, util_format_is_snorm(m->format->format))
             : value;
}

static void
load_sources(struct merge *m, const struct block *b, ir_value color)
{
   struct gallivm_state *g = m->g;
   LLVMTypeRef type = LLVMVectorType(ir_float_type(g), JIT_LANES);

   for (unsigned c = 0; c < 4; c++) {
      m->source[c] = enter(m, ir_read(g, type, block_color_output(b, color, c)));
      m->second[c] = enter(m, ir_read(g, type, block_color_output(b, ir_int(g, 1), c)));

      /* A logic operation takes the low bits, unclamped (§17.7.1). */
      if (m->key->has_logic_op && m->format->swizzle[c] <= PIPE_SWIZZLE_W) {
         m->source[c] =
            ir_bits(g, ir_as_int(g, m->source[c]), 0, texel_stored_channel(m->format, c)->size);
      }
   }
}

static void
merge_sample(struct merge *m, const struct block_texels *texels, ir_value alive,
             const ir_value encoded[4])
{
   struct gallivm_state *g = m->g;
   ir_value old[4], words[4] = {encoded[0], encoded[1], encoded[2], encoded[3]}, blended[4];
   uint32_t bits[4];

   block_load(texels, old);
   if (m->key->blends) {
      texel_decode(g, m->format, old, m->destination);
      for (unsigned c = 0; c < 4; c++)
         blended[c] = m->normalized ? blend(m, c) : ir_canonical_nan(g, blend(m, c));
      texel_encode(g, m->format, blended, m->key->rounds_to_even, words);
   }

   const bool whole = texel_channel_bits(m->format, m->key->mask, bits);

   for (unsigned w = 0; w < DIV_ROUND_UP(texels->size_B, 4); w++) {
      if (m->key->has_logic_op)
         words[w] = combine_bits(g, m->key->logic_op, words[w], old[w]);
      if (!whole) {
         words[w] = ir_or(g, ir_and(g, words[w], ir_int(g, bits[w])),
                          ir_and(g, old[w], ir_int(g, ~bits[w])));
      }
      words[w] = ir_select(g, alive, words[w], old[w]);
   }
   block_store(texels, words);
}

void
jit_emit_merge(struct gallivm_state *g, ir_value call, const struct jit_step_key *key)
{
   struct merge m = {g, &key->merge, util_format_description(key->format),
                     !util_format_is_float(key->format)};
   ir_value color = IR_READ(g, call, struct jit_pixel_call, target), alive, encoded[4];
   struct ir_loop blocks, samples;
   uint32_t bits[4];

   struct block b = block_begin(g, call, key->is_multisampled);
   const struct block_target target =
      block_target(&b,
                   ir_element(g, IR_MEMBER(g, b.state, struct jit_pixel_state, colors), color,
                              sizeof(struct jit_target)),
                   m.format->block.bits / 8, key->layout);

   for (unsigned c = 0; c < 4; c++)
      m.constant[c] = enter(&m, BLOCK_STATE(&b, blend_color[c]));

   block_for_each(&b, &blocks);
   load_sources(&m, &b, color);
   texel_encode(g, m.format, m.source, m.key->rounds_to_even, encoded);

   ir_value sample = block_for_each_sample(&b, &samples, &alive);
   const struct block_texels texels = block_texels(&b, &target, sample);

   /* A block that is replaced whole need not be read. */
   if (!m.key->blends && !m.key->has_logic_op && texel_channel_bits(m.format, m.key->mask, bits)) {
      struct ir_branch branch;

      ir_if(g, &branch, ir_all(g, alive));
      block_store(&texels, encoded);
      ir_jump(g, samples.next);
      ir_end(&branch);
   }
   merge_sample(&m, &texels, alive, encoded);
   ir_loop_end(&samples);
   ir_loop_end(&blocks);
}
