/* SPDX-License-Identifier: MIT */

/* Creating images, and laying them out in memory as Windows does. */

#include "runtime/d3d9/resource.h"

#include <stdlib.h>

#include "client/client.h"
#include "kernel/memory.h"
#include "runtime/desktop/share.h"

#define TARGET_USAGE (D3DUSAGE_RENDERTARGET | D3DUSAGE_DEPTHSTENCIL)

#define ROW_ALIGNMENT_B  4
#define FACE_ALIGNMENT_B 16
#define MAX_LEVEL_B      INT32_MAX

static uint64_t
round_up(uint64_t value, UINT unit)
{
   return (value + unit - 1) / unit * unit;
}

static UINT
full_chain(const struct api9_image_desc *desc)
{
   const UINT longest = API9_MAX(API9_MAX(desc->width, desc->height), desc->depth);

   return 32 - __builtin_clz(longest);
}

/* Outside the default pool, the shared handle is the address of the program's texels. */
static bool
has_user_memory(const struct api9_image_desc *desc)
{
   return desc->shared && desc->pool != D3DPOOL_DEFAULT;
}

static HRESULT
check_usage(struct api9_device *device, const struct api9_image_desc *desc)
{
   const DWORD usage = desc->usage;

   if (usage & D3DUSAGE_WRITEONLY)
      return api9_invalid(device, "only buffers can be write-only");
   if (usage & TARGET_USAGE && (desc->pool != D3DPOOL_DEFAULT || usage & D3DUSAGE_DYNAMIC))
      return api9_invalid(device, "a target needs D3DPOOL_DEFAULT, and cannot be dynamic");
   if (desc->type == D3DRTYPE_SURFACE && desc->pool == D3DPOOL_MANAGED)
      return api9_invalid(device, "a plain surface cannot be managed; use another pool");
   if (usage & D3DUSAGE_AUTOGENMIPMAP && (desc->levels > 1 || desc->pool == D3DPOOL_SYSTEMMEM ||
                                          desc->type == D3DRTYPE_VOLUMETEXTURE))
      return api9_invalid(device, "automatic mips need one level, and no system memory or volume");
   if (desc->shared && usage & D3DUSAGE_AUTOGENMIPMAP)
      return api9_invalid(device, "a shared texture has no automatic mips");
   if (has_user_memory(desc) &&
       (desc->pool != D3DPOOL_SYSTEMMEM || desc->levels != 1 || !*desc->shared ||
        (desc->type != D3DRTYPE_SURFACE && desc->type != D3DRTYPE_TEXTURE)))
      return api9_invalid(device, "the program's memory can back one 2D level in system memory");
   return D3D_OK;
}

static HRESULT
check_shape(struct api9_device *device, const struct api9_image_desc *desc)
{
   const D3DCAPS9 *caps = api9_adapter_caps();
   const UINT limit =
      desc->type == D3DRTYPE_VOLUMETEXTURE ? caps->MaxVolumeExtent : caps->MaxTextureWidth;
   const struct format_block block = api9_format_block(desc->format);

   if (desc->width - 1 >= limit || desc->height - 1 >= limit || desc->depth - 1 >= limit) {
      return api9_invalid(device, "the sides are 1 to %u, not %ux%ux%u", limit, desc->width,
                          desc->height, desc->depth);
   }
   if (desc->levels > full_chain(desc))
      return api9_invalid(device, "this size has %u levels, not %u", full_chain(desc),
                          desc->levels);
   if (!block.size_B ||
       (desc->pool != D3DPOOL_DEFAULT &&
        (api9_format_is_lockable(desc->format) ? desc->type != D3DRTYPE_SURFACE
                                               : api9_format_is_depth(desc->format))) ||
       (desc->pool != D3DPOOL_SCRATCH &&
        FAILED(api9_format_check(desc->format, desc->type, desc->usage)))) {
      return api9_invalid(
         device,
         "format %s is not available with usage %#x in the %s pool; CheckDeviceFormat tells what is",
         format_name(FORMAT_D3D9, desc->format).text, desc->usage, api9_pool_name(desc->pool));
   }
   if (block.height > 1 && !api9_format_is_foreign(desc->format) &&
       (desc->width % block.width || desc->height % block.height))
      return api9_invalid(device, "%ux%u is not made of whole blocks; round it up to the format's",
                          desc->width, desc->height);
   if (!api9_adapter_has_samples(desc->format, desc->samples) || (desc->samples && desc->quality))
      return api9_invalid(
         device,
         "there is no multisample type %u at quality %u; CheckDeviceMultiSampleType tells what there is",
         desc->samples, desc->quality);
   if (desc->samples && desc->lockable)
      return api9_invalid(device, "a multisampled target cannot be lockable");
   return D3D_OK;
}

