/* SPDX-License-Identifier: MIT */

/* Model 2 code becomes a listing of model 4, which the assembler then reads. */

#pragma once

#include "shader/buffer.h"
#include "shader/level9/chunk.h"
#include "shader/sm1/sm1_code.h"
#include "shader/sm4/signature.h"

#define LEVEL9_FLOATS      256
#define LEVEL9_SLOTS       16 /* of inputs, samplers, integers and Booleans */
#define LEVEL9_COORDINATES 8
#define LEVEL9_MAX_NESTING 32

/* Model 2's own r# keep their numbers. Its other registers become these. */
enum level9_temp {
   LEVEL9_TEMP_SCRATCH = 32, /* one for each of LEVEL9_SCRATCH_NAMES */
   LEVEL9_TEMP_INPUT = LEVEL9_TEMP_SCRATCH + 16,
   LEVEL9_TEMP_COORDINATE = LEVEL9_TEMP_INPUT + LEVEL9_SLOTS,
   LEVEL9_TEMP_COLOR = LEVEL9_TEMP_COORDINATE + LEVEL9_COORDINATES,
   LEVEL9_TEMP_POSITION = LEVEL9_TEMP_COLOR + 4, /* or depth */
   LEVEL9_TEMP_ADDRESS,
   LEVEL9_TEMP_PREDICATE,
   LEVEL9_TEMP_LOOP, /* one for each loop, from here on */
};

/*
 * In level9_emit(), each of these letters is a register: four sources, the result, a matrix's
 * result, a temporary, an index and aL. Z and O are vectors of zeros and of ones.
 */
#define LEVEL9_SCRATCH_NAMES "ABCDRMTIL"

struct level9_definition {
   bool is_defined;
   uint32_t value[4];
};

/* The register of model 4 that a t# or an oT# stands for. */
struct level9_varying {
   unsigned number, mask;
   const char *swizzle;
};

struct level9_translator {
   const struct sm1_version *version;
   bool is_pixel;
   struct buffer text;
   struct error *error;

   /* The chunk's tables. A loop or a sampler is at its target, and is there if its bit is set. */
   struct level9_constants constants[LEVEL9_FLOATS];
   unsigned constant_count;
   struct level9_loop loops[LEVEL9_SLOTS];
   struct level9_sampler samplers[LEVEL9_SLOTS];
   uint32_t mapped_loops, mapped_samplers;

   /* What the model 4 code declares. */
   uint32_t comparison_samplers;
   struct level9_varying varyings[LEVEL9_COORDINATES];
   unsigned position; /* its register */

   /* What the model 2 code declares and writes. */
   struct level9_definition floats[LEVEL9_FLOATS], integers[LEVEL9_SLOTS], booleans[LEVEL9_SLOTS];
   unsigned defined_floats;
   uint8_t input_registers[LEVEL9_SLOTS], dimensions[LEVEL9_SLOTS];
   uint32_t inputs, coordinates, centroids, colors;
   bool writes_depth, indexes_floats;
   unsigned loop_count;

   /* While the instructions are written. */
   unsigned open_loops[LEVEL9_MAX_NESTING], depth, next_loop;
};

/* Appends lines of model 4. */
void level9_emit(struct level9_translator *t, const char *format, ...)
   __attribute__((format(printf, 2, 3)));

struct level9_letters {
   char text[5];
};

/* The components of a write mask, as in "xz". */
struct level9_letters level9_mask(unsigned mask);

/* Puts a source's value, with its swizzle and modifier, in the register of that letter. */
void level9_load(struct level9_translator *t, char name, const struct sm1_operand *source);

/* Gives R to the destination. */
void level9_store(struct level9_translator *t, const struct sm1_instruction *instruction);

/* The signatures are the container's, one of each kind. */
void level9_begin_main(struct level9_translator *t, const struct signature *signatures);
void level9_end_main(struct level9_translator *t);

/* Anything but a declaration, or the end of the main routine. */
bool level9_emit_instruction(struct level9_translator *t,
                             const struct sm1_instruction *instruction);
