/* SPDX-License-Identifier: MIT */

/*
 * Numbers vertices and patches across the parts of a tessellated draw (struct shader_parts), where
 * llvmpipe starts again in each. The vertex shader works out what to add to llvmpipe's number, the
 * hull shader adds it, and later stages receive the sum with their vertices.
 */

#include "shader/sm4/translator.h"

/* Every generic varying may be taken by a register. */
#define NUMBER_SLOT VARYING_SLOT_FOGC

static nir_variable *
number_array(struct sm4_translator *t, nir_variable_mode mode)
{
   const unsigned vertices = t->shader->info.stage == SHADER_GEOMETRY
                                ? t->shader->info.input_vertices
                                : SM4_MAX_CONTROL_POINTS;

   return sm4_varying(t, mode, NUMBER_SLOT, glsl_array_type(glsl_uint_type(), vertices, 0));
}

static nir_def *
patches_before_part(struct sm4_translator *t)
{
   return nir_imul_imm(t->b, nir_load_draw_id(t->b), t->key->parts.patches);
}

nir_def *
sm4_load_vertex_number(struct sm4_translator *t)
{
   const unsigned patch_vertices = t->key->parts.unindexed_vertices;
   nir_builder *b = t->b;
   nir_def *number = nir_isub(b, nir_load_vertex_id(b), nir_load_first_vertex(b));

   if (!patch_vertices)
      return number;
   return nir_iadd(b, number, nir_imul_imm(b, patches_before_part(t), patch_vertices));
}

nir_def *
sm4_load_primitive_number(struct sm4_translator *t)
{
   const enum shader_stage stage = t->shader->info.stage;
   nir_builder *b = t->b;

   if (stage == SHADER_PIXEL)
      return sm4_load_flat_integer(t, t->key->follows_domain ? NUMBER_SLOT
                                                             : VARYING_SLOT_PRIMITIVE_ID);
   if (stage == SHADER_GEOMETRY && !t->key->follows_domain)
      return nir_load_primitive_id(b);

   nir_def *received = nir_load_array_var_imm(b, number_array(t, nir_var_shader_in), 0);
   return stage == SHADER_HULL ? nir_iadd(b, received, nir_load_primitive_id(b)) : received;
}

static nir_def *
amount_to_add(struct sm4_translator *t)
{
   const unsigned patch_vertices = t->key->parts.unindexed_vertices;
   nir_builder *b = t->b;
   nir_def *before = patches_before_part(t);

   /* Without indices, llvmpipe counts patches from the start of the vertex buffers. */
   if (!patch_vertices)
      return before;
   return nir_isub(b, before, nir_udiv_imm(b, nir_load_first_vertex(b), patch_vertices));
}

void
sm4_write_patch_number(struct sm4_translator *t)
{
   const enum shader_stage stage = t->shader->info.stage;
   nir_builder *b = t->b;

   if (stage == SHADER_HULL) {
      nir_def *vertex = nir_load_invocation_id(b), *number = sm4_load_primitive_number(t);

      nir_store_array_var(b, number_array(t, nir_var_shader_out), vertex, number, 1);
   } else if (stage == SHADER_DOMAIN || t->key->parts.patches) {
      nir_def *number = stage == SHADER_DOMAIN ? sm4_load_primitive_number(t) : amount_to_add(t);

      nir_store_var(b, sm4_varying(t, nir_var_shader_out, NUMBER_SLOT, glsl_uint_type()), number,
                    1);
   }
}
