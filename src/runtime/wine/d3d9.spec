# SPDX-License-Identifier: MIT

@ stdcall D3DPERF_BeginEvent(long wstr) shim_D3DPERF_BeginEvent
@ stdcall D3DPERF_EndEvent() shim_D3DPERF_EndEvent
@ stdcall D3DPERF_GetStatus() shim_D3DPERF_GetStatus
@ stdcall D3DPERF_QueryRepeatFrame() shim_D3DPERF_QueryRepeatFrame
@ stdcall D3DPERF_SetMarker(long wstr) shim_D3DPERF_SetMarker
@ stdcall D3DPERF_SetOptions(long) shim_D3DPERF_SetOptions
@ stdcall D3DPERF_SetRegion(long wstr) shim_D3DPERF_SetRegion
@ stdcall Direct3DCreate9(long) shim_Direct3DCreate9
@ stdcall Direct3DCreate9Ex(long ptr) shim_Direct3DCreate9Ex
@ stdcall Direct3DShaderValidatorCreate9() shim_Direct3DShaderValidatorCreate9
