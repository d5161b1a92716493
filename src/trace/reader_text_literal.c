/* SPDX-License-Identifier: MIT */

/* The literals of the text form: numbers, enumerators, and data as digits, lists or a shader. */

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "shader/text.h"
#include "trace/reader_text.h"

static const struct schema_type byte_lists[] = {
   {"byte", SCHEMA_UNSIGNED, 1}, {"ushort", SCHEMA_UNSIGNED, 2}, {"uint", SCHEMA_UNSIGNED, 4},
   {"int", SCHEMA_SIGNED, 4},    {"float", SCHEMA_FLOAT, 4},     {0},
};

bool
text_parse_integer(const char *word, uint64_t *number)
{
   const char *digits = word + (*word == '-' || *word == '+');
   char *end;

   errno = 0;
   *number = strtoull(word, &end, name_after_prefix(digits, "0x") ? 16 : 10);
   return isdigit((unsigned char)*digits) && !*end && !errno;
}

static bool
parse_float(const char *word, uint64_t *number)
{
   const char *bits = name_after_prefix(word, "bits:");
   char *end;

   if (bits)
      return text_parse_integer(bits, number);

   errno = 0;

   const float value = strtof(word, &end);

   *number = 0;
   memcpy(number, &value, sizeof(value));
   return end != word && (!*end || name_equal(end, "f")) && !(errno && isinf(value));
}

/* A name may leave out whole words at its start, and then means the shortest that fits. */
static bool
parse_name(const struct schema_type *type, const char *word, uint64_t *number, struct error *error)
{
   size_t length = strlen(word), shortest = SIZE_MAX;
   unsigned matches = 0;
   uint32_t value;

   for (const struct name *name = type->names; name->text; name++) {
      size_t full = strlen(name->text);

      if (full < length || full > shortest ||
          (full > length && name->text[full - length - 1] != '_') ||
          !name_equal(name->text + full - length, word))
         continue;
      matches = full < shortest ? 1 : matches + 1;
      shortest = full;
      *number = name->value;
   }
   if (matches == 1)
      return true;
   if (!name_parse(type->names, type->name, word, &value, error))
      return false;
   *number = value;
   return true;
}

bool
text_read_number(struct scanner *scanner, const struct schema_type *type, uint64_t *number,
                 struct error *error)
{
   *number = 0;
   do {
      char word[SCANNER_WORD_B];
      uint64_t part = 0;

      if (!scanner_word(scanner, "a value", word, error))
         return false;
      if (type->kind == SCHEMA_FLOAT) {
         if (!parse_float(word, &part))
            return error_set(error, "'%s' is not a number that a float can hold", word);
      } else if (type->names && !text_parse_integer(word, &part)) {
         if (!parse_name(type, word, &part, error))
            return false;
      } else if (name_equal(word, "true") || name_equal(word, "false")) {
         part = name_equal(word, "true");
      } else if (!text_parse_integer(word, &part)) {
         return error_set(error, "'%s' is not a whole number", word);
      }
      if (!schema_fits(type, part))
         return error_set(error, "%s is out of range", word);
      *number |= part;
   } while (type->kind != SCHEMA_FLOAT && scanner_accept(scanner, '|'));
   return true;
}

bool
text_note_place(struct text_reader *reader, struct reader_place place, struct error *error)
{
   if (!reader->base.notes_places)
      return true;

   struct reader_place *added = util_dynarray_grow(&reader->base.places, struct reader_place, 1);

   if (added)
      *added = place;
   return added || error_no_memory(error);
}

bool
text_read_number_of(struct text_reader *reader, const struct value *value,
                    const struct schema_type *type, uint64_t *number, struct error *error)
{
   struct scanner *scanner = &reader->scanner;

   scanner_peek(scanner);

   const uint64_t start_B = scanner->position_B;

   return text_read_number(scanner, type, number, error) &&
          text_note_place(reader, (struct reader_place){value, type, start_B, scanner->word_end_B},
                          error);
}

static bool
add_bytes(struct text_reader *reader, const void *data, size_t size_B, struct error *error)
{
   if (!reader_check_bytes(reader->bytes.size + size_B, reader->bytes_limit_B, error))
      return false;

   void *end = util_dynarray_grow_bytes(&reader->bytes, size_B, 1);

   return end ? memcpy(end, data, size_B) != NULL : error_no_memory(error);
}

static bool
read_hexadecimal(struct text_reader *reader, const struct value *value, struct error *error)
{
   struct scanner *scanner = &reader->scanner;

   if (scanner_peek(scanner) == '.')
      return error_set(error, "the data was left out; write the trace with weft dump --full");

   while (!scanner_accept(scanner, '>')) {
      uint8_t byte = 0;

      for (unsigned i = 0; i < 2; i++) {
         if (!isxdigit(scanner_peek(scanner)))
            return scanner_unexpected(scanner, "a hexadecimal digit", error);
         if (!text_note_place(
                reader, (struct reader_place){value, NULL, scanner->position_B, scanner->read_B},
                error))
            return false;

         int digit = tolower(scanner_take(scanner));

         byte = byte << 4 | (digit <= '9' ? digit - '0' : digit - 'a' + 10);
      }
      if (!add_bytes(reader, &byte, 1, error))
         return false;
   }
   return true;
}

