/* SPDX-License-Identifier: MIT */

#include "scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "conformance/trial.h"

struct scene9 *
scene9_create(struct attempt *attempt)
{
   struct scene9 *scene = calloc(1, sizeof(*scene));
   if (!scene)
      return NULL;

   scene->fixed = &attempt->fixed;
   scene->random = &attempt->random;
   scene->number = attempt->number;
   scene->variant = attempt->number / CASES_PER_VARIANT;
   scene->render = scene->state.render;
   ((const struct recipe9 *)attempt->family->data)->build(scene);

   scene->state.streams[0] = (struct reference_vertex_buffer){
      {scene->vertices, scene->vertex_count * sizeof(struct vertex9)}, 0, sizeof(struct vertex9)};
   return scene;
}

const struct reference_format *
scene9_format(const struct scene9 *scene, unsigned target)
{
   D3DDDIFORMAT code = scene->targets[target].format;
   return target == SCENE9_DEPTH ? reference_d3d9_depth_format(code)
                                 : reference_format_find(REFERENCE_D3D9, code);
}

uint32_t
scene9_real(struct random *random, double least, double most)
{
   return reference_float_bits(random_real(random, least, most));
}

void
scene9_reals(struct random *random, float *values, unsigned count, double least, double most)
{
   for (unsigned i = 0; i < count; i++)
      values[i] = random_real(random, least, most);
}

void
scene9_size(struct scene9 *scene, unsigned least_px, unsigned most_px, unsigned samples)
{
   struct random *random = scene->random;

   scene->width = random_int(random, least_px, most_px);
   scene->height = random_int(random, least_px, most_px);
   scene->samples = samples;
   reference_d3d9_state_init(&scene->state, scene->width, scene->height);
   scene->render[D3DDDIRS_CULLMODE] = D3DCULL_NONE;
   scene->render[D3DDDIRS_LIGHTING] = false;

   scene->clear.FillColor = random_next(random);
   scene->clear.FillDepth = random_int(random, 4, 12) / 15.0f;
   scene->clear.FillStencil = random_int(random, 0, 255);
   scene->user_memory = random_one_in(random, 3);
}

/* Half of the depths are among the few that level primitives have. */
static void
fill_depth(struct random *random, const struct reference_format *format, uint8_t *texel)
{
   unsigned bits = format->channels[0].bits;
   double depth =
      random_one_in(random, 2) ? random_int(random, 0, 15) / 15.0 : random_real(random, 0, 1);
   uint32_t code = bits == 32 ? reference_float_bits(depth) : lround(depth * (exp2(bits) - 1));

   for (unsigned byte = 0; byte < bits / 8; byte++)
      texel[byte] = code >> 8 * byte;
}

void
scene9_target(struct scene9 *scene, unsigned target, D3DDDIFORMAT code)
{
   scene->targets[target].format = code;

   const struct reference_format *format = scene9_format(scene, target);
   for (size_t i = 0; i < (size_t)scene->width * scene->height; i++) {
      uint8_t *texel = &scene->targets[target].texels[i * format->block_B];
      noise_block(format, texel, scene->random);
      if (target == SCENE9_DEPTH)
         fill_depth(scene->random, format, texel);
   }
}

void
scene9_float_targets(struct scene9 *scene, unsigned count)
{
   for (unsigned i = 0; i < count; i++)
      scene9_target(scene, i, D3DDDIFMT_A32B32G32R32F);
}

/* The sampling suite has the rest of the filters. */
static void
choose_sampler(struct scene9 *scene, uint32_t *states, bool has_levels)
{
   struct random *fixed = scene->fixed;

   for (unsigned axis = 0; axis < 3; axis++)
      states[STATE_ADDRESSU + axis] =
         random_one_in(fixed, 2) ? random_int(fixed, D3DTADDRESS_WRAP, D3DTADDRESS_MIRROR)
                                 : random_int(fixed, D3DTADDRESS_WRAP, D3DTADDRESS_MIRRORONCE);
   states[STATE_MAGFILTER] = states[STATE_MINFILTER] =
      random_one_in(fixed, 3) ? D3DTEXF_LINEAR : D3DTEXF_POINT;
   states[STATE_MIPFILTER] =
      has_levels ? random_int(fixed, D3DTEXF_POINT, D3DTEXF_LINEAR) : D3DTEXF_NONE;
   states[STATE_MAXANISOTROPY] = 1;
   states[STATE_BORDERCOLOR] = random_next(scene->random);
}

