/* SPDX-License-Identifier: MIT */

/* Queries and predicates. */

#include "runtime/d3d10_11/context.h"

#include "runtime/d3d10_11/level.h"

#include <string.h>

#include "runtime/d3d10_11/query.h"
#include "runtime/d3d10_11/queue.h"

#define STREAM_TYPES(n)                                                                          \
   [D3D11_QUERY_SO_STATISTICS_STREAM##                                                           \
      n] = {D3D11DDI_QUERY_STREAMOUTPUTSTATS_STREAM##n, sizeof(D3D11_QUERY_DATA_SO_STATISTICS)}, \
    [D3D11_QUERY_SO_OVERFLOW_PREDICATE_STREAM##                                                  \
       n] = {D3D11DDI_QUERY_STREAMOVERFLOWPREDICATE_STREAM##n, sizeof(BOOL), .is_predicate = true}

static const struct type {
   D3D10DDI_QUERY ddi;
   UINT size_B;
   bool is_instant, is_predicate;
} types[] = {
   [D3D11_QUERY_EVENT] = {D3D10DDI_QUERY_EVENT, sizeof(BOOL), .is_instant = true},
   [D3D11_QUERY_OCCLUSION] = {D3D10DDI_QUERY_OCCLUSION, sizeof(UINT64)},
   [D3D11_QUERY_TIMESTAMP] = {D3D10DDI_QUERY_TIMESTAMP, sizeof(UINT64), .is_instant = true},
   [D3D11_QUERY_TIMESTAMP_DISJOINT] = {D3D10DDI_QUERY_TIMESTAMPDISJOINT,
                                       sizeof(D3D11_QUERY_DATA_TIMESTAMP_DISJOINT)},
   [D3D11_QUERY_PIPELINE_STATISTICS] = {D3D11DDI_QUERY_PIPELINESTATS,
                                        sizeof(D3D11_QUERY_DATA_PIPELINE_STATISTICS)},
   [D3D11_QUERY_OCCLUSION_PREDICATE] = {D3D10DDI_QUERY_OCCLUSIONPREDICATE, sizeof(BOOL),
                                        .is_predicate = true},
   [D3D11_QUERY_SO_STATISTICS] = {D3D10DDI_QUERY_STREAMOUTPUTSTATS,
                                  sizeof(D3D11_QUERY_DATA_SO_STATISTICS)},
   [D3D11_QUERY_SO_OVERFLOW_PREDICATE] = {D3D10DDI_QUERY_STREAMOVERFLOWPREDICATE, sizeof(BOOL),
                                          .is_predicate = true},
   STREAM_TYPES(0),
   STREAM_TYPES(1),
   STREAM_TYPES(2),
   STREAM_TYPES(3),
};

bool
d3d11_query_is_instant(const struct d3d11_query *query)
{
   return types[query->desc.Query].is_instant;
}

bool
d3d11_query_is_predicate(const struct d3d11_query *query)
{
   return types[query->desc.Query].is_predicate;
}

static void
enter(struct d3d11_query *query, enum d3d11_query_phase phase)
{
   const struct d3d11_device *device = query->child.device;

   (phase == D3D11_QUERY_BUILDING ? device->funcs->pfnQueryBegin : device->funcs->pfnQueryEnd)(
      device->driver->handle, (D3D10DDI_HQUERY){query->child.handle});
   query->phase = phase;
   query->is_read = false;
}

void
d3d11_query_begin(struct d3d11_child *child)
{
   struct d3d11_query *query = (struct d3d11_query *)child;

   if (query->phase == D3D11_QUERY_BUILDING)
      enter(query, D3D11_QUERY_ENDED);
   if (!types[query->desc.Query].is_instant)
      enter(query, D3D11_QUERY_BUILDING);
}

void
d3d11_query_end(struct d3d11_child *child)
{
   struct d3d11_query *query = (struct d3d11_query *)child;

   if (query->phase != D3D11_QUERY_BUILDING)
      d3d11_query_begin(child);
   enter(query, D3D11_QUERY_ENDED);
}

static UINT WINAPI
GetDataSize(void *face)
{
   const struct d3d11_query *query = com_object_of(face);

   if (face == &query->child.d3d10 && query->desc.Query == D3D11_QUERY_PIPELINE_STATISTICS)
      return sizeof(D3D10_QUERY_DATA_PIPELINE_STATISTICS);
   return types[query->desc.Query].size_B;
}

static void WINAPI
GetDesc(void *face, D3D11_QUERY_DESC *desc)
{
   com_copy_out(__func__, desc, &((struct d3d11_query *)com_object_of(face))->desc, sizeof(*desc));
}

static void WINAPI
GetDesc1(void *face, D3D11_QUERY_DESC1 *desc)
{
   com_copy_out(__func__, desc, &((struct d3d11_query *)com_object_of(face))->desc, sizeof(*desc));
}

static void WINAPI
Begin(struct d3d11_port *port, void *query)
{
   if (com_check_pointer(__func__, query))
      D3D11_SUBMIT(port->context, Begin, .query = d3d11_keep(port->context, com_object_of(query)));
}

static void WINAPI
End(struct d3d11_port *port, void *query)
{
   if (com_check_pointer(__func__, query))
      D3D11_SUBMIT(port->context, End, .query = d3d11_keep(port->context, com_object_of(query)));
}

static HRESULT WINAPI
GetData(struct d3d11_port *port, void *face, void *data, UINT size_B, UINT flags)
{
   const struct d3d11_query *query = com_object_of(face);
   D3D11_QUERY_DATA_PIPELINE_STATISTICS largest = {0};
   COM_LOCKED(&port->context->lock);

   if (!query || (size_B && (!data || size_B != GetDataSize(face))))
      return com_reject(E_INVALIDARG, __func__, "a pointer is null, or the size is not the data's");
   if (d3d11_holds_back(port->context, &query->child))
      return S_FALSE;

   D3D11_BORROW_DRIVER(port->context);

   if (port->context->is_deferred || query->phase != D3D11_QUERY_ENDED)
      return com_reject(DXGI_ERROR_INVALID_CALL, __func__,
                        "the context is deferred, or the query has not ended");

   weft_clear_error();
   port->device->funcs->pfnQueryGetData(port->device->driver->handle,
                                        (D3D10DDI_HQUERY){query->child.handle}, &largest,
                                        types[query->desc.Query].size_B, flags);
   if (port->device->removed_reason)
      return DXGI_ERROR_DEVICE_REMOVED;
   if (weft_last_result() == DXGI_DDI_ERR_WASSTILLDRAWING)
      return S_FALSE;
   if (FAILED(weft_last_result()))
      return d3d11_driver_failed(__func__);
   if (size_B)
      memcpy(data, &largest, size_B);
   return S_OK;
}

static void WINAPI
d3d10_Begin(ID3D10Query *face)
{
   D3D11_ON_IMMEDIATE(Begin, face);
}

static void WINAPI
d3d10_End(ID3D10Query *face)
{
   D3D11_ON_IMMEDIATE(End, face);
}

static HRESULT WINAPI
d3d10_GetData(ID3D10Query *face, void *data, UINT size_B, UINT flags)
{
   return D3D11_ON_IMMEDIATE(GetData, face, data, size_B, flags);
}

#define QUERY_METHODS D3D11_CHILD_METHODS, .GetDataSize = GetDataSize, .GetDesc = GetDesc

static COM_VTABLE(ID3D11Query1, vtable, {
   QUERY_METHODS,
   .GetDesc1 = GetDesc1,
});

static COM_VTABLE(ID3D10Query, d3d10_vtable, {
   QUERY_METHODS,
   .Begin = d3d10_Begin,
   .End = d3d10_End,
   .GetData = d3d10_GetData,
});

#define QUERY_ROWS \
   D3D11_ROWS(Query), D3D11_ROW(Query1), D3D11_ROWS(Asynchronous), D3D11_ROWS(DeviceChild)

static const struct com_class query_class = {
   "query", (const struct com_interface[]){QUERY_ROWS, {0}}, d3d11_child_destroy};
static const struct com_class predicate_class = {
   "predicate", (const struct com_interface[]){D3D11_ROWS(Predicate), QUERY_ROWS, {0}},
   d3d11_child_destroy, d3d11_unbind_abandoned};

static HRESULT WINAPI
CreateQuery1(struct d3d11_port *port, const D3D11_QUERY_DESC1 *desc, void **out)
{
   d3d11_clear_result(out);
   if (!desc || (UINT)desc->Query >= COM_COUNT(types) ||
       !d3d11_level_has_query(port->device, desc->Query))
      return com_reject(E_INVALIDARG, "CreateQuery",
                        "the description is null, or the feature level has no such query");
   if ((UINT)desc->ContextType > D3D11_CONTEXT_TYPE_VIDEO)
      return com_reject(E_INVALIDARG, __func__, "context type %u does not exist",
                        desc->ContextType);

   const struct type *type = &types[desc->Query];
   const D3DWDDM2_0DDIARG_CREATEQUERY args = {type->ddi, desc->MiscFlags,
                                              (1u << desc->ContextType) >> 1};
   struct d3d11_query *query = d3d11_child_create(
      port->device, sizeof(*query), type->is_predicate ? &predicate_class : &query_class, &vtable,
      &d3d10_vtable);

   if (!query)
      return E_OUTOFMEMORY;
   query->desc = *desc;
   return d3d11_child_finish(port, "CreateQuery", query,
                             weft_wddm2_create_query(port->device->driver, &args).pDrvPrivate, out);
}

static HRESULT WINAPI
CreateQuery(struct d3d11_port *port, const D3D11_QUERY_DESC *desc, void **out)
{
   return CreateQuery1(port, desc ? &(D3D11_QUERY_DESC1){desc->Query, desc->MiscFlags} : NULL, out);
}

static HRESULT WINAPI
CreatePredicate(struct d3d11_port *port, const D3D11_QUERY_DESC *desc, void **out)
{
   d3d11_clear_result(out);
   if (desc && desc->Query != D3D11_QUERY_OCCLUSION_PREDICATE &&
       desc->Query != D3D11_QUERY_SO_OVERFLOW_PREDICATE)
      return com_reject(E_INVALIDARG, __func__, "query %u needs CreateQuery", desc->Query);
   return CreateQuery(port, desc, out);
}

static void WINAPI
SetPredication(struct d3d11_port *port, void *predicate, BOOL value)
{
   struct d3d11_bindings *bound = &port->context->bound;
   COM_LOCKED(&port->context->lock);

   d3d11_bind(&bound->predicate, com_object_of(predicate));
   bound->predicate_value = value;
   d3d11_emit_predicate(port->context);
}

static void WINAPI
GetPredication(struct d3d11_port *port, void **predicate, BOOL *value)
{
   COM_LOCKED(&port->context->lock);

   if (predicate)
      *predicate = d3d11_child_give(port, port->context->bound.predicate);
   if (value)
      *value = port->context->bound.predicate_value;
}

D3D11_BOTH(device, CreateQuery);
D3D11_ADD(device, CreateQuery1);
D3D11_BOTH(device, CreatePredicate);
D3D11_ADD(context, Begin);
D3D11_ADD(context, End);
D3D11_ADD(context, GetData);
D3D11_BOTH(context, SetPredication);
D3D11_BOTH(context, GetPredication);
