/* SPDX-License-Identifier: MIT */

/* The input assembler (chapter 8): which vertices make each primitive of a draw. */

#pragma once

#include "pipe/p_state.h"

/* A batch has so many primitives, and one more if it starts within one. */
#define BATCH_PRIMITIVES        512
#define BATCH_SHADED_PRIMITIVES 64
#define BATCH_PATCHES           15

#define MAX_PRIMITIVE_VERTICES 32
#define MAX_BATCH_INDICES      (3 * (BATCH_PRIMITIVES + 1))

#define VERTEX_CACHE_ENTRIES 1024

struct assembler {
   enum mesa_prim topology;
   unsigned size, step; /* the vertices of a primitive, and from one primitive to the next */
   unsigned kept;       /* of those: all, or the ones that are not merely adjacent */
   unsigned batch_vertices;
   uint32_t count, instances;

   const uint8_t *indices;
   unsigned index_B;     /* or 0 */
   uint32_t index_count; /* those beyond it are 0 */
   bool cuts;
   uint32_t cut;
};

/* Where in the draw a batch begins. It starts as zeros. */
struct cursor {
   uint32_t instance, position, strip_start, primitive;
};

struct assembly {
   unsigned vertex_count, primitive_count;
   unsigned consumed; /* indices, without cuts */

   /* Rounded up to whole vectors. */
   uint32_t vertex_ids[MAX_BATCH_INDICES + 16], instances[MAX_BATCH_INDICES + 16];

   uint32_t indices[MAX_BATCH_INDICES], primitive_ids[BATCH_PRIMITIVES + 16];
   uint16_t cache[VERTEX_CACHE_ENTRIES];
};

/* All but the indices. */
struct assembler assembler_of(const struct pipe_draw_info *info, uint32_t count,
                              unsigned patch_vertices, bool has_geometry_shader);

static inline bool
assembler_is_at_end(const struct assembler *assembler, const struct cursor *cursor)
{
   return cursor->instance == assembler->instances;
}

/* Both move the cursor past one batch. */
void assembler_skip(const struct assembler *assembler, struct cursor *cursor);
void assembler_run(const struct assembler *assembler, struct cursor *cursor, struct assembly *out);
