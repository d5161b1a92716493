/* SPDX-License-Identifier: MIT */

/* A decoded shader of model 4 or 5, and a thread that runs it (chapter 22). */

#pragma once

#include "reference/pipeline.h"
#include "reference/shader/opcodes.h"

/* §7.3, §7.12 */
#define MAX_TEMPS      4096
#define MAX_CALL_DEPTH 32

#define MAX_SHARED_BLOCKS 8192

struct operand {
   enum file file;
   uint8_t mask, swizzle[4];
   bool negate, absolute;
   unsigned index_count;
   struct {
      uint32_t offset;
      const struct operand *relative; /* may be NULL */
   } indices[3];
   uint32_t literal[4];
};

struct instruction {
   enum opcode opcode;
   uint32_t token;
   const uint32_t *body; /* the tokens after the operands */
   unsigned body_size;
   const struct operand *operands[8];
   unsigned operand_count;
   int offsets[3];

   /* One with feedback is decoded as the plain one, and these. Either may be NULL. */
   const struct operand *status, *clamp;

   /*
    * An if leads to its else or end, an else or a switch or a loop to its end, the end of a loop
    * and a continue to the loop, and a break to the loop or switch.
    */
   unsigned link;
};

struct memory_declaration {
   enum dimension dimension;
   uint32_t stride_B;
   uint32_t size_B; /* of shared memory */
};

struct program {
   struct reference_shader shader;
   uint32_t *tokens;
   struct instruction *instructions;
   struct operand *operands;
   unsigned instruction_count, operand_count;

   /* The arrays follow the r# registers. */
   unsigned temp_count, storage_count;
   struct {
      unsigned start, size;
   } arrays[MAX_TEMPS];

   struct reference_buffer immediates;
   struct memory_declaration resources[128], unordered[64], shared[MAX_SHARED_BLOCKS];
   unsigned shared_count, output_points;
};

struct thread {
   const struct program *program;
   struct reference_batch *batch;
   struct reference_invocation *invocation;
   struct reference_vertex *outputs;
   struct reference_word (*temps)[4];
   struct reference_surface *shared;
   uint32_t phase_instance;

   /* The calls under way, and last the next instruction. */
   unsigned places[MAX_CALL_DEPTH + 1], depth;
   uint64_t steps;
   unsigned emitted;
   bool waiting, done;

   /* For an instruction that takes derivatives: its first source in each pixel of the quad. */
   struct reference_word quad[4][4];
};

/* What a source's modifiers take it for (§22.18). */
enum type {
   TYPE_FLOAT,
   TYPE_INTEGER,
   TYPE_DOUBLE,
};

void reference_read(struct thread *thread, const struct operand *operand, enum type type,
                    struct reference_word value[4]);

/* Applies the mask, and saturation if the instruction asks for it. */
void reference_write(struct thread *thread, const struct instruction *instruction, unsigned operand,
                     const struct reference_word value[4]);

/* These two give the ideal value, and if there could be others, the invocation is lost. */
uint32_t reference_decide(struct thread *thread, struct reference_word word);
uint32_t reference_index(struct thread *thread, const struct operand *operand, unsigned dimension);

static inline struct reference_word
read_scalar(struct thread *thread, const struct operand *operand, enum type type)
{
   struct reference_word value[4];
   reference_read(thread, operand, type, value);
   return value[0];
}

static inline bool
saturates(const struct instruction *instruction)
{
   return instruction->token >> 13 & 1;
}

/* Each returns false for an instruction that is not of its kind. */
bool reference_execute_float(struct thread *thread, const struct instruction *instruction);
bool reference_execute_integer(struct thread *thread, const struct instruction *instruction);
bool reference_execute_double(struct thread *thread, const struct instruction *instruction);
bool reference_execute_texture(struct thread *thread, const struct instruction *instruction);
bool reference_execute_memory(struct thread *thread, const struct instruction *instruction);

/* For an instruction with two sources and one result. */
struct reference_word reference_integer_op(enum opcode opcode, struct reference_word a,
                                           struct reference_word b);

/* §22.5.2 to §22.5.5: of one component of the thread's quad. */
struct reference_word reference_derivative(const struct thread *thread, unsigned component,
                                           bool vertical, bool fine);

/* What a t#, u# or g# names. */
struct memory {
   struct memory_declaration declaration;
   struct reference_view view;
   bool shared;
};

struct memory reference_memory(struct thread *thread, const struct operand *operand);

/* The components that the memory's dimension has, and zeros for the rest. */
void reference_read_address(struct thread *thread, const struct memory *memory,
                            const struct operand *operand, uint32_t address[3]);

/* Returns whether it is mapped, as all that is outside or not tiled is. */
bool reference_load_typed(const struct memory *memory, const uint32_t address[3], uint32_t sample,
                          struct reference_word value[4]);

/* Writes what was read from a resource through the resource's swizzle. */
void reference_write_swizzled(struct thread *thread, const struct instruction *instruction,
                              const struct operand *resource, const struct reference_word value[4]);

/* The same, and the status if the instruction has one (§5.9.4.5.2). */
void reference_write_read(struct thread *thread, const struct instruction *instruction,
                          const struct operand *resource, const struct reference_word value[4],
                          enum reference_truth mapped);

bool reference_takes_derivatives(enum opcode opcode);
bool reference_run_program(const struct reference_shader *shader, struct reference_batch *batch);
