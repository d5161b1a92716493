/* SPDX-License-Identifier: MIT */

/* What a stage hands on, copied from the local variables that stand for its output registers. */

#include "shader/sm4/translator.h"

static nir_def *
load_local(struct sm4_translator *t, nir_variable **variable)
{
   return nir_load_var(t->b, sm4_local(t, variable));
}

static void
write_output(struct sm4_translator *t, unsigned location, nir_def *value)
{
   const struct glsl_type *type = glsl_vec_type(value->num_components);

   nir_store_var(t->b, sm4_varying(t, nir_var_shader_out, location, type), value,
                 nir_component_mask(value->num_components));
}

/* Appends the components that hold a system value, and returns the new count. */
static unsigned
collect(struct sm4_translator *t, const struct sm4_registers *registers, nir_variable **locals,
        enum sm4_system_value value, nir_def **components, unsigned count, unsigned most)
{
   u_foreach_bit64(number, registers->declared) {
      for (unsigned i = 0; i < 4; i++) {
         if (registers->system_values[number][i] == value && count < most)
            components[count++] = nir_channel(t->b, load_local(t, &locals[number]), i);
      }
   }
   return count;
}

static nir_def *
padded_vec4(nir_builder *b, nir_def **components, unsigned count)
{
   return count ? nir_pad_vector_imm_int(b, nir_vec(b, components, MIN2(count, 4)), 0, 4)
                : nir_imm_zero(b, 4, 32);
}

static void
write_system_values(struct sm4_translator *t, const struct sm4_registers *outputs)
{
   static const struct {
      enum sm4_system_value value;
      gl_varying_slot location;
   } scalars[] = {
      {SM4_SV_TARGET_ARRAY_INDEX, VARYING_SLOT_LAYER},
      {SM4_SV_VIEWPORT_INDEX, VARYING_SLOT_VIEWPORT},
      {SM4_SV_PRIMITIVE_ID, VARYING_SLOT_PRIMITIVE_ID},
   };
   nir_def *values[SM4_MAX_DISTANCES];

   unsigned count = collect(t, outputs, t->outputs, SM4_SV_POSITION, values, 0, 4);
   if (!count)
      return;

   write_output(t, VARYING_SLOT_POS, padded_vec4(t->b, values, count));
   sm4_varying(t, nir_var_shader_out, VARYING_SLOT_POS, glsl_vec4_type())->data.stream =
      t->key->rasterized_stream;

   /* Gallium keeps cull distances after clip distances. */
   count = collect(t, outputs, t->outputs, SM4_SV_CLIP_DISTANCE, values, 0, ARRAY_SIZE(values));
   count = collect(t, outputs, t->outputs, SM4_SV_CULL_DISTANCE, values, count, ARRAY_SIZE(values));
   for (unsigned i = 0; i < count; i += 4)
      write_output(t, VARYING_SLOT_CLIP_DIST0 + i / 4, padded_vec4(t->b, values + i, count - i));

   for (unsigned i = 0; i < ARRAY_SIZE(scalars); i++) {
      if (collect(t, outputs, t->outputs, scalars[i].value, values, 0, 1))
         write_output(t, scalars[i].location, values[0]);
   }
}

/* With the registers of all streams, so that no vertex holds what another left there. */
void
sm4_write_vertex(struct sm4_translator *t, unsigned stream)
{
   sm4_strict_outputs(t, stream);
   u_foreach_bit64(number, t->shader->info.outputs)
      write_output(t, VARYING_SLOT_VAR0 + number, load_local(t, &t->outputs[number]));
   if (stream == t->key->rasterized_stream)
      write_system_values(t, &t->shader->outputs[stream]);
}

