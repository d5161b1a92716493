/* SPDX-License-Identifier: MIT */

/* Direct3D 10 and later. */

#include "ddi_schema.h"
#include "trace/rules.h"
#include "util/ralloc.h"

static void
note_error(D3D10DDI_HRTCORELAYER core_layer, HRESULT result)
{
   ((struct session *)core_layer.handle)->reported = result;
}

static bool
prepare_adapter(struct session *session, void *arguments, struct error *error)
{
   static const D3DDDI_ADAPTERCALLBACKS callbacks;

   ((struct OpenAdapter10_arguments *)arguments)->pOpenData->pAdapterCallbacks = &callbacks;
   return true;
}

static bool
prepare_device(struct session *session, void *arguments, struct error *error)
{
   static const D3D10DDI_CORELAYER_DEVICECALLBACKS core_callbacks = {.pfnSetErrorCb = note_error};
   static DXGI_DDI_BASE_CALLBACKS dxgi_callbacks;
   const struct PFND3D10DDI_CREATEDEVICE_arguments *call = arguments;
   D3D10DDIARG_CREATEDEVICE *data = call->pCreateData;
   const D3D10DDIARG_CALCPRIVATEDEVICESIZE version = {data->Interface, data->Version, data->Flags};
   const D3D10DDI_ADAPTERFUNCS *adapter = (void *)session->target->tables[0].functions;
   struct object *device = session->created;

   device->key.handle =
      rzalloc_size(device, adapter->pfnCalcPrivateDeviceSize(call->hAdapter, &version));
   if (!device->key.handle)
      return error_no_memory(error);
   if (!rule_create_kernel(session, error))
      return false;

   data->hRTDevice.handle = device->device->kernel->device;
   data->pKTCallbacks = device->device->kernel->callbacks;
   data->DXGIBaseDDI.pDXGIBaseCallbacks = &dxgi_callbacks;
   data->hRTCoreLayer.handle = session;
   data->pUMCallbacks = &core_callbacks;
   return true;
}

static D3D10DDIARG_CREATEDEVICE *
find_device_data(void *arguments)
{
   return ((struct PFND3D10DDI_CREATEDEVICE_arguments *)arguments)->pCreateData;
}

/* A tiled resource has only its table, with four bytes for each tile. */
#define TABLE_SHARE (4.0 / D3DWDDM1_3DDI_TILE_SIZE_IN_BYTES)

static bool
prepare_resource(struct session *session, void *arguments, struct error *error)
{
   const D3D10DDIARG_CREATERESOURCE *desc =
      ((struct PFND3D10DDI_CREATERESOURCE_arguments *)arguments)->pCreateResource;

   if (!desc->pMipInfoList)
      return error_set(error, "a resource has at least one level");

   const struct shape shape = shape_of_d3d10(desc);
   const double share = desc->MiscFlags & D3DWDDM1_3DDI_RESOURCE_MISC_TILED ? TABLE_SHARE : 1;

   return rule_check_memory(session, &shape, share * desc->ArraySize * desc->SampleDesc.Count,
                            error);
}

/* A pool that shrinks may keep its memory, so its largest size counts. */
static bool
prepare_resize(struct session *session, void *arguments, struct error *error)
{
   const struct PFND3DWDDM1_3DDI_RESIZETILEPOOL_arguments *call = arguments;
   struct object *pool = session_find(session, call->hTilePool.pDrvPrivate);

   return call->NewSizeInBytes <= pool->size_B ||
          rule_charge(session, pool, (double)(call->NewSizeInBytes - pool->size_B), error);
}

static bool
track_resource(struct session *session, void *arguments)
{
   const D3D10DDIARG_CREATERESOURCE *desc =
      ((struct PFND3D10DDI_CREATERESOURCE_arguments *)arguments)->pCreateResource;
   struct object *resource = session->created;

   resource->only_cpu_writes =
      desc->Usage != D3D10_DDI_USAGE_DEFAULT && !(desc->MiscFlags & D3D10_DDI_RESOURCE_MISC_SHARED);
   resource->is_dynamic_buffer =
      resource->facts.shape.is_buffer && desc->Usage == D3D10_DDI_USAGE_DYNAMIC;
   return true;
}

static struct mapping *
find_unmapped(struct session *session, void *arguments)
{
   const struct PFND3D10DDI_RESOURCEUNMAP_arguments *call = arguments;

   return mapping_find(session, call->hResource.pDrvPrivate, call->Subresource, 0);
}

