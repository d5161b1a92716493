/* SPDX-License-Identifier: MIT */

/*
 * A scene is a few changes to a new Direct3D 9 device, one draw, and the colour that the middle
 * pixel of a floating-point target must then have. It draws a point at (0, 0, 0.5) unless told
 * otherwise, so that nothing is interpolated. Lighting starts off and mip filters at POINT.
 *
 * Both stages start with these constants:
 *
 *    c0 = (1, 2, 3, 4)            c3 = (-1.5, 0, inf, 8)          i0 = (3, 1, 2)    b0 = true
 *    c1 = (0.5, -0.25, 2, 0)      c4 = (0.5, 0.25, -0.5, 0.125)   i1 = (1000, 0, 0) b1 = false
 *    c2 = (0.25, 0.5, 0.75, 1)
 */

#pragma once

#include <stddef.h>

#include "weft/weft_d3d9.h"

enum scene_texture {
   GRID,    /* 8x8 with mips. Texel (i, j) of level l is (i / 8, j / 8, 0.5 + l / 8, 0.75). */
   CUBE,    /* Face f is (f / 8, 0.5, 0, 1). */
   VOLUME,  /* 2x2x2. Texel (i, j, k) is (i, j, k, 1). */
   NUMBERS, /* 8x8, R32F. Texel (i, j) is i + 10 j. */
};

enum step_kind {
   STEP_END,
   STEP_SHADER,
   STEP_RENDER,
   STEP_STAGE,
   STEP_INPUT,
   STEP_GRADIENT,
   STEP_TEXTURE,
   STEP_MATRIX,
   STEP_LIGHT,
   STEP_PLANE,
   STEP_TRIANGLE,
};

struct step {
   enum step_kind kind;
   unsigned what, index;
   UINT value;
   bool real; /* The value is v[0]. */
   float v[4];
   const void *data;
};

/* clang-format off */
#define SHADER(text)         {STEP_SHADER, .data = (text)} /* A bar ends a line. */
#define RS(name, n)          {STEP_RENDER, D3DDDIRS_##name, .value = (n)}
#define RSF(name, f)         {STEP_RENDER, D3DDDIRS_##name, .real = true, .v = {f}}
#define TSS(stage, name, n)  {STEP_STAGE, D3DDDITSS_##name, stage, .value = (n)}
#define TSSF(stage, name, f) {STEP_STAGE, D3DDDITSS_##name, stage, .real = true, .v = {f}}
#define TEXTURE(stage, kind) {STEP_TEXTURE, kind, stage}
#define MATRIX(type, m)      {STEP_MATRIX, type, .data = &(m)}
#define LIGHT(light)         {STEP_LIGHT, .data = &(light)}
#define PLANE(...)           {STEP_PLANE, .v = {__VA_ARGS__}}

/* A vertex element of as many floats as are given. */
#define INPUT(usage, index, ...) \
   {STEP_INPUT, D3DDECLUSAGE_##usage, index, sizeof((float[]){__VA_ARGS__}) / sizeof(float), .v = {__VA_ARGS__}}
#define TEXCOORD(index, ...) INPUT(TEXCOORD, index, __VA_ARGS__)

/* A triangle over the whole 8x8 target: clockwise for 1, the other way for -1. */
#define TRIANGLE(winding) {STEP_TRIANGLE, .v = {winding}}

/* How much the input before it grows across the target, from left to right and from top to bottom. */
#define ACROSS(...) {STEP_GRADIENT, 1, .v = {__VA_ARGS__}}
#define DOWN(...)   {STEP_GRADIENT, 2, .v = {__VA_ARGS__}}

/* The target's colour before the draw. Depth starts at 0.5. */
#define NOT_DRAWN {1, 0, 1, 1}
/* clang-format on */

struct scene {
   const char *name;
   float expected[4];
   struct step steps[16];
};

/* The material of every scene. */
#define SCENE_MATERIAL \
   {{0.5f, 0.25f, 1, 0.75f}, {0.25f, 0.5f, 0, 0}, {1, 0.5f, 0.25f, 0}, {0, 0, 0.125f, 0}, 2}

/* Runs each as a test, and returns the exit status. */
int scene_run(const char *group, const struct scene *scenes, size_t count);
