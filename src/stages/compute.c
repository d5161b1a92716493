/* SPDX-License-Identifier: MIT */

/* Dispatches. One thread runs a whole group, a stretch between two barriers at a time. */

#include "stages/bindings.h"
#include "stages/context.h"
#include "stages/turn.h"

/* A piece of work has about this many threads, unless that would leave a worker without any. */
#define THREADS_PER_PIECE 4096
#define PIECES_PER_WORKER 8

struct dispatch {
   struct job job;
   const struct jit_shader_info *info;
   struct jit_code *code;
   struct jit_bindings bindings;
   const unsigned *grid;
   unsigned threads;

   uint64_t groups, groups_per_piece;
   _Atomic uint64_t taken, turns;
};

static size_t
frames_offset_B(const struct dispatch *dispatch)
{
   return align(dispatch->info->shared_B + 1, 64);
}

static void
run_group(struct dispatch *dispatch, struct worker *worker, uint64_t group)
{
   const unsigned *grid = dispatch->grid;
   struct turn turn = {worker, dispatch->info->ordered ? &dispatch->turns : NULL, group};
   struct jit_compute_call call = {
      .base = {dispatch->bindings, &worker->jit, dispatch->threads,
               .frames = worker->compute_memory.data + frames_offset_B(dispatch),
               .frame_B = dispatch->info->pauses ? dispatch->code->frame_B : 0},
      .group = {group % grid[0], group / grid[0] % grid[1], group / grid[0] / grid[1]},
      .shared = worker->compute_memory.data,
   };

   memset(call.shared, 0, dispatch->info->shared_B);
   turn_run_shader(&turn, dispatch->code, &call.base, true);
   turn_end(&turn);
}

static bool
work(struct job *job, struct worker *worker)
{
   struct dispatch *dispatch = container_of(job, struct dispatch, job);

   if (worker->pool->timed_out)
      return false;

   const uint64_t first = atomic_fetch_add(&dispatch->taken, dispatch->groups_per_piece);

   for (uint64_t i = first; i < MIN2(first + dispatch->groups_per_piece, dispatch->groups); i++)
      run_group(dispatch, worker, i);
   return first < dispatch->groups;
}

static bool
reserve_memory(struct pool *pool, const struct dispatch *dispatch)
{
   const size_t frames = dispatch->info->pauses ? DIV_ROUND_UP(dispatch->threads, JIT_LANES) : 1;

   for (unsigned i = 0; i < pool->count; i++) {
      if (!scratch_reserve(&pool->workers[i].compute_memory,
                           frames_offset_B(dispatch) + frames * dispatch->code->frame_B))
         return false;
   }
   return true;
}

static void
launch_grid(struct pipe_context *pipe, const struct pipe_grid_info *grid)
{
   struct context *context = context_of(pipe);
   struct stage *stage = &context->state->stages[PIPE_SHADER_COMPUTE];
   const struct jit_shader_info *info = stage_info(stage);
   struct dispatch dispatch = {
      .job.work = work,
      .info = info,
      .grid = grid->grid,
      .threads = info->group_size[0] * info->group_size[1] * info->group_size[2],
      .groups = (uint64_t)grid->grid[0] * grid->grid[1] * grid->grid[2],
   };

   arena_rewind(&context->call_memory);
   if (!bindings_prepare(context, stage, &dispatch.bindings))
      return;

   dispatch.code = stage->code;
   if (!reserve_memory(&context->pool, &dispatch)) {
      context_no_memory(context);
      return;
   }

   const uint64_t share = dispatch.groups / context->pool.count / PIECES_PER_WORKER;
   dispatch.groups_per_piece =
      info->ordered ? 1 : CLAMP(share, 1, THREADS_PER_PIECE / dispatch.threads);
   context->counts.pipeline.cs_invocations += dispatch.groups * dispatch.threads;

   pool_offer(&context->pool, POOL_FOREGROUND, &dispatch.job, dispatch.groups > 1);
   pool_finish(context_caller(context), POOL_FOREGROUND, &dispatch.job);
}

void
compute_init_context(struct pipe_context *pipe)
{
   pipe->launch_grid = launch_grid;
}
