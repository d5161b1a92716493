/* SPDX-License-Identifier: MIT */

#include "trace/exported.h"

#include <stdlib.h>
#include <string.h>

#include "trace/changes.h"
#include "trace/contents.h"
#include "util/ralloc.h"

#define MAX_LEVELS 16

struct exported {
   struct list_head link;
   struct object *resource;
   bool sampled, drawn_into; /* a draw may use it so */
   bool written;             /* by this device, since its last flush */
   uint64_t hashes[];        /* of the subresources, as replay will have them */
};

static void
unlink_exported(void *exported)
{
   list_del(&((struct exported *)exported)->link);
}

void
exported_add(struct recorder *recorder, struct object *resource)
{
   struct exported *exported = rzalloc_size(
      resource, sizeof(*exported) + resource->facts.shape.subresources * sizeof(uint64_t));

   if (!exported) {
      recorder_stop(recorder, "out of memory");
      return;
   }
   exported->resource = resource;
   resource->exported = exported;
   list_addtail(&exported->link, &resource->owner->device->shared);
   ralloc_set_destructor(exported, unlink_exported);
}

const struct schema_call *
exported_stand_in(const struct object *device, const struct schema_call *call,
                  const void *arguments, struct stand_in *stand_in)
{
   if (call != object_find_call(device, "OpenResource"))
      return NULL;

   if (call == &schema_calls[SCHEMA_CALL_d3d9_OpenResource]) {
      const struct PFND3DDDI_OPENRESOURCE_arguments *open = arguments;

      if (!weft_d3d9_describe_opened(open->pResource, &stand_in->desc.d3d9, stand_in->parts.d3d9))
         return NULL;
      stand_in->desc.d3d9.hResource = open->pResource->hResource;
      stand_in->arguments.d3d9 =
         (struct PFND3DDDI_CREATERESOURCE_arguments){open->hDevice, &stand_in->desc.d3d9};
   } else {
      const struct PFND3D10DDI_OPENRESOURCE_arguments *open = arguments;

      if (!weft_d3d10_describe_opened(open->pOpenResource, &stand_in->desc.d3d10,
                                      stand_in->parts.d3d10))
         return NULL;
      stand_in->arguments.d3d10 = (struct PFND3DWDDM2_0DDI_CREATERESOURCE_arguments){
         open->hDevice, &stand_in->desc.d3d10, open->hResource, open->hRTResource};
   }
   return object_find_call(device, "CreateResource");
}

static bool
has_changed(struct exported *exported, UINT index, const struct region *region, const void *memory)
{
   const uint64_t before = exported->hashes[index];

   exported->hashes[index] = region_hash(region, memory);
   return exported->hashes[index] != before;
}

/* The program does not see these calls. Every table's arguments start the same way. */
static int64_t
call_driver(const struct object *device, const char *name, void *arguments)
{
   const struct schema_call *call = object_find_call(device, name);

   return call->invoke(object_function(device, call), arguments);
}

static void
read_d3d9(struct recorder *recorder, struct exported *exported, bool records)
{
   struct session *session = recorder->session;
   const struct schema_call *lock_call = &schema_calls[SCHEMA_CALL_d3d9_Lock];
   HANDLE device = session->target->key.handle, resource = exported->resource->key.handle;

   for (UINT i = 0; i < exported->resource->facts.shape.subresources; i++) {
      D3DDDIARG_LOCK data = {resource, i, .Flags.ReadOnly = 1};
      struct PFND3DDDI_LOCK_arguments lock = {device, &data};
      struct PFND3DDDI_UNLOCK_arguments unlock = {device, &(D3DDDIARG_UNLOCK){resource, i}};

      if (mapping_find(session, resource, i, 0) ||
          FAILED((HRESULT)call_driver(session->target, "Lock", &lock)))
         continue;

      data.Flags = (D3DDDI_LOCKFLAGS){.WriteOnly = 1};

      struct mapping *mapping =
         rule_of(session, lock_call)->track(session, &lock) ? session->mapped : NULL;

      if (!mapping) {
         recorder_stop(recorder, "out of memory");
      } else if (has_changed(exported, i, &mapping->region, mapping->memory) && records) {
         /* So that all of it is recorded. */
         mapping->discarded = true;
         recorder_call(recorder, lock_call, &lock, S_OK);
         changes_mapped(recorder, mapping);
         changes_unmapped(recorder, mapping);
         recorder_call(recorder, &schema_calls[SCHEMA_CALL_d3d9_Unlock], &unlock, S_OK);
      } else {
         mapping_end(session, mapping);
      }
      call_driver(session->target, "Unlock", &unlock);
   }
   session->mapped = NULL;
}

