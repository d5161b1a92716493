/* SPDX-License-Identifier: MIT */

/* What Microsoft's header of this name has, and mingw-w64's lacks. */

#pragma once
#pragma GCC system_header

#define D3D11_RLDO_IGNORE_INTERNAL ((D3D11_RLDO_FLAGS)4)
