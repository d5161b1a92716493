/* SPDX-License-Identifier: MIT */

/* A Windows program, built once for each API, that draws the same pictures with either. */

#pragma once

#define COBJMACROS
#include <windows.h>

#include <stdbool.h>
#include <stdint.h>

#define QUAD_VERTICES 6

struct vertex {
   float position[4]; /* in clip space */
   float uv[2];
};

struct work {
   unsigned side;              /* of the target and of the textures */
   unsigned level_count;       /* of both textures */
   const uint32_t *levels[16]; /* B8G8R8A8, and read again as the BC1 blocks of the second */
   const struct vertex *vertices;
   unsigned quad_count;
   bool is_scene;    /* then there are a depth buffer and the second texture */
   bool is_separate; /* then each quad is a draw, with trilinear and bilinear filters in turn */
};

/* Ends the program if the call fails. */
#define CHECK(call) check(call, #call)
void check(HRESULT result, const char *call);

/* Reads what "weft asm" made of the shader of this name. */
const void *load_shader(const char *name, size_t *size_B);

/* Also prints the adapter's name. */
void renderer_start(HWND window, const struct work *work);
void renderer_draw(const struct work *work);

/* Waits for the picture, and returns its pixel as 0xRRGGBB. */
uint32_t renderer_read(unsigned x, unsigned y);
void renderer_present(void);
