/* SPDX-License-Identifier: MIT */

#include "shader/backend.h"

#include "nir_constant_expressions.h"
#include "pipe/p_screen.h"
#include "pipe/p_state.h"

#include "base/debug.h"
#include "shader/shader.h"

/* The bytecode is optimized already, and LLVM follows: a few rounds find what is left. */
#define MAX_OPTIMIZATION_ROUNDS 4

nir_builder
backend_begin(struct pipe_screen *screen, gl_shader_stage stage, const char *name)
{
   const nir_shader_compiler_options *options =
      screen->get_compiler_options(screen, PIPE_SHADER_IR_NIR, (enum pipe_shader_type)stage);

   return nir_builder_init_simple_shader(stage, options, "%s", name);
}

nir_def *
backend_load_constant(nir_builder *b, unsigned slot, nir_def *index_vectors)
{
   return nir_load_ubo_vec4(b, 4, 32, nir_imm_int(b, (int)slot), index_vectors);
}

static bool
is_float(nir_alu_type type)
{
   return nir_alu_type_get_base_type(type) == nir_type_float;
}

/* Slots and indices must become constant. Floats are left to the code, which has Direct3D's rules.
 */
static bool
fold_integers(nir_builder *b, nir_alu_instr *alu, void *data)
{
   const nir_op_info *info = &nir_op_infos[alu->op];
   nir_const_value values[NIR_ALU_MAX_INPUTS], *sources[NIR_ALU_MAX_INPUTS], result;
   unsigned bits = nir_alu_type_get_type_size(info->output_type) ? 0 : alu->def.bit_size;

   if (alu->def.num_components != 1 || is_float(info->output_type))
      return false;

   for (unsigned i = 0; i < info->num_inputs; i++) {
      if (is_float(info->input_types[i]) || !nir_src_is_const(alu->src[i].src))
         return false;
      if (!bits && !nir_alu_type_get_type_size(info->input_types[i]))
         bits = nir_src_bit_size(alu->src[i].src);
      values[i] = nir_src_as_const_value(alu->src[i].src)[alu->src[i].swizzle[0]];
      sources[i] = &values[i];
   }

   memset(&result, 0, sizeof(result));
   nir_eval_const_opcode(alu->op, &result, 1, bits ? bits : 32, sources, 0);
   b->cursor = nir_before_instr(&alu->instr);
   nir_def_replace(&alu->def, nir_build_imm(b, 1, alu->def.bit_size, &result));
   return true;
}

/* No pass here changes a result, so the same arithmetic gives the same bits in any shader. */
static void
optimize(nir_shader *nir)
{
   bool progress = true;

   for (unsigned round = 0; progress && round < MAX_OPTIMIZATION_ROUNDS; round++) {
      progress = false;
      NIR_PASS(progress, nir, nir_lower_vars_to_ssa);
      NIR_PASS(progress, nir, nir_lower_undef_to_zero);
      NIR_PASS(progress, nir, nir_lower_alu_to_scalar, NULL, NULL);
      NIR_PASS(progress, nir, nir_copy_prop);
      NIR_PASS(progress, nir, nir_opt_dce);
      NIR_PASS(progress, nir, nir_lower_phis_to_scalar, true);
      NIR_PASS(progress, nir, nir_shader_alu_pass, fold_integers, nir_metadata_control_flow, NULL);
      NIR_PASS(progress, nir, nir_opt_dead_cf);
      NIR_PASS(progress, nir, nir_opt_remove_phis);
      NIR_PASS(progress, nir, nir_opt_cse);
   }
}

static unsigned
constant_slot(nir_def *slot, unsigned count)
{
   const nir_scalar value = nir_scalar_resolved(slot, 0);

   return nir_scalar_is_const(value) ? MIN2(nir_scalar_as_uint(value), count - 1) : 0;
}

static void
settle_texture_slots(nir_builder *b, nir_tex_instr *tex)
{
   nir_def *view = nir_steal_tex_src(tex, nir_tex_src_texture_offset);
   nir_def *sampler = nir_steal_tex_src(tex, nir_tex_src_sampler_offset);

   if (view)
      tex->texture_index = constant_slot(view, SHADER_VIEWS);
   if (sampler)
      tex->sampler_index = constant_slot(sampler, SHADER_SAMPLERS);
}

/* Slots that are computed, as class instances' are, have become constant in any valid shader. */
static bool
settle_slots(nir_builder *b, nir_instr *instr, void *data)
{
   if (instr->type == nir_instr_type_tex)
      settle_texture_slots(b, nir_instr_as_tex(instr));
   if (instr->type != nir_instr_type_intrinsic)
      return instr->type == nir_instr_type_tex;

   nir_intrinsic_instr *load = nir_instr_as_intrinsic(instr);
   if (load->intrinsic != nir_intrinsic_load_ubo_vec4 && load->intrinsic != nir_intrinsic_load_ssbo)
      return false;

   const unsigned count = load->intrinsic == nir_intrinsic_load_ssbo
                             ? SHADER_VIEWS
                             : SHADER_SLOT_IMMEDIATE_CONSTANTS + 1;

   b->cursor = nir_before_instr(instr);
   nir_src_rewrite(&load->src[0], nir_imm_int(b, (int)constant_slot(load->src[0].ssa, count)));
   return true;
}

nir_shader *
backend_finish(nir_builder *b)
{
   nir_shader *nir = b->shader;

   nir_validate_shader(nir, "after translation");
   optimize(nir);
   NIR_PASS(_, nir, nir_shader_instructions_pass, settle_slots, nir_metadata_control_flow, NULL);
   NIR_PASS(_, nir, nir_copy_prop);
   NIR_PASS(_, nir, nir_opt_dce);
   NIR_PASS(_, nir, nir_remove_dead_variables, nir_var_function_temp | nir_var_shader_in, NULL);

   if (debug_enabled(DEBUG_FLAG_SHADERS))
      nir_print_shader(nir, stderr);
   return nir;
}
