/* SPDX-License-Identifier: MIT */

#include "reference/format/surface.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "reference/format/tiles.h"

const struct reference_format reference_depth_formats[] = {
   {"D32_FLOAT_S8X24_UINT", 20, 8, {{REFERENCE_FLOAT, 32, 0}, {REFERENCE_UINT, 8, 32}}, "rg01"},
   {"D32_FLOAT", 40, 4, {{REFERENCE_FLOAT, 32, 0}}, "r001"},
   {"D24_UNORM_S8_UINT", 45, 4, {{REFERENCE_UNORM, 24, 0}, {REFERENCE_UINT, 8, 24}}, "rg01"},
   {"D16_UNORM", 55, 2, {{REFERENCE_UNORM, 16, 0}}, "r001"},
   {NULL},
};

size_t
reference_surface_count(const struct reference_surface *surface)
{
   if (surface->find)
      return surface->samples;
   return (size_t)surface->width * surface->height * surface->layers * surface->samples;
}

bool
reference_surface_init(struct reference_surface *surface, const void *texels)
{
   size_t count = reference_surface_count(surface);

   surface->srgb |= surface->format->flags & REFERENCE_FORMAT_SRGB;
   surface->cells = calloc(count + 1, sizeof(*surface->cells));
   for (size_t i = 0; i < count && surface->cells && texels; i++)
      reference_unpack(surface->format, (const uint8_t *)texels + i * surface->format->block_B,
                       surface->cells[i]);
   return surface->cells != NULL;
}

void
reference_surface_finish(struct reference_surface *surface)
{
   free(surface->cells);
   surface->cells = NULL;
}

struct reference_word *
reference_surface_at(const struct reference_surface *surface, unsigned x, unsigned y,
                     unsigned layer, unsigned sample)
{
   if (surface->find)
      return surface->find(surface, x, y, layer, sample);
   if (!reference_is_mapped(surface->tiles, x, y, layer))
      return memset(surface->cells[reference_surface_count(surface)], 0, sizeof(*surface->cells));

   size_t pixel = ((size_t)layer * surface->height + y) * surface->width + x;
   return surface->cells[pixel * surface->samples + sample];
}

bool
reference_surface_is_hole(const struct reference_surface *surface,
                          const struct reference_word *cells)
{
   return cells && cells == surface->cells[reference_surface_count(surface)];
}

void
reference_surface_drop_unmapped(struct reference_surface *surface)
{
   for (size_t i = 0; i < reference_surface_count(surface) && surface->tiles; i++) {
      const size_t pixel = i / surface->samples, row = pixel / surface->width;

      if (!reference_is_mapped(surface->tiles, pixel % surface->width, row % surface->height,
                               row / surface->height))
         memset(surface->cells[i], 0, sizeof(*surface->cells));
   }
}

void
reference_surface_forget(struct reference_surface *surface)
{
   if (!surface)
      return;

   for (size_t i = 0; i < reference_surface_count(surface); i++) {
      for (unsigned c = 0; c < 4; c++)
         surface->cells[i][c] = reference_any(surface->cells[i][c].ideal);
   }
   surface->counter = reference_any(surface->counter.ideal);
}

void
reference_surface_clear(struct reference_surface *surface, const struct reference_word colour[4])
{
   for (unsigned c = 0; c < 4; c++) {
      struct reference_word cell = reference_store(surface->format, surface->srgb, c, colour[c]);
      for (size_t i = 0; i < reference_surface_count(surface); i++)
         surface->cells[i][c] = cell;
   }
   reference_surface_drop_unmapped(surface);
}

/* In any order, and dividing first or last. */
static struct reference_word
average(const struct reference_word (*colours)[4], unsigned count, unsigned channel)
{
   struct reference_word serial = reference_float(0);
   struct reference_span mean = {0};
   double magnitude = 0;

   for (unsigned i = 0; i < count; i++) {
      struct reference_span span = reference_span_of(colours[i][channel]);
      serial = reference_add(serial, colours[i][channel]);
      mean.ideal += span.ideal / count;
      mean.low += span.low / count;
      mean.high += span.high / count;
      mean.nan |= span.nan;
      magnitude += fmax(fabs(span.low), fabs(span.high));
   }
   if (magnitude >= 0x1p127)
      return isinf(magnitude) && serial.low == serial.high ? serial : reference_any(serial.ideal);
   return reference_word_of(
      reference_span_widen(mean, magnitude * REFERENCE_EPSILON + 0x1p-125, 0));
}

void
reference_resolve(struct reference_surface *destination, const struct reference_surface *source)
{
   const struct reference_format *format = source->format;

   for (size_t i = 0; i < reference_surface_count(destination); i++) {
      struct reference_word colours[16][4];
      for (unsigned s = 0; s < source->samples; s++)
         reference_load(format, source->srgb, source->cells[i * source->samples + s], colours[s]);

      for (unsigned c = 0; c < 4; c++) {
         struct reference_word mean =
            average((const struct reference_word(*)[4])colours, source->samples, c);
         if (format->channels[c].type == REFERENCE_FLOAT)
            mean = reference_coarsen(format, c, mean);
         destination->cells[i][c] = reference_store(format, source->srgb, c, mean);
      }
   }
}
