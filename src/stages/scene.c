/* SPDX-License-Identifier: MIT */

#include "stages/scene.h"

#include "util/os_time.h"
#include "util/u_inlines.h"

#include "stages/clear.h"
#include "stages/context.h"
#include "stages/pixel/list.h"

/* Beyond this, what geometry wrote has left the caches before its pixels are drawn. */
#define FULL_SCENE_B ((size_t)4 << 20)

/* Waking a thread costs as much as some ten small draws. */
#define WORTHWHILE_SCENE_B ((size_t)512 << 10)
#define WORTHWHILE_DRAWS   256

struct held_resource {
   struct held_resource *next;
   struct pipe_resource *resource;
};

static void
run_tile(struct scene *scene, struct worker *worker, unsigned number)
{
   const unsigned tile = scene->tiles[number];
   const unsigned x = tile % TILES_A_ROW * TILE_PX, y = tile / TILES_A_ROW * TILE_PX;
   const struct rect area = {x, y, x + TILE_PX, y + TILE_PX};
   struct pixel_list *list = worker->pixels;

   list_begin(list, (struct turn){worker, scene->ordered ? &scene->turns : NULL, number});
   for (const struct command *command = scene->bins[tile].first; command; command = command->next) {
      if (worker->pool->timed_out)
         break;
      if (command->primitives) {
         list_draw(list, command, area);
      } else {
         list_run(list, false);
         clear_tile(command->clear, area);
      }
   }
   list_run(list, true);
   turn_end(&list->turn);
}

static bool
work(struct job *job, struct worker *worker)
{
   struct scene *scene = container_of(job, struct scene, job);
   const unsigned number = scene->taken++;

   if (number < scene->tile_count)
      run_tile(scene, worker, number);
   else if (scene->marks)
      scene->ended_ns = os_time_get_nano();
   return number < scene->tile_count;
}

bool
scene_init(struct scene *scene, struct slab_store *store)
{
   scene->job.work = work;
   scene->arena.store = store;
   scene->bins = calloc(MAX_TILES, sizeof(*scene->bins));
   scene->tiles = calloc(MAX_TILES, sizeof(*scene->tiles));
   return scene->bins && scene->tiles;
}

void
scene_fini(struct scene *scene)
{
   arena_release(&scene->arena);
   free(scene->bins);
   free(scene->tiles);
}

bool
scene_hold(struct scene *scene, struct pipe_resource *resource, enum scene_access access)
{
   struct stages_resource *ours = stages_resource(resource);

   if (scene_last_use(resource, true) != scene->number) {
      struct held_resource *held = arena_allocate(&scene->arena, sizeof(*held));
      if (!held)
         return false;

      *held = (struct held_resource){scene->resources};
      pipe_resource_reference(&held->resource, resource);
      scene->resources = held;
   }
   if (access & SCENE_READS)
      ours->read_in = scene->number;
   if (access & SCENE_WRITES)
      ours->written_in = scene->number;
   return true;
}

static void
retire(struct context *context, struct worker *worker)
{
   struct scene *scene = context->running;

   if (context->scenes_run == scene->number)
      return;

   pool_finish(worker, POOL_BACKGROUND, &scene->job);
   query_collect(context, scene);
   for (struct held_resource *held = scene->resources; held; held = held->next)
      pipe_resource_reference(&held->resource, NULL);
   for (unsigned i = 0; i < scene->tile_count; i++)
      scene->bins[scene->tiles[i]] = (struct bin){0};

   arena_rewind(&scene->arena);
   *scene = (struct scene){{work}, scene->number, scene->arena, scene->bins, scene->tiles};
   context->scenes_run = scene->number;
}

/* Whoever is about to wait for a single tile had better run it itself. */
static void
submit(struct context *context, struct worker *worker, bool waits)
{
   struct scene *scene = context->building;

   retire(context, worker);
   context->building = context->running;
   context->building->number = scene->number + 1;
   context->running = scene;
   pool_offer(&context->pool, POOL_BACKGROUND, &scene->job, scene->tile_count > waits);
}

void
scene_submit(struct context *context, struct worker *worker)
{
   if (context->building->arena.used_B)
      submit(context, worker, false);
   if (context->pool.count == 1)
      retire(context, worker);
}

void
scene_submit_if_full(struct context *context, struct worker *worker)
{
   if (context->building->arena.used_B >= FULL_SCENE_B)
      scene_submit(context, worker);
}

void
scene_submit_if_idle(struct context *context)
{
   const struct scene *scene = context->building;

   if ((scene->arena.used_B >= WORTHWHILE_SCENE_B || scene->draw_count >= WORTHWHILE_DRAWS) &&
       scene_has_run(context, context->running->number))
      scene_submit(context, context_caller(context));
}

bool
scene_has_run(struct context *context, uint64_t number)
{
   if (number > context->scenes_run &&
       pool_is_done(&context->pool, POOL_BACKGROUND, &context->running->job))
      retire(context, context_caller(context));
   return number <= context->scenes_run;
}

void
scene_wait(struct context *context, uint64_t number)
{
   if (number <= context->scenes_run)
      return;

   if (number == context->building->number)
      submit(context, context_caller(context), true);
   retire(context, context_caller(context));
}

void
scene_wait_for_all(struct context *context)
{
   scene_wait(context,
              (context->building->arena.used_B ? context->building : context->running)->number);
}
