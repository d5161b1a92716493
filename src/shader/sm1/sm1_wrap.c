/* SPDX-License-Identifier: MIT */

/*
 * Cylindrical wrapping, in which a coordinate takes the shorter way between two vertices, across a
 * whole number if need be. Only a geometry shader sees all the vertices of a primitive.
 */

#include "shader/sm1/sm1_wrap.h"

#include "shader/sm1/sm1_nir.h"
#include "weft/d3dumddi.h"

/* Behind the fixed vertex stage, a texture stage has the wrapping of the set that it names. */
static uint8_t
wrapped_components(const struct sm1_state *state, unsigned index)
{
   if (!state->vertex_shader && index < SM1_TEXTURE_STAGES)
      index = state->stage[index][D3DDDITSS_TEXCOORDINDEX] % SM1_TEXTURE_STAGES;

   return state->render[index < 8 ? D3DDDIRS_WRAP0 + index : D3DDDIRS_WRAP8 + index - 8] & 0xf;
}

bool
sm1_wrap_key_init(struct sm1_wrap_key *key, const struct sm1_state *state,
                  const struct sm1_signature *varyings, bool lines, bool clip_vertex)
{
   bool wraps = false;

   *key = (struct sm1_wrap_key){lines, clip_vertex, varyings->count};
   for (unsigned i = 0; i < varyings->count && !state->points; i++) {
      if (SM1_SEMANTIC_USAGE(varyings->semantics[i]) == SM1_USAGE_TEXCOORD)
         key->components[i] = wrapped_components(state, SM1_SEMANTIC_INDEX(varyings->semantics[i]));
      wraps |= key->components[i] != 0;
   }
   return wraps;
}

static void
copy_output(nir_builder *b, unsigned location, unsigned vertex, uint8_t wrapped)
{
   const glsl_type *all = glsl_array_type(glsl_vec4_type(), b->shader->info.gs.vertices_in, 0);
   nir_variable *input =
      nir_get_variable_with_location(b->shader, nir_var_shader_in, (int)location, all);
   nir_variable *output = nir_get_variable_with_location(b->shader, nir_var_shader_out,
                                                         (int)location, glsl_vec4_type());
   nir_def *value = nir_load_array_var_imm(b, input, vertex);
   nir_def *turns = nir_fround_even(b, nir_fsub(b, value, nir_load_array_var_imm(b, input, 0)));
   nir_def *moved = nir_fsub(b, value, turns);

   u_foreach_bit(i, wrapped)
      value = nir_vector_insert_imm(b, value, nir_channel(b, moved, i), i);
   nir_store_var(b, output, value, 0xf);
}

nir_shader *
sm1_wrap_to_nir(const struct sm1_wrap_key *key, struct pipe_screen *screen)
{
   nir_builder b = backend_begin(screen, MESA_SHADER_GEOMETRY, "wrap");
   shader_info *info = &b.shader->info;

   info->gs.output_primitive = key->lines ? MESA_PRIM_LINE_STRIP : MESA_PRIM_TRIANGLE_STRIP;
   info->gs.vertices_in = info->gs.vertices_out = key->lines ? 2 : 3;

   for (unsigned vertex = 0; vertex < info->gs.vertices_in; vertex++) {
      copy_output(&b, VARYING_SLOT_POS, vertex, 0);
      if (key->clip_vertex)
         copy_output(&b, VARYING_SLOT_CLIP_VERTEX, vertex, 0);
      for (unsigned i = 0; i < key->count; i++)
         copy_output(&b, VARYING_SLOT_VAR0 + i, vertex, key->components[i]);
      nir_emit_vertex(&b, 0);
   }
   nir_end_primitive(&b, 0);
   return backend_finish(&b);
}
