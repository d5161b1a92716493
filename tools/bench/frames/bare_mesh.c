/* SPDX-License-Identifier: MIT */

/* A rasterizer with no clipping, snapping, fill rule or perspective, into blocks of 4x4 pixels. */

#include "bare.h"

#include <math.h>
#include <stdlib.h>

#define BLOCK_PX 4
#define LANES    (BLOCK_PX * BLOCK_PX)
#define BLOCKS   (BENCH_SIZE_PX / BLOCK_PX)

typedef float row __attribute__((vector_size(16), aligned(4)));

/* x and y count pixels from the first one's centre. */
struct corner {
   row position, normal;
};

struct bare_mesh {
   struct job job;
   bool skinned, coloured;
   struct world_mesh mesh;
   struct corner *corners;
   row bones[WORLD_BONES][4];
   float depth[BLOCKS * BLOCKS][LANES];
   uint32_t colour[BLOCKS * BLOCKS][LANES];
};

static void
to_columns(const float (*rows)[4], unsigned count, row columns[4])
{
   for (unsigned i = 0; i < 4; i++)
      columns[i] = (row){rows[0][i], rows[1][i], rows[2][i], count > 3 ? rows[3][i] : 0};
}

BARE_INLINE row
turn(const row matrix[4], row vector)
{
   return matrix[0] * vector[0] + matrix[1] * vector[1] + matrix[2] * vector[2];
}

BARE_INLINE void
transform(struct bare_mesh *bare, const struct world_object *object)
{
   const float half = BENCH_SIZE_PX / 2.0f;
   row world[4], projection[4], whole[4];

   to_columns(object->matrix, 3, world);
   to_columns(world_view.projection, 4, projection);
   for (unsigned i = 0; i < 4; i++)
      whole[i] = turn(projection, world[i]);
   whole[3] += projection[3];

   for (unsigned i = 0; i < bare->mesh.vertex_count; i++) {
      const struct world_vertex *vertex = &bare->mesh.vertices[i];
      row position = {vertex->position[0], vertex->position[1], vertex->position[2]};
      row normal = {vertex->normal[0], vertex->normal[1], vertex->normal[2]};

      if (bare->skinned) {
         row skin[4] = {0};

         for (unsigned j = 0; j < 4; j++) {
            for (unsigned k = 0; k < 4; k++)
               skin[k] += bare->bones[vertex->bones[j]][k] * (vertex->weights[j] / 255.0f);
         }
         position = turn(skin, position) + skin[3];
         normal = turn(skin, normal);
      }
      position = turn(whole, position) + whole[3];
      bare->corners[i].position =
         position / position[3] * (row){half, -half, 1} + (row){half - 0.5f, half - 0.5f};
      if (bare->coloured)
         bare->corners[i].normal = turn(world, normal);
   }
}

/* The edges and normals are the first corner's, and the others' less the first's. */
BARE_INLINE void
shade_block(float *restrict depth, uint32_t *restrict colour, int x, int y, const row edges[3],
            const row normals[3], float inverse_area, const float *restrict tint)
{
   static const float across[LANES] = {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
   static const float down[LANES] = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};

#pragma GCC unroll 1
   for (unsigned i = 0; i < LANES; i++) {
      const float dx = x - edges[0][0] + across[i], dy = y - edges[0][1] + down[i];
      const float b = (dx * edges[2][1] - dy * edges[2][0]) * inverse_area;
      const float c = (dy * edges[1][0] - dx * edges[1][1]) * inverse_area;
      const float z = edges[0][2] + b * edges[1][2] + c * edges[2][2];
      const bool passes = (b >= 0) & (c >= 0) & (b + c <= 1) & (z < depth[i]);

      depth[i] = passes ? z : depth[i];
      if (tint) {
         float n[3], out[3], light = 0;

         for (unsigned k = 0; k < 3; k++) {
            n[k] = normals[0][k] + b * normals[1][k] + c * normals[2][k];
            light += n[k] * world_view.light[k];
         }
         light = bare_saturate(light * bare_inverse_length(n[0], n[1], n[2]));
         for (unsigned k = 0; k < 3; k++)
            out[k] = (light * world_view.light_colour[k] + world_view.ambient[k]) * tint[k];
         colour[i] ^= (colour[i] ^ bare_pack(out[0], out[1], out[2], 1)) & -(uint32_t)passes;
      }
   }
}

