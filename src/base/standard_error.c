/* SPDX-License-Identifier: MIT */

#include "base/standard_error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static void
print(const char *format, va_list arguments)
{
   int(WINAPI * write)(const char *, unsigned) =
      (void *)GetProcAddress(GetModuleHandleW(L"ntdll"), "__wine_dbg_write");
   char *text;
   const int length = vasprintf(&text, format, arguments);

   if (length < 0)
      return;
   if (write)
      write(text, length);
   else
      fputs(text, stderr);
   free(text);
}
#else
static void
print(const char *format, va_list arguments)
{
   vfprintf(stderr, format, arguments);
}
#endif

void
standard_error_print(const char *format, ...)
{
   va_list arguments;

   va_start(arguments, format);
   print(format, arguments);
   va_end(arguments);
}
