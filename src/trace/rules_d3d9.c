/* SPDX-License-Identifier: MIT */

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#include "ddi_schema.h"
#include "trace/contents.h"
#include "trace/rules.h"
#include "util/macros.h"

static bool
prepare_adapter(struct session *session, void *arguments, struct error *error)
{
   static const D3DDDI_ADAPTERCALLBACKS callbacks;

   ((struct OpenAdapter_arguments *)arguments)->pOpenData->pAdapterCallbacks = &callbacks;
   return true;
}

static bool
prepare_device(struct session *session, void *arguments, struct error *error)
{
   if (!rule_create_kernel(session, error))
      return false;

   const struct weft_kernel *kernel = session->created->device->kernel;

   session->created->runtime_handle = kernel->device;
   ((struct PFND3DDDI_CREATEDEVICE_arguments *)arguments)->pCreateData->pCallbacks =
      kernel->callbacks;
   return true;
}

static struct shape
surface_shape(const D3DDDIARG_CREATERESOURCE *desc, const D3DDDI_SURFACEINFO *surface)
{
   bool is_buffer = desc->Flags.VertexBuffer || desc->Flags.IndexBuffer;

   /* The list holds a texture's levels, face after face, or else a swap chain's buffers. */
   return (struct shape){
      .block = is_buffer ? block_of_buffer : block_of_d3d9(desc->Format),
      .width = surface->Width,
      .height = is_buffer ? 1 : surface->Height,
      .depth = desc->Flags.Volume && !is_buffer ? surface->Depth : 1,
      .levels = desc->Flags.CubeMap                         ? desc->SurfCount / 6
                : desc->Flags.Texture || desc->Flags.Volume ? desc->SurfCount
                                                            : 1,
      .subresources = desc->SurfCount,
      .is_buffer = is_buffer,
      .is_multisampled = desc->MultisampleType,
   };
}

static bool
prepare_resource(struct session *session, void *arguments, struct error *error)
{
   const D3DDDIARG_CREATERESOURCE *desc =
      ((struct PFND3DDDI_CREATERESOURCE_arguments *)arguments)->pResource;

   if (!desc->pSurfList)
      return error_set(error, "a resource has at least one surface");

   const struct shape shape = surface_shape(desc, desc->pSurfList);
   const double layers = shape.levels ? (double)desc->SurfCount / shape.levels : 0;

   return rule_check_memory(session, &shape, layers * (desc->MultisampleType ? 4 : 1), error);
}

static bool
track_resource(struct session *session, void *arguments)
{
   const D3DDDIARG_CREATERESOURCE *desc =
      ((struct PFND3DDDI_CREATERESOURCE_arguments *)arguments)->pResource;

   session->created->shape = surface_shape(desc, desc->pSurfList);
   if (desc->Pool != D3DDDIPOOL_SYSTEMMEM || !desc->pSurfList->pSysMem)
      return true;

   for (UINT i = 0; i < desc->SurfCount; i++) {
      const D3DDDI_SURFACEINFO *surface = &desc->pSurfList[i];
      struct region region;
      struct error ignored;

      if (!memory_d3d9_system_memory(session, (void *)surface, (void *)desc, &region, &ignored))
         continue;

      struct contents *contents =
         contents_add(session->created, i, MAPPING_RESIDENT, (void *)surface->pSysMem, &region);

      if (!contents)
         return false;
      contents->is_programs = true;
   }
   return true;
}

static bool
prepare_open(struct session *session, void *arguments, struct error *error)
{
   D3DDDIARG_OPENRESOURCE *desc = ((struct PFND3DDDI_OPENRESOURCE_arguments *)arguments)->pResource;
   struct weft_opened_resource *opened = rule_open_shared(session, error);

   if (!opened)
      return false;

   desc->NumAllocations = 1;
   desc->pOpenAllocationInfo = &opened->allocation;
   desc->hKMResource = opened->allocation.hAllocation;
   desc->pPrivateDriverData = opened->data;
   desc->PrivateDriverDataSize = opened->data_B;
   return true;
}

