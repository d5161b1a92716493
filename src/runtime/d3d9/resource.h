/* SPDX-License-Identifier: MIT */

/*
 * Buffers and images. An image is a texture of any kind or a lone surface, and its subresources
 * count their references on it. Where its texels are depends on the pool:
 *
 *    DEFAULT     in the driver's video resource
 *    MANAGED     in our memory, with a video resource that follows the dirty regions
 *    SYSTEMMEM   in our memory, with a video resource only if it is sampled
 *    SCRATCH     in our memory, unknown to the driver
 */

#pragma once

#include "runtime/d3d9/device.h"
#include "runtime/desktop/dc.h"

#define API9_MAX_LEVELS  15
#define API9_DIRTY_BOXES 6

struct api9_resource {
   struct api9_child child;
   LIST_ENTRY(api9_resource) link;
   D3DRESOURCETYPE type;
   D3DPOOL pool;
   DWORD usage, priority;
   uint64_t size_B;
};

/* The layer's copy of an index buffer, and the part that the open lock may change. */
struct api9_shadow {
   uint8_t *bytes;
   const void *source;
   UINT offset_B, size_B;
   bool is_lost;
};

struct api9_buffer {
   struct api9_resource resource;
   HANDLE handle;
   D3DFORMAT format;
   DWORD fvf;
   UINT locks;
   struct api9_shadow shadow;
};

/* A level of one face; IDirect3DSurface9 or IDirect3DVolume9. */
struct api9_surface {
   struct com_face face;
   struct com_object private_data; /* has nothing else */
   struct api9_image *image;
   UINT index;
   UINT width, height, depth;

   size_t offset_B; /* in the image's memory */
   UINT pitch_B, slice_pitch_B;

   bool is_locked, lock_dirties;
   D3DBOX locked_box;
   struct desktop_dc context;
};

struct api9_image_desc {
   D3DRESOURCETYPE type;
   UINT width, height, depth, levels;
   DWORD usage;
   D3DFORMAT format;
   D3DPOOL pool;
   D3DMULTISAMPLE_TYPE samples;
   DWORD quality;
   bool lockable;   /* of a render target */
   bool discards;   /* a back buffer, at each Present */
   UINT refresh_Hz; /* of a full screen's front buffer */
   HANDLE *shared;
};

/* In the top level's coordinates. */
struct api9_dirty_region {
   UINT count;
   D3DBOX boxes[API9_DIRTY_BOXES];
};

struct api9_image {
   struct api9_resource resource;
   D3DFORMAT format;
   D3DMULTISAMPLE_TYPE samples;
   UINT levels, faces;
   UINT refresh_Hz;
   bool lockable, discards, has_palette;

   HANDLE video, system;
   struct share *share;
   struct kernel_memory *memory; /* outside the default pool, unless the program has lent its own */
   uint8_t *user_memory;

   bool video_is_stale;
   UINT lod; /* the levels that the video resource leaves out */
   D3DTEXTUREFILTERTYPE mip_filter;
   struct api9_dirty_region dirty[6];

   UINT locks;
   bool has_context;
   struct api9_child *swap_chain; /* of a back buffer, while that lives */

   struct api9_surface surfaces[];
};

void api9_resource_init(struct api9_resource *resource, D3DRESOURCETYPE type, D3DPOOL pool,
                        DWORD usage);

/* Such as "managed", for messages. */
const char *api9_pool_name(D3DPOOL pool);

/* Checks what all resources have in common, and gives the pool its documented number. */
HRESULT api9_resource_check(struct api9_device *device, D3DPOOL *pool, DWORD usage,
                            const HANDLE *shared);

/* For the methods of private data, which surfaces keep apart from their image. */
HRESULT api9_data_set(struct com_object *owner, REFGUID guid, const void *data, DWORD size_B,
                      DWORD flags);
HRESULT api9_data_get(struct com_object *owner, REFGUID guid, void *data, DWORD *size_B);
HRESULT api9_data_free(struct com_object *owner, REFGUID guid);

/* Tells a trace of the resource's debug name: if that data is it, or with NULL for a new handle. */
void api9_resource_send_name(struct api9_resource *resource, REFGUID guid);

HRESULT WINAPI Resource_SetPrivateData(void *iface, REFGUID guid, const void *data, DWORD size_B,
                                       DWORD flags);
HRESULT WINAPI Resource_GetPrivateData(void *iface, REFGUID guid, void *data, DWORD *size_B);
HRESULT WINAPI Resource_FreePrivateData(void *iface, REFGUID guid);
DWORD WINAPI Resource_SetPriority(void *iface, DWORD priority);
DWORD WINAPI Resource_GetPriority(void *iface);
void WINAPI Resource_PreLoad(void *iface);
D3DRESOURCETYPE WINAPI Resource_GetType(void *iface);

