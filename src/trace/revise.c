/* SPDX-License-Identifier: MIT */

#include "trace/revise.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "trace/print.h"
#include "trace/writer.h"

static struct value *
find_value(struct value *parent, const struct schema_member *member)
{
   for (struct value *value = parent->child; value; value = value->next) {
      struct value *found = value->member == member ? value : find_value(value, member);

      if (found)
         return found;
   }
   return NULL;
}

static bool write_value(struct writer *writer, struct call *call, const struct value *value,
                        struct error *error);

static bool
write_children(struct writer *writer, struct call *call, const struct value *parent,
               struct error *error)
{
   for (const struct value *value = parent->child; value; value = value->next) {
      if (parent->kind == VALUE_STRUCT)
         writer_name(writer, value->member->name_id, value->member->name);
      if (!write_value(writer, call, value, error))
         return false;
   }
   if (parent->kind == VALUE_STRUCT)
      writer_number(writer, 0);
   return true;
}

static bool
write_value(struct writer *writer, struct call *call, const struct value *value,
            struct error *error)
{
   static const enum format_tag tags[] = {
      [VALUE_NULL] = FORMAT_TAG_NULL,
      [VALUE_NUMBER] = FORMAT_TAG_NUMBER,
      [VALUE_LIST] = FORMAT_TAG_LIST,
      [VALUE_STRUCT] = FORMAT_TAG_STRUCT,
   };

   if (value->kind == VALUE_BYTES) {
      const void *data = call_load_bytes(call, value, error);

      if (data)
         writer_bytes(writer, data, value->number);
      return data;
   }
   writer_number(writer, tags[value->kind]);
   if (value->kind == VALUE_NUMBER || value->kind == VALUE_LIST)
      writer_number(writer, value->number);
   return write_children(writer, call, value, error);
}

static bool
revise_value(struct call *call, const struct revision *revision, struct error *error)
{
   struct value *value = find_value(&call->arguments, revision->member);
   struct value **end = &call->arguments.child;

   while (*end)
      end = &(*end)->next;
   if (!value)
      value = call_append(call, &end, revision->member, error);
   if (value) {
      value->kind = revision->data ? VALUE_BYTES : VALUE_NUMBER;
      value->number = revision->number;
      value->data = revision->data;
   }
   return value;
}

static bool
write_calls(struct writer *writer, struct reader *reader, const struct revision *revision,
            const struct revision *end, struct error *error)
{
   for (struct call *call; !writer_failure(writer);) {
      if (!reader_next(reader, &call, error))
         return false;
      if (!call)
         break;
      if (revision < end && revision->call == call->number) {
         if (!revise_value(call, revision, error))
            return false;
         revision++;
      }

      writer_call(writer, call->schema->name_id, call->schema->name, call->thread, call->result);
      if (!write_children(writer, call, &call->arguments, error))
         return call_blame(call, error);
      writer_commit(writer, FORMAT_CHUNK_CALLS);
   }

   /* Without its end a trace stays cut, and version 1 then stops at the last chunk of a frame. */
   writer_commit(writer, reader->cut ? FORMAT_CHUNK_FRAME : FORMAT_CHUNK_END);
   return !writer_failure(writer) || error_set(error, "%s", writer_failure(writer));
}

/* Copies a text, and skips what has been replaced. */
struct splice {
   int input;
   FILE *output;
   uint64_t done_B;
};

static bool
replace_text(struct splice *splice, uint64_t start_B, uint64_t end_B, const char *text,
             struct error *error)
{
   char buffer[BUFSIZ];

   while (splice->done_B < start_B) {
      const ssize_t size_B =
         pread(splice->input, buffer, MIN2(sizeof(buffer), start_B - splice->done_B),
               (off_t)splice->done_B);

      if (size_B <= 0)
         return error_set(error, "%s", size_B ? strerror(errno) : "the file has become shorter");
      fwrite(buffer, 1, size_B, splice->output);
      splice->done_B += size_B;
   }
   fputs(text, splice->output);
   splice->done_B = end_B;
   return true;
}

/* Only the digits or the numbers that differ, so that layout and comments inside the data stay. */
static bool
splice_data(struct splice *splice, const struct reader *reader, const struct value *value,
            const uint8_t *new, struct error *error)
{
   const uint8_t *old = value->data;
   char text[PRINT_NUMBER_B];
   uint64_t index = 0;

   util_dynarray_foreach(&reader->places, struct reader_place, place) {
      if (place->value != value)
         continue;

      const uint64_t at_B = place->type ? index * place->type->size_B : index / 2;
      const unsigned shift = index++ % 2 ? 0 : 4;
      const uint64_t was =
         place->type ? schema_load(place->type, old + at_B) : old[at_B] >> shift & 15;
      const uint64_t now =
         place->type ? schema_load(place->type, new + at_B) : new[at_B] >> shift & 15;

      if (was == now)
         continue;
      snprintf(text, sizeof(text), "%" PRIx64, now);
      if (!replace_text(splice, place->start_B, place->end_B,
                        place->type ? print_number(place->type, now, text) : text, error))
         return false;
   }
   return index || error_set(error, "a read-back cannot be written as a shader");
}

static bool
splice_call(struct splice *splice, const struct reader *reader, struct call *call,
            const struct revision *revision, struct error *error)
{
   const struct value *value = find_value(&call->arguments, revision->member);
   char text[PRINT_NUMBER_B];

   if (value && revision->data)
      return splice_data(splice, reader, value, revision->data, error);

   /* A number that was left out goes first. */
   snprintf(text, sizeof(text), "%s%s%#" PRIx64 "%s", value ? "" : revision->member->name,
            value ? "" : " = ", revision->number, value ? "" : ", ");
   util_dynarray_foreach(&reader->places, struct reader_place, place) {
      if (place->value == (value ? value : &call->arguments))
         return replace_text(splice, place->start_B, place->end_B, text, error);
   }
   return error_set(error, "%s is not a number", revision->member->name);
}

static bool
revise_text(struct reader *reader, const struct revision *revision, const struct revision *end,
            FILE *output, struct error *error)
{
   struct splice splice = {fileno(reader->stream), output};

   for (struct call *call; revision < end;) {
      reader->notes_places = reader->calls == revision->call;
      if (!reader_next(reader, &call, error))
         return false;
      if (!call)
         return error_set(error, "the file has become shorter");
      if (reader->notes_places && !splice_call(&splice, reader, call, revision++, error))
         return call_blame(call, error);
   }
   return replace_text(&splice, reader->size_B, reader->size_B, "", error);
}

static bool
revise_binary(struct reader *reader, const struct revision *revision, const struct revision *end,
              FILE *output, struct error *error)
{
   struct writer *writer = writer_create(fileno(output), reader->version, reader->run, false);
   if (!writer)
      return error_no_memory(error);

   const bool written = write_calls(writer, reader, revision, end, error);
   writer_destroy(writer);
   return written;
}

bool
revise_to_binary(struct reader *reader, FILE *output, struct error *error)
{
   const struct revision none = {0};

   return revise_binary(reader, &none, &none, output, error);
}

bool
revise_trace(struct reader *reader, const struct revision *revisions, size_t count, FILE *output,
             struct error *error)
{
   return (reader->is_text ? revise_text : revise_binary)(reader, revisions, revisions + count,
                                                          output, error);
}
