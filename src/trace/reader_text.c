/* SPDX-License-Identifier: MIT */

/* The text form, which print.c writes and docs/trace-format.md describes. */

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "shader/text.h"
#include "trace/format.h"
#include "trace/reader.h"
#include "trace/scanner.h"
#include "util/hash_table.h"
#include "util/ralloc.h"
#include "util/u_dynarray.h"

/* A ralloc context, which owns the rest. */
struct text_reader {
   struct reader base;
   struct scanner scanner;

   /* The data that is being read, and the most that it may be. */
   struct util_dynarray bytes;
   unsigned bytes_limit_B;

   /* Handles are numbered as they are created, as capture numbers them. */
   struct hash_table *handles;
   uintptr_t last_handle;
};

static const struct schema_type byte_lists[] = {
   {"byte", SCHEMA_UNSIGNED, 1}, {"ushort", SCHEMA_UNSIGNED, 2}, {"uint", SCHEMA_UNSIGNED, 4},
   {"int", SCHEMA_SIGNED, 4},    {"float", SCHEMA_FLOAT, 4},     {0},
};

static bool
parse_integer(const char *word, uint64_t *number)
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
      return parse_integer(bits, number);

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

static bool
read_number(struct scanner *scanner, const struct schema_type *type, uint64_t *number,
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
      } else if (type->names && !parse_integer(word, &part)) {
         if (!parse_name(type, word, &part, error))
            return false;
      } else if (name_equal(word, "true") || name_equal(word, "false")) {
         part = name_equal(word, "true");
      } else if (!parse_integer(word, &part)) {
         return error_set(error, "'%s' is not a whole number", word);
      }
      if (!schema_fits(type, part))
         return error_set(error, "%s is out of range", word);
      *number |= part;
   } while (type->kind != SCHEMA_FLOAT && scanner_accept(scanner, '|'));
   return true;
}

static bool
note_place(struct text_reader *reader, struct reader_place place, struct error *error)
{
   if (!reader->base.notes_places)
      return true;

   struct reader_place *added = util_dynarray_grow(&reader->base.places, struct reader_place, 1);

   if (added)
      *added = place;
   return added || error_no_memory(error);
}

/* A number that is the value, or is part of its data. */
static bool
read_number_of(struct text_reader *reader, const struct value *value,
               const struct schema_type *type, uint64_t *number, struct error *error)
{
   struct scanner *scanner = &reader->scanner;

   scanner_peek(scanner);

   const uint64_t start_B = scanner->position_B;

   return read_number(scanner, type, number, error) &&
          note_place(reader, (struct reader_place){value, type, start_B, scanner->word_end_B},
                     error);
}

