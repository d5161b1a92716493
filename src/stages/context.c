/* SPDX-License-Identifier: MIT */

#include "stages/context.h"

#include "util/disk_cache.h"
#include "util/u_upload_mgr.h"

#include "stages/clear.h"
#include "stages/geometry/batch.h"
#include "stages/pixel/list.h"
#include "stages/screen.h"
#include "stages/strict/hooks.h"

bool
context_fail(struct context *context, const struct error *error)
{
   if (error->no_memory)
      util_debug_message(&context->debug, OUT_OF_MEMORY, "%s", error->message);
   else
      util_debug_message(&context->debug, ERROR, "%s", error->message);
   return false;
}

bool
context_no_memory(struct context *context)
{
   struct error error;

   error_no_memory(&error);
   return context_fail(context, &error);
}

static void
set_debug_callback(struct pipe_context *pipe, const struct util_debug_callback *callback)
{
   context_of(pipe)->debug = callback ? *callback : (struct util_debug_callback){0};
}

static enum pipe_reset_status
get_reset_status(struct pipe_context *pipe)
{
   return context_of(pipe)->pool.timed_out ? PIPE_GUILTY_CONTEXT_RESET : PIPE_NO_RESET;
}

/* A fence is the number of a scene, plus one so that it is never NULL. */
static void
flush(struct pipe_context *pipe, struct pipe_fence_handle **fence, unsigned flags)
{
   struct context *context = context_of(pipe);

   if (fence && flags & PIPE_FLUSH_DEFERRED && context->building->arena.used_B) {
      *fence = (struct pipe_fence_handle *)(uintptr_t)(context->building->number + 1);
      return;
   }

   /* Only one scene runs at a time, so submitting another waits for it. */
   if (!fence && flags & PIPE_FLUSH_ASYNC && !scene_has_run(context, context->running->number))
      return;

   scene_submit(context, context_caller(context));
   if (fence)
      *fence = (struct pipe_fence_handle *)(uintptr_t)(context->running->number + 1);
}

bool
context_finish_fence(struct pipe_screen *screen, struct pipe_context *unused,
                     struct pipe_fence_handle *fence, uint64_t timeout_ns)
{
   struct context *context = stages_screen(screen)->context;

   if (timeout_ns)
      scene_wait(context, (uintptr_t)fence - 1);
   return scene_has_run(context, (uintptr_t)fence - 1);
}

static void
destroy_workers(struct pool *pool)
{
   pool_stop(pool);
   for (unsigned i = 0; i < pool->count; i++) {
      batch_destroy(pool->workers[i].batch);
      free(pool->workers[i].pixels);
      scratch_fini(&pool->workers[i].pixel_memory);
      scratch_fini(&pool->workers[i].compute_memory);
   }
   pool_fini(pool);
}

static void
destroy(struct pipe_context *pipe)
{
   struct context *context = context_of(pipe);

   shader_drop_steps(context);
   blit_destroy(context);
   state_destroy(context->state);
   if (pipe->stream_uploader)
      u_upload_destroy(pipe->stream_uploader);
   if (context->pool.workers)
      destroy_workers(&context->pool);

   for (unsigned i = 0; i < ARRAY_SIZE(context->scenes); i++)
      scene_fini(&context->scenes[i]);
   strict_destroy(context->strict);
   arena_release(&context->call_memory);
   slab_store_fini(&context->slabs);
   disk_cache_destroy(context->cache);
   stages_screen(pipe->screen)->context = NULL;
   free(context);
}

static void
init_functions(struct pipe_context *pipe)
{
   pipe->destroy = destroy;
   pipe->flush = flush;
   pipe->set_debug_callback = set_debug_callback;
   pipe->get_device_reset_status = get_reset_status;

   blit_init_context(pipe);
   clear_init_context(pipe);
   compute_init_context(pipe);
   draw_init_context(pipe);
   query_init_context(pipe);
   shader_init_context(pipe);
   slots_init_context(pipe);
   state_init_context(pipe);
   stream_output_init_context(pipe);
   transfer_init_context(pipe);
}

static bool
create_workers(struct pool *pool)
{
   if (!pool_init(pool))
      return false;

   for (unsigned i = 0; i < pool->count; i++) {
      pool->workers[i].pixels = calloc(1, sizeof(struct pixel_list));
      if (!pool->workers[i].pixels)
         return false;
   }
   return true;
}

struct pipe_context *
context_create(struct pipe_screen *screen, void *priv, unsigned flags)
{
   struct context *context = stages_screen(screen)->context ? NULL : calloc(1, sizeof(*context));
   if (!context)
      return NULL;

   struct pipe_context *pipe = &context->base;
   pipe->screen = screen;
   pipe->priv = priv;
   init_functions(pipe);

   stages_screen(screen)->context = context;
   context->call_memory.store = &context->slabs;
   context->running = &context->scenes[0];
   context->building = &context->scenes[1];
   context->building->number = 1;
   context->state = state_create(true);
   pipe->stream_uploader = pipe->const_uploader = u_upload_create_default(pipe);

   if (!context->state || !pipe->stream_uploader || !create_workers(&context->pool) ||
       !scene_init(context->running, &context->slabs) ||
       !scene_init(context->building, &context->slabs) || !strict_create(context)) {
      destroy(pipe);
      return NULL;
   }
   return pipe;
}
