/* SPDX-License-Identifier: MIT */

/* What Microsoft's header of this name has, and mingw-w64's lacks. */

#pragma once
#pragma GCC system_header

#include <wchar.h>

DEFINE_GUID(WKPDID_D3DDebugObjectNameW, 0x4cca5fd8, 0x921f, 0x42c8, 0x85, 0x66, 0x70, 0xca, 0xf2,
            0xa9, 0xb7, 0x41);

#define D3D_SET_OBJECT_NAME_N_A(object, length, name) \
   (object)->SetPrivateData(WKPDID_D3DDebugObjectName, length, name)
#define D3D_SET_OBJECT_NAME_A(object, name) \
   D3D_SET_OBJECT_NAME_N_A(object, (UINT)strlen(name), name)
#define D3D_SET_OBJECT_NAME_N_W(object, length, name) \
   (object)->SetPrivateData(WKPDID_D3DDebugObjectNameW, (UINT)((length) * sizeof(WCHAR)), name)
#define D3D_SET_OBJECT_NAME_W(object, name) D3D_SET_OBJECT_NAME_N_W(object, wcslen(name), name)

#define D3D_COMPONENT_MASK_X 1
#define D3D_COMPONENT_MASK_Y 2
#define D3D_COMPONENT_MASK_Z 4
#define D3D_COMPONENT_MASK_W 8
