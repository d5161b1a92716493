/* SPDX-License-Identifier: MIT */

#include "trace/print.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "shader/text.h"

#define BYTES_PER_LINE 32

static void
format_float(uint32_t bits, char *text)
{
   float value;

   memcpy(&value, &bits, sizeof(value));
   if (isnan(value)) {
      snprintf(text, PRINT_NUMBER_B, "bits:0x%08x", bits);
      return;
   }
   for (int digits = 6; digits <= 9; digits++) {
      snprintf(text, PRINT_NUMBER_B, "%.*g", digits, value);
      if (strtof(text, NULL) == value)
         return;
   }
}

static void
format_flags(const struct name *names, uint64_t flags, char *text)
{
   /* The last 32 characters are kept for the bits that have no name. */
   size_t length = 0, room = PRINT_NUMBER_B - 32;

   for (const struct name *name = names; name->text; name++) {
      if (name->value && (flags & name->value) == name->value &&
          length + strlen(name->text) < room) {
         length += sprintf(text + length, "%s%s", length ? " | " : "", name->text);
         flags &= ~(uint64_t)name->value;
      }
   }
   if (flags || !length)
      sprintf(text + length, "%s%#" PRIx64, length ? " | " : "", flags);
}

const char *
print_number(const struct schema_type *type, uint64_t number, char text[PRINT_NUMBER_B])
{
   const char *name = type->kind == SCHEMA_ENUM ? name_of(type->names, (uint32_t)number) : NULL;

   if (name)
      return name;
   if (type->kind == SCHEMA_HANDLE && !number)
      return "null";

   if (type->kind == SCHEMA_HANDLE)
      snprintf(text, PRINT_NUMBER_B, "@%" PRIu64, number);
   else if (type->kind == SCHEMA_FLOAT)
      format_float((uint32_t)number, text);
   else if (type->kind == SCHEMA_FLAGS)
      format_flags(type->names, number, text);
   else if (type->kind == SCHEMA_SIGNED)
      snprintf(text, PRINT_NUMBER_B, "%" PRId64, (int64_t)number);
   else /* A large number is more often bits or a colour than a size. */
      snprintf(text, PRINT_NUMBER_B, number > 1u << 24 ? "%#" PRIx64 : "%" PRIu64, number);
   return text;
}

const char *
print_result(HRESULT result, char text[PRINT_NUMBER_B])
{
   return print_number(&schema_result, (uint32_t)result, text);
}

char *
print_shader(const struct value *value, const void *data)
{
   struct shader_code code = {0};
   struct error ignored;

   if (!(value->member->flags & SCHEMA_SHADER))
      return NULL;

   char *text = shader_disassemble(data, value->number, &ignored);
   bool exact = text && !strchr(text, '`') &&
                shader_assemble(text, strlen(text), SHADER_TOKENS, &code, &ignored) &&
                code.count * sizeof(*code.tokens) == value->number &&
                !memcmp(code.tokens, data, value->number);

   free(code.tokens);
   if (exact)
      return text;
   free(text);
   return NULL;
}

static void
print_hexadecimal(FILE *stream, const uint8_t *data, uint64_t size_B)
{
   static const char digits[] = "0123456789abcdef";

   putc('<', stream);
   for (uint64_t i = 0; i < size_B; i++) {
      if (i % BYTES_PER_LINE == 0 && size_B > BYTES_PER_LINE)
         fputs("\n   ", stream);
      else if (i && i % 4 == 0)
         putc_unlocked(' ', stream);
      putc_unlocked(digits[data[i] >> 4], stream);
      putc_unlocked(digits[data[i] & 15], stream);
   }
   putc('>', stream);
}

/* Nothing in it can steer a terminal: U+0080 to U+009F are control characters too. */
static void
print_text(FILE *stream, const char *text, uint64_t size_B)
{
   putc('"', stream);
   for (const char *at = text; at < text + size_B;) {
      const unsigned char first = *at;
      const size_t length = utf8_length(at);

      if (!length || first < ' ' || first == 0x7f || (first == 0xc2 && (uint8_t)at[1] < 0xa0)) {
         fprintf(stream, "\\x%02x", first);
         at++;
      } else {
         fprintf(stream, "%s%.*s", first == '"' || first == '\\' ? "\\" : "", (int)length, at);
         at += length;
      }
   }
   putc('"', stream);
}

static bool
print_bytes(FILE *stream, struct call *call, const struct value *value, bool full,
            struct error *error)
{
   bool shown = full || value_is_text(value) || value->number <= PRINT_BRIEF_B;
   const void *data = NULL;

   if (shown || (value->member->flags & SCHEMA_SHADER)) {
      data = call_load_bytes(call, value, error);
      if (!data)
         return false;
   }

   char *shader = print_shader(value, data);

   if (shader)
      fprintf(stream, "`\n%s`", shader);
   else if (value_is_text(value))
      print_text(stream, data, value->number);
   else if (shown)
      print_hexadecimal(stream, data, value->number);
   else
      fprintf(stream, "<... %" PRIu64 " bytes>", value->number);
   free(shader);
   return true;
}

static bool print_value(FILE *stream, struct call *call, const struct value *value, bool full,
                        struct error *error);

static bool
print_children(FILE *stream, struct call *call, const struct value *parent, const char *brackets,
               bool full, struct error *error)
{
   putc(brackets[0], stream);
   for (const struct value *value = parent->child; value; value = value->next) {
      if (parent->kind == VALUE_STRUCT)
         fprintf(stream, "%s = ", value->member->name);
      if (!print_value(stream, call, value, full, error))
         return false;
      if (value->next)
         fputs(", ", stream);
   }
   putc(brackets[1], stream);
   return true;
}

static bool
print_value(FILE *stream, struct call *call, const struct value *value, bool full,
            struct error *error)
{
   char text[PRINT_NUMBER_B];

   switch (value->kind) {
   case VALUE_BYTES:
      return print_bytes(stream, call, value, full, error);
   case VALUE_LIST:
      return print_children(stream, call, value, "[]", full, error);
   case VALUE_STRUCT:
      return print_children(stream, call, value, "{}", full, error);
   case VALUE_NUMBER:
      fputs(print_number(value->member->type, value->number, text), stream);
      return true;
   default:
      fputs("null", stream);
      return true;
   }
}

bool
print_call(FILE *stream, struct call *call, bool full, struct error *error)
{
   char text[PRINT_NUMBER_B];

   fprintf(stream, "%" PRIu64 " ", call->number);
   if (call->thread)
      fprintf(stream, "[%u] ", call->thread);
   fputs(call->schema->name, stream);
   if (!print_children(stream, call, &call->arguments, "()", full, error))
      return call_blame(call, error);
   if (call->result)
      fprintf(stream, " = %s", print_result(call->result, text));
   putc('\n', stream);
   return true;
}
