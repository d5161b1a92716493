/* SPDX-License-Identifier: MIT */

/*
 * A context checks a call, keeps its bindings, and turns it into commands in the driver's terms.
 * The immediate context runs each at once, and a deferred one records it.
 */

#pragma once

#include "runtime/d3d10_11/shader.h"

/* Named after the methods, to explain the driver's objections. The bindings come before Draw. */
/* clang-format off */
#define D3D11_OPS(X)                                                                        \
   X(SetShader) X(SetConstantBuffers) X(SetShaderResources) X(SetSamplers)                  \
   X(IASetInputLayout) X(IASetVertexBuffers) X(IASetIndexBuffer) X(IASetPrimitiveTopology)  \
   X(SOSetTargets) X(RSSetState) X(RSSetViewports) X(RSSetScissorRects)                     \
   X(OMSetRenderTargets) X(OMSetBlendState) X(OMSetDepthStencilState)                       \
   X(CSSetUnorderedAccessViews) X(SetPredication) X(SetTextFilterSize)                      \
   X(Draw) X(DrawIndexed) X(DrawInstanced) X(DrawIndexedInstanced) X(DrawAuto)              \
   X(DrawInstancedIndirect) X(DrawIndexedInstancedIndirect) X(Dispatch) X(DispatchIndirect) \
   X(Begin) X(End) X(ExecuteCommandList) X(Flush)                                           \
   X(ClearRenderTargetView) X(ClearDepthStencilView) X(ClearUnorderedAccessViewUint)        \
   X(ClearUnorderedAccessViewFloat) X(ClearView) X(Discard) X(GenerateMips)                 \
   X(SetResourceMinLOD) X(CopyResource) X(CopySubresourceRegion) X(CopyStructureCount)      \
   X(ResolveSubresource) X(UpdateSubresource) X(Map) X(Unmap)
/* clang-format on */

#define D3D11_OP_ENUMERATOR(name) D3D11_OP_##name,
enum d3d11_op {
   D3D11_OPS(D3D11_OP_ENUMERATOR)
};

#define D3D11_CONSTANT_SLOTS D3D11_COMMONSHADER_CONSTANT_BUFFER_API_SLOT_COUNT
#define D3D11_VIEW_SLOTS     D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT
#define D3D11_SAMPLER_SLOTS  D3D11_COMMONSHADER_SAMPLER_SLOT_COUNT
#define D3D11_VERTEX_SLOTS   D3D11_IA_VERTEX_INPUT_RESOURCE_SLOT_COUNT
#define D3D11_STREAM_SLOTS   D3D11_SO_BUFFER_SLOT_COUNT
#define D3D11_VIEWPORT_SLOTS D3D11_VIEWPORT_AND_SCISSORRECT_OBJECT_COUNT_PER_PIPELINE
#define D3D11_TARGET_SLOTS   D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT
#define D3D11_UAV_SLOTS      D3D11_PS_CS_UAV_REGISTER_COUNT

/* The data of a command that binds buffers, with two numbers for each. */
struct d3d11_buffer_list {
   D3D10DDI_HRESOURCE handles[D3D11_VERTEX_SLOTS];
   UINT numbers[2][D3D11_VERTEX_SLOTS];
};

/* The data of a command that binds outputs, by slot. */
struct d3d11_output_list {
   D3D10DDI_HRENDERTARGETVIEW targets[D3D11_TARGET_SLOTS];
   D3D11DDI_HUNORDEREDACCESSVIEW uavs[D3D11_UAV_SLOTS];
   UINT counters[D3D11_UAV_SLOTS];
};

struct d3d11_interface_list {
   UINT tables[D3D11_SHADER_MAX_INTERFACES];
   D3D11DDIARG_POINTERDATA pointers[D3D11_SHADER_MAX_INTERFACES];
};

struct d3d11_command {
   enum d3d11_op op;
   enum d3d11_stage stage;
   struct d3d11_child *objects[2]; /* may be NULL */
   UINT values[6];                 /* in the order of the driver's parameters */
   FLOAT floats[4];
   const D3D11_BOX *box;
   const void *data;
   size_t data_B;
};

struct d3d11_recorded {
   struct d3d11_recorded *next;
   struct d3d11_recorded *previous_map; /* of a Map */
   struct d3d11_command command;
   D3D11_BOX box;
   _Alignas(max_align_t) char data[];
};

struct d3d11_recording {
   struct d3d11_recorded *first, *last, *last_map;
   struct com_object **held;
   size_t held_count, held_capacity;
   unsigned nesting; /* of the lists that it executes */
   bool out_of_memory;
};

struct d3d11_command_list {
   struct d3d11_child child;
   struct d3d11_recording recording;
};

void d3d11_run(struct d3d11_device *device, const struct d3d11_command *command);

/* Copies the command. With a size but no data, that starts as zeros. NULL if out of memory. */
struct d3d11_recorded *d3d11_record(struct d3d11_recording *recording,
                                    const struct d3d11_command *command);

void d3d11_recording_hold(struct d3d11_recording *recording, struct d3d11_child *child);
void d3d11_recording_clear(struct d3d11_recording *recording);

void d3d11_query_begin(struct d3d11_child *query);
void d3d11_query_end(struct d3d11_child *query);
