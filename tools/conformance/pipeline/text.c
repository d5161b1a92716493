/* SPDX-License-Identifier: MIT */

#include "text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void
text_put(struct text *text, const char *format, ...)
{
   va_list arguments;

   va_start(arguments, format);
   text->length +=
      vsnprintf(text->data + text->length, text->size_B - text->length, format, arguments);
   va_end(arguments);

   /* The families' counts of statements keep far below it. */
   if (text->length >= text->size_B)
      abort();
}

const char *
text_put_choice(struct text *text, const char *words)
{
   int count = 1;

   for (const char *at = words; *at != ')'; at++)
      count += *at == '|';
   for (int skipped = random_int(text->random, 0, count - 1); skipped > 0; skipped--)
      words = strchr(words, '|') + 1;

   text_put(text, "%.*s", (int)strcspn(words, "|)"), words);
   return strchr(words, ')') + 1;
}

void
text_expand(struct text *text, void (*replace)(void *writer, char letter), void *writer,
            const char *format, va_list arguments)
{
   char lines[2048];

   vsnprintf(lines, sizeof(lines), format, arguments);
   for (const char *at = lines; *at;) {
      if (at == lines || at[-1] == '\n')
         replace(writer, '\n');

      if (at[0] != '$') {
         text_put(text, "%c", *at++);
      } else if (at[1] == '(') {
         at = text_put_choice(text, at + 2);
      } else {
         replace(writer, at[1]);
         at += 2;
      }
   }
   text_put(text, "\n");
}
