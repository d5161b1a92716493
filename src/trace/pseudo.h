/* SPDX-License-Identifier: MIT */

/*
 * What a program does between calls, described as calls so that every reader and printer takes it.
 * Offsets count the bytes of a mapping with its rows packed.
 */

#pragma once

#include "weft/wintypes.h"

typedef WEFT_HANDLE(device) HANDLE TRACE_HDEVICE;
typedef WEFT_HANDLE(resource) HANDLE TRACE_HRESOURCE;

/* The program changed mapped memory. Mapping counts back from the subresource's latest. */
typedef void (*PFNTRACE_WRITE)(TRACE_HDEVICE hDevice, TRACE_HRESOURCE hResource, UINT Subresource,
                               UINT Mapping, UINT64 Offset, UINT64 Size,
                               WEFT_MEMORY(written) const void *pData);

/* The program changed a Direct3D 9 buffer or a surface in its own memory, locked or not. */
typedef void (*PFNTRACE_STORE)(TRACE_HDEVICE hDevice, TRACE_HRESOURCE hResource, UINT Subresource,
                               UINT64 Offset, UINT64 Size, WEFT_MEMORY(stored) const void *pData);

/* The program has just mapped memory for reading. It held these bytes or, without them, this hash.
 */
typedef void (*PFNTRACE_READ)(TRACE_HDEVICE hDevice, TRACE_HRESOURCE hResource, UINT Subresource,
                              UINT64 Hash, WEFT_OPTIONAL WEFT_MEMORY(read) const void *pData);

/* Vertices or indices in the program's own memory, which the next draw reads. */
typedef void (*PFNTRACE_USERMEMORY)(TRACE_HDEVICE hDevice, UINT Slot, UINT Offset, UINT Size,
                                    WEFT_COUNT(Size) const void *pData);

/* The next OpenResource opens this resource. */
typedef void (*PFNTRACE_SHARE)(TRACE_HDEVICE hDevice, TRACE_HRESOURCE hResource);

/* From here on, one sample of one plane of a subresource holds these bytes, whatever its usage. */
typedef void (*PFNTRACE_RESTORE)(TRACE_HDEVICE hDevice, TRACE_HRESOURCE hResource, UINT Level,
                                 UINT Layer, UINT Sample, UINT Plane, UINT64 Size,
                                 WEFT_COUNT(Size) const void *pData);

typedef struct TRACE_FUNCS {
   PFNTRACE_WRITE pfnWrite;
   PFNTRACE_READ pfnRead;
   PFNTRACE_USERMEMORY pfnUserMemory;
   PFNTRACE_SHARE pfnShare;
   PFNTRACE_STORE pfnStore;
   PFNTRACE_RESTORE pfnRestore;
} TRACE_FUNCS;
