/* SPDX-License-Identifier: MIT */

/* Buffers, UAVs and shared memory (§22.4.1, §22.4.8 to §22.4.13, §22.17.8 to §22.17.28). */

#include "reference/shader/program.h"

struct memory
reference_memory(struct thread *thread, const struct operand *operand)
{
   const struct program *program = thread->program;
   const struct reference_stage *stage = thread->batch->stage;
   uint32_t slot = reference_index(thread, operand, 0);

   /* §7.11.2: a slot that does not exist is empty. */
   if (operand->file == FILE_RESOURCE && slot < 128)
      return (struct memory){program->resources[slot], stage->resources[slot]};
   if (operand->file == FILE_UNORDERED && slot < 64)
      return (struct memory){program->unordered[slot], {.surface = stage->unordered[slot]}};
   if (operand->file == FILE_SHARED && slot < program->shared_count)
      return (struct memory){program->shared[slot], {.surface = &thread->shared[slot]}, true};
   return (struct memory){0};
}

static unsigned
address_size(enum dimension dimension)
{
   return dimension == DIMENSION_BUFFER || dimension == DIMENSION_1D || dimension == DIMENSION_RAW
             ? 1
          : dimension == DIMENSION_3D || dimension == DIMENSION_2D_ARRAY ||
                dimension == DIMENSION_2D_MS_ARRAY
             ? 3
             : 2;
}

void
reference_read_address(struct thread *thread, const struct memory *memory,
                       const struct operand *operand, uint32_t address[3])
{
   struct reference_word words[4];

   reference_read(thread, operand, TYPE_INTEGER, words);
   for (unsigned i = 0; i < 3; i++)
      address[i] =
         i < address_size(memory->declaration.dimension) ? reference_decide(thread, words[i]) : 0;
}

static struct reference_word *
typed_cells(const struct memory *memory, const uint32_t address[3], unsigned sample)
{
   const struct reference_surface *surface = memory->view.surface;
   bool rows_are_layers = memory->declaration.dimension == DIMENSION_1D_ARRAY;
   uint32_t y = rows_are_layers ? 0 : address[1], layer = address[rows_are_layers ? 1 : 2];

   if (!surface || address[0] >= surface->width || y >= surface->height || layer >= surface->layers)
      return NULL;
   return reference_surface_at(surface, address[0], y, layer, sample);
}

/* §22.4.6, §22.4.7: outside there are zeros, but a missing channel keeps its default. */
bool
reference_load_typed(const struct memory *memory, const uint32_t address[3], uint32_t sample,
                     struct reference_word value[4])
{
   const struct reference_surface *surface = memory->view.surface;
   const struct reference_word zeros[4] = {0};

   for (unsigned c = 0; c < 4; c++)
      value[c] = surface ? reference_any(0) : zeros[c];
   if (!surface || sample >= surface->samples)
      return true;

   const struct reference_word *cells = typed_cells(memory, address, sample);
   reference_load(surface->format, surface->srgb, cells ? cells : zeros, value);
   return !reference_surface_is_hole(surface, cells);
}

/* One word of a raw or structured buffer, or NULL outside it. §7.13 says what else is undefined. */
static struct reference_word *
word_at(const struct memory *memory, const uint32_t address[2], unsigned component, bool *undefined)
{
   const struct reference_surface *surface = memory->view.surface;
   bool structured = memory->declaration.dimension == DIMENSION_STRUCTURED;
   uint64_t offset_B = (uint64_t)address[structured] + 4 * component;
   uint64_t at_B =
      offset_B + (structured ? (uint64_t)address[0] * memory->declaration.stride_B : 0);
   bool inside = surface && at_B / 4 < surface->width;

   *undefined |= offset_B % 4 || (structured && offset_B >= memory->declaration.stride_B) ||
                 (memory->shared && !inside);

   /* Nothing says whether the components of the last address wrap around to the first. */
   *undefined |= offset_B > UINT32_MAX;
   return inside ? reference_surface_at(surface, at_B / 4, 0, 0, 0) : NULL;
}

/* §16.13: helpers and discarded pixels change nothing. */
static enum reference_truth
has_effect(const struct thread *thread)
{
   return reference_both(thread->invocation->active, reference_not(thread->invocation->discarded));
}

static void
spoil(struct thread *thread, const struct memory *memory)
{
   if (has_effect(thread) != REFERENCE_NO)
      reference_surface_forget(memory->view.surface);
   for (unsigned i = 0; i < thread->program->shared_count && memory->shared; i++)
      reference_surface_forget(&thread->shared[i]);
}

