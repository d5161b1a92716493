/* SPDX-License-Identifier: MIT */

/* A validated shader: its tokens, and what its declarations said. */

#pragma once

#include "shader/sm4/instruction.h"
#include "shader/text.h"

#define SM4_MAX_TEMPS               4096 /* of r#, and again of all x# together */
#define SM4_MAX_IMMEDIATE_CONSTANTS 4096
#define SM4_MAX_SHARED_BYTES        32768
#define SM4_MAX_STREAMS             4
#define SM4_MAX_DISTANCES           8
#define SM4_MAX_CONTROL_POINTS      32
#define SM4_MAX_PHASES              256
#define SM4_MAX_ROUTINES            4096 /* each of labels, function bodies and function tables */

/* Blocks and calls together. Direct3D allows 64 blocks. */
#define SM4_MAX_NESTING 72

/* With every call replaced by its subroutine. NIR's time grows with the square of the branches. */
#define SM4_MAX_INSTRUCTIONS 131072
#define SM4_MAX_BRANCHES     8192

/* A file of input or output registers. */
struct sm4_registers {
   uint32_t declared;
   uint8_t system_values[SHADER_REGISTERS][4];
   uint8_t interpolation[SHADER_REGISTERS];
};

/* A t#, u# or g#. */
struct sm4_resource {
   uint8_t dimension, return_type;
   uint32_t stride_bytes;
   uint32_t shared_offset_bytes, shared_size_bytes;
};

/* The main program, a hull shader's phase, or a subroutine. It runs until the next one starts. */
struct sm4_routine {
   uint32_t start; /* a token's position, or 0 if there is no such routine */
   uint32_t instructions, branches;
   uint8_t nesting;
   bool measuring, measured, returns_early;
};

struct sm4_phase {
   enum sm4_opcode kind; /* SM4_OP_HS_DECLS for the main program of any stage */
   unsigned instances;
   struct sm4_routine routine;
};

/* Some tokens of a declaration. */
struct sm4_list {
   const uint32_t *items;
   uint32_t count;
};

struct sm4_interface {
   struct sm4_list tables;
   uint32_t end; /* the slot after its array */
};

/* A growing array, whose new elements are zero. */
#define SM4_ARRAY(type) \
   struct {             \
      type *items;      \
      uint32_t count;   \
   }

struct shader {
   struct shader_summary info;
   struct shader_code code;

   uint32_t global_flags;
   bool has_ordered_views;
   uint64_t declared_files; /* a mask of enum sm4_file */
   unsigned temps, indexable_vectors, shared_bytes;
   SM4_ARRAY(uint32_t) indexable_temps; /* their lengths */

   struct sm4_registers inputs, outputs[SM4_MAX_STREAMS], patch_constants;
   struct sm4_resource views[SHADER_VIEWS], uavs[SHADER_UAVS];
   SM4_ARRAY(struct sm4_resource) shared;

   unsigned input_primitive, output_topology, max_output_vertices, gs_instances, streams, domain;
   unsigned declaring_stream;

   SM4_ARRAY(struct sm4_phase) phases;
   SM4_ARRAY(struct sm4_routine) labels, bodies;
   SM4_ARRAY(struct sm4_list) tables;
   struct sm4_interface interfaces[SHADER_INTERFACES];
};

static inline struct cursor
sm4_routine_cursor(const struct shader *shader, const struct sm4_routine *routine)
{
   return (struct cursor){shader->code.tokens, routine->start, shader->code.tokens[1], false};
}

static inline bool
sm4_starts_routine(enum sm4_opcode opcode)
{
   return opcode == SM4_OP_LABEL || (opcode >= SM4_OP_HS_DECLS && opcode <= SM4_OP_HS_JOIN_PHASE);
}

static inline bool
sm4_routine_continues(const struct cursor *cursor)
{
   return cursor_left(cursor) && !sm4_starts_routine(cursor_peek(cursor) & SM4_OPCODE_MASK);
}

static inline bool
sm4_is_patch_phase(const struct sm4_phase *phase)
{
   return phase->kind == SM4_OP_HS_FORK_PHASE || phase->kind == SM4_OP_HS_JOIN_PHASE;
}

/* The register number of a v#, o# or the like. */
static inline const struct sm4_index *
sm4_last_index(const struct sm4_operand *operand)
{
   return &operand->index[operand->dimensions - 1];
}

/* Records a declaration, a label or the start of a phase. Its code starts at the next token. */
bool sm4_declare(struct shader *shader, const struct sm4_instruction *instruction,
                 size_t next_token, struct error *error);
bool sm4_begin_declarations(struct shader *shader, struct error *error);
bool sm4_finish_declarations(struct shader *shader, struct error *error);

unsigned sm4_count_components(const struct sm4_registers *registers, enum sm4_system_value value);

/* The registers that a file names at this point of the declarations, or NULL for other files. */
struct sm4_registers *sm4_current_registers(struct shader *shader, enum sm4_file file);

/* What the instruction takes a t#, u# or g# to be. The dimension is zero if it is undeclared. */
struct sm4_resource sm4_find_resource(const struct shader *shader,
                                      const struct sm4_instruction *instruction,
                                      const struct sm4_operand *operand);

/* Checks the register type and the number of indices. */
bool sm4_check_shape(const struct shader *shader, const struct sm4_operand *operand,
                     struct error *error);

/* Checks an instruction against the declarations so far. */
bool sm4_check_instruction(struct shader *shader, const struct sm4_instruction *instruction,
                           struct error *error);

/* Checks the blocks and calls of all code that can run, and the limits on them. */
bool sm4_check_flow(struct shader *shader, struct error *error);

/* The subroutine that an l# or fb# names, or that a table has for a call site; or NULL. */
struct sm4_routine *sm4_find_routine(const struct shader *shader, enum sm4_file file, uint32_t id);
struct sm4_routine *sm4_find_method(const struct shader *shader, uint32_t table, uint32_t site);

/* The interface slots that an fcall may reach, from *first to before the result. */
uint32_t sm4_call_slots(const struct shader *shader, const struct sm4_operand *operand,
                        uint32_t *first);
