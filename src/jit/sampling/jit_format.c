/* SPDX-License-Identifier: MIT */

/* Brings the border and the reference into the units of decoded texels. */

#include "jit/sampling/jit_sample.h"

#include "jit/sampling/jit.h"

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
   const struct util_format_channel_description *stored = texel_stored_channel(s->format, channel);
   const bool packed = texel_is_packed(s->format);

   if (stored->pure_integer)
      return clamp_integer_border(g, stored, value);
   if (texel_is_small_float(s->format) || s->texture->format == PIPE_FORMAT_BPTC_RGB_UFLOAT ||
       s->texture->res_format == JIT_FORMAT_UNSIGNED_HALF)
      return ir_max(g, value, ir_float(g, 0));
   if (stored->type == UTIL_FORMAT_TYPE_FLOAT)
      return value;

   const bool is_signed =
      packed ? stored->type == UTIL_FORMAT_TYPE_SIGNED : util_format_is_snorm(format);

   value = ir_select(g, ir_equal(g, value, value), value, ir_float(g, 0));
   value = ir_clamp(g, value, ir_float(g, is_signed ? -1 : 0), ir_float(g, 1));
   return ir_mul(g, value, ir_float(g, texel_steps(s->format, channel)));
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
   const double steps = texel_steps(s->format, 0);

   if (texel_stored_channel(s->format, 0)->type == UTIL_FORMAT_TYPE_FLOAT)
      return reference;

   reference = ir_clamp(g, reference, ir_float(g, 0), ir_float(g, 1));
   if (steps == 1 || steps > 0x1p24)
      return ir_mul(g, reference, ir_float(g, steps));

   /* A float cannot hold 24 bits and the half that rounds them. */
   reference = ir_convert(g, LLVMFPExt, reference, LLVMDoubleTypeInContext(g->context));
   reference = ir_mad(g, reference, ir_const(reference, steps), ir_const(reference, 0.5));
   return ir_to_float(g, ir_convert(g, LLVMFPToSI, reference, LLVMInt32TypeInContext(g->context)));
}
