/* SPDX-License-Identifier: MIT */

#include "vgpu/vgpu_decoded.h"

#include "llvmpipe/lp_texture.h"
#include "pipe/p_context.h"
#include "util/format/u_format.h"
#include "util/hash_table.h"
#include "util/u_debug.h"
#include "util/u_inlines.h"

#include "base/debug.h"
#include "jit/sampling/jit.h"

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
   for (unsigned i = 0; i < VGPU_READING_COUNT; i++)
      set->copies[i] = _mesa_pointer_hash_table_create(NULL);
   return set->copies[VGPU_READING_OWN] && set->copies[VGPU_READING_OTHER_SIGN];
}

void
vgpu_decoded_finish(struct vgpu_decoded_set *set)
{
   for (unsigned i = 0; i < VGPU_READING_COUNT; i++)
      _mesa_hash_table_destroy(set->copies[i], NULL);
   simple_mtx_destroy(&set->lock);
}

/* The compressed format as which a reading takes the texture's bits, or PIPE_FORMAT_NONE. */
static enum pipe_format
format_read(const struct pipe_resource *texture, enum vgpu_reading reading)
{
   static const enum pipe_format signs[][2] = {
      {PIPE_FORMAT_RGTC1_UNORM, PIPE_FORMAT_RGTC1_SNORM},
      {PIPE_FORMAT_RGTC2_UNORM, PIPE_FORMAT_RGTC2_SNORM},
      {PIPE_FORMAT_BPTC_RGB_UFLOAT, PIPE_FORMAT_BPTC_RGB_FLOAT},
   };

   if (reading == VGPU_READING_OWN)
      return util_format_linear(texture->format);
   for (unsigned i = 0; i < ARRAY_SIZE(signs); i++) {
      if (texture->format == signs[i][0] || texture->format == signs[i][1])
         return signs[i][texture->format == signs[i][0]];
   }
   return PIPE_FORMAT_NONE;
}

static struct pipe_box
whole_level(const struct pipe_resource *texture, unsigned level)
{
   struct pipe_box box;

   u_box_3d(0, 0, 0, u_minify(texture->width0, level), u_minify(texture->height0, level),
            util_num_layers(texture, level), &box);
   return box;
}

static struct pipe_resource *
find(struct vgpu_decoded_set *set, struct pipe_resource *texture, enum vgpu_reading reading)
{
   if (!vgpu_decoded_format(texture->format))
      return NULL;

   simple_mtx_lock(&set->lock);
   const struct hash_entry *entry = _mesa_hash_table_search(set->copies[reading], texture);
   struct pipe_resource *copy = entry ? entry->data : NULL;
   simple_mtx_unlock(&set->lock);
   return copy;
}

/* An empty copy, charged to the budget with all its padding, which can be most of a narrow one. */
static struct pipe_resource *
create_copy(struct vgpu_decoded_set *set, struct pipe_screen *llvmpipe,
            const struct pipe_resource *texture, enum pipe_format format)
{
   struct pipe_resource template = *texture;
   uint64_t size_B = 0;

   template.format = format == PIPE_FORMAT_BPTC_RGB_UFLOAT ? JIT_FORMAT_UNSIGNED_HALF
                                                           : vgpu_decoded_format(format);
   template.bind = PIPE_BIND_SAMPLER_VIEW;
   if (!template.format || !(texture->bind & PIPE_BIND_SAMPLER_VIEW) ||
       (texture->bind & UNSEEN_WRITES) || (texture->flags & PIPE_RESOURCE_FLAG_SPARSE))
      return NULL;

   struct pipe_resource *copy = llvmpipe->resource_create_unbacked(llvmpipe, &template, &size_B);
   if (!copy)
      return NULL;
   pipe_resource_reference(&copy, NULL);

   simple_mtx_lock(&set->lock);
   copy = size_B <= set->free_B ? llvmpipe->resource_create(llvmpipe, &template) : NULL;
   if (copy)
      set->free_B -= llvmpipe_resource(copy)->size_required;
   simple_mtx_unlock(&set->lock);
   return copy;
}

