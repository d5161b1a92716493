/* SPDX-License-Identifier: MIT */

#include "shader/sm1/sm1_nir.h"

#include "shader/probe.h"

#define VECTOR_BYTES 16

nir_def *
sm1_nir_power(nir_builder *b, nir_def *x, nir_def *y)
{
   return nir_fexp2(b, nir_fmulz(b, nir_flog2(b, nir_fabs(b, x)), y));
}

nir_def *
sm1_nir_uniform(nir_builder *b, enum sm1_buffer buffer, size_t offset_bytes, unsigned count)
{
   nir_def *index = nir_imm_int(b, (int)(offset_bytes / VECTOR_BYTES));
   unsigned first = offset_bytes % VECTOR_BYTES / sizeof(float);
   return nir_channels(b, backend_load_constant(b, buffer, index), BITFIELD_RANGE(first, count));
}

/* The kind of the bound texture decides, not the declaration: AMD, Intel and WARP agree. */
static nir_def *
build_texture(nir_builder *b, const struct sm1_lookup *lookup, nir_texop op,
              const nir_tex_src *sources, unsigned source_count)
{
   static const enum glsl_sampler_dim dimensions[] = {
      [SM1_TEXTURE_2D] = GLSL_SAMPLER_DIM_2D,
      [SM1_TEXTURE_CUBE] = GLSL_SAMPLER_DIM_CUBE,
      [SM1_TEXTURE_VOLUME] = GLSL_SAMPLER_DIM_3D,
   };

   nir_tex_instr *tex = nir_tex_instr_create(b->shader, source_count);
   tex->op = op;
   tex->sampler_dim = dimensions[lookup->texture & SM1_TEXTURE_KIND_MASK];
   tex->texture_index = tex->sampler_index = lookup->sampler;
   tex->dest_type = op == nir_texop_txs ? nir_type_int32 : nir_type_float32;
   tex->is_shadow = tex->is_new_style_shadow = lookup->texture & SM1_TEXTURE_SHADOW;
   for (unsigned i = 0; i < source_count; i++) {
      tex->src[i] = sources[i];
      if (sources[i].src_type == nir_tex_src_coord)
         tex->coord_components = sources[i].src.ssa->num_components;
   }
   nir_def_init(&tex->instr, &tex->def, nir_tex_instr_dest_size(tex), 32);
   nir_builder_instr_insert(b, &tex->instr);
   return &tex->def;
}

/* The point-sampled texel and its neighbours to the right and below, in AMD's order. */
static nir_def *
fetch4(nir_builder *b, const struct sm1_lookup *lookup)
{
   nir_tex_src level = nir_tex_src_for_ssa(nir_tex_src_lod, nir_imm_int(b, 0));
   nir_def *size = nir_i2f32(b, build_texture(b, lookup, nir_texop_txs, &level, 1));
   nir_def *shifted = nir_fadd(b, nir_trim_vector(b, lookup->coordinates, 2),
                               nir_fdiv(b, nir_imm_float(b, 0.5f), size));
   nir_tex_src coordinates = nir_tex_src_for_ssa(nir_tex_src_coord, shifted);
   return nir_swizzle(b, build_texture(b, lookup, nir_texop_tg4, &coordinates, 1),
                      (unsigned[]){2, 0, 1, 3}, 4);
}

nir_def *
sm1_nir_sample(nir_builder *b, const struct sm1_lookup *lookup)
{
   if (lookup->texture == SM1_TEXTURE_NONE)
      return nir_imm_vec4(b, 0.0f, 0.0f, 0.0f, 1.0f);
   if (lookup->texture & SM1_TEXTURE_FETCH4)
      return fetch4(b, lookup);

   unsigned axes = (lookup->texture & SM1_TEXTURE_KIND_MASK) == SM1_TEXTURE_2D ? 2 : 3;
   nir_tex_src sources[4], *next = sources;
   *next++ = nir_tex_src_for_ssa(nir_tex_src_coord, nir_trim_vector(b, lookup->coordinates, axes));
   if (lookup->texture & SM1_TEXTURE_SHADOW)
      *next++ = nir_tex_src_for_ssa(nir_tex_src_comparator, nir_channel(b, lookup->coordinates, 2));

   nir_texop op = nir_texop_tex;
   if (lookup->bias) {
      op = nir_texop_txb;
      *next++ = nir_tex_src_for_ssa(nir_tex_src_bias, lookup->bias);
   } else if (lookup->lod) {
      op = nir_texop_txl;
      *next++ = nir_tex_src_for_ssa(nir_tex_src_lod, lookup->lod);
   } else if (lookup->ddx) {
      op = nir_texop_txd;
      *next++ = nir_tex_src_for_ssa(nir_tex_src_ddx, nir_trim_vector(b, lookup->ddx, axes));
      *next++ = nir_tex_src_for_ssa(nir_tex_src_ddy, nir_trim_vector(b, lookup->ddy, axes));
   }

   nir_def *texel = build_texture(b, lookup, op, sources, next - sources);
   return texel->num_components == 1 ? nir_replicate(b, texel, 4) : texel;
}

nir_def *
sm1_nir_project(nir_builder *b, nir_def *coordinates)
{
   return nir_fmulz(b, coordinates, nir_frcp(b, nir_channel(b, coordinates, 3)));
}

nir_def *
sm1_nir_bump(nir_builder *b, unsigned stage, nir_def *coordinates, nir_def *bump)
{
   nir_def *matrix = SM1_NIR_PIXEL_STATE(b, stages[stage].bump_matrix, 4);
   nir_def *offset = nir_fadd(b, nir_fmul(b, nir_channels(b, matrix, 0x3), nir_channel(b, bump, 0)),
                              nir_fmul(b, nir_channels(b, matrix, 0xc), nir_channel(b, bump, 1)));
   return nir_fadd(b, coordinates, nir_pad_vector_imm_int(b, offset, 0, 4));
}

