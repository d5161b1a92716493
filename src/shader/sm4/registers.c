/* SPDX-License-Identifier: MIT */

/* Operands. Whatever an index, a read out of range gives zero and a write does nothing. */

#include "shader/sm4/translator.h"

static nir_def *load_operand(struct sm4_translator *t, const struct sm4_operand *operand);

nir_variable *
sm4_local(struct sm4_translator *t, nir_variable **variable)
{
   if (!*variable)
      *variable = nir_local_variable_create(t->b->impl, glsl_uvec4_type(), NULL);
   return *variable;
}

nir_def *
sm4_index_value(struct sm4_translator *t, const struct sm4_index *index)
{
   if (!index->address)
      return nir_imm_int(t->b, (int)index->offset);

   nir_def *address = nir_channel(t->b, load_operand(t, index->address), 0);
   return nir_iadd_imm(t->b, address, index->offset);
}

nir_def *
sm4_swizzle(struct sm4_translator *t, nir_def *value, const struct sm4_operand *operand)
{
   unsigned swizzle[4];

   if (value->num_components == 1)
      return nir_replicate(t->b, value, 4);

   for (unsigned i = 0; i < 4; i++)
      swizzle[i] = operand->swizzle[i];
   return nir_swizzle(t->b, nir_pad_vector_imm_int(t->b, value, 0, 4), swizzle, 4);
}

/* An array has a spare element at its end, where any index out of range leads. */
static nir_deref_instr *
indexable_element(struct sm4_translator *t, const struct sm4_operand *operand, nir_def **in_range)
{
   nir_builder *b = t->b;
   const struct sm4_index *index = &operand->index[1];
   uint32_t id = operand->index[0].offset, length = t->shader->indexable_temps.items[id];

   if (!t->indexable_temps[id])
      t->indexable_temps[id] = nir_local_variable_create(
         b->impl, glsl_array_type(glsl_uvec4_type(), length + 1, 0), NULL);

   nir_def *element = sm4_index_value(t, index);
   *in_range = nir_ult_imm(b, element, length);
   element = index->address ? nir_umin_imm(b, element, length)
                            : nir_imm_int(b, (int)MIN2(index->offset, length));
   return nir_build_deref_array(b, nir_build_deref_var(b, t->indexable_temps[id]), element);
}

static nir_def *
load_indexable_temp(struct sm4_translator *t, const struct sm4_operand *operand)
{
   nir_def *in_range;
   nir_def *value = nir_load_deref(t->b, indexable_element(t, operand, &in_range));

   return nir_bcsel(t->b, in_range, value, nir_imm_zero(t->b, 4, 32));
}

static nir_def *
load_input(struct sm4_translator *t, const struct sm4_operand *operand, uint32_t declared)
{
   nir_builder *b = t->b;
   const struct sm4_index *index = sm4_last_index(operand);
   nir_def *vertex = operand->dimensions == 2 ? sm4_index_value(t, &operand->index[0]) : NULL;

   if (!index->address)
      return sm4_load_input(t, operand->file, vertex, index->offset);

   nir_def *wanted = sm4_index_value(t, index), *value = nir_imm_zero(b, 4, 32);
   u_foreach_bit64(number, declared) {
      value = nir_bcsel(b, nir_ieq_imm(b, wanted, number),
                        sm4_load_input(t, operand->file, vertex, number), value);
   }
   return value;
}

static nir_def *
load_class_instance(struct sm4_translator *t, const struct sm4_index *index)
{
   nir_builder *b = t->b;
   nir_def *wanted = sm4_index_value(t, index), *value = nir_imm_zero(b, 4, 32);

   for (unsigned slot = 0; slot < t->shader->info.interfaces; slot++) {
      const struct shader_class_instance *instance = &t->key->class_instances[slot];

      if (index->address || index->offset == slot) {
         nir_def *this =
            nir_imm_ivec4(b, (int)instance->constant_buffer, (int)instance->constant_offset_vectors,
                          (int)instance->first_view, (int)instance->first_sampler);
         value = nir_bcsel(b, nir_ieq_imm(b, wanted, slot), this, value);
      }
   }
   return value;
}

static nir_def *
load_immediate(nir_builder *b, const struct sm4_operand *operand)
{
   const int32_t *v = (const int32_t *)operand->value;

   if (operand->selection != SM4_SELECT_SCALAR)
      return nir_imm_ivec4(b, v[0], v[1], v[2], v[3]);
   if (operand->file == SM4_FILE_IMMEDIATE64)
      return nir_imm_ivec4(b, v[0], v[1], v[0], v[1]);
   return nir_imm_ivec4(b, v[0], v[0], v[0], v[0]);
}

