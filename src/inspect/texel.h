/* SPDX-License-Identifier: MIT */
/* One sample of one pixel, as the driver has it, and beside it the cells that the reference gives.
 */
#pragma once

#include "inspect/contents.h"
#include "inspect/model.h"
#include "reference/format/surface.h"

struct texel {
   const struct reference_format *format; /* NULL if there is no such texel */
   bool is_depth;
   double channels[4];
   struct reference_word cells[4]; /* unless it is compressed */
};

/* Takes a view of nothing, and a place outside it. */
bool texel_read(const struct inspector *inspector, const struct view *view, unsigned x, unsigned y,
                unsigned sample, struct texel *texel, struct error *error);
bool texel_equal(const struct texel *a, const struct texel *b);
bool texel_is_allowed(const struct texel *texel, const struct reference_word cells[4]);

enum texel_bound {
   TEXEL_IDEAL,
   TEXEL_LOW,
   TEXEL_HIGH,
};

/* Four channels; or the depth, and the stencil if there is one. */
void texel_describe(json_object *parent, const char *key, const struct texel *texel);
/* The same for cells of the texel's format. */
void texel_describe_cells(json_object *parent, const char *key, const struct texel *texel,
                          const struct reference_word cells[4], enum texel_bound bound);
