/* SPDX-License-Identifier: MIT */

#include "trace/replay.h"

#include <inttypes.h>
#include <string.h>

#include "base/debug.h"
#include "ddi_schema.h"
#include "trace/contents.h"
#include "trace/perform.h"
#include "trace/print.h"
#include "util/ralloc.h"
#include "weft/probe.h"

struct replay {
   struct session *session;
   bool check_read_backs;
};

struct replay *
replay_create(const struct weft_options *options, bool check_read_backs)
{
   struct session *session = perform_start(options);
   struct replay *replay = session ? ralloc(session, struct replay) : NULL;

   if (!replay) {
      session_destroy(session);
      return NULL;
   }
   *replay = (struct replay){session, check_read_backs};
   if (debug_enabled(DEBUG_FLAG_STRICT))
      weft_expect_replay();
   return replay;
}

void
replay_destroy(struct replay *replay)
{
   if (replay)
      perform_finish(replay->session);
}

static bool
is_busy(HRESULT result)
{
   return result == S_FALSE || result == DXGI_DDI_ERR_WASSTILLDRAWING ||
          result == D3DDDIERR_WASSTILLDRAWING;
}

static bool
driver_failed(HRESULT result, struct error *error)
{
   char text[PRINT_NUMBER_B];

   return error_set(error, "%s%s%s", weft_last_error(),
                    *weft_last_error() ? ": " : "the driver gave ", print_result(result, text));
}

static void
compare_bytes(const uint8_t *got, const uint8_t *captured, uint64_t size_B,
              struct error *difference)
{
   for (uint64_t i = 0; i < size_B; i++) {
      if (got[i] != captured[i]) {
         error_set(difference, "byte %" PRIu64 " is 0x%02x, but 0x%02x was captured", i, got[i],
                   captured[i]);
         return;
      }
   }
}

/* A discarded mapping starts with what the trace has written before, as docs/trace-format.md says.
 */
static bool
start_mapping(struct session *session, struct mapping *mapping, struct error *error)
{
   struct contents *contents = contents_find(mapping->resource, mapping->subresource);
   const uint64_t size_B = region_size_B(&mapping->region);

   if (mapping->kind != MAPPING_REPEATED || (!contents && !mapping->discarded))
      return true;

   if (!contents) {
      if (!rule_charge(session, mapping->resource, (double)size_B, error))
         return false;
      contents = contents_add(mapping->resource, mapping->subresource, MAPPING_REPEATED, NULL,
                              &mapping->region);
   }
   if (contents && !contents->bytes)
      contents->bytes = rzalloc_size(contents, size_B);
   if (!contents || !contents->bytes)
      return error_no_memory(error);

   if (mapping->discarded)
      contents_restore(contents, mapping);
   contents->memory = mapping->memory;
   mapping->contents = contents;
   return true;
}

/* Returns NULL if the target's device has nothing to show. */
static const struct object *
find_picture(const struct session *session, UINT *subresource)
{
   const struct device_state *device = session->target->device;
   const struct target *target = device->colour.resource_id ? &device->colour : &device->depth;
   const struct object *resource = session_find_id(session, target->resource_id);

   *subresource = target->subresource;
   return resource && resource->owner == session->target ? resource : NULL;
}

static bool
call_driver(struct replay *replay, struct call *call, const struct binding *binding,
            struct replay_outcome *outcome, struct error *error)
{
   struct session *session = replay->session;
   const struct rule *rule = rule_of(session, call->schema);
   struct performance done;

   if (!perform_call(session, call->schema, binding, &done, error))
      return false;

   /* The drivers wait for a query's result. */
   if (rule->role == RULE_QUERY_DATA && is_busy(done.result))
      return error_set(error, "the query has not been issued");
   if (FAILED(done.result))
      return driver_failed(done.result, error);
   if (session->mapped && !start_mapping(session, session->mapped, error))
      return false;

   outcome->drew = rule->role == RULE_DRAW;
   outcome->has_picture = outcome->drew && find_picture(session, &(UINT){0});
   outcome->presented = rule->role == RULE_PRESENT;
   if (rule->role != RULE_QUERY_DATA || !binding->query || !binding->data ||
       !replay->check_read_backs)
      return true;

   const void *captured = call_load_bytes(call, binding->captured_data, error);

   outcome->today = (struct revision){call->number, binding->captured_data->member,
                                      binding->captured_data->number, binding->data};
   if (captured)
      compare_bytes(binding->data, captured, binding->captured_data->number, &outcome->difference);
   return captured;
}

static bool
check_read(struct replay *replay, struct call *call, const struct PFNTRACE_READ_arguments *read,
           struct replay_outcome *outcome, struct error *error)
{
   struct error *difference = &outcome->difference;
   const struct mapping *mapping =
      mapping_find(replay->session, read->hResource, read->Subresource, 0);

   if (!mapping)
      return error_set(error, "subresource %u is not mapped", read->Subresource);
   if (!replay->check_read_backs)
      return true;

   const uint64_t size_B = region_size_B(&mapping->region);
   const struct schema_member *member = call->schema->arguments->members;

