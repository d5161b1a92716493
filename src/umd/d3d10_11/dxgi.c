/* SPDX-License-Identifier: MIT */

/* DXGI's base functions. Each reports a failure as the device's calls do, and also returns it. */

#include "umd/d3d10_11/entries.h"
#include "umd/d3d10_11/resource.h"
#include "umd/gallium/format.h"
#include "umd/gallium/present.h"
#include "util/format/u_format.h"

static struct d3d10_device *
dxgi_device(DXGI_DDI_HDEVICE handle)
{
   return (struct d3d10_device *)handle;
}

static struct d3d10_resource *
dxgi_resource(struct d3d10_device *device, DXGI_DDI_HRESOURCE handle)
{
   return d3d10_resource_require(device, (D3D10DDI_HRESOURCE){(void *)handle});
}

static bool
find_image(struct d3d10_device *device, DXGI_DDI_HRESOURCE handle, unsigned index,
           struct umd_blit_image *image)
{
   struct d3d10_subresource sub;

   if (!d3d10_resource_subresource(device, dxgi_resource(device, handle), index, &sub))
      return false;

   const struct d3d10_resource *resource = sub.resource;
   if (resource->desc.dimension != D3D10DDIRESOURCE_TEXTURE2D ||
       resource->facts->traits & FORMAT_VIDEO ||
       !(umd_format_caps(device->context.screen, resource->format->pipe) & UMD_FORMAT_BLEND)) {
      d3d10_invalid(device, "DXGI takes only 2D colour textures of a format that blends");
      return false;
   }

   *image =
      (struct umd_blit_image){&sub.resource->base, resource->format->pipe, sub.level, sub.box};
   return true;
}

static bool
is_extended_range(struct d3d10_device *device, DXGI_DDI_HRESOURCE handle)
{
   return handle &&
          dxgi_resource(device, handle)->desc.format == DXGI_FORMAT_R10G10B10_XR_BIAS_A2_UNORM;
}

/* The bits of XR_BIAS go as they are only to more of it. The destination may be 0. */
static bool
decode_source(struct d3d10_device *device, DXGI_DDI_HRESOURCE dst, DXGI_DDI_HRESOURCE src,
              struct umd_blit_image *image, struct umd_resource *decoded)
{
   if (is_extended_range(device, dst))
      return is_extended_range(device, src) ||
             d3d10_invalid(device, "only XR_BIAS is copied to XR_BIAS");
   return !is_extended_range(device, src) || d3d10_decode_extended_range(device, image, decoded);
}

static bool
find_frame(struct d3d10_device *device, const DXGI_DDI_ARG_PRESENT *args,
           struct umd_blit_image *image)
{
   struct d3d10_subresource sub;

   if (!(args->Flags.Value & WEFT_PRESENT_ANY_FORMAT) || args->hDstResource)
      return find_image(device, args->hSurfaceToPresent, args->SrcSubResourceIndex, image);

   if (!d3d10_resource_subresource(device, dxgi_resource(device, args->hSurfaceToPresent),
                                   args->SrcSubResourceIndex, &sub))
      return false;

   const struct d3d10_resource *resource = sub.resource;
   if (!resource->format ||
       !(resource->desc.bind & (D3D10_DDI_BIND_RENDER_TARGET | D3D10_DDI_BIND_DEPTH_STENCIL)))
      return d3d10_invalid(device, "only a target's texture is shown in any format");

   enum pipe_format format = resource->base.pipe->format;

   /* Typeless depth without stencil is stored as colour. */
   if (resource->desc.bind & D3D10_DDI_BIND_DEPTH_STENCIL &&
       !util_format_is_depth_or_stencil(format))
      format =
         util_format_get_blocksize(format) == 2 ? PIPE_FORMAT_Z16_UNORM : PIPE_FORMAT_Z32_FLOAT;

   *image = (struct umd_blit_image){&sub.resource->base, format, sub.level, sub.box};
   return true;
}

/* The other frames are a tool's look at a target. */
static bool
is_checked(const struct d3d10_device *device, const DXGI_DDI_ARG_PRESENT *args)
{
   return device->context.strict && !(args->Flags.Value & WEFT_PRESENT_ANY_FORMAT);
}

