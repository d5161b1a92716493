/* SPDX-License-Identifier: MIT */

/* Direct3D 9's devices, resources and queries. */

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

static bool
track_device(struct session *session, void *arguments)
{
   session->created->tables[1] =
      (struct object_table){&schema_tables[SCHEMA_TABLE_WEFT9_FUNCS], (void **)session->extension9};
   return rule_track_device(session, arguments);
}

static bool
prepare_resource(struct session *session, void *arguments, struct error *error)
{
   const D3DDDIARG_CREATERESOURCE *desc =
      ((struct PFND3DDDI_CREATERESOURCE_arguments *)arguments)->pResource;

   if (!desc->pSurfList)
      return error_set(error, "a resource has at least one surface");

   const struct shape shape = shape_of_d3d9(desc, desc->pSurfList);
   const double layers = shape.levels ? (double)desc->SurfCount / shape.levels : 0;

   return rule_check_memory(session, &shape, layers * (desc->MultisampleType ? 4 : 1), error);
}

static bool
track_resource(struct session *session, void *arguments)
{
   const D3DDDIARG_CREATERESOURCE *desc =
      ((struct PFND3DDDI_CREATERESOURCE_arguments *)arguments)->pResource;

   if (desc->Pool != D3DDDIPOOL_SYSTEMMEM || !desc->pSurfList->pSysMem)
      return true;

   for (UINT i = 0; i < desc->SurfCount; i++) {
      const D3DDDI_SURFACEINFO *surface = &desc->pSurfList[i];
      struct region region;
      struct error ignored;

      if (!memory_d3d9_system_memory(&session->scope, (void *)surface, (void *)desc, &region,
                                     &ignored))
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

static bool
prepare_lock(struct session *session, void *arguments, struct error *error)
{
   /* It did not have to wait when it was captured. */
   if (!session->is_live)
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

   const struct shape *shape = &resource->facts.shape;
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
                   ? shape_planar_region(shape, &box, lock->Pitch)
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

static bool
track_query(struct session *session, void *arguments)
{
   D3DDDIQUERYTYPE type = ((struct PFND3DDDI_CREATEQUERY_arguments *)arguments)->pData->QueryType;

   session->created->repeats = type == D3DDDIQUERYTYPE_EVENT || type == D3DDDIQUERYTYPE_OCCLUSION;
   return true;
}

const struct rule rules_d3d9[] = {
   {"OpenAdapter", .prepare = prepare_adapter},
   {"d3d9.CreateDevice", .prepare = prepare_device, .track = track_device},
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
   {"d3d9.Clear", .writes_views = true},
   {"d3d9.@(Flush|ResolveSharedResource)", .flushes = true},
   {"d3d9.Present", RULE_PRESENT},
   {"weft9.ProcessVertices", RULE_QUESTION, .is_unrecorded = true},
   {"d3d9.CreateQuery", .track = track_query},
   {"d3d9.GetQueryData", RULE_QUERY_DATA},
   {0},
};
