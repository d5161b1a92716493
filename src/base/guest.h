/* SPDX-License-Identifier: MIT */

/* Living in another program's process, which may fork or exit at any time. */

#pragma once

#include <stdbool.h>
#include <sys/queue.h>

/*
 * These bracket work that uses Mesa or LLVM, and nest. A fork() on another thread waits for the
 * outermost to end, so that the child inherits no held lock; errno is then put back. Enter before
 * taking any lock that a thread inside may need.
 */
void guest_enter(void);
void guest_leave(void);

static inline void
guest_leave_block(const bool *unused)
{
   guest_leave();
}

/* The same, until the end of the block. */
#define GUEST_CALL() \
   __attribute__((cleanup(guest_leave_block), unused)) const bool entered = (guest_enter(), true)

/*
 * A thread of our own calls this first. It then counts as inside, but fork() does not wait for it:
 * a hook has to bring it to rest.
 */
void guest_adopt_thread(void);

bool guest_is_inside(void);

/* Waits for the calls that other threads are in, though only for some seconds. */
void guest_wait_for_calls(void);

/*
 * Use these instead of pthread_atfork(), whose handlers would run while other threads are still
 * inside. Either function may be NULL. The newest hook runs first.
 */
struct guest_fork_hook {
   void (*before)(void *data);
   void (*in_child)(void *data);
   void *data;
   LIST_ENTRY(guest_fork_hook) link;
};

#ifdef _WIN32 /* has no fork() */
#define guest_add_fork_hook(hook)    ((void)(hook))
#define guest_remove_fork_hook(hook) ((void)(hook))
#else
void guest_add_fork_hook(struct guest_fork_hook *hook);
void guest_remove_fork_hook(struct guest_fork_hook *hook);
#endif

/* For a static mutex that is taken outside those brackets: its owner may not exist in a child. */
#define GUEST_FREE_IN_CHILD(mutex, initializer)                 \
   static struct guest_fork_hook hook_of_##mutex;               \
   static void free_##mutex(void *unused)                       \
   {                                                            \
      const pthread_mutex_t fresh = initializer;                \
      (mutex) = fresh;                                          \
   }                                                            \
   __attribute__((constructor)) static void watch_##mutex(void) \
   {                                                            \
      guest_add_fork_hook(&hook_of_##mutex);                    \
   }                                                            \
   static struct guest_fork_hook hook_of_##mutex = {.in_child = free_##mutex}
