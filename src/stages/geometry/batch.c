/* SPDX-License-Identifier: MIT */

#include "stages/geometry/batch.h"

/* So many batches may be done while an earlier one is not. */
#define QUEUE_LENGTH 32

struct queue {
   struct job job;
   struct context *context;
   atomic_bool failed;

   simple_mtx_t lock;
   struct cursor cursor;
   uint64_t taken;
   bool is_retiring;
   bool is_done[QUEUE_LENGTH];

   _Atomic uint64_t retired;
   struct binned waiting[QUEUE_LENGTH];
};

void *
batch_reserve(struct batch *batch, struct scratch *scratch, size_t size_B)
{
   void *memory = scratch_reserve(scratch, size_B);

   batch->failed |= !memory;
   return memory;
}

static void
add_counts(struct counts *sum, const struct counts *part)
{
   for (unsigned i = 0; i < ARRAY_SIZE(sum->pipeline.counters); i++)
      sum->pipeline.counters[i] += part->pipeline.counters[i];
   for (unsigned i = 0; i < ARRAY_SIZE(sum->streams); i++) {
      sum->streams[i].num_primitives_written += part->streams[i].num_primitives_written;
      sum->streams[i].primitives_storage_needed += part->streams[i].primitives_storage_needed;
   }
}

/* Only one thread is here at a time. Fails for lack of memory. */
static bool
join_scene(struct context *context, struct worker *worker, struct binned *binned)
{
   const bool has_commands = binned->first;
   const struct pixel_draw *draw = has_commands ? pixels_record(context) : NULL;

   for (struct command *command = binned->first, *next; draw && command; command = next) {
      next = command->next;
      command->draw = draw;
      scene_append(context->building, command);
   }
   if (context->state->is_counted)
      add_counts(&context->counts, &binned->counts);

   arena_adopt(&context->building->arena, &binned->arena);
   *binned = (struct binned){0};
   scene_submit_if_full(context, worker);

   /* The draw's pixels must not run beside the rest of its geometry. */
   if (context->draw.is_serial)
      scene_wait(context, context->running->number);
   return draw || !has_commands;
}

void
batch_take_turn(struct batch *batch)
{
   if (batch->queue)
      pool_wait_for(batch->worker, &batch->queue->retired, batch->number, true);
}

void
batch_hand_over(struct batch *batch)
{
   bin_end_group(batch);
   batch_take_turn(batch);
   batch->binned.arena = arena_shed(&batch->arena);
   batch->failed |= !join_scene(batch->context, batch->worker, &batch->binned);
}

static void
run(struct batch *batch, struct cursor cursor)
{
   const struct draw *draw = batch->draw;

   assembler_run(&draw->assembler, &cursor, &batch->assembly);
   batch->binned.counts.pipeline.ia_vertices = batch->assembly.consumed;
   batch->binned.counts.pipeline.ia_primitives = batch->assembly.primitive_count;

   batch->failed = false;
   if (batch->assembly.primitive_count && batch_reserve(batch, &batch->frame, draw->frame_B))
      shade_vertices(batch);
   bin_end_group(batch);
   batch->binned.arena = arena_shed(&batch->arena);
}

/* Whoever finds the next batch done takes it into the scene, so no thread waits for another. */
static void
retire(struct queue *queue, struct batch *batch)
{
   queue->waiting[batch->number % QUEUE_LENGTH] = batch->binned;
   batch->binned = (struct binned){0};

   simple_mtx_lock(&queue->lock);
   queue->is_done[batch->number % QUEUE_LENGTH] = true;
   while (!queue->is_retiring && queue->is_done[queue->retired % QUEUE_LENGTH]) {
      const uint64_t number = queue->retired;

      queue->is_done[number % QUEUE_LENGTH] = false;
      queue->is_retiring = true;
      simple_mtx_unlock(&queue->lock);

      if (!join_scene(queue->context, batch->worker, &queue->waiting[number % QUEUE_LENGTH]))
         queue->failed = true;
      pool_advance(batch->worker->pool, &queue->retired, number + 1);

      simple_mtx_lock(&queue->lock);
      queue->is_retiring = false;
   }
   simple_mtx_unlock(&queue->lock);
}

static bool
work(struct job *job, struct worker *worker)
{
   struct queue *queue = container_of(job, struct queue, job);
   struct batch *batch = worker->batch;

   simple_mtx_lock(&queue->lock);
   const struct cursor cursor = queue->cursor;
   const bool takes = !assembler_is_at_end(&batch->draw->assembler, &cursor) && !queue->failed &&
                      !worker->pool->timed_out;
   if (takes) {
      batch->number = queue->taken++;
      assembler_skip(&batch->draw->assembler, &queue->cursor);
   }
   simple_mtx_unlock(&queue->lock);

   if (!takes)
      return false;
   if (batch->number >= QUEUE_LENGTH)
      pool_wait_for(worker, &queue->retired, batch->number - QUEUE_LENGTH + 1, true);

   batch->queue = queue;
   run(batch, cursor);
   if (batch->failed)
      queue->failed = true;
   retire(queue, batch);
   return true;
}

static bool
create_batches(struct context *context, unsigned count)
{
   for (struct worker *worker = context->pool.workers; worker < context->pool.workers + count;
        worker++) {
      if (worker->batch)
         continue;

      worker->batch = calloc(1, sizeof(*worker->batch));
      if (!worker->batch)
         return false;

      worker->batch->context = context;
      worker->batch->draw = &context->draw;
      worker->batch->worker = worker;
      worker->batch->arena.store = &context->slabs;
   }
   return true;
}

static bool
run_many(struct context *context)
{
   struct queue queue = {.job.work = work, .context = context, .lock = SIMPLE_MTX_INITIALIZER};

   pool_offer(&context->pool, POOL_FOREGROUND, &queue.job, true);
   pool_finish(context_caller(context), POOL_FOREGROUND, &queue.job);
   return !queue.failed;
}

static bool
run_one(struct context *context, struct cursor cursor)
{
   struct batch *batch = context_caller(context)->batch;
   const unsigned float_mode = util_fpstate_get();

   batch->queue = NULL;
   util_fpstate_set_denorms_to_zero(float_mode);
   run(batch, cursor);
   util_fpstate_set(float_mode);
   return join_scene(context, batch->worker, &batch->binned) && !batch->failed;
}

static bool
run_each(struct context *context)
{
   const struct assembler *assembler = &context->draw.assembler;

   for (struct cursor cursor = {0};
        !assembler_is_at_end(assembler, &cursor) && !context->pool.timed_out;
        assembler_skip(assembler, &cursor)) {
      if (!run_one(context, cursor))
         return false;
   }
   return true;
}

void
batch_run_all(struct context *context)
{
   const struct assembler *assembler = &context->draw.assembler;
   const bool is_small =
      (uint64_t)assembler->count * assembler->instances <= assembler->batch_vertices;

   if (!create_batches(context, is_small ? 1 : context->pool.count) ||
       !(is_small                  ? run_one(context, (struct cursor){0})
         : context->draw.is_serial ? run_each(context)
                                   : run_many(context)))
      context_no_memory(context);
}

void
batch_destroy(struct batch *batch)
{
   if (!batch)
      return;

   for (unsigned i = 0; i < ARRAY_SIZE(batch->outputs); i++)
      scratch_fini(&batch->outputs[i]);
   scratch_fini(&batch->inputs);
   scratch_fini(&batch->frame);
   scratch_fini(&batch->emitted_indices);
   scratch_fini(&batch->outcodes);
   arena_release(&batch->arena);
   tessellator_destroy(batch->tessellator);
   free(batch);
}
