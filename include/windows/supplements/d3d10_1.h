/* SPDX-License-Identifier: MIT */

/* What Microsoft's header of this name has, and mingw-w64's lacks. */

#pragma once
#pragma GCC system_header

#define D3D10_STANDARD_MULTISAMPLE_PATTERN 0xffffffff
#define D3D10_CENTER_MULTISAMPLE_PATTERN   0xfffffffe

typedef __typeof__(D3D10CreateDevice1) *PFN_D3D10_CREATE_DEVICE1;
typedef __typeof__(D3D10CreateDeviceAndSwapChain1) *PFN_D3D10_CREATE_DEVICE_AND_SWAP_CHAIN1;