static void
release_copy(struct vgpu_decoded_set *set, struct pipe_resource *copy)
{
   simple_mtx_lock(&set->lock);
   set->free_B += llvmpipe_resource(copy)->size_required;
   simple_mtx_unlock(&set->lock);
   pipe_resource_reference(&copy, NULL);
}

/* Another context may have been quicker, and then its copy stays. */
static void
keep_copy(struct vgpu_decoded_set *set, struct pipe_resource *texture, enum vgpu_reading reading,
          struct pipe_resource *copy)
{
   simple_mtx_lock(&set->lock);
   const bool kept = !_mesa_hash_table_search(set->copies[reading], texture) &&
                     _mesa_hash_table_insert(set->copies[reading], texture, copy);
   simple_mtx_unlock(&set->lock);

   if (!kept)
      release_copy(set, copy);
}

/*
 * A new texture is all zero bits. Most formats decode that to zeros, which the copy starts with,
 * but BC1's zero block is opaque.
 */
static void
make_opaque(struct pipe_resource *copy)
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

static void
decode_box(struct pipe_context *llvmpipe, struct pipe_resource *copy, struct pipe_resource *texture,
           enum pipe_format format, unsigned level, const struct pipe_box *written)
{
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
      vgpu_decode(format, dst + z * to->layer_stride, to->stride, src + z * from->layer_stride,
                  from->stride, box.width, box.height);
   }

   if (dst)
      llvmpipe->texture_unmap(llvmpipe, to);
   if (src)
      llvmpipe->texture_unmap(llvmpipe, from);
}

void
vgpu_decoded_add(struct vgpu_decoded_set *set, struct pipe_screen *llvmpipe,
                 struct pipe_resource *texture)
{
   const enum pipe_format format = format_read(texture, VGPU_READING_OWN);
   struct pipe_resource *copy = create_copy(set, llvmpipe, texture, format);
   if (!copy)
      return;

   if (format == PIPE_FORMAT_DXT1_RGBA)
      make_opaque(copy);
   keep_copy(set, texture, VGPU_READING_OWN, copy);
}

void
vgpu_decoded_remove(struct vgpu_decoded_set *set, struct pipe_resource *texture)
{
   for (unsigned reading = 0; reading < VGPU_READING_COUNT; reading++) {
      struct pipe_resource *copy = find(set, texture, reading);
      if (!copy)
         continue;

      simple_mtx_lock(&set->lock);
      _mesa_hash_table_remove_key(set->copies[reading], texture);
      simple_mtx_unlock(&set->lock);
      release_copy(set, copy);
   }
}

struct pipe_resource *
vgpu_decoded_for_view(struct vgpu_decoded_set *set, struct pipe_context *llvmpipe,
                      struct pipe_resource *texture, enum pipe_format format)
{
   /* Only a texture with a copy of its own is known to report its writes and its end. */
   struct pipe_resource *copy = find(set, texture, VGPU_READING_OWN);

   if (!copy || util_format_linear(format) == format_read(texture, VGPU_READING_OWN))
      return copy;
   if (format != format_read(texture, VGPU_READING_OTHER_SIGN))
      return NULL;

   if (!find(set, texture, VGPU_READING_OTHER_SIGN)) {
      copy = create_copy(set, llvmpipe->screen, texture, format);
      if (!copy)
         return NULL;

      for (unsigned level = 0; level <= texture->last_level; level++) {
         const struct pipe_box box = whole_level(texture, level);

         decode_box(llvmpipe, copy, texture, format, level, &box);
      }
      keep_copy(set, texture, VGPU_READING_OTHER_SIGN, copy);
   }
   return find(set, texture, VGPU_READING_OTHER_SIGN);
}

void
vgpu_decoded_update(struct vgpu_decoded_set *set, struct pipe_context *llvmpipe,
                    struct pipe_resource *texture, unsigned level, const struct pipe_box *written)
{
   for (unsigned reading = 0; reading < VGPU_READING_COUNT; reading++) {
      struct pipe_resource *copy = find(set, texture, reading);

      if (copy)
         decode_box(llvmpipe, copy, texture, format_read(texture, reading), level, written);
   }
}
