/* SPDX-License-Identifier: MIT */

/* Probes Direct3D 11 three times, as engines do, and waits for a line. */

#define COBJMACROS
#include <d3d11.h>
#include <stdio.h>

int
main(void)
{
   for (unsigned i = 0; i < 3; i++) {
      HMODULE module = LoadLibraryA("d3d11.dll");
      PFN_D3D11_CREATE_DEVICE create = (void *)GetProcAddress(module, "D3D11CreateDevice");
      ID3D11Device *device;

      if (FAILED(create(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0, D3D11_SDK_VERSION,
                        &device, NULL, NULL)))
         return 1;
      ID3D11Device_Release(device);
      FreeLibrary(module);
   }
   puts("ready");
   fflush(stdout);
   return getchar() == EOF;
}