   while (member->offset_B != (read->pData ? offsetof(struct PFNTRACE_READ_arguments, pData)
                                           : offsetof(struct PFNTRACE_READ_arguments, Hash)))
      member++;

   if (!read->pData) {
      outcome->today =
         (struct revision){call->number, member, region_hash(&mapping->region, mapping->memory)};
      if (outcome->today.number != read->Hash)
         error_set(difference, "the %" PRIu64 " bytes are not those that were captured", size_B);
      return true;
   }

   void *packed = call_allocate(call, size_B, error);

   if (packed) {
      outcome->today = (struct revision){call->number, member, size_B, packed};
      region_pack(&mapping->region, mapping->memory, packed);
      compare_bytes(packed, read->pData, size_B, difference);
   }
   return packed;
}

struct session *
replay_session(const struct replay *replay)
{
   return replay->session;
}

const struct weft_probe *
replay_probe(const struct object *device)
{
   return device->tables[0].schema == schema_calls[SCHEMA_CALL_d3d9_Lock].table
             ? weft_d3d9_probe()
             : weft_d3d10_probe();
}

HRESULT
replay_access(const struct object *resource, struct weft_access *access)
{
   return replay_probe(resource->owner)
      ->access(resource->owner->key.handle, resource->key.handle, access);
}

static bool
restore(const struct session *session, const struct PFNTRACE_RESTORE_arguments *call,
        struct error *error)
{
   struct weft_access access = {call->Level, call->Layer, call->Sample,
                                call->Plane, call->pData, call->Size};
   const HRESULT result =
      call->pData ? replay_access(session_find(session, call->hResource), &access) : E_INVALIDARG;

   if (result == E_OUTOFMEMORY)
      return error_no_memory(error);
   return SUCCEEDED(result) ||
          error_set(error, "the resource has no such part of %" PRIu64 " bytes", call->Size);
}

static bool
dispatch(struct replay *replay, struct call *call, const struct binding *binding,
         struct replay_outcome *outcome, struct error *error)
{
   struct session *session = replay->session;

   switch (call->schema - schema_calls) {
   case SCHEMA_CALL_trace_Write: {
      const struct PFNTRACE_WRITE_arguments *write = binding->arguments;
      const struct mapping *mapping =
         mapping_find(session, write->hResource, write->Subresource, write->Mapping);

      region_unpack(&mapping->region, mapping->memory, write->Offset, write->Size, write->pData);
      if (mapping->contents && write->Size)
         memcpy(mapping->contents->bytes + write->Offset, write->pData, write->Size);
      return true;
   }
   case SCHEMA_CALL_trace_Store: {
      const struct PFNTRACE_STORE_arguments *store = binding->arguments;
      const struct contents *contents =
         contents_find(session_find(session, store->hResource), store->Subresource);

      region_unpack(&contents->region, contents->memory, store->Offset, store->Size, store->pData);
      return true;
   }
   case SCHEMA_CALL_trace_Restore:
      return restore(session, binding->arguments, error);
   case SCHEMA_CALL_trace_Read:
      return check_read(replay, call, binding->arguments, outcome, error);
   case SCHEMA_CALL_trace_UserMemory: {
      const struct PFNTRACE_USERMEMORY_arguments *memory = binding->arguments;

      return perform_fill_user_memory(session->target->device, memory->Slot,
                                      &(struct user_range){memory->Offset, memory->Size},
                                      memory->pData, error);
   }
   case SCHEMA_CALL_trace_Share:
      session->shared_id =
         session_find(session, ((struct PFNTRACE_SHARE_arguments *)binding->arguments)->hResource)
            ->id;
      return true;
   default:
      return call_driver(replay, call, binding, outcome, error);
   }
}

/* A call that lost the device is made again. */
bool
replay_skips(const struct call *call)
{
   return (FAILED(call->result) && call->result != D3DDDIERR_DEVICEREMOVED) ||
          is_busy(call->result);
}

bool
replay_call(struct replay *replay, struct call *call, struct replay_outcome *outcome,
            struct error *error)
{
   struct session *session = replay->session;
   enum rule_role role = rule_of(session, call->schema)->role;
   struct binding binding;

   outcome->drew = outcome->presented = outcome->has_picture = false;
   outcome->difference.message[0] = '\0';

   if (replay_skips(call) || role == RULE_QUESTION || role == RULE_SIZE)
      return true;

   if (!bind_call(session, call, &binding, error) ||
       (!binding.destroys_nothing && !dispatch(replay, call, &binding, outcome, error)))
      return call_blame(call, error);
   if (outcome->difference.message[0])
      call_blame(call, &outcome->difference);
   return true;
}

bool
replay_present_target(struct replay *replay, const struct call *draw, struct error *error)
{
   struct session *session = replay->session;
   UINT subresource;
   const struct object *resource = find_picture(session, &subresource);

   if (!resource)
      return error_set(error, "it has no 2D target") || call_blame(draw, error);

   weft_clear_error();

   HRESULT result =
      rule_of(session, draw->schema)->present(session, resource->key.handle, subresource);

   return SUCCEEDED(result) || driver_failed(result, error) || call_blame(draw, error);
}
