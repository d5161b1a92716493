/* SPDX-License-Identifier: MIT */
#include "inspect/texel.h"

#include <stdlib.h>
#include <string.h>

bool
texel_read(const struct inspector *inspector, const struct view *view, unsigned x, unsigned y,
           unsigned sample, struct texel *texel, struct error *error)
{
   struct weft_access part;
   struct error ignored;

   *texel = (struct texel){view->resource ? contents_format(view, &ignored) : NULL};
   if (!texel->format)
      return true;
   if (!contents_access_view(inspector, view, sample, &part, error))
      return false;
   texel->is_depth = contents_is_depth(view);
   if (x >= part.width || y >= part.height) {
      texel->format = NULL;
   } else {
      contents_texel(texel->format, &part, x, y, texel->channels);
      if (reference_block_width(texel->format) == 1) {
         reference_unpack(texel->format,
                          contents_row(&part, y) + (size_t)x * texel->format->block_B,
                          texel->cells);
      }
   }
   free(part.copy);
   return true;
}

bool
texel_equal(const struct texel *a, const struct texel *b)
{
   /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): a NaN equals itself here */
   return !memcmp(a->channels, b->channels, sizeof(a->channels));
}

bool
texel_is_allowed(const struct texel *texel, const struct reference_word cells[4])
{
   for (unsigned c = 0; texel->format && c < 4; c++) {
      const struct reference_channel *channel = &texel->format->channels[c];
      bool is_read = texel->is_depth;

      /* The X of a format such as B8G8R8X8 may hold anything. */
      for (unsigned k = 0; k < 4; k++)
         is_read |= reference_channel_of(texel->format, k) == channel;
      if (channel->bits && is_read && !reference_word_allows(cells[c], texel->cells[c].ideal))
         return false;
   }
   return true;
}

static void
describe_channels(json_object *parent, const char *key, const struct texel *texel,
                  const double *channels)
{
   if (!texel->format)
      return;

   const unsigned count = !texel->is_depth ? 4 : texel->format->channels[1].bits ? 2 : 1;
   json_object *array = model_array(parent, key);

   for (unsigned c = 0; c < count; c++) {
      if (texel->is_depth ? c : reference_format_is_integer(texel->format))
         model_integer(array, NULL, (int64_t)channels[c]);
      else
         model_real(array, NULL, channels[c]);
   }
}

void
texel_describe(json_object *parent, const char *key, const struct texel *texel)
{
   describe_channels(parent, key, texel, texel->channels);
}

void
texel_describe_cells(json_object *parent, const char *key, const struct texel *texel,
                     const struct reference_word cells[4], enum texel_bound bound)
{
   struct reference_word exact[4], colour[4];
   double channels[4];

   if (!texel->format)
      return;
   for (unsigned c = 0; c < 4; c++) {
      exact[c] = reference_exact(bound == TEXEL_LOW    ? cells[c].low
                                 : bound == TEXEL_HIGH ? cells[c].high
                                                       : cells[c].ideal);
   }
   reference_load(texel->format, false, exact, colour);
   for (unsigned c = 0; c < 4; c++) {
      const struct reference_channel *channel = reference_channel_of(texel->format, c);
      const unsigned type = (channel ? channel : texel->format->channels)->type;

      channels[c] = texel->is_depth && c     ? (double)exact[c].ideal
                    : type == REFERENCE_UINT ? (double)colour[c].ideal
                    : type == REFERENCE_SINT ? (double)(int32_t)colour[c].ideal
                                             : reference_bits_float(colour[c].ideal);
   }
   describe_channels(parent, key, texel, channels);
}
