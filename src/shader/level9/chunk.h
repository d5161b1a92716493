/* SPDX-License-Identifier: MIT */

/* The layout of an Aon9 chunk. Offsets count from its header. */

#pragma once

#include <stdint.h>

/* In the order of the header. */
enum level9_table {
   LEVEL9_CONSTANTS,
   LEVEL9_LOOPS,
   LEVEL9_UNUSED,
   LEVEL9_SAMPLERS,
   LEVEL9_RUNTIME,
   LEVEL9_TABLES,
};

struct level9_header {
   uint32_t size_B, version, program_B, program_offset_B;
   struct {
      uint16_t count, offset_B;
   } tables[LEVEL9_TABLES];
};

/* What a component of a constant buffer holds. Model 2 gets its value as a float. */
enum level9_conversion {
   LEVEL9_FLOAT,
   LEVEL9_BOOL,
   LEVEL9_INT,
   LEVEL9_UINT,
};

/* A run of c# from a run of a buffer's vectors. */
struct level9_constants {
   uint16_t buffer, first, count, target;
   uint8_t conversions[4];
};

/* The count in an i#, from one component. */
struct level9_loop {
   uint16_t buffer, vector, component, target;
};

/* An s# of model 2 is a texture and a sampler together. */
struct level9_sampler {
   uint8_t texture, sampler, target, unused;
};
