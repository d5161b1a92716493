/* SPDX-License-Identifier: MIT */

/* A query is the difference between the context's counts at two points. */

#pragma once

#include "stages/scene.h"

struct counts {
   struct pipe_query_data_pipeline_statistics pipeline;
   struct pipe_query_data_so_statistics streams[PIPE_MAX_VERTEX_STREAMS];
   uint64_t samples;
};

/* Pixels are counted late, so a scene has a list of their counts and of the points between them. */
struct query_mark {
   struct query_mark *next;
   _Atomic uint64_t samples, invocations;
   struct query_point *point; /* or NULL */
};

void query_init_context(struct pipe_context *pipe);

/* Where the next draw counts its pixels. NULL for lack of memory. */
struct query_mark *query_open_mark(struct scene *scene);

/* For a scene that has run. */
void query_collect(struct context *context, const struct scene *scene);
