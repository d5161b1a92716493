/* SPDX-License-Identifier: MIT */

/*
 * A context state belongs to one API, and turns off the other's way to the immediate context: those
 * methods do nothing, and the getters see a context in which nothing was ever bound. Microsoft's
 * page for CreateDeviceContextState lists them.
 */

#include "runtime/d3d10_11/context.h"

#include "runtime/layer/layer.h"

/* clang-format off */
#define STAGE_WORK(X, S) \
   X(S##SetShader) X(S##SetConstantBuffers) X(S##SetSamplers) X(S##SetShaderResources)
#define STAGE_GETTERS(X, S) X(S##GetShader) X(S##GetConstantBuffers) X(S##GetShaderResources)
#define STAGE_1(X, S, verb) X(S##verb##ConstantBuffers1)

/* On Windows an inactive PSGetSamplers does not even clear its result. */
#define COMMON_WORK(X) \
   STAGE_WORK(X, VS) STAGE_WORK(X, GS) STAGE_WORK(X, PS) X(PSGetSamplers) \
   X(IASetIndexBuffer) X(IASetInputLayout) X(IASetPrimitiveTopology) X(IASetVertexBuffers) \
   X(OMSetBlendState) X(OMSetDepthStencilState) X(OMSetRenderTargets) X(RSSetScissorRects) \
   X(RSSetState) X(RSSetViewports) X(SOSetTargets) X(SetPredication) X(ClearState) \
   X(ClearDepthStencilView) X(ClearRenderTargetView) X(CopyResource) X(CopySubresourceRegion) \
   X(ResolveSubresource) X(UpdateSubresource) X(GenerateMips) X(Draw) X(DrawAuto) X(DrawIndexed) \
   X(DrawIndexedInstanced) X(DrawInstanced)

#define COMMON_GETTERS(X) \
   STAGE_GETTERS(X, VS) STAGE_GETTERS(X, GS) STAGE_GETTERS(X, PS) X(VSGetSamplers) \
   X(GSGetSamplers) X(IAGetIndexBuffer) X(IAGetInputLayout) X(IAGetPrimitiveTopology) \
   X(IAGetVertexBuffers) X(OMGetBlendState) X(OMGetDepthStencilState) X(OMGetRenderTargets) \
   X(RSGetScissorRects) X(RSGetState) X(RSGetViewports) X(SOGetTargets) X(GetPredication)

#define EACH_STAGE_1(X, verb) \
   STAGE_1(X, VS, verb) STAGE_1(X, HS, verb) STAGE_1(X, DS, verb) STAGE_1(X, GS, verb) \
   STAGE_1(X, PS, verb) STAGE_1(X, CS, verb)

#define D3D10_WORK(X)    COMMON_WORK(X) X(SetTextFilterSize)
#define D3D10_GETTERS(X) COMMON_GETTERS(X) X(GetTextFilterSize)

#define D3D11_WORK(X) \
   COMMON_WORK(X) STAGE_WORK(X, HS) STAGE_WORK(X, DS) STAGE_WORK(X, CS) EACH_STAGE_1(X, Set) \
   X(CSSetUnorderedAccessViews) X(OMSetRenderTargetsAndUnorderedAccessViews) \
   X(ClearUnorderedAccessViewUint) X(ClearUnorderedAccessViewFloat) X(ClearView) \
   X(CopyStructureCount) X(CopySubresourceRegion1) X(UpdateSubresource1) X(Dispatch) \
   X(DispatchIndirect) X(DrawIndexedInstancedIndirect) X(DrawInstancedIndirect) \
   X(ExecuteCommandList) X(SetResourceMinLOD)

#define D3D11_GETTERS(X) \
   COMMON_GETTERS(X) STAGE_GETTERS(X, HS) STAGE_GETTERS(X, DS) STAGE_GETTERS(X, CS) \
   EACH_STAGE_1(X, Get) X(HSGetSamplers) X(DSGetSamplers) X(CSGetSamplers) \
   X(CSGetUnorderedAccessViews) X(OMGetRenderTargetsAndUnorderedAccessViews)
/* clang-format on */

struct d3d11_methods d3d11_inactive;
static struct d3d11_context blank;

static void
ignore(const char *method)
{
   layer_suspect(LAYER_ID_DEVICE_LOCKEDOUT_INTERFACE);
   com_reject(E_FAIL, method, "is ignored, since the context state belongs to the other Direct3D");
}

#define IGNORER(table, Interface, slot)                               \
   static void WINAPI table##_##slot(Interface##_##slot##_PARAMETERS) \
   {                                                                  \
      ignore(#slot);                                                  \
   }

#define GETTER(table, Interface, slot)                                 \
   static void WINAPI table##_##slot(Interface##_##slot##_PARAMETERS)  \
   {                                                                   \
      ignore(#slot);                                                   \
      d3d11_methods.table.slot(&blank.port Interface##_##slot##_REST); \
   }

#define D3D10_IGNORER(slot) IGNORER(d3d10, ID3D10Device1, slot)
#define D3D10_GETTER(slot)  GETTER(d3d10, ID3D10Device1, slot)
#define D3D10_REPLACE(slot) d3d11_inactive.d3d10.slot = d3d10_##slot;
#define D3D11_IGNORER(slot) IGNORER(context, ID3D11DeviceContext4, slot)
#define D3D11_GETTER(slot)  GETTER(context, ID3D11DeviceContext4, slot)
#define D3D11_REPLACE(slot) d3d11_inactive.context.slot = context_##slot;

D3D10_WORK(D3D10_IGNORER)
D3D10_GETTERS(D3D10_GETTER)
D3D11_WORK(D3D11_IGNORER)
D3D11_GETTERS(D3D11_GETTER)

void
d3d11_gather_inactive_methods(void)
{
   blank.port.context = &blank;
   d3d11_bindings_init(&blank.bound);

   d3d11_inactive = d3d11_methods;
   D3D10_WORK(D3D10_REPLACE)
   D3D10_GETTERS(D3D10_REPLACE)
   D3D11_WORK(D3D11_REPLACE)
   D3D11_GETTERS(D3D11_REPLACE)
}

void
d3d11_activate_faces(struct d3d11_device *device, bool d3d11, bool d3d10)
{
   const struct d3d11_methods *off = device->layer ? device->methods : &d3d11_inactive;

   device->immediate->port.is_inactive = !d3d11;
   device->immediate->port.face.vtable = &(d3d11 ? device->methods : off)->context;
   device->d3d10.is_inactive = !d3d10;
   device->d3d10.face.vtable = &(d3d10 ? device->methods : off)->d3d10;
}