/* The texels as the driver reads them. */
static D3DDDI_SURFACEINFO
describe_surface(const struct api9_surface *surface)
{
   const struct api9_image *image = surface->image;
   D3DDDI_SURFACEINFO info = {surface->width, surface->height,  surface->depth,
                              NULL,           surface->pitch_B, surface->slice_pitch_B};

   if (api9_format_is_foreign(image->format)) {
      const struct format_block block = api9_format_block(image->format);

      info.SysMemPitch = round_up(surface->width, block.width) / block.width * block.size_B;
      info.SysMemSlicePitch =
         round_up(surface->height, block.height) / block.height * info.SysMemPitch;
   }
   return info;
}

/* Programs count on this: levels follow one another without a gap, and faces at 16 bytes. */
static bool
lay_out(struct api9_image *image, const struct api9_image_desc *desc)
{
   const struct format_block block = api9_format_is_foreign(desc->format)
                                        ? (struct format_block){1, 1, 1}
                                        : api9_format_block(desc->format);
   uint64_t offset_B = 0;

   for (UINT i = 0; i < image->faces * image->levels; i++) {
      struct api9_surface *surface = &image->surfaces[i];
      const UINT level = i % image->levels;

      api9_surface_init(surface, image);
      surface->width = API9_MAX(desc->width >> level, 1);
      surface->height = API9_MAX(desc->height >> level, 1);
      surface->depth = API9_MAX(desc->depth >> level, 1);
      surface->pitch_B =
         round_up(round_up(surface->width, block.width) / block.width * block.size_B,
                  has_user_memory(desc) ? 1 : ROW_ALIGNMENT_B);

      uint64_t rows = round_up(surface->height, block.height) / block.height;

      if (api9_format_is_planar(desc->format))
         rows += (rows + 1) / 2;
      if (desc->pool != D3DPOOL_DEFAULT && rows * surface->pitch_B * surface->depth > MAX_LEVEL_B)
         return false;

      surface->slice_pitch_B = rows * surface->pitch_B;
      surface->offset_B = offset_B = level ? offset_B : round_up(offset_B, FACE_ALIGNMENT_B);
      offset_B += rows * surface->pitch_B * surface->depth;

      /* The blocks of a foreign format can reach past the room that Windows gives them. */
      const uint64_t end_B =
         surface->offset_B + (uint64_t)describe_surface(surface).SysMemSlicePitch * surface->depth;

      image->resource.size_B = API9_MAX(image->resource.size_B, API9_MAX(offset_B, end_B));
   }
   return true;
}

bool
api9_image_has_automatic_mips(const struct api9_image *image)
{
   return image->resource.usage & D3DUSAGE_AUTOGENMIPMAP &&
          api9_format_operations(image->format) & FORMATOP_AUTOGENMIPMAP;
}

void
api9_image_generate_mips(const struct api9_image *image)
{
   const struct api9_device *device = image->resource.child.device;
   const D3DDDIARG_GENERATEMIPSUBLEVELS args = {image->video,
                                                (D3DDDITEXTUREFILTERTYPE)image->mip_filter};

   device->ddi->pfnGenerateMipSubLevels(device->handle, &args);
}

D3DDDI_RESOURCEFLAGS
api9_image_flags(const struct api9_image *image)
{
   const struct api9_resource *resource = &image->resource;

   return (D3DDDI_RESOURCEFLAGS){
      .RenderTarget = !!(resource->usage & D3DUSAGE_RENDERTARGET),
      .ZBuffer = !!(resource->usage & D3DUSAGE_DEPTHSTENCIL),
      .DiscardRenderTarget = image->discards,
      .Dynamic = !!(resource->usage & D3DUSAGE_DYNAMIC),
      .DMap = resource->usage & D3DUSAGE_DMAP && resource->pool != D3DPOOL_SCRATCH,
      .Texture = resource->type == D3DRTYPE_TEXTURE,
      .CubeMap = resource->type == D3DRTYPE_CUBETEXTURE,
      .Volume = resource->type == D3DRTYPE_VOLUMETEXTURE,
      .TextApi = !!(resource->usage & D3DUSAGE_TEXTAPI),
   };
}

