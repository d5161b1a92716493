/* SPDX-License-Identifier: MIT */

/*
 * Vertex and index buffers, and their bindings. In every pool a buffer is one resource of the
 * driver, whose memory never moves and which draws read as it is, even during a lock.
 */

#include "runtime/d3d9/layer.h"

#include <stdlib.h>

#include "base/debug.h"

#define INSTANCING (D3DSTREAMSOURCE_INDEXEDDATA | D3DSTREAMSOURCE_INSTANCEDATA)

static HRESULT WINAPI
Buffer_Lock(void *iface, UINT offset_B, UINT size_B, void **out, DWORD flags)
{
   API9_CHILD_METHOD(iface);
   struct api9_buffer *buffer = com_object_of(iface);
   D3DDDIARG_LOCK lock = {buffer->handle};

   if (!out)
      return api9_null_argument(device);

   /* Only strict mode makes anything of the flags for a whole buffer. */
   if (!offset_B && !size_B && debug_enabled(DEBUG_FLAG_STRICT))
      size_B = buffer->resource.size_B;

   /* Programs write outside the range, and Windows forgives that unless the buffer is dynamic. */
   if (buffer->resource.usage & D3DUSAGE_DYNAMIC && size_B &&
       (uint64_t)offset_B + size_B <= buffer->resource.size_B) {
      lock.Range = (D3DDDIRANGE){offset_B, size_B};
      lock.Flags.RangeValid = true;
      lock.Flags.NoOverwrite = !!(flags & D3DLOCK_NOOVERWRITE);
      lock.Flags.Discard = !!(flags & D3DLOCK_DISCARD);
   }

   const HRESULT result = offset_B > buffer->resource.size_B
                             ? api9_invalid(device, "offset %u is past the buffer's end, at %u",
                                            offset_B, (UINT)buffer->resource.size_B)
                             : device->ddi->pfnLock(device->handle, &lock);

   *out = FAILED(result) ? NULL : (char *)lock.pSurfData + offset_B - lock.Range.Offset;
   buffer->locks += SUCCEEDED(result);
   if (device->layer && SUCCEEDED(result))
      api9_layer_lock_buffer(buffer, offset_B, size_B, flags, &lock);
   return api9_result(device, result);
}

static HRESULT WINAPI
Buffer_Unlock(void *iface)
{
   API9_CHILD_METHOD(iface);
   struct api9_buffer *buffer = com_object_of(iface);

   if (device->layer)
      api9_layer_unlock_buffer(buffer);
   if (!buffer->locks)
      return D3D_OK;

   buffer->locks--;
   return api9_result(device,
                      device->ddi->pfnUnlock(device->handle, &(D3DDDIARG_UNLOCK){buffer->handle}));
}

/* An index buffer's description is the start of a vertex buffer's. */
static HRESULT
Buffer_GetDesc(void *iface, void *out)
{
   API9_CHILD_METHOD(iface);
   const struct api9_buffer *buffer = com_object_of(iface);
   const struct api9_resource *resource = &buffer->resource;
   const D3DVERTEXBUFFER_DESC desc = {buffer->format, resource->type,   resource->usage,
                                      resource->pool, resource->size_B, buffer->fvf};

   return api9_answer(device, out, &desc,
                      resource->type == D3DRTYPE_INDEXBUFFER ? sizeof(D3DINDEXBUFFER_DESC)
                                                             : sizeof(desc));
}

static HRESULT WINAPI
VertexBuffer_GetDesc(IDirect3DVertexBuffer9 *iface, D3DVERTEXBUFFER_DESC *out)
{
   return Buffer_GetDesc(iface, out);
}

static HRESULT WINAPI
IndexBuffer_GetDesc(IDirect3DIndexBuffer9 *iface, D3DINDEXBUFFER_DESC *out)
{
   return Buffer_GetDesc(iface, out);
}

static COM_VTABLE(IDirect3DVertexBuffer9, vertex_methods, {
   API9_RESOURCE_METHODS,
   .Lock = Buffer_Lock,
   .Unlock = Buffer_Unlock,
   .GetDesc = VertexBuffer_GetDesc,
});

