/* SPDX-License-Identifier: MIT */

#include "stages/query.h"

#include "util/os_time.h"

#include "stages/context.h"

struct query_point {
   struct counts counts;
   int64_t time_ns;
};

struct pipe_query {
   enum pipe_query_type type;
   unsigned stream;
   struct query_point begin, end;
   uint64_t scene; /* that completes both */
};

static struct query_mark *
add_mark(struct scene *scene, struct query_point *point)
{
   struct query_mark *mark = arena_allocate(&scene->arena, sizeof(*mark));

   if (mark) {
      *mark = (struct query_mark){.point = point};
      *(scene->last_mark ? &scene->last_mark->next : &scene->marks) = mark;
      scene->last_mark = mark;
   }
   return mark;
}

struct query_mark *
query_open_mark(struct scene *scene)
{
   return scene->last_mark && !scene->last_mark->point ? scene->last_mark : add_mark(scene, NULL);
}

static void
complete(struct query_point *point, const struct counts *counts, int64_t time_ns)
{
   point->counts.samples = counts->samples;
   point->counts.pipeline.ps_invocations = counts->pipeline.ps_invocations;
   point->time_ns = time_ns;
}

void
query_collect(struct context *context, const struct scene *scene)
{
   for (const struct query_mark *mark = scene->marks; mark; mark = mark->next) {
      context->counts.samples += mark->samples;
      context->counts.pipeline.ps_invocations += mark->invocations;
      if (mark->point)
         complete(mark->point, &context->counts, scene->ended_ns);
   }
}

static bool
counts_pixels(enum pipe_query_type type)
{
   return type == PIPE_QUERY_OCCLUSION_COUNTER || type == PIPE_QUERY_OCCLUSION_PREDICATE ||
          type == PIPE_QUERY_PIPELINE_STATISTICS;
}

static void
take_point(struct context *context, struct pipe_query *query, struct query_point *point)
{
   point->counts = context->counts;
   if (!counts_pixels(query->type) && query->type != PIPE_QUERY_TIMESTAMP &&
       query->type != PIPE_QUERY_GPU_FINISHED)
      return;

   context->state->dirty |= DIRTY_COUNTS;
   if (add_mark(context->building, point)) {
      query->scene = context->building->number;
   } else {
      scene_wait_for_all(context);
      complete(point, &context->counts, os_time_get_nano());
   }
}

static bool
begin_query(struct pipe_context *pipe, struct pipe_query *query)
{
   struct context *context = context_of(pipe);

   context->pixel_queries += counts_pixels(query->type);
   take_point(context, query, &query->begin);
   return true;
}

static bool
end_query(struct pipe_context *pipe, struct pipe_query *query)
{
   struct context *context = context_of(pipe);

   context->pixel_queries -= counts_pixels(query->type);
   take_point(context, query, &query->end);

   /* A scene's end is the only time that is known. */
   if (query->type == PIPE_QUERY_TIMESTAMP && context->building->tile_count)
      scene_submit(context, context_caller(context));
   scene_submit_if_full(context, context_caller(context));
   return true;
}

static struct pipe_query_data_so_statistics
streamed(const struct pipe_query *query, unsigned stream)
{
   const struct pipe_query_data_so_statistics *begin = &query->begin.counts.streams[stream];
   const struct pipe_query_data_so_statistics *end = &query->end.counts.streams[stream];

   return (struct pipe_query_data_so_statistics){
      end->num_primitives_written - begin->num_primitives_written,
      end->primitives_storage_needed - begin->primitives_storage_needed,
   };
}

static bool
overflowed(const struct pipe_query *query, unsigned stream)
{
   return streamed(query, stream).num_primitives_written !=
          streamed(query, stream).primitives_storage_needed;
}

static bool
get_query_result(struct pipe_context *pipe, struct pipe_query *query, bool wait,
                 union pipe_query_result *result)
{
   const struct counts *begin = &query->begin.counts, *end = &query->end.counts;

   if (!wait && !scene_has_run(context_of(pipe), query->scene))
      return false;

   scene_wait(context_of(pipe), query->scene);
   memset(result, 0, sizeof(*result));
   switch (query->type) {
   case PIPE_QUERY_OCCLUSION_COUNTER:
      result->u64 = end->samples - begin->samples;
      break;
   case PIPE_QUERY_OCCLUSION_PREDICATE:
      result->b = end->samples != begin->samples;
      break;
   case PIPE_QUERY_PIPELINE_STATISTICS:
      for (unsigned i = 0; i < ARRAY_SIZE(end->pipeline.counters); i++)
         result->pipeline_statistics.counters[i] =
            end->pipeline.counters[i] - begin->pipeline.counters[i];
      break;
   case PIPE_QUERY_SO_STATISTICS:
      result->so_statistics = streamed(query, query->stream);
      break;
   case PIPE_QUERY_SO_OVERFLOW_PREDICATE:
      result->b = overflowed(query, query->stream);
      break;
   case PIPE_QUERY_SO_OVERFLOW_ANY_PREDICATE:
      for (unsigned stream = 0; stream < PIPE_MAX_VERTEX_STREAMS; stream++)
         result->b |= overflowed(query, stream);
      break;
   case PIPE_QUERY_TIMESTAMP:
      result->u64 = query->end.time_ns;
      break;
   case PIPE_QUERY_TIMESTAMP_DISJOINT:
      result->timestamp_disjoint.frequency = 1000000000;
      break;
   default:
      result->b = true;
      break;
   }
   return true;
}

static struct pipe_query *
create_query(struct pipe_context *pipe, unsigned type, unsigned stream)
{
   struct pipe_query *query = calloc(1, sizeof(*query));

   if (query)
      *query = (struct pipe_query){type, stream};
   return query;
}

static void
destroy_query(struct pipe_context *pipe, struct pipe_query *query)
{
   scene_wait(context_of(pipe), query->scene);
   free(query);
}

void
query_init_context(struct pipe_context *pipe)
{
   pipe->create_query = create_query;
   pipe->destroy_query = destroy_query;
   pipe->begin_query = begin_query;
   pipe->end_query = end_query;
   pipe->get_query_result = get_query_result;
}
