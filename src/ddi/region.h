/* SPDX-License-Identifier: MIT */

/* Texels in memory. A trace holds them with their rows packed, whatever the program's pitches. */

#pragma once

#include <stdbool.h>

#include "weft/d3dumddi.h"
#include "weft/dxgitypes.h"

struct region {
   uint64_t row_B, rows, slices;
   uint64_t row_pitch_B, slice_pitch_B;

   /* The arguments that the pitches came from, if any, for replay to set. */
   UINT *row_pitch_argument, *slice_pitch_argument;

   /* The memory must last as long as the object that the call creates. */
   bool persistent;
};

/* The unit of a format's storage. Its size is 0 for a format that is not known. */
struct block {
   uint8_t size_B, width, height;
   bool planar; /* half as many rows of chroma follow */
};

struct box {
   uint32_t left, top, front, right, bottom, back;
};

extern const struct block block_of_buffer, block_unknown;
struct block block_of_dxgi(DXGI_FORMAT format);
struct block block_of_d3d9(D3DDDIFORMAT format);

struct region region_of_bytes(uint64_t size_B);

/* Of the blocks that the box touches. */
struct region region_of_box(struct block block, const struct box *box, UINT row_pitch_B,
                            UINT slice_pitch_B);

/* Saturates. */
uint64_t region_size_B(const struct region *region);

bool region_is_packed(const struct region *region);

/* Rows count on from one slice to the next. */
uint64_t region_row_offset_B(const struct region *region, uint64_t row);

void region_pack(const struct region *region, const void *memory, void *packed);

/* Stores part of the packed bytes. */
void region_unpack(const struct region *region, void *memory, uint64_t offset_B, uint64_t size_B,
                   const void *packed);

/* From its first byte to its last, with the gaps between rows. Saturates. */
uint64_t region_extent_B(const struct region *region);

/* For memory that has come with its rows packed: says so in the arguments that give its pitches. */
void region_set_packed_pitches(const struct region *region);
