/* SPDX-License-Identifier: MIT */

#include "runtime/d3d10_11/queue.h"

#include <stdlib.h>

#include "runtime/d3d10_11/fence.h"
#include "runtime/desktop/desktop.h"

/* The commands up to a Flush, a Signal or a Wait. */
struct batch {
   struct batch *next;
   struct d3d11_recording recording;
   struct d3d11_fence *fence; /* of the Wait that ends it, held by the recording */
   UINT64 value;
   bool has_run, has_waiter;
};

/* The program's thread adds batches and frees them, so its objects never die on ours. */
struct d3d11_queue {
   struct d3d11_device *device;
   pthread_t thread;
   HANDLE more, reached, cancelled;

   /* Held by whoever calls the driver, and taken before the next. */
   pthread_mutex_t driver;

   pthread_mutex_t lock;
   struct batch *oldest, *pending;
   struct batch *open; /* the empty end of the list, whose commands are still the context's */
   atomic_bool ends;
};

/* What the program writes to while the dynamic resource itself must stay as it is. */
struct d3d11_shadow {
   struct d3d11_shadow *next;
   struct d3d11_resource *resource; /* held */
   bool is_mapped;
   size_t size_B;
   _Alignas(16) char data[];
};

/* Runs all that the fences allow. Returns the batch whose fence is in the way, or NULL. */
static struct batch *
advance(struct d3d11_queue *queue)
{
   for (;;) {
      pthread_mutex_lock(&queue->lock);
      struct batch *batch = queue->pending == queue->open ? NULL : queue->pending;
      pthread_mutex_unlock(&queue->lock);

      if (!batch)
         return NULL;
      if (!batch->has_run)
         d3d11_run_all(queue->device, &batch->recording);
      batch->has_run = true;
      if (batch->fence && d3d11_fence_value(batch->fence) < batch->value)
         return batch;

      pthread_mutex_lock(&queue->lock);
      queue->pending = batch->next;
      pthread_mutex_unlock(&queue->lock);
   }
}

static void *
work(void *data)
{
   struct d3d11_queue *queue = data;

   /* The first that is set counts, so all that can run does before a cancellation. */
   const HANDLE events[] = {queue->more, queue->reached, queue->cancelled};

   for (;;) {
      const bool ends = queue->ends;

      pthread_mutex_lock(&queue->driver);

      struct batch *batch = advance(queue);

      if (batch && !batch->has_waiter)
         batch->has_waiter =
            SUCCEEDED(d3d11_add_waiter("Wait", batch->fence, batch->value, queue->reached));

      /* Without memory for the waiter, look again now and then. */
      const DWORD wait_ms = batch && !batch->has_waiter ? 1 : INFINITE;

      pthread_mutex_unlock(&queue->driver);
      if ((!batch && ends) ||
          WaitForMultipleObjects(COM_COUNT(events), events, FALSE, wait_ms) == WAIT_OBJECT_0 + 2)
         return NULL;
   }
}

void
d3d11_queue_lock(struct d3d11_queue *queue)
{
   pthread_mutex_lock(&queue->driver);
   advance(queue);
}

void
d3d11_queue_unlock(struct d3d11_queue *queue)
{
   pthread_mutex_unlock(&queue->driver);
}

static void
free_batches(struct d3d11_queue *queue, const struct batch *end)
{
   while (queue->oldest != end) {
      struct batch *batch = queue->oldest;

      queue->oldest = batch->next;
      d3d11_recording_clear(&batch->recording);
      free(batch);
   }
}

static void
destroy(struct d3d11_queue *queue)
{
   const HANDLE events[] = {queue->more, queue->reached, queue->cancelled};

   for (size_t i = 0; i < COM_COUNT(events); i++) {
      if (events[i])
         CloseHandle(events[i]);
   }
   free_batches(queue, NULL);
   pthread_mutex_destroy(&queue->driver);
   pthread_mutex_destroy(&queue->lock);
   free(queue);
}

