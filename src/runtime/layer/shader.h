/* SPDX-License-Identifier: MIT */

/* What a draw needs to know of shaders and input layouts, found when they are created. */

#pragma once

#include "runtime/layer/check.h"

#include "shader/sm4/tokens.h"

enum layer_use {
   LAYER_USE_SAMPLE = 1 << 0,
   LAYER_USE_COMPARE = 1 << 1,
   LAYER_USE_GATHER_COMPARE = 1 << 2,
   LAYER_USE_TYPED_LOAD = 1 << 3,
   LAYER_USE_COUNTER = 1 << 4,

   LAYER_USE_ADD = 1 << 6,
   LAYER_USE_BITWISE = 1 << 7,
   LAYER_USE_COMPARE_STORE = 1 << 8,
   LAYER_USE_EXCHANGE = 1 << 9,
   LAYER_USE_SIGNED_BOUND = 1 << 10,
   LAYER_USE_UNSIGNED_BOUND = 1 << 11,
};

/* A t# or a u#. */
struct layer_slot {
   uint8_t number, dimension, type, samples; /* enum shader_dimension and sm4_return_type */
   uint16_t uses;
   bool has_counter;
   uint32_t stride_B;
};

struct layer_signature {
   const struct signature_element *elements; /* NULL if the container has none */
   unsigned count;
};

/* The serials of a few producers whose outputs are known to suit a shader's inputs. */
#define LAYER_LINKS 4

struct layer_shader {
   uint16_t constants, samplers, comparing_samplers; /* masks */
   uint32_t constant_vectors[D3D11_CONSTANT_SLOTS];
   struct layer_slot views[D3D11_VIEW_SLOTS], uavs[D3D11_UAV_SLOTS];
   unsigned view_count, uav_count, interfaces;

   /* The values of the declarations. */
   unsigned input_primitive, input_points, output_points, domain, output_primitive;

   bool needs_layout, writes_position, writes_depth, runs_per_sample;
   uint8_t targets, target_types[D3D11_TARGET_SLOTS]; /* a mask, and enum signature_type */

   UINT stream_strides_B[D3D11_STREAM_SLOTS]; /* 0 for a slot that it does not write */
   UINT rasterized_stream;

   _Atomic uint64_t links[LAYER_LINKS];
   struct layer_signature signatures[SIGNATURE_KINDS];
   struct signature_element elements[];
};

struct layer_vertex_slot {
   UINT number, end_B, alignment_B, step;
   bool is_instanced;
};

struct layer_layout {
   struct layer_vertex_slot slots[D3D11_VERTEX_SLOTS]; /* those that feed a register */
   unsigned slot_count;
   struct layer_signature outputs;
   struct signature_element elements[];
};

/* The enum sm4_primitive that a topology gives, or 0 if it is none. */
unsigned layer_primitive_of(D3D11_PRIMITIVE_TOPOLOGY topology);

/* An input that the pipeline makes up, if nothing feeds it. */
bool layer_is_generated(const struct signature_element *input, enum d3d11_stage stage);

/* The parts of the check of a draw or a dispatch. */
void layer_check_slots(struct d3d11_context *context, enum d3d11_stage stage);
void layer_check_stages(struct d3d11_context *context);
void layer_check_mapped(const struct d3d11_context *context, bool is_dispatch);

/* The shader is the last before the rasterizer. */
void layer_check_outputs(struct d3d11_context *context, const struct d3d11_shader *last);
