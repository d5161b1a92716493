/* SPDX-License-Identifier: MIT */

/* Queries, predication and counters. */

#include "umd/d3d10_11/query.h"

#include "umd/d3d10_11/entries.h"
#include "umd/gallium/query.h"

struct query_type {
   enum pipe_query_type pipe;
   unsigned size_B, stream;
};

struct d3d10_query {
   struct d3d10_object object;
   const struct query_type *type;
   struct umd_query base;
};

union query_data {
   BOOL flag;
   UINT64 count;
   D3D10_DDI_QUERY_DATA_TIMESTAMP_DISJOINT disjoint;
   D3D10_DDI_QUERY_DATA_SO_STATISTICS stream_output;
   D3D11_DDI_QUERY_DATA_PIPELINE_STATISTICS pipeline; /* Direct3D 10's is its beginning */
};

#define STREAM_QUERIES(n)                                                             \
   [D3D11DDI_QUERY_STREAMOUTPUTSTATS_STREAM##                                         \
      n] = {PIPE_QUERY_SO_STATISTICS, sizeof(D3D10_DDI_QUERY_DATA_SO_STATISTICS), n}, \
    [D3D11DDI_QUERY_STREAMOVERFLOWPREDICATE_STREAM##                                  \
       n] = {PIPE_QUERY_SO_OVERFLOW_PREDICATE, sizeof(BOOL), n}

static const struct query_type query_types[] = {
   [D3D10DDI_QUERY_EVENT] = {PIPE_QUERY_GPU_FINISHED, sizeof(BOOL)},
   [D3D10DDI_QUERY_OCCLUSION] = {PIPE_QUERY_OCCLUSION_COUNTER, sizeof(UINT64)},
   [D3D10DDI_QUERY_TIMESTAMP] = {PIPE_QUERY_TIMESTAMP, sizeof(UINT64)},
   [D3D10DDI_QUERY_TIMESTAMPDISJOINT] = {PIPE_QUERY_TIMESTAMP_DISJOINT,
                                         sizeof(D3D10_DDI_QUERY_DATA_TIMESTAMP_DISJOINT)},
   [D3D10DDI_QUERY_PIPELINESTATS] = {PIPE_QUERY_PIPELINE_STATISTICS,
                                     sizeof(D3D10_DDI_QUERY_DATA_PIPELINE_STATISTICS)},
   [D3D10DDI_QUERY_OCCLUSIONPREDICATE] = {PIPE_QUERY_OCCLUSION_PREDICATE, sizeof(BOOL)},
   [D3D10DDI_QUERY_STREAMOUTPUTSTATS] = {PIPE_QUERY_SO_STATISTICS,
                                         sizeof(D3D10_DDI_QUERY_DATA_SO_STATISTICS)},
   [D3D10DDI_QUERY_STREAMOVERFLOWPREDICATE] = {PIPE_QUERY_SO_OVERFLOW_ANY_PREDICATE, sizeof(BOOL)},
   [D3D11DDI_QUERY_PIPELINESTATS] = {PIPE_QUERY_PIPELINE_STATISTICS,
                                     sizeof(D3D11_DDI_QUERY_DATA_PIPELINE_STATISTICS)},
   STREAM_QUERIES(0),
   STREAM_QUERIES(1),
   STREAM_QUERIES(2),
   STREAM_QUERIES(3),
};

static void
query_fini(struct d3d10_device *device, void *object)
{
   struct d3d10_query *query = object;

   if (query->base.pipe)
      umd_query_fini(&device->context, &query->base);
}

static bool
query_init(struct d3d10_device *device, struct d3d10_query *query,
           const D3DWDDM2_0DDIARG_CREATEQUERY *args)
{
   struct error error;

   if (!d3d10_check_pointer(device, args, "the query's description"))
      return false;
   if (args->Query >= D3D10DDI_COUNTER_GPU_IDLE)
      return d3d10_fail(device, DXGI_DDI_ERR_UNSUPPORTED, "counter 0x%x is not supported",
                        args->Query);
   if ((unsigned)args->Query >= ARRAY_SIZE(query_types))
      return d3d10_invalid(device, "query type %u does not exist", args->Query);

   D3D10_LOCK(device);
   query->type = &query_types[args->Query];
   return umd_query_init(&device->context, &query->base, query->type->pipe, query->type->stream,
                         &error) ||
          d3d10_no_memory(device, "query");
}

void
wddm2_0_create_query(D3D10DDI_HDEVICE handle, const D3DWDDM2_0DDIARG_CREATEQUERY *args,
                     D3D10DDI_HQUERY out, D3D10DDI_HRTQUERY runtime)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_query *query =
      d3d10_object_create(device, out.pDrvPrivate, D3D10_KIND_QUERY, sizeof(*query), query_fini);

   if (query)
      d3d10_object_finish(out.pDrvPrivate, query, query_init(device, query, args));
}

void
d3d10_query_begin(D3D10DDI_HDEVICE handle, D3D10DDI_HQUERY query_handle)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_query *query =
      d3d10_object_require(device, query_handle.pDrvPrivate, D3D10_KIND_QUERY);
   D3D10_LOCK(device);

   if (query)
      umd_query_begin(&device->context, &query->base);
}

