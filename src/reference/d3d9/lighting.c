/* SPDX-License-Identifier: MIT */

/* "Mathematics of Lighting", and the pages below it. */

#include <math.h>

#include "reference/d3d9/link.h"

/* Those of "pow - vs", since hardware lights with its shaders' instructions. */
#define POW_BITS 15

/* What the lights give, before the material. */
struct sums {
   struct vector ambient, diffuse, specular;
};

static struct vector
colour_of(D3DCOLORVALUE colour)
{
   return vector_of(colour.r, colour.g, colour.b, colour.a);
}

static struct vector
reversed(struct vector vector)
{
   for (unsigned c = 0; c < 3; c++)
      vector.c[c] = reference_negate(vector.c[c]);
   return vector;
}

static struct vector
sum_of(struct vector a, struct vector b)
{
   for (unsigned c = 0; c < 3; c++)
      a.c[c] = reference_add(a.c[c], b.c[c]);
   return a;
}

/* test_specular_lighting: a distant viewer lies toward -z, though "Specular Lighting" has +z. */
struct vector
reference9_to_viewer(const struct reference_d3d9_state *state, struct vector position)
{
   return state->render[D3DDDIRS_LOCALVIEWER] ? reversed(reference9_normalize(position))
                                              : vector_of(0, 0, -1, 0);
}

static struct reference_word
cosine_of_half(float angle)
{
   return word_widen(reference_float(cos(angle / 2.0)), 2 * REFERENCE_EPSILON, 0);
}

/* "Attenuation and Spotlight Factor" */
static struct reference_word
spot_factor(const D3DDDI_LIGHT *light, struct reference_word rho)
{
   struct reference_word inner = cosine_of_half(light->Theta), outer = cosine_of_half(light->Phi);
   struct reference_word share = reference_saturate(word_widen(
      reference_div(reference_sub(rho, outer), reference_sub(inner, outer)), 0, 0x1p-21));

   return reference_select(
      reference_compare(REFERENCE_GREATER, rho, inner), reference_float(1),
      reference_select(reference_compare(REFERENCE_LESS_EQUAL, rho, outer), reference_float(0),
                       reference9_pow(share, reference_float(light->Falloff), POW_BITS)));
}

static struct reference_word
attenuation(const D3DDDI_LIGHT *light, struct vector to_light)
{
   struct reference_word square = reference_abs(reference9_inner(to_light, to_light, 3));
   struct reference_word distance = word_widen(reference_sqrt(square), 0, 0x1p-20);
   struct reference_word divisor = reference9_inner(
      (struct vector){{reference_float(1), distance, square}},
      vector_of(light->Attenuation0, light->Attenuation1, light->Attenuation2, 0), 3);

   return reference_select(word_is(distance, REFERENCE_GREATER, light->Range), reference_float(0),
                           reference_rcp(divisor));
}

static void
accumulate(struct vector *sum, D3DCOLORVALUE colour, struct reference_word factor)
{
   const struct vector value = colour_of(colour);

   for (unsigned c = 0; c < 3; c++)
      sum->c[c] = reference9_mad(value.c[c], factor, sum->c[c]);
}

static void
add_light(const struct reference_d3d9_state *state, const D3DDDI_LIGHT *light,
          struct vector position, struct vector normal, struct sums *sums)
{
   const struct reference_word zero = {0};
   const struct matrix view = reference9_matrix(&state->view);
   const D3DVECTOR at = light->Position, along = light->Direction;
   struct vector axis = reversed(reference9_normalize(
      reference9_transform(vector_of(along.x, along.y, along.z, 0), &view, 3)));
   struct vector to_light = axis;
   struct reference_word strength = reference_float(1);

   if (light->Type != D3DLIGHT_DIRECTIONAL) {
      to_light =
         sum_of(reference9_transform(vector_of(at.x, at.y, at.z, 1), &view, 4), reversed(position));
      strength = attenuation(light, to_light);
      to_light = reference9_normalize(to_light);
   }
   if (light->Type == D3DLIGHT_SPOT)
      strength = reference9_mul(strength, spot_factor(light, reference9_inner(axis, to_light, 3)));

   /* test_specular_lighting: a surface that faces away has no highlight, even at a power of 0. */
   struct reference_word facing = reference9_inner(normal, to_light, 3);
   struct reference_word halfway = reference9_inner(
      normal, reference9_normalize(sum_of(to_light, reference9_to_viewer(state, position))), 3);
   struct reference_word highlight = reference_select(
      reference_both(word_is(facing, REFERENCE_GREATER, 0), word_is(halfway, REFERENCE_GREATER, 0)),
      reference9_pow(halfway, reference_float(state->material.Power), POW_BITS), zero);

   accumulate(&sums->ambient, light->Ambient, strength);
   accumulate(&sums->diffuse, light->Diffuse,
              reference9_mul(reference_max(facing, zero), strength));
   accumulate(&sums->specular, light->Specular, reference9_mul(highlight, strength));
}

/* "Ambient Lighting": a source that the vertex lacks is the material. */
static struct vector
material_colour(const struct reference_d3d9_state *state, const struct reference_vertex *inputs,
                D3DDDIRENDERSTATETYPE source, D3DCOLORVALUE own)
{
   struct vector colour = colour_of(own);

   if (state->render[D3DDDIRS_COLORVERTEX] && state->render[source] != D3DMCS_MATERIAL)
      reference9_attribute(state, inputs, D3DDECLUSAGE_COLOR, state->render[source] - D3DMCS_COLOR1,
                           &colour);
   return colour;
}

void
reference9_light(const struct reference_d3d9_state *state, const struct reference_vertex *inputs,
                 struct vector position, struct vector normal, struct vector colours[2])
{
   const D3DDDIARG_SETMATERIAL *own = &state->material;
   struct sums sums = {vector_of_colour(state->render[D3DDDIRS_AMBIENT])};
   struct vector ambient =
      material_colour(state, inputs, D3DDDIRS_AMBIENTMATERIALSOURCE, own->Ambient);
   struct vector diffuse =
      material_colour(state, inputs, D3DDDIRS_DIFFUSEMATERIALSOURCE, own->Diffuse);
   struct vector specular =
      material_colour(state, inputs, D3DDDIRS_SPECULARMATERIALSOURCE, own->Specular);
   struct vector emissive =
      material_colour(state, inputs, D3DDDIRS_EMISSIVEMATERIALSOURCE, own->Emissive);

   for (unsigned i = 0; i < state->light_count; i++)
      add_light(state, &state->lights[i], position, normal, &sums);

   /* No page gives the specular alpha, or the specular colour when highlights are off. */
   colours[1] = vector_splat(word_between(0, 1));
   colours[0].c[3] = diffuse.c[3];
   for (unsigned c = 0; c < 3; c++) {
      colours[0].c[c] = reference9_inner(
         (struct vector){{ambient.c[c], diffuse.c[c], emissive.c[c]}},
         (struct vector){{sums.ambient.c[c], sums.diffuse.c[c], reference_float(1)}}, 3);
      if (state->render[D3DDDIRS_SPECULARENABLE])
         colours[1].c[c] = reference9_mul(specular.c[c], sums.specular.c[c]);
   }
}
