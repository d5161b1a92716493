/* SPDX-License-Identifier: MIT */

/* The pictures of a failure, enlarged, with colour on the left and alpha on the right. */

#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "judge.h"
#include "weft/weft.h"

#define ZOOM   16
#define HEIGHT (TRIAL_SIDE * ZOOM)
#define WIDTH  (2 * HEIGHT)

enum picture {
   PICTURE_EXPECTED,
   PICTURE_ACTUAL,
   PICTURE_DIFFERENCE,
   PICTURE_COUNT,
};

/* The range of the ideal values, and at least 0 to 1, goes from black to white. */
struct range {
   double least, most;
};

static struct range
find_range(const struct verdict *verdict)
{
   struct range range = {0, 1};

   for (unsigned i = 0; i < 4 * TRIAL_PIXELS; i++) {
      double value = verdict->allowed[i / 4].ideal[i % 4];
      if (isfinite(value))
         range = (struct range){fmin(range.least, value), fmax(range.most, value)};
   }
   return range;
}

static double
brightness(const struct verdict *verdict, struct range range, enum picture picture, unsigned pixel,
           unsigned c)
{
   const struct reference_result *allowed = &verdict->allowed[pixel];
   double actual = verdict->actual[pixel][c], span = range.most - range.least;

   if (picture != PICTURE_DIFFERENCE)
      return ((picture == PICTURE_ACTUAL ? actual : allowed->ideal[c]) - range.least) / span;
   if (isnan(actual))
      return !allowed->may_be_nan[c];
   if (actual >= allowed->low[c] && actual <= allowed->high[c])
      return 0;

   /* However little it is out by, it must show. */
   return fmin(0.4 + fmax(allowed->low[c] - actual, actual - allowed->high[c]) / span, 1);
}

bool
pictures_write(const char *stem, const struct verdict *verdict, struct error *error)
{
   static const char *const names[PICTURE_COUNT] = {"expected", "actual", "difference"};
   struct range range = find_range(verdict);
   uint8_t *bgrx = calloc(WIDTH * HEIGHT, 4);
   if (!bgrx)
      return error_no_memory(error);

   const struct weft_image image = {bgrx, 4 * WIDTH, WIDTH, HEIGHT, DXGI_FORMAT_B8G8R8X8_UNORM};
   bool written = true;
   for (enum picture picture = 0; picture < PICTURE_COUNT && written; picture++) {
      for (unsigned i = 0; i < 3 * WIDTH * HEIGHT; i++) {
         unsigned x = i / 3 % WIDTH / ZOOM, y = i / 3 / WIDTH / ZOOM;
         double value = brightness(verdict, range, picture, y * TRIAL_SIDE + x % TRIAL_SIDE,
                                   x < TRIAL_SIDE ? i % 3 : 3);
         bgrx[i / 3 * 4 + 2 - i % 3] = (uint8_t)lround(255 * fmin(fmax(value, 0), 1));
      }

      char path[PATH_MAX];
      written = snprintf(path, sizeof(path), "%s-%s.png", stem, names[picture]) < (int)sizeof(path)
                   ? weft_save_image(&image, path) || error_set(error, "%s", weft_last_error())
                   : error_set(error, "the path of the pictures is too long");
   }
   free(bgrx);
   return written;
}
