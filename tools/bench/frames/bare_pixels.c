/* SPDX-License-Identifier: MIT */

#include "bare.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SIDE        BENCH_SIZE_PX
#define BLUR_RADIUS 4
#define SPAN        64

struct bare {
   struct job job;
   void *source, *between, *result;
};

static void
bare_read(struct job *job, uint8_t *picture)
{
   memcpy(picture, ((struct bare *)job)->result, BENCH_PICTURE_B);
}

static void
bare_destroy(struct job *job)
{
   struct bare *bare = (struct bare *)job;

   free(bare->source);
   free(bare->between);
   free(bare->result);
   free(bare);
}

static struct job *
bare_start(void (*run)(struct job *job), void *source, size_t result_B)
{
   struct bare *bare = bench_alloc(sizeof(*bare));

   *bare = (struct bare){{run, bare_destroy, .read = bare_read, .units = 1},
                         source,
                         bench_alloc(BENCH_PICTURE_B),
                         bench_alloc(result_B)};
   return &bare->job;
}

BARE_INLINE void
blend_row(uint32_t *row, uint32_t left, uint32_t right)
{
   for (int x = 0; x < SIDE; x++) {
      const float along = (x + 0.5f) / SIDE;
      float in[4], out[4];

      for (unsigned c = 0; c < 4; c++)
         in[c] = bare_channel(left, c) + along * (bare_channel(right, c) - bare_channel(left, c));
      for (unsigned c = 0; c < 4; c++)
         out[c] = (c < 3 ? in[c] : 1) * in[3] + bare_channel(row[x], c) * (1 - in[3]);
      row[x] = bare_pack(out[0], out[1], out[2], out[3]);
   }
}

BENCH_FOR_EACH_CPU static void
run_layers(struct job *job)
{
   const uint32_t sky = bare_pack(world_sky[0], world_sky[1], world_sky[2], world_sky[3]);
   uint32_t *row = ((struct bare *)job)->result;

   for (unsigned y = 0; y < SIDE; y++, row += SIDE) {
      for (unsigned x = 0; x < SIDE; x++)
         row[x] = sky;
      for (unsigned i = 0; i < WORLD_LAYERS; i++)
         blend_row(row, world_layer_colour(i, false), world_layer_colour(i, true));
   }
}

struct job *
bare_layers_start(const void *unused, struct error *error)
{
   return bare_start(run_layers, NULL, BENCH_PICTURE_B);
}

BARE_INLINE void
light_span(uint32_t *pixels, int first, float z, const struct world_lights *all)
{
   const float *eye = world_view.eye;
   float x[SPAN], normal[3][SPAN], view[3][SPAN], sum[3][SPAN];

   for (int i = 0; i < SPAN; i++) {
      x[i] = 12 * (first + i + 0.5f) / SIDE - 6;

      const float n[3] = {x[i] + 6 - (int)(x[i] + 6) - 0.5f, 1, z + 6 - (int)(z + 6) - 0.5f};
      const float v[3] = {eye[0] - x[i], eye[1], eye[2] - z};

      for (unsigned c = 0; c < 3; c++) {
         normal[c][i] = n[c] * bare_inverse_length(n[0], n[1], n[2]);
         view[c][i] = v[c] * bare_inverse_length(v[0], v[1], v[2]);
         sum[c][i] = world_view.ambient[c];
      }
   }
   for (unsigned light = 0; light < all->count; light++) {
      const float *place = all->lights[light].position;

      for (int i = 0; i < SPAN; i++) {
         const float to[3] = {place[0] - x[i], place[1], place[2] - z};
         const float squared = to[0] * to[0] + to[1] * to[1] + to[2] * to[2];
         float half[3], diffuse = 0, shine = 0;

         for (unsigned c = 0; c < 3; c++) {
            const float unit = to[c] * bare_inverse_length(to[0], to[1], to[2]);

            half[c] = unit + view[c][i];
            diffuse += normal[c][i] * unit;
            shine += normal[c][i] * half[c];
         }
         shine = bare_saturate(shine * bare_inverse_length(half[0], half[1], half[2]));
         /* Any less would end among the denormals, which are slow. */
         shine = fmaxf(shine, 0.25f);
         for (unsigned power = 1; power < 32; power *= 2)
            shine *= shine;

         const float strength =
            (bare_saturate(diffuse) + shine) *
            bare_saturate(1 - squared * all->lights[light].inverse_range_squared);

         for (unsigned c = 0; c < 3; c++)
            sum[c][i] += strength * all->lights[light].colour[c];
      }
   }
   for (int i = 0; i < SPAN; i++)
      pixels[first + i] = bare_pack(sum[0][i], sum[1][i], sum[2][i], 1);
}

BENCH_FOR_EACH_CPU static void
run_lighting(struct job *job)
{
   const struct world_lights lights = world_lights();
   uint32_t *row = ((struct bare *)job)->result;

   for (unsigned y = 0; y < SIDE; y++, row += SIDE) {
      for (int x = 0; x < SIDE; x += SPAN)
         light_span(row, x, 6 - 12 * (y + 0.5f) / SIDE, &lights);
   }
}

