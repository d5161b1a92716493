/* SPDX-License-Identifier: MIT */

#include "umd/gallium/query.h"

/* LP_MAX_ACTIVE_BINNED_QUERIES: beyond it llvmpipe silently counts nothing. */
#define MAX_RUNNING_QUERIES 64

static bool
has_beginning(const struct umd_query *query)
{
   return query->type != PIPE_QUERY_GPU_FINISHED && query->type != PIPE_QUERY_TIMESTAMP;
}

bool
umd_query_init(struct umd_context *context, struct umd_query *query, enum pipe_query_type type,
               unsigned stream, struct error *error)
{
   *query = (struct umd_query){type, context->pipe->create_query(context->pipe, type, stream)};
   return query->pipe || error_set(error, "out of memory for a query");
}

void
umd_query_fini(struct umd_context *context, struct umd_query *query)
{
   if (query->building)
      umd_query_end(context, query);

   context->pipe->destroy_query(context->pipe, query->pipe);
   query->pipe = NULL;
}

static void
begin(struct umd_context *context, struct umd_query *query)
{
   union pipe_query_result result;

   /* llvmpipe resets the counters without waiting for threads that still write to them. */
   umd_query_result(context, query, &result);

   context->pipe->begin_query(context->pipe, query->pipe);
   context->running_queries++;
   query->building = true;
   query->issued = false;
}

bool
umd_query_begin(struct umd_context *context, struct umd_query *query, struct error *error)
{
   if (!has_beginning(query))
      return true;

   if (query->building)
      umd_query_end(context, query);
   if (context->running_queries >= MAX_RUNNING_QUERIES)
      return error_set(error, "more than %u queries would run at once", MAX_RUNNING_QUERIES);

   begin(context, query);
   return true;
}

void
umd_query_end(struct umd_context *context, struct umd_query *query)
{
   if (has_beginning(query)) {
      if (!query->building)
         begin(context, query);
      context->running_queries--;
   }

   context->pipe->end_query(context->pipe, query->pipe);
   query->building = false;
   query->issued = true;
}

bool
umd_query_result(struct umd_context *context, struct umd_query *query,
                 union pipe_query_result *result)
{
   return query->issued &&
          context->pipe->get_query_result(context->pipe, query->pipe, true, result);
}
