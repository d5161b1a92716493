/* SPDX-License-Identifier: MIT */

#include "umd/gallium/context.h"

#include "cso_cache/cso_context.h"
#include "util/os_time.h"
#include "util/u_debug.h"
#include "util/u_inlines.h"
#include "vgpu/vgpu.h"

#define MAX_RETIRED_B (4 << 20)

static void PRINTFLIKE(4, 0) note_failure(void *data, unsigned *id, enum util_debug_type type,
                                          const char *format, va_list args)
{
   struct umd_context *context = data;

   vsnprintf(context->failure.message, sizeof(context->failure.message), format, args);
   context->failure.no_memory = type == UTIL_DEBUG_TYPE_OUT_OF_MEMORY;
   context->has_failed = true;
}

bool
umd_context_check(struct umd_context *context, struct error *error)
{
   if (!context->has_failed)
      return true;

   *error = context->failure;
   context->has_failed = false;
   return false;
}

bool
umd_context_init(struct umd_context *context, struct error *error)
{
   if (!vgpu_can_compile(error))
      return false;

   *context = (struct umd_context){.screen = vgpu_create_for_direct3d()};
   if (!context->screen)
      return error_set(error, "out of memory for the virtual GPU");

   context->pipe = context->screen->context_create(context->screen, NULL, 0);
   if (!context->pipe)
      goto fail_screen;

   context->strict = vgpu_strict(context->pipe);
   context->cso = cso_create_context(context->pipe, CSO_NO_VBUF);
   if (!context->cso)
      goto fail_pipe;

   context->pipe->set_debug_callback(
      context->pipe, &(struct util_debug_callback){.debug_message = note_failure, .data = context});
   return true;

fail_pipe:
   context->pipe->destroy(context->pipe);
fail_screen:
   context->screen->destroy(context->screen);
   return error_set(error, "out of memory for a context of the virtual GPU");
}

void
umd_context_fini(struct umd_context *context)
{
   umd_context_finish(context);
   umd_context_set_vertex_buffers(context, 0, NULL);
   cso_destroy_context(context->cso);
   context->pipe->destroy(context->pipe);
   context->screen->destroy(context->screen);
}

void
umd_context_flush(struct umd_context *context)
{
   context->pipe->flush(context->pipe, NULL, 0);
}

static void
wait_for_retired(struct umd_context *context)
{
   struct pipe_screen *screen = context->screen;

   if (context->retired_fence) {
      GUEST_CALL();

      screen->fence_finish(screen, NULL, context->retired_fence, OS_TIMEOUT_INFINITE);
      screen->fence_reference(screen, &context->retired_fence, NULL);
   }
}

static void
flush_retired(struct umd_context *context)
{
   wait_for_retired(context);
   context->pipe->flush(context->pipe, &context->retired_fence, 0);
   context->retired_B = 0;
}

void
umd_context_flush_if_idle(struct umd_context *context)
{
   context->pipe->flush(context->pipe, NULL, PIPE_FLUSH_ASYNC);
}

void
umd_context_finish(struct umd_context *context)
{
   flush_retired(context);
   wait_for_retired(context);
}

void
umd_context_retire(struct umd_context *context, uint64_t size_B)
{
   context->retired_B += size_B;
   if (context->retired_B >= MAX_RETIRED_B)
      flush_retired(context);
}

void
umd_context_set_vertex_buffers(struct umd_context *context, unsigned count,
                               const struct pipe_vertex_buffer *buffers)
{
   /* Mesa 25 takes over one reference to each; Mesa 26 will not. */
   for (unsigned i = 0; i < count; i++) {
      if (!buffers[i].is_user_buffer && buffers[i].buffer.resource)
         p_atomic_inc(&buffers[i].buffer.resource->reference.count);
   }
   context->pipe->set_vertex_buffers(context->pipe, count, buffers);
}

void
umd_context_set_sampler_views(struct umd_context *context, enum pipe_shader_type stage,
                              unsigned count, unsigned previous_count,
                              struct pipe_sampler_view **views)
{
   const unsigned trailing = previous_count > count ? previous_count - count : 0;

   context->pipe->set_sampler_views(context->pipe, stage, 0, count, trailing, false, views);
}

bool
umd_context_set_constants(struct umd_context *context, enum pipe_shader_type stage, unsigned slot,
                          const void *data, unsigned size_B)
{
   const struct pipe_constant_buffer constants = {.user_buffer = data, .buffer_size = size_B};

   context->pipe->set_constant_buffer(context->pipe, stage, slot, false,
                                      data && size_B ? &constants : NULL);
   return !data || umd_context_check(context, &(struct error){0});
}
