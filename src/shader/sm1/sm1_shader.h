/* SPDX-License-Identifier: MIT */

/* A validated shader. Whatever reads one may rely on its nesting, labels and declarations. */

#pragma once

#include "shader/sm1/sm1.h"
#include "shader/sm1/sm1_code.h"

#define SM1_MAX_INSTRUCTIONS 32768 /* Also with every call replaced by its subroutine. */
#define SM1_MAX_NESTING      64    /* Of branches, loops and calls together. */
#define SM1_MAX_LOOP_NESTING 4

/* Two vectors of SM1_BUFFER_DEFINITIONS. */
struct sm1_definition {
   uint32_t value[4];
   uint32_t defined[4];
};

/* Up to the last register of a file that has one. */
struct sm1_definitions {
   struct sm1_definition *entries;
   unsigned count;
};

struct sm1_shader {
   struct sm1_info info;
   const struct sm1_version *version;

   /* Without comments. The last is the end token. */
   struct sm1_instruction *instructions;
   unsigned instruction_count;

   unsigned *labels; /* The first instruction of each subroutine, or 0. */
   unsigned label_count;

   /* A definition holds for the whole shader, wherever it stands. */
   struct sm1_definitions floats, integers, booleans;
};

/* NULL for a register that the program sets. */
static inline const struct sm1_definition *
sm1_find_definition(const struct sm1_definitions *file, unsigned index)
{
   return index < file->count && file->entries[index].defined[0] ? &file->entries[index] : NULL;
}

/* Checks the nesting of flow control and finds the labels. */
bool sm1_validate_flow(struct sm1_shader *shader, struct error *error);

/* What a declared or, before model 3, a fixed register of a pixel shader stands for. */
uint8_t sm1_input_semantic(const struct sm1_shader *shader, const struct sm1_instruction *dcl);
