/* SPDX-License-Identifier: MIT */

/* Where a subresource's texels lie in the CPU's memory: in rows, in planes, or swizzled. */

#pragma once

#include <stddef.h>

#include "format/format.h"

enum format_order {
   FORMAT_ORDER_ROWS,

   /*
    * D3D11_TEXTURE_LAYOUT_64K_STANDARD_SWIZZLE. Tiles follow one another as texels do in rows, and
    * the pitches lead from one row or slice of tiles to the next.
    */
   FORMAT_ORDER_SWIZZLED_2D,
   FORMAT_ORDER_SWIZZLED_3D,
};

/* In texels. */
struct format_box {
   uint32_t x, y, z, width, height, depth;
};

/* A subresource, or a box of one. The pitches are those of the first plane. */
struct format_image {
   const struct format *format;
   uint32_t width, height, depth;
   enum format_order order;
   uint32_t row_pitch_B, slice_pitch_B;
};

/* One plane of an image, whose size it gives in blocks. */
struct format_plane {
   uint64_t offset_B;
   uint32_t row_pitch_B;
   uint32_t row_B, rows;
};

static inline struct format_block
format_plane_block(const struct format *format, unsigned plane)
{
   return plane ? format->chroma : format->block;
}

/* Sizes and boxes are multiples of this block, in which every plane has whole blocks. */
static inline struct format_block
format_unit(const struct format *format)
{
   return format_plane_block(format, format->planes - 1);
}

bool format_can_swizzle(const struct format *format);

/* Sets the pitches that leave no gaps, and returns the size. */
uint64_t format_image_pack(struct format_image *image);

/* The rest take an image that is not empty. This one takes only those in rows. */
struct format_plane format_image_plane(const struct format_image *image, unsigned plane);

/* Up to the end of the last texel. */
uint64_t format_image_span_B(const struct format_image *image);

/*
 * Copies between a box of an image, which starts on a unit, and other memory that holds just that
 * box in rows.
 */
void format_image_read(const struct format_image *image, const void *memory,
                       const struct format_box *box, void *rows, uint32_t row_pitch_B,
                       uint32_t slice_pitch_B);
void format_image_write(const struct format_image *image, void *memory,
                        const struct format_box *box, const void *rows, uint32_t row_pitch_B,
                        uint32_t slice_pitch_B);
