/* SPDX-License-Identifier: MIT */

#include "jit/block.h"

#include "jit/tiles.h"

/* clang-format off */
const int8_t jit_sample_patterns[2 * JIT_MAX_SAMPLES][2] = {
   [2] = {4, 4}, {-4, -4},
   [4] = {-2, -6}, {6, -2}, {-6, 2}, {2, 6},
   [8] = {1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7},
   [16] = {1, 1}, {-1, -3}, {-3, 2}, {4, -1}, {-5, -2}, {2, 5}, {5, 3}, {3, -5},
          {-2, 6}, {0, -7}, {-4, -6}, {-6, 4}, {-8, 0}, {7, -4}, {6, 7}, {-7, -8},
};
/* clang-format on */

#define CALL(g, call, member) IR_READ(g, call, struct jit_pixel_call, member)

struct block
block_begin(struct gallivm_state *g, ir_value call, bool is_multisampled)
{
   struct block b = {
      .g = g,
      .call = call,
      .state = CALL(g, call, state),
      .blocks = CALL(g, call, blocks),
      .all_outputs = CALL(g, call, outputs),
      .outputs_B = ir_convert(g, LLVMZExt, CALL(g, call, outputs_B), ir_int_type(g, 64)),
   };

   b.samples = is_multisampled ? BLOCK_STATE(&b, samples) : ir_int(g, 1);
   return b;
}

static ir_value
load_mask(struct gallivm_state *g, ir_value address)
{
   return ir_mask_from_bits(g, ir_load(g, ir_int_type(g, JIT_LANES), address), JIT_LANES);
}

/* A single sample's mask is the block's own. */
static ir_value
sample_mask_address(const struct block *b, ir_value count, ir_value sample, size_t of_block_B,
                    size_t of_samples_B)
{
   struct gallivm_state *g = b->g;
   ir_value single = ir_at(g, b->block, of_block_B), is_single = ir_equal(g, count, ir_int(g, 1));

   return ir_select(g, is_single, single,
                    ir_element(g, ir_at(g, b->masks, of_samples_B), sample, 2));
}

static ir_value
alive_address(const struct block *b, ir_value sample)
{
   return sample_mask_address(b, b->samples, sample, offsetof(struct jit_block, pixels),
                              offsetof(struct jit_samples, alive));
}

ir_value
block_pixels(const struct block *b)
{
   return load_mask(b->g, IR_MEMBER(b->g, b->block, struct jit_block, pixels));
}

ir_value
block_covered(const struct block *b, ir_value sample)
{
   return load_mask(b->g, sample_mask_address(b, BLOCK_STATE(b, raster_samples), sample,
                                              offsetof(struct jit_block, touched),
                                              offsetof(struct jit_samples, covered)));
}

void
block_enter(struct block *b, const struct ir_loop *loop)
{
   struct gallivm_state *g = b->g;

   b->block = ir_element(g, b->blocks, loop->state, sizeof(struct jit_block));
   ir_jump_if(g, ir_not(g, ir_any(g, block_pixels(b))), loop->next);
   b->masks = ir_element(g, CALL(g, b->call, samples), loop->state, sizeof(struct jit_samples));
   b->outputs = ir_offset(g, b->all_outputs, ir_mul(g, loop->state, b->outputs_B));
   b->primitive = BLOCK_READ(b, primitive);
}

void
block_for_each(struct block *b, struct ir_loop *loop)
{
   ir_for(b->g, loop, CALL(b->g, b->call, base.count));
   block_enter(b, loop);
}

ir_value
block_for_each_sample(const struct block *b, struct ir_loop *loop, ir_value *alive)
{
   ir_value sample = ir_for(b->g, loop, b->samples);

   *alive = load_mask(b->g, alive_address(b, sample));
   ir_jump_if(b->g, ir_not(b->g, ir_any(b->g, *alive)), loop->next);
   return sample;
}

ir_value
block_begin_narrowing(const struct block *b)
{
   LLVMTypeRef type = ir_int_type(b->g, JIT_LANES);
   ir_value pixels = ir_variable(b->g, type);

   ir_store(b->g, LLVMConstNull(type), pixels);
   return pixels;
}

