/* SPDX-License-Identifier: MIT */

/*
 * Plain C that makes nearly the same picture as a frame, on one thread, with no care for exactness
 * or generality. Each is a contender's start, and takes no workload.
 */

#pragma once

#include "world.h"

struct job *bare_dense_start(const void *unused, struct error *error);
struct job *bare_skinned_start(const void *unused, struct error *error);
struct job *bare_depth_only_start(const void *unused, struct error *error);

struct job *bare_layers_start(const void *unused, struct error *error);
struct job *bare_lighting_start(const void *unused, struct error *error);
struct job *bare_loads_start(const void *unused, struct error *error);
struct job *bare_blur_start(const void *unused, struct error *error);
struct job *bare_particles_start(const void *unused, struct error *error);

/* Helpers must be inlined to get the instructions of each BENCH_FOR_EACH_CPU. */
#define BARE_INLINE static inline __attribute__((always_inline))

BARE_INLINE float
bare_saturate(float x)
{
   return __builtin_fminf(__builtin_fmaxf(x, 0), 1);
}

BARE_INLINE uint32_t
bare_byte(float x)
{
   const float raised = bare_saturate(x) * 255 + 0.5f;

   return (int32_t)raised;
}

BARE_INLINE uint32_t
bare_pack(float red, float green, float blue, float alpha)
{
   return bare_byte(red) | bare_byte(green) << 8 | bare_byte(blue) << 16 | bare_byte(alpha) << 24;
}

BARE_INLINE float
bare_channel(uint32_t texel, unsigned channel)
{
   return (int32_t)(texel >> 8 * channel & 0xff) * (1.0f / 255);
}

BARE_INLINE float
bare_inverse_length(float x, float y, float z)
{
   return 1 / __builtin_sqrtf(x * x + y * y + z * z);
}
