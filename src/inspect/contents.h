/* SPDX-License-Identifier: MIT */
/* What a resource holds now, in a live inspector. */
#pragma once

#include "inspect/inspector.h"
#include "reference/format/format.h"
#include "weft/probe.h"

/* Fills in the access, of which the caller frees the copy. Waits for the draws that write it. */
bool contents_access(const struct inspector *inspector, const struct item *resource,
                     struct weft_access *access, struct error *error);
/* The first level and layer of a view. Of a volume, the data is then that one slice. */
bool contents_access_view(const struct inspector *inspector, const struct view *view,
                          unsigned sample, struct weft_access *access, struct error *error);
/* Waits for all that the device of the call in hand has been given. */
void contents_finish(const struct inspector *inspector);

/* Each part that a resource has, by layer, level, plane and sample. Stops at a failure. */
bool contents_visit(const struct inspector *inspector, const struct item *resource,
                    bool (*visit)(void *user, const struct weft_access *part), void *user,
                    struct error *error);
bool contents_hash(const struct inspector *inspector, const struct item *resource, uint64_t *hash,
                   struct error *error);

static inline const uint8_t *
contents_row(const struct weft_access *part, uint64_t row)
{
   return part->data + row / part->rows * part->slice_pitch_B +
          row % part->rows * part->row_pitch_B;
}

/*
 * How to read a view's texels: a typeless format as its usual member, and depth with its stencil
 * as the second channel. Fails for a format that the reference lacks.
 */
const struct reference_format *contents_format(const struct view *view, struct error *error);
bool contents_is_depth(const struct view *view);
/* A texel's channels as they are stored, with no sRGB decoding. */
void contents_texel(const struct reference_format *format, const struct weft_access *part,
                    unsigned x, unsigned y, double channels[4]);

/* The first level and layer of a view as R8G8B8A8, to free(). Depth is grey; integers stop at 255.
 */
uint8_t *contents_picture(const struct inspector *inspector, const struct view *view,
                          unsigned sample, unsigned *width, unsigned *height, struct error *error);

/*
 * By the path's ending: .png has the view's first level and layer, .dds all of the resource, and
 * any other the bytes of that subresource with its rows packed.
 */
bool contents_save(const struct inspector *inspector, const struct view *view, unsigned sample,
                   const char *path, struct error *error);
