/* SPDX-License-Identifier: MIT */

/* Loads texels as 32-bit words, with one vector for each word of the format. */

#include "jit/sampling/jit_sample.h"

#include <stdio.h>

#include "gallivm/lp_bld_intr.h"
#include "util/u_cpu_detect.h"

#define MAX_TEXELS   (4 * LP_MAX_VECTOR_WIDTH / 32)
#define PIXELS_AHEAD 8

static ir_value
lane_address(struct gallivm_state *g, ir_value base, ir_value offset_B, unsigned lane,
             LLVMOpcode extend)
{
   ir_value offset = LLVMBuildExtractElement(g->builder, offset_B, ir_int(g, lane), "");

   offset = ir_convert(g, extend, offset, LLVMInt64TypeInContext(g->context));
   return LLVMBuildGEP2(g->builder, LLVMInt8TypeInContext(g->context), base, &offset, 1, "");
}

static ir_value
load_lane(struct gallivm_state *g, ir_value base, ir_value offset_B, unsigned lane,
          LLVMTypeRef type)
{
   ir_value value =
      LLVMBuildLoad2(g->builder, type, lane_address(g, base, offset_B, lane, LLVMZExt), "");

   LLVMSetAlignment(value, 1);
   return value;
}

/*
 * Gather instructions are no faster than single loads, but far quicker to compile. That is the
 * better trade for whole footprints, which are loaded texel by texel only at an edge.
 */
static ir_value
gather(struct gallivm_state *g, ir_value base, ir_value offset_B, LLVMTypeRef element)
{
   const unsigned count = ir_length(offset_B);
   LLVMTypeRef type = LLVMVectorType(element, count);
   ir_value args[] = {
      LLVMBuildGEP2(g->builder, LLVMInt8TypeInContext(g->context), base, &offset_B, 1, ""),
      ir_int(g, 1),
      LLVMConstAllOnes(LLVMVectorType(LLVMInt1TypeInContext(g->context), count)),
      LLVMGetPoison(type),
   };
   char name[64];

   snprintf(name, sizeof(name), "llvm.masked.gather.v%ui%u.v%up0", count,
            LLVMGetIntTypeWidth(element), count);
   return lp_build_intrinsic(g->builder, name, type, args, ARRAY_SIZE(args), 0);
}

/* Gives each lane's words in turn. Less than a word is zero-extended to one. */
ir_value
jit_load(const struct jit_sample *s, ir_value base, ir_value offset_B, unsigned size_B)
{
   struct gallivm_state *g = s->g;
   LLVMTypeRef i32 = LLVMInt32TypeInContext(g->context);
   const unsigned count = ir_length(offset_B), words = DIV_ROUND_UP(size_B, 4);

   if (size_B > 8) {
      ir_value parts[MAX_TEXELS];

      for (unsigned lane = 0; lane < count; lane++)
         parts[lane] = load_lane(g, base, offset_B, lane, LLVMVectorType(i32, words));
      return ir_join(g, parts, count);
   }

   LLVMTypeRef type = LLVMIntTypeInContext(g->context, 8 * size_B);
   if (size_B >= 4 && count == 4 * s->lanes && util_get_cpu_caps()->has_avx512f)
      return LLVMBuildBitCast(g->builder, gather(g, base, offset_B, type),
                              LLVMVectorType(i32, count * words), "");

   ir_value vector = LLVMGetPoison(LLVMVectorType(type, count));

   for (unsigned lane = 0; lane < count; lane++) {
      ir_value value = load_lane(g, base, offset_B, lane, type);
      vector = LLVMBuildInsertElement(g->builder, vector, value, ir_int(g, lane), "");
   }
   if (size_B < 4)
      return ir_zero_extend(g, vector);
   return LLVMBuildBitCast(g->builder, vector, LLVMVectorType(i32, count * words), "");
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

static void
split_in_order(struct gallivm_state *g, ir_value loaded, unsigned count, ir_value words[4])
{
   unsigned order[MAX_TEXELS];

   for (unsigned i = 0; i < count; i++)
      order[i] = i;
   split_words(g, loaded, order, count, words);
}

void
jit_load_texels(const struct jit_sample *s, ir_value offset_B, ir_value words[4])
{
   split_in_order(s->g, jit_load(s, s->base, offset_B, s->format->block.bits / 8),
                  ir_length(offset_B), words);
}

/* Texels that lie one after another. */
void
jit_load_array(struct gallivm_state *g, ir_value address, unsigned count, unsigned words_each,
               ir_value words[4])
{
   LLVMTypeRef type = LLVMVectorType(LLVMInt32TypeInContext(g->context), count * words_each);
   ir_value loaded = LLVMBuildLoad2(g->builder, type, address, "");

   LLVMSetAlignment(loaded, 4);
   split_in_order(g, loaded, count, words);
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
 * takes longer than all the arithmetic. llvmpipe shades a tile in strips four pixels high, so ask
 * for what the strip after next will read. A diagonal of pixels meets each row of texels.
 */
void
jit_load_ahead(const struct jit_sample *s, const struct jit_level *level, ir_value offset_B)
{
   struct gallivm_state *g = s->g;

   if (!s->per_quad_derivatives || s->dims == 1)
      return;

   const ir_value strides_B[3] = {ir_int(g, s->format->block.bits / 8), level->row_B,
                                  level->image_B};
   ir_value ahead_B = ir_int(g, 0);

   for (unsigned axis = 0; axis < s->dims; axis++) {
      ir_value texels = ir_mul(g, s->ddy[axis], ir_float(g, PIXELS_AHEAD));

      if (!s->unnormalized)
         texels = ir_mul(g, texels, ir_to_float(g, level->size[axis]));
      ahead_B = ir_mad(g, ir_round(g, texels), strides_B[axis], ahead_B);
   }

   /* A prefetch never faults, so the address may be anything. */
   ir_value base = lane_address(g, s->base, ahead_B, 0, LLVMSExt);

   for (unsigned lane = 0; lane < ir_length(offset_B); lane++) {
      const unsigned quad = lane % s->lanes / 4, corner = lane % 4;

      if ((quad != 0 && quad != s->lanes / 4 - 1) || (corner != 0 && corner != 3))
         continue;

      /* Read, into the second-level cache, data. */
      ir_value args[] = {lane_address(g, base, offset_B, lane, LLVMZExt), ir_int(g, 0),
                         ir_int(g, 2), ir_int(g, 1)};
      lp_build_intrinsic(g->builder, "llvm.prefetch.p0", LLVMVoidTypeInContext(g->context), args,
                         ARRAY_SIZE(args), 0);
   }
}
