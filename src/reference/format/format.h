/* SPDX-License-Identifier: MIT */

/* Texel formats as the reference reads them (§3.2, §19). */

#pragma once

#include "reference/reference.h"

enum reference_type {
   REFERENCE_ABSENT,
   REFERENCE_UNORM,
   REFERENCE_SNORM,
   REFERENCE_UINT,
   REFERENCE_SINT,
   REFERENCE_FLOAT, /* those of fewer than 16 bits have no sign */
};

enum reference_layout {
   REFERENCE_PLAIN,
   REFERENCE_SHARED_EXPONENT,
   REFERENCE_PAIRED, /* two texels share red and blue; the second's green is 16 bits further on */
   REFERENCE_BITS,
   REFERENCE_BC1,
   REFERENCE_BC2,
   REFERENCE_BC3,
   REFERENCE_BC4,
   REFERENCE_BC5,
   REFERENCE_BC6H_UNSIGNED,
   REFERENCE_BC6H_SIGNED,
   REFERENCE_BC7,
};

enum reference_format_flag {
   REFERENCE_FORMAT_SRGB = 1 << 0,
   REFERENCE_FORMAT_SRGB_STATE = 1 << 1, /* D3DSAMP_SRGBTEXTURE applies */
   REFERENCE_FORMAT_COMPARE = 1 << 2,    /* sample_c takes it; in Direct3D 9, a shadow map */
   REFERENCE_FORMAT_DEPTH = 1 << 3,      /* exists only as a depth buffer */
   REFERENCE_FORMAT_FETCH4 = 1 << 4,
};

/* For a compressed format, the bits are the precision that filtering must keep. */
struct reference_channel {
   uint8_t type, bits, shift;
};

struct reference_format {
   const char *name;
   uint32_t code;
   unsigned block_B;
   struct reference_channel channels[4];
   char swizzle[5]; /* for each channel of the result, one of "rgba01" */
   unsigned flags;
   enum reference_layout layout;
};

/* Each ends with a NULL name. */
extern const struct reference_format reference_d3d10_formats[], reference_d3d9_formats[];

unsigned reference_block_width(const struct reference_format *format);
unsigned reference_block_height(const struct reference_format *format);
bool reference_format_is_integer(const struct reference_format *format);

/* The stored channel behind a channel of the result, or NULL for a constant. */
const struct reference_channel *reference_channel_of(const struct reference_format *format,
                                                     unsigned channel);

/* A colour, and the range in which an implementation may have it. */
struct reference_value {
   double ideal[4], low[4], high[4];
};

struct reference_value reference_decode(const struct reference_format *format, bool srgb,
                                        const struct reference_image *image, unsigned x, unsigned y,
                                        unsigned z);

/* Takes the stored channels from the colour, within the format's range (§7.18.9.1). */
struct reference_value reference_border(const struct reference_format *format,
                                        const double colour[4]);

/* The step between neighbouring values of a channel, near the given magnitude. */
double reference_unit(const struct reference_format *format, unsigned channel, double magnitude);

double reference_srgb_to_linear(double encoded);
double reference_linear_to_srgb(double linear);

/* Up to 32 bits of a little-endian block. */
uint32_t reference_bits(const uint8_t *block, unsigned first, unsigned count);
int32_t reference_sign_extend(uint32_t value, unsigned bits);
double reference_small_float(uint32_t value, unsigned bits);

/* These give stored channels, for a texel numbered from 0 to 15 along rows. */
struct reference_value reference_decode_bc1_to_bc5(const struct reference_format *format,
                                                   const uint8_t *block, unsigned texel);
void reference_decode_bc6h(const uint8_t *block, unsigned texel, bool is_signed, double rgba[4]);
void reference_decode_bc7(const uint8_t *block, unsigned texel, double rgba[4]);
