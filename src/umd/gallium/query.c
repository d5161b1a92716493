/* SPDX-License-Identifier: MIT */

#include "umd/gallium/query.h"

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

void
umd_query_begin(struct umd_context *context, struct umd_query *query)
{
   if (!has_beginning(query))
      return;

   if (query->building)
      umd_query_end(context, query);
   context->pipe->begin_query(context->pipe, query->pipe);
   query->building = true;
   query->issued = false;
}

void
umd_query_end(struct umd_context *context, struct umd_query *query)
{
   if (!query->building)
      umd_query_begin(context, query);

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

bool
umd_query_is_busy(struct umd_context *context, struct umd_query *query)
{
   union pipe_query_result result;

   if (!query->issued ||
       context->pipe->get_query_result(context->pipe, query->pipe, false, &result))
      return false;

   umd_context_flush_if_idle(context);
   return !context->pipe->get_query_result(context->pipe, query->pipe, false, &result);
}
