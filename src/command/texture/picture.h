/* SPDX-License-Identifier: MIT */

/* Pictures in memory, and PNG files. */

#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

#define PICTURE_MAX_SIZE_PX 16384
#define PICTURE_MAX_FILE_B  ((size_t)1 << 31)

/* Tightly packed RGBA, from the top row down. */
struct picture {
   unsigned width, height;
   bool deep;       /* a channel is a uint16_t, not a byte */
   uint8_t *pixels; /* for the caller to free */
};

/* Of bytes, and all zero. */
bool picture_create(struct picture *picture, unsigned width, unsigned height, struct error *error);

static inline uint8_t *
picture_pixel(const struct picture *picture, unsigned x, unsigned y)
{
   return picture->pixels + ((size_t)y * picture->width + x) * (picture->deep ? 8 : 4);
}

bool picture_is_png(const void *data, size_t size_B);

/* Gives the stored values, whatever the file says of gamma. Only a 16-bit file comes out deep. */
bool picture_decode(struct picture *picture, const void *data, size_t size_B, struct error *error);
bool picture_load(struct picture *picture, const char *path, struct error *error);

/* The picture must not be deep. A failure leaves an existing file as it was. */
bool picture_save(const struct picture *picture, const char *path, struct error *error);
