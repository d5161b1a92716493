/* SPDX-License-Identifier: MIT */

/* The calls of the driver that contexts make. */

#include "runtime/d3d10_11/command.h"

#include <string.h>

#include "message/last_error.h"
#include "runtime/d3d10_11/fence.h"
#include "runtime/d3d10_11/resource.h"
#include "runtime/d3d10_11/tiles.h"

#define OP_NAME(name, members) #name,
static const char *const op_names[] = {D3D11_COMMANDS(OP_NAME)};

#define STAGE_FUNC(name, stage)                                                                    \
   ((__typeof__(f->pfnPs##name)[]){f->pfnPs##name, f->pfnVs##name, f->pfnGs##name, f->pfnHs##name, \
                                   f->pfnDs##name, f->pfnCs##name})[stage]

static D3D10DDI_HRESOURCE
handle_of(const struct d3d11_resource *resource)
{
   return (D3D10DDI_HRESOURCE){resource ? resource->child.handle : NULL};
}

/* A deferred context's Map, whose data is the whole subresource with no gaps. */
static void
write_mapped(const D3DWDDM2_0DDI_DEVICEFUNCS *f, D3D10DDI_HDEVICE d,
             struct d3d11_resource *resource, const char *data)
{
   D3D10DDI_MAPPED_SUBRESOURCE mapped = {0};
   struct format_image packed;

   if (resource->is_streaming)
      f->pfnResourceUnmap(d, handle_of(resource), 0);
   resource->is_streaming = false;

   f->pfnResourceMap(d, handle_of(resource), 0, D3D10_DDI_MAP_WRITE_DISCARD, 0, &mapped);
   if (!mapped.pData)
      return;

   d3d11_resource_image(resource, 0, NULL, &packed);
   format_image_pack(&packed);

   struct format_image image = packed;

   image.row_pitch_B = mapped.RowPitch;
   image.slice_pitch_B = mapped.DepthPitch;
   format_image_write(&image, mapped.pData,
                      &(struct format_box){0, 0, 0, image.width, image.height, image.depth}, data,
                      packed.row_pitch_B, packed.slice_pitch_B);
   f->pfnResourceUnmap(d, handle_of(resource), 0);
}

/* With no default, the compiler warns of a command that has no case. */
static void
run(struct d3d11_device *device, const struct d3d11_command *command)
{
   const D3DWDDM2_0DDI_DEVICEFUNCS *f = device->funcs;
   const D3D10DDI_HDEVICE d = device->driver->handle;

   switch (command->op) {
   case D3D11_OP_SetShader: {
      const struct d3d11_SetShader *c = &command->SetShader;

      if (c->tables)
         STAGE_FUNC(SetShaderWithIfaces, c->stage)(d, c->shader, c->instance_count, c->tables,
                                                   c->pointers);
      else
         STAGE_FUNC(SetShader, c->stage)(d, c->shader);
      break;
   }
   case D3D11_OP_SetConstantBuffers: {
      const struct d3d11_SetConstantBuffers *c = &command->SetConstantBuffers;

      STAGE_FUNC(SetConstantBuffers, c->stage)(d, c->first, c->count, c->buffers,
                                               c->first_constants, c->constant_counts);
      break;
   }
   case D3D11_OP_SetShaderResources: {
      const struct d3d11_SetShaderResources *c = &command->SetShaderResources;

      STAGE_FUNC(SetShaderResources, c->stage)(d, c->first, c->count, c->views);
      break;
   }
   case D3D11_OP_SetSamplers: {
      const struct d3d11_SetSamplers *c = &command->SetSamplers;

      STAGE_FUNC(SetSamplers, c->stage)(d, c->first, c->count, c->samplers);
      break;
   }
   case D3D11_OP_IASetInputLayout:
      f->pfnIaSetInputLayout(d, command->IASetInputLayout.layout);
      break;
   case D3D11_OP_IASetVertexBuffers: {
      const struct d3d11_IASetVertexBuffers *c = &command->IASetVertexBuffers;

      f->pfnIaSetVertexBuffers(d, c->first, c->count, c->buffers, c->strides_B, c->offsets_B);
      break;
   }
   case D3D11_OP_IASetIndexBuffer: {
      const struct d3d11_IASetIndexBuffer *c = &command->IASetIndexBuffer;

      f->pfnIaSetIndexBuffer(d, c->buffer, c->format, c->offset_B);
      break;
   }
   case D3D11_OP_IASetPrimitiveTopology:
      f->pfnIaSetTopology(d,
                          (D3D10_DDI_PRIMITIVE_TOPOLOGY)command->IASetPrimitiveTopology.topology);
      break;
   case D3D11_OP_SOSetTargets:
      f->pfnSoSetTargets(d, D3D11_STREAM_SLOTS, 0, command->SOSetTargets.buffers,
                         command->SOSetTargets.offsets_B);
      break;
   case D3D11_OP_RSSetState:
      f->pfnSetRasterizerState(d, command->RSSetState.state);
      break;
   case D3D11_OP_RSSetViewports: {
      const struct d3d11_RSSetViewports *c = &command->RSSetViewports;

      f->pfnSetViewports(d, c->count, D3D11_VIEWPORT_SLOTS - c->count, c->viewports);
      break;
   }
   case D3D11_OP_RSSetScissorRects: {
      const struct d3d11_RSSetScissorRects *c = &command->RSSetScissorRects;

      f->pfnSetScissorRects(d, c->count, D3D11_VIEWPORT_SLOTS - c->count, c->rects);
      break;
   }
   case D3D11_OP_OMSetRenderTargets: {
      const struct d3d11_OMSetRenderTargets *c = &command->OMSetRenderTargets;

      const UINT first = c->first_uav, uav_count = c->uavs.count - first;

      f->pfnSetRenderTargets(d, c->targets, c->count, D3D11_TARGET_SLOTS - c->count, c->depth,
                             c->uavs.views + first, c->uavs.counters + first, first, uav_count,
                             first, uav_count);
      break;
   }
   case D3D11_OP_OMSetBlendState: {
      const struct d3d11_OMSetBlendState *c = &command->OMSetBlendState;

      f->pfnSetBlendState(d, c->state, c->factor, c->sample_mask);
      break;
   }
   case D3D11_OP_OMSetDepthStencilState:
      f->pfnSetDepthStencilState(d, command->OMSetDepthStencilState.state,
                                 command->OMSetDepthStencilState.reference);
      break;
   case D3D11_OP_CSSetUnorderedAccessViews:
      f->pfnCsSetUnorderedAccessViews(d, 0, command->CSSetUnorderedAccessViews.uavs.count,
                                      command->CSSetUnorderedAccessViews.uavs.views,
                                      command->CSSetUnorderedAccessViews.uavs.counters);
      break;
   case D3D11_OP_SetPredication:
      f->pfnSetPredication(d, command->SetPredication.predicate, command->SetPredication.value);
      break;
   case D3D11_OP_SetTextFilterSize:
      f->pfnSetTextFilterSize(d, command->SetTextFilterSize.width,
                              command->SetTextFilterSize.height);
      break;
   case D3D11_OP_Draw:
      f->pfnDraw(d, command->Draw.count, command->Draw.first);
      break;
   case D3D11_OP_DrawIndexed: {
      const struct d3d11_DrawIndexed *c = &command->DrawIndexed;

      f->pfnDrawIndexed(d, c->count, c->first, c->base);
      break;
   }
   case D3D11_OP_DrawInstanced: {
      const struct d3d11_DrawInstanced *c = &command->DrawInstanced;

      f->pfnDrawInstanced(d, c->count, c->instances, c->first, c->first_instance);
      break;
   }
   case D3D11_OP_DrawIndexedInstanced: {
      const struct d3d11_DrawIndexedInstanced *c = &command->DrawIndexedInstanced;

      f->pfnDrawIndexedInstanced(d, c->count, c->instances, c->first, c->base, c->first_instance);
      break;
   }
   case D3D11_OP_DrawAuto:
      f->pfnDrawAuto(d);
      break;
   case D3D11_OP_DrawInstancedIndirect:
      f->pfnDrawInstancedIndirect(d, command->DrawInstancedIndirect.buffer,
                                  command->DrawInstancedIndirect.offset_B);
      break;
   case D3D11_OP_DrawIndexedInstancedIndirect:
      f->pfnDrawIndexedInstancedIndirect(d, command->DrawIndexedInstancedIndirect.buffer,
                                         command->DrawIndexedInstancedIndirect.offset_B);
      break;
   case D3D11_OP_Dispatch: {
      const struct d3d11_Dispatch *c = &command->Dispatch;

      f->pfnDispatch(d, c->x, c->y, c->z);
      break;
   }
   case D3D11_OP_DispatchIndirect:
      f->pfnDispatchIndirect(d, command->DispatchIndirect.buffer,
                             command->DispatchIndirect.offset_B);
      break;
   case D3D11_OP_Begin:
      d3d11_query_begin(command->Begin.query);
      break;
   case D3D11_OP_End:
      d3d11_query_end(command->End.query);
      break;
   case D3D11_OP_ExecuteCommandList:
      d3d11_run_all(device, &command->ExecuteCommandList.list->recording);

      /* Each has reported its own failure. */
      weft_clear_error();
      break;
   case D3D11_OP_Signal:
      d3d11_fence_signal(device, command->Signal.fence, command->Signal.value);
      break;
   case D3D11_OP_Flush:
      f->pfnFlush(d, D3DWDDM2_0DDI_CONTEXTTYPE_ALL, 0);
      break;
   case D3D11_OP_ClearRenderTargetView:
      f->pfnClearRenderTargetView(d, command->ClearRenderTargetView.view,
                                  (FLOAT *)command->ClearRenderTargetView.color);
      break;
   case D3D11_OP_ClearDepthStencilView: {
      const struct d3d11_ClearDepthStencilView *c = &command->ClearDepthStencilView;

      f->pfnClearDepthStencilView(d, c->view, c->flags, c->depth, c->stencil);
      break;
   }
   case D3D11_OP_ClearUnorderedAccessViewUint:
      f->pfnClearUnorderedAccessViewUint(d, command->ClearUnorderedAccessViewUint.view,
                                         command->ClearUnorderedAccessViewUint.values);
      break;
   case D3D11_OP_ClearUnorderedAccessViewFloat:
      f->pfnClearUnorderedAccessViewFloat(d, command->ClearUnorderedAccessViewFloat.view,
                                          command->ClearUnorderedAccessViewFloat.values);
      break;
   case D3D11_OP_ClearView: {
      const struct d3d11_ClearView *c = &command->ClearView;

      f->pfnClearView(d, c->area.type, c->area.handle, c->color, c->area.rects, c->area.rect_count);
      break;
   }
   case D3D11_OP_Discard: {
      const struct d3d11_Discard *c = &command->Discard;

      f->pfnDiscard(d, c->area.type, c->area.handle, c->area.rects, c->area.rect_count);
      break;
   }
   case D3D11_OP_GenerateMips:
      f->pfnGenMips(d, command->GenerateMips.view);
      break;
   case D3D11_OP_SetResourceMinLOD: {
      const struct d3d11_SetResourceMinLOD *c = &command->SetResourceMinLOD;

      c->resource->min_lod = c->lod;
      f->pfnSetResourceMinLOD(d, handle_of(c->resource), c->lod);
      break;
   }
   case D3D11_OP_CopyResource:
      f->pfnResourceCopy(d, command->CopyResource.to, command->CopyResource.from);
      break;
   case D3D11_OP_CopySubresourceRegion: {
      const struct d3d11_CopySubresourceRegion *c = &command->CopySubresourceRegion;

      f->pfnResourceCopyRegion(d, c->to, c->to_index, c->x, c->y, c->z, c->from, c->from_index,
                               c->box, c->flags);
      break;
   }
   case D3D11_OP_CopyStructureCount: {
      const struct d3d11_CopyStructureCount *c = &command->CopyStructureCount;

      f->pfnCopyStructureCount(d, c->to, c->offset_B, c->view);
      break;
   }
   case D3D11_OP_ResolveSubresource: {
      const struct d3d11_ResolveSubresource *c = &command->ResolveSubresource;

      f->pfnResourceResolveSubresource(d, c->to, c->to_index, c->from, c->from_index, c->format);
      break;
   }
   case D3D11_OP_UpdateSubresource: {
      const struct d3d11_UpdateSubresource *c = &command->UpdateSubresource;

      f->pfnResourceUpdateSubresourceUP(d, c->to, c->index, c->box, c->data, c->row_pitch_B,
                                        c->slice_pitch_B, c->flags);
      break;
   }
   case D3D11_OP_UpdateTileMappings: {
      const struct d3d11_UpdateTileMappings *c = &command->UpdateTileMappings;
      const struct tile_mappings *m = c->mappings;

      weft_clear_error();
      f->pfnUpdateTileMappings(d, handle_of(c->resource), m->region_count, (const void *)m->starts,
                               (const void *)m->extents, handle_of(c->pool), m->range_count,
                               m->kinds, m->offsets, m->counts, c->flags);
      d3d11_tiles_note_pool(c->resource, c->pool);
      break;
   }
   case D3D11_OP_CopyTileMappings: {
      const struct d3d11_CopyTileMappings *c = &command->CopyTileMappings;

      weft_clear_error();
      f->pfnCopyTileMappings(d, handle_of(c->to), c->to_start, handle_of(c->from), c->from_start,
                             c->size, c->flags);
      d3d11_tiles_note_pool(c->to, c->from->pool);
      break;
   }
   case D3D11_OP_CopyTiles: {
      const struct d3d11_CopyTiles *c = &command->CopyTiles;

      f->pfnCopyTiles(d, c->resource, c->start, c->size, c->buffer, c->offset_B, c->flags);
      break;
   }
   case D3D11_OP_UpdateTiles: {
      const struct d3d11_UpdateTiles *c = &command->UpdateTiles;

      f->pfnUpdateTiles(d, c->resource, c->start, c->size, c->data, c->flags);
      break;
   }
   case D3D11_OP_ResizeTilePool: {
      const struct d3d11_ResizeTilePool *c = &command->ResizeTilePool;

      weft_clear_error();
      f->pfnResizeTilePool(d, handle_of(c->pool), c->size_B);
      if (SUCCEEDED(weft_last_result()))
         c->pool->desc.width = (UINT)c->size_B;
      break;
   }
   case D3D11_OP_TiledResourceBarrier:
      f->pfnTiledResourceBarrier(
         d, D3D10DDI_HT_RESOURCE, command->TiledResourceBarrier.before.pDrvPrivate,
         D3D10DDI_HT_RESOURCE, command->TiledResourceBarrier.after.pDrvPrivate);
      break;
   case D3D11_OP_Annotate:
      annotator_send(&device->annotator, command->Annotate.kind, command->Annotate.text,
                     command->Annotate.size_B);
      break;
   case D3D11_OP_Map:
      write_mapped(f, d, command->Map.resource, command->Map.data);
      break;
   case D3D11_OP_Unmap: {
      const struct d3d11_Unmap *c = &command->Unmap;

      if (c->resource && !c->index)
         c->resource->is_streaming = false;
      f->pfnResourceUnmap(d, handle_of(c->resource), c->index);
      break;
   }
   }
}

void
d3d11_run(struct d3d11_device *device, const struct d3d11_command *command)
{
   const uint64_t mark = last_error_mark();

   run(device, command);
   if (last_error_is_after(mark))
      d3d11_report_failure(device, op_names[command->op], weft_last_result(), weft_last_error());
}

void
d3d11_run_all(struct d3d11_device *device, const struct d3d11_recording *recording)
{
   for (const struct d3d11_recorded *next = recording->first; next; next = next->next)
      d3d11_run(device, &next->command);
}
