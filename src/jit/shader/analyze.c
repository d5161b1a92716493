/* SPDX-License-Identifier: MIT */

/*
 * What translation must know beforehand: which values differ between lanes, which loops need a
 * mask (as divergent_break), which values outlast a pause, and whose bits can be seen.
 */

#include "jit/shader/translator.h"

bool
instr_is_pause(const nir_instr *instr)
{
   if (instr->type != nir_instr_type_intrinsic)
      return false;

   const nir_intrinsic_instr *intrinsic = nir_instr_as_intrinsic(instr);

   if (intrinsic->intrinsic == nir_intrinsic_barrier)
      return nir_intrinsic_execution_scope(intrinsic) == SCOPE_WORKGROUP;
   return intrinsic->intrinsic == nir_intrinsic_begin_invocation_interlock ||
          intrinsic->intrinsic == nir_intrinsic_end_invocation_interlock;
}

bool
node_contains(nir_cf_node *node, bool (*test)(const nir_instr *instr))
{
   nir_foreach_block_in_cf_node(block, node) {
      nir_foreach_instr(instr, block) {
         if (test(instr))
            return true;
      }
   }
   return false;
}

static bool
variable_differs(gl_shader_stage stage, const nir_variable *variable)
{
   if (variable->data.mode != nir_var_shader_in)
      return true;
   if (stage == MESA_SHADER_FRAGMENT)
      return variable->data.interpolation != INTERP_MODE_FLAT;
   return stage != MESA_SHADER_TESS_EVAL;
}

/* Whether it differs even if its sources do not. */
static bool
intrinsic_differs(gl_shader_stage stage, const nir_intrinsic_instr *intrinsic)
{
   switch (intrinsic->intrinsic) {
   case nir_intrinsic_load_deref:
      return variable_differs(stage, nir_intrinsic_get_var(intrinsic, 0));
   case nir_intrinsic_load_primitive_id:
      return stage != MESA_SHADER_FRAGMENT && stage != MESA_SHADER_TESS_EVAL;
   case nir_intrinsic_image_size:
   case nir_intrinsic_load_front_face:
   case nir_intrinsic_load_sample_id:
   case nir_intrinsic_load_sample_positions_amd:
   case nir_intrinsic_load_shared:
   case nir_intrinsic_load_ssbo:
   case nir_intrinsic_load_ubo_vec4:
   case nir_intrinsic_load_workgroup_id:
      return false;
   default:
      return true;
   }
}

static bool
source_is_uniform(nir_src *source, void *unused)
{
   return !source->ssa->divergent;
}

static bool
differs(gl_shader_stage stage, nir_instr *instr)
{
   if (!nir_foreach_src(instr, source_is_uniform, NULL))
      return true;
   if (instr->type == nir_instr_type_tex)
      return !nir_tex_instr_is_query(nir_instr_as_tex(instr)) ||
             nir_instr_as_tex(instr)->op == nir_texop_lod;
   return instr->type == nir_instr_type_intrinsic &&
          intrinsic_differs(stage, nir_instr_as_intrinsic(instr));
}

/* Whether lanes come to the block's phis by different ways. */
static bool
joins_lanes(nir_block *block)
{
   nir_cf_node *before = nir_cf_node_prev(&block->cf_node);

   if (before && before->type == nir_cf_node_if)
      return nir_cf_node_as_if(before)->condition.ssa->divergent;
   if (before)
      return nir_cf_node_as_loop(before)->divergent_break;
   return block->cf_node.parent->type == nir_cf_node_loop && block->predecessors->entries > 2 &&
          nir_cf_node_as_loop(block->cf_node.parent)->divergent_break;
}

static bool
visit_jump(nir_block *block)
{
   nir_cf_node *node = block->cf_node.parent;
   bool divergent = false;

   for (; node->type != nir_cf_node_loop; node = node->parent)
      divergent |= nir_cf_node_as_if(node)->condition.ssa->divergent;

   nir_loop *loop = nir_cf_node_as_loop(node);
   if (!divergent || loop->divergent_break)
      return false;

   loop->divergent_break = true;
   return true;
}