/* A structure's index and the offset in it are operands of their own, from the second on. */
static void
read_untyped_address(struct thread *thread, const struct instruction *instruction,
                     uint32_t address[2])
{
   for (unsigned i = 0; i < 2 && i + 2 < instruction->operand_count; i++)
      address[i] =
         reference_decide(thread, read_scalar(thread, instruction->operands[i + 1], TYPE_INTEGER));
}

static void
load_untyped(struct thread *thread, const struct instruction *instruction)
{
   const struct operand *source = instruction->operands[instruction->operand_count - 1];
   struct memory memory = reference_memory(thread, source);
   struct reference_word value[4] = {0};
   uint32_t address[2] = {0};
   enum reference_truth words_mapped[4], mapped = REFERENCE_YES;

   read_untyped_address(thread, instruction, address);
   for (unsigned c = 0; c < 4; c++) {
      bool undefined = false;
      const struct reference_word *word = word_at(&memory, address, c, &undefined);
      value[c] = undefined ? reference_any(0) : word ? *word : reference_exact(0);

      const bool is_hole = reference_surface_is_hole(memory.view.surface, word);
      words_mapped[c] = reference_truth_of(undefined || !is_hole, undefined || is_hole);
   }

   if (memory.view.surface && source->file == FILE_RESOURCE)
      reference_report(
         thread->batch->observer,
         &(struct reference_step){
            REFERENCE_STEP_LOAD,
            thread->batch->stage->shader,
            thread->invocation,
            .load = {memory.view.surface, (uint32_t[3]){address[0], address[1]}, 0, value},
         });

   /* Only the words that are used are read (§22.4.10). */
   for (unsigned c = 0; c < 4; c++) {
      if (instruction->operands[0]->mask >> c & 1)
         mapped = reference_both(mapped, words_mapped[source->swizzle[c]]);
   }
   reference_write_read(thread, instruction, source, value, mapped);
}

static void
store_untyped(struct thread *thread, const struct instruction *instruction)
{
   struct memory memory = reference_memory(thread, instruction->operands[0]);
   struct reference_word value[4];
   uint32_t address[2] = {0};
   bool undefined = false;

   read_untyped_address(thread, instruction, address);
   reference_read(thread, instruction->operands[instruction->operand_count - 1], TYPE_FLOAT, value);
   for (unsigned c = 0; c < 4 && instruction->operands[0]->mask >> c & 1; c++) {
      struct reference_word *word = word_at(&memory, address, c, &undefined);
      if (word)
         *word = reference_select(has_effect(thread), value[c], *word);
   }
   if (undefined)
      spoil(thread, &memory);
}

static void
load_typed(struct thread *thread, const struct instruction *instruction)
{
   struct memory memory = reference_memory(thread, instruction->operands[2]);
   struct reference_word value[4];
   uint32_t address[3];

   reference_read_address(thread, &memory, instruction->operands[1], address);

   const bool mapped = reference_load_typed(&memory, address, 0, value);
   reference_write_read(thread, instruction, instruction->operands[2], value,
                        reference_truth_of(mapped, !mapped));
}

static void
store_typed(struct thread *thread, const struct instruction *instruction)
{
   struct memory memory = reference_memory(thread, instruction->operands[0]);
   const struct reference_surface *surface = memory.view.surface;
   struct reference_word value[4];
   uint32_t address[3];

   reference_read_address(thread, &memory, instruction->operands[1], address);
   reference_read(thread, instruction->operands[2], TYPE_FLOAT, value);

   struct reference_word *cells = typed_cells(&memory, address, 0);
   for (unsigned c = 0; c < 4 && cells; c++)
      cells[c] =
         reference_select(has_effect(thread),
                          reference_store(surface->format, surface->srgb, c, value[c]), cells[c]);
}

static struct reference_word
atomic_result(enum opcode opcode, struct reference_word old,
              const struct reference_word operands[2])
{
   static const uint8_t operations[OPCODE_COUNT] = {
      [OP_ATOMIC_AND] = OP_AND,   [OP_IMM_AND] = OP_AND,      [OP_ATOMIC_OR] = OP_OR,
      [OP_IMM_OR] = OP_OR,        [OP_ATOMIC_XOR] = OP_XOR,   [OP_IMM_XOR] = OP_XOR,
      [OP_ATOMIC_IADD] = OP_IADD, [OP_IMM_IADD] = OP_IADD,    [OP_ATOMIC_IMAX] = OP_IMAX,
      [OP_IMM_IMAX] = OP_IMAX,    [OP_ATOMIC_IMIN] = OP_IMIN, [OP_IMM_IMIN] = OP_IMIN,
      [OP_ATOMIC_UMAX] = OP_UMAX, [OP_IMM_UMAX] = OP_UMAX,    [OP_ATOMIC_UMIN] = OP_UMIN,
      [OP_IMM_UMIN] = OP_UMIN,
   };

   if (opcode == OP_IMM_EXCH)
      return operands[0];
   if (operations[opcode])
      return reference_integer_op(operations[opcode], old, operands[0]);
   return reference_select(reference_is_set(reference_integer_op(OP_IEQ, old, operands[0])),
                           operands[1], old);
}

