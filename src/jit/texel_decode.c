/* SPDX-License-Identifier: MIT */

#include "jit/texel.h"

#include <math.h>

#include "gallivm/lp_bld_conv.h"
#include "gallivm/lp_bld_format.h"
#include "gallivm/lp_bld_limits.h"
#include "util/u_cpu_detect.h"

bool
texel_is_small_float(const struct util_format_description *format)
{
   return format->format == PIPE_FORMAT_R11G11B10_FLOAT ||
          format->format == PIPE_FORMAT_R9G9B9E5_FLOAT;
}

bool
texel_is_packed(const struct util_format_description *format)
{
   if (texel_is_small_float(format))
      return true;
   if (format->layout != UTIL_FORMAT_LAYOUT_PLAIN || format->block.bits > 128 ||
       (!util_is_power_of_two_nonzero(format->block.bits) && format->block.bits != 96))
      return false;

   for (unsigned i = 0; i < format->nr_channels; i++) {
      const struct util_format_channel_description *channel = &format->channel[i];

      if (channel->type != UTIL_FORMAT_TYPE_VOID &&
          (channel->type == UTIL_FORMAT_TYPE_FIXED || channel->size > 32))
         return false;
   }
   return true;
}

/* Where a channel comes from: depth or stencil fills red, green and blue, as in llvmpipe. */
static enum pipe_swizzle
format_swizzle(const struct util_format_description *format, unsigned channel)
{
   if (format->colorspace != UTIL_FORMAT_COLORSPACE_ZS)
      return format->swizzle[channel];
   return channel == 3 ? PIPE_SWIZZLE_1 : format->swizzle[util_format_has_depth(format) ? 0 : 1];
}

unsigned
texel_source(const struct util_format_description *format, unsigned channel)
{
   const enum pipe_swizzle swizzle = format_swizzle(format, channel);
   unsigned first = 0;

   if (swizzle > PIPE_SWIZZLE_W)
      return swizzle == PIPE_SWIZZLE_1 ? PIPE_SWIZZLE_1 : PIPE_SWIZZLE_0;
   while (format_swizzle(format, first) != swizzle)
      first++;
   return first;
}

const struct util_format_channel_description *
texel_stored_channel(const struct util_format_description *format, unsigned channel)
{
   return &format->channel[format_swizzle(format, channel)];
}

bool
texel_is_srgb(const struct util_format_description *format, unsigned channel)
{
   return format->colorspace == UTIL_FORMAT_COLORSPACE_SRGB && channel < 3;
}

double
texel_steps(const struct util_format_description *format, unsigned channel)
{
   const struct util_format_channel_description *stored = texel_stored_channel(format, channel);

   if (!texel_is_packed(format) || !stored->normalized || texel_is_srgb(format, channel))
      return 1;
   return ldexp(1, stored->size - (stored->type == UTIL_FORMAT_TYPE_SIGNED)) - 1;
}

/*
 * The curve of 3.2.3.7 within 0.06 of an 8-bit step, where 0.5 is allowed. It is a minimax fit
 * in the distance from white, so that white is exact.
 */
static ir_value
decode_srgb(struct gallivm_state *g, ir_value encoded, double white)
{
   static const double fit[] = {1, -2.2662566858, 1.4535116781, -0.0763154703, -0.1098600754};
   ir_value distance = ir_sub(g, ir_float(g, white), encoded), curve = NULL;

   for (int power = ARRAY_SIZE(fit) - 1; power >= 0; power--) {
      ir_value coefficient = ir_float(g, fit[power] / pow(white, power));
      curve = curve ? ir_mad(g, curve, distance, coefficient) : coefficient;
   }
   return ir_select(g, ir_less(g, encoded, ir_float(g, 0.04045 * white)),
                    ir_mul(g, encoded, ir_float(g, 1 / (white * 12.92))), curve);
}

ir_value
texel_decode_half(struct gallivm_state *g, ir_value bits)
{
   bits = ir_convert(g, LLVMTrunc, bits, LLVMInt16TypeInContext(g->context));
   if (!lp_has_fp16())
      return lp_build_half_to_float(g, bits);

   /* gallivm uses the CPU's conversion only up to eight lanes. */
   bits = ir_convert(g, LLVMBitCast, bits, LLVMHalfTypeInContext(g->context));
   return ir_convert(g, LLVMFPExt, bits, LLVMFloatTypeInContext(g->context));
}

