/* SPDX-License-Identifier: MIT */

#include "umd/gallium/blit.h"

#include "umd/gallium/format.h"
#include "umd/gallium/mips.h"
#include "util/format/u_format.h"
#include "util/u_gen_mipmap.h"

/* Returns false if nothing is left. */
static bool
clip(const struct pipe_surface *surface, const struct pipe_scissor_state *rect,
     struct pipe_box *box)
{
   u_box_2d(0, 0, surface->width, surface->height, box);
   if (rect) {
      u_box_2d(rect->minx, rect->miny, MIN2(box->width, (int)rect->maxx) - rect->minx,
               MIN2(box->height, (int)rect->maxy) - rect->miny, box);
   }
   return box->width > 0 && box->height > 0;
}

bool
umd_clear_color(struct umd_context *context, struct umd_view *view,
                const union pipe_color_union *color, const struct pipe_scissor_state *rect)
{
   struct pipe_context *pipe = context->pipe;
   struct pipe_surface *surface = umd_view_surface(context, view);
   struct pipe_box box;

   if (!surface)
      return false;
   if (!clip(surface, rect, &box))
      return true;

   pipe->clear_render_target(pipe, surface, color, box.x, box.y, box.width, box.height, false);
   return umd_context_check(context, &(struct error){0});
}

bool
umd_clear_depth_stencil(struct umd_context *context, struct umd_view *view, unsigned aspects,
                        float depth, uint8_t stencil, const struct pipe_scissor_state *rect)
{
   struct pipe_context *pipe = context->pipe;
   struct pipe_surface *surface = umd_view_surface(context, view);
   struct pipe_box box;

   if (!surface)
      return false;

   if (!util_format_has_stencil(util_format_description(view->format)))
      aspects &= ~PIPE_CLEAR_STENCIL;
   if (!aspects || !clip(surface, rect, &box))
      return true;

   pipe->clear_depth_stencil(pipe, surface, aspects, SATURATE(depth), stencil, box.x, box.y,
                             box.width, box.height, false);
   return umd_context_check(context, &(struct error){0});
}

static bool
check_renderable(struct umd_context *context, enum pipe_format format, struct error *error)
{
   return umd_format_caps(context->screen, format) &
             (UMD_FORMAT_RENDER_TARGET | UMD_FORMAT_DEPTH_STENCIL) ||
          error_set(error, "%s cannot be rendered to", util_format_short_name(format));
}

bool
umd_blit(struct umd_context *context, const struct umd_blit_image *dst,
         const struct umd_blit_image *src, enum pipe_tex_filter filter, struct error *error)
{
   if (!check_renderable(context, dst->format, error))
      return false;

   const struct pipe_blit_info info = {
      .dst = {dst->resource->pipe, dst->level, dst->box, dst->format},
      .src = {src->resource->pipe, src->level, src->box, src->format},
      .mask = util_format_get_mask(dst->format),
      .filter = filter,
   };
   context->pipe->blit(context->pipe, &info);
   return umd_context_check(context, error);
}

bool
umd_generate_mips(struct umd_context *context, const struct umd_view *view,
                  enum pipe_tex_filter filter, struct error *error)
{
   if (!check_renderable(context, view->format, error))
      return false;

   if (view->first_level == view->last_level)
      return true;
   if (filter == PIPE_TEX_FILTER_LINEAR && !util_format_is_depth_or_stencil(view->format))
      return umd_average_mips(context, view) || error_no_memory(error);

   if (!util_gen_mipmap(context->pipe, view->resource->pipe, view->format, view->first_level,
                        view->last_level, view->first_layer, view->last_layer, filter))
      return error_set(error, "%s cannot be filtered", util_format_short_name(view->format));
   return umd_context_check(context, error);
}
