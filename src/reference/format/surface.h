/* SPDX-License-Identifier: MIT */

/* Memory that the pipeline writes, as the values that each of its channels may have. */

#pragma once

#include "reference/format/format.h"
#include "reference/word/word.h"

/* The code of R32_UINT, which raw and structured buffers have. */
#define REFERENCE_RAW 42

/* DXGI's four, ending with a NULL name. Depth is channel 0, and stencil channel 1. */
extern const struct reference_format reference_depth_formats[];

/*
 * One view of a target, a UAV or a buffer. A raw or structured buffer is a row of R32_UINT. A cell
 * has a channel's integer, or its float before any sRGB decoding.
 */
struct reference_surface {
   const struct reference_format *format;
   unsigned width, height, layers, samples; /* a volume's slices are layers */
   bool srgb;                               /* also true where the format says so */

   struct reference_word (*cells)[4]; /* by layer, row, column and sample */
   struct reference_word counter;     /* a UAV's, or the bytes that stream output has filled */

   const struct reference_tiles *tiles; /* or NULL */

   /* For a debugger, which holds only the cells that are reached. Then the array has one pixel. */
   struct reference_word *(*find)(const struct reference_surface *surface, unsigned x, unsigned y,
                                  unsigned layer, unsigned sample);
};

size_t reference_surface_count(const struct reference_surface *surface);

/* Given the members above cells. The texels are packed in the cells' order; NULL is all zeros. */
bool reference_surface_init(struct reference_surface *surface, const void *texels);
void reference_surface_finish(struct reference_surface *surface);

/* Where no tile is mapped, this gives zeros that are forgotten at the next call. */
struct reference_word *reference_surface_at(const struct reference_surface *surface, unsigned x,
                                            unsigned y, unsigned layer, unsigned sample);

/* Whether the cells came from there. Takes NULL cells. */
bool reference_surface_is_hole(const struct reference_surface *surface,
                               const struct reference_word *cells);

/* After the cells were written directly: leaves zeros where no tile is mapped. */
void reference_surface_drop_unmapped(struct reference_surface *surface);

/* Makes all of it undecided. Takes NULL. */
void reference_surface_forget(struct reference_surface *surface);

/* Writes a colour to every sample (§5.2.3.1). */
void reference_surface_clear(struct reference_surface *surface,
                             const struct reference_word colour[4]);

/* §19.2.4: the destination has one sample, and the source's format and size. */
void reference_resolve(struct reference_surface *destination,
                       const struct reference_surface *source);

/* The cells of one texel in memory, of a format with one texel to a block. */
void reference_unpack(const struct reference_format *format, const void *texel,
                      struct reference_word cells[4]);

/* The colour that a shader or the blender reads from them (§3.2.3, §19.1.3.3). */
void reference_load(const struct reference_format *format, bool srgb,
                    const struct reference_word cells[4], struct reference_word colour[4]);

/* What one channel's cell holds once the value is written to it (§3.2.2, §3.2.3). */
struct reference_word reference_store(const struct reference_format *format, bool srgb,
                                      unsigned channel, struct reference_word value);

/* The value, or the same held in the channel's precision, as the blender may do (§17.5). */
struct reference_word reference_coarsen(const struct reference_format *format, unsigned channel,
                                        struct reference_word value);

/* Whether a cell allows so much that it checks next to nothing. */
bool reference_is_undecided(const struct reference_format *format, unsigned channel,
                            struct reference_word cell);

/* §3.2.2: the float of 16, 11 or 10 bits that lies toward zero. */
double reference_truncate_float(double value, unsigned bits);
