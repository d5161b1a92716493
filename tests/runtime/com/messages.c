/* SPDX-License-Identifier: MIT */

/* Provokes a message of each severity, for test_messages.py. Fails if a result is not Windows'. */

#define COBJMACROS
#define WIN32_LEAN_AND_MEAN
#include <d3d11.h>
#include <d3d9.h>

#include "weft/runtime.h"

static const IID unheard_of = {0x01234567, 0x89ab, 0xcdef, {0xfe, 0xdc, 1, 2, 3, 4, 5, 6}};

static int
provoke_d3d11(void)
{
   ID3D11Device *device;
   BOOL answer;
   void *out;
   int wrong = 0;

   if (FAILED(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0, D3D11_SDK_VERSION,
                                &device, NULL, NULL)))
      return 1;

   wrong |= ID3D11Device_QueryInterface(device, &IID_ID3D11VideoDevice, &out) != E_NOINTERFACE;
   wrong |= ID3D11Device_QueryInterface(device, &unheard_of, &out) != E_NOINTERFACE;
   wrong |= ID3D11Device_CheckFeatureSupport(device, 99, &answer, sizeof(answer)) != E_INVALIDARG;
   wrong |= ID3D11Device_SetExceptionMode(device, 2) != E_INVALIDARG;
   ID3D11Device_Release(device);
   return wrong;
}

static int
provoke_d3d9(void)
{
   D3DPRESENT_PARAMETERS parameters = {8, 8, D3DFMT_X8R8G8B8, .SwapEffect = D3DSWAPEFFECT_DISCARD,
                                       .Windowed = TRUE};
   IDirect3D9 *factory = Direct3DCreate9(D3D_SDK_VERSION);
   IDirect3DDevice9 *device;
   IDirect3DIndexBuffer9 *indices;
   int wrong = 0;

   if (!factory ||
       FAILED(IDirect3D9_CreateDevice(factory, 0, D3DDEVTYPE_HAL, NULL,
                                      D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters, &device)))
      return 1;

   wrong |= IDirect3DDevice9_CreateQuery(device, 99, NULL) != D3DERR_NOTAVAILABLE;
   wrong |= IDirect3DDevice9_CreateIndexBuffer(device, 4, 0, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT,
                                               &indices, NULL) != D3DERR_INVALIDCALL;
   for (int i = 0; i < 2; i++)
      wrong |= IDirect3D9_RegisterSoftwareDevice(factory, &wrong) != E_NOTIMPL;
   IDirect3DDevice9_Release(device);
   IDirect3D9_Release(factory);
   return wrong;
}

int
main(void)
{
   return provoke_d3d11() || provoke_d3d9() || weft_runtime_assemble("nonsense", NULL);
}
