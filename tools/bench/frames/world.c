/* SPDX-License-Identifier: MIT */

#include "world.h"

#include <math.h>

#define TURN      (2 * (float)M_PI)
#define HALF_ROOT 0.70710678f

/* Triangles come in bands this many cells wide, as an optimiser for vertex caches leaves them. */
#define BAND_CELLS 8

/* The eye looks down at the origin at 45 degrees, and sees from 2 to 50 away. */
const struct world_view world_view = {
   .projection = {{2, 0, 0, 0},
                  {0, 2 * HALF_ROOT, 2 * HALF_ROOT, 0},
                  {0, -HALF_ROOT * 50 / 48, HALF_ROOT * 50 / 48, (18 * HALF_ROOT - 2) * 50 / 48},
                  {0, -HALF_ROOT, HALF_ROOT, 18 * HALF_ROOT}},
   .eye = {0, 9, -9, 1},
   .light = {0.48f, 0.8f, -0.36f},
   .light_colour = {0.8f, 0.75f, 0.7f},
   .ambient = {0.15f, 0.17f, 0.2f},
};

const struct world_object world_floor = {{{14, 0, 0, 0}, {0, 14, 0, 0}, {0, 0, 14, 6}},
                                         {0.8f, 0.8f, 0.8f, 1}};
const float world_sky[4] = {0.2f, 0.4f, 0.6f, 1};
const float world_forces[4] = {0.5f, -9.8f, 0, 1.0f / 60};

float
world_random(uint32_t number)
{
   for (unsigned i = 0; i < 3; i++)
      number = (number ^ number >> 15) * 0x9e3779b1 + 1;
   return (number >> 8) * 0x1p-24f;
}

static struct world_mesh
make_grid(unsigned columns, unsigned rows, struct world_vertex (*shape)(float u, float v))
{
   struct world_mesh mesh = {.vertex_count = (columns + 1) * (rows + 1)};

   mesh.vertices = bench_alloc(mesh.vertex_count * sizeof(*mesh.vertices));
   mesh.indices = bench_alloc(sizeof(uint16_t[6]) * columns * rows);
   for (unsigned i = 0; i < mesh.vertex_count; i++) {
      const unsigned row = i / (columns + 1), column = i % (columns + 1);

      mesh.vertices[i] = shape((float)column / columns, (float)row / rows);
   }

   const unsigned corners[6] = {0, columns + 1, 1, 1, columns + 1, columns + 2};

   for (unsigned band = 0; band < columns; band += BAND_CELLS) {
      for (unsigned row = 0; row < rows; row++) {
         for (unsigned column = band; column < band + BAND_CELLS && column < columns; column++) {
            for (unsigned i = 0; i < 6; i++)
               mesh.indices[mesh.index_count++] = row * (columns + 1) + column + corners[i];
         }
      }
   }
   return mesh;
}

static struct world_vertex
plane_vertex(float u, float v)
{
   return (struct world_vertex){{2 * u - 1, 0, 2 * v - 1}, {0, 1, 0}, {u, v}};
}

struct world_mesh
world_plane(unsigned cells)
{
   return make_grid(cells, cells, plane_vertex);
}

/* The bones lie around the ring. The seams' vertices are equal, so that the surface is closed. */
static struct world_vertex
torus_vertex(float u, float v)
{
   const float around = fmodf(u, 1) * TURN, across = fmodf(v, 1) * TURN;
   const float normal[3] = {cosf(across) * cosf(around), sinf(across), cosf(across) * sinf(around)};
   const unsigned bone = u * WORLD_BONES, part = (u * WORLD_BONES - bone) * 85;
   struct world_vertex vertex = {
      {cosf(around) + 0.45f * normal[0], 0.45f * normal[1], sinf(around) + 0.45f * normal[2]},
      {normal[0], normal[1], normal[2]},
      {2 * u, v},
      .weights = {85 - part, 85, 85, part},
   };

   for (unsigned i = 0; i < 4; i++)
      vertex.bones[i] = (bone + i) % WORLD_BONES;
   return vertex;
}

struct world_mesh
world_torus(unsigned rings)
{
   return make_grid(2 * rings, rings, torus_vertex);
}

