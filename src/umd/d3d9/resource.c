/* SPDX-License-Identifier: MIT */

#include "umd/d3d9/resource.h"

#include "umd/d3d9/emit.h"
#include "umd/gallium/format.h"
#include "util/format/u_format.h"

#define MAX_BUFFER_B     (1u << 30)
#define MAX_CHAIN_LENGTH 32

static HRESULT
describe_buffer(const D3DDDIARG_CREATERESOURCE *args, struct d3d9_resource *resource)
{
   const unsigned size_B = args->pSurfList[0].Width;

   if (args->SurfCount != 1)
      return d3d9_invalid(resource->device, "a buffer has one surface, not %u", args->SurfCount);
   if (!size_B || size_B > MAX_BUFFER_B)
      return d3d9_invalid(resource->device, "a buffer holds 1 to %u bytes, not %u", MAX_BUFFER_B,
                          size_B);

   resource->levels = 1;
   resource->desc = umd_buffer_desc(size_B, PIPE_BIND_VERTEX_BUFFER | PIPE_BIND_INDEX_BUFFER);
   return S_OK;
}

static HRESULT
check_usage(const D3DDDIARG_CREATERESOURCE *args, const struct d3d9_resource *resource)
{
   const struct d3d9_format *format = resource->format;
   const D3DDDI_RESOURCEFLAGS flags = args->Flags;
   const struct {
      bool wanted;
      uint32_t operation;
      const char *name;
   } uses[] = {
      {flags.RenderTarget, FORMATOP_OFFSCREEN_RENDERTARGET, "a render target"},
      {flags.ZBuffer, FORMATOP_ZSTENCIL, "a depth buffer"},
      {flags.Texture, FORMATOP_TEXTURE, "a texture"},
      {flags.CubeMap, FORMATOP_CUBETEXTURE, "a cube map"},
      {flags.Volume, FORMATOP_VOLUMETEXTURE, "a volume"},
      {flags.AutogenMipmap, FORMATOP_AUTOGENMIPMAP, "a texture with automatic mips"},
      {flags.DMap, FORMATOP_DMAP, "a displacement map"},
      {flags.Overlay, FORMATOP_OVERLAY, "an overlay"},
   };

   if (!format || format->kind == D3D9_FORMAT_FEATURE)
      return d3d9_fail(resource->device, D3DDDIERR_NOTAVAILABLE, "format %s is not supported",
                       format_name(FORMAT_D3D9, args->Format).text);

   for (unsigned i = 0; i < ARRAY_SIZE(uses); i++) {
      if (uses[i].wanted && !(format->operations & uses[i].operation)) {
         return d3d9_fail(resource->device, D3DDDIERR_NOTAVAILABLE, "format %s cannot be %s",
                          format_name(FORMAT_D3D9, args->Format).text, uses[i].name);
      }
   }
   if (flags.Volume && (flags.CubeMap || flags.RenderTarget || flags.AutogenMipmap))
      return d3d9_invalid(resource->device,
                          "a volume is not a cube map or render target, and has no automatic mips");
   if (flags.DMap && (flags.CubeMap || flags.Volume))
      return d3d9_invalid(resource->device, "a displacement map is no cube map or volume");
   return S_OK;
}

static HRESULT
describe_samples(const D3DDDIARG_CREATERESOURCE *args, struct d3d9_resource *resource)
{
   const unsigned type = args->MultisampleType;
   const unsigned count = type == D3DDDIMULTISAMPLE_NONMASKABLE ? FORMAT_NONMASKABLE_SAMPLES : type;

   if (type == D3DDDIMULTISAMPLE_NONE)
      return S_OK;

   if (!umd_is_sample_count(count) || args->MultisampleQuality ||
       !d3d9_format_can_multisample(resource->format)) {
      return d3d9_fail(resource->device, D3DDDIERR_NOTAVAILABLE,
                       "format %s has no multisample type %u at quality %u",
                       format_name(FORMAT_D3D9, args->Format).text, type, args->MultisampleQuality);
   }
   if (d3d9_resource_is_texture(resource) || resource->in_client_memory)
      return d3d9_invalid(resource->device, "textures and system memory cannot be multisampled");

   resource->desc.nr_samples = resource->desc.nr_storage_samples = count;
   return S_OK;
}

