/* SPDX-License-Identifier: MIT */

/*
 * The runtime's private memory holds only a pointer to a counted object. Views and bindings hold
 * references, so no order of destruction leaves anything dangling.
 */

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "util/list.h"

struct d3d10_device;

enum d3d10_kind {
   D3D10_KIND_RESOURCE,
   D3D10_KIND_SHADER_RESOURCE_VIEW,
   D3D10_KIND_RENDER_TARGET_VIEW,
   D3D10_KIND_DEPTH_STENCIL_VIEW,
   D3D10_KIND_UNORDERED_ACCESS_VIEW,
   D3D10_KIND_ELEMENT_LAYOUT,
   D3D10_KIND_BLEND_STATE,
   D3D10_KIND_DEPTH_STENCIL_STATE,
   D3D10_KIND_RASTERIZER_STATE,
   D3D10_KIND_SAMPLER,
   D3D10_KIND_SHADER,
   D3D10_KIND_QUERY,
   D3D10_KIND_TILE_POOL, /* a resource, but one that few calls take */
};

typedef void d3d10_fini_fn(struct d3d10_device *device, void *object);

/* The first member of every object. */
struct d3d10_object {
   int32_t references;
   enum d3d10_kind kind;
   struct d3d10_device *device;
   d3d10_fini_fn *fini; /* optional; runs with the device locked */
   struct list_head link;
};

/* What a handle's pDrvPrivate points to. */
struct d3d10_handle {
   struct d3d10_object *object;
};

const char *d3d10_kind_name(enum d3d10_kind kind);

/*
 * Marks the handle as holding nothing, and returns a zeroed object with one reference, or reports
 * why not. Creation then ends with d3d10_object_finish().
 */
void *d3d10_object_create(struct d3d10_device *device, void *handle, enum d3d10_kind kind,
                          size_t size_B, d3d10_fini_fn *fini);

/* Gives the handle the reference, or drops it. */
void d3d10_object_finish(void *handle, void *object, bool succeeded);

void d3d10_object_release(void *object);

/* Drops the handle's reference. A handle whose creation failed has none. */
void d3d10_object_destroy(struct d3d10_device *device, void *handle, enum d3d10_kind kind);

/* Frees what the client never destroyed. Nothing may be bound. */
void d3d10_object_destroy_all(struct d3d10_device *device);

/* Both report a bad handle and return NULL. Only the first takes a null handle for a bad one. */
void *d3d10_object_require(struct d3d10_device *device, const void *handle, enum d3d10_kind kind);
void *d3d10_object_optional(struct d3d10_device *device, const void *handle, enum d3d10_kind kind);

/* Stores a reference in *slot, a pointer to any object or NULL. Returns whether it changed. */
bool d3d10_object_assign(void *slot, void *object);
