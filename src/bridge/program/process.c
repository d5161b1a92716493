/* SPDX-License-Identifier: MIT */

#include "bridge/program/process.h"

#include <stdlib.h>

#include "kernel/allocation.h"
#include "message/last_error.h"

/* A 32-bit program has few addresses, and a 64-bit one uploads whole textures in one message. */
#define CHANNEL_B (sizeof(void *) == 4 ? 2u << 20 : 32u << 20)

/* A file is its descriptor, and above that its process's generation. */
#define FD_BITS 16

/* Also guards the control channel. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct process *current;

/* As channel_lock() does. */
static void
enter(void)
{
   if (pthread_mutex_lock(&lock) && current)
      current->control.is_dead = true;
}

/* The heap's pages outlive a dead process for as long as the program has them open. */
static void
release(struct process *process)
{
   if (!process || --process->references)
      return;
   channel_close(&process->control);
   heap_close(&process->heap);
   free(process);
}

static bool
greet(struct process *process, struct error *error)
{
   struct bridge_greeting greeting = {BRIDGE_FINGERPRINT, CHANNEL_B};

   if (!system_start(&greeting, error))
      return false;
   if (greeting.error[0])
      return error_set(error, "%.*s", (int)sizeof(greeting.error), greeting.error);

   process->id = greeting.process;
   process->is_observed = greeting.is_observed;
   if (!heap_open(&process->heap, system_open(process->id, greeting.heap_fd, SYSTEM_MAP))) {
      error_set(error, "the driver's memory cannot be opened in /proc/%d/fd", process->id);
   } else if (channel_open(&process->control, &process->heap, process->id, &greeting.control,
                           CHANNEL_B, error)) {
      return true;
   } else {
      channel_close(&process->control);
   }
   heap_close(&process->heap);
   return false;
}

static bool
start(struct error *error)
{
   struct process *process = calloc(1, sizeof(*process));

   if (!process)
      return error_no_memory(error);
   if (!greet(process, error)) {
      free(process);
      return false;
   }
   process->generation = current ? current->generation + 1 : 0;
   process->references = 1;
   release(current);
   current = process;
   return true;
}

static const struct bridge_answer *
ask(enum bridge_operation operation, struct bridge_request request)
{
   channel_begin_request(&current->control, request);
   return channel_ask(&current->control, operation);
}

static bool
open_channel(struct channel *channel, struct error *error)
{
   const struct bridge_answer *answer =
      current ? ask(BRIDGE_OPEN_CHANNEL, (struct bridge_request){0}) : NULL;

   if (!answer || current->control.is_dead) {
      if (!start(error))
         return false;
      answer = ask(BRIDGE_OPEN_CHANNEL, (struct bridge_request){0});
   }
   if (answer->has_failed)
      return error_set(error, "%s", weft_last_error());
   if (channel_open(channel, &current->heap, current->id, &answer->ends, CHANNEL_B, error))
      return true;
   channel_close(channel);
   return false;
}

struct process *
process_open_channel(struct channel *channel)
{
   struct error error;

   enter();

   struct process *process = open_channel(channel, &error) ? current : NULL;

   if (process)
      process->references++;
   pthread_mutex_unlock(&lock);
   if (!process) {
      message_send(MESSAGE_BRIDGE_FAILED, NULL, "the driver cannot be reached: %s", error.message);
      last_error_set_from(E_FAIL, &error);
   }
   return process;
}

void
process_close_channel(struct process *process, struct channel *channel)
{
   channel_close(channel);
   enter();
   release(process);
   pthread_mutex_unlock(&lock);
}

int
process_name_file(const struct process *process, const struct bridge_answer *answer)
{
   return answer->has_failed ? -1 : (int)(process->generation << FD_BITS | answer->returned);
}

static int
ask_for_file(enum bridge_operation operation, struct bridge_request request)
{
   enter();

   const int file = current ? process_name_file(current, ask(operation, request)) : -1;

   pthread_mutex_unlock(&lock);
   return file;
}

int
process_create_file(void)
{
   return ask_for_file(BRIDGE_CREATE_FILE, (struct bridge_request){0});
}

int
process_find_file(int holder, uint64_t inode)
{
   return ask_for_file(BRIDGE_FIND_FILE, (struct bridge_request){.number = inode, .index = holder});
}

static int
descriptor_of(int file)
{
   return current && file >= 0 && (unsigned)file >> FD_BITS == current->generation
             ? file & ((1 << FD_BITS) - 1)
             : -1;
}

void
allocation_close_file(int file)
{
   enter();
   if (descriptor_of(file) >= 0)
      ask(BRIDGE_CLOSE_FILE, (struct bridge_request){.index = descriptor_of(file)});
   pthread_mutex_unlock(&lock);
}

bool
process_locate_file(int file, int *process, int *fd)
{
   enter();
   *fd = descriptor_of(file);
   *process = current ? current->id : 0;
   pthread_mutex_unlock(&lock);
   return *fd >= 0;
}

uint64_t
process_heap_use_B(void)
{
   enter();

   const struct bridge_answer *answer =
      current ? ask(BRIDGE_HEAP_USE, (struct bridge_request){0}) : NULL;
   const uint64_t used_B = answer && !answer->has_failed ? answer->returned : 0;

   pthread_mutex_unlock(&lock);
   return used_B;
}
