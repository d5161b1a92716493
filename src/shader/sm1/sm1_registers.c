/* SPDX-License-Identifier: MIT */

/* Reading and writing operands, with their indices and modifiers. */

#include "shader/sm1/sm1_translate.h"

#define HARDWARE_FLOATS 256

static bool
is_variable(enum sm1_file file)
{
   return file != SM1_FILE_FLOAT && file != SM1_FILE_INTEGER && file != SM1_FILE_BOOLEAN &&
          file != SM1_FILE_SAMPLER && file != SM1_FILE_LABEL;
}

nir_deref_instr *
sm1_register(struct sm1_translator *t, enum sm1_file file, unsigned index)
{
   return nir_build_deref_array_imm(t->b, nir_build_deref_var(t->b, t->files[file]), index);
}

void
sm1_registers_init(struct sm1_translator *t)
{
   unsigned counts[SM1_FILE_COUNT] = {0};
   for (const struct sm1_register_range *range = sm1_registers; range->name; range++) {
      if ((range->models & t->model) && is_variable(range->file))
         counts[range->file] =
            MAX2(counts[range->file],
                 range->first + MAX2(sm1_register_count(t->shader->version, range), 1));
   }

   nir_def *zero = nir_imm_zero(t->b, 4, 32);
   for (unsigned file = 0; file < SM1_FILE_COUNT; file++) {
      if (!counts[file])
         continue;
      const glsl_type *type = glsl_array_type(glsl_vec4_type(), counts[file] + 1, 0);
      t->files[file] = nir_local_variable_create(t->b->impl, type, NULL);
      for (unsigned i = 0; i <= counts[file]; i++)
         nir_store_deref(t->b, sm1_register(t, file, i), zero, SM1_MASK_ALL);
   }
}

/* Any index outside the file becomes `count`. */
static nir_def *
relative_index(struct sm1_translator *t, const struct sm1_operand *operand, unsigned count)
{
   nir_builder *b = t->b;
   nir_def *address = nir_channel(b, nir_load_deref(b, sm1_register(t, operand->address_file, 0)),
                                  sm1_swizzle_channel(operand->address_swizzle, 0));
   nir_def *index = nir_fclamp(b, nir_fadd_imm(b, address, operand->index), nir_imm_float(b, -1.0f),
                               nir_imm_float(b, (float)count));
   return nir_umin(b, nir_f2i32(b, index), nir_imm_int(b, (int)count));
}

static nir_deref_instr *
locate(struct sm1_translator *t, const struct sm1_operand *operand)
{
   if (!operand->relative)
      return sm1_register(t, operand->file, operand->index);

   nir_variable *file = t->files[operand->file];
   nir_def *index = relative_index(t, operand, glsl_get_length(file->type) - 1);
   return nir_build_deref_array(t->b, nir_build_deref_var(t->b, file), index);
}

static nir_def *
load_definition(nir_builder *b, const struct sm1_definition *definition)
{
   const uint32_t *v = definition->value;
   return nir_imm_ivec4(b, (int)v[0], (int)v[1], (int)v[2], (int)v[3]);
}

static nir_def *
load_float(struct sm1_translator *t, const struct sm1_operand *operand)
{
   nir_builder *b = t->b;
   const struct sm1_shader *shader = t->shader;
   if (!operand->relative) {
      const struct sm1_definition *definition =
         sm1_find_definition(&shader->floats, operand->index);

      if (definition)
         return load_definition(b, definition);
      return backend_load_constant(b, SM1_BUFFER_FLOATS, nir_imm_int(b, operand->index));
   }

   nir_def *index = relative_index(t, operand, SM1_MAX_VERTEX_FLOATS);
   nir_def *value = backend_load_constant(b, SM1_BUFFER_FLOATS, index);

   probe_index(b, PROBE_ARRAY_FLOATS, SM1_BUFFER_FLOATS, index, HARDWARE_FLOATS);
   if (!shader->floats.count)
      return value;

   nir_def *entry = nir_imul_imm(b, index, 2);
   nir_def *defined = backend_load_constant(b, SM1_BUFFER_DEFINITIONS, nir_iadd_imm(b, entry, 1));
   return nir_bcsel(b, nir_ine_imm(b, nir_channel(b, defined, 0), 0),
                    backend_load_constant(b, SM1_BUFFER_DEFINITIONS, entry), value);
}

nir_def *
sm1_load_register(struct sm1_translator *t, const struct sm1_operand *operand)
{
   nir_builder *b = t->b;
   if (operand->file != SM1_FILE_FLOAT)
      return nir_load_deref(b, locate(t, operand));

   nir_def *value = load_float(t, operand);
   if (t->model & SM1_PS_1)
      value = nir_fclamp(b, value, nir_imm_float(b, -1.0f), nir_imm_float(b, 1.0f));
   return value;
}

nir_def *
sm1_swizzle(nir_builder *b, nir_def *value, unsigned swizzle)
{
   unsigned channels[4];
   for (unsigned i = 0; i < 4; i++)
      channels[i] = sm1_swizzle_channel(swizzle, i);
   return nir_swizzle(b, value, channels, 4);
}

