/* SPDX-License-Identifier: MIT */

/* Creating, sharing and destroying resources. */

#include "umd/d3d10_11/resource.h"

#include "umd/d3d10_11/entries.h"
#include "umd/d3d10_11/plane.h"
#include "umd/d3d10_11/tiles.h"
#include "util/u_inlines.h"
#include "weft/kernel.h"

struct shared_private_data {
   struct weft_allocation allocation;
   struct d3d10_resource_desc desc;
};

struct pipe_box
d3d10_resource_level_box(const struct d3d10_resource *resource, unsigned level)
{
   struct pipe_box box = umd_resource_level_box(&resource->base, level);

   box.width = u_minify(resource->desc.width, level);
   return box;
}

bool
d3d10_resource_subresource(struct d3d10_device *device, struct d3d10_resource *resource,
                           unsigned index, struct d3d10_subresource *subresource)
{
   if (!resource)
      return false;

   const unsigned count = d3d10_resource_subresource_count(resource);
   if (index >= count) {
      d3d10_invalid(device, "subresource %u does not exist in a resource of %u", index, count);
      return false;
   }

   subresource->resource = resource;
   subresource->level = index % resource->desc.levels;
   subresource->box = d3d10_resource_level_box(resource, subresource->level);
   if (resource->desc.dimension != D3D10DDIRESOURCE_TEXTURE3D) {
      subresource->box.z = index / resource->desc.levels;
      subresource->box.depth = 1;
   }
   return true;
}

bool
d3d10_resource_check_bind(struct d3d10_device *device, const struct d3d10_resource *resource,
                          unsigned flag, const char *use)
{
   return resource && (resource->desc.bind & flag ||
                       d3d10_invalid(device, "the resource lacks the bind flag for a %s", use));
}

void
d3d10_resource_written(struct d3d10_device *device, const struct d3d10_resource *resource)
{
   struct d3d10_stage *stage = &device->pipeline.stages[SHADER_PIXEL];

   /* The pixel stage has a copy of its constants. The others read the buffer itself. */
   if (!(resource->desc.bind & D3D10_DDI_BIND_CONSTANT_BUFFER))
      return;

   for (unsigned i = 0; i < SHADER_CONSTANT_BUFFERS; i++) {
      if (stage->constants[i].buffer == resource) {
         stage->dirty_constants |= BITFIELD_BIT(i);
         stage->dirty |= D3D10_STAGE_DIRTY_CONSTANTS;
      }
   }
}

bool
d3d10_resource_access_words(struct d3d10_device *device, struct d3d10_resource *resource,
                            unsigned offset_B, uint32_t *words, unsigned count,
                            enum pipe_map_flags usage)
{
   const unsigned size_B = count * sizeof(*words);
   struct umd_mapping mapping;
   struct pipe_box box;

   if (!d3d10_resource_is_buffer(resource))
      return d3d10_invalid(device, "the resource is not a buffer");
   if (offset_B % sizeof(*words) || (uint64_t)offset_B + size_B > resource->desc.width) {
      return d3d10_invalid(device, "%u bytes at offset %u are misaligned or outside a buffer of %u",
                           size_B, offset_B, resource->desc.width);
   }

   u_box_1d(offset_B, size_B, &box);
   if (!umd_resource_map(&device->context, &resource->base, 0, &box, usage, &mapping))
      return d3d10_no_memory(device, "mapping");

   if (usage == PIPE_MAP_READ) {
      memcpy(words, mapping.data, size_B);
   } else {
      memcpy(mapping.data, words, size_B);
      d3d10_resource_written(device, resource);
   }
   umd_resource_unmap(&device->context, &resource->base, &mapping);
   return true;
}