static HRESULT
describe_image(const D3DDDIARG_CREATERESOURCE *args, struct d3d9_resource *resource)
{
   const D3DDDI_RESOURCEFLAGS flags = args->Flags;
   const D3DDDI_SURFACEINFO *top = args->pSurfList;
   const struct d3d9_format *format = resource->format = d3d9_format_find(args->Format);
   const HRESULT result = check_usage(args, resource);

   if (FAILED(result))
      return result;

   const unsigned depth = flags.Volume ? top->Depth : 1;
   const unsigned limit = flags.Volume                         ? D3D9_MAX_VOLUME_EXTENT
                          : format->kind == D3D9_FORMAT_PLANAR ? D3D9_MAX_EXTENT / 2
                                                               : D3D9_MAX_EXTENT;
   const unsigned longest = MAX3(top->Width, top->Height, depth);

   if (!top->Width || !top->Height || !depth || longest > limit) {
      return d3d9_invalid(resource->device, "the sides of an image are 1 to %u, not %ux%ux%u",
                          limit, top->Width, top->Height, depth);
   }
   if (format->kind == D3D9_FORMAT_PLANAR &&
       ((top->Width | top->Height) % 2 || resource->in_client_memory))
      return d3d9_invalid(resource->device,
                          "a planar surface has even sides and the driver's memory");

   /* The list holds a texture's levels, face after face, or else a swap chain's buffers. */
   const bool texture = d3d9_resource_is_texture(resource);
   const unsigned layers = flags.CubeMap ? 6 : texture ? 1 : args->SurfCount;
   const unsigned levels = resource->levels = args->SurfCount / layers;
   const unsigned full_chain = util_logbase2(longest) + 1;

   if (args->SurfCount % layers || levels > full_chain || layers > MAX_CHAIN_LENGTH) {
      return d3d9_invalid(resource->device, "%u surfaces do not suit this %ux%ux%u image",
                          args->SurfCount, top->Width, top->Height, depth);
   }
   if (flags.CubeMap && top->Width != top->Height)
      return d3d9_invalid(resource->device, "a cube map's faces are square, not %ux%u", top->Width,
                          top->Height);
   if (flags.AutogenMipmap && (levels > 1 || !texture))
      return d3d9_invalid(resource->device, "automatic mips need a texture with one level");

   resource->desc = (struct pipe_resource){
      .target = flags.Volume    ? PIPE_TEXTURE_3D
                : flags.CubeMap ? PIPE_TEXTURE_CUBE
                : layers > 1    ? PIPE_TEXTURE_2D_ARRAY
                                : PIPE_TEXTURE_2D,
      .format = format->pipe,
      .width0 = top->Width,
      .height0 = top->Height,
      .depth0 = depth,
      .array_size = layers,
      .last_level = (flags.AutogenMipmap ? full_chain : levels) - 1,
      .bind = PIPE_BIND_SAMPLER_VIEW,
   };
   if (d3d9_format_is_depth(format))
      resource->desc.bind |= PIPE_BIND_DEPTH_STENCIL;
   else if (format->operations & FORMATOP_OFFSCREEN_RENDERTARGET)
      resource->desc.bind |= PIPE_BIND_RENDER_TARGET;

   return describe_samples(args, resource);
}

static HRESULT
adopt_surfaces(const D3DDDIARG_CREATERESOURCE *args, struct d3d9_resource *resource)
{
   const enum pipe_format format = resource->desc.format;

   for (unsigned i = 0; i < args->SurfCount; i++) {
      const D3DDDI_SURFACEINFO *surface = &args->pSurfList[i];
      const struct pipe_box box = d3d9_region_whole(resource, i).box;

      if (surface->Width != (UINT)box.width || surface->Height != (UINT)box.height ||
          (args->Flags.Volume && surface->Depth != (UINT)box.depth)) {
         return d3d9_invalid(resource->device, "surface %u is %ux%ux%u, but its level is %dx%dx%d",
                             i, surface->Width, surface->Height, surface->Depth, box.width,
                             box.height, box.depth);
      }
      if (!resource->in_client_memory)
         continue;

      const uint64_t slice_B =
         (uint64_t)surface->SysMemPitch * util_format_get_nblocksy(format, box.height);

      if (!surface->pSysMem || surface->SysMemPitch < util_format_get_stride(format, box.width) ||
          slice_B > INT32_MAX || (box.depth > 1 && surface->SysMemSlicePitch < slice_B))
         return d3d9_invalid(resource->device,
                             "surface %u has no memory, or pitches that do not hold its texels", i);

      resource->subresources[i].client = (struct umd_mapping){
         .data = (uint8_t *)surface->pSysMem,
         .row_pitch_B = surface->SysMemPitch,
         .slice_pitch_B = args->Flags.Volume ? surface->SysMemSlicePitch : slice_B,
      };
   }
   return S_OK;
}

