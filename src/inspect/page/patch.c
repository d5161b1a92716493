/* SPDX-License-Identifier: MIT */
#include "inspect/page/patch.h"

#include <stdlib.h>
#include <string.h>

#define MAX_TEXEL_B  16
#define MAX_NUMBER_B 5
/* So many equal texels are passed over in one step. */
#define STRIDE 64

struct reference_format
patch_format(const struct reference_format *format)
{
   struct reference_format plain = {format->name, format->code, .swizzle = "rgba"};

   if (format->layout == REFERENCE_PLAIN)
      return *format;
   for (unsigned c = 0; c < 4; c++) {
      const struct reference_channel *channel = reference_channel_of(format, c);

      if (!channel) {
         plain.swizzle[c] = format->swizzle[c];
         continue;
      }

      const bool is_byte = channel->type == REFERENCE_UNORM && channel->bits <= 8;
      plain.channels[c] = (struct reference_channel){is_byte ? REFERENCE_UNORM : REFERENCE_FLOAT,
                                                     is_byte ? 8 : 32, 8 * plain.block_B};
      plain.block_B += plain.channels[c].bits / 8;
   }
   return plain;
}

bool
patch_convert(const struct reference_format *format, struct weft_access *part, struct error *error)
{
   const struct reference_format plain = patch_format(format);
   const size_t count = (size_t)part->width * part->height;

   if (format->layout == REFERENCE_PLAIN)
      return true;

   uint8_t *texels = malloc(count * plain.block_B);
   if (!texels)
      return error_no_memory(error);
   for (size_t i = 0; i < count; i++) {
      double values[4];

      contents_texel(format, part, i % part->width, i / part->width, values);
      for (unsigned c = 0; c < 4; c++) {
         uint8_t *to = texels + i * plain.block_B + plain.channels[c].shift / 8;

         if (plain.channels[c].type == REFERENCE_UNORM)
            *to = (uint8_t)(values[c] * UINT8_MAX + 0.5);
         else if (plain.channels[c].type == REFERENCE_FLOAT)
            memcpy(to, &(float){(float)values[c]}, sizeof(float));
      }
   }
   free(part->copy);
   part->data = part->copy = texels;
   part->row_pitch_B = part->row_B = part->width * plain.block_B;
   part->rows = part->height;
   return true;
}

struct encoder {
   uint8_t *at;
   size_t texel_B;
   uint64_t position; /* just after the last run */
   uint8_t last[MAX_TEXEL_B];
};

static void
put_number(struct encoder *encoder, uint64_t number)
{
   for (; number >= 0x80; number >>= 7)
      *encoder->at++ = (uint8_t)(number | 0x80);
   *encoder->at++ = (uint8_t)number;
}

static void
put_run(struct encoder *encoder, uint64_t position, const uint8_t *texels, size_t count)
{
   const size_t texel_B = encoder->texel_B, size_B = count * texel_B;

   put_number(encoder, count);
   put_number(encoder, position - encoder->position);

   uint8_t *restrict to = encoder->at;
   for (size_t i = 0; i < texel_B; i++)
      to[i] = texels[i] - encoder->last[i];
   for (size_t i = texel_B; i < size_B; i++)
      to[i] = texels[i] - texels[i - texel_B];
   memcpy(encoder->last, texels + size_B - texel_B, texel_B);
   encoder->at += size_B;
   encoder->position = position + count;
}

/* The usual size is a constant, so that it takes no call. */
static bool
is_same(const uint8_t *a, const uint8_t *b, size_t texel_B)
{
   return texel_B == 4 ? !memcmp(a, b, 4) : !memcmp(a, b, texel_B);
}

/* Returns the number of texels that differ. */
static size_t
put_row(struct encoder *encoder, uint64_t position, const uint8_t *old, const uint8_t *now,
        size_t width)
{
   const size_t texel_B = encoder->texel_B;
   size_t changed = 0;

   for (size_t x = 0; x < width;) {
      size_t end = x;

      if (x % STRIDE == 0 &&
          !memcmp(old + x * texel_B, now + x * texel_B, MIN2(STRIDE, width - x) * texel_B)) {
         x += STRIDE;
         continue;
      }
      while (end < width && !is_same(old + end * texel_B, now + end * texel_B, texel_B))
         end++;
      if (end > x)
         put_run(encoder, position + x, now + x * texel_B, end - x);
      changed += end - x;
      x = end + 1;
   }
   return changed;
}

bool
patch_make(struct patch *patch, const uint8_t *old, const struct weft_access *part,
           unsigned texel_B, struct error *error)
{
   const size_t width = part->width, row_B = width * texel_B;
   struct util_dynarray *bytes = &patch->bytes;
   struct encoder encoder = {.texel_B = texel_B};

   util_dynarray_clear(bytes);
   patch->texels = patch->first_row = patch->end_row = 0;
   for (unsigned y = 0; y < part->height; y++, old += row_B) {
      const uint8_t *row = part->data + (size_t)y * part->row_pitch_B;

      if (!memcmp(old, row, row_B))
         continue;

      /* At most every other texel starts a run. One more byte is for the patch's end. */
      encoder.at =
         util_dynarray_ensure_cap(bytes, bytes->size + row_B + (width + 1) * MAX_NUMBER_B + 1);
      if (!encoder.at)
         return error_no_memory(error);
      patch->first_row = patch->texels ? patch->first_row : y;
      patch->end_row = y + 1;
      patch->texels += put_row(&encoder, y * width, old, row, width);
      bytes->size = encoder.at - (uint8_t *)bytes->data;
   }
   if (encoder.at) {
      put_number(&encoder, 0);
      bytes->size++;
   }
   return true;
}

void
patch_apply(const struct patch *patch, uint8_t *old, const struct weft_access *part,
            unsigned texel_B)
{
   const size_t row_B = (size_t)part->width * texel_B;

   for (size_t y = patch->first_row; y < patch->end_row; y++)
      memcpy(old + y * row_B, part->data + y * part->row_pitch_B, row_B);
}
