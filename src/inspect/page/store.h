/* SPDX-License-Identifier: MIT */
/*
 * A share of the page. Items are laid end to end, and deflated in chunks that the browser inflates
 * as it needs them. A store refuses what would pass its share, which is what bounds the page.
 */
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "util/u_dynarray.h"

enum store_kind {
   STORE_INDEX,
   STORE_TARGETS,
   STORE_TEXTURES,
   STORE_STATE,
   STORE_COUNT,
};

/* An item's address is its offset times STORE_COUNT, plus the kind. */
#define STORE_REFUSED (-1)

struct store {
   enum store_kind kind;
   uint64_t used_B, limit_B; /* of the page */
   /* Before compression. This bounds the time to write the page, and the browser's memory. */
   uint64_t work_B, work_limit_B;
   uint64_t offset_B;
   struct util_dynarray pending, chunks;
};

/* The memory is a ralloc context. */
void store_init(struct store *store, void *memory, enum store_kind kind, uint64_t limit_B,
                uint64_t work_limit_B);

/* A refusal is no failure, here and below. */
bool store_add(struct store *store, const void *data, size_t size_B, int64_t *address,
               struct error *error);
/* Pays for text that the page's index will have. */
bool store_charge(struct store *store, size_t text_B, bool *fits, struct error *error);
/* Compresses what is pending. */
bool store_flush(struct store *store, struct error *error);

/*
 * Whether the store fills faster than the frame goes by. Its user then leaves things out, so that
 * the frame's end is not all that suffers. The progress goes from 0 to 1.
 */
bool store_is_ahead(const struct store *store, double progress);

/* As HTML, after a flush. */
void store_write(const struct store *store, FILE *stream);
