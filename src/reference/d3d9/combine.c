/* SPDX-License-Identifier: MIT */

/* The texture stages: "D3DTEXTUREOP" and "D3DTA". */

#include "reference/d3d9/link.h"

/* A formula may be regrouped. */
#define ROUNDING (8 * REFERENCE_EPSILON)

/* The registers of one pixel, by D3DTA. */
struct combiner {
   struct vector sources[D3DTA_CONSTANT + 1];
   bool has_texture;
};

/* The colour's or the alpha's. */
struct half {
   D3DTEXTUREOP op;
   uint32_t arguments[3];
};

static struct half
half_of(const uint32_t *stage, bool alpha)
{
   unsigned first = alpha ? D3DDDITSS_ALPHAOP : D3DDDITSS_COLOROP;
   return (struct half){stage[first],
                        {stage[D3DDDITSS_COLORARG0 + alpha], stage[first + 1], stage[first + 2]}};
}

static bool
names_texture(const struct half *half)
{
   const bool reads[] = {half->op >= D3DTOP_MULTIPLYADD, half->op != D3DTOP_SELECTARG2,
                         half->op != D3DTOP_SELECTARG1 && half->op != D3DTOP_PREMODULATE};

   for (unsigned i = 0; i < 3; i++) {
      if (reads[i] && (half->arguments[i] & D3DTA_SELECTMASK) == D3DTA_TEXTURE)
         return true;
   }
   return false;
}

static struct vector
argument_of(const struct combiner *combiner, uint32_t argument)
{
   unsigned source = argument & D3DTA_SELECTMASK;
   struct vector value = combiner->sources[source <= D3DTA_CONSTANT ? source : D3DTA_CURRENT];

   for (unsigned c = 0; c < 4 && argument & D3DTA_COMPLEMENT; c++)
      value.c[c] = word_complement(value.c[c]);
   return argument & D3DTA_ALPHAREPLICATE ? vector_splat(value.c[3]) : value;
}

static struct reference_word
signed_dot(struct vector a, struct vector b)
{
   for (unsigned c = 0; c < 3; c++) {
      a.c[c] = reference_mad(a.c[c], reference_float(2), reference_float(-1));
      b.c[c] = reference_mad(b.c[c], reference_float(2), reference_float(-1));
   }
   return reference9_dot(a.c, b.c, 3);
}

/* The page numbers the arguments of the last two operations from 1, where the states begin at 0. */
static struct reference_word
formula(const struct combiner *combiner, D3DTEXTUREOP op, const struct vector args[3], unsigned c)
{
   const struct reference_word a = args[1].c[c], b = args[2].c[c], alpha = args[1].c[3];
   const struct reference_word two = reference_float(2), half = reference_float(0.5f);
   const struct vector *from = combiner->sources;

   switch (op) {
      /* clang-format off */
   case D3DTOP_MODULATE:            return reference9_mul(a, b);
   case D3DTOP_MODULATE2X:          return reference_mul(reference9_mul(a, b), two);
   case D3DTOP_MODULATE4X:          return reference_mul(reference9_mul(a, b), reference_float(4));
   case D3DTOP_ADD:                 return reference_add(a, b);
   case D3DTOP_ADDSIGNED:           return reference_sub(reference_add(a, b), half);
   case D3DTOP_ADDSIGNED2X:         return reference_mul(reference_sub(reference_add(a, b), half), two);
   case D3DTOP_SUBTRACT:            return reference_sub(a, b);
   case D3DTOP_ADDSMOOTH:           return reference9_mad(b, word_complement(a), a);
   case D3DTOP_BLENDDIFFUSEALPHA:   return reference9_mix(b, a, from[D3DTA_DIFFUSE].c[3]);
   case D3DTOP_BLENDTEXTUREALPHA:   return reference9_mix(b, a, from[D3DTA_TEXTURE].c[3]);
   case D3DTOP_BLENDFACTORALPHA:    return reference9_mix(b, a, from[D3DTA_TFACTOR].c[3]);
   case D3DTOP_BLENDCURRENTALPHA:   return reference9_mix(b, a, from[D3DTA_CURRENT].c[3]);
   case D3DTOP_BLENDTEXTUREALPHAPM: return reference9_mad(b, word_complement(from[D3DTA_TEXTURE].c[3]), a);
   case D3DTOP_MODULATEALPHA_ADDCOLOR:    return reference9_mad(alpha, b, a);
   case D3DTOP_MODULATECOLOR_ADDALPHA:    return reference9_mad(a, b, alpha);
   case D3DTOP_MODULATEINVALPHA_ADDCOLOR: return reference9_mad(word_complement(alpha), b, a);
   case D3DTOP_MODULATEINVCOLOR_ADDALPHA: return reference9_mad(word_complement(a), b, alpha);
   case D3DTOP_DOTPRODUCT3:         return signed_dot(args[1], args[2]);
   case D3DTOP_MULTIPLYADD:         return reference9_mad(a, b, args[0].c[c]);
   default:                         return reference9_mix(b, a, args[0].c[c]);
      /* clang-format on */
   }
}

static bool
is_bump(D3DTEXTUREOP op)
{
   return op == D3DTOP_BUMPENVMAP || op == D3DTOP_BUMPENVMAPLUMINANCE;
}

