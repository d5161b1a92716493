/* SPDX-License-Identifier: MIT */

/* One draw: what its vertex and pixel stages share, and the registers that run between them. */

#pragma once

#include "reference/d3d9/program.h"

#define FREQUENCY_COUNT 0x3fffffff

enum slot {
   SLOT_POSITION,
   SLOT_POINT_SIZE,
   SLOT_FOG,
   SLOT_CLIP_DISTANCES,                    /* two */
   SLOT_COLOURS = SLOT_CLIP_DISTANCES + 2, /* diffuse and specular */
   SLOT_CENTRE_COLOURS = SLOT_COLOURS + 2, /* the same, where centroids are optional */
   SLOT_FACE = SLOT_CENTRE_COLOURS + 2,
   SLOT_COORDINATES,
   SLOT_OTHERS = SLOT_COORDINATES + REFERENCE_D3D9_STAGES, /* the pixel shader's other usages */
};

_Static_assert(SLOT_OTHERS == REFERENCE_D3D9_OTHER_USAGES, "observers count on it");

struct link;

struct stage {
   struct reference_shader shader;
   struct link *link;
};

struct link {
   const struct reference_d3d9_state *state;
   struct stage vertex, wrapper, pixel;
   bool pretransformed, sprites, multisampled;

   /* The vertex shader, unless the vertices pass it by. */
   const struct reference_d3d9_program *program;

   const struct port *others[REFERENCE_REGISTERS - SLOT_OTHERS];
   unsigned other_count;
   unsigned wraps[REFERENCE_REGISTERS]; /* the components of each slot that wrap */

   struct machine machine;

   bool alpha_to_coverage;

   /* The inputs of the triangle that the tessellator has made, if it is in use. */
   const struct reference_vertex *generated;
};

static inline struct link *
link_of(const struct reference_shader *shader)
{
   return ((const struct stage *)shader)->link;
}

static inline struct reference_word
float_render_state(const struct reference_d3d9_state *state, D3DDDIRENDERSTATETYPE type)
{
   return reference_exact(state->render[type]);
}

/* vertex.c. A usage that nothing reads has no slot, and one that is not declared no element: -1. */
void reference9_link_vertex(struct link *link);
int reference9_slot(const struct link *link, D3DDECLUSAGE usage, unsigned index);
int reference9_element(const struct reference_d3d9_state *state, D3DDECLUSAGE usage,
                       unsigned index);

/* Leaves the value alone, and returns false, if there is no such element. */
bool reference9_attribute(const struct reference_d3d9_state *state,
                          const struct reference_vertex *inputs, D3DDECLUSAGE usage, unsigned index,
                          struct vector *value);

/* tessellate.c */
bool reference9_tessellates(const struct reference_d3d9_state *state,
                            const struct reference_d3d9_draw *draw);

/* Gives the elements the types in which they leave the tessellator. */
void reference9_declare_generated(struct reference_d3d9_state *state,
                                  const struct reference_d3d9_draw *draw);

/* Hands out one triangle after another, until that fails. */
struct triangle_sink {
   bool (*take)(void *user, const struct reference_vertex corners[3]);
   void *user;
};

bool reference9_tessellate(const struct reference_d3d9_state *state,
                           const struct reference_d3d9_draw *draw, uint32_t instance,
                           struct triangle_sink sink);

/* transform.c */
void reference9_fixed_vertex(const struct link *link, const struct reference_vertex *inputs,
                             struct vector slots[REFERENCE_REGISTERS]);
unsigned reference9_divisor(const struct link *link, unsigned stage);

/* lighting.c. The position and the normal are in camera space. */
void reference9_light(const struct reference_d3d9_state *state,
                      const struct reference_vertex *inputs, struct vector position,
                      struct vector normal, struct vector colours[2]);
struct vector reference9_to_viewer(const struct reference_d3d9_state *state,
                                   struct vector position);

/* pixel.c */
void reference9_link_pixel(struct link *link);
struct reference_word reference9_fog(const struct reference_d3d9_state *state, D3DFOGMODE mode,
                                     struct reference_word distance);

/* combine.c */
struct fixed_pixel {
   struct vector colours[2], coordinates[REFERENCE_D3D9_STAGES];
};

unsigned reference9_stage_count(const struct reference_d3d9_state *state);
void reference9_combine(const struct sampling *sampling, const struct fixed_pixel *pixels,
                        struct vector *results);
