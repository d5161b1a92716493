/* SPDX-License-Identifier: MIT */

/* A texture in memory, as the user's file has it and then as a sampler needs it. */

#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "command/texture/plain.h"

#define TEXTURE_MAX_SIZE   16384
#define TEXTURE_MAX_DEPTH  2048
#define TEXTURE_MAX_LAYERS 2048
#define TEXTURE_MAX_LEVELS 15

enum texture_kind {
   TEXTURE_1D,
   TEXTURE_2D,
   TEXTURE_3D,
   TEXTURE_CUBE,
};

/* One level of one face, tightly packed. */
struct image {
   uint8_t *bytes;
   unsigned width, height, depth;
   size_t row_B, slice_B;
};

/* Of an array, one element. Starts as zeros, and may be finished after any failure. */
struct texture {
   enum texture_kind kind;
   enum pipe_format format;
   unsigned level_count;
   struct image images[6][TEXTURE_MAX_LEVELS];
};

static inline unsigned
texture_face_count(const struct texture *texture)
{
   return texture->kind == TEXTURE_CUBE ? 6 : 1;
}

/* The sizes of a level of a texture whose first level is given, with no bytes yet. */
struct image image_layout(enum pipe_format format, const struct image *first, unsigned level);
bool image_allocate(struct image *image, struct error *error);

/* The levels of a full chain. */
unsigned image_level_count(const struct image *first);

/* Reads a PNG or a DDS file, whatever its name. Further levels need not be in it. */
bool texture_load(struct texture *texture, const char *path, unsigned layer,
                  unsigned max_level_count, struct error *error);
void texture_finish(struct texture *texture);

/* Converts values, but never to or from sRGB: the format must agree with the texture's in that. */
bool texture_convert(struct texture *texture, enum pipe_format format, struct error *error);

/* Turns brightness into depth, as R32_FLOAT; or into one bit, set from a half up, as R1_UNORM. */
bool texture_convert_to_depth(struct texture *texture, struct error *error);
bool texture_convert_to_bits(struct texture *texture, struct error *error);

/* Drops levels, or generates them with a box filter, which needs a plain format first. */
bool texture_set_level_count(struct texture *texture, unsigned level_count, struct error *error);
