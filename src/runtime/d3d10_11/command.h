/* SPDX-License-Identifier: MIT */

/*
 * A context checks a call, keeps its bindings, and turns it into commands in the driver's terms.
 * The immediate context runs each at once, and a deferred one records it.
 */

#pragma once

#include "runtime/d3d10_11/shader.h"

#define D3D11_CONSTANT_SLOTS D3D11_COMMONSHADER_CONSTANT_BUFFER_API_SLOT_COUNT
#define D3D11_VIEW_SLOTS     D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT
#define D3D11_SAMPLER_SLOTS  D3D11_COMMONSHADER_SAMPLER_SLOT_COUNT
#define D3D11_VERTEX_SLOTS   D3D11_IA_VERTEX_INPUT_RESOURCE_SLOT_COUNT
#define D3D11_STREAM_SLOTS   D3D11_SO_BUFFER_SLOT_COUNT
#define D3D11_VIEWPORT_SLOTS D3D11_VIEWPORT_AND_SCISSORRECT_OBJECT_COUNT_PER_PIPELINE
#define D3D11_TARGET_SLOTS   D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT
#define D3D11_UAV_SLOTS      D3D11_1_UAV_SLOT_COUNT

struct d3d11_command_list;
struct d3d11_fence;
struct d3d11_resource;
struct tile_mappings;

/* Rectangles of a view or of a resource; with none, all of it. */
struct d3d11_area {
   D3D11DDI_HANDLETYPE type;
   UINT rect_count;
   void *handle;
   const D3D10_DDI_RECT *rects;
};

/* From the first slot on. */
struct d3d11_uav_list {
   UINT count;
   const D3D11DDI_HUNORDEREDACCESSVIEW *views;
   const UINT *counters;
};

/*
 * Each command's name and members. They are named after the methods, to explain the driver's
 * objections. A command is a plain value: whatever it refers to has passed through d3d11_use(),
 * d3d11_keep() or d3d11_keep_data(), and so lasts as long as a recording of it.
 */
