/* SPDX-License-Identifier: MIT */
/*
 * The pictures of a frame. An image is a resource in one format, and each of its levels and layers
 * is a surface. A surface has a list of times and patches, which starts from zeros. A time is twice
 * a call's number before that call, and one more after it.
 */
#pragma once

#include "inspect/model.h"
#include "inspect/page/patch.h"
#include "inspect/page/store.h"

/* In place of a patch's address. The first means that what the surface then holds was left out. */
#define ALBUM_UNKNOWN   STORE_REFUSED
#define ALBUM_UNCHANGED (-2)

struct album {
   const struct inspector *inspector;
   struct store *targets, *textures;
   json_object *images;  /* an array in the page's index */
   struct store *ledger; /* pays for those, so that an image with no picture is still named */
   double progress;

   void *memory;
   struct hash_table *table;
   uint64_t held_B, held_limit_B; /* for the last picture of each surface */
   struct patch patch;
};

/* For what is left after the fields up to the ledger. The memory is a ralloc context. */
bool album_init(struct album *album, void *memory, uint64_t held_limit_B, struct error *error);

struct album_shot {
   int image; /* or -1, if there was no room even to describe it */
   uint64_t changed;
   bool is_partial; /* something was left out */
};

/* Records a view, as it is before or after the call in hand, or that it is left out.
 */
bool album_take_target(struct album *album, const struct view *view, bool is_after, bool leaves_out,
                       struct album_shot *shot, struct error *error);
/* Records every level and layer of the view's resource, before the call in hand. */
bool album_take_texture(struct album *album, const struct view *view, struct album_shot *shot,
                        struct error *error);
