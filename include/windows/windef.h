/* SPDX-License-Identifier: MIT */

/* Windows' base types. LONG and DWORD keep their 32 bits; WCHAR is the platform's wchar_t. */

#pragma once
#pragma GCC system_header

/* <weft/wintypes.h> yields to this. */
#define _WINDEF_

#include <stddef.h>
#include <stdint.h>

#include "_mingw_unicode.h"
#include "weft_compiler.h"
#include "winapifamily.h"

typedef void VOID, *PVOID, *LPVOID;
typedef const void *LPCVOID;

typedef int8_t INT8, *PINT8;
typedef uint8_t BYTE, *PBYTE, *LPBYTE, UCHAR, *PUCHAR, UINT8, *PUINT8, BOOLEAN, *PBOOLEAN;
typedef int16_t SHORT, *PSHORT, INT16, *PINT16;
typedef uint16_t WORD, *PWORD, *LPWORD, USHORT, *PUSHORT, UINT16, *PUINT16, ATOM;
typedef int32_t INT, *PINT, *LPINT, INT32, *PINT32, LONG, *PLONG, *LPLONG, LONG32;
typedef int32_t BOOL, *PBOOL, *LPBOOL, WINBOOL, HRESULT, SCODE, NTSTATUS;
typedef uint32_t UINT, *PUINT, UINT32, *PUINT32, ULONG, *PULONG, ULONG32;
typedef uint32_t DWORD, *PDWORD, *LPDWORD, DWORD32, COLORREF, ACCESS_MASK;
typedef int64_t INT64, *PINT64, LONG64, LONGLONG, *PLONGLONG;
typedef uint64_t UINT64, *PUINT64, ULONG64, DWORD64, DWORDLONG, ULONGLONG, *PULONGLONG;
typedef intptr_t INT_PTR, *PINT_PTR, LONG_PTR, *PLONG_PTR, SSIZE_T, LPARAM, LRESULT;
typedef uintptr_t UINT_PTR, *PUINT_PTR, ULONG_PTR, *PULONG_PTR, DWORD_PTR, WPARAM;
typedef size_t SIZE_T, *PSIZE_T;
typedef float FLOAT, *PFLOAT;
typedef double DOUBLE;

typedef char CHAR, *PCHAR, *PSTR, *LPSTR;
typedef const char *PCSTR, *LPCSTR, *LPCCH;
typedef wchar_t WCHAR, *PWCHAR, *PWSTR, *LPWSTR, *NWPSTR, OLECHAR;
typedef const wchar_t *PCWSTR, *LPCWSTR, *LPCWCH;
#ifdef UNICODE
typedef WCHAR TCHAR;
#else
typedef CHAR TCHAR;
#endif
typedef TCHAR *PTSTR, *LPTSTR;
typedef const TCHAR *PCTSTR, *LPCTSTR;
#ifndef TEXT
#define TEXT(literal) __MINGW_STRING_AW(literal)
#endif

/* All of one type, so that an SDL_Window or a GLFWwindow converts to an HWND. */
typedef void *HANDLE, **PHANDLE, **LPHANDLE;
typedef HANDLE HBITMAP, HBRUSH, HCURSOR, HDC, HICON, HINSTANCE, HKEY, HMENU, HMODULE, HMONITOR,
   HWND;
#define DECLARE_HANDLE(name) typedef HANDLE name

#ifndef FALSE
#define FALSE 0
#endif
#ifndef TRUE
#define TRUE 1
#endif
#ifndef MAX_PATH
#define MAX_PATH 260
#endif

#define MAKEWORD(low, high) ((WORD)((BYTE)(low) | (WORD)(BYTE)(high) << 8))
#define MAKELONG(low, high) ((LONG)((WORD)(low) | (DWORD)(WORD)(high) << 16))
#define LOBYTE(value)       ((BYTE)(DWORD_PTR)(value))
#define HIBYTE(value)       ((BYTE)((DWORD_PTR)(value) >> 8))
#define LOWORD(value)       ((WORD)(DWORD_PTR)(value))
#define HIWORD(value)       ((WORD)((DWORD_PTR)(value) >> 16))

#define ULongToHandle(value)  ((HANDLE)(ULONG_PTR)(value))
#define LongToHandle(value)   ((HANDLE)(LONG_PTR)(value))
#define HandleToULong(handle) ((ULONG)(ULONG_PTR)(handle))
#define HandleToLong(handle)  ((LONG)(LONG_PTR)(handle))

typedef struct tagRECT {
   LONG left;
   LONG top;
   LONG right;
   LONG bottom;
} RECT, *PRECT, *NPRECT, *LPRECT;
typedef const RECT *LPCRECT;

typedef struct tagPOINT {
   LONG x;
   LONG y;
} POINT, *PPOINT, *LPPOINT;

typedef struct tagSIZE {
   LONG cx;
   LONG cy;
} SIZE, *PSIZE, *LPSIZE;

typedef struct _LUID {
   DWORD LowPart;
   LONG HighPart;
} LUID, *PLUID;

typedef union _LARGE_INTEGER {
   __extension__ struct {
      DWORD LowPart;
      LONG HighPart;
   };
   struct {
      DWORD LowPart;
      LONG HighPart;
   } u;
   LONGLONG QuadPart;
} LARGE_INTEGER, *PLARGE_INTEGER;

typedef union _ULARGE_INTEGER {
   __extension__ struct {
      DWORD LowPart;
      DWORD HighPart;
   };
   struct {
      DWORD LowPart;
      DWORD HighPart;
   } u;
   ULONGLONG QuadPart;
} ULARGE_INTEGER, *PULARGE_INTEGER;

typedef struct _SECURITY_ATTRIBUTES {
   DWORD nLength;
   void *lpSecurityDescriptor;
   BOOL bInheritHandle;
} SECURITY_ATTRIBUTES, *PSECURITY_ATTRIBUTES, *LPSECURITY_ATTRIBUTES;
