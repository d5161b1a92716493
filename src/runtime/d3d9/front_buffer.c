/* SPDX-License-Identifier: MIT */

/* A swap chain's front buffer, which holds what its window shows. */

#include "runtime/d3d9/swap_chain.h"

#include "client/client.h"
#include "runtime/desktop/desktop.h"

struct api9_presentation {
   HWND window;
   const RECT *area; /* of both the frame and the window; NULL stretches one over the other */
};

void
api9_front_show(void *user, const struct weft_image *frame)
{
   const struct api9_presentation *presentation = ((struct api9_device *)user)->presentation;

   desktop_show(presentation->window, frame, presentation->area, presentation->area);
}

static RECT
whole(const struct api9_surface *surface)
{
   return (RECT){0, 0, surface->width, surface->height};
}

/* NULL stands for all of the surface. Returns false, and an empty rectangle, if nothing is left. */
static bool
clip(const RECT *rect, const struct api9_surface *surface, RECT *out)
{
   *out = whole(surface);
   if (rect) {
      *out = (RECT){API9_MAX(rect->left, 0), API9_MAX(rect->top, 0),
                    API9_MIN(rect->right, out->right), API9_MIN(rect->bottom, out->bottom)};
   }
   if (out->left < out->right && out->top < out->bottom)
      return true;

   *out = (RECT){0};
   return false;
}

static HRESULT
blit(const struct api9_surface *to, RECT to_rect, const struct api9_surface *from, RECT from_rect,
     bool encode)
{
   const struct api9_device *device = to->image->resource.child.device;
   const D3DDDIARG_BLT args = {
      from->image->video,
      0,
      from_rect,
      api9_image_handle(to->image),
      to->index,
      to_rect,
      .Flags = {.Point = true, .LinearToSrgb = encode},
   };

   return api9_result(device, device->ddi->pfnBlt(device->handle, &args));
}

/* Keeps the picture, stretched as the window would have shown it. */
static HRESULT
resize(struct api9_swap_chain *chain, SIZE size)
{
   struct api9_surface *old = chain->buffers.front, *front;
   const struct api9_image_desc desc = {
      .width = size.cx,
      .height = size.cy,
      .usage = D3DUSAGE_RENDERTARGET,
      .format = old->image->format,
   };

   if (old->width == desc.width && old->height == desc.height)
      return D3D_OK;

   HRESULT result = api9_surface_create_implicit(chain->child.device, &desc, &front);

   if (SUCCEEDED(result))
      result = blit(front, whole(front), old, whole(old), false);
   if (SUCCEEDED(result))
      chain->buffers.front = front;
   api9_surface_drop(SUCCEEDED(result) ? old : front);
   return result;
}

/* Rectangles are in the window's pixels. A Linux program's window is as large as its back buffer.
 */
static SIZE
front_size(const struct api9_surface *back, HWND window, bool has_rects)
{
   const SIZE client = has_rects ? desktop_client_size(window) : (SIZE){0};

   return client.cx > 0 && client.cy > 0 ? client : (SIZE){back->width, back->height};
}

static bool
is_identity(const D3DGAMMARAMP *ramp)
{
   for (UINT i = 0; i < COM_COUNT(ramp->red); i++) {
      if (HIBYTE(ramp->red[i]) != i || HIBYTE(ramp->green[i]) != i || HIBYTE(ramp->blue[i]) != i)
         return false;
   }
   return true;
}

static HRESULT
show(const struct api9_swap_chain *chain, const struct api9_presentation *presentation,
     const D3DDDIARG_PRESENT *args)
{
   struct api9_device *device = chain->child.device;
   struct kernel *kernel = client_d3d9_kernel(device->driver);
   const D3DGAMMARAMP *ramp = &device->gamma_ramp;

   if (!chain->parameters.Windowed && !is_identity(ramp))
      kernel->gamma = (struct kernel_gamma){{ramp->red, ramp->green, ramp->blue}};
   device->presentation = presentation;

   const HRESULT result = device->ddi->pfnPresent(device->handle, args);

   device->presentation = NULL;
   kernel->gamma = (struct kernel_gamma){{NULL}};
   return api9_result(device, result);
}

HRESULT
api9_front_present(struct api9_swap_chain *chain, HWND window, const RECT *source,
                   const RECT *destination, DWORD flags)
{
   const struct api9_surface *back = chain->buffers.surfaces[0];

   /* A full screen ignores both the rectangles and the flag. */
   const bool has_rects = chain->parameters.Windowed && (source || destination);
   const bool encode = chain->parameters.Windowed && flags & D3DPRESENT_LINEAR_CONTENT;
   HRESULT result = resize(chain, front_size(back, window, has_rects));

   if (FAILED(result))
      return result;

   const struct api9_surface *front = chain->buffers.front;
   D3DDDIARG_PRESENT args = {
      .hSrcResource = back->image->video,
      .hDstResource = front->image->video,
      .Flags.Blt = true,
      .FlipInterval = chain->parameters.PresentationInterval != D3DPRESENT_INTERVAL_IMMEDIATE,
   };
   RECT from, to;

   /* The DDI's Present copies only whole surfaces, as they are. */
   if (has_rects || encode) {
      if (!clip(source, back, &from))
         from = whole(back);
      if (clip(destination, front, &to))
         result = blit(front, to, back, from, encode);
      args.hSrcResource = front->image->video;
      args.hDstResource = NULL;
   }
   return FAILED(result)
             ? result
             : show(chain, &(struct api9_presentation){window, has_rects ? &to : NULL}, &args);
}

/* The surface stands for the screen, so a window's frame goes where the window is. */
HRESULT
api9_front_read(const struct api9_swap_chain *chain, struct api9_surface *screen)
{
   const struct api9_surface *front = chain->buffers.front;
   const D3DPOOL pool = screen->image->resource.pool;
   POINT origin = {0};
   RECT to;

   if ((pool != D3DPOOL_SYSTEMMEM && pool != D3DPOOL_SCRATCH) ||
       screen->image->format != D3DFMT_A8R8G8B8) {
      return api9_invalid(chain->child.device,
                          "the destination is not A8R8G8B8 in the system or scratch pool");
   }

   if (chain->parameters.Windowed)
      origin = desktop_client_origin(chain->parameters.hDeviceWindow);
   if (!clip(&(RECT){origin.x, origin.y, origin.x + front->width, origin.y + front->height}, screen,
             &to))
      return D3D_OK;

   const RECT from = {to.left - origin.x, to.top - origin.y, to.right - origin.x,
                      to.bottom - origin.y};
   const D3DBOX box = api9_rect_to_box(&to);
   const HRESULT result = api9_image_share_memory(screen->image);

   api9_surface_changed(screen, &box);
   return FAILED(result) ? result : blit(screen, to, front, from, false);
}