struct world_object
world_place(unsigned index, unsigned side)
{
   const unsigned column = index % side, row = index / side;
   const float x = 10 * (column + 0.5f) / side - 5, z = 12 * (row + 0.5f) / side - 5,
               size = 3.8f / side;
   const float tilt = -0.2f - world_random(index), spin = 2 * world_random(~index) - 1;
   const float a = cosf(tilt), b = sinf(tilt), c = size * cosf(spin), d = size * sinf(spin);
   struct world_object object = {
      {{c, b * d, a * d, x}, {0, a * size, -b * size, 1.4f * size}, {-d, b * c, a * c, z}},
      {[3] = 1},
   };

   for (unsigned i = 0; i < 3; i++)
      object.colour[i] = 0.4f + 0.6f * world_random(3 * index + i);
   return object;
}

void
world_pose(float bones[WORLD_BONES][3][4])
{
   for (unsigned i = 0; i < WORLD_BONES; i++) {
      const float wave = sinf(3 * TURN * i / WORLD_BONES), c = cosf(wave / 8), s = sinf(wave / 8);
      const float matrix[3][4] = {{c, -s, 0, 0}, {s, c, 0, wave / 5}, {0, 0, 1, 0}};

      for (unsigned j = 0; j < 12; j++)
         bones[i][j / 4][j % 4] = matrix[j / 4][j % 4];
   }
}

struct world_lights
world_lights(void)
{
   struct world_lights all = {WORLD_LIGHTS};

   for (unsigned i = 0; i < WORLD_LIGHTS; i++) {
      all.lights[i].inverse_range_squared = 1.0f / 25;
      for (unsigned c = 0; c < 3; c++) {
         all.lights[i].position[c] = c == 1 ? 1.5f : 12 * world_random(8 * i + c) - 6;
         all.lights[i].colour[c] = 0.3f * world_random(8 * i + c + 4);
      }
   }
   return all;
}

uint32_t
world_layer_colour(unsigned layer, bool right)
{
   return (uint32_t)(world_random(2 * layer + right) * 0xffffff) | (right ? 0x30u : 0x70u) << 24;
}

struct world_particle *
world_particles(void)
{
   struct world_particle *particles = bench_alloc(WORLD_PIXELS * sizeof(*particles));

   for (unsigned i = 0; i < WORLD_PIXELS; i++) {
      particles[i].life = particles[i].size = 1;
      for (unsigned c = 0; c < 3; c++) {
         particles[i].position[c] = world_random(6 * i + c) / 8;
         particles[i].velocity[c] = 2 * world_random(6 * i + c + 3) - 1;
      }
   }
   return particles;
}

static void
halve(const uint8_t *from, uint8_t *to, size_t size)
{
   for (size_t y = 0; y < size; y++) {
      for (size_t i = 0; i < 4 * size; i++) {
         const uint8_t *top = &from[16 * size * y + i / 4 * 8 + i % 4], *bottom = top + 8 * size;

         *to++ = (top[0] + top[4] + bottom[0] + bottom[4] + 2) / 4;
      }
   }
}

uint32_t *
world_texels(unsigned size)
{
   uint32_t *texels = bench_alloc(sizeof(*texels) * size * size * 4 / 3), *level = texels;

   for (unsigned i = 0; i < size * size; i++) {
      const unsigned x = i % size, y = i / size;
      const float u = (x + 0.5f) / size, v = (y + 0.5f) / size;
      const float disc = hypotf(fmodf(8 * u, 1) - 0.5f, fmodf(8 * v, 1) - 0.5f);

      texels[i] = (uint32_t)(255 * fminf(fmaxf(4.5f - 10 * disc, 0), 1)) << 24;
      for (unsigned c = 0; c < 3; c++) {
         const float wave = sinf((c + 2) * TURN * u) * cosf((4 - c) * TURN * v);

         texels[i] |= (uint32_t)(112 + 80 * wave + 60 * world_random(3 * i + c)) << 8 * c;
      }
   }
   for (size_t side = size; side > 1; level += side * side, side /= 2)
      halve((uint8_t *)level, (uint8_t *)(level + side * side), side / 2);
   return texels;
}
