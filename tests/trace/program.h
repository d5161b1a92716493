/* SPDX-License-Identifier: MIT */

/* Programs to capture that use the public APIs. Each checks what it reads back, or exits with 1. */

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The side of every target. A finished picture has four quadrants, of program_colours. */
#define SIDE 8

#define CHECK(condition) program_check(condition, __FILE__, __LINE__)
#define OK(call)         CHECK(SUCCEEDED(call))

#define CALL(object, method, ...) (object)->lpVtbl->method(object, ##__VA_ARGS__)

/* A scene takes one number, which is the size of its buffer if it has one. */
struct scene {
   const char *name;
   void (*run)(unsigned size_B);
};

/* Each ends with a NULL name. */
extern const struct scene scenes_d3d9[], scenes_d3d10[], scenes_d3d11[];

/* Red, green, blue and white, as RGBA bytes. */
extern const uint32_t program_colours[4];

/* Position and texture coordinates of a triangle that covers the target. */
extern const float program_triangle[3][4];
extern const char program_vertex_shader[];

void program_check(bool condition, const char *file, int line);
void program_check_quadrants(const void *pixels, size_t pitch_B, const uint32_t colours[4]);

struct code {
   const void *bytes;
   size_t size_B;
};

/* The result lasts until the next call. */
struct code program_assemble(const char *text);

/* Fills memory with bytes that do not compress, and depend only on the seed. */
void program_noise(void *memory, size_t size_B, uint32_t seed);
