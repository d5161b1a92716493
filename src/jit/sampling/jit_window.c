/* SPDX-License-Identifier: MIT */

/*
 * The footprints of sixteen neighbouring pixels nearly always lie within 8x8 texels. AVX-512 holds
 * those in four registers, and picks each pixel's texels from there with no load of its own.
 */

#include "jit/sampling/jit_sample.h"

#include "gallivm/lp_bld_intr.h"
#include "util/u_cpu_detect.h"

#define WINDOW_SIDE  8
#define WINDOW_LANES 16

bool
jit_window_applies(const struct jit_sample *s)
{
   const unsigned bits = s->format->block.bits;

   return util_get_cpu_caps()->has_avx512bw && s->lanes == WINDOW_LANES && s->dims > 1 &&
          !s->compressed && util_is_power_of_two_nonzero(bits) && bits <= 64;
}

/* Sizes and indices fit 16 bits, so both axes are worked on at once. */
static ir_value
both_axes(struct gallivm_state *g, ir_value x, ir_value y)
{
   ir_value words = ir_repeat(g, ir_or(g, x, ir_shl(g, y, ir_int(g, 16))), WINDOW_LANES);

   return LLVMBuildBitCast(g->builder, words, LLVMVectorType(ir_int_type(g, 16), 2 * WINDOW_LANES),
                           "");
}

static ir_value
as_words(struct gallivm_state *g, ir_value pairs)
{
   return LLVMBuildBitCast(g->builder, pairs, LLVMVectorType(ir_int_type(g, 32), WINDOW_LANES), "");
}

/* Every lane takes one of two pairs, by the lowest bit of its number. */
static ir_value
alternate(struct gallivm_state *g, ir_value pairs, unsigned even, unsigned odd, bool in_each_quad)
{
   unsigned lanes[2 * WINDOW_LANES];

   for (unsigned i = 0; i < ARRAY_SIZE(lanes); i++)
      lanes[i] = (in_each_quad ? i & ~7u : 0) + 2 * (i & 2 ? odd : even) + i % 2;
   return ir_shuffle(g, pairs, lanes, ARRAY_SIZE(lanes));
}

/* The footprints must lie inside their level. Returns whether all are in the window. */
ir_value
jit_window_find(const struct jit_sample *s, const struct jit_level *level,
                const struct jit_texels *first, struct jit_window *out)
{
   struct gallivm_state *g = s->g;
   ir_value places = both_axes(g, first->x, first->y), side = ir_const(places, WINDOW_SIDE);
   ir_value last = ir_sub(g, both_axes(g, level->size[0], level->size[1]), side);

   /* On a plane, the least is at one of the block's four corners. */
   ir_value origin =
      ir_min(g, alternate(g, places, 0, 5, false), alternate(g, places, 15, 10, false));
   origin = ir_min(g, ir_min(g, origin, last), alternate(g, origin, 1, 0, true));

   ir_value within = ir_sub(g, places, origin), corner = as_words(g, origin);
   ir_value offset_B = jit_block_offset(
      s, level,
      &(struct jit_texels){ir_bits(g, corner, 0, 16), ir_bits(g, corner, 16, 16), first->z});

   out->offset_B = ir_lane(g, offset_B, ir_int(g, 0));
   out->row_B = ir_lane(g, level->row_B, ir_int(g, 0));
   out->index = ir_or(g, as_words(g, within), ir_ushr(g, as_words(g, within), ir_int(g, 16 - 3)));

   /* A level that is smaller than the window has a negative last origin. */
   ir_value reach = ir_or(g, within, ir_add(g, within, ir_const(within, 1)));
   ir_value beyond = ir_or(g, ir_and(g, reach, ir_const(within, -WINDOW_SIDE)),
                           ir_and(g, origin, ir_const(origin, INT16_MIN)));

   return ir_all(g, ir_equal(g, ir_or(g, as_words(g, beyond), ir_xor(g, offset_B, out->offset_B)),
                             ir_int(g, 0)));
}

static ir_value
pick(struct gallivm_state *g, ir_value texels, ir_value index)
{
   ir_value halves[2];

   for (unsigned i = 0; i < 2; i++) {
      ir_value args[] = {ir_part(g, texels, 2 * i, 4), index, ir_part(g, texels, 2 * i + 1, 4)};

      halves[i] = lp_build_intrinsic(g->builder, "llvm.x86.avx512.vpermi2var.d.512",
                                     LLVMTypeOf(index), args, ARRAY_SIZE(args), 0);
   }
   return ir_select(g, ir_nonzero(g, ir_and(g, index, ir_int(g, 2 * WINDOW_LANES))), halves[1],
                    halves[0]);
}

/* In the order of jit_fetch.c. */
void
jit_window_load(const struct jit_sample *s, const struct jit_level *level,
                const struct jit_window *window, ir_value words[4])
{
   struct gallivm_state *g = s->g;
   const unsigned bits = s->format->block.bits, words_each = DIV_ROUND_UP(bits, 32);
   LLVMTypeRef type = LLVMVectorType(ir_int_type(g, MIN2(bits, 32)), WINDOW_SIDE * words_each);
   ir_value address = ir_offset(g, s->base, window->offset_B),
            ahead_B = jit_load_distance(s, level);
   ir_value rows[WINDOW_SIDE], texels[4];

   /* Without derivatives, the likeliest is a pass over the screen, which goes on below. */
   ahead_B = ahead_B ? ahead_B : ir_mul(g, window->row_B, ir_int(g, WINDOW_SIDE));
   for (unsigned y = 0; y < WINDOW_SIDE; y++) {
      rows[y] = ir_load(g, type, address);
      ir_prefetch(g, ir_offset(g, address, ahead_B));
      address = ir_offset(g, address, window->row_B);
   }
   ir_deinterleave(g, ir_zero_extend(g, ir_join(g, rows, WINDOW_SIDE)), words_each, texels);

   for (unsigned w = 0; w < words_each; w++) {
      ir_value taps[4];

      for (unsigned i = 0; i < 4; i++)
         taps[i] =
            pick(g, texels[w], ir_add(g, window->index, ir_int(g, i / 2 * WINDOW_SIDE + i % 2)));
      words[w] = ir_join(g, taps, 4);
   }
}
