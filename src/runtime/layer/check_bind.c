/* SPDX-License-Identifier: MIT */

/* Binding the pipeline's inputs, shaders and states. */

#include "runtime/layer/check.h"

#include <math.h>

#include "runtime/layer/shader.h"

static bool
check_list(UINT first, UINT count, UINT slots, const void *list)
{
   layer_suspect(first < slots ? ID(CORRUPTED_PARAMETER2) : ID(CORRUPTED_PARAMETER1));
   return layer_slots_exist(first, count, slots) && count && layer_check_pointer(list, 3);
}

static void
check_bind_flag(enum layer_id id, const struct d3d11_resource *buffer, UINT flag, const char *name)
{
   CHECK_ID(buffer->desc.bind & flag, id, buffer, "its bind flags are 0x%x, and need D3D11_BIND_%s",
            buffer->desc.bind, name);
}

static void
check_not_output(const struct d3d11_port *port, enum layer_id id, const void *object,
                 const struct d3d11_range *range, UINT slot)
{
   layer_check_not_offered(port->context, range->resource);
   if (!CHECK_ID(!d3d11_is_output(&port->context->bound, range), id, object,
                 "it is still bound as an output, so input slot %u gets null instead. Unbind the "
                 "output first",
                 slot))
      layer_current()->is_explained = true;
}

static void WINAPI
IASetVertexBuffers(struct d3d11_port *port, UINT first, UINT count, void *const *buffers,
                   const UINT *strides_B, const UINT *offsets_B)
{
   const bool is_listed = check_list(first, count, D3D11_VERTEX_SLOTS, buffers);

   SUSPECT(DEVICE_IASETVERTEXBUFFERS_INVALIDRANGE, NULL);
   for (UINT i = 0; is_listed && strides_B && offsets_B && i < count; i++) {
      const struct d3d11_resource *buffer = layer_optional(port, buffers[i], 3);

      if (!buffer)
         continue;
      check_bind_flag(ID(IASETVERTEXBUFFERS_INVALIDBUFFER), buffer, D3D11_BIND_VERTEX_BUFFER,
                      "VERTEX_BUFFER");
      CHECK(first + i < d3d11_limits(port->device)->vertex_slots,
            IASETVERTEXBUFFERS_BAD_BUFFER_INDEX, buffer, "slot %u needs feature level 10_1",
            first + i);
      CHECK(strides_B[i] <= D3D11_REQ_MULTI_ELEMENT_STRUCTURE_SIZE_IN_BYTES,
            DEVICE_IASETVERTEXBUFFERS_STRIDE_TOO_LARGE, buffer,
            "its stride is %u bytes, and can be 2048 at most", strides_B[i]);
      CHECK(offsets_B[i] <= buffer->desc.width, DEVICE_IASETVERTEXBUFFERS_OFFSET_TOO_LARGE, buffer,
            "offset %u is beyond its %u bytes", offsets_B[i], buffer->desc.width);
      check_not_output(port, ID(DEVICE_IASETVERTEXBUFFERS_HAZARD), buffer, D3D11_WHOLE(buffer),
                       first + i);
   }
   NEXT(context, IASetVertexBuffers, first, count, buffers, strides_B, offsets_B);
}

static void WINAPI
IASetIndexBuffer(struct d3d11_port *port, void *face, DXGI_FORMAT format, UINT offset_B)
{
   const struct d3d11_resource *buffer = layer_optional(port, face, 1);
   const UINT index_B = d3d11_format_block(format).size_B;

   SUSPECT(DEVICE_IASETINDEXBUFFER_FORMAT_INVALID, buffer);
   if (buffer && CHECK(format == DXGI_FORMAT_R16_UINT || format == DXGI_FORMAT_R32_UINT,
                       DEVICE_IASETINDEXBUFFER_FORMAT_INVALID, buffer,
                       "indices are R16_UINT or R32_UINT, not %s", FORMAT(format))) {
      check_bind_flag(ID(IASETINDEXBUFFER_INVALIDBUFFER), buffer, D3D11_BIND_INDEX_BUFFER,
                      "INDEX_BUFFER");
      CHECK(offset_B % index_B == 0, DEVICE_IASETINDEXBUFFER_OFFSET_UNALIGNED, buffer,
            "offset %u is not a multiple of an index's %u bytes", offset_B, index_B);
      CHECK(offset_B <= buffer->desc.width, DEVICE_IASETINDEXBUFFER_OFFSET_TOO_LARGE, buffer,
            "offset %u is beyond its %u bytes", offset_B, buffer->desc.width);
      check_not_output(port, ID(DEVICE_IASETINDEXBUFFER_HAZARD), buffer, D3D11_WHOLE(buffer), 0);
   }
   NEXT(context, IASetIndexBuffer, face, format, offset_B);
}

