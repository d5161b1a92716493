/* SPDX-License-Identifier: MIT */

/* What a draw's checks need to know of a shader of model 4 or 5, in the runtime or in a trace. */

#pragma once

#include "shader/sm4/signature.h"
#include "shader/sm4/tokens.h"

#define LAYER_TARGETS 8
#define LAYER_STREAMS 4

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
   bool has_counter, is_read_in_branch, is_read_outside;
   uint32_t stride_B;
};

/* A shader that branches between several kinds of material leaves the others' slots empty. */
static inline bool
layer_may_be_empty(const struct layer_slot *view)
{
   return view->is_read_in_branch && !view->is_read_outside;
}

struct layer_signature {
   const struct signature_element *elements; /* NULL if the container has none */
   unsigned count;
};

/* The serials of a few producers whose outputs are known to suit a shader's inputs. */
#define LAYER_LINKS 4

struct layer_shader {
   uint16_t constants, samplers, comparing_samplers; /* masks */
   uint32_t constant_vectors[SHADER_CONSTANT_BUFFERS];
   struct layer_slot views[SHADER_VIEWS], uavs[SHADER_UAVS];
   unsigned view_count, uav_count, interfaces;

   /* The values of the declarations. */
   unsigned input_primitive, input_points, output_points, domain, output_primitive;

   bool needs_layout, writes_position, writes_depth, runs_per_sample;
   uint8_t targets, target_types[LAYER_TARGETS]; /* a mask, and enum signature_type */

   uint32_t stream_strides_B[LAYER_STREAMS]; /* 0 for a slot that it does not write */
   uint32_t rasterized_stream;

   _Atomic uint64_t links[LAYER_LINKS];
   struct layer_signature signatures[SIGNATURE_KINDS];
   struct signature_element elements[];
};

/* Adds what the tokens say to zeroed facts, as far as they can be decoded. */
void layer_read_code(struct layer_shader *facts, const uint32_t *tokens, size_t count);

/* The enum sm4_primitive that a topology gives, or 0 if it is none. */
unsigned layer_primitive_of(uint32_t topology);

/* The enum sm4_return_type of a format, by its name. */
uint8_t layer_type_of(const char *format);

/* "floats", "unsigned integers" or "signed integers", at one address each. */
const char *layer_numbers(unsigned return_type);

/* By enum shader_dimension. */
extern const char *const layer_dimension_names[];
