/* SPDX-License-Identifier: MIT */

#include "vgpu/vgpu_decoded.h"

#include "pipe/p_context.h"
#include "pipe/p_screen.h"
#include "util/format/u_format.h"
#include "util/hash_table.h"
#include "util/os_time.h"
#include "util/u_debug.h"
#include "util/u_inlines.h"

#include "base/debug.h"
#include "base/limit.h"
#include "jit/compiler.h"
#include "jit/sampling/jit.h"
#include "jit/sampling/jit_decode.h"

#define DEFAULT_BUDGET_MIB 1024
#define READING_COUNT      2

/* Such a texture can change without a call that we see. */
#define UNSEEN_WRITES \
   (PIPE_BIND_RENDER_TARGET | PIPE_BIND_SHADER_IMAGE | PIPE_BIND_SHARED | PIPE_BIND_SCANOUT)

bool
vgpu_decoded_init(struct vgpu_decoded_set *set)
{
   const int64_t budget_MiB = debug_get_num_option("WEFT_DECODED_MIB", DEFAULT_BUDGET_MIB);

   simple_mtx_init(&set->lock, mtx_plain);
   list_inithead(&set->copies);
   set->budget_B = debug_enabled(DEBUG_FLAG_STOCK) ? 0 : CLAMP(budget_MiB, 0, INT32_MAX) << 20;
   set->free_B = set->budget_B;
   set->textures = _mesa_pointer_hash_table_create(NULL);
   return set->textures;
}

void
vgpu_decoded_finish(struct vgpu_decoded_set *set)
{
   _mesa_hash_table_destroy(set->textures, NULL);
   simple_mtx_destroy(&set->lock);
}

