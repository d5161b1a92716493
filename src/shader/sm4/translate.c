/* SPDX-License-Identifier: MIT */

/* The shape of each stage's NIR shader. */

#include "shader/sm4/translator.h"

static const gl_shader_stage nir_stages[] = {
   [SHADER_PIXEL] = MESA_SHADER_FRAGMENT,    [SHADER_VERTEX] = MESA_SHADER_VERTEX,
   [SHADER_GEOMETRY] = MESA_SHADER_GEOMETRY, [SHADER_HULL] = MESA_SHADER_TESS_CTRL,
   [SHADER_DOMAIN] = MESA_SHADER_TESS_EVAL,  [SHADER_COMPUTE] = MESA_SHADER_COMPUTE,
};

static void
describe_geometry(const struct shader *shader, shader_info *info)
{
   static const enum mesa_prim inputs[] = {
      [SM4_PRIMITIVE_POINT] = MESA_PRIM_POINTS,
      [SM4_PRIMITIVE_LINE] = MESA_PRIM_LINES,
      [SM4_PRIMITIVE_TRIANGLE] = MESA_PRIM_TRIANGLES,
      [SM4_PRIMITIVE_LINE_ADJACENCY] = MESA_PRIM_LINES_ADJACENCY,
      [SM4_PRIMITIVE_TRIANGLE_ADJACENCY] = MESA_PRIM_TRIANGLES_ADJACENCY,
   };
   static const enum mesa_prim outputs[] = {
      [SM4_TOPOLOGY_POINTS] = MESA_PRIM_POINTS,
      [SM4_TOPOLOGY_LINE_STRIP] = MESA_PRIM_LINE_STRIP,
      [SM4_TOPOLOGY_TRIANGLE_STRIP] = MESA_PRIM_TRIANGLE_STRIP,
   };

   info->gs.input_primitive = inputs[shader->input_primitive];
   info->gs.output_primitive = outputs[shader->output_topology];
   info->gs.vertices_in = shader->info.input_vertices;

   info->gs.invocations = shader->gs_instances;
   info->gs.active_stream_mask = shader->streams;

   /*
    * llvmpipe has room for as many strips as these vertices make primitives, but counts a strip
    * that is cut after one vertex too. So it is told of more, and sm4_emit_vertex() keeps the real
    * limit.
    */
   info->gs.vertices_out =
      shader->max_output_vertices + mesa_vertices_per_prim(info->gs.output_primitive) - 1;
}

static void
describe_tessellator(const struct shader *shader, struct shader_tessellator tessellator,
                     shader_info *info)
{
   static const enum tess_primitive_mode domains[] = {
      [SM4_DOMAIN_ISOLINE] = TESS_PRIMITIVE_ISOLINES,
      [SM4_DOMAIN_TRIANGLE] = TESS_PRIMITIVE_TRIANGLES,
      [SM4_DOMAIN_QUAD] = TESS_PRIMITIVE_QUADS,
   };

   info->tess._primitive_mode = domains[shader->domain];
   info->tess.point_mode = tessellator.output_primitive == SHADER_OUTPUT_POINT;

   /* Gallium's domain is upside down; draw swaps the winding back for Microsoft's tessellator. */
   info->tess.ccw = tessellator.output_primitive == SHADER_OUTPUT_TRIANGLE_CW;

   /* To the tessellator, pow2 is the same as integer: the shader does the rounding. */
   info->tess.spacing = TESS_SPACING_EQUAL;
   if (tessellator.partitioning == SM4_PARTITIONING_FRACTIONAL_ODD)
      info->tess.spacing = TESS_SPACING_FRACTIONAL_ODD;
   if (tessellator.partitioning == SM4_PARTITIONING_FRACTIONAL_EVEN)
      info->tess.spacing = TESS_SPACING_FRACTIONAL_EVEN;
}