static void
resource_fini(struct d3d10_device *device, void *object)
{
   struct d3d10_resource *resource = object;

   for (unsigned i = 0; resource->mappings && i < d3d10_resource_subresource_count(resource); i++)
      umd_resource_unmap(&device->context, &resource->base, &resource->mappings[i]);
   free(resource->mappings);
   for (unsigned i = 0; resource->shadows && i < d3d10_resource_subresource_count(resource); i++)
      umd_resource_fini(&device->context, &resource->shadows[i].buffer);
   free(resource->shadows);

   pipe_so_target_reference(&resource->stream_output, NULL);
   if (resource->base.external)
      device->shared_resources--;
   for (unsigned i = 0; i < FORMAT_MAX_PLANES; i++)
      umd_resource_fini(&device->context, d3d10_plane(resource, i));
   d3d10_tile_pool_fini(device, resource);
   umd_allocation_fini(&device->kernel, &resource->allocation);
}

/* Everything but the storage. */
static bool
describe(struct d3d10_device *device, struct d3d10_resource *resource,
         const struct d3d10_resource_desc *desc, struct pipe_resource *pipe)
{
   if (!d3d10_resource_desc_to_pipe(device, desc, pipe))
      return false;

   resource->desc = *desc;
   resource->format = d3d10_resource_is_buffer(resource) ? NULL : d3d10_format_find(desc->format);
   resource->facts = format_get(FORMAT_DXGI, resource->format ? desc->format : 0);
   if (!desc->cpu_access)
      return true;

   const unsigned count = d3d10_resource_subresource_count(resource);
   const bool has_shadows = d3d10_needs_shadow(resource);

   resource->mappings = calloc(count, sizeof(*resource->mappings));
   resource->shadows = has_shadows ? calloc(count, sizeof(*resource->shadows)) : NULL;
   return (resource->mappings && (resource->shadows || !has_shadows)) ||
          d3d10_no_memory(device, "resource");
}

/* In an allocation, the planes follow one another. Gives 0 if the resource cannot exist. */
static uint64_t
shared_size(struct d3d10_device *device, const struct d3d10_resource *resource,
            const struct pipe_resource *pipe, unsigned planes)
{
   uint64_t sum_B = 0;

   if (d3d10_desc_is_pool(&resource->desc))
      return tile_pool_size_B(resource->desc.width / TILE_B);

   for (unsigned i = 0; i < planes; i++) {
      const struct pipe_resource desc = d3d10_plane_desc(resource, i, pipe);
      const uint64_t size_B = umd_resource_external_size(&device->context, &desc);

      if (!size_B)
         return 0;
      sum_B += size_B;
   }
   return sum_B;
}

static bool
use_allocation(struct d3d10_device *device, struct d3d10_resource *resource,
               const struct pipe_resource *pipe, struct error *error)
{
   if (d3d10_desc_is_pool(&resource->desc)) {
      const bool done = d3d10_tile_pool_init(resource, resource->allocation.memory, error);

      device->shared_resources += done;
      return done;
   }

   for (unsigned i = 0; i < resource->facts->planes; i++) {
      const struct pipe_resource desc = d3d10_plane_desc(resource, i, pipe);
      const uint64_t offset_B = shared_size(device, resource, pipe, i);

      if (i && !offset_B)
         return error_no_memory(error);
      if (!umd_resource_init_external(&device->context, d3d10_plane(resource, i), &desc,
                                      (char *)resource->allocation.memory + offset_B, error))
         return false;
      device->shared_resources += i == 0;
   }
   return true;
}

static bool
allocate_privately(struct d3d10_device *device, struct d3d10_resource *resource,
                   const struct pipe_resource *pipe, struct error *error)
{
   if (d3d10_desc_is_pool(&resource->desc))
      return d3d10_tile_pool_init(resource, NULL, error);

   for (unsigned i = 0; i < resource->facts->planes; i++) {
      const struct pipe_resource desc = d3d10_plane_desc(resource, i, pipe);

      if (!umd_resource_init(&device->context, d3d10_plane(resource, i), &desc, error))
         return false;
   }
   return true;
}

