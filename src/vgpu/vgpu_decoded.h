/* SPDX-License-Identifier: MIT */

/*
 * A cache of decoded copies of block-compressed textures, which spare every sample the work of
 * decoding. Only speed depends on it: a texture without a copy gives the same values.
 *
 * The lock is never held during a call to a context, which may wait for a thread that needs it.
 */

#pragma once

#include "pipe/p_state.h"
#include "util/list.h"
#include "util/simple_mtx.h"

/* One way to read a texture. A view may take its bits as signed for unsigned, or the reverse. */
struct vgpu_decoded {
   struct pipe_resource *texture;
   enum pipe_format format; /* compressed, and never sRGB */
   uint64_t size_B;         /* of the copy, with its padding */

   struct pipe_resource *copy; /* or NULL */
   struct list_head link;      /* while it has a copy */
   uint64_t used_at;           /* a count of draws */
   bool is_filling, written_while_filling;

   /* What the last copy cost, and since when the next has been waiting for room. */
   int64_t decoding_ns, wanted_ns;
   uint64_t wanted_at;
};

struct vgpu_decoded_set {
   simple_mtx_t lock;
   struct hash_table *textures; /* to their two readings */
   struct list_head copies;     /* the least recently used first */
   uint64_t budget_B, free_B;
   uint64_t draws;
   unsigned evictions;
};

bool vgpu_decoded_init(struct vgpu_decoded_set *set);
void vgpu_decoded_finish(struct vgpu_decoded_set *set);

/* For each texture that is created, and each that is destroyed. */
void vgpu_decoded_add(struct vgpu_decoded_set *set, struct pipe_screen *inner,
                      struct pipe_resource *texture);
void vgpu_decoded_remove(struct vgpu_decoded_set *set, struct pipe_resource *texture);

/* Lasts as long as the texture. NULL if a view of this format can never have a copy. */
struct vgpu_decoded *vgpu_decoded_find(struct vgpu_decoded_set *set, struct pipe_resource *texture,
                                       enum pipe_format format);

/* With the lock held: a draw counts itself in set->draws, and then names all that it reads. */
void vgpu_decoded_use(struct vgpu_decoded_set *set, struct vgpu_decoded *decoded);

/* Sets room aside for a copy if that is worth what it evicts. Then vgpu_decoded_fill() follows. */
bool vgpu_decoded_reserve(struct vgpu_decoded_set *set, struct vgpu_decoded *decoded);
void vgpu_decoded_fill(struct vgpu_decoded_set *set, struct pipe_context *inner,
                       struct vgpu_decoded *decoded);

/* A new reference to the copy, or NULL. */
struct pipe_resource *vgpu_decoded_get(struct vgpu_decoded_set *set, struct vgpu_decoded *decoded);

/* Brings the copies up to date after a write to the box. */
void vgpu_decoded_update(struct vgpu_decoded_set *set, struct pipe_context *inner,
                         struct pipe_resource *texture, unsigned level, const struct pipe_box *box);