/* Where the chroma lies depends on the pitch, so a planar surface is taken as it is, to its end. */
static struct region
planar_region(const struct shape *shape, const struct box *box, uint64_t pitch_B)
{
   return region_of_bytes(((uint64_t)shape->height * 3 / 2 - box->top) * pitch_B - box->left);
}

bool
memory_d3d9_system_memory(struct session *session, void *owner, void *outer, struct region *region,
                          struct error *error)
{
   const D3DDDIARG_CREATERESOURCE *desc = outer;
   D3DDDI_SURFACEINFO *surface = owner;
   struct shape shape = surface_shape(desc, surface);
   struct box box = shape_whole(&shape, 0);

   if (desc->Pool != D3DDDIPOOL_SYSTEMMEM) {
      *region = region_of_bytes(0);
   } else if (shape.block.planar) {
      *region = planar_region(&shape, &box, surface->SysMemPitch);
   } else {
      *region = region_of_box(shape.block, &box, surface->SysMemPitch, surface->SysMemSlicePitch);
      region->row_pitch_argument = &surface->SysMemPitch;
      region->slice_pitch_argument = &surface->SysMemSlicePitch;
   }
   region->persistent = true;
   return shape.block.size_B || error_set(error, "the size of the format's texels is not known");
}

static bool
prepare_lock(struct session *session, void *arguments, struct error *error)
{
   /* It did not have to wait when it was captured. */
   ((struct PFND3DDDI_LOCK_arguments *)arguments)->pData->Flags.DoNotWait = 0;
   return true;
}

static struct box
locked_box(const struct shape *shape, const D3DDDIARG_LOCK *lock)
{
   struct box whole = shape_whole(shape, lock->SubResourceIndex);
   const D3DDDIBOX *box = &lock->Box;
   const RECT *area = &lock->Area;

   if (shape->is_buffer && lock->Flags.RangeValid)
      return (struct box){lock->Range.Offset, 0, 0, lock->Range.Offset + lock->Range.Size, 1, 1};
   if (!shape->is_buffer && lock->Flags.AreaValid)
      return (struct box){area->left, area->top, 0, area->right, area->bottom, whole.back};
   if (!shape->is_buffer && lock->Flags.BoxValid)
      return (struct box){box->Left, box->Top, box->Front, box->Right, box->Bottom, box->Back};
   return whole;
}

static bool
track_lock(struct session *session, void *arguments)
{
   D3DDDIARG_LOCK *lock = ((struct PFND3DDDI_LOCK_arguments *)arguments)->pData;
   struct object *resource = session_find(session, lock->hResource);
   D3DDDI_LOCKFLAGS flags = lock->Flags;

   if (!resource)
      return true;

   const struct shape *shape = &resource->shape;
   struct box box = locked_box(shape, lock);
   const struct contents *contents = contents_find(resource, lock->SubResourceIndex);
   const bool resident = shape->is_buffer || (contents && contents->kind == MAPPING_RESIDENT);
   const bool discarded = flags.Discard && !flags.ReadOnly && !resident;

   resource->is_dynamic_buffer |= shape->is_buffer && (flags.Discard || flags.NoOverwrite);

   /* Programs write outside the range that they lock, so all of a buffer is looked at. */
   if (shape->is_buffer && !contents) {
      const struct region whole = region_of_bytes(shape->width);

      if (!contents_add(resource, 0, MAPPING_RESIDENT, (char *)lock->pSurfData - box.left, &whole))
         return false;
   }

   const struct mapping mapping = {
      .resource = resource,
      .subresource = lock->SubResourceIndex,
      .kind = resident ? MAPPING_RESIDENT
              : discarded && !flags.AreaValid && !flags.BoxValid && !shape->block.planar
                 ? MAPPING_REPEATED
                 : MAPPING_PASSING,
      .memory = lock->pSurfData,
      .region = shape->block.planar
                   ? planar_region(shape, &box, lock->Pitch)
                   : region_of_box(shape->block, &box, lock->Pitch, lock->SlicePitch),
      .read = flags.ReadOnly ||
              !(shape->is_buffer || flags.WriteOnly || flags.Discard || flags.NoOverwrite),
      .written = !flags.ReadOnly,
      .discarded = discarded,
      .memory_argument = &lock->pSurfData,
   };

   return mapping_add(session, mapping);
}