static bool
prepare_map(struct session *session, void *arguments, struct error *error)
{
   struct PFND3D10DDI_RESOURCEMAP_arguments *call = arguments;

   /* It did not have to wait when it was captured. */
   if (!session->is_live)
      call->Flags &= ~D3D10_DDI_MAP_FLAG_DONOTWAIT;
   return !mapping_find(session, call->hResource.pDrvPrivate, call->Subresource, 0) ||
          error_set(error, "subresource %u is mapped already", call->Subresource);
}

static bool
track_map(struct session *session, void *arguments)
{
   const struct PFND3D10DDI_RESOURCEMAP_arguments *call = arguments;
   D3D10DDI_MAPPED_SUBRESOURCE *mapped = call->pMappedSubResource;
   struct object *resource = session_find(session, call->hResource.pDrvPrivate);

   if (!resource)
      return true;

   const bool repeats = resource->facts.shape.is_buffer
                           ? resource->only_cpu_writes
                           : call->DDIMap == D3D10_DDI_MAP_WRITE_DISCARD;
   const struct mapping mapping = {
      .resource = resource,
      .subresource = call->Subresource,
      .kind = repeats ? MAPPING_REPEATED : MAPPING_PASSING,
      .memory = mapped->pData,
      .region = shape_mapped_region(&resource->facts.shape, call->Subresource, mapped),
      .read = call->DDIMap == D3D10_DDI_MAP_READ || call->DDIMap == D3D10_DDI_MAP_READWRITE,
      .written = call->DDIMap != D3D10_DDI_MAP_READ,
      .discarded = call->DDIMap == D3D10_DDI_MAP_WRITE_DISCARD,
      .memory_argument = &mapped->pData,
   };

   return mapping_add(session, mapping);
}

static bool
prepare_open(struct session *session, void *arguments, struct error *error)
{
   const struct PFND3D10DDI_OPENRESOURCE_arguments *call = arguments;
   struct weft_opened_resource *opened = rule_open_shared(session, error);

   if (!opened)
      return false;

   *(D3D10DDIARG_OPENRESOURCE *)call->pOpenResource = (D3D10DDIARG_OPENRESOURCE){
      1, &opened->allocation, {opened->allocation.hAllocation}, opened->data, opened->data_B};
   return true;
}

/* The view of a cube is laid out as that of a 2D texture. */
static bool
track_view(struct session *session, D3D10DDI_HRESOURCE handle, D3D10DDIRESOURCE_TYPE type,
           UINT level, UINT layer)
{
   const struct object *resource = session_find(session, handle.pDrvPrivate);

   if (resource && (type == D3D10DDIRESOURCE_TEXTURE2D || type == D3D10DDIRESOURCE_TEXTURECUBE))
      session->created->target =
         (struct target){resource->id, layer * resource->facts.shape.levels + level};
   return true;
}

#define DEFINE_TRACK_VIEW(name, signature, parameter)                                        \
   static bool name(struct session *session, void *arguments)                                \
   {                                                                                         \
      const struct signature##_arguments *call = arguments;                                  \
                                                                                             \
      return track_view(session, call->parameter->hDrvResource,                              \
                        call->parameter->ResourceDimension, call->parameter->Tex2D.MipSlice, \
                        call->parameter->Tex2D.FirstArraySlice);                             \
   }

DEFINE_TRACK_VIEW(track_target_view, PFND3D10DDI_CREATERENDERTARGETVIEW, pCreateRenderTargetView)
DEFINE_TRACK_VIEW(track_depth_view_10, PFND3D10DDI_CREATEDEPTHSTENCILVIEW, pCreateDepthStencilView)
DEFINE_TRACK_VIEW(track_depth_view_11, PFND3D11DDI_CREATEDEPTHSTENCILVIEW, pCreateDepthStencilView)

static struct target
target_of(const struct session *session, const void *handle)
{
   const struct object *view = session_find(session, handle);

   return view ? view->target : (struct target){0};
}

static bool
track_targets(struct session *session, void *arguments)
{
   const struct PFND3D10DDI_SETRENDERTARGETS_arguments *call = arguments;
   struct device_state *device = session->target->device;

   device->depth = target_of(session, call->hDepthStencilView.pDrvPrivate);
   device->colour = (struct target){0};
   for (UINT i = 0; i < call->NumViews && !device->colour.resource_id; i++)
      device->colour = target_of(session, call->phRenderTargetView[i].pDrvPrivate);
   return true;
}

