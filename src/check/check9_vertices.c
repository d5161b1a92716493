/* SPDX-License-Identifier: MIT */

/* Whether the declaration, the streams and the indices hold what a draw reads. */

#include "check/check9.h"

#include <inttypes.h>
#include <string.h>

#include "weft/d3dumddi.h"

#define INDEXED_DATA  (1u << 30)
#define INSTANCE_DATA (1u << 31)
#define COUNT_MASK    (INDEXED_DATA - 1)

static uint64_t
corner_count(const struct check9_draw *draw)
{
   const uint64_t count = draw->primitive_count;

   switch (draw->primitive_type) {
   case D3DPT_POINTLIST:
      return count;
   case D3DPT_LINELIST:
      return 2 * count;
   case D3DPT_LINESTRIP:
      return count + !!count;
   case D3DPT_TRIANGLELIST:
      return 3 * count;
   default:
      return count ? count + 2 : 0;
   }
}

static void
check_unlocked(const struct check9_sink *sink, const struct check9_resource *buffer)
{
   if (buffer->is_locked) {
      check9_report(sink, CHECK9_DRAW_RESOURCE_LOCKED, buffer->object,
                    "the draw reads it while it is locked; call Unlock first");
   }
}

/* The program's memory need not be aligned. */
static uint32_t
load_index(const struct check9_draw *draw, uint64_t position)
{
   const char *address = (const char *)draw->indices + position * draw->index_size_B;
   uint16_t narrow;
   uint32_t wide;

   if (draw->index_size_B == sizeof(narrow)) {
      memcpy(&narrow, address, sizeof(narrow));
      return narrow;
   }
   memcpy(&wide, address, sizeof(wide));
   return wide;
}

static void
check_indices(const struct check9_sink *sink, const struct check9_draw *draw)
{
   const struct check9_resource *buffer = &draw->index_buffer;
   const uint64_t end = draw->first_index + corner_count(draw);

   if (!draw->index_size_B) {
      check9_report(sink, CHECK9_DRAW_INDICES_NOT_SET, NULL,
                    "there are no indices, so nothing is drawn; call SetIndices first");
      return;
   }
   if (buffer->object)
      check_unlocked(sink, buffer);
   if (buffer->object && draw->primitive_count && end > buffer->width / draw->index_size_B) {
      check9_report(sink, CHECK9_DRAW_INDEX_BUFFER_TOO_SMALL, buffer->object,
                    "the draw reads indices %u to %" PRIu64 ", but it holds %u; the count is of "
                    "primitives, and the buffer must hold all their indices",
                    draw->first_index, end - 1, buffer->width / draw->index_size_B);
      return;
   }
   for (uint64_t i = draw->first_index; draw->indices && i < end; i++) {
      const uint32_t index = load_index(draw, i);

      if (index < draw->min_index || index - draw->min_index >= draw->vertex_count) {
         check9_report(sink, CHECK9_DRAW_INDEX_OUT_OF_RANGE, buffer->object,
                       "index %" PRIu64 " is %u, but MinVertexIndex is %u and NumVertices %u; "
                       "those must cover every index",
                       i, index, draw->min_index, draw->vertex_count);
         return;
      }
   }
}

static void
check_extent(const struct check9_sink *sink, const struct check9_draw *draw, unsigned index,
             const struct check9_stream *stream, uint32_t vertex_B)
{
   int64_t first = draw->base_vertex + (draw->is_indexed ? draw->min_index : 0);
   int64_t count = draw->is_indexed ? draw->vertex_count : (int64_t)corner_count(draw);

   /* "Efficiently Drawing Multiple Instances of Geometry" */
   if (stream->frequency & INSTANCE_DATA) {
      const uint32_t head = draw->bindings->stream(draw->device, 0).frequency;
      const uint32_t instances = draw->is_indexed && head & INDEXED_DATA ? head & COUNT_MASK : 1;
      const uint32_t divider = stream->frequency & COUNT_MASK;

      first = 0;
      count = divider && instances ? (instances - 1) / divider + 1 : 1;
   } else if (!draw->is_indexed && !(stream->frequency & INDEXED_DATA) && stream->frequency > 1) {
      first /= stream->frequency;
      count = (count - 1) / stream->frequency + 1;
   }
   if (!draw->primitive_count || !count)
      return;

   /* An offset may make up for a negative BaseVertexIndex. Doubles cannot overflow here. */
   const double start_B = stream->offset_B + (double)first * stream->stride_B;
   const double end_B = start_B + (double)(count - 1) * stream->stride_B + vertex_B;

   if (start_B < 0 || end_B > stream->buffer.width) {
      check9_report(sink, CHECK9_DRAW_STREAM_TOO_SMALL, stream->buffer.object,
                    "the draw takes vertices %" PRId64 " to %" PRId64
                    " of stream %u, at bytes %.0f "
                    "to %.0f, but it has %u bytes; draw fewer, or make it larger",
                    first, first + count - 1, index, start_B, end_B - 1, stream->buffer.width);
   }
}

