/* SPDX-License-Identifier: MIT */

#include "bridge/driver/listener.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bridge/driver/heap.h"
#include "bridge/driver/server.h"
#include "message/message.h"

/* Until it first rings we hold the program's ends too, and so would not notice its death. */
#define FIRST_BELL_MS 20000

/* Shaders compile on this thread, whatever "ulimit -s" says. */
#define STACK_B (8u << 20)

#define AHEAD_B 256

struct listener {
   struct server *server;
   struct bridge_channel *channel;
   uint32_t read_B;
   int bell[2], answer[2]; /* as from pipe() */

   /* Of a message that is larger than the channel. */
   char *parts;
   size_t parts_B, parts_room_B;
   bool has_lost_parts;

   struct listener *next_orphan;
};

static uint32_t messages_B;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t ended = PTHREAD_COND_INITIALIZER;
static unsigned threads;

static void
close_fd(int *fd)
{
   if (*fd >= 0)
      close(*fd);
   *fd = -1;
}

static void
destroy(struct listener *listener)
{
   for (unsigned i = 0; i < 2; i++) {
      close_fd(&listener->bell[i]);
      close_fd(&listener->answer[i]);
   }
   server_destroy(listener->server);
   heap_release(listener->channel);
   free(listener->parts);
   free(listener);
}

static struct listener *
create(struct bridge_ends *ends, struct error *error)
{
   struct listener *listener = malloc(sizeof(*listener));

   if (!listener) {
      error_no_memory(error);
      return NULL;
   }
   *listener = (struct listener){
      .server = server_create(),
      .channel = heap_allocate(sizeof(struct bridge_channel) + messages_B),
      .bell = {-1, -1},
      .answer = {-1, -1},
   };
   if (!listener->server || !listener->channel) {
      error_no_memory(error);
   } else if (pipe2(listener->bell, O_CLOEXEC) || pipe2(listener->answer, O_CLOEXEC)) {
      error_set(error, "no pipe: %s", strerror(errno));
   } else {
      listener->channel->driver_sleeps = true;
      *ends = (struct bridge_ends){heap_place_of(listener->channel), listener->bell[1],
                                   listener->answer[0]};
      return listener;
   }
   destroy(listener);
   return NULL;
}

static void
add_part(struct listener *listener, const char *body, size_t body_B)
{
   const size_t needed_B = listener->parts_B + body_B;

   if (needed_B > listener->parts_room_B && !listener->has_lost_parts) {
      char *parts =
         needed_B <= BRIDGE_MAX_MESSAGE_B ? realloc(listener->parts, 2 * needed_B) : NULL;

      listener->has_lost_parts = !parts;
      if (parts) {
         listener->parts = parts;
         listener->parts_room_B = 2 * needed_B;
      }
   }
   if (!listener->has_lost_parts && body_B)
      memcpy(listener->parts + listener->parts_B, body, body_B);
   listener->parts_B = needed_B;
}

static void
handle_last_part(struct listener *listener, const struct bridge_header *header, const char *body,
                 size_t body_B)
{
   add_part(listener, body, body_B);
   server_handle(listener->server, header, listener->has_lost_parts ? NULL : listener->parts,
                 listener->parts_B);

   /* A program that uploads this much in every frame should not fault the pages in each time. */
   if (listener->parts_room_B > 8 * (size_t)messages_B) {
      free(listener->parts);
      listener->parts = NULL;
      listener->parts_room_B = 0;
   }
   listener->parts_B = 0;
   listener->has_lost_parts = false;
}

static void
answer(struct listener *listener, bool is_part)
{
   struct bridge_channel *channel = listener->channel;

   if (is_part)
      memset(channel->messages, 0, sizeof(struct bridge_answer));
   else
      server_answer(listener->server, channel->messages, messages_B);
   listener->read_B = 0;
   atomic_store_explicit(&channel->written_B, 0, memory_order_relaxed);
   channel->answers++;

   /* A program that has died shows at the bell. */
   if (channel->program_sleeps && atomic_exchange(&channel->program_sleeps, false))
      (void)!write(listener->answer[1], "", 1);
}

static bool
has_news(const struct listener *listener)
{
   return listener->channel->written_B != listener->read_B;
}

