/* SPDX-License-Identifier: MIT */

/* The few operations that a workload needs to be drawn alike on Gallium and on Direct3D 10's DDI.
 */

#pragma once

#include "fill.h"

#define CANVAS_MAX_TEXTURES 8
#define CANVAS_MAX_SHADERS  3

enum canvas_kind {
   CANVAS_STOCK,   /* llvmpipe, through Gallium */
   CANVAS_WEFT_GL, /* our sampler in llvmpipe's stages, through Gallium */
   CANVAS_WEFT,    /* libweft.so, which has a Mesa of its own and so needs a process of its own */
};

enum canvas_mode {
   CANVAS_PLAIN,
   CANVAS_RED_ONLY,
   CANVAS_BLENDED,
   CANVAS_SOLID,       /* tests and writes depth */
   CANVAS_TRANSLUCENT, /* tests depth, and blends */
   CANVAS_MODE_COUNT,
};

/* A pixel shader in both languages. The texture coordinate is GENERIC[0], or v1. Depth alone needs
 * none in Direct3D. */
struct canvas_shader {
   const char *tgsi, *direct3d;
};

/* It starts with a colour target, a pass-through vertex shader and the plain mode bound. */
struct canvas {
   struct job job;

   /* Each binds the fill's sampler to the next slot, with its noise or with the shadow map. */
   void (*add_noise)(struct canvas *canvas, const struct fill *fill);
   void (*add_shadow_map)(struct canvas *canvas, const struct fill *fill);

   /* Moves a texture to the first slot. */
   void (*bind_texture)(struct canvas *canvas, unsigned index);

   /* Makes shaders[index], which must be empty. NULL text only empties it. */
   void (*set_shader)(struct canvas *canvas, unsigned index, const struct canvas_shader *text);
   void (*bind_shader)(struct canvas *canvas, unsigned index);

   void (*set_vertices)(struct canvas *canvas, const struct vertex *vertices, unsigned count);
   void (*set_constant)(struct canvas *canvas, const float value[4]);
   void (*set_mode)(struct canvas *canvas, enum canvas_mode mode);
   void (*set_viewport)(struct canvas *canvas, unsigned size_px);

   /* Binds and clears the shadow map, or with a colour the target and its depth buffer. */
   void (*begin_pass)(struct canvas *canvas, const float *colour);
   void (*draw)(struct canvas *canvas, unsigned first, unsigned count);
   void (*wait)(struct canvas *canvas);

   void *shaders[CANVAS_MAX_SHADERS];
   unsigned texture_count, vertex_count;

   /* For the job's run. */
   const void *workload;
   unsigned frame;
};

/* Sets the job's destroy and read. */
struct canvas *canvas_create(enum canvas_kind kind, bool with_depth);
struct canvas *canvas_create_gallium(enum sampler_rules rules, bool with_depth);
struct canvas *canvas_create_d3d10(bool with_depth);

/* Makes and binds the first shader. With a scale other than 1 it multiplies its result. */
void canvas_set_fill_shader(struct canvas *canvas, const struct fill *fill, float scale);

/* Everything that a fill needs; then the job's run draws it. */
void canvas_set_fill(struct canvas *canvas, const struct fill *fill);

/* Contenders' starts, for a workload that is a struct fill. */
struct job *canvas_fill_on_stock(const void *fill, struct error *error);
struct job *canvas_fill_on_weft_gl(const void *fill, struct error *error);
struct job *canvas_fill_on_weft(const void *fill, struct error *error);