static COM_VTABLE(IDirect3DIndexBuffer9, index_methods, {
   API9_RESOURCE_METHODS,
   .Lock = Buffer_Lock,
   .Unlock = Buffer_Unlock,
   .GetDesc = IndexBuffer_GetDesc,
});

static void
destroy_buffer(struct com_object *object)
{
   struct api9_buffer *buffer = (struct api9_buffer *)object;
   struct api9_device *device = buffer->resource.child.device;
   COM_LOCKED(&device->lock);

   if (buffer->handle)
      device->ddi->pfnDestroyResource(device->handle, buffer->handle);
   LIST_REMOVE(&buffer->resource, link);
   free(buffer->shadow.bytes);
   api9_child_free(&buffer->resource.child);
}

static const struct com_class vertex_class = {
   "vertex buffer",
   (const struct com_interface[]){
      API9_INTERFACE(IDirect3DVertexBuffer9), API9_INTERFACE(IDirect3DResource9), {NULL}},
   destroy_buffer,
};

static const struct com_class index_class = {
   "index buffer",
   (const struct com_interface[]){
      API9_INTERFACE(IDirect3DIndexBuffer9), API9_INTERFACE(IDirect3DResource9), {NULL}},
   destroy_buffer,
};

static HRESULT
check_buffer(struct api9_device *device, D3DVERTEXBUFFER_DESC *desc, const HANDLE *shared)
{
   const HRESULT result = api9_resource_check(device, &desc->Pool, desc->Usage, shared);

   if (FAILED(result))
      return result;
   if (shared)
      return api9_fail(device, D3DERR_NOTAVAILABLE,
                       "a buffer is neither shared nor in the program's memory");
   if (desc->Pool == D3DPOOL_SCRATCH ||
       desc->Usage & (D3DUSAGE_RENDERTARGET | D3DUSAGE_DEPTHSTENCIL | D3DUSAGE_AUTOGENMIPMAP))
      return api9_invalid(device, "a buffer is not scratch, and has no image's usage");
   if (desc->Type == D3DRTYPE_INDEXBUFFER && desc->Format != D3DFMT_INDEX16 &&
       desc->Format != D3DFMT_INDEX32)
      return api9_invalid(device, "format %s is not of indices; use INDEX16 or INDEX32",
                          format_name(FORMAT_D3D9, desc->Format).text);
   return D3D_OK;
}

static HRESULT
create_buffer(struct api9_device *device, D3DVERTEXBUFFER_DESC *desc, const HANDLE *shared,
              void *iface_out)
{
   if (!iface_out)
      return api9_null_argument(device);

   const HRESULT result = check_buffer(device, desc, shared);

   *(void **)iface_out = NULL;
   if (FAILED(result))
      return result;

   struct api9_buffer *buffer =
      desc->Type == D3DRTYPE_INDEXBUFFER
         ? api9_child_create(device, sizeof(*buffer), &index_class, &index_methods)
         : api9_child_create(device, sizeof(*buffer), &vertex_class, &vertex_methods);

   if (!buffer)
      return api9_out_of_memory(device);

   api9_resource_init(&buffer->resource, desc->Type, desc->Pool, desc->Usage);
   buffer->resource.size_B = desc->Size;
   buffer->format = desc->Format;
   buffer->fvf = desc->FVF;
   buffer->handle =
      weft_d3d9_create_buffer(device->driver, (D3DDDIFORMAT)desc->Format, desc->Size, NULL);
   if (!buffer->handle) {
      com_unref(&buffer->resource.child.object);
      return api9_result(device, weft_last_result());
   }
   *(void **)iface_out = &buffer->resource.child.face;
   return D3D_OK;
}

static HRESULT WINAPI
Device_CreateVertexBuffer(IDirect3DDevice9Ex *iface, UINT size_B, DWORD usage, DWORD fvf,
                          D3DPOOL pool, IDirect3DVertexBuffer9 **out, HANDLE *shared)
{
   API9_DEVICE_METHOD(iface);
   D3DVERTEXBUFFER_DESC desc = {D3DFMT_VERTEXDATA, D3DRTYPE_VERTEXBUFFER, usage, pool, size_B, fvf};

   return create_buffer(device, &desc, shared, out);
}

