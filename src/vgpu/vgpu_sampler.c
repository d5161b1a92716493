/* SPDX-License-Identifier: MIT */

/* Sampler states and sampler views. */

#include <stdio.h>

#include "util/format/u_format.h"
#include "util/u_inlines.h"
#include "util/u_memory.h"

#include "base/debug.h"
#include "vgpu/vgpu_context.h"
#include "vgpu/vgpu_screen.h"

/*
 * Only a view with a compressed format is wrapped. Its user sees the texture that it asked for,
 * and llvmpipe gets the decoded copy if there is one.
 */
struct vgpu_compressed_view {
   struct pipe_sampler_view base;
   struct pipe_sampler_view *llvmpipe;
};

static struct vgpu_compressed_view *
vgpu_compressed_view(struct pipe_sampler_view *view)
{
   return view && util_format_is_compressed(view->format) ? (struct vgpu_compressed_view *)view
                                                          : NULL;
}

static void *
vgpu_create_sampler_state(struct pipe_context *context, const struct pipe_sampler_state *template)
{
   struct pipe_context *llvmpipe = vgpu_context_unwrap(context);
   struct pipe_sampler_state state = *template;
   struct sampler_desc desc;
   struct error reason;

   if (sampler_from_pipe(template, &desc, &reason)) {
      sampler_options_override(&vgpu_screen(context->screen)->overrides, &desc);
      sampler_to_pipe(&desc, &state);
   }

   if (debug_enabled(DEBUG_FLAG_STOCK)) {
      state.pad = 0;
      error_set(&reason, "WEFT_DEBUG=stock");
   }

   if (debug_enabled(DEBUG_FLAG_SAMPLERS)) {
      if (state.pad)
         fprintf(stderr, "weft: sampler: ours\n");
      else
         fprintf(stderr, "weft: sampler: llvmpipe's (%s)\n", reason.message);
   }
   return llvmpipe->create_sampler_state(llvmpipe, &state);
}

static struct pipe_sampler_view *
vgpu_create_compressed_view(struct pipe_context *context, struct pipe_resource *resource,
                            const struct pipe_sampler_view *template)
{
   struct pipe_context *llvmpipe = vgpu_context_unwrap(context);
   struct vgpu_compressed_view *view = CALLOC_STRUCT_CL(vgpu_compressed_view);
   if (!view)
      return NULL;

   struct pipe_resource *copy = vgpu_decoded_for_view(&vgpu_screen(context->screen)->decoded,
                                                      llvmpipe, resource, template->format);
   struct pipe_sampler_view inner = *template;

   if (copy)
      inner.format = vgpu_decoded_format(template->format);

   view->llvmpipe = llvmpipe->create_sampler_view(llvmpipe, copy ? copy : resource, &inner);
   if (!view->llvmpipe) {
      FREE_CL(view);
      return NULL;
   }

   view->base = *template;
   view->base.context = context;
   view->base.texture = NULL;
   pipe_reference_init(&view->base.reference, 1);
   pipe_resource_reference(&view->base.texture, resource);
   return &view->base;
}

static struct pipe_sampler_view *
vgpu_create_sampler_view(struct pipe_context *context, struct pipe_resource *resource,
                         const struct pipe_sampler_view *template)
{
   if (util_format_is_compressed(template->format))
      return vgpu_create_compressed_view(context, resource, template);

   struct pipe_context *llvmpipe = vgpu_context_unwrap(context);
   struct pipe_sampler_view *view = llvmpipe->create_sampler_view(llvmpipe, resource, template);

   /* GL's state tracker finds its views by their context. */
   if (view)
      view->context = context;
   return view;
}

static void
vgpu_sampler_view_destroy(struct pipe_context *context, struct pipe_sampler_view *view)
{
   struct pipe_context *llvmpipe = vgpu_context_unwrap(context);
   struct vgpu_compressed_view *compressed = vgpu_compressed_view(view);

   if (compressed) {
      pipe_sampler_view_reference(&compressed->llvmpipe, NULL);
      pipe_resource_reference(&view->texture, NULL);
      FREE_CL(compressed);
   } else {
      llvmpipe->sampler_view_destroy(llvmpipe, view);
   }
}

static void
vgpu_set_sampler_views(struct pipe_context *context, enum pipe_shader_type stage, unsigned start,
                       unsigned count, unsigned unbind_count, bool take_ownership,
                       struct pipe_sampler_view **views)
{
   struct pipe_context *llvmpipe = vgpu_context_unwrap(context);
   struct pipe_sampler_view *inner[PIPE_MAX_SHADER_SAMPLER_VIEWS];

   for (unsigned i = 0; i < count; i++) {
      inner[i] = views ? views[i] : NULL;

      struct vgpu_compressed_view *compressed = vgpu_compressed_view(inner[i]);
      if (!compressed)
         continue;

      inner[i] = compressed->llvmpipe;
      if (take_ownership) {
         struct pipe_sampler_view *given = &compressed->base;

         p_atomic_inc(&inner[i]->reference.count);
         pipe_sampler_view_reference(&given, NULL);
      }
   }
   llvmpipe->set_sampler_views(llvmpipe, stage, start, count, unbind_count, take_ownership, inner);
}

void
vgpu_context_init_sampler_functions(struct pipe_context *context)
{
   context->create_sampler_state = vgpu_create_sampler_state;
   context->create_sampler_view = vgpu_create_sampler_view;
   context->sampler_view_destroy = vgpu_sampler_view_destroy;
   context->set_sampler_views = vgpu_set_sampler_views;
}
