/* SPDX-License-Identifier: MIT */

/* Render targets, the viewport and the scissor. */

#include "cso_cache/cso_context.h"
#include "umd/d3d9/emit.h"
#include "umd/d3d9/resource.h"

static void
bind_target(struct d3d9_device *device, struct d3d9_target *bound, struct d3d9_target target)
{
   if (bound->resource == target.resource && bound->subresource == target.subresource)
      return;

   if (bound->resource)
      d3d9_resource_written(device, bound->resource);
   if (target.resource && d3d9_resource_is_texture(target.resource))
      device->vertex.views_dirty = device->pixel.views_dirty = ~0u;
   *bound = target;
   device->dirty |= D3D9_DIRTY_FRAMEBUFFER | D3D9_DIRTY_VIEWPORT;
}

static HRESULT
set_render_target(HANDLE hDevice, const D3DDDIARG_SETRENDERTARGET *args)
{
   struct d3d9_device *device = hDevice;
   struct d3d9_region region = {NULL};

   if (args->RenderTargetIndex >= D3D9_MAX_RENDER_TARGETS)
      return d3d9_invalid(device, "there is no render target %u", args->RenderTargetIndex);

   if (args->hRenderTarget) {
      if (!d3d9_lookup_region(device, args->hRenderTarget, args->SubResourceIndex, "render target",
                              &region))
         return E_INVALIDARG;
      if (!region.resource->flags.RenderTarget || region.resource->in_client_memory)
         return d3d9_invalid(device, "the resource is not a render target in video memory");
   }
   bind_target(device, &device->targets[args->RenderTargetIndex],
               (struct d3d9_target){region.resource, region.subresource});
   return S_OK;
}

HRESULT
d3d9_set_depth_stencil_level(HANDLE hDevice, HANDLE handle, UINT level)
{
   struct d3d9_device *device = hDevice;
   struct d3d9_region region = {NULL};

   if (handle) {
      if (!d3d9_lookup_region(device, handle, level, "depth buffer", &region))
         return E_INVALIDARG;
      if (!region.resource->flags.ZBuffer || region.resource->in_client_memory)
         return d3d9_invalid(device, "the resource is not a depth buffer in video memory");
   }
   bind_target(device, &device->depth_stencil,
               (struct d3d9_target){region.resource, region.subresource});
   return S_OK;
}

static HRESULT
set_depth_stencil(HANDLE hDevice, const D3DDDIARG_SETDEPTHSTENCIL *args)
{
   return d3d9_set_depth_stencil_level(hDevice, args->hZBuffer, 0);
}

static void
release_view(struct d3d9_device *device, struct umd_view *view)
{
   umd_view_fini(&device->context, view);
   *view = (struct umd_view){NULL};
   device->framebuffer.changed = true;
   device->dirty |= D3D9_DIRTY_FRAMEBUFFER;
}

void
d3d9_framebuffer_forget(struct d3d9_device *device, const struct d3d9_resource *resource)
{
   for (unsigned i = 0; i < D3D9_MAX_RENDER_TARGETS; i++) {
      if (device->targets[i].resource == resource)
         bind_target(device, &device->targets[i], (struct d3d9_target){NULL});
      if (device->framebuffer.colors[i].resource == &resource->storage)
         release_view(device, &device->framebuffer.colors[i]);
   }
   if (device->depth_stencil.resource == resource)
      bind_target(device, &device->depth_stencil, (struct d3d9_target){NULL});
   if (device->framebuffer.depth.resource == &resource->storage)
      release_view(device, &device->framebuffer.depth);
}

static unsigned
sample_count(const struct d3d9_resource *resource)
{
   return MAX2(resource->desc.nr_samples, 1);
}

static struct pipe_box
target_box(const struct d3d9_target *target)
{
   return d3d9_region_whole(target->resource, target->subresource).box;
}

/*
 * Direct3D 9 wants a first target even for a shadow map. Drivers take two kinds for none at all:
 * one of the NULL format, and a lone pixel that is masked.
 */
static bool
first_target_is_dummy(const struct d3d9_device *device)
{
   const struct d3d9_target *first = &device->targets[0];

   if (!first->resource || first->resource->format->kind == D3D9_FORMAT_NULL)
      return true;
   for (unsigned i = 1; i < D3D9_MAX_RENDER_TARGETS; i++) {
      if (device->targets[i].resource)
         return false;
   }

   const struct pipe_box box = target_box(first);

   return box.width == 1 && box.height == 1 &&
          !(device->state.render[D3DDDIRS_COLORWRITEENABLE] & PIPE_MASK_RGBA);
}

/* Programs leave a target of an earlier pass bound, which must not cut into the picture. */
static bool
suits_first_target(const struct d3d9_target *target, const struct d3d9_target *first)
{
   const struct pipe_box box = target_box(target), first_box = target_box(first);

   return sample_count(target->resource) == sample_count(first->resource) &&
          box.width >= first_box.width && box.height >= first_box.height;
}

