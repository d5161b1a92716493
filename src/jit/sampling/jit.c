/* SPDX-License-Identifier: MIT */

/* The hook to which gallivm offers every sample, and the choice of those that are ours. */

#include "jit/sampling/jit.h"

#include <llvm-c/Support.h>

#include "gallivm/lp_bld_sample_hook.h"

#include "jit/sampling/jit_decode.h"
#include "jit/sampling/jit_sample.h"

/*
 * llvmpipe keeps empty slots, plain loads, and what only GL and Vulkan have: some layouts, and the
 * single lanes in which stages other than the pixel shader index an array of samplers.
 */
static bool
jit_accepts(const struct jit_sample *s, const struct lp_static_sampler_state *sampler)
{
   const struct lp_static_texture_state *texture = s->texture;

   if (s->lanes == 1)
      return false;
   if (texture->format == PIPE_FORMAT_R1_UNORM)
      return true;
   if (s->op == LP_SAMPLER_OP_FETCH ? !s->compressed || s->cube : !sampler->extension)
      return false;
   return texture->format != PIPE_FORMAT_NONE && texture->target != PIPE_BUFFER &&
          !texture->tiled && !(s->params->sample_key & LP_SAMPLER_RESIDENCY) &&
          util_format_get_blockwidth(texture->format) ==
             util_format_get_blockwidth(texture->res_format);
}

static struct jit_sample
describe(const struct lp_static_texture_state *texture, struct lp_sampler_dynamic_state *dynamic,
         struct gallivm_state *gallivm, const struct lp_sampler_params *params)
{
   const enum pipe_format decoded = jit_decoded_format(texture->format);

   return (struct jit_sample){
      .g = gallivm,
      .params = params,
      .texture = texture,
      .format = util_format_description(decoded ? decoded : texture->format),
      .compressed = decoded ? util_format_description(texture->format) : NULL,
      .dynamic = dynamic,
      .lanes = params->type.length,
      .dims = texture_dims(texture->target),
      .cube = texture->target == PIPE_TEXTURE_CUBE || texture->target == PIPE_TEXTURE_CUBE_ARRAY,
      .op = (params->sample_key & LP_SAMPLER_OP_TYPE_MASK) >> LP_SAMPLER_OP_TYPE_SHIFT,
      .lod_control =
         (params->sample_key & LP_SAMPLER_LOD_CONTROL_MASK) >> LP_SAMPLER_LOD_CONTROL_SHIFT,
   };
}

static bool
jit_emit(const struct lp_static_texture_state *texture,
         const struct lp_static_sampler_state *sampler, struct lp_sampler_dynamic_state *dynamic,
         struct gallivm_state *gallivm, const struct lp_sampler_params *params)
{
   struct jit_sample s = describe(texture, dynamic, gallivm, params);

   if (!jit_accepts(&s, sampler))
      return false;

   jit_state_resolve(&s, sampler);
   jit_instruction_emit(&s, params->texel);
   return true;
}

void
jit_sample_tiled(const struct lp_static_texture_state *texture,
                 const struct lp_static_sampler_state *sampler,
                 struct lp_sampler_dynamic_state *dynamic, struct gallivm_state *gallivm,
                 const struct lp_sampler_params *params, const struct jit_tiled_sample *tiled)
{
   struct jit_sample s = describe(texture, dynamic, gallivm, params);

   s.tiled = *tiled;
   s.channels = tiled->missing ? BITFIELD_BIT(JIT_CHANNEL_MISSING) : 0;
   jit_state_resolve(&s, sampler);
   jit_instruction_emit(&s, params->texel);
}

void
jit_install(void)
{
   LLVMAddSymbol(JIT_DECODE_TEXELS_SYMBOL, jit_decode_texels);
   p_atomic_set(&lp_sample_hook, &jit_emit);
}
