/* SPDX-License-Identifier: MIT */

/*
 * Converts between the words of a texel, a vertex element or a pixel and its channels (§3.2). The
 * value of an integer format travels as the bits of a float.
 */

#pragma once

#include "util/format/u_format.h"

#include "jit/ir.h"

/* Whether a texel is up to four whole words, or part of one. Only those are converted here. */
bool texel_is_packed(const struct util_format_description *format);
bool texel_is_small_float(const struct util_format_description *format);
bool texel_is_srgb(const struct util_format_description *format, unsigned channel);

/* The first channel with the same value, such as red for luminance; or PIPE_SWIZZLE_0 or _1. */
unsigned texel_source(const struct util_format_description *format, unsigned channel);

const struct util_format_channel_description *
texel_stored_channel(const struct util_format_description *format, unsigned channel);

/* The value of a channel from texel_decode_steps() that stands for 1. */
double texel_steps(const struct util_format_description *format, unsigned channel);

/* Decodes the stored channels of a mask. Normalized ones stay in whole steps, such as 0 to 255. */
void texel_decode_steps(struct gallivm_state *g, const struct util_format_description *format,
                        const ir_value words[4], unsigned channels, ir_value out[4]);
ir_value texel_normalize(struct gallivm_state *g, ir_value value, double steps);

/* What PIPE_SWIZZLE_0 or _1 gives. */
ir_value texel_constant(struct gallivm_state *g, const struct util_format_description *format,
                        unsigned swizzle);

/* All four channels, with defaults for those that the format lacks. */
void texel_decode(struct gallivm_state *g, const struct util_format_description *format,
                  const ir_value words[4], ir_value rgba[4]);

/* A UNORM value halfway between two steps goes up, unless it is to go to the even one. */
void texel_encode(struct gallivm_state *g, const struct util_format_description *format,
                  const ir_value rgba[4], bool to_even, ir_value words[4]);

/* The bits of each word that hold the channels of a PIPE_MASK. Returns whether that is all. */
bool texel_channel_bits(const struct util_format_description *format, unsigned mask,
                        uint32_t bits[4]);

ir_value texel_decode_half(struct gallivm_state *g, ir_value bits);

/* To a float of 16, 11 or 10 bits, or to UNORM of up to 24. */
ir_value texel_encode_float(struct gallivm_state *g, ir_value value, unsigned bits);
ir_value texel_encode_unorm(struct gallivm_state *g, ir_value value, unsigned bits);

/* To 0..1 or -1..1. NaN becomes 0. */
ir_value texel_saturate(struct gallivm_state *g, ir_value value, bool is_signed);
