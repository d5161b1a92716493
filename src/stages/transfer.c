/* SPDX-License-Identifier: MIT */

/* The CPU's access to resources. A mapping is the resource's own memory, at its first sample. */

#include <fenv.h>

#include "util/format/u_format.h"
#include "util/u_surface.h"
#include "util/u_transfer.h"

#include "stages/clear.h"
#include "stages/context.h"
#include "stages/stages.h"
#include "stages/tiles/access.h"
#include "stages/tiles/transfer.h"

/* A larger copy is faster in whole rows than in tiles. */
#define MAX_QUEUED_TEXELS (1 << 17)

static void *
map(struct pipe_context *pipe, struct pipe_resource *resource, unsigned level, unsigned usage,
    const struct pipe_box *box, struct pipe_transfer **out)
{
   struct context *context = context_of(pipe);
   const struct stages_resource *ours = stages_resource(resource);
   const uint64_t scene =
      usage & PIPE_MAP_UNSYNCHRONIZED ? 0 : scene_last_use(resource, usage & PIPE_MAP_WRITE);

   if (ours->tiling)
      return tiled_map(pipe, resource, level, usage, box, out);
   if (usage & PIPE_MAP_DONTBLOCK && !scene_has_run(context, scene))
      return NULL;

   *out = malloc(sizeof(**out));
   if (!*out)
      return NULL;

   scene_wait(context, scene);
   **out = (struct pipe_transfer){
      .resource = resource,
      .level = level,
      .usage = usage,
      .box = *box,
      .stride = ours->row_B[level],
      .layer_stride = ours->image_B[level],
   };
   return resource_address(ours, level, box, 0);
}

static void
unmap(struct pipe_context *pipe, struct pipe_transfer *transfer)
{
   if (tiling_of(transfer->resource))
      tiled_unmap(transfer);
   free(transfer);
}

/* Draws use targets in the background too, so every other access to them waits for the scene. */
bool
stages_queues_copy(const struct pipe_resource *to, const struct pipe_resource *from,
                   const struct pipe_box *box)
{
   const size_t texels = (size_t)box->width * box->height;

   return to != from && to->bind & from->bind & PIPE_BIND_RENDER_TARGET &&
          to->target != PIPE_BUFFER && to->nr_samples <= 1 && box->depth == 1 && texels &&
          texels <= MAX_QUEUED_TEXELS && to->format == from->format &&
          util_format_get_blockwidth(to->format) == 1 && stages_resource((void *)to)->allocation &&
          stages_resource((void *)from)->allocation;
}

/* Every sample, between resources that have as many, and texels of one size. */
static void
copy_region(struct pipe_context *pipe, struct pipe_resource *to, unsigned to_level, unsigned x,
            unsigned y, unsigned z, struct pipe_resource *from, unsigned from_level,
            const struct pipe_box *box)
{
   const struct stages_resource *destination = stages_resource(to), *source = stages_resource(from);
   const struct pipe_box origin = {.x = x, .y = y, .z = z};

   if (destination->tiling || source->tiling) {
      scene_wait_for_all(context_of(pipe));
      if (!tiles_copy(to, to_level, &origin, from, from_level, box))
         context_no_memory(context_of(pipe));
      return;
   }

   if (stages_queues_copy(to, from, box)) {
      const struct jit_target target = {
         resource_address(destination, to_level, &(struct pipe_box){.z = z}, 0),
         destination->row_B[to_level]};

      clear_queue_copy(context_of(pipe), to, target,
                       (struct rect){x, y, x + box->width, y + box->height}, from,
                       (struct jit_target){resource_address(source, from_level, box, 0),
                                           source->row_B[from_level]});
      return;
   }

   scene_wait(context_of(pipe), MAX2(scene_last_use(to, true), scene_last_use(from, false)));
   for (unsigned sample = 0; sample < resource_samples(to); sample++) {
      util_copy_box(resource_address(destination, to_level, &origin, sample), from->format,
                    destination->row_B[to_level], destination->image_B[to_level], 0, 0, 0,
                    box->width, box->height, box->depth,
                    resource_address(source, from_level, box, sample), source->row_B[from_level],
                    source->image_B[from_level], 0, 0, 0);
   }
}

struct shared_work {
   struct job job;
   void (*function)(void *data, unsigned piece, void *scratch);
   void *data;
   unsigned count;
   atomic_uint taken;
};

static bool
work(struct job *job, struct worker *worker)
{
   struct shared_work *shared = container_of(job, struct shared_work, job);
   fenv_t drawing;

   fegetenv(&drawing);
   fesetenv(FE_DFL_ENV);
   for (unsigned piece; (piece = shared->taken++) < shared->count;)
      shared->function(shared->data, piece, worker->compute_memory.data);
   fesetenv(&drawing);
   return false;
}

bool
stages_share(struct pipe_context *pipe, unsigned count, size_t scratch_B,
             void (*function)(void *data, unsigned piece, void *scratch), void *data)
{
   struct context *context = context_of(pipe);
   struct shared_work shared = {{work}, function, data, count};

   for (unsigned i = 0; i < context->pool.count && scratch_B; i++) {
      if (!scratch_reserve(&context->pool.workers[i].compute_memory, scratch_B))
         return false;
   }
   pool_offer(&context->pool, POOL_FOREGROUND, &shared.job, count > 1);
   pool_finish(context_caller(context), POOL_FOREGROUND, &shared.job);
   return true;
}

void
transfer_init_context(struct pipe_context *pipe)
{
   pipe->buffer_map = pipe->texture_map = map;
   pipe->buffer_unmap = pipe->texture_unmap = unmap;
   pipe->transfer_flush_region = u_default_transfer_flush_region;
   pipe->buffer_subdata = u_default_buffer_subdata;
   pipe->texture_subdata = u_default_texture_subdata;
   pipe->resource_copy_region = copy_region;
}
