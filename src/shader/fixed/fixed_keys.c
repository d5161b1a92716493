/* SPDX-License-Identifier: MIT */

/*
 * Raw state to keys. A value that names nothing turns its feature off, and state without effect is
 * left out, so that the number of shaders depends on what is drawn and not on stale values.
 */

#include "shader/fixed/fixed.h"

#include "shader/sm1/sm1_state.h"
#include "util/macros.h"
#include "weft/d3dumddi.h"

#include <string.h>

/* A mask over ARG0, ARG1 and ARG2. */
static unsigned
arguments_read(unsigned op)
{
   switch (op) {
   case D3DTOP_DISABLE:
   case D3DTOP_BUMPENVMAP:
   case D3DTOP_BUMPENVMAPLUMINANCE:
      return 0;
   case D3DTOP_SELECTARG1:
   case D3DTOP_PREMODULATE:
      return 0x2;
   case D3DTOP_SELECTARG2:
      return 0x4;
   case D3DTOP_MULTIPLYADD:
   case D3DTOP_LERP:
      return 0x7;
   default:
      return 0x6;
   }
}

static bool
is_bump(unsigned op)
{
   return op == D3DTOP_BUMPENVMAP || op == D3DTOP_BUMPENVMAPLUMINANCE;
}

static bool
reads(unsigned op, const uint8_t arguments[3], unsigned source)
{
   for (unsigned i = 0; i < 3; i++) {
      if ((arguments_read(op) & 1u << i) && (arguments[i] & D3DTA_SELECTMASK) == source)
         return true;
   }
   return false;
}

static bool
stage_reads(const struct fixed_stage_key *stage, unsigned source)
{
   return reads(stage->color_op, stage->color_args, source) ||
          reads(stage->alpha_op, stage->alpha_args, source);
}

static uint8_t
operation_key(uint8_t arguments[3], uint32_t op, const uint32_t raw[3])
{
   if (op < D3DTOP_DISABLE || op > D3DTOP_LERP)
      return D3DTOP_DISABLE;

   for (unsigned i = 0; i < 3; i++) {
      uint32_t source = raw[i] & D3DTA_SELECTMASK;
      if (arguments_read(op) & 1u << i) {
         arguments[i] = (source <= D3DTA_CONSTANT ? source : D3DTA_CURRENT) |
                        (raw[i] & (D3DTA_COMPLEMENT | D3DTA_ALPHAREPLICATE));
      }
   }
   return op;
}

static void
pass_current_on(uint8_t *op, uint8_t arguments[3])
{
   *op = D3DTOP_SELECTARG1;
   memcpy(arguments, (uint8_t[3]){0, D3DTA_CURRENT, 0}, 3);
}

static bool
operation_samples(unsigned op, unsigned previous_op)
{
   return is_bump(op) || op == D3DTOP_BLENDTEXTUREALPHA || op == D3DTOP_BLENDTEXTUREALPHAPM ||
          previous_op == D3DTOP_PREMODULATE;
}

/* Returns false for the stage that ends the cascade. */
static bool
stage_key_init(struct fixed_stage_key *key, const struct fixed_stage_key *previous,
               const uint32_t *raw, uint8_t texture)
{
   const uint32_t color[] = {raw[D3DDDITSS_COLORARG0], raw[D3DDDITSS_COLORARG1],
                             raw[D3DDDITSS_COLORARG2]};
   const uint32_t alpha[] = {raw[D3DDDITSS_ALPHAARG0], raw[D3DDDITSS_ALPHAARG1],
                             raw[D3DDDITSS_ALPHAARG2]};
   uint8_t arguments[3] = {0};
   uint8_t op = operation_key(arguments, raw[D3DDDITSS_COLOROP], color);

   /* Only a colour argument that names a missing texture ends the cascade. */
   if (op == D3DTOP_DISABLE || (!texture && reads(op, arguments, D3DTA_TEXTURE)))
      return false;
   if (!texture && is_bump(op))
      pass_current_on(&op, arguments);

   /* A bump stage writes nothing, and a dot product goes to alpha as well. */
   uint32_t alpha_op = raw[D3DDDITSS_ALPHAOP];
   if (is_bump(op) || op == D3DTOP_DOTPRODUCT3 || is_bump(alpha_op))
      alpha_op = D3DTOP_DISABLE;

   key->color_op = op;
   memcpy(key->color_args, arguments, sizeof(arguments));
   key->alpha_op = operation_key(key->alpha_args, alpha_op, alpha);
   if (!texture && reads(key->alpha_op, key->alpha_args, D3DTA_TEXTURE))
      pass_current_on(&key->alpha_op, key->alpha_args);
   key->to_temporary = (raw[D3DDDITSS_RESULTARG] & D3DTA_SELECTMASK) == D3DTA_TEMP;
   if (texture && (stage_reads(key, D3DTA_TEXTURE) || operation_samples(op, previous->color_op) ||
                   operation_samples(key->alpha_op, previous->alpha_op))) {
      key->texture = texture;
      key->projected = raw[D3DDDITSS_TEXTURETRANSFORMFLAGS] & D3DTTFF_PROJECTED;
   }
   return true;
}