BARE_INLINE void
rasterize(struct bare_mesh *bare, const float *tint)
{
   for (const uint16_t *index = bare->mesh.indices;
        index < bare->mesh.indices + bare->mesh.index_count; index += 3) {
      const struct corner a = bare->corners[index[0]], b = bare->corners[index[1]],
                          c = bare->corners[index[2]];
      const row edges[3] = {a.position, b.position - a.position, c.position - a.position};
      const float area = edges[1][0] * edges[2][1] - edges[1][1] * edges[2][0];
      int low[2], high[2];

      if (area <= 0)
         continue;
      for (unsigned k = 0; k < 2; k++) {
         low[k] = ceilf(fmaxf(fminf(fminf(a.position[k], b.position[k]), c.position[k]), 0));
         high[k] =
            fminf(fmaxf(fmaxf(a.position[k], b.position[k]), c.position[k]), BENCH_SIZE_PX - 1);
      }
      if (low[0] > high[0] || low[1] > high[1])
         continue;

      const row normals[3] = {a.normal, b.normal - a.normal, c.normal - a.normal};

      for (int y = low[1] / BLOCK_PX; y <= high[1] / BLOCK_PX; y++) {
         for (int x = low[0] / BLOCK_PX; x <= high[0] / BLOCK_PX; x++) {
            shade_block(bare->depth[y * BLOCKS + x], bare->colour[y * BLOCKS + x], x * BLOCK_PX,
                        y * BLOCK_PX, edges, normals, 1 / area, tint);
         }
      }
   }
}

BENCH_FOR_EACH_CPU static void
mesh_run(struct job *job)
{
   struct bare_mesh *bare = (struct bare_mesh *)job;
   const uint32_t sky = bare_pack(world_sky[0], world_sky[1], world_sky[2], world_sky[3]);

   for (unsigned block = 0; block < BLOCKS * BLOCKS; block++) {
      for (unsigned i = 0; i < LANES; i++)
         bare->depth[block][i] = 1;
      for (unsigned i = 0; bare->coloured && i < LANES; i++)
         bare->colour[block][i] = sky;
   }
   for (unsigned i = 0; i < WORLD_DENSE_SIDE * WORLD_DENSE_SIDE; i++) {
      const struct world_object object = world_place(i, WORLD_DENSE_SIDE);

      transform(bare, &object);
      if (bare->coloured)
         rasterize(bare, object.colour);
      else
         rasterize(bare, NULL);
   }
}

static void
mesh_read(struct job *job, uint8_t *picture)
{
   const struct bare_mesh *bare = (struct bare_mesh *)job;

   for (unsigned i = 0; i < WORLD_PIXELS; i++) {
      const unsigned x = i % BENCH_SIZE_PX, y = i / BENCH_SIZE_PX;
      const unsigned block = y / BLOCK_PX * BLOCKS + x / BLOCK_PX,
                     lane = y % BLOCK_PX * BLOCK_PX + x % BLOCK_PX;
      const uint32_t pixel =
         bare->coloured ? bare->colour[block][lane] : bare_pack(bare->depth[block][lane], 0, 0, 1);

      for (unsigned c = 0; c < 4; c++)
         *picture++ = pixel >> 8 * c;
   }
}

static void
mesh_destroy(struct job *job)
{
   struct bare_mesh *bare = (struct bare_mesh *)job;

   free(bare->mesh.vertices);
   free(bare->mesh.indices);
   free(bare->corners);
   free(bare);
}

static struct job *
mesh_start(bool skinned, bool coloured)
{
   struct bare_mesh *bare = bench_alloc(sizeof(*bare));
   float bones[WORLD_BONES][3][4];

   bare->job = (struct job){mesh_run, mesh_destroy, .read = mesh_read, .units = 1};
   bare->skinned = skinned;
   bare->coloured = coloured;
   bare->mesh = world_torus(WORLD_DENSE_RINGS);
   bare->corners = bench_alloc(bare->mesh.vertex_count * sizeof(*bare->corners));
   world_pose(bones);
   for (unsigned i = 0; i < WORLD_BONES; i++)
      to_columns(bones[i], 3, bare->bones[i]);
   return &bare->job;
}

struct job *
bare_dense_start(const void *unused, struct error *error)
{
   return mesh_start(false, true);
}

struct job *
bare_skinned_start(const void *unused, struct error *error)
{
   return mesh_start(true, true);
}

struct job *
bare_depth_only_start(const void *unused, struct error *error)
{
   return mesh_start(false, false);
}