static void WINAPI
IASetPrimitiveTopology(struct d3d11_port *port, D3D11_PRIMITIVE_TOPOLOGY topology)
{
   const bool is_patch = topology >= D3D11_PRIMITIVE_TOPOLOGY_1_CONTROL_POINT_PATCHLIST;

   CHECK(!topology || layer_primitive_of(topology),
         DEVICE_IASETPRIMITIVETOPOLOGY_TOPOLOGY_UNRECOGNIZED, NULL,
         "%u is not a D3D11_PRIMITIVE_TOPOLOGY", topology);
   layer_suspect(is_patch ? ID(DEVICE_IASETPRIMITIVETOPOLOGY_TOPOLOGY_UNSUPPORTED)
                          : ID(DEVICE_IASETPRIMITIVETOPOLOGY_ADJACENCY_UNSUPPORTED));
   NEXT(context, IASetPrimitiveTopology, topology);
}

static void
check_shader(const struct d3d11_port *port, const void *face, void *const *instances, UINT count)
{
   const struct d3d11_shader *shader = layer_optional(port, face, 1);
   const struct layer_shader *facts = layer_facts_of(shader);

   SUSPECT(DEVICE_SETSHADER_INVALID_INSTANCE_TYPE, shader);
   if (!facts || !CHECK(count == facts->interfaces, DEVICE_SETSHADER_INTERFACE_COUNT_MISMATCH,
                        shader, "it has %u interface slots, but %u class instances are given",
                        facts->interfaces, count))
      return;
   for (UINT i = 0; i < count; i++)
      CHECK(instances && instances[i], DEVICE_SETSHADER_INVALID_INSTANCE, shader,
            "class instance %u is null, and every interface slot needs one", i);
}

static void
check_constants(const struct d3d11_port *port, enum d3d11_stage stage, UINT first, UINT count,
                void *const *buffers)
{
   if (!check_list(first, count, D3D11_CONSTANT_SLOTS, buffers))
      return;
   layer_suspect_object(BY_STAGE(stage, , SETCONSTANTBUFFERS_INVALIDBUFFEROFFSETORCOUNT), NULL);
   for (UINT i = 0; i < count; i++) {
      const struct d3d11_resource *buffer = layer_optional(port, buffers[i], 3);

      if (!buffer)
         continue;
      layer_check_not_offered(port->context, buffer);
      check_bind_flag(BY_STAGE(stage, , SETCONSTANTBUFFERS_INVALIDBUFFER), buffer,
                      D3D11_BIND_CONSTANT_BUFFER, "CONSTANT_BUFFER");
   }
}

static void
check_samplers(const struct d3d11_port *port, enum d3d11_stage stage, UINT first, UINT count,
               void *const *samplers)
{
   if (!check_list(first, count, D3D11_SAMPLER_SLOTS, samplers))
      return;
   for (UINT i = 0; i < count; i++) {
      const struct d3d11_child *sampler = layer_optional(port, samplers[i], 3);

      CHECK(!sampler || stage != D3D11_STAGE_VS || !d3d11_is_level_9(port->device),
            VSSETSAMPLERS_NOT_SUPPORTED, sampler,
            "a vertex shader has samplers from feature level 10_0 on");
   }
}

static void
check_views(const struct d3d11_port *port, enum d3d11_stage stage, UINT first, UINT count,
            void *const *views)
{
   if (!check_list(first, count, D3D11_VIEW_SLOTS, views))
      return;
   if (stage == D3D11_STAGE_VS)
      SUSPECT(VSSHADERRESOURCES_NOT_SUPPORTED, NULL);
   for (UINT i = 0; i < count; i++) {
      const struct d3d11_view *view = layer_optional(port, views[i], 3);

      if (view)
         check_not_output(port, BY_STAGE(stage, DEVICE_, SETSHADERRESOURCES_HAZARD), view,
                          &view->range, first + i);
   }
}

