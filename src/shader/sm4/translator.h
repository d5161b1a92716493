/* SPDX-License-Identifier: MIT */

/* The state of one translation to NIR. Every value is a vec4 of untyped 32-bit components. */

#pragma once

#include "shader/backend.h"
#include "shader/probe.h"
#include "shader/sm4/program.h"

/* An open block of control flow, or a routine. */
struct sm4_block {
   enum sm4_opcode kind; /* if, loop, switch, or label for a routine */
   nir_loop *loop;

   /* A switch compares the selector; once a case has matched, it falls through. */
   nir_def *selector;
   nir_variable *matched;

   /* Set by a continue or a return that must first break out of inner loops. */
   nir_variable *leaving;

   /* Which such jumps, to blocks further out, pass through this one. */
   bool passes_continue, passes_return;
};

/* Where eval_* takes a pixel shader's input. */
struct sm4_evaluation {
   nir_intrinsic_op op;
   nir_def *argument;
};

/* Only in strict mode. */
struct sm4_strict {
   /* The twins of the translator's variables of these names. */
   nir_variable *outputs[SHADER_REGISTERS], *patch_constants[SHADER_REGISTERS];
   nir_variable *pixel_results[SM4_FILE_COUNT];

   uint32_t constants[SHADER_CONSTANT_BUFFERS]; /* how many are declared, or 0 */
   uint8_t colors[SHADER_REGISTERS];            /* masks of the components that are declared */
   uint32_t line, lines[];                      /* by the position of the token after each */
};

struct sm4_translator {
   nir_builder *b;
   const struct shader *shader;
   const struct shader_key *key;
   struct error *error;

   /* Local variables, made at first use. Outputs are copied out when they are complete. */
   nir_variable **temps, **indexable_temps;
   nir_variable *outputs[SHADER_REGISTERS], *patch_constants[SHADER_REGISTERS];
   nir_variable *pixel_results[SM4_FILE_COUNT];

   const struct sm4_phase *phase;
   nir_def *phase_instance; /* the number of a fork, a join or a control point */

   struct sm4_block blocks[SM4_MAX_NESTING + 1];
   unsigned depth;

   /* The instruction being translated. */
   const struct sm4_instruction *instruction;
   const struct sm4_evaluation *evaluation;

   struct sm4_strict *strict;
};

/* registers.c */
nir_variable *sm4_local(struct sm4_translator *t, nir_variable **variable);
nir_def *sm4_index_value(struct sm4_translator *t, const struct sm4_index *index);
nir_def *sm4_swizzle(struct sm4_translator *t, nir_def *value, const struct sm4_operand *operand);

/* Operands are numbered from the destination on. Doubles are vectors of two. */
nir_def *sm4_source(struct sm4_translator *t, unsigned operand);
nir_def *sm4_scalar(struct sm4_translator *t, unsigned operand);

/* Saturates, and repeats a scalar in every component. */
void sm4_store(struct sm4_translator *t, unsigned operand, nir_def *value);

/* inputs.c and outputs.c */
nir_variable *sm4_varying(struct sm4_translator *t, nir_variable_mode mode, unsigned location,
                          const struct glsl_type *type);
nir_def *sm4_load_input(struct sm4_translator *t, enum sm4_file file, nir_def *vertex,
                        unsigned number);
nir_def *sm4_load_system_register(struct sm4_translator *t, enum sm4_file file);
nir_def *sm4_load_pixel_position(struct sm4_translator *t, enum sm4_interpolation interpolation);
void sm4_write_vertex(struct sm4_translator *t, unsigned stream);
void sm4_write_pixel(struct sm4_translator *t);
void sm4_write_control_point(struct sm4_translator *t);
void sm4_write_patch_constants(struct sm4_translator *t);

/* Each returns false if the instruction is not of its kind. */
bool sm4_translate_arithmetic(struct sm4_translator *t);
bool sm4_translate_texture(struct sm4_translator *t);
bool sm4_translate_memory(struct sm4_translator *t);

/* texture.c */
struct sm4_geometry {
   enum glsl_sampler_dim dim;
   uint8_t axes;
   bool is_array;
};

struct sm4_geometry sm4_geometry_of(enum shader_dimension dimension);

/* Of the first level, for a t# or u#. An array's length follows the sides. */
nir_def *sm4_resource_size(struct sm4_translator *t, const struct sm4_operand *operand);

/*
 * A status is 0 if all that was read is mapped, and otherwise 1.0, which neither saturation nor the
 * OR of several changes (§5.9.4.6). The last component of a sparse result in NIR is the same.
 */
bool sm4_wants_status(const struct sm4_translator *t);

/* Stores what was read from a resource, and the status, which may be NULL for 0. */
void sm4_store_read(struct sm4_translator *t, nir_def *value, nir_def *status,
                    const struct sm4_operand *resource);

/* The status of reading one element of a t# that is a buffer. */
nir_def *sm4_element_status(struct sm4_translator *t, const struct sm4_operand *view,
                            nir_def *index);

/* strict.c. The caller frees what the first makes. The last two may be called without it. */
bool sm4_strict_begin(struct sm4_translator *t);
void sm4_strict_instruction(struct sm4_translator *t, const struct cursor *rest);
void sm4_strict_indices(struct sm4_translator *t, const struct sm4_operand *operand);
nir_def *sm4_strict_line(const struct sm4_translator *t);
void sm4_strict_outputs(struct sm4_translator *t, unsigned stream);
void sm4_strict_patch_constants(struct sm4_translator *t);

/* flow.c */
bool sm4_translate_routine(struct sm4_translator *t, const struct sm4_routine *routine);
