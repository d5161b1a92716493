/* SPDX-License-Identifier: MIT */

/* Copies and fills, and which pairs of surfaces Windows allows for each. */

#include "runtime/d3d9/layer.h"

#define IN_DEFAULT   (1u << D3DPOOL_DEFAULT)
#define IN_SYSTEMMEM (1u << D3DPOOL_SYSTEMMEM)

struct part {
   struct api9_surface *surface;
   const struct api9_image *image;
   D3DBOX box;
};

static UINT
width_of(const struct part *part)
{
   return part->box.Right - part->box.Left;
}

static UINT
height_of(const struct part *part)
{
   return part->box.Bottom - part->box.Top;
}

static bool
have_one_size(const struct part *a, const struct part *b)
{
   return width_of(a) == width_of(b) && height_of(a) == height_of(b);
}

static bool
is_plain(const struct part *part)
{
   const struct api9_resource *resource = &part->image->resource;

   return resource->type == D3DRTYPE_SURFACE &&
          !(resource->usage & (D3DUSAGE_RENDERTARGET | D3DUSAGE_DEPTHSTENCIL));
}

static HRESULT
find_part(struct api9_device *device, IDirect3DSurface9 *iface, const RECT *rect, unsigned pools,
          struct part *part)
{
   const HRESULT result = api9_surface_find(device, iface, &part->surface);

   if (FAILED(result))
      return result;

   part->image = part->surface->image;
   part->box = rect ? api9_rect_to_box(rect) : api9_surface_box(part->surface);
   if (!(pools & 1u << part->image->resource.pool))
      return api9_blame(device, &part->surface->face,
                        "a surface is in the %s pool, and this call takes the %s pool",
                        api9_pool_name(part->image->resource.pool),
                        pools == IN_DEFAULT  ? "default"
                        : pools & IN_DEFAULT ? "default or the system"
                                             : "system");
   if (!api9_surface_contains(part->surface, &part->box) ||
       !api9_surface_is_aligned(part->surface, &part->box))
      return api9_blame(
         device, &part->surface->face,
         "a rectangle is empty, leaves its surface or splits its blocks; that is %ux%u",
         part->surface->width, part->surface->height);
   return D3D_OK;
}

static HRESULT
blit(struct api9_device *device, const struct part *to, const struct part *from, bool linear)
{
   const D3DDDIARG_BLT args = {
      api9_image_handle(from->image),
      from->surface->index,
      api9_box_to_rect(&from->box),
      api9_image_handle(to->image),
      to->surface->index,
      api9_box_to_rect(&to->box),
      .Flags = {.Point = !linear, .Linear = linear},
   };

   api9_surface_changed(to->surface, &to->box);
   return api9_result(device, device->ddi->pfnBlt(device->handle, &args));
}

static void
note_locked(struct api9_device *device, const struct com_face *face)
{
   api9_mistake(device, COPY_RESOURCE_LOCKED, face,
                "it is copied while it is locked; unlock it first");
}

static HRESULT
copy_exactly(struct api9_device *device, const struct part *to, const struct part *from)
{
   if (to->image->format != from->image->format || !have_one_size(to, from))
      return api9_blame(
         device, &to->surface->face,
         "the surfaces differ in format or size: %ux%u %s goes to %ux%u %s, and they must be alike",
         width_of(from), height_of(from), format_name(FORMAT_D3D9, from->image->format).text,
         width_of(to), height_of(to), format_name(FORMAT_D3D9, to->image->format).text);
   if (to->image->samples || from->image->samples)
      return api9_blame(device, &(to->image->samples ? to : from)->surface->face,
                        "a surface is multisampled; resolve it with StretchRect");
   return blit(device, to, from, false);
}

static bool
holds_depth_or_stencil(D3DFORMAT format)
{
   return api9_format_is_depth(format) || api9_format_is_lockable(format);
}

/* "Reading Depth/Stencil Buffers", among the improvements of Direct3D 9Ex. It goes either way. */
static HRESULT
copy_depth(struct api9_device *device, const struct part *to, const struct part *from)
{
   const bool reads = api9_format_is_lockable(to->image->format);
   const D3DFORMAT lockable = (reads ? to : from)->image->format,
                   opaque = (reads ? from : to)->image->format;

   if (!api9_format_is_lockable(lockable) || api9_format_is_lockable(opaque) ||
       !api9_format_is_depth(opaque))
      return api9_invalid(device, "depth is copied between a lockable format and one that is not");
   if (lockable == D3DFMT_S8_LOCKABLE && opaque != D3DFMT_D24S8 && opaque != D3DFMT_D24FS8 &&
       (UINT)opaque != WEFT_D3DFMT_INTZ)
      return api9_invalid(device, "format %s has no stencil",
                          format_name(FORMAT_D3D9, opaque).text);
   if (to->image->samples || from->image->samples)
      return api9_invalid(device, "a surface is multisampled");
   return blit(device, to, from, false);
}