static bool
allocate(struct d3d10_device *device, struct d3d10_resource *resource,
         const struct pipe_resource *pipe, D3D10DDI_HRTRESOURCE runtime, struct error *error)
{
   struct shared_private_data data;

   if (!(resource->desc.misc & D3D10_DDI_RESOURCE_MISC_SHARED))
      return allocate_privately(device, resource, pipe, error);

   memset(&data, 0, sizeof(data));
   data.desc = resource->desc;
   data.allocation.size_B = shared_size(device, resource, pipe, resource->facts->planes);
   if (!data.allocation.size_B)
      return error_set(error, "out of memory for a shared resource (one holds at most 2 GiB)");

   return umd_allocation_create(&device->kernel, &resource->allocation, runtime.handle,
                                &data.allocation, sizeof(data), error) &&
          use_allocation(device, resource, pipe, error);
}

static bool
write_initial_data(struct d3d10_device *device, struct d3d10_resource *resource,
                   const D3D10_DDIARG_SUBRESOURCE_UP *data)
{
   if (resource->desc.samples > 1)
      return d3d10_invalid(device, "a multisampled resource cannot have initial data");
   if (resource->pool || umd_is_tiled(resource->base.pipe))
      return d3d10_invalid(device, "a tiled resource or a pool cannot have initial data");

   for (unsigned i = 0; i < d3d10_resource_subresource_count(resource); i++) {
      struct d3d10_subresource sub;

      if (!d3d10_check_pointer(device, data[i].pSysMem, "a subresource's initial data") ||
          !d3d10_resource_subresource(device, resource, i, &sub))
         return false;
      if (!d3d10_planes_write(&device->context, &sub, data[i].pSysMem, data[i].SysMemPitch,
                              data[i].SysMemSlicePitch))
         return d3d10_no_memory(device, "initial data");
   }
   return true;
}

static bool
create(struct d3d10_device *device, struct d3d10_resource *resource,
       const D3DWDDM2_0DDIARG_CREATERESOURCE *args, D3D10DDI_HRTRESOURCE runtime)
{
   struct pipe_resource pipe;
   struct error error;

   if (!d3d10_check_pointer(device, args, "the resource's description"))
      return false;
   if (!args->MipLevels)
      return d3d10_invalid(device, "the resource's number of levels is 0");
   if (!d3d10_check_pointer(device, args->pMipInfoList, "the list of the levels' sizes"))
      return false;

   /* What is stored is in rows, so that serves for the layouts that the driver may choose. */
   if ((unsigned)args->TextureLayout > D3DWDDM2_0DDI_TL_64KB_TILE_STANDARD_SWIZZLE)
      return d3d10_invalid(device, "texture layout %u does not exist", args->TextureLayout);

   const bool swizzles = args->TextureLayout == D3DWDDM2_0DDI_TL_64KB_TILE_STANDARD_SWIZZLE;
   const bool centers = args->SampleDesc.Quality == D3D10_1_DDIARG_CENTER_MULTISAMPLE_PATTERN;
   if (args->SampleDesc.Quality && !centers &&
       args->SampleDesc.Quality != D3D10_1_DDIARG_STANDARD_MULTISAMPLE_PATTERN)
      return d3d10_invalid(device, "sample quality %u is not supported", args->SampleDesc.Quality);

   const struct d3d10_resource_desc desc = {
      .dimension = args->ResourceDimension == D3D11DDIRESOURCE_BUFFEREX ? D3D10DDIRESOURCE_BUFFER
                                                                        : args->ResourceDimension,
      .format = args->Format,
      .width = args->pMipInfoList->TexelWidth,
      .height = args->pMipInfoList->TexelHeight,
      .depth = args->pMipInfoList->TexelDepth,
      .levels = args->MipLevels,
      .layers = args->ArraySize,
      .samples = args->SampleDesc.Count,
      .usage = args->Usage,
      .bind = args->BindFlags,
      .cpu_access = args->MapFlags,
      .misc = (args->MiscFlags & ~(D3D10_MISC_CENTER_PATTERN | D3D10_MISC_STANDARD_SWIZZLE)) |
              (centers ? D3D10_MISC_CENTER_PATTERN : 0) |
              (swizzles ? D3D10_MISC_STANDARD_SWIZZLE : 0),
      .structure_B =
         args->MiscFlags & D3D11_DDI_RESOURCE_MISC_BUFFER_STRUCTURED ? args->ByteStride : 0,
   };
   if (!describe(device, resource, &desc, &pipe))
      return false;

   if (args->pPrimaryDesc) {
      const DXGI_DDI_RATIONAL *rate = &args->pPrimaryDesc->ModeDesc.RefreshRate;

      resource->refresh_mHz =
         rate->Denominator ? rate->Numerator * UINT64_C(1000) / rate->Denominator : 0;
      args->pPrimaryDesc->DriverFlags = 0;
   }

   D3D10_LOCK(device);
   if (!allocate(device, resource, &pipe, runtime, &error))
      return d3d10_fail(device, E_OUTOFMEMORY, "%s", error.message);
   if (device->context.strict && desc.usage == D3D10_DDI_USAGE_DYNAMIC &&
       d3d10_resource_is_buffer(resource) &&
       !strict_track_uses(device->context.strict, resource->base.pipe, "Map"))
      return d3d10_no_memory(device, "buffer");
   return !args->pInitialDataUP || write_initial_data(device, resource, args->pInitialDataUP);
}

