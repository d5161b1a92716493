/* SPDX-License-Identifier: MIT */

#include "shader/buffer.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns where to write, with room for a final zero byte. */
static char *
reserve(struct buffer *buffer, size_t size_bytes)
{
   if (buffer->failed)
      return NULL;

   if (buffer->size_bytes + size_bytes >= buffer->capacity_bytes) {
      size_t capacity_bytes = 2 * (buffer->size_bytes + size_bytes) + 256;
      void *data = realloc(buffer->data, capacity_bytes);
      if (!data) {
         buffer->failed = true;
         return NULL;
      }
      buffer->data = data;
      buffer->capacity_bytes = capacity_bytes;
   }
   return (char *)buffer->data + buffer->size_bytes;
}

void
buffer_append(struct buffer *buffer, const void *data, size_t size_bytes)
{
   char *end = reserve(buffer, size_bytes);
   if (!end)
      return;

   if (size_bytes)
      memcpy(end, data, size_bytes);
   end[size_bytes] = 0;
   buffer->size_bytes += size_bytes;
}

void
buffer_printf(struct buffer *buffer, const char *format, ...)
{
   va_list args;
   char *text;

   va_start(args, format);
   int length = vasprintf(&text, format, args);
   va_end(args);

   if (length < 0) {
      buffer->failed = true;
      return;
   }
   buffer_append(buffer, text, length);
   free(text);
}

/* Listings have six decimals; more digits appear only where those would change the value. */
static void
print_real(struct buffer *buffer, double value, bool single)
{
   char text[48];
   snprintf(text, sizeof(text), fabs(value) < 1e12 ? "%f" : "%e", value);
   for (int digits = 7; (single ? strtof(text, NULL) : strtod(text, NULL)) != value && digits <= 17;
        digits++)
      snprintf(text, sizeof(text), "%#.*g", digits, value);

   /* The program's locale may have any text for the decimal point. */
   const size_t whole = strspn(text, "-0123456789");

   buffer_append(buffer, text, whole);
   buffer_printf(buffer, ".%s", text + whole + strcspn(text + whole, "0123456789"));
}

void
buffer_print_float(struct buffer *buffer, uint32_t bits)
{
   float value;
   memcpy(&value, &bits, sizeof(value));

   if (isnormal(value) || !(bits << 1))
      print_real(buffer, value, true);
   else
      buffer_printf(buffer, "0x%08x", bits);
}

void
buffer_print_double(struct buffer *buffer, uint64_t bits)
{
   double value;
   memcpy(&value, &bits, sizeof(value));

   if (isnormal(value) || !(bits << 1))
      print_real(buffer, value, false);
   else
      buffer_printf(buffer, "0x%016" PRIx64, bits);
}

size_t
buffer_token(struct buffer *buffer, uint32_t token)
{
   size_t index = buffer_token_count(buffer);
   buffer_append(buffer, &token, sizeof(token));
   return index;
}

void
buffer_token_or(struct buffer *buffer, size_t index, uint32_t bits)
{
   if (!buffer->failed)
      ((uint32_t *)buffer->data)[index] |= bits;
}

bool
buffer_check(const struct buffer *buffer, struct error *error)
{
   return !buffer->failed || error_no_memory(error);
}
