/* SPDX-License-Identifier: MIT */

#include "runtime/d3d9/layer.h"
#include "runtime/d3d9/shader.h"

static HRESULT
upload_textures(struct api9_device *device)
{
   while (device->stale_samplers) {
      const UINT sampler = __builtin_ctz(device->stale_samplers);
      struct api9_image *texture = device->state.textures[sampler];
      const HRESULT result = texture ? api9_image_upload(texture) : D3D_OK;

      if (FAILED(result))
         return result;

      device->stale_samplers &= device->stale_samplers - 1;
      api9_state_send(device, api9_slot(API9_TEXTURE, sampler));
   }
   return D3D_OK;
}

HRESULT
api9_draw_prepare(struct api9_device *device)
{
   if (!device->state.declaration) {
      api9_report(
         device, CHECK9_DRAW_DECLARATION_NOT_SET, NULL,
         "there is no vertex declaration or FVF; call SetVertexDeclaration or SetFVF first");
      return D3DERR_INVALIDCALL;
   }
   if (device->vertex_shader_refused) {
      device->vertex_shader_refused = false;
      return api9_invalid(device, "the vertex shader needs software vertex processing");
   }
   if (device->state.enabled_light_count > api9_adapter_caps()->MaxActiveLights &&
       device->state.render[D3DRS_LIGHTING] && !device->state.vertex_shader) {
      static const char text[] =
         "more lights are enabled than MaxActiveLights, and the last stay dark";

      api9_warn(device, text);
      api9_mistake(device, DRAW_TOO_MANY_LIGHTS, NULL, "%s; enable %u at most", text,
                   api9_adapter_caps()->MaxActiveLights);
   }
   return upload_textures(device);
}

static UINT
vertex_count_of(D3DPRIMITIVETYPE type, UINT primitive_count)
{
   switch (type) {
   case D3DPT_POINTLIST:
      return primitive_count;
   case D3DPT_LINELIST:
      return 2 * primitive_count;
   case D3DPT_LINESTRIP:
      return primitive_count + 1;
   case D3DPT_TRIANGLELIST:
      return 3 * primitive_count;
   default:
      return primitive_count + 2;
   }
}

/* Without indices, the draw starts at BaseVertexIndex. */
static HRESULT
submit(struct api9_device *device, const D3DDDIARG_DRAWINDEXEDPRIMITIVE *draw, bool indexed,
       const struct api9_user_data *user)
{
   const D3DDDIARG_DRAWPRIMITIVE plain = {draw->PrimitiveType, draw->BaseVertexIndex,
                                          draw->PrimitiveCount};
   if (draw->PrimitiveType < D3DPT_POINTLIST || draw->PrimitiveType > D3DPT_TRIANGLEFAN)
      return api9_invalid(device, "there is no primitive type %u; D3DPRIMITIVETYPE has 1 to 6",
                          draw->PrimitiveType);
   if (draw->PrimitiveCount > api9_adapter_caps()->MaxPrimitiveCount)
      return api9_invalid(device, "%u primitives are more than MaxPrimitiveCount",
                          draw->PrimitiveCount);

   if (device->layer)
      api9_layer_check_draw(device, draw, indexed, user);
   api9_target_warn(device);

   const HRESULT result = indexed ? device->ddi->pfnDrawIndexedPrimitive(device->handle, draw)
                                  : device->ddi->pfnDrawPrimitive(device->handle, &plain, NULL);

   /* Windows has clip codes only for the vertices that it processes in software. */
   if (FAILED(result) || !device->watches_clip_status || !device->software_processing ||
       !draw->PrimitiveCount)
      return api9_result(device, result);
   return api9_clip_status_update(
      device, draw->BaseVertexIndex + draw->MinIndex,
      indexed ? draw->NumVertices : vertex_count_of(draw->PrimitiveType, draw->PrimitiveCount));
}

void
api9_scene_end(struct api9_device *device)
{
   device->in_scene = false;
   for (; device->lingering_streams; device->lingering_streams &= device->lingering_streams - 1)
      api9_state_send(device, api9_slot(API9_STREAM, __builtin_ctz(device->lingering_streams)));
}

static HRESULT WINAPI
Device_BeginScene(IDirect3DDevice9Ex *iface)
{
   API9_DEVICE_METHOD(iface);

   if (device->in_scene)
      return api9_invalid(device, "a scene has begun already; call EndScene first");

   device->in_scene = true;
   return D3D_OK;
}

static HRESULT WINAPI
Device_EndScene(IDirect3DDevice9Ex *iface)
{
   API9_DEVICE_METHOD(iface);

   if (!device->in_scene)
      return api9_invalid(device, "no scene has begun; call BeginScene first");
   api9_scene_end(device);
   return D3D_OK;
}

static HRESULT WINAPI
Device_ValidateDevice(IDirect3DDevice9Ex *iface, DWORD *passes)
{
   API9_DEVICE_METHOD(iface);
   D3DDDIARG_VALIDATETEXTURESTAGESTATE args = {0};
   HRESULT result = passes ? upload_textures(device) : api9_null_argument(device);

   if (SUCCEEDED(result))
      result = device->ddi->pfnValidateDevice(device->handle, &args);
   if (SUCCEEDED(result))
      *passes = args.NumPasses;
   return api9_result(device, result);
}

