/* SPDX-License-Identifier: MIT */

/* What the frames show: plain data, which Direct3D and the bare loops both draw from. */

#pragma once

#include "../bench.h"

#define WORLD_BONES  64
#define WORLD_LIGHTS 16
#define WORLD_LAYERS 12

/* A dense torus has twice the square of this in vertices, and four times in triangles. */
#define WORLD_DENSE_RINGS 128
#define WORLD_DENSE_SIDE  2

/* The full-screen passes of ld, and what each does to a texel. */
#define WORLD_LOAD_PASSES 4
#define WORLD_LOAD_SCALE  0.9f
#define WORLD_LOAD_BIAS   0.05f

#define WORLD_PIXELS ((size_t)BENCH_SIZE_PX * BENCH_SIZE_PX)

/* cb0. A matrix's rows are for dp4. */
struct world_view {
   float projection[4][4];
   float eye[4], light[4], light_colour[4], ambient[4];
};

/* cb1. */
struct world_object {
   float matrix[3][4];
   float colour[4];
};

struct world_vertex {
   float position[3], normal[3], texcoord[2];
   uint8_t bones[4], weights[4];
};

/* The caller frees both arrays. */
struct world_mesh {
   struct world_vertex *vertices;
   uint16_t *indices;
   unsigned vertex_count, index_count;
};

struct world_lights {
   uint32_t count, padding[3];
   struct {
      float position[3], inverse_range_squared;
      float colour[4];
   } lights[32];
};

struct world_particle {
   float position[3], life, velocity[3], size;
};

extern const struct world_view world_view;
extern const struct world_object world_floor;
extern const float world_sky[4];

/* Gravity, and the step in seconds. */
extern const float world_forces[4];

/* From 0 to 1, and always the same for the same number. */
float world_random(uint32_t number);

/* A square from -1 to 1 in x and z, and a torus about y. */
struct world_mesh world_plane(unsigned cells);
struct world_mesh world_torus(unsigned rings);

/* One of side x side objects that stand on the floor. */
struct world_object world_place(unsigned index, unsigned side);

void world_pose(float bones[WORLD_BONES][3][4]);
struct world_lights world_lights(void);

/* The colour of a translucent layer at the picture's left or right edge. */
uint32_t world_layer_colour(unsigned layer, bool right);

/* One for each pixel, for the caller to free. */
struct world_particle *world_particles(void);

/* RGBA8 for the caller to free, with every mip level after the last. Alpha is 8x8 discs. */
uint32_t *world_texels(unsigned size);
