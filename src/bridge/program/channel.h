/* SPDX-License-Identifier: MIT */

/* The program's end of a channel. Each adapter has one, so devices do not wait for each other. */

#pragma once

#include <string.h>

#include "bridge/program/heap.h"

struct kernel;

/* Whoever uses one holds its lock. */
struct channel {
   pthread_mutex_t lock;
   struct heap *heap;
   struct bridge_place place;
   struct bridge_channel *shared;
   struct system_file *bell, *answer_pipe;
   uint32_t answers;
   bool is_dead; /* the driver's process has ended */

   /* The message in hand, where its next byte goes, and where bodies have to end. */
   char *message, *at, *limit;
   char *rung; /* how far the driver has been told */

   /* Gets the errors in the answers. May be NULL. */
   struct kernel *kernel;
};

/* On failure too, it is to be closed. */
bool channel_open(struct channel *channel, struct heap *heap, int process,
                  const struct bridge_ends *ends, uint32_t size_B, struct error *error);
void channel_close(struct channel *channel);

/* A thread that the process's exit ended may have left half a message; see wine/exit.c. */
static inline void
channel_lock(struct channel *channel)
{
   if (pthread_mutex_lock(&channel->lock))
      channel->is_dead = true;
}

static inline void
channel_begin(struct channel *channel)
{
   channel->at = channel->message + sizeof(struct bridge_header);
}

void channel_put_in_parts(struct channel *channel, const char *data, size_t size_B);

static inline __attribute__((always_inline)) void
channel_put(struct channel *channel, const void *data, size_t size_B)
{
   if (size_B > (size_t)(channel->limit - channel->at)) {
      channel_put_in_parts(channel, data, size_B);
      return;
   }

   char *at = channel->at;

   memcpy(at, data, size_B);
   channel->at = at + size_B;
}

/* Pads the body to BRIDGE_ALIGNMENT_B. */
static inline void
channel_align(struct channel *channel)
{
   channel->at += -(uintptr_t)channel->at % BRIDGE_ALIGNMENT_B;
}

/* Ends the message. The driver will handle it even if the program dies now. */
void channel_post(struct channel *channel, unsigned operation);

/*
 * Ends the message, waits until it has been handled, and reports the errors in its answer. That
 * lasts until the next message begins. If the driver has died, it is one that says so.
 */
const struct bridge_answer *channel_ask(struct channel *channel, unsigned operation);

/* Begins one of the bridge's own operations. */
static inline void
channel_begin_request(struct channel *channel, struct bridge_request request)
{
   channel_begin(channel);
   channel_put(channel, &request, sizeof(request));
}
