/* SPDX-License-Identifier: MIT */

#include "bridge/program/channel.h"

#include "kernel/kernel.h"

/* Waking the driver costs as much as a hundred calls, so it is left asleep until there are more. */
#define BATCH_B (16u << 10)

static const char died[] = "the device was removed: weft-bridge, the driver's process, has ended";

bool
channel_open(struct channel *channel, struct heap *heap, int process,
             const struct bridge_ends *ends, uint32_t size_B, struct error *error)
{
   *channel = (struct channel){
      .lock = PTHREAD_MUTEX_INITIALIZER,
      .heap = heap,
      .place = ends->memory,
      .bell = system_open(process, ends->bell_fd, SYSTEM_WRITE),
      .answer_pipe = system_open(process, ends->answer_fd, SYSTEM_READ),
   };

   /* The first bell tells the driver that both ends are open. */
   if (!channel->bell || !channel->answer_pipe || !system_ring(channel->bell))
      return error_set(error, "the driver's pipes cannot be opened in /proc/%d/fd", process);

   channel->shared = heap_pin(heap, &channel->place);
   if (!channel->shared)
      return error_no_memory(error);
   channel->message = channel->rung = channel->shared->messages;

   /* After any body there is room for the header of an empty one. */
   channel->limit = (char *)channel->shared + size_B - sizeof(struct bridge_header);
   return true;
}

void
channel_close(struct channel *channel)
{
   if (channel->shared)
      heap_unpin(channel->heap, &channel->place);
   system_close(channel->bell);
   system_close(channel->answer_pipe);
   pthread_mutex_destroy(&channel->lock);
}

static inline void
publish(struct channel *channel, unsigned operation, bool waits)
{
   const char *end = channel->at;

   channel_align(channel);
   *(struct bridge_header *)channel->message =
      (struct bridge_header){channel->at - channel->message, operation, waits, channel->at - end};
   channel->message = channel->at;
   atomic_store_explicit(&channel->shared->written_B, channel->at - channel->shared->messages,
                         memory_order_release);
}

static void
ring(struct channel *channel)
{
   channel->rung = channel->message;
   atomic_thread_fence(memory_order_seq_cst);
   if (channel->shared->driver_sleeps && atomic_exchange(&channel->shared->driver_sleeps, false))
      channel->is_dead |= !system_ring(channel->bell);
}

static void
await_answer(struct channel *channel)
{
   struct bridge_channel *shared = channel->shared;

   for (unsigned i = 0; i < BRIDGE_SPINS && shared->answers == channel->answers; i++)
      bridge_pause();

   while (shared->answers == channel->answers && !channel->is_dead) {
      shared->program_sleeps = true;
      if (shared->answers == channel->answers)
         channel->is_dead = !system_wait(channel->answer_pipe);
      shared->program_sleeps = false;
   }
   channel->answers++;
}

/* Returns NULL if the driver has died. */
static const struct bridge_answer *
exchange(struct channel *channel, unsigned operation)
{
   if (!channel->is_dead) {
      publish(channel, operation, true);
      ring(channel);
      await_answer(channel);
   }
   channel->message = channel->rung = channel->shared->messages;
   return channel->is_dead ? NULL : (const struct bridge_answer *)channel->message;
}

void
channel_put_in_parts(struct channel *channel, const char *data, size_t size_B)
{
   for (size_t room_B; size_B > (room_B = channel->limit - channel->at);) {
      memcpy(channel->at, data, room_B);
      channel->at += room_B;
      data += room_B;
      size_B -= room_B;
      exchange(channel, BRIDGE_PART);
      channel_begin(channel);
   }
   channel_put(channel, data, size_B);
}

static void
report_errors(const struct channel *channel, const struct bridge_answer *answer)
{
   for (uint32_t i = 0; i < answer->error_count; i++) {
      const struct bridge_error *error = &answer->errors[i];

      if (!error->is_late) {
         kernel_report(channel->kernel, error->result, error->text);
      } else if (channel->kernel) {
         kernel_report_late(channel->kernel,
                            error->operation < SCHEMA_CALL_COUNT
                               ? strchr(schema_calls[error->operation].name, '.') + 1
                               : "a transfer",
                            error->result, error->text);
      }
   }
}

void
channel_post(struct channel *channel, unsigned operation)
{
   publish(channel, operation, false);
   if (channel->message == channel->limit) {
      /* An empty part only brings both ends back to the start. */
      channel_begin(channel);
      exchange(channel, BRIDGE_PART);
   } else if ((size_t)(channel->message - channel->rung) >= BATCH_B) {
      ring(channel);
   }
}

const struct bridge_answer *
channel_ask(struct channel *channel, unsigned operation)
{
   static const struct bridge_answer removed = {D3DDDIERR_DEVICEREMOVED, .has_failed = true};
   const struct bridge_answer *answer = exchange(channel, operation);

   if (answer)
      report_errors(channel, answer);
   else
      kernel_report(channel->kernel, D3DDDIERR_DEVICEREMOVED, died);
   return answer ? answer : &removed;
}
