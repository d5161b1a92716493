/* SPDX-License-Identifier: MIT */

#include "base/utf8.h"

/* By table 3-7 of the Unicode Standard. The C library's decoder would need a locale. */
size_t
utf8_length(const char *text)
{
   const unsigned char *bytes = (const unsigned char *)text, first = bytes[0];
   const size_t length = first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;

   if (first < 0xc2 || first > 0xf4)
      return first && first < 0x80;
   if (bytes[1] < (first == 0xe0   ? 0xa0
                   : first == 0xf0 ? 0x90
                                   : 0x80) ||
       bytes[1] > (first == 0xed   ? 0x9f
                   : first == 0xf4 ? 0x8f
                                   : 0xbf))
      return 0;
   for (size_t i = 2; i < length; i++) {
      if ((bytes[i] & 0xc0) != 0x80)
         return 0;
   }
   return length;
}

char *
utf8_mend(char *text)
{
   for (char *at = text; at && *at; at += utf8_length(at)) {
      if (!utf8_length(at))
         *at = '?';
   }
   return text;
}
