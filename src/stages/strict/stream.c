/* SPDX-License-Identifier: MIT */

/*
 * Buffers that the program maps without waiting. On a GPU a draw may be pending until the program
 * learns that it is not, from a query or by reading something back, and at least until the frame
 * after its own is presented. So long, the bytes that it has read are kept, and must not change.
 */

#include "stages/strict/watch.h"

#define SPAN_STEP_B 256

/* A larger span is compared when its uses end, or a ring's appends would take quadratic time. */
#define MAX_SPAN_AT_UNMAP_B 16384

/* The frame in which a byte was last used. */
#define THIS_FRAME 2
#define LAST_FRAME 1

struct stream {
   struct strict *strict;
   struct pipe_resource *buffer;
   struct list_head link; /* empty unless a call may have used it */
   const char *call;      /* that maps it */
   uint64_t last_use;     /* the number of a draw or dispatch */

   _Atomic size_t start_B, end_B; /* of what is used */
   uint8_t *used, *copy; /* the first has a frame for each byte that the second holds, or 0 */
};

static struct stream *
stream_of(struct pipe_resource *resource)
{
   return shadow_of(resource) ? shadow_of(resource)->stream : NULL;
}

bool
strict_track_uses(struct strict *strict, struct pipe_resource *buffer, const char *call)
{
   if (!shadow_of(buffer) || stream_of(buffer))
      return true;

   const size_t size_B = align64(buffer->width0, SPAN_STEP_B);
   struct stream *stream = calloc(1, sizeof(*stream) + 2 * size_B);
   if (!stream)
      return false;

   *stream = (struct stream){strict, buffer, .call = call, .start_B = SIZE_MAX};
   stream->used = (uint8_t *)(stream + 1);
   stream->copy = stream->used + size_B;
   list_inithead(&stream->link);
   shadow_of(buffer)->stream = stream;
   return true;
}

void
stream_use(struct stream *stream, size_t offset_B, size_t size_B)
{
   if (byte_load(&stream->used[offset_B + size_B - 1]) == THIS_FRAME)
      return;

   const uint8_t *data = stages_resource(stream->buffer)->data;
   const size_t start_B = offset_B / SPAN_STEP_B * SPAN_STEP_B;
   const size_t end_B = align64(offset_B + size_B, SPAN_STEP_B);

   for (size_t i = offset_B; i < offset_B + size_B; i++) {
      if (!byte_load(&stream->used[i]))
         byte_store(&stream->copy[i], data[i]);
      byte_store(&stream->used[i], THIS_FRAME);
   }
   for (size_t old_B = stream->start_B;
        start_B < old_B && !atomic_compare_exchange_weak(&stream->start_B, &old_B, start_B);)
      ;
   for (size_t old_B = stream->end_B;
        end_B > old_B && !atomic_compare_exchange_weak(&stream->end_B, &old_B, end_B);)
      ;
}

static bool
word_has_changed(const struct stream *stream, size_t offset_B)
{
   uint64_t used, old, new;

   memcpy(&used, stream->used + offset_B, sizeof(used));
   if (!used)
      return false;

   /* The buffer has some slack after its end. */
   memcpy(&old, stream->copy + offset_B, sizeof(old));
   memcpy(&new, stages_resource(stream->buffer)->data + offset_B, sizeof(new));
   return old != new;
}

static void
compare(struct stream *stream)
{
   const uint8_t *data = stages_resource(stream->buffer)->data;
   size_t first_B = SIZE_MAX, last_B = 0;

   for (size_t word_B = stream->start_B, end_B = stream->end_B; word_B < end_B; word_B += 8) {
      if (!word_has_changed(stream, word_B))
         continue;

      for (size_t i = word_B; i < word_B + 8; i++) {
         if (stream->used[i] && stream->copy[i] != data[i]) {
            first_B = MIN2(first_B, i);
            last_B = i;
            stream->copy[i] = data[i];
         }
      }
   }
   if (first_B == SIZE_MAX)
      return;

   findings_add(
      stream->strict,
      &(struct sighting){FOUND_NO_OVERWRITE_VIOLATED, 1, stream->call, .resource = stream->buffer},
      "bytes %zu to %zu were changed under NO_OVERWRITE while draw %llu or an earlier "
      "one may still read them; write elsewhere, discard, or wait for a query",
      first_B, last_B, (unsigned long long)stream->last_use);
   findings_report(&stream->strict->findings, false);
}

static void
end_uses(struct stream *stream)
{
   compare(stream);
   if (stream->start_B < stream->end_B)
      memset(stream->used + stream->start_B, 0, stream->end_B - stream->start_B);
   stream->start_B = SIZE_MAX;
   stream->end_B = 0;
   list_delinit(&stream->link);
}

void
stream_end_uses(struct strict *strict, struct pipe_resource *buffer)
{
   if (stream_of(buffer)) {
      pthread_mutex_lock(&strict->streams_lock);
      end_uses(stream_of(buffer));
      pthread_mutex_unlock(&strict->streams_lock);
   }
}

void
stream_end_all_uses(struct strict *strict)
{
   pthread_mutex_lock(&strict->streams_lock);
   list_for_each_entry_safe(struct stream, stream, &strict->used_streams, link)
      end_uses(stream);
   pthread_mutex_unlock(&strict->streams_lock);
   findings_report(&strict->findings, true);
}

void
stream_destroy(struct stream *stream)
{
   if (stream)
      stream_end_uses(stream->strict, stream->buffer);
   free(stream);
}

void
strict_end_frame(struct strict *strict)
{
   pthread_mutex_lock(&strict->streams_lock);
   list_for_each_entry_safe(struct stream, stream, &strict->used_streams, link) {
      size_t start_B = SIZE_MAX, end_B = 0;

      compare(stream);
      for (size_t step_B = stream->start_B; step_B < stream->end_B; step_B += SPAN_STEP_B) {
         uint8_t *used = stream->used + step_B, any = 0;

         for (unsigned i = 0; i < SPAN_STEP_B; i++)
            any |= used[i] = used[i] == THIS_FRAME ? LAST_FRAME : 0;
         start_B = any ? MIN2(start_B, step_B) : start_B;
         end_B = any ? step_B + SPAN_STEP_B : end_B;
      }
      stream->start_B = start_B;
      stream->end_B = end_B;
      if (!end_B)
         list_delinit(&stream->link);
   }
   pthread_mutex_unlock(&strict->streams_lock);
   findings_report(&strict->findings, true);
}

void
stream_prepare(struct strict *strict, struct pipe_resource *buffer)
{
   struct stream *stream = stream_of(buffer);

   if (!stream)
      return;

   pthread_mutex_lock(&strict->streams_lock);
   stream->last_use = strict->call_count;
   if (list_is_empty(&stream->link))
      list_add(&stream->link, &strict->used_streams);
   pthread_mutex_unlock(&strict->streams_lock);
}

void
stream_close(struct strict *strict, struct pipe_resource *buffer)
{
   struct stream *stream = stream_of(buffer);

   if (stream && stream->end_B && stream->end_B - stream->start_B <= MAX_SPAN_AT_UNMAP_B) {
      pthread_mutex_lock(&strict->streams_lock);
      compare(stream);
      pthread_mutex_unlock(&strict->streams_lock);
   }
}
