/* SPDX-License-Identifier: MIT */

/*
 * Resources that the program has handed to somebody else: to the system, to GDI, or to another
 * device. What counts for a command list is the moment when it is executed, so it keeps its uses.
 */

#include "runtime/layer/check.h"

#include "runtime/d3d10_11/query.h"

#define RECENT_USES 128

/* Of a query, or else of the range. The recording holds the object, and owns this memory. */
struct layer_list_use {
   struct layer_list_use *next;
   const struct d3d11_query *query;
   struct d3d11_range range;
};

struct layer_list_uses {
   struct layer_list_use *first, **end;
   const void *recent[RECENT_USES]; /* by serial: objects that are listed already */
};

void
layer_check_not_offered(const struct d3d11_context *context, const struct d3d11_resource *resource)
{
   CHECK(context->is_deferred || !layer_record_of(resource)->is_offered,
         OFFERRESOURCES_INACCESSIBLE, resource,
         "it is offered, and the system may have taken its memory. Call ReclaimResources first");
}

void
layer_check_no_dc(const struct d3d11_resource *resource)
{
   CHECK(!layer_record_of(resource)->dc_count, GETDC_INACCESSIBLE, resource,
         "GDI has it since GetDC. Call ReleaseDC first");
}

static void
check_access(const struct d3d11_context *context, const struct d3d11_resource *resource)
{
   layer_check_not_offered(context, resource);
   layer_check_no_dc(resource);
   CHECK(!(resource->desc.misc & D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX) ||
            d3d11_share_is_acquired(resource),
         WEFT_MUTEX_NOT_ACQUIRED, resource,
         "this device does not have its keyed mutex. Use it only between an AcquireSync that "
         "returns S_OK and ReleaseSync");
}

static void
keep_use(struct d3d11_context *context, const void *object, struct layer_list_use use,
         bool parts_differ)
{
   struct layer_list_uses *uses = layer_record_of(context)->uses;

   if (!uses) {
      uses = d3d11_recording_allocate(&context->recording, sizeof(*uses));
      if (!uses)
         return;
      *uses = (struct layer_list_uses){.end = &uses->first};
      layer_record_of(context)->uses = uses;
   }

   const void **recent = &uses->recent[layer_record_of(object)->serial % RECENT_USES];
   struct layer_list_use *kept = *recent != object || parts_differ
                                    ? d3d11_recording_allocate(&context->recording, sizeof(*kept))
                                    : NULL;

   if (!kept)
      return;
   *recent = d3d11_keep(context, (void *)object);
   *kept = use;
   kept->next = NULL;
   *uses->end = kept;
   uses->end = &kept->next;
}

void
layer_use_range(struct d3d11_context *context, const struct d3d11_range *range)
{
   const struct d3d11_resource *resource = range->resource;

   /* Another device's has been reported already. Only mapping tells subresources apart. */
   if (resource->child.device != context->child.device)
      return;
   if (context->is_deferred)
      keep_use(context, resource, (struct layer_list_use){.range = *range},
               resource->desc.cpu_access && layer_subresources(resource) > 1);
   else
      check_access(context, resource);
}

void
layer_use_resource(struct d3d11_context *context, const struct d3d11_resource *resource, UINT index)
{
   if (!resource)
      return;

   const UINT levels = resource->desc.levels;

   layer_use_range(context, index == LAYER_ANY ? D3D11_WHOLE(resource)
                                               : &(struct d3d11_range){resource, index % levels, 1,
                                                                       index / levels, 1});
}

void
layer_use_query(struct d3d11_context *context, const struct d3d11_query *query)
{
   if (query && context->is_deferred)
      keep_use(context, query, (struct layer_list_use){.query = query}, false);
}

