/* SPDX-License-Identifier: MIT */

/*
 * What <Windows.h> adds to <windows.h>. Source with that spelling has never been built on Linux,
 * whereas a port tends to have functions of its own under these names.
 */

#pragma once
#pragma GCC system_header

#include "windows.h"

#ifndef WEFT_NO_WIN32_FUNCTIONS

#include "fileapi.h"
#include "weft_crt.h"

/* Only whole allocations of plain memory, which are reserved and committed at once. */
#define MEM_COMMIT     0x1000
#define MEM_RESERVE    0x2000
#define MEM_RELEASE    0x8000
#define PAGE_READWRITE 4
WEFT_WIN32(void *, VirtualAlloc, void *address, SIZE_T size_B, DWORD kind, DWORD protection);
WEFT_WIN32(BOOL, VirtualFree, void *address, SIZE_T size_B, DWORD kind);

typedef union _RTL_RUN_ONCE {
   void *Ptr;
} INIT_ONCE, *PINIT_ONCE, *LPINIT_ONCE;
typedef BOOL (*PINIT_ONCE_FN)(INIT_ONCE *once, void *parameter, void **context);
#define INIT_ONCE_STATIC_INIT {0}
WEFT_WIN32(BOOL, InitOnceExecuteOnce, INIT_ONCE *once, PINIT_ONCE_FN function, void *parameter,
           void **context);

/* Direct3D's objects come from its own functions, so no class is registered. */
typedef enum tagCLSCTX {
   CLSCTX_INPROC_SERVER = 1
} CLSCTX;
WEFT_WIN32(HRESULT, CoCreateInstance, REFCLSID id, IUnknown *outer, DWORD context, REFIID iid,
           void **object);

#endif
