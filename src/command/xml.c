/* SPDX-License-Identifier: MIT */

#include "command/xml.h"

#include <locale.h>
#include <stdbool.h>
#include <string.h>
#include <wchar.h>

static bool
is_xml_character(wchar_t character)
{
   return character >= ' ' && (character < 0xd800 || character > 0xdfff) && character != 0xfffe &&
          character != 0xffff && character <= 0x10ffff;
}

/* Names can hold markup, control characters and bytes that are not UTF-8. */
void
xml_put_text(FILE *stream, const char *text)
{
   locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL), previous = uselocale(utf8);

   for (size_t length; *text; text += length) {
      wchar_t character;

      length = mbrtowc(&character, text, strnlen(text, 4), &(mbstate_t){0});
      if (length > 4 || !is_xml_character(character)) {
         fputs("&#xfffd;", stream);
         length = 1;
      } else if (strchr("<>&\"'", *text)) {
         fprintf(stream, "&#%d;", *text);
      } else {
         fwrite(text, 1, length, stream);
      }
   }
   uselocale(previous);
   if (utf8)
      freelocale(utf8);
}