nir_def *
sm1_nir_bump_luminance(nir_builder *b, unsigned stage, nir_def *bump)
{
   nir_def *scale = SM1_NIR_PIXEL_STATE(b, stages[stage].luminance_scale, 1);
   nir_def *offset = SM1_NIR_PIXEL_STATE(b, stages[stage].luminance_offset, 1);
   return nir_fadd(b, nir_fmul(b, nir_channel(b, bump, 2), scale), offset);
}

nir_def *
sm1_nir_fog_factor(nir_builder *b, enum sm1_fog mode, nir_def *distance, nir_def *fog)
{
   if (mode == SM1_FOG_LINEAR) {
      nir_def *remaining = nir_fsub(b, nir_channel(b, fog, 0), distance);
      return nir_fsat(b, nir_fmul(b, remaining, nir_channel(b, fog, 1)));
   }

   nir_def *thickness = nir_fmul(b, distance, nir_channel(b, fog, 2));
   if (mode == SM1_FOG_EXP2)
      thickness = nir_fmul(b, thickness, thickness);
   return nir_fsat(b, nir_fexp2(b, nir_fmul_imm(b, thickness, -M_LOG2E)));
}

static nir_variable *
input(nir_builder *b, int location)
{
   return nir_get_variable_with_location(b->shader, nir_var_shader_in, location, glsl_vec4_type());
}

nir_def *
sm1_nir_load_attribute(nir_builder *b, unsigned element)
{
   return nir_load_var(b, input(b, VERT_ATTRIB_GENERIC0 + (int)element));
}

nir_def *
sm1_nir_default_varying(nir_builder *b, uint8_t semantic)
{
   return nir_replicate(b, nir_imm_float(b, semantic == SM1_DIFFUSE ? 1.0f : 0.0f), 4);
}

void
sm1_nir_store_output(nir_builder *b, unsigned location, nir_def *value)
{
   nir_variable *output = nir_create_variable_with_location(
      b->shader, nir_var_shader_out, (int)location, glsl_vec_type(value->num_components));
   nir_store_var(b, output, value, nir_component_mask(value->num_components));

   if (b->shader->info.stage == MESA_SHADER_FRAGMENT && location >= FRAG_RESULT_DATA0)
      probe_output(b, location - FRAG_RESULT_DATA0, value, NULL, 0);
}

void
sm1_nir_store_position(nir_builder *b, nir_def *position, bool points, nir_def *point_size)
{
   if (points) {
      nir_def *state = sm1_nir_uniform(b, SM1_BUFFER_STATE, 0, 3);
      nir_def *size = nir_fclamp(b, point_size ? point_size : nir_channel(b, state, 0),
                                 nir_channel(b, state, 1), nir_channel(b, state, 2));
      sm1_nir_store_output(b, VARYING_SLOT_PSIZ, size);
   }
   sm1_nir_store_output(b, VARYING_SLOT_POS, position);
   probe_output(b, PROBE_OUTPUT_POSITION, position, NULL, PROBE_SYSTEM_VALUES(0xf, 0xf));
}

nir_def *
sm1_nir_load_varying(nir_builder *b, const struct sm1_raster *raster, uint8_t semantic,
                     bool centroid)
{
   unsigned usage = SM1_SEMANTIC_USAGE(semantic);
   if (raster->key.sprite && usage == SM1_USAGE_TEXCOORD) {
      nir_def *sprite = nir_load_var(b, input(b, VARYING_SLOT_PNTC));
      return nir_vec4(b, nir_channel(b, sprite, 0), nir_channel(b, sprite, 1),
                      nir_imm_float(b, 0.0f), nir_imm_float(b, 1.0f));
   }

   int slot = sm1_signature_find(&raster->varyings, semantic);
   assert(slot >= 0);
   nir_variable *varying = input(b, VARYING_SLOT_VAR0 + slot);
   bool color = usage == SM1_USAGE_COLOR;
   varying->data.interpolation = color && raster->key.flat ? INTERP_MODE_FLAT : INTERP_MODE_SMOOTH;
   varying->data.centroid = centroid || color;
   return nir_load_var(b, varying);
}

/* "Input Color Register". A line's end or a helper pixel can lie beyond the vertices' colours. */
nir_def *
sm1_nir_load_color(nir_builder *b, const struct sm1_raster *raster, uint8_t semantic)
{
   return nir_fsat(b, sm1_nir_load_varying(b, raster, semantic, false));
}

nir_def *
sm1_nir_load_window_position(nir_builder *b)
{
   return nir_load_var(b, input(b, VARYING_SLOT_POS));
}

nir_def *
sm1_nir_apply_fog(nir_builder *b, const struct sm1_raster *raster, nir_def *color)
{
   if (raster->key.fog == SM1_FOG_NONE)
      return color;

   nir_def *factor;
   if (raster->key.fog == SM1_FOG_FACTOR) {
      factor = nir_channel(b, sm1_nir_load_varying(b, raster, SM1_SEMANTIC_FOG_FACTOR, true), 0);
   } else {
      nir_def *position = sm1_nir_load_window_position(b);
      nir_def *distance = raster->key.fog_from_w ? nir_frcp(b, nir_channel(b, position, 3))
                                                 : nir_channel(b, position, 2);
      factor = sm1_nir_fog_factor(b, raster->key.fog, distance, SM1_NIR_PIXEL_STATE(b, fog, 3));
   }
   nir_def *fogged = sm1_nir_mix(b, SM1_NIR_PIXEL_STATE(b, fog_color, 4), color, factor);
   return sm1_nir_with_w(b, fogged, nir_channel(b, color, 3));
}
