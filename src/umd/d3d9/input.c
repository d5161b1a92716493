/* SPDX-License-Identifier: MIT */

/* Streams and indices. */

#include "umd/d3d9/input.h"

#include "cso_cache/cso_context.h"
#include "umd/d3d9/emit.h"
#include "umd/d3d9/resource.h"
#include "util/u_inlines.h"
#include "util/u_upload_mgr.h"

/* Gallium's buffer 0 is all zeros, and stream n is its buffer n + 1. */
#define FIRST_STREAM_SLOT 1

#define FREQUENCY_MASK 0x3fffffffu

HRESULT
d3d9_bind_stream(struct d3d9_device *device, unsigned index, struct d3d9_stream source)
{
   if (index >= D3D9_MAX_STREAMS)
      return d3d9_invalid(device, "there is no stream %u", index);
   if (source.stride_B > D3D9_MAX_STRIDE)
      return d3d9_invalid(device, "a stride is at most %d bytes, not %u", D3D9_MAX_STRIDE,
                          source.stride_B);

   struct d3d9_stream *stream = &device->streams[index];

   if (stream->stride_B != source.stride_B || !stream->buffer != !source.buffer ||
       !stream->user_memory != !source.user_memory)
      device->dirty |= D3D9_DIRTY_VERTEX_ELEMENTS;
   if (stream->buffer != source.buffer || stream->offset_B != source.offset_B)
      device->dirty |= D3D9_DIRTY_VERTEX_BUFFERS;

   source.frequency = stream->frequency;
   *stream = source;
   return S_OK;
}

static HRESULT
set_stream_source(HANDLE hDevice, const D3DDDIARG_SETSTREAMSOURCE *args)
{
   struct d3d9_stream source = {.offset_B = args->Offset, .stride_B = args->Stride};

   if (args->hVertexBuffer) {
      source.buffer = d3d9_lookup_buffer(hDevice, args->hVertexBuffer, "vertex buffer");
      if (!source.buffer)
         return E_INVALIDARG;
   }
   return d3d9_bind_stream(hDevice, args->Stream, source);
}

static HRESULT
set_stream_source_um(HANDLE hDevice, const D3DDDIARG_SETSTREAMSOURCEUM *args, const VOID *memory)
{
   if (memory && !args->Stride)
      return d3d9_invalid(hDevice, "vertices in user memory need a stride");

   return d3d9_bind_stream(hDevice, args->Stream,
                           (struct d3d9_stream){.user_memory = memory, .stride_B = args->Stride});
}

static HRESULT
set_stream_source_freq(HANDLE hDevice, const D3DDDIARG_SETSTREAMSOURCEFREQ *args)
{
   struct d3d9_device *device = hDevice;

   if (args->Stream >= D3D9_MAX_STREAMS)
      return d3d9_invalid(device, "there is no stream %u", args->Stream);

   if (d3d9_update(&device->streams[args->Stream].frequency, &args->Divider, sizeof(args->Divider)))
      device->dirty |= D3D9_DIRTY_VERTEX_ELEMENTS;
   return S_OK;
}

HRESULT
d3d9_check_index_size(const struct d3d9_device *device, unsigned size_B)
{
   return size_B == 2 || size_B == 4
             ? S_OK
             : d3d9_invalid(device, "an index has 2 or 4 bytes, not %u", size_B);
}

static HRESULT
bind_indices(struct d3d9_device *device, struct d3d9_indices indices)
{
   if ((indices.buffer || indices.user_memory) &&
       FAILED(d3d9_check_index_size(device, indices.size_B)))
      return E_INVALIDARG;

   device->indices = indices;
   return S_OK;
}

static HRESULT
set_indices(HANDLE hDevice, const D3DDDIARG_SETINDICES *args)
{
   struct d3d9_indices indices = {.size_B = args->Stride};

   if (args->hIndexBuffer) {
      indices.buffer = d3d9_lookup_buffer(hDevice, args->hIndexBuffer, "index buffer");
      if (!indices.buffer)
         return E_INVALIDARG;
   }
   return bind_indices(hDevice, indices);
}

static HRESULT
set_indices_um(HANDLE hDevice, UINT size_B, const VOID *memory)
{
   return bind_indices(hDevice, (struct d3d9_indices){.user_memory = memory, .size_B = size_B});
}

void
d3d9_input_forget(struct d3d9_device *device, const struct d3d9_resource *resource)
{
   for (unsigned i = 0; i < D3D9_MAX_STREAMS; i++) {
      if (device->streams[i].buffer == resource)
         d3d9_bind_stream(device, i, (struct d3d9_stream){NULL});
   }
   if (device->indices.buffer == resource)
      device->indices.buffer = NULL;
}

/* With a divisor of zero the stream never advances. */
unsigned
d3d9_stream_divisor(const struct d3d9_stream *stream)
{
   return stream->frequency & FREQUENCY_MASK ? stream->frequency & FREQUENCY_MASK : FREQUENCY_MASK;
}