/* What follows a backslash, or EOF if that is no escape. */
static int
read_escape(struct scanner *scanner)
{
   const int letter = scanner_take(scanner);
   char digits[3] = "";

   if (letter == '"' || letter == '\\')
      return letter;
   for (unsigned i = 0; i < 2 && tolower(letter) == 'x' && isxdigit(scanner->next); i++)
      digits[i] = (char)scanner_take(scanner);
   return digits[1] ? (int)strtol(digits, NULL, 16) : EOF;
}

static bool
read_string(struct text_reader *reader, struct error *error)
{
   struct scanner *scanner = &reader->scanner;

   for (int letter; (letter = scanner_take(scanner)) != '"';) {
      if (letter == EOF || letter == '\n')
         return error_set(error, "the text has no closing '\"' on its line");
      if (letter == '\\')
         letter = read_escape(scanner);
      if (letter == EOF)
         return error_set(error, "a backslash goes before '\"', '\\', or 'x' and two digits");
      if (!add_bytes(reader, &(char){(char)letter}, 1, error))
         return false;
   }
   return true;
}

static bool
read_shader(struct text_reader *reader, struct error *error)
{
   struct scanner *scanner = &reader->scanner;
   struct shader_code code;

   reader->bytes_limit_B = SHADER_MAX_TEXT_BYTES;
   while (scanner->next != '`') {
      if (scanner->next == EOF)
         return error_set(error, "the shader has no closing '`'");

      char letter = (char)scanner_take(scanner);

      if (!add_bytes(reader, &letter, 1, error))
         return false;
   }
   scanner_take(scanner);

   if (!shader_assemble(reader->bytes.size ? reader->bytes.data : "", reader->bytes.size,
                        SHADER_TOKENS, &code, error)) {
      char *rest = error->message;
      unsigned long line = 0, column = 0;

      /* Move the assembler's place from the shader into the file. */
      if (name_after_prefix(rest, "line ")) {
         line = strtoul(rest + strlen("line "), &rest, 10);
         column = strtoul(rest + strlen(", column "), &rest, 10);
         rest += strlen(": ");
         scanner->start_column = column + (line == 1 ? scanner->start_column : 0);
         scanner->start_line += line - 1;
      }
      memmove(error->message, rest, strlen(rest) + 1);
      return false;
   }

   util_dynarray_clear(&reader->bytes);

   bool added = add_bytes(reader, code.tokens, code.count * sizeof(*code.tokens), error);

   free(code.tokens);
   return added;
}

bool
text_end_item(struct scanner *scanner, char closer, struct error *error)
{
   char description[16];

   if (scanner_peek(scanner) == closer || scanner_accept(scanner, ','))
      return true;
   snprintf(description, sizeof(description), "',' or '%c'", closer);
   return scanner_unexpected(scanner, description, error);
}

static bool
read_byte_list(struct text_reader *reader, const struct value *value, const char *word,
               struct error *error)
{
   struct scanner *scanner = &reader->scanner;
   const struct schema_type *type = byte_lists;

   while (type->name && !name_equal(type->name, word))
      type++;
   if (!type->name)
      return error_set(error, "expected byte, ushort, uint, int or float, not '%s'", word);
   if (!scanner_expect(scanner, '[', error))
      return false;

   for (uint64_t number; !scanner_accept(scanner, ']');) {
      if (!text_read_number_of(reader, value, type, &number, error) ||
          !add_bytes(reader, &number, type->size_B, error) || !text_end_item(scanner, ']', error))
         return false;
   }
   return true;
}

bool
text_read_bytes(struct text_reader *reader, struct value *value, struct error *error)
{
   struct scanner *scanner = &reader->scanner;
   char word[SCANNER_WORD_B];
   bool read;

   util_dynarray_clear(&reader->bytes);
   reader->bytes_limit_B = reader_bytes_limit_B(value->member);
   if (scanner_accept(scanner, '<'))
      read = read_hexadecimal(reader, value, error);
   else if (scanner_accept(scanner, '"'))
      read = read_string(reader, error);
   else if (scanner_accept(scanner, '`'))
      read = read_shader(reader, error);
   else
      read =
         scanner_word(scanner, "data", word, error) && read_byte_list(reader, value, word, error);

   read = read && call_count_data(&reader->base.call, reader->bytes.size, error);

   void *data = read ? call_allocate(&reader->base.call, reader->bytes.size, error) : NULL;

   if (data && reader->bytes.size)
      memcpy(data, reader->bytes.data, reader->bytes.size);
   value->data = data;
   value->number = reader->bytes.size;
   return data;
}
