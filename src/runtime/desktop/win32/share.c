/* SPDX-License-Identifier: MIT */

/*
 * A share is a section over the driver's memory file, whose last page holds the state. An NT handle
 * is a handle to such a section, so Wine duplicates, inherits, names and closes it like any other,
 * and keeps the memory alive for it. A global handle is a number in the section's name.
 */

#include "runtime/desktop/share.h"

#include <dxgi.h>
#include <stdlib.h>
#include <wchar.h>
#include <winternl.h>

#include "bridge/program/process.h"
#include "bridge/program/wine.h"
#include "kernel/allocation.h"

#define MAGIC 0x74666577u

/* Views start at multiples of this. */
#define GRANULARITY_B 65536

/* A waiter may lose its turn to another, and an owner that dies wakes nobody. */
#define LONGEST_WAIT_MS 20

struct page {
   uint64_t inode; /* written by the driver's process */
   uint32_t magic, kind, global_handle, waiters;
   _Alignas(16) char state[SHARE_STATE_B];
};

struct share {
   int file;
   HANDLE file_handle, section, mutex, semaphore;
   void *view;
   struct page *page;
};

struct name_text {
   WCHAR text[48];
};

static struct name_text
name_of_part(const WCHAR *part, uint32_t global_handle)
{
   struct name_text name;

   swprintf(name.text, COM_COUNT(name.text), L"Global\\weft-%ls-%08x", part, global_handle);
   return name;
}

static bool
map_page(struct share *share, HANDLE section)
{
   NTSTATUS(WINAPI * query)(HANDLE, int, void *, SIZE_T, SIZE_T *) =
      (void *)GetProcAddress(GetModuleHandleW(L"ntdll"), "NtQuerySection");
   struct {
      void *base;
      ULONG attributes;
      LARGE_INTEGER size_B;
   } basics;

   if (query(section, 0, &basics, sizeof(basics), NULL) ||
       basics.size_B.QuadPart < BRIDGE_STATE_PAGE_B)
      return false;

   const uint64_t page_B = basics.size_B.QuadPart - BRIDGE_STATE_PAGE_B;
   const uint64_t start_B = page_B - page_B % GRANULARITY_B;

   share->view = MapViewOfFile(section, FILE_MAP_WRITE, start_B >> 32, start_B, 0);
   if (share->view)
      share->page = (struct page *)((char *)share->view + (page_B - start_B));
   return share->view;
}

static bool
open_file(struct share *share)
{
   int process, fd;

   if (process_locate_file(share->file, &process, &fd))
      share->file_handle = wine_open_descriptor(process, fd, GENERIC_READ | GENERIC_WRITE);
   return share->file_handle;
}

static HANDLE
create_section(const struct share *share, const SECURITY_ATTRIBUTES *attributes, const WCHAR *name)
{
   return CreateFileMappingW(share->file_handle, (SECURITY_ATTRIBUTES *)attributes, PAGE_READWRITE,
                             0, 0, name);
}

static bool
open_lock(struct share *share)
{
   const uint32_t number = share->page->global_handle;

   share->mutex = CreateMutexW(NULL, FALSE, name_of_part(L"lock", number).text);
   share->semaphore = CreateSemaphoreW(NULL, 0, MAXLONG, name_of_part(L"wait", number).text);
   return share->mutex && share->semaphore;
}

/* A handle should not come again soon, since a program may still hold the old one. */
static uint32_t
claim_global_handle(struct share *share)
{
   static atomic_uint count;

   for (;;) {
      const uint32_t number =
         0x40000002u | (((GetCurrentProcessId() << 16) + 4 * count++) & 0x3ffffffcu);

      share->section = create_section(share, NULL, name_of_part(L"share", number).text);
      if (!share->section || GetLastError() != ERROR_ALREADY_EXISTS)
         return share->section ? number : 0;
      CloseHandle(share->section);
   }
}