/* Returns its private memory, or NULL. */
static void *
create_staging(const struct object *device, const struct shape *shape)
{
   D3D10DDI_MIPINFO levels[MAX_LEVELS];

   /* The older tables read the start of the same structure. */
   const D3DWDDM2_0DDIARG_CREATERESOURCE desc = {
      .pMipInfoList = levels,
      .ResourceDimension = shape->dimension,
      .Usage = D3D10_DDI_USAGE_STAGING,
      .MapFlags = D3D10_DDI_CPU_ACCESS_READ,
      .Format = shape->format,
      .SampleDesc = {1},
      .MipLevels = shape->levels,
      .ArraySize = shape->subresources / shape->levels,
   };
   struct PFND3DWDDM2_0DDI_CREATERESOURCE_arguments create = {{device->key.handle}, &desc};

   for (UINT i = 0; i < MAX_LEVELS; i++) {
      const struct box box = shape_whole(shape, i);

      levels[i] =
         (D3D10DDI_MIPINFO){box.right, box.bottom, box.back, box.right, box.bottom, box.back};
   }
   create.hResource.pDrvPrivate =
      calloc(1, call_driver(device, "CalcPrivateResourceSize", &create));
   if (create.hResource.pDrvPrivate)
      call_driver(device, "CreateResource", &create);
   return create.hResource.pDrvPrivate;
}

static void
read_d3d10(struct recorder *recorder, struct exported *exported, bool records)
{
   const struct object *target = recorder->session->target;
   const struct shape *shape = &exported->resource->facts.shape;
   const D3D10DDI_HDEVICE device = {target->key.handle};
   const D3D10DDI_HRESOURCE resource = {exported->resource->key.handle};
   const D3D10DDI_HRESOURCE copy = {create_staging(target, shape)};

   if (!copy.pDrvPrivate) {
      recorder_stop(recorder, "out of memory");
      return;
   }

   call_driver(target, "ResourceCopy",
               &(struct PFND3D10DDI_RESOURCECOPY_arguments){device, copy, resource});
   for (UINT i = 0; i < shape->subresources; i++) {
      D3D10DDI_MAPPED_SUBRESOURCE mapped = {0};
      struct PFND3D10DDI_RESOURCEMAP_arguments map = {device, copy,   i, D3D10_DDI_MAP_READ,
                                                      0,      &mapped};

      call_driver(target, "ResourceMap", &map);
      if (!mapped.pData)
         break;

      const struct region region = shape_mapped_region(shape, i, &mapped);
      struct PFND3D11_1DDI_RESOURCEUPDATESUBRESOURCEUP_arguments update = {
         device, resource, i, NULL, mapped.pData, mapped.RowPitch, mapped.DepthPitch};

      if (has_changed(exported, i, &region, mapped.pData) && records)
         recorder_call(recorder, object_find_call(target, "ResourceUpdateSubresourceUP"), &update,
                       S_OK);
      call_driver(target, "ResourceUnmap", &map);
   }
   call_driver(target, "DestroyResource",
               &(struct PFND3D10DDI_DESTROYRESOURCE_arguments){device, copy});
   free(copy.pDrvPrivate);
}

/* A rotation moves memory between a device's resources, so one export makes them all suspect. */
static bool
device_has_exported(struct device_state *device)
{
   list_for_each_entry(struct exported, exported, &device->shared, link)
      device->has_exported |= weft_allocation_is_exported(exported->resource->allocation_id);
   return device->has_exported;
}

/* Without recording, it only notes what the device has written itself. */
static void
read_resource(struct recorder *recorder, struct exported *exported, bool records)
{
   const struct object *target = recorder->session->target;
   const struct shape *shape = &exported->resource->facts.shape;

   if (!recorder->writer || exported->written || !shape->block.size_B || shape->is_multisampled ||
       shape->is_tile_pool || target->device->is_predicated || !device_has_exported(target->device))
      return;

   if (object_function(target, &schema_calls[SCHEMA_CALL_d3d9_Lock])) {
      read_d3d9(recorder, exported, records);
   } else {
      read_d3d10(recorder, exported, records);
   }
}

void
exported_before_call(struct recorder *recorder, const struct rule *rule)
{
   if (rule->role != RULE_DRAW && !rule->writes_views)
      return;

   list_for_each_entry(struct exported, exported, &recorder->session->target->device->shared,
                       link) {
      if (exported->sampled || exported->drawn_into)
         read_resource(recorder, exported, true);
      exported->written |= exported->drawn_into;
   }
}

void
exported_before_use(struct recorder *recorder, const struct rule *rule,
                    const struct schema_member *member, struct object *resource)
{
   struct exported *exported = resource->exported;
   const char *name = member->name;

   if (rule->role == RULE_QUESTION || rule->role == RULE_SIZE || rule->unmaps)
      return;

   /* Views are made on any thread, where the resource cannot be read. */
   if (rule->samples) {
      exported->sampled = true;
   } else if (!strcmp(name, "hDrvResource") || !strcmp(name, "hRenderTarget") ||
              !strcmp(name, "hZBuffer")) {
      exported->drawn_into = true;
   } else {
      read_resource(recorder, exported, true);
      exported->written |= !rule->keeps_contents && !schema_is_source(member);
   }
}

void
exported_after_call(struct recorder *recorder, const struct rule *rule)
{
   struct session *session = recorder->session;

   if (session->mapped && session->mapped->written && session->mapped->resource->exported)
      session->mapped->resource->exported->written = true;
   if (rule->role != RULE_PRESENT && !rule->flushes)
      return;

   list_for_each_entry(struct exported, exported, &session->target->device->shared, link) {
      const bool was_written = exported->written;

      exported->written = false;
      if (was_written)
         read_resource(recorder, exported, false);
   }
}
