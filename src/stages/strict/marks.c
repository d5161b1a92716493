/* SPDX-License-Identifier: MIT */

/* Which parts of a resource are undefined. A write to any channel or sample defines its texel. */

#include "util/format/u_format.h"
#include "util/u_inlines.h"

#include "stages/strict/hooks.h"
#include "stages/strict/watch.h"

static const struct pipe_box everything = {
   .width = INT32_MAX, .height = INT16_MAX, .depth = INT16_MAX};

/* A box may end in the middle of a block that the level has only a part of. */
static struct pipe_box
clip(const struct shadow *shadow, unsigned level, const struct pipe_box *box)
{
   const struct pipe_resource *twin = &shadow->marks->base;
   struct pipe_box inside = *box;

   inside.width = MIN2(box->width, (int)u_minify(twin->width0, level) - box->x);
   inside.height = MIN2(box->height, (int)u_minify(twin->height0, level) - box->y);
   inside.depth = MIN2(box->depth, (int)util_num_layers(twin, level) - box->z);
   if (inside.width <= 0 || inside.height <= 0 || inside.depth < 0 || box->x < 0 || box->y < 0)
      inside.depth = 0;
   return inside;
}

/* Rows are counted through all slices. */
static uint8_t *
row_of(const struct shadow *shadow, unsigned level, const struct pipe_box *box, int row)
{
   const struct stages_resource *twin = shadow->marks;

   return twin->data + twin->offset_B[level] +
          (size_t)(box->z + row / box->height) * twin->image_B[level] +
          (size_t)(box->y + row % box->height) * twin->row_B[level] + box->x;
}

static void
fill(struct shadow *shadow, unsigned level, const struct pipe_box *box, uint8_t mark)
{
   const struct pipe_box inside = clip(shadow, level, box);

   for (int row = 0; row < inside.height * inside.depth; row++)
      memset(row_of(shadow, level, &inside, row), mark, inside.width);
}

static void
mark(struct shadow *shadow, unsigned level, const struct pipe_box *box, enum strict_cause cause)
{
   fill(shadow, level, box, UNDEFINED_MARK);
   shadow->first_mark_B = 0;
   shadow->cause = cause;
}

static struct shadow *
create_shadow(struct pipe_screen *screen, const struct pipe_resource *resource)
{
   struct pipe_resource desc = *resource;
   struct shadow *shadow = calloc(1, sizeof(*shadow));

   /* A target has whole blocks of pixels. */
   desc.bind = PIPE_BIND_RENDER_TARGET;
   desc.format = PIPE_FORMAT_R8_UNORM;
   desc.nr_samples = desc.nr_storage_samples = 0;
   desc.flags = 0;

   if (shadow)
      shadow->marks = stages_resource(screen->resource_create(screen, &desc));
   if (!shadow || !shadow->marks) {
      free(shadow);
      return NULL;
   }

   shadow->references = 1;
   shadow->marks_B = desc.target == PIPE_BUFFER ? desc.width0 : shadow->marks->sample_B;
   for (unsigned level = 0; level <= desc.last_level; level++)
      mark(shadow, level, &everything, STRICT_NEVER_WRITTEN);
   return shadow;
}

bool
strict_track(struct strict *strict, struct pipe_resource *resource)
{
   struct pipe_screen *screen = strict->context->base.screen;

   if (stages_resource(resource)->tiling)
      return true;

   struct shadow *shadow = stages_resource(resource)->shadow = create_shadow(screen, resource);

   if (!shadow || !util_format_is_depth_and_stencil(resource->format))
      return shadow;
   shadow->stencil = create_shadow(screen, resource);
   return shadow->stencil;
}

void
strict_hide_end(struct pipe_resource *buffer, size_t size_B)
{
   shadow_of(buffer)->hidden_B = buffer->width0 - size_B;
   shadow_of(buffer)->marks_B = size_B;
}

void
strict_share_marks(struct pipe_resource *copy, struct pipe_resource *texture)
{
   if (shadow_of(texture) && !shadow_of(copy)) {
      p_atomic_inc(&shadow_of(texture)->references);
      stages_resource(copy)->shadow = shadow_of(texture);
   }
}

void
strict_release_shadow(struct shadow *shadow)
{
   while (shadow && p_atomic_dec_zero(&shadow->references)) {
      struct pipe_resource *twin = &shadow->marks->base;
      struct shadow *stencil = shadow->stencil;

      stream_destroy(shadow->stream);
      pipe_resource_reference(&twin, NULL);
      free(shadow->cells);
      free(shadow->saved);
      free(shadow);
      shadow = stencil;
   }
}

/* The search goes on from where it last ended, so all of them together pass each mark once. */
bool
marks_remain(struct shadow *shadow)
{
   if (!shadow || shadow->first_mark_B == shadow->marks_B)
      return false;

   const uint8_t *marks = shadow->marks->data;
   const uint8_t *first =
      memchr(marks + shadow->first_mark_B, UNDEFINED_MARK, shadow->marks_B - shadow->first_mark_B);

   shadow->first_mark_B = first ? (size_t)(first - marks) : shadow->marks_B;
   return first;
}

void
marks_clear_aspect(struct shadow *shadow, unsigned level, const struct pipe_box *box)
{
   if (marks_remain(shadow))
      fill(shadow, level, box ? box : &everything, 0);
}

