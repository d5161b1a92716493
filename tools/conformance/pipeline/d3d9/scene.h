/* SPDX-License-Identifier: MIT */

/*
 * One Direct3D 9 case, as the reference takes it. What decides its shaders comes from the
 * variant's stream of random numbers, and all else from the case's own.
 */

#pragma once

#include "conformance/pipeline/placer.h"
#include "reference/d3d9.h"

#define SCENE9_TEXT_B        8192
#define SCENE9_SAMPLERS      REFERENCE_D3D9_SAMPLERS
#define SCENE9_STREAMS       4
#define SCENE9_VERTICES      96
#define SCENE9_PASSES        3
#define SCENE9_LEVELS        3
#define SCENE9_PIXELS        512
#define SCENE9_RENDER_STATES (D3DDDIRS_BLENDOPALPHA + 1)

#define IN_TURN(array, turn) ((array)[(turn) % (sizeof(array) / sizeof(*(array)))])

/* Stream 0. A declaration picks from it. */
struct vertex9 {
   float position[4], second_position[3], normal[3], second_normal[3];
   float weights[3];
   uint8_t indices[4];
   uint32_t colours[2];
   float size;
   float coordinates[4][4];
};

struct texture9 {
   struct reference_texture texture;
   struct reference_image images[6 * SCENE9_LEVELS];
   uint8_t texels[8192];
   uint32_t sampler[REFERENCE_D3D9_STATE_COUNT];
   bool fetch4;

   /* With P8 or A8P8 here, the driver gets these indices, and the texels are their colours. */
   D3DDDIFORMAT indexed;
   uint8_t indices[4096];
   D3DCOLOR palette[256];
   bool palette_has_alpha;
};

/* A render target, or the depth buffer. */
struct target9 {
   D3DDDIFORMAT format;                /* 0 if there is none */
   uint8_t texels[SCENE9_PIXELS * 16]; /* before the draws, unless it is multisampled */
};

#define SCENE9_DEPTH REFERENCE_D3D9_TARGETS

struct pass9 {
   uint32_t render[SCENE9_RENDER_STATES];
   struct reference_d3d9_draw draw;
};

struct scene9 {
   struct random *fixed, *random;
   uint32_t number, variant;

   /* The judge adds the programs and the surfaces. Each pass has its own render states. */
   struct reference_d3d9_state state;
   uint32_t *render;
   char texts[2][SCENE9_TEXT_B]; /* by reference_stage_kind; empty for the fixed pipeline */
   struct texture9 textures[SCENE9_SAMPLERS];

   unsigned width, height, samples;
   struct target9 targets[SCENE9_DEPTH + 1];
   D3DDDIARG_CLEAR clear; /* what multisampled surfaces begin with */
   unsigned depth_level;  /* The depth buffer is this level of a texture, unless it is 0. */
   bool resolves_depth;

   struct vertex9 vertices[SCENE9_VERTICES];
   unsigned vertex_count;
   uint8_t streams[SCENE9_STREAMS - 1][4096], indices[4 * SCENE9_VERTICES];
   bool user_memory;

   struct pass9 passes[SCENE9_PASSES];
   unsigned pass_count;
};

/* The data of a family. */
struct recipe9 {
   void (*build)(struct scene9 *scene);
};

/* Returns NULL if memory runs out. The scene is one block, for free(). */
struct scene9 *scene9_create(struct attempt *attempt);
const struct reference_format *scene9_format(const struct scene9 *scene, unsigned target);

uint32_t scene9_real(struct random *random, double least, double most); /* a float's bits */
void scene9_reals(struct random *random, float *values, unsigned count, double least, double most);

/* Comes first. Sets the viewport too. */
void scene9_size(struct scene9 *scene, unsigned least_px, unsigned most_px, unsigned samples);
void scene9_target(struct scene9 *scene, unsigned target, D3DDDIFORMAT format);
void scene9_float_targets(struct scene9 *scene, unsigned count);

/* The format may be 0, for any. */
void scene9_texture(struct scene9 *scene, unsigned sampler, enum reference_kind kind,
                    D3DDDIFORMAT format);

/* The same with so many levels, or with 0 for any. */
void scene9_mipped_texture(struct scene9 *scene, unsigned sampler, enum reference_kind kind,
                           D3DDDIFORMAT format, unsigned levels);

/* Turns its filters off, for a texture whose texels become coordinates. */
void scene9_sharpen(struct scene9 *scene, unsigned sampler);
void scene9_bump_states(struct scene9 *scene, uint32_t *stage);

/* An element of struct vertex9. The size counts for floats alone. */
void scene9_element(struct scene9 *scene, D3DDECLUSAGE usage, unsigned index, unsigned size);

/* Both colours, and four sets of four coordinates. */
void scene9_varyings(struct scene9 *scene);

/*
 * Adds a pass with the render states as they are, and its vertices. Their positions are in clip
 * space, or in pixels if the declaration says so.
 */
struct vertex9 *scene9_draw(struct scene9 *scene, D3DPRIMITIVETYPE type, unsigned count,
                            unsigned flags);

/* Two triangles, in perspective, that cover the target; and a point at each pixel. */
void scene9_cover(struct scene9 *scene);
void scene9_dot(struct scene9 *scene);

/* Makes the last pass read its vertices in any order, through indices. */
void scene9_indices(struct scene9 *scene);

/* rig.c. The results are packed, and multisampled ones resolved. */
struct results9 {
   uint8_t texels[SCENE9_DEPTH + 1][SCENE9_PIXELS * 16];
   uint32_t samples_passed;
   bool skipped;
};

bool rig9_draw(const struct scene9 *scene, struct results9 *results, struct error *error);
void rig9_finish(void);

/* judge.c */
bool scene9_judge(struct attempt *attempt, struct error *error);

/* family_shaders.c */
void build9_vertex_shaders(struct scene9 *scene);
void build9_pixel_shaders(struct scene9 *scene);
void build9_pixel_model_1(struct scene9 *scene);
void build9_declarations(struct scene9 *scene);

/* family_fixed.c */
void build9_transform(struct scene9 *scene);
void build9_lighting(struct scene9 *scene);
void build9_texture_stages(struct scene9 *scene);
void build9_fog(struct scene9 *scene);

/* Sets the matrices, and gives a pass vertices in object space that they bring into view. */
void scene9_camera(struct scene9 *scene, bool perspective);
void scene9_draw_objects(struct scene9 *scene, D3DPRIMITIVETYPE type, unsigned count);

/* family_raster.c */
void build9_triangles(struct scene9 *scene);
void build9_lines(struct scene9 *scene);
void build9_points(struct scene9 *scene);
void build9_clipping(struct scene9 *scene);
void build9_depth_stencil(struct scene9 *scene);
void build9_blending(struct scene9 *scene);
void build9_multisampling(struct scene9 *scene);

/* family_patches.c */
void build9_patches(struct scene9 *scene);
void build9_npatches(struct scene9 *scene);
void build9_displacement(struct scene9 *scene);

/* family_extensions.c */
void build9_palettes(struct scene9 *scene);
void build9_fetch4(struct scene9 *scene);
void build9_depth_extensions(struct scene9 *scene);
void build9_alpha_to_coverage(struct scene9 *scene);
void build9_software_shaders(struct scene9 *scene);