static enum pipe_format
with_other_sign(enum pipe_format format)
{
   static const enum pipe_format signs[][2] = {
      {PIPE_FORMAT_RGTC1_UNORM, PIPE_FORMAT_RGTC1_SNORM},
      {PIPE_FORMAT_RGTC2_UNORM, PIPE_FORMAT_RGTC2_SNORM},
      {PIPE_FORMAT_BPTC_RGB_UFLOAT, PIPE_FORMAT_BPTC_RGB_FLOAT},
   };

   for (unsigned i = 0; i < ARRAY_SIZE(signs); i++) {
      if (format == signs[i][0] || format == signs[i][1])
         return signs[i][format == signs[i][0]];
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

static struct pipe_resource
copy_template(const struct pipe_resource *texture, enum pipe_format format)
{
   struct pipe_resource template = *texture;

   template.format =
      format == PIPE_FORMAT_BPTC_RGB_UFLOAT ? JIT_FORMAT_UNSIGNED_HALF : jit_decoded_format(format);
   template.bind = PIPE_BIND_SAMPLER_VIEW;
   return template;
}

/* With all its padding, which can be most of a narrow one. 0 if there can be no copy. */
static uint64_t
copy_size(struct pipe_screen *inner, const struct pipe_resource *texture)
{
   const struct pipe_resource template = copy_template(texture, texture->format);
   uint64_t size_B = 0;

   if (!template.format || !(texture->bind & PIPE_BIND_SAMPLER_VIEW) ||
       (texture->bind & UNSEEN_WRITES) || (texture->flags & PIPE_RESOURCE_FLAG_SPARSE) ||
       !inner->can_create_resource(inner, &template))
      return 0;

   struct pipe_resource *layout = inner->resource_create_unbacked(inner, &template, &size_B);

   pipe_resource_reference(&layout, NULL);
   return size_B;
}

void
vgpu_decoded_add(struct vgpu_decoded_set *set, struct pipe_screen *inner,
                 struct pipe_resource *texture)
{
   const uint64_t size_B = copy_size(inner, texture);
   if (!size_B || size_B > set->budget_B || texture->flags & PIPE_RESOURCE_FLAG_SPARSE)
      return;

   struct vgpu_decoded *readings = malloc(READING_COUNT * sizeof(*readings));
   if (!readings)
      return;

   readings[0] = (struct vgpu_decoded){texture, util_format_linear(texture->format), size_B};
   readings[1] = (struct vgpu_decoded){texture, with_other_sign(texture->format), size_B};

   simple_mtx_lock(&set->lock);
   if (!_mesa_hash_table_insert(set->textures, texture, readings))
      free(readings);
   simple_mtx_unlock(&set->lock);
}

static struct vgpu_decoded *
find_readings(struct vgpu_decoded_set *set, struct pipe_resource *texture)
{
   if (!jit_decoded_format(texture->format))
      return NULL;

   simple_mtx_lock(&set->lock);
   const struct hash_entry *entry = _mesa_hash_table_search(set->textures, texture);
   struct vgpu_decoded *readings = entry ? entry->data : NULL;
   simple_mtx_unlock(&set->lock);
   return readings;
}

static void
release_copy(struct vgpu_decoded_set *set, struct vgpu_decoded *decoded)
{
   if (decoded->copy) {
      set->free_B += decoded->size_B;
      list_del(&decoded->link);
      pipe_resource_reference(&decoded->copy, NULL);
   }
}

void
vgpu_decoded_remove(struct vgpu_decoded_set *set, struct pipe_resource *texture)
{
   struct vgpu_decoded *readings = find_readings(set, texture);
   if (!readings)
      return;

   simple_mtx_lock(&set->lock);
   _mesa_hash_table_remove_key(set->textures, texture);
   for (unsigned i = 0; i < READING_COUNT; i++)
      release_copy(set, &readings[i]);
   simple_mtx_unlock(&set->lock);
   free(readings);
}

struct vgpu_decoded *
vgpu_decoded_find(struct vgpu_decoded_set *set, struct pipe_resource *texture,
                  enum pipe_format format)
{
   struct vgpu_decoded *readings = find_readings(set, texture);

   for (unsigned i = 0; readings && i < READING_COUNT; i++) {
      if (readings[i].format == util_format_linear(format))
         return &readings[i];
   }
   return NULL;
}

void
vgpu_decoded_use(struct vgpu_decoded_set *set, struct vgpu_decoded *decoded)
{
   decoded->used_at = set->draws;
   if (decoded->copy) {
      list_del(&decoded->link);
      list_addtail(&decoded->link, &set->copies);
   }
}

/* Whether there would be room without the copies that no draw has used, from this one on. */
static bool
has_room_since(const struct vgpu_decoded_set *set, uint64_t size_B, uint64_t draw)
{
   uint64_t room_B = set->free_B;

   list_for_each_entry(struct vgpu_decoded, other, &set->copies, link) {
      if (room_B >= size_B || other->used_at >= draw)
         break;
      room_B += other->size_B;
   }
   return room_B >= size_B;
}

/*
 * If any use could evict, a scene that goes round more textures than fit would decode each of them
 * whole, every time. So only a texture's first copy is made at once. The next waits until others
 * have lain idle for as long as it takes to decode, which in such a scene they never do.
 */
static bool
deserves_room(const struct vgpu_decoded_set *set, struct vgpu_decoded *decoded)
{
   if (!decoded->decoding_ns || decoded->size_B <= set->free_B)
      return has_room_since(set, decoded->size_B, decoded->used_at);
   if (has_room_since(set, decoded->size_B, decoded->wanted_at))
      return os_time_get_nano() - decoded->wanted_ns >= decoded->decoding_ns;

   decoded->wanted_at = decoded->used_at;
   decoded->wanted_ns = os_time_get_nano();
   return false;
}

bool
vgpu_decoded_reserve(struct vgpu_decoded_set *set, struct vgpu_decoded *decoded)
{
   simple_mtx_lock(&set->lock);
   const bool reserved = !decoded->copy && !decoded->is_filling && deserves_room(set, decoded);

   if (reserved) {
      while (set->free_B < decoded->size_B) {
         release_copy(set, list_first_entry(&set->copies, struct vgpu_decoded, link));
         p_atomic_inc(&set->evictions);
      }
      set->free_B -= decoded->size_B;
      decoded->is_filling = true;
      decoded->written_while_filling = false;
      decoded->wanted_at = 0;
   }
   simple_mtx_unlock(&set->lock);
   return reserved;
}

static bool
decode_box(struct pipe_context *inner, struct pipe_resource *copy, struct pipe_resource *texture,
           enum pipe_format format, unsigned level, const struct pipe_box *written)
{
   /* A write covers whole blocks, which may hang over the edge of a small level. */
   const struct pipe_box whole = whole_level(texture, level);
   struct pipe_box box = *written;

   box.x = ROUND_DOWN_TO(written->x, JIT_BLOCK_SIDE);
   box.y = ROUND_DOWN_TO(written->y, JIT_BLOCK_SIDE);
   box.width = MIN2(align(written->x + written->width, JIT_BLOCK_SIDE), whole.width) - box.x;
   box.height = MIN2(align(written->y + written->height, JIT_BLOCK_SIDE), whole.height) - box.y;
   if (box.width <= 0 || box.height <= 0 || box.depth <= 0)
      return true;

   /* Mapping the copy for writing waits for the draws that still sample it. */
   struct pipe_transfer *from, *to;
   const uint8_t *src = inner->texture_map(inner, texture, level, PIPE_MAP_READ, &box, &from);
   uint8_t *dst = src ? inner->texture_map(inner, copy, level, PIPE_MAP_WRITE, &box, &to) : NULL;

   for (int z = 0; dst && z < box.depth; z++) {
      jit_decode(format, dst + z * to->layer_stride, to->stride, src + z * from->layer_stride,
                 from->stride, box.width, box.height);
   }

   if (dst)
      inner->texture_unmap(inner, to);
   if (src)
      inner->texture_unmap(inner, from);
   return dst;
}

/* A copy only adds speed, so it must not take the room that compiling needs. */
static struct pipe_resource *
create_copy(struct pipe_context *inner, const struct vgpu_decoded *decoded)
{
   struct pipe_resource *texture = decoded->texture;
   const struct pipe_resource template = copy_template(texture, decoded->format);

   if (!limit_allows_memory(decoded->size_B + 2 * JIT_COMPILER_ROOM_B))
      return NULL;

   struct pipe_resource *copy = inner->screen->resource_create(inner->screen, &template);

   for (unsigned level = 0; copy && level <= texture->last_level; level++) {
      const struct pipe_box box = whole_level(texture, level);

      if (!decode_box(inner, copy, texture, decoded->format, level, &box))
         pipe_resource_reference(&copy, NULL);
   }
   return copy;
}

void
vgpu_decoded_fill(struct vgpu_decoded_set *set, struct pipe_context *inner,
                  struct vgpu_decoded *decoded)
{
   const int64_t start_ns = os_time_get_nano();
   struct pipe_resource *copy = create_copy(inner, decoded);

   simple_mtx_lock(&set->lock);
   decoded->is_filling = false;
   decoded->decoding_ns = MAX2(os_time_get_nano() - start_ns, 1);
   if (copy && !decoded->written_while_filling) {
      decoded->copy = copy;
      list_addtail(&decoded->link, &set->copies);
   } else {
      set->free_B += decoded->size_B;
      pipe_resource_reference(&copy, NULL);
   }
   simple_mtx_unlock(&set->lock);
}

struct pipe_resource *
vgpu_decoded_get(struct vgpu_decoded_set *set, struct vgpu_decoded *decoded)
{
   struct pipe_resource *copy = NULL;

   simple_mtx_lock(&set->lock);
   pipe_resource_reference(&copy, decoded->copy);
   simple_mtx_unlock(&set->lock);
   return copy;
}

void
vgpu_decoded_update(struct vgpu_decoded_set *set, struct pipe_context *inner,
                    struct pipe_resource *texture, unsigned level, const struct pipe_box *written)
{
   struct vgpu_decoded *readings = find_readings(set, texture);

   for (unsigned i = 0; readings && i < READING_COUNT; i++) {
      struct vgpu_decoded *decoded = &readings[i];

      /* Another context may be decoding what was there before. */
      simple_mtx_lock(&set->lock);
      decoded->written_while_filling = true;
      simple_mtx_unlock(&set->lock);

      struct pipe_resource *copy = vgpu_decoded_get(set, decoded);

      if (copy && !decode_box(inner, copy, texture, decoded->format, level, written)) {
         simple_mtx_lock(&set->lock);
         release_copy(set, decoded);
         p_atomic_inc(&set->evictions);
         simple_mtx_unlock(&set->lock);
      }
      pipe_resource_reference(&copy, NULL);
   }
}