/* Whatever the declaration or the streams do not supply reads as zeros. */
static void
describe_element(struct d3d9_device *device, uint8_t semantic, struct pipe_vertex_element *out)
{
   const struct d3d9_declaration *declaration = device->declaration;

   memset(out, 0, sizeof(*out));
   out->src_format = PIPE_FORMAT_R32G32B32A32_FLOAT;
   if (!declaration->components[semantic])
      return;

   const D3DDDIVERTEXELEMENT *element =
      &declaration->elements[declaration->element_index[semantic]];
   const struct d3d9_stream *stream = &device->streams[element->Stream];
   const uint32_t bit = BITFIELD_BIT(element->Stream);

   out->src_format = d3d9_element_format(element);
   if (!stream->buffer && !stream->user_memory)
      return;

   out->vertex_buffer_index = FIRST_STREAM_SLOT + element->Stream;
   out->src_offset = element->Offset;
   out->src_stride = stream->stride_B;
   device->streams_read |= bit;

   if (stream->user_memory) {
      device->streams_in_user_memory |= bit;
   } else if (stream->frequency & D3DSTREAMSOURCE_INSTANCEDATA) {
      out->instance_divisor = d3d9_stream_divisor(stream);
      device->streams_instanced |= bit;
   }
}

HRESULT
d3d9_emit_vertex_elements(struct d3d9_device *device)
{
   struct cso_velems_state state;

   state.count = device->vertex_inputs.count;
   device->streams_read = device->streams_instanced = device->streams_in_user_memory = 0;
   for (unsigned i = 0; i < state.count; i++)
      describe_element(device, device->vertex_inputs.semantics[i], &state.velems[i]);

   if (cso_set_vertex_elements(device->context.cso, &state) != PIPE_OK)
      return d3d9_out_of_memory(device, "the vertex layout");

   device->dirty = (device->dirty & ~D3D9_DIRTY_VERTEX_ELEMENTS) | D3D9_DIRTY_VERTEX_BUFFERS;
   return S_OK;
}

/* Windows takes the count from stream 0, whether or not that stream is read. */
unsigned
d3d9_instance_count(const struct d3d9_device *device)
{
   const unsigned frequency = device->streams[0].frequency;

   if (!(frequency & D3DSTREAMSOURCE_INDEXEDDATA))
      return 1;
   return MAX2(frequency & FREQUENCY_MASK, 1);
}

/* User memory is copied, which keeps an index that is out of range from reading beyond it. */
static HRESULT
describe_buffer(struct d3d9_device *device, unsigned index, const struct d3d9_draw *draw,
                struct pipe_vertex_buffer *out)
{
   const struct d3d9_stream *stream = &device->streams[index];
   int64_t offset_B = stream->offset_B;

   if (draw && !(device->streams_instanced & BITFIELD_BIT(index)))
      offset_B += draw->first_vertex * stream->stride_B + (index ? 0 : draw->stream_0_offset_B);
   if (offset_B < 0)
      return d3d9_invalid(device, "the draw starts before the first vertex of stream %u", index);

   if (!draw || stream->buffer) {
      pipe_resource_reference(&out->buffer.resource, stream->buffer->storage.pipe);
      out->buffer_offset = MIN2(offset_B, (int64_t)out->buffer.resource->width0);
      return S_OK;
   }

   const uint64_t size_B = (uint64_t)draw->vertex_count * stream->stride_B;
   if (!size_B || offset_B + size_B > D3D9_MAX_USER_VERTICES_B) {
      return d3d9_invalid(device, "%u vertices are none, or end beyond %d bytes of user memory",
                          draw->vertex_count, D3D9_MAX_USER_VERTICES_B);
   }

   void *copy = NULL;

   u_upload_alloc(device->context.pipe->stream_uploader, 0, size_B + D3D9_ELEMENT_OVERHANG_B, 16,
                  &out->buffer_offset, &out->buffer.resource, &copy);
   if (!copy)
      return d3d9_out_of_memory(device, "vertices");

   memcpy(copy, stream->user_memory + offset_B, size_B);
   memset((uint8_t *)copy + size_B, 0, D3D9_ELEMENT_OVERHANG_B);
   umd_context_retire(&device->context, size_B);
   return S_OK;
}

HRESULT
d3d9_emit_vertex_buffers(struct d3d9_device *device, const struct d3d9_draw *draw)
{
   struct pipe_vertex_buffer buffers[FIRST_STREAM_SLOT + D3D9_MAX_STREAMS];
   struct pipe_vertex_buffer *streams = buffers + FIRST_STREAM_SLOT;
   const unsigned count = FIRST_STREAM_SLOT + util_last_bit(device->streams_read);
   HRESULT result = S_OK;

   memset(buffers, 0, count * sizeof(buffers[0]));
   buffers[0].buffer.resource = device->zeros.pipe;
   u_foreach_bit(i, device->streams_read) {
      if (SUCCEEDED(result))
         result = describe_buffer(device, i, draw, &streams[i]);
   }

   if (SUCCEEDED(result))
      umd_context_set_vertex_buffers(&device->context, count, buffers);
   u_foreach_bit(i, device->streams_read)
      pipe_resource_reference(&streams[i].buffer.resource, NULL);

   /* Buffers that were moved for one draw do not suit the next. */
   device->dirty |= D3D9_DIRTY_VERTEX_BUFFERS;
   if (!draw)
      device->dirty &= ~D3D9_DIRTY_VERTEX_BUFFERS;
   return result;
}

void
d3d9_input_init_funcs(D3DDDI_DEVICEFUNCS *funcs)
{
   funcs->pfnSetStreamSource = set_stream_source;
   funcs->pfnSetStreamSourceUm = set_stream_source_um;
   funcs->pfnSetStreamSourceFreq = set_stream_source_freq;
   funcs->pfnSetIndices = set_indices;
   funcs->pfnSetIndicesUm = set_indices_um;
}
