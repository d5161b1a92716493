/* SPDX-License-Identifier: MIT */

/* The calls of the driver that contexts make. */

#include "runtime/d3d10_11/command.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "runtime/d3d10_11/resource.h"

#define OP_NAME(name) #name,
static const char *const op_names[] = {D3D11_OPS(OP_NAME)};

static void *
handle(const struct d3d11_command *command, unsigned index)
{
   return command->objects[index] ? command->objects[index]->handle : NULL;
}

#define HANDLE_OF(TYPE, index) ((D3D10DDI_H##TYPE){handle(command, index)})
#define UAV(index)             ((D3D11DDI_HUNORDEREDACCESSVIEW){handle(command, index)})

#define STAGE_FUNC(name)                                                                           \
   ((__typeof__(f->pfnPs##name)[]){f->pfnPs##name, f->pfnVs##name, f->pfnGs##name, f->pfnHs##name, \
                                   f->pfnDs##name, f->pfnCs##name})[command->stage]

static void
run_binding(const D3DWDDM1_3DDI_DEVICEFUNCS *f, D3D10DDI_HDEVICE d,
            const struct d3d11_command *command)
{
   const UINT *v = command->values;
   const struct d3d11_buffer_list *buffers = command->data;
   const struct d3d11_output_list *outputs = command->data;
   const struct d3d11_interface_list *interfaces = command->data;

   switch (command->op) {
   case D3D11_OP_SetShader:
      if (interfaces)
         STAGE_FUNC(SetShaderWithIfaces)(d, HANDLE_OF(SHADER, 0), v[0], interfaces->tables,
                                         interfaces->pointers);
      else
         STAGE_FUNC(SetShader)(d, HANDLE_OF(SHADER, 0));
      break;
   case D3D11_OP_SetConstantBuffers:
      STAGE_FUNC(SetConstantBuffers)(d, v[0], v[1], buffers->handles, buffers->numbers[0],
                                     buffers->numbers[1]);
      break;
   case D3D11_OP_SetShaderResources:
      STAGE_FUNC(SetShaderResources)(d, v[0], v[1], command->data);
      break;
   case D3D11_OP_SetSamplers:
      STAGE_FUNC(SetSamplers)(d, v[0], v[1], command->data);
      break;
   case D3D11_OP_IASetInputLayout:
      f->pfnIaSetInputLayout(d, HANDLE_OF(ELEMENTLAYOUT, 0));
      break;
   case D3D11_OP_IASetVertexBuffers:
      f->pfnIaSetVertexBuffers(d, v[0], v[1], buffers->handles, buffers->numbers[0],
                               buffers->numbers[1]);
      break;
   case D3D11_OP_IASetIndexBuffer:
      f->pfnIaSetIndexBuffer(d, HANDLE_OF(RESOURCE, 0), v[0], v[1]);
      break;
   case D3D11_OP_IASetPrimitiveTopology:
      f->pfnIaSetTopology(d, v[0]);
      break;
   case D3D11_OP_SOSetTargets:
      f->pfnSoSetTargets(d, D3D11_STREAM_SLOTS, 0, buffers->handles, buffers->numbers[0]);
      break;
   case D3D11_OP_RSSetState:
      f->pfnSetRasterizerState(d, HANDLE_OF(RASTERIZERSTATE, 0));
      break;
   case D3D11_OP_RSSetViewports:
      f->pfnSetViewports(d, v[0], D3D11_VIEWPORT_SLOTS - v[0], command->data);
      break;
   case D3D11_OP_RSSetScissorRects:
      f->pfnSetScissorRects(d, v[0], D3D11_VIEWPORT_SLOTS - v[0], command->data);
      break;
   case D3D11_OP_OMSetRenderTargets:
      f->pfnSetRenderTargets(d, outputs->targets, v[0], D3D11_TARGET_SLOTS - v[0],
                             HANDLE_OF(DEPTHSTENCILVIEW, 0), outputs->uavs + v[1],
                             outputs->counters + v[1], v[1], D3D11_UAV_SLOTS - v[1], v[1],
                             D3D11_UAV_SLOTS - v[1]);
      break;
   case D3D11_OP_OMSetBlendState:
      f->pfnSetBlendState(d, HANDLE_OF(BLENDSTATE, 0), command->floats, v[0]);
      break;
   case D3D11_OP_OMSetDepthStencilState:
      f->pfnSetDepthStencilState(d, HANDLE_OF(DEPTHSTENCILSTATE, 0), v[0]);
      break;
   case D3D11_OP_CSSetUnorderedAccessViews:
      f->pfnCsSetUnorderedAccessViews(d, 0, D3D11_UAV_SLOTS, outputs->uavs, outputs->counters);
      break;
   case D3D11_OP_SetPredication:
      f->pfnSetPredication(d, HANDLE_OF(QUERY, 0), (BOOL)v[0]);
      break;
   default:
      f->pfnSetTextFilterSize(d, v[0], v[1]);
   }
}

/* A deferred context's Map, whose data is the whole subresource with no gaps. */
static void
write_mapped(const D3DWDDM1_3DDI_DEVICEFUNCS *f, D3D10DDI_HDEVICE d,
             const struct d3d11_command *command)
{
   const char *data = command->data;
   D3D10DDI_MAPPED_SUBRESOURCE mapped = {0};
   struct d3d11_extent extent = {0};
   struct d3d11_resource *resource = (struct d3d11_resource *)command->objects[0];

   if (resource->is_streaming)
      f->pfnResourceUnmap(d, HANDLE_OF(RESOURCE, 0), 0);
   resource->is_streaming = false;

   f->pfnResourceMap(d, HANDLE_OF(RESOURCE, 0), 0, D3D10_DDI_MAP_WRITE_DISCARD, 0, &mapped);
   if (!mapped.pData)
      return;

   d3d11_resource_extent(resource, 0, NULL, &extent);
   for (size_t z = 0; z < extent.slices; z++) {
      for (size_t y = 0; y < extent.rows; y++, data += extent.row_B)
         memcpy((char *)mapped.pData + z * mapped.DepthPitch + y * mapped.RowPitch, data,
                extent.row_B);
   }
   f->pfnResourceUnmap(d, HANDLE_OF(RESOURCE, 0), 0);
}

static void
run_transfer(const D3DWDDM1_3DDI_DEVICEFUNCS *f, D3D10DDI_HDEVICE d,
             const struct d3d11_command *command)
{
   const D3D10_DDI_BOX *box = (const D3D10_DDI_BOX *)command->box;
   const UINT *v = command->values;

   switch (command->op) {
   case D3D11_OP_ClearRenderTargetView:
      f->pfnClearRenderTargetView(d, HANDLE_OF(RENDERTARGETVIEW, 0), (FLOAT *)command->floats);
      break;
   case D3D11_OP_ClearDepthStencilView:
      f->pfnClearDepthStencilView(d, HANDLE_OF(DEPTHSTENCILVIEW, 0), v[0], command->floats[0],
                                  v[1]);
      break;
   case D3D11_OP_ClearUnorderedAccessViewUint:
      f->pfnClearUnorderedAccessViewUint(d, UAV(0), v);
      break;
   case D3D11_OP_ClearUnorderedAccessViewFloat:
      f->pfnClearUnorderedAccessViewFloat(d, UAV(0), command->floats);
      break;
   case D3D11_OP_ClearView:
      f->pfnClearView(d, v[0], handle(command, 0), command->floats, command->data, v[1]);
      break;
   case D3D11_OP_Discard:
      f->pfnDiscard(d, v[0], handle(command, 0), command->data, v[1]);
      break;
   case D3D11_OP_GenerateMips:
      f->pfnGenMips(d, HANDLE_OF(SHADERRESOURCEVIEW, 0));
      break;
   case D3D11_OP_SetResourceMinLOD:
      ((struct d3d11_resource *)command->objects[0])->min_lod = command->floats[0];
      f->pfnSetResourceMinLOD(d, HANDLE_OF(RESOURCE, 0), command->floats[0]);
      break;
   case D3D11_OP_CopyResource:
      f->pfnResourceCopy(d, HANDLE_OF(RESOURCE, 0), HANDLE_OF(RESOURCE, 1));
      break;
   case D3D11_OP_CopySubresourceRegion:
      f->pfnResourceCopyRegion(d, HANDLE_OF(RESOURCE, 0), v[0], v[1], v[2], v[3],
                               HANDLE_OF(RESOURCE, 1), v[4], box, v[5]);
      break;
   case D3D11_OP_CopyStructureCount:
      f->pfnCopyStructureCount(d, HANDLE_OF(RESOURCE, 0), v[0], UAV(1));
      break;
   case D3D11_OP_ResolveSubresource:
      f->pfnResourceResolveSubresource(d, HANDLE_OF(RESOURCE, 0), v[0], HANDLE_OF(RESOURCE, 1),
                                       v[1], v[2]);
      break;
   case D3D11_OP_Unmap:
      if (command->objects[0] && !v[0])
         ((struct d3d11_resource *)command->objects[0])->is_streaming = false;
      f->pfnResourceUnmap(d, HANDLE_OF(RESOURCE, 0), v[0]);
      break;
   case D3D11_OP_UpdateSubresource:
      f->pfnResourceUpdateSubresourceUP(d, HANDLE_OF(RESOURCE, 0), v[0], box, command->data, v[1],
                                        v[2], v[3]);
      break;
   default:
      write_mapped(f, d, command);
   }
}

static void
run(const struct d3d11_device *device, const struct d3d11_command *command)
{
   const D3DWDDM1_3DDI_DEVICEFUNCS *f = device->funcs;
   const D3D10DDI_HDEVICE d = device->driver->handle;
   const UINT *v = command->values;

   switch (command->op) {
   case D3D11_OP_Draw:
      f->pfnDraw(d, v[0], v[1]);
      break;
   case D3D11_OP_DrawIndexed:
      f->pfnDrawIndexed(d, v[0], v[1], (INT)v[2]);
      break;
   case D3D11_OP_DrawInstanced:
      f->pfnDrawInstanced(d, v[0], v[1], v[2], v[3]);
      break;
   case D3D11_OP_DrawIndexedInstanced:
      f->pfnDrawIndexedInstanced(d, v[0], v[1], v[2], (INT)v[3], v[4]);
      break;
   case D3D11_OP_DrawAuto:
      f->pfnDrawAuto(d);
      break;
   case D3D11_OP_DrawInstancedIndirect:
      f->pfnDrawInstancedIndirect(d, HANDLE_OF(RESOURCE, 0), v[0]);
      break;
   case D3D11_OP_DrawIndexedInstancedIndirect:
      f->pfnDrawIndexedInstancedIndirect(d, HANDLE_OF(RESOURCE, 0), v[0]);
      break;
   case D3D11_OP_Dispatch:
      f->pfnDispatch(d, v[0], v[1], v[2]);
      break;
   case D3D11_OP_DispatchIndirect:
      f->pfnDispatchIndirect(d, HANDLE_OF(RESOURCE, 0), v[0]);
      break;
   case D3D11_OP_Begin:
      d3d11_query_begin(command->objects[0]);
      break;
   case D3D11_OP_End:
      d3d11_query_end(command->objects[0]);
      break;
   case D3D11_OP_Flush:
      f->pfnFlush(d, 0);
      break;
   default:
      (command->op < D3D11_OP_Draw ? run_binding : run_transfer)(f, d, command);
   }
}

/* Windows ignores an invalid call too, but a valid one must not vanish in silence. */
static void
report_failure(struct d3d11_device *device, const char *method)
{
   struct error error;

   if (weft_last_result() == DXGI_DDI_ERR_UNSUPPORTED) {
      error_set(&error, "%s: the device was removed: %s", method, weft_last_error());
      d3d11_device_remove(device, DXGI_ERROR_DRIVER_INTERNAL_ERROR, error.message);
   } else if (weft_last_result() == E_OUTOFMEMORY) {
      fprintf(stderr, "weft: %s was lost: %s\n", method, weft_last_error());
   } else {
      d3d11_driver_failed(method);
   }
}

void
d3d11_run(struct d3d11_device *device, const struct d3d11_command *command)
{
   if (command->op == D3D11_OP_ExecuteCommandList) {
      const struct d3d11_command_list *list = (struct d3d11_command_list *)command->objects[0];

      for (const struct d3d11_recorded *next = list->recording.first; next; next = next->next)
         d3d11_run(device, &next->command);
      return;
   }

   weft_clear_error();
   run(device, command);
   if (FAILED(weft_last_result()))
      report_failure(device, op_names[command->op]);
}
