/* SPDX-License-Identifier: MIT */

/* The input assembler's bindings. */

#include "runtime/d3d10_11/context.h"

#include "format/format.h"
#include "runtime/d3d10_11/level.h"

static struct d3d11_resource *
readable(const struct d3d11_context *context, const char *method, void *face)
{
   struct d3d11_resource *buffer = com_object_of(face);

   if (!buffer || !d3d11_is_output(&context->bound, D3D11_WHOLE(buffer)))
      return buffer;
   com_reject(E_INVALIDARG, method, "a slot stays empty, since its buffer is bound as an output");
   return NULL;
}

static void WINAPI
IASetInputLayout(struct d3d11_port *port, void *layout)
{
   struct d3d11_context *context = port->context;
   COM_LOCKED(&context->lock);

   if (d3d11_bind(&context->bound.layout, com_object_of(layout)))
      d3d11_emit_layout(context);
}

static void WINAPI
IAGetInputLayout(struct d3d11_port *port, void **layout)
{
   COM_LOCKED(&port->context->lock);

   if (com_check_pointer(__func__, layout))
      *layout = d3d11_child_give(port, port->context->bound.layout);
}

static void WINAPI
IASetVertexBuffers(struct d3d11_port *port, UINT first, UINT count, void *const *buffers,
                   const UINT *strides_B, const UINT *offsets_B)
{
   struct d3d11_context *context = port->context;
   struct d3d11_bindings *bound = &context->bound;
   bool changed = false;
   COM_LOCKED(&context->lock);

   if (!d3d11_check_slots(__func__, first, count, D3D11_VERTEX_SLOTS,
                          strides_B && offsets_B ? buffers : NULL))
      return;

   for (UINT i = 0, slot = first; i < count; i++, slot++) {
      changed |= d3d11_bind(&bound->vertices[slot], readable(context, __func__, buffers[i]));
      changed |= bound->vertex_strides_B[slot] != strides_B[i] ||
                 bound->vertex_offsets_B[slot] != offsets_B[i];
      bound->vertex_strides_B[slot] = strides_B[i];
      bound->vertex_offsets_B[slot] = offsets_B[i];
   }
   if (changed)
      d3d11_emit_vertices(context, first, count);
}

static void WINAPI
IAGetVertexBuffers(struct d3d11_port *port, UINT first, UINT count, void **buffers, UINT *strides_B,
                   UINT *offsets_B)
{
   const struct d3d11_bindings *bound = &port->context->bound;
   COM_LOCKED(&port->context->lock);

   D3D11_GIVE_SLOTS(port, bound->vertices, first, count, buffers);
   D3D11_COPY_SLOTS(bound->vertex_strides_B, first, count, strides_B);
   D3D11_COPY_SLOTS(bound->vertex_offsets_B, first, count, offsets_B);
}

static void WINAPI
IASetIndexBuffer(struct d3d11_port *port, void *buffer, DXGI_FORMAT format, UINT offset_B)
{
   const struct format *facts = format_get(FORMAT_DXGI, format);
   struct d3d11_context *context = port->context;
   COM_LOCKED(&context->lock);

   if (buffer && (!facts->levels[FORMAT_USE_INDEX] || offset_B % facts->block.size_B)) {
      com_reject(E_INVALIDARG, __func__, "indices are R16_UINT or R32_UINT, and are aligned");
      return;
   }
   if (buffer &&
       !d3d11_level_needs(context, facts->levels[FORMAT_USE_INDEX], __func__, facts->name))
      return;

   d3d11_bind(&context->bound.indices, readable(context, __func__, buffer));
   context->bound.index_format = format;
   context->bound.index_offset_B = offset_B;
   d3d11_emit_indices(context);
}

static void WINAPI
IAGetIndexBuffer(struct d3d11_port *port, void **buffer, DXGI_FORMAT *format, UINT *offset_B)
{
   const struct d3d11_bindings *bound = &port->context->bound;
   COM_LOCKED(&port->context->lock);

   if (buffer)
      *buffer = d3d11_child_give(port, bound->indices);
   if (format)
      *format = bound->index_format;
   if (offset_B)
      *offset_B = bound->index_offset_B;
}

static void WINAPI
IASetPrimitiveTopology(struct d3d11_port *port, D3D11_PRIMITIVE_TOPOLOGY topology)
{
   COM_LOCKED(&port->context->lock);

   if (port->context->bound.topology != topology &&
       d3d11_level_allows_topology(port->context, topology)) {
      port->context->bound.topology = topology;
      D3D11_SUBMIT(port->context, IASetPrimitiveTopology, .topology = topology);
   }
}

static void WINAPI
IAGetPrimitiveTopology(struct d3d11_port *port, D3D11_PRIMITIVE_TOPOLOGY *topology)
{
   COM_LOCKED(&port->context->lock);

   if (com_check_pointer(__func__, topology))
      *topology = port->context->bound.topology;
}

D3D11_BOTH(context, IASetInputLayout);
D3D11_BOTH(context, IAGetInputLayout);
D3D11_BOTH(context, IASetVertexBuffers);
D3D11_BOTH(context, IAGetVertexBuffers);
D3D11_BOTH(context, IASetIndexBuffer);
D3D11_BOTH(context, IAGetIndexBuffer);
D3D11_BOTH(context, IASetPrimitiveTopology);
D3D11_BOTH(context, IAGetPrimitiveTopology);
