/* SPDX-License-Identifier: MIT */

#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

static void
error_format(struct error *error, const char *format, va_list args)
{
   vsnprintf(error->message, sizeof(error->message), format, args);

   /* Messages quote users' text, which must not break the line or drive the terminal. */
   for (char *c = error->message; *c; c++) {
      if ((unsigned char)*c < ' ' || *c == '\x7f')
         *c = '?';
   }
}

bool
error_set(struct error *error, const char *format, ...)
{
   va_list args;
   va_start(args, format);
   error_format(error, format, args);
   va_end(args);
   error->no_memory = false;
   return false;
}

bool
error_no_memory(struct error *error)
{
   *error = (struct error){"out of memory", .no_memory = true};
   return false;
}

bool
error_prefix(struct error *error, const char *format, ...)
{
   const struct error cause = *error;
   struct error context;

   va_list args;
   va_start(args, format);
   error_format(&context, format, args);
   va_end(args);

   error_set(error, "%s: %s", context.message, cause.message);
   error->no_memory = cause.no_memory;
   return false;
}
