/* SPDX-License-Identifier: MIT */

/* The driver's end of one channel: what it does with each message, apart from how that came. */

#pragma once

#include "bridge/protocol.h"
#include "trace/call.h"
#include "trace/session.h"
#include "util/u_dynarray.h"

/* A ralloc context. */
struct server {
   struct session *session;
   struct weft_options options;
   struct set *blocks; /* of the heap, which the program has asked for */
   int import_fd;

   /* The message in hand */
   uint16_t operation;
   bool waits;
   struct bridge_outputs outputs;
   void *large_scratch; /* a ralloc context, or NULL */
   size_t scratch_used_B;
   _Alignas(max_align_t) char scratch[16 << 10];

   /* The answer that is being gathered, and the blocks that the last one named. */
   struct bridge_answer *answer;
   void *frame_block, *outputs_block;

   /* BRIDGE_OPEN_CHANNEL; NULL where that is refused. */
   bool (*open_channel)(struct bridge_ends *ends, struct error *error);
};

/* What is left of a message's body. The program may still be changing it. */
struct cursor {
   const char *start, *at, *end;
};

struct server *server_create(void);

/* With the objects and the memory that the program has left. Takes NULL. */
void server_destroy(struct server *server);

/* A message that is wrong is refused with an error in the next answer. So is a NULL body, which
 * stands for one that found no memory.
 */
void server_handle(struct server *server, const struct bridge_header *header, const void *body,
                   size_t body_B);

/* Writes the answer to the last message, into heap memory of at least half the smallest channel. */
void server_answer(struct server *server, char *memory, size_t size_B);

/* Adds an error to the answer, for the message in hand. */
void server_report(struct server *server, HRESULT result, const char *text);

void *server_large_scratch(struct server *server, uint64_t size_B, struct error *error);

/* Zeroed memory that lasts until the next message. */
static inline void *
server_scratch(struct server *server, uint64_t size_B, struct error *error)
{
   const size_t used_B = server->scratch_used_B;

   /* AddressSanitizer sees the bounds only of blocks that are allocated alone. */
   if (CALL_IS_SANITIZED || size_B > sizeof(server->scratch) - used_B)
      return server_large_scratch(server, size_B, error);
   server->scratch_used_B += ALIGN_POT(size_B, _Alignof(max_align_t));
   return server->scratch + used_B;
}

/* Returns the next bytes, or NULL past the end. */
static inline const void *
cursor_take(struct cursor *cursor, uint64_t size_B, struct error *error)
{
   if (size_B > (size_t)(cursor->end - cursor->at)) {
      error_set(error, "the message ends too soon");
      return NULL;
   }
   cursor->at += size_B;
   return cursor->at - size_B;
}

/* call.c and request.c. These fail without telling the program. */
bool server_call(struct server *server, const struct schema_call *call, struct cursor *cursor,
                 struct error *error);
bool server_request(struct server *server, struct cursor *cursor, struct error *error);
