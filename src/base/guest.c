/* SPDX-License-Identifier: MIT */

#include "base/guest.h"

#include <errno.h>
#include <pthread.h>
#include <time.h>

#define MAX_WAIT_S 10

/* Calls share it and fork() takes it alone. Threads that draw all the time must not starve that. */
#define OPEN_GATE PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP
static pthread_rwlock_t gate = OPEN_GATE;

static _Thread_local struct {
   unsigned depth;
   int host_errno;
} caller;

/* Changed only inside the gate, so fork() needs no lock to read it. */
static LIST_HEAD(, guest_fork_hook) hooks;
static pthread_mutex_t hooks_lock = PTHREAD_MUTEX_INITIALIZER;

static void
enter(int (*lock)(pthread_rwlock_t *))
{
   if (!caller.depth++) {
      caller.host_errno = errno;
      lock(&gate);
   }
}

void
guest_enter(void)
{
   enter(pthread_rwlock_rdlock);
}

void
guest_leave(void)
{
   if (!--caller.depth) {
      pthread_rwlock_unlock(&gate);
      errno = caller.host_errno;
   }
}

void
guest_adopt_thread(void)
{
   caller.depth = 1;
}

bool
guest_is_inside(void)
{
   return caller.depth;
}

void
guest_wait_for_calls(void)
{
   struct timespec deadline;

   clock_gettime(CLOCK_REALTIME, &deadline);
   deadline.tv_sec += MAX_WAIT_S;
   if (!caller.depth && !pthread_rwlock_timedwrlock(&gate, &deadline))
      pthread_rwlock_unlock(&gate);
}

void
guest_add_fork_hook(struct guest_fork_hook *hook)
{
   GUEST_CALL();

   pthread_mutex_lock(&hooks_lock);
   LIST_INSERT_HEAD(&hooks, hook, link);
   pthread_mutex_unlock(&hooks_lock);
}

void
guest_remove_fork_hook(struct guest_fork_hook *hook)
{
   GUEST_CALL();

   pthread_mutex_lock(&hooks_lock);
   LIST_REMOVE(hook, link);
   pthread_mutex_unlock(&hooks_lock);
}

/* A fork from a callback or a signal handler has interrupted us, and can wait for nothing. */
static bool
fork_interrupts(void)
{
   return caller.depth > 1;
}

static void
before_fork(void)
{
   enter(pthread_rwlock_wrlock);
   if (fork_interrupts())
      return;

   for (const struct guest_fork_hook *hook = LIST_FIRST(&hooks); hook;
        hook = LIST_NEXT(hook, link)) {
      if (hook->before)
         hook->before(hook->data);
   }
}

static void
after_fork_in_child(void)
{
   for (const struct guest_fork_hook *hook = LIST_FIRST(&hooks); hook;
        hook = LIST_NEXT(hook, link)) {
      if (hook->in_child)
         hook->in_child(hook->data);
   }

   /* The old lock knows its owner by a thread ID, and counts waiters that are gone. */
   gate = (pthread_rwlock_t)OPEN_GATE;
   pthread_rwlock_rdlock(&gate);
   guest_leave();
}

/* The first to be registered is the last to prepare, so callers' locks are taken before ours. */
__attribute__((constructor)) static void
watch_forks(void)
{
   pthread_atfork(before_fork, guest_leave, after_fork_in_child);
}