static bool
spread_divergence(nir_function_impl *impl, gl_shader_stage stage)
{
   bool progress = false;

   nir_foreach_block(block, impl) {
      nir_foreach_instr(instr, block) {
         nir_def *def = nir_instr_def(instr);

         if (instr->type == nir_instr_type_jump)
            progress |= visit_jump(block);
         if (def && !def->divergent &&
             (differs(stage, instr) || (instr->type == nir_instr_type_phi && joins_lanes(block))))
            progress = def->divergent = true;
      }
   }
   return progress;
}

static void
find_divergence(nir_function_impl *impl, gl_shader_stage stage)
{
   nir_foreach_block(block, impl) {
      nir_loop *loop = nir_block_get_following_loop(block);

      if (loop)
         loop->divergent_break = false;
      nir_foreach_instr(instr, block) {
         if (nir_instr_def(instr))
            nir_instr_def(instr)->divergent = false;
      }
   }
   while (spread_divergence(impl, stage))
      ;
}

struct region_walk {
   struct translator *t;
   unsigned region;
};

static bool
use_in_region(nir_src *source, void *data)
{
   struct region_walk *walk = data;
   struct definition *definition = &walk->t->definitions[source->ssa->index];

   /* An array's index is read by whatever uses the element. */
   if (source->ssa->parent_instr->type == nir_instr_type_deref)
      return nir_foreach_src(source->ssa->parent_instr, use_in_region, data);

   definition->outlasts_pause |= definition->region != walk->region;
   return true;
}

/*
 * Each pause begins a region, and so does each loop that has one. A value that is used only in its
 * own region is computed again on any way to that use which passes a pause.
 */
static void
find_lasting_values(struct translator *t, nir_function_impl *impl)
{
   struct region_walk walk = {t};

   nir_foreach_block(block, impl) {
      nir_foreach_instr(instr, block) {
         if (instr->type != nir_instr_type_phi)
            nir_foreach_src(instr, use_in_region, &walk);
         if (nir_instr_def(instr))
            t->definitions[nir_instr_def(instr)->index].region = walk.region;
         walk.region += instr_is_pause(instr);
      }

      for (unsigned i = 0; i < 2 && block->successors[i]; i++) {
         nir_foreach_phi(phi, block->successors[i])
            use_in_region(&nir_phi_get_src_from_block(phi, block)->src, &walk);
      }

      nir_if *branch = nir_block_get_following_if(block);
      nir_loop *loop = nir_block_get_following_loop(block);

      if (branch)
         use_in_region(&branch->condition, &walk);
      walk.region += loop && node_contains(&loop->cf_node, instr_is_pause);
   }
}

static bool
use_sees_bits(const struct translator *t, nir_src *use)
{
   nir_instr *user = nir_src_parent_instr(use);

   if (user->type == nir_instr_type_phi)
      return t->definitions[nir_instr_as_phi(user)->def.index].bits_are_seen;
   if (user->type == nir_instr_type_tex)
      return !nir_tex_instr_need_sampler(nir_instr_as_tex(user));
   if (user->type != nir_instr_type_alu)
      return true;

   nir_alu_instr *alu = nir_instr_as_alu(user);
   const unsigned index = container_of(use, nir_alu_src, src) - alu->src;

   if (nir_op_is_vec_or_mov(alu->op) || alu->op == nir_op_bcsel || alu->op == nir_op_fneg ||
       alu->op == nir_op_fabs)
      return t->definitions[alu->def.index].bits_are_seen;
   return nir_alu_type_get_base_type(nir_op_infos[alu->op].input_types[index]) != nir_type_float;
}

static bool
spread_seen_bits(struct translator *t, nir_function_impl *impl)
{
   bool progress = false;

   nir_foreach_block_reverse(block, impl)
   {
      nir_foreach_instr_reverse(instr, block)
      {
         nir_def *def = nir_instr_def(instr);

         if (!def || t->definitions[def->index].bits_are_seen)
            continue;
         nir_foreach_use(use, def) {
            if (use_sees_bits(t, use))
               progress = t->definitions[def->index].bits_are_seen = true;
         }
      }
   }
   return progress;
}

void
analyze_shader(struct translator *t)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(t->nir);

   nir_metadata_require(impl, nir_metadata_block_index | nir_metadata_dominance |
                                 nir_metadata_instr_index);
   find_divergence(impl, t->info->stage);
   if (t->info->pauses)
      find_lasting_values(t, impl);
   while (spread_seen_bits(t, impl))
      ;
}
