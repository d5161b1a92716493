/* SPDX-License-Identifier: MIT */

/*
 * Shader models 4 and 5, from bytecode to NIR that src/jit takes as it is.
 *
 * Slots. cbN, tN and sN are Gallium's constant buffer, sampler view and sampler N, and uN is image
 * N, with its counter in shader buffer N. Raw and structured buffers are bound like any others.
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

/* What a hull shader declares. Values are the tokens'. */
struct shader_tessellator {
   uint8_t partitioning, output_primitive;
};

/* What the last stage before the rasterizer may choose for each primitive. */
enum shader_index {
   SHADER_INDEX_LAYER = 1 << 0,
   SHADER_INDEX_VIEWPORT = 1 << 1,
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

   const uint32_t *immediate_constants;
   size_t immediate_constants_bytes;

   /* Masks of enum shader_index. A pixel shader that reads any needs the key's written_indices. */
   uint8_t reads_indices, writes_indices;

   bool writes_coverage;         /* it has oMask */
   bool per_sample;              /* call set_min_samples() with the sample count */
   bool uses_rasterizer_samples; /* needs that member of the key */

   unsigned input_vertices; /* of a geometry shader */
   unsigned input_control_points, output_control_points;
   bool passes_control_points;
   struct shader_tessellator tessellator;
   unsigned thread_group[3];
   unsigned interfaces; /* how many class instances the key needs */
};

/* One interface slot, as the DDI's SetShaderWithIfaces describes it. */
struct shader_class_instance {
   uint32_t function_table;
   uint32_t constant_buffer, constant_offset_vectors, first_view, first_sampler;
};

/* All zeros for most shaders. Fill only what the shader needs, so that variants stay few. */
struct shader_key {
   uint8_t rasterized_stream;  /* of a geometry shader */
   uint8_t written_indices;    /* if reads_indices: by the last vertex stage */
   uint8_t rasterizer_samples; /* if uses_rasterizer_samples */
   bool center_pattern;        /* the same */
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

/* Returns NIR, which create_*_state() then owns. The key may be NULL. */
struct nir_shader *shader_translate(const struct shader *shader, const struct shader_key *key,
                                    struct pipe_screen *screen, struct error *error);