uint8_t *
api9_image_map_memory(const struct api9_image *image)
{
   return image->memory ? kernel_memory_map(image->memory) : image->user_memory;
}

void
api9_image_unmap_memory(const struct api9_image *image)
{
   if (image->memory)
      kernel_memory_unmap(image->memory);
}

static HRESULT
create_in_driver(struct api9_image *image, bool in_video, HANDLE *handle)
{
   struct api9_device *device = image->resource.child.device;
   const UINT first_level = in_video ? image->lod : 0;
   const uint8_t *memory = in_video ? NULL : api9_image_map_memory(image);
   D3DDDI_SURFACEINFO surfaces[6 * API9_MAX_LEVELS];
   D3DDDIARG_CREATERESOURCE args = {
      .Format = (D3DDDIFORMAT)image->format,
      .Pool = in_video ? D3DDDIPOOL_VIDEOMEMORY : D3DDDIPOOL_SYSTEMMEM,
      .MultisampleType = (D3DDDIMULTISAMPLE_TYPE)image->samples,
      .pSurfList = surfaces,
      .MipLevels = image->levels - first_level,
      .RefreshRate = {image->refresh_Hz, image->refresh_Hz != 0},
      .hResource = image,
      .Flags = api9_image_flags(image),
      .Rotation = D3DDDI_ROTATION_IDENTITY,
   };

   if (!in_video && !memory)
      return api9_out_of_memory(device);

   args.Flags.AutogenMipmap = in_video && api9_image_has_automatic_mips(image);
   for (UINT i = 0; i < image->faces * image->levels; i++) {
      D3DDDI_SURFACEINFO info = describe_surface(&image->surfaces[i]);

      if (in_video)
         info.SysMemPitch = info.SysMemSlicePitch = 0;
      else
         info.pSysMem = memory + image->surfaces[i].offset_B;
      if (i % image->levels >= first_level)
         surfaces[args.SurfCount++] = info;
   }

   const HRESULT result = device->ddi->pfnCreateResource(device->handle, &args);

   if (!in_video)
      api9_image_unmap_memory(image);
   if (SUCCEEDED(result))
      *handle = args.hResource;
   return api9_result(device, result);
}

HRESULT
api9_image_create_video(struct api9_image *image)
{
   const HRESULT result = create_in_driver(image, true, &image->video);

   api9_resource_send_name(&image->resource, NULL);

   /* The driver learns the filter only this way, and an evicted texture took it along. */
   if (SUCCEEDED(result) && image->mip_filter != D3DTEXF_LINEAR &&
       api9_image_has_automatic_mips(image))
      api9_image_generate_mips(image);
   return result;
}

HRESULT
api9_image_share_memory(struct api9_image *image)
{
   if (image->system)
      return D3D_OK;
   if (image->locks)
      return api9_invalid(image->resource.child.device, "the surface is locked");
   return create_in_driver(image, false, &image->system);
}

void
api9_image_destroy_video(struct api9_image *image)
{
   const struct api9_device *device = image->resource.child.device;

   if (image->video)
      device->ddi->pfnDestroyResource(device->handle, image->video);
   image->video = NULL;
}

static void
destroy_image(struct com_object *object)
{
   struct api9_image *image = (struct api9_image *)object;
   struct api9_device *device = image->resource.child.device;
   COM_LOCKED(&device->lock);

   for (UINT i = 0; i < image->faces * image->levels; i++) {
      com_data_clear(&image->surfaces[i].private_data);
      desktop_dc_destroy(&image->surfaces[i].context);
      if (image->surfaces[i].is_locked)
         api9_image_unmap_memory(image);
   }
   api9_image_destroy_video(image);
   share_close(image->share);
   if (image->system)
      device->ddi->pfnDestroyResource(device->handle, image->system);
   kernel_memory_destroy(image->memory);
   LIST_REMOVE(&image->resource, link);
   api9_child_free(&image->resource.child);
}