void
block_narrow(const struct block *b, ir_value narrowing, ir_value sample, ir_value alive)
{
   struct gallivm_state *g = b->g;
   ir_value bits = ir_mask_to_bits(g, alive);

   ir_store(g, bits, alive_address(b, sample));
   ir_store(g, ir_or(g, bits, ir_load(g, LLVMTypeOf(bits), narrowing)), narrowing);
}

void
block_end_narrowing(const struct block *b, ir_value narrowing)
{
   ir_store(b->g, ir_load(b->g, ir_int_type(b->g, JIT_LANES), narrowing),
            IR_MEMBER(b->g, b->block, struct jit_block, pixels));
}

ir_value
block_lane_position(struct gallivm_state *g, unsigned axis)
{
   ir_value lanes[JIT_LANES];

   for (unsigned y = 0; y < 4; y++) {
      for (unsigned x = 0; x < 4; x++)
         lanes[jit_block_lane(x, y)] = ir_float(g, axis ? y : x);
   }
   return LLVMConstVector(lanes, JIT_LANES);
}

void
block_sample_offset(const struct block *b, ir_value sample, ir_value offset[2])
{
   struct gallivm_state *g = b->g;
   ir_value pair = ir_element(g, IR_MEMBER(g, b->state, struct jit_pixel_state, sample_offsets),
                              sample, sizeof(float[2]));

   for (int axis = 0; axis < 2; axis++)
      offset[axis] = ir_read(g, ir_float_type(g), ir_at(g, pair, 4 * axis));
}

void
block_weights(const struct block *b, const ir_value offset[2], ir_value weights[3])
{
   struct gallivm_state *g = b->g;

   for (unsigned i = 0; i < 3; i++) {
      weights[i] = BLOCK_READ(b, weights[i]);
      for (unsigned axis = 0; axis < 2; axis++) {
         ir_value position = block_lane_position(g, axis);

         weights[i] = ir_mad(g, offset ? ir_add(g, position, offset[axis]) : position,
                             BLOCK_PRIMITIVE(b, weight_steps[axis][i]), weights[i]);
      }
   }
}

ir_value
block_depth(const struct block *b, const ir_value weights[3])
{
   ir_value change = ir_mul(b->g, weights[1], BLOCK_PRIMITIVE(b, depth[1]));

   change = ir_mad(b->g, weights[2], BLOCK_PRIMITIVE(b, depth[2]), change);
   return ir_add(b->g, change, BLOCK_PRIMITIVE(b, depth[0]));
}

ir_value
block_color_output(const struct block *b, ir_value color, unsigned channel)
{
   return ir_element(b->g,
                     IR_MEMBER(b->g, b->outputs, struct jit_pixel_outputs, colors[0][channel]),
                     color, JIT_VECTOR_REGISTER_B);
}

struct block_target
block_target(const struct block *b, ir_value target, unsigned size_B, enum jit_target_layout layout)
{
   struct gallivm_state *g = b->g;
   ir_value layer_B =
      ir_mul(g, CALL(g, b->call, layer), IR_READ(g, target, struct jit_target, layer_B));

   return (struct block_target){ir_offset(g, IR_READ(g, target, struct jit_target, data), layer_B),
                                IR_READ(g, target, struct jit_target, row_B),
                                IR_READ(g, target, struct jit_target, sample_B),
                                size_B,
                                layout,
                                target};
}

void
block_prefetch(const struct block *b, ir_value first, ir_value row_B, unsigned size_B)
{
   struct gallivm_state *g = b->g;
   const unsigned count = CLAMP(size_B / 4, 1, 4);
   ir_value row = ir_bits(g, ir_mul(g, BLOCK_READ(b, x), ir_int(g, count)), 2, 2);
   ir_value address = ir_offset(g, first, ir_mul(g, ir_add(g, row, ir_int(g, 8)), row_B));

   for (unsigned i = 0; i < count; i++) {
      ir_prefetch(g, address);
      address = ir_offset(g, address, row_B);
   }
}

