/* SPDX-License-Identifier: MIT */

#include "umd/gallium/view.h"

#include "util/format/u_format.h"
#include "util/u_inlines.h"

struct umd_view
umd_view_of(struct umd_resource *resource)
{
   const struct pipe_resource *pipe = resource->pipe;

   return (struct umd_view){
      .resource = resource,
      .format = pipe->format,
      .target = pipe->target,
      .swizzle = {PIPE_SWIZZLE_X, PIPE_SWIZZLE_Y, PIPE_SWIZZLE_Z, PIPE_SWIZZLE_W},
      .last_level = pipe->last_level,
      .last_layer = util_max_layer(pipe, 0),
      .size_B = pipe->target == PIPE_BUFFER ? pipe->width0 : 0,
   };
}

void
umd_view_fini(struct umd_context *context, struct umd_view *view)
{
   pipe_sampler_view_reference(&view->sampler_view, NULL);
   pipe_surface_reference(&view->surface, NULL);
}

struct pipe_sampler_view *
umd_view_sampler_view(struct umd_context *context, struct umd_view *view)
{
   struct pipe_resource *resource = view->resource->pipe;

   if (view->sampler_view && view->sampler_view->texture == resource &&
       view->sampler_view->target == view->target)
      return view->sampler_view;

   struct pipe_sampler_view desc = {
      .format = view->format,
      .target = view->target,
      .swizzle_r = view->swizzle[0],
      .swizzle_g = view->swizzle[1],
      .swizzle_b = view->swizzle[2],
      .swizzle_a = view->swizzle[3],
   };
   if (resource->target == PIPE_BUFFER) {
      desc.u.buf.offset = view->offset_B;
      desc.u.buf.size = view->size_B;
   } else {
      desc.u.tex.first_level = view->first_level;
      desc.u.tex.last_level = view->last_level;
      desc.u.tex.first_layer = view->first_layer;
      desc.u.tex.last_layer = view->last_layer;
   }

   pipe_sampler_view_reference(&view->sampler_view, NULL);
   view->sampler_view = context->pipe->create_sampler_view(context->pipe, resource, &desc);
   return view->sampler_view;
}

struct pipe_surface *
umd_view_surface(struct umd_context *context, struct umd_view *view)
{
   struct pipe_resource *resource = view->resource->pipe;

   if (view->surface && view->surface->texture == resource)
      return view->surface;

   struct pipe_surface desc = {.format = view->format};
   if (resource->target == PIPE_BUFFER) {
      const unsigned element_B = util_format_get_blocksize(view->format);

      desc.u.buf.first_element = view->offset_B / element_B;
      desc.u.buf.last_element = (view->offset_B + view->size_B) / element_B - 1;
   } else {
      desc.u.tex.level = view->first_level;
      desc.u.tex.first_layer = view->first_layer;
      desc.u.tex.last_layer = view->last_layer;
   }

   pipe_surface_reference(&view->surface, NULL);
   view->surface = context->pipe->create_surface(context->pipe, resource, &desc);
   return view->surface;
}

static bool
attach(struct umd_context *context, struct umd_view *view, struct pipe_surface **slot,
       struct pipe_framebuffer_state *framebuffer, bool *first)
{
   *slot = view ? umd_view_surface(context, view) : NULL;
   if (!*slot)
      return !view;

   const unsigned layers = view->last_layer - view->first_layer + 1;

   framebuffer->width = *first ? (*slot)->width : MIN2(framebuffer->width, (*slot)->width);
   framebuffer->height = *first ? (*slot)->height : MIN2(framebuffer->height, (*slot)->height);
   framebuffer->layers = *first ? layers : MIN2(framebuffer->layers, layers);
   framebuffer->samples =
      framebuffer->samples ? framebuffer->samples : MAX2(view->resource->pipe->nr_samples, 1);
   *first = false;
   return true;
}

bool
umd_view_bind_targets(struct umd_context *context, struct umd_view *const *colors,
                      unsigned color_count, struct umd_view *depth,
                      struct pipe_framebuffer_state *framebuffer)
{
   bool first = true;

   *framebuffer = (struct pipe_framebuffer_state){
      .width = framebuffer->width,
      .height = framebuffer->height,
      .layers = 1,
      .samples = framebuffer->samples,
   };

   for (unsigned i = 0; i < color_count; i++) {
      if (!attach(context, colors[i], &framebuffer->cbufs[i], framebuffer, &first))
         return false;
      if (colors[i])
         framebuffer->nr_cbufs = i + 1;
   }
   if (!attach(context, depth, &framebuffer->zsbuf, framebuffer, &first))
      return false;

   framebuffer->samples = MAX2(framebuffer->samples, 1);
   context->pipe->set_framebuffer_state(context->pipe, framebuffer);
   return true;
}
