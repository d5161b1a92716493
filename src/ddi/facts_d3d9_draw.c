/* SPDX-License-Identifier: MIT */

/* What Direct3D 9's draws read of the program's own memory. */

#include "ddi/facts.h"
#include "ddi_schema.h"
#include "format/patch.h"

/* Binding user memory records none of it: each draw brings the part that it reads. */
bool
memory_d3d9_user_vertices(struct scope *scope, void *owner, void *outer, struct region *region,
                          struct error *error)
{
   *region = region_of_bytes(0);
   return true;
}

bool
memory_d3d9_user_indices(struct scope *scope, void *owner, void *outer, struct region *region,
                         struct error *error)
{
   return memory_d3d9_user_vertices(scope, owner, outer, region, error);
}

static void
bind_slot(struct scope *scope, UINT index, const void *memory, UINT stride_B)
{
   struct user_memory *user = scope->user_memory(scope);

   user->slots[index] = (struct user_slot){memory, stride_B};
   user->bound_slots = (user->bound_slots & ~(1u << index)) | (memory ? 1u << index : 0);
}

static void
note_user_stream(struct scope *scope, const void *arguments, struct facts *created)
{
   const struct PFND3DDDI_SETSTREAMSOURCEUM_arguments *call = arguments;

   if (call->pData->Stream < USER_SLOT_INDICES)
      bind_slot(scope, call->pData->Stream, call->pUMBuffer, call->pData->Stride);
}

static void
note_stream(struct scope *scope, const void *arguments, struct facts *created)
{
   const struct PFND3DDDI_SETSTREAMSOURCE_arguments *call = arguments;

   if (call->pData->Stream < USER_SLOT_INDICES)
      bind_slot(scope, call->pData->Stream, NULL, 0);
}

static void
note_user_indices(struct scope *scope, const void *arguments, struct facts *created)
{
   const struct PFND3DDDI_SETINDICESUM_arguments *call = arguments;

   bind_slot(scope, USER_SLOT_INDICES, call->pUMBuffer, call->IndexSize);
}

static void
note_indices(struct scope *scope, const void *arguments, struct facts *created)
{
   bind_slot(scope, USER_SLOT_INDICES, NULL, 0);
}

static void
note_declaration(struct scope *scope, const void *arguments, struct facts *created)
{
   const struct PFND3DDDI_CREATEVERTEXSHADERDECL_arguments *call = arguments;

   for (UINT i = 0; i < call->pData->NumVertexElements; i++) {
      if (call->pVertexElements[i].Stream < USER_SLOT_INDICES)
         created->streams_read |= 1u << call->pVertexElements[i].Stream;
   }
}

static void
note_set_declaration(struct scope *scope, const void *arguments, struct facts *created)
{
   const struct facts *declaration = scope->find(
      scope, ((const struct PFND3DDDI_SETVERTEXSHADERDECL_arguments *)arguments)->hShaderHandle);

   scope->user_memory(scope)->streams_read = declaration ? declaration->streams_read : 0;
}

static uint64_t
vertices_of(D3DPRIMITIVETYPE type, uint64_t primitives)
{
   switch (primitives ? type : D3DPT_POINTLIST) {
   case D3DPT_POINTLIST:
      return primitives;
   case D3DPT_LINELIST:
      return primitives * 2;
   case D3DPT_LINESTRIP:
      return primitives + 1;
   case D3DPT_TRIANGLELIST:
      return primitives * 3;
   default:
      return primitives + 2;
   }
}

/* A stream that the declaration does not name may point to memory that is gone. */
static void
slot_ranges(const struct user_memory *user, uint32_t slots, int64_t first, uint64_t count,
            struct user_range *ranges)
{
   for (unsigned i = 0; i < USER_SLOTS; i++) {
      struct user_range *range = &ranges[i];

      if ((slots & 1u << i) && user->slots[i].memory &&
          (__builtin_mul_overflow(first, user->slots[i].stride_B, &range->offset_B) ||
           __builtin_mul_overflow(count, user->slots[i].stride_B, &range->size_B) ||
           range->offset_B > UINT32_MAX))
         *range = (struct user_range){.size_B = UINT64_MAX};
   }
}

static void
vertex_ranges(const struct user_memory *user, int64_t first, uint64_t count,
              int64_t stream_0_offset_B, struct user_range *ranges)
{
   slot_ranges(user, user->streams_read, first, count, ranges);
   if (ranges[0].size_B)
      ranges[0].offset_B = (int64_t)((uint64_t)ranges[0].offset_B + stream_0_offset_B);
}

static void
draw_ranges(const struct user_memory *user, const void *arguments,
            struct user_range ranges[USER_SLOTS])
{
   const D3DDDIARG_DRAWPRIMITIVE *draw =
      ((const struct PFND3DDDI_DRAWPRIMITIVE_arguments *)arguments)->pData;

