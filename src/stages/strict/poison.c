/* SPDX-License-Identifier: MIT */

/*
 * Finds out what a program writes through a mapping. The undefined words get a value that no data
 * has. Those that keep it stay undefined, and get their old contents back, so no result changes.
 */

#include "util/format/u_format.h"

#include "stages/strict/watch.h"

/* Its low half is what an odd last 16-bit index is compared with, and next to none is that. */
#define POISON 0xf3a5fffeu

/* So many bytes may be looked at in all, and more with each mapping, which bounds their cost. */
#define FIRST_BUDGET_B (1 << 20)
#define FIRST_POISONS  4
#define BUDGET_A_MAP_B 2048

/* A trace holds only the bytes that have changed, so neither side of one may see poison. */
static atomic_bool is_replaying;

void
strict_expect_replay(void)
{
   is_replaying = true;
}

/* Some words of each row of a resource's first level. */
struct rows {
   uint8_t *data, *marks;
   size_t count, words, pitch_B, marks_pitch_B;
   unsigned texel_words; /* 0 for a buffer, which has a mark for each byte */
};

static struct rows
rows_of(struct pipe_resource *resource, const struct pipe_box *box)
{
   const struct stages_resource *own = stages_resource(resource), *twin = own->shadow->marks;

   if (resource->target == PIPE_BUFFER) {
      const size_t first = DIV_ROUND_UP(box->x, 4), end = (box->x + (size_t)box->width) / 4;

      return (struct rows){own->data + 4 * first, twin->data + 4 * first, 1,
                           MAX2(end, first) - first};
   }

   const unsigned texel_B = util_format_get_blocksize(resource->format);

   if (texel_B % 4 || util_format_get_blockwidth(resource->format) > 1 || box->depth > 1)
      return (struct rows){0};
   return (struct rows){
      own->data,     twin->data,     resource->height0, (size_t)resource->width0 * texel_B / 4,
      own->row_B[0], twin->row_B[0], texel_B / 4};
}

static void
poison(struct pipe_resource *resource, const struct pipe_box *box)
{
   struct shadow *shadow = shadow_of(resource);
   const struct rows rows = rows_of(resource, box);
   const size_t size_B = rows.count * rows.words * 4;

   /* Without memory, all counts as written. */
   uint32_t *saved = shadow->saved = size_B ? malloc(size_B) : NULL;
   if (!saved)
      return;

   shadow->poisoned_box = *box;
   for (size_t y = 0; y < rows.count; y++, saved += rows.words) {
      uint32_t *words = (uint32_t *)(rows.data + y * rows.pitch_B);
      const uint32_t *marks = (const uint32_t *)rows.marks;

      memcpy(saved, words, 4 * rows.words);
      for (size_t i = 0; i < rows.words; i++)
         words[i] = rows.texel_words || marks[i] == UINT32_MAX ? POISON : words[i];
   }
}

void
poison_remove(struct pipe_resource *resource, bool is_finished)
{
   struct shadow *shadow = shadow_of(resource);

   if (!shadow || !shadow->saved)
      return;

   const struct rows rows = rows_of(resource, &shadow->poisoned_box);

   for (size_t y = 0; y < rows.count; y++) {
      uint32_t *words = (uint32_t *)(rows.data + y * rows.pitch_B);
      uint8_t *marks = rows.marks + y * rows.marks_pitch_B;

      for (size_t i = 0; i < rows.words; i++) {
         if (words[i] != POISON)
            continue;

         words[i] = shadow->saved[y * rows.words + i];
         if (!is_finished)
            continue;

         shadow->first_mark_B = MIN2(shadow->first_mark_B, (size_t)(marks - shadow->marks->data));
         if (!rows.texel_words)
            memset(marks + 4 * i, UNDEFINED_MARK, 4);
         else if (i % rows.texel_words == 0)
            marks[i / rows.texel_words] = UNDEFINED_MARK;
      }
   }
   free(shadow->saved);
   shadow->saved = NULL;
}

static bool
affords(struct shadow *shadow, size_t size_B)
{
   shadow->budget_B += BUDGET_A_MAP_B;
   if (shadow->spent_B >= shadow->budget_B + MAX2(FIRST_BUDGET_B, FIRST_POISONS * size_B))
      return false;

   shadow->spent_B += size_B;
   return true;
}

void
strict_note_map(struct strict *strict, struct pipe_resource *resource, unsigned level,
                const struct pipe_box *box, unsigned usage)
{
   const bool discards = usage & PIPE_MAP_DISCARD_WHOLE_RESOURCE;
   const bool appends = usage & PIPE_MAP_UNSYNCHRONIZED && resource->target == PIPE_BUFFER;
   struct shadow *shadow = shadow_of(resource);
   bool looks = false;

   poison_remove(resource, false);
   if (!appends && !(usage & STRICT_MAP_TO_PRESENT)) {
      stream_end_uses(strict, resource);
      if (usage & PIPE_MAP_READ)
         stream_end_all_uses(strict);
   }
   if (!shadow || !(usage & PIPE_MAP_WRITE))
      return;

   if (discards)
      looks =
         affords(shadow, resource->target == PIPE_BUFFER ? resource->width0
                                                         : stages_resource(resource)->image_B[0]);
   else if (appends)
      looks = marks_remain(shadow) && affords(shadow, box->width);

   if (discards && looks)
      strict_discard(strict, resource, level, NULL, STRICT_DISCARDED);
   if (looks && !(usage & PIPE_MAP_PERSISTENT) && !strict->is_traced && !is_replaying)
      poison(resource, box);
   marks_clear(resource, level, discards && !looks ? NULL : box);
}

void
strict_note_unmap(struct strict *strict, struct pipe_resource *resource)
{
   poison_remove(resource, true);
   stream_close(strict, resource);
}
