/* SPDX-License-Identifier: MIT */

#include "shader/backend.h"

#include <float.h>
#include <math.h>

#include "pipe/p_screen.h"
#include "pipe/p_state.h"

#include "base/debug.h"
#include "shader/split.h"

/* The bytecode is optimized already, and LLVM follows: a few rounds find what is left. */
#define MAX_OPTIMIZATION_ROUNDS 4

#define PRESERVE_SPECIAL_VALUES                        \
   (FLOAT_CONTROLS_SIGNED_ZERO_INF_NAN_PRESERVE_FP32 | \
    FLOAT_CONTROLS_SIGNED_ZERO_INF_NAN_PRESERVE_FP64)

nir_builder
backend_begin(struct pipe_screen *screen, gl_shader_stage stage, const char *name)
{
   const nir_shader_compiler_options *options =
      screen->get_compiler_options(screen, PIPE_SHADER_IR_NIR, (enum pipe_shader_type)stage);
   nir_builder b = nir_builder_init_simple_shader(stage, options, "%s", name);

   b.shader->info.internal = false;
   b.shader->info.float_controls_execution_mode = FLOAT_CONTROLS_DENORM_FLUSH_TO_ZERO_FP32;
   return b;
}

void
backend_set_exact(nir_builder *b, bool exact)
{
   b->exact = exact;
   b->fp_fast_math = exact ? PRESERVE_SPECIAL_VALUES : 0;
}

nir_def *
backend_load_constant_from(nir_builder *b, nir_def *slot, nir_def *index_vectors)
{
   /* A huge index must not wrap around into the buffer. */
   nir_def *offset_bytes = nir_imul_imm(b, nir_umin_imm(b, index_vectors, INT32_MAX / 16), 16);
   nir_def *components[4];

   /* Separately, so that those not used disappear with their range checks. */
   for (unsigned i = 0; i < 4; i++)
      components[i] = nir_load_ubo(b, 1, 32, slot, nir_iadd_imm(b, offset_bytes, 4ull * i),
                                   .align_mul = 4, .range = ~0u);
   return nir_vec(b, components, 4);
}

nir_def *
backend_load_constant(nir_builder *b, unsigned slot, nir_def *index_vectors)
{
   return backend_load_constant_from(b, nir_imm_int(b, (int)slot), index_vectors);
}

/* The CPU reads a denormal as zero (§3.1.3.2), but constant folding flushes only its results. */
static bool
flush_constant_operands(nir_builder *b, nir_alu_instr *alu, void *data)
{
   const nir_op_info *info = &nir_op_infos[alu->op];
   bool progress = false;

   for (unsigned i = 0; i < info->num_inputs && alu->def.num_components == 1; i++) {
      if (nir_alu_type_get_base_type(info->input_types[i]) != nir_type_float ||
          info->input_sizes[i] || nir_src_bit_size(alu->src[i].src) != 32 ||
          !nir_src_is_const(alu->src[i].src))
         continue;

      uint32_t bits = nir_src_comp_as_uint(alu->src[i].src, alu->src[i].swizzle[0]);
      if (bits << 1 && !(bits & 0x7f800000)) {
         b->cursor = nir_before_instr(&alu->instr);
         nir_src_rewrite(&alu->src[i].src, nir_imm_intN_t(b, bits & 0x80000000, 32));
         alu->src[i].swizzle[0] = 0;
         progress = true;
      }
   }
   return progress;
}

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
      NIR_PASS(progress, nir, nir_shader_alu_pass, flush_constant_operands,
               nir_metadata_control_flow, NULL);
      NIR_PASS(progress, nir, nir_opt_constant_folding);
      NIR_PASS(progress, nir, nir_opt_dead_cf);
      NIR_PASS(progress, nir, nir_opt_remove_phis);
      NIR_PASS(progress, nir, nir_opt_cse);
      if (!round)
         NIR_PASS(_, nir, split_chains);
      NIR_PASS(progress, nir, nir_opt_algebraic);
   }
   NIR_PASS(_, nir, nir_lower_alu_to_scalar, NULL, NULL);
   NIR_PASS(_, nir, nir_lower_undef_to_zero);
   NIR_PASS(_, nir, nir_copy_prop);
   NIR_PASS(_, nir, nir_opt_dce);
}

/* Direct3D lets min and max return either zero, and ordering them is slow. */
static bool
relax_min_max(nir_builder *b, nir_alu_instr *alu, void *data)
{
   if (alu->op != nir_op_fmin && alu->op != nir_op_fmax)
      return false;

   alu->fp_fast_math &=
      ~(FLOAT_CONTROLS_SIGNED_ZERO_PRESERVE_FP32 | FLOAT_CONTROLS_SIGNED_ZERO_PRESERVE_FP64);
   return true;
}

static bool
is_positive_zero(nir_scalar value)
{
   value = nir_scalar_chase_movs(value);
   return nir_scalar_is_const(value) && nir_scalar_as_uint(value) == 0;
}

/* LLVM may compare with zero by testing bits, which would tell a denormal from zero. */
static bool
widen_zero_comparison(nir_builder *b, nir_alu_instr *alu, void *data)
{
   if (!alu->exact || (alu->op != nir_op_feq && alu->op != nir_op_fneu) ||
       nir_src_bit_size(alu->src[0].src) != 32)
      return false;

   nir_scalar result = nir_get_scalar(&alu->def, 0);
   unsigned other = is_positive_zero(nir_scalar_chase_alu_src(result, 0));
   if (!is_positive_zero(nir_scalar_chase_alu_src(result, !other)))
      return false;

   b->cursor = nir_before_instr(&alu->instr);
   backend_set_exact(b, true);
   nir_def *zero = nir_flt_imm(b, nir_fabs(b, nir_ssa_for_alu_src(b, alu, other)), FLT_MIN);
   nir_def_replace(&alu->def, alu->op == nir_op_feq ? zero : nir_inot(b, zero));
   return true;
}

