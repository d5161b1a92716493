/* SPDX-License-Identifier: MIT */

/* What pixel shaders and the fixed steps around them do alike with a struct jit_block. */

#pragma once

#include "jit/abi.h"
#include "jit/ir_flow.h"
#include "jit/ir_memory.h"

/* The block that a struct jit_pixel_call is at. */
struct block {
   struct gallivm_state *g;
   ir_value state, block, primitive, outputs;
};

#define BLOCK_STATE(b, member)     IR_READ((b)->g, (b)->state, struct jit_pixel_state, member)
#define BLOCK_PRIMITIVE(b, member) IR_READ((b)->g, (b)->primitive, struct jit_primitive, member)
#define BLOCK_READ(b, member)      IR_READ((b)->g, (b)->block, struct jit_block, member)

struct block block_at(struct gallivm_state *g, ir_value call, ir_value index);

/* Begins a loop over the blocks that have pixels left. */
struct block block_for_each(struct gallivm_state *g, struct ir_loop *loop, ir_value call);

/* Begins a loop over the samples that are alive in any pixel. Returns the sample's number. */
ir_value block_for_each_sample(const struct block *b, struct ir_loop *loop, ir_value *alive);

ir_value block_pixels(const struct block *b);
ir_value block_covered(const struct block *b, ir_value sample);

/* To end samples: begin, give what is left of each in block_for_each_sample(), and end. */
ir_value block_begin_narrowing(const struct block *b);
void block_narrow(const struct block *b, ir_value narrowing, ir_value sample, ir_value alive);
void block_end_narrowing(const struct block *b, ir_value narrowing);

/* Each lane's column or row within the block, as a float. */
ir_value block_lane_position(struct gallivm_state *g, unsigned axis);
void block_sample_offset(const struct block *b, ir_value sample, ir_value offset[2]);

/* At an offset from each pixel's centre, or with NULL at the centre. */
void block_weights(const struct block *b, const ir_value offset[2], ir_value weights[3]);
ir_value block_depth(const struct block *b, const ir_value weights[3]);

/* The address of a channel of a colour among the shader's outputs. */
ir_value block_color_output(const struct block *b, ir_value color, unsigned channel);

/* One sample of the block in a struct jit_target. */
struct block_texels {
   struct gallivm_state *g;
   ir_value rows[4];
   unsigned size_B;
};

struct block_texels block_texels(const struct block *b, ir_value target, ir_value sample,
                                 unsigned size_B);
void block_load(const struct block_texels *texels, ir_value words[4]);
void block_store(const struct block_texels *texels, const ir_value words[4]);
