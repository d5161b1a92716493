/* SPDX-License-Identifier: MIT */

/* What DXVK Native exports and the runtime does not. A program that names one must still load. */

#include "runtime/com/com.h"

#include <d3d9.h>

/* The headers have none of these. */
#pragma GCC diagnostic ignored "-Wmissing-prototypes"

/* With no device to run over, Windows too makes a plain one. */
COM_EXPORT IDirect3D9 *
Direct3DCreate9On12(UINT version, void *devices, UINT count)
{
   return Direct3DCreate9(version);
}

COM_EXPORT HRESULT
Direct3DCreate9On12Ex(UINT version, void *devices, UINT count, IDirect3D9Ex **out)
{
   return Direct3DCreate9Ex(version, out);
}

/* Its first argument is a device of Direct3D 12, which cannot be ours. */
COM_EXPORT HRESULT
D3D11On12CreateDevice(void)
{
   return E_INVALIDARG;
}

/* No adapter is ever removed. */
COM_EXPORT HRESULT
DXGIDeclareAdapterRemovalSupport(void)
{
   return S_OK;
}

/* Switches for debug output, profilers and hybrid graphics, which have nothing to act on. */
#define IGNORED(name)        \
   COM_EXPORT int name(void) \
   {                         \
      return 0;              \
   }

IGNORED(DebugSetLevel)
IGNORED(DebugSetMute)
IGNORED(Direct3D9EnableMaximizedWindowedModeShim)
IGNORED(Direct3D9ForceHybridEnumeration)
IGNORED(DXVK_RegisterAnnotation)
IGNORED(DXVK_UnRegisterAnnotation)
