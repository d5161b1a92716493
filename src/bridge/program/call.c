/* SPDX-License-Identifier: MIT */

#include "bridge/program/call.h"

#include "bridge/program/creation.h"
#include "bridge/program/encode.h"
#include "bridge/program/habits.h"
#include "kernel/kernel.h"

static void
send_user_memory(struct connection *connection, const struct habit *habit,
                 const struct proxy *device, const void *arguments)
{
   struct user_range ranges[USER_SLOTS] = {0};

   habit->facts->user_ranges(&connection->user, arguments, ranges);
   for (unsigned slot = 0; slot < USER_SLOTS; slot++) {
      const struct user_range *range = &ranges[slot];

      if (!range->size_B || !user_range_is_valid(range))
         continue;
      channel_begin_request(&connection->channel,
                            (struct bridge_request){device->id, range->offset_B, slot});
      channel_put(&connection->channel, connection->user.slots[slot].memory + range->offset_B,
                  range->size_B);
      channel_post(&connection->channel, BRIDGE_USER_MEMORY);
   }
}

static void
send_gamma(struct connection *connection, const struct proxy *device)
{
   const struct kernel_gamma *gamma = &connection->channel.kernel->gamma;

   if (!gamma->tables[0] && !connection->has_gamma)
      return;

   connection->has_gamma = gamma->tables[0];
   channel_begin_request(&connection->channel, (struct bridge_request){device->id});
   for (unsigned i = 0; connection->has_gamma && i < 3; i++)
      channel_put(&connection->channel, gamma->tables[i], KERNEL_GAMMA_LEVELS * sizeof(uint16_t));
   channel_post(&connection->channel, BRIDGE_GAMMA);
}

static void
show_frame(const struct channel *channel, const struct bridge_frame *frame)
{
   const struct weft_options *options = &channel->kernel->options;
   const void *pixels = options->on_frame ? heap_pin(channel->heap, &frame->pixels) : NULL;

   if (pixels) {
      options->on_frame(options->user,
                        &(struct weft_image){pixels, frame->row_pitch_B, frame->width,
                                             frame->height, frame->format});
      heap_unpin(channel->heap, &frame->pixels);
   }
}

/* Returns the result of a call that the program itself has no memory for. */
static int64_t
refuse(const struct channel *channel)
{
   kernel_report(channel->kernel, E_OUTOFMEMORY, "the program is out of memory or of addresses");
   return E_OUTOFMEMORY;
}

static bool
take_outputs(const struct walker *encoding, const struct bridge_answer *answer)
{
   struct heap *heap = encoding->connection->channel.heap;

   for (unsigned i = 0; i < encoding->mirror_count; i++) {
      const struct mirror *mirror = encoding->mirrors[i].mirror;

      if (encoding->mirrors[i].is_written)
         memcpy(mirror->original, mirror->copy, mirror->size_B);
   }
   if (!encoding->outputs.count)
      return true;

   const char *from = heap_pin(heap, &answer->outputs);

   if (!from)
      return false;
   for (unsigned i = 0; i < encoding->outputs.count; i++) {
      const struct bridge_output *output = &encoding->outputs.list[i];

      memcpy(output->address, from, output->size_B);
      from += output->size_B;
   }
   heap_unpin(heap, &answer->outputs);
   return true;
}

/* Ends the call's message, and takes what its answer brings. */
static struct bridge_answer
ask(const struct walker *encoding, const struct schema_call *call)
{
   struct channel *channel = &encoding->connection->channel;
   struct bridge_answer answer = *channel_ask(channel, call - schema_calls);

   /* A query that is not ready has left the program's memory as it was. */
   if (!answer.has_failed && !(call->returns_hresult && answer.returned == S_FALSE) &&
       !take_outputs(encoding, &answer)) {
      answer.returned = refuse(channel);
      answer.has_failed = true;
   }
   if (answer.frame.pixels.granules)
      show_frame(channel, &answer.frame);
   return answer;
}

/* Every table that maps has this entry, with the arguments of its Map. */
static void
undo_map(struct walker *encoding, const struct schema_call *map, const struct proxy *device,
         const struct map_request *request)
{
   const struct schema_call *call = map->table->calls;
   const D3DDDIARG_UNLOCK unlock = {request->resource, request->subresource};
   struct PFND3DDDI_UNLOCK_arguments d3d9 = {(HANDLE)device, &unlock};
   struct PFND3D10DDI_RESOURCEUNMAP_arguments d3d10 = {
      {(void *)device}, {request->resource}, request->subresource};

   while (!name_matches("*.ResourceUnmap *.Unlock", call->name))
      call++;
   encode_call(encoding, call, device, request->is_d3d9 ? (void *)&d3d9 : (void *)&d3d10);
   channel_post(&encoding->connection->channel, call - schema_calls);
}

