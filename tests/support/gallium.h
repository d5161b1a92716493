/* SPDX-License-Identifier: MIT */

/* A virtual GPU that is ready to draw one texture on a small RGBA8 target. */

#pragma once

#include "cso_cache/cso_context.h"
#include "util/u_inlines.h"
#include "util/u_sampler.h"

#include "sampler/sampler.h"
#include "support/check.h"

#define SIDE 8

extern struct gpu {
   struct pipe_screen *screen;
   struct pipe_context *pipe;
   struct cso_context *cso;
   struct pipe_resource *target, *texture;
   struct pipe_surface *surface;
   struct pipe_sampler_view *view;
   void *vertex_shader, *pixel_shader;
} gpu;

extern const struct sampler_desc point;

/* The budget is that of the decoded copies. */
void gpu_create(const char *budget_MiB);
int tear_down(void **state);

struct pipe_resource *create_texture(enum pipe_format format, unsigned side, unsigned last_level,
                                     unsigned bind);

/* These replace gpu.view, which is a view of gpu.texture. */
void bind_view(const struct pipe_sampler_view *template);
void bind_texture(enum pipe_format format, unsigned last_level);

/* TGSI's text. The result lasts until the next call. */
struct pipe_shader_state assemble(const char *format, ...) PRINTFLIKE(1, 2);
void bind_pixel_shader(struct pipe_shader_state shader);

/* Each vertex is a position and a coordinate. */
void draw_triangle(const struct pipe_sampler_state *sampler, float vertices[3][8]);

/* Covers the target with the texture, moved to the left by SHIFT of its width. */
void draw(const struct sampler_desc *desc, float shift);
uint32_t pixel(unsigned x, unsigned y);
