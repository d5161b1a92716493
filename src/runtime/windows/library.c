/* SPDX-License-Identifier: MIT */

/* For programs that load Direct3D or its compiler by the name of a DLL. */

#include "runtime/windows/text.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <stdlib.h>

static bool
is_direct3d(const char *name)
{
   return !fnmatch("@(d3d9|d3d10?(_1)?(core)|d3d11|dxgi?(debug)|d3dcompiler_4[0-9])?(.dll)", name,
                   FNM_EXTMATCH | FNM_CASEFOLD);
}

HMODULE
LoadLibraryA(const char *name)
{
   HMODULE module =
      name && *name ? dlopen(is_direct3d(name) ? "libweft-d3d.so.1" : name, RTLD_NOW) : NULL;

   if (!module)
      SetLastError(ERROR_MOD_NOT_FOUND);
   return module;
}

HMODULE
LoadLibraryW(const WCHAR *name)
{
   char *narrow = text_narrow(name);
   HMODULE module = narrow ? LoadLibraryA(narrow) : NULL;

   free(narrow);
   return module;
}

HMODULE
LoadLibraryExA(const char *name, HANDLE file, DWORD flags)
{
   return LoadLibraryA(name);
}

HMODULE
LoadLibraryExW(const WCHAR *name, HANDLE file, DWORD flags)
{
   return LoadLibraryW(name);
}

FARPROC
GetProcAddress(HMODULE module, const char *name)
{
   /* A small number is an ordinal, which no Linux library has. */
   void *address = module && (uintptr_t)name > UINT16_MAX ? dlsym(module, name) : NULL;

   if (!address)
      SetLastError(ERROR_PROC_NOT_FOUND);
   return (FARPROC)address;
}

BOOL
FreeLibrary(HMODULE module)
{
   if (module && !dlclose(module))
      return TRUE;
   SetLastError(ERROR_MOD_NOT_FOUND);
   return FALSE;
}
