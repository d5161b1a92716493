/* SPDX-License-Identifier: MIT */

/* Creating, sharing and destroying resources. */

#include "umd/d3d10_11/resource.h"

#include "umd/d3d10_11/entries.h"
#include "umd/d3d10_11/tiles.h"
#include "util/u_inlines.h"

struct shared_private_data {
   struct weft_allocation allocation;
   struct d3d10_resource_desc desc;
};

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
   subresource->box = umd_resource_level_box(&resource->base, subresource->level);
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

   pipe_so_target_reference(&resource->stream_output, NULL);
   if (resource->base.external)
      device->shared_resources--;
   umd_resource_fini(&device->context, &resource->base);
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
   if (!desc->cpu_access)
      return true;

   resource->mappings =
      calloc(d3d10_resource_subresource_count(resource), sizeof(*resource->mappings));
   return resource->mappings || d3d10_no_memory(device, "resource");
}

static uint64_t
shared_size_B(struct d3d10_device *device, const struct d3d10_resource *resource,
              const struct pipe_resource *pipe)
{
   return d3d10_desc_is_pool(&resource->desc) ? tile_pool_size_B(resource->desc.width / TILE_B)
                                              : umd_resource_external_size(&device->context, pipe);
}

static bool
use_allocation(struct d3d10_device *device, struct d3d10_resource *resource,
               const struct pipe_resource *pipe, struct error *error)
{
   void *memory = resource->allocation.memory;

   if (d3d10_desc_is_pool(&resource->desc)
          ? !d3d10_tile_pool_init(resource, memory, error)
          : !umd_resource_init_external(&device->context, &resource->base, pipe, memory, error))
      return false;

   device->shared_resources++;
   return true;
}

static bool
allocate(struct d3d10_device *device, struct d3d10_resource *resource,
         const struct pipe_resource *pipe, D3D10DDI_HRTRESOURCE runtime, struct error *error)
{
   struct shared_private_data data;

   if (!(resource->desc.misc & D3D10_DDI_RESOURCE_MISC_SHARED)) {
      return d3d10_desc_is_pool(&resource->desc)
                ? d3d10_tile_pool_init(resource, NULL, error)
                : umd_resource_init(&device->context, &resource->base, pipe, error);
   }

   memset(&data, 0, sizeof(data));
   data.desc = resource->desc;
   data.allocation.size_B = shared_size_B(device, resource, pipe);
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
      if (!umd_resource_write(&device->context, &resource->base, sub.level, &sub.box,
                              data[i].pSysMem, data[i].SysMemPitch, data[i].SysMemSlicePitch))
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

   if (args->TextureLayout != D3DWDDM2_0DDI_TL_UNDEFINED)
      return d3d10_invalid(device, "texture layout %u is not supported", args->TextureLayout);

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
      .misc =
         (args->MiscFlags & ~D3D10_MISC_CENTER_PATTERN) | (centers ? D3D10_MISC_CENTER_PATTERN : 0),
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
open_shared(struct d3d10_device *device, struct d3d10_resource *resource,
            const D3D10DDIARG_OPENRESOURCE *args)
{
   struct shared_private_data data;
   struct pipe_resource pipe;
   struct error error;

   if (!d3d10_check_pointer(device, args, "the shared resource's description"))
      return false;

   const D3DDDI_OPENALLOCATIONINFO *info = args->pOpenAllocationInfo;
   if (args->NumAllocations != 1 || !info || !info->pPrivateDriverData ||
       info->PrivateDriverDataSize != sizeof(data))
      return d3d10_invalid(device, "the shared resource was not made by this driver");

   memcpy(&data, info->pPrivateDriverData, sizeof(data));
   if (!describe(device, resource, &data.desc, &pipe))
      return false;

   D3D10_LOCK(device);
   const uint64_t size_B = shared_size_B(device, resource, &pipe);
   if (!size_B)
      return d3d10_no_memory(device, "shared resource");
   if (size_B != data.allocation.size_B)
      return d3d10_invalid(device, "the shared resource's size does not match its description");

   return (umd_allocation_open(&device->kernel, &resource->allocation, info, &error) ||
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
   struct umd_resource copy;
   struct error error;
   D3D10_LOCK(device);

   if (!umd_resource_init(context, &copy, resource->base.pipe, &error))
      return;

   for (unsigned level = 0; level < resource->desc.levels; level++) {
      const struct pipe_box box = umd_resource_level_box(&copy, level);

      if (!umd_resource_copy(context, &copy, level, 0, 0, 0, &resource->base, level, &box))
         d3d10_no_memory(device, "copy");
   }

   umd_resource_fini(context, &resource->base);
   umd_allocation_fini(&device->kernel, &resource->allocation);
   resource->base = copy;
   device->shared_resources--;
   device->storage_replaced = true;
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
