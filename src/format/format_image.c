/* SPDX-License-Identifier: MIT */

#include "format/format_image.h"

#include <string.h>

#define TILE_B 65536u

/* Every pattern keeps this many bytes of a row together. */
#define RUN_B 16u

/* Which bits of an offset within a tile come from the byte in its row, from y and from z. */
struct pattern {
   uint16_t x, y, z;
};

/* From the reference page of D3D11_TEXTURE_LAYOUT. */
static struct pattern
pattern_of(const struct format_image *image)
{
   const unsigned size_B = image->format->block.size_B;

   if (image->order == FORMAT_ORDER_SWIZZLED_2D) {
      return size_B == 1   ? (struct pattern){0xaa0f, 0x55f0}
             : size_B <= 4 ? (struct pattern){0xaa8f, 0x5570}
                           : (struct pattern){0xaacf, 0x5530};
   }
   return size_B <= 2   ? (struct pattern){0x900f, 0x4a30, 0x25c0}
          : size_B == 4 ? (struct pattern){0x920f, 0x4930, 0x24c0}
                        : (struct pattern){0x930f, 0x4830, 0x24c0};
}

static uint32_t
divide_up(uint32_t size, uint32_t unit)
{
   return size / unit + (size % unit != 0);
}

static uint32_t
tiles(uint32_t size, unsigned mask)
{
   return divide_up(size, 1u << __builtin_popcount(mask));
}

/* The low bits of a coordinate go where the mask has them, and the rest count tiles. */
static size_t
axis_offset_B(uint32_t coordinate, unsigned mask, size_t tile_pitch_B)
{
   size_t offset_B = 0;

   for (; mask; mask &= mask - 1, coordinate >>= 1)
      offset_B |= coordinate & 1 ? mask & -mask : 0;
   return offset_B + coordinate * tile_pitch_B;
}

bool
format_can_swizzle(const struct format *format)
{
   const struct format_block block = format->block;

   return format->planes == 1 && block.width <= 4 && __builtin_popcount(block.size_B) == 1;
}

struct format_plane
format_image_plane(const struct format_image *image, unsigned index)
{
   const struct format_block first = image->format->block;
   struct format_plane plane = {0};

   for (unsigned i = 0; i <= index; i++) {
      const struct format_block block = format_plane_block(image->format, i);

      plane.offset_B += (uint64_t)plane.rows * plane.row_pitch_B;
      plane.row_B = divide_up(image->width, block.width) * block.size_B;
      plane.rows = divide_up(image->height, block.height);

      /* Chroma's pitch is to luma's as its rows are, which in NV11 means half. */
      plane.row_pitch_B = image->row_pitch_B / (i ? first.size_B * block.width / block.size_B : 1u);
   }
   return plane;
}

uint64_t
format_image_pack(struct format_image *image)
{
   const struct format_plane first = format_image_plane(image, 0);
   uint32_t rows = 0, slices = image->depth;

   if (image->order == FORMAT_ORDER_ROWS) {
      image->row_pitch_B = first.row_B;
      for (unsigned i = 0; i < image->format->planes; i++)
         rows += format_image_plane(image, i).rows;
   } else {
      const struct pattern pattern = pattern_of(image);

      image->row_pitch_B = tiles(first.row_B, pattern.x) * TILE_B;
      rows = tiles(first.rows, pattern.y);
      slices = tiles(slices, pattern.z);
   }
   image->slice_pitch_B = image->row_pitch_B * rows;
   return (uint64_t)image->row_pitch_B * rows * slices;
}

uint64_t
format_image_span_B(const struct format_image *image)
{
   const struct format_plane last = format_image_plane(image, image->format->planes - 1);

   if (image->order != FORMAT_ORDER_ROWS)
      return (uint64_t)image->slice_pitch_B * tiles(image->depth, pattern_of(image).z);
   return (uint64_t)(image->depth - 1) * image->slice_pitch_B + last.offset_B +
          (uint64_t)(last.rows - 1) * last.row_pitch_B + last.row_B;
}

static void
move(char *in_image, char *in_rows, size_t size_B, bool writes)
{
   memcpy(writes ? in_image : in_rows, writes ? in_rows : in_image, size_B);
}

static void
move_swizzled_row(const struct format_image *image, char *memory, uint32_t x_B, uint32_t y,
                  uint32_t z, char *row, uint32_t row_B, bool writes)
{
   const struct pattern pattern = pattern_of(image);

   memory += axis_offset_B(y, pattern.y, image->row_pitch_B) +
             axis_offset_B(z, pattern.z, image->slice_pitch_B);
   for (uint32_t done_B = 0, run_B; done_B < row_B; done_B += run_B) {
      run_B = RUN_B - (x_B + done_B) % RUN_B;
      run_B = run_B < row_B - done_B ? run_B : row_B - done_B;
      move(memory + axis_offset_B(x_B + done_B, pattern.x, TILE_B), row + done_B, run_B, writes);
   }
}

static void
move_box(const struct format_image *image, char *memory, const struct format_box *box, char *rows,
         uint32_t row_pitch_B, uint32_t slice_pitch_B, bool writes)
{
   const struct format_image part = {image->format, box->width, box->height,
                                     .row_pitch_B = row_pitch_B};

   for (unsigned i = 0; i < image->format->planes; i++) {
      const struct format_block block = format_plane_block(image->format, i);
      const struct format_plane ours = format_image_plane(image, i);
      const struct format_plane theirs = format_image_plane(&part, i);
      const uint32_t x_B = box->x / block.width * block.size_B, top = box->y / block.height;

      for (size_t z = 0; z < box->depth; z++) {
         for (size_t y = 0; y < theirs.rows; y++) {
            char *row = rows + theirs.offset_B + z * slice_pitch_B + y * theirs.row_pitch_B;

            if (image->order == FORMAT_ORDER_ROWS)
               move(memory + ours.offset_B + (box->z + z) * image->slice_pitch_B +
                       (top + y) * ours.row_pitch_B + x_B,
                    row, theirs.row_B, writes);
            else
               move_swizzled_row(image, memory, x_B, top + y, box->z + z, row, theirs.row_B,
                                 writes);
         }
      }
   }
}

void
format_image_read(const struct format_image *image, const void *memory,
                  const struct format_box *box, void *rows, uint32_t row_pitch_B,
                  uint32_t slice_pitch_B)
{
   move_box(image, (char *)memory, box, rows, row_pitch_B, slice_pitch_B, false);
}

void
format_image_write(const struct format_image *image, void *memory, const struct format_box *box,
                   const void *rows, uint32_t row_pitch_B, uint32_t slice_pitch_B)
{
   move_box(image, memory, box, (char *)rows, row_pitch_B, slice_pitch_B, true);
}
