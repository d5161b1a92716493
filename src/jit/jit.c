/* SPDX-License-Identifier: MIT */

#include "jit/jit.h"

#include "gallivm/lp_bld_sample_hook.h"
#include "util/u_cpu_detect.h"

#include "jit/jit_sample.h"
#include "sampler/sampler_extension.h"

static enum sampler_filter
jit_filter_kind(const struct lp_static_sampler_state *sampler, unsigned filter, unsigned gaussian)
{
   if (sampler->extension & gaussian)
      return SAMPLER_FILTER_GAUSSIAN;
   return filter == PIPE_TEX_FILTER_NEAREST ? SAMPLER_FILTER_POINT : SAMPLER_FILTER_LINEAR;
}

/* Drops whatever cannot affect this instruction on this texture, so that no code is made for it. */
static void
jit_resolve_state(struct jit_sample *s, const struct lp_static_sampler_state *sampler)
{
   const unsigned wraps[3] = {sampler->wrap_s, sampler->wrap_t, sampler->wrap_r};

   s->rules = sampler->extension & SAMPLER_EXTENSION_RULES_MASK;
   s->unnormalized = !sampler->normalized_coords;
   s->min = jit_filter_kind(sampler, sampler->min_img_filter, SAMPLER_EXTENSION_MIN_GAUSSIAN);
   s->mag = jit_filter_kind(sampler, sampler->mag_img_filter, SAMPLER_EXTENSION_MAG_GAUSSIAN);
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
jit_layer(const struct jit_sample *s)
{
   struct gallivm_state *g = s->g;
   ir_value faces = ir_int(g, s->cube ? 6 : 1);
   ir_value last = ir_sub(g, LLVMBuildUDiv(g->builder, s->size[2], faces, ""), ir_int(g, 1));
   ir_value layer = ir_as_float(g, s->params->coords[s->cube ? 3 : 2]);

   return ir_mul(g, ir_round(g, ir_clamp(g, layer, ir_float(g, 0), ir_to_float(g, last))), faces);
}

static void
jit_read_operands(struct jit_sample *s)
{
   const enum pipe_texture_target target = s->texture->target;

   jit_texture_init(s);
   for (unsigned axis = 0; axis < (s->cube ? 3 : s->dims); axis++)
      s->coord[axis] = ir_as_float(s->g, s->params->coords[axis]);

   if (target == PIPE_TEXTURE_1D_ARRAY || target == PIPE_TEXTURE_2D_ARRAY ||
       target == PIPE_TEXTURE_CUBE_ARRAY)
      s->layer = jit_layer(s);
   if (s->reduction == SAMPLER_REDUCTION_COMPARISON)
      s->reference = jit_format_reference(s, s->params->coords[4]);

   jit_lod_derivatives(s);
   if (s->cube)
      jit_cube_project(s);
}

/* What the view's swizzle puts in a component: a channel, or PIPE_SWIZZLE_0 or _1. */
static unsigned
jit_source(const struct jit_sample *s, unsigned component)
{
   const struct lp_static_texture_state *view = s->texture;
   const unsigned swizzles[] = {view->swizzle_r, view->swizzle_g, view->swizzle_b, view->swizzle_a};
   const unsigned swizzle = swizzles[component];

   if (s->reduction == SAMPLER_REDUCTION_COMPARISON && s->op == LP_SAMPLER_OP_GATHER)
      return 0;
   if (swizzle > PIPE_SWIZZLE_W)
      return swizzle;
   if (s->reduction == SAMPLER_REDUCTION_COMPARISON)
      return 0;
   return jit_format_source(s->format, swizzle);
}

static ir_value
jit_result(const struct jit_sample *s, const struct jit_color *color, unsigned source,
           unsigned length)
{
   struct gallivm_state *g = s->g;

   if (source > PIPE_SWIZZLE_W) {
      const bool one = source == PIPE_SWIZZLE_1;
      const bool integer = util_format_is_pure_integer(s->format->format);

      return ir_repeat(g, integer ? ir_as_float(g, ir_int(g, one)) : ir_float(g, one), length);
   }

   const float steps = s->reference ? 1 : jit_format_steps(s->format, source);
   if (steps == 1)
      return color->channel[source];

   /* Multiplying is faster, where it takes the largest value to exactly 1. */
   if (steps * (1 / steps) == 1 && steps < 0x1p23f)
      return ir_mul(g, color->channel[source], ir_float(g, 1 / steps));
   return ir_div(g, color->channel[source], ir_float(g, steps));
}

static void
jit_emit_gather(struct jit_sample *s, ir_value out[4])
{
   /* Anticlockwise from the bottom left (22.4.2). */
   static const unsigned order[4] = {2, 3, 1, 0};
   const unsigned key = s->params->sample_key;
   const unsigned source =
      jit_source(s, (key & LP_SAMPLER_GATHER_COMP_MASK) >> LP_SAMPLER_GATHER_COMP_SHIFT);
   struct jit_color color;

   if (source <= PIPE_SWIZZLE_W) {
      s->channels = BITFIELD_BIT(source);
      jit_filter_gather(s, &color);
   }

   ir_value texels = jit_result(s, &color, source, 4 * s->lanes);
   for (unsigned i = 0; i < 4; i++)
      out[i] = ir_part(s->g, texels, order[i], 4);
}

static void
jit_emit_color(struct jit_sample *s, bool mono, ir_value out[4])
{
   struct jit_color color;

   for (unsigned i = 0; i < 4; i++)
      s->channels |= BITFIELD_BIT(jit_source(s, i)) & 0xf;

   if (s->op == LP_SAMPLER_OP_FETCH)
      color.channel[0] = jit_mono_load(s);
   else if (mono)
      color.channel[0] = jit_mono_filter(s);
   else if (s->channels)
      jit_filter(s, &color);

   for (unsigned i = 0; i < 4; i++)
      out[i] = jit_result(s, &color, jit_source(s, i), s->lanes);
}

/* llvmpipe keeps empty slots, loads, and the layouts that only GL and Vulkan have. */
static bool
jit_accepts(const struct jit_sample *s, const struct lp_static_sampler_state *sampler)
{
   const struct lp_static_texture_state *texture = s->texture;

   if (texture->format == PIPE_FORMAT_R1_UNORM)
      return true;
   return sampler->extension && texture->format != PIPE_FORMAT_NONE &&
          s->op != LP_SAMPLER_OP_FETCH && texture->target != PIPE_BUFFER && !texture->tiled &&
          !(s->params->sample_key & LP_SAMPLER_RESIDENCY) &&
          s->format->block.width == util_format_get_blockwidth(texture->res_format);
}

static bool
jit_emit(const struct lp_static_texture_state *texture,
         const struct lp_static_sampler_state *sampler, struct lp_sampler_dynamic_state *dynamic,
         struct gallivm_state *gallivm, const struct lp_sampler_params *params)
{
   struct jit_sample s = {
      .g = gallivm,
      .params = params,
      .texture = texture,
      .format = util_format_description(texture->format),
      .dynamic = dynamic,
      .lanes = params->type.length,
      .dims = texture_dims(texture->target),
      .cube = texture->target == PIPE_TEXTURE_CUBE || texture->target == PIPE_TEXTURE_CUBE_ARRAY,
      .op = (params->sample_key & LP_SAMPLER_OP_TYPE_MASK) >> LP_SAMPLER_OP_TYPE_SHIFT,
      .lod_control =
         (params->sample_key & LP_SAMPLER_LOD_CONTROL_MASK) >> LP_SAMPLER_LOD_CONTROL_SHIFT,
   };
   if (!jit_accepts(&s, sampler))
      return false;

   const bool mono = (sampler->extension & SAMPLER_EXTENSION_MONO);
   const bool one_bit_2d = texture->format == PIPE_FORMAT_R1_UNORM && s.dims == 2 && !s.cube;
   ir_value *out = params->texel, zero = ir_repeat(gallivm, ir_float(gallivm, 0), s.lanes);

   jit_resolve_state(&s, sampler);
   jit_read_operands(&s);

   /* What Direct3D leaves undefined reads as zero. */
   out[0] = out[1] = out[2] = out[3] = zero;
   if ((mono || s.op == LP_SAMPLER_OP_FETCH) && !one_bit_2d)
      return true;

   if (s.op == LP_SAMPLER_OP_LODQ)
      jit_lod_query(&s, out);
   else if (s.op != LP_SAMPLER_OP_GATHER)
      jit_emit_color(&s, mono, out);
   else if (s.dims == 2)
      jit_emit_gather(&s, out);
   return true;
}

void
jit_install(void)
{
   p_atomic_set(&lp_sample_hook, &jit_emit);
}

const char *
jit_cpu_path(void)
{
   const struct util_cpu_caps_t *cpu = util_get_cpu_caps();

   if (cpu->has_avx512bw)
      return "AVX-512";
   if (cpu->has_avx2)
      return "AVX2";
   if (cpu->has_avx)
      return "AVX";
   if (cpu->has_sse4_1)
      return "SSE4.1";
   if (cpu->has_sse2)
      return "SSE2";
   return cpu->has_neon ? "NEON" : "scalar";
}