/*
 * gallivm folds x * 0 and 0 / x to 0, x + 0 to x, and x / 0 to anything. It leaves a multiply-add
 * alone, but finalizing would split that, so this pass comes after.
 */
static bool
protect_zero_operands(nir_builder *b, nir_alu_instr *alu, void *data)
{
   if (!alu->exact || alu->def.num_components != 1 ||
       (alu->op != nir_op_fmul && alu->op != nir_op_fdiv && alu->op != nir_op_fadd))
      return false;

   nir_scalar result = nir_get_scalar(&alu->def, 0);
   bool zero_divisor = is_positive_zero(nir_scalar_chase_alu_src(result, 1));
   if (!zero_divisor && !is_positive_zero(nir_scalar_chase_alu_src(result, 0)))
      return false;

   b->cursor = nir_before_instr(&alu->instr);
   unsigned bits = alu->def.bit_size;
   nir_def *x = nir_ssa_for_alu_src(b, alu, 0), *y = nir_ssa_for_alu_src(b, alu, 1);

   if (alu->op == nir_op_fdiv)
      y = zero_divisor ? nir_imm_floatN_t(b, INFINITY, bits) : nir_frcp(b, y);
   nir_def_replace(&alu->def, alu->op == nir_op_fadd
                                 ? nir_ffma(b, x, nir_imm_floatN_t(b, 1, bits), y)
                                 : nir_ffma(b, x, y, nir_imm_floatN_t(b, -0.0, bits)));
   return true;
}

static void
note_texture(shader_info *info, nir_tex_instr *tex)
{
   /* Slots that are computed, as class instances' are, have become constant in any valid shader. */
   nir_steal_tex_src(tex, nir_tex_src_texture_offset);
   nir_steal_tex_src(tex, nir_tex_src_sampler_offset);
   tex->texture_index = MIN2(tex->texture_index, PIPE_MAX_SHADER_SAMPLER_VIEWS - 1);
   tex->sampler_index = MIN2(tex->sampler_index, PIPE_MAX_SAMPLERS - 1);

   BITSET_SET(info->textures_used, tex->texture_index);
   if (nir_tex_instr_need_sampler(tex))
      BITSET_SET(info->samplers_used, tex->sampler_index);
}

/* llvmpipe sizes its variant keys from these, and NIR fills them only from variables. */
static bool
note_slots(nir_builder *b, nir_instr *instr, void *data)
{
   if (instr->type == nir_instr_type_tex) {
      note_texture(&b->shader->info, nir_instr_as_tex(instr));
      return true;
   }

   if (instr->type == nir_instr_type_intrinsic) {
      nir_intrinsic_instr *intrinsic = nir_instr_as_intrinsic(instr);
      if (nir_intrinsic_has_image_dim(intrinsic))
         BITSET_SET(b->shader->info.images_used, nir_src_as_uint(intrinsic->src[0]));
   }
   return false;
}

static void
assign_locations(nir_shader *nir)
{
   nir_assign_io_var_locations(nir, nir_var_shader_out, &nir->num_outputs, nir->info.stage);
   if (nir->info.stage != MESA_SHADER_VERTEX) {
      nir_assign_io_var_locations(nir, nir_var_shader_in, &nir->num_inputs, nir->info.stage);
      return;
   }

   nir_foreach_shader_in_variable(variable, nir) {
      variable->data.driver_location = variable->data.location - VERT_ATTRIB_GENERIC0;
      nir->num_inputs = MAX2(nir->num_inputs, variable->data.driver_location + 1);
   }
}

nir_shader *
backend_finish(nir_builder *b, struct pipe_screen *screen)
{
   nir_shader *nir = b->shader;

   nir_validate_shader(nir, "after translation");
   NIR_PASS(_, nir, nir_lower_returns);
   optimize(nir);
   NIR_PASS(_, nir, nir_remove_dead_variables, nir_var_function_temp | nir_var_shader_in, NULL);
   NIR_PASS(_, nir, nir_shader_alu_pass, relax_min_max, nir_metadata_control_flow, NULL);
   NIR_PASS(_, nir, nir_shader_alu_pass, widen_zero_comparison, nir_metadata_control_flow, NULL);
   NIR_PASS(_, nir, nir_shader_instructions_pass, note_slots, nir_metadata_control_flow, NULL);

   assign_locations(nir);
   nir_shader_gather_info(nir, nir_shader_get_entrypoint(nir));
   nir->info.num_textures = BITSET_LAST_BIT(nir->info.textures_used);
   nir->info.num_images = BITSET_LAST_BIT(nir->info.images_used);

   free(screen->finalize_nir(screen, nir));
   NIR_PASS(_, nir, split_rejoin_chains);
   NIR_PASS(_, nir, nir_shader_alu_pass, protect_zero_operands, nir_metadata_control_flow, NULL);
   NIR_PASS(_, nir, split_blocks);
   nir_sweep(nir);

   if (debug_enabled(DEBUG_FLAG_SHADERS))
      nir_print_shader(nir, stderr);
   return nir;
}
