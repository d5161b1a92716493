/* SPDX-License-Identifier: MIT */

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "bridge/program/system.h"
#include "bridge/program/wine.h"

/* Only a driver that the dynamic loader refuses takes this long, and that says why. */
#define START_MS 20000

#define PATH_LENGTH 4096

extern IMAGE_DOS_HEADER __ImageBase; /* NOLINT(bugprone-reserved-identifier): the linker's */

/* Beside the DLL, or for both widths in a prefix's system32. */
static bool
find_driver(WCHAR path[PATH_LENGTH])
{
   static const WCHAR *const places[] = {L"weft-bridge", L"..\\sysnative\\weft-bridge", NULL};
   const DWORD length = GetModuleFileNameW((HMODULE)&__ImageBase, path, PATH_LENGTH - 64);
   WCHAR *slash = length ? wcsrchr(path, '\\') : NULL;

   for (const WCHAR *const *place = places; slash && *place; place++) {
      wcscpy(slash + 1, *place);
      if (GetFileAttributesW(path) != INVALID_FILE_ATTRIBUTES)
         return true;
   }
   return false;
}

/* Wine starts a Linux program too, and gives it the file behind a section as a standard handle. */
static bool
start_driver(HANDLE section, struct error *error)
{
   STARTUPINFOW startup = {sizeof(startup), .dwFlags = STARTF_USESTDHANDLES, .hStdInput = section};
   WCHAR path[PATH_LENGTH], command[] = L"weft-bridge";
   PROCESS_INFORMATION process;

   if (!GetProcAddress(GetModuleHandleW(L"ntdll"), "wine_get_version"))
      return error_set(error, "Weft's DLLs run only under Wine");
   if (!find_driver(path))
      return error_set(error, "weft-bridge is not beside weft-d3d.dll; install Weft again");
   if (!CreateProcessW(path, command, NULL, NULL, FALSE, 0, NULL, NULL, &startup, &process)) {
      return error_set(error,
                       "weft-bridge does not start (error %lu); its file has to be executable",
                       GetLastError());
   }
   CloseHandle(process.hProcess);
   CloseHandle(process.hThread);
   return true;
}

static bool
await_answer(const struct bridge_greeting *shared, struct error *error)
{
   const ULONGLONG end_ms = GetTickCount64() + START_MS;

   while (!shared->is_answered && GetTickCount64() < end_ms)
      Sleep(1);
   return shared->is_answered ||
          error_set(error, "weft-bridge does not answer; a Linux library may be missing");
}

/* "weft wine run" fails if this stays empty. A variable would not reach every child of a program.
 */
static void
note_arrival(void)
{
   HANDLE file = CreateFileW(L"C:\\weft-reached", FILE_APPEND_DATA, FILE_SHARE_WRITE, NULL,
                             OPEN_EXISTING, 0, NULL);

   if (file != INVALID_HANDLE_VALUE) {
      WriteFile(file, "\n", 1, &(DWORD){0}, NULL);
      CloseHandle(file);
   }
}

bool
system_start(struct bridge_greeting *greeting, struct error *error)
{
   HANDLE section =
      CreateFileMappingW(INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE, 0, sizeof(*greeting), NULL);
   struct bridge_greeting *shared =
      section ? MapViewOfFile(section, FILE_MAP_WRITE, 0, 0, 0) : NULL;
   bool started = shared || error_no_memory(error);

   if (shared) {
      memcpy(shared, greeting, sizeof(*greeting));
      started = start_driver(section, error) && await_answer(shared, error);
      memcpy(greeting, shared, sizeof(*greeting));
      UnmapViewOfFile(shared);
   }
   if (section)
      CloseHandle(section);
   if (started && !greeting->error[0])
      note_arrival();

   /* Engines load and free Direct3D to probe it, and each load would start another process. */
   GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                      (const WCHAR *)&__ImageBase, &(HMODULE){NULL});
   return started;
}

/* Wine's own name for the root of Linux, which needs no drive. */
static HANDLE
open_in_proc(const char *name, DWORD access)
{
   char path[64];

   snprintf(path, sizeof(path), "\\\\?\\unix\\proc\\%s", name);

   HANDLE file =
      CreateFileA(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);

   return file == INVALID_HANDLE_VALUE ? NULL : file;
}

HANDLE
wine_open_descriptor(int process, int fd, DWORD access)
{
   char name[32];

   snprintf(name, sizeof(name), "%d\\fd\\%d", process, fd);
   return open_in_proc(name, access);
}

int
wine_find_server(void)
{
   HANDLE file = open_in_proc("self\\stat", GENERIC_READ);
   char text[16] = "";
   DWORD count;

   if (file) {
      ReadFile(file, text, sizeof(text) - 1, &count, NULL);
      CloseHandle(file);
   }
   return (int)strtol(text, NULL, 10);
}

struct system_file *
system_open(int process, int fd, enum system_use use)
{
   HANDLE file = wine_open_descriptor(process, fd,
                                      (use == SYSTEM_WRITE ? 0 : GENERIC_READ) |
                                         (use == SYSTEM_READ ? 0 : GENERIC_WRITE));

   if (!file || use != SYSTEM_MAP)
      return file;

   HANDLE section = CreateFileMappingW(file, NULL, PAGE_READWRITE, 0, 0, NULL);

   CloseHandle(file);
   return section;
}

void
system_close(struct system_file *file)
{
   if (file)
      CloseHandle(file);
}

bool
system_ring(struct system_file *pipe)
{
   DWORD count;

   return WriteFile(pipe, "", 1, &count, NULL) && count;
}

bool
system_wait(struct system_file *pipe)
{
   DWORD count;
   char byte;

   return ReadFile(pipe, &byte, 1, &count, NULL) && count;
}

void *
system_map(struct system_file *file, uint64_t offset_B, uint64_t size_B)
{
   return size_B > SIZE_MAX ? NULL
                            : MapViewOfFile(file, FILE_MAP_WRITE, offset_B >> 32, offset_B, size_B);
}

void
system_unmap(void *memory, uint64_t size_B)
{
   UnmapViewOfFile(memory);
}
