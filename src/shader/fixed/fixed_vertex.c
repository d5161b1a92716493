/* SPDX-License-Identifier: MIT */

/* The fixed vertex stage: blending, transformation, texture coordinates, fog and point size. */

#include "shader/fixed/fixed_vertex.h"

#define VECTORS(bytes) ((int)((bytes) / sizeof(float[4])))

static bool
has_input(const struct fixed_vertex *v, uint8_t semantic)
{
   return sm1_signature_find(&v->key->inputs, semantic) >= 0;
}

static nir_def *
input(const struct fixed_vertex *v, uint8_t semantic)
{
   int element = sm1_signature_find(&v->key->inputs, semantic);
   return element >= 0 ? sm1_nir_load_attribute(v->b, element)
                       : sm1_nir_default_varying(v->b, semantic);
}

/* A row vector times the matrix whose first row is at an index in a buffer. */
static nir_def *
transform(nir_builder *b, nir_def *vector, enum sm1_buffer buffer, nir_def *first_row)
{
   nir_def *sum = NULL;
   for (unsigned i = 0; i < vector->num_components; i++) {
      nir_def *row = backend_load_constant(b, buffer, nir_iadd_imm(b, first_row, i));
      nir_def *term = nir_fmul(b, nir_channel(b, vector, i), row);
      sum = sum ? nir_fadd(b, sum, term) : term;
   }
   return sum;
}

#define TRANSFORM(b, vector, member)      \
   transform(b, vector, SM1_BUFFER_FIXED, \
             nir_imm_int(b, VECTORS(offsetof(struct fixed_vertex_constants, member))))

static nir_def *
tweened_input(const struct fixed_vertex *v, enum sm1_usage usage)
{
   nir_def *first = input(v, SM1_SEMANTIC(usage, 0));
   if (!has_input(v, SM1_SEMANTIC(usage, 1)))
      return first;
   return sm1_nir_mix(v->b, first, input(v, SM1_SEMANTIC(usage, 1)),
                      FIXED_CONSTANT(v->b, tween_factor, 1));
}

static nir_def *
matrix_indices(const struct fixed_vertex *v)
{
   nir_builder *b = v->b;
   if (!v->key->indexed)
      return nir_imm_ivec4(b, 0, 1, 2, 3);

   /* A colour's bytes are the indices, in the order of memory. */
   nir_def *indices = input(v, SM1_SEMANTIC(SM1_USAGE_BLENDINDICES, 0));
   if (v->key->color_indices)
      indices = nir_fmul_imm(b, nir_swizzle(b, indices, (unsigned[]){2, 1, 0, 3}, 4), 255.0);
   return nir_f2i32(b, nir_fclamp(b, nir_fround_even(b, indices), nir_imm_float(b, 0.0f),
                                  nir_imm_float(b, FIXED_MAX_WORLD_MATRICES - 1)));
}

/* Returns the homogeneous position. The last matrix takes the weight that the others leave. */
static nir_def *
to_eye_space(struct fixed_vertex *v)
{
   nir_builder *b = v->b;
   nir_def *position =
      sm1_nir_with_w(b, tweened_input(v, SM1_USAGE_POSITION), nir_imm_float(b, 1.0f));
   nir_def *normal = nir_trim_vector(b, tweened_input(v, SM1_USAGE_NORMAL), 3);
   nir_def *weights = input(v, SM1_SEMANTIC(SM1_USAGE_BLENDWEIGHT, 0));
   nir_def *matrices = nir_imul_imm(b, matrix_indices(v), VECTORS(sizeof(struct fixed_world)));

   nir_def *remaining = nir_imm_float(b, 1.0f), *eye = NULL, *eye_normal = NULL;
   for (unsigned i = 0; i <= v->key->weights; i++) {
      nir_def *weight = i < v->key->weights ? nir_channel(b, weights, i) : remaining;
      remaining = nir_fsub(b, remaining, weight);

      nir_def *matrix = nir_channel(b, matrices, i);
      nir_def *normal_matrix =
         nir_iadd_imm(b, matrix, VECTORS(offsetof(struct fixed_world, normal)));
      nir_def *p = nir_fmul(b, transform(b, position, SM1_BUFFER_WORLD, matrix), weight);
      nir_def *n = nir_fmul(b, transform(b, normal, SM1_BUFFER_WORLD, normal_matrix), weight);
      eye = eye ? nir_fadd(b, eye, p) : p;
      eye_normal = eye_normal ? nir_fadd(b, eye_normal, n) : n;
   }

   v->position = nir_trim_vector(b, sm1_nir_project(b, eye), 3);
   v->depth = nir_channel(b, eye, 2);
   v->normal = nir_trim_vector(b, eye_normal, 3);
   if (v->key->normalize)
      v->normal = fixed_normalize(b, v->normal);
   v->to_viewer = v->key->local_viewer ? nir_fneg(b, fixed_normalize(b, v->position))
                                       : nir_imm_vec3(b, 0.0f, 0.0f, -1.0f);
   return eye;
}

