# SPDX-License-Identifier: MIT

@ stdcall CreateDXGIFactory(ptr ptr) shim_CreateDXGIFactory
@ stdcall CreateDXGIFactory1(ptr ptr) shim_CreateDXGIFactory1
@ stdcall CreateDXGIFactory2(long ptr ptr) shim_CreateDXGIFactory2
@ stdcall DXGIGetDebugInterface1(long ptr ptr) shim_DXGIGetDebugInterface1
