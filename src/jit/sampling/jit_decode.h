/* SPDX-License-Identifier: MIT */

/*
 * The one decoder of BC1 to BC7. It fills decoded copies, and generated code calls it for a texture
 * that has none, so the two cannot differ.
 */

#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "util/format/u_formats.h"

#define JIT_BLOCK_SIDE   4
#define JIT_BLOCK_TEXELS 16

/* Texels in the decoded format, row by row. One of 16 bits takes a whole word. */
union jit_block {
   uint32_t words[JIT_BLOCK_TEXELS];
   uint64_t wide[JIT_BLOCK_TEXELS];
};

/* What a format decodes to, or PIPE_FORMAT_NONE. sRGB stays encoded. */
enum pipe_format jit_decoded_format(enum pipe_format format);

/* The format is never sRGB. */
void jit_decode_block(enum pipe_format format, const uint8_t *block, union jit_block *out);

/* The same for whole rows of blocks, keeping the first width x height texels. */
void jit_decode(enum pipe_format format, uint8_t *dst, unsigned dst_stride_B, const uint8_t *src,
                unsigned src_stride_B, unsigned width, unsigned height);

void jit_decode_bc6h(const uint8_t *block, bool is_signed, uint64_t texels[JIT_BLOCK_TEXELS]);
void jit_decode_bc7(const uint8_t *block, uint32_t texels[JIT_BLOCK_TEXELS]);

/*
 * For generated code. A place is twice its block's offset from the base, plus the texel's index in
 * the block. The texels come back as a jit_block holds them.
 */
void jit_decode_texels(enum pipe_format format, const uint8_t *base, const uint32_t *places,
                       unsigned count, uint32_t *words);

/* Generated code knows it by name, since the disk cache can hold no address. */
#define JIT_DECODE_TEXELS_SYMBOL "weft_decode_texels"
