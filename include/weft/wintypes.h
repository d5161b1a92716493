/* SPDX-License-Identifier: MIT */

/* Windows' base types, at Windows' widths. A file that needs <windows.h> too includes it first. */

#pragma once

#include <stddef.h>
#include <stdint.h>

#include "annotations.h"

#ifndef _WINDEF_
typedef void VOID;
typedef char CHAR;
typedef uint8_t BYTE;
typedef uint8_t UCHAR;
typedef uint8_t UINT8;
typedef uint8_t BOOLEAN;
typedef int16_t SHORT;
typedef uint16_t USHORT;
typedef uint16_t UINT16;
typedef uint16_t WORD;
typedef uint16_t WCHAR;
typedef int32_t BOOL;
typedef int32_t INT;
typedef int32_t INT32;
typedef int32_t LONG;
typedef int32_t HRESULT;
typedef uint32_t UINT;
typedef uint32_t UINT32;
typedef uint32_t ULONG;
typedef uint32_t DWORD;
typedef int64_t INT64;
typedef int64_t LONGLONG;
typedef uint64_t UINT64;
typedef uint64_t ULONGLONG;
typedef float FLOAT;
typedef size_t SIZE_T;
typedef uintptr_t UINT_PTR;
typedef void *HANDLE;

typedef struct tagRECT {
   LONG left;
   LONG top;
   LONG right;
   LONG bottom;
} RECT;

typedef struct tagPOINT {
   LONG x;
   LONG y;
} POINT;

typedef struct _LUID {
   DWORD LowPart;
   LONG HighPart;
} LUID;
#endif

#ifndef GUID_DEFINED
#define GUID_DEFINED
typedef struct _GUID {
   uint32_t Data1;
   uint16_t Data2;
   uint16_t Data3;
   uint8_t Data4[8];
} GUID;
#endif

#ifndef TRUE
#define FALSE 0
#define TRUE  1
#endif

#ifndef SUCCEEDED
#define SUCCEEDED(result) ((HRESULT)(result) >= 0)
#define FAILED(result)    ((HRESULT)(result) < 0)

#define S_OK          ((HRESULT)0)
#define S_FALSE       ((HRESULT)1)
#define E_NOTIMPL     ((HRESULT)0x80004001)
#define E_NOINTERFACE ((HRESULT)0x80004002)
#define E_FAIL        ((HRESULT)0x80004005)
#define E_OUTOFMEMORY ((HRESULT)0x8007000e)
#define E_INVALIDARG  ((HRESULT)0x80070057)
#endif
