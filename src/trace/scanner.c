/* SPDX-License-Identifier: MIT */

#include "trace/scanner.h"

#include <ctype.h>
#include <string.h>

int
scanner_take(struct scanner *scanner)
{
   int taken = scanner->next;

   scanner->line += taken == '\n';
   scanner->column = taken == '\n' ? 1 : scanner->column + 1;
   scanner->position_B = scanner->read_B++;
   scanner->next = getc_unlocked(scanner->stream);
   if (scanner->next == '\r') {
      int after = getc_unlocked(scanner->stream);

      if (after != '\n')
         ungetc(after, scanner->stream);
      else
         scanner->read_B++;
      scanner->next = '\n';
   }
   return taken;
}

bool
scanner_init(struct scanner *scanner, FILE *stream, struct error *error)
{
   char start[3] = {0};
   size_t start_B = fread(start, 1, sizeof(start), stream);

   if (!memcmp(start, "\xff\xfe", 2) || !memcmp(start, "\xfe\xff", 2))
      return error_set(error, "the text is UTF-16; save it as UTF-8");
   if (start_B < 3 || memcmp(start, "\xef\xbb\xbf", 3) != 0)
      fseeko(stream, 0, SEEK_SET);

   *scanner = (struct scanner){.stream = stream, .line = 1, .read_B = ftello(stream)};
   scanner_take(scanner);
   return true;
}

/* One slash is a mistake, and must not hide the rest of its line. */
static bool
starts_comment(struct scanner *scanner)
{
   if (scanner->next != '/')
      return scanner->next == '#';
   return ungetc(getc_unlocked(scanner->stream), scanner->stream) == '/';
}

int
scanner_peek(struct scanner *scanner)
{
   for (bool comment = false; scanner->next != EOF; scanner_take(scanner)) {
      comment = comment ? scanner->next != '\n' : starts_comment(scanner);
      if (!comment && !isspace(scanner->next))
         break;
   }
   scanner->start_line = scanner->line;
   scanner->start_column = scanner->column;
   return scanner->next;
}

bool
scanner_accept(struct scanner *scanner, char sign)
{
   return scanner_peek(scanner) == sign && scanner_take(scanner);
}

bool
scanner_unexpected(struct scanner *scanner, const char *description, struct error *error)
{
   if (scanner_peek(scanner) == EOF)
      return error_set(error, "expected %s, not the end of the file", description);
   if (isprint(scanner->next))
      return error_set(error, "expected %s, not '%c'", description, scanner->next);
   return error_set(error, "expected %s, not byte 0x%02x", description, scanner->next);
}

bool
scanner_expect(struct scanner *scanner, char sign, struct error *error)
{
   const char description[] = {'\'', sign, '\'', '\0'};

   return scanner_accept(scanner, sign) || scanner_unexpected(scanner, description, error);
}

bool
scanner_word(struct scanner *scanner, const char *description, char word[SCANNER_WORD_B],
             struct error *error)
{
   size_t length = 0;

   scanner_peek(scanner);
   while (isalnum(scanner->next) || (scanner->next > 0 && strchr("_.+-:", scanner->next))) {
      if (length == SCANNER_WORD_B - 1)
         return error_set(error, "a word is longer than %d characters", SCANNER_WORD_B - 1);
      word[length++] = (char)scanner_take(scanner);
   }
   word[length] = '\0';
   scanner->word_end_B = scanner->position_B;
   return length || scanner_unexpected(scanner, description, error);
}
