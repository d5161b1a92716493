/* SPDX-License-Identifier: MIT */

/*
 * The functions of Windows that go with Direct3D: its fences, swap chains and shared resources
 * deal in handles, and its clients load it by name.
 *
 * Each symbol has the prefix weft_runtime_, so a program's own function of the same name neither
 * replaces Weft's nor is replaced. A program whose own are static, or have other types, defines
 * WEFT_NO_WIN32_FUNCTIONS.
 */

#pragma once
#pragma GCC system_header

#include <string.h>

#include "windef.h"
#include "winerror.h"

#ifndef ZeroMemory
#define ZeroMemory RtlZeroMemory
#endif
#define RtlZeroMemory(place, size_B)    memset(place, 0, size_B)
#define FillMemory(place, size_B, byte) memset(place, byte, size_B)
#define CopyMemory                      memcpy
#define MoveMemory                      memmove

#define INVALID_HANDLE_VALUE ((HANDLE)(LONG_PTR) - 1)

#define INFINITE             0xffffffff
#define MAXIMUM_WAIT_OBJECTS 64
#define WAIT_OBJECT_0        0
#define WAIT_ABANDONED       0x80
#define WAIT_ABANDONED_0     0x80
#define WAIT_IO_COMPLETION   0xc0
#define WAIT_FAILED          0xffffffff
#define STATUS_TIMEOUT       ((NTSTATUS)0x00000102)

#define CREATE_EVENT_MANUAL_RESET 1
#define CREATE_EVENT_INITIAL_SET  2
#define DUPLICATE_CLOSE_SOURCE    1
#define DUPLICATE_SAME_ACCESS     2

#define EVENT_MODIFY_STATE 0x00000002
#define SYNCHRONIZE        0x00100000
#define EVENT_ALL_ACCESS   0x001f0003
#define GENERIC_ALL        0x10000000
#define GENERIC_WRITE      0x40000000
#define GENERIC_READ       0x80000000

#define LOAD_LIBRARY_SEARCH_SYSTEM32 0x800

#define CP_ACP               0
#define CP_UTF8              65001
#define MB_ERR_INVALID_CHARS 0x08
#define WC_ERR_INVALID_CHARS 0x80

#ifndef WEFT_NO_WIN32_FUNCTIONS

/* Any width, since a long has 64 bits here. */
#ifndef InterlockedIncrement
#define InterlockedIncrement(place)          __atomic_add_fetch(place, 1, __ATOMIC_SEQ_CST)
#define InterlockedDecrement(place)          __atomic_sub_fetch(place, 1, __ATOMIC_SEQ_CST)
#define InterlockedExchange(place, value)    __atomic_exchange_n(place, value, __ATOMIC_SEQ_CST)
#define InterlockedExchangeAdd(place, value) __atomic_fetch_add(place, value, __ATOMIC_SEQ_CST)
#define InterlockedCompareExchange(place, value, expected) \
   __sync_val_compare_and_swap(place, expected, value)
#endif