#define API9_RESOURCE_METHODS                                                                 \
   API9_CHILD_METHODS, .SetPrivateData = Resource_SetPrivateData,                             \
      .GetPrivateData = Resource_GetPrivateData, .FreePrivateData = Resource_FreePrivateData, \
      .SetPriority = Resource_SetPriority, .GetPriority = Resource_GetPriority,               \
      .PreLoad = Resource_PreLoad, .GetType = Resource_GetType

/* The methods are those of the texture; a lone surface has none. */
HRESULT api9_image_create(struct api9_device *device, const struct api9_image_desc *desc,
                          const void *methods, struct api9_image **out);
HRESULT api9_image_create_video(struct api9_image *image);
void api9_image_destroy_video(struct api9_image *image);

/* Outside the default pool: the texels have this address until the second. These nest. */
uint8_t *api9_image_map_memory(const struct api9_image *image);
void api9_image_unmap_memory(const struct api9_image *image);

/* Lets the driver reach a scratch image, until that is destroyed. */
HRESULT api9_image_share_memory(struct api9_image *image);

/* Its type and usage in the driver's terms, leaving out automatic mips. */
D3DDDI_RESOURCEFLAGS api9_image_flags(const struct api9_image *image);

/* Gives the image the video resource of a shared handle, or a new one if the handle is NULL. */
HRESULT api9_share_join(struct api9_image *image, HANDLE *handle);

/* A format without them (D3DOK_NOAUTOGEN) makes a texture of one level. */
bool api9_image_has_automatic_mips(const struct api9_image *image);
void api9_image_generate_mips(const struct api9_image *image);

/* The driver's name for the texels that the program sees. */
static inline HANDLE
api9_image_handle(const struct api9_image *image)
{
   return image->resource.pool == D3DPOOL_DEFAULT ? image->video : image->system;
}

/* Brings the video resource of a texture in our memory up to date. */
HRESULT api9_image_upload(struct api9_image *image);
void api9_image_evict(struct api9_image *image);

/* Notes that texels in our memory have changed. Without a box, no dirty region grows. */
void api9_surface_changed(struct api9_surface *surface, const D3DBOX *box);

/* Copies the source's dirty regions to a video resource, and forgets them. */
HRESULT api9_image_copy_dirty(struct api9_image *source, HANDLE destination, bool same_size);

void api9_surface_init(struct api9_surface *surface, struct api9_image *image);

/* For a surface that the device keeps to itself. It is held, and has no reference. */
HRESULT api9_surface_create_implicit(struct api9_device *device, const struct api9_image_desc *desc,
                                     struct api9_surface **out);

/* Both take NULL. */
void api9_surface_hold(struct api9_surface *surface);
void api9_surface_drop(struct api9_surface *surface);

/* Fails unless the interface is a surface of this device. */
HRESULT api9_surface_find(struct api9_device *device, IDirect3DSurface9 *iface,
                          struct api9_surface **out);

static inline D3DBOX
api9_surface_box(const struct api9_surface *surface)
{
   return (D3DBOX){0, 0, surface->width, surface->height, 0, surface->depth};
}

static inline D3DBOX
api9_rect_to_box(const RECT *rect)
{
   return (D3DBOX){rect->left, rect->top, rect->right, rect->bottom, 0, 1};
}

static inline RECT
api9_box_to_rect(const D3DBOX *box)
{
   return (RECT){box->Left, box->Top, box->Right, box->Bottom};
}

/* Whether the box is not empty and lies inside; and whether it splits none of the blocks. */
bool api9_surface_contains(const struct api9_surface *surface, const D3DBOX *box);
bool api9_surface_is_aligned(const struct api9_surface *surface, const D3DBOX *box);

HRESULT api9_surface_lock(struct api9_surface *surface, const D3DBOX *box, DWORD flags,
                          D3DLOCKED_BOX *out);
HRESULT api9_surface_unlock(struct api9_surface *surface);

/* A lock that the program need not be entitled to. */
HRESULT api9_surface_map(struct api9_surface *surface, const D3DBOX *box, DWORD flags,
                         D3DLOCKED_BOX *out);

/* Binds without touching the viewport. */
HRESULT api9_target_bind(struct api9_device *device, UINT index, struct api9_surface *surface);
HRESULT api9_target_bind_depth(struct api9_device *device, struct api9_surface *surface);

/* Tells of the targets that a draw will leave out. */
void api9_target_warn(struct api9_device *device);

/* Makes the viewport and scissor cover the first target. */
void api9_target_cover(struct api9_device *device, float min_z, float max_z);
