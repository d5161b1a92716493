/* SPDX-License-Identifier: MIT */

/* Fences and events. */

#include "runtime/d3d10_11/context.h"

static HRESULT WINAPI
CreateFence(struct d3d11_port *port, UINT64 value, D3D11_FENCE_FLAG flags, REFIID iid, void **out)
{
   return com_unimplemented("ID3D11Device::CreateFence");
}

static HRESULT WINAPI
OpenSharedFence(struct d3d11_port *port, HANDLE handle, REFIID iid, void **out)
{
   return com_unimplemented("ID3D11Device::OpenSharedFence");
}

static HRESULT WINAPI
RegisterDeviceRemovedEvent(struct d3d11_port *port, HANDLE event, DWORD *cookie)
{
   return com_unimplemented("ID3D11Device::RegisterDeviceRemovedEvent");
}

static void WINAPI
UnregisterDeviceRemoved(struct d3d11_port *port, DWORD cookie)
{
   com_unimplemented("ID3D11Device::UnregisterDeviceRemoved");
}

static HRESULT WINAPI
Signal(struct d3d11_port *port, void *fence, UINT64 value)
{
   return com_unimplemented("ID3D11DeviceContext::Signal");
}

static HRESULT WINAPI
Wait(struct d3d11_port *port, void *fence, UINT64 value)
{
   return com_unimplemented("ID3D11DeviceContext::Wait");
}

static void WINAPI
Flush1(struct d3d11_port *port, D3D11_CONTEXT_TYPE type, HANDLE event)
{
   com_unimplemented("ID3D11DeviceContext::Flush1");
}

D3D11_ADD(device, CreateFence);
D3D11_ADD(device, OpenSharedFence);
D3D11_ADD(device, RegisterDeviceRemovedEvent);
D3D11_ADD(device, UnregisterDeviceRemoved);
D3D11_ADD(context, Signal);
D3D11_ADD(context, Wait);
D3D11_ADD(context, Flush1);