static struct d3d11_queue *
create(struct d3d11_device *device)
{
   struct d3d11_queue *queue = malloc(sizeof(*queue));

   if (!queue)
      return NULL;

   *queue = (struct d3d11_queue){
      .device = device,
      .more = CreateEventW(NULL, FALSE, FALSE, NULL),
      .reached = CreateEventW(NULL, FALSE, FALSE, NULL),
      .cancelled = CreateEventW(NULL, TRUE, FALSE, NULL),
      .driver = PTHREAD_MUTEX_INITIALIZER,
      .lock = PTHREAD_MUTEX_INITIALIZER,
   };
   queue->oldest = queue->pending = queue->open = calloc(1, sizeof(struct batch));
   if (queue->more && queue->reached && queue->cancelled && queue->open &&
       desktop_start_thread(&queue->thread, work, queue))
      return queue;

   destroy(queue);
   return NULL;
}

/* A command that could not be recorded would make the later ones go wrong. */
static void
check_memory(struct d3d11_context *context)
{
   if (context->recording.out_of_memory) {
      d3d11_device_remove(context->child.device, DXGI_ERROR_DRIVER_INTERNAL_ERROR, "Wait",
                          "the device was removed: out of memory for the commands behind a fence");
      d3d11_recording_clear(&context->recording);
   }
}

static void
close_batch(struct d3d11_context *context, struct d3d11_fence *fence, UINT64 value)
{
   struct d3d11_queue *queue = context->queue;
   struct batch *next = calloc(1, sizeof(*next));

   context->recording.out_of_memory |= !next;
   if (context->recording.out_of_memory) {
      check_memory(context);
      free(next);
      return;
   }

   pthread_mutex_lock(&queue->lock);
   *queue->open = (struct batch){next, context->recording, fence, value};
   queue->open = next;
   const struct batch *pending = queue->pending;
   pthread_mutex_unlock(&queue->lock);

   context->recording = (struct d3d11_recording){0};
   SetEvent(queue->more);
   free_batches(queue, pending);
}

HRESULT
d3d11_queue_wait(struct d3d11_context *context, struct d3d11_fence *fence, UINT64 value)
{
   if (!context->queue)
      context->queue = create(context->child.device);
   if (!context->queue)
      return com_reject(E_OUTOFMEMORY, "Wait", "out of memory or of threads");

   context->records = true;
   close_batch(context, d3d11_keep(context, fence), value);
   return S_OK;
}

void
d3d11_postpone(struct d3d11_context *context, const struct d3d11_command *command)
{
   d3d11_record(&context->recording, command);
   if (context->queue && (command->op == D3D11_OP_Flush || command->op == D3D11_OP_Signal))
      close_batch(context, NULL, 0);
}

static void
free_shadows(struct d3d11_context *context, bool mapped_too)
{
   for (struct d3d11_shadow **link = &context->shadows, *each; (each = *link);) {
      if (each->is_mapped && !mapped_too) {
         link = &each->next;
      } else {
         *link = each->next;
         com_drop(&each->resource->child.object);
         free(each);
      }
   }
}

static void
stop(struct d3d11_context *context)
{
   struct d3d11_queue *queue = context->queue;

   queue->ends = true;
   SetEvent(queue->more);
   pthread_join(queue->thread, NULL);

   context->queue = NULL;
   context->records = false;
   destroy(queue);
}

void
d3d11_catch_up(struct d3d11_context *context)
{
   COM_LOCKED(&context->lock);

   if (!context->queue)
      return;

   stop(context);
   check_memory(context);
   d3d11_run_all(context->child.device, &context->recording);
   d3d11_recording_clear(&context->recording);
   free_shadows(context, false);
}

void
d3d11_queue_cancel(struct d3d11_context *context)
{
   if (context->queue) {
      SetEvent(context->queue->cancelled);
      stop(context);
   }
   free_shadows(context, true);
}

