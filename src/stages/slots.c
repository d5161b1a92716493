/* SPDX-License-Identifier: MIT */

/* What is bound to a shader's slots, and the objects that go there. */

#include "util/u_inlines.h"

#include "base/debug.h"
#include "stages/context.h"

static struct stage *
changing(struct pipe_context *pipe, enum pipe_shader_type type, enum stage_dirty dirty)
{
   struct stage *stage = &context_of(pipe)->state->stages[type];

   stage->dirty |= dirty;
   return stage;
}

/* A buffer is read at each draw after this call, and must be set again if it changes after one. */
static void
set_constants(struct pipe_context *pipe, enum pipe_shader_type type, unsigned slot,
              bool take_ownership, const struct pipe_constant_buffer *given)
{
   struct constants *constants = &changing(pipe, type, DIRTY_CONSTANTS)->constants[slot];

   assert(!take_ownership);
   pipe_resource_reference(&constants->buffer, given ? given->buffer : NULL);
   constants->size_B = given ? given->buffer_size : 0;
   if (constants->buffer) {
      constants->data = stages_resource(constants->buffer)->data + given->buffer_offset;
   } else if (given && scratch_reserve(&constants->copy, given->buffer_size)) {
      constants->data = memcpy(constants->copy.data, given->user_buffer, given->buffer_size);
   } else if (given) {
      constants->size_B = 0;
      context_no_memory(context_of(pipe));
   }
}

static void *
create_sampler(struct pipe_context *pipe, const struct pipe_sampler_state *description)
{
   struct sampler *sampler = malloc(sizeof(*sampler));

   if (sampler) {
      sampler->jit =
         (struct jit_sampler){description->min_lod, description->max_lod, description->lod_bias};
      memcpy(sampler->jit.border, description->border_color.f, sizeof(sampler->jit.border));
      lp_sampler_static_sampler_state(&sampler->key, description);
   }
   return sampler;
}

static void
bind_samplers(struct pipe_context *pipe, enum pipe_shader_type type, unsigned first, unsigned count,
              void **samplers)
{
   struct stage *stage = changing(pipe, type, DIRTY_SAMPLERS | DIRTY_VARIANT);

   for (unsigned i = 0; i < count; i++)
      stage->samplers[first + i] = samplers ? samplers[i] : NULL;
}

/* Each of the resource's texels is a block of the view's, as in YUY2. */
static bool
splits_texels(const struct pipe_sampler_view *view)
{
   return util_format_get_blockwidth(view->format) >
          util_format_get_blockwidth(view->texture->format);
}

static struct jit_view
describe_view(const struct pipe_sampler_view *view)
{
   struct pipe_resource *texture = view->texture;
   const bool is_volume = texture->target == PIPE_TEXTURE_3D;

   if (texture->target == PIPE_BUFFER)
      return resource_buffer_view(texture, view->format, view->u.buf.offset, view->u.buf.size);

   struct jit_view result =
      resource_texture_view(texture, view->u.tex.first_level, view->u.tex.last_level,
                            is_volume ? 0 : view->u.tex.first_layer,
                            is_volume ? texture->depth0 - 1u : view->u.tex.last_layer);

   if (splits_texels(view))
      result.size[0] *= util_format_get_blockwidth(view->format);
   return result;
}

static struct pipe_sampler_view *
create_view(struct pipe_context *pipe, struct pipe_resource *resource,
            const struct pipe_sampler_view *description)
{
   struct sampler_view *view = aligned_alloc(alignof(struct sampler_view), sizeof(*view));
   if (!view)
      return NULL;

   view->base = *description;
   view->base.context = pipe;
   view->base.texture = NULL;
   pipe_reference_init(&view->base.reference, 1);
   pipe_resource_reference(&view->base.texture, resource);

   view->jit = describe_view(&view->base);
   lp_sampler_static_texture_state(&view->key, &view->base);
   if (splits_texels(&view->base))
      view->key.res_format = view->key.format;

   /* Neither makes a difference, so neither makes a variant. Only llvmpipe's sampler asks sizes. */
   view->key.res_target = view->key.target;
   view->key.level_zero_only |= resource->target == PIPE_BUFFER;
   if (!debug_enabled(DEBUG_FLAG_STOCK))
      view->key.pot_width = view->key.pot_height = view->key.pot_depth = false;
   return &view->base;
}

static void
destroy_view(struct pipe_context *pipe, struct pipe_sampler_view *view)
{
   pipe_resource_reference(&view->texture, NULL);
   free(view);
}

static void
set_views(struct pipe_context *pipe, enum pipe_shader_type type, unsigned first, unsigned count,
          unsigned trailing, bool take_ownership, struct pipe_sampler_view **views)
{
   struct stage *stage = changing(pipe, type, DIRTY_VIEWS | DIRTY_VARIANT);

   assert(!take_ownership);
   for (unsigned i = 0; i < count + trailing; i++)
      pipe_sampler_view_reference(&stage->views[first + i], views && i < count ? views[i] : NULL);
}

static void
set_images(struct pipe_context *pipe, enum pipe_shader_type type, unsigned first, unsigned count,
           unsigned trailing, const struct pipe_image_view *images)
{
   struct stage *stage = changing(pipe, type, DIRTY_IMAGES | DIRTY_VARIANT);

   for (unsigned i = 0; i < count + trailing; i++)
      util_copy_image_view(&stage->images[first + i], images && i < count ? &images[i] : NULL);
}

static void
set_counters(struct pipe_context *pipe, enum pipe_shader_type type, unsigned first, unsigned count,
             const struct pipe_shader_buffer *buffers, unsigned writable)
{
   struct stage *stage = changing(pipe, type, DIRTY_IMAGES);

   for (unsigned i = 0; i < count; i++)
      util_copy_shader_buffer(&stage->counters[first + i], buffers ? &buffers[i] : NULL);
}

static struct pipe_surface *
create_surface(struct pipe_context *pipe, struct pipe_resource *resource,
               const struct pipe_surface *description)
{
   struct pipe_surface *surface = malloc(sizeof(*surface));
   if (!surface)
      return NULL;

   *surface =
      (struct pipe_surface){.format = description->format, .context = pipe, .u = description->u};
   pipe_reference_init(&surface->reference, 1);
   pipe_resource_reference(&surface->texture, resource);

   const bool is_buffer = resource->target == PIPE_BUFFER;
   surface->width = is_buffer ? surface->u.buf.last_element - surface->u.buf.first_element + 1
                              : u_minify(resource->width0, surface->u.tex.level);
   surface->height = is_buffer ? 1 : u_minify(resource->height0, surface->u.tex.level);
   return surface;
}

static void
destroy_surface(struct pipe_context *pipe, struct pipe_surface *surface)
{
   pipe_resource_reference(&surface->texture, NULL);
   free(surface);
}

void
slots_init_context(struct pipe_context *pipe)
{
   pipe->set_constant_buffer = set_constants;
   pipe->create_sampler_state = create_sampler;
   pipe->bind_sampler_states = bind_samplers;
   pipe->create_sampler_view = create_view;
   pipe->sampler_view_destroy = destroy_view;
   pipe->set_sampler_views = set_views;
   pipe->set_shader_images = set_images;
   pipe->set_shader_buffers = set_counters;
   pipe->create_surface = create_surface;
   pipe->surface_destroy = destroy_surface;
}
