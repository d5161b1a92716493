/* SPDX-License-Identifier: MIT */

/* The fixed pixel stage: the cascade of D3DTEXTUREOP, then the specular colour and fog. */

#include "shader/fixed/fixed.h"

#include "shader/sm1/sm1_nir.h"
#include "weft/d3dumddi.h"

struct cascade {
   nir_builder *b;
   struct sm1_raster raster;
   unsigned stage;
   nir_def *diffuse, *current, *temporary;
   nir_def *texel;
   unsigned previous_color_op, previous_alpha_op;
};

static nir_def *
alpha(nir_builder *b, nir_def *color)
{
   return nir_replicate(b, nir_channel(b, color, 3), 4);
}

static nir_def *
invert(nir_builder *b, nir_def *color)
{
   return nir_fsub_imm(b, 1.0, color);
}

static nir_def *
source(const struct cascade *c, unsigned selector)
{
   switch (selector) {
   case D3DTA_DIFFUSE:
      return c->diffuse;
   case D3DTA_CURRENT:
      return c->current;
   case D3DTA_TEXTURE:
      return c->texel;
   case D3DTA_TFACTOR:
      return SM1_NIR_PIXEL_STATE(c->b, texture_factor, 4);
   case D3DTA_SPECULAR:
      return sm1_nir_load_color(c->b, &c->raster, SM1_SPECULAR);
   case D3DTA_TEMP:
      return c->temporary;
   default:
      return SM1_NIR_PIXEL_STATE(c->b, stages[c->stage].constant, 4);
   }
}

static nir_def *
argument(const struct cascade *c, unsigned key)
{
   nir_def *value = source(c, key & D3DTA_SELECTMASK);
   if (key & D3DTA_ALPHAREPLICATE)
      value = alpha(c->b, value);
   return key & D3DTA_COMPLEMENT ? invert(c->b, value) : value;
}

static nir_def *
combine(const struct cascade *c, unsigned op, nir_def *z, nir_def *x, nir_def *y)
{
   nir_builder *b = c->b;
   switch (op) {
   case D3DTOP_MODULATE:
      return nir_fmul(b, x, y);
   case D3DTOP_MODULATE2X:
      return nir_fmul_imm(b, nir_fmul(b, x, y), 2.0);
   case D3DTOP_MODULATE4X:
      return nir_fmul_imm(b, nir_fmul(b, x, y), 4.0);
   case D3DTOP_ADD:
      return nir_fadd(b, x, y);
   case D3DTOP_ADDSIGNED:
      return nir_fadd_imm(b, nir_fadd(b, x, y), -0.5);
   case D3DTOP_ADDSIGNED2X:
      return nir_fmul_imm(b, nir_fadd_imm(b, nir_fadd(b, x, y), -0.5), 2.0);
   case D3DTOP_SUBTRACT:
      return nir_fsub(b, x, y);
   case D3DTOP_ADDSMOOTH:
      return nir_fadd(b, x, nir_fmul(b, y, invert(b, x)));
   case D3DTOP_BLENDDIFFUSEALPHA:
      return sm1_nir_mix(b, y, x, alpha(b, c->diffuse));
   case D3DTOP_BLENDTEXTUREALPHA:
      return sm1_nir_mix(b, y, x, alpha(b, c->texel));
   case D3DTOP_BLENDFACTORALPHA:
      return sm1_nir_mix(b, y, x, alpha(b, source(c, D3DTA_TFACTOR)));
   case D3DTOP_BLENDCURRENTALPHA:
      return sm1_nir_mix(b, y, x, alpha(b, c->current));
   case D3DTOP_BLENDTEXTUREALPHAPM:
      return nir_fadd(b, x, nir_fmul(b, y, invert(b, alpha(b, c->texel))));
   case D3DTOP_MODULATEALPHA_ADDCOLOR:
      return nir_fadd(b, x, nir_fmul(b, alpha(b, x), y));
   case D3DTOP_MODULATECOLOR_ADDALPHA:
      return nir_fadd(b, nir_fmul(b, x, y), alpha(b, x));
   case D3DTOP_MODULATEINVALPHA_ADDCOLOR:
      return nir_fadd(b, x, nir_fmul(b, invert(b, alpha(b, x)), y));
   case D3DTOP_MODULATEINVCOLOR_ADDALPHA:
      return nir_fadd(b, nir_fmul(b, invert(b, x), y), alpha(b, x));
   case D3DTOP_DOTPRODUCT3: {
      nir_def *product = nir_fdot3(b, nir_fadd_imm(b, x, -0.5), nir_fadd_imm(b, y, -0.5));
      return nir_replicate(b, nir_fmul_imm(b, product, 4.0), 4);
   }
   case D3DTOP_MULTIPLYADD:
      return nir_fadd(b, z, nir_fmul(b, x, y));
   case D3DTOP_LERP:
      return sm1_nir_mix(b, y, x, z);
   default:
      unreachable("the key holds no other operation");
   }
}

