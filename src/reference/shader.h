/* SPDX-License-Identifier: MIT */

/*
 * A programmable stage as the pipeline sees it: declarations, and a function that runs invocations.
 * Stages link by register (§4.4.3.2).
 */

#pragma once

#include "reference/format/surface.h"

#define REFERENCE_REGISTERS      32
#define REFERENCE_STREAMS        4
#define REFERENCE_CONTROL_POINTS 32

/* These have the numbers that bytecode gives them. */
enum reference_stage_kind {
   REFERENCE_PIXEL_STAGE,
   REFERENCE_VERTEX_STAGE,
   REFERENCE_GEOMETRY_STAGE,
   REFERENCE_HULL_STAGE,
   REFERENCE_DOMAIN_STAGE,
   REFERENCE_COMPUTE_STAGE,
   REFERENCE_STAGE_COUNT,
};

/* Chapters 23 and 24. */
enum reference_name {
   REFERENCE_UNNAMED,
   REFERENCE_POSITION,
   REFERENCE_CLIP_DISTANCE,
   REFERENCE_CULL_DISTANCE,
   REFERENCE_LAYER_INDEX,
   REFERENCE_VIEWPORT_INDEX,
   REFERENCE_VERTEX_ID,
   REFERENCE_PRIMITIVE_ID,
   REFERENCE_INSTANCE_ID,
   REFERENCE_FRONT_FACE,
   REFERENCE_SAMPLE_INDEX,
   REFERENCE_QUAD_FACTORS = 11,     /* four edges, and the inside's two */
   REFERENCE_TRIANGLE_FACTORS = 17, /* three edges, and the inside */
   REFERENCE_LINE_DETAIL = 21,
   REFERENCE_LINE_DENSITY,
   REFERENCE_POINT_SIZE = 64, /* Direct3D 9's */
};

/* §16.4 */
enum reference_interpolation {
   REFERENCE_CONSTANT = 1,
   REFERENCE_PERSPECTIVE,
   REFERENCE_PERSPECTIVE_CENTROID,
   REFERENCE_SCREEN,
   REFERENCE_SCREEN_CENTROID,
   REFERENCE_PERSPECTIVE_SAMPLE,
   REFERENCE_SCREEN_SAMPLE,
};

/* §8.10 */
enum reference_topology {
   REFERENCE_POINT_LIST = 1,
   REFERENCE_LINE_LIST,
   REFERENCE_LINE_STRIP,
   REFERENCE_TRIANGLE_LIST,
   REFERENCE_TRIANGLE_STRIP,
   REFERENCE_TRIANGLE_FAN, /* Direct3D 9's, in which the hub leads no triangle */
   REFERENCE_LINE_LIST_ADJACENT = 10,
   REFERENCE_LINE_STRIP_ADJACENT,
   REFERENCE_TRIANGLE_LIST_ADJACENT,
   REFERENCE_TRIANGLE_STRIP_ADJACENT,
   REFERENCE_PATCH_LIST = 32, /* plus the number of control points */
};

/* §11.7.15 */
struct reference_tessellation {
   enum {
      REFERENCE_ISOLINES = 1,
      REFERENCE_TRIANGLES,
      REFERENCE_QUADS,
   } domain;
   enum {
      REFERENCE_INTEGER = 1,
      REFERENCE_POWER_OF_TWO,
      REFERENCE_FRACTIONAL_ODD,
      REFERENCE_FRACTIONAL_EVEN,
   } partitioning;
   enum {
      REFERENCE_TO_POINTS = 1,
      REFERENCE_TO_LINES,
      REFERENCE_TO_CLOCKWISE,
      REFERENCE_TO_COUNTERCLOCKWISE,
   } output;
};

struct reference_vertex {
   struct reference_word registers[REFERENCE_REGISTERS][4];
};

struct reference_declaration {
   uint8_t mask;          /* 0 for a register that is not declared */
   uint8_t interpolation; /* of a pixel shader's input */
   uint8_t names[4];
};

struct reference_batch;

struct reference_shader {
   /* Returns false if memory runs out. */
   bool (*run)(const struct reference_shader *shader, struct reference_batch *batch);

   enum reference_stage_kind kind;
   struct reference_declaration inputs[REFERENCE_REGISTERS];

   /* By stream. A hull shader's are its patch constants. */
   struct reference_declaration outputs[REFERENCE_STREAMS][REFERENCE_REGISTERS];