static HRESULT WINAPI
Device_CreateIndexBuffer(IDirect3DDevice9Ex *iface, UINT size_B, DWORD usage, D3DFORMAT format,
                         D3DPOOL pool, IDirect3DIndexBuffer9 **out, HANDLE *shared)
{
   API9_DEVICE_METHOD(iface);
   D3DVERTEXBUFFER_DESC desc = {format, D3DRTYPE_INDEXBUFFER, usage, pool, size_B};

   return create_buffer(device, &desc, shared, out);
}

static HRESULT
no_such_stream(struct api9_device *device, UINT index)
{
   return api9_invalid(device, "there is no stream %u; they are 0 to %d", index, API9_STREAMS - 1);
}

static HRESULT WINAPI
Device_SetStreamSource(IDirect3DDevice9Ex *iface, UINT index, IDirect3DVertexBuffer9 *buffer,
                       UINT offset_B, UINT stride_B)
{
   API9_DEVICE_METHOD(iface);
   struct api9_stream stream = {com_object_of(buffer), offset_B, stride_B};

   if (index >= API9_STREAMS)
      return no_such_stream(device, index);

   /* Unbinding keeps the layout. */
   if (!buffer) {
      stream = device->state.streams[index];
      stream.buffer = NULL;
   } else if (stream.buffer->resource.child.device != device) {
      return api9_invalid(device, "the buffer is another device's");
   } else if (stride_B > api9_adapter_caps()->MaxStreamStride) {
      return api9_invalid(device, "a stride of %u bytes is above the cap of %u", stride_B,
                          api9_adapter_caps()->MaxStreamStride);
   }
   return api9_state_set(device, api9_slot(API9_STREAM, index), &stream);
}

static HRESULT WINAPI
Device_GetStreamSource(IDirect3DDevice9Ex *iface, UINT index, IDirect3DVertexBuffer9 **buffer,
                       UINT *offset_B, UINT *stride_B)
{
   API9_DEVICE_METHOD(iface);

   if (index >= API9_STREAMS)
      return no_such_stream(device, index);

   if (offset_B)
      *offset_B = device->state.streams[index].offset_B;
   if (stride_B)
      *stride_B = device->state.streams[index].stride_B;
   return api9_state_get_object(device, API9_STREAM, index, buffer);
}

static HRESULT WINAPI
Device_SetStreamSourceFreq(IDirect3DDevice9Ex *iface, UINT index, UINT frequency)
{
   API9_DEVICE_METHOD(iface);

   if (index >= API9_STREAMS)
      return no_such_stream(device, index);
   if (!frequency || (frequency & INSTANCING) == INSTANCING ||
       (!index && frequency & D3DSTREAMSOURCE_INSTANCEDATA))
      return api9_invalid(
         device,
         "stream %u cannot have frequency %#x; it is not 0, has one flag at most, and INSTANCEDATA only past stream 0",
         index, frequency);
   return api9_state_set(device, api9_slot(API9_FREQUENCY, index), &frequency);
}

static HRESULT WINAPI
Device_GetStreamSourceFreq(IDirect3DDevice9Ex *iface, UINT index, UINT *frequency)
{
   API9_DEVICE_METHOD(iface);

   return index < API9_STREAMS ? api9_state_get(device, api9_slot(API9_FREQUENCY, index), frequency)
                               : no_such_stream(device, index);
}

static HRESULT WINAPI
Device_SetIndices(IDirect3DDevice9Ex *iface, IDirect3DIndexBuffer9 *buffer)
{
   API9_DEVICE_METHOD(iface);

   return api9_state_set_object(device, API9_INDICES, 0, buffer);
}

static HRESULT WINAPI
Device_GetIndices(IDirect3DDevice9Ex *iface, IDirect3DIndexBuffer9 **buffer)
{
   API9_DEVICE_METHOD(iface);

   return api9_state_get_object(device, API9_INDICES, 0, buffer);
}

API9_ADD(CreateVertexBuffer);
API9_ADD(CreateIndexBuffer);
API9_ADD(SetStreamSource);
API9_ADD(GetStreamSource);
API9_ADD(SetStreamSourceFreq);
API9_ADD(GetStreamSourceFreq);
API9_ADD(SetIndices);
API9_ADD(GetIndices);
