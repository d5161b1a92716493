/* SPDX-License-Identifier: MIT */

#include <iconv.h>
#include <stdlib.h>

#include "shader/text.h"

bool
shader_text_decode_utf16(char **text, size_t *size_B, struct error *error)
{
   iconv_t converter = iconv_open("UTF-8", "UTF-16");

   if ((intptr_t)converter == -1)
      return error_set(error, "this system's C library cannot read UTF-16");

   size_t left_B = *size_B, room_B = *size_B / 2 * 3;
   char *decoded = malloc(room_B + 1), *from = *text, *to = decoded;
   const bool done = decoded ? iconv(converter, &from, &left_B, &to, &room_B) != (size_t)-1 ||
                                  error_set(error, "byte %zu is not valid UTF-16", *size_B - left_B)
                             : error_no_memory(error);

   iconv_close(converter);
   free(*text);
   *text = decoded;
   *size_B = to - decoded;
   return done;
}