bool
d3d11_is_stalled(struct d3d11_context *context)
{
   struct d3d11_queue *queue = context->queue;

   if (!queue)
      return false;

   pthread_mutex_lock(&queue->lock);
   const struct batch *batch = queue->pending;
   while (batch != queue->open &&
          (!batch->fence || d3d11_fence_value(batch->fence) >= batch->value))
      batch = batch->next;
   const bool is_stalled = batch != queue->open;
   pthread_mutex_unlock(&queue->lock);

   if (!is_stalled)
      d3d11_catch_up(context);
   return is_stalled;
}

static bool
recording_names(const struct d3d11_recording *recording, const struct d3d11_child *child)
{
   for (size_t i = 0; i < recording->held_count; i++) {
      if (recording->held[i] == &child->object)
         return true;
   }
   for (const struct d3d11_recorded *each = recording->first; each; each = each->next) {
      if (each->command.op == D3D11_OP_ExecuteCommandList &&
          recording_names(&each->command.ExecuteCommandList.list->recording, child))
         return true;
   }
   return false;
}

bool
d3d11_holds_back(struct d3d11_context *context, const struct d3d11_child *child)
{
   if (!d3d11_is_stalled(context))
      return false;

   D3D11_BORROW_DRIVER(context);

   for (const struct batch *batch = borrowed->pending; batch != borrowed->open;
        batch = batch->next) {
      if (!batch->has_run && recording_names(&batch->recording, child))
         return true;
   }
   return recording_names(&context->recording, child);
}

/* Draws use a default resource through its bindings, which no command need name. */
static bool
map_must_wait(struct d3d11_context *context, const struct d3d11_resource *resource)
{
   return resource->desc.usage == D3D11_USAGE_DEFAULT ||
          (resource->desc.usage == D3D11_USAGE_STAGING &&
           d3d11_holds_back(context, &resource->child));
}

static struct d3d11_shadow *
find_shadow(const struct d3d11_context *context, const struct d3d11_resource *resource)
{
   struct d3d11_shadow *shadow = context->shadows;

   while (shadow && shadow->resource != resource)
      shadow = shadow->next;
   return shadow;
}

bool
d3d11_queue_map(struct d3d11_context *context, struct d3d11_resource *resource, D3D11_MAP type,
                UINT flags, D3D11_MAPPED_SUBRESOURCE *mapped, HRESULT *result)
{
   const bool is_stalled = d3d11_is_stalled(context);
   struct d3d11_shadow *shadow = find_shadow(context, resource);
   struct format_image image;

   if (!shadow && !is_stalled)
      return false;
   if (!shadow && type != D3D11_MAP_WRITE_DISCARD) {
      if (!map_must_wait(context, resource))
         return false;
      *result = DXGI_ERROR_WAS_STILL_DRAWING;
      if (flags & D3D11_MAP_FLAG_DO_NOT_WAIT)
         return true;
      d3d11_catch_up(context);
      return false;
   }

   d3d11_resource_image(resource, 0, NULL, &image);

   const size_t size_B = format_image_pack(&image);

   if (!shadow) {
      *result = E_OUTOFMEMORY;
      shadow = calloc(1, sizeof(*shadow) + size_B);
      if (!shadow)
         return true;
      *shadow = (struct d3d11_shadow){context->shadows, resource, .size_B = size_B};
      context->shadows = shadow;
      com_hold(&resource->child.object);
   }
   shadow->is_mapped = true;
   *mapped = (D3D11_MAPPED_SUBRESOURCE){shadow->data, image.row_pitch_B, image.slice_pitch_B};
   *result = S_OK;
   return true;
}

bool
d3d11_queue_unmap(struct d3d11_context *context, struct d3d11_resource *resource)
{
   struct d3d11_shadow *shadow = find_shadow(context, resource);

   if (!shadow)
      return false;

   D3D11_SUBMIT(context, Map, .resource = d3d11_keep(context, resource),
                .data = (char *)d3d11_keep_data(context, shadow->data, shadow->size_B));
   shadow->is_mapped = false;
   if (!context->queue)
      free_shadows(context, false);
   return true;
}
