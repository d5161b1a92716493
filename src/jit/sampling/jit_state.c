/* SPDX-License-Identifier: MIT */

/* Fills in a jit_sample: what the states decide now, and the operands that the shader gives. */

#include "jit/sampling/jit_sample.h"

#include "sampler/sampler_extension.h"

static enum sampler_filter
filter_kind(const struct lp_static_sampler_state *sampler, unsigned filter, unsigned gaussian)
{
   if (sampler->extension & gaussian)
      return SAMPLER_FILTER_GAUSSIAN;
   return filter == PIPE_TEX_FILTER_NEAREST ? SAMPLER_FILTER_POINT : SAMPLER_FILTER_LINEAR;
}

/* Drops whatever cannot affect this instruction on this texture, so that no code is made for it. */
void
jit_state_resolve(struct jit_sample *s, const struct lp_static_sampler_state *sampler)
{
   const unsigned wraps[3] = {sampler->wrap_s, sampler->wrap_t, sampler->wrap_r};

   s->rules = sampler->extension & SAMPLER_EXTENSION_RULES_MASK;
   s->mono = sampler->extension & SAMPLER_EXTENSION_MONO;
   s->unnormalized = !sampler->normalized_coords;
   s->min = filter_kind(sampler, sampler->min_img_filter, SAMPLER_EXTENSION_MIN_GAUSSIAN);
   s->mag = filter_kind(sampler, sampler->mag_img_filter, SAMPLER_EXTENSION_MAG_GAUSSIAN);
   s->mip = s->texture->level_zero_only ? SAMPLER_MIP_NONE : sampler->min_mip_filter;
   s->compare_func = sampler->compare_func;

   if (sampler->compare_mode && (s->params->sample_key & LP_SAMPLER_SHADOW))
      s->reduction = SAMPLER_REDUCTION_COMPARISON;
   else if (sampler->reduction_mode == PIPE_TEX_REDUCTION_MIN)
      s->reduction = SAMPLER_REDUCTION_MINIMUM;
   else if (sampler->reduction_mode == PIPE_TEX_REDUCTION_MAX)
      s->reduction = SAMPLER_REDUCTION_MAXIMUM;

   /* Integers cannot be filtered. */
   if (util_format_is_pure_integer(s->format->format)) {
      s->min = s->mag = SAMPLER_FILTER_POINT;
      s->mip = s->mip == SAMPLER_MIP_NONE ? SAMPLER_MIP_NONE : SAMPLER_MIP_POINT;
      s->reduction = SAMPLER_REDUCTION_AVERAGE;
   }

   /* Cubes need only match trilinear (7.18.13). */
   const bool anisotropic = sampler->aniso && s->min != SAMPLER_FILTER_POINT && s->dims == 2 &&
                            !s->cube && s->lod_control != LP_SAMPLER_LOD_EXPLICIT;
   s->max_anisotropy = anisotropic ? sampler->aniso : 1;

   const bool point = s->min == SAMPLER_FILTER_POINT && s->mag == SAMPLER_FILTER_POINT;
   s->seamless = s->cube && sampler->seamless_cube_map && (!point || s->op == LP_SAMPLER_OP_GATHER);

   for (unsigned axis = 0; axis < s->dims; axis++) {
      s->address[axis] = sampler_address_from_pipe(wraps[axis]);
      if (s->cube || (s->unnormalized && s->address[axis] != SAMPLER_ADDRESS_BORDER))
         s->address[axis] = SAMPLER_ADDRESS_CLAMP;
   }
}

/* A layer rounds to nearest even and then clamps (22.4.15). */
static ir_value
read_layer(const struct jit_sample *s)
{
   struct gallivm_state *g = s->g;
   ir_value faces = ir_int(g, s->cube ? 6 : 1);
   ir_value last = ir_sub(g, LLVMBuildUDiv(g->builder, s->size[2], faces, ""), ir_int(g, 1));
   ir_value layer = ir_as_float(g, s->params->coords[s->cube ? 3 : 2]);

   return ir_mul(g, ir_round(g, ir_clamp(g, layer, ir_float(g, 0), ir_to_float(g, last))), faces);
}

void
jit_state_read_operands(struct jit_sample *s)
{
   const enum pipe_texture_target target = s->texture->target;

   jit_texture_init(s);
   for (unsigned axis = 0; axis < (s->cube ? 3 : s->dims); axis++)
      s->coord[axis] = ir_as_float(s->g, s->params->coords[axis]);

   if (target == PIPE_TEXTURE_1D_ARRAY || target == PIPE_TEXTURE_2D_ARRAY ||
       target == PIPE_TEXTURE_CUBE_ARRAY)
      s->layer = read_layer(s);
   if (s->reduction == SAMPLER_REDUCTION_COMPARISON)
      s->reference = jit_format_reference(s, s->params->coords[4]);

   jit_lod_derivatives(s);
   if (s->cube)
      jit_cube_project(s);
}

/* As the sampler state holds it, before any clamp. */
ir_value
jit_state_border(const struct jit_sample *s, unsigned channel)
{
   struct gallivm_state *g = s->g;
   LLVMTypeRef type = LLVMFloatTypeInContext(g->context);
   ir_value index = ir_int(g, channel);
   ir_value color = s->dynamic->border_color(g, s->params->resources_type, s->params->resources_ptr,
                                             s->params->sampler_index);

   return LLVMBuildLoad2(g->builder, type, LLVMBuildGEP2(g->builder, type, color, &index, 1, ""),
                         "");
}