/* The brackets pass over a program's macro of that name. */
#define WEFT_WIN32(type, name, ...)                                                     \
   EXTERN_C __attribute__((__visibility__("default"))) type(name)(__VA_ARGS__) __asm__( \
      "weft_runtime_" #name)

WEFT_WIN32(DWORD, GetLastError, void);
WEFT_WIN32(void, SetLastError, DWORD error);

/* Handles and names are valid within one process. Access rights are not checked. */
WEFT_WIN32(HANDLE, GetCurrentProcess, void);
WEFT_WIN32(BOOL, CloseHandle, HANDLE handle);
WEFT_WIN32(BOOL, DuplicateHandle, HANDLE source_process, HANDLE source, HANDLE target_process,
           HANDLE *target, DWORD access, BOOL inherit, DWORD options);

WEFT_WIN32(HANDLE, CreateEventA, SECURITY_ATTRIBUTES *security, BOOL manual_reset, BOOL is_set,
           const char *name);
WEFT_WIN32(HANDLE, CreateEventW, SECURITY_ATTRIBUTES *security, BOOL manual_reset, BOOL is_set,
           const WCHAR *name);
WEFT_WIN32(HANDLE, CreateEventExA, SECURITY_ATTRIBUTES *security, const char *name, DWORD flags,
           DWORD access);
WEFT_WIN32(HANDLE, CreateEventExW, SECURITY_ATTRIBUTES *security, const WCHAR *name, DWORD flags,
           DWORD access);
WEFT_WIN32(BOOL, SetEvent, HANDLE event);
WEFT_WIN32(BOOL, ResetEvent, HANDLE event);

WEFT_WIN32(HANDLE, CreateSemaphoreA, SECURITY_ATTRIBUTES *security, LONG count, LONG limit,
           const char *name);
WEFT_WIN32(HANDLE, CreateSemaphoreW, SECURITY_ATTRIBUTES *security, LONG count, LONG limit,
           const WCHAR *name);
WEFT_WIN32(BOOL, ReleaseSemaphore, HANDLE semaphore, LONG count, LONG *previous);

WEFT_WIN32(DWORD, WaitForSingleObject, HANDLE handle, DWORD timeout_ms);
WEFT_WIN32(DWORD, WaitForSingleObjectEx, HANDLE handle, DWORD timeout_ms, BOOL alertable);
WEFT_WIN32(DWORD, WaitForMultipleObjects, DWORD count, const HANDLE *handles, BOOL all,
           DWORD timeout_ms);
WEFT_WIN32(DWORD, WaitForMultipleObjectsEx, DWORD count, const HANDLE *handles, BOOL all,
           DWORD timeout_ms, BOOL alertable);

WEFT_WIN32(void, Sleep, DWORD time_ms);
WEFT_WIN32(DWORD, GetTickCount, void);
WEFT_WIN32(ULONGLONG, GetTickCount64, void);
WEFT_WIN32(BOOL, QueryPerformanceCounter, LARGE_INTEGER *ticks);
WEFT_WIN32(BOOL, QueryPerformanceFrequency, LARGE_INTEGER *ticks_per_s);

/* These write to standard error. */
WEFT_WIN32(void, OutputDebugStringA, const char *text);
WEFT_WIN32(void, OutputDebugStringW, const WCHAR *text);

/* Both code pages are UTF-8, whatever the locale. */
WEFT_WIN32(int, MultiByteToWideChar, UINT code_page, DWORD flags, const char *text, int length,
           WCHAR *out, int room);
WEFT_WIN32(int, WideCharToMultiByte, UINT code_page, DWORD flags, const WCHAR *text, int length,
           char *out, int room, const char *substitute, BOOL *substituted);

/* The names of Direct3D's DLLs give Weft. Any other goes to dlopen(). */
typedef void (*FARPROC)(void);
WEFT_WIN32(HMODULE, LoadLibraryA, const char *name);
WEFT_WIN32(HMODULE, LoadLibraryW, const WCHAR *name);
WEFT_WIN32(HMODULE, LoadLibraryExA, const char *name, HANDLE file, DWORD flags);
WEFT_WIN32(HMODULE, LoadLibraryExW, const WCHAR *name, HANDLE file, DWORD flags);
WEFT_WIN32(FARPROC, GetProcAddress, HMODULE module, const char *name);
WEFT_WIN32(BOOL, FreeLibrary, HMODULE module);

#ifndef CreateEvent
#define CreateEvent __MINGW_NAME_AW(CreateEvent)
#endif
#ifndef OutputDebugString
#define OutputDebugString __MINGW_NAME_AW(OutputDebugString)
#endif
#ifndef LoadLibrary
#define LoadLibrary __MINGW_NAME_AW(LoadLibrary)
#endif
#define CreateEventEx   __MINGW_NAME_AW(CreateEventEx)
#define CreateSemaphore __MINGW_NAME_AW(CreateSemaphore)
#define LoadLibraryEx   __MINGW_NAME_AW(LoadLibraryEx)

#endif