/* An integer format's value travels as the bits of a float. */
static ir_value
decode_channel(struct gallivm_state *g, const struct util_format_description *format,
               const ir_value words[4], unsigned channel)
{
   const struct util_format_channel_description *stored = texel_stored_channel(format, channel);
   const unsigned first = stored->shift % 32;
   ir_value word = words[stored->shift / 32];

   if (stored->type == UTIL_FORMAT_TYPE_SIGNED) {
      word = ir_shl(g, word, ir_int(g, 32 - first - stored->size));
      word = ir_shr(g, word, ir_int(g, 32 - stored->size));
   } else {
      word = ir_bits(g, word, first, stored->size);
   }

   if (stored->type == UTIL_FORMAT_TYPE_FLOAT && stored->size == 16)
      return texel_decode_half(g, word);
   if (stored->type == UTIL_FORMAT_TYPE_FLOAT || stored->pure_integer)
      return ir_as_float(g, word);
   if (stored->type == UTIL_FORMAT_TYPE_UNSIGNED && stored->size == 32)
      return ir_convert(g, LLVMUIToFP, word, LLVMFloatTypeInContext(g->context));

   /* The most negative SNORM value is -1 too (3.2.3.3). */
   if (stored->type == UTIL_FORMAT_TYPE_SIGNED && stored->normalized)
      word = ir_max(g, word, ir_const(word, -texel_steps(format, channel)));

   ir_value value = ir_to_float(g, word);
   return texel_is_srgb(format, channel) ? decode_srgb(g, value, BITFIELD_MASK(stored->size))
                                         : value;
}

void
texel_decode_steps(struct gallivm_state *g, const struct util_format_description *format,
                   const ir_value words[4], unsigned channels, ir_value out[4])
{
   if (format->format == PIPE_FORMAT_R11G11B10_FLOAT) {
      /* Each is a half without its sign and its lowest bits. */
      for (unsigned c = 0; c < 3; c++) {
         const unsigned size = format->channel[c].size;

         out[c] = texel_decode_half(
            g, ir_shl(g, ir_bits(g, words[0], 11 * c, size), ir_int(g, 15 - size)));
      }
   } else if (format->format == PIPE_FORMAT_R9G9B9E5_FLOAT) {
      lp_build_rgb9e5_to_float(g, words[0], out);
   } else {
      u_foreach_bit(c, channels)
         out[c] = decode_channel(g, format, words, c);
   }
}

/* The quotient must be rounded exactly (3.2.3.2). */
ir_value
texel_normalize(struct gallivm_state *g, ir_value value, double steps)
{
   const struct util_cpu_caps_t *cpu = util_get_cpu_caps();
   const float high = 1 / steps, low = 1 / steps - high;

   if (steps == 1)
      return value;
   if (steps > UINT16_MAX || (cpu->has_sse2 && !cpu->has_fma))
      return ir_div(g, value, ir_float(g, steps));

   /* The reciprocal to 48 bits. No quotient by so small a number lies that near a tie. */
   return ir_mad(g, value, ir_float(g, high), ir_mul(g, value, ir_float(g, low)));
}

ir_value
texel_constant(struct gallivm_state *g, const struct util_format_description *format,
               unsigned swizzle)
{
   const bool one = swizzle == PIPE_SWIZZLE_1;

   return util_format_is_pure_integer(format->format) ? ir_as_float(g, ir_int(g, one))
                                                      : ir_float(g, one);
}

void
texel_decode(struct gallivm_state *g, const struct util_format_description *format,
             const ir_value words[4], ir_value rgba[4])
{
   for (unsigned i = 0; i < 4; i++) {
      const unsigned source = texel_source(format, i);
      ir_value steps[4];

      if (source > PIPE_SWIZZLE_W) {
         rgba[i] = ir_repeat(g, texel_constant(g, format, source), ir_length(words[0]));
      } else {
         texel_decode_steps(g, format, words, BITFIELD_BIT(source), steps);
         rgba[i] = texel_normalize(g, steps[source], texel_steps(format, source));
      }
   }
}