static HRESULT WINAPI
Device_UpdateSurface(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *source, const RECT *rect,
                     IDirect3DSurface9 *destination, const POINT *point)
{
   API9_DEVICE_METHOD(iface);
   const POINT corner = point ? *point : (POINT){0};
   struct part from, to;
   HRESULT result = find_part(device, source, rect, IN_DEFAULT | IN_SYSTEMMEM, &from);

   if (FAILED(result))
      return result;

   const RECT place = {corner.x, corner.y, corner.x + width_of(&from), corner.y + height_of(&from)};

   result = find_part(device, destination, &place, IN_DEFAULT | IN_SYSTEMMEM, &to);
   if (FAILED(result))
      return result;
   if (from.surface->is_locked || to.surface->is_locked)
      return api9_blame(device, &(to.surface->is_locked ? &to : &from)->surface->face,
                        "a surface is locked; call UnlockRect first");
   if (holds_depth_or_stencil(from.image->format) || holds_depth_or_stencil(to.image->format))
      return copy_depth(device, &to, &from);
   if (from.image->resource.pool != D3DPOOL_SYSTEMMEM || to.image->resource.pool != D3DPOOL_DEFAULT)
      return api9_blame(device, &from.surface->face,
                        "a surface goes from system memory to the default pool");
   return copy_exactly(device, &to, &from);
}

static HRESULT WINAPI
Device_GetRenderTargetData(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *target,
                           IDirect3DSurface9 *destination)
{
   API9_DEVICE_METHOD(iface);
   struct part from, to;
   HRESULT result = find_part(device, target, NULL, IN_DEFAULT, &from);

   if (SUCCEEDED(result))
      result = find_part(device, destination, NULL, IN_SYSTEMMEM, &to);
   return FAILED(result) ? result : copy_exactly(device, &to, &from);
}

/* Texels of one size are copied as they are, and colours of another size are converted. */
static bool
can_upload(const struct api9_image *to, const struct api9_image *from)
{
   const struct format_block a = api9_format_block(to->format), b = api9_format_block(from->format);

   if (a.width > 1 || b.width > 1)
      return to->format == from->format;
   return a.size_B == b.size_B ||
          !(to->has_palette || from->has_palette || api9_format_is_depth(to->format));
}

static HRESULT WINAPI
Device_UpdateTexture(IDirect3DDevice9Ex *iface, IDirect3DBaseTexture9 *source,
                     IDirect3DBaseTexture9 *destination)
{
   API9_DEVICE_METHOD(iface);
   struct api9_image *from = com_object_of(source), *to = com_object_of(destination);

   if (!from || !to)
      return api9_null_argument(device);
   if (from->resource.child.device != device || to->resource.child.device != device ||
       from->resource.type != to->resource.type)
      return api9_invalid(device, "both textures must be this device's, and of one kind");
   if (from->resource.pool != D3DPOOL_SYSTEMMEM)
      return api9_blame(device, &from->resource.child.face,
                        "the source is in the %s pool; create it with D3DPOOL_SYSTEMMEM",
                        api9_pool_name(from->resource.pool));
   if (to->resource.pool != D3DPOOL_DEFAULT)
      return api9_blame(device, &to->resource.child.face,
                        "the destination is in the %s pool; create it with D3DPOOL_DEFAULT",
                        api9_pool_name(to->resource.pool));

   if (!can_upload(to, from))
      return api9_blame(
         device, &to->resource.child.face, "format %s cannot be copied to %s; give both one format",
         format_name(FORMAT_D3D9, from->format).text, format_name(FORMAT_D3D9, to->format).text);

   if (from->locks || to->locks)
      note_locked(device, &(to->locks ? to : from)->resource.child.face);
   return api9_image_copy_dirty(from, to->video,
                                from->surfaces->width == to->surfaces->width &&
                                   from->surfaces->height == to->surfaces->height &&
                                   from->surfaces->depth == to->surfaces->depth);
}

static bool
is_whole(const struct part *part)
{
   return width_of(part) == part->surface->width && height_of(part) == part->surface->height;
}

