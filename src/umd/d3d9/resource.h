/* SPDX-License-Identifier: MIT */

/* Direct3D 9's buffers, surfaces and textures. */

#pragma once

#include "umd/d3d9/device.h"
#include "umd/d3d9/format.h"
#include "umd/gallium/allocation.h"

#define D3D9_MAX_LEVELS   15
#define D3D9_MAX_SURFACES (6 * D3D9_MAX_LEVELS)

static_assert(D3D9_MAX_EXTENT == 1 << (D3D9_MAX_LEVELS - 1), "the largest image has a full chain");

struct d3d9_subresource {
   struct umd_mapping client; /* The runtime's memory, for a resource that lives there. */
   struct umd_mapping lock;
   bool locked_for_writing;
   bool lock_refused; /* The last lock was not allowed to wait, and would have. */
};

enum d3d9_view_type {
   D3D9_VIEW_PLAIN,
   D3D9_VIEW_SRGB,
   D3D9_VIEW_FETCH4,
   D3D9_VIEW_COUNT,
};

struct d3d9_resource {
   struct d3d9_device *device;

   /* Empty for an image in the runtime's memory, which only the CPU touches. */
   struct umd_resource storage;
   struct umd_allocation allocation; /* The storage's memory, if it is shared. */
   struct pipe_resource desc;
   const struct d3d9_format *format; /* NULL for a buffer */
   D3DDDI_RESOURCEFLAGS flags;
   D3DDDI_RATIONAL refresh_rate; /* of a primary */
   bool in_client_memory;

   /* With automatic mips the storage has more levels than the one that the runtime sees. */
   unsigned levels;
   bool mips_stale;
   enum pipe_tex_filter mip_filter;

   unsigned buffer_locks;
   struct umd_view views[D3D9_VIEW_COUNT];

   /* What a draw samples while it also renders to this, or in place of indices. */
   struct d3d9_resource *snapshot;
   bool snapshot_is_current;

   const struct d3d9_palette *palette;
   uint64_t palette_version; /* that the snapshot has */
   bool palette_has_alpha;

   unsigned subresource_count;
   struct d3d9_subresource subresources[]; /* The levels of the first layer, and so on. */
};

/* Part of one subresource of an image. The box's z counts a volume's slices, and is otherwise 0. */
struct d3d9_region {
   struct d3d9_resource *resource;
   unsigned subresource;
   struct pipe_box box;
};

static inline bool
d3d9_resource_is_texture(const struct d3d9_resource *resource)
{
   return resource->flags.Texture || resource->flags.CubeMap || resource->flags.Volume;
}

/* A shared resource takes the memory of the opened allocation, or new memory if that is NULL. */
HRESULT d3d9_resource_create(struct d3d9_device *device, const D3DDDIARG_CREATERESOURCE *args,
                             const D3DDDI_OPENALLOCATIONINFO *opened, struct d3d9_resource **out);
HRESULT d3d9_resource_create_handle(struct d3d9_device *device,
                                    const D3DDDIARG_CREATERESOURCE *args,
                                    const D3DDDI_OPENALLOCATIONINFO *opened, HANDLE *handle);
HRESULT d3d9_share_storage(struct d3d9_resource *resource, const D3DDDIARG_CREATERESOURCE *args,
                           const struct pipe_resource *desc,
                           const D3DDDI_OPENALLOCATIONINFO *opened);
void d3d9_resource_destroy(struct d3d9_device *device, struct d3d9_resource *resource);

/* Returns a copy of the texture as it is now, which the texture owns, or NULL. */
struct d3d9_resource *d3d9_resource_snapshot(struct d3d9_resource *texture);

/* The same for a texture of indices, in its palette's colours. */
struct d3d9_resource *d3d9_resource_colors(struct d3d9_resource *texture);

/* Storage of the texture's shape that can only be sampled, or NULL. */
struct d3d9_resource *d3d9_resource_create_twin(const struct d3d9_resource *texture,
                                                const struct d3d9_format *format);

/* These report what is wrong, naming the role, and return NULL or false. */
struct d3d9_resource *d3d9_lookup_buffer(struct d3d9_device *device, HANDLE handle,
                                         const char *role);
struct d3d9_resource *d3d9_lookup_image(struct d3d9_device *device, HANDLE handle,
                                        const char *role);
bool d3d9_lookup_region(struct d3d9_device *device, HANDLE handle, unsigned subresource,
                        const char *role, struct d3d9_region *whole);

/* These shrink a whole region to a part of it that is not empty. */
bool d3d9_region_narrow(struct d3d9_region *region, const D3DDDIBOX *box, const char *role);
bool d3d9_region_narrow_to_rect(struct d3d9_region *region, const RECT *rect, const char *role);

struct d3d9_region d3d9_region_whole(struct d3d9_resource *resource, unsigned subresource);

/* Grows the region to whole blocks, as far as its level goes. */
void d3d9_region_align(struct d3d9_region *region);
bool d3d9_region_is_aligned(const struct d3d9_region *region);

static inline unsigned
d3d9_region_level(const struct d3d9_region *region)
{
   return region->subresource % region->resource->levels;
}

/* The box as src/umd/gallium takes it, with the layer in z. */
struct pipe_box d3d9_region_storage_box(const struct d3d9_region *region);

/* A render target's view of a subresource. The caller finishes it. */
struct umd_view d3d9_target_view(struct d3d9_resource *resource, unsigned subresource, bool srgb);

/* Maps an aligned region wherever it lives. Fails only for lack of memory. */
bool d3d9_region_map(struct d3d9_device *device, const struct d3d9_region *region, unsigned usage,
                     struct umd_mapping *mapping);
void d3d9_region_unmap(struct d3d9_device *device, const struct d3d9_region *region,
                       struct umd_mapping *mapping);

/* For strict mode: the program is about to get what the region holds. */
void d3d9_region_check_read(const struct d3d9_region *region, const char *call);

/* Whatever changes an image calls this afterwards. */
void d3d9_resource_written(struct d3d9_device *device, struct d3d9_resource *resource);

/* For a struct umd_annotated. */
void d3d9_name_resource(void *owner, void *handle, const char *text, size_t size_B);
