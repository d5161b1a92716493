/* SPDX-License-Identifier: MIT */

/* From a coordinate to a fixed-point position, and from an index to a texel (7.18.6 to 7.18.9). */

#include "jit/sampling/jit_sample.h"

/* Beyond any offset on a texture of one texel, and small enough for the largest to fit 32 bits. */
#define COORD_LIMIT 64.0f
#define TEXEL_LIMIT 0x1p20f

static ir_value
texel_offset(const struct jit_sample *s, unsigned axis)
{
   return s->params->offsets && !s->cube ? s->params->offsets[axis] : NULL;
}

/* Removes whole periods, which is exact. The other modes have none. */
ir_value
jit_address_reduce(const struct jit_sample *s, unsigned axis, ir_value coord)
{
   struct gallivm_state *g = s->g;

   if (s->address[axis] == SAMPLER_ADDRESS_WRAP)
      return ir_sub(g, coord, ir_floor(g, coord));
   if (s->address[axis] == SAMPLER_ADDRESS_MIRROR)
      return ir_mad(g, ir_floor(g, ir_mul(g, coord, ir_float(g, 0.5f))), ir_float(g, -2), coord);
   return coord;
}

/* coord * size - shift, plus the instruction's offset, in fixed point. */
ir_value
jit_address_fix(const struct jit_sample *s, unsigned axis, ir_value coord, ir_value size,
                ir_value shift)
{
   struct gallivm_state *g = s->g;
   ir_value scale = ir_float(g, JIT_ONE);

   if (s->address[axis] == SAMPLER_ADDRESS_WRAP || s->address[axis] == SAMPLER_ADDRESS_MIRROR) {
      coord = jit_address_reduce(s, axis, coord);
   } else {
      const float limit = s->cube ? 1 : s->unnormalized ? TEXEL_LIMIT : COORD_LIMIT;

      /* In this order NaN survives. */
      coord = ir_min(g, ir_float(g, limit), ir_max(g, ir_float(g, s->cube ? 0 : -limit), coord));
   }

   if (!s->unnormalized)
      scale = ir_mul(g, ir_to_float(g, size), scale);

   /* NaN converts to zero (3.2.4.1). */
   ir_value position = ir_mad(g, coord, scale, ir_mul(g, shift, ir_float(g, -JIT_ONE)));
   position = ir_round(g, ir_select(g, ir_equal(g, coord, coord), position, ir_float(g, 0)));

   if (texel_offset(s, axis))
      position =
         ir_add(g, position, ir_shl(g, texel_offset(s, axis), ir_int(g, JIT_FRACTION_BITS)));
   return position;
}

/*
 * The first texel of the footprint, with the second one's weight as the fraction. POINT is a mask
 * or a constant; its lanes get no fraction, so that one path serves a mixed min and mag.
 */
ir_value
jit_address_position(const struct jit_sample *s, unsigned axis, ir_value coord, ir_value size,
                     ir_value point)
{
   struct gallivm_state *g = s->g;
   ir_value shift = ir_select(g, point, ir_float(g, 0), ir_float(g, 0.5f));
   ir_value position = jit_address_fix(s, axis, coord, size, shift);

   /* A point on a cube's far edge stays on the face that its direction chose. */
   if (s->cube)
      position = ir_min(g, position, ir_mad(g, size, ir_int(g, JIT_ONE), ir_int(g, -1)));
   position = ir_and(g, position, ir_select(g, point, ir_int(g, -JIT_ONE), ir_int(g, -1)));

   /* A reflection reads the same texels in the other order, and keeps them side by side. */
   if (s->op == LP_SAMPLER_OP_GATHER)
      return position;
   if (s->address[axis] == SAMPLER_ADDRESS_MIRROR) {
      ir_value twice = ir_mad(g, size, ir_int(g, 2 * JIT_ONE), ir_int(g, -JIT_ONE));
      return ir_min(g, position, ir_sub(g, twice, position));
   }
   if (s->address[axis] == SAMPLER_ADDRESS_MIRROR_ONCE)
      return ir_max(g, position, ir_sub(g, ir_int(g, -JIT_ONE), position));
   return position;
}

/* The non-negative remainder. Half a texel keeps the quotient clear of whole numbers. */
static ir_value
modulo(struct gallivm_state *g, ir_value index, ir_value period)
{
   ir_value centre = ir_add(g, ir_to_float(g, index), ir_float(g, 0.5f));
   ir_value below = ir_sub(g, ir_div(g, centre, ir_to_float(g, period)), ir_float(g, 0.5f));

   return ir_sub(g, index, ir_mul(g, ir_round(g, below), period));
}

/* Always gives a texel of the level. Where the border applies, the caller replaces it. */
ir_value
jit_address_map(const struct jit_sample *s, unsigned axis, ir_value index, ir_value size)
{
   struct gallivm_state *g = s->g;
   const bool power_of_two[] = {s->texture->pot_width, s->texture->pot_height,
                                s->texture->pot_depth};
   ir_value zero = ir_int(g, 0), last = ir_sub(g, size, ir_int(g, 1));

   /* Without an offset, a reduced index is at most one texel outside its period. */
   switch (s->address[axis]) {
   case SAMPLER_ADDRESS_WRAP:
      if (power_of_two[axis])
         return ir_and(g, index, last);
      if (texel_offset(s, axis))
         index = modulo(g, index, size);
      return ir_select(g, ir_unsigned_less(g, index, size), index,
                       ir_select(g, ir_less(g, index, zero), last, zero));
   case SAMPLER_ADDRESS_MIRROR:
      if (texel_offset(s, axis))
         index = modulo(g, index, ir_add(g, size, size));
      index = ir_min(g, index, ir_sub(g, ir_add(g, size, last), index));
      break;
   case SAMPLER_ADDRESS_MIRROR_ONCE:
      index = ir_max(g, index, ir_not(g, index));
      break;
   default:
      break;
   }
   return ir_clamp(g, index, zero, last);
}
