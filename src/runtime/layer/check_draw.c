/* SPDX-License-Identifier: MIT */

/* Draws and dispatches: their arguments, and the buffers that the input assembler reads. */

#include "runtime/layer/shader.h"

/* What is known of a draw before it runs. Of an indirect one, no counts are. */
struct draw {
   bool is_indexed;
   UINT count, instances, first, first_instance;
   INT base;
};

/* The last element that the draw is sure to read. Its indices are not known here. */
static uint64_t
last_element(const struct draw *draw, const struct layer_vertex_slot *slot)
{
   if (slot->is_instanced)
      return (uint64_t)draw->first_instance + (slot->step ? (draw->instances - 1) / slot->step : 0);
   if (draw->is_indexed)
      return draw->base > 0 ? draw->base : 0;
   return (uint64_t)draw->first + draw->count - 1;
}

static void
check_vertices(const struct d3d11_bindings *bound, const struct draw *draw,
               const struct layer_vertex_slot *slot)
{
   const UINT i = slot->number, stride_B = bound->vertex_strides_B[i];
   const UINT offset_B = bound->vertex_offsets_B[i], misaligned = slot->alignment_B - 1;
   const struct d3d11_resource *buffer = bound->vertices[i];

   if (!CHECK(buffer, DEVICE_DRAW_VERTEX_BUFFER_NOT_SET, bound->layout,
              "it reads slot %u, which is empty and gives zeros. Call IASetVertexBuffers", i))
      return;
   CHECK(!(offset_B & misaligned), DEVICE_DRAW_VERTEX_OFFSET_UNALIGNED, buffer,
         "its offset in slot %u is %u, and the layout's formats need a multiple of %u", i, offset_B,
         slot->alignment_B);
   CHECK(!(stride_B & misaligned), DEVICE_DRAW_VERTEX_STRIDE_UNALIGNED, buffer,
         "its stride in slot %u is %u, and the layout's formats need a multiple of %u", i, stride_B,
         slot->alignment_B);
   CHECK(!stride_B || stride_B >= slot->end_B, DEVICE_DRAW_VERTEX_BUFFER_STRIDE_TOO_SMALL, buffer,
         "its stride in slot %u is %u bytes, but %s reads %u, so the vertices overlap", i, stride_B,
         NAME(bound->layout), slot->end_B);
   if (!draw->count || !draw->instances)
      return;

   const uint64_t end_B = offset_B + last_element(draw, slot) * stride_B + slot->end_B;

   CHECK(end_B <= buffer->desc.width, DEVICE_DRAW_VERTEX_BUFFER_TOO_SMALL, buffer,
         "it has %u bytes, but the draw reads %llu from slot %u. The rest gives zeros",
         buffer->desc.width, (unsigned long long)end_B, i);
}

static void
check_indices(const struct d3d11_bindings *bound, const struct draw *draw)
{
   const struct d3d11_resource *buffer = bound->indices;
   const UINT index_B = bound->index_format == DXGI_FORMAT_R16_UINT ? 2 : 4;
   const uint64_t end_B = bound->index_offset_B + ((uint64_t)draw->first + draw->count) * index_B;

   if (CHECK(buffer, DEVICE_DRAW_INDEX_BUFFER_NOT_SET, NULL,
             "no index buffer is bound, so every index is 0. Call IASetIndexBuffer"))
      CHECK(!draw->count || end_B <= buffer->desc.width, DEVICE_DRAW_INDEX_BUFFER_TOO_SMALL, buffer,
            "it has %u bytes, but %u indices of %u bytes from index %u need %llu. The rest are 0",
            buffer->desc.width, draw->count, index_B, draw->first, (unsigned long long)end_B);
}

