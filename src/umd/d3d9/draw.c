/* SPDX-License-Identifier: MIT */

#include "umd/d3d9/emit.h"
#include "umd/d3d9/input.h"
#include "umd/d3d9/resource.h"

static const struct primitive_type {
   enum mesa_prim mode, reduced;
   uint8_t vertices_each, vertices_extra;
} primitive_types[] = {
   [D3DPT_POINTLIST] = {MESA_PRIM_POINTS, MESA_PRIM_POINTS, 1, 0},
   [D3DPT_LINELIST] = {MESA_PRIM_LINES, MESA_PRIM_LINES, 2, 0},
   [D3DPT_LINESTRIP] = {MESA_PRIM_LINE_STRIP, MESA_PRIM_LINES, 1, 1},
   [D3DPT_TRIANGLELIST] = {MESA_PRIM_TRIANGLES, MESA_PRIM_TRIANGLES, 3, 0},
   [D3DPT_TRIANGLESTRIP] = {MESA_PRIM_TRIANGLE_STRIP, MESA_PRIM_TRIANGLES, 1, 2},
   [D3DPT_TRIANGLEFAN] = {MESA_PRIM_TRIANGLE_FAN, MESA_PRIM_TRIANGLES, 1, 2},
};

/* What changes without a setter knowing. */
static void
notice_changes(struct d3d9_device *device, enum mesa_prim primitive)
{
   const bool fills_points = device->state.render[D3DDDIRS_FILLMODE] == D3DFILL_POINT;

   /* Captured vertices are not rasterized, so a point size must not affect their positions. */
   const bool points = !device->captured && (primitive == MESA_PRIM_POINTS ||
                                             (primitive == MESA_PRIM_TRIANGLES && fills_points));

   if (d3d9_update(&device->primitive, &primitive, sizeof(primitive)))
      device->dirty |= D3D9_DIRTY_VIEWPORT | D3D9_DIRTY_VERTEX_KEY;
   if (d3d9_update(&device->state.points, &points, sizeof(points)))
      device->dirty |= D3D9_DIRTY_KEYS | D3D9_DIRTY_RASTERIZER;

   if (d3d9_update(&device->renames, &device->context.renames, sizeof(device->renames))) {
      device->vertex.views_dirty = device->pixel.views_dirty = ~0u;
      device->framebuffer.changed = true;
      device->dirty |= D3D9_DIRTY_FRAMEBUFFER;
   }
}

/* A step may dirty later ones. One that fails stays dirty, so the next draw tries it again. */
static HRESULT
emit_state(struct d3d9_device *device)
{
   static const struct {
      uint32_t dirty;
      HRESULT (*emit)(struct d3d9_device *device);
   } steps[] = {
      {D3D9_DIRTY_FRAMEBUFFER, d3d9_emit_framebuffer},
      {D3D9_DIRTY_KEYS, d3d9_emit_shaders},
      {D3D9_DIRTY_RASTERIZER, d3d9_emit_rasterizer},
      {D3D9_DIRTY_DEPTH_STENCIL, d3d9_emit_depth_stencil},
      {D3D9_DIRTY_BLEND, d3d9_emit_blend},
      {D3D9_DIRTY_VERTEX_ELEMENTS, d3d9_emit_vertex_elements},
   };
   HRESULT result;

   for (unsigned i = 0; i < ARRAY_SIZE(steps); i++) {
      result = device->dirty & steps[i].dirty ? steps[i].emit(device) : S_OK;
      if (FAILED(result))
         return result;
   }
   if (device->dirty & D3D9_DIRTY_VIEWPORT)
      d3d9_emit_viewport(device);
   if (!d3d9_emit_constants(device))
      return d3d9_out_of_memory(device, "the constants");

   result = d3d9_emit_textures(device, &device->vertex);
   return FAILED(result) ? result : d3d9_emit_textures(device, &device->pixel);
}

static HRESULT
check_indices(const struct d3d9_device *device, const struct d3d9_draw *draw, unsigned count)
{
   const struct d3d9_indices *indices = draw->indices;
   const uint64_t end_B = ((uint64_t)draw->first_index + count) * indices->size_B;

   if (!indices->buffer && !indices->user_memory)
      return d3d9_invalid(device, "an indexed draw needs indices");
   if (!indices->buffer && end_B > INT32_MAX) {
      return d3d9_invalid(device, "%u indices from %u end beyond 2 GiB of user memory", count,
                          draw->first_index);
   }
   return S_OK;
}

