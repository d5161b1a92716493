/* SPDX-License-Identifier: MIT */

/*
 * Lets Debian's archive of vkd3d-shader, which was compiled for programs and against a newer C
 * library, be linked into a shared library for this one; tools/package/portable has the same need.
 * It includes no header of the C library, since a new one would turn each call below into a call of
 * the function that makes it.
 */

#include <stdarg.h>
#include <stddef.h>

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

/* NOLINTBEGIN(bugprone-reserved-identifier) */

/* Its objects reach these as if they were their own, so they get copies. */
extern void *__real_stdin, *__real_stdout, *__real_stderr, *__real_program_invocation_name;
void *__wrap_stdin, *__wrap_stdout, *__wrap_stderr, *__wrap_program_invocation_name;

__attribute__((constructor)) static void
copy_variables(void)
{
   __wrap_stdin = __real_stdin;
   __wrap_stdout = __real_stdout;
   __wrap_stderr = __real_stderr;
   __wrap_program_invocation_name = __real_program_invocation_name;
}

/* C23's versions differ only in reading "0b" as a prefix, which HLSL lacks. */
#define PARSE_INTEGER(type, name)                               \
   type name(const char *text, char **end, int base);           \
   type __isoc23_##name(const char *text, char **end, int base) \
   {                                                            \
      return name(text, end, base);                             \
   }

PARSE_INTEGER(long, strtol)
PARSE_INTEGER(long long, strtoll)
PARSE_INTEGER(unsigned long, strtoul)
PARSE_INTEGER(unsigned long long, strtoull)

int __isoc99_vsscanf(const char *text, const char *format, va_list arguments);

int
__isoc23_sscanf(const char *text, const char *format, ...)
{
   va_list arguments;

   va_start(arguments, format);
   const int count = __isoc99_vsscanf(text, format, arguments);
   va_end(arguments);
   return count;
}

/* NOLINTEND(bugprone-reserved-identifier) */