struct job *
bare_lighting_start(const void *unused, struct error *error)
{
   return bare_start(run_lighting, NULL, BENCH_PICTURE_B);
}

BENCH_FOR_EACH_CPU static void
run_loads(struct job *job)
{
   const struct bare *bare = (struct bare *)job;

   for (unsigned pass = 0; pass < WORLD_LOAD_PASSES; pass++) {
      const uint32_t *restrict from = !pass      ? bare->source
                                      : pass % 2 ? bare->between
                                                 : bare->result;
      uint32_t *restrict to = pass % 2 ? bare->result : bare->between;

      for (size_t i = 0; i < WORLD_PIXELS; i++) {
         float out[4];

         for (unsigned c = 0; c < 4; c++)
            out[c] = bare_channel(from[i], c) * WORLD_LOAD_SCALE + WORLD_LOAD_BIAS;
         to[i] = bare_pack(out[0], out[1], out[2], out[3]);
      }
   }
}

struct job *
bare_loads_start(const void *unused, struct error *error)
{
   return bare_start(run_loads, world_texels(SIDE), BENCH_PICTURE_B);
}

BARE_INLINE void
blur_row(uint8_t *restrict to, const uint8_t *const *taps)
{
   static const uint16_t weights[2 * BLUR_RADIUS + 1] = {1, 8, 28, 56, 70, 56, 28, 8, 1};

   for (unsigned i = 0; i < 4 * SIDE; i++) {
      uint16_t sum = 128;

      for (unsigned tap = 0; tap <= 2 * BLUR_RADIUS; tap++)
         sum += weights[tap] * taps[tap][i];
      to[i] = sum >> 8;
   }
}

BENCH_FOR_EACH_CPU static void
run_blur(struct job *job)
{
   const struct bare *bare = (struct bare *)job;
   const uint32_t(*source)[SIDE] = bare->source;
   uint32_t(*between)[SIDE] = bare->between, (*result)[SIDE] = bare->result;
   uint32_t padded[SIDE + 2 * BLUR_RADIUS];
   const uint8_t *taps[2 * BLUR_RADIUS + 1];

   for (int y = 0; y < SIDE; y++) {
      memcpy(&padded[BLUR_RADIUS], source[y], sizeof(*source));
      for (int i = 0; i < BLUR_RADIUS; i++) {
         padded[i] = source[y][0];
         padded[BLUR_RADIUS + SIDE + i] = source[y][SIDE - 1];
      }
      for (int i = 0; i <= 2 * BLUR_RADIUS; i++)
         taps[i] = (uint8_t *)&padded[i];
      blur_row((uint8_t *)between[y], taps);
   }
   for (int y = 0; y < SIDE; y++) {
      for (int i = 0, row = y - BLUR_RADIUS; i <= 2 * BLUR_RADIUS; i++, row++)
         taps[i] = (uint8_t *)between[row < 0 ? 0 : row < SIDE ? row : SIDE - 1];
      blur_row((uint8_t *)result[y], taps);
   }
}

struct job *
bare_blur_start(const void *unused, struct error *error)
{
   return bare_start(run_blur, world_texels(SIDE), BENCH_PICTURE_B);
}

BENCH_FOR_EACH_CPU static void
run_particles(struct job *job)
{
   const struct world_particle *restrict from = ((struct bare *)job)->source;
   struct world_particle *restrict to = ((struct bare *)job)->result;
   const float forces[3] = {world_forces[0], world_forces[1], world_forces[2]},
               step = world_forces[3];

   for (size_t i = 0; i < WORLD_PIXELS; i++) {
      float position[3], velocity[3];

      for (unsigned c = 0; c < 3; c++) {
         velocity[c] = from[i].velocity[c] + forces[c] * step;
         position[c] = from[i].position[c] + velocity[c] * step;
      }
      to[i] = (struct world_particle){
         {position[0], fabsf(position[1]), position[2]},
         from[i].life - step,
         {velocity[0], velocity[1] * (0.25f + copysignf(0.75f, position[1])), velocity[2]},
         from[i].size,
      };
   }
}

static void
read_particles(struct job *job, uint8_t *picture)
{
   const struct world_particle *particle = ((struct bare *)job)->result;

   for (size_t i = 0; i < WORLD_PIXELS; i++, particle++) {
      for (unsigned c = 0; c < 3; c++)
         *picture++ = bare_byte((particle->position[c] + particle->velocity[c]) / 4 + 0.5f);
      *picture++ = bare_byte((particle->life + particle->size) / 4 + 0.5f);
   }
}

struct job *
bare_particles_start(const void *unused, struct error *error)
{
   struct job *job =
      bare_start(run_particles, world_particles(), WORLD_PIXELS * sizeof(struct world_particle));

   job->read = read_particles;
   return job;
}
