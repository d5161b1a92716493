/* SPDX-License-Identifier: MIT */

#include "vgpu/vgpu_context.h"

#include <stdlib.h>

#include "pipe/p_state.h"

#include "vgpu/vgpu_forward.h"
#include "vgpu/vgpu_screen.h"

/* GL's state tracker remakes a surface whose context is not its own. */
static struct pipe_surface *
vgpu_create_surface(struct pipe_context *context, struct pipe_resource *resource,
                    const struct pipe_surface *template)
{
   struct pipe_context *llvmpipe = vgpu_context_unwrap(context);
   struct pipe_surface *surface = llvmpipe->create_surface(llvmpipe, resource, template);

   if (surface)
      surface->context = context;
   return surface;
}

/* llvmpipe releases its bound views and surfaces through our context, so ours goes last. */
static void
vgpu_context_destroy(struct pipe_context *context)
{
   struct pipe_context *llvmpipe = vgpu_context_unwrap(context);

   llvmpipe->destroy(llvmpipe);
   free(context);
}

struct pipe_context *
vgpu_context_create(struct pipe_screen *screen, void *priv, unsigned flags)
{
   struct pipe_screen *inner_screen = vgpu_screen(screen)->llvmpipe;
   struct vgpu_context *context = calloc(1, sizeof(*context));
   if (!context)
      return NULL;

   context->llvmpipe = inner_screen->context_create(inner_screen, priv, flags);
   if (!context->llvmpipe) {
      free(context);
      return NULL;
   }

   struct pipe_context *base = &context->base;
   base->screen = screen;
   base->priv = priv;
   base->stream_uploader = context->llvmpipe->stream_uploader;
   base->const_uploader = context->llvmpipe->const_uploader;

   vgpu_forward_context(base, context->llvmpipe);
   base->destroy = vgpu_context_destroy;
   base->create_surface = vgpu_create_surface;
   vgpu_context_init_sampler_functions(base);
   vgpu_context_init_write_functions(base);
   return base;
}
