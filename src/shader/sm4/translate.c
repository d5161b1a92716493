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
   static const enum mesa_prim outputs[] = {
      [SM4_TOPOLOGY_POINTS] = MESA_PRIM_POINTS,
      [SM4_TOPOLOGY_LINE_STRIP] = MESA_PRIM_LINE_STRIP,
      [SM4_TOPOLOGY_TRIANGLE_STRIP] = MESA_PRIM_TRIANGLE_STRIP,
   };

   info->gs.output_primitive = outputs[shader->output_topology];
   info->gs.vertices_out = shader->max_output_vertices;
   info->gs.invocations = shader->gs_instances;
}

static void
describe_tessellator(const struct shader *shader, shader_info *info)
{
   static const enum tess_primitive_mode domains[] = {
      [SM4_DOMAIN_ISOLINE] = TESS_PRIMITIVE_ISOLINES,
      [SM4_DOMAIN_TRIANGLE] = TESS_PRIMITIVE_TRIANGLES,
      [SM4_DOMAIN_QUAD] = TESS_PRIMITIVE_QUADS,
   };
   const struct shader_tessellator tessellator = shader->info.tessellator;

   info->tess.tcs_vertices_out = MAX2(shader->info.output_control_points, 1);
   info->tess._primitive_mode = domains[shader->domain];
   info->tess.point_mode = tessellator.output_primitive == SHADER_OUTPUT_POINT;
   info->tess.ccw = tessellator.output_primitive == SHADER_OUTPUT_TRIANGLE_CCW;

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
   const struct sm4_registers *outputs = &shader->outputs[key->rasterized_stream];

   info->clip_distance_array_size = sm4_count_components(outputs, SM4_SV_CLIP_DISTANCE);
   info->cull_distance_array_size = sm4_count_components(outputs, SM4_SV_CULL_DISTANCE);

   switch (shader->info.stage) {
   case SHADER_PIXEL:
      info->fs.early_fragment_tests = shader->global_flags & SM4_EARLY_DEPTH_STENCIL;
      info->fs.pixel_interlock_ordered = shader->has_ordered_views;
      break;
   case SHADER_GEOMETRY:
      describe_geometry(shader, info);
      break;
   case SHADER_HULL:
   case SHADER_DOMAIN:
      describe_tessellator(shader, info);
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

/* The instances of a hull shader's phase run one after another. */
static bool
translate_instances(struct sm4_translator *t, const struct sm4_phase *phase, unsigned count)
{
   nir_builder *b = t->b;
   nir_variable *counter = nir_local_variable_create(b->impl, glsl_uint_type(), NULL);

   nir_store_var(b, counter, nir_imm_int(b, 0), 1);

   nir_loop *loop = count == 1 ? NULL : nir_push_loop(b);
   t->phase = phase;
   t->phase_instance = nir_load_var(b, counter);
   if (loop)
      nir_break_if(b, nir_uge_imm(b, t->phase_instance, count));
   nir_store_var(b, counter, nir_iadd_imm(b, t->phase_instance, 1), 1);

   if (!sm4_translate_routine(t, &phase->routine))
      return false;
   if (phase->kind == SM4_OP_HS_CONTROL_POINT_PHASE)
      sm4_write_control_point(t);
   if (loop)
      nir_pop_loop(b, loop);
   return true;
}

/* One invocation is a whole patch. */
static bool
translate_hull(struct sm4_translator *t)
{
   for (unsigned i = 0; i < t->shader->phases.count; i++) {
      const struct sm4_phase *phase = &t->shader->phases.items[i];

      if (!translate_instances(t, phase,
                               phase->kind == SM4_OP_HS_CONTROL_POINT_PHASE
                                  ? t->shader->info.output_control_points
                                  : phase->instances))
         return false;
   }
   sm4_write_patch_constants(t);
   return true;
}

static bool
translate_stage(struct sm4_translator *t)
{
   enum shader_stage stage = t->shader->info.stage;

   if (stage == SHADER_HULL)
      return translate_hull(t);

   t->phase = t->shader->phases.items;
   if (!sm4_translate_routine(t, &t->phase->routine))
      return false;

   if (stage == SHADER_PIXEL)
      sm4_write_pixel(t);
   if (stage == SHADER_VERTEX || stage == SHADER_DOMAIN)
      sm4_write_vertex(t, 0);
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

   describe(shader, key, &b.shader->info);
   bool translated = (!probe_is_on() || sm4_strict_begin(&t)) && translate_stage(&t);
   free(t.strict);
   free(variables);

   if (!translated) {
      ralloc_free(b.shader);
      return NULL;
   }
   return backend_finish(&b);
}