static void
check_stream(const struct check9_sink *sink, const struct check9_draw *draw, unsigned index,
             uint32_t vertex_B)
{
   const struct check9_stream stream = draw->bindings->stream(draw->device, index);

   if (!stream.buffer.object && !stream.is_user_memory) {
      check9_report(sink, CHECK9_DRAW_STREAM_NOT_SET, NULL,
                    "the declaration reads stream %u, which has no buffer; call SetStreamSource, "
                    "also after a draw from the program's memory has unbound stream 0",
                    index);
      return;
   }
   if (stream.stride_B && stream.stride_B < vertex_B) {
      check9_report(sink, CHECK9_DRAW_STRIDE_TOO_SMALL, stream.buffer.object,
                    "stream %u has a stride of %u bytes, so its vertices overlap; the declaration "
                    "needs %u",
                    index, stream.stride_B, vertex_B);
   }
   if (!draw->is_indexed && stream.frequency & INDEXED_DATA &&
       (stream.frequency & COUNT_MASK) > 1) {
      check9_report(sink, CHECK9_DRAW_INSTANCING_IGNORED, NULL,
                    "stream %u asks for %u instances, but only an indexed draw has any; set its "
                    "frequency back to 1",
                    index, stream.frequency & COUNT_MASK);
   }
   if (stream.buffer.object) {
      check_unlocked(sink, &stream.buffer);
      check_extent(sink, draw, index, &stream, vertex_B);
   }
}

static bool
is_read(const struct check9_draw *draw, const struct check9_element *element)
{
   return element->stream < CHECK9_STREAMS && element->type < D3DDECLTYPE_UNUSED &&
          (!draw->vertex_shader || check9_has_semantic(&draw->vertex_shader->inputs,
                                                       element->usage * 16 + element->usage_index));
}

void
check9_vertices(const struct check9_sink *sink, const struct check9_draw *draw)
{
   static const uint8_t sizes_B[D3DDECLTYPE_UNUSED] = {4, 8, 12, 16, 4, 4, 4, 8, 4,
                                                       4, 8, 4,  8,  4, 4, 4, 8};
   uint32_t vertex_B[CHECK9_STREAMS] = {0}, streams = 0;

   for (unsigned i = 0; draw->vertex_shader && i < draw->vertex_shader->inputs.count; i++) {
      const uint8_t semantic = draw->vertex_shader->inputs.semantics[i];

      if (!check9_find_element(draw, semantic)) {
         check9_report(sink, CHECK9_DRAW_INPUT_MISSING, NULL,
                       "the vertex shader has the input %s%u, which the declaration lacks; add an "
                       "element with that usage and index",
                       check9_usage_name(semantic), semantic % 16);
      }
   }
   for (unsigned i = 0; i < draw->element_count; i++) {
      const struct check9_element *element = &draw->elements[i];

      if (is_read(draw, element) &&
          vertex_B[element->stream] < (uint32_t)element->offset_B + sizes_B[element->type]) {
         vertex_B[element->stream] = element->offset_B + sizes_B[element->type];
         streams |= 1u << element->stream;
      }
   }
   for (; streams; streams &= streams - 1)
      check_stream(sink, draw, __builtin_ctz(streams), vertex_B[__builtin_ctz(streams)]);
   if (draw->is_indexed)
      check_indices(sink, draw);
}
