/* SPDX-License-Identifier: MIT */

/* The calls of the text form, which print.c writes and docs/trace-format.md describes. */

#include "trace/reader_text.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "trace/format.h"
#include "util/hash_table.h"
#include "util/ralloc.h"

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
          !read_value(reader, value, false, error) || !text_end_item(scanner, closer, error))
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
          !text_end_item(&reader->scanner, ']', error))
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
      return text_read_bytes(reader, value, error);
   }
   value->kind = VALUE_NUMBER;
   return is_word ? text_read_number_of(reader, value, type, &value->number, error)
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
   if (scanner_accept(scanner, '[') && !(text_read_number(scanner, &thread_type, &number, error) &&
                                         scanner_expect(scanner, ']', error)))
      return false;
   call->thread = (uint32_t)number;

   if (scanner_word(scanner, "a call", word, error))
      call->schema = schema_find_call(word, error);
   if (!call->schema || !scanner_expect(scanner, '(', error) ||
       !text_note_place(
          reader,
          (struct reader_place){&call->arguments, NULL, scanner->position_B, scanner->position_B},
          error) ||
       !read_members(reader, call->schema->arguments, &call->arguments, ')', error))
      return false;

   number = 0;
   if (scanner_accept(scanner, '=') && !text_read_number(scanner, &schema_result, &number, error))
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
       !scanner_word(scanner, "", word, error) || !text_parse_integer(word, version))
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
