/* SPDX-License-Identifier: MIT */

/*
 * Buffers and textures, and the CPU's access to them. In a box, z counts array layers, cube faces
 * or depth slices, and a buffer's x counts bytes. Callers check boxes with umd_resource_holds().
 */

#pragma once

#include "umd/gallium/context.h"

struct umd_resource {
   /* Replaced when a busy resource is discarded, so do not keep it. */
   struct pipe_resource *pipe;

   /* Set for a buffer that queued rendering never reads, which is therefore always accessible. */
   uint8_t *data;
   struct pipe_transfer *data_transfer;

   /* The storage belongs to the caller, and is never replaced. */
   bool external;
};

struct umd_mapping {
   uint8_t *data;
   unsigned row_pitch_B, slice_pitch_B;
   struct pipe_transfer *transfer;
};

static inline bool
umd_is_tiled(const struct pipe_resource *resource)
{
   return resource->flags & PIPE_RESOURCE_FLAG_SPARSE;
}

/* Descriptions with one level and one layer. The bind flags are Gallium's. */
struct pipe_resource umd_buffer_desc(unsigned size_B, unsigned bind);
struct pipe_resource umd_image_desc(enum pipe_format format, unsigned width, unsigned height,
                                    unsigned bind);

/* The contents start as zeros. A buffer's format is PIPE_FORMAT_R8_UNORM. */
bool umd_resource_init(struct umd_context *context, struct umd_resource *resource,
                       const struct pipe_resource *desc, struct error *error);

/* The memory that umd_resource_init_external() needs, or 0 if no such resource can exist. */
uint64_t umd_resource_external_size(struct umd_context *context, const struct pipe_resource *desc);

/*
 * The memory lasts until umd_resource_fini() returns. It is aligned to 64 bytes, unless it holds
 * only vertices or indices.
 */
bool umd_resource_init_external(struct umd_context *context, struct umd_resource *resource,
                                const struct pipe_resource *desc, void *memory,
                                struct error *error);

void umd_resource_fini(struct umd_context *context, struct umd_resource *resource);

/* The whole of one level, with all its layers. */
struct pipe_box umd_resource_level_box(const struct umd_resource *resource, unsigned level);

/*
 * Whether a box with no negative or zero extent lies inside the level, on whole blocks. The last
 * block of a level may be given by its real size or by the texels that exist.
 */
bool umd_resource_holds(const struct umd_resource *resource, unsigned level,
                        const struct pipe_box *box, struct error *error);

/*
 * The usage is PIPE_MAP_READ, PIPE_MAP_WRITE or both. PIPE_MAP_UNSYNCHRONIZED never waits.
 * PIPE_MAP_DISCARD_WHOLE_RESOURCE may rename the resource, and waits only to bound the old copies.
 * Fails only for lack of memory.
 */
bool umd_resource_map(struct umd_context *context, struct umd_resource *resource, unsigned level,
                      const struct pipe_box *box, unsigned usage, struct umd_mapping *mapping);

void umd_resource_unmap(struct umd_context *context, struct umd_resource *resource,
                        struct umd_mapping *mapping);

/* Copies a box of this extent from one mapping's start to another's. The two may overlap. */
void umd_mapping_move(const struct umd_mapping *dst, const struct umd_mapping *src,
                      enum pipe_format format, const struct pipe_box *box);

/* Whether mapping for writing would wait. */
bool umd_resource_is_busy(struct umd_context *context, struct umd_resource *resource);

bool umd_resource_write(struct umd_context *context, struct umd_resource *resource, unsigned level,
                        const struct pipe_box *box, const void *data, unsigned row_pitch_B,
                        unsigned slice_pitch_B);

/*
 * Copies bits between formats with blocks of one size, and equal sample counts. The two regions may
 * overlap. Fails only for lack of memory.
 */
bool umd_resource_copy(struct umd_context *context, struct umd_resource *dst, unsigned dst_level,
                       unsigned x, unsigned y, unsigned z, struct umd_resource *src,
                       unsigned src_level, const struct pipe_box *src_box);