static HRESULT
check_stretch(struct api9_device *device, const struct part *to, const struct part *from)
{
   const D3DFORMAT source = from->image->format, destination = to->image->format;

   if (holds_depth_or_stencil(source) || holds_depth_or_stencil(destination)) {
      if (source != destination || !is_whole(from) || !is_whole(to) || !have_one_size(to, from))
         return api9_blame(device, &to->surface->face,
                           "depth is copied whole, to the same size and format");
      if (device->in_scene)
         return api9_invalid(device, "depth cannot be copied within a scene");
      return D3D_OK;
   }

   if (api9_format_is_planar(destination) ||
       ((source != destination || !have_one_size(to, from)) &&
        (source == D3DFMT_A1 || from->image->has_palette ||
         !(api9_format_operations(destination) & FORMATOP_OFFSCREEN_RENDERTARGET)))) {
      return api9_blame(
         device, &to->surface->face, "format %s cannot be stretched or converted to %s",
         format_name(FORMAT_D3D9, source).text, format_name(FORMAT_D3D9, destination).text);
   }

   /* 9Ex also copies between any two surfaces that match. */
   if (device->extended && source == destination && have_one_size(to, from))
      return D3D_OK;
   if (!(to->image->resource.usage & D3DUSAGE_RENDERTARGET) &&
       !(is_plain(to) && is_plain(from) && have_one_size(to, from)))
      return api9_blame(device, &to->surface->face,
                        "only a plain surface of the same size copies to a plain one, "
                        "and anything else only to a render target");
   return D3D_OK;
}

static HRESULT WINAPI
Device_StretchRect(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *source, const RECT *source_rect,
                   IDirect3DSurface9 *destination, const RECT *destination_rect,
                   D3DTEXTUREFILTERTYPE filter)
{
   API9_DEVICE_METHOD(iface);
   struct part from, to;

   if (filter > D3DTEXF_LINEAR)
      return api9_invalid(device, "filter %u cannot stretch; use NONE, POINT or LINEAR", filter);

   HRESULT result = find_part(device, source, source_rect, IN_DEFAULT, &from);

   if (SUCCEEDED(result))
      result = find_part(device, destination, destination_rect, IN_DEFAULT, &to);
   if (SUCCEEDED(result))
      result = check_stretch(device, &to, &from);
   if (SUCCEEDED(result) && (from.surface->is_locked || to.surface->is_locked))
      note_locked(device, &(to.surface->is_locked ? &to : &from)->surface->face);
   return FAILED(result) ? result : blit(device, &to, &from, filter == D3DTEXF_LINEAR);
}

static HRESULT WINAPI
Device_ColorFill(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *surface, const RECT *rect,
                 D3DCOLOR color)
{
   API9_DEVICE_METHOD(iface);
   struct part part;
   const HRESULT result = find_part(device, surface, rect, IN_DEFAULT, &part);

   if (FAILED(result))
      return result;
   if (!is_plain(&part) && !(part.image->resource.usage & D3DUSAGE_RENDERTARGET))
      return api9_blame(device, &part.surface->face,
                        "only a render target or a plain surface can be filled");
   if (api9_format_is_lockable(part.image->format) || api9_format_is_planar(part.image->format))
      return api9_invalid(device, "a colour cannot fill depth, stencil or planes");

   return api9_result(
      device, device->ddi->pfnColorFill(
                 device->handle, &(D3DDDIARG_COLORFILL){part.image->video, part.surface->index,
                                                        api9_box_to_rect(&part.box), color}));
}

static HRESULT WINAPI
Device_ComposeRects(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *source,
                    IDirect3DSurface9 *destination, IDirect3DVertexBuffer9 *source_rects,
                    UINT rect_count, IDirect3DVertexBuffer9 *destination_rects,
                    D3DCOMPOSERECTSOP operation, INT offset_x, INT offset_y)
{
   API9_DEVICE_METHOD(iface);
   const struct api9_buffer *glyphs = com_object_of(source_rects);
   const struct api9_buffer *places = com_object_of(destination_rects);
   struct api9_surface *from, *to;

   if (FAILED(api9_surface_find(device, source, &from)) ||
       FAILED(api9_surface_find(device, destination, &to)))
      return D3DERR_INVALIDCALL;
   if (!glyphs || !places || glyphs->resource.child.device != device ||
       places->resource.child.device != device)
      return api9_invalid(device, "a list of rectangles is null, or another device's");
   if (from == to || from->image->format != D3DFMT_A1 || to->image->format != D3DFMT_A1)
      return api9_invalid(device, "rectangles are composed between two surfaces of D3DFMT_A1");
   if (operation < D3DCOMPOSERECTS_COPY || operation > D3DCOMPOSERECTS_NEG)
      return api9_invalid(device, "there is no composing operation %u", operation);

   const D3DBOX whole = api9_surface_box(to);
   const D3DDDIARG_COMPOSERECTS args = {
      api9_image_handle(from->image),
      from->index,
      api9_image_handle(to->image),
      to->index,
      glyphs->handle,
      rect_count,
      places->handle,
      (D3DDDI_COMPOSERECTSOP)operation,
      offset_x,
      offset_y,
   };

   api9_surface_changed(to, &whole);
   return api9_result(device, device->ddi->pfnComposeRects(device->handle, &args));
}

API9_ADD(UpdateSurface);
API9_ADD(GetRenderTargetData);
API9_ADD(UpdateTexture);
API9_ADD(StretchRect);
API9_ADD(ColorFill);
API9_ADD(ComposeRects);
