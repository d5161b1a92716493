/* SPDX-License-Identifier: MIT */

/* The types of GDI that Direct3D's methods take. */

#pragma once
#pragma GCC system_header

#include "windef.h"

#define CCHDEVICENAME 32

#define RGB(r, g, b)      ((COLORREF)((BYTE)(r) | (BYTE)(g) << 8 | (BYTE)(b) << 16))
#define GetRValue(colour) ((BYTE)(colour))
#define GetGValue(colour) ((BYTE)((colour) >> 8))
#define GetBValue(colour) ((BYTE)((colour) >> 16))

typedef struct tagPALETTEENTRY {
   BYTE peRed;
   BYTE peGreen;
   BYTE peBlue;
   BYTE peFlags;
} PALETTEENTRY, *PPALETTEENTRY, *LPPALETTEENTRY;

#define RDH_RECTANGLES 1

typedef struct _RGNDATAHEADER {
   DWORD dwSize;
   DWORD iType;
   DWORD nCount;
   DWORD nRgnSize;
   RECT rcBound;
} RGNDATAHEADER, *PRGNDATAHEADER;

typedef struct _RGNDATA {
   RGNDATAHEADER rdh;
   char Buffer[1];
} RGNDATA, *PRGNDATA, *NPRGNDATA, *LPRGNDATA;
