/* SPDX-License-Identifier: MIT */

/* Reads control points from the streams. Whatever lies outside them is zeros, as in any draw. */

#include "umd/d3d9/resource.h"
#include "umd/d3d9/tessellator/tessellator.h"
#include "util/format/u_format.h"

static bool
is_instanced(const struct d3d9_stream *stream)
{
   return stream->buffer && stream->frequency & D3DSTREAMSOURCE_INSTANCEDATA;
}

static void
read_element(const struct d3d9_stream *stream, const D3DDDIVERTEXELEMENT *element,
             const struct d3d9_draw *draw, int64_t vertex, unsigned instance, float value[4])
{
   const enum pipe_format format = d3d9_element_format(element);
   const uint8_t *data = stream->buffer ? stream->buffer->storage.data : stream->user_memory;
   int64_t start_B = stream->offset_B + (element->Stream ? 0 : draw->stream_0_offset_B);
   int64_t first_B = 0, end_B = stream->buffer ? stream->buffer->desc.width0 : 0;
   uint32_t words[4] = {0};

   if (stream->user_memory) {
      first_B = start_B + draw->first_vertex * stream->stride_B;
      end_B =
         MIN2(first_B + (int64_t)draw->vertex_count * stream->stride_B, D3D9_MAX_USER_VERTICES_B);
   } else if (is_instanced(stream)) {
      start_B = stream->offset_B;
      vertex = instance / d3d9_stream_divisor(stream);
   }

   const int64_t at_B = start_B + vertex * stream->stride_B + element->Offset;

   if (first_B >= 0 && at_B >= first_B && at_B < end_B)
      memcpy(words, data + at_B, MIN2(util_format_get_blocksize(format), end_B - at_B));
   util_format_unpack_rgba(format, value, words, 1);
}

void
d3d9_fetch_vertex(const struct d3d9_device *device, const struct d3d9_draw *draw, int64_t vertex,
                  unsigned instance, d3d9_vector *values)
{
   for (unsigned i = 0; i < device->declaration->count; i++) {
      const D3DDDIVERTEXELEMENT *element = &device->declaration->elements[i];

      if (element->Type == D3DDECLTYPE_UNUSED)
         memset(values[i], 0, sizeof(values[i]));
      else
         read_element(&device->streams[element->Stream], element, draw, vertex, instance,
                      values[i]);
   }
}

int64_t
d3d9_vertex_at(const struct d3d9_draw *draw, unsigned place)
{
   const struct d3d9_indices *indices = draw->indices;
   uint32_t index = 0;

   if (!indices)
      return draw->first_vertex + place;

   const uint64_t at_B = ((uint64_t)draw->first_index + place) * indices->size_B;

   if (!indices->buffer)
      memcpy(&index, indices->user_memory + at_B, indices->size_B);
   else if (at_B + indices->size_B <= indices->buffer->desc.width0)
      memcpy(&index, indices->buffer->storage.data + at_B, indices->size_B);
   return (int64_t)draw->base_vertex + index;
}

unsigned
d3d9_fetched_instances(const struct d3d9_device *device, const struct d3d9_draw *draw)
{
   for (unsigned i = 0; i < device->declaration->count && draw->indices; i++) {
      if (is_instanced(&device->streams[device->declaration->elements[i].Stream]))
         return d3d9_instance_count(device);
   }
   return 1;
}