static void
describe(const struct shader *shader, const struct shader_key *key, shader_info *info)
{
   info->clip_distance_array_size = shader->info.clip_distances;
   info->cull_distance_array_size = shader->info.cull_distances;
   info->num_ssbos = util_bitcount64(shader->info.uav_counters);

   switch (shader->info.stage) {
   case SHADER_PIXEL:
      info->fs.early_fragment_tests = shader->global_flags & SM4_EARLY_DEPTH_STENCIL;
      break;
   case SHADER_GEOMETRY:
      describe_geometry(shader, info);
      break;
   case SHADER_HULL:
      /* Patch constants travel with the first control point, so there must be one. */
      info->tess.tcs_vertices_out = MAX2(shader->info.output_control_points, 1);
      break;
   case SHADER_DOMAIN:
      describe_tessellator(shader, key->tessellator, info);
      break;
   case SHADER_COMPUTE:
      for (unsigned i = 0; i < 3; i++)
         info->workgroup_size[i] = shader->info.thread_group[i];
      info->shared_size = shader->shared_bytes;
      break;
   default:
      break;
   }
}

static bool
translate_phase(struct sm4_translator *t, const struct sm4_phase *phase)
{
   nir_builder *b = t->b;

   t->phase = phase;
   t->phase_instance = NULL;
   if (phase->instances == 1 || !sm4_is_patch_phase(phase))
      return sm4_translate_routine(t, &phase->routine);

   nir_variable *counter = nir_local_variable_create(b->impl, glsl_uint_type(), NULL);
   nir_store_var(b, counter, nir_imm_int(b, 0), 1);

   nir_loop *loop = nir_push_loop(b);
   t->phase_instance = nir_load_var(b, counter);
   nir_break_if(b, nir_uge_imm(b, t->phase_instance, phase->instances));
   nir_store_var(b, counter, nir_iadd_imm(b, t->phase_instance, 1), 1);
   if (!sm4_translate_routine(t, &phase->routine))
      return false;

   nir_pop_loop(b, loop);
   return true;
}

/* Each invocation makes one control point; then the first runs all the fork and join phases. */
static bool
translate_hull(struct sm4_translator *t)
{
   const struct sm4_phase *phase = t->shader->phases.items, *end = phase + t->shader->phases.count;
   nir_builder *b = t->b;

   for (; phase < end && !sm4_is_patch_phase(phase); phase++) {
      if (!translate_phase(t, phase))
         return false;
   }
   sm4_write_control_point(t);
   sm4_write_patch_number(t);

   if (t->shader->declared_files & BITFIELD64_BIT(SM4_FILE_OUTPUT_CONTROL_POINT))
      nir_barrier(b, .execution_scope = SCOPE_WORKGROUP, .memory_scope = SCOPE_WORKGROUP,
                  .memory_semantics = NIR_MEMORY_ACQ_REL, .memory_modes = nir_var_shader_out);

   nir_push_if(b, nir_ieq_imm(b, nir_load_invocation_id(b), 0));
   for (; phase < end; phase++) {
      if (!translate_phase(t, phase))
         return false;
   }
   sm4_write_patch_constants(t);
   nir_pop_if(b, NULL);
   return true;
}

static bool
translate_stage(struct sm4_translator *t)
{
   enum shader_stage stage = t->shader->info.stage;

   if (stage == SHADER_HULL)
      return translate_hull(t);
   if (stage == SHADER_GEOMETRY)
      sm4_declare_outputs(t);
   if (!translate_phase(t, t->shader->phases.items))
      return false;

   if (stage == SHADER_PIXEL)
      sm4_write_pixel(t);
   if (stage == SHADER_VERTEX || stage == SHADER_DOMAIN) {
      sm4_write_vertex(t, 0);
      sm4_write_patch_number(t);
   }
   return true;
}

nir_shader *
shader_translate(const struct shader *shader, const struct shader_key *key,
                 struct pipe_screen *screen, struct error *error)
{
   static const struct shader_key empty_key;

   if (!key)
      key = &empty_key;
   if (shader->info.interfaces && !key->class_instances) {
      error_set(error, "the shader needs %u class instances", shader->info.interfaces);
      return NULL;
   }

   nir_variable **variables =
      calloc(shader->temps + shader->indexable_temps.count + 1, sizeof(nir_variable *));
   if (!variables) {
      error_no_memory(error);
      return NULL;
   }

   enum shader_stage stage = shader->info.stage;
   nir_builder b = backend_begin(screen, nir_stages[stage], name_of(sm4_stages, stage));
   struct sm4_translator t = {&b, shader, key, error, variables, variables + shader->temps};

   backend_set_exact(&b, true);
   describe(shader, key, &b.shader->info);
   bool translated = translate_stage(&t);
   free(variables);

   if (!translated) {
      ralloc_free(b.shader);
      return NULL;
   }
   return backend_finish(&b, screen);
}
