/* SPDX-License-Identifier: MIT */

#pragma once

#include "umd/d3d10_11/format.h"
#include "umd/gallium/allocation.h"
#include "umd/gallium/blit.h"

/* Ours, among the misc flags. */
#define D3D10_MISC_CENTER_PATTERN   (1u << 31)
#define D3D10_MISC_STANDARD_SWIZZLE (1u << 30)

/* What the client asked for. A shared resource keeps it as its allocation's private data. */
struct d3d10_resource_desc {
   uint32_t dimension; /* D3D10DDIRESOURCE_TYPE */
   uint32_t format;    /* DXGI_FORMAT */
   uint32_t width, height, depth, levels, layers, samples;
   uint32_t usage, bind, cpu_access, misc;
   uint32_t structure_B;
};

/* The CPU's copy of a subresource; see plane.h. It is made by the first Map. */
struct d3d10_shadow {
   struct umd_resource buffer;
   bool is_written;
};

struct d3d10_resource {
   struct d3d10_object object;
   struct d3d10_resource_desc desc;
   const struct d3d10_format *format; /* NULL for a buffer */
   const struct format *facts;        /* for a buffer, those of no format */
   struct umd_resource base, chroma[FORMAT_MAX_PLANES - 1];

   /* A tile pool has this in place of the storage above. */
   struct tile_pool *pool;

   /* Only for a resource that is shared. */
   struct umd_allocation allocation;

   /* One for each subresource, if the CPU has access. */
   struct umd_mapping *mappings;
   struct d3d10_shadow *shadows; /* if it needs them */

   /* Remembers how much of the buffer stream output has filled. */
   struct pipe_stream_output_target *stream_output;

   float min_lod;
   unsigned refresh_mHz; /* of a primary surface */
};

/* One level of one array layer; a volume's level has all its slices. */
struct d3d10_subresource {
   struct d3d10_resource *resource;
   unsigned level;
   struct pipe_box box;
};

static inline struct d3d10_resource *
d3d10_resource_require(struct d3d10_device *device, D3D10DDI_HRESOURCE handle)
{
   return d3d10_object_require(device, handle.pDrvPrivate, D3D10_KIND_RESOURCE);
}

/* For the calls that also take a tile pool. */
static inline struct d3d10_resource *
d3d10_resource_or_pool(struct d3d10_device *device, const void *handle)
{
   const struct d3d10_object *object =
      handle ? ((const struct d3d10_handle *)handle)->object : NULL;
   const bool is_pool = object && object->kind == D3D10_KIND_TILE_POOL;

   return d3d10_object_require(device, handle, is_pool ? object->kind : D3D10_KIND_RESOURCE);
}

static inline bool
d3d10_resource_is_buffer(const struct d3d10_resource *resource)
{
   return resource->desc.dimension == D3D10DDIRESOURCE_BUFFER;
}

static inline unsigned
d3d10_resource_subresource_count(const struct d3d10_resource *resource)
{
   return resource->desc.levels * resource->desc.layers;
}

/* With all its layers, in texels. */
struct pipe_box d3d10_resource_level_box(const struct d3d10_resource *resource, unsigned level);

/* Reports an index that is out of range. A NULL resource fails with no further report. */
bool d3d10_resource_subresource(struct d3d10_device *device, struct d3d10_resource *resource,
                                unsigned index, struct d3d10_subresource *subresource);

/* Reports a missing bind flag. A NULL resource fails with no further report. */
bool d3d10_resource_check_bind(struct d3d10_device *device, const struct d3d10_resource *resource,
                               unsigned flag, const char *use);

/* Checks a description, and gives Gallium's. */
bool d3d10_resource_desc_to_pipe(struct d3d10_device *device,
                                 const struct d3d10_resource_desc *desc,
                                 struct pipe_resource *pipe);

/* The CPU has changed the contents, or may from now on. */
void d3d10_resource_written(struct d3d10_device *device, const struct d3d10_resource *resource);

/* Reads or writes a few aligned words of a buffer, after queued work. */
bool d3d10_resource_access_words(struct d3d10_device *device, struct d3d10_resource *resource,
                                 unsigned offset_B, uint32_t *words, unsigned count,
                                 enum pipe_map_flags usage);

/* Replaces an image of XR_BIAS by its values from 0 to 1, in a resource for the caller to end. */
bool d3d10_decode_extended_range(struct d3d10_device *device, struct umd_blit_image *image,
                                 struct umd_resource *decoded);

/* umd_blit(), with a report. */
bool d3d10_blit(struct d3d10_device *device, const struct umd_blit_image *dst,
                const struct umd_blit_image *src, enum pipe_tex_filter filter);