void
wddm2_0_create_resource(D3D10DDI_HDEVICE handle, const D3DWDDM2_0DDIARG_CREATERESOURCE *args,
                        D3D10DDI_HRESOURCE out, D3D10DDI_HRTRESOURCE runtime)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_resource *resource = d3d10_object_create(
      device, out.pDrvPrivate, D3D10_KIND_RESOURCE, sizeof(*resource), resource_fini);

   if (resource)
      d3d10_object_finish(out.pDrvPrivate, resource, create(device, resource, args, runtime));
}

static bool
read_private_data(const D3D10DDIARG_OPENRESOURCE *args, struct shared_private_data *data)
{
   const D3DDDI_OPENALLOCATIONINFO *info = args->pOpenAllocationInfo;

   if (args->NumAllocations != 1 || !info || !info->pPrivateDriverData ||
       info->PrivateDriverDataSize != sizeof(*data))
      return false;
   memcpy(data, info->pPrivateDriverData, sizeof(*data));
   return true;
}

bool
weft_d3d10_describe_opened(const D3D10DDIARG_OPENRESOURCE *args,
                           D3DWDDM2_0DDIARG_CREATERESOURCE *desc,
                           D3D10DDI_MIPINFO levels[WEFT_MAX_SURFACES])
{
   struct shared_private_data data;
   const struct d3d10_resource_desc *own = &data.desc;

   if (!read_private_data(args, &data) || own->levels > PIPE_MAX_TEXTURE_LEVELS)
      return false;

   for (unsigned i = 0; i < own->levels; i++) {
      const UINT width = u_minify(own->width, i), height = u_minify(own->height, i),
                 depth = u_minify(own->depth, i);

      levels[i] = (D3D10DDI_MIPINFO){width, height, depth, width, height, depth};
   }
   *desc = (D3DWDDM2_0DDIARG_CREATERESOURCE){
      .pMipInfoList = levels,
      .ResourceDimension = own->dimension,
      .Usage = own->usage,
      .BindFlags = own->bind,
      .MapFlags = own->cpu_access,
      .MiscFlags = own->misc & ~(D3D10_MISC_CENTER_PATTERN | D3D10_MISC_STANDARD_SWIZZLE),
      .Format = own->format,
      .SampleDesc = {own->samples, own->misc & D3D10_MISC_CENTER_PATTERN
                                      ? D3D10_1_DDIARG_CENTER_MULTISAMPLE_PATTERN
                                      : 0},
      .MipLevels = own->levels,
      .ArraySize = own->layers,
      .ByteStride = own->structure_B,
      .TextureLayout =
         own->misc & D3D10_MISC_STANDARD_SWIZZLE ? D3DWDDM2_0DDI_TL_64KB_TILE_STANDARD_SWIZZLE : 0,
   };
   return true;
}