bool
d3d9_depth_stencil_fits(const struct d3d9_device *device)
{
   return first_target_is_dummy(device) ||
          suits_first_target(&device->depth_stencil, &device->targets[0]);
}

/* Keeps the view, and so the queued rendering, if nothing about it changes. */
static struct umd_view *
update_view(struct d3d9_device *device, struct umd_view *view, struct d3d9_target target)
{
   struct umd_view wanted = {NULL};

   if (target.resource) {
      wanted = d3d9_target_view(target.resource, target.subresource,
                                device->state.render[D3DDDIRS_SRGBWRITEENABLE]);
   }
   if (view->resource != wanted.resource || view->format != wanted.format ||
       view->first_level != wanted.first_level || view->first_layer != wanted.first_layer) {
      release_view(device, view);
      *view = wanted;
   }
   return view->resource ? view : NULL;
}

/*
 * A depth buffer stays bound while it is turned off, since a new framebuffer would end the queued
 * scene. One that is too small for the picture takes no part, as with NVIDIA's driver.
 */
static struct d3d9_target
choose_depth_stencil(const struct d3d9_device *device, const struct d3d9_target *leader)
{
   const struct d3d9_target *depth = &device->depth_stencil;

   return depth->resource && (!leader || suits_first_target(depth, leader))
             ? *depth
             : (struct d3d9_target){NULL};
}

HRESULT
d3d9_emit_framebuffer(struct d3d9_device *device)
{
   struct d3d9_framebuffer *framebuffer = &device->framebuffer;
   struct umd_view *colors[D3D9_MAX_RENDER_TARGETS];
   const struct d3d9_target *leader = NULL;
   unsigned color_count = 0;

   for (unsigned i = 0; i < D3D9_MAX_RENDER_TARGETS; i++) {
      struct d3d9_target target = device->targets[i];

      if (target.resource &&
          (target.resource->format->kind == D3D9_FORMAT_NULL ||
           (leader ? !suits_first_target(&target, leader) : !i && first_target_is_dummy(device))))
         target.resource = NULL;

      colors[i] = update_view(device, &framebuffer->colors[i], target);
      if (colors[i]) {
         leader = leader ? leader : &device->targets[i];
         color_count = i + 1;
      }
   }

   struct umd_view *depth =
      update_view(device, &framebuffer->depth, choose_depth_stencil(device, leader));

   /* With nothing to draw into, as for an occlusion query, the area comes from elsewhere. */
   if (framebuffer->changed || (!color_count && !depth)) {
      const struct d3d9_target *first = &device->targets[0];
      struct pipe_framebuffer_state state = {.width = 1, .height = 1};

      if (first->resource) {
         state.width = target_box(first).width;
         state.height = target_box(first).height;
      }
      if (!umd_view_bind_targets(&device->context, colors, color_count, depth, &state))
         return d3d9_out_of_memory(device, "the framebuffer");

      framebuffer->changed = false;
      framebuffer->samples = state.samples;
      device->dirty |= D3D9_DIRTY_RASTERIZER | D3D9_DIRTY_DEPTH_STENCIL | D3D9_DIRTY_BLEND;
   }
   device->dirty &= ~D3D9_DIRTY_FRAMEBUFFER;
   return S_OK;
}

static HRESULT
set_viewport(HANDLE hDevice, const D3DDDIARG_VIEWPORTINFO *args)
{
   struct d3d9_device *device = hDevice;

   if (d3d9_update(&device->viewport, args, sizeof(*args)))
      device->dirty |= D3D9_DIRTY_VIEWPORT;
   return S_OK;
}

static HRESULT
set_z_range(HANDLE hDevice, const D3DDDIARG_ZRANGE *args)
{
   struct d3d9_device *device = hDevice;

   if (d3d9_update(&device->z_range, args, sizeof(*args)))
      device->dirty |= D3D9_DIRTY_VIEWPORT;
   return S_OK;
}

static HRESULT
set_scissor_rect(HANDLE hDevice, const RECT *rect)
{
   struct d3d9_device *device = hDevice;

   if (d3d9_update(&device->scissor, rect, sizeof(*rect)))
      device->dirty |= D3D9_DIRTY_VIEWPORT;
   return S_OK;
}

void
d3d9_area_intersect(struct pipe_scissor_state *area, const RECT *rect)
{
   const LONG left = CLAMP(rect->left, (LONG)area->minx, (LONG)area->maxx);
   const LONG top = CLAMP(rect->top, (LONG)area->miny, (LONG)area->maxy);

   *area = (struct pipe_scissor_state){
      .minx = left,
      .miny = top,
      .maxx = CLAMP(rect->right, left, (LONG)area->maxx),
      .maxy = CLAMP(rect->bottom, top, (LONG)area->maxy),
   };
}

