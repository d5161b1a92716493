/* SPDX-License-Identifier: MIT */

#include "command/render/renderer.h"

#include <stdlib.h>
#include <string.h>

#include <weft/weft_d3d9.h>

#include "util/format/u_format.h"

bool
renderer_fail(struct error *error)
{
   return error_set(error, "%s", weft_last_error());
}

static bool
draw_pass(struct renderer *renderer, const struct renderer_pass *pass, struct error *error)
{
   weft_clear_error();
   return shot_is_d3d9(pass->shot) ? renderer_d3d9_draw(renderer, pass, error)
                                   : renderer_d3d10_draw(renderer, pass, error);
}

static void
show_red_as_grey(struct picture *picture)
{
   const uint8_t *end = picture_pixel(picture, 0, picture->height);

   for (uint8_t *pixel = picture->pixels; pixel < end; pixel += 4) {
      pixel[1] = pixel[2] = pixel[0];
      pixel[3] = UINT8_MAX;
   }
}

bool
renderer_draw(struct renderer *renderer, const struct shot *shot, struct picture *picture,
              struct error *error)
{
   if (!picture_create(picture, shot->scene.width, shot->scene.height, error))
      return false;

   const struct renderer_pass pass = {
      .shot = shot,
      .output = RENDERER_SAMPLE,
      .format = util_format_is_srgb(shot->texture.format) ? PIPE_FORMAT_R8G8B8A8_SRGB
                                                          : PIPE_FORMAT_R8G8B8A8_UNORM,
      .width = picture->width,
      .height = picture->height,
      .pixels = picture->pixels,
   };

   if (!draw_pass(renderer, &pass, error)) {
      free(picture->pixels);
      picture->pixels = NULL;
      return false;
   }
   if (shot_is_comparison(shot) || shot_is_one_bit(shot))
      show_red_as_grey(picture);
   return true;
}

bool
renderer_probe(struct renderer *renderer, const struct shot *shot, enum renderer_output output,
               const unsigned pixel[2], float value[4], float quad_value[4], struct error *error)
{
   const unsigned width = pixel[0] + 1, height = pixel[1] + 1;
   float(*pixels)[4] = calloc((size_t)width * height, sizeof(*pixels));
   const struct renderer_pass pass = {
      shot, output, PIPE_FORMAT_R32G32B32A32_FLOAT, width, height, pixels,
   };

   if (!pixels)
      return error_no_memory(error);

   const bool done = draw_pass(renderer, &pass, error);

   memcpy(value, pixels[pixel[1] * width + pixel[0]], sizeof(*pixels));
   memcpy(quad_value, pixels[(pixel[1] & ~1u) * width + (pixel[0] & ~1u)], sizeof(*pixels));
   free(pixels);
   return done;
}

void
renderer_finish(struct renderer *renderer)
{
   weft_destroy_device(renderer->d3d10);
   weft_d3d9_destroy_device(renderer->d3d9);
}