void
sm4_write_pixel(struct sm4_translator *t)
{
   static const struct {
      enum sm4_file file;
      gl_frag_result location;
   } results[] = {
      {SM4_FILE_DEPTH, FRAG_RESULT_DEPTH},
      {SM4_FILE_DEPTH_GREATER_EQUAL, FRAG_RESULT_DEPTH},
      {SM4_FILE_DEPTH_LESS_EQUAL, FRAG_RESULT_DEPTH},
      {SM4_FILE_OUTPUT_COVERAGE, FRAG_RESULT_SAMPLE_MASK},
      {SM4_FILE_STENCIL_REFERENCE, FRAG_RESULT_STENCIL},
   };
   nir_builder *b = t->b;

   /* §16.9.3.2 */
   const enum sm4_interpolation rasterized =
      t->shader->info.per_sample ? SM4_INTERPOLATION_SAMPLE : SM4_INTERPOLATION_CENTROID;

   sm4_strict_outputs(t, 0);
   u_foreach_bit64(number, t->shader->info.outputs)
      write_output(t, FRAG_RESULT_DATA0 + number, load_local(t, &t->outputs[number]));

   for (unsigned i = 0; i < ARRAY_SIZE(results); i++) {
      enum sm4_file file = results[i].file;
      if (!t->pixel_results[file])
         continue;

      /* Conservative depth that breaks its promise is clamped. */
      nir_def *value = nir_channel(b, nir_load_var(b, t->pixel_results[file]), 0);
      if (file == SM4_FILE_DEPTH_GREATER_EQUAL)
         value = nir_fmax(b, value, nir_channel(b, sm4_load_pixel_position(t, rasterized), 2));
      if (file == SM4_FILE_DEPTH_LESS_EQUAL)
         value = nir_fmin(b, value, nir_channel(b, sm4_load_pixel_position(t, rasterized), 2));
      write_output(t, results[i].location, value);
   }
}

void
sm4_write_control_point(struct sm4_translator *t)
{
   const unsigned count = t->shader->info.output_control_points;

   sm4_strict_outputs(t, 0);
   u_foreach_bit64(number, count ? t->shader->info.outputs : 0) {
      nir_variable *output = sm4_varying(t, nir_var_shader_out, VARYING_SLOT_VAR0 + number,
                                         glsl_array_type(glsl_vec4_type(), count, 0));

      nir_store_array_var(t->b, output, t->phase_instance, load_local(t, &t->outputs[number]), 0xf);
   }
}

static void
write_factors(struct sm4_translator *t, gl_varying_slot location, const uint8_t *values)
{
   nir_def *factors[4];
   unsigned count = 0;

   for (; count < 4 && values[count]; count++) {
      if (!collect(t, &t->shader->patch_constants, t->patch_constants, values[count],
                   &factors[count], 0, 1))
         factors[count] = nir_imm_int(t->b, 0);
   }
   write_output(t, location, padded_vec4(t->b, factors, count));
}

void
sm4_write_patch_constants(struct sm4_translator *t)
{
   static const struct {
      uint8_t outer[4], inner[4];
   } factors[] = {
      [SM4_DOMAIN_ISOLINE] = {{SM4_SV_LINE_DENSITY, SM4_SV_LINE_DETAIL}},
      [SM4_DOMAIN_TRIANGLE] = {{SM4_SV_TRIANGLE_EDGE, SM4_SV_TRIANGLE_EDGE + 1,
                                SM4_SV_TRIANGLE_EDGE + 2},
                               {SM4_SV_TRIANGLE_INSIDE}},
      [SM4_DOMAIN_QUAD] = {{SM4_SV_QUAD_EDGE, SM4_SV_QUAD_EDGE + 1, SM4_SV_QUAD_EDGE + 2,
                            SM4_SV_QUAD_EDGE + 3},
                           {SM4_SV_QUAD_INSIDE, SM4_SV_QUAD_INSIDE + 1}},
   };

   sm4_strict_patch_constants(t);
   u_foreach_bit64(number, t->shader->patch_constants.declared)
      write_output(t, VARYING_SLOT_PATCH0 + number, load_local(t, &t->patch_constants[number]));

   write_factors(t, VARYING_SLOT_TESS_LEVEL_OUTER, factors[t->shader->domain].outer);
   write_factors(t, VARYING_SLOT_TESS_LEVEL_INNER, factors[t->shader->domain].inner);
}
