/* SPDX-License-Identifier: MIT */

/* Operands and their modifiers. A predicate holds 0 or 1, and an address a whole float. */

#include <math.h>
#include <string.h>

#include "reference/d3d9/program.h"

struct vector *
reference9_register(struct lane *lane, enum file file, unsigned index)
{
   static const struct {
      uint8_t first, count;
   } files[FILE_COUNT] = {
      [FILE_TEMP] = {0, 32},   [FILE_INPUT] = {32, 16},    [FILE_TEXTURE] = {48, 8},
      [FILE_RASTER] = {56, 3}, [FILE_COLOUR] = {59, 2},    [FILE_OUTPUT] = {61, 16},
      [FILE_TARGET] = {77, 4}, [FILE_DEPTH] = {81, 1},     [FILE_COORDINATE] = {82, 8},
      [FILE_MISC] = {90, 2},   [FILE_PREDICATE] = {92, 1},
   };
   return file < FILE_COUNT && index < files[file].count
             ? &lane->registers[files[file].first + index]
             : NULL;
}

/* "def - vs": a definition outranks what the program has set, wherever it stands. */
void
reference9_constant(const struct machine *machine, enum file file, unsigned index, uint32_t bits[4])
{
   const struct reference_d3d9_stage *stage = machine->constants;
   enum opcode defines = file == FILE_FLOAT ? OP_DEF : file == FILE_INTEGER ? OP_DEFI : OP_DEFB;

   memset(bits, 0, sizeof(uint32_t[4]));
   if (file == FILE_FLOAT && index < REFERENCE_D3D9_FLOATS)
      memcpy(bits, stage->floats[index], sizeof(*stage->floats));
   if (file == FILE_INTEGER)
      memcpy(bits, stage->integers[index % REFERENCE_D3D9_INTEGERS], sizeof(*stage->integers));
   if (file == FILE_BOOLEAN)
      bits[0] = stage->booleans[index % REFERENCE_D3D9_INTEGERS];

   for (unsigned i = 0; i < machine->program->definitions_end; i++) {
      const struct instruction *definition = &machine->program->instructions[i];

      if (definition->opcode == defines && definition->destination.index == index)
         memcpy(bits, definition->literals, sizeof(definition->literals));
   }
}

void
reference9_machine_init(struct machine *machine, const struct reference_d3d9_stage *stage,
                        const struct sampling *sampling)
{
   machine->program = stage->program;
   machine->constants = stage;
   machine->sampling = *sampling;
   machine->lane_count = sampling->batch->count;
   machine->active = (1u << machine->lane_count) - 1;
   machine->row_count = machine->loop_counter = 0;
   memset(machine->lanes, 0, machine->lane_count * sizeof(*machine->lanes));
}

/* "Relative Addressing" */
static unsigned
index_of(struct machine *machine, unsigned lane, const struct operand *operand)
{
   if (!operand->relative)
      return operand->index;
   if (operand->address_file == FILE_LOOP)
      return operand->index + machine->loop_counter;

   struct reference_span address = reference_span_of(
      reference9_register(&machine->lanes[lane], FILE_TEXTURE, 0)->c[operand->address_component]);
   machine->sampling.batch->invocations[lane].lost |= address.nan || address.low != address.high;
   return operand->index + (int)fmin(fmax(address.ideal, -65536), 65536);
}

static struct vector
fetch(struct machine *machine, unsigned lane, enum file file, unsigned index)
{
   const struct reference_d3d9_program *program = machine->program;
   const struct vector *stored = reference9_register(&machine->lanes[lane], file, index);

   if (file == FILE_LOOP)
      return vector_splat(reference_float(machine->loop_counter));
   if (file != FILE_FLOAT && file != FILE_BOOLEAN)
      return stored ? *stored : (struct vector){0};

   uint32_t bits[4];
   float values[4];

   reference9_constant(machine, file, index, bits);
   if (file == FILE_BOOLEAN)
      return vector_splat(reference_float(bits[0] != 0));
   memcpy(values, bits, sizeof(values));

   /* "Constant Float Register", of pixel shaders; constant_clamp_ps_test */
   struct vector constant = vector_from(values);
   for (unsigned c = 0; c < 4 && program->pixel && program->version < 20; c++)
      constant.c[c] = reference_clamp(constant.c[c], -1, 1);
   return constant;
}