void
fixed_pixel_key_init(struct fixed_pixel_key *key, const struct sm1_state *state)
{
   static const struct fixed_stage_key none;
   *key = (struct fixed_pixel_key){.specular = state->render[D3DDDIRS_SPECULARENABLE]};
   sm1_raster_key_init(&key->raster, state, true);

   for (unsigned i = 0; i < SM1_TEXTURE_STAGES; i++) {
      if (!stage_key_init(&key->stages[i], i ? &key->stages[i - 1] : &none, state->stage[i],
                          sm1_texture_key(state->pixel_textures[i])))
         break;
      key->stage_count++;
      if (key->stages[i].texture)
         key->samplers |= 1u << i;
   }
}

void
fixed_link(const struct fixed_pixel_key *key, struct sm1_signature *varyings)
{
   struct sm1_signature inputs = {1, {SM1_DIFFUSE}};
   bool specular = key->specular;
   for (unsigned i = 0; i < key->stage_count; i++) {
      specular |= stage_reads(&key->stages[i], D3DTA_SPECULAR);
      if (key->stages[i].texture)
         inputs.semantics[inputs.count++] = SM1_TEXCOORD(i);
   }
   if (specular)
      inputs.semantics[inputs.count++] = SM1_SPECULAR;
   sm1_raster_link(&key->raster, &inputs, varyings);
}

/* Asks for a vertex element, and returns whether the declaration has it. */
static bool
want(struct fixed_vertex_key *key, const struct sm1_state *state, uint8_t semantic)
{
   if (state->components[semantic])
      sm1_signature_add(&key->inputs, semantic);
   return state->components[semantic];
}

static void
want_normal(struct fixed_vertex_key *key, const struct sm1_state *state)
{
   key->normalize = state->render[D3DDDIRS_NORMALIZENORMALS];
   key->local_viewer = state->render[D3DDDIRS_LOCALVIEWER];
   want(key, state, SM1_SEMANTIC(SM1_USAGE_NORMAL, 0));
   if (key->tween)
      want(key, state, SM1_SEMANTIC(SM1_USAGE_NORMAL, 1));
}

static void
coordinate_key_init(struct fixed_vertex_key *key, const struct sm1_state *state, unsigned stage)
{
   struct fixed_coordinate_key *coordinate = &key->coordinates[stage];
   uint32_t index = state->stage[stage][D3DDDITSS_TEXCOORDINDEX];
   uint32_t flags = state->stage[stage][D3DDDITSS_TEXTURETRANSFORMFLAGS];

   uint32_t generator = index >> 16;
   if (generator && generator <= FIXED_GENERATE_SPHERE_MAP && !key->pretransformed) {
      coordinate->generator = generator;
      coordinate->components = generator == FIXED_GENERATE_SPHERE_MAP ? 2 : 3;
      if (generator != FIXED_GENERATE_POSITION)
         want_normal(key, state);
   } else {
      coordinate->set = index % SM1_TEXTURE_STAGES;
      coordinate->components = MIN2(state->components[SM1_TEXCOORD(coordinate->set)], 4);
      want(key, state, SM1_TEXCOORD(coordinate->set));
   }

   /* Like an invalid count, D3DTTFF_COUNT1 transforms nothing on Nvidia's drivers. */
   uint32_t count = flags & ~D3DTTFF_PROJECTED;
   if (count < D3DTTFF_COUNT2 || count > D3DTTFF_COUNT4)
      count = 0;
   if (!key->pretransformed)
      coordinate->count = count;
   if (flags & D3DTTFF_PROJECTED)
      coordinate->divisor = count ? count : coordinate->components > 2 ? coordinate->components : 0;
}