void
layer_use_list(struct d3d11_context *context, const struct d3d11_command_list *list)
{
   const struct layer_list_uses *uses = layer_record_of(list)->uses;

   for (const struct layer_list_use *use = uses ? uses->first : NULL; use; use = use->next) {
      if (use->query) {
         CHECK(!layer_query_is_active(context, use->query), WEFT_LIST_USES_ACTIVE_QUERY, use->query,
               "%s uses it, but this context has begun it. Call End first", NAME(list));
         layer_use_query(context, use->query);
      } else {
         CHECK(!layer_range_is_mapped(context, &use->range), WEFT_LIST_USES_MAPPED_RESOURCE,
               use->range.resource, "%s uses it, but this context has mapped it. Call Unmap first",
               NAME(list));
         layer_use_range(context, &use->range);
      }
   }
}

static bool
can_offer(const struct d3d11_device *device, const struct d3d11_resource *resource)
{
   return CHECK(resource->desc.usage != D3D11_USAGE_IMMUTABLE, OFFERRESOURCES_INVALIDRESOURCE,
                resource, "it is immutable, so nothing could fill it again") &&
          CHECK(!(resource->desc.misc & D3D11_RESOURCE_MISC_SHARED), OFFERRESOURCES_INVALIDRESOURCE,
                resource, "a shared resource can be offered only if it has a keyed mutex") &&
          CHECK(!layer_is_mapped(device->immediate, resource, LAYER_ANY),
                OFFERRESOURCES_INACCESSIBLE, resource, "it is still mapped. Call Unmap first");
}

void
layer_note_offer(struct d3d11_device *device, UINT count, IDXGIResource *const *faces,
                 bool is_offered)
{
   LAYER_CALL(device->layer, NULL, "ReclaimResources");

   for (UINT i = 0; i < count; i++) {
      const struct d3d11_resource *resource =
         faces[i] && (const void *)faces[i]->lpVtbl == &d3d11_dxgi_resource_vtable
            ? com_object_of(faces[i])
            : NULL;

      if (!resource || resource->child.device != device) {
         REPORT(OFFERRESOURCES_INVALIDRESOURCE, NULL,
                "entry %u is not the IDXGIResource of one of this device's resources", i);
         continue;
      }

      /* A shared one is not followed, since any of its devices may reclaim it. */
      layer_record_of(resource)->is_offered =
         is_offered && can_offer(device, resource) && !resource->share;
   }
}

void
layer_check_get_dc(const struct d3d11_resource *resource)
{
   LAYER_CALL(resource->child.device->layer, NULL, "GetDC");

   CHECK(!layer_record_of(resource)->is_offered, GETDC_INACCESSIBLE, resource,
         "it is offered, and the system may have taken its memory. Call ReclaimResources first");
}

void
layer_count_dc(const struct d3d11_resource *resource, int change)
{
   layer_record_of(resource)->dc_count += change;
}

static HRESULT
check_opened(HRESULT result)
{
   CHECK(result != E_NOINTERFACE, DEVICE_OPEN_SHARED_RESOURCE_BADINTERFACE_RETURN, NULL,
         "the resource lacks the interface that is asked for. Every one has ID3D11Resource");
   return result;
}

static HRESULT WINAPI
OpenSharedResource(struct d3d11_port *port, HANDLE handle, REFIID iid, void **out)
{
   return check_opened(NEXT(device, OpenSharedResource, handle, iid, out));
}

static HRESULT WINAPI
OpenSharedResource1(struct d3d11_port *port, HANDLE handle, REFIID iid, void **out)
{
   return check_opened(NEXT(device, OpenSharedResource1, handle, iid, out));
}

static HRESULT WINAPI
OpenSharedResourceByName(struct d3d11_port *port, const WCHAR *name, DWORD access, REFIID iid,
                         void **out)
{
   return check_opened(NEXT(device, OpenSharedResourceByName, name, access, iid, out));
}

void
layer_add_access_checks(struct d3d11_methods *checks)
{
   BOTH(device, OpenSharedResource);
   ADD(device, OpenSharedResource1);
   ADD(device, OpenSharedResourceByName);
}