/* "Pixel Shader Source Register Modifiers" */
static struct reference_word
modify(enum modifier modifier, struct reference_word value)
{
   const struct reference_word two = reference_float(2);

   switch (modifier) {
      /* clang-format off */
   case MODIFIER_BIAS:       return reference_sub(value, reference_float(0.5f));
   case MODIFIER_SIGN:       return reference_mad(value, two, reference_float(-1));
   case MODIFIER_X2:         return reference_mul(value, two);
   case MODIFIER_ABS:        return reference_abs(value);
   case MODIFIER_COMPLEMENT:
   case MODIFIER_NOT:        return word_complement(value);
      /* clang-format on */
   case MODIFIER_NEGATE:
   case MODIFIER_BIAS_NEGATE:
   case MODIFIER_SIGN_NEGATE:
   case MODIFIER_X2_NEGATE:
   case MODIFIER_ABS_NEGATE:
      return reference_negate(modify(modifier - 1, value));
   default:
      return value;
   }
}

/* The offset picks a later register, for the rows of a matrix. */
struct vector
reference9_read(struct machine *machine, unsigned lane, const struct operand *operand,
                unsigned offset)
{
   struct vector value =
      fetch(machine, lane, operand->file, index_of(machine, lane, operand) + offset);
   struct vector result;

   for (unsigned c = 0; c < 4; c++)
      result.c[c] = modify(operand->modifier, value.c[operand->swizzle[c]]);

   /* "ps_1_4 source register modifiers for texld, texcrd" */
   if (operand->modifier == MODIFIER_DIVIDE_Z || operand->modifier == MODIFIER_DIVIDE_W) {
      struct reference_word divisor = result.c[operand->modifier == MODIFIER_DIVIDE_Z ? 2 : 3];
      for (unsigned c = 0; c < 2; c++)
         result.c[c] = reference_select(word_is(divisor, REFERENCE_EQUAL, 0), reference_float(1),
                                        reference_div(result.c[c], divisor));
      result.c[2] = result.c[3] = reference_any(0);
   }
   return result;
}

/* "Modifiers for ps_1_X": the shift comes before the clamp. "Predicate Register" */
void
reference9_write(struct machine *machine, unsigned lane, const struct instruction *instruction,
                 struct vector value)
{
   const struct operand *operand = &instruction->destination;
   const struct reference_batch *batch = machine->sampling.batch;
   struct vector *stored =
      reference9_register(&machine->lanes[lane], operand->file, index_of(machine, lane, operand));
   struct vector predicate = vector_splat(reference_float(1));

   if (!stored)
      return;
   if (instruction->predicated)
      predicate = reference9_read(machine, lane, &instruction->predicate, 0);

   for (unsigned c = 0; c < 4; c++) {
      struct reference_word word = value.c[c];
      if (!(operand->mask >> c & 1))
         continue;

      if (operand->shift)
         word = reference_mul(word, reference_float(ldexpf(1, operand->shift)));
      if (operand->saturate)
         word = reference_saturate(word);
      stored->c[c] =
         reference_select(word_is(predicate.c[c], REFERENCE_NOT_EQUAL, 0), word, stored->c[c]);
   }
   reference_report(
      batch->observer,
      &(struct reference_step){
         REFERENCE_STEP_INSTRUCTION,
         batch->stage->shader,
         &batch->invocations[lane],
         .instruction = {instruction - machine->program->instructions, operand->mask, stored->c},
      });
}
