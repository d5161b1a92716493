/* SPDX-License-Identifier: MIT */

/* Queries and predicates. */

#include "runtime/layer/check.h"

#include "runtime/d3d10_11/query.h"

static void
check_desc(const D3D11_QUERY_DESC *desc)
{
   SUSPECT(CREATEQUERYORPREDICATE_INVALIDQUERY, NULL);
   if (CHECK(desc, CREATEQUERYORPREDICATE_NULLDESC, NULL, "the description must not be null") &&
       CHECK(!(desc->MiscFlags & ~D3D11_QUERY_MISC_PREDICATEHINT),
             CREATEQUERYORPREDICATE_INVALIDMISCFLAGS, NULL,
             "the flags are 0x%x, and only PREDICATEHINT exists", desc->MiscFlags))
      CHECK(!desc->MiscFlags || desc->Query == D3D11_QUERY_OCCLUSION_PREDICATE,
            CREATEQUERYORPREDICATE_UNEXPECTEDMISCFLAG, NULL,
            "only an occlusion predicate can be a hint");
}

#define DEFINE_CREATE(Name, Desc)                                                    \
   static HRESULT WINAPI Name(struct d3d11_port *port, const Desc *desc, void **out) \
   {                                                                                 \
      check_desc((const D3D11_QUERY_DESC *)desc);                                    \
      return NEXT(device, Name, desc, out);                                          \
   }

DEFINE_CREATE(CreateQuery, D3D11_QUERY_DESC)
DEFINE_CREATE(CreateQuery1, D3D11_QUERY_DESC1)
DEFINE_CREATE(CreatePredicate, D3D11_QUERY_DESC)

/* While the immediate context waits for a fence, its queries lag behind its calls. */
static bool
knows_phase(const struct d3d11_context *context)
{
   return context->is_deferred || !context->records;
}

static bool
has_begun(const struct d3d11_context *context, const struct d3d11_query *query)
{
   return context->is_deferred ? layer_is_open(context, query)
                               : query->phase == D3D11_QUERY_BUILDING;
}

bool
layer_query_is_active(const struct d3d11_context *context, const struct d3d11_query *query)
{
   return knows_phase(context) && has_begun(context, query);
}

/* An event or a predicate does its job without anybody reading it. */
static void
check_read(const struct d3d11_context *context, enum layer_id id, const struct d3d11_query *query)
{
   CHECK_ID(context->records || query->phase != D3D11_QUERY_ENDED || query->is_read ||
               d3d11_query_is_predicate(query) || query->desc.Query == D3D11_QUERY_EVENT,
            id, query,
            "its last result was never read, and is lost. Call GetData until S_OK first");
}

static void
check_not_predicating(const struct d3d11_context *context, enum layer_id id,
                      const struct d3d11_query *query)
{
   CHECK_ID(context->bound.predicate != &query->child, id, query,
            "it is the context's predicate. Call SetPredication with null first");
}

static void WINAPI
Begin(struct d3d11_port *port, void *face)
{
   struct d3d11_context *context = port->context;
   const struct d3d11_query *query = layer_required(port, face, 1);

   if (query && CHECK(!d3d11_query_is_instant(query), QUERY_BEGIN_UNSUPPORTED, query,
                      "an event or a timestamp marks one moment, and takes only End")) {
      check_not_predicating(context, ID(PREDICATE_BEGIN_DURING_PREDICATION), query);
      CHECK(!layer_query_is_active(context, query), QUERY_BEGIN_DUPLICATE, query,
            "it has begun already, and starts again. Call End first");
      check_read(context, ID(QUERY_BEGIN_ABANDONING_PREVIOUS_RESULTS), query);
      if (context->is_deferred)
         layer_set_open(context, query, true);
   }
   layer_use_query(context, query);
   NEXT(context, Begin, face);
}

static void WINAPI
End(struct d3d11_port *port, void *face)
{
   struct d3d11_context *context = port->context;
   const struct d3d11_query *query = layer_required(port, face, 1);

   if (query && d3d11_query_is_instant(query)) {
      check_read(context, ID(QUERY_END_ABANDONING_PREVIOUS_RESULTS), query);
   } else if (query) {
      check_not_predicating(context, ID(PREDICATE_END_DURING_PREDICATION), query);
      CHECK(!knows_phase(context) || has_begun(context, query), QUERY_END_WITHOUT_BEGIN, query,
            "it has not begun on this context, so it measures nothing. Call Begin first");
      if (context->is_deferred)
         layer_set_open(context, query, false);
   }
   layer_use_query(context, query);
   NEXT(context, End, face);
}

static HRESULT WINAPI
GetData(struct d3d11_port *port, void *face, void *data, UINT size_B, UINT flags)
{
   struct d3d11_query *query = layer_required(port, face, 1);

   SUSPECT(QUERY_GETDATA_INVALID_CALL, query);
   if (query) {
      const UINT needed_B = ID3D11Asynchronous_GetDataSize((ID3D11Asynchronous *)face);

      CHECK(!size_B || (data && size_B == needed_B), QUERY_GETDATA_INVALID_DATASIZE, query,
            "its data needs a place of exactly %u bytes, and the size given is %u", needed_B,
            size_B);
      CHECK(!(flags & ~D3D11_ASYNC_GETDATA_DONOTFLUSH), QUERY_GETDATA_INVALID_FLAGS, query,
            "the flags are 0x%x, and only DONOTFLUSH exists", flags);
      CHECK(!query->desc.MiscFlags, QUERY_GETDATA_INVALID_CALL, query,
            "it is a hint, which has no data. Create it without PREDICATEHINT");
   }

   const HRESULT result = NEXT(context, GetData, face, data, size_B, flags);

   if (query && result == S_OK)
      query->is_read = true;
   return result;
}

static void WINAPI
SetPredication(struct d3d11_port *port, void *face, BOOL value)
{
   const struct d3d11_query *query = layer_optional(port, face, 1);

   if (query && CHECK(d3d11_query_is_predicate(query), SETPREDICATION_INVALID_PREDICATE_STATE,
                      query, "it is not a predicate. CreatePredicate makes one"))
      CHECK(!layer_query_is_active(port->context, query), SETPREDICATION_INVALID_PREDICATE_STATE,
            query, "it has not ended. Call End first");
   layer_use_query(port->context, query);
   NEXT(context, SetPredication, face, value);
}

void
layer_add_query_checks(struct d3d11_methods *checks)
{
   BOTH(device, CreateQuery);
   ADD(device, CreateQuery1);
   BOTH(device, CreatePredicate);
   ADD(context, Begin);
   ADD(context, End);
   ADD(context, GetData);
   BOTH(context, SetPredication);
}
