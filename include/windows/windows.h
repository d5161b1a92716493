/* SPDX-License-Identifier: MIT */

/*
 * As much of Windows as Direct3D's headers and its clients need, with Linux's calling convention
 * and wchar_t. Types have the sizes that they have in DXVK Native. _WIN32 is not defined.
 */

#pragma once
#pragma GCC system_header

#include <string.h>

#include "windef.h"

#include "guiddef.h"
#include "unknwn.h"
#include "winbase.h"
#include "winerror.h"
#include "wingdi.h"
