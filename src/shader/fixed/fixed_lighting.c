/* SPDX-License-Identifier: MIT */

/* "Mathematics of Lighting" in Direct3D 9's programming guide. */

#include "shader/fixed/fixed_vertex.h"

struct illumination {
   nir_def *ambient, *diffuse, *specular;
};

static nir_def *
spot_factor(nir_builder *b, unsigned light, nir_def *to_light)
{
   nir_def *cosine = nir_fdot3(b, to_light, FIXED_CONSTANT(b, lights[light].direction, 3));
   nir_def *inner = FIXED_CONSTANT(b, lights[light].cos_inner, 1);
   nir_def *outer = FIXED_CONSTANT(b, lights[light].cos_outer, 1);
   nir_def *ramp = nir_fdiv(b, nir_fsub(b, cosine, outer), nir_fsub(b, inner, outer));
   nir_def *factor = sm1_nir_power(b, ramp, FIXED_CONSTANT(b, lights[light].falloff, 1));
   factor = nir_bcsel(b, nir_flt(b, outer, cosine), factor, nir_imm_float(b, 0.0f));
   return nir_bcsel(b, nir_flt(b, inner, cosine), nir_imm_float(b, 1.0f), factor);
}

static nir_def *
attenuation(nir_builder *b, unsigned light, nir_def *distance)
{
   nir_def *powers = nir_vec3(b, nir_imm_float(b, 1.0f), distance, nir_fmul(b, distance, distance));
   nir_def *divisor = nir_fdot3(b, powers, FIXED_CONSTANT(b, lights[light].attenuation, 3));
   nir_def *in_range = nir_fge(b, FIXED_CONSTANT(b, lights[light].range, 1), distance);
   return nir_bcsel(b, in_range, nir_frcp(b, divisor), nir_imm_float(b, 0.0f));
}

/* A light with no attenuation at all is infinitely strong, but its black channels stay black. */
static void
accumulate(nir_builder *b, nir_def **sum, nir_def *color, nir_def *strength)
{
   *sum = nir_fadd(b, *sum, nir_fmulz(b, color, strength));
}

static void
add_light(const struct fixed_vertex *v, struct illumination *sum, unsigned light,
          enum fixed_light_type type)
{
   nir_builder *b = v->b;
   nir_def *to_light = FIXED_CONSTANT(b, lights[light].direction, 3);
   nir_def *strength = nir_imm_float(b, 1.0f);
   if (type != FIXED_LIGHT_DIRECTIONAL) {
      nir_def *offset = nir_fsub(b, FIXED_CONSTANT(b, lights[light].position, 3), v->position);
      to_light = fixed_normalize(b, offset);
      strength = attenuation(b, light, nir_fsqrt(b, nir_fdot3(b, offset, offset)));
   }
   if (type == FIXED_LIGHT_SPOT)
      strength = nir_fmulz(b, strength, spot_factor(b, light, to_light));

   nir_def *zero = nir_imm_float(b, 0.0f);
   nir_def *incidence = nir_fmax(b, nir_fdot3(b, v->normal, to_light), zero);
   accumulate(b, &sum->ambient, FIXED_CONSTANT(b, lights[light].ambient, 3), strength);
   accumulate(b, &sum->diffuse, FIXED_CONSTANT(b, lights[light].diffuse, 3),
              nir_fmulz(b, incidence, strength));
   if (!v->key->specular)
      return;

   nir_def *halfway = fixed_normalize(b, nir_fadd(b, to_light, v->to_viewer));
   nir_def *alignment = nir_fdot3(b, v->normal, halfway);
   nir_def *shines = nir_iand(b, nir_flt(b, zero, incidence), nir_flt(b, zero, alignment));
   nir_def *highlight = sm1_nir_power(b, alignment, FIXED_CONSTANT(b, material.power, 1));
   accumulate(b, &sum->specular, FIXED_CONSTANT(b, lights[light].specular, 3),
              nir_bcsel(b, shines, nir_fmulz(b, highlight, strength), zero));
}

static nir_def *
material(const struct fixed_vertex *v, enum fixed_source source, nir_def *own)
{
   return source == FIXED_SOURCE_COLOR1   ? v->diffuse
          : source == FIXED_SOURCE_COLOR2 ? v->specular
                                          : own;
}

void
fixed_emit_lighting(struct fixed_vertex *v)
{
   nir_builder *b = v->b;
   const struct fixed_vertex_key *key = v->key;
   nir_def *black = nir_imm_zero(b, 3, 32);
   struct illumination sum = {FIXED_CONSTANT(b, ambient, 3), black, black};

   unsigned light = 0;
   for (unsigned type = FIXED_LIGHT_POINT; type <= FIXED_LIGHT_DIRECTIONAL; type++) {
      for (unsigned i = 0; i < key->lights[type - FIXED_LIGHT_POINT]; i++)
         add_light(v, &sum, light++, type);
   }

   nir_def *diffuse = material(v, key->diffuse_source, FIXED_CONSTANT(b, material.diffuse, 4));
   nir_def *ambient = material(v, key->ambient_source, FIXED_CONSTANT(b, material.ambient, 4));
   nir_def *specular = material(v, key->specular_source, FIXED_CONSTANT(b, material.specular, 4));
   nir_def *color = material(v, key->emissive_source, FIXED_CONSTANT(b, material.emissive, 4));
   accumulate(b, &color, ambient, sum.ambient);
   accumulate(b, &color, diffuse, sum.diffuse);

   v->diffuse = sm1_nir_with_w(b, color, nir_channel(b, diffuse, 3));
   if (key->specular) {
      v->specular =
         sm1_nir_with_w(b, nir_fmulz(b, specular, sum.specular), nir_channel(b, specular, 3));
   }
}