static void
blend_key_init(struct fixed_vertex_key *key, const struct sm1_state *state)
{
   uint32_t blend = state->render[D3DDDIRS_VERTEXBLEND];
   if (blend == D3DVBF_TWEENING) {
      key->tween = want(key, state, SM1_SEMANTIC(SM1_USAGE_POSITION, 1));
      return;
   }

   if (blend >= D3DVBF_1WEIGHTS && blend <= D3DVBF_3WEIGHTS &&
       want(key, state, SM1_SEMANTIC(SM1_USAGE_BLENDWEIGHT, 0)))
      key->weights = blend;
   key->indexed = (key->weights || blend == D3DVBF_0WEIGHTS) &&
                  state->render[D3DDDIRS_INDEXEDVERTEXBLENDENABLE] &&
                  want(key, state, SM1_SEMANTIC(SM1_USAGE_BLENDINDICES, 0));
   key->color_indices = key->indexed && state->color_indices;
}

/* A colour that the vertices lack comes from the material. */
static uint8_t
material_source(struct fixed_vertex_key *key, const struct sm1_state *state, unsigned render_state)
{
   uint32_t source = state->render[render_state];
   bool from_vertex = state->render[D3DDDIRS_COLORVERTEX] &&
                      (source == FIXED_SOURCE_COLOR1 || source == FIXED_SOURCE_COLOR2) &&
                      want(key, state, source == FIXED_SOURCE_COLOR1 ? SM1_DIFFUSE : SM1_SPECULAR);
   return from_vertex ? source : FIXED_SOURCE_MATERIAL;
}

static void
lighting_key_init(struct fixed_vertex_key *key, const struct sm1_state *state,
                  const struct fixed_state *fixed)
{
   key->lighting = true;
   key->specular = state->render[D3DDDIRS_SPECULARENABLE];
   key->diffuse_source = material_source(key, state, D3DDDIRS_DIFFUSEMATERIALSOURCE);
   key->ambient_source = material_source(key, state, D3DDDIRS_AMBIENTMATERIALSOURCE);
   key->emissive_source = material_source(key, state, D3DDDIRS_EMISSIVEMATERIALSOURCE);
   if (key->specular)
      key->specular_source = material_source(key, state, D3DDDIRS_SPECULARMATERIALSOURCE);

   for (unsigned i = 0; i < MIN2(fixed->light_count, FIXED_MAX_LIGHTS); i++) {
      uint32_t type = fixed->lights[i].type;
      if (type >= FIXED_LIGHT_POINT && type <= FIXED_LIGHT_DIRECTIONAL) {
         key->lights[type - FIXED_LIGHT_POINT]++;
         want_normal(key, state);
      }
   }
}

static void
output_key_init(struct fixed_vertex_key *key, const struct sm1_state *state, uint8_t semantic)
{
   unsigned index = SM1_SEMANTIC_INDEX(semantic);
   if (SM1_SEMANTIC_USAGE(semantic) == SM1_USAGE_TEXCOORD && index < SM1_TEXTURE_STAGES) {
      coordinate_key_init(key, state, index);
   } else if (semantic == SM1_SEMANTIC_FOG_FACTOR ||
              (semantic == SM1_FOG && !key->pretransformed)) {
      if (!key->pretransformed)
         key->fog = sm1_fog_mode(state->render[D3DDDIRS_FOGVERTEXMODE]);
      key->range_fog = key->fog && state->render[D3DDDIRS_RANGEFOGENABLE];
      if (!key->fog)
         want(key, state, SM1_SPECULAR);
   } else if (key->pretransformed || semantic == SM1_DIFFUSE || semantic == SM1_SPECULAR) {
      want(key, state, semantic);
   }
}

void
fixed_vertex_key_init(struct fixed_vertex_key *key, const struct sm1_state *state,
                      const struct fixed_state *fixed, const struct sm1_signature *varyings)
{
   *key = (struct fixed_vertex_key){.outputs = *varyings, .points = state->points};
   key->pretransformed = want(key, state, SM1_SEMANTIC(SM1_USAGE_POSITIONT, 0));
   if (key->points)
      want(key, state, SM1_POINT_SIZE);

   if (!key->pretransformed) {
      want(key, state, SM1_POSITION);
      blend_key_init(key, state);
      if (state->render[D3DDDIRS_LIGHTING])
         lighting_key_init(key, state, fixed);
      key->clip_planes = state->render[D3DDDIRS_CLIPPLANEENABLE];
      key->point_scale = key->points && state->render[D3DDDIRS_POINTSCALEENABLE];
   }

   for (unsigned i = 0; i < varyings->count; i++)
      output_key_init(key, state, varyings->semantics[i]);
}

unsigned
fixed_world_count(const struct fixed_vertex_key *key)
{
   return key->indexed ? FIXED_MAX_WORLD_MATRICES : key->weights + 1u;
}
