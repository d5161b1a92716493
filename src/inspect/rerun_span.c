/* SPDX-License-Identifier: MIT */
/* Which bytes of its vertex and index buffers a draw fetches (§8.4, §8.6). */
#include <string.h>

#include "inspect/rerun.h"

/* Past the end of any element from its vertex's start, in either API. */
#define ELEMENT_REACH_B 2048

struct fetcher {
   const void *data;
   struct reference_draw draw;
   struct reference_buffer indices;
   uint64_t index_B, first_index_B;
   struct rerun_span vertices, result;
};

static void
widen(struct rerun_span *span, uint64_t start, uint64_t end)
{
   *span = (struct rerun_span){span->end ? MIN2(span->start, start) : start, MAX2(span->end, end)};
}

static void
find_vertices(struct fetcher *fetcher)
{
   const struct reference_draw *draw = &fetcher->draw;
   const uint64_t start_B = fetcher->first_index_B + draw->first * fetcher->index_B;
   const uint64_t end_B = MIN2(start_B + draw->count * fetcher->index_B, fetcher->indices.size_B);

   if (!draw->indexed) {
      widen(&fetcher->vertices, draw->first, (uint64_t)draw->first + draw->count);
      return;
   }
   if (fetcher->indices.data == fetcher->data)
      widen(&fetcher->result, start_B, end_B);
   for (uint64_t at_B = start_B; fetcher->indices.data && at_B + fetcher->index_B <= end_B;
        at_B += fetcher->index_B) {
      uint32_t index = 0;

      memcpy(&index, (const char *)fetcher->indices.data + at_B, fetcher->index_B);
      if (index != BITFIELD64_MASK(8 * fetcher->index_B)) {
         index += (uint32_t)draw->base_vertex;
         widen(&fetcher->vertices, index, index + UINT64_C(1));
      }
   }
}

static void
fetch(struct fetcher *fetcher, const struct reference_vertex_buffer *slot, bool is_per_instance)
{
   if (slot->buffer.data != fetcher->data)
      return;
   if (is_per_instance) {
      widen(&fetcher->result, 0, UINT64_MAX);
      return;
   }
   widen(&fetcher->result, slot->offset_B + fetcher->vertices.start * slot->stride_B,
         slot->offset_B + fetcher->vertices.end * slot->stride_B + ELEMENT_REACH_B);
}

struct rerun_span
rerun_fetched(const struct rerun *rerun, const void *data)
{
   const struct reference_d3d9_state *d3d9 = rerun->d3d9;
   const struct reference_d3d9_draw *draw = &rerun->d3d9_draw;
   struct fetcher fetcher;

   if (d3d9 && draw->sides)
      return (struct rerun_span){0, UINT64_MAX};
   if (d3d9) {
      fetcher = (struct fetcher){
         data,
         {draw->indexed, reference_d3d9_vertex_count(draw), draw->first, draw->base_vertex},
         d3d9->indices,
         d3d9->index_size_B,
      };
      find_vertices(&fetcher);
      for (unsigned i = 0; i < d3d9->element_count; i++) {
         const unsigned stream = d3d9->elements[i].Stream;

         fetch(&fetcher, &d3d9->streams[stream],
               d3d9->frequencies[stream] & D3DSTREAMSOURCE_INSTANCEDATA);
      }
      return fetcher.result;
   }

   const struct reference_input *input = &rerun->pipeline->input;
   fetcher = (struct fetcher){data, rerun->draw, input->indices, input->index_size_B,
                              input->index_offset_B};
   find_vertices(&fetcher);
   for (unsigned i = 0; i < REFERENCE_REGISTERS; i++) {
      if (input->elements[i].format)
         fetch(&fetcher, &input->slots[input->elements[i].slot], input->elements[i].per_instance);
   }
   return fetcher.result;
}
