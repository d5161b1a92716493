/* SPDX-License-Identifier: MIT */

#include "runtime/desktop/share.h"

#include <dxgi.h>
#include <stdlib.h>
#include <time.h>

#include "kernel/allocation.h"
#include "runtime/windows/handle.h"

#define FIRST_GLOBAL_HANDLE 0x40000002u

struct share {
   LIST_ENTRY(share) link;
   unsigned users;
   enum share_kind kind;
   ULONG global_handle;
   int file;
   _Alignas(max_align_t) char state[SHARE_STATE_B];
};

struct nt_handle {
   struct handle_object base;
   struct share *share;
};

/* Sharing is rare, so one lock serves all. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
GUEST_FREE_IN_CHILD(lock, PTHREAD_MUTEX_INITIALIZER);
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static LIST_HEAD(, share) shares;

struct share *
share_create(enum share_kind kind, int file)
{
   static ULONG count;
   struct share *share = malloc(sizeof(*share));

   if (!share) {
      allocation_close_file(file);
      return NULL;
   }
   pthread_mutex_lock(&lock);
   *share = (struct share){
      .users = 1, .kind = kind, .global_handle = FIRST_GLOBAL_HANDLE + 4 * count++, .file = file};
   LIST_INSERT_HEAD(&shares, share, link);
   pthread_mutex_unlock(&lock);
   return share;
}

void
share_close(struct share *share)
{
   if (!share)
      return;

   pthread_mutex_lock(&lock);
   if (!--share->users) {
      LIST_REMOVE(share, link);
      allocation_close_file(share->file);
      free(share);
   }
   pthread_mutex_unlock(&lock);
}

static struct share *
open_global(enum share_kind kind, HANDLE handle)
{
   struct share *share;

   pthread_mutex_lock(&lock);
   LIST_FOREACH(share, &shares, link)
   {
      if (share->global_handle == (uintptr_t)handle && share->kind == kind) {
         share->users++;
         break;
      }
   }
   pthread_mutex_unlock(&lock);
   return share;
}

static void
destroy_nt_handle(struct handle_object *object)
{
   share_close(((struct nt_handle *)object)->share);
   free(object);
}

static const struct handle_kind nt_handle_kind = {destroy_nt_handle};

static struct share *
open_acquired(enum share_kind kind, struct nt_handle *handle)
{
   struct share *share = handle ? open_global(kind, share_global_handle(handle->share)) : NULL;

   handle_release(handle ? &handle->base : NULL);
   return share;
}

struct share *
share_open(enum share_kind kind, HANDLE handle)
{
   return share_is_global_handle(handle)
             ? open_global(kind, handle)
             : open_acquired(kind, handle_acquire(handle, &nt_handle_kind));
}

struct share *
share_open_named(enum share_kind kind, const WCHAR *name)
{
   return open_acquired(kind, handle_acquire_named(name, &nt_handle_kind));
}

int
share_file(const struct share *share)
{
   return share->file;
}

HANDLE
share_global_handle(const struct share *share)
{
   return ULongToHandle(share->global_handle);
}

HRESULT
share_create_nt_handle(struct share *share, const SECURITY_ATTRIBUTES *attributes,
                       const WCHAR *name, HANDLE *handle)
{
   struct nt_handle *object = malloc(sizeof(*object));

   if (!object)
      return E_OUTOFMEMORY;

   *object =
      (struct nt_handle){{&nt_handle_kind}, open_global(share->kind, share_global_handle(share))};
   SetLastError(0);
   *handle = handle_create(&object->base, name);
   if (!*handle)
      return GetLastError() == ERROR_INVALID_HANDLE ? DXGI_ERROR_NAME_ALREADY_EXISTS
                                                    : E_OUTOFMEMORY;
   if (GetLastError() != ERROR_ALREADY_EXISTS)
      return S_OK;
   CloseHandle(*handle);
   *handle = NULL;
   return DXGI_ERROR_NAME_ALREADY_EXISTS;
}

void *
share_lock(struct share *share)
{
   pthread_mutex_lock(&lock);
   return share->state;
}

void
share_unlock(struct share *share)
{
   pthread_mutex_unlock(&lock);
}

void
share_wait(struct share *share, DWORD wait_ms)
{
   const long long billion = 1000000000;
   struct timespec now;

   clock_gettime(CLOCK_MONOTONIC, &now);

   const long long ns = now.tv_nsec + wait_ms * 1000000LL;

   pthread_cond_clockwait(&changed, &lock, CLOCK_MONOTONIC,
                          &(struct timespec){now.tv_sec + ns / billion, ns % billion});
}

void
share_wake_all(struct share *share)
{
   pthread_cond_broadcast(&changed);
}

uint32_t
share_this_process(void)
{
   return 1;
}

bool
share_process_is_alive(uint32_t process)
{
   return true;
}