void
scene9_mipped_texture(struct scene9 *scene, unsigned sampler, enum reference_kind kind,
                      D3DDDIFORMAT code, unsigned levels)
{
   static const D3DDDIFORMAT codes[] = {
      D3DDDIFMT_A8R8G8B8, D3DDDIFMT_A8R8G8B8,     D3DDDIFMT_A8R8G8B8, D3DDDIFMT_A8B8G8R8,
      D3DDDIFMT_X8R8G8B8, D3DDDIFMT_A16B16G16R16, D3DDDIFMT_A8L8,     D3DDDIFMT_G16R16,
      D3DDDIFMT_A4R4G4B4, D3DDDIFMT_A2B10G10R10,
   };
   const struct reference_format *format =
      reference_format_find(REFERENCE_D3D9, code ? code : RANDOM_PICK(scene->fixed, codes));
   struct texture9 *own = &scene->textures[sampler];
   uint8_t *texel = own->texels;

   own->texture = (struct reference_texture){format,
                                             kind,
                                             4,
                                             kind == REFERENCE_2D ? 8 : 4,
                                             kind == REFERENCE_3D ? 4 : 1,
                                             levels                           ? levels
                                             : random_one_in(scene->fixed, 6) ? SCENE9_LEVELS
                                                                              : 1,
                                             kind == REFERENCE_CUBE ? 6 : 1,
                                             own->images};
   for (unsigned i = 0; i < own->texture.layer_count * own->texture.level_count; i++) {
      unsigned level = i % own->texture.level_count;
      size_t row_B = (size_t)(4 >> level) * format->block_B,
             slice_B = row_B * (own->texture.height >> level);
      const uint8_t *end = texel + slice_B * (kind == REFERENCE_3D ? 4 >> level : 1);

      own->images[i] = (struct reference_image){texel, row_B, slice_B};
      for (; texel < end; texel += format->block_B)
         noise_block(format, texel, scene->random);
   }

   choose_sampler(scene, own->sampler, own->texture.level_count > 1);
   scene->state.textures[sampler] = &own->texture;
   scene->state.samplers[sampler] = reference_sampler_from_d3d9(own->sampler);
}

void
scene9_texture(struct scene9 *scene, unsigned sampler, enum reference_kind kind, D3DDDIFORMAT code)
{
   scene9_mipped_texture(scene, sampler, kind, code, 0);
}

void
scene9_sharpen(struct scene9 *scene, unsigned sampler)
{
   uint32_t *states = scene->textures[sampler].sampler;

   states[STATE_MINFILTER] = states[STATE_MAGFILTER] = D3DTEXF_POINT;
   states[STATE_MIPFILTER] = D3DTEXF_NONE;
   scene->state.samplers[sampler] = reference_sampler_from_d3d9(states);
}

void
scene9_bump_states(struct scene9 *scene, uint32_t *stage)
{
   for (unsigned type = D3DDDITSS_BUMPENVMAT00; type <= D3DDDITSS_BUMPENVMAT11; type++)
      stage[type] = scene9_real(scene->random, -0.4, 0.4);
   stage[D3DDDITSS_BUMPENVLSCALE] = scene9_real(scene->random, 0, 1.2);
   stage[D3DDDITSS_BUMPENVLOFFSET] = scene9_real(scene->random, 0, 0.3);
}

#define AT(member) offsetof(struct vertex9, member)

void
scene9_element(struct scene9 *scene, D3DDECLUSAGE usage, unsigned index, unsigned size)
{
   const size_t offsets[] = {
      [D3DDECLUSAGE_POSITION] = index ? AT(second_position) : AT(position),
      [D3DDECLUSAGE_POSITIONT] = AT(position),
      [D3DDECLUSAGE_NORMAL] = index ? AT(second_normal) : AT(normal),
      [D3DDECLUSAGE_BLENDWEIGHT] = AT(weights),
      [D3DDECLUSAGE_BLENDINDICES] = AT(indices),
      [D3DDECLUSAGE_COLOR] = AT(colours) + sizeof(uint32_t) * index,
      [D3DDECLUSAGE_PSIZE] = AT(size),
      [D3DDECLUSAGE_TEXCOORD] = AT(coordinates) + sizeof(float[4]) * (index % 4),
   };
   D3DDECLTYPE type = usage == D3DDECLUSAGE_COLOR          ? D3DDECLTYPE_D3DCOLOR
                      : usage == D3DDECLUSAGE_BLENDINDICES ? D3DDECLTYPE_UBYTE4
                                                           : D3DDECLTYPE_FLOAT1 + size - 1;

   scene->state.elements[scene->state.element_count++] =
      (D3DDDIVERTEXELEMENT){0, offsets[usage], type, .Usage = usage, index};
}

void
scene9_varyings(struct scene9 *scene)
{
   for (unsigned i = 0; i < 6; i++)
      scene9_element(scene, i < 2 ? D3DDECLUSAGE_COLOR : D3DDECLUSAGE_TEXCOORD, i < 2 ? i : i - 2,
                     4);
}

static void
fill_vertex(struct random *random, struct vertex9 *vertex)
{
   static const uint8_t matrices[] = {0, 1, 2, 3, 17, 255};

   scene9_reals(random, vertex->second_position, 3, -1, 1);
   scene9_reals(random, vertex->normal, 3, -1, 1);
   scene9_reals(random, vertex->second_normal, 3, -1, 1);
   scene9_reals(random, vertex->weights, 3, -0.1, 0.6);
   for (unsigned i = 0; i < 4; i++) {
      vertex->indices[i] = RANDOM_PICK(random, matrices);
      vertex->colours[i % 2] = random_next(random);

      /* The last is a fair divisor. */
      scene9_reals(random, vertex->coordinates[i], 3, -0.5, 1.5);
      vertex->coordinates[i][3] = random_real(random, 0.5, 2);
   }
   vertex->size =
      random_one_in(random, 2) ? random_int(random, 1, 24) / 4.0 : random_real(random, 0, 7);
}

