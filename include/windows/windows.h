/* SPDX-License-Identifier: MIT */

/*
 * As much of Windows as Direct3D's headers and its clients need, with Linux's calling convention
 * and wchar_t. Types have the sizes that they have in DXVK Native. _WIN32 is not defined.
 */

#pragma once
#pragma GCC system_header

/* Windows' own brings these, and source relies on it. */
#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* Source chooses its interfaces by the version of Windows, and these are Windows 10's. */
#ifndef _WIN32_WINNT
#define _WIN32_WINNT 0x0A00
#endif
#define _WIN32_WINNT_WIN7    0x0601
#define _WIN32_WINNT_WIN8    0x0602
#define _WIN32_WINNT_WINBLUE 0x0603
#define _WIN32_WINNT_WIN10   0x0A00

#include "windef.h"

#include "guiddef.h"
#include "unknwn.h"
#include "winbase.h"
#include "winerror.h"
#include "wingdi.h"
