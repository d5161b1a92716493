# SPDX-License-Identifier: MIT

@ stdcall D3D11CoreCreateDevice(ptr ptr long ptr long ptr) shim_D3D11CoreCreateDevice
@ stdcall D3D11CreateDevice(ptr long ptr long ptr long long ptr ptr ptr) shim_D3D11CreateDevice
@ stdcall D3D11CreateDeviceAndSwapChain(ptr long ptr long ptr long long ptr ptr ptr ptr ptr) shim_D3D11CreateDeviceAndSwapChain