static bool
read_handle(struct text_reader *reader, struct value *value, struct error *error)
{
   char word[SCANNER_WORD_B];

   if (!scanner_expect(&reader->scanner, '@', error) ||
       !scanner_word(&reader->scanner, "a handle's name", word, error))
      return false;
   for (char *letter = word; *letter; letter++)
      *letter = (char)tolower((unsigned char)*letter);

   struct hash_entry *entry = _mesa_hash_table_search(reader->handles, word);

   if (value->member->flags & SCHEMA_CREATES) {
      char *key = entry ? (char *)entry->key : ralloc_strdup(reader->handles, word);

      entry =
         key ? _mesa_hash_table_insert(reader->handles, key, (void *)++reader->last_handle) : NULL;
      if (!entry)
         return error_no_memory(error);
   }
   if (!entry)
      return error_set(error, "@%s has not been created, or has been destroyed", word);

   value->number = (uintptr_t)entry->data;
   if (value->member->flags & SCHEMA_DESTROYS) {
      ralloc_free((void *)entry->key);
      _mesa_hash_table_remove(reader->handles, entry);
   }
   return true;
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
         if (!note_place(reader,
                         (struct reader_place){value, NULL, scanner->position_B, scanner->read_B},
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

/* Takes the comma after an item, unless the closing sign follows. */
static bool
end_item(struct scanner *scanner, char closer, struct error *error)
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
      if (!read_number_of(reader, value, type, &number, error) ||
          !add_bytes(reader, &number, type->size_B, error) || !end_item(scanner, ']', error))
         return false;
   }
   return true;
}

static bool
read_bytes(struct text_reader *reader, struct value *value, struct error *error)
{
   struct scanner *scanner = &reader->scanner;
   char word[SCANNER_WORD_B];
   bool read;

   util_dynarray_clear(&reader->bytes);
   reader->bytes_limit_B = reader_bytes_limit_B(value->member);
   if (scanner_accept(scanner, '<'))
      read = read_hexadecimal(reader, value, error);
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

static bool read_value(struct text_reader *reader, struct value *value, bool is_element,
                       struct error *error);

/* The schema has no cycles, so it bounds the recursion. */
static bool
read_members(struct text_reader *reader, const struct schema_type *type, struct value *structure,
             char closer, struct error *error)
{
   struct scanner *scanner = &reader->scanner;

   for (struct value **end = &structure->child; !scanner_accept(scanner, closer);) {
      char word[SCANNER_WORD_B];

      if (!scanner_word(scanner, "a member's name", word, error))
         return false;

      const struct schema_member *member = schema_find_member(type, word, error);

      if (!member)
         return false;
      if (value_find(structure, member))
         return error_set(error, "%s is given twice", member->name);

      struct value *value = call_append(&reader->base.call, &end, member, error);

      if (!value || !scanner_expect(scanner, '=', error) ||
          !read_value(reader, value, false, error) || !end_item(scanner, closer, error))
         return false;
   }
   return true;
}

static bool
read_elements(struct text_reader *reader, struct value *list, struct error *error)
{
   for (struct value **end = &list->child; !scanner_accept(&reader->scanner, ']'); list->number++) {
      struct value *element = call_append(&reader->base.call, &end, list->member, error);

      if (!element || !read_value(reader, element, true, error) ||
          !end_item(&reader->scanner, ']', error))
         return false;
   }
   return true;
}

static bool
read_value(struct text_reader *reader, struct value *value, bool is_element, struct error *error)
{
   struct scanner *scanner = &reader->scanner;
   const struct schema_type *type = value->member->type;
   bool is_list = !is_element && schema_is_list(value->member);
   bool is_pointer = !is_element && (value->member->flags & SCHEMA_POINTER);
   bool is_word = !is_list && type->kind < SCHEMA_HANDLE;

   /* Where an enumerator may stand, only a pointer's null starts with 'n'. */
   if ((is_pointer || !is_word) && tolower(scanner_peek(scanner)) == 'n') {
      char word[SCANNER_WORD_B];

      return scanner_word(scanner, "null", word, error) &&
             (name_equal(word, "null") || error_set(error, "expected null, not '%s'", word));
   }
   if (is_list) {
      value->kind = VALUE_LIST;
      return scanner_expect(scanner, '[', error) && read_elements(reader, value, error);
   }
   if (type->kind == SCHEMA_STRUCT) {
      value->kind = VALUE_STRUCT;
      return scanner_expect(scanner, '{', error) && read_members(reader, type, value, '}', error);
   }
   if (type->kind == SCHEMA_BYTES) {
      value->kind = VALUE_BYTES;
      return read_bytes(reader, value, error);
   }
   value->kind = VALUE_NUMBER;
   return is_word ? read_number_of(reader, value, type, &value->number, error)
                  : read_handle(reader, value, error);
}

static bool
read_call(struct text_reader *reader, struct call *call, struct error *error)
{
   static const struct schema_type thread_type = {"thread", SCHEMA_UNSIGNED, 4};
   struct scanner *scanner = &reader->scanner;
   char word[SCANNER_WORD_B];
   uint64_t number = 0;

   /* A call's number is for people; editing a trace need not keep it right. */
   while (isdigit(scanner->next))
      scanner_take(scanner);
   if (scanner_accept(scanner, '[') &&
       !(read_number(scanner, &thread_type, &number, error) && scanner_expect(scanner, ']', error)))
      return false;
   call->thread = (uint32_t)number;

   if (scanner_word(scanner, "a call", word, error))
      call->schema = schema_find_call(word, error);
   if (!call->schema || !scanner_expect(scanner, '(', error) ||
       !note_place(
          reader,
          (struct reader_place){&call->arguments, NULL, scanner->position_B, scanner->position_B},
          error) ||
       !read_members(reader, call->schema->arguments, &call->arguments, ')', error))
      return false;

   number = 0;
   if (scanner_accept(scanner, '=') && !read_number(scanner, &schema_result, &number, error))
      return false;
   call->result = (HRESULT)number;
   return true;
}

static bool
next_call(struct reader *base, struct error *error)
{
   struct text_reader *reader = (struct text_reader *)base;
   struct scanner *scanner = &reader->scanner;

   if (scanner_peek(scanner) == EOF)
      return !ferror(base->stream) || error_set(error, "%s", strerror(errno));

   util_dynarray_clear(&base->places);
   base->position_B = scanner->position_B;
   base->call.line = scanner->line;
   base->call.column = scanner->column;
   if (read_call(reader, &base->call, error))
      return true;

   base->call.line = scanner->start_line;
   base->call.column = scanner->start_column;
   return false;
}

static void
close_reader(struct reader *reader)
{
   ralloc_free(reader);
}

static bool
read_version(struct scanner *scanner, uint64_t *version, struct error *error)
{
   char word[SCANNER_WORD_B];

   if (!scanner_word(scanner, "", word, error) || !name_equal(word, FORMAT_TEXT_MAGIC) ||
       !scanner_word(scanner, "", word, error) || !parse_integer(word, version))
      return error_set(error, "not a trace; one in text starts with '" FORMAT_TEXT_MAGIC " 1'");
   return reader_check_version(*version, error);
}

struct reader *
reader_open_text(FILE *stream, struct error *error)
{
   struct text_reader *reader = rzalloc(NULL, struct text_reader);
   uint64_t version = 0;

   if (reader)
      reader->handles = _mesa_string_hash_table_create(reader);
   if (!reader || !reader->handles) {
      error_no_memory(error);
   } else if (scanner_init(&reader->scanner, stream, error) &&
              read_version(&reader->scanner, &version, error)) {
      reader->base = (struct reader){.stream = stream,
                                     .version = version,
                                     .is_text = true,
                                     .next = next_call,
                                     .close = close_reader};
      util_dynarray_init(&reader->base.places, reader);
      util_dynarray_init(&reader->bytes, reader);
      return &reader->base;
   }
   ralloc_free(reader);
   return NULL;
}