static struct mapping *
find_unlocked(struct session *session, void *arguments)
{
   const D3DDDIARG_UNLOCK *unlock = ((struct PFND3DDDI_UNLOCK_arguments *)arguments)->pData;

   return unlock ? mapping_find(session, unlock->hResource, unlock->SubResourceIndex, 0) : NULL;
}

static struct source_rows
blit_rows(const void *arguments)
{
   const D3DDDIARG_BLT *blit = ((const struct PFND3DDDI_BLT_arguments *)arguments)->pData;
   const RECT *rect = &blit->SrcRect;

   return (struct source_rows){MIN2(rect->top, rect->bottom), MAX2(rect->top, rect->bottom),
                               blit->SrcSubResourceIndex};
}

static struct source_rows
texture_blit_rows(const void *arguments)
{
   const RECT *rect = &((const struct PFND3DDDI_TEXBLT_arguments *)arguments)->pData->SrcRect;

   return (struct source_rows){rect->top, rect->bottom, .of_all_levels = true};
}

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

static bool
track_query(struct session *session, void *arguments)
{
   D3DDDIQUERYTYPE type = ((struct PFND3DDDI_CREATEQUERY_arguments *)arguments)->pData->QueryType;
   bool wide = type == D3DDDIQUERYTYPE_TIMESTAMP || type == D3DDDIQUERYTYPE_TIMESTAMPFREQ;

   session->created->repeats = type == D3DDDIQUERYTYPE_EVENT || type == D3DDDIQUERYTYPE_OCCLUSION;
   session->created->result_B = wide ? sizeof(UINT64) : sizeof(UINT);
   return true;
}

bool
memory_d3d9_query_data(struct session *session, void *owner, void *outer, struct region *region,
                       struct error *error)
{
   const struct object *query = session_find(session, ((D3DDDIARG_GETQUERYDATA *)owner)->hQuery);

   *region = region_of_bytes(query ? query->result_B : 0);
   return true;
}

const struct rule rules_d3d9[] = {
   {"OpenAdapter", .prepare = prepare_adapter},
   {"d3d9.CreateDevice", .prepare = prepare_device},
   {"d3d9.@(GetCaps|GetInfo|QueryResourceResidency|ValidateDevice)", RULE_QUESTION},
   {"d3d9.CreateResource", .prepare = prepare_resource, .track = track_resource},
   {"d3d9.OpenResource", .prepare = prepare_open, .track = rule_track_opened},
   /* The runtime's ProcessVertices locks its destination, and then reads the streams. */
   {"d3d9.Lock", .keeps_contents = true, .reads_bound = true, .prepare = prepare_lock,
    .track = track_lock},
   {"d3d9.Unlock", .keeps_contents = true, .unmaps = find_unlocked},
   {"d3d9.Blt", .source_rows = blit_rows},
   {"d3d9.TexBlt", .source_rows = texture_blit_rows},
   {"d3d9.SetPriority", .keeps_contents = true},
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
   {"d3d9.Clear", .writes_views = true},
   {"d3d9.@(Flush|ResolveSharedResource)", .flushes = true},
   {"d3d9.Present", RULE_PRESENT},
   {"d3d9.CreateQuery", .track = track_query},
   {"d3d9.GetQueryData", RULE_QUERY_DATA},
   {0},
};
