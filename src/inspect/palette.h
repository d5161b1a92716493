/* SPDX-License-Identifier: MIT */
/* Direct3D 9's palettes, and the textures of indices into them. */
#pragma once

#include "inspect/contents.h"

#define PALETTE_ENTRIES 256

/* For UpdatePalette and SetPalette. */
bool palette_update(struct inspector *inspector, struct error *error);
void palette_choose(struct inspector *inspector, struct item *texture);

bool palette_is_used(const struct item *resource);
uint64_t palette_hash(const struct item *texture);
/* Gives the part in A8R8G8B8, as a child of the ralloc context. */
bool palette_expand(const struct item *texture, const struct weft_access *part, void *context,
                    struct reference_image *image, struct error *error);
