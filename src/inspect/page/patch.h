/* SPDX-License-Identifier: MIT */
/*
 * What has changed in a picture, as runs of texels in the order of its rows. A run is its length,
 * the number of texels since the last run, and its texels. A length of 0 ends the patch. Numbers
 * are LEB128. Each byte is stored less that of the texel before it in the patch, since that
 * deflates better. script/surface.js reads this.
 */
#pragma once

#include "inspect/contents.h"

/* How the page has a format's texels: as they are stored if its channels are plain. */
struct reference_format patch_format(const struct reference_format *format);

/* Decodes the part into patch_format(), and replaces its copy. */
bool patch_convert(const struct reference_format *format, struct weft_access *part,
                   struct error *error);

struct patch {
   struct util_dynarray bytes;
   uint64_t texels;
   unsigned first_row, end_row;
};

/* The old picture has packed rows. */
bool patch_make(struct patch *patch, const uint8_t *old, const struct weft_access *part,
                unsigned texel_B, struct error *error);
/* Makes the old picture equal to the part. */
void patch_apply(const struct patch *patch, uint8_t *old, const struct weft_access *part,
                 unsigned texel_B);