static HRESULT WINAPI
Device_DrawPrimitive(IDirect3DDevice9Ex *iface, D3DPRIMITIVETYPE type, UINT first_vertex,
                     UINT primitive_count)
{
   API9_DEVICE_METHOD(iface);
   const D3DDDIARG_DRAWINDEXEDPRIMITIVE args = {type, first_vertex,
                                                .PrimitiveCount = primitive_count};
   const HRESULT result = api9_draw_prepare(device);

   return FAILED(result) ? result : submit(device, &args, false, NULL);
}

static HRESULT WINAPI
Device_DrawIndexedPrimitive(IDirect3DDevice9Ex *iface, D3DPRIMITIVETYPE type, INT base_vertex,
                            UINT min_index, UINT vertex_count, UINT first_index,
                            UINT primitive_count)
{
   API9_DEVICE_METHOD(iface);
   const D3DDDIARG_DRAWINDEXEDPRIMITIVE args = {type,         base_vertex, min_index,
                                                vertex_count, first_index, primitive_count};
   const HRESULT result = api9_draw_prepare(device);

   if (FAILED(result))
      return result;
   if (!device->state.indices) {
      api9_report(device, CHECK9_DRAW_INDICES_NOT_SET, NULL,
                  "there are no indices, so nothing is drawn; call SetIndices first");
      return D3D_OK;
   }
   return submit(device, &args, true, NULL);
}

/* A draw from the program's memory unbinds stream 0, even if it fails or a block is recording. */
static HRESULT
draw_user_vertices(struct api9_device *device, const D3DDDIARG_DRAWINDEXEDPRIMITIVE *draw,
                   const void *vertices, UINT stride_B, const void *indices, UINT index_size_B)
{
   const D3DDDI_DEVICEFUNCS *ddi = device->ddi;
   struct api9_stream stream = device->state.streams[0];
   HRESULT result = api9_draw_prepare(device);

   if (SUCCEEDED(result) && draw->PrimitiveCount && indices && !draw->NumVertices) {
      api9_report(device, API9_BY_METHOD, NULL,
                  "there are no vertices, so nothing is drawn; NumVertices must cover the indices");
   } else if (SUCCEEDED(result) && draw->PrimitiveCount) {
      stream = (struct api9_stream){NULL};
      result = ddi->pfnSetStreamSourceUm(device->handle,
                                         &(D3DDDIARG_SETSTREAMSOURCEUM){0, stride_B}, vertices);
      if (SUCCEEDED(result) && indices)
         ddi->pfnSetIndicesUm(device->handle, index_size_B, indices);
      if (SUCCEEDED(result))
         result = submit(device, draw, indices,
                         &(struct api9_user_data){stride_B, index_size_B, indices});
   }

   /* The program's memory must not linger as a buffer may. */
   if (device->in_scene)
      ddi->pfnSetStreamSource(device->handle, &(D3DDDIARG_SETSTREAMSOURCE){0});
   stream.buffer = NULL;
   api9_state_write(device, api9_slot(API9_STREAM, 0), &stream);
   if (indices)
      api9_state_write(device, api9_slot(API9_INDICES, 0), &(void *){NULL});
   return api9_result(device, result);
}

static HRESULT WINAPI
Device_DrawPrimitiveUP(IDirect3DDevice9Ex *iface, D3DPRIMITIVETYPE type, UINT primitive_count,
                       const void *vertices, UINT stride_B)
{
   API9_DEVICE_METHOD(iface);
   const D3DDDIARG_DRAWINDEXEDPRIMITIVE draw = {type, .PrimitiveCount = primitive_count};

   if (!vertices || !stride_B)
      return api9_invalid(device, "the vertices are null, or have no stride");
   return draw_user_vertices(device, &draw, vertices, stride_B, NULL, 0);
}

static HRESULT WINAPI
Device_DrawIndexedPrimitiveUP(IDirect3DDevice9Ex *iface, D3DPRIMITIVETYPE type, UINT min_index,
                              UINT vertex_count, UINT primitive_count, const void *indices,
                              D3DFORMAT index_format, const void *vertices, UINT stride_B)
{
   API9_DEVICE_METHOD(iface);
   const D3DDDIARG_DRAWINDEXEDPRIMITIVE draw = {type,         0, min_index,
                                                vertex_count, 0, primitive_count};

   if (!vertices || !stride_B || !indices)
      return api9_invalid(device, "the vertices or indices are null, or there is no stride");
   if (index_format != D3DFMT_INDEX16 && index_format != D3DFMT_INDEX32)
      return api9_invalid(device, "format %s is not of indices; use INDEX16 or INDEX32",
                          format_name(FORMAT_D3D9, index_format).text);
   return draw_user_vertices(device, &draw, vertices, stride_B, indices,
                             index_format == D3DFMT_INDEX16 ? 2 : 4);
}

API9_ADD(BeginScene);
API9_ADD(EndScene);
API9_ADD(ValidateDevice);
API9_ADD(DrawPrimitive);
API9_ADD(DrawIndexedPrimitive);
API9_ADD(DrawPrimitiveUP);
API9_ADD(DrawIndexedPrimitiveUP);
