/* SPDX-License-Identifier: MIT */

/*
 * Decoded copies of block-compressed textures. Decoding once, when a texture is written, spares
 * every sample the work. A texture that would pass the budget has no copy and is decoded as it
 * is sampled.
 */

#pragma once

#include "pipe/p_state.h"
#include "util/simple_mtx.h"

/* A view may read a texture's bits as signed for unsigned, or the reverse, which decodes apart. */
enum vgpu_reading {
   VGPU_READING_OWN,
   VGPU_READING_OTHER_SIGN,
   VGPU_READING_COUNT,
};

struct vgpu_decoded_set {
   simple_mtx_t lock;
   struct hash_table *copies[VGPU_READING_COUNT]; /* from a texture to its copy */
   uint64_t free_B;
};

bool vgpu_decoded_init(struct vgpu_decoded_set *set);
void vgpu_decoded_finish(struct vgpu_decoded_set *set);

/* Gives a new texture a copy, if its format has use for one and the budget allows. */
void vgpu_decoded_add(struct vgpu_decoded_set *set, struct pipe_screen *llvmpipe,
                      struct pipe_resource *texture);
void vgpu_decoded_remove(struct vgpu_decoded_set *set, struct pipe_resource *texture);

/* The copy for a view of this format, or NULL. The first view of the other sign makes its copy. */
struct pipe_resource *vgpu_decoded_for_view(struct vgpu_decoded_set *set,
                                            struct pipe_context *llvmpipe,
                                            struct pipe_resource *texture, enum pipe_format format);

/* Brings the copies up to date after a write to the box. */
void vgpu_decoded_update(struct vgpu_decoded_set *set, struct pipe_context *llvmpipe,
                         struct pipe_resource *texture, unsigned level, const struct pipe_box *box);

/* PIPE_FORMAT_NONE for a format that gets no copy. */
enum pipe_format vgpu_decoded_format(enum pipe_format format);

/* Decodes whole rows of blocks, keeping the first width x height texels. */
void vgpu_decode(enum pipe_format format, uint8_t *dst, unsigned dst_stride_B, const uint8_t *src,
                 unsigned src_stride_B, unsigned width, unsigned height);