static HRESULT
present_frame(struct d3d10_device *device, const DXGI_DDI_ARG_PRESENT *args,
              struct umd_resource *decoded)
{
   struct umd_blit_image src, dst;
   struct error error;

   if (!find_frame(device, args, &src))
      return E_INVALIDARG;
   if (is_checked(device, args))
      strict_check_frame(device->context.strict, src.resource->pipe, src.level, &src.box, true);
   if (args->hDstResource &&
       (!find_image(device, args->hDstResource, args->DstSubResourceIndex, &dst) ||
        !decode_source(device, args->hDstResource, args->hSurfaceToPresent, &src, decoded) ||
        !d3d10_blit(device, &dst, &src, PIPE_TEX_FILTER_LINEAR)))
      return E_INVALIDARG;
   if (!decoded->pipe && !decode_source(device, 0, args->hSurfaceToPresent, &src, decoded))
      return E_OUTOFMEMORY;

   umd_context_finish(&device->context);
   if (!d3d10_check_not_removed(device))
      return D3DDDIERR_DEVICEREMOVED;

   const HRESULT result = umd_present(&device->context, &device->kernel, &src, &error);
   if (FAILED(result) && error.message[0])
      d3d10_fail(device, result, "%s", error.message);
   if (FAILED(result) || !device->dxgi_callbacks || !device->dxgi_callbacks->pfnPresentCb)
      return result;

   DXGIDDICB_PRESENT done = {
      .hSrcAllocation = dxgi_resource(device, args->hSurfaceToPresent)->allocation.handle,
      .pDXGIContext = args->pDXGIContext,
   };
   return device->dxgi_callbacks->pfnPresentCb(device->kernel.device, &done);
}

static HRESULT
present(DXGI_DDI_ARG_PRESENT *args)
{
   struct d3d10_device *device = dxgi_device(args->hDevice);
   struct umd_resource decoded = {0};
   D3D10_LOCK(device);

   const HRESULT result = present_frame(device, args, &decoded);

   if (SUCCEEDED(result) && is_checked(device, args)) {
      const struct d3d10_resource *frame = dxgi_resource(device, args->hSurfaceToPresent);

      if (frame->desc.misc & D3D10_DDI_RESOURCE_MISC_DISCARD_ON_PRESENT)
         strict_discard(device->context.strict, frame->base.pipe, 0, NULL, STRICT_PRESENTED);
      strict_end_frame(device->context.strict);
   }
   umd_resource_fini(&device->context, &decoded);
   return result;
}

/* There is no ramp: frames leave as they were rendered. */
static HRESULT
get_gamma_caps(DXGI_DDI_ARG_GET_GAMMA_CONTROL_CAPS *args)
{
   if (!d3d10_check_pointer(dxgi_device(args->hDevice), args->pGammaCapabilities,
                            "the place for the gamma capabilities"))
      return E_INVALIDARG;

   *args->pGammaCapabilities = (DXGI_GAMMA_CONTROL_CAPABILITIES){.MaxConvertedValue = 1};
   return S_OK;
}

static HRESULT
set_display_mode(DXGI_DDI_ARG_SETDISPLAYMODE *args)
{
   struct d3d10_device *device = dxgi_device(args->hDevice);
   struct umd_blit_image image;

   if (!find_image(device, args->hResource, args->SubResourceIndex, &image))
      return E_INVALIDARG;

   struct weft_escape escape = {
      .type = WEFT_ESCAPE_SET_MODE,
      .mode = {image.box.width, image.box.height,
               dxgi_resource(device, args->hResource)->refresh_mHz},
   };
   return weft_send_escape(&device->kernel, &escape);
}

/* Every frame is copied to the display. */
void
d3d11_1_check_direct_flip_support(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE first,
                                  D3D10DDI_HRESOURCE second, UINT flags, BOOL *supported)
{
   if (d3d10_check_pointer(d3d10_device(handle), supported, "the place for the answer"))
      *supported = FALSE;
}

