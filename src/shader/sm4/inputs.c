/* SPDX-License-Identifier: MIT */

/* What a stage receives: varyings and system values. */

#include "shader/sm4/translator.h"

nir_variable *
sm4_varying(struct sm4_translator *t, nir_variable_mode mode, unsigned location,
            const struct glsl_type *type)
{
   nir_variable *variable = nir_get_variable_with_location(t->b->shader, mode, (int)location, type);
   enum shader_stage stage = t->shader->info.stage;

   if (stage == SHADER_HULL || (stage == SHADER_DOMAIN && mode == nir_var_shader_in))
      variable->data.patch = !glsl_type_is_array(type);
   return variable;
}

static void
set_interpolation(nir_variable *variable, enum sm4_interpolation interpolation)
{
   static const struct {
      enum glsl_interp_mode mode;
      bool centroid, sample;
   } modes[] = {
      [SM4_INTERPOLATION_NONE] = {INTERP_MODE_FLAT},
      [SM4_INTERPOLATION_CONSTANT] = {INTERP_MODE_FLAT},
      [SM4_INTERPOLATION_LINEAR] = {INTERP_MODE_SMOOTH},
      [SM4_INTERPOLATION_CENTROID] = {INTERP_MODE_SMOOTH, .centroid = true},
      [SM4_INTERPOLATION_NOPERSPECTIVE] = {INTERP_MODE_NOPERSPECTIVE},
      [SM4_INTERPOLATION_NOPERSPECTIVE_CENTROID] = {INTERP_MODE_NOPERSPECTIVE, .centroid = true},
      [SM4_INTERPOLATION_SAMPLE] = {INTERP_MODE_SMOOTH, .sample = true},
      [SM4_INTERPOLATION_NOPERSPECTIVE_SAMPLE] = {INTERP_MODE_NOPERSPECTIVE, .sample = true},
   };

   variable->data.interpolation = modes[interpolation].mode;
   variable->data.centroid = modes[interpolation].centroid;
   variable->data.sample = modes[interpolation].sample;
}

nir_def *
sm4_load_pixel_position(struct sm4_translator *t, enum sm4_interpolation interpolation)
{
   nir_variable *variable = nir_create_variable_with_location(t->b->shader, nir_var_shader_in,
                                                              VARYING_SLOT_POS, glsl_vec4_type());

   set_interpolation(variable, MAX2(interpolation, SM4_INTERPOLATION_LINEAR));
   return nir_load_var(t->b, variable);
}

static nir_def *
load_position_component(struct sm4_translator *t, unsigned number, unsigned component)
{
   nir_def *value = nir_channel(
      t->b, sm4_load_pixel_position(t, t->shader->inputs.interpolation[number]), component);

   return component == 3 ? nir_frcp(t->b, value) : value;
}

/* Returns NULL for a component that arrives like any other. */
static nir_def *
load_system_value(struct sm4_translator *t, unsigned number, unsigned component)
{
   enum sm4_system_value value = t->shader->inputs.system_values[number][component];
   nir_builder *b = t->b;

   if (t->shader->info.stage == SHADER_VERTEX) {
      if (value == SM4_SV_VERTEX_ID)
         return nir_load_vertex_id_zero_base(b);
      return value == SM4_SV_INSTANCE_ID ? nir_load_instance_id(b) : NULL;
   }

   switch (value) {
   case SM4_SV_POSITION:
      return load_position_component(t, number, component);
   case SM4_SV_TARGET_ARRAY_INDEX:
      /* These two arrive as they were written, even if out of range (§15.8.1, §15.15). */
      return t->key->written_indices & SHADER_INDEX_LAYER ? NULL : nir_imm_int(b, 0);
   case SM4_SV_VIEWPORT_INDEX:
      return t->key->written_indices & SHADER_INDEX_VIEWPORT ? NULL : nir_imm_int(b, 0);
   case SM4_SV_PRIMITIVE_ID:
      return nir_load_primitive_id(b);
   case SM4_SV_FRONT_FACE:
      return nir_ineg(b, nir_b2i32(b, nir_load_front_face(b, 1)));
   case SM4_SV_SAMPLE_INDEX:
      return nir_load_sample_id(b);
   default:
      return NULL;
   }
}

static nir_def *
evaluate(nir_builder *b, const struct sm4_evaluation *evaluation, nir_variable *variable)
{
   nir_def *deref = &nir_build_deref_var(b, variable)->def;

   if (evaluation->op == nir_intrinsic_interp_deref_at_centroid)
      return nir_interp_deref_at_centroid(b, 4, 32, deref);
   if (evaluation->op == nir_intrinsic_interp_deref_at_sample)
      return nir_interp_deref_at_sample(b, 4, 32, deref, evaluation->argument);
   return nir_interp_deref_at_offset(b, 4, 32, deref, evaluation->argument);
}