struct share *
share_create(enum share_kind kind, int file)
{
   struct share *share = calloc(1, sizeof(*share));

   if (!share) {
      allocation_close_file(file);
      return NULL;
   }
   share->file = file >= 0 ? file : process_create_file();

   const uint32_t number = open_file(share) ? claim_global_handle(share) : 0;

   if (number && map_page(share, share->section)) {
      *share->page = (struct page){share->page->inode, MAGIC, kind, number};
      if (open_lock(share))
         return share;
   }
   share_close(share);
   return NULL;
}

static struct share *
open_section(enum share_kind kind, HANDLE section)
{
   struct share *share = section ? calloc(1, sizeof(*share)) : NULL;

   if (!share)
      return NULL;

   share->file = -1;
   if (map_page(share, section) && share->page->magic == MAGIC && share->page->kind == kind)
      share->file = process_find_file(wine_find_server(), share->page->inode);
   if (open_file(share))
      share->section =
         create_section(share, NULL, name_of_part(L"share", share->page->global_handle).text);
   if (share->section && open_lock(share))
      return share;
   share_close(share);
   return NULL;
}

struct share *
share_open_named(enum share_kind kind, const WCHAR *name)
{
   HANDLE section = OpenFileMappingW(FILE_MAP_ALL_ACCESS, FALSE, name);
   struct share *share = open_section(kind, section);

   if (section)
      CloseHandle(section);
   return share;
}

struct share *
share_open(enum share_kind kind, HANDLE handle)
{
   return share_is_global_handle(handle)
             ? share_open_named(kind, name_of_part(L"share", HandleToULong(handle)).text)
             : open_section(kind, handle);
}

void
share_close(struct share *share)
{
   if (!share)
      return;

   HANDLE handles[] = {share->semaphore, share->mutex, share->section, share->file_handle};

   if (share->view)
      UnmapViewOfFile(share->view);
   for (size_t i = 0; i < COM_COUNT(handles); i++) {
      if (handles[i])
         CloseHandle(handles[i]);
   }
   allocation_close_file(share->file);
   free(share);
}

int
share_file(const struct share *share)
{
   return share->file;
}

HANDLE
share_global_handle(const struct share *share)
{
   return ULongToHandle(share->page->global_handle);
}

HRESULT
share_create_nt_handle(struct share *share, const SECURITY_ATTRIBUTES *attributes,
                       const WCHAR *name, HANDLE *handle)
{
   HANDLE section = create_section(share, attributes, name);
   const DWORD error = GetLastError();

   *handle = error == ERROR_ALREADY_EXISTS ? NULL : section;
   if (*handle)
      return S_OK;
   if (section)
      CloseHandle(section);
   return section || error == ERROR_INVALID_HANDLE ? DXGI_ERROR_NAME_ALREADY_EXISTS
                                                   : HRESULT_FROM_WIN32(error);
}

/* One that a dead process has abandoned is ours too. */
void *
share_lock(struct share *share)
{
   WaitForSingleObject(share->mutex, INFINITE);
   return share->page->state;
}

void
share_unlock(struct share *share)
{
   ReleaseMutex(share->mutex);
}

void
share_wait(struct share *share, DWORD wait_ms)
{
   share->page->waiters++;

   const DWORD outcome = SignalObjectAndWait(
      share->mutex, share->semaphore, wait_ms < LONGEST_WAIT_MS ? wait_ms : LONGEST_WAIT_MS, FALSE);

   share_lock(share);
   if (outcome != WAIT_OBJECT_0 && share->page->waiters)
      share->page->waiters--;
}

void
share_wake_all(struct share *share)
{
   if (share->page->waiters)
      ReleaseSemaphore(share->semaphore, (LONG)share->page->waiters, NULL);
   share->page->waiters = 0;
}

uint32_t
share_this_process(void)
{
   return GetCurrentProcessId();
}

bool
share_process_is_alive(uint32_t process)
{
   HANDLE handle = OpenProcess(SYNCHRONIZE, FALSE, process);
   const bool is_alive = handle && WaitForSingleObject(handle, 0) == WAIT_TIMEOUT;

   if (handle)
      CloseHandle(handle);
   return is_alive;
}
