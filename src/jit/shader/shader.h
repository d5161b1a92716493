/* SPDX-License-Identifier: MIT */

/*
 * Compiles the NIR of src/shader for Direct3D's stages. The code depends on the formats and the
 * sampler states that are bound to the shader, and on no other state.
 */

#pragma once

#include "compiler/shader_info.h"
#include "util/bitset.h"

#include "jit/module.h"

struct nir_shader;

/* Slots and registers are masks. */
struct jit_shader_info {
   gl_shader_stage stage;
   size_t instructions;

   uint32_t constants, indexed_constants;
   uint32_t constants_B[JIT_CONSTANT_SLOTS]; /* what it reads without a check */
   BITSET_DECLARE(views, PIPE_MAX_SHADER_SAMPLER_VIEWS);
   BITSET_DECLARE(typed_views, PIPE_MAX_SHADER_SAMPLER_VIEWS);
   uint64_t images, typed_images;
   uint32_t samplers;
   unsigned view_count, image_count, sampler_count, sample_instructions;

   /* Generic registers; but a vertex shader's inputs are elements, and a pixel shader's outputs
    * colours. */
   uint32_t inputs, outputs;
   bool pauses, writes_memory;
   bool ordered; /* its atomics must take effect in a fixed order */

   /* Before the rasterizer. */
   int first_output; /* enum jit_vertex_register */
   bool writes_position, writes_clip_position;
   bool writes_layer, writes_viewport, writes_primitive, writes_point_size;
   unsigned clip_distances, cull_distances, rasterized_stream;
   unsigned output_vertices; /* a geometry shader's most, or a hull shader's control points */
   unsigned input_vertices, instances, streams;
   enum mesa_prim output_primitive;
   enum tess_primitive_mode domain;
   enum gl_tess_spacing spacing;
   bool counterclockwise, makes_points;

   /* Pixels. */
   uint32_t flat_inputs, linear_inputs; /* the second have no perspective */
   bool writes_depth, writes_stencil, writes_coverage, discards, tests_early;

   unsigned group_size[3], shared_B;

   /* For strict mode. */
   bool has_probes, has_ordered_views, has_global_fence;
   uint8_t input_components[JIT_REGISTERS]; /* a mask of those that it reads */
};

struct jit_shader {
   struct jit_shader_info info;
   void *nir;
   size_t nir_B;
   uint8_t hash[SHA1_DIGEST_LENGTH];
};

/* A key has one for each view that the shader uses, then each image, then each sampler. */
union jit_slot_key {
   struct lp_static_texture_state view;
   struct lp_static_sampler_state sampler;
};

#define JIT_MAX_SLOT_KEYS \
   (PIPE_MAX_SHADER_SAMPLER_VIEWS + PIPE_MAX_SHADER_IMAGES + PIPE_MAX_SAMPLERS)

static inline size_t
jit_shader_key_B(const struct jit_shader_info *info)
{
   return (info->view_count + info->image_count + info->sampler_count) * sizeof(union jit_slot_key);
}

/* Changes the NIR, and keeps nothing of it. Fails only for lack of memory. */
bool jit_shader_init(struct jit_shader *shader, struct nir_shader *nir);
void jit_shader_fini(struct jit_shader *shader);

/* The shader and the key must outlive the code. */
bool jit_variant_init(struct jit_code *code, struct disk_cache *cache,
                      const struct jit_shader *shader, const union jit_slot_key *key);

/* Where a variable of a vertex lies, from its position. */
int jit_vertex_offset_B(unsigned location);

extern const struct nir_shader_compiler_options jit_nir_options;
