/* SPDX-License-Identifier: MIT */

/* The texture instructions, with the addressing ones of pixel shader model 1. */

#include "shader/sm1/sm1_translate.h"

static nir_def *
sample(struct sm1_translator *t, unsigned stage, nir_def *coordinates)
{
   return sm1_nir_sample(t->b, &(struct sm1_lookup){
                                  .sampler = stage,
                                  .texture = t->textures[stage],
                                  .coordinates = nir_pad_vector_imm_int(t->b, coordinates, 0, 4),
                               });
}

/* Below ps_1_4 a t register holds a result, and its coordinates cannot be named. */
static nir_def *
interpolate(struct sm1_translator *t, unsigned stage)
{
   return sm1_nir_load_varying(t->b, &t->raster, SM1_TEXCOORD(stage), false);
}

static nir_def *
interpolate_projected(struct sm1_translator *t, unsigned stage)
{
   nir_def *coordinates = interpolate(t, stage);
   return t->projected & 1u << stage ? sm1_nir_project(t->b, coordinates) : coordinates;
}

static void
emit_kill(struct sm1_translator *t, const struct sm1_instruction *instruction)
{
   nir_builder *b = t->b;
   const struct sm1_operand *operand = &instruction->destination;
   nir_def *value =
      t->model & SM1_PS_BELOW_1_4 ? interpolate(t, operand->index) : sm1_load_register(t, operand);
   nir_def *negative = nir_flt_imm(b, value, 0.0);
   if (instruction->predicated)
      negative = nir_iand(b, negative, sm1_load_condition(t, &instruction->predicate));
   nir_terminate_if(
      b, nir_bany(b, nir_channels(b, negative, t->model & SM1_PS_1 ? 0x7 : operand->mask)));
}

static void
set_depth(struct sm1_translator *t, nir_def *z, nir_def *w)
{
   nir_builder *b = t->b;
   t->depth = nir_bcsel(b, nir_feq_imm(b, w, 0.0), nir_imm_float(b, 1.0f), nir_fdiv(b, z, w));
}

/* The normal need not be of unit length. */
static nir_def *
reflect(nir_builder *b, nir_def *normal, nir_def *eye)
{
   nir_def *scale = nir_fdiv(b, nir_fdot3(b, normal, eye), nir_fdot3(b, normal, normal));
   return nir_fsub(b, nir_fmul(b, normal, nir_fmul_imm(b, scale, 2.0)), nir_trim_vector(b, eye, 3));
}

static nir_def *
emit_matrix_3x3(struct sm1_translator *t, const struct sm1_instruction *instruction, nir_def *last)
{
   nir_builder *b = t->b;
   unsigned stage = instruction->destination.index;
   nir_def *vector = nir_vec3(b, t->pads[stage - 2], t->pads[stage - 1], last);
   switch (instruction->form->opcode) {
   case SM1_TEXM3X3:
      return sm1_nir_with_w(b, vector, nir_imm_float(b, 1.0f));
   case SM1_TEXM3X3SPEC:
      return sample(t, stage, reflect(b, vector, sm1_load_source(t, &instruction->sources[1])));
   case SM1_TEXM3X3VSPEC: {
      nir_def *eye[3];
      for (unsigned i = 0; i < 3; i++)
         eye[i] = nir_channel(b, interpolate(t, stage - 2 + i), 3);
      return sample(t, stage, reflect(b, vector, nir_vec(b, eye, 3)));
   }
   default:
      return sample(t, stage, vector);
   }
}

/* Those that start from the dot product of their coordinates and an earlier result. */
static nir_def *
emit_product(struct sm1_translator *t, const struct sm1_instruction *instruction, nir_def *source)
{
   unsigned stage = instruction->destination.index;
   nir_def *product = nir_fdot3(t->b, interpolate(t, stage), source);
   switch (instruction->form->opcode) {
   case SM1_TEXDP3:
      return product;
   case SM1_TEXDP3TEX:
      return sample(t, stage, product);
   case SM1_TEXM3X2PAD:
   case SM1_TEXM3X3PAD:
      t->pads[stage] = product;
      return NULL;
   case SM1_TEXM3X2TEX:
      return sample(t, stage, nir_vec2(t->b, t->pads[stage - 1], product));
   case SM1_TEXM3X2DEPTH:
      set_depth(t, t->pads[stage - 1], product);
      return NULL;
   default:
      return emit_matrix_3x3(t, instruction, product);
   }
}

static nir_def *
emit_model_1(struct sm1_translator *t, const struct sm1_instruction *instruction)
{
   nir_builder *b = t->b;
   enum sm1_opcode opcode = instruction->form->opcode;
   unsigned stage = instruction->destination.index;
   nir_def *source = instruction->source_count ? sm1_load_source(t, instruction->sources) : NULL;

   switch (opcode) {
   case SM1_TEX:
      return sample(t, stage, source ? source : interpolate_projected(t, stage));
   case SM1_TEXCOORD:
      if (source)
         return source;
      return sm1_nir_with_w(b, nir_fsat(b, interpolate(t, stage)), nir_imm_float(b, 1.0f));
   case SM1_TEXBEM:
   case SM1_TEXBEML: {
      nir_def *texel =
         sample(t, stage, sm1_nir_bump(b, stage, interpolate_projected(t, stage), source));
      return opcode == SM1_TEXBEML ? nir_fmul(b, texel, sm1_nir_bump_luminance(b, stage, source))
                                   : texel;
   }
   case SM1_TEXREG2AR:
      return sample(t, stage, nir_swizzle(b, source, (unsigned[]){3, 0}, 2));
   case SM1_TEXREG2GB:
      return sample(t, stage, nir_channels(b, source, 0x6));
   case SM1_TEXREG2RGB:
      return sample(t, stage, source);
   case SM1_TEXDEPTH: {
      nir_def *value = sm1_load_register(t, &instruction->destination);
      set_depth(t, nir_channel(b, value, 0), nir_channel(b, value, 1));
      return NULL;
   }
   default:
      return emit_product(t, instruction, source);
   }
}

static nir_def *
emit_load(struct sm1_translator *t, const struct sm1_instruction *instruction)
{
   nir_builder *b = t->b;
   const struct sm1_operand *sampler = &instruction->sources[1];
   struct sm1_lookup lookup = {
      .sampler = sampler->index,
      .texture = t->textures[sampler->index],
      .coordinates = sm1_load_source(t, &instruction->sources[0]),
   };

   if (instruction->form->opcode == SM1_TEXLDL) {
      lookup.lod = nir_channel(b, lookup.coordinates, 3);
   } else if (instruction->form->opcode == SM1_TEXLDD) {
      lookup.ddx = sm1_load_source(t, &instruction->sources[2]);
      lookup.ddy = sm1_load_source(t, &instruction->sources[3]);
   } else if (instruction->control == SM1_TEXLD_BIAS) {
      lookup.bias = nir_channel(b, lookup.coordinates, 3);
   } else if (instruction->control == SM1_TEXLD_PROJECT) {
      lookup.coordinates = sm1_nir_project(b, lookup.coordinates);
   }
   return sm1_swizzle(b, sm1_nir_sample(b, &lookup), sampler->swizzle);
}

nir_def *
sm1_emit_texture(struct sm1_translator *t, const struct sm1_instruction *instruction)
{
   if (instruction->form->opcode == SM1_TEXKILL) {
      emit_kill(t, instruction);
      return NULL;
   }
   return t->model & SM1_PS_1 ? emit_model_1(t, instruction) : emit_load(t, instruction);
}
