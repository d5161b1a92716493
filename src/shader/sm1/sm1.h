/* SPDX-License-Identifier: MIT */

/* Direct3D 9's vertex and pixel shaders, models 1.1 to 3.0. */

#pragma once

#include <stddef.h>

#include "base/error.h"
#include "shader/sm1/sm1_stage.h"

#define SM1_MAX_VERTEX_FLOATS 8192 /* What software vertex processing offers. */
#define SM1_MAX_PIXEL_FLOATS  224

struct sm1_shader;

struct sm1_info {
   bool pixel;

   /* A vertex shader reads entry i from vertex element i. For a pixel shader see sm1_link(). */
   struct sm1_signature inputs;
   uint32_t samplers;    /* A mask of those read. */
   unsigned float_count; /* Registers from here on are not read. Relative addressing reads all. */
   bool reads_integers;  /* Whether SM1_BUFFER_INTEGERS is read. */
   bool reads_software_integers; /* The same for SM1_BUFFER_SOFTWARE. */
   uint8_t color_outputs;
   bool writes_depth;

   /* To be bound as SM1_BUFFER_DEFINITIONS unless the size is zero. Lives as long as the shader. */
   const void *definitions;
   unsigned definitions_bytes;
};

/* Validates and copies the tokens, which are aligned. Nothing past the end token is read. */
struct sm1_shader *sm1_shader_create(const void *code, size_t bytes, struct error *error);
void sm1_shader_destroy(struct sm1_shader *shader);
const struct sm1_info *sm1_shader_info(const struct sm1_shader *shader);

struct sm1_vertex_key {
   struct sm1_signature outputs;
   uint8_t textures[SM1_VERTEX_TEXTURES];
   uint8_t lookups[SM1_MAX_INPUTS]; /* enum sm1_lookup_kind, by input */
   uint8_t lookup_samplers;         /* A mask of those that they read. */
   bool points;
};

struct sm1_pixel_key {
   struct sm1_raster_key raster;
   uint8_t textures[SM1_PIXEL_SAMPLERS];
   uint8_t projected; /* A mask of stages. */
};

/*
 * Keys have no padding and leave out whatever the shader ignores, so they can be hashed and
 * compared as bytes. The pixel key comes first: it decides what the vertex stage must output.
 */
void sm1_pixel_key_init(struct sm1_pixel_key *key, const struct sm1_shader *shader,
                        const struct sm1_state *state);
void sm1_link(const struct sm1_shader *shader, const struct sm1_pixel_key *key,
              struct sm1_signature *varyings);
void sm1_vertex_key_init(struct sm1_vertex_key *key, const struct sm1_shader *shader,
                         const struct sm1_state *state, const struct sm1_signature *varyings);

/* The result is ready for create_vs_state or create_fs_state. NULL means out of memory. */
struct nir_shader *sm1_vertex_to_nir(const struct sm1_shader *shader,
                                     const struct sm1_vertex_key *key, struct pipe_screen *screen);
struct nir_shader *sm1_pixel_to_nir(const struct sm1_shader *shader,
                                    const struct sm1_pixel_key *key, struct pipe_screen *screen);
