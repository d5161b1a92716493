/* SPDX-License-Identifier: MIT */

/* Queries that tolerate any order of calls. */

#pragma once

#include "umd/gallium/context.h"

struct umd_query {
   enum pipe_query_type type;
   struct pipe_query *pipe;
   bool building, issued;
};

/* PIPE_QUERY_GPU_FINISHED is Direct3D's event. Only stream output queries have a stream. */
bool umd_query_init(struct umd_context *context, struct umd_query *query, enum pipe_query_type type,
                    unsigned stream, struct error *error);

void umd_query_fini(struct umd_context *context, struct umd_query *query);

/* Beginning again restarts the query. */
void umd_query_begin(struct umd_context *context, struct umd_query *query);

/* Ending without a beginning measures nothing. */
void umd_query_end(struct umd_context *context, struct umd_query *query);

/*
 * Returns false unless the query has ended. It waits for the result, since a caller that polled
 * would only take a core from the rasterizer, and its calls would differ from run to run.
 */
bool umd_query_result(struct umd_context *context, struct umd_query *query,
                      union pipe_query_result *result);

/* Never waits, but keeps the rendering going, so that a caller who only polls gets an answer. */
bool umd_query_is_busy(struct umd_context *context, struct umd_query *query);