static void
return_scalar(struct thread *thread, const struct instruction *instruction,
              struct reference_word word)
{
   reference_write(thread, instruction, 0, (struct reference_word[]){word, word, word, word});
}

static void
atomic(struct thread *thread, const struct instruction *instruction)
{
   bool returns = instruction->opcode >= OP_IMM_IADD, undefined = false;
   const struct operand *const *operands = instruction->operands + returns;
   struct memory memory = reference_memory(thread, operands[0]);
   struct reference_word values[2] = {0}, old = reference_any(0);
   uint32_t address[3];

   reference_read_address(thread, &memory, operands[1], address);
   for (unsigned i = 0; i < 2 && returns + 2 + i < instruction->operand_count; i++)
      values[i] = read_scalar(thread, operands[2 + i], TYPE_INTEGER);

   struct reference_word *word = memory.declaration.dimension >= DIMENSION_RAW
                                    ? word_at(&memory, address, 0, &undefined)
                                    : typed_cells(&memory, address, 0);
   if (undefined)
      spoil(thread, &memory);
   if (word && has_effect(thread) == REFERENCE_YES)
      old = *word;
   if (word)
      *word = reference_select(has_effect(thread),
                               atomic_result(instruction->opcode, *word, values), *word);
   if (returns)
      return_scalar(thread, instruction, old);
}

/* §22.17.17, §22.17.18: the count before it goes up, or after it goes down. */
static void
count(struct thread *thread, const struct instruction *instruction)
{
   struct reference_surface *surface =
      reference_memory(thread, instruction->operands[1]).view.surface;
   bool up = instruction->opcode == OP_IMM_ALLOC;
   struct reference_word result = reference_any(0);

   if (surface) {
      struct reference_word moved =
         reference_integer_op(OP_IADD, surface->counter, reference_exact(up ? 1 : ~0u));
      if (has_effect(thread) == REFERENCE_YES)
         result = up ? surface->counter : moved;
      surface->counter = reference_select(has_effect(thread), moved, surface->counter);
   }
   return_scalar(thread, instruction, result);
}

static void
measure(struct thread *thread, const struct instruction *instruction)
{
   struct memory memory = reference_memory(thread, instruction->operands[1]);
   uint32_t size = memory.view.surface ? memory.view.surface->width : 0;

   if (memory.declaration.dimension >= DIMENSION_RAW)
      size = 4 * size / (memory.declaration.stride_B ? memory.declaration.stride_B : 1);
   return_scalar(thread, instruction, reference_exact(size));
}

bool
reference_execute_memory(struct thread *thread, const struct instruction *instruction)
{
   enum opcode opcode = instruction->opcode;
   bool was_lost = thread->invocation->lost, idle = has_effect(thread) == REFERENCE_NO;

   if (opcode == OP_LD_RAW || opcode == OP_LD_STRUCTURED)
      load_untyped(thread, instruction);
   else if (opcode == OP_STORE_RAW || opcode == OP_STORE_STRUCTURED)
      store_untyped(thread, instruction);
   else if (opcode == OP_LD_UAV_TYPED)
      load_typed(thread, instruction);
   else if (opcode == OP_STORE_UAV_TYPED)
      store_typed(thread, instruction);
   else if (opcode == OP_IMM_ALLOC || opcode == OP_IMM_CONSUME)
      count(thread, instruction);
   else if (opcode >= OP_ATOMIC_AND && opcode <= OP_IMM_UMIN)
      atomic(thread, instruction);
   else if (opcode == OP_BUFINFO)
      measure(thread, instruction);
   else
      return false;

   /* Where a helper would have written does not matter, and §16.13 forbids it to pass on a UAV's
    * data. */
   if (idle && opcode != OP_LD_RAW && opcode != OP_LD_STRUCTURED)
      thread->invocation->lost = was_lost;
   return true;
}
