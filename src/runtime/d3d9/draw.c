/* SPDX-License-Identifier: MIT */

#include "runtime/d3d9/resource.h"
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

static HRESULT
prepare_draw(struct api9_device *device)
{
   if (!device->state.declaration)
      return api9_invalid(device, "there is no vertex declaration or FVF");
   if (device->vertex_shader_refused) {
      device->vertex_shader_refused = false;
      return api9_invalid(device, "the vertex shader needs software vertex processing");
   }
   if (device->state.enabled_light_count > api9_adapter_caps()->MaxActiveLights &&
       device->state.render[D3DRS_LIGHTING] && !device->state.vertex_shader)
      api9_warn(device, "more lights are enabled than MaxActiveLights, and the last stay dark");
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
submit(struct api9_device *device, const D3DDDIARG_DRAWINDEXEDPRIMITIVE *draw, bool indexed)
{
   const D3DDDIARG_DRAWPRIMITIVE plain = {draw->PrimitiveType, draw->BaseVertexIndex,
                                          draw->PrimitiveCount};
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
      return api9_invalid(device, "a scene has begun already");

   device->in_scene = true;
   return D3D_OK;
}

static HRESULT WINAPI
Device_EndScene(IDirect3DDevice9Ex *iface)
{
   API9_DEVICE_METHOD(iface);

   if (!device->in_scene)
      return api9_invalid(device, "no scene has begun");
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
   const HRESULT result = prepare_draw(device);

   return FAILED(result) ? result : submit(device, &args, false);
}

static HRESULT WINAPI
Device_DrawIndexedPrimitive(IDirect3DDevice9Ex *iface, D3DPRIMITIVETYPE type, INT base_vertex,
                            UINT min_index, UINT vertex_count, UINT first_index,
                            UINT primitive_count)
{
   API9_DEVICE_METHOD(iface);
   const D3DDDIARG_DRAWINDEXEDPRIMITIVE args = {type,         base_vertex, min_index,
                                                vertex_count, first_index, primitive_count};
   const HRESULT result = prepare_draw(device);

   if (FAILED(result))
      return result;
   if (!device->state.indices)
      return api9_fail(device, D3D_OK, "there are no indices, so nothing is drawn");
   return submit(device, &args, true);
}

/* A draw from the program's memory unbinds stream 0, even if it fails or a block is recording. */
static HRESULT
draw_user_vertices(struct api9_device *device, const D3DDDIARG_DRAWINDEXEDPRIMITIVE *draw,
                   const void *vertices, UINT stride_B, const void *indices, UINT index_size_B)
{
   const D3DDDI_DEVICEFUNCS *ddi = device->ddi;
   struct api9_stream stream = device->state.streams[0];
   HRESULT result = prepare_draw(device);

   if (SUCCEEDED(result) && draw->PrimitiveCount && indices && !draw->NumVertices) {
      api9_report(device, "there are no vertices, so nothing is drawn");
   } else if (SUCCEEDED(result) && draw->PrimitiveCount) {
      stream = (struct api9_stream){NULL};
      result = ddi->pfnSetStreamSourceUm(device->handle,
                                         &(D3DDDIARG_SETSTREAMSOURCEUM){0, stride_B}, vertices);
      if (SUCCEEDED(result) && indices)
         ddi->pfnSetIndicesUm(device->handle, index_size_B, indices);
      if (SUCCEEDED(result))
         result = submit(device, draw, indices);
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
      return api9_invalid(device, "format %s is not of indices",
                          format_name(FORMAT_D3D9, index_format).text);
   return draw_user_vertices(device, &draw, vertices, stride_B, indices,
                             index_format == D3DFMT_INDEX16 ? 2 : 4);
}

/* Whether the fixed pipeline works an output out, as opposed to copying it or having none. */
static bool
is_computed(const struct api9_state *state, const D3DVERTEXELEMENT9 *element)
{
   const DWORD *render = state->render;
   const UINT index = element->UsageIndex;
   const bool fogs = render[D3DRS_FOGENABLE] && render[D3DRS_FOGVERTEXMODE] != D3DFOG_NONE;

   switch (element->Usage) {
   case D3DDECLUSAGE_POSITION:
   case D3DDECLUSAGE_POSITIONT:
      return !index;
   case D3DDECLUSAGE_COLOR:
      return index
                ? index == 1 && (fogs || (render[D3DRS_LIGHTING] && render[D3DRS_SPECULARENABLE]))
                : render[D3DRS_LIGHTING];
   case D3DDECLUSAGE_TEXCOORD:
      return index < API9_STAGES &&
             (state->stage[index][D3DTSS_TEXCOORDINDEX] >= D3DTSS_TCI_CAMERASPACENORMAL ||
              state->stage[index][D3DTSS_TEXTURETRANSFORMFLAGS] != D3DTTFF_DISABLE);
   case D3DDECLUSAGE_FOG:
      return fogs;
   case D3DDECLUSAGE_PSIZE:
      return render[D3DRS_POINTSCALEENABLE];
   default:
      return false;
   }
}

static UINT
list_outputs(const struct api9_state *state, const struct api9_declaration *declaration,
             DWORD flags, D3DVERTEXELEMENT9 outputs[MAXD3DDECLLENGTH])
{
   UINT count = 0;

   for (UINT i = 0; i < declaration->count; i++) {
      if (!(flags & D3DPV_DONOTCOPYDATA) || state->vertex_shader ||
          is_computed(state, &declaration->elements[i]))
         outputs[count++] = declaration->elements[i];
   }
   return count;
}

static HRESULT WINAPI
Device_ProcessVertices(IDirect3DDevice9Ex *iface, UINT first_source, UINT first_destination,
                       UINT count, IDirect3DVertexBuffer9 *destination,
                       IDirect3DVertexDeclaration9 *layout, DWORD flags)
{
   API9_DEVICE_METHOD(iface);
   const struct api9_buffer *buffer = com_object_of(destination);
   struct api9_declaration *declaration = com_object_of(layout);

   if (!buffer || buffer->resource.child.device != device || (!declaration && !buffer->fvf))
      return api9_invalid(device, "the destination is missing, or has no FVF or declaration");

   HRESULT result = prepare_draw(device);

   if (SUCCEEDED(result) && !declaration)
      result = api9_declaration_from_fvf(device, buffer->fvf, &declaration);
   if (FAILED(result) || !count)
      return result;

   D3DVERTEXELEMENT9 outputs[MAXD3DDECLLENGTH];
   WEFT9_VERTICES vertices = {first_source, count, (const D3DDDIVERTEXELEMENT *)outputs,
                              list_outputs(&device->state, declaration, flags, outputs),
                              .Stride = api9_declaration_stride_B(declaration)};

   if (((uint64_t)first_destination + count) * vertices.Stride > buffer->resource.size_B)
      return api9_invalid(device, "%u vertices from %u leave the buffer", count, first_destination);
   if (declaration->count && !vertices.NumElements)
      return D3D_OK;

   result = IDirect3DVertexBuffer9_Lock(destination, first_destination * vertices.Stride,
                                        count * vertices.Stride, &vertices.pOutput, 0);
   if (SUCCEEDED(result)) {
      result = device->extension->pfnProcessVertices(device->handle, &vertices);
      IDirect3DVertexBuffer9_Unlock(destination);
   }
   return FAILED(result) ? api9_result(device, result)
                         : api9_clip_status_update(device, first_source, count);
}

static HRESULT WINAPI
Device_SetNPatchMode(IDirect3DDevice9Ex *iface, float segments)
{
   API9_DEVICE_METHOD(iface);

   if (segments > 1.0f)
      return com_unimplemented("IDirect3DDevice9::SetNPatchMode");
   device->patch_segments = segments;
   return D3D_OK;
}

static float WINAPI
Device_GetNPatchMode(IDirect3DDevice9Ex *iface)
{
   API9_DEVICE_METHOD(iface);

   return device->patch_segments;
}

static HRESULT WINAPI
Device_DrawRectPatch(IDirect3DDevice9Ex *iface, UINT handle, const float *segments,
                     const D3DRECTPATCH_INFO *info)
{
   return com_unimplemented("IDirect3DDevice9::DrawRectPatch");
}

static HRESULT WINAPI
Device_DrawTriPatch(IDirect3DDevice9Ex *iface, UINT handle, const float *segments,
                    const D3DTRIPATCH_INFO *info)
{
   return com_unimplemented("IDirect3DDevice9::DrawTriPatch");
}

static HRESULT WINAPI
Device_DeletePatch(IDirect3DDevice9Ex *iface, UINT handle)
{
   API9_DEVICE_METHOD(iface);

   return api9_invalid(device, "there is no patch %u", handle);
}

API9_ADD(BeginScene);
API9_ADD(EndScene);
API9_ADD(ValidateDevice);
API9_ADD(DrawPrimitive);
API9_ADD(DrawIndexedPrimitive);
API9_ADD(DrawPrimitiveUP);
API9_ADD(DrawIndexedPrimitiveUP);
API9_ADD(ProcessVertices);
API9_ADD(SetNPatchMode);
API9_ADD(GetNPatchMode);
API9_ADD(DrawRectPatch);
API9_ADD(DrawTriPatch);
API9_ADD(DeletePatch);