/* Nothing is ever evicted, so a priority has no effect. */
static HRESULT
set_resource_priority(DXGI_DDI_ARG_SETRESOURCEPRIORITY *args)
{
   return d3d10_resource_or_pool(dxgi_device(args->hDevice), (void *)args->hResource)
             ? S_OK
             : E_INVALIDARG;
}

static HRESULT
query_resource_residency(DXGI_DDI_ARG_QUERYRESOURCERESIDENCY *args)
{
   struct d3d10_device *device = dxgi_device(args->hDevice);

   for (size_t i = 0; i < args->Resources; i++) {
      if (!d3d10_check_pointer(device, args->pResources, "the list of resources") ||
          !d3d10_check_pointer(device, args->pStatus, "the place for their residency") ||
          !d3d10_resource_or_pool(device, (void *)args->pResources[i]))
         return E_INVALIDARG;
      args->pStatus[i] = DXGI_DDI_RESIDENCY_FULLY_RESIDENT;
   }
   return S_OK;
}

static bool
can_rotate(struct d3d10_device *device, const struct d3d10_resource *resource,
           const struct d3d10_resource *first)
{
   if (!resource || !first)
      return false;

   /* Only the first buffer of a swap chain need be bindable. */
   struct d3d10_resource_desc desc = resource->desc;
   desc.bind = first->desc.bind;

   return (memcmp(&desc, &first->desc, sizeof(desc)) == 0 && resource->format &&
           resource->facts->planes == 1 && !desc.cpu_access) ||
          d3d10_invalid(
             device, "only like textures of one plane, without CPU access, can trade identities");
}

/* Each resource takes the storage of the next. Views follow, since they look it up when bound. */
static HRESULT
rotate_resource_identities(DXGI_DDI_ARG_ROTATE_RESOURCE_IDENTITIES *args)
{
   struct d3d10_device *device = dxgi_device(args->hDevice);
   D3D10_LOCK(device);

   for (unsigned i = 0; i < args->Resources; i++) {
      if (!d3d10_check_pointer(device, args->pResources, "the list of resources") ||
          !can_rotate(device, dxgi_resource(device, args->pResources[i]),
                      dxgi_resource(device, args->pResources[0])))
         return E_INVALIDARG;
   }

   for (unsigned i = 1; i < args->Resources; i++) {
      struct d3d10_resource *a = dxgi_resource(device, args->pResources[i - 1]);
      struct d3d10_resource *b = dxgi_resource(device, args->pResources[i]);
      const struct umd_resource storage = a->base;
      const struct umd_allocation allocation = a->allocation;

      a->base = b->base;
      a->allocation = b->allocation;
      b->base = storage;
      b->allocation = allocation;
      if (allocation.handle) {
         weft_send_escape(&device->kernel, &(struct weft_escape){WEFT_ESCAPE_TRADE,
                                                                 .traded = {a->allocation.handle,
                                                                            b->allocation.handle}});
      }
   }

   d3d10_pipeline_dirty_storage(&device->pipeline, true);
   return S_OK;
}

/* Turns a mapped image a quarter anticlockwise. */
static void
turn(const struct umd_mapping *dst, const struct umd_mapping *src, const struct pipe_box *src_box,
     size_t texel_B)
{
   for (size_t y = 0; y < (size_t)src_box->height; y++) {
      for (size_t x = 0; x < (size_t)src_box->width; x++) {
         memcpy(dst->data + (src_box->width - 1 - x) * dst->row_pitch_B + y * texel_B,
                src->data + y * src->row_pitch_B + x * texel_B, texel_B);
      }
   }
}

/*
 * Replaces the image by a turned copy in the given resource, since a blit can mirror but not turn.
 * Fails only for lack of memory.
 */