/* Handles the messages that are there. Returns false if they make no sense. */
static bool
follow(struct listener *listener, bool *has_answered)
{
   const uint32_t written_B = listener->channel->written_B;

   if (written_B > messages_B || written_B < listener->read_B || written_B % BRIDGE_ALIGNMENT_B)
      return false;

   for (*has_answered = false; listener->read_B < written_B && !*has_answered;) {
      const char *message = listener->channel->messages + listener->read_B;
      const struct bridge_header header = *(const volatile struct bridge_header *)message;

      if (header.size_B < sizeof(header) + header.padding_B ||
          header.size_B > written_B - listener->read_B || header.size_B % BRIDGE_ALIGNMENT_B)
         return false;

      const char *body = message + sizeof(header);
      const size_t body_B = header.size_B - sizeof(header) - header.padding_B;

      /* The lines ahead are in the other core's cache. */
      if (written_B - listener->read_B > 2 * AHEAD_B)
         __builtin_prefetch(message + AHEAD_B);
      listener->read_B += header.size_B;
      if (header.operation == BRIDGE_PART)
         add_part(listener, body, body_B);
      else if (listener->parts_B)
         handle_last_part(listener, &header, body, body_B);
      else
         server_handle(listener->server, &header, body, body_B);

      *has_answered = header.waits;
      if (header.waits)
         answer(listener, header.operation == BRIDGE_PART);
   }
   return true;
}

/* Returns false once the program's end is closed. */
static bool
sleep_until_bell(const struct listener *listener)
{
   char bytes[16];
   ssize_t count;

   do
      count = read(listener->bell[0], bytes, sizeof(bytes));
   while (count < 0 && errno == EINTR);
   return count > 0;
}

/* After an answer the next message is often near, and may wait too. A batch is not worth the core.
 */
static bool
wait_for_news(const struct listener *listener, bool has_answered)
{
   struct bridge_channel *channel = listener->channel;

   for (unsigned i = 0; has_answered && i < BRIDGE_SPINS && !has_news(listener); i++)
      bridge_pause();
   if (has_news(listener))
      return true;

   channel->driver_sleeps = true;

   const bool is_open = has_news(listener) || sleep_until_bell(listener);

   channel->driver_sleeps = false;
   return is_open || has_news(listener);
}

void
listener_run(struct listener *listener)
{
   bool has_answered = false, makes_sense = true;
   const bool has_rung = poll(&(struct pollfd){listener->bell[0], POLLIN}, 1, FIRST_BELL_MS) > 0;

   close_fd(&listener->bell[1]);
   close_fd(&listener->answer[0]);
   while (has_rung && makes_sense && wait_for_news(listener, has_answered))
      makes_sense = follow(listener, &has_answered);
   if (!makes_sense)
      message_send(MESSAGE_BRIDGE_FAILED, NULL, "the program has overwritten its channel");

   /* The objects of a program that has died stay as they are, so that its trace ends as it did. */
   if (makes_sense && !list_is_empty(&listener->server->session->adapters)) {
      static struct listener *_Atomic orphans;

      listener->next_orphan = atomic_exchange(&orphans, listener);
   } else {
      destroy(listener);
   }
}

static void *
run_thread(void *listener)
{
   listener_run(listener);
   pthread_mutex_lock(&lock);
   threads--;
   pthread_cond_signal(&ended);
   pthread_mutex_unlock(&lock);
   return NULL;
}

static bool
open_channel(struct bridge_ends *ends, struct error *error)
{
   struct listener *listener = create(ends, error);
   pthread_attr_t attributes;
   pthread_t thread;

   if (!listener)
      return false;

   pthread_attr_init(&attributes);
   pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
   pthread_attr_setstacksize(&attributes, STACK_B);
   pthread_mutex_lock(&lock);

   const int failure = pthread_create(&thread, &attributes, run_thread, listener);

   threads += !failure;
   pthread_mutex_unlock(&lock);
   pthread_attr_destroy(&attributes);
   if (failure)
      destroy(listener);
   return !failure || error_set(error, "no thread: %s", strerror(failure));
}

struct listener *
listener_create(uint32_t channel_B, struct bridge_ends *ends, struct error *error)
{
   if (channel_B < BRIDGE_MIN_CHANNEL_B || channel_B > BRIDGE_MAX_CHANNEL_B ||
       channel_B % BRIDGE_ALIGNMENT_B) {
      error_set(error, "a channel cannot have %u bytes", channel_B);
      return NULL;
   }
   messages_B = channel_B - sizeof(struct bridge_channel);

   struct listener *listener = create(ends, error);

   if (listener)
      listener->server->open_channel = open_channel;
   return listener;
}

void
listener_wait_for_all(void)
{
   pthread_mutex_lock(&lock);
   while (threads)
      pthread_cond_wait(&ended, &lock);
   pthread_mutex_unlock(&lock);
}
