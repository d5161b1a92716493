/* SPDX-License-Identifier: MIT */

/* Draws shots through the DDI: Direct3D 10's or Direct3D 9's, as the sampler state demands. */

#pragma once

#include "command/render/shot.h"
#include "command/texture/picture.h"

/* Starts as zeros. Each device is created when it is first needed. */
struct renderer {
   struct weft_device *d3d10;
   struct weft_d3d9_device *d3d9;
};

/* What the pixel shader writes: the sample, or what it gave the sampler. */
enum renderer_output {
   RENDERER_SAMPLE,
   RENDERER_COORDINATES,
   RENDERER_DDX,
   RENDERER_DDY,
};

/* Creates the picture. Comparisons and one-bit filters give one value, which is shown as grey. */
bool renderer_draw(struct renderer *renderer, const struct shot *shot, struct picture *picture,
                   struct error *error);

/* Draws into floats, and gives the pixel and the top left one of its 2x2 quad. */
bool renderer_probe(struct renderer *renderer, const struct shot *shot, enum renderer_output output,
                    const unsigned pixel[2], float value[4], float quad_value[4],
                    struct error *error);

void renderer_finish(struct renderer *renderer);

/* The rest is for the two back ends. */
struct renderer_pass {
   const struct shot *shot;
   enum renderer_output output;
   enum pipe_format format; /* RGBA8, its sRGB twin, or RGBA32F */

   /* How much of the target to copy out, from its top left corner, tightly packed. */
   unsigned width, height;
   void *pixels;
};

/* Returns false, with the library's last error. */
bool renderer_fail(struct error *error);

bool renderer_d3d10_draw(struct renderer *renderer, const struct renderer_pass *pass,
                         struct error *error);
bool renderer_d3d9_draw(struct renderer *renderer, const struct renderer_pass *pass,
                        struct error *error);
