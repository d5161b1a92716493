/* SPDX-License-Identifier: MIT */

/* Draws with the Direct3D 9 reference alone, into 4x4 floats. Only the assembler is the driver's.
 */

#pragma once

#include "near.h"
#include "reference/d3d9.h"

#define SIDE      4
#define UNTOUCHED (-9)

/* Elements for all of it are declared, with the position first. */
struct rig_vertex {
   float position[4], normal[3], weight, colours[2][4], coordinates[4][4];
};

extern struct reference_d3d9_state rig;
extern struct rig_vertex rig_vertices[4];
extern struct reference_counts rig_counts;

/*
 * Every vertex lies at the origin, a half deep, which is pixel 2,2, and faces the viewer. Its
 * colours are (1, 0.5, 0.25, 0.75) and (0.25, 0.125, 0, 0.5), and its coordinates (0.25, 0.75, 0.5,
 * 2) times 1 to 4, over 4. Lighting and culling are off.
 */
void rig_start(void);
int rig_finish(void **state);

/* A semicolon ends a line. */
void rig_shader(const char *text);

/* 2x2 and unfiltered. Texel x,y is (x, y, 0.5, 0.25). */
void rig_texture(unsigned sampler);

void rig_set_float(uint32_t *state, float value);
void rig_draw(D3DPRIMITIVETYPE type, unsigned count);

/* Each channel must allow its value, and nothing that is further from it than the tolerance. */
void rig_expect_at(const char *what, unsigned x, unsigned y, const float expected[4],
                   double tolerance);

/* Draws one point, and checks it. */
#define EXPECT_POINT(...)                                                     \
   do {                                                                       \
      rig_draw(D3DPT_POINTLIST, 1);                                           \
      rig_expect_at(#__VA_ARGS__, 2, 2, (float[4]){__VA_ARGS__}, 1.0 / 4096); \
   } while (0)