static nir_def *
load_register(struct sm4_translator *t, const struct sm4_operand *operand)
{
   const struct sm4_index *index = operand->index;
   nir_builder *b = t->b;

   if (t->strict)
      sm4_strict_indices(t, operand);

   switch (operand->file) {
   case SM4_FILE_TEMP:
      return nir_load_var(b, sm4_local(t, &t->temps[index->offset]));
   case SM4_FILE_INDEXABLE_TEMP:
      return load_indexable_temp(t, operand);
   case SM4_FILE_CONSTANT_BUFFER: {
      nir_def *slot = nir_umin_imm(b, sm4_index_value(t, index), SHADER_CONSTANT_BUFFERS - 1);
      return nir_load_ubo_vec4(b, 4, 32, slot, sm4_index_value(t, &index[1]));
   }
   case SM4_FILE_IMMEDIATE_CONSTANTS:
      return backend_load_constant(b, SHADER_SLOT_IMMEDIATE_CONSTANTS, sm4_index_value(t, index));
   case SM4_FILE_INPUT:
   case SM4_FILE_INPUT_CONTROL_POINT:
      return load_input(t, operand, t->shader->inputs.declared);
   case SM4_FILE_OUTPUT_CONTROL_POINT:
      return load_input(t, operand, t->shader->outputs[0].declared);
   case SM4_FILE_PATCH_CONSTANT:
      return load_input(t, operand, t->shader->patch_constants.declared);
   case SM4_FILE_THIS:
      return load_class_instance(t, index);
   default:
      return sm4_load_system_register(t, operand->file);
   }
}

static nir_def *
load_operand(struct sm4_translator *t, const struct sm4_operand *operand)
{
   if (operand->file == SM4_FILE_IMMEDIATE32 || operand->file == SM4_FILE_IMMEDIATE64)
      return load_immediate(t->b, operand);
   return sm4_swizzle(t, load_register(t, operand), operand);
}

nir_def *
sm4_source(struct sm4_translator *t, unsigned number)
{
   const struct sm4_operand *operand = &t->instruction->operands[number];
   char kind = sm4_operand_kind(t->instruction->opcode, number);
   nir_builder *b = t->b;

   nir_def *value = load_operand(t, operand);
   if (kind == 'd')
      value = nir_pack_64_2x32_split(b, nir_channels(b, value, 0x5), nir_channels(b, value, 0xa));
   if (operand->absolute)
      value = kind == 'i' ? nir_iabs(b, value) : nir_fabs(b, value);
   if (operand->negate)
      value = kind == 'i' ? nir_ineg(b, value) : nir_fneg(b, value);
   return value;
}

nir_def *
sm4_scalar(struct sm4_translator *t, unsigned operand)
{
   return nir_channel(t->b, sm4_source(t, operand), 0);
}

static void
store_output(struct sm4_translator *t, const struct sm4_operand *operand, nir_def *value,
             nir_variable **registers, nir_variable **patch_constants)
{
   nir_builder *b = t->b;
   bool patch = sm4_is_patch_phase(t->phase);
   nir_variable **outputs = patch ? patch_constants : registers;
   const struct sm4_index *index = &operand->index[0];

   if (!index->address) {
      nir_store_var(b, sm4_local(t, &outputs[index->offset]), value, operand->mask);
      return;
   }

   nir_def *wanted = sm4_index_value(t, index);
   u_foreach_bit64(number, patch ? t->shader->patch_constants.declared : t->shader->info.outputs) {
      nir_variable *output = sm4_local(t, &outputs[number]);
      nir_def *chosen =
         nir_bcsel(b, nir_ieq_imm(b, wanted, number), value, nir_load_var(b, output));
      nir_store_var(b, output, chosen, operand->mask);
   }
}

static void
note_writer(struct sm4_translator *t, const struct sm4_operand *operand)
{
   struct sm4_strict *strict = t->strict;

   sm4_strict_indices(t, operand);
   if (operand->file == SM4_FILE_OUTPUT) {
      store_output(t, operand, sm4_strict_line(t), strict->outputs, strict->patch_constants);
   } else if (operand->file != SM4_FILE_TEMP && operand->file != SM4_FILE_INDEXABLE_TEMP) {
      nir_store_var(t->b, sm4_local(t, &strict->pixel_results[operand->file]), sm4_strict_line(t),
                    0xf);
   }
}

static nir_def *
split_doubles(nir_builder *b, nir_def *value)
{
   nir_def *low = nir_unpack_64_2x32_split_x(b, value),
           *high = nir_unpack_64_2x32_split_y(b, value);

   return nir_vec4(b, nir_channel(b, low, 0), nir_channel(b, high, 0), nir_channel(b, low, 1),
                   nir_channel(b, high, 1));
}

void
sm4_store(struct sm4_translator *t, unsigned number, nir_def *value)
{
   const struct sm4_instruction *instruction = t->instruction;
   const struct sm4_operand *operand = &instruction->operands[number];
   nir_builder *b = t->b;
   nir_def *in_range;

   if (operand->file == SM4_FILE_NULL || !operand->mask)
      return;
   if (t->strict)
      note_writer(t, operand);

   if (sm4_opcodes[instruction->opcode].suffixes & SM4_SUFFIXES_SAT &&
       instruction->controls & SM4_SATURATE) {
      value = value->bit_size == 32
                 ? nir_fsat(b, value)
                 : nir_fclamp(b, value, nir_imm_double(b, 0), nir_imm_double(b, 1));
   }

   if (value->bit_size == 64)
      value = split_doubles(b, value);
   else if (value->num_components == 1)
      value = nir_replicate(b, value, 4);

   if (operand->file == SM4_FILE_TEMP)
      nir_store_var(b, sm4_local(t, &t->temps[operand->index[0].offset]), value, operand->mask);
   else if (operand->file == SM4_FILE_INDEXABLE_TEMP)
      nir_store_deref(b, indexable_element(t, operand, &in_range), value, operand->mask);
   else if (operand->file == SM4_FILE_OUTPUT)
      store_output(t, operand, value, t->outputs, t->patch_constants);
   else
      nir_store_var(b, sm4_local(t, &t->pixel_results[operand->file]), value, operand->mask);
}
