/* SPDX-License-Identifier: MIT */

/* Draws a scene through the driver's newest table, at the feature level of its shader model. */

#pragma once

#include <weft/weft_d3d11.h>

#include "scene.h"

struct rig_image {
   D3D10DDI_HRESOURCE resource;
   void *view; /* of the kind that its use needs */
};

struct rig {
   struct weft_device *device;
   D3D10DDI_HDEVICE handle;
   const D3DWDDM1_3DDI_DEVICEFUNCS *funcs;

   /* The last scene's shaders, which the next is likely to share. */
   char texts[REFERENCE_STAGE_COUNT][SCENE_TEXT_B];
   D3D10DDI_HSHADER shaders[REFERENCE_STAGE_COUNT];
   D3D11DDIARG_STREAM_OUTPUT_DECLARATION_ENTRY entries[64];
   UINT stream_state[6];

   /* These read the samples of a multisampled image. */
   D3D10DDI_HSHADER reader_vertex, reader_pixel[3];

   /* What lasts as long as one scene. */
   struct rig_image images[SCENE_IMAGES];
   void *objects[512];
   unsigned object_count;
};

/* Starts as zeros. */
bool rig_open(struct rig *rig, unsigned model, struct error *error);
void rig_close(struct rig *rig);

bool rig_offers(struct rig *rig, const struct scene *scene);

/* Gives the counts that the scene checks. rig_release() must follow. */
bool rig_draw(struct rig *rig, const struct scene *scene, uint64_t counts[REFERENCE_COUNTER_COUNT],
              struct error *error);
void rig_release(struct rig *rig);

/* Returns the object, which is destroyed with the scene's others. */
void *rig_keep(struct rig *rig, void *object);

/* rig_images.c */

D3D10DDI_HRESOURCE rig_create_buffer(struct rig *rig, UINT bind_flags, UINT misc_flags,
                                     struct reference_buffer contents);
struct rig_image rig_create_image(struct rig *rig, const struct scene *scene,
                                  const struct image *image);
void *rig_create_texture(struct rig *rig, const struct reference_texture *texture);

/* Each packs what it reads. That of a multisampled image is four words a sample, as ld gives them.
 */
void rig_read_image(struct rig *rig, const struct image *image, struct rig_image made, void *bytes);
void rig_read_resolved(struct rig *rig, const struct image *image, struct rig_image made,
                       void *bytes);
uint32_t rig_read_counter(struct rig *rig, struct rig_image made);

/* rig_tiles.c */

#define RIG_POOL_TILES 256

/* A tiled resource's own. */
struct rig_pool {
   D3D10DDI_HRESOURCE resource, pool;
   UINT left;
};

struct rig_pool rig_create_pool(struct rig *rig, D3D10DDI_HRESOURCE resource);
void rig_map_level(struct rig *rig, struct rig_pool *pool, const struct reference_tiles *tiles,
                   bool is_volume, UINT level, UINT level_count);

/* rig_state.c: all but the shaders and their resources. */

void rig_set_state(struct rig *rig, const struct scene *scene, const struct pass *pass);

/* NULL for a surface that is NULL. */
void *rig_view_of(const struct rig *rig, const struct scene *scene,
                  const struct reference_surface *surface);