static HRESULT
create_storage(struct d3d9_device *device, const D3DDDIARG_CREATERESOURCE *args,
               const D3DDDI_OPENALLOCATIONINFO *opened, struct d3d9_resource *resource)
{
   struct pipe_resource desc = resource->desc;
   struct error error;
   bool created;

   if (resource->format && resource->format->kind == D3D9_FORMAT_PLANAR)
      desc.height0 += desc.height0 / 2;

   if (args->Flags.SharedResource)
      return d3d9_share_storage(resource, args, &desc, opened);

   if (!resource->in_client_memory) {
      if (!resource->format)
         desc.width0 += D3D9_ELEMENT_OVERHANG_B;
      created = umd_resource_init(&device->context, &resource->storage, &desc, &error);
      if (created && device->context.strict && !resource->format)
         strict_hide_end(resource->storage.pipe, resource->desc.width0);
   } else if (resource->format) {
      return S_OK;
   } else {
      /* Vertices are fetched within the draw call and at any alignment, so no copy is needed. */
      created = umd_resource_init_external(&device->context, &resource->storage, &desc,
                                           (void *)args->pSurfList[0].pSysMem, &error);
   }
   return created ? S_OK
                  : d3d9_fail(resource->device, D3DDDIERR_OUTOFVIDEOMEMORY, "%s", error.message);
}

static HRESULT
init_resource(struct d3d9_device *device, const D3DDDIARG_CREATERESOURCE *args,
              const D3DDDI_OPENALLOCATIONINFO *opened, struct d3d9_resource *resource)
{
   HRESULT result;

   resource->device = device;
   resource->flags = args->Flags;
   resource->refresh_rate = args->RefreshRate;
   resource->subresource_count = args->SurfCount;
   resource->mip_filter = PIPE_TEX_FILTER_LINEAR;
   resource->in_client_memory = args->Pool == D3DDDIPOOL_SYSTEMMEM && args->pSurfList[0].pSysMem;

   if (args->Flags.VertexBuffer || args->Flags.IndexBuffer) {
      result = describe_buffer(args, resource);
   } else {
      result = describe_image(args, resource);
      if (SUCCEEDED(result))
         result = adopt_surfaces(args, resource);
   }

   return FAILED(result) ? result : create_storage(device, args, opened, resource);
}

HRESULT
d3d9_resource_create(struct d3d9_device *device, const D3DDDIARG_CREATERESOURCE *args,
                     const D3DDDI_OPENALLOCATIONINFO *opened, struct d3d9_resource **out)
{
   if (!args->pSurfList || !args->SurfCount || args->SurfCount > D3D9_MAX_SURFACES)
      return d3d9_invalid(device, "a resource lists 1 to %u surfaces", D3D9_MAX_SURFACES);

   struct d3d9_resource *resource =
      calloc(1, sizeof(*resource) + args->SurfCount * sizeof(resource->subresources[0]));
   if (!resource)
      return d3d9_out_of_memory(device, "a resource");

   const HRESULT result = init_resource(device, args, opened, resource);
   if (FAILED(result))
      d3d9_resource_destroy(device, resource);
   else
      *out = resource;
   return result;
}

HRESULT
d3d9_resource_create_handle(struct d3d9_device *device, const D3DDDIARG_CREATERESOURCE *args,
                            const D3DDDI_OPENALLOCATIONINFO *opened, HANDLE *handle)
{
   struct d3d9_resource *resource = NULL;
   HRESULT result = d3d9_resource_create(device, args, opened, &resource);

   if (!resource)
      return result;

   result = d3d9_add_handle(device, D3D9_OBJECT_RESOURCE, resource, handle);
   if (FAILED(result))
      d3d9_resource_destroy(device, resource);
   return result;
}

static HRESULT
create_resource(HANDLE hDevice, D3DDDIARG_CREATERESOURCE *args)
{
   return d3d9_resource_create_handle(hDevice, args, NULL, &args->hResource);
}

