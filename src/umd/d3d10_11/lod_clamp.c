/* SPDX-License-Identifier: MIT */

#include "umd/d3d10_11/lod_clamp.h"

#include "nir_builder.h"
#include "umd/d3d10_11/state.h"
#include "umd/d3d10_11/view.h"

struct pass {
   struct d3d10_shader *shader;
   const struct d3d10_lod_clamps *clamps;
   bool overflowed;
};

static struct d3d10_lod_clamp
describe_view(const struct d3d10_view *view, bool unfiltered)
{
   const float min_lod = view->resource->min_lod;
   struct d3d10_lod_clamp clamp = {0};

   if (min_lod > (float)view->base.last_level) {
      clamp.empties_view = true;
   } else if (min_lod > (float)view->base.first_level) {
      /* Section 5.8.4: the level that a fractional clamp lies in stays. */
      clamp.raises_lod = true;
      clamp.hidden_levels = unfiltered ? (unsigned)min_lod - view->base.first_level : 0;
   }

   if (clamp.empties_view || clamp.hidden_levels) {
      clamp.lacks_alpha =
         view->base.swizzle[3] == PIPE_SWIZZLE_1 || !util_format_has_alpha(view->base.format);
      clamp.is_unorm = util_format_description(view->base.format)->channel[0].normalized;
   }
   return clamp;
}

void
d3d10_lod_clamps_describe(const struct d3d10_stage *stage, const struct shader_summary *summary,
                          struct d3d10_lod_clamps *clamps)
{
   bool hides = false;

   for (unsigned word = 0; word < SHADER_VIEWS / 64; word++) {
      u_foreach_bit64(bit, summary->views[word]) {
         const unsigned slot = word * 64 + bit;
         enum pipe_texture_target target;

         if (stage->views[slot] &&
             d3d10_view_suits(stage->views[slot], summary->view_dimensions[slot], &target)) {
            clamps->views[slot] =
               describe_view(stage->views[slot], summary->unfiltered_views[word] >> bit & 1);
            hides |= clamps->views[slot].empties_view || clamps->views[slot].hidden_levels;
         }
      }
   }

   u_foreach_bit(slot, hides ? summary->samplers : 0)
      clamps->comparisons[slot] =
         stage->samplers[slot] ? stage->samplers[slot]->pipe.compare_func : 0;
}

static void
use_clamped_sampler(nir_tex_instr *tex, struct pass *pass)
{
   struct d3d10_shader *shader = pass->shader;
   unsigned pair = 0;

   while (pair < shader->clamped_pair_count &&
          (shader->clamped_pairs[pair].view != tex->texture_index ||
           shader->clamped_pairs[pair].sampler != tex->sampler_index))
      pair++;

   if (pair == D3D10_CLAMPED_SAMPLERS) {
      pass->overflowed = true;
      return;
   }

   shader->clamped_pairs[pair].view = tex->texture_index;
   shader->clamped_pairs[pair].sampler = tex->sampler_index;
   shader->clamped_pair_count = MAX2(shader->clamped_pair_count, pair + 1);

   tex->sampler_index = SHADER_SAMPLERS + pair;
}

/* Section 5.8.5: zeros, with 1 for an alpha that the format lacks. A comparison is with zero. */
static nir_def *
out_of_bounds(nir_builder *b, nir_tex_instr *tex, const struct d3d10_lod_clamps *clamps)
{
   const struct d3d10_lod_clamp clamp = clamps->views[tex->texture_index];
   nir_def *zero = nir_imm_int(b, 0), *alpha = zero;

   if (tex->is_shadow) {
      nir_def *reference = tex->src[nir_tex_instr_src_index(tex, nir_tex_src_comparator)].src.ssa;
      const unsigned func = clamps->comparisons[tex->sampler_index % SHADER_SAMPLERS];
      nir_def *passes =
         nir_compare_func(b, (enum compare_func)func,
                          clamp.is_unorm ? nir_fmax(b, reference, zero) : reference, zero);

      return nir_replicate(b, nir_b2f32(b, passes), nir_tex_instr_result_size(tex));
   }

   if (clamp.lacks_alpha)
      alpha = tex->dest_type == nir_type_float32 ? nir_imm_float(b, 1) : nir_imm_int(b, 1);
   if (tex->op == nir_texop_tg4)
      return nir_replicate(b, tex->component == 3 ? alpha : zero, 4);
   return nir_vec4(b, zero, zero, zero, alpha);
}

/* A hidden level reads as one that does not exist. */
static void
hide_levels(nir_builder *b, nir_tex_instr *tex, unsigned hidden)
{
   nir_src *level = &tex->src[nir_tex_instr_src_index(tex, nir_tex_src_lod)].src;

   nir_src_rewrite(level, nir_bcsel(b, nir_ult_imm(b, level->ssa, hidden),
                                    nir_imm_int(b, PIPE_MAX_TEXTURE_LEVELS), level->ssa));
}

static bool
apply_clamp(nir_builder *b, nir_instr *instr, void *data)
{
   struct pass *pass = data;

   if (instr->type != nir_instr_type_tex)
      return false;

   nir_tex_instr *tex = nir_instr_as_tex(instr);
   const struct d3d10_lod_clamp clamp = pass->clamps->views[tex->texture_index];

   b->cursor = nir_before_instr(instr);
   if (tex->op == nir_texop_lod && clamp.empties_view) {
      /* The clamped LOD is 0, and the unclamped one is as ever. */
      b->cursor = nir_after_instr(instr);
      nir_def *lods = nir_vector_insert_imm(b, &tex->def, nir_imm_float(b, 0), 0);
      nir_def_rewrite_uses_after(&tex->def, lods, lods->parent_instr);
   } else if (tex->op != nir_texop_lod && nir_tex_instr_is_query(tex)) {
      /* Section 22.4.14: sizes and counts may ignore the clamp, and the count of levels must. */
      return false;
   } else if (clamp.empties_view || (clamp.hidden_levels && tex->op == nir_texop_tg4)) {
      /* No tile is read, so a status that follows the result is 0. */
      nir_def_replace(&tex->def, nir_pad_vector_imm_int(b, out_of_bounds(b, tex, pass->clamps), 0,
                                                        tex->def.num_components));
   } else if (clamp.hidden_levels && tex->op == nir_texop_txf) {
      hide_levels(b, tex, clamp.hidden_levels);
   } else if (clamp.raises_lod && tex->op != nir_texop_tg4 && nir_tex_instr_need_sampler(tex)) {
      use_clamped_sampler(tex, pass);
   } else {
      return false;
   }
   return true;
}

bool
d3d10_lod_clamps_apply(struct d3d10_shader *shader, const struct d3d10_lod_clamps *clamps,
                       struct nir_shader *nir, struct error *error)
{
   struct pass pass = {shader, clamps};

   nir_shader_instructions_pass(nir, apply_clamp, nir_metadata_control_flow, &pass);
   return !pass.overflowed ||
          error_set(error, "more than %u pairs of texture and sampler have a LOD clamp",
                    D3D10_CLAMPED_SAMPLERS);
}
