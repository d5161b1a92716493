/* SPDX-License-Identifier: MIT */

/*
 * Shader models 4 and 5, from bytecode to NIR that llvmpipe takes as it is.
 *
 * Slots. cbN, tN and sN are Gallium's constant buffer, sampler view and sampler N, and uN is image
 * N. Raw and structured buffers, tN and uN alike, are bound as buffer views of R32_UINT.
 *
 * Linkage is by register, so any two stages may be bound together with no variant: every output oN
 * is a generic varying, and system values are written a second time for the rasterizer. Vertex
 * input vN is vertex element N. Pixel output oN is colour buffer N, and o1 is also the second
 * source of dual-source blending.
 */

#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

struct nir_shader;
struct pipe_screen;

#define SHADER_CONSTANT_BUFFERS 14
#define SHADER_VIEWS            128
#define SHADER_SAMPLERS         16
#define SHADER_UAVS             64
#define SHADER_REGISTERS        32
#define SHADER_INTERFACES       253

/* The driver binds the summary's immediate_constants here, if there are any. */
#define SHADER_SLOT_IMMEDIATE_CONSTANTS 14

/* In the order of the version token. */
enum shader_stage {
   SHADER_PIXEL,
   SHADER_VERTEX,
   SHADER_GEOMETRY,
   SHADER_HULL,
   SHADER_DOMAIN,
   SHADER_COMPUTE,
   SHADER_STAGES,
};

/* In the order of the tokens. */
enum shader_dimension {
   SHADER_DIMENSION_NONE,
   SHADER_DIMENSION_BUFFER,
   SHADER_DIMENSION_1D,
   SHADER_DIMENSION_2D,
   SHADER_DIMENSION_2D_MS,
   SHADER_DIMENSION_3D,
   SHADER_DIMENSION_CUBE,
   SHADER_DIMENSION_1D_ARRAY,
   SHADER_DIMENSION_2D_ARRAY,
   SHADER_DIMENSION_2D_MS_ARRAY,
   SHADER_DIMENSION_CUBE_ARRAY,
   SHADER_DIMENSION_RAW,
   SHADER_DIMENSION_STRUCTURED,
};

enum shader_output_primitive {
   SHADER_OUTPUT_POINT = 1,
   SHADER_OUTPUT_LINE,
   SHADER_OUTPUT_TRIANGLE_CW,
   SHADER_OUTPUT_TRIANGLE_CCW,
};

/* What a hull shader declares and Gallium wants from the domain shader. Values are the tokens'. */
struct shader_tessellator {
   uint8_t partitioning, output_primitive;
};

struct shader_summary {
   enum shader_stage stage;
   unsigned major, minor;

   /* Masks of the declared slots and registers. */
   uint32_t constant_buffers, samplers;
   uint64_t views[SHADER_VIEWS / 64];
   uint64_t uavs;
   uint32_t inputs, outputs;

   /* The views that ld or a gather reads. */
   uint64_t unfiltered_views[SHADER_VIEWS / 64];

   /* enum shader_dimension, with raw and structured buffers given as plain ones. */
   uint8_t view_dimensions[SHADER_VIEWS], uav_dimensions[SHADER_UAVS];

   /* The counter of the Kth UAV in this mask is the first 32 bits of shader buffer K. */
   uint64_t uav_counters;

   const uint32_t *immediate_constants;
   size_t immediate_constants_bytes;

   /* Set clip_plane_enable to the lowest clip_distances bits for the last vertex stage. */
   unsigned clip_distances, cull_distances;
   bool writes_position;           /* without it, nothing may be rasterized */
   bool reads_layer, writes_layer; /* need the key's layer_is_written and layers */

   bool writes_coverage;         /* it has oMask */
   bool per_sample;              /* call set_min_samples() with the sample count */
   bool uses_rasterizer_samples; /* needs that member of the key */

   bool reads_primitive_id; /* in a geometry or pixel shader, needs the key's follows_domain */

   /* Of a geometry shader: what a primitive brings, and the most that all instances make of it. */
   unsigned input_vertices, output_vertices;
   bool emits_lines;

   unsigned input_control_points, output_control_points;
   bool passes_control_points; /* needs the key's vertex_outputs */
   struct shader_tessellator tessellator;
   unsigned thread_group[3];
   unsigned interfaces; /* how many class instances the key needs */
};

/* One interface slot, as the DDI's SetShaderWithIfaces describes it. */
struct shader_class_instance {
   uint32_t function_table;
   uint32_t constant_buffer, constant_offset_vectors, first_view, first_sampler;
};

/*
 * Patches are drawn as a multi-draw whose draw ID increments, because llvmpipe cannot tessellate
 * many at once. The vertex shader must know how they were divided.
 */
struct shader_parts {
   uint8_t patches;            /* in each part but the last; 0 without tessellation */
   uint8_t unindexed_vertices; /* in each patch; 0 if the draw has indices */
};

/* All zeros for most shaders. Fill only what the shader needs, so that variants stay few. */
struct shader_key {
   struct shader_tessellator tessellator; /* domain: from the hull shader's summary */
   struct shader_parts parts;             /* vertex */
   bool follows_domain;        /* if reads_primitive_id: the stage before it is a domain shader */
   bool layer_is_written;      /* if reads_layer: the last vertex stage has writes_layer */
   uint16_t layers;            /* if writes_layer: those of the render targets */
   uint8_t rasterizer_samples; /* if uses_rasterizer_samples */
   uint32_t vertex_outputs; /* if passes_control_points: the vertex shader's outputs; 0 for all */
   const struct shader_class_instance *class_instances;
};

struct shader;

/*
 * Validates and copies tokens or a DXBC container. The DDI gives no size: there, use
 * shader_tokens_bytes(). Needs no screen, and any thread may call it.
 */
struct shader *shader_create(const void *code, size_t size_bytes, struct error *error);
void shader_destroy(struct shader *shader);

static inline size_t
shader_tokens_bytes(const uint32_t *tokens)
{
   return (size_t)tokens[1] * sizeof(uint32_t);
}

const struct shader_summary *shader_get_summary(const struct shader *shader);

/* Returns finalized NIR, which create_*_state() then owns. The key may be NULL. */
struct nir_shader *shader_translate(const struct shader *shader, const struct shader_key *key,
                                    struct pipe_screen *screen, struct error *error);

/* The register_index of pipe_stream_output_info for oN, in any stream; -1 if it is undeclared. */
int shader_stream_output_index(const struct nir_shader *nir, unsigned output_register);
