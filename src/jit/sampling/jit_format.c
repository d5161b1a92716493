/* SPDX-License-Identifier: MIT */

/* Turns words into channels, and brings the border and the reference into the same units. */

#include "jit/sampling/jit_sample.h"

#include <math.h>

#include "gallivm/lp_bld_conv.h"
#include "gallivm/lp_bld_format.h"
#include "gallivm/lp_bld_limits.h"

#include "jit/sampling/jit.h"

static bool
is_small_float(const struct util_format_description *format)
{
   return format->format == PIPE_FORMAT_R11G11B10_FLOAT ||
          format->format == PIPE_FORMAT_R9G9B9E5_FLOAT;
}

/* Whether a texel is up to four whole words, or part of one, that this file decodes. */
bool
jit_format_is_packed(const struct util_format_description *format)
{
   if (is_small_float(format))
      return true;
   if (format->layout != UTIL_FORMAT_LAYOUT_PLAIN ||
       !util_is_power_of_two_nonzero(format->block.bits) || format->block.bits > 128)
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

/* The first channel with the same value, such as red for luminance; or PIPE_SWIZZLE_0 or _1. */
unsigned
jit_format_source(const struct util_format_description *format, unsigned channel)
{
   const enum pipe_swizzle swizzle = format_swizzle(format, channel);
   unsigned first = 0;

   if (swizzle > PIPE_SWIZZLE_W)
      return swizzle == PIPE_SWIZZLE_1 ? PIPE_SWIZZLE_1 : PIPE_SWIZZLE_0;
   while (format_swizzle(format, first) != swizzle)
      first++;
   return first;
}

static const struct util_format_channel_description *
stored_channel(const struct util_format_description *format, unsigned channel)
{
   return &format->channel[format_swizzle(format, channel)];
}

static bool
is_srgb(const struct util_format_description *format, unsigned channel)
{
   return format->colorspace == UTIL_FORMAT_COLORSPACE_SRGB && channel < 3;
}

/* The decoded value that stands for 1. */
double
jit_format_steps(const struct util_format_description *format, unsigned channel)
{
   const struct util_format_channel_description *stored = stored_channel(format, channel);

   if (!jit_format_is_packed(format) || !stored->normalized || is_srgb(format, channel))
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

static ir_value
decode_half(struct gallivm_state *g, ir_value bits)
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
decode_channel(const struct jit_sample *s, const ir_value words[4], unsigned channel)
{
   struct gallivm_state *g = s->g;
   const struct util_format_channel_description *stored = stored_channel(s->format, channel);
   const unsigned first = stored->shift % 32;
   ir_value word = words[stored->shift / 32];

   if (stored->type == UTIL_FORMAT_TYPE_SIGNED) {
      word = ir_shl(g, word, ir_int(g, 32 - first - stored->size));
      word = ir_shr(g, word, ir_int(g, 32 - stored->size));
   } else {
      word = ir_bits(g, word, first, stored->size);
   }

   if (stored->type == UTIL_FORMAT_TYPE_FLOAT && stored->size == 16)
      return decode_half(g, word);
   if (stored->type == UTIL_FORMAT_TYPE_FLOAT || stored->pure_integer)
      return ir_as_float(g, word);
   if (stored->type == UTIL_FORMAT_TYPE_UNSIGNED && stored->size == 32)
      return ir_convert(g, LLVMUIToFP, word, LLVMFloatTypeInContext(g->context));

   /* The most negative SNORM value is -1 too (3.2.3.3). */
   if (stored->type == UTIL_FORMAT_TYPE_SIGNED && stored->normalized)
      word = ir_max(g, word, ir_const(word, -jit_format_steps(s->format, channel)));

   ir_value value = ir_to_float(g, word);
   return is_srgb(s->format, channel) ? decode_srgb(g, value, BITFIELD_MASK(stored->size)) : value;
}

void
jit_format_decode(const struct jit_sample *s, const ir_value words[4], struct jit_color *out)
{
   if (s->format->format == PIPE_FORMAT_R11G11B10_FLOAT) {
      lp_build_r11g11b10_to_float(s->g, words[0], out->channel);
   } else if (s->format->format == PIPE_FORMAT_R9G9B9E5_FLOAT) {
      lp_build_rgb9e5_to_float(s->g, words[0], out->channel);
   } else {
      jit_foreach_channel(c, s)
         out->channel[c] = decode_channel(s, words, c);
   }
}

static ir_value
clamp_integer_border(struct gallivm_state *g, const struct util_format_channel_description *stored,
                     ir_value value)
{
   value = ir_as_int(g, value);
   if (stored->type == UTIL_FORMAT_TYPE_SIGNED) {
      value = ir_clamp(g, value, ir_int(g, u_intN_min(stored->size)),
                       ir_int(g, u_intN_max(stored->size)));
   } else {
      value = ir_call(g, "llvm.umin", value, ir_int(g, u_uintN_max(stored->size)));
   }
   return ir_as_float(g, value);
}

static ir_value
clamp_border(const struct jit_sample *s, unsigned channel, ir_value value)
{
   struct gallivm_state *g = s->g;
   const enum pipe_format format = s->format->format;
   const struct util_format_channel_description *stored = stored_channel(s->format, channel);
   const bool packed = jit_format_is_packed(s->format);

   if (stored->pure_integer)
      return clamp_integer_border(g, stored, value);
   if (is_small_float(s->format) || s->texture->format == PIPE_FORMAT_BPTC_RGB_UFLOAT ||
       s->texture->res_format == JIT_FORMAT_UNSIGNED_HALF)
      return ir_max(g, value, ir_float(g, 0));
   if (stored->type == UTIL_FORMAT_TYPE_FLOAT)
      return value;

   const bool is_signed =
      packed ? stored->type == UTIL_FORMAT_TYPE_SIGNED : util_format_is_snorm(format);

   value = ir_select(g, ir_equal(g, value, value), value, ir_float(g, 0));
   value = ir_clamp(g, value, ir_float(g, is_signed ? -1 : 0), ir_float(g, 1));
   return ir_mul(g, value, ir_float(g, jit_format_steps(s->format, channel)));
}

/* The border is linear and within the format's range, and then acts as a texel (7.18.9.1). */
void
jit_format_border(const struct jit_sample *s, struct jit_color *out)
{
   jit_foreach_channel(c, s) {
      ir_value value = jit_state_border(s, c);

      out->channel[c] = s->reference ? jit_format_reference(s, value) : clamp_border(s, c, value);
   }
}

/* A reference is clamped and rounded to a UNORM format's own steps, so EQUAL can hold (22.4.19). */
ir_value
jit_format_reference(const struct jit_sample *s, ir_value reference)
{
   struct gallivm_state *g = s->g;
   const double steps = jit_format_steps(s->format, 0);

   if (stored_channel(s->format, 0)->type == UTIL_FORMAT_TYPE_FLOAT)
      return reference;

   reference = ir_clamp(g, reference, ir_float(g, 0), ir_float(g, 1));
   if (steps == 1 || steps > 0x1p24)
      return ir_mul(g, reference, ir_float(g, steps));

   /* A float cannot hold 24 bits and the half that rounds them. */
   reference = ir_convert(g, LLVMFPExt, reference, LLVMDoubleTypeInContext(g->context));
   reference = ir_mad(g, reference, ir_const(reference, steps), ir_const(reference, 0.5));
   return ir_to_float(g, ir_convert(g, LLVMFPToSI, reference, LLVMInt32TypeInContext(g->context)));
}
