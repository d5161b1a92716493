/* SPDX-License-Identifier: MIT */

#include "shader/split.h"

#include "nir_builder.h"

#include "shader/watchdog.h"

#define MAX_CHAIN_OPERATIONS 64
#define MAX_BLOCK_OPERATIONS 1024

/* gallivm makes no branch around fewer, and computes them under a mask. */
#define MIN_BRANCH_OPERATIONS 8

/* The flags hold the length of the longest chain that ends in each operation. */
static bool
mark_chain(nir_builder *b, nir_alu_instr *alu, void *data)
{
   const nir_op_info *info = &nir_op_infos[alu->op];
   unsigned length = 0;

   for (unsigned i = 0; i < info->num_inputs; i++) {
      const nir_instr *source = alu->src[i].src.ssa->parent_instr;

      if (source->type == nir_instr_type_alu)
         length = MAX2(length, source->pass_flags);
   }
   alu->instr.pass_flags = MIN2(length + 1, MAX_CHAIN_OPERATIONS);

   /* Integers may yet have to become constant slots. */
   if (length < MAX_CHAIN_OPERATIONS ||
       nir_alu_type_get_base_type(info->output_type) != nir_type_float)
      return false;

   b->cursor = nir_after_instr(&alu->instr);
   nir_def *marked = nir_optimization_barrier_vgpr_amd(b, alu->def.bit_size, &alu->def);
   nir_def_rewrite_uses_after(&alu->def, marked, marked->parent_instr);
   return true;
}

bool
split_chains(nir_shader *nir)
{
   return nir_shader_alu_pass(nir, mark_chain, nir_metadata_control_flow, NULL);
}

static bool
remove_mark(nir_builder *b, nir_intrinsic_instr *intrinsic, void *data)
{
   if (intrinsic->intrinsic != nir_intrinsic_optimization_barrier_vgpr_amd)
      return false;

   nir_def_replace(&intrinsic->def, intrinsic->src[0].ssa);
   return true;
}

bool
split_rejoin_chains(nir_shader *nir)
{
   return nir_shader_intrinsics_pass(nir, remove_mark, nir_metadata_control_flow, NULL);
}

static bool
is_used_from(const nir_def *def, const nir_instr *first)
{
   nir_foreach_use(use, def) {
      if (nir_src_parent_instr(use)->index >= first->index)
         return true;
   }
   return false;
}

/* Depends on what the block hands on, so that LLVM cannot move that work to after the branch. */
static nir_def *
mix_results(nir_builder *b, nir_block *block, const nir_instr *next, nir_def *mixed)
{
   nir_foreach_instr(instr, block) {
      nir_def *def = instr->type == nir_instr_type_alu ? &nir_instr_as_alu(instr)->def : NULL;

      for (unsigned i = 0; def && i < def->num_components && is_used_from(def, next); i++)
         mixed = nir_ixor(b, mixed, nir_u2u32(b, nir_channel(b, def, i)));
   }
   return mixed;
}

static bool
split_block(nir_builder *b, nir_instr *instr, void *data)
{
   unsigned *operations = data;

   if (instr->type != nir_instr_type_alu || ++*operations < MAX_BLOCK_OPERATIONS)
      return false;

   *operations = 0;
   b->cursor = nir_before_instr(instr);

   nir_def *zero = nir_load_ubo(b, 1, 32, nir_imm_int(b, WATCHDOG_SLOT),
                                nir_imm_int(b, offsetof(struct watchdog_constants, zero)),
                                .align_mul = 4, .range = ~0u);
   nir_push_if(b, zero);
   nir_def *mixed = mix_results(b, zero->parent_instr->block, instr, zero);
   nir_store_global(b, nir_u2u64(b, zero), 4, mixed, 1);
   for (unsigned i = 0; i < MIN_BRANCH_OPERATIONS; i++)
      nir_imm_int(b, 0);
   nir_pop_if(b, NULL);
   return true;
}

bool
split_blocks(nir_shader *nir)
{
   unsigned operations = 0;

   nir_index_instrs(nir_shader_get_entrypoint(nir));
   return nir_shader_instructions_pass(nir, split_block, nir_metadata_none, &operations);
}