#define TEXTURE_INTERFACES(name)                                   \
   (const struct com_interface[])                                  \
   {                                                               \
      API9_INTERFACE(name), API9_INTERFACE(IDirect3DBaseTexture9), \
         API9_INTERFACE(IDirect3DResource9), {NULL},               \
   }

static const struct com_class image_classes[] = {
   [D3DRTYPE_SURFACE] = {"surface", (const struct com_interface[]){{NULL}}, destroy_image},
   [D3DRTYPE_TEXTURE] = {"texture", TEXTURE_INTERFACES(IDirect3DTexture9), destroy_image},
   [D3DRTYPE_VOLUMETEXTURE] = {"volume texture", TEXTURE_INTERFACES(IDirect3DVolumeTexture9),
                               destroy_image},
   [D3DRTYPE_CUBETEXTURE] = {"cube texture", TEXTURE_INTERFACES(IDirect3DCubeTexture9),
                             destroy_image},
};

static bool
is_lockable(const struct api9_image_desc *desc)
{
   if (desc->samples)
      return false;
   if (desc->pool != D3DPOOL_DEFAULT || desc->usage & D3DUSAGE_DYNAMIC || desc->lockable ||
       api9_format_is_lockable(desc->format) || api9_format_is_foreign(desc->format))
      return true;
   return desc->type == D3DRTYPE_SURFACE && !(desc->usage & TARGET_USAGE);
}

static HRESULT
create_storage(struct api9_image *image, const struct api9_image_desc *desc)
{
   struct api9_device *device = image->resource.child.device;

   if (!lay_out(image, desc))
      return api9_fail(device, E_OUTOFMEMORY, "a level in system memory holds less than 2 GiB");
   if (desc->pool == D3DPOOL_DEFAULT)
      return desc->shared ? api9_share_join(image, desc->shared) : api9_image_create_video(image);

   if (desc->shared)
      image->user_memory = *desc->shared;
   else
      image->memory =
         kernel_memory_create(client_d3d9_kernel(device->driver), image->resource.size_B);
   if (!image->user_memory && !image->memory)
      return api9_out_of_memory(device);

   for (UINT face = 0; face < image->faces; face++) {
      const D3DBOX whole = api9_surface_box(image->surfaces);

      api9_surface_changed(&image->surfaces[(size_t)face * image->levels], &whole);
   }
   return desc->pool == D3DPOOL_SCRATCH || api9_format_is_planar(desc->format)
             ? D3D_OK
             : create_in_driver(image, false, &image->system);
}

HRESULT
api9_image_create(struct api9_device *device, const struct api9_image_desc *given,
                  const void *methods, struct api9_image **out)
{
   struct api9_image_desc copy = *given, *desc = &copy;
   HRESULT result = api9_resource_check(device, &desc->pool, desc->usage, desc->shared);

   if (SUCCEEDED(result))
      result = check_usage(device, desc);
   if (SUCCEEDED(result))
      result = check_shape(device, desc);
   if (FAILED(result))
      return result;

   const UINT faces = desc->type == D3DRTYPE_CUBETEXTURE ? 6 : 1;
   const UINT levels = desc->usage & D3DUSAGE_AUTOGENMIPMAP ? 1
                       : desc->levels                       ? desc->levels
                                                            : full_chain(desc);
   struct api9_image *image =
      api9_child_create(device, sizeof(*image) + sizeof(image->surfaces[0]) * faces * levels,
                        &image_classes[desc->type], methods);

   if (!image)
      return api9_out_of_memory(device);

   api9_resource_init(&image->resource, desc->type, desc->pool, desc->usage);
   image->format = desc->format;
   image->samples = desc->samples;
   image->refresh_Hz = desc->refresh_Hz;
   image->faces = faces;
   image->levels = levels;
   image->lockable = is_lockable(desc);
   image->discards = desc->discards;
   image->has_palette = format_is(FORMAT_D3D9, desc->format, FORMAT_INDEXED);
   image->mip_filter = D3DTEXF_LINEAR;

   result = create_storage(image, desc);
   if (FAILED(result))
      com_unref(&image->resource.child.object);
   else
      *out = image;
   return result;
}