static void
check_draw(struct d3d11_context *context, struct draw draw)
{
   const struct d3d11_bindings *bound = &context->bound;
   const struct layer_shader *shader = layer_facts_of(bound->stages[D3D11_STAGE_VS].shader);
   const struct layer_layout *layout = layer_facts_of(bound->layout);

   layer_check_stages(context);
   for (unsigned i = 0; shader && shader->needs_layout && layout && i < layout->slot_count; i++) {
      check_vertices(bound, &draw, &layout->slots[i]);
      layer_use_resource(context, bound->vertices[layout->slots[i].number], 0);
   }
   if (draw.is_indexed) {
      check_indices(bound, &draw);
      layer_use_resource(context, bound->indices, 0);
   }
   layer_check_mapped(context, false);
}

void
layer_validate_draw(struct d3d11_context *context)
{
   check_draw(context, (struct draw){0});
}

void
layer_validate_dispatch(struct d3d11_context *context)
{
   if (CHECK(context->bound.stages[D3D11_STAGE_CS].shader, WEFT_COMPUTE_SHADER_NOT_SET, NULL,
             "no compute shader is bound. Call CSSetShader"))
      layer_check_slots(context, D3D11_STAGE_CS);
   layer_check_mapped(context, true);
}

static void
check_sum(enum layer_id id, UINT first, UINT count, const char *what)
{
   CHECK_ID(!count || count - 1 <= UINT32_MAX - first, id, NULL,
            "%u %s from %u go past the last number of 32 bits", count, what, first);
}

/* Makes the call, and then whatever ID3D11Debug asks for. */
#define WORK(...) (NEXT(context, __VA_ARGS__), layer_follow_work(port->context))

static void WINAPI
Draw(struct d3d11_port *port, UINT count, UINT first)
{
   check_sum(ID(DEVICE_DRAW_VERTEXPOS_OVERFLOW), first, count, "vertices");
   check_draw(port->context, (struct draw){false, count, 1, first});
   WORK(Draw, count, first);
}

static void WINAPI
DrawIndexed(struct d3d11_port *port, UINT count, UINT first, INT base)
{
   check_sum(ID(DEVICE_DRAWINDEXED_INDEXPOS_OVERFLOW), first, count, "indices");
   check_draw(port->context, (struct draw){true, count, 1, first, 0, base});
   WORK(DrawIndexed, count, first, base);
}

static void WINAPI
DrawInstanced(struct d3d11_port *port, UINT count, UINT instances, UINT first, UINT first_instance)
{
   check_sum(ID(DEVICE_DRAWINSTANCED_VERTEXPOS_OVERFLOW), first, count, "vertices");
   check_sum(ID(DEVICE_DRAWINSTANCED_INSTANCEPOS_OVERFLOW), first_instance, instances, "instances");
   check_draw(port->context, (struct draw){false, count, instances, first, first_instance});
   if (d3d11_is_level_9(port->device))
      layer_suspect(ID(DRAWINSTANCED_NOT_SUPPORTED));
   WORK(DrawInstanced, count, instances, first, first_instance);
}

static void WINAPI
DrawIndexedInstanced(struct d3d11_port *port, UINT count, UINT instances, UINT first, INT base,
                     UINT first_instance)
{
   check_sum(ID(DEVICE_DRAWINDEXEDINSTANCED_INDEXPOS_OVERFLOW), first, count, "indices");
   check_sum(ID(DEVICE_DRAWINDEXEDINSTANCED_INSTANCEPOS_OVERFLOW), first_instance, instances,
             "instances");
   check_draw(port->context, (struct draw){true, count, instances, first, first_instance, base});
   if (port->device->level < D3D_FEATURE_LEVEL_9_3)
      layer_suspect(ID(DRAWINDEXEDINSTANCED_NOT_SUPPORTED_BELOW_9_3));
   WORK(DrawIndexedInstanced, count, instances, first, base, first_instance);
}

static void WINAPI
DrawAuto(struct d3d11_port *port)
{
   check_draw(port->context, (struct draw){0});
   WORK(DrawAuto);
}