static HRESULT
describe_indices(const struct d3d9_device *device, const struct d3d9_draw *draw,
                 struct pipe_draw_info *info, struct pipe_draw_start_count_bias *range)
{
   const struct d3d9_indices *indices = draw->indices;

   info->instance_count = device->streams_instanced ? d3d9_instance_count(device) : 1;
   if ((uint64_t)info->instance_count * draw->primitive_count > D3D9_MAX_PRIMITIVES_IN_ALL) {
      return d3d9_invalid(device, "%u instances of %u primitives are more than %u in all",
                          info->instance_count, draw->primitive_count, D3D9_MAX_PRIMITIVES_IN_ALL);
   }

   info->index_size = indices->size_B;
   info->max_index = ~0u;
   info->has_user_indices = !indices->buffer;
   if (indices->buffer)
      info->index.resource = indices->buffer->storage.pipe;
   else
      info->index.user = indices->user_memory;

   /* Indices past a buffer's end read as 0. */
   range->start =
      indices->buffer ? MIN2(draw->first_index, indices->buffer->desc.width0) : draw->first_index;
   range->index_bias = draw->base_vertex;
   return S_OK;
}

static HRESULT
draw_range(struct d3d9_device *device, const struct pipe_draw_info *info,
           const struct pipe_draw_start_count_bias *range, bool last_pixel)
{
   struct error error;

   if (d3d9_update(&device->last_pixel, &last_pixel, sizeof(last_pixel))) {
      device->dirty |= D3D9_DIRTY_RASTERIZER;
      if (FAILED(d3d9_emit_rasterizer(device)))
         return E_OUTOFMEMORY;
   }
   device->context.pipe->draw_vbo(device->context.pipe, info, 0, NULL, range, 1);
   return umd_context_check(&device->context, &error)
             ? S_OK
             : d3d9_fail(device, E_OUTOFMEMORY, "%s", error.message);
}

/* Only a strip's final line has a last pixel, or else every joint would be drawn twice. */
static HRESULT
draw_primitives(struct d3d9_device *device, const struct pipe_draw_info *info,
                struct pipe_draw_start_count_bias range)
{
   const bool last_pixel =
      device->primitive == MESA_PRIM_LINES && device->state.render[D3DDDIRS_LASTPIXEL];

   if (last_pixel && info->mode == MESA_PRIM_LINE_STRIP && range.count > 2) {
      range.count--;
      if (FAILED(draw_range(device, info, &range, false)))
         return E_OUTOFMEMORY;
      range.start += range.count - 1;
      range.count = 2;
   }
   return draw_range(device, info, &range, last_pixel);
}

/* For what is derived from a target, and may be sampled while that is still bound. */
static void
note_writes(struct d3d9_device *device)
{
   const uint32_t *render = device->state.render;

   if (device->depth_stencil.resource && render[D3DDDIRS_ZENABLE] && render[D3DDDIRS_ZWRITEENABLE])
      device->depth_stencil.resource->snapshot_is_current = false;

   for (unsigned i = 0; i < D3D9_MAX_RENDER_TARGETS; i++) {
      struct d3d9_resource *target = device->targets[i].resource;

      if (target && target->flags.AutogenMipmap)
         d3d9_resource_written(device, target);
   }
}

const char *
d3d9_draw_name(const struct d3d9_device *device, const struct d3d9_draw *draw)
{
   if (device->captured)
      return "ProcessVertices";
   if (device->streams_in_user_memory)
      return draw->indices ? "DrawIndexedPrimitiveUP" : "DrawPrimitiveUP";
   return draw->indices ? "DrawIndexedPrimitive" : "DrawPrimitive";
}

static HRESULT
submit(struct d3d9_device *device, const struct primitive_type *type, struct d3d9_draw *draw)
{
   const uint32_t *render = device->state.render;
   struct pipe_draw_info info = {.mode = type->mode, .instance_count = 1};
   struct pipe_draw_start_count_bias range = {
      .start = draw->first_vertex,
      .count = draw->primitive_count * type->vertices_each + type->vertices_extra,
   };

   if (!draw->indices)
      draw->vertex_count = range.count;
   else if (FAILED(check_indices(device, draw, range.count)))
      return E_INVALIDARG;

   if (unlikely(render[D3DDDIRS_PATCHSEGMENTS] | render[D3DDDIRS_ENABLEADAPTIVETESSELLATION]) &&
       d3d9_draws_npatches(device, draw))
      return d3d9_draw_npatches(device, draw);

   notice_changes(device, type->reduced);
   if (unlikely(device->context.strict))
      strict_name_call(device->context.strict, d3d9_draw_name(device, draw));

   HRESULT result = emit_state(device);
   if (SUCCEEDED(result) && draw->indices)
      result = describe_indices(device, draw, &info, &range);
   if (FAILED(result))
      return result;

   if (device->streams_in_user_memory || draw->stream_0_offset_B) {
      if (draw->indices)
         range.index_bias = (int)(draw->base_vertex - draw->first_vertex);
      else
         range.start = 0;
      result = d3d9_emit_vertex_buffers(device, draw);
   } else if (device->dirty & D3D9_DIRTY_VERTEX_BUFFERS) {
      result = d3d9_emit_vertex_buffers(device, NULL);
   }

   if (SUCCEEDED(result))
      result = draw_primitives(device, &info, range);
   note_writes(device);
   return FAILED(result) ? result : d3d9_removal_status(device);
}