/* A block can span tiles, or reach past the last, so each of its live pixels is looked up. */
static struct block_texels
tiled_texels(const struct block *b, const struct block_target *target, ir_value sample)
{
   struct gallivm_state *g = b->g;
   ir_value tiling = IR_READ(g, target->description, struct jit_target, tiling);
   ir_value origin = IR_READ(g, target->description, struct jit_target, origin);
   ir_value live = block_pixels(b), position[2] = {BLOCK_READ(b, x), BLOCK_READ(b, y)}, offset_B;

   for (unsigned axis = 0; axis < 2; axis++) {
      position[axis] = ir_add(g, position[axis], ir_truncate(g, block_lane_position(g, axis)));
      position[axis] = ir_select(g, live, position[axis], ir_int(g, 0));
   }

   if (target->layout == JIT_TARGET_TILED_BUFFER) {
      ir_value byte = ir_mad(g, position[0], ir_int(g, target->size_B), origin);

      offset_B = tiles_locate(g, tiling, (struct tiled_block){.x = byte}, 1);
   } else {
      const struct tiled_block block = {IR_READ(g, target->description, struct jit_target, level),
                                        position[0], position[1],
                                        ir_add(g, origin, CALL(g, b->call, layer)), sample};

      offset_B = tiles_locate(g, tiling, block, target->size_B);
   }
   return (struct block_texels){g, .size_B = target->size_B, tiles_memory(g, tiling), offset_B,
                                ir_and(g, live, tiles_is_mapped(g, offset_B))};
}

struct block_texels
block_texels(const struct block *b, const struct block_target *target, ir_value sample)
{
   if (target->layout != JIT_TARGET_LINEAR)
      return tiled_texels(b, target, sample);

   struct gallivm_state *g = b->g;
   struct block_texels texels = {g, .size_B = target->size_B};
   ir_value offset_B = ir_mad(g, BLOCK_READ(b, y), target->row_B,
                              ir_mul(g, BLOCK_READ(b, x), ir_int(g, target->size_B)));

   texels.rows[0] = ir_offset(g, target->data, ir_mad(g, sample, target->sample_B, offset_B));
   for (unsigned y = 1; y < 4; y++)
      texels.rows[y] = ir_offset(g, texels.rows[y - 1], target->row_B);
   block_prefetch(b, texels.rows[0], target->row_B, target->size_B);
   return texels;
}

ir_value
block_reorder(struct gallivm_state *g, ir_value lanes)
{
   unsigned order[JIT_LANES];

   for (unsigned i = 0; i < JIT_LANES; i++)
      order[i] = jit_block_lane(i % 4, i / 4);
   return ir_shuffle(g, lanes, order, JIT_LANES);
}

void
block_load(const struct block_texels *texels, ir_value words[4])
{
   struct gallivm_state *g = texels->g;
   const unsigned count = DIV_ROUND_UP(texels->size_B, 4);
   LLVMTypeRef type = LLVMVectorType(ir_int_type(g, 8 * MIN2(texels->size_B, 4)), 4 * count);
   ir_value rows[4];

   if (texels->memory) {
      ir_load_words(g, texels->memory, texels->offset_B, texels->size_B, words);
      return;
   }

   for (unsigned y = 0; y < 4; y++)
      rows[y] = ir_load(g, type, texels->rows[y]);

   ir_value all = ir_join(g, rows, 4);

   for (unsigned word = 0; word < count; word++) {
      unsigned lanes[JIT_LANES];

      for (unsigned i = 0; i < JIT_LANES; i++)
         lanes[jit_block_lane(i % 4, i / 4)] = i * count + word;
      words[word] = ir_zero_extend(g, ir_shuffle(g, all, lanes, JIT_LANES));
   }
}

void
block_store(const struct block_texels *texels, const ir_value words[4])
{
   struct gallivm_state *g = texels->g;
   const unsigned count = DIV_ROUND_UP(texels->size_B, 4);
   ir_value in_order[4];

   if (texels->memory) {
      ir_store_words_if(g, texels->writable, texels->memory, texels->offset_B, texels->size_B,
                        words);
      return;
   }

   for (unsigned word = 0; word < count; word++)
      in_order[word] = block_reorder(g, words[word]);

   ir_value all = ir_convert(g, LLVMTrunc, ir_interleave(g, in_order, count),
                             ir_int_type(g, 8 * MIN2(texels->size_B, 4)));

   /* A buffer's four rows are one, and the first is the real one. */
   for (int y = 3; y >= 0; y--)
      ir_store(g, ir_part(g, all, y, 4), texels->rows[y]);
}