static nir_def *
load_interpolated(struct sm4_translator *t, unsigned number)
{
   enum sm4_interpolation interpolation = t->shader->inputs.interpolation[number];
   nir_variable *variable =
      sm4_varying(t, nir_var_shader_in, VARYING_SLOT_VAR0 + number, glsl_vec4_type());

   set_interpolation(variable, interpolation);
   if (t->evaluation && interpolation > SM4_INTERPOLATION_CONSTANT)
      return evaluate(t->b, t->evaluation, variable);
   return nir_load_var(t->b, variable);
}

static nir_def *
load_vertex_or_pixel_input(struct sm4_translator *t, unsigned number)
{
   nir_builder *b = t->b;
   nir_def *value;

   if (t->shader->info.stage == SHADER_PIXEL)
      value = load_interpolated(t, number);
   else
      value = nir_load_var(
         b, sm4_varying(t, nir_var_shader_in, VERT_ATTRIB_GENERIC0 + number, glsl_vec4_type()));

   for (unsigned i = 0; i < 4; i++) {
      nir_def *system_value = load_system_value(t, number, i);
      if (system_value)
         value = nir_vector_insert_imm(b, value, system_value, i);
   }
   return value;
}

static nir_def *
load_from_vertex(struct sm4_translator *t, enum sm4_file file, nir_def *vertex, unsigned number)
{
   const struct shader_summary *info = &t->shader->info;
   bool is_output = file == SM4_FILE_OUTPUT_CONTROL_POINT && !info->passes_control_points;
   unsigned count = is_output                        ? info->output_control_points
                    : info->stage == SHADER_GEOMETRY ? info->input_vertices
                                                     : info->input_control_points;
   nir_builder *b = t->b;

   if (!count)
      return nir_imm_zero(b, 4, 32);

   nir_variable *variable =
      sm4_varying(t, is_output ? nir_var_shader_out : nir_var_shader_in, VARYING_SLOT_VAR0 + number,
                  glsl_array_type(glsl_vec4_type(), count, 0));
   nir_def *value = nir_load_array_var(b, variable, nir_umin_imm(b, vertex, count - 1));
   return nir_bcsel(b, nir_ult_imm(b, vertex, count), value, nir_imm_zero(b, 4, 32));
}

nir_def *
sm4_load_input(struct sm4_translator *t, enum sm4_file file, nir_def *vertex, unsigned number)
{
   enum shader_stage stage = t->shader->info.stage;

   if (file == SM4_FILE_PATCH_CONSTANT && stage == SHADER_HULL)
      return nir_load_var(t->b, sm4_local(t, &t->patch_constants[number]));
   if (file == SM4_FILE_PATCH_CONSTANT)
      return nir_load_var(
         t->b, sm4_varying(t, nir_var_shader_in, VARYING_SLOT_PATCH0 + number, glsl_vec4_type()));

   return vertex ? load_from_vertex(t, file, vertex, number)
                 : load_vertex_or_pixel_input(t, number);
}

nir_def *
sm4_load_system_register(struct sm4_translator *t, enum sm4_file file)
{
   const int *group = (const int *)t->shader->info.thread_group;
   nir_builder *b = t->b;

   switch (file) {
   case SM4_FILE_PRIMITIVE_ID:
      return nir_load_primitive_id(b);
   case SM4_FILE_GS_INSTANCE_ID:
      return nir_load_invocation_id(b);
   case SM4_FILE_CONTROL_POINT_ID:
   case SM4_FILE_FORK_INSTANCE_ID:
   case SM4_FILE_JOIN_INSTANCE_ID:
      return t->phase_instance ? t->phase_instance : nir_imm_int(b, 0);
   case SM4_FILE_DOMAIN_POINT:
      return nir_load_tess_coord(b);
   case SM4_FILE_THREAD_ID:
      return nir_iadd(
         b, nir_imul(b, nir_load_workgroup_id(b), nir_imm_ivec3(b, group[0], group[1], group[2])),
         nir_load_local_invocation_id(b));
   case SM4_FILE_GROUP_ID:
      return nir_load_workgroup_id(b);
   case SM4_FILE_THREAD_ID_IN_GROUP:
      return nir_load_local_invocation_id(b);
   case SM4_FILE_THREAD_INDEX_IN_GROUP:
      return nir_load_local_invocation_index(b);
   case SM4_FILE_INPUT_COVERAGE:
      return nir_load_sample_mask_in(b);
   case SM4_FILE_INNER_COVERAGE:
      return nir_b2i32(b, nir_load_fully_covered(b));
   default:
      /* The cycle counter stands still, so that output repeats. */
      return nir_imm_int(b, 0);
   }
}
