/* SPDX-License-Identifier: MIT */

#include "vgpu/vgpu_decoded.h"

#include "llvmpipe/lp_texture.h"
#include "pipe/p_context.h"
#include "util/format/u_format.h"
#include "util/hash_table.h"
#include "util/u_debug.h"
#include "util/u_inlines.h"

#include "common/debug.h"
#include "jit/jit.h"

#define DEFAULT_BUDGET_MIB 1024
#define BLOCK_SIDE         4

/* Such a texture can change without a call that we see. */
#define UNSEEN_WRITES \
   (PIPE_BIND_RENDER_TARGET | PIPE_BIND_SHADER_IMAGE | PIPE_BIND_SHARED | PIPE_BIND_SCANOUT)

bool
vgpu_decoded_init(struct vgpu_decoded_set *set)
{
   const int64_t budget_MiB = debug_get_num_option("WEFT_DECODED_MIB", DEFAULT_BUDGET_MIB);

   simple_mtx_init(&set->lock, mtx_plain);
   set->free_B = debug_enabled(DEBUG_FLAG_STOCK) ? 0 : CLAMP(budget_MiB, 0, INT32_MAX) << 20;
   set->copies = _mesa_pointer_hash_table_create(NULL);
   return set->copies;
}

void
vgpu_decoded_finish(struct vgpu_decoded_set *set)
{
   _mesa_hash_table_destroy(set->copies, NULL);
   simple_mtx_destroy(&set->lock);
}

static struct pipe_box
whole_level(const struct pipe_resource *texture, unsigned level)
{
   struct pipe_box box;

   u_box_3d(0, 0, 0, u_minify(texture->width0, level), u_minify(texture->height0, level),
            util_num_layers(texture, level), &box);
   return box;
}

static uint64_t
vgpu_decoded_size_B(const struct pipe_resource *copy)
{
   uint64_t texels = 0;

   for (unsigned level = 0; level <= copy->last_level; level++) {
      const struct pipe_box box = whole_level(copy, level);

      texels += (uint64_t)box.width * box.height * box.depth;
   }
   return texels * util_format_get_blocksize(copy->format);
}

/*
 * A new texture is all zero bits. Most formats decode that to zeros, which the copy starts with,
 * but BC1's zero block is opaque.
 */
static void
vgpu_decoded_make_opaque(struct pipe_resource *copy)
{
   for (unsigned level = 0; level <= copy->last_level; level++) {
      const struct pipe_box box = whole_level(copy, level);

      for (int layer = 0; layer < box.depth; layer++) {
         uint8_t *texels =
            llvmpipe_get_texture_image_address(llvmpipe_resource(copy), layer, level);

         for (unsigned i = 3; i < llvmpipe_layer_stride(copy, level); i += 4)
            texels[i] = 255;
      }
   }
}

void
vgpu_decoded_add(struct vgpu_decoded_set *set, struct pipe_screen *llvmpipe,
                 struct pipe_resource *texture)
{
   struct pipe_resource template = *texture;

   template.format = vgpu_decoded_format(texture->format);
   if (texture->format == PIPE_FORMAT_BPTC_RGB_UFLOAT)
      template.format = JIT_FORMAT_UNSIGNED_HALF;
   template.bind = PIPE_BIND_SAMPLER_VIEW;
   if (!template.format || !(texture->bind & PIPE_BIND_SAMPLER_VIEW) ||
       (texture->bind & UNSEEN_WRITES) || (texture->flags & PIPE_RESOURCE_FLAG_SPARSE))
      return;

   const uint64_t size_B = vgpu_decoded_size_B(&template);

   simple_mtx_lock(&set->lock);
   struct pipe_resource *copy =
      size_B <= set->free_B ? llvmpipe->resource_create(llvmpipe, &template) : NULL;

   if (copy && _mesa_hash_table_insert(set->copies, texture, copy))
      set->free_B -= size_B;
   else
      pipe_resource_reference(&copy, NULL);
   simple_mtx_unlock(&set->lock);

   if (copy && (util_format_linear(texture->format) == PIPE_FORMAT_DXT1_RGBA))
      vgpu_decoded_make_opaque(copy);
}

void
vgpu_decoded_remove(struct vgpu_decoded_set *set, struct pipe_resource *texture)
{
   struct pipe_resource *copy = vgpu_decoded_find(set, texture);
   if (!copy)
      return;

   simple_mtx_lock(&set->lock);
   _mesa_hash_table_remove_key(set->copies, texture);
   set->free_B += vgpu_decoded_size_B(copy);
   simple_mtx_unlock(&set->lock);
   pipe_resource_reference(&copy, NULL);
}

struct pipe_resource *
vgpu_decoded_find(struct vgpu_decoded_set *set, struct pipe_resource *texture)
{
   if (!vgpu_decoded_format(texture->format))
      return NULL;

   simple_mtx_lock(&set->lock);
   const struct hash_entry *entry = _mesa_hash_table_search(set->copies, texture);
   struct pipe_resource *copy = entry ? entry->data : NULL;
   simple_mtx_unlock(&set->lock);
   return copy;
}

void
vgpu_decoded_update(struct vgpu_decoded_set *set, struct pipe_context *llvmpipe,
                    struct pipe_resource *texture, unsigned level, const struct pipe_box *written)
{
   struct pipe_resource *copy = vgpu_decoded_find(set, texture);
   if (!copy)
      return;

   /* A write covers whole blocks, which may hang over the edge of a small level. */
   const struct pipe_box whole = whole_level(texture, level);
   struct pipe_box box = *written;

   box.x = ROUND_DOWN_TO(written->x, BLOCK_SIDE);
   box.y = ROUND_DOWN_TO(written->y, BLOCK_SIDE);
   box.width = MIN2(align(written->x + written->width, BLOCK_SIDE), whole.width) - box.x;
   box.height = MIN2(align(written->y + written->height, BLOCK_SIDE), whole.height) - box.y;
   if (box.width <= 0 || box.height <= 0 || box.depth <= 0)
      return;

   /* Mapping the copy for writing waits for the draws that still sample it. */
   struct pipe_transfer *from, *to;
   const uint8_t *src = llvmpipe->texture_map(llvmpipe, texture, level, PIPE_MAP_READ, &box, &from);
   uint8_t *dst =
      src ? llvmpipe->texture_map(llvmpipe, copy, level, PIPE_MAP_WRITE, &box, &to) : NULL;

   for (int z = 0; dst && z < box.depth; z++) {
      vgpu_decode(texture->format, dst + z * to->layer_stride, to->stride,
                  src + z * from->layer_stride, from->stride, box.width, box.height);
   }

   if (dst)
      llvmpipe->texture_unmap(llvmpipe, to);
   if (src)
      llvmpipe->texture_unmap(llvmpipe, from);
}