#define DEFINE_LIST(S, Name, check)                                                               \
   static void WINAPI S##Name(struct d3d11_port *port, UINT first, UINT count, void *const *list) \
   {                                                                                              \
      check(port, D3D11_STAGE_##S, first, count, list);                                           \
      NEXT(context, S##Name, first, count, list);                                                 \
   }

#define DEFINE_STAGE(S)                                                                           \
   DEFINE_LIST(S, SetConstantBuffers, check_constants)                                            \
   DEFINE_LIST(S, SetSamplers, check_samplers)                                                    \
   DEFINE_LIST(S, SetShaderResources, check_views)                                                \
   static void WINAPI S##SetConstantBuffers1(struct d3d11_port *port, UINT first, UINT count,     \
                                             void *const *buffers, const UINT *firsts,            \
                                             const UINT *counts)                                  \
   {                                                                                              \
      check_constants(port, D3D11_STAGE_##S, first, count, buffers);                              \
      NEXT(context, S##SetConstantBuffers1, first, count, buffers, firsts, counts);               \
   }                                                                                              \
   static void WINAPI S##SetShader(struct d3d11_port *port, void *shader, void *const *instances, \
                                   UINT count)                                                    \
   {                                                                                              \
      check_shader(port, shader, instances, count);                                               \
      NEXT(context, S##SetShader, shader, instances, count);                                      \
   }

DEFINE_STAGE(VS)
DEFINE_STAGE(HS)
DEFINE_STAGE(DS)
DEFINE_STAGE(GS)
DEFINE_STAGE(PS)
DEFINE_STAGE(CS)

static void WINAPI
IASetInputLayout(struct d3d11_port *port, void *layout)
{
   layer_optional(port, layout, 1);
   NEXT(context, IASetInputLayout, layout);
}

static void WINAPI
RSSetState(struct d3d11_port *port, void *state)
{
   layer_optional(port, state, 1);
   NEXT(context, RSSetState, state);
}

static void WINAPI
OMSetDepthStencilState(struct d3d11_port *port, void *state, UINT reference)
{
   layer_optional(port, state, 1);
   NEXT(context, OMSetDepthStencilState, state, reference);
}

static void WINAPI
OMSetBlendState(struct d3d11_port *port, void *state, const FLOAT *factor, UINT sample_mask)
{
   SUSPECT(SETBLENDSTATE_SAMPLE_MASK_CANNOT_BE_ZERO, layer_optional(port, state, 1));
   NEXT(context, OMSetBlendState, state, factor, sample_mask);
}

static bool
is_span(float start, float size)
{
   return isgreaterequal(size, 0) && isgreaterequal(start, D3D11_VIEWPORT_BOUNDS_MIN) &&
          islessequal(start + size, D3D11_VIEWPORT_BOUNDS_MAX);
}

static void WINAPI
RSSetViewports(struct d3d11_port *port, UINT count, const D3D11_VIEWPORT *viewports)
{
   layer_suspect(count > 1 && d3d11_is_level_9(port->device)
                    ? ID(DEVICE_RSSETVIEWPORTS_TOO_MANY_VIEWPORTS)
                    : ID(DEVICE_RSSETVIEWPORTS_INVALIDVIEWPORT));
   for (UINT i = 0; viewports && count <= D3D11_VIEWPORT_SLOTS && i < count; i++) {
      const D3D11_VIEWPORT *v = &viewports[i];

      CHECK(is_span(v->TopLeftX, v->Width) && is_span(v->TopLeftY, v->Height) &&
               isgreaterequal(v->MinDepth, 0) && islessequal(v->MinDepth, v->MaxDepth) &&
               islessequal(v->MaxDepth, 1),
            DEVICE_RSSETVIEWPORTS_INVALIDVIEWPORT, NULL,
            "viewport %u is %gx%g at %g,%g, with depths %g to %g. It must lie within -32768 to "
            "32767 with no negative side, and its depths must rise within 0 to 1",
            i, v->Width, v->Height, v->TopLeftX, v->TopLeftY, v->MinDepth, v->MaxDepth);
   }
   NEXT(context, RSSetViewports, count, viewports);
}

static void WINAPI
RSSetScissorRects(struct d3d11_port *port, UINT count, const D3D11_RECT *rects)
{
   layer_suspect(d3d11_is_level_9(port->device) ? ID(DEVICE_RSSETSCISSORRECTS_TOO_MANY_SCISSORS)
                                                : ID(DEVICE_RSSETSCISSORRECTS_INVALIDSCISSOR));
   for (UINT i = 0; rects && count <= D3D11_VIEWPORT_SLOTS && i < count; i++) {
      const D3D11_RECT *r = &rects[i];

      CHECK(r->left <= r->right && r->top <= r->bottom, DEVICE_RSSETSCISSORRECTS_INVALIDSCISSOR,
            NULL, "rectangle %u goes from %d,%d back to %d,%d. Right and bottom are not sizes", i,
            (int)r->left, (int)r->top, (int)r->right, (int)r->bottom);
      CHECK(!d3d11_is_level_9(port->device) || (r->left >= 0 && r->top >= 0),
            DEVICE_RSSETSCISSORRECTS_NEGATIVESCISSOR, NULL,
            "a negative corner needs feature level 10_0");
   }
   NEXT(context, RSSetScissorRects, count, rects);
}

/* PUT is BOTH for the stages that Direct3D 10 has. */
#define ADD_STAGE(S, PUT)                                                \
   ADD(context, S##SetShader), ADD(context, S##SetConstantBuffers1),     \
      PUT(context, S##SetConstantBuffers), PUT(context, S##SetSamplers), \
      PUT(context, S##SetShaderResources)

void
layer_add_bind_checks(struct d3d11_methods *checks)
{
   ADD_STAGE(VS, BOTH);
   ADD_STAGE(GS, BOTH);
   ADD_STAGE(PS, BOTH);
   ADD_STAGE(HS, ADD);
   ADD_STAGE(DS, ADD);
   ADD_STAGE(CS, ADD);
   BOTH(context, IASetVertexBuffers);
   BOTH(context, IASetIndexBuffer);
   BOTH(context, IASetPrimitiveTopology);
   BOTH(context, IASetInputLayout);
   BOTH(context, RSSetState);
   BOTH(context, OMSetDepthStencilState);
   BOTH(context, OMSetBlendState);
   ADD(context, RSSetViewports);
   BOTH(context, RSSetScissorRects);
}
