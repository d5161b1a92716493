/* SPDX-License-Identifier: MIT */

/* Loads texels as 32-bit words, with one vector for each word of the format. */

#include "jit/sampling/jit_sample.h"

#include "util/u_cpu_detect.h"

#include "jit/block.h"

#define MAX_TEXELS   (4 * LP_MAX_VECTOR_WIDTH / 32)
#define PIXELS_AHEAD 8

/* Whole footprints are loaded texel by texel only at an edge, where less code is the better trade.
 */
ir_value
jit_load(const struct jit_sample *s, ir_value base, ir_value offset_B, unsigned size_B)
{
   struct gallivm_state *g = s->g;
   const unsigned count = ir_length(offset_B);

   if ((size_B != 4 && size_B != 8) || count != 4 * s->lanes || !util_get_cpu_caps()->has_avx512f)
      return ir_load_lanes(g, base, offset_B, size_B);
   return LLVMBuildBitCast(g->builder, ir_gather(g, base, offset_B, ir_int_type(g, 8 * size_B)),
                           LLVMVectorType(ir_int_type(g, 32), count * size_B / 4), "");
}

/* Word w of texel i is word w of the loaded texel order[i]. */
static void
split_words(struct gallivm_state *g, ir_value loaded, const unsigned *order, unsigned count,
            ir_value words[4])
{
   const unsigned words_each = ir_length(loaded) / count;

   for (unsigned w = 0; w < words_each; w++) {
      unsigned lanes[MAX_TEXELS];

      for (unsigned i = 0; i < count; i++)
         lanes[i] = order[i] * words_each + w;
      words[w] = ir_shuffle(g, loaded, lanes, count);
   }
}

void
jit_load_texels(const struct jit_sample *s, ir_value offset_B, ir_value words[4])
{
   ir_value loaded = jit_load(s, s->base, offset_B, s->format->block.bits / 8);

   ir_deinterleave(s->g, loaded, ir_length(loaded) / ir_length(offset_B), words);
}

/* Texels that lie one after another. */
void
jit_load_array(struct gallivm_state *g, ir_value address, unsigned count, unsigned words_each,
               ir_value words[4])
{
   LLVMTypeRef type = LLVMVectorType(LLVMInt32TypeInContext(g->context), count * words_each);
   ir_value loaded = LLVMBuildLoad2(g->builder, type, address, "");

   LLVMSetAlignment(loaded, 4);
   ir_deinterleave(g, loaded, words_each, words);
}

/*
 * Loads each texel with its right neighbour, which halves the loads. OFFSET_B holds one or two rows
 * of pixels; for each row the result has the left texels and then the right ones.
 */
void
jit_load_pairs(const struct jit_sample *s, ir_value offset_B, ir_value words[4])
{
   struct gallivm_state *g = s->g;
   const unsigned bits = s->format->block.bits, pairs = ir_length(offset_B);
   ir_value loaded = jit_load(s, s->base, offset_B, 2 * bits / 8);
   unsigned order[MAX_TEXELS];

   if (bits < 32)
      loaded = ir_concat(g, ir_bits(g, loaded, 0, bits), ir_bits(g, loaded, bits, bits));

   for (unsigned i = 0; i < 2 * pairs; i++) {
      const unsigned side = i / s->lanes % 2;
      const unsigned pair = i / (2 * s->lanes) * s->lanes + i % s->lanes;

      order[i] = bits < 32 ? side * pairs + pair : 2 * pair + side;
   }
   split_words(g, loaded, order, 2 * pairs, words);
}

/*
 * A rotated texture is read across its rows, which no CPU foresees, and waiting for memory then
 * takes longer than all the arithmetic. A tile is shaded in strips four pixels high, so this is how
 * far away the strip after next will read. NULL if that is not known.
 */
ir_value
jit_load_distance(const struct jit_sample *s, const struct jit_level *level)
{
   struct gallivm_state *g = s->g;

   if (!s->per_quad_derivatives || s->dims == 1)
      return NULL;

   const ir_value strides_B[3] = {ir_int(g, s->format->block.bits / 8), level->row_B,
                                  level->image_B};
   ir_value ahead_B = ir_int(g, 0);

   for (unsigned axis = 0; axis < s->dims; axis++) {
      ir_value texels = ir_mul(g, s->ddy[axis], ir_float(g, PIXELS_AHEAD));

      if (!s->unnormalized)
         texels = ir_mul(g, texels, ir_to_float(g, level->size[axis]));
      ahead_B = ir_mad(g, ir_round(g, texels), strides_B[axis], ahead_B);
   }
   return ir_convert(g, LLVMSExt, ir_lane(g, ahead_B, ir_int(g, 0)), ir_int_type(g, 64));
}

/* A diagonal of pixels meets each row of texels. */
void
jit_load_ahead(const struct jit_sample *s, const struct jit_level *level, ir_value offset_B)
{
   struct gallivm_state *g = s->g;
   ir_value ahead_B = jit_load_distance(s, level);
   ir_value base = ahead_B ? ir_offset(g, s->base, ahead_B) : NULL;

   for (unsigned lane = 0; base && lane < ir_length(offset_B); lane++) {
      const unsigned quad = lane % s->lanes / 4, corner = lane % 4;

      if ((quad == 0 || quad == s->lanes / 4 - 1) && (corner == 0 || corner == 3))
         ir_prefetch(g, ir_offset(g, base, ir_lane(g, offset_B, ir_int(g, lane))));
   }
}

/* One texel for each pixel. Drawn at its own size, a texture gives each row of a block one run. */
void
jit_load_points(const struct jit_sample *s, const struct jit_level *level, ir_value offset_B,
                ir_value words[4])
{
   struct gallivm_state *g = s->g;
   const unsigned size_B = s->format->block.bits / 8, count = DIV_ROUND_UP(size_B, 4);
   const bool is_block = s->lanes == JIT_LANES && s->dims == 2;
   ir_value ordered_B = is_block ? block_reorder(g, offset_B) : NULL, runs[4];
   struct ir_branch branch;

   if (is_block) {
      ir_if(g, &branch, ir_is_runs(g, ordered_B, size_B));
      ir_load_runs(g, s->base, ordered_B, size_B, runs);
      for (unsigned w = 0; w < count; w++)
         runs[w] = block_reorder(g, runs[w]);

      ir_value below = ir_offset(
         g, s->base, ir_lane(g, ir_mul(g, level->row_B, ir_int(g, PIXELS_AHEAD)), ir_int(g, 0)));
      for (unsigned lane = 0; lane < JIT_LANES; lane += IR_RUN_LANES)
         ir_prefetch(g, ir_offset(g, below, ir_lane(g, ordered_B, ir_int(g, lane))));
      ir_otherwise(&branch);
   }

   jit_load_texels(s, offset_B, words);
   jit_load_ahead(s, level, offset_B);
   if (!is_block)
      return;

   ir_end(&branch);
   for (unsigned w = 0; w < count; w++)
      words[w] = ir_merge(&branch, runs[w], words[w]);
}
