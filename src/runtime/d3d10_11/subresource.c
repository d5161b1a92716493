/* SPDX-License-Identifier: MIT */

/* Reading and writing a default texture that is mapped with no pointer. */

#include "runtime/d3d10_11/context.h"

static void WINAPI
WriteToSubresource(struct d3d11_port *port, void *resource, UINT index, const D3D11_BOX *box,
                   const void *data, UINT row_pitch_B, UINT slice_pitch_B)
{
   com_unimplemented("ID3D11Device::WriteToSubresource");
}

static void WINAPI
ReadFromSubresource(struct d3d11_port *port, void *data, UINT row_pitch_B, UINT slice_pitch_B,
                    void *resource, UINT index, const D3D11_BOX *box)
{
   com_unimplemented("ID3D11Device::ReadFromSubresource");
}

D3D11_ADD(device, WriteToSubresource);
D3D11_ADD(device, ReadFromSubresource);
