/* SPDX-License-Identifier: MIT */

/*
 * Operands. Where §7.3 and §7.7 leave it undefined, this holds to Weft's choice: a register that
 * was never written, or an index out of range, reads 0, and such an index writes nothing.
 */

#include <string.h>

#include "reference/shader/program.h"

uint32_t
reference_decide(struct thread *thread, struct reference_word word)
{
   thread->invocation->lost |= !reference_is_exact(word);
   return word.ideal;
}

uint32_t
reference_index(struct thread *thread, const struct operand *operand, unsigned dimension)
{
   const struct operand *relative = operand->indices[dimension].relative;
   return operand->indices[dimension].offset +
          (relative ? reference_decide(thread, read_scalar(thread, relative, TYPE_INTEGER)) : 0);
}

/* For the files that can be written. */
static struct reference_word *
storage(struct thread *thread, const struct operand *operand)
{
   const struct program *program = thread->program;
   uint32_t first = reference_index(thread, operand, 0),
            second = reference_index(thread, operand, 1);

   switch (operand->file) {
   case FILE_TEMP:
      return first < program->temp_count ? thread->temps[first] : NULL;
   case FILE_ARRAY:
      return first < MAX_TEMPS && second < program->arrays[first].size
                ? thread->temps[program->arrays[first].start + second]
                : NULL;
   case FILE_OUTPUT:
      return first < REFERENCE_REGISTERS ? thread->outputs->registers[first] : NULL;
   case FILE_DEPTH:
   case FILE_DEPTH_GREATER:
   case FILE_DEPTH_LESS:
      return &thread->invocation->depth;
   case FILE_STENCIL:
      return &thread->invocation->stencil;
   case FILE_MASK:
      return &thread->invocation->mask;
   default:
      return NULL;
   }
}

static void
read_vertex(struct thread *thread, const struct operand *operand,
            const struct reference_vertex *vertices, unsigned count, struct reference_word value[4])
{
   uint32_t vertex = operand->index_count == 2 ? reference_index(thread, operand, 0) : 0;
   uint32_t number = reference_index(thread, operand, operand->index_count == 2);

   if (vertices && vertex < count && number < REFERENCE_REGISTERS)
      memcpy(value, vertices[vertex].registers[number], 4 * sizeof(*value));
}

/* §7.5 */
static void
read_constant(struct reference_buffer buffer, uint32_t number, uint32_t bits[4])
{
   if (buffer.data && number < buffer.size_B / 16)
      memcpy(bits, (const uint8_t *)buffer.data + 16 * number, 16);
}

/* The registers that are always exact. */
static void
read_bits(struct thread *thread, const struct operand *operand, uint32_t bits[4])
{
   const struct reference_invocation *invocation = thread->invocation;
   const struct reference_stage *stage = thread->batch->stage;
   const unsigned *size = thread->program->shader.group_size;
   uint32_t first = reference_index(thread, operand, 0);

   switch (operand->file) {
   case FILE_LITERAL:
   case FILE_DOUBLE_LITERAL:
      memcpy(bits, operand->literal, 16);
      break;
   case FILE_CONSTANTS:
      if (first < 15)
         read_constant(stage->constants[first], reference_index(thread, operand, 1), bits);
      break;
   case FILE_IMMEDIATES:
      read_constant(thread->program->immediates, first, bits);
      break;
   case FILE_THIS:
      if (first < stage->instance_count)
         memcpy(bits, stage->instances[first].data, 16);
      break;
   case FILE_PRIMITIVE_ID:
      bits[0] = invocation->primitive_id;
      break;
   case FILE_GS_INSTANCE:
      bits[0] = invocation->instance_id;
      break;
   case FILE_POINT_ID:
   case FILE_FORK_ID:
   case FILE_JOIN_ID:
      bits[0] = thread->phase_instance;
      break;
   case FILE_FLAT_ID:
      bits[0] = invocation - thread->batch->invocations;
      break;
   case FILE_THREAD_ID:
      for (unsigned c = 0; c < 3; c++)
         bits[c] = invocation->group[c] * size[c] + invocation->thread[c];
      break;
   case FILE_GROUP_ID:
      memcpy(bits, invocation->group, 12);
      break;
   case FILE_ID_IN_GROUP:
      memcpy(bits, invocation->thread, 12);
      break;
   default:
      break;
   }
}

