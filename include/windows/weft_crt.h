/* SPDX-License-Identifier: MIT */

/*
 * Some of Microsoft's additions to the C library. Where Windows would call its handler of invalid
 * parameters, these act as if it had returned: they empty the destination, and fail.
 */

#pragma once
#pragma GCC system_header

/* Microsoft's <ctype.h> has the wide classes too. */
#include <wctype.h>

#include "windows.h"

#define _MAX_PATH  260
#define _MAX_DRIVE 3
#define _MAX_DIR   256
#define _MAX_FNAME 256
#define _MAX_EXT   256

typedef int errno_t;

WEFT_WIN32(void *, _aligned_malloc, size_t size_B, size_t alignment_B);
WEFT_WIN32(void, _aligned_free, void *data);

/* As in the "C" locale: only A to Z have another case. */
WEFT_WIN32(int, _stricmp, const char *a, const char *b);
WEFT_WIN32(int, _wcsicmp, const WCHAR *a, const WCHAR *b);

WEFT_WIN32(errno_t, memcpy_s, void *to, size_t room_B, const void *from, size_t size_B);
WEFT_WIN32(errno_t, strcpy_s, char *to, size_t room, const char *from);
WEFT_WIN32(errno_t, strcat_s, char *to, size_t room, const char *from);
WEFT_WIN32(errno_t, wcscpy_s, WCHAR *to, size_t room, const WCHAR *from);
WEFT_WIN32(errno_t, wcscat_s, WCHAR *to, size_t room, const WCHAR *from);
WEFT_WIN32(errno_t, _wsplitpath_s, const WCHAR *path, WCHAR *drive, size_t drive_room,
           WCHAR *folder, size_t folder_room, WCHAR *stem, size_t stem_room, WCHAR *extension,
           size_t extension_room);

/* Formats are those of Linux's printf(). */
WEFT_WIN32(int, sprintf_s, char *to, size_t room, const char *format, ...);
WEFT_WIN32(int, vsprintf_s, char *to, size_t room, const char *format, va_list arguments);

#ifdef __cplusplus
/* An array says its own size. */
#define WEFT_ARRAY_OVERLOAD(name, Character)                            \
   template <size_t room, typename... Rest>                             \
   int(name)(Character(&to)[room], const Character *text, Rest... rest) \
   {                                                                    \
      return (name)(static_cast<Character *>(to), room, text, rest...); \
   }

extern "C++" {
WEFT_ARRAY_OVERLOAD(strcpy_s, char)
WEFT_ARRAY_OVERLOAD(strcat_s, char)
WEFT_ARRAY_OVERLOAD(wcscpy_s, WCHAR)
WEFT_ARRAY_OVERLOAD(wcscat_s, WCHAR)
WEFT_ARRAY_OVERLOAD(sprintf_s, char)
WEFT_ARRAY_OVERLOAD(vsprintf_s, char)
}
#endif
