/* SPDX-License-Identifier: MIT */

#include "command/trace/comparison.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static double
channel(const struct picture *picture, unsigned x, unsigned y, unsigned index)
{
   const void *pixel = picture_pixel(picture, x, y);

   return picture->deep ? ((const uint16_t *)pixel)[index] / 257.0
                        : ((const uint8_t *)pixel)[index];
}

static void
paint(uint8_t *pixel, double grey, double difference, bool differs)
{
   pixel[0] = differs ? (uint8_t)fmin(160 + difference, 255) : (uint8_t)(grey / 4);
   pixel[1] = pixel[2] = differs ? 0 : pixel[0];
   pixel[3] = 255;
}

static void
measure(const struct picture *a, const struct picture *b, float tolerance,
        const struct picture *map, struct comparison *comparison)
{
   size_t pixels = (size_t)a->width * a->height, differing = 0, first = 0;
   double largest = 0, squares = 0;

   for (size_t i = 0; i < pixels; i++) {
      unsigned x = i % a->width, y = i / a->width;
      double difference = 0;

      for (unsigned c = 0; c < 4; c++) {
         double step = fabs(channel(a, x, y, c) - channel(b, x, y, c));

         difference = fmax(difference, step);
         squares += step * step;
      }
      largest = fmax(largest, difference);
      if (difference > tolerance && !differing++)
         first = i;
      if (map->pixels)
         paint(picture_pixel(map, x, y), channel(a, x, y, 1), difference, difference > tolerance);
   }

   char where[64] = "";

   if (differing)
      snprintf(where, sizeof(where), ", first at %zu,%zu", first % a->width, first / a->width);
   comparison->differs = differing;
   snprintf(
      comparison->summary, sizeof(comparison->summary),
      "%zu of %zu pixels differ by more than %g%s; largest difference %.4g, root mean square %.4g",
      differing, pixels, tolerance, where, largest, sqrt(squares / (4.0 * (double)pixels)));
}

bool
comparison_run(const char *path_a, const char *path_b, float tolerance, const char *difference_path,
               struct comparison *comparison, struct error *error)
{
   struct picture a = {0}, b = {0}, map = {0};
   bool done = picture_load(&a, path_a, error) && picture_load(&b, path_b, error);

   if (done && (a.width != b.width || a.height != b.height)) {
      comparison->differs = true;
      snprintf(comparison->summary, sizeof(comparison->summary), "the sizes are %ux%u and %ux%u",
               a.width, a.height, b.width, b.height);
   } else if (done) {
      done = !difference_path || picture_create(&map, a.width, a.height, error);
      measure(&a, &b, tolerance, &map, comparison);
      done = done && (!difference_path || picture_save(&map, difference_path, error));
   }
   free(a.pixels);
   free(b.pixels);
   free(map.pixels);
   return done;
}
