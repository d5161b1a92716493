/* SPDX-License-Identifier: MIT */

#include <stdlib.h>

#include "command/render/renderer.h"

enum {
   OPTION_OUTPUT,
};

static int
run_render(const struct arguments *arguments, struct error *error)
{
   const char *output = arguments->values[OPTION_OUTPUT];
   struct renderer renderer = {0};
   struct picture picture = {0};
   struct shot shot = {0};

   const bool done = shot_from_arguments(&shot, arguments, error) &&
                     (output || error_set(error, "name the picture to write with -o FILE.png")) &&
                     renderer_draw(&renderer, &shot, &picture, error) &&
                     picture_save(&picture, output, error);

   free(picture.pixels);
   renderer_finish(&renderer);
   texture_finish(&shot.texture);
   return command_status(done);
}

const struct command command_render = {
   .name = "render",
   .usage = "TEXTURE [OPTION...] -o PNG",
   .summary = "draw a PNG or DDS texture through one sampler state",
   .description =
      "Draws a PNG or DDS texture on a tiled plane that recedes from the viewer, which shows\n"
      "magnification, minification and anisotropy at once. --filter goes through the Direct3D 10\n"
      "driver, and --min, --mag and --mip through Direct3D 9's. For a comparison filter the\n"
      "texture's brightness becomes depth, and for a one-bit filter it becomes one bit.\n",
   .example = "render brick.png --filter anisotropic --anisotropy 8 -o out.png",
   .options = {[OPTION_OUTPUT] = {"output", 'o', "PNG", "where to write the picture; - for a pipe"},
               SHOT_OPTIONS},
   .takes_sampler_options = true,
   .min_operands = 1,
   .max_operands = 1,
   .run = run_render,
};