static int64_t
map(struct walker *encoding, const struct schema_call *call, const struct proxy *device,
    void *arguments)
{
   struct channel *channel = &encoding->connection->channel;
   struct map_request request;

   habits[call - schema_calls].read_map(arguments, &request);
   if (!mapping_reserve(encoding->connection))
      return refuse(channel);
   if (request.resource && channel->is_dead && mapping_pretend(&request))
      return S_OK;

   encode_call(encoding, call, device, arguments);
   if (request.resource && mapping_predict(&request)) {
      channel_post(channel, call - schema_calls);
      return S_OK;
   }

   const struct bridge_answer answer = ask(encoding, call);

   if (channel->is_dead && request.resource && mapping_pretend(&request)) {
      weft_clear_error();
      return S_OK;
   }
   if (answer.has_failed || mapping_accept(&request, &answer))
      return answer.returned;
   undo_map(encoding, call, device, &request);
   return refuse(channel);
}

static int64_t
create(struct walker *encoding, const struct schema_call *call, const struct proxy *target,
       void *arguments)
{
   const struct facts_rule *rule = habits[call - schema_calls].facts;
   struct creation creation;

   if (!creation_begin(&creation, encoding->connection, call, arguments))
      return E_OUTOFMEMORY;

   encoding->created = creation.proxy;
   encode_call(encoding, call, target, arguments);

   const struct bridge_answer answer = ask(encoding, call);

   creation_finish(&creation, &answer);
   if (!answer.has_failed && rule->note)
      rule->note(&encoding->connection->scope, arguments, &creation.proxy->facts);
   return answer.returned;
}

static int64_t
send_call(struct connection *connection, const struct schema_call *call, const struct proxy *target,
          void *arguments)
{
   const struct habit *habit = &habits[call - schema_calls];
   struct walker encoding;
   int64_t returned = S_OK;

   encoding.connection = connection;
   encoding.created = NULL;
   encoding.overwrites = habit->overwrites;
   encoding.reads_mirrors = habit->reads_mirrors;
   if (habit->read_map)
      return map(&encoding, call, target, arguments);
   if (call->arguments->flags & SCHEMA_CREATES)
      return create(&encoding, call, target, arguments);

   /* The program may go on writing to what is mapped as soon as the draw returns. */
   const bool reads_mapped = habit->draws && connection->live_mappings;
   const bool ends_copy = habit->end_map && habit->end_map(arguments);

   if (reads_mapped)
      mapping_send_shadows(connection);
   if (habit->facts->user_ranges && connection->user.bound_slots)
      send_user_memory(connection, habit, target, arguments);
   if (habit->presents)
      send_gamma(connection, target);

   encode_call(&encoding, call, target, arguments);
   if (habit->waits || reads_mapped || ends_copy || encoding.mirror_count)
      returned = ask(&encoding, call).returned;
   else
      channel_post(&connection->channel, call - schema_calls);

   if (habit->facts->note)
      habit->facts->note(&connection->scope, arguments, NULL);
   if (encoding.destroyed)
      proxy_release(encoding.destroyed);
   return returned;
}

static int64_t
open_adapter(const struct schema_call *call, void *arguments)
{
   struct connection *connection = connection_create();

   if (!connection)
      return weft_last_result();

   habits_init();

   const int64_t returned = send_call(connection, call, NULL, arguments);

   if (FAILED((HRESULT)returned))
      connection_destroy(connection);
   return returned;
}

int64_t
bridge_call(const struct schema_call *call, void *arguments)
{
   if (!call->table)
      return open_adapter(call, arguments);

   const struct habit *habit = &habits[call - schema_calls];

   if (habit->is_size)
      return sizeof(struct proxy);

   const struct proxy *target = schema_call_target(call, arguments);
   struct connection *connection = target->connection;

   channel_lock(&connection->channel);

   const int64_t returned = send_call(connection, call, target, arguments);

   pthread_mutex_unlock(&connection->channel.lock);
   if (habit->closes)
      connection_destroy(connection);
   return returned;
}

/* An extension has no empty slot, so its thunks lie in their array as they do in its table. */
static const void *
extension(unsigned table)
{
   return &bridge_thunks[schema_tables[table].calls - schema_calls];
}

const WEFT9_FUNCS *
weft_d3d9_extension(void)
{
   return extension(SCHEMA_TABLE_WEFT9_FUNCS);
}

const WEFT_FUNCS *
weft_extension(void)
{
   return extension(SCHEMA_TABLE_WEFT_FUNCS);
}
