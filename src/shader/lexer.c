/* SPDX-License-Identifier: MIT */

#include "shader/lexer.h"

#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char
lower(char c)
{
   return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static bool
is_word_character(char c)
{
   return (lower(c) >= 'a' && lower(c) <= 'z') || (c >= '0' && c <= '9') || c == '_';
}

static bool
is_line_end(char c)
{
   return c == '\n' || c == '\r';
}

static bool
skip_text(struct lexer *lexer, const char *text)
{
   size_t length = strlen(text);
   if ((size_t)(lexer->end - lexer->at) < length)
      return false;

   for (size_t i = 0; i < length; i++) {
      if (lower(lexer->at[i]) != text[i])
         return false;
   }
   lexer->at += length;
   return true;
}

static void
skip_blanks(struct lexer *lexer)
{
   while (lexer->at < lexer->end) {
      char c = *lexer->at;

      /* The compiler ends its listings with a zero byte. */
      if (c == ' ' || c == '\t' || c == '\f' || (!c && lexer->at + 1 == lexer->end)) {
         lexer->at++;
      } else if (c == ';' || (c == '/' && skip_text(lexer, "//")) ||
                 (c == '#' && skip_text(lexer, "#line"))) {
         while (lexer->at < lexer->end && !is_line_end(*lexer->at))
            lexer->at++;
      } else if (c == '/' && lexer->end - lexer->at > 1 && lexer->at[1] == '*') {
         const char *close = memmem(lexer->at + 2, lexer->end - lexer->at - 2, "*/", 2);
         if (!close)
            break;
         lexer->at = close + 2;
      } else if (c != '\xc2' || !skip_text(lexer, "\xc2\xa0" /* no-break space */)) {
         break;
      }
   }
   lexer->item = lexer->at;
}

void
lexer_init(struct lexer *lexer, const char *text, size_t size_bytes, struct error *error)
{
   *lexer = (struct lexer){.at = text, .end = text + size_bytes, .error = error};
   skip_text(lexer, "\xef\xbb\xbf");
   lexer->start = lexer->item = lexer->at;
}

bool
lexer_locate(struct lexer *lexer)
{
   unsigned line = 1, column = 1;

   for (const char *c = lexer->start; c < lexer->item; c++) {
      if (!is_line_end(*c)) {
         column += (*c & 0xc0) != 0x80;
      } else if (*c == '\r' || c == lexer->start || c[-1] != '\r') {
         line++;
         column = 1;
      }
   }
   return error_prefix(lexer->error, "line %u, column %u", line, column);
}

bool
lexer_fail(struct lexer *lexer, const char *format, ...)
{
   struct error cause;
   va_list args;

   va_start(args, format);
   vsnprintf(cause.message, sizeof(cause.message), format, args);
   va_end(args);
   error_set(lexer->error, "%s", cause.message);
   return lexer_locate(lexer);
}

char
lexer_peek(struct lexer *lexer)
{
   skip_blanks(lexer);
   if (lexer->at == lexer->end || is_line_end(*lexer->at))
      return '\n';
   return lower(*lexer->at);
}

bool
lexer_at_digit(struct lexer *lexer)
{
   char c = lexer_peek(lexer);

   return c >= '0' && c <= '9';
}

static bool
fail_expected(struct lexer *lexer, const char *what)
{
   lexer->at = lexer->item;
   char c = lexer_peek(lexer);

   if (c == '\n')
      return lexer_fail(lexer, "expected %s before the end of the line", what);
   if (c < ' ' || c > '~')
      return lexer_fail(lexer, "expected %s, not the byte 0x%02x", what, (unsigned char)c);

   int length = 1;
   while (is_word_character(c) && length < 32 && lexer->at + length < lexer->end &&
          is_word_character(lexer->at[length]))
      length++;
   return lexer_fail(lexer, "expected %s, not '%.*s'", what, length, lexer->at);
}

bool
lexer_next_line(struct lexer *lexer)
{
   while (lexer_peek(lexer) == '\n' && lexer->at < lexer->end)
      lexer->at++;
   return lexer->at < lexer->end;
}

bool
lexer_next_instruction(struct lexer *lexer)
{
   while (lexer_next_line(lexer) && lexer_at_digit(lexer)) {
      struct lexer ahead = *lexer;

      for (unsigned i = 0; i < 2 && lexer_at_digit(&ahead); i++)
         lexer_skip_item(&ahead);
      if (!lexer_accept(&ahead, ':'))
         break;
      *lexer = ahead;
   }
   return lexer->at < lexer->end;
}

void
lexer_skip_item(struct lexer *lexer)
{
   if (lexer_peek(lexer) == '\n')
      return;

   /* A comment that skip_blanks() has left has no end, and is not searched again. */
   if (skip_text(lexer, "/*")) {
      lexer->at = lexer->end;
   } else if (is_word_character(*lexer->at++)) {
      while (lexer->at < lexer->end && is_word_character(*lexer->at))
         lexer->at++;
   }
}

void
lexer_skip_line(struct lexer *lexer)
{
   while (lexer_peek(lexer) != '\n')
      lexer_skip_item(lexer);
}

struct lexer
lexer_next_comment(struct lexer *lexer)
{
   struct lexer row = *lexer;

   while (lexer->at < lexer->end && !is_line_end(*lexer->at))
      lexer->at++;
   row.end = lexer->at;
   if (lexer->end - lexer->at >= 2 && !memcmp(lexer->at, "\r\n", 2))
      lexer->at++;
   lexer->at += lexer->at < lexer->end;

   while (row.at < row.end && (*row.at == ' ' || *row.at == '\t'))
      row.at++;
   bool is_comment = row.end - row.at >= 2 && !memcmp(row.at, "//", 2);
   row.at = is_comment ? row.at + 2 : row.end;
   return row;
}

bool
lexer_accept(struct lexer *lexer, char c)
{
   if (lexer_peek(lexer) != lower(c) || lexer->at == lexer->end)
      return false;

   lexer->at++;
   return true;
}

bool
lexer_accept_word(struct lexer *lexer, const char *word)
{
   skip_blanks(lexer);

   const char *at = lexer->at;
   while (*word && at < lexer->end && lower(*at) == lower(*word)) {
      at++;
      word++;
   }
   if (*word || (at < lexer->end && is_word_character(*at)))
      return false;

   lexer->at = at;
   return true;
}

bool
lexer_expect(struct lexer *lexer, char c)
{
   return lexer_accept(lexer, c) || fail_expected(lexer, (char[]){'\'', c, '\'', 0});
}

bool
lexer_expect_line_end(struct lexer *lexer)
{
   return lexer_peek(lexer) == '\n' || fail_expected(lexer, "the end of the line");
}

bool
lexer_word(struct lexer *lexer, char word[LEXER_WORD_BYTES])
{
   size_t length = 0;

   skip_blanks(lexer);
   while (lexer->at < lexer->end && is_word_character(*lexer->at)) {
      if (length == LEXER_WORD_BYTES - 1)
         return lexer_fail(lexer, "a word is longer than %d characters", LEXER_WORD_BYTES - 1);
      word[length++] = lower(*lexer->at++);
   }
   word[length] = 0;
   return length || fail_expected(lexer, "a name");
}

bool
lexer_name(struct lexer *lexer, const struct name *names, const char *what, uint32_t *value)
{
   char word[LEXER_WORD_BYTES];

   return lexer_word(lexer, word) &&
          (name_parse(names, what, word, value, lexer->error) || lexer_locate(lexer));
}

/* Copies what could be a number, since the C library wants a final zero byte. */
static void
scan_number(struct lexer *lexer, char text[LEXER_WORD_BYTES], bool real)
{
   size_t length = 0;

   skip_blanks(lexer);
   while (lexer->at < lexer->end && length < LEXER_WORD_BYTES - 1) {
      char c = lower(*lexer->at);
      bool sign = (c == '-' || c == '+') && (!length || (real && text[length - 1] == 'e'));

      if (!sign && !is_word_character(c) && !(real && (c == '.' || c == '#')))
         break;
      text[length++] = c;
      lexer->at++;
   }
   text[length] = 0;
}

bool
lexer_integer(struct lexer *lexer, int64_t min, int64_t max, int64_t *value)
{
   char text[LEXER_WORD_BYTES], *rest;

   scan_number(lexer, text, false);
   *value = strtoll(text, &rest, strchr(text, 'x') ? 16 : 10);
   if (rest == text || *rest)
      return fail_expected(lexer, "an integer");
   if (*value < min || *value > max)
      return lexer_fail(lexer, "%s is outside the range %" PRId64 " to %" PRId64, text, min, max);
   return true;
}

bool
lexer_unsigned(struct lexer *lexer, uint32_t max, uint32_t *value)
{
   int64_t wide;
   if (!lexer_integer(lexer, 0, max, &wide))
      return false;

   *value = wide;
   return true;
}

/* Microsoft's listings have "1.#INF", "-1.#IND" and "1.#QNAN", padded with zeros. */
static void
respell_special_value(char text[LEXER_WORD_BYTES])
{
   static const char *const spellings[][2] = {
      {"1.#inf", "inf"}, {"1.#ind", "nan"}, {"1.#qnan", "nan"}};
   char *magnitude = text + (*text == '-');

   for (unsigned i = 0; i < sizeof(spellings) / sizeof(*spellings); i++) {
      const char *rest = name_after_prefix(magnitude, spellings[i][0]);

      if (rest && !rest[strspn(rest, "0")])
         memcpy(magnitude, spellings[i][1], strlen(spellings[i][1]) + 1);
   }
}

static bool
read_real(struct lexer *lexer, bool single, uint64_t *bits)
{
   char text[LEXER_WORD_BYTES], *rest;

   scan_number(lexer, text, true);
   respell_special_value(text);
   if (text[0] == '0' && text[1] == 'x') {
      errno = 0;
      *bits = strtoull(text, &rest, 16);
      if (errno || (single && *bits > UINT32_MAX))
         return lexer_fail(lexer, "%s has too many bits", text);
      return !*rest || fail_expected(lexer, "a number");
   }

   locale_t c_locale = newlocale(LC_NUMERIC_MASK, "C", (locale_t)0);
   if (!c_locale)
      return error_no_memory(lexer->error);

   if (single) {
      float value = strtof_l(text, &rest, c_locale);
      uint32_t narrow;
      memcpy(&narrow, &value, sizeof(narrow));
      *bits = narrow ^ lexer->decimal_flip;
   } else {
      double value = strtod_l(text, &rest, c_locale);
      memcpy(bits, &value, sizeof(*bits));
   }
   freelocale(c_locale);

   bool whole = rest != text && (!*rest || !strcmp(rest, single ? "f" : "l"));
   return whole || fail_expected(lexer, "a number");
}

bool
lexer_float(struct lexer *lexer, uint32_t *bits)
{
   uint64_t wide = 0;
   bool read = read_real(lexer, true, &wide);

   *bits = wide;
   return read;
}

bool
lexer_double(struct lexer *lexer, uint64_t *bits)
{
   return read_real(lexer, false, bits);
}

bool
lexer_literal(struct lexer *lexer, uint32_t *bits)
{
   struct lexer ahead = *lexer;
   char text[LEXER_WORD_BYTES];
   int64_t value;

   scan_number(&ahead, text, true);
   if (!strchr(text, 'x') && strpbrk(text, ".en"))
      return lexer_float(lexer, bits);
   if (!lexer_integer(lexer, INT32_MIN, UINT32_MAX, &value))
      return false;

   *bits = value;
   return true;
}
