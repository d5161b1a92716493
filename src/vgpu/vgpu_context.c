/* SPDX-License-Identifier: MIT */

#include "vgpu/vgpu_context.h"

#include <stdlib.h>

#include "util/os_time.h"

#include "vgpu/vgpu_forward.h"
#include "vgpu/vgpu_screen.h"

/* GL's state tracker remakes a surface whose context is not its own. */
static struct pipe_surface *
vgpu_create_surface(struct pipe_context *context, struct pipe_resource *resource,
                    const struct pipe_surface *template)
{
   struct pipe_context *inner = vgpu_context_unwrap(context);
   struct pipe_surface *surface = inner->create_surface(inner, resource, template);

   if (surface)
      surface->context = context;
   return surface;
}

void
vgpu_context_finish(struct vgpu_context *context)
{
   struct pipe_context *inner = context->inner;
   struct pipe_screen *screen = vgpu_screen(context->base.screen)->inner;
   struct pipe_fence_handle *fence = NULL;

   inner->flush(inner, &fence, 0);
   if (fence) {
      screen->fence_finish(screen, NULL, fence, OS_TIMEOUT_INFINITE);
      screen->fence_reference(screen, &fence, NULL);
   }

   /* Finished work lets go of its resources at the next flush. */
   inner->flush(inner, NULL, 0);
}

/* The child would never see the end of work that other threads had begun. */
static void
finish_before_fork(void *context)
{
   vgpu_context_finish(context);
}

/* The inner context releases its bound views and surfaces through our context, so ours goes last.
 */
static void
vgpu_context_destroy(struct pipe_context *base)
{
   GUEST_CALL();
   struct vgpu_context *context = vgpu_context(base);

   guest_remove_fork_hook(&context->fork_hook);
   for (unsigned stage = 0; stage < PIPE_SHADER_MESH_TYPES; stage++)
      vgpu_context_forget_views(context, stage, 0, PIPE_MAX_SHADER_SAMPLER_VIEWS);
   context->inner->destroy(context->inner);
   free(context);
}

struct pipe_context *
vgpu_context_create(struct pipe_screen *screen, void *priv, unsigned flags)
{
   GUEST_CALL();
   struct pipe_screen *inner_screen = vgpu_screen(screen)->inner;
   struct vgpu_context *context = calloc(1, sizeof(*context));
   if (!context)
      return NULL;

   context->inner = inner_screen->context_create(inner_screen, priv, flags);
   if (!context->inner) {
      free(context);
      return NULL;
   }

   struct pipe_context *base = &context->base;
   base->screen = screen;
   base->priv = priv;
   base->stream_uploader = context->inner->stream_uploader;
   base->const_uploader = context->inner->const_uploader;

   vgpu_forward_context(base, context->inner);
   base->destroy = vgpu_context_destroy;
   base->create_surface = vgpu_create_surface;
   vgpu_context_init_sampler_functions(base);
   vgpu_context_init_view_functions(base);
   vgpu_context_init_write_functions(base);

   list_inithead(&context->views_of_copies);
   context->fork_hook = (struct guest_fork_hook){.before = finish_before_fork, .data = context};
   guest_add_fork_hook(&context->fork_hook);
   return base;
}
