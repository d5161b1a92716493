/* SPDX-License-Identifier: MIT */

/* What pixel shaders and the fixed steps around them do alike with a struct jit_block. */

#pragma once

#include "jit/abi.h"
#include "jit/ir_flow.h"
#include "jit/ir_memory.h"

struct block {
   struct gallivm_state *g;

   /* Of the whole struct jit_pixel_call. They are read once, before any loop. */
   ir_value call, state, samples, blocks, all_outputs, outputs_B;

   ir_value block, masks, primitive, outputs;
};

#define BLOCK_STATE(b, member)     IR_READ((b)->g, (b)->state, struct jit_pixel_state, member)
#define BLOCK_PRIMITIVE(b, member) IR_READ((b)->g, (b)->primitive, struct jit_primitive, member)
#define BLOCK_READ(b, member)      IR_READ((b)->g, (b)->block, struct jit_block, member)

/* Code that is known to have one sample needs no loop over them. */
struct block block_begin(struct gallivm_state *g, ir_value call, bool is_multisampled);

/* Moves to the block that a loop is at, and skips it if it has no pixels left. */
void block_enter(struct block *b, const struct ir_loop *loop);
void block_for_each(struct block *b, struct ir_loop *loop);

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

/* The call's layer of a struct jit_target, and one sample of the block in it. */
struct block_target {
   ir_value data, row_B, sample_B;
   unsigned size_B;
   enum jit_target_layout layout;
   ir_value description;
};

struct block_texels {
   struct gallivm_state *g;
   ir_value rows[4];
   unsigned size_B;
   ir_value memory, offset_B, writable; /* in place of the rows, for each lane of a tiled target */
};

struct block_target block_target(const struct block *b, ir_value target, unsigned size_B,
                                 enum jit_target_layout layout);
struct block_texels block_texels(const struct block *b, const struct block_target *target,
                                 ir_value sample);

/* From the order of lanes to reading order, or back. */
ir_value block_reorder(struct gallivm_state *g, ir_value lanes);

void block_load(const struct block_texels *texels, ir_value words[4]);
void block_store(const struct block_texels *texels, const ir_value words[4]);

/*
 * A tile's rows are too short and too far apart for the CPU to foresee. The blocks that share a
 * cache line ask for it between them, in each row of the strip after next.
 */
void block_prefetch(const struct block *b, ir_value first, ir_value row_B, unsigned size_B);