/* texop_range_test: each stage clamps. An alpha operation that lacks its texture is idle. */
static struct reference_word
operate(const struct combiner *combiner, const struct half *half, unsigned c)
{
   struct vector arguments[3];

   if (half->op == D3DTOP_DISABLE || is_bump(half->op) ||
       (names_texture(half) && !combiner->has_texture))
      return combiner->sources[D3DTA_CURRENT].c[c];

   for (unsigned i = 0; i < 3; i++)
      arguments[i] = argument_of(combiner, half->arguments[i]);
   if (half->op <= D3DTOP_SELECTARG2 || half->op == D3DTOP_PREMODULATE)
      return arguments[half->op == D3DTOP_SELECTARG2 ? 2 : 1].c[c];
   return reference_saturate(word_widen(formula(combiner, half->op, arguments, c), ROUNDING, 0));
}

/* The stage before is NULL for the first. */
static const struct vector *
run_stage(struct combiner *combiner, const uint32_t *stage, const uint32_t *before)
{
   const struct half colour = half_of(stage, false), alpha = half_of(stage, true);
   struct combiner seen = *combiner;
   struct vector *result =
      &combiner->sources[stage[D3DDDITSS_RESULTARG] == D3DTA_TEMP ? D3DTA_TEMP : D3DTA_CURRENT];

   seen.sources[D3DTA_CONSTANT] = vector_of_colour(stage[D3DDDITSS_CONSTANT]);
   for (unsigned c = 0; c < 4 && before && seen.has_texture; c++) {
      struct reference_word *current = &seen.sources[D3DTA_CURRENT].c[c];
      if (half_of(before, c == 3).op == D3DTOP_PREMODULATE)
         *current = reference9_mul(*current, seen.sources[D3DTA_TEXTURE].c[c]);
   }

   /* dp3_alpha_test: the colour's product goes to the alpha too. */
   for (unsigned c = 0; c < 4; c++)
      result->c[c] = operate(&seen, c < 3 || colour.op == D3DTOP_DOTPRODUCT3 ? &colour : &alpha, c);
   return result;
}

/* "Bump Mapping Formulas" says neither whether the factor is clamped, nor whether alpha gets it. */
static struct vector
illuminate(struct vector texel, struct reference_word luminance)
{
   luminance = reference_either(reference_saturate(luminance), luminance);
   for (unsigned c = 0; c < 4; c++) {
      struct reference_word lit = reference9_mul(texel.c[c], luminance);
      texel.c[c] = c < 3 ? lit : reference_either(lit, texel.c[c]);
   }
   return texel;
}

static void
sample_stage(const struct sampling *sampling, unsigned stage, const struct fixed_pixel *pixels,
             struct combiner *combiners)
{
   const uint32_t *before = stage ? sampling->state->stages[stage - 1] : NULL;
   D3DTEXTUREOP op = before ? before[D3DDDITSS_COLOROP] : D3DTOP_DISABLE;
   unsigned count = sampling->batch->count;
   struct vector addresses[4], texels[4];

   for (unsigned i = 0; i < count; i++) {
      addresses[i] = reference9_project(pixels[i].coordinates[stage], sampling->divisors[stage]);
      if (is_bump(op))
         addresses[i] =
            reference9_perturb(before, addresses[i], combiners[i].sources[D3DTA_TEXTURE]);
   }
   reference9_sample(sampling, stage, ~0u, addresses, texels);

   for (unsigned i = 0; i < count; i++) {
      struct vector *texture = &combiners[i].sources[D3DTA_TEXTURE];
      *texture = op == D3DTOP_BUMPENVMAPLUMINANCE
                    ? illuminate(texels[i], reference9_luminance(before, *texture))
                    : texels[i];
      combiners[i].has_texture = sampling->state->textures[stage] != NULL;
   }
}

/* "Texture Blending": a colour argument that names a missing texture ends them too. */
unsigned
reference9_stage_count(const struct reference_d3d9_state *state)
{
   for (unsigned stage = 0; stage < REFERENCE_D3D9_STAGES; stage++) {
      const struct half colour = half_of(state->stages[stage], false);
      if (colour.op == D3DTOP_DISABLE ||
          (!state->textures[stage] && !is_bump(colour.op) && names_texture(&colour)))
         return stage;
   }
   return REFERENCE_D3D9_STAGES;
}

void
reference9_combine(const struct sampling *sampling, const struct fixed_pixel *pixels,
                   struct vector *results)
{
   const struct reference_d3d9_state *state = sampling->state;
   const struct reference_batch *batch = sampling->batch;
   struct combiner combiners[4];

   for (unsigned i = 0; i < batch->count; i++)
      combiners[i] = (struct combiner){{
         [D3DTA_DIFFUSE] = pixels[i].colours[0],
         [D3DTA_CURRENT] = pixels[i].colours[0],
         [D3DTA_TFACTOR] = vector_of_colour(state->render[D3DDDIRS_TEXTUREFACTOR]),
         [D3DTA_SPECULAR] = pixels[i].colours[1],
      }};

   for (unsigned stage = 0; stage < reference9_stage_count(state); stage++) {
      sample_stage(sampling, stage, pixels, combiners);
      for (unsigned i = 0; i < batch->count; i++) {
         const struct vector *result =
            run_stage(&combiners[i], state->stages[stage], stage ? state->stages[stage - 1] : NULL);
         reference_report(batch->observer,
                          &(struct reference_step){REFERENCE_STEP_INSTRUCTION, batch->stage->shader,
                                                   &batch->invocations[i],
                                                   .instruction = {stage, 15, result->c}});
      }
   }

   /* "D3DRENDERSTATETYPE": the specular colour is added after the last stage. */
   for (unsigned i = 0; i < batch->count; i++) {
      results[i] = combiners[i].sources[D3DTA_CURRENT];
      for (unsigned c = 0; c < 3 && state->render[D3DDDIRS_SPECULARENABLE]; c++)
         results[i].c[c] =
            reference_saturate(reference_add(results[i].c[c], pixels[i].colours[1].c[c]));
   }
}