static bool
turn_image(struct d3d10_device *device, struct umd_blit_image *image, struct umd_resource *turned)
{
   struct umd_context *context = &device->context;
   const struct pipe_resource desc =
      umd_image_desc(image->format, image->box.height, image->box.width, PIPE_BIND_SAMPLER_VIEW);
   struct umd_mapping from = {0}, to = {0};
   struct error error;

   if (!umd_resource_init(context, turned, &desc, &error))
      return d3d10_no_memory(device, "turned image");

   const struct pipe_box box = umd_resource_level_box(turned, 0);
   const bool mapped =
      umd_resource_map(context, image->resource, image->level, &image->box, PIPE_MAP_READ, &from) &&
      umd_resource_map(context, turned, 0, &box, PIPE_MAP_WRITE, &to);

   if (mapped)
      turn(&to, &from, &image->box, util_format_get_blocksize(image->format));
   umd_resource_unmap(context, turned, &to);
   umd_resource_unmap(context, image->resource, &from);

   *image = (struct umd_blit_image){turned, image->format, 0, box};
   return mapped || d3d10_no_memory(device, "turned image");
}

static bool
find_blt_destination(struct d3d10_device *device, const DXGI_DDI_ARG_BLT *args,
                     struct umd_blit_image *dst)
{
   if (!find_image(device, args->hDstResource, args->DstSubresource, dst))
      return false;
   if (args->DstLeft >= args->DstRight || args->DstRight > (unsigned)dst->box.width ||
       args->DstTop >= args->DstBottom || args->DstBottom > (unsigned)dst->box.height) {
      return d3d10_invalid(device,
                           "the rectangle from %u,%u to %u,%u is not inside the destination",
                           args->DstLeft, args->DstTop, args->DstRight, args->DstBottom);
   }

   u_box_3d(args->DstLeft, args->DstTop, dst->box.z, args->DstRight - args->DstLeft,
            args->DstBottom - args->DstTop, 1, &dst->box);
   return true;
}

static HRESULT
blt(DXGI_DDI_ARG_BLT *args)
{
   struct d3d10_device *device = dxgi_device(args->hDevice);
   struct umd_resource turned = {0}, decoded = {0};
   struct umd_blit_image src, dst;
   D3D10_LOCK(device);

   if (!find_image(device, args->hSrcResource, args->SrcSubresource, &src) ||
       !find_blt_destination(device, args, &dst))
      return E_INVALIDARG;
   if ((unsigned)args->Rotate > DXGI_DDI_MODE_ROTATION_ROTATE270) {
      d3d10_invalid(device, "rotation %u does not exist", args->Rotate);
      return E_INVALIDARG;
   }

   const unsigned quarters = args->Rotate ? args->Rotate - DXGI_DDI_MODE_ROTATION_IDENTITY : 0;
   if (quarters % 2 && src.resource->pipe->nr_samples > 1) {
      d3d10_invalid(device, "a multisampled image cannot be turned by a quarter");
      return E_INVALIDARG;
   }
   if (!decode_source(device, args->hDstResource, args->hSrcResource, &src, &decoded)) {
      umd_resource_fini(&device->context, &decoded);
      return E_INVALIDARG;
   }
   if (quarters % 2 && !turn_image(device, &src, &turned)) {
      umd_resource_fini(&device->context, &decoded);
      umd_resource_fini(&device->context, &turned);
      return E_OUTOFMEMORY;
   }

   if (quarters >= 2)
      u_box_3d(src.box.width, src.box.height, src.box.z, -src.box.width, -src.box.height, 1,
               &src.box);

   const bool stretched =
      abs(src.box.width) != dst.box.width || abs(src.box.height) != dst.box.height;
   const bool done =
      d3d10_blit(device, &dst, &src, stretched ? PIPE_TEX_FILTER_LINEAR : PIPE_TEX_FILTER_NEAREST);

   umd_resource_fini(&device->context, &turned);
   umd_resource_fini(&device->context, &decoded);
   return done ? S_OK : E_INVALIDARG;
}

const DXGI_DDI_BASE_FUNCTIONS d3d10_dxgi_functions = {
   .pfnPresent = present,
   .pfnGetGammaCaps = get_gamma_caps,
   .pfnSetDisplayMode = set_display_mode,
   .pfnSetResourcePriority = set_resource_priority,
   .pfnQueryResourceResidency = query_resource_residency,
   .pfnRotateResourceIdentities = rotate_resource_identities,
   .pfnBlt = blt,
};