/* With no way to be behind the eye, such a vertex is brought before it. */
static void
to_pixels(const struct reference_viewport *view, float position[4])
{
   float w = position[3] > 0 ? position[3] : 1;

   position[0] = view->x + (position[0] / w + 1) * view->width / 2;
   position[1] = view->y + (1 - position[1] / w) * view->height / 2;
   position[2] /= w;
   position[3] = 1 / w;

   /* The caps' guard band binds the program here. */
   for (unsigned axis = 0; axis < 2; axis++)
      position[axis] =
         fabsf(position[axis]) > 8000 ? copysignf(8000, position[axis]) : position[axis];
}

static struct vertex9 *
add_pass(struct scene9 *scene, D3DPRIMITIVETYPE type, unsigned count)
{
   struct pass9 *pass = &scene->passes[scene->pass_count++];
   struct vertex9 *vertices = &scene->vertices[scene->vertex_count];

   memcpy(pass->render, scene->render, sizeof(pass->render));
   pass->draw = (struct reference_d3d9_draw){type, scene->vertex_count, count};
   for (unsigned i = 0; i < reference_d3d9_vertex_count(&pass->draw); i++)
      fill_vertex(scene->random, &scene->vertices[scene->vertex_count++]);
   return vertices;
}

static struct vertex9 *
finish_pass(struct scene9 *scene, struct vertex9 *vertices)
{
   for (struct vertex9 *vertex = vertices; vertex < scene->vertices + scene->vertex_count;
        vertex++) {
      if (scene->state.elements[0].Usage == D3DDECLUSAGE_POSITIONT)
         to_pixels(&scene->state.viewport, vertex->position);
   }
   return vertices;
}

struct vertex9 *
scene9_draw(struct scene9 *scene, D3DPRIMITIVETYPE type, unsigned count, unsigned flags)
{
   struct random *random = scene->random;
   struct vertex9 *vertices = add_pass(scene, type, count);
   struct placer placer = placer_start(random, &scene->state.viewport, flags);
   double level = random_int(random, 0, 15) / 15.0;

   for (struct vertex9 *vertex = vertices; vertex < scene->vertices + scene->vertex_count; vertex++)
      placer_next(&placer, vertex - vertices,
                  flags & GEOMETRY_LEVEL ? level : random_real(random, 0, 1), vertex->position);
   return finish_pass(scene, vertices);
}

static void
put(const struct scene9 *scene, struct vertex9 *vertex, int x_px, int y_px, double w)
{
   vertex->position[0] = (2.0 * x_px / scene->width - 1) * w;
   vertex->position[1] = (1 - 2.0 * y_px / scene->height) * w;
   vertex->position[2] = random_real(scene->random, 0.05, 0.95) * w;
   vertex->position[3] = w;
}

void
scene9_cover(struct scene9 *scene)
{
   struct vertex9 *vertices = add_pass(scene, D3DPT_TRIANGLESTRIP, 2);
   bool mirrored = random_one_in(scene->random, 2);

   for (unsigned i = 0; i < 4; i++)
      put(scene, &vertices[i], i % 2 != mirrored ? (int)scene->width : -1,
          i / 2 ? (int)scene->height : -1, random_real(scene->random, 0.7, 2));
   finish_pass(scene, vertices);
}

void
scene9_dot(struct scene9 *scene)
{
   struct vertex9 *vertices = add_pass(scene, D3DPT_POINTLIST, scene->width * scene->height);

   for (unsigned i = 0; i < scene->width * scene->height; i++)
      put(scene, &vertices[i], i % scene->width, i / scene->width, 1);
   finish_pass(scene, vertices);
}

void
scene9_indices(struct scene9 *scene)
{
   struct reference_d3d9_draw *draw = &scene->passes[scene->pass_count - 1].draw;
   struct random *random = scene->random;
   unsigned size_B = scene->state.index_size_B = random_one_in(random, 2) ? 2 : 4;

   draw->indexed = true;
   draw->first = random_int(random, 0, 5);
   draw->base_vertex = random_int(random, -300, 3);
   draw->base_vertex = random_one_in(random, 2) ? draw->base_vertex : random_int(random, 0, 3);
   for (unsigned i = 0; i < SCENE9_VERTICES; i++) {
      uint32_t index = random_int(random, 3, scene->vertex_count - 1) - draw->base_vertex;
      for (unsigned byte = 0; byte < size_B; byte++)
         scene->indices[i * size_B + byte] = index >> 8 * byte;
   }
   scene->state.indices = (struct reference_buffer){scene->indices, SCENE9_VERTICES * size_B};
}
