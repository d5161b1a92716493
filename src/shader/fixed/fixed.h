/* SPDX-License-Identifier: MIT */

/* Direct3D 9's fixed pipeline, as shaders generated from small keys. */

#pragma once

#include "shader/sm1/sm1_stage.h"

#define FIXED_MAX_LIGHTS         8
#define FIXED_MAX_WORLD_MATRICES 256

/* D3DLIGHTTYPE */
enum fixed_light_type {
   FIXED_LIGHT_POINT = 1,
   FIXED_LIGHT_SPOT,
   FIXED_LIGHT_DIRECTIONAL,
};

/* Laid out as D3DLIGHT9. One of an unknown type gives no light. */
struct fixed_light {
   uint32_t type;
   float diffuse[4], specular[4], ambient[4];
   float position[3], direction[3];
   float range, falloff, attenuation[3], theta, phi;
};

/* Laid out as D3DMATERIAL9. */
struct fixed_material {
   float diffuse[4], ambient[4], specular[4], emissive[4];
   float power;
};

/* What the fixed vertex stage reads besides struct sm1_state. Matrices are as D3DMATRIX. */
struct fixed_state {
   float world[FIXED_MAX_WORLD_MATRICES][4][4];
   float view[4][4];
   float texture[SM1_TEXTURE_STAGES][4][4];
   struct fixed_material material;
   struct fixed_light lights[FIXED_MAX_LIGHTS]; /* Those that are enabled. */
   unsigned light_count;
   struct {
      float x, y, width, height;
   } viewport;
};

/* Where a material's colour comes from: D3DMATERIALCOLORSOURCE. */
enum fixed_source {
   FIXED_SOURCE_MATERIAL,
   FIXED_SOURCE_COLOR1,
   FIXED_SOURCE_COLOR2,
};

/* D3DTSS_TCI_*, shifted down. */
enum fixed_generator {
   FIXED_GENERATE_NOTHING,
   FIXED_GENERATE_NORMAL,
   FIXED_GENERATE_POSITION,
   FIXED_GENERATE_REFLECTION,
   FIXED_GENERATE_SPHERE_MAP,
};

struct fixed_coordinate_key {
   uint8_t generator;  /* enum fixed_generator */
   uint8_t set;        /* The vertex's coordinate set, if nothing is generated. */
   uint8_t components; /* How many that set has. */
   uint8_t count;      /* How many the texture matrix makes, or 0 for no transform. */
   uint8_t divisor;    /* One more than the component that projection divides by, or 0. */
};

struct fixed_vertex_key {
   struct sm1_signature inputs; /* Entry i is read from vertex element i. All are declared. */
   struct sm1_signature outputs;
   bool pretransformed; /* Z passes through as it is, so the viewport's depth range is 0 to 1. */
   uint8_t weights;     /* One less than the number of matrices blended. */
   bool indexed, color_indices, tween;
   bool lighting, normalize, local_viewer, specular;
   uint8_t diffuse_source, ambient_source, specular_source, emissive_source;
   uint8_t lights[3]; /* How many of each type. */
   uint8_t fog;       /* enum sm1_fog; SM1_FOG_NONE passes on the specular alpha. */
   bool range_fog;
   bool clip_planes;
   bool points, point_scale;
   struct fixed_coordinate_key coordinates[SM1_TEXTURE_STAGES];
};

/* Operations are D3DTEXTUREOP, and arguments D3DTA_* in the order ARG0, ARG1, ARG2. */
struct fixed_stage_key {
   uint8_t color_op, color_args[3];
   uint8_t alpha_op, alpha_args[3];
   uint8_t texture; /* enum sm1_texture */
   bool projected;  /* By w, where the fixed vertex stage puts whichever divisor is chosen. */
   bool to_temporary;
};

struct fixed_pixel_key {
   struct sm1_raster_key raster;
   uint8_t stage_count;
   uint8_t samplers; /* A mask of those read. */
   bool specular;
   struct fixed_stage_key stages[SM1_TEXTURE_STAGES];
};

/* In eye space. */
struct fixed_light_constants {
   float diffuse[4], specular[4], ambient[4];
   float position[3], range;
   float direction[3], falloff; /* The unit vector that points back at the light. */
   float attenuation[3], padding;
   float cos_inner, cos_outer, cone_padding[2];
};

struct fixed_vertex_constants {
   float projection[4][4];
   float inverse_view[4][4];
   float texture[SM1_TEXTURE_STAGES][4][4];
   float viewport_scale[2], viewport_offset[2]; /* From the window to clip space. */
   struct sm1_fog_constants fog;
   float point_scale[3], viewport_height;
   float ambient[4];
   struct fixed_material material;
   float tween_factor, padding[2];
   struct fixed_light_constants lights[FIXED_MAX_LIGHTS]; /* Sorted by type. */
};

struct fixed_world {
   float world_view[4][4];
   float normal[3][4];
};

/* As with the programmable stages, keys are compared as bytes and the pixel key comes first. */
void fixed_pixel_key_init(struct fixed_pixel_key *key, const struct sm1_state *state);
void fixed_link(const struct fixed_pixel_key *key, struct sm1_signature *varyings);
void fixed_vertex_key_init(struct fixed_vertex_key *key, const struct sm1_state *state,
                           const struct fixed_state *fixed, const struct sm1_signature *varyings);

/*
 * The pixel stage reads only SM1_BUFFER_STATE. The vertex stage reads that, SM1_BUFFER_FIXED and
 * the first fixed_world_count() entries of SM1_BUFFER_WORLD. No constant depends on a key.
 */
void fixed_vertex_constants_init(struct fixed_vertex_constants *constants,
                                 const struct sm1_state *state, const struct fixed_state *fixed);
unsigned fixed_world_count(const struct fixed_vertex_key *key);
void fixed_world_init(struct fixed_world *world, const struct fixed_state *fixed, unsigned index);

/* The result is ready for create_vs_state or create_fs_state. NULL means out of memory. */
struct nir_shader *fixed_vertex_to_nir(const struct fixed_vertex_key *key,
                                       struct pipe_screen *screen);
struct nir_shader *fixed_pixel_to_nir(const struct fixed_pixel_key *key,
                                      struct pipe_screen *screen);
