# SPDX-License-Identifier: MIT

@ stdcall D3D10CoreCreateDevice(ptr ptr long long ptr) shim_D3D10CoreCreateDevice