   vertex_ranges(user, draw->VStart, vertices_of(draw->PrimitiveType, draw->PrimitiveCount), 0,
                 ranges);
}

static void
draw_2_ranges(const struct user_memory *user, const void *arguments,
              struct user_range ranges[USER_SLOTS])
{
   const D3DDDIARG_DRAWPRIMITIVE2 *draw =
      ((const struct PFND3DDDI_DRAWPRIMITIVE2_arguments *)arguments)->pData;

   vertex_ranges(user, 0, vertices_of(draw->PrimitiveType, draw->PrimitiveCount),
                 draw->FirstVertexOffset, ranges);
}

static void
indexed_ranges(const struct user_memory *user, const void *arguments,
               struct user_range ranges[USER_SLOTS])
{
   const D3DDDIARG_DRAWINDEXEDPRIMITIVE *draw =
      ((const struct PFND3DDDI_DRAWINDEXEDPRIMITIVE_arguments *)arguments)->pData;

   if (!draw->PrimitiveCount)
      return;
   vertex_ranges(user, (int64_t)draw->BaseVertexIndex + draw->MinIndex, draw->NumVertices, 0,
                 ranges);
   slot_ranges(user, 1u << USER_SLOT_INDICES, draw->StartIndex,
               vertices_of(draw->PrimitiveType, draw->PrimitiveCount), ranges);
}

static void
indexed_2_ranges(const struct user_memory *user, const void *arguments,
                 struct user_range ranges[USER_SLOTS])
{
   const D3DDDIARG_DRAWINDEXEDPRIMITIVE2 *draw =
      ((const struct PFND3DDDI_DRAWINDEXEDPRIMITIVE2_arguments *)arguments)->pData;

   if (draw->PrimitiveCount)
      vertex_ranges(user, draw->MinIndex, draw->NumVertices, draw->BaseVertexOffset, ranges);
}

/* A patch that is faulty reads nothing, and neither does one that the driver has kept. */
static void
patch_ranges(const struct user_memory *user, struct patch_shape shape, struct user_range *ranges)
{
   if (!patch_shape_fault(&shape))
      vertex_ranges(user, (int64_t)shape.first, patch_shape_extent(&shape), 0, ranges);
}

static void
rectangle_ranges(const struct user_memory *user, const void *arguments,
                 struct user_range ranges[USER_SLOTS])
{
   const struct PFND3DDDI_DRAWRECTPATCH_arguments *call = arguments;

   if (call->pInfo)
      patch_ranges(user, patch_shape_of_rectangle(call->pInfo), ranges);
}

static void
triangle_ranges(const struct user_memory *user, const void *arguments,
                struct user_range ranges[USER_SLOTS])
{
   const struct PFND3DDDI_DRAWTRIPATCH_arguments *call = arguments;

   if (call->pInfo)
      patch_ranges(user, patch_shape_of_triangle(call->pInfo), ranges);
}

static void
process_ranges(const struct user_memory *user, const void *arguments,
               struct user_range ranges[USER_SLOTS])
{
   const WEFT9_VERTICES *vertices =
      ((const struct PFNWEFT9_PROCESSVERTICES_arguments *)arguments)->pData;

   vertex_ranges(user, vertices->First, vertices->Count, 0, ranges);
}

bool
memory_d3d9_draw_indices(struct scope *scope, void *owner, void *outer, struct region *region,
                         struct error *error)
{
   const struct PFND3DDDI_DRAWINDEXEDPRIMITIVE2_arguments *call = owner;
   uint64_t count = vertices_of(call->pData->PrimitiveType, call->pData->PrimitiveCount);

   *region = region_of_bytes(call->pData->StartIndexOffset + count * call->dwIndicesSize);
   return true;
}

const struct facts_rule facts_d3d9_draw[] = {
   {"d3d9.SetStreamSourceUm", note_user_stream},
   {"d3d9.SetStreamSource", note_stream},
   {"d3d9.SetIndicesUm", note_user_indices},
   {"d3d9.SetIndices", note_indices},
   {"d3d9.CreateVertexShaderDecl", note_declaration},
   {"d3d9.SetVertexShaderDecl", note_set_declaration},
   {"d3d9.DrawPrimitive", .user_ranges = draw_ranges},
   {"d3d9.DrawPrimitive2", .user_ranges = draw_2_ranges},
   {"d3d9.DrawIndexedPrimitive", .user_ranges = indexed_ranges},
   {"d3d9.DrawIndexedPrimitive2", .user_ranges = indexed_2_ranges},
   {"d3d9.DrawRectPatch", .user_ranges = rectangle_ranges},
   {"d3d9.DrawTriPatch", .user_ranges = triangle_ranges},
   {"weft9.ProcessVertices", .user_ranges = process_ranges},
   {0},
};
