/* SPDX-License-Identifier: MIT */

#include "shader/sm1/sm1_state.h"

#include "shader/sm1/sm1_shader.h"
#include "util/u_math.h"
#include "weft/d3dumddi.h"

#define MAX_POINT_SIZE 8192.0f

int
sm1_signature_find(const struct sm1_signature *signature, uint8_t semantic)
{
   for (int slot = 0; slot < signature->count; slot++) {
      if (signature->semantics[slot] == semantic)
         return slot;
   }
   return -1;
}

void
sm1_signature_add(struct sm1_signature *signature, uint8_t semantic)
{
   if (sm1_signature_find(signature, semantic) < 0) {
      assert(signature->count < SM1_MAX_SIGNATURE);
      signature->semantics[signature->count++] = semantic;
   }
}

uint8_t
sm1_texture_key(uint8_t texture)
{
   uint8_t kind = texture & SM1_TEXTURE_KIND_MASK;
   if (kind != SM1_TEXTURE_NONE && (texture & SM1_TEXTURE_SHADOW))
      return kind | SM1_TEXTURE_SHADOW;
   return kind == SM1_TEXTURE_2D ? kind | (texture & SM1_TEXTURE_FETCH4) : kind;
}

enum sm1_fog
sm1_fog_mode(uint32_t value)
{
   return value <= SM1_FOG_LINEAR ? value : SM1_FOG_NONE;
}

void
sm1_raster_key_init(struct sm1_raster_key *key, const struct sm1_state *state, bool fog_allowed)
{
   *key = (struct sm1_raster_key){
      .flat = state->render[D3DDDIRS_SHADEMODE] == D3DSHADE_FLAT,
      .sprite = state->points && state->render[D3DDDIRS_POINTSPRITEENABLE],
   };
   if (!fog_allowed || !state->render[D3DDDIRS_FOGENABLE])
      return;

   key->fog = sm1_fog_mode(state->render[D3DDDIRS_FOGTABLEMODE]);
   if (key->fog == SM1_FOG_NONE) {
      key->fog = SM1_FOG_FACTOR;
      return;
   }

   /* "Pixel Fog": depth is taken from w unless the projection is affine. */
   const float(*m)[4] = state->projection;
   key->fog_from_w = m[0][3] != 0.0f || m[1][3] != 0.0f || m[2][3] != 0.0f || m[3][3] != 1.0f;
}

void
sm1_raster_link(const struct sm1_raster_key *key, const struct sm1_signature *inputs,
                struct sm1_signature *varyings)
{
   *varyings = (struct sm1_signature){0};
   for (unsigned i = 0; i < inputs->count; i++) {
      if (!key->sprite || SM1_SEMANTIC_USAGE(inputs->semantics[i]) != SM1_USAGE_TEXCOORD)
         varyings->semantics[varyings->count++] = inputs->semantics[i];
   }
   if (key->fog == SM1_FOG_FACTOR)
      sm1_signature_add(varyings, SM1_SEMANTIC_FOG_FACTOR);
}

void
sm1_pixel_key_init(struct sm1_pixel_key *key, const struct sm1_shader *shader,
                   const struct sm1_state *state)
{
   *key = (struct sm1_pixel_key){0};
   sm1_raster_key_init(&key->raster, state, shader->version->model != SM1_PS_3_0);
   u_foreach_bit(i, shader->info.samplers) {
      key->textures[i] = sm1_texture_key(state->pixel_textures[i]);

      /* Later models project in the instruction. */
      if ((shader->version->model & SM1_PS_BELOW_1_4) &&
          (state->stage[i][D3DDDITSS_TEXTURETRANSFORMFLAGS] & D3DTTFF_PROJECTED))
         key->projected |= 1 << i;
   }
}

void
sm1_link(const struct sm1_shader *shader, const struct sm1_pixel_key *key,
         struct sm1_signature *varyings)
{
   sm1_raster_link(&key->raster, &shader->info.inputs, varyings);
}

void
sm1_vertex_key_init(struct sm1_vertex_key *key, const struct sm1_shader *shader,
                    const struct sm1_state *state, const struct sm1_signature *varyings)
{
   *key = (struct sm1_vertex_key){.outputs = *varyings, .points = state->points};
   for (unsigned i = 0; state->lookups && i < shader->info.inputs.count; i++) {
      key->lookups[i] = state->lookups[shader->info.inputs.semantics[i]];
      if (key->lookups[i])
         key->lookup_samplers |= 1u << SM1_LOOKUP_SAMPLER(key->lookups[i]);
   }
   u_foreach_bit(i, shader->info.samplers | key->lookup_samplers)
      key->textures[i] = sm1_texture_key(state->vertex_textures[i]);
}

void
sm1_unpack_color(float rgba[4], uint32_t argb)
{
   static const unsigned shifts[4] = {16, 8, 0, 24};
   for (unsigned i = 0; i < 4; i++)
      rgba[i] = (float)(argb >> shifts[i] & 0xff) / 255.0f;
}

void
sm1_fog_constants_init(struct sm1_fog_constants *fog, const struct sm1_state *state)
{
   /* An empty range gives an infinite scale, which makes table fog a step. */
   float end = uif(state->render[D3DDDIRS_FOGEND]);
   *fog = (struct sm1_fog_constants){
      .end = end,
      .scale = 1.0f / (end - uif(state->render[D3DDDIRS_FOGSTART])),
      .density = uif(state->render[D3DDDIRS_FOGDENSITY]),
   };
}

void
sm1_vertex_constants_init(struct sm1_vertex_constants *constants, const struct sm1_state *state)
{
   *constants = (struct sm1_vertex_constants){
      .point_size = uif(state->render[D3DDDIRS_POINTSIZE]),
      .point_size_min = fmaxf(uif(state->render[D3DDDIRS_POINTSIZE_MIN]), 0.0f),
      .point_size_max = fminf(uif(state->render[D3DDDIRS_POINTSIZE_MAX]), MAX_POINT_SIZE),
   };
}

void
sm1_pixel_constants_init(struct sm1_pixel_constants *constants, const struct sm1_state *state)
{
   *constants = (struct sm1_pixel_constants){0};
   sm1_unpack_color(constants->fog_color, state->render[D3DDDIRS_FOGCOLOR]);
   sm1_unpack_color(constants->texture_factor, state->render[D3DDDIRS_TEXTUREFACTOR]);
   sm1_fog_constants_init(&constants->fog, state);

   for (unsigned i = 0; i < SM1_TEXTURE_STAGES; i++) {
      const uint32_t *stage = state->stage[i];
      for (unsigned j = 0; j < 4; j++)
         constants->stages[i].bump_matrix[j] = uif(stage[D3DDDITSS_BUMPENVMAT00 + j]);
      constants->stages[i].luminance_scale = uif(stage[D3DDDITSS_BUMPENVLSCALE]);
      constants->stages[i].luminance_offset = uif(stage[D3DDDITSS_BUMPENVLOFFSET]);
      sm1_unpack_color(constants->stages[i].constant, stage[D3DDDITSS_CONSTANT]);
   }
}