static void
read_register(struct thread *thread, const struct operand *operand, struct reference_word value[4])
{
   const struct reference_invocation *invocation = thread->invocation;
   const struct reference_word *stored;
   uint32_t bits[4] = {0};

   switch (operand->file) {
   case FILE_TEMP:
   case FILE_ARRAY:
      stored = storage(thread, operand);
      if (stored)
         memcpy(value, stored, 4 * sizeof(*value));
      break;
   case FILE_INPUT:
   case FILE_INPUT_POINT:
      read_vertex(thread, operand, invocation->inputs, invocation->input_count, value);
      break;
   case FILE_OUTPUT_POINT:
      read_vertex(thread, operand, invocation->control_points, REFERENCE_CONTROL_POINTS, value);
      break;
   case FILE_PATCH:
      read_vertex(thread, operand, invocation->patch ? invocation->patch : &invocation->outputs, 1,
                  value);
      break;
   case FILE_DOMAIN:
      memcpy(value, invocation->domain, sizeof(invocation->domain));
      break;
   case FILE_COVERAGE:
      value[0] = invocation->coverage;
      break;
   case FILE_INNER_COVERAGE:
      value[0] = invocation->inner_coverage;
      break;
   default:
      read_bits(thread, operand, bits);
      for (unsigned c = 0; c < 4; c++)
         value[c] = reference_exact(bits[c]);
      break;
   }
}

/* §22.18 */
static struct reference_word
modify(struct reference_word word, const struct operand *operand, enum type type, unsigned c)
{
   if (type == TYPE_FLOAT) {
      word = operand->absolute ? reference_abs(word) : word;
      return operand->negate ? reference_negate(word) : word;
   }
   if (type == TYPE_DOUBLE && (c % 2 == 0 || (word.nan && word.low == word.high)))
      return word;

   uint32_t sign = UINT32_C(1) << 31;
   uint32_t bits = type == TYPE_INTEGER
                      ? -word.ideal
                      : (word.ideal & ~(operand->absolute * sign)) ^ operand->negate * sign;
   return reference_is_exact(word) ? reference_exact(bits) : reference_any(bits);
}

void
reference_read(struct thread *thread, const struct operand *operand, enum type type,
               struct reference_word value[4])
{
   struct reference_word whole[4] = {0};

   read_register(thread, operand, whole);
   for (unsigned c = 0; c < 4; c++) {
      value[c] = whole[operand->swizzle[c]];
      if (operand->negate || operand->absolute)
         value[c] = modify(value[c], operand, type, c);
   }
}

void
reference_write(struct thread *thread, const struct instruction *instruction, unsigned operand,
                const struct reference_word value[4])
{
   const struct operand *destination = instruction->operands[operand];
   struct reference_word *stored = storage(thread, destination), written[4] = {0};
   bool scalar = destination->file > FILE_ARRAY;
   unsigned mask = !stored ? 0 : scalar ? 1 : destination->mask;
   enum opcode opcode = instruction->opcode;

   /* Doubles are saturated before they are taken apart. */
   bool clamps = saturates(instruction) &&
                 !(opcode >= OP_DADD && opcode <= OP_FTOD && opcode != OP_DTOF) && opcode < OP_DDIV;

   for (unsigned c = 0; c < 4; c++) {
      if (mask >> c & 1)
         stored[c] = written[c] = clamps ? reference_saturate(value[c]) : value[c];
   }
   if (thread->batch->observer)
      reference_report(
         thread->batch->observer,
         &(struct reference_step){
            REFERENCE_STEP_INSTRUCTION,
            &thread->program->shader,
            thread->invocation,
            .instruction = {instruction - thread->program->instructions, mask, written},
         });
}

void
reference_write_swizzled(struct thread *thread, const struct instruction *instruction,
                         const struct operand *resource, const struct reference_word value[4])
{
   const uint8_t *swizzle = resource->swizzle;
   reference_write(thread, instruction, 0,
                   (struct reference_word[]){value[swizzle[0]], value[swizzle[1]],
                                             value[swizzle[2]], value[swizzle[3]]});
}

/* A status is opaque, but the compiler joins several by OR (§5.9.4.6). */
void
reference_write_read(struct thread *thread, const struct instruction *instruction,
                     const struct operand *resource, const struct reference_word value[4],
                     enum reference_truth mapped)
{
   const struct reference_word status =
      reference_select(mapped, reference_exact(0), reference_exact(1));

   reference_write_swizzled(thread, instruction, resource, value);
   if (instruction->status) {
      reference_write(thread,
                      &(struct instruction){instruction->opcode, .operands = {instruction->status}},
                      0, (struct reference_word[]){status, status, status, status});
   }
}
