/* SPDX-License-Identifier: MIT */

/* The functions of <weft_crt.h>. */

#include "runtime/com/com.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <weft_crt.h>

static errno_t
fail(errno_t code)
{
   return errno = code;
}

void *
_aligned_malloc(size_t size_B, size_t alignment_B)
{
   if (!alignment_B || alignment_B & (alignment_B - 1)) {
      fail(EINVAL);
      return NULL;
   }

   /* C11 wants a multiple of the alignment. */
   const size_t whole_B = (size_B + alignment_B - 1) & -alignment_B;

   if (whole_B < size_B) {
      fail(ENOMEM);
      return NULL;
   }
   return aligned_alloc(alignment_B, whole_B);
}

void
_aligned_free(void *data)
{
   free(data);
}

static int
lower(int code)
{
   return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
}

int
_stricmp(const char *a, const char *b)
{
   while (*a && lower(*a) == lower(*b))
      a++, b++;
   return lower((uint8_t)*a) - lower((uint8_t)*b);
}

int
_wcsicmp(const WCHAR *a, const WCHAR *b)
{
   while (*a && lower(*a) == lower(*b))
      a++, b++;
   return (lower(*a) > lower(*b)) - (lower(*a) < lower(*b));
}

errno_t
memcpy_s(void *to, size_t room_B, const void *from, size_t size_B)
{
   if (!size_B)
      return 0;
   if (!to)
      return fail(EINVAL);
   if (!from || size_B > room_B) {
      memset(to, 0, room_B);
      return fail(from ? ERANGE : EINVAL);
   }
   memcpy(to, from, size_B);
   return 0;
}

/* Puts characters of either width, and a terminator, after those that are kept. */
static errno_t
put(void *to, size_t room, size_t kept, const void *from, size_t length, size_t width_B)
{
   if (!to || !room)
      return fail(EINVAL);
   if (!from || length >= room - kept) {
      memset(to, 0, width_B);
      return fail(from && kept < room ? ERANGE : EINVAL);
   }
   memset(mempcpy((char *)to + kept * width_B, from, length * width_B), 0, width_B);
   return 0;
}

errno_t
strcpy_s(char *to, size_t room, const char *from)
{
   return put(to, room, 0, from, from ? strlen(from) : 0, sizeof(*to));
}

errno_t
strcat_s(char *to, size_t room, const char *from)
{
   return put(to, room, to ? strnlen(to, room) : 0, from, from ? strlen(from) : 0, sizeof(*to));
}

errno_t
wcscpy_s(WCHAR *to, size_t room, const WCHAR *from)
{
   return put(to, room, 0, from, from ? wcslen(from) : 0, sizeof(*to));
}

errno_t
wcscat_s(WCHAR *to, size_t room, const WCHAR *from)
{
   return put(to, room, to ? wcsnlen(to, room) : 0, from, from ? wcslen(from) : 0, sizeof(*to));
}

errno_t
_wsplitpath_s(const WCHAR *path, WCHAR *drive, size_t drive_room, WCHAR *folder, size_t folder_room,
              WCHAR *stem, size_t stem_room, WCHAR *extension, size_t extension_room)
{
   WCHAR *const parts[] = {drive, folder, stem, extension};
   const size_t rooms[] = {drive_room, folder_room, stem_room, extension_room};
   errno_t result = path ? 0 : fail(EINVAL);

   if (path) {
      const WCHAR *past_drive = path + (path[0] && path[1] == ':' ? 2 : 0);
      const WCHAR *end = path + wcslen(path), *name = end;

      while (name > past_drive && !wcschr(L"/\\", name[-1]))
         name--;

      const WCHAR *dot = wcsrchr(name, '.');
      const WCHAR *const bounds[] = {path, past_drive, name, dot ? dot : end, end};

      for (unsigned i = 0; !result && i < _countof(parts); i++) {
         if (parts[i] || rooms[i])
            result =
               put(parts[i], rooms[i], 0, bounds[i], bounds[i + 1] - bounds[i], sizeof(*path));
      }
   }
   for (unsigned i = 0; result && i < _countof(parts); i++) {
      if (parts[i] && rooms[i])
         parts[i][0] = '\0';
   }
   return result;
}

int
vsprintf_s(char *to, size_t room, const char *format, va_list arguments)
{
   if (!to || !room || !format) {
      fail(EINVAL);
      return -1;
   }

   const int length = vsnprintf(to, room, format, arguments);

   if (length >= 0 && (size_t)length < room)
      return length;
   if (length >= 0)
      fail(ERANGE);
   to[0] = '\0';
   return -1;
}

int
sprintf_s(char *to, size_t room, const char *format, ...)
{
   va_list arguments;

   va_start(arguments, format);
   const int length = vsprintf_s(to, room, format, arguments);
   va_end(arguments);

   return length;
}