void
d3d10_query_end(D3D10DDI_HDEVICE handle, D3D10DDI_HQUERY query_handle)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_query *query =
      d3d10_object_require(device, query_handle.pDrvPrivate, D3D10_KIND_QUERY);
   D3D10_LOCK(device);

   if (query)
      umd_query_end(&device->context, &query->base);
}

static bool
is_predicate(enum pipe_query_type type)
{
   return type == PIPE_QUERY_OCCLUSION_PREDICATE || type == PIPE_QUERY_SO_OVERFLOW_PREDICATE ||
          type == PIPE_QUERY_SO_OVERFLOW_ANY_PREDICATE;
}

static void
convert_result(enum pipe_query_type type, const union pipe_query_result *in, union query_data *out)
{
   const struct pipe_query_data_pipeline_statistics *stats = &in->pipeline_statistics;

   memset(out, 0, sizeof(*out));
   if (type == PIPE_QUERY_GPU_FINISHED || is_predicate(type)) {
      out->flag = in->b;
   } else if (type == PIPE_QUERY_TIMESTAMP_DISJOINT) {
      out->disjoint.Frequency = in->timestamp_disjoint.frequency;
      out->disjoint.Disjoint = in->timestamp_disjoint.disjoint;
   } else if (type == PIPE_QUERY_SO_STATISTICS) {
      out->stream_output.NumPrimitivesWritten = in->so_statistics.num_primitives_written;
      out->stream_output.PrimitivesStorageNeeded = in->so_statistics.primitives_storage_needed;
   } else if (type == PIPE_QUERY_PIPELINE_STATISTICS) {
      out->pipeline = (D3D11_DDI_QUERY_DATA_PIPELINE_STATISTICS){
         stats->ia_vertices,    stats->ia_primitives,  stats->vs_invocations, stats->gs_invocations,
         stats->gs_primitives,  stats->c_invocations,  stats->c_primitives,   stats->ps_invocations,
         stats->hs_invocations, stats->ds_invocations, stats->cs_invocations,
      };
   } else {
      out->count = in->u64;
   }
}

void
d3d10_query_get_data(D3D10DDI_HDEVICE handle, D3D10DDI_HQUERY query_handle, void *data, UINT size_B,
                     UINT flags)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_query *query =
      d3d10_object_require(device, query_handle.pDrvPrivate, D3D10_KIND_QUERY);
   union pipe_query_result result;
   union query_data converted;
   D3D10_LOCK(device);

   if (!query)
      return;

   if (data && size_B && size_B != query->type->size_B) {
      d3d10_invalid(device, "the query's data has %u bytes, not %u", query->type->size_B, size_B);
   } else if (flags & D3D10_DDI_GET_DATA_DO_NOT_FLUSH && d3d10_may_be_busy(device) &&
              umd_query_is_busy(&device->context, &query->base)) {
      d3d10_fail(device, DXGI_DDI_ERR_WASSTILLDRAWING, "the query's work is not done yet");
   } else if (!umd_query_result(&device->context, &query->base, &result)) {
      d3d10_invalid(device, "the query has not ended");
   } else if (d3d10_check_not_removed(device) && data) {
      convert_result(query->base.type, &result, &converted);
      memcpy(data, &converted, size_B);
   }
}

void
d3d10_set_predication(D3D10DDI_HDEVICE handle, D3D10DDI_HQUERY query_handle, BOOL value)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_query *query =
      d3d10_object_optional(device, query_handle.pDrvPrivate, D3D10_KIND_QUERY);

   if (query && !is_predicate(query->base.type)) {
      d3d10_invalid(device, "the query is not a predicate");
      return;
   }

   d3d10_object_assign(&device->pipeline.predicate, query);
   device->pipeline.predicate_value = value;
}

bool
d3d10_predicate_fails(struct d3d10_device *device)
{
   union pipe_query_result result;

   return umd_query_result(&device->context, &device->pipeline.predicate->base, &result) &&
          result.b == device->pipeline.predicate_value;
}

void
d3d10_check_counter_info(D3D10DDI_HDEVICE handle, D3D10DDI_COUNTER_INFO *info)
{
   if (d3d10_check_pointer(d3d10_device(handle), info, "the place for the counters' description"))
      memset(info, 0, sizeof(*info));
}

void
d3d10_check_counter(D3D10DDI_HDEVICE handle, D3D10DDI_QUERY counter, D3D10DDI_COUNTER_TYPE *type,
                    UINT *active, CHAR *name, UINT *name_length, CHAR *units, UINT *units_length,
                    CHAR *description, UINT *description_length)
{
   const bool well_known =
      counter >= D3D10DDI_COUNTER_GPU_IDLE && counter <= D3D10DDI_COUNTER_TEXTURE_CACHE_HIT_RATE;

   d3d10_fail(d3d10_device(handle), well_known ? DXGI_DDI_ERR_UNSUPPORTED : E_INVALIDARG,
              "counter 0x%x is not supported", counter);
}