/* clang-format off */
#define D3D11_COMMANDS(X)                                                                          \
   X(SetShader, enum d3d11_stage stage; D3D10DDI_HSHADER shader; UINT instance_count;              \
                const UINT *tables; const D3D11DDIARG_POINTERDATA *pointers;)                      \
   X(SetConstantBuffers, enum d3d11_stage stage; UINT first; UINT count;                           \
                         const D3D10DDI_HRESOURCE *buffers; const UINT *first_constants;           \
                         const UINT *constant_counts;)                                             \
   X(SetShaderResources, enum d3d11_stage stage; UINT first; UINT count;                           \
                         const D3D10DDI_HSHADERRESOURCEVIEW *views;)                               \
   X(SetSamplers, enum d3d11_stage stage; UINT first; UINT count;                                  \
                  const D3D10DDI_HSAMPLER *samplers;)                                              \
   X(IASetInputLayout, D3D10DDI_HELEMENTLAYOUT layout;)                                            \
   X(IASetVertexBuffers, UINT first; UINT count; const D3D10DDI_HRESOURCE *buffers;                \
                         const UINT *strides_B; const UINT *offsets_B;)                            \
   X(IASetIndexBuffer, D3D10DDI_HRESOURCE buffer; DXGI_FORMAT format; UINT offset_B;)              \
   X(IASetPrimitiveTopology, D3D11_PRIMITIVE_TOPOLOGY topology;)                                   \
   X(SOSetTargets, const D3D10DDI_HRESOURCE *buffers; const UINT *offsets_B;)                      \
   X(RSSetState, D3D10DDI_HRASTERIZERSTATE state;)                                                 \
   X(RSSetViewports, UINT count; const D3D10_DDI_VIEWPORT *viewports;)                             \
   X(RSSetScissorRects, UINT count; const D3D10_DDI_RECT *rects;)                                  \
   X(OMSetRenderTargets, UINT count; UINT first_uav; const D3D10DDI_HRENDERTARGETVIEW *targets;    \
                         D3D10DDI_HDEPTHSTENCILVIEW depth; struct d3d11_uav_list uavs;)            \
   X(OMSetBlendState, D3D10DDI_HBLENDSTATE state; FLOAT factor[4]; UINT sample_mask;)              \
   X(OMSetDepthStencilState, D3D10DDI_HDEPTHSTENCILSTATE state; UINT reference;)                   \
   X(CSSetUnorderedAccessViews, struct d3d11_uav_list uavs;)                                       \
   X(SetPredication, D3D10DDI_HQUERY predicate; BOOL value;)                                       \
   X(SetTextFilterSize, UINT width; UINT height;)                                                  \
                                                                                                   \
   X(Draw, UINT count; UINT first;)                                                                \
   X(DrawIndexed, UINT count; UINT first; INT base;)                                               \
   X(DrawInstanced, UINT count; UINT instances; UINT first; UINT first_instance;)                  \
   X(DrawIndexedInstanced, UINT count; UINT instances; UINT first; INT base; UINT first_instance;) \
   X(DrawAuto, )                                                                                   \
   X(DrawInstancedIndirect, D3D10DDI_HRESOURCE buffer; UINT offset_B;)                             \
   X(DrawIndexedInstancedIndirect, D3D10DDI_HRESOURCE buffer; UINT offset_B;)                      \
   X(Dispatch, UINT x; UINT y; UINT z;)                                                            \
   X(DispatchIndirect, D3D10DDI_HRESOURCE buffer; UINT offset_B;)                                  \
   X(Begin, struct d3d11_child *query;)                                                            \
   X(End, struct d3d11_child *query;)                                                              \
   X(ExecuteCommandList, const struct d3d11_command_list *list;)                                   \
   X(Signal, struct d3d11_fence *fence; UINT64 value;)                                             \
   X(Annotate, enum annotation_kind kind; UINT size_B; const char *text;)                          \
   X(Flush, )                                                                                      \
                                                                                                   \
   X(ClearRenderTargetView, D3D10DDI_HRENDERTARGETVIEW view; FLOAT color[4];)                      \
   X(ClearDepthStencilView, D3D10DDI_HDEPTHSTENCILVIEW view; UINT flags; FLOAT depth;              \
                            UINT8 stencil;)                                                        \
   X(ClearUnorderedAccessViewUint, D3D11DDI_HUNORDEREDACCESSVIEW view; UINT values[4];)            \
   X(ClearUnorderedAccessViewFloat, D3D11DDI_HUNORDEREDACCESSVIEW view; FLOAT values[4];)          \
   X(ClearView, struct d3d11_area area; FLOAT color[4];)                                           \
   X(Discard, struct d3d11_area area;)                                                             \
   X(GenerateMips, D3D10DDI_HSHADERRESOURCEVIEW view;)                                             \
   X(SetResourceMinLOD, struct d3d11_resource *resource; FLOAT lod;)                               \
   X(CopyResource, D3D10DDI_HRESOURCE to; D3D10DDI_HRESOURCE from;)                                \
   X(CopySubresourceRegion, D3D10DDI_HRESOURCE to; UINT to_index; UINT x; UINT y; UINT z;          \
                            D3D10DDI_HRESOURCE from; UINT from_index; UINT flags;                  \
                            const D3D10_DDI_BOX *box;)                                             \
   X(CopyStructureCount, D3D10DDI_HRESOURCE to; UINT offset_B; D3D11DDI_HUNORDEREDACCESSVIEW view;)\
   X(ResolveSubresource, D3D10DDI_HRESOURCE to; UINT to_index; D3D10DDI_HRESOURCE from;            \
                         UINT from_index; DXGI_FORMAT format;)                                     \
   X(UpdateSubresource, D3D10DDI_HRESOURCE to; UINT index; UINT flags; const D3D10_DDI_BOX *box;   \
                        const void *data; UINT row_pitch_B; UINT slice_pitch_B;)                   \
   X(UpdateTileMappings, struct d3d11_resource *resource; struct d3d11_resource *pool;             \
                         const struct tile_mappings *mappings; UINT flags;)                        \
   X(CopyTileMappings, struct d3d11_resource *to; const void *to_start;                            \
                       struct d3d11_resource *from; const void *from_start; const void *size;      \
                       UINT flags;)                                                                \
   X(CopyTiles, D3D10DDI_HRESOURCE resource; const void *start; const void *size;                  \
                D3D10DDI_HRESOURCE buffer; UINT64 offset_B; UINT flags;)                           \
   X(UpdateTiles, D3D10DDI_HRESOURCE resource; const void *start; const void *size;                \
                  const void *data; UINT flags;)                                                   \
   X(ResizeTilePool, struct d3d11_resource *pool; UINT64 size_B;)                                  \
   X(TiledResourceBarrier, D3D10DDI_HRESOURCE before; D3D10DDI_HRESOURCE after;)                   \
   X(Map, struct d3d11_resource *resource; char *data;)                                            \
   X(Unmap, struct d3d11_resource *resource; UINT index;)
/* clang-format on */

#define D3D11_OP_ENUMERATOR(name, members) D3D11_OP_##name,
#define D3D11_OP_MEMBER(name, members) \
   struct d3d11_##name {               \
      members                          \
   } name; /* NOLINT(bugprone-macro-parentheses) */

enum d3d11_op {
   D3D11_COMMANDS(D3D11_OP_ENUMERATOR)
};

struct d3d11_command {
   enum d3d11_op op;
   union {
      D3D11_COMMANDS(D3D11_OP_MEMBER)
   };
};

struct d3d11_recorded {
   struct d3d11_recorded *next;
   struct d3d11_recorded *previous_map; /* of a Map */
   struct d3d11_command command;
};

struct d3d11_recording {
   struct d3d11_recorded *first, *last, *last_map;
   struct d3d11_allocation *allocations; /* the commands and their data */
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
void d3d11_run_all(struct d3d11_device *device, const struct d3d11_recording *recording);

/* Memory that lasts as long as the recording. This and the next return NULL if there is none. */
void *d3d11_recording_allocate(struct d3d11_recording *recording, size_t size_B);

struct d3d11_recorded *d3d11_record(struct d3d11_recording *recording,
                                    const struct d3d11_command *command);

void d3d11_recording_hold(struct d3d11_recording *recording, struct d3d11_child *child);
void d3d11_recording_clear(struct d3d11_recording *recording);

void d3d11_query_begin(struct d3d11_child *query);
void d3d11_query_end(struct d3d11_child *query);