static bool
open_shared(struct d3d10_device *device, struct d3d10_resource *resource,
            const D3D10DDIARG_OPENRESOURCE *args)
{
   struct shared_private_data data;
   struct pipe_resource pipe;
   struct error error;

   if (!d3d10_check_pointer(device, args, "the shared resource's description"))
      return false;
   if (!read_private_data(args, &data))
      return d3d10_invalid(device, "the shared resource was not made by this driver");
   if (!describe(device, resource, &data.desc, &pipe))
      return false;

   D3D10_LOCK(device);
   const uint64_t size_B = shared_size(device, resource, &pipe, resource->facts->planes);
   if (!size_B)
      return d3d10_no_memory(device, "shared resource");
   if (size_B != data.allocation.size_B)
      return d3d10_invalid(device, "the shared resource's size does not match its description");

   return (umd_allocation_open(&device->kernel, &resource->allocation, args->pOpenAllocationInfo,
                               &error) ||
           d3d10_invalid(device, "%s", error.message)) &&
          (use_allocation(device, resource, &pipe, &error) ||
           d3d10_no_memory(device, "shared resource"));
}

void
d3d10_open_resource(D3D10DDI_HDEVICE handle, const D3D10DDIARG_OPENRESOURCE *args,
                    D3D10DDI_HRESOURCE out, D3D10DDI_HRTRESOURCE runtime)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_resource *resource = d3d10_object_create(
      device, out.pDrvPrivate, D3D10_KIND_RESOURCE, sizeof(*resource), resource_fini);

   if (resource)
      d3d10_object_finish(out.pDrvPrivate, resource, open_shared(device, resource, args));
}

/* The runtime's name for an allocation ends with the handle, so what is still in use gets a copy.
 */
static void
stop_sharing(struct d3d10_device *device, struct d3d10_resource *resource)
{
   struct umd_context *context = &device->context;
   struct error error;
   D3D10_LOCK(device);

   for (unsigned i = 0; i < resource->facts->planes; i++) {
      struct umd_resource *plane = d3d10_plane(resource, i), copy;

      if (!umd_resource_init(context, &copy, plane->pipe, &error))
         return;

      for (unsigned level = 0; level < resource->desc.levels; level++) {
         const struct pipe_box box = umd_resource_level_box(&copy, level);

         if (!umd_resource_copy(context, &copy, level, 0, 0, 0, plane, level, &box))
            d3d10_no_memory(device, "copy");
      }

      umd_resource_fini(context, plane);
      *plane = copy;
      device->shared_resources -= i == 0;
      device->storage_replaced = true;
   }
   umd_allocation_fini(&device->kernel, &resource->allocation);
}

void
d3d10_destroy_resource(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE resource_handle)
{
   struct d3d10_device *device = d3d10_device(handle);
   const struct d3d10_handle *holder = resource_handle.pDrvPrivate;
   enum d3d10_kind kind = D3D10_KIND_RESOURCE;

   if (holder && holder->object) {
      struct d3d10_resource *resource = d3d10_resource_or_pool(device, holder);

      if (!resource)
         return;
      if (resource->allocation.memory && p_atomic_read(&resource->object.references) > 1)
         stop_sharing(device, resource);
      kind = resource->object.kind;
   }
   d3d10_object_destroy(device, resource_handle.pDrvPrivate, kind);
}

void
d3d10_name_resource(void *owner, void *handle, const char *text, size_t size_B)
{
   struct d3d10_device *device = owner;
   struct d3d10_object *object = ((struct d3d10_handle *)handle)->object;
   D3D10_LOCK(device);

   if (object && object->kind == D3D10_KIND_RESOURCE && object->device == device) {
      strict_set_name(device->context.strict, ((struct d3d10_resource *)object)->base.pipe, text,
                      size_B);
   }
}