#define INDIRECT_IDS(work)                                                  \
   ((const enum layer_id[]){ID(DEVICE_##work##INDIRECT_INVALID_ARG_BUFFER), \
                            ID(DEVICE_##work##INDIRECT_OFFSET_UNALIGNED),   \
                            ID(DEVICE_##work##INDIRECT_OFFSET_OVERFLOW),    \
                            ID(DEVICE_##work##_BOUND_RESOURCE_MAPPED)})

static void
check_arguments(const struct d3d11_port *port, const void *face, UINT offset_B, UINT words,
                const enum layer_id ids[4])
{
   const struct d3d11_resource *buffer = layer_required(port, face, 1);

   if (!buffer)
      return;
   CHECK_ID(buffer->desc.misc & D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS, ids[0], buffer,
            "it holds the arguments, and so needs D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS");
   CHECK_ID(offset_B % 4 == 0, ids[1], buffer, "offset %u is not a multiple of 4", offset_B);
   CHECK_ID((uint64_t)offset_B + 4ull * words <= buffer->desc.width, ids[2], buffer,
            "it has %u bytes, too few for %u arguments at offset %u", buffer->desc.width, words,
            offset_B);
   CHECK_ID(!layer_is_mapped(port->context, buffer, 0), ids[3], buffer,
            "it holds the arguments, and is still mapped. Call Unmap first");
   layer_use_resource(port->context, buffer, 0);
}

static void WINAPI
DrawInstancedIndirect(struct d3d11_port *port, void *buffer, UINT offset_B)
{
   check_arguments(port, buffer, offset_B, 4, INDIRECT_IDS(DRAW));
   check_draw(port->context, (struct draw){0});
   WORK(DrawInstancedIndirect, buffer, offset_B);
}

static void WINAPI
DrawIndexedInstancedIndirect(struct d3d11_port *port, void *buffer, UINT offset_B)
{
   check_arguments(port, buffer, offset_B, 5, INDIRECT_IDS(DRAW));
   check_draw(port->context, (struct draw){.is_indexed = true});
   WORK(DrawIndexedInstancedIndirect, buffer, offset_B);
}

static void WINAPI
Dispatch(struct d3d11_port *port, UINT x, UINT y, UINT z)
{
   const UINT most = D3D11_CS_DISPATCH_MAX_THREAD_GROUPS_PER_DIMENSION;
   const UINT most_z = port->device->level >= D3D_FEATURE_LEVEL_11_0 ? most : 1;

   if (CHECK(!d3d11_is_level_9(port->device), DEVICE_DISPATCH_UNSUPPORTED, NULL,
             "compute shaders need feature level 10_0")) {
      CHECK(x <= most && y <= most && z <= most_z, DEVICE_DISPATCH_THREADGROUPCOUNT_OVERFLOW, NULL,
            "%ux%ux%u groups exceed the feature level's %ux%ux%u", x, y, z, most, most, most_z);
      CHECK(x && y && z, DEVICE_DISPATCH_THREADGROUPCOUNT_ZERO, NULL,
            "%ux%ux%u groups are none, so nothing runs. An unused dimension is 1", x, y, z);
      layer_validate_dispatch(port->context);
   }
   WORK(Dispatch, x, y, z);
}

static void WINAPI
DispatchIndirect(struct d3d11_port *port, void *buffer, UINT offset_B)
{
   if (CHECK(port->device->level >= D3D_FEATURE_LEVEL_11_0, DEVICE_DISPATCHINDIRECT_UNSUPPORTED,
             NULL, "this call needs feature level 11_0")) {
      check_arguments(port, buffer, offset_B, 3, INDIRECT_IDS(DISPATCH));
      layer_validate_dispatch(port->context);
   }
   WORK(DispatchIndirect, buffer, offset_B);
}

void
layer_add_draw_checks(struct d3d11_methods *checks)
{
   BOTH(context, Draw);
   BOTH(context, DrawIndexed);
   BOTH(context, DrawInstanced);
   BOTH(context, DrawIndexedInstanced);
   BOTH(context, DrawAuto);
   ADD(context, DrawInstancedIndirect);
   ADD(context, DrawIndexedInstancedIndirect);
   ADD(context, Dispatch);
   ADD(context, DispatchIndirect);
}