   /* Pixel shaders. The last says that it takes derivatives, or evaluates inputs itself. */
   bool writes_depth, writes_stencil, writes_mask, writes_memory, early_depth, looks_around;

   struct reference_tessellation tessellation;

   enum reference_topology output_topology;
   unsigned max_vertices, instances;

   unsigned group_size[3];
};

struct reference_buffer {
   const void *data; /* NULL if nothing is bound */
   uint32_t size_B;
};

/* A texture to sample, or else a buffer, a multisampled texture or a UAV. Neither if unbound. */
struct reference_view {
   const struct reference_texture *texture;
   struct reference_surface *surface;
};

/* §22.7.19, §22.7.20 */
struct reference_instance {
   uint32_t table;
   uint32_t data[4]; /* what this[] reads */
};

struct reference_stage {
   const struct reference_shader *shader; /* NULL turns the stage off */
   struct reference_buffer constants[15];
   struct reference_view resources[128];
   const struct reference_sampler *samplers[16];
   struct reference_surface *unordered[64];
   const struct reference_instance *instances;
   unsigned instance_count;
};

struct reference_invocation {
   /* One vertex or pixel, or a primitive's vertices. */
   const struct reference_vertex *inputs;
   unsigned input_count;

   /* A hull shader writes these, and its patch constants as outputs. A domain shader reads both. */
   struct reference_vertex *control_points;
   const struct reference_vertex *patch;

   uint32_t primitive_id, instance_id; /* the second is a geometry shader's */
   uint32_t group[3], thread[3];       /* or a pixel's x, y and sample; a vertex's number */
   struct reference_word domain[3], coverage, inner_coverage;
   enum reference_truth active; /* not so for a helper (§16.13) */

   /* The results. They start as zeros, and as not discarded. */
   struct reference_vertex outputs;
   struct reference_word depth, stencil, mask;
   enum reference_truth discarded;

   /* It took a branch that is undecided, so the pipeline trusts none of the above. */
   bool lost;
};

/* §16.5 */
struct reference_location {
   enum {
      REFERENCE_AT_OFFSET,
      REFERENCE_AT_SAMPLE,
      REFERENCE_AT_CENTROID,
   } kind;
   int x, y; /* in sixteenths of a pixel from its centre */
   unsigned sample;
};

struct reference_observer;

/* One invocation, a thread group, or a quad of pixels in reading order. */
struct reference_batch {
   const struct reference_stage *stage;
   const struct reference_observer *observer; /* may be NULL */
   struct reference_invocation *invocations;
   unsigned count;

   /* The pipeline's, for the shader to call. A geometry shader emits its invocation's outputs. */
   void (*emit)(struct reference_batch *batch, unsigned stream);
   void (*cut)(struct reference_batch *batch, unsigned stream);
   void (*evaluate)(const struct reference_batch *batch, unsigned pixel, unsigned input,
                    struct reference_location location, struct reference_word value[4]);
   unsigned sample_count; /* the rasterizer's */
   bool centred;
   void *context;
};

/* §19.2.4: the standard patterns, in sixteenths of a pixel from its centre. */
struct reference_location reference_sample_position(unsigned count, unsigned sample);

/*
 * Samples with operands that are words. The request gives the rest, and gets their middles and
 * errors. Derivatives may be NULL, and for a load all operands.
 */
struct reference_operands {
   const struct reference_word *coordinates; /* three */
   const struct reference_word *ddx, *ddy;   /* three each */
   struct reference_word layer, lod, compare;
};

/* Returns whether all that was read is mapped. */
enum reference_truth
reference_sample_words(const struct reference_batch *batch, unsigned invocation,
                       const struct reference_texture *texture,
                       const struct reference_sampler *sampler, struct reference_request *request,
                       const struct reference_operands *operands, struct reference_word result[4]);

/*
 * Decodes the tokens of shader model 4 or 5, which must be valid. Returns NULL and a static message
 * for what it cannot read, or if memory runs out.
 */
struct reference_shader *reference_shader_create(const uint32_t *tokens, size_t count,
                                                 const char **refusal);
void reference_shader_destroy(struct reference_shader *shader);

/* Whether a shader from the above has an instruction, by the number of its opcode. */
bool reference_shader_uses(const struct reference_shader *shader, unsigned opcode);
