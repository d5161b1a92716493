/* SPDX-License-Identifier: MIT */

#include "umd/gallium/query.h"

#include "umd/d3d9/device.h"

struct d3d9_query {
   D3DDDIQUERYTYPE type;
   struct umd_query base;
};

static bool
find_pipe_type(D3DDDIQUERYTYPE type, enum pipe_query_type *out)
{
   switch (type) {
   case D3DDDIQUERYTYPE_EVENT:
      *out = PIPE_QUERY_GPU_FINISHED;
      return true;
   case D3DDDIQUERYTYPE_OCCLUSION:
      *out = PIPE_QUERY_OCCLUSION_COUNTER;
      return true;
   case D3DDDIQUERYTYPE_TIMESTAMP:
      *out = PIPE_QUERY_TIMESTAMP;
      return true;
   case D3DDDIQUERYTYPE_TIMESTAMPDISJOINT:
   case D3DDDIQUERYTYPE_TIMESTAMPFREQ:
      *out = PIPE_QUERY_TIMESTAMP_DISJOINT;
      return true;
   default:
      return false;
   }
}

void
d3d9_query_destroy(struct d3d9_device *device, struct d3d9_query *query)
{
   umd_query_fini(&device->context, &query->base);
   free(query);
}

static HRESULT
create_query(HANDLE hDevice, D3DDDIARG_CREATEQUERY *args)
{
   struct d3d9_device *device = hDevice;
   enum pipe_query_type type;
   struct error error;

   if (!find_pipe_type(args->QueryType, &type))
      return d3d9_fail(device, D3DDDIERR_NOTAVAILABLE, "query type %u is not supported",
                       args->QueryType);

   struct d3d9_query *query = malloc(sizeof(*query));
   if (!query || !umd_query_init(&device->context, &query->base, type, 0, &error)) {
      free(query);
      return d3d9_out_of_memory(device, "a query");
   }
   query->type = args->QueryType;

   const HRESULT result = d3d9_add_handle(device, D3D9_OBJECT_QUERY, query, &args->hQuery);
   if (FAILED(result))
      d3d9_query_destroy(device, query);
   return result;
}

static HRESULT
destroy_query(HANDLE hDevice, HANDLE handle)
{
   return d3d9_destroy_handle(hDevice, D3D9_OBJECT_QUERY, handle, "query");
}

static HRESULT
issue_query(HANDLE hDevice, const D3DDDIARG_ISSUEQUERY *args)
{
   struct d3d9_device *device = hDevice;
   struct d3d9_query *query = d3d9_lookup(device, D3D9_OBJECT_QUERY, args->hQuery, "query");

   if (!query)
      return E_INVALIDARG;

   /* The other types mark a moment, so they have nothing to begin. */
   const bool spans =
      query->type == D3DDDIQUERYTYPE_OCCLUSION || query->type == D3DDDIQUERYTYPE_TIMESTAMPDISJOINT;

   if (args->Flags.Begin && spans)
      umd_query_begin(&device->context, &query->base);
   if (args->Flags.End)
      umd_query_end(&device->context, &query->base);
   return S_OK;
}

static HRESULT
get_query_data(HANDLE hDevice, const D3DDDIARG_GETQUERYDATA *args)
{
   struct d3d9_device *device = hDevice;
   struct d3d9_query *query = d3d9_lookup(device, D3D9_OBJECT_QUERY, args->hQuery, "query");
   union pipe_query_result result;

   if (!query)
      return E_INVALIDARG;
   if (!umd_query_result(&device->context, &query->base, &result))
      return S_FALSE;
   if (FAILED(d3d9_removal_status(device)))
      return D3DDDIERR_DEVICEREMOVED;
   if (!args->pData)
      return S_OK;

   switch (query->type) {
   case D3DDDIQUERYTYPE_OCCLUSION:
      memcpy(args->pData, &(DWORD){MIN2(result.u64, UINT32_MAX)}, sizeof(DWORD));
      break;
   case D3DDDIQUERYTYPE_TIMESTAMP:
      memcpy(args->pData, &result.u64, sizeof(UINT64));
      break;
   case D3DDDIQUERYTYPE_TIMESTAMPFREQ:
      memcpy(args->pData, &result.timestamp_disjoint.frequency, sizeof(UINT64));
      break;
   case D3DDDIQUERYTYPE_TIMESTAMPDISJOINT:
      memcpy(args->pData, &(BOOL){result.timestamp_disjoint.disjoint}, sizeof(BOOL));
      break;
   default:
      memcpy(args->pData, &(BOOL){TRUE}, sizeof(BOOL));
      break;
   }
   return S_OK;
}

void
d3d9_query_init_funcs(D3DDDI_DEVICEFUNCS *funcs)
{
   funcs->pfnCreateQuery = create_query;
   funcs->pfnDestroyQuery = destroy_query;
   funcs->pfnIssueQuery = issue_query;
   funcs->pfnGetQueryData = get_query_data;
}
