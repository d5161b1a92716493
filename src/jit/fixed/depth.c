/* SPDX-License-Identifier: MIT */

/* The depth and stencil tests, and their writes (§17.8 to §17.12). */

#include "jit/block.h"
#include "jit/fixed/fixed.h"
#include "jit/texel.h"

typedef const struct util_format_channel_description *field;

static ir_value
extract(struct gallivm_state *g, const ir_value words[4], field part)
{
   return ir_bits(g, words[part->shift / 32], part->shift % 32, part->size);
}

static void
insert(struct gallivm_state *g, ir_value words[4], field part, ir_value where, ir_value value)
{
   ir_value *word = &words[part->shift / 32];
   ir_value others = ir_and(g, *word, ir_int(g, ~(BITFIELD_MASK(part->size) << part->shift % 32)));

   value = ir_shl(g, ir_as_int(g, value), ir_int(g, part->shift % 32));
   *word = ir_select(g, where, ir_or(g, others, value), *word);
}

/* In the buffer's own terms. Adding zero leaves no denormal and no negative zero to store. */
static ir_value
sample_depth(const struct block *b, const struct jit_depth_key *key, ir_value sample, field part)
{
   struct gallivm_state *g = b->g;
   ir_value depth, offset[2], weights[3];

   if (key->from_shader) {
      depth = ir_load(g, LLVMVectorType(ir_float_type(g), JIT_LANES),
                      IR_MEMBER(g, b->outputs, struct jit_pixel_outputs, depth));
   } else {
      block_sample_offset(b, sample, offset);
      block_weights(b, LLVMIsConstant(b->samples) ? NULL : offset, weights);
      depth = block_depth(b, weights);
   }

   depth =
      ir_clamp(g, depth, BLOCK_PRIMITIVE(b, depth_range[0]), BLOCK_PRIMITIVE(b, depth_range[1]));
   if (part->type == UTIL_FORMAT_TYPE_FLOAT)
      return ir_add(g, depth, ir_float(g, 0));
   return texel_encode_unorm(g, depth, part->size);
}

/* The bounds apply to what the buffer holds, and are rounded as that was. */
static ir_value
test_bounds(const struct block *b, field part, ir_value stored)
{
   struct gallivm_state *g = b->g;
   ir_value min =
      ir_repeat(g, IR_READ(g, b->state, struct jit_pixel_state, depth_bounds[0]), JIT_LANES);
   ir_value max =
      ir_repeat(g, IR_READ(g, b->state, struct jit_pixel_state, depth_bounds[1]), JIT_LANES);

   if (part->type == UTIL_FORMAT_TYPE_FLOAT) {
      stored = ir_as_float(g, stored);
   } else {
      min = texel_encode_unorm(g, min, part->size);
      max = texel_encode_unorm(g, max, part->size);
   }
   return ir_and(g, ir_compare(g, PIPE_FUNC_GEQUAL, stored, min),
                 ir_compare(g, PIPE_FUNC_LEQUAL, stored, max));
}

static ir_value
operate(struct gallivm_state *g, enum pipe_stencil_op op, ir_value stencil, ir_value reference)
{
   ir_value one = ir_int(g, 1);

   switch (op) {
   case PIPE_STENCIL_OP_ZERO:
      return ir_const(stencil, 0);
   case PIPE_STENCIL_OP_REPLACE:
      return reference;
   case PIPE_STENCIL_OP_INCR:
      return ir_min(g, ir_add(g, stencil, one), ir_int(g, UINT8_MAX));
   case PIPE_STENCIL_OP_DECR:
      return ir_max(g, ir_sub(g, stencil, one), ir_int(g, 0));
   case PIPE_STENCIL_OP_INCR_WRAP:
      return ir_add(g, stencil, one);
   case PIPE_STENCIL_OP_DECR_WRAP:
      return ir_sub(g, stencil, one);
   case PIPE_STENCIL_OP_INVERT:
      return ir_not(g, stencil);
   default:
      return stencil;
   }
}

