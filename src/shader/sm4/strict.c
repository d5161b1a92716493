/* SPDX-License-Identifier: MIT */

/*
 * What strict mode needs of a translation. Each output register has a twin, which holds for each
 * component the line of the instruction that last wrote it.
 */

#include "shader/sm4/translator.h"

bool
sm4_strict_begin(struct sm4_translator *t)
{
   const struct shader_code *code = &t->shader->code;
   struct cursor cursor = {code->tokens, SM4_HEADER_TOKENS, code->tokens[1], false};
   struct sm4_instruction instruction;
   struct buffer listing = {0};

   t->strict = calloc(1, sizeof(*t->strict) + (cursor.end + 1) * sizeof(*t->strict->lines));
   if (!t->strict)
      return error_no_memory(t->error);

   for (unsigned line = 0; cursor_left(&cursor) && sm4_decode(&cursor, &instruction, t->error);) {
      const struct sm4_index *index = instruction.operands[0].index;

      if (instruction.opcode == SM4_OP_DCL_CONSTANT_BUFFER &&
          index[0].offset < SHADER_CONSTANT_BUFFERS)
         t->strict->constants[index[0].offset] = index[1].offset;

      if (instruction.opcode == SM4_OP_DCL_OUTPUT && t->shader->info.stage == SHADER_PIXEL &&
          instruction.operands[0].file == SM4_FILE_OUTPUT && index[0].offset < SHADER_REGISTERS)
         t->strict->colors[index[0].offset] |= instruction.operands[0].mask;

      /* As fxc numbers them. */
      if (strncmp(sm4_opcodes[instruction.opcode].name, "dcl_", 4) != 0 &&
          !sm4_starts_routine(instruction.opcode)) {
         t->strict->lines[cursor.position] = ++line;
         sm4_print_instruction(&listing, &instruction);
         buffer_printf(&listing, "\n");
      }
   }
   probe_set_listing(t->b, &listing);
   return true;
}

void
sm4_strict_instruction(struct sm4_translator *t, const struct cursor *rest)
{
   t->strict->line = t->strict->lines[rest->position];
   probe_instruction(t->b, t->strict->line, true);
}

nir_def *
sm4_strict_line(const struct sm4_translator *t)
{
   return nir_replicate(t->b, nir_imm_int(t->b, (int)t->strict->line), 4);
}

/* What has been handed on is undefined until it is written again (§22.3.5). */
static void
hand_on(struct sm4_translator *t, unsigned output, nir_variable **value, nir_variable **lines,
        unsigned system_values)
{
   nir_builder *b = t->b;

   probe_output(b, output, nir_load_var(b, sm4_local(t, value)),
                nir_load_var(b, sm4_local(t, lines)), system_values);
   nir_store_var(b, *lines, nir_imm_zero(b, 4, 32), 0xf);
}

static unsigned
system_values(const struct sm4_registers *registers, unsigned number)
{
   unsigned position = 0, all = 0;

   for (unsigned i = 0; i < 4; i++) {
      position |= (registers->system_values[number][i] == SM4_SV_POSITION) << i;
      all |= (registers->system_values[number][i] != SM4_SV_NONE) << i;
   }
   return PROBE_SYSTEM_VALUES(position, all);
}

void
sm4_strict_outputs(struct sm4_translator *t, unsigned stream)
{
   static const enum sm4_file depths[] = {SM4_FILE_DEPTH, SM4_FILE_DEPTH_GREATER_EQUAL,
                                          SM4_FILE_DEPTH_LESS_EQUAL};
   const struct sm4_registers *outputs = &t->shader->outputs[stream];

   /* Only stream output reads the others, and it may leave out any register. */
   if (!t->strict || stream != t->key->rasterized_stream)
      return;

   u_foreach_bit64(number, outputs->declared) {
      hand_on(t, number, &t->outputs[number], &t->strict->outputs[number],
              system_values(outputs, number) | PROBE_SYSTEM_VALUES(0, t->strict->colors[number]));
   }
   for (unsigned i = 0; i < ARRAY_SIZE(depths); i++) {
      if (t->pixel_results[depths[i]]) {
         hand_on(t, PROBE_OUTPUT_DEPTH, &t->pixel_results[depths[i]],
                 &t->strict->pixel_results[depths[i]], 0);
      }
   }
}

void
sm4_strict_patch_constants(struct sm4_translator *t)
{
   const struct sm4_registers *constants = &t->shader->patch_constants;

   u_foreach_bit64(number, t->strict ? constants->declared : 0) {
      hand_on(t, PROBE_OUTPUT_PATCH + number, &t->patch_constants[number],
              &t->strict->patch_constants[number], system_values(constants, number));
   }
}

static void
check_index(struct sm4_translator *t, enum probe_array array, unsigned number,
            const struct sm4_index *index, unsigned length)
{
   if (index->address || index->offset >= length)
      probe_index(t->b, array, number, sm4_index_value(t, index), length);
}

static void
check_input(struct sm4_translator *t, const struct sm4_operand *operand, uint32_t declared,
            unsigned vertices)
{
   if (operand->dimensions == 2 && operand->index[0].address)
      check_index(t, PROBE_ARRAY_VERTICES, 0, &operand->index[0], vertices);
   if (sm4_last_index(operand)->address)
      check_index(t, PROBE_ARRAY_INPUTS, 0, sm4_last_index(operand), util_last_bit(declared));
}

void
sm4_strict_indices(struct sm4_translator *t, const struct sm4_operand *operand)
{
   const struct shader *shader = t->shader;
   const struct sm4_index *index = operand->index;

   switch (operand->file) {
   case SM4_FILE_INDEXABLE_TEMP:
      check_index(t, PROBE_ARRAY_TEMPS, index[0].offset, &index[1],
                  shader->indexable_temps.items[index[0].offset]);
      break;
   case SM4_FILE_CONSTANT_BUFFER:
      if (!index[0].address && index[0].offset < SHADER_CONSTANT_BUFFERS && index[1].address) {
         check_index(t, PROBE_ARRAY_CONSTANTS, index[0].offset, &index[1],
                     t->strict->constants[index[0].offset]);
      }
      break;
   case SM4_FILE_INPUT:
   case SM4_FILE_INPUT_CONTROL_POINT:
      check_input(t, operand, shader->inputs.declared,
                  MAX2(shader->info.input_vertices, shader->info.input_control_points));
      break;
   case SM4_FILE_OUTPUT_CONTROL_POINT:
      check_input(t, operand, shader->outputs[0].declared, shader->info.output_control_points);
      break;
   case SM4_FILE_PATCH_CONSTANT:
      check_input(t, operand, shader->patch_constants.declared, 0);
      break;
   case SM4_FILE_OUTPUT:
      check_index(t, PROBE_ARRAY_OUTPUTS, 0, &index[0],
                  util_last_bit(sm4_is_patch_phase(t->phase) ? shader->patch_constants.declared
                                                             : shader->info.outputs));
      break;
   default:
      break;
   }
}
