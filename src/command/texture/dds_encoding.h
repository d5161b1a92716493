/* SPDX-License-Identifier: MIT */

/* How a DDS file stores its texels. What Gallium has no format for is unpacked as it is read. */

#pragma once

#include "command/texture/texture.h"

#define DDS_FOURCC(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (uint32_t)(d) << 24)
#define DDS_PALETTE_B          (256 * sizeof(uint32_t))

struct dds_pixel_format {
   uint32_t size_B, flags, fourcc, bit_count, masks[4];
};

enum dds_packing {
   DDS_AS_STORED,
   DDS_PALETTE, /* an index, and in a second byte alpha */
   DDS_VIDEO,

   /* Channels under masks. Alpha is always plain; red, green and blue are: */
   DDS_UNSIGNED,
   DDS_BIASED, /* signed where "signs" says, and moved up by a half into 0 to 1 */
   DDS_SIGNED,
   DDS_EXTENDED, /* DXGI's XR_BIAS */
   DDS_FLOAT_7E3,
   DDS_FLOAT_6E4,
};

/* BT.601 in studio range. Places are in bits, from the start of a group. */
struct dds_video {
   uint8_t bits;
   uint8_t group_B, group_px; /* a group has one sample of chroma */
   uint8_t y, u, v;           /* a second Y is two samples after the first */
   uint8_t alpha, alpha_bits;
   uint8_t plane_rows; /* rows that share one of chroma, if Y has a plane of its own; else 0 */
};

struct dds_encoding {
   enum pipe_format format; /* once it is read */
   enum dds_packing packing;
   unsigned texel_B;
   uint32_t masks[4], signs;
   struct dds_video video;
   const uint8_t *palette;
};

/* Whether a second header follows, with a DXGI format. */
bool dds_has_dx10_header(const struct dds_pixel_format *pixel);

/* The caller sets the palette. NVIDIA's tools have a flag for sRGB. */
bool dds_encoding_from_legacy(struct dds_encoding *encoding, const struct dds_pixel_format *pixel,
                              bool by_nvidia, struct error *error);
bool dds_encoding_from_dxgi(struct dds_encoding *encoding, uint32_t code, struct error *error);

/* Of one slice in the file, without padding. */
size_t dds_row_B(const struct dds_encoding *encoding, unsigned width);
unsigned dds_row_count(const struct dds_encoding *encoding, unsigned height);

/* Fills one slice of the image, which has the encoding's format. */
void dds_read_slice(const struct dds_encoding *encoding, const uint8_t *source, size_t pitch_B,
                    const struct image *image, unsigned z);