void
marks_clear(struct pipe_resource *resource, unsigned level, const struct pipe_box *box)
{
   for (struct shadow *shadow = shadow_of(resource); shadow; shadow = shadow->stencil)
      marks_clear_aspect(shadow, level, box);
}

void
marks_clear_bytes(struct pipe_resource *buffer, unsigned offset_B, unsigned size_B)
{
   marks_clear(buffer, 0,
               &(struct pipe_box){.x = offset_B, .width = size_B, .height = 1, .depth = 1});
}

void
strict_discard(struct strict *strict, struct pipe_resource *resource, unsigned level,
               const struct pipe_box *box, enum strict_cause cause)
{
   stream_end_uses(strict, resource);
   for (struct shadow *shadow = shadow_of(resource); shadow; shadow = shadow->stencil)
      mark(shadow, level, box ? box : &everything, cause);
}

static bool
is_all_undefined(struct shadow *shadow, unsigned level, const struct pipe_box *box)
{
   if (!marks_remain(shadow))
      return false;

   const struct pipe_box inside = clip(shadow, level, box);

   for (int row = 0; row < inside.height * inside.depth; row++) {
      if (memchr(row_of(shadow, level, &inside, row), 0, inside.width))
         return false;
   }
   return inside.depth > 0;
}

/* Boxes that differ in size, or that may overlap, carry over only that all is undefined. */
static void
copy_marks(struct shadow *to, unsigned to_level, const struct pipe_box *to_box, struct shadow *from,
           unsigned from_level, const struct pipe_box *from_box)
{
   if (!marks_remain(from)) {
      marks_clear_aspect(to, to_level, to_box);
      return;
   }

   const struct pipe_box to_part = clip(to, to_level, to_box);
   const struct pipe_box from_part = clip(from, from_level, from_box);

   if (to_part.width == from_part.width && to_part.height == from_part.height &&
       to_part.depth == from_part.depth && to != from) {
      for (int row = 0; row < to_part.height * to_part.depth; row++) {
         memcpy(row_of(to, to_level, &to_part, row), row_of(from, from_level, &from_part, row),
                to_part.width);
      }
      to->first_mark_B = 0;
      to->cause = from->cause;
   } else if (is_all_undefined(from, from_level, from_box)) {
      mark(to, to_level, to_box, from->cause);
   } else {
      marks_clear_aspect(to, to_level, to_box);
   }
}

/* To copy what is undefined is no mistake, but to use the copy is. */
void
strict_note_copy(struct strict *strict, struct pipe_resource *to, unsigned to_level,
                 const struct pipe_box *to_box, struct pipe_resource *from, unsigned from_level,
                 const struct pipe_box *from_box)
{
   struct shadow *source = shadow_of(from);

   poison_remove(from, false);
   poison_remove(to, false);
   stream_end_uses(strict, to);
   for (struct shadow *target = shadow_of(to); target; target = target->stencil) {
      copy_marks(target, to_level, to_box, source, from_level, from_box);
      source = source ? source->stencil : NULL;
   }
}

const char *
marks_explain(const struct shadow *shadow, struct sighting *sighting)
{
   static const struct {
      enum finding_kind kind;
      const char *text;
   } causes[] = {
      [STRICT_NEVER_WRITTEN] = {FOUND_UNWRITTEN_READ, "was never written"},
      [STRICT_DISCARDED] = {FOUND_DISCARDED_READ, "was discarded and not written since"},
      [STRICT_PRESENTED] = {FOUND_DISCARDED_READ, "Present has discarded, as the swap effect asks"},
      [STRICT_DRAWN_TO] = {FOUND_TARGET_SAMPLED, "is in this draw's own target; sample a copy"},
   };

   sighting->kind = causes[shadow->cause].kind;
   return causes[shadow->cause].text;
}

void
strict_check_read(struct strict *strict, const char *call, struct pipe_resource *resource,
                  unsigned level, const struct pipe_box *box)
{
   struct sighting sighting = {.count = 1, .call = call, .resource = resource};
   struct shadow *shadow = shadow_of(resource);

   if (!is_all_undefined(shadow, level, box) ||
       (shadow->stencil && !is_all_undefined(shadow->stencil, level, box)))
      return;

   const char *cause = marks_explain(shadow, &sighting);

   findings_add(strict, &sighting, "reads only data that %s", cause);
   findings_report(&strict->findings, false);
}

void
strict_check_frame(struct strict *strict, struct pipe_resource *resource, unsigned level,
                   const struct pipe_box *box, bool shows_all)
{
   struct sighting sighting = {FOUND_EMPTY_FRAME, 1, "Present", .resource = resource};
   struct shadow *shadow = shadow_of(resource);

   /* Programs do this on purpose, to keep time or to flush, and count on no picture. */
   if (is_all_undefined(shadow, level, box)) {
      findings_add(strict, &sighting, "nothing has been drawn to it, so a GPU may show anything");
      findings_report(&strict->findings, false);
      return;
   }
   if (!shows_all || !marks_remain(shadow))
      return;

   const struct pipe_box inside = clip(shadow, level, box);

   for (int y = 0; y < inside.height && inside.depth; y++) {
      const uint8_t *row = row_of(shadow, level, &inside, y);
      const uint8_t *first = memchr(row, UNDEFINED_MARK, inside.width);

      if (first) {
         const char *cause = marks_explain(shadow, &sighting);

         findings_add(strict, &sighting, "shows pixel (%td, %d), which %s; clear the frame first",
                      first - row, y, cause);
         findings_report(&strict->findings, false);
         return;
      }
   }
}
