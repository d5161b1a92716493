/* SPDX-License-Identifier: MIT */

#include "runtime/d3d9/device.h"

#include "runtime/d3d9/layer.h"

#include <stdlib.h>
#include <string.h>

/* What Windows answers with before a query has been issued. */
#define UNISSUED_BYTE 0xdd

enum phase {
   PHASE_NEW,
   PHASE_BEGUN,
   PHASE_ENDED,
};

struct api9_query {
   struct api9_child child;
   HANDLE handle;
   D3DQUERYTYPE type;
   enum phase phase;
};

static D3DQUERYTYPE WINAPI
Query_GetType(IDirect3DQuery9 *iface)
{
   return ((const struct api9_query *)com_object_of(iface))->type;
}

static DWORD WINAPI
Query_GetDataSize(IDirect3DQuery9 *iface)
{
   const D3DQUERYTYPE type = Query_GetType(iface);

   return type == D3DQUERYTYPE_TIMESTAMP || type == D3DQUERYTYPE_TIMESTAMPFREQ ? sizeof(UINT64)
                                                                               : sizeof(DWORD);
}

static HRESULT WINAPI
Query_Issue(IDirect3DQuery9 *iface, DWORD flags)
{
   API9_CHILD_METHOD(iface);
   struct api9_query *query = com_object_of(iface);
   const bool spans =
      query->type == D3DQUERYTYPE_OCCLUSION || query->type == D3DQUERYTYPE_TIMESTAMPDISJOINT;
   const D3DDDIARG_ISSUEQUERY args = {
      query->handle, {.Begin = spans && flags & D3DISSUE_BEGIN, .End = !!(flags & D3DISSUE_END)}};

   if (!spans && flags & D3DISSUE_BEGIN) {
      api9_mistake(device, QUERY_BEGIN_UNSUPPORTED, &query->child.face,
                   "type %u has no beginning; issue it with D3DISSUE_END alone", query->type);
   }
   if (spans && flags == D3DISSUE_END && query->phase != PHASE_BEGUN) {
      api9_mistake(device, QUERY_END_WITHOUT_BEGIN, &query->child.face,
                   "it has not begun, so it covers nothing; issue D3DISSUE_BEGIN before the draws");
   }
   if (!args.Flags.Value)
      return D3D_OK;

   const HRESULT result = device->ddi->pfnIssueQuery(device->handle, &args);

   if (SUCCEEDED(result))
      query->phase = args.Flags.End ? PHASE_ENDED : PHASE_BEGUN;
   return api9_result(device, result);
}

static void
check_request(struct api9_device *device, IDirect3DQuery9 *iface, DWORD size_B)
{
   const struct api9_query *query = com_object_of(iface);
   const struct com_face *face = &query->child.face;

   if (query->phase == PHASE_NEW)
      api9_mistake(device, QUERY_NOT_ISSUED, face, "it has no result; call Issue first");
   if (query->phase == PHASE_BEGUN) {
      api9_mistake(device, QUERY_NOT_ENDED, face,
                   "it has begun, so no result will come; issue D3DISSUE_END first");
   }
   if (size_B && size_B < Query_GetDataSize(iface)) {
      api9_mistake(device, QUERY_DATA_SIZE, face,
                   "its result is cut to %u bytes; give it the %u that GetDataSize says", size_B,
                   Query_GetDataSize(iface));
   }
}

static HRESULT WINAPI
Query_GetData(IDirect3DQuery9 *iface, void *data, DWORD size_B, DWORD flags)
{
   API9_CHILD_METHOD(iface);
   const struct api9_query *query = com_object_of(iface);
   UINT64 answer = 0;
   HRESULT result = D3D_OK;

   if (size_B && !data)
      return api9_null_argument(device);
   if (device->layer)
      check_request(device, iface, size_B);
   if (query->phase == PHASE_BEGUN)
      return S_FALSE;

   if (query->phase == PHASE_NEW)
      memset(&answer, UNISSUED_BYTE, Query_GetDataSize(iface));
   else
      result = device->ddi->pfnGetQueryData(device->handle,
                                            &(D3DDDIARG_GETQUERYDATA){query->handle, &answer});
   if (result == D3D_OK && size_B)
      memcpy(data, &answer, API9_MIN(size_B, sizeof(answer)));
   return device->hung ? api9_hung_result(device) : api9_result(device, result);
}

static COM_VTABLE(IDirect3DQuery9, query_methods, {
   API9_CHILD_METHODS,
   .GetType = Query_GetType,
   .GetDataSize = Query_GetDataSize,
   .Issue = Query_Issue,
   .GetData = Query_GetData,
});

static void
destroy_query(struct com_object *object)
{
   struct api9_query *query = (struct api9_query *)object;
   struct api9_device *device = query->child.device;
   COM_LOCKED(&device->lock);

   if (query->handle)
      device->ddi->pfnDestroyQuery(device->handle, query->handle);
   api9_child_free(&query->child);
}

static const struct com_class query_class = {
   "query",
   (const struct com_interface[]){API9_INTERFACE(IDirect3DQuery9), {NULL}},
   destroy_query,
};

/* Without an output, this only asks whether the type exists. */
static HRESULT WINAPI
Device_CreateQuery(IDirect3DDevice9Ex *iface, D3DQUERYTYPE type, IDirect3DQuery9 **out)
{
   API9_DEVICE_METHOD(iface);
   D3DDDIARG_CREATEQUERY args = {(D3DDDIQUERYTYPE)type};

   if (!api9_adapter_has_query(type))
      return com_answer(D3DERR_NOTAVAILABLE, api9_method(device), "query type %u is not supported",
                        type);
   if (!out)
      return D3D_OK;

   struct api9_query *query =
      api9_child_create(device, sizeof(*query), &query_class, &query_methods);

   if (!query)
      return api9_out_of_memory(device);

   const HRESULT result = device->ddi->pfnCreateQuery(device->handle, &args);

   if (FAILED(result)) {
      com_unref(&query->child.object);
      return api9_result(device, result);
   }
   query->handle = args.hQuery;
   query->type = type;
   *out = (IDirect3DQuery9 *)&query->child.face;
   return D3D_OK;
}

API9_ADD(CreateQuery);