static nir_def *
window_to_clip_space(const struct fixed_vertex *v)
{
   nir_builder *b = v->b;
   nir_def *window = input(v, SM1_SEMANTIC(SM1_USAGE_POSITIONT, 0));
   nir_def *xy = nir_fmul(b, nir_trim_vector(b, window, 2), FIXED_CONSTANT(b, viewport_scale, 2));
   xy = nir_fadd(b, xy, FIXED_CONSTANT(b, viewport_offset, 2));

   /* Programs that draw flat often leave the reciprocal of w at zero. */
   nir_def *one = nir_imm_float(b, 1.0f), *rhw = nir_channel(b, window, 3);
   nir_def *w = nir_bcsel(b, nir_feq_imm(b, rhw, 0.0), one, nir_frcp(b, rhw));
   return nir_fmul(
      b, nir_vec4(b, nir_channel(b, xy, 0), nir_channel(b, xy, 1), nir_channel(b, window, 2), one),
      w);
}

static nir_def *
eye_distance(const struct fixed_vertex *v)
{
   return nir_fsqrt(v->b, nir_fdot3(v->b, v->position, v->position));
}

static nir_def *
reflection(const struct fixed_vertex *v)
{
   nir_builder *b = v->b;
   nir_def *scale = nir_fmul_imm(b, nir_fdot3(b, v->to_viewer, v->normal), 2.0);
   return nir_fsub(b, nir_fmul(b, v->normal, scale), v->to_viewer);
}

/* The normal of the mirrored ball that would reflect the same ray to a viewer far down -z. */
static nir_def *
sphere_map(const struct fixed_vertex *v)
{
   nir_builder *b = v->b;
   nir_def *normal = fixed_normalize(b, nir_fadd(b, reflection(v), nir_imm_vec3(b, 0, 0, -1)));
   return nir_fadd_imm(b, nir_fmul_imm(b, nir_trim_vector(b, normal, 2), 0.5), 0.5);
}

static nir_def *
source_coordinates(const struct fixed_vertex *v, const struct fixed_coordinate_key *key)
{
   switch (key->generator) {
   case FIXED_GENERATE_NORMAL:
      return nir_pad_vec4(v->b, v->normal);
   case FIXED_GENERATE_POSITION:
      return nir_pad_vec4(v->b, v->position);
   case FIXED_GENERATE_REFLECTION:
      return nir_pad_vec4(v->b, reflection(v));
   case FIXED_GENERATE_SPHERE_MAP:
      return nir_pad_vec4(v->b, sphere_map(v));
   default:
      return input(v, SM1_TEXCOORD(key->set));
   }
}

static nir_def *
texture_coordinates(const struct fixed_vertex *v, unsigned stage)
{
   nir_builder *b = v->b;
   const struct fixed_coordinate_key *key = &v->key->coordinates[stage];
   nir_def *source = source_coordinates(v, key);
   if (!key->components && !key->count)
      return source;

   /* A matrix finds its 1 straight after the coordinates, so 2D ones translate by its third row. */
   unsigned one = key->count && key->components ? key->components : 3;
   nir_def *channels[4];
   for (unsigned i = 0; i < 4; i++)
      channels[i] = i < key->components ? nir_channel(b, source, i) : nir_imm_float(b, i == one);

   nir_def *coordinates = nir_vec(b, channels, 4);
   if (key->count)
      coordinates = TRANSFORM(b, coordinates, texture[stage]);
   if (key->divisor)
      coordinates = sm1_nir_with_w(b, coordinates, nir_channel(b, coordinates, key->divisor - 1));
   return coordinates;
}

