/* SPDX-License-Identifier: MIT */

/* Sampler views, and each draw's choice between a compressed texture and its decoded copy. */

#include "util/format/u_format.h"
#include "util/u_inlines.h"
#include "util/u_memory.h"

#include "base/guest.h"
#include "jit/sampling/jit_decode.h"
#include "stages/strict/strict.h"
#include "vgpu/vgpu_context.h"
#include "vgpu/vgpu_screen.h"

/* Only a view with a compressed format is wrapped. Its user sees the texture that it asked for. */
struct vgpu_compressed_view {
   struct pipe_sampler_view base;
   struct vgpu_decoded *decoded; /* or NULL */

   /* The inner context's views. One that has the second is in its context's list. */
   struct pipe_sampler_view *of_blocks, *of_copy;
   struct list_head link;
};

static struct vgpu_compressed_view *
vgpu_compressed_view(struct pipe_sampler_view *view)
{
   return view && util_format_is_compressed(view->format) ? (struct vgpu_compressed_view *)view
                                                          : NULL;
}

static struct vgpu_decoded_set *
decoded_set(const struct vgpu_context *context)
{
   return &vgpu_screen(context->base.screen)->decoded;
}

static struct pipe_sampler_view *
inner_view(const struct vgpu_compressed_view *view)
{
   return view->of_copy ? view->of_copy : view->of_blocks;
}

static void
drop_copy(struct vgpu_compressed_view *view)
{
   if (view->of_copy)
      list_del(&view->link);
   pipe_sampler_view_reference(&view->of_copy, NULL);
}

static struct pipe_sampler_view *
vgpu_create_sampler_view(struct pipe_context *context, struct pipe_resource *resource,
                         const struct pipe_sampler_view *template)
{
   GUEST_CALL();
   struct pipe_context *inner = vgpu_context_unwrap(context);
   struct pipe_sampler_view *bound = inner->create_sampler_view(inner, resource, template);
   if (!bound)
      return NULL;

   /* GL's state tracker finds its views by their context. */
   if (!util_format_is_compressed(template->format)) {
      bound->context = context;
      return bound;
   }

   struct vgpu_compressed_view *view = CALLOC_STRUCT_CL(vgpu_compressed_view);
   if (!view) {
      pipe_sampler_view_reference(&bound, NULL);
      return NULL;
   }

   /* The inner view holds the reference to the texture. */
   view->base = *template;
   view->base.context = context;
   view->base.texture = resource;
   pipe_reference_init(&view->base.reference, 1);
   view->of_blocks = bound;
   view->decoded =
      vgpu_decoded_find(decoded_set(vgpu_context(context)), resource, template->format);
   return &view->base;
}

static void
vgpu_sampler_view_destroy(struct pipe_context *context, struct pipe_sampler_view *view)
{
   struct pipe_context *inner = vgpu_context_unwrap(context);
   struct vgpu_compressed_view *compressed = vgpu_compressed_view(view);

   if (compressed) {
      drop_copy(compressed);
      pipe_sampler_view_reference(&compressed->of_blocks, NULL);
      FREE_CL(compressed);
   } else {
      inner->sampler_view_destroy(inner, view);
   }
}

void
vgpu_context_forget_views(struct vgpu_context *context, enum pipe_shader_type stage, unsigned start,
                          unsigned count)
{
   for (unsigned i = context->binding_count; i--;) {
      struct vgpu_binding *binding = &context->bindings[i];

      if (binding->stage == stage && binding->slot - start < count) {
         pipe_sampler_view_reference(&binding->view, NULL);
         *binding = context->bindings[--context->binding_count];
      }
   }
}

static void
vgpu_set_sampler_views(struct pipe_context *base, enum pipe_shader_type stage, unsigned start,
                       unsigned count, unsigned unbind_count, bool take_ownership,
                       struct pipe_sampler_view **views)
{
   GUEST_CALL();
   struct vgpu_context *context = vgpu_context(base);
   struct pipe_sampler_view *bound[PIPE_MAX_SHADER_SAMPLER_VIEWS];

