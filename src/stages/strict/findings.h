/* SPDX-License-Identifier: MIT */

/* Counts what strict mode finds by its place, and reports each place once. */

#pragma once

#include <pthread.h>

#include "jit/abi.h"
#include "message/ids_strict.h"
#include "util/list.h"

struct strict;

#define FOUND(name, severity) FOUND_##name,
enum finding_kind {
   STRICT_IDS(FOUND)
};
#undef FOUND

/* One run of a shader. Of those that a call finds in one place, the least is named. */
struct spot {
   uint32_t major; /* the row, the instance or the group */
   uint32_t minor; /* the column, the vertex, primitive or patch, or the thread */
};

static inline struct spot
spot_of_pixel(const struct jit_block *block, unsigned lane)
{
   return (struct spot){block->y + ((lane >> 1 & 1) | (lane >> 2 & 2)),
                        block->x + ((lane & 1) | (lane >> 1 & 2))};
}

#define NO_NUMBER UINT32_MAX

struct sighting {
   enum finding_kind kind;
   unsigned count;

   /* NULL for the present draw or dispatch, which the next four are then about. */
   const char *call;
   gl_shader_stage stage;
   unsigned line; /* or 0 */
   bool has_spot;
   struct spot spot;

   /* The slot or register, such as "t" and 3, and what is in it. Either pointer may be NULL. */
   const char *holder;
   uint32_t number;
   struct pipe_resource *resource;
};

struct findings {
   pthread_mutex_t lock;
   struct hash_table *places;
   struct list_head uncounted; /* the places with a count that is not yet reported */
   struct list_head untaken;
};

struct spot_text {
   char text[80];
};

struct spot_text spot_describe(const struct strict *strict, gl_shader_stage stage,
                               struct spot spot);

/* From any thread. The text says what happens, and is made only if it may be reported. */
void findings_add(struct strict *strict, const struct sighting *sighting, const char *format, ...)
   PRINTFLIKE(3, 4);

/* Reports the new places. The others' counts go to the log as they double, or all if asked. */
void findings_report(struct findings *findings, bool counts_all);

bool findings_init(struct findings *findings);
void findings_fini(struct findings *findings);
