/* SPDX-License-Identifier: MIT */

/* One conformance case at a time, built by hand instead of from a seed. */

#pragma once

#include <weft/weft.h>

#include "conformance/draw.h"
#include "conformance/judge.h"
#include "reference/near.h"

#define FILTER_POINT       0x00
#define FILTER_MIN_LINEAR  0x10
#define FILTER_BILINEAR    0x14
#define FILTER_TRILINEAR   0x15
#define FILTER_ANISOTROPIC 0x55
#define FILTER_COMPARISON  0x80
#define FILTER_MINIMUM     0x100
#define FILTER_MAXIMUM     0x180

extern struct trial scene;
extern union pixel scene_pixels[TRIAL_PIXELS];

/* A zeroed texture, clamped, which `sample` reads in a pixel shader. */
void scene_start(uint32_t filter, DXGI_FORMAT format, enum reference_kind kind, unsigned width,
                 unsigned height, unsigned levels);

/* Reads the same texture and operands through Direct3D 9, with one filter and no mipmapping. */
void scene_use_d3d9(uint32_t format, uint32_t filter);

/* 64x64 floats in which each level holds its own number, so that trilinear returns the LOD. */
void scene_start_levels(uint32_t filter, enum reference_kind kind);

void *scene_image(unsigned index);
void scene_fill(unsigned index, float value);

/* Gives every quad the same operands, moved by the derivatives if they come from the quad. */
void scene_place(struct operands operands);

/* Returns the first pixel's red. */
double scene_draw(void);

/* Whether that is the expected value, within the tolerance. Prints both if not. */
bool scene_gives(double expected, double tolerance);

/*
 * The plainest draw there is: one quad with interpolated coordinates, from and to B8G8R8A8. Both
 * pictures are TRIAL_SIDE square, and the shift is in texels along u.
 */
void scene_blit(uint32_t filter, float shift, const uint32_t source[TRIAL_PIXELS],
                uint32_t result[TRIAL_PIXELS]);

int scene_teardown(void **state);
