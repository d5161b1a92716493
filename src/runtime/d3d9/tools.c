/* SPDX-License-Identifier: MIT */

/* The events that a profiler would show. None listens. */

#include "runtime/d3d9/adapter.h"

static atomic_int event_depth;

COM_EXPORT int WINAPI
D3DPERF_BeginEvent(D3DCOLOR color, const WCHAR *name)
{
   return event_depth++;
}

COM_EXPORT int WINAPI
D3DPERF_EndEvent(void)
{
   return --event_depth;
}

COM_EXPORT DWORD WINAPI
D3DPERF_GetStatus(void)
{
   return 0;
}

COM_EXPORT BOOL WINAPI
D3DPERF_QueryRepeatFrame(void)
{
   return FALSE;
}

COM_EXPORT void WINAPI
D3DPERF_SetMarker(D3DCOLOR color, const WCHAR *name)
{
}

COM_EXPORT void WINAPI
D3DPERF_SetOptions(DWORD options)
{
}

COM_EXPORT void WINAPI
D3DPERF_SetRegion(D3DCOLOR color, const WCHAR *name)
{
}