/* Returns the lanes that pass, and changes the stencil value. */
static ir_value
test_stencil(const struct block *b, const struct jit_depth_key *key, ir_value depth_passes,
             ir_value *stencil)
{
   struct gallivm_state *g = b->g;
   ir_value back_facing = BLOCK_PRIMITIVE(b, back_facing), passes[2], next[2];
   ir_value face = ir_element(g, IR_MEMBER(g, b->state, struct jit_pixel_state, stencil),
                              back_facing, sizeof(struct jit_stencil_face));
   ir_value reference =
      key->reference_from_shader
         ? ir_load(g, LLVMTypeOf(*stencil),
                   IR_MEMBER(g, b->outputs, struct jit_pixel_outputs, stencil_reference))
         : IR_READ(g, face, struct jit_stencil_face, reference);
   ir_value read_mask = IR_READ(g, face, struct jit_stencil_face, read_mask);

   for (unsigned i = 0; i < 2; i++) {
      const struct jit_stencil_key *ops = &key->faces[i];

      passes[i] =
         ir_compare(g, ops->func, ir_and(g, reference, read_mask), ir_and(g, *stencil, read_mask));
      next[i] = ir_select(g, depth_passes, operate(g, ops->pass_op, *stencil, reference),
                          operate(g, ops->depth_fail_op, *stencil, reference));
      next[i] = ir_select(g, passes[i], next[i], operate(g, ops->fail_op, *stencil, reference));
   }

   ir_value back = ir_nonzero(g, back_facing);
   ir_value changed = ir_xor(g, *stencil, ir_select(g, back, next[1], next[0]));

   *stencil = ir_xor(g, *stencil,
                     ir_and(g, changed, IR_READ(g, face, struct jit_stencil_face, write_mask)));
   return ir_select(g, back, passes[1], passes[0]);
}

static bool
changes_stencil(const struct jit_stencil_key *ops)
{
   static_assert(PIPE_STENCIL_OP_KEEP == 0, "tested as zero");

   return ops->fail_op || ops->depth_fail_op || ops->pass_op;
}

void
jit_emit_depth(struct gallivm_state *g, ir_value call, const struct jit_step_key *step)
{
   const struct util_format_description *format = util_format_description(step->format);
   const struct jit_depth_key *key = &step->depth;
   field depth_part = &format->channel[format->swizzle[0]];
   struct ir_loop blocks, samples;
   ir_value alive, words[4];

   struct block b = block_begin(g, call, step->is_multisampled);
   const struct block_target target =
      block_target(&b, IR_MEMBER(g, b.state, struct jit_pixel_state, depth), format->block.bits / 8,
                   step->layout);

   block_for_each(&b, &blocks);

   ir_value narrowing = block_begin_narrowing(&b);
   ir_value sample = block_for_each_sample(&b, &samples, &alive);
   const struct block_texels texels = block_texels(&b, &target, sample);

   block_load(&texels, words);

   ir_value depth = sample_depth(&b, key, sample, depth_part),
            stored = extract(g, words, depth_part);
   ir_value passes =
      ir_compare(g, key->func, depth,
                 depth_part->type == UTIL_FORMAT_TYPE_FLOAT ? ir_as_float(g, stored) : stored);

   if (key->bounds)
      alive = ir_and(g, alive, test_bounds(&b, depth_part, stored));

   if (key->stencil) {
      field stencil_part = &format->channel[format->swizzle[1]];
      ir_value stencil = extract(g, words, stencil_part);

      passes = ir_and(g, passes, test_stencil(&b, key, passes, &stencil));
      insert(g, words, stencil_part, alive, stencil);
   }

   alive = ir_and(g, alive, passes);
   if (key->writes)
      insert(g, words, depth_part, alive, depth);
   if (key->writes || changes_stencil(&key->faces[0]) || changes_stencil(&key->faces[1]))
      block_store(&texels, words);

   block_narrow(&b, narrowing, sample, alive);
   ir_loop_end(&samples);
   block_end_narrowing(&b, narrowing);
   ir_loop_end(&blocks);
}
