/* SPDX-License-Identifier: MIT */

/*
 * A scalar Direct3D 9: shader models 1 to 3 and the fixed pipeline, over the stages of pipeline.h.
 * Titles in quotes are pages of Microsoft's Direct3D 9 documentation, and names that end or begin
 * with "test" are functions of Wine's d3d9 suite, which record what hardware does. Where hardware
 * disagrees, this holds to docs/direct3d9-shaders.md. States must be within their enumerations.
 *
 * An observer gets a step for each instruction, and for each texture stage as if it were one.
 */

#pragma once

#include <weft/d3dumddi.h>

#include "reference/pipeline.h"

#define REFERENCE_D3D9_STAGES         8
#define REFERENCE_D3D9_TARGETS        4
#define REFERENCE_D3D9_CLIP_PLANES    8
#define REFERENCE_D3D9_VERTEX_SAMPLER 16 /* the first of four */
#define REFERENCE_D3D9_MAP_SAMPLER    20 /* of the displacement map */
#define REFERENCE_D3D9_SAMPLERS       21
#define REFERENCE_D3D9_OTHER_USAGES   18 /* the first register between stages that has any usage */
#define REFERENCE_D3D9_FLOATS         8192 /* These two are for software vertex processing. */
#define REFERENCE_D3D9_INTEGERS       2048

struct reference_d3d9_program;

/*
 * Decodes bytecode, which must be valid. Returns NULL and a static message for what it cannot read,
 * or if memory runs out.
 */
struct reference_d3d9_program *reference_d3d9_program_create(const uint32_t *tokens, size_t count,
                                                             const char **refusal);
void reference_d3d9_program_destroy(struct reference_d3d9_program *program);

struct reference_d3d9_stage {
   const struct reference_d3d9_program *program; /* NULL for the fixed pipeline */
   float floats[REFERENCE_D3D9_FLOATS][4];
   int32_t integers[REFERENCE_D3D9_INTEGERS][4];
   int32_t booleans[REFERENCE_D3D9_INTEGERS];
};

struct reference_d3d9_state {
   uint32_t render[D3DDDIRS_BLENDOPALPHA + 1];
   uint32_t stages[REFERENCE_D3D9_STAGES][D3DDDITSS_CONSTANT + 1]; /* without the samplers' */

   const struct reference_texture *textures[REFERENCE_D3D9_SAMPLERS];
   struct reference_sampler samplers[REFERENCE_D3D9_SAMPLERS];
   uint32_t map_offset;
   bool alpha_to_coverage; /* by AMD's switch */

   D3DMATRIX world[256], view, projection, texture_matrices[REFERENCE_D3D9_STAGES];
   D3DDDIARG_SETMATERIAL material;
   D3DDDI_LIGHT lights[8]; /* those that are enabled */
   unsigned light_count;
   float clip_planes[REFERENCE_D3D9_CLIP_PLANES][4];

   D3DDDIVERTEXELEMENT elements[REFERENCE_REGISTERS];
   unsigned element_count;
   struct reference_vertex_buffer streams[16];
   uint32_t frequencies[16];
   struct reference_buffer indices;
   uint32_t index_size_B;

   struct reference_viewport viewport;
   struct reference_rectangle scissor;
   struct reference_surface *targets[REFERENCE_D3D9_TARGETS], *depth; /* each may be NULL */
   const struct reference_observer *observer;                         /* may be NULL */

   struct reference_d3d9_stage vertex, pixel; /* last, for their size */
};

struct reference_d3d9_draw {
   D3DPRIMITIVETYPE type;
   uint32_t first, primitive_count; /* the first vertex or index */
   bool indexed;
   int32_t base_vertex;

   /* With 3 or 4 sides, it is that patch instead. */
   unsigned sides;
   D3DDDITRIPATCH_INFO triangle;
   D3DDDIRECTPATCH_INFO rectangle;
   float segments[4];
};

/* The defaults of "D3DRENDERSTATETYPE" and "D3DTEXTURESTAGESTATETYPE", with nothing bound. */
void reference_d3d9_state_init(struct reference_d3d9_state *state, unsigned width, unsigned height);
/* The same, but the two stages stay as they are. */
void reference_d3d9_state_reset(struct reference_d3d9_state *state, unsigned width,
                                unsigned height);

/* Of the counts, only the samples that passed mean anything. Returns false if memory runs out. */
bool reference_d3d9_draw(const struct reference_d3d9_state *state,
                         const struct reference_d3d9_draw *draw, struct reference_counts *counts);

/* The vertices or indices that a draw reads. */
uint32_t reference_d3d9_vertex_count(const struct reference_d3d9_draw *draw);

/* The usage that an observer finds in a register between the stages, if it always has one. */
bool reference_d3d9_usage(unsigned slot, unsigned *usage, unsigned *usage_index);

/* AMD's RESZ takes the first sample. The destination has one, and the source's format and size. */
void reference_d3d9_resolve_depth(struct reference_surface *destination,
                                  const struct reference_surface *source);

/* The colour, which is what gets filtered, of a texel of P8 or A8P8. */
D3DCOLOR reference_d3d9_palette_colour(const D3DCOLOR palette[256], bool has_alpha,
                                       D3DDDIFORMAT format, const uint8_t *texel);

void reference_d3d9_colour(D3DCOLOR colour, struct reference_word channels[4]);

/* A D3DFORMAT as a depth buffer, with its stencil if it has one; and a D3DDECLTYPE. */
const struct reference_format *reference_d3d9_depth_format(uint32_t code);
const struct reference_format *reference_d3d9_element_format(D3DDECLTYPE type);
