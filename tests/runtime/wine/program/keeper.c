/* SPDX-License-Identifier: MIT */

/* An engine's DLL, with a static object that it releases as the process exits. */

#define COBJMACROS
#include <unknwn.h>

__declspec(dllexport) IUnknown *kept;

BOOL WINAPI
DllMain(HINSTANCE module, DWORD reason, void *reserved)
{
   if (reason == DLL_PROCESS_DETACH) {
      IUnknown_Release(kept);
      WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), "done\n", 5, &(DWORD){0}, NULL);
   }
   return TRUE;
}