void
d3d9_name_resource(void *owner, void *handle, const char *text, size_t size_B)
{
   const struct d3d9_device *device = owner;
   const struct d3d9_resource *resource =
      d3d9_handles_find(&device->handles, D3D9_OBJECT_RESOURCE, handle);

   if (resource && resource->storage.pipe)
      strict_set_name(device->context.strict, resource->storage.pipe, text, size_B);
}

struct d3d9_resource *
d3d9_resource_create_twin(const struct d3d9_resource *texture, const struct d3d9_format *format)
{
   struct d3d9_resource *twin = calloc(1, sizeof(*twin));
   struct error error;

   if (!twin)
      return NULL;

   twin->device = texture->device;
   twin->format = format;
   twin->desc = texture->desc;
   twin->desc.format = format->pipe;
   if (!umd_resource_init(&twin->device->context, &twin->storage, &twin->desc, &error)) {
      free(twin);
      return NULL;
   }
   if (twin->device->context.strict && texture->storage.pipe)
      strict_share_name(twin->device->context.strict, twin->storage.pipe, texture->storage.pipe);
   return twin;
}

struct d3d9_resource *
d3d9_resource_snapshot(struct d3d9_resource *texture)
{
   if (texture->snapshot_is_current)
      return texture->snapshot;
   if (!texture->snapshot)
      texture->snapshot = d3d9_resource_create_twin(texture, texture->format);

   for (unsigned level = 0; texture->snapshot && level <= texture->desc.last_level; level++) {
      const struct pipe_box box = umd_resource_level_box(&texture->storage, level);

      if (!umd_resource_copy(&texture->device->context, &texture->snapshot->storage, level, 0, 0, 0,
                             &texture->storage, level, &box))
         return NULL;
   }

   /* Hundreds of lights read one scene's depth, whereas each draw changes a colour target. */
   texture->snapshot_is_current =
      texture->snapshot && texture->flags.ZBuffer && !texture->flags.SharedResource;
   return texture->snapshot;
}

void
d3d9_resource_destroy(struct d3d9_device *device, struct d3d9_resource *resource)
{
   if (resource->snapshot)
      d3d9_resource_destroy(device, resource->snapshot);
   d3d9_input_forget(device, resource);
   d3d9_texture_forget(device, resource);
   d3d9_framebuffer_forget(device, resource);

   for (unsigned i = 0; i < D3D9_VIEW_COUNT; i++)
      umd_view_fini(&device->context, &resource->views[i]);

   if (resource->storage.pipe) {
      for (unsigned i = 0; i < resource->subresource_count; i++)
         umd_resource_unmap(&device->context, &resource->storage, &resource->subresources[i].lock);
      umd_resource_fini(&device->context, &resource->storage);
   }
   if (resource->allocation.memory)
      device->shared_count--;
   umd_allocation_fini(&device->kernel, &resource->allocation);
   free(resource);
}

static HRESULT
destroy_resource(HANDLE hDevice, HANDLE handle)
{
   return d3d9_destroy_handle(hDevice, D3D9_OBJECT_RESOURCE, handle, "resource");
}

/* Nothing is ever evicted, so these two have only their handles to check. */
static HRESULT
set_priority(HANDLE hDevice, const D3DDDIARG_SETPRIORITY *args)
{
   return d3d9_lookup(hDevice, D3D9_OBJECT_RESOURCE, args->hResource, "resource") ? S_OK
                                                                                  : E_INVALIDARG;
}

static HRESULT
query_resource_residency(HANDLE hDevice, const D3DDDIARG_QUERYRESOURCERESIDENCY *args)
{
   if (args->NumResources && !args->pHandleList)
      return d3d9_invalid(hDevice, "the list of resources is missing");

   for (unsigned i = 0; i < args->NumResources; i++) {
      if (!d3d9_lookup(hDevice, D3D9_OBJECT_RESOURCE, args->pHandleList[i], "resource"))
         return E_INVALIDARG;
   }
   return S_OK;
}

void
d3d9_resource_init_funcs(D3DDDI_DEVICEFUNCS *funcs)
{
   funcs->pfnCreateResource = create_resource;
   funcs->pfnDestroyResource = destroy_resource;
   funcs->pfnSetPriority = set_priority;
   funcs->pfnQueryResourceResidency = query_resource_residency;
}
