/* SPDX-License-Identifier: MIT */

#include "jit/texel.h"

#include <math.h>

#define FLOAT_INFINITY 0x7f800000

ir_value
texel_saturate(struct gallivm_state *g, ir_value value, bool is_signed)
{
   if (is_signed)
      value = ir_select(g, ir_equal(g, value, value), value, ir_const(value, 0));
   return ir_clamp(g, value, ir_const(value, is_signed ? -1 : 0), ir_const(value, 1));
}

/* §3.2.3.6. A float cannot hold 24 bits and the half that rounds them. */
ir_value
texel_encode_unorm(struct gallivm_state *g, ir_value value, unsigned bits)
{
   value = texel_saturate(g, value, false);
   if (bits > 16)
      value = ir_convert(g, LLVMFPExt, value, LLVMDoubleTypeInContext(g->context));
   return ir_truncate(g,
                      ir_mad(g, value, ir_const(value, BITFIELD_MASK(bits)), ir_const(value, 0.5)));
}

/* §3.2.3.4 */
static ir_value
encode_snorm(struct gallivm_state *g, ir_value value, unsigned bits)
{
   value = texel_saturate(g, value, true);
   return ir_truncate(g, ir_mad(g, value, ir_float(g, BITFIELD_MASK(bits - 1)),
                                ir_call(g, "llvm.copysign", ir_float(g, 0.5f), value)));
}

/*
 * The curve of §3.2.3.8 within 0.01 of an 8-bit step, where 0.1 is allowed. It is a minimax fit in
 * the fourth root's distance from white.
 */
static ir_value
encode_srgb(struct gallivm_state *g, ir_value linear)
{
   static const float fit[] = {1, -1.759701144f, 0.601278683f, 0.015164662f, 0.078454069f};

   linear = texel_saturate(g, linear, false);

   ir_value root = ir_call(g, "llvm.sqrt", ir_call(g, "llvm.sqrt", linear, NULL), NULL);
   ir_value distance = ir_sub(g, ir_float(g, 1), root), curve = ir_float(g, fit[4]);

   for (int power = 3; power >= 0; power--)
      curve = ir_mad(g, curve, distance, ir_float(g, fit[power]));
   return ir_select(g, ir_less(g, ir_float(g, 0.0031308f), linear), curve,
                    ir_mul(g, linear, ir_float(g, 12.92f)));
}

/* Toward zero, with denormals, and finite stays finite (§3.2.2). Only 16 bits have a sign. */
ir_value
texel_encode_float(struct gallivm_state *g, ir_value value, unsigned bits)
{
   const int fraction = bits == 16 ? 10 : (int)bits - 5, infinity = 31 << fraction;
   ir_value word = ir_as_int(g, value), size = ir_bits(g, word, 0, 31);

   ir_value least = ir_min(g, size, ir_int(g, (127 - 14) << 23));
   ir_value denormal =
      ir_truncate(g, ir_mul(g, ir_as_float(g, least), ir_float(g, ldexpf(1, 14 + fraction))));
   ir_value result =
      ir_add(g, denormal, ir_ushr(g, ir_sub(g, size, least), ir_int(g, 23 - fraction)));

   result = ir_select(g, ir_less(g, size, ir_int(g, FLOAT_INFINITY)),
                      ir_min(g, result, ir_int(g, infinity - 1)), ir_int(g, infinity));
   if (bits == 16)
      result = ir_or(g, result, ir_and(g, ir_ushr(g, word, ir_int(g, 16)), ir_int(g, 0x8000)));
   else
      result = ir_select(g, ir_less(g, word, ir_int(g, 0)), ir_int(g, 0), result);

   return ir_select(g, ir_less(g, ir_int(g, FLOAT_INFINITY), size),
                    ir_int(g, infinity | 1 << (fraction - 1)), result);
}

static ir_value
encode_channel(struct gallivm_state *g, const struct util_format_channel_description *stored,
               ir_value value, bool to_even)
{
   const bool is_signed = stored->type == UTIL_FORMAT_TYPE_SIGNED;

   if (stored->size == 32)
      return ir_as_int(g, value);
   if (stored->type == UTIL_FORMAT_TYPE_FLOAT)
      return texel_encode_float(g, value, stored->size);

   if (to_even && !is_signed && stored->normalized) {
      return ir_round(g, ir_mul(g, texel_saturate(g, value, false),
                                ir_const(value, BITFIELD_MASK(stored->size))));
   }

   /* Integers are clamped (§3.2.3.13). */
   if (!is_signed) {
      return stored->pure_integer
                ? ir_call(g, "llvm.umin", ir_as_int(g, value), ir_int(g, u_uintN_max(stored->size)))
                : texel_encode_unorm(g, value, stored->size);
   }
   value = stored->pure_integer
              ? ir_clamp(g, ir_as_int(g, value), ir_int(g, u_intN_min(stored->size)),
                         ir_int(g, u_intN_max(stored->size)))
              : encode_snorm(g, value, stored->size);
   return ir_bits(g, value, 0, stored->size);
}

/* Which of red, green, blue and alpha a stored channel holds, or 4 for padding. */
static unsigned
held_channel(const struct util_format_description *format, unsigned stored)
{
   unsigned channel = 0;

   while (channel < 4 && format->swizzle[channel] != stored)
      channel++;
   return channel;
}

void
texel_encode(struct gallivm_state *g, const struct util_format_description *format,
             const ir_value rgba[4], bool to_even, ir_value words[4])
{
   for (unsigned word = 0; word < 4; word++)
      words[word] = ir_const(ir_as_int(g, rgba[0]), 0);

   for (unsigned i = 0; i < format->nr_channels; i++) {
      const struct util_format_channel_description *stored = &format->channel[i];
      const unsigned channel = held_channel(format, i);
      ir_value bits = ir_int(g, BITFIELD_MASK(stored->size));

      if (channel < 4) {
         ir_value value = ir_as_float(g, rgba[channel]);

         bits = encode_channel(
            g, stored, texel_is_srgb(format, channel) ? encode_srgb(g, value) : value, to_even);
      }
      words[stored->shift / 32] =
         ir_or(g, words[stored->shift / 32], ir_shl(g, bits, ir_int(g, stored->shift % 32)));
   }
}

bool
texel_channel_bits(const struct util_format_description *format, unsigned mask, uint32_t bits[4])
{
   bool all = true;

   memset(bits, 0, 4 * sizeof(*bits));
   for (unsigned i = 0; i < format->nr_channels; i++) {
      const struct util_format_channel_description *stored = &format->channel[i];
      const unsigned channel = held_channel(format, i);

      if (channel == 4 || mask & BITFIELD_BIT(channel))
         bits[stored->shift / 32] |= BITFIELD_MASK(stored->size) << stored->shift % 32;
      else
         all = false;
   }
   return all;
}
