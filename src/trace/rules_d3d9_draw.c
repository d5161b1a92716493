/* SPDX-License-Identifier: MIT */

/* Direct3D 9's draws, and what is bound for them. */

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#include "ddi_schema.h"
#include "trace/rules.h"
#include "util/macros.h"

/* Binding user memory records none of it: each draw brings the part that it reads. */
bool
memory_d3d9_user_vertices(struct session *session, void *owner, void *outer, struct region *region,
                          struct error *error)
{
   *region = region_of_bytes(0);
   return true;
}

bool
memory_d3d9_user_indices(struct session *session, void *owner, void *outer, struct region *region,
                         struct error *error)
{
   return memory_d3d9_user_vertices(session, owner, outer, region, error);
}

/* Addresses only: pages come as the trace fills them. */
static bool
reserve(struct session *session, UINT index, const void **memory, struct error *error)
{
   struct user_slot *slot = &session->target->device->user[index];

   if (*memory && !slot->reserved) {
      void *reserved = mmap(NULL, USER_MEMORY_B, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

      if (reserved == MAP_FAILED)
         return error_set(error, "user memory: %s", strerror(errno));
      slot->reserved = reserved;
   }
   if (*memory)
      *memory = slot->reserved;
   return true;
}

static bool
bind_resource(struct session *session, UINT slot, HANDLE handle)
{
   const struct object *resource = handle ? session_find(session, handle) : NULL;
   struct device_state *device = session->target->device;

   device->bound_ids[slot] = resource ? resource->id : 0;
   device->bound_slots &= ~BITFIELD64_BIT(slot);
   device->bound_slots |= resource ? BITFIELD64_BIT(slot) : 0;
   return true;
}

static bool
track_texture(struct session *session, void *arguments)
{
   const struct PFND3DDDI_SETTEXTURE_arguments *call = arguments;
   const UINT sampler =
      call->Stage < D3DDMAPSAMPLER ? call->Stage : call->Stage - D3DDMAPSAMPLER + 16;

   return sampler >= BOUND_SLOTS - USER_SLOTS ||
          bind_resource(session, USER_SLOTS + sampler, call->hTexture);
}

static bool
bind_slot(struct session *session, UINT index, const void *memory, UINT stride_B)
{
   session->target->device->user[index].memory = memory;
   session->target->device->user[index].stride_B = stride_B;
   return bind_resource(session, index, NULL);
}

static bool
prepare_user_stream(struct session *session, void *arguments, struct error *error)
{
   struct PFND3DDDI_SETSTREAMSOURCEUM_arguments *call = arguments;

   if (call->pData->Stream >= USER_SLOT_INDICES)
      return error_set(error, "there is no stream %u", call->pData->Stream);
   return reserve(session, call->pData->Stream, &call->pUMBuffer, error);
}

static bool
track_user_stream(struct session *session, void *arguments)
{
   const struct PFND3DDDI_SETSTREAMSOURCEUM_arguments *call = arguments;

   return call->pData->Stream >= USER_SLOT_INDICES ||
          bind_slot(session, call->pData->Stream, call->pUMBuffer, call->pData->Stride);
}

static bool
track_stream(struct session *session, void *arguments)
{
   const D3DDDIARG_SETSTREAMSOURCE *data =
      ((struct PFND3DDDI_SETSTREAMSOURCE_arguments *)arguments)->pData;

   return data->Stream >= USER_SLOT_INDICES ||
          (bind_slot(session, data->Stream, NULL, 0) &&
           bind_resource(session, data->Stream, data->hVertexBuffer));
}

static bool
prepare_user_indices(struct session *session, void *arguments, struct error *error)
{
   return reserve(session, USER_SLOT_INDICES,
                  &((struct PFND3DDDI_SETINDICESUM_arguments *)arguments)->pUMBuffer, error);
}

static bool
track_user_indices(struct session *session, void *arguments)
{
   const struct PFND3DDDI_SETINDICESUM_arguments *call = arguments;

   return bind_slot(session, USER_SLOT_INDICES, call->pUMBuffer, call->IndexSize);
}

static bool
track_indices(struct session *session, void *arguments)
{
   return bind_slot(session, USER_SLOT_INDICES, NULL, 0) &&
          bind_resource(session, USER_SLOT_INDICES,
                        ((struct PFND3DDDI_SETINDICES_arguments *)arguments)->pData->hIndexBuffer);
}

static bool
track_declaration(struct session *session, void *arguments)
{
   const struct PFND3DDDI_CREATEVERTEXSHADERDECL_arguments *call = arguments;

   for (UINT i = 0; i < call->pData->NumVertexElements; i++) {
      if (call->pVertexElements[i].Stream < USER_SLOT_INDICES)
         session->created->streams_read |= 1u << call->pVertexElements[i].Stream;
   }
   return true;
}

static bool
track_set_declaration(struct session *session, void *arguments)
{
   const struct object *declaration = session_find(
      session, ((struct PFND3DDDI_SETVERTEXSHADERDECL_arguments *)arguments)->hShaderHandle);

   session->target->device->streams_read = declaration ? declaration->streams_read : 0;
   return true;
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
slot_ranges(const struct session *session, uint32_t slots, int64_t first, uint64_t count,
            struct user_range *ranges)
{
   const struct device_state *device = session->target->device;

   for (unsigned i = 0; i < USER_SLOTS; i++) {
      struct user_range *range = &ranges[i];

      if ((slots & 1u << i) && device->user[i].memory &&
          (__builtin_mul_overflow(first, device->user[i].stride_B, &range->offset_B) ||
           __builtin_mul_overflow(count, device->user[i].stride_B, &range->size_B) ||
           range->offset_B > UINT32_MAX))
         *range = (struct user_range){.size_B = UINT64_MAX};
   }
}

static void
vertex_ranges(const struct session *session, int64_t first, uint64_t count,
              int64_t stream_0_offset_B, struct user_range *ranges)
{
   slot_ranges(session, session->target->device->streams_read, first, count, ranges);
   if (ranges[0].size_B)
      ranges[0].offset_B = (int64_t)((uint64_t)ranges[0].offset_B + stream_0_offset_B);
}

static void
draw_ranges(struct session *session, void *arguments, struct user_range ranges[USER_SLOTS])
{
   const D3DDDIARG_DRAWPRIMITIVE *draw =
      ((struct PFND3DDDI_DRAWPRIMITIVE_arguments *)arguments)->pData;

   vertex_ranges(session, draw->VStart, vertices_of(draw->PrimitiveType, draw->PrimitiveCount), 0,
                 ranges);
}

static void
draw_2_ranges(struct session *session, void *arguments, struct user_range ranges[USER_SLOTS])
{
   const D3DDDIARG_DRAWPRIMITIVE2 *draw =
      ((struct PFND3DDDI_DRAWPRIMITIVE2_arguments *)arguments)->pData;

   vertex_ranges(session, 0, vertices_of(draw->PrimitiveType, draw->PrimitiveCount),
                 draw->FirstVertexOffset, ranges);
}

static void
indexed_ranges(struct session *session, void *arguments, struct user_range ranges[USER_SLOTS])
{
   const D3DDDIARG_DRAWINDEXEDPRIMITIVE *draw =
      ((struct PFND3DDDI_DRAWINDEXEDPRIMITIVE_arguments *)arguments)->pData;

   if (!draw->PrimitiveCount)
      return;
   vertex_ranges(session, (int64_t)draw->BaseVertexIndex + draw->MinIndex, draw->NumVertices, 0,
                 ranges);
   slot_ranges(session, 1u << USER_SLOT_INDICES, draw->StartIndex,
               vertices_of(draw->PrimitiveType, draw->PrimitiveCount), ranges);
}

static void
indexed_2_ranges(struct session *session, void *arguments, struct user_range ranges[USER_SLOTS])
{
   const D3DDDIARG_DRAWINDEXEDPRIMITIVE2 *draw =
      ((struct PFND3DDDI_DRAWINDEXEDPRIMITIVE2_arguments *)arguments)->pData;

   if (draw->PrimitiveCount)
      vertex_ranges(session, draw->MinIndex, draw->NumVertices, draw->BaseVertexOffset, ranges);
}

bool
memory_d3d9_draw_indices(struct session *session, void *owner, void *outer, struct region *region,
                         struct error *error)
{
   const struct PFND3DDDI_DRAWINDEXEDPRIMITIVE2_arguments *call = owner;
   uint64_t count = vertices_of(call->pData->PrimitiveType, call->pData->PrimitiveCount);

   *region = region_of_bytes(call->pData->StartIndexOffset + count * call->dwIndicesSize);
   return true;
}

static bool
track_target(struct session *session, void *arguments)
{
   const D3DDDIARG_SETRENDERTARGET *data =
      ((struct PFND3DDDI_SETRENDERTARGET_arguments *)arguments)->pData;
   const struct object *resource = session_find(session, data->hRenderTarget);

   /* The format that stands for no target has no size. */
   if (data->RenderTargetIndex == 0) {
      session->target->device->colour = (struct target){
         resource && resource->shape.block.size_B ? resource->id : 0, data->SubResourceIndex};
   }
   return true;
}

static bool
track_depth(struct session *session, void *arguments)
{
   const struct object *resource = session_find(
      session, ((struct PFND3DDDI_SETDEPTHSTENCIL_arguments *)arguments)->pData->hZBuffer);

   session->target->device->depth = (struct target){resource ? resource->id : 0};
   return true;
}

static HRESULT
present(struct session *session, void *resource, UINT subresource)
{
   D3DDDIARG_PRESENT data = {resource, subresource, .Flags.Blt = 1};

   data.Flags.Value |= WEFT_PRESENT_ANY_FORMAT;
   return rule_call_present(
      session, &(struct PFND3DDDI_PRESENT_arguments){session->target->key.handle, &data});
}

const struct rule rules_d3d9_draw[] = {
   {"d3d9.SetTexture", .keeps_contents = true, .samples = true, .track = track_texture},
   {"d3d9.SetStreamSourceUm", .prepare = prepare_user_stream, .track = track_user_stream},
   {"d3d9.SetStreamSource", .keeps_contents = true, .track = track_stream},
   {"d3d9.SetIndicesUm", .prepare = prepare_user_indices, .track = track_user_indices},
   {"d3d9.SetIndices", .keeps_contents = true, .track = track_indices},
   {"d3d9.CreateVertexShaderDecl", .track = track_declaration},
   {"d3d9.SetVertexShaderDecl", .track = track_set_declaration},
   {"d3d9.SetRenderTarget", .track = track_target},
   {"d3d9.SetDepthStencil", .track = track_depth},
   {"d3d9.DrawPrimitive", RULE_DRAW, .user_ranges = draw_ranges, .present = present},
   {"d3d9.DrawPrimitive2", RULE_DRAW, .user_ranges = draw_2_ranges, .present = present},
   {"d3d9.DrawIndexedPrimitive", RULE_DRAW, .user_ranges = indexed_ranges, .present = present},
   {"d3d9.DrawIndexedPrimitive2", RULE_DRAW, .user_ranges = indexed_2_ranges, .present = present},
   {0},
};