static nir_def *
fog_factor(const struct fixed_vertex *v)
{
   nir_builder *b = v->b;
   if (v->key->fog == SM1_FOG_NONE) {
      return has_input(v, SM1_SPECULAR) ? nir_fsat(b, nir_channel(b, input(v, SM1_SPECULAR), 3))
                                        : nir_imm_float(b, 1.0f);
   }
   nir_def *distance = v->key->range_fog ? eye_distance(v) : nir_fabs(b, v->depth);
   return sm1_nir_fog_factor(b, v->key->fog, distance, FIXED_CONSTANT(b, fog, 3));
}

/* "Point Sprites": a scaled size is in eye space, as a share of the viewport's height. */
static nir_def *
point_size(const struct fixed_vertex *v)
{
   nir_builder *b = v->b;
   nir_def *size = has_input(v, SM1_POINT_SIZE) ? nir_channel(b, input(v, SM1_POINT_SIZE), 0)
                                                : sm1_nir_uniform(b, SM1_BUFFER_STATE, 0, 1);
   if (!v->key->point_scale)
      return size;

   nir_def *distance = eye_distance(v);
   nir_def *powers = nir_vec3(b, nir_imm_float(b, 1.0f), distance, nir_fmul(b, distance, distance));
   nir_def *scale = nir_frsq(b, nir_fdot3(b, powers, FIXED_CONSTANT(b, point_scale, 3)));
   return nir_fmul(b, nir_fmul(b, size, FIXED_CONSTANT(b, viewport_height, 1)), scale);
}

static nir_def *
varying(const struct fixed_vertex *v, uint8_t semantic)
{
   unsigned index = SM1_SEMANTIC_INDEX(semantic);
   if (SM1_SEMANTIC_USAGE(semantic) == SM1_USAGE_TEXCOORD && index < SM1_TEXTURE_STAGES)
      return texture_coordinates(v, index);
   if (semantic == SM1_DIFFUSE || semantic == SM1_SPECULAR)
      return nir_fsat(v->b, index ? v->specular : v->diffuse);
   if (semantic == SM1_SEMANTIC_FOG_FACTOR || (semantic == SM1_FOG && !v->key->pretransformed))
      return nir_replicate(v->b, fog_factor(v), 4);

   /* Pretransformed vertices may carry anything to a pixel shader of model 3. */
   return v->key->pretransformed ? input(v, semantic) : sm1_nir_default_varying(v->b, semantic);
}

nir_shader *
fixed_vertex_to_nir(const struct fixed_vertex_key *key, struct pipe_screen *screen)
{
   nir_builder b = backend_begin(screen, MESA_SHADER_VERTEX, "fixed vertex");
   struct fixed_vertex v = {.b = &b, .key = key};

   nir_def *position;
   if (key->pretransformed) {
      position = window_to_clip_space(&v);
   } else {
      nir_def *eye = to_eye_space(&v);
      position = TRANSFORM(&b, eye, projection);

      /* The fixed pipeline's clip planes are in world space. */
      if (key->clip_planes)
         sm1_nir_store_output(&b, VARYING_SLOT_CLIP_VERTEX, TRANSFORM(&b, eye, inverse_view));
   }
   sm1_nir_store_position(&b, position, key->points, point_size(&v));

   v.diffuse = input(&v, SM1_DIFFUSE);
   v.specular = input(&v, SM1_SPECULAR);
   if (key->lighting)
      fixed_emit_lighting(&v);

   for (unsigned i = 0; i < key->outputs.count; i++)
      sm1_nir_store_output(&b, VARYING_SLOT_VAR0 + i, varying(&v, key->outputs.semantics[i]));
   return backend_finish(&b);
}