static HRESULT
present(struct session *session, void *resource, UINT subresource)
{
   DXGI_DDI_ARG_PRESENT data = {
      .hDevice = (DXGI_DDI_HDEVICE)session->target->key.handle,
      .hSurfaceToPresent = (DXGI_DDI_HRESOURCE)resource,
      .SrcSubResourceIndex = subresource,
      .Flags.Blt = 1,
   };

   data.Flags.Value |= WEFT_PRESENT_ANY_FORMAT;
   return rule_call_present(session, &(struct PFNDXGI_DDI_PRESENT_arguments){&data});
}

static bool
track_query(struct session *session, void *arguments)
{
   D3D10DDI_QUERY type =
      ((struct PFND3D10DDI_CREATEQUERY_arguments *)arguments)->pCreateQuery->Query;

   session->created->repeats = type != D3D10DDI_QUERY_TIMESTAMP &&
                               type != D3D10DDI_QUERY_TIMESTAMPDISJOINT &&
                               type < D3D10DDI_COUNTER_GPU_IDLE;
   return true;
}

static bool
track_predicate(struct session *session, void *arguments)
{
   session->target->device->is_predicated =
      ((struct PFND3D10DDI_SETPREDICATION_arguments *)arguments)->hQuery.pDrvPrivate;
   return true;
}

static bool
prepare_query_data(struct session *session, void *arguments, struct error *error)
{
   /* The result never comes without a flush. */
   if (!session->is_live)
      ((struct PFND3D10DDI_QUERYGETDATA_arguments *)arguments)->Flags = 0;
   return true;
}

/* Discard and ClearView start alike. */
static bool
check_handle_type(struct session *session, void *arguments, struct error *error)
{
   static const struct name kinds[] = {
      {"resource", D3D10DDI_HT_RESOURCE},
      {"shader_view", D3D10DDI_HT_SHADERRESOURCEVIEW},
      {"target_view", D3D10DDI_HT_RENDERTARGETVIEW},
      {"depth_view", D3D10DDI_HT_DEPTHSTENCILVIEW},
      {"unordered_view", D3D11DDI_HT_UNORDEREDACCESSVIEW},
      {0},
   };
   const struct PFND3D11_1DDI_DISCARD_arguments *call = arguments;
   const char *kind = session_find(session, call->hResourceOrView)->kind->name;
   const char *wanted = name_of(kinds, call->HandleType);

   return (wanted && name_equal(wanted, kind)) ||
          error_set(error, "HandleType is not that of a %s", kind);
}

const struct rule rules_d3d10[] = {
   {"OpenAdapter10*", .prepare = prepare_adapter},
   {"d3d1*.CreateDevice", .prepare = prepare_device, .track = rule_track_device,
    .device_data = find_device_data},
   {"d3d1*.CalcPrivate*", RULE_SIZE},
   {"d3d1*.@(Check*|Get*|Relocate*|ResourceIsStagingBusy)", RULE_QUESTION},
   {"dxgi*.@(Check*|Get*|Query*)", RULE_QUESTION},
   {"d3d1*.CreateResource", .prepare = prepare_resource, .track = track_resource},
   {"d3d1*.ResizeTilePool", .prepare = prepare_resize},
   {"d3d1*.OpenResource", .prepare = prepare_open, .track = rule_track_opened},
   {"d3d1*.*Map?(Discard|NoOverwrite)", .keeps_contents = true, .prepare = prepare_map,
    .track = track_map},
   {"d3d1*.*Unmap", .keeps_contents = true, .unmaps = find_unmapped},
   {"d3d1*.IaSetIndexBuffer", .keeps_contents = true},
   {"d3d1*.CreateRenderTargetView", .track = track_target_view},
   {"d3d10*.CreateDepthStencilView", .track = track_depth_view_10},
   {"d3d11*.CreateDepthStencilView", .track = track_depth_view_11},
   {"d3d1*.SetRenderTargets", .track = track_targets},
   {"d3d1*.CreateShaderResourceView", .samples = true},
   {"d3d1*.Discard", .prepare = check_handle_type},
   {"d3d1*.ClearView", .writes_views = true, .prepare = check_handle_type},
   {"d3d1*.@(Clear*|GenMips)", .writes_views = true},
   {"dxgi*.RotateResourceIdentities", .writes_views = true},
   {"d3d1*.Flush", .flushes = true},
   {"d3d1*.SetPredication", .track = track_predicate},
   {"d3d1*.Draw*", RULE_DRAW, .present = present},
   {"d3d1*.Dispatch*", .reads_bound = true, .writes_views = true},
   {"dxgi*.Present*", RULE_PRESENT},
   {"d3d1*.CreateQuery", .track = track_query},
   {"d3d1*.QueryGetData", RULE_QUERY_DATA, .prepare = prepare_query_data},
   {0},
};
