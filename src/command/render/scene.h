/* SPDX-License-Identifier: MIT */

/* What render, explain and demo draw: one quadrilateral that fills the picture. */

#pragma once

#include "command/texture/texture.h"

#define SCENE_VERTEX_COUNT 4

struct scene {
   unsigned width, height;
   bool flat; /* the texture face on, not a receding plane */
   float zoom;
   float w;         /* a volume's third coordinate */
   float reference; /* a comparison's */
};

struct scene_vertex {
   float position[4];
   float texcoord[4]; /* u, v, w and the reference */
};

/* The size of one tile in texels. A cube is unrolled by longitude and latitude. */
void scene_tile_size(const struct texture *texture, unsigned size[2]);

/* A triangle strip. The shift moves it up and left: Direct3D 9 needs half a pixel. */
void scene_vertices(const struct scene *scene, const struct texture *texture, float shift_px,
                    struct scene_vertex vertices[SCENE_VERTEX_COUNT]);
