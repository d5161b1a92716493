/* SPDX-License-Identifier: MIT */

/* Drawing straight on a Gallium screen: stock llvmpipe, or the virtual GPU. */

#pragma once

#include "cso_cache/cso_context.h"
#include "fill.h"

#define GALLIUM_MAX_TEXTURES 8

/* A context with a colour target, a pass-through vertex shader and plain state bound. */
struct gallium {
   struct job job;
   struct sw_winsys *winsys;
   struct pipe_screen *screen;
   struct pipe_context *pipe;
   struct cso_context *cso;
   enum sampler_rules rules;
   struct pipe_resource *target, *depth, *vertices;
   struct pipe_framebuffer_state framebuffer;
   struct pipe_sampler_view *views[GALLIUM_MAX_TEXTURES];
   struct pipe_sampler_state samplers[GALLIUM_MAX_TEXTURES];
   unsigned texture_count, vertex_count;
   void *vertex_shader, *pixel_shader;
};

/* Sets the job's destroy and read. Stock rules choose stock llvmpipe. */
void gallium_init(struct gallium *gallium, enum sampler_rules rules, bool with_depth);
void gallium_finish(struct gallium *gallium);

/* Creates a texture of the picture's size, for the caller to release with its surface. */
struct pipe_surface *gallium_create_target(struct gallium *gallium, enum pipe_format format,
                                           unsigned bind, struct pipe_resource **resource);

/* Both bind the fill's sampler to the next slot, with this texture or with the fill's noise. */
void gallium_add_texture(struct gallium *gallium, const struct fill *fill,
                         struct pipe_resource *texture);
void gallium_add_noise(struct gallium *gallium, const struct fill *fill);

/* Takes TGSI text, in which GENERIC[0] is the vertex's texture coordinate. */
void *gallium_create_pixel_shader(struct gallium *gallium, const char *text);
void gallium_set_pixel_shader(struct gallium *gallium, const char *text);

void gallium_set_vertices(struct gallium *gallium, const struct vertex *vertices, unsigned count);
void gallium_wait(struct gallium *gallium);

void gallium_set_fill_shader(struct gallium *gallium, const struct fill *fill);

/* Everything that a fill needs; then the job's run draws it. */
void gallium_set_fill(struct gallium *gallium, const struct fill *fill);

/* Contenders' starts, for a workload that is a struct fill. */
struct job *gallium_fill_on_stock(const void *fill, struct error *error);
struct job *gallium_fill_on_weft(const void *fill, struct error *error);
