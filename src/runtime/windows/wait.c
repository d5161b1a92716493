/* SPDX-License-Identifier: MIT */

/* Events, semaphores, waits and clocks. */

#include "runtime/windows/handle.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>

#include "runtime/windows/text.h"

#define NS_PER_MS 1000000
#define NS_PER_S  1000000000

/* An event is a semaphore whose limit is 1, and which may be set again without an error. */
struct waitable {
   struct handle_object base;
   bool is_event;
   bool manual_reset;
   LONG count;
   LONG limit;
};

/* It lives on the stack of the thread that waits. */
struct waiter {
   struct waitable *objects[MAXIMUM_WAIT_OBJECTS];
   DWORD count;
   bool all;
   DWORD result; /* WAIT_TIMEOUT until it is satisfied */
   pthread_cond_t satisfied;
   struct waiter *next;
};

/* One lock, since a wait for several objects takes them all at once. */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct waiter *waiters; /* the oldest is first */

static void
forget_other_threads(void *unused)
{
   mutex = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
   waiters = NULL;
}

__attribute__((constructor)) static void
watch_forks(void)
{
   static struct guest_fork_hook hook = {.in_child = forget_other_threads};

   guest_add_fork_hook(&hook);
}

static void
destroy(struct handle_object *object)
{
   free(object);
}

static const struct handle_kind waitable_kind = {destroy};

static struct waitable *
acquire(HANDLE handle, bool is_event)
{
   struct waitable *object = handle_acquire(handle, &waitable_kind);

   if (!object || object->is_event == is_event)
      return object;
   handle_release(&object->base);
   SetLastError(ERROR_INVALID_HANDLE);
   return NULL;
}

/* The name is given in one width or none. */
static HANDLE
create(struct waitable state, const char *narrow_name, const WCHAR *name)
{
   if (state.limit < 1 || state.count < 0 || state.count > state.limit) {
      SetLastError(ERROR_INVALID_PARAMETER);
      return NULL;
   }

   WCHAR *widened = narrow_name ? text_widen(narrow_name) : NULL;
   struct waitable *object = widened || !narrow_name ? malloc(sizeof(*object)) : NULL;
   HANDLE handle = NULL;

   if (object) {
      *object = state;
      object->base.kind = &waitable_kind;
      handle = handle_create(&object->base, widened ? widened : name);
   } else {
      SetLastError(ERROR_NOT_ENOUGH_MEMORY);
   }
   free(widened);
   return handle;
}

static struct waitable
event_state(bool manual_reset, bool is_set)
{
   return (struct waitable){.is_event = true, manual_reset, is_set, 1};
}

HANDLE
CreateEventA(SECURITY_ATTRIBUTES *security, BOOL manual_reset, BOOL is_set, const char *name)
{
   return create(event_state(manual_reset, is_set), name, NULL);
}

HANDLE
CreateEventW(SECURITY_ATTRIBUTES *security, BOOL manual_reset, BOOL is_set, const WCHAR *name)
{
   return create(event_state(manual_reset, is_set), NULL, name);
}

HANDLE
CreateEventExA(SECURITY_ATTRIBUTES *security, const char *name, DWORD flags, DWORD access)
{
   return CreateEventA(security, flags & CREATE_EVENT_MANUAL_RESET,
                       flags & CREATE_EVENT_INITIAL_SET, name);
}

HANDLE
CreateEventExW(SECURITY_ATTRIBUTES *security, const WCHAR *name, DWORD flags, DWORD access)
{
   return CreateEventW(security, flags & CREATE_EVENT_MANUAL_RESET,
                       flags & CREATE_EVENT_INITIAL_SET, name);
}

HANDLE
CreateSemaphoreA(SECURITY_ATTRIBUTES *security, LONG count, LONG limit, const char *name)
{
   return create((struct waitable){.count = count, .limit = limit}, name, NULL);
}

HANDLE
CreateSemaphoreW(SECURITY_ATTRIBUTES *security, LONG count, LONG limit, const WCHAR *name)
{
   return create((struct waitable){.count = count, .limit = limit}, NULL, name);
}

static void
take(struct waitable *object)
{
   object->count -= !object->manual_reset;
}

static bool
try_to_satisfy(struct waiter *waiter)
{
   DWORD first = 0;

   /* Finds the first that decides: one that is set, or for a wait for all, one that is not. */
   while (first < waiter->count && (waiter->objects[first]->count > 0) == waiter->all)
      first++;
   if ((first == waiter->count) != waiter->all)
      return false;

   for (DWORD i = 0; i < waiter->count; i++) {
      if (waiter->all || i == first)
         take(waiter->objects[i]);
   }
   waiter->result = WAIT_OBJECT_0 + (waiter->all ? 0 : first);
   return true;
}

/* The thread that signals hands the object over, so a ResetEvent straight after it loses no wait.
 */
static void
wake_waiters(void)
{
   for (struct waiter *waiter = waiters; waiter; waiter = waiter->next) {
      if (waiter->result == WAIT_TIMEOUT && try_to_satisfy(waiter))
         pthread_cond_signal(&waiter->satisfied);
   }
}

