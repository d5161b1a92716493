/* SPDX-License-Identifier: MIT */

#include "bridge/driver/server.h"

#include <stdio.h>
#include <string.h>

#include "bridge/driver/heap.h"
#include "bridge/driver/sharing.h"
#include "trace/perform.h"
#include "util/ralloc.h"
#include "util/set.h"

#define ANSWER_B (sizeof(struct bridge_answer) + BRIDGE_MAX_ERRORS * sizeof(struct bridge_error))

/* Of the scratch memory: enough for most calls, and few enough to clear without a call. */
#define CLEARED_B 64

static_assert(ANSWER_B <= BRIDGE_MIN_CHANNEL_B / 2, "an answer fits every channel");

/* The last places are kept for a result that has not come yet, such as the device's removal. */
static bool
has_room(const struct bridge_answer *answer, HRESULT result, bool is_late)
{
   for (unsigned i = 0; is_late && i < answer->error_count; i++) {
      if (answer->errors[i].result == result)
         return answer->error_count < BRIDGE_MAX_ERRORS - 16;
   }
   return answer->error_count < BRIDGE_MAX_ERRORS - (is_late ? 4u : 0);
}

void
server_report(struct server *server, HRESULT result, const char *text)
{
   struct bridge_answer *answer = server->answer;

   if (!has_room(answer, result, !server->waits))
      return;

   struct bridge_error *error = &answer->errors[answer->error_count++];

   *error = (struct bridge_error){result, server->operation, !server->waits};
   snprintf(error->text, sizeof(error->text), "%s", text);
}

static void
on_error(void *user, HRESULT result, const char *message)
{
   server_report(user, result, message);
}

static void
on_frame(void *user, const struct weft_image *frame)
{
   struct server *server = user;
   const size_t row_B = (size_t)frame->width * 4;

   heap_release(server->frame_block);
   server->frame_block = heap_allocate(row_B * frame->height);
   server->answer->frame = (struct bridge_frame){heap_place_of(server->frame_block), row_B,
                                                 frame->width, frame->height, frame->format};
   if (!server->frame_block) {
      server_report(server, E_OUTOFMEMORY, "out of memory for a frame");
      return;
   }
   region_pack(&(struct region){row_B, frame->height, 1, frame->row_pitch_B}, frame->pixels,
               server->frame_block);
}

struct server *
server_create(void)
{
   struct server *server = rzalloc(NULL, struct server);

   if (!server)
      return NULL;

   server->options =
      (struct weft_options){.on_error = on_error, .on_frame = on_frame, .user = server};
   server->import_fd = -1;
   server->blocks = _mesa_pointer_set_create(server);
   server->answer = rzalloc_size(server, ANSWER_B);
   server->session = server->blocks && server->answer ? perform_start(&server->options) : NULL;
   if (!server->session) {
      ralloc_free(server);
      return NULL;
   }
   server->session->is_live = true;
   server->session->open_shared = sharing_open;
   return server;
}

void
server_destroy(struct server *server)
{
   if (!server)
      return;

   perform_finish(server->session);
   set_foreach(server->blocks, block)
      heap_release((void *)block->key);
   heap_release(server->frame_block);
   heap_release(server->outputs_block);
   ralloc_free(server);
}

void *
server_large_scratch(struct server *server, uint64_t size_B, struct error *error)
{
   if (!server->large_scratch)
      server->large_scratch = ralloc_context(server);

   void *memory = server->large_scratch ? rzalloc_size(server->large_scratch, size_B) : NULL;

   if (!memory)
      error_no_memory(error);
   return memory;
}

void
server_handle(struct server *server, const struct bridge_header *header, const void *body,
              size_t body_B)
{
   struct cursor cursor = {body, body, body ? (const char *)body + body_B : NULL};
   struct error error;
   bool done;

   if (server->large_scratch)
      ralloc_free(server->large_scratch);
   server->large_scratch = NULL;
   if (server->scratch_used_B > CLEARED_B)
      memset(server->scratch, 0, server->scratch_used_B);
   else
      memset(server->scratch, 0, CLEARED_B);
   server->scratch_used_B = server->outputs.count = 0;
   server->operation = header->operation;
   server->waits = header->waits;
   if (header->waits) {
      const uint32_t error_count = server->answer->error_count;

      memset(server->answer, 0, sizeof(*server->answer));
      server->answer->error_count = error_count;
   }

   if (!body)
      done = error_no_memory(&error);
   else if (header->operation < SCHEMA_CALL_trace_Write)
      done = server_call(server, &schema_calls[header->operation], &cursor, &error);
   else
      done = server_request(server, &cursor, &error);

   if (!done) {
      const HRESULT result = error.no_memory ? E_OUTOFMEMORY : E_INVALIDARG;

      server->answer->returned = result;
      server->answer->has_failed = true;
      server_report(server, result, error.message);
   }
}

static void
write_outputs(struct server *server, char *memory, size_t room_B)
{
   const struct bridge_outputs *outputs = &server->outputs;
   size_t size_B = 0;

   for (unsigned i = 0; i < outputs->count; i++)
      size_B += outputs->list[i].size_B;

   heap_release(server->outputs_block);
   server->outputs_block = size_B > room_B ? heap_allocate(size_B) : NULL;
   if (size_B > room_B)
      memory = server->outputs_block;
   server->answer->outputs = heap_place_of(memory);

   for (unsigned i = 0; memory && i < outputs->count; i++)
      memory = mempcpy(memory, outputs->list[i].address, outputs->list[i].size_B);
}

void
server_answer(struct server *server, char *memory, size_t size_B)
{
   struct bridge_answer *answer = server->answer;
   const size_t answer_B = sizeof(*answer) + answer->error_count * sizeof(*answer->errors);

   if (!answer->has_failed && server->outputs.count)
      write_outputs(server, memory + answer_B, size_B - answer_B);
   memcpy(memory, answer, answer_B);
   answer->error_count = 0;
}