   vgpu_context_forget_views(context, stage, start, count + unbind_count);
   for (unsigned i = 0; i < count; i++) {
      bound[i] = views ? views[i] : NULL;

      struct vgpu_compressed_view *view = vgpu_compressed_view(bound[i]);
      if (!view)
         continue;

      /* Our binding and the inner one each need a reference, and one of the two takes the caller's.
       */
      bound[i] = inner_view(view);
      p_atomic_inc(&(take_ownership ? bound[i] : &view->base)->reference.count);
      context->bindings[context->binding_count++] =
         (struct vgpu_binding){stage, start + i, &view->base, bound[i]};
   }
   context->inner->set_sampler_views(context->inner, stage, start, count, unbind_count,
                                     take_ownership, bound);
}

/* An evicted copy gets no more writes, and its memory is free only once no view or draw has it. */
static void
drop_evicted_copies(struct vgpu_context *context)
{
   struct vgpu_decoded_set *set = decoded_set(context);
   const unsigned evictions = p_atomic_read(&set->evictions);

   if (context->evictions == evictions)
      return;

   context->evictions = evictions;
   list_for_each_entry_safe(struct vgpu_compressed_view, view, &context->views_of_copies, link) {
      struct pipe_resource *copy = vgpu_decoded_get(set, view->decoded);

      if (copy != view->of_copy->texture)
         drop_copy(view);
      pipe_resource_reference(&copy, NULL);
   }
   vgpu_context_finish(context);
}

static void
seek_copy(struct vgpu_context *context, struct vgpu_compressed_view *view)
{
   struct vgpu_decoded_set *set = decoded_set(context);
   struct pipe_context *inner = context->inner;

   if (vgpu_decoded_reserve(set, view->decoded)) {
      drop_evicted_copies(context);
      vgpu_decoded_fill(set, inner, view->decoded);
   }

   struct pipe_resource *copy = vgpu_decoded_get(set, view->decoded);
   if (!copy)
      return;

   struct pipe_sampler_view template = view->base;

   if (strict_of(inner)) {
      strict_share_marks(copy, view->base.texture);
      strict_share_name(strict_of(inner), copy, view->base.texture);
   }
   template.format = jit_decoded_format(template.format);
   view->of_copy = inner->create_sampler_view(inner, copy, &template);
   if (view->of_copy)
      list_add(&view->link, &context->views_of_copies);
   pipe_resource_reference(&copy, NULL);
}

static void
choose_copies(struct vgpu_context *context)
{
   struct vgpu_decoded_set *set = decoded_set(context);

   if (!context->binding_count)
      return;

   /* All are marked first, so that none makes room for another of the same draw. */
   simple_mtx_lock(&set->lock);
   set->draws++;
   for (unsigned i = 0; i < context->binding_count; i++) {
      struct vgpu_decoded *decoded = vgpu_compressed_view(context->bindings[i].view)->decoded;

      if (decoded)
         vgpu_decoded_use(set, decoded);
   }
   simple_mtx_unlock(&set->lock);
   drop_evicted_copies(context);

   for (unsigned i = 0; i < context->binding_count; i++) {
      struct vgpu_binding *binding = &context->bindings[i];
      struct vgpu_compressed_view *view = vgpu_compressed_view(binding->view);

      if (view->decoded && !view->of_copy)
         seek_copy(context, view);
      if (binding->bound != inner_view(view)) {
         binding->bound = inner_view(view);
         context->inner->set_sampler_views(context->inner, binding->stage, binding->slot, 1, 0,
                                           false, &binding->bound);
      }
   }
}

static void
vgpu_draw_vbo(struct pipe_context *context, const struct pipe_draw_info *info, unsigned first_id,
              const struct pipe_draw_indirect_info *indirect,
              const struct pipe_draw_start_count_bias *draws, unsigned draw_count)
{
   GUEST_CALL();
   struct pipe_context *inner = vgpu_context_unwrap(context);

   choose_copies(vgpu_context(context));
   inner->draw_vbo(inner, info, first_id, indirect, draws, draw_count);
}

static void
vgpu_launch_grid(struct pipe_context *context, const struct pipe_grid_info *info)
{
   GUEST_CALL();
   struct pipe_context *inner = vgpu_context_unwrap(context);

   choose_copies(vgpu_context(context));
   inner->launch_grid(inner, info);
}

void
vgpu_context_init_view_functions(struct pipe_context *context)
{
   context->create_sampler_view = vgpu_create_sampler_view;
   context->sampler_view_destroy = vgpu_sampler_view_destroy;
   context->set_sampler_views = vgpu_set_sampler_views;
   context->draw_vbo = vgpu_draw_vbo;
   context->launch_grid = vgpu_launch_grid;
}
