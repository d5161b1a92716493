/* SPDX-License-Identifier: MIT */

#pragma once

#include <stdio.h>

#include "base/error.h"
#include "weft/escape.h"

/* Where an image's channels lie in its four bytes. */
struct image_layout {
   bool bgr, alpha;
};

/* Fails for a format that an image cannot have. */
bool image_get_layout(DXGI_FORMAT format, struct image_layout *layout, struct error *error);

/* As PNG. A failed write is left in the stream, whose owner names its cause better than libpng. */
bool image_write(const struct weft_image *image, FILE *stream, struct error *error);

/* A failure leaves an existing file as it was. */
bool image_save(const struct weft_image *image, const char *path, struct error *error);

/* The first "%d" or "%0Nd" after the last slash, or NULL. Any other '%' is itself. */
const char *image_find_number(const char *pattern);

bool image_save_numbered(const struct weft_image *image, const char *pattern, uint64_t number,
                         struct error *error);