/* The _dz and _dw of ps_1_4, whose quotient is 1 where the divisor is 0. */
static nir_def *
divide(nir_builder *b, nir_def *value, unsigned channel)
{
   nir_def *divisor = nir_channel(b, value, channel);
   return nir_bcsel(b, nir_feq_imm(b, divisor, 0.0), nir_imm_float(b, 1.0f),
                    nir_fdiv(b, value, divisor));
}

nir_def *
sm1_load_source(struct sm1_translator *t, const struct sm1_operand *source)
{
   nir_builder *b = t->b;
   nir_def *value = sm1_swizzle(b, sm1_load_register(t, source), source->swizzle);
   switch (source->modifier) {
   case SM1_MODIFIER_NEGATE:
      return nir_fneg(b, value);
   case SM1_MODIFIER_BIAS:
      return nir_fadd_imm(b, value, -0.5);
   case SM1_MODIFIER_BIAS_NEGATE:
      return nir_fsub_imm(b, 0.5, value);
   case SM1_MODIFIER_SIGN:
      return nir_fadd_imm(b, nir_fmul_imm(b, value, 2.0), -1.0);
   case SM1_MODIFIER_SIGN_NEGATE:
      return nir_fsub_imm(b, 1.0, nir_fmul_imm(b, value, 2.0));
   case SM1_MODIFIER_COMPLEMENT:
      return nir_fsub_imm(b, 1.0, value);
   case SM1_MODIFIER_X2:
      return nir_fmul_imm(b, value, 2.0);
   case SM1_MODIFIER_X2_NEGATE:
      return nir_fmul_imm(b, value, -2.0);
   case SM1_MODIFIER_DIVIDE_Z:
      return divide(b, value, 2);
   case SM1_MODIFIER_DIVIDE_W:
      return divide(b, value, 3);
   case SM1_MODIFIER_ABS:
      return nir_fabs(b, value);
   case SM1_MODIFIER_ABS_NEGATE:
      return nir_fneg(b, nir_fabs(b, value));
   default:
      return value;
   }
}

static nir_def *
load_boolean(struct sm1_translator *t, unsigned index)
{
   const struct sm1_definition *definition = sm1_find_definition(&t->shader->booleans, index);

   if (definition)
      return nir_imm_bool(t->b, definition->value[0]);

   nir_def *word = index < SM1_INTEGERS
                      ? sm1_nir_uniform(t->b, SM1_BUFFER_INTEGERS,
                                        offsetof(struct sm1_integers, booleans[index]), 1)
                      : sm1_nir_uniform(t->b, SM1_BUFFER_SOFTWARE,
                                        offsetof(struct sm1_software_integers, booleans[index]), 1);
   return nir_ine_imm(t->b, word, 0);
}

nir_def *
sm1_load_condition(struct sm1_translator *t, const struct sm1_operand *source)
{
   nir_builder *b = t->b;
   nir_def *truth;
   if (source->file == SM1_FILE_PREDICATE) {
      truth = nir_fneu_imm(b, sm1_swizzle(b, sm1_load_register(t, source), source->swizzle), 0.0);
   } else {
      truth = load_boolean(t, source->index);
   }
   return source->modifier == SM1_MODIFIER_NOT ? nir_inot(b, truth) : truth;
}

nir_def *
sm1_load_integers(struct sm1_translator *t, const struct sm1_operand *source)
{
   const struct sm1_definition *definition =
      sm1_find_definition(&t->shader->integers, source->index);
   if (definition)
      return load_definition(t->b, definition);
   return backend_load_constant(
      t->b, source->index < SM1_INTEGERS ? SM1_BUFFER_INTEGERS : SM1_BUFFER_SOFTWARE,
      nir_imm_int(t->b, source->index));
}

void
sm1_store_result(struct sm1_translator *t, const struct sm1_instruction *instruction,
                 nir_def *value)
{
   nir_builder *b = t->b;
   const struct sm1_operand *destination = &instruction->destination;
   if (value->num_components == 1)
      value = nir_replicate(b, value, 4);
   unsigned mask = destination->mask & nir_component_mask(value->num_components);
   if (!mask)
      return;

   value = nir_pad_vector_imm_int(b, value, 0, 4);
   if (destination->shift)
      value = nir_fmul_imm(b, value, ldexp(1.0, destination->shift));
   if (destination->flags & SM1_RESULT_SATURATE)
      value = nir_fsat(b, value);

   /* The mov of vs_1_1 rounds an address down; mova rounds to the nearest, and a tie to even. */
   if ((t->model & SM1_VS) && destination->file == SM1_FILE_ADDRESS)
      value = t->model == SM1_VS_1_1 ? nir_ffloor(b, value) : nir_fround_even(b, value);

   nir_deref_instr *target = locate(t, destination);
   if (instruction->predicated) {
      value = nir_bcsel(b, sm1_load_condition(t, &instruction->predicate), value,
                        nir_load_deref(b, target));
   }
   nir_store_deref(b, target, value, mask);
}
