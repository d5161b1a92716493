/* SPDX-License-Identifier: MIT */

#include "command/render/scene.h"

#include <math.h>

/* The plane's far edge is this many times as distant as its near one. */
#define PLANE_DEPTH 11.0

/* At the near edge: a texel's width in pixels, and how much the plane is foreshortened. */
#define PLANE_MAGNIFICATION  3.0
#define PLANE_FORESHORTENING 1.5

void
scene_tile_size(const struct texture *texture, unsigned size[2])
{
   const struct image *first = &texture->images[0][0];

   size[0] = first->width * (texture->kind == TEXTURE_CUBE ? 4 : 1);
   size[1] = first->height * (texture->kind == TEXTURE_CUBE ? 2 : 1);
}

/* For a corner of the picture, (0,0) to (1,1). Returns its distance. */
static double
plane_texcoord(const struct scene *scene, const struct texture *texture, unsigned x, unsigned y,
               float uv[2])
{
   unsigned tile[2];

   scene_tile_size(texture, tile);

   /* A tiny texture is magnified further, so that its tiles can be told apart. */
   const double texel_px =
      scene->zoom * fmax(PLANE_MAGNIFICATION, 0.25 * scene->width / fmax(tile[0], tile[1]));
   const double distance = y ? 1 : PLANE_DEPTH;
   const double length_px = PLANE_FORESHORTENING * PLANE_DEPTH * scene->height;

   uv[0] = 0.5 + (x - 0.5) * scene->width * distance / (texel_px * tile[0]);
   uv[1] = y ? 1 : 1 - length_px / (texel_px * tile[1]);
   return distance;
}

void
scene_vertices(const struct scene *scene, const struct texture *texture, float shift_px,
               struct scene_vertex vertices[SCENE_VERTEX_COUNT])
{
   for (unsigned i = 0; i < SCENE_VERTEX_COUNT; i++) {
      const unsigned x = i % 2, y = i / 2;
      float uv[2] = {0.5f + (x - 0.5f) / scene->zoom, 0.5f + (y - 0.5f) / scene->zoom};
      const double w = scene->flat ? 1 : plane_texcoord(scene, texture, x, y, uv);

      vertices[i] = (struct scene_vertex){
         .position = {w * (2 * (x - (double)shift_px / scene->width) - 1),
                      w * (1 - 2 * (y - (double)shift_px / scene->height)), w / 2, w},
         .texcoord = {uv[0], uv[1], scene->w, scene->reference},
      };
   }
}
