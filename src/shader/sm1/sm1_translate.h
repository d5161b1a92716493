/* SPDX-License-Identifier: MIT */

/* The parts of the translator from shader models 1 to 3 to NIR. */

#pragma once

#include "shader/probe.h"
#include "shader/sm1/sm1_nir.h"
#include "shader/sm1/sm1_shader.h"

struct sm1_translator {
   nir_builder *b;
   const struct sm1_shader *shader;
   enum sm1_model model;
   const uint8_t *textures;

   /*
    * Arrays of float vectors, for addresses and predicates too. Each has a spare element at its end
    * for indices out of range: no file is both read and written by index, so reads of it give 0.
    */
   nir_variable *files[SM1_FILE_COUNT];

   unsigned *lines; /* Of each instruction, in strict mode. */

   const uint8_t *lookups; /* Vertex shaders only. */

   /* Pixel shaders only. */
   struct sm1_raster raster;
   unsigned projected;
   nir_def *pads[4]; /* The dot product that each stage's texm3x*pad left. */
   nir_def *depth;   /* What texdepth or texm3x2depth computed. */
};

/* sm1_registers.c */
void sm1_registers_init(struct sm1_translator *t);
nir_deref_instr *sm1_register(struct sm1_translator *t, enum sm1_file file, unsigned index);
nir_def *sm1_load_register(struct sm1_translator *t, const struct sm1_operand *operand);
nir_def *sm1_swizzle(nir_builder *b, nir_def *value, unsigned swizzle);
nir_def *sm1_load_source(struct sm1_translator *t, const struct sm1_operand *source);
nir_def *sm1_load_condition(struct sm1_translator *t, const struct sm1_operand *source);
nir_def *sm1_load_integers(struct sm1_translator *t, const struct sm1_operand *source);

/* A scalar is broadcast. Channels that a shorter vector lacks are not written. */
void sm1_store_result(struct sm1_translator *t, const struct sm1_instruction *instruction,
                      nir_def *value);

/* These return the instruction's result, or NULL if it has none. */
nir_def *sm1_emit_arithmetic(struct sm1_translator *t, const struct sm1_instruction *instruction);
nir_def *sm1_emit_texture(struct sm1_translator *t, const struct sm1_instruction *instruction);

nir_def *sm1_emit_comparison(struct sm1_translator *t, const struct sm1_instruction *instruction);

/* sm1_strict.c. The others do nothing without the first. They name what later probes are about. */
void sm1_strict_begin(struct sm1_translator *t);
void sm1_strict_instruction(struct sm1_translator *t, const struct sm1_instruction *instruction);
void sm1_strict_last_writer(struct sm1_translator *t, enum sm1_file file, unsigned index);

/* The main function, with every call inlined. */
void sm1_emit_body(struct sm1_translator *t);
