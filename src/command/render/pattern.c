/* SPDX-License-Identifier: MIT */

#include "command/render/pattern.h"

#include <math.h>
#include <stdlib.h>

#include "command/render/font.h"
#include "util/macros.h"

#define TILE_SIZE 16

static bool
is_on_disc(unsigned x, unsigned y, float centre, float radius)
{
   return hypotf(x + 0.5f - centre, y + 0.5f - centre) < radius;
}

static uint8_t
lines_brightness(unsigned x, unsigned y)
{
   const unsigned half = TILE_SIZE / 2;

   if (x == 0 || y == 0)
      return 255;
   if (abs((int)x - (int)half) + abs((int)y - (int)half) == 5)
      return 10;
   return x == half && y == half ? 255 : 150;
}

/* Depths lie about the reference of a half, so that the smaller levels keep some of each. */
static uint8_t
shapes_brightness(unsigned x, unsigned y)
{
   const bool odd_square = (x / TILE_SIZE + y / TILE_SIZE) % 2;

   return odd_square != is_on_disc(x % TILE_SIZE, y % TILE_SIZE, TILE_SIZE / 2.0f, 4.5f) ? 255 : 0;
}

static void
paint(struct picture *picture, uint8_t (*brightness)(unsigned x, unsigned y))
{
   for (unsigned y = 0; y < picture->height; y++) {
      for (unsigned x = 0; x < picture->width; x++) {
         uint8_t *pixel = picture_pixel(picture, x, y);

         pixel[0] = pixel[1] = pixel[2] = brightness(x, y);
         pixel[3] = UINT8_MAX;
      }
   }
}

/* Middle grey takes the whole hue, and black and white stay as they are. */
static void
tint_levels(struct texture *texture)
{
   static const float hues[][3] = {
      {0.30f, 0.55f, 0.95f}, {0.15f, 0.75f, 0.45f}, {0.95f, 0.80f, 0.20f},
      {0.95f, 0.40f, 0.25f}, {0.70f, 0.35f, 0.85f},
   };
   const float middle = 150.0f / UINT8_MAX;

   for (unsigned level = 0; level < texture->level_count; level++) {
      const struct image *image = &texture->images[0][level];
      const float *hue = hues[MIN2(level, ARRAY_SIZE(hues) - 1)];

      for (size_t i = 0; i < image->slice_B; i++) {
         const float grey = (float)image->bytes[i] / UINT8_MAX, tint = i % 4 < 3 ? hue[i % 4] : 1;
         const float value = grey < middle ? tint * grey / middle
                                           : tint + (1 - tint) * (grey - middle) / (1 - middle);

         image->bytes[i] = lrintf(value * UINT8_MAX);
      }
   }
}

static void
write_text(struct picture *picture)
{
   static const uint8_t white[] = {255, 255, 255, 255};
   static const char *const lines[] = {"SPHINX OF BLACK QUARTZ,", "JUDGE MY VOW. 0123456789"};
   unsigned y = 16;

   for (unsigned scale = 6; scale >= 3; scale -= 3) {
      for (unsigned i = 0; i < ARRAY_SIZE(lines); i++, y += (FONT_HEIGHT_PX + 4) * scale)
         font_draw(picture, 20, y, scale, white, lines[i]);
   }
   for (unsigned x = 20; x + 20 < picture->width; x++) {
      /* A comb whose teeth close up from left to right. */
      for (unsigned i = 0; sinf(x * x / 1100.0f) > 0 && i < 80; i++)
         picture_pixel(picture, x, y + 10 + i)[1] = picture_pixel(picture, x, y + 10 + i)[3] = 255;
   }
}

bool
pattern_create(struct texture *texture, enum pattern pattern, struct error *error)
{
   static const struct image sizes[] = {
      [PATTERN_LINES] = {.width = TILE_SIZE, .height = TILE_SIZE, .depth = 1},
      [PATTERN_SHAPES] = {.width = 2 * TILE_SIZE, .height = 2 * TILE_SIZE, .depth = 1},
      [PATTERN_TEXT] = {.width = 900, .height = 330, .depth = 1},
   };
   struct picture picture;

   if (!picture_create(&picture, sizes[pattern].width, sizes[pattern].height, error))
      return false;
   if (pattern == PATTERN_TEXT)
      write_text(&picture);
   else
      paint(&picture, pattern == PATTERN_LINES ? lines_brightness : shapes_brightness);

   *texture =
      (struct texture){.kind = TEXTURE_2D, .format = PIPE_FORMAT_R8G8B8A8_UNORM, .level_count = 1};
   texture->images[0][0] = image_layout(texture->format, &sizes[pattern], 0);
   texture->images[0][0].bytes = picture.pixels;
   if (pattern != PATTERN_LINES)
      return true;

   if (!texture_set_level_count(texture, image_level_count(&sizes[pattern]), error))
      return false;
   tint_levels(texture);
   return true;
}