HRESULT
d3d9_draw(struct d3d9_device *device, struct d3d9_draw *draw)
{
   femode_t mode;

   if ((unsigned)draw->type - 1 >= ARRAY_SIZE(primitive_types) - 1)
      return d3d9_invalid(device, "there is no primitive type %u", draw->type);
   if (draw->primitive_count > D3D9_MAX_PRIMITIVES) {
      return d3d9_invalid(device, "a draw has at most %d primitives, not %u", D3D9_MAX_PRIMITIVES,
                          draw->primitive_count);
   }
   if (!device->declaration)
      return d3d9_invalid(device, "a draw needs a vertex declaration");
   if (FAILED(d3d9_removal_status(device)))
      return D3DDDIERR_DEVICEREMOVED;
   if (!draw->primitive_count)
      return S_OK;

   umd_float_mode_enter(&mode);
   const HRESULT result = submit(device, &primitive_types[draw->type], draw);
   umd_float_mode_leave(&mode);
   return result;
}

/* Edge flags come only from a runtime that clips for the driver, which these caps never ask for. */
static HRESULT
draw_primitive(HANDLE hDevice, const D3DDDIARG_DRAWPRIMITIVE *args, const UINT *edge_flags)
{
   struct d3d9_draw draw = {args->PrimitiveType, args->PrimitiveCount, args->VStart};

   return d3d9_draw(hDevice, &draw);
}

static HRESULT
draw_primitive_2(HANDLE hDevice, const D3DDDIARG_DRAWPRIMITIVE2 *args)
{
   struct d3d9_draw draw = {args->PrimitiveType, args->PrimitiveCount,
                            .stream_0_offset_B = args->FirstVertexOffset};

   return d3d9_draw(hDevice, &draw);
}

static HRESULT
draw_indexed_primitive(HANDLE hDevice, const D3DDDIARG_DRAWINDEXEDPRIMITIVE *args)
{
   struct d3d9_device *device = hDevice;
   struct d3d9_draw draw = {
      .type = args->PrimitiveType,
      .primitive_count = args->PrimitiveCount,
      .first_vertex = (int64_t)args->BaseVertexIndex + args->MinIndex,
      .vertex_count = args->NumVertices,
      .indices = &device->indices,
      .first_index = args->StartIndex,
      .base_vertex = args->BaseVertexIndex,
   };

   return d3d9_draw(device, &draw);
}

static HRESULT
draw_indexed_primitive_2(HANDLE hDevice, const D3DDDIARG_DRAWINDEXEDPRIMITIVE2 *args,
                         UINT index_size_B, const VOID *memory, const UINT *edge_flags)
{
   if (FAILED(d3d9_check_index_size(hDevice, index_size_B)))
      return E_INVALIDARG;
   if (args->StartIndexOffset % index_size_B)
      return d3d9_invalid(hDevice, "offset %u splits an index", args->StartIndexOffset);

   const struct d3d9_indices indices = {.user_memory = memory, .size_B = index_size_B};
   struct d3d9_draw draw = {
      .type = args->PrimitiveType,
      .primitive_count = args->PrimitiveCount,
      .first_vertex = args->MinIndex,
      .vertex_count = args->NumVertices,
      .stream_0_offset_B = args->BaseVertexOffset,
      .indices = &indices,
      .first_index = args->StartIndexOffset / index_size_B,
   };

   return d3d9_draw(hDevice, &draw);
}

void
d3d9_draw_init_funcs(D3DDDI_DEVICEFUNCS *funcs)
{
   funcs->pfnDrawPrimitive = draw_primitive;
   funcs->pfnDrawPrimitive2 = draw_primitive_2;
   funcs->pfnDrawIndexedPrimitive = draw_indexed_primitive;
   funcs->pfnDrawIndexedPrimitive2 = draw_indexed_primitive_2;
}
