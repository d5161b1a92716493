/* SPDX-License-Identifier: MIT */

/*
 * What Weft's runtime asks of its drivers beyond Microsoft's DDI. These calls are captured and
 * bridged like the others, and take the DDI's handles. A table has no empty slot, and only grows.
 */

#pragma once

#include "d3dumddi.h"

/* As struct weft_d3d9_vertices of weft_d3d9.h. */
typedef struct WEFT9_VERTICES {
   UINT First;
   UINT Count;
   WEFT_COUNT(NumElements) const D3DDDIVERTEXELEMENT *pElements;
   UINT NumElements;
   WEFT_INOUT WEFT_COUNT((UINT64)Count *Stride) VOID *pOutput;
   UINT Stride;
} WEFT9_VERTICES;

typedef HRESULT (*PFNWEFT9_PROCESSVERTICES)(WEFT_HANDLE(device) HANDLE hDevice,
                                            const WEFT9_VERTICES *pData);

/* As pfnSetDepthStencil, which binds level 0. */
typedef HRESULT (*PFNWEFT9_SETDEPTHSTENCILLEVEL)(WEFT_HANDLE(device) HANDLE hDevice,
                                                 WEFT_HANDLE(resource) HANDLE hZBuffer, UINT Level);

typedef struct WEFT9_FUNCS {
   PFNWEFT9_PROCESSVERTICES pfnProcessVertices;
   PFNWEFT9_SETDEPTHSTENCILLEVEL pfnSetDepthStencilLevel;
} WEFT9_FUNCS;

/* For all devices of Direct3D 9. */
WEFT_API const WEFT9_FUNCS *weft_d3d9_extension(void);

/* The program's own words, for a trace and strict mode. They are UTF-8, with no zero at the end. */
typedef void (*PFNWEFT_SETNAME)(WEFT_HANDLE(device) HANDLE hDevice,
                                WEFT_OPTIONAL WEFT_HANDLE(any) HANDLE hObject, UINT Size,
                                WEFT_COUNT(Size) const VOID *pText);
typedef void (*PFNWEFT_ANNOTATE)(WEFT_HANDLE(device) HANDLE hDevice, UINT Size,
                                 WEFT_COUNT(Size) const VOID *pText);
typedef void (*PFNWEFT_ENDEVENT)(WEFT_HANDLE(device) HANDLE hDevice);

/* The chunk RDEF of a shader of model 4 or 5, whose tokens alone have no names. */
typedef void (*PFNWEFT_SETNAMESINSHADER)(WEFT_HANDLE(device) HANDLE hDevice,
                                         WEFT_OPTIONAL WEFT_HANDLE(any) HANDLE hObject, UINT Size,
                                         WEFT_COUNT(Size) const VOID *pData);

/* Whether the other calls are worth making. The answer does not change. */
typedef BOOL (*PFNWEFT_ISTRACED)(WEFT_HANDLE(device) HANDLE hDevice);

/*
 * The oldest of strict mode's findings that has not been taken yet, if there is one. Its numbers
 * are D3D11_MESSAGE_SEVERITY and D3D11_MESSAGE_CATEGORY. The text is cut to fit, and ends in a
 * zero.
 */
typedef BOOL (*PFNWEFT_TAKEFINDING)(WEFT_HANDLE(device) HANDLE hDevice, WEFT_OUT UINT *pSeverity,
                                    WEFT_OUT UINT *pCategory, UINT Size,
                                    WEFT_OUT WEFT_COUNT(Size) VOID *pText);

typedef struct WEFT_FUNCS {
   PFNWEFT_ISTRACED pfnIsTraced;
   PFNWEFT_SETNAME pfnSetName;
   PFNWEFT_SETNAMESINSHADER pfnSetNamesInShader;
   PFNWEFT_ANNOTATE pfnBeginEvent;
   PFNWEFT_ENDEVENT pfnEndEvent;
   PFNWEFT_ANNOTATE pfnSetMarker;
   PFNWEFT_TAKEFINDING pfnTakeFinding;
} WEFT_FUNCS;

/* For all devices of Direct3D 9, 10 and 11. */
WEFT_API const WEFT_FUNCS *weft_extension(void);