struct pipe_scissor_state
d3d9_drawable_area(const struct d3d9_device *device)
{
   const D3DDDIARG_VIEWPORTINFO *viewport = &device->viewport;
   struct pipe_scissor_state area = {
      .minx = MIN2(viewport->X, D3D9_MAX_EXTENT),
      .miny = MIN2(viewport->Y, D3D9_MAX_EXTENT),
      .maxx = MIN2((uint64_t)viewport->X + viewport->Width, D3D9_MAX_EXTENT),
      .maxy = MIN2((uint64_t)viewport->Y + viewport->Height, D3D9_MAX_EXTENT),
   };

   if (device->state.render[D3DDDIRS_SCISSORTESTENABLE])
      d3d9_area_intersect(&area, &device->scissor);
   return area;
}

/* A dummy target bounds nothing, so depth is written all over the viewport. */
static struct pipe_scissor_state
area_in_target(const struct d3d9_device *device)
{
   struct pipe_scissor_state area = d3d9_drawable_area(device);

   if (!first_target_is_dummy(device)) {
      const struct pipe_box box = target_box(&device->targets[0]);

      d3d9_area_intersect(&area, &(RECT){0, 0, box.width, box.height});
   }
   return area;
}

D3DDDIARG_ZRANGE
d3d9_depth_range(const struct d3d9_device *device)
{
   const float min = isfinite(device->z_range.MinZ) ? device->z_range.MinZ : 0.0f;
   const float max = isfinite(device->z_range.MaxZ) ? device->z_range.MaxZ : 1.0f;

   /* Windows opens up a reversed range by this much, and an empty one in the near half. */
   return (D3DDDIARG_ZRANGE){min, max > min || (max == min && min >= 0.5f) ? max : min + 0.001f};
}

void
d3d9_emit_viewport(struct d3d9_device *device)
{
   const struct pipe_scissor_state area = area_in_target(device);
   struct pipe_context *pipe = device->context.pipe;
   D3DDDIARG_ZRANGE depths = d3d9_depth_range(device);
   struct {
      float x, y, width, height;
   } window = {
      /* The rasterizer's fixed-point coordinates end here. */
      MIN2(device->viewport.X, D3D9_MAX_EXTENT),
      MIN2(device->viewport.Y, D3D9_MAX_EXTENT),
      MIN2(device->viewport.Width, 2 * D3D9_MAX_EXTENT - 1),
      MIN2(device->viewport.Height, 2 * D3D9_MAX_EXTENT - 1),
   };

   /*
    * Pretransformed vertices make a round trip through clip space. Through a guard band whose size
    * is a power of two the trip is exact, and the usual quad that starts at -0.5 is not clipped.
    */
   if (device->pretransformed) {
      depths = (D3DDDIARG_ZRANGE){0.0f, 1.0f};
      if (MAX2(area.maxx, area.maxy) <= D3D9_GUARD_BAND) {
         window.x = window.y = -D3D9_GUARD_BAND;
         window.width = window.height = 2 * D3D9_GUARD_BAND;
      }
   }

   static_assert(sizeof(window) == sizeof(device->fixed.viewport), "copied as bytes");
   if (d3d9_update(&device->fixed.viewport, &window, sizeof(window)))
      device->dirty |= D3D9_DIRTY_FIXED;

   /*
    * Pixel centres are at whole numbers. Moving the viewport says so for every kind of primitive.
    * The constant depth bias is in depth's own units, so as a translation it is exact in every
    * format and compiles nothing.
    */
   const float bias =
      device->primitive == MESA_PRIM_TRIANGLES ? d3d9_render_float(device, D3DDDIRS_DEPTHBIAS) : 0;
   const struct pipe_viewport_state viewport = {
      .scale = {window.width / 2, -window.height / 2, depths.MaxZ - depths.MinZ},
      .translate = {window.x + window.width / 2 + 0.5f, window.y + window.height / 2 + 0.5f,
                    depths.MinZ + bias},
   };

   cso_set_viewport(device->context.cso, &viewport);
   if (d3d9_update(&device->framebuffer.scissor, &area, sizeof(area)))
      pipe->set_scissor_states(pipe, 0, 1, &area);
   device->dirty &= ~D3D9_DIRTY_VIEWPORT;
}

void
d3d9_framebuffer_init_funcs(D3DDDI_DEVICEFUNCS *funcs)
{
   funcs->pfnSetRenderTarget = set_render_target;
   funcs->pfnSetDepthStencil = set_depth_stencil;
   funcs->pfnSetViewport = set_viewport;
   funcs->pfnSetZRange = set_z_range;
   funcs->pfnSetScissorRect = set_scissor_rect;
}