static BOOL
change_event(HANDLE handle, bool is_set)
{
   struct waitable *event = acquire(handle, true);

   if (!event)
      return FALSE;

   pthread_mutex_lock(&mutex);
   event->count = is_set;
   wake_waiters();
   pthread_mutex_unlock(&mutex);

   handle_release(&event->base);
   return TRUE;
}

BOOL
SetEvent(HANDLE event)
{
   return change_event(event, true);
}

BOOL
ResetEvent(HANDLE event)
{
   return change_event(event, false);
}

BOOL
ReleaseSemaphore(HANDLE handle, LONG count, LONG *previous)
{
   struct waitable *semaphore = acquire(handle, false);

   if (!semaphore)
      return FALSE;

   pthread_mutex_lock(&mutex);
   const bool fits = count > 0 && count <= semaphore->limit - semaphore->count;

   if (fits) {
      if (previous)
         *previous = semaphore->count;
      semaphore->count += count;
      wake_waiters();
   } else {
      SetLastError(count > 0 ? ERROR_TOO_MANY_POSTS : ERROR_INVALID_PARAMETER);
   }
   pthread_mutex_unlock(&mutex);

   handle_release(&semaphore->base);
   return fits;
}

static int64_t
now_ns(void)
{
   struct timespec now;

   clock_gettime(CLOCK_MONOTONIC, &now);
   return (int64_t)now.tv_sec * NS_PER_S + now.tv_nsec;
}

static struct timespec
deadline_after(DWORD time_ms)
{
   const int64_t end_ns = time_ms == INFINITE ? INT64_MAX : now_ns() + (int64_t)time_ms * NS_PER_MS;

   return (struct timespec){end_ns / NS_PER_S, end_ns % NS_PER_S};
}

static void
block(struct waiter *waiter, DWORD timeout_ms)
{
   const struct timespec deadline = deadline_after(timeout_ms);
   struct waiter **link = &waiters;

   while (*link)
      link = &(*link)->next;
   *link = waiter;

   while (waiter->result == WAIT_TIMEOUT &&
          !pthread_cond_clockwait(&waiter->satisfied, &mutex, CLOCK_MONOTONIC, &deadline)) {
   }

   for (link = &waiters; *link != waiter;)
      link = &(*link)->next;
   *link = waiter->next;
}

static bool
acquire_all(struct waiter *waiter, const HANDLE *handles)
{
   for (DWORD i = 0; i < waiter->count; i++) {
      waiter->objects[i] = handle_acquire(handles[i], &waitable_kind);
      if (!waiter->objects[i])
         return false;

      for (DWORD j = 0; waiter->all && j < i; j++) {
         if (waiter->objects[j] == waiter->objects[i]) {
            SetLastError(ERROR_INVALID_PARAMETER);
            return false;
         }
      }
   }
   return true;
}

DWORD
WaitForMultipleObjects(DWORD count, const HANDLE *handles, BOOL all, DWORD timeout_ms)
{
   struct waiter waiter = {.count = count, all, WAIT_FAILED, PTHREAD_COND_INITIALIZER};

   if (!count || count > MAXIMUM_WAIT_OBJECTS || !handles) {
      SetLastError(ERROR_INVALID_PARAMETER);
      return WAIT_FAILED;
   }

   if (acquire_all(&waiter, handles)) {
      waiter.result = WAIT_TIMEOUT;
      pthread_mutex_lock(&mutex);
      if (!try_to_satisfy(&waiter) && timeout_ms)
         block(&waiter, timeout_ms);
      pthread_mutex_unlock(&mutex);
   }

   for (DWORD i = 0; i < count && waiter.objects[i]; i++)
      handle_release(&waiter.objects[i]->base);
   pthread_cond_destroy(&waiter.satisfied);
   return waiter.result;
}

/* Nothing can queue a procedure call here, so nothing alerts a wait. */
DWORD
WaitForMultipleObjectsEx(DWORD count, const HANDLE *handles, BOOL all, DWORD timeout_ms,
                         BOOL alertable)
{
   return WaitForMultipleObjects(count, handles, all, timeout_ms);
}

DWORD
WaitForSingleObject(HANDLE handle, DWORD timeout_ms)
{
   return WaitForMultipleObjects(1, &handle, FALSE, timeout_ms);
}

DWORD
WaitForSingleObjectEx(HANDLE handle, DWORD timeout_ms, BOOL alertable)
{
   return WaitForSingleObject(handle, timeout_ms);
}

void
Sleep(DWORD time_ms)
{
   const struct timespec deadline = deadline_after(time_ms);

   if (!time_ms)
      sched_yield();
   while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &deadline, NULL) == EINTR) {
   }
}

ULONGLONG
GetTickCount64(void)
{
   return now_ns() / NS_PER_MS;
}

DWORD
GetTickCount(void)
{
   return GetTickCount64();
}

/* The rate that Windows has, which programs' arithmetic has been tried with. */
#define TICKS_PER_S 10000000

BOOL
QueryPerformanceCounter(LARGE_INTEGER *ticks)
{
   ticks->QuadPart = now_ns() / (NS_PER_S / TICKS_PER_S);
   return TRUE;
}

BOOL
QueryPerformanceFrequency(LARGE_INTEGER *ticks_per_s)
{
   ticks_per_s->QuadPart = TICKS_PER_S;
   return TRUE;
}