/* Selecting does not clamp, so signed and floating-point textures get through as they are. */
static nir_def *
operate(const struct cascade *c, unsigned op, const uint8_t arguments[3], nir_def *unchanged)
{
   switch (op) {
   case D3DTOP_DISABLE:
   case D3DTOP_BUMPENVMAP:
   case D3DTOP_BUMPENVMAPLUMINANCE:
      return unchanged;
   case D3DTOP_SELECTARG1:
   case D3DTOP_PREMODULATE:
      return argument(c, arguments[1]);
   case D3DTOP_SELECTARG2:
      return argument(c, arguments[2]);
   default:
      return nir_fsat(c->b, combine(c, op, argument(c, arguments[0]), argument(c, arguments[1]),
                                    argument(c, arguments[2])));
   }
}

/* On entry the cascade still holds the texel of the stage before, which may be a bump map. */
static nir_def *
sample(const struct cascade *c, const struct fixed_stage_key *key)
{
   nir_builder *b = c->b;
   struct sm1_lookup lookup = {.sampler = c->stage, .texture = key->texture};
   if (!key->texture)
      return sm1_nir_sample(b, &lookup);

   lookup.coordinates = sm1_nir_load_varying(b, &c->raster, SM1_TEXCOORD(c->stage), false);
   if (key->projected)
      lookup.coordinates = sm1_nir_project(b, lookup.coordinates);

   bool luminance = c->previous_color_op == D3DTOP_BUMPENVMAPLUMINANCE;
   if (luminance || c->previous_color_op == D3DTOP_BUMPENVMAP)
      lookup.coordinates = sm1_nir_bump(b, c->stage - 1, lookup.coordinates, c->texel);

   nir_def *texel = sm1_nir_sample(b, &lookup);
   if (!luminance)
      return texel;
   return nir_fmul(b, texel, nir_fsat(b, sm1_nir_bump_luminance(b, c->stage - 1, c->texel)));
}

static void
emit_stage(struct cascade *c, const struct fixed_stage_key *key)
{
   nir_builder *b = c->b;
   c->texel = sample(c, key);

   /* After D3DTOP_PREMODULATE, this stage sees the current value times its own texture. */
   struct cascade seen = *c;
   if (key->texture) {
      nir_def *product = nir_fmul(b, c->current, c->texel);
      nir_def *rgb = c->previous_color_op == D3DTOP_PREMODULATE ? product : c->current;
      nir_def *a = c->previous_alpha_op == D3DTOP_PREMODULATE ? product : c->current;
      seen.current = sm1_nir_with_w(b, rgb, nir_channel(b, a, 3));
   }

   nir_def **result = key->to_temporary ? &c->temporary : &c->current;
   nir_def *rgb = operate(&seen, key->color_op, key->color_args, *result);
   nir_def *a = key->color_op == D3DTOP_DOTPRODUCT3
                   ? rgb
                   : operate(&seen, key->alpha_op, key->alpha_args, *result);
   *result = sm1_nir_with_w(b, rgb, nir_channel(b, a, 3));
   c->previous_color_op = key->color_op;
   c->previous_alpha_op = key->alpha_op;
}

nir_shader *
fixed_pixel_to_nir(const struct fixed_pixel_key *key, struct pipe_screen *screen)
{
   nir_builder b = backend_begin(screen, MESA_SHADER_FRAGMENT, "fixed pixel");
   struct cascade c = {.b = &b, .raster.key = key->raster};
   fixed_link(key, &c.raster.varyings);
   c.diffuse = c.current = sm1_nir_load_color(&b, &c.raster, SM1_DIFFUSE);
   c.temporary = nir_imm_zero(&b, 4, 32);

   for (; c.stage < key->stage_count; c.stage++)
      emit_stage(&c, &key->stages[c.stage]);

   nir_def *color = c.current;
   if (key->specular) {
      nir_def *sum = nir_fsat(&b, nir_fadd(&b, color, source(&c, D3DTA_SPECULAR)));
      color = sm1_nir_with_w(&b, sum, nir_channel(&b, color, 3));
   }
   sm1_nir_store_output(&b, FRAG_RESULT_DATA0, sm1_nir_apply_fog(&b, &c.raster, color));
   return backend_finish(&b);
}
