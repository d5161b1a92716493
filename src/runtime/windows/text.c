/* SPDX-License-Identifier: MIT */

/* UTF-8 and wchar_t. The C library's conversions depend on a locale, or on modules of iconv. */

#include "runtime/windows/text.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

#define REPLACEMENT 0xfffd
#define INVALID     UINT32_MAX

static bool
is_scalar(uint32_t code)
{
   return code < 0xd800 || (code > 0xdfff && code <= 0x10ffff);
}

static int
trailing_bytes(uint32_t code)
{
   return (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
}

/* Takes at least one byte. */
static uint32_t
decode(const uint8_t **cursor, const uint8_t *end)
{
   const uint8_t lead = *(*cursor)++;
   const int trailing = (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
   uint32_t code = lead & 0x7f >> trailing;

   if (!trailing)
      return lead < 0x80 ? lead : INVALID;
   for (int i = 0; i < trailing; i++) {
      if (*cursor == end || (**cursor & 0xc0) != 0x80)
         return INVALID;
      code = code << 6 | (*(*cursor)++ & 0x3f);
   }
   return is_scalar(code) && trailing_bytes(code) == trailing ? code : INVALID;
}

static int
fail(DWORD error)
{
   SetLastError(error);
   return 0;
}

static bool
is_valid_call(UINT code_page, const void *text, int length, const void *out, int room)
{
   return (code_page == CP_ACP || code_page == CP_UTF8) && text && length && room >= 0 &&
          (out || !room);
}

/* With no room, a call only counts. */
static int
finish(size_t count, int room)
{
   return count > (size_t)(room ? room : INT_MAX) ? fail(ERROR_INSUFFICIENT_BUFFER) : (int)count;
}

int
MultiByteToWideChar(UINT code_page, DWORD flags, const char *text, int length, WCHAR *out, int room)
{
   if (!is_valid_call(code_page, text, length, out, room))
      return fail(ERROR_INVALID_PARAMETER);

   const uint8_t *cursor = (const uint8_t *)text;
   const uint8_t *end = cursor + (length < 0 ? strlen(text) + 1 : (size_t)length);
   size_t count = 0;

   for (; cursor < end; count++) {
      const uint32_t code = decode(&cursor, end);

      if (code == INVALID && flags & MB_ERR_INVALID_CHARS)
         return fail(ERROR_NO_UNICODE_TRANSLATION);
      if (count < (size_t)room)
         out[count] = (WCHAR)(code == INVALID ? REPLACEMENT : code);
   }
   return finish(count, room);
}

int
WideCharToMultiByte(UINT code_page, DWORD flags, const WCHAR *text, int length, char *out, int room,
                    const char *substitute, BOOL *substituted)
{
   static const uint8_t leads[] = {0x00, 0xc0, 0xe0, 0xf0};

   if (!is_valid_call(code_page, text, length, out, room))
      return fail(ERROR_INVALID_PARAMETER);

   const WCHAR *end = text + (length < 0 ? wcslen(text) + 1 : (size_t)length);
   size_t count = 0;

   if (substituted)
      *substituted = FALSE;
   for (; text < end; text++) {
      if (!is_scalar(*text) && flags & WC_ERR_INVALID_CHARS)
         return fail(ERROR_NO_UNICODE_TRANSLATION);

      const uint32_t code = is_scalar(*text) ? *text : REPLACEMENT;
      const int trailing = trailing_bytes(code);

      for (int i = trailing; i >= 0; i--, count++) {
         const uint32_t bits = code >> 6 * i;

         if (count < (size_t)room)
            out[count] = (char)(i == trailing ? leads[i] | bits : 0x80 | (bits & 0x3f));
      }
   }
   return finish(count, room);
}

WCHAR *
text_widen(const char *text)
{
   const int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
   WCHAR *wide = count ? calloc(count, sizeof(*wide)) : NULL;

   if (wide)
      MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
   else if (count)
      SetLastError(ERROR_NOT_ENOUGH_MEMORY);
   return wide;
}

char *
text_narrow(const WCHAR *text)
{
   const int count = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
   char *narrow = count ? malloc(count) : NULL;

   if (narrow)
      WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, count, NULL, NULL);
   else if (count)
      SetLastError(ERROR_NOT_ENOUGH_MEMORY);
   return narrow;
}

void
OutputDebugStringA(const char *text)
{
   if (text)
      fputs(text, stderr);
}

void
OutputDebugStringW(const WCHAR *text)
{
   char *narrow = text ? text_narrow(text) : NULL;

   OutputDebugStringA(narrow);
   free(narrow);
}
