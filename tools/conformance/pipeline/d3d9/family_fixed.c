/* SPDX-License-Identifier: MIT */

/* The fixed pipeline. What its vertex half computes is shown by a pixel shader. */

#include <math.h>

#include "writer.h"

/* Near the identity, and so far from singular. */
static D3DMATRIX
random_matrix(struct random *random, double spread)
{
   D3DMATRIX matrix = {{{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}}};

   for (unsigned i = 0; i < 12; i++)
      matrix.m[i / 3][i % 3] += random_real(random, -spread, spread);
   return matrix;
}

/* The objects lie from about 1.5 to 4.5 before the eye. */
void
scene9_camera(struct scene9 *scene, bool perspective)
{
   struct reference_d3d9_state *state = &scene->state;

   for (unsigned i = 0; i < 256; i += i < 17 ? 1 : 238)
      state->world[i] = random_matrix(scene->random, 0.25);
   state->view = random_matrix(scene->random, 0.2);
   state->view.m[3][2] += 3;
   state->projection = perspective
                          ? (D3DMATRIX){{{2.5f}, {0, 2.5f}, {0, 0, 1.2f, 1}, {0, 0, -1.2f}}}
                          : (D3DMATRIX){{{0.9f}, {0, 0.9f}, {0, 0, 0.2f}, {0, 0, -0.1f, 1}}};
}

void
scene9_draw_objects(struct scene9 *scene, D3DPRIMITIVETYPE type, unsigned count)
{
   for (struct vertex9 *vertex = scene9_draw(scene, type, count, 0);
        vertex < scene->vertices + scene->vertex_count; vertex++)
      scene9_reals(scene->random, vertex->position, 3, -1, 1);
}

static void
start_objects(struct scene9 *scene)
{
   scene9_size(scene, 9, 12, 1);
   scene9_float_targets(scene, 4);
   scene9_camera(scene, !random_one_in(scene->random, 3));
   scene9_element(scene, D3DDECLUSAGE_POSITION, 0, 3);
   scene->render[D3DDDIRS_NORMALIZENORMALS] = random_one_in(scene->fixed, 2);
   scene->render[D3DDDIRS_LOCALVIEWER] = random_one_in(scene->fixed, 2);
}

/* Points show many vertices, and triangles what is interpolated. */
static void
draw_objects(struct scene9 *scene)
{
   if (scene->variant % 4 == 3)
      scene9_draw_objects(scene, D3DPT_TRIANGLESTRIP, 3);
   else
      scene9_draw_objects(scene, D3DPT_POINTLIST, 24);
}

static void
choose_blending(struct scene9 *scene)
{
   static const uint32_t modes[] = {D3DVBF_DISABLE,  D3DVBF_1WEIGHTS, D3DVBF_2WEIGHTS,
                                    D3DVBF_3WEIGHTS, D3DVBF_0WEIGHTS, D3DVBF_TWEENING,
                                    D3DVBF_DISABLE};
   uint32_t mode = scene->render[D3DDDIRS_VERTEXBLEND] = modes[scene->variant % 7];

   if (mode >= D3DVBF_1WEIGHTS && mode <= D3DVBF_3WEIGHTS)
      scene9_element(scene, D3DDECLUSAGE_BLENDWEIGHT, 0, mode);
   if (mode == D3DVBF_TWEENING) {
      scene9_element(scene, D3DDECLUSAGE_POSITION, 1, 3);
      scene9_element(scene, D3DDECLUSAGE_NORMAL, 1, 3);
      scene->render[D3DDDIRS_TWEENFACTOR] = scene9_real(scene->random, -0.1, 1.1);
   } else if (mode == D3DVBF_0WEIGHTS ||
              (mode != D3DVBF_DISABLE && random_one_in(scene->fixed, 2))) {
      scene9_element(scene, D3DDECLUSAGE_BLENDINDICES, 0, 4);
      scene->render[D3DDDIRS_INDEXEDVERTEXBLENDENABLE] = true;
   }
}

/* Returns how many of the stage's coordinates are defined. */
static unsigned
choose_coordinates(struct scene9 *scene, unsigned number, bool projects)
{
   static const uint32_t counts[] = {D3DTTFF_DISABLE, D3DTTFF_COUNT1, D3DTTFF_COUNT2,
                                     D3DTTFF_COUNT3, D3DTTFF_COUNT4};
   struct random *fixed = scene->fixed;
   uint32_t *stage = scene->state.stages[number], count = RANDOM_PICK(fixed, counts);
   D3DMATRIX *matrix = &scene->state.texture_matrices[number];

   stage[D3DDDITSS_TEXCOORDINDEX] = random_int(fixed, 0, 3);
   if (random_one_in(fixed, 2))
      stage[D3DDDITSS_TEXCOORDINDEX] |= random_int(fixed, 1, 4) * D3DTSS_TCI_CAMERASPACENORMAL;
   stage[D3DDDITSS_TEXTURETRANSFORMFLAGS] =
      count |
      (projects && count >= D3DTTFF_COUNT3 && random_one_in(fixed, 2) ? D3DTTFF_PROJECTED : 0);
   for (unsigned row = 0; row < 4; row++)
      scene9_reals(scene->random, matrix->m[row], 4, -1, 1);
   return count >= D3DTTFF_COUNT2 ? count : 3;
}

static void
add_coordinates(struct scene9 *scene)
{
   for (unsigned i = 0; i < 4; i++)
      scene9_element(scene, D3DDECLUSAGE_TEXCOORD, i, random_int(scene->fixed, 1, 4));
}

void
build9_transform(struct scene9 *scene)
{
   start_objects(scene);
   scene9_element(scene, D3DDECLUSAGE_NORMAL, 0, 3);
   choose_blending(scene);
   add_coordinates(scene);

   struct writer9 writer = writer9_start(scene, REFERENCE_PIXEL_STAGE, 20);
   unsigned first = random_int(scene->fixed, 0, 4);
   for (unsigned i = 0; i < 4; i++)
      say9(&writer, "dcl t%u", first + i);
   for (unsigned i = 0; i < 4; i++) {
      say9(&writer, "mov oC%u, t%u", i, first + i);
      scene->render[i ? D3DDDIRS_COLORWRITEENABLE1 + i - 1 : D3DDDIRS_COLORWRITEENABLE] =
         (1u << choose_coordinates(scene, first + i, false)) - 1;
   }
   draw_objects(scene);
}

static D3DCOLORVALUE
random_colour(struct random *random, double most)
{
   float values[4];

   scene9_reals(random, values, 4, -0.05, most);
   return (D3DCOLORVALUE){values[0], values[1], values[2], values[3]};
}

static D3DVECTOR
random_vector(struct random *random, double most)
{
   float values[3];

   scene9_reals(random, values, 3, -most, most);
   return (D3DVECTOR){values[0], values[1], values[2]};
}

/* A spot points at the objects, more or less. */
static void
choose_light(struct random *random, D3DDDI_LIGHT *light)
{
   light->Diffuse = random_colour(random, 0.8);
   light->Specular = random_colour(random, 0.8);
   light->Ambient = random_colour(random, 0.2);
   light->Position = random_vector(random, 3);
   light->Direction = random_vector(random, 1);
   light->Direction.x -= light->Position.x;
   light->Direction.y -= light->Position.y;
   light->Direction.z -= light->Position.z;
   light->Range = random_real(random, 2, 8);
   light->Falloff = random_one_in(random, 3) ? 1 : random_real(random, 0, 3);
   light->Attenuation0 = random_real(random, 0.2, 1);
   light->Attenuation1 = random_one_in(random, 3) ? 0 : random_real(random, 0, 0.3);
   light->Attenuation2 = random_one_in(random, 3) ? 0 : random_real(random, 0, 0.1);
   light->Theta = random_real(random, 0, 1);
   light->Phi = light->Theta + random_real(random, 0.2, 1.5);
}

void
build9_lighting(struct scene9 *scene)
{
   struct reference_d3d9_state *state = &scene->state;
   struct random *fixed = scene->fixed, *random = scene->random;

   start_objects(scene);
   scene->targets[2].format = scene->targets[3].format = 0;
   if (!random_one_in(fixed, 12))
      scene9_element(scene, D3DDECLUSAGE_NORMAL, 0, 3);
   if (state->element_count == 2 && random_one_in(fixed, 3))
      choose_blending(scene);
   for (unsigned i = 0; i < 2; i++) {
      if (!random_one_in(fixed, 4))
         scene9_element(scene, D3DDECLUSAGE_COLOR, i, 4);
   }
   writer9_plain_pixel(scene, 20, 2);

   scene->render[D3DDDIRS_LIGHTING] = true;
   scene->render[D3DDDIRS_SPECULARENABLE] = !random_one_in(fixed, 5);
   scene->render[D3DDDIRS_COLORWRITEENABLE1] = scene->render[D3DDDIRS_SPECULARENABLE] ? 7 : 0;
   scene->render[D3DDDIRS_COLORVERTEX] = !random_one_in(fixed, 4);
   for (unsigned type = D3DDDIRS_DIFFUSEMATERIALSOURCE; type <= D3DDDIRS_EMISSIVEMATERIALSOURCE;
        type++)
      scene->render[type] = random_int(fixed, D3DMCS_MATERIAL, D3DMCS_COLOR2);
   scene->render[D3DDDIRS_AMBIENT] = random_next(random) & 0xff3f3f3f;

   state->material.Diffuse = random_colour(random, 1.1);
   state->material.Ambient = random_colour(random, 1);
   state->material.Specular = random_colour(random, 1);
   state->material.Emissive = random_colour(random, 0.2);
   state->material.Power = random_one_in(random, 6) ? 0 : random_real(random, 0, 12);
   state->light_count = scene->variant % 10 == 9 ? 8 : random_int(fixed, 0, 3);
   for (unsigned i = 0; i < state->light_count; i++) {
      state->lights[i].Type = random_int(fixed, D3DLIGHT_POINT, D3DLIGHT_DIRECTIONAL);
      choose_light(random, &state->lights[i]);
   }
   draw_objects(scene);
}

static uint32_t
random_argument(struct random *random)
{
   static const uint32_t sources[] = {D3DTA_DIFFUSE, D3DTA_CURRENT, D3DTA_CURRENT, D3DTA_TEXTURE,
                                      D3DTA_TEXTURE, D3DTA_TEXTURE, D3DTA_TFACTOR, D3DTA_SPECULAR,
                                      D3DTA_TEMP,    D3DTA_CONSTANT};
   uint32_t argument = RANDOM_PICK(random, sources);

   argument |= random_one_in(random, 5) ? D3DTA_COMPLEMENT : 0;
   return argument | (random_one_in(random, 6) ? D3DTA_ALPHAREPLICATE : 0);
}

static bool
is_bump(uint32_t op)
{
   return op == D3DTOP_BUMPENVMAP || op == D3DTOP_BUMPENVMAPLUMINANCE;
}

/* The last stage writes the result. */
static void
choose_operations(struct scene9 *scene, uint32_t *stage, uint32_t op, bool last)
{
   struct random *fixed = scene->fixed;

   stage[D3DDDITSS_COLOROP] = op;
   do {
      stage[D3DDDITSS_ALPHAOP] = random_int(fixed, D3DTOP_SELECTARG1, D3DTOP_LERP);
   } while (stage[D3DDDITSS_ALPHAOP] > D3DTOP_PREMODULATE &&
            stage[D3DDDITSS_ALPHAOP] < D3DTOP_DOTPRODUCT3);
   for (unsigned i = 0; i < 2; i++) {
      stage[D3DDDITSS_COLORARG1 + i] = random_argument(fixed);
      stage[D3DDDITSS_ALPHAARG1 + i] = random_argument(fixed);
      stage[D3DDDITSS_COLORARG0 + i] = random_argument(fixed);
   }
   stage[D3DDDITSS_RESULTARG] =
      !last && !is_bump(op) && random_one_in(fixed, 4) ? D3DTA_TEMP : D3DTA_CURRENT;
   stage[D3DDDITSS_CONSTANT] = random_next(scene->random);

   if (is_bump(op)) {
      stage[D3DDDITSS_COLORARG1] = D3DTA_TEXTURE;
      stage[D3DDDITSS_ALPHAOP] = D3DTOP_SELECTARG1;
      stage[D3DDDITSS_ALPHAARG1] = D3DTA_CURRENT;
      scene9_bump_states(scene, stage);
   }
}

static void
choose_stages(struct scene9 *scene, unsigned count, bool generates)
{
   struct random *fixed = scene->fixed;
   bool bumped = false;

   for (unsigned i = 0; i < count; i++) {
      uint32_t *stage = scene->state.stages[i];
      uint32_t op = D3DTOP_SELECTARG1 +
                    (i == count - 2 ? scene->variant : (uint32_t)random_int(fixed, 0, 24)) % 25;
      bool flat = true;

      op = is_bump(op) && (bumped || i == count - 1) ? D3DTOP_MODULATE : op;
      choose_operations(scene, stage, op, i == count - 1);
      if (bumped)
         stage[D3DDDITSS_COLORARG1] = stage[D3DDDITSS_COLORARG2] = D3DTA_TEXTURE;

      /* A cube or a volume needs three coordinates that are defined. */
      if (generates)
         flat = choose_coordinates(scene, i, true) <
                3 + (stage[D3DDDITSS_TEXTURETRANSFORMFLAGS] >= D3DTTFF_PROJECTED);
      else if (!*scene->texts[REFERENCE_VERTEX_STAGE])
         stage[D3DDDITSS_TEXCOORDINDEX] = random_int(fixed, 0, 3);
      else if (random_one_in(fixed, 3))
         stage[D3DDDITSS_TEXTURETRANSFORMFLAGS] = D3DTTFF_PROJECTED;
      flat = (generates && flat) || bumped || is_bump(op) || !random_one_in(fixed, 4);

      bumped = is_bump(op);
      scene9_texture(scene, i,
                     flat                      ? REFERENCE_2D
                     : random_one_in(fixed, 2) ? REFERENCE_CUBE
                                               : REFERENCE_3D,
                     op == D3DTOP_BUMPENVMAP ? D3DDDIFMT_V8U8
                     : bumped                ? D3DDDIFMT_X8L8V8U8
                                             : 0);
      if (bumped)
         scene9_sharpen(scene, i);
   }
}

void
build9_texture_stages(struct scene9 *scene)
{
   struct random *fixed = scene->fixed;
   int source = random_int(fixed, 0, 3);

   scene9_size(scene, 6, 8, 1);
   scene9_float_targets(scene, 1);
   if (source == 0) {
      writer9_plain_vertex(scene, 11, 0);
   } else {
      scene9_element(scene, source == 1 ? D3DDECLUSAGE_POSITION : D3DDECLUSAGE_POSITIONT, 0,
                     source == 1 ? 3 : 4);
      scene9_element(scene, D3DDECLUSAGE_NORMAL, 0, 3);
      scene9_varyings(scene);
   }
   scene->render[D3DDDIRS_TEXTUREFACTOR] = random_next(scene->random);
   scene->render[D3DDDIRS_SPECULARENABLE] = random_one_in(fixed, 4);
   choose_stages(scene, source > 1 && random_one_in(fixed, 6) ? 8 : random_int(fixed, 2, 3),
                 source == 1);

   /* One stage may lose its texture. */
   if (random_one_in(fixed, 5))
      scene->state.textures[random_int(fixed, 0, 2)] = NULL;

   if (source == 1) {
      scene9_camera(scene, true);
      scene9_draw_objects(scene, D3DPT_TRIANGLEFAN, 3);
   } else {
      scene9_cover(scene);
   }
}

/* Each vertex stage before each pixel stage that is fogged, and the alpha test. */
void
build9_fog(struct scene9 *scene)
{
   struct random *fixed = scene->fixed, *random = scene->random;
   uint32_t *render = scene->render;
   unsigned source = scene->variant % 4;

   scene9_size(scene, 7, 10, 1);
   scene9_target(scene, 0, random_one_in(fixed, 3) ? D3DDDIFMT_A8R8G8B8 : D3DDDIFMT_A32B32G32R32F);
   scene9_camera(scene, random_one_in(fixed, 2));
   if (source == 0) {
      unsigned flags = random_one_in(fixed, 4) ? 0 : PLAIN_FOG;
      writer9_plain_vertex(scene, random_one_in(fixed, 2) ? 11 : 20, flags);
   } else {
      scene9_element(scene, source == 1 ? D3DDECLUSAGE_POSITIONT : D3DDECLUSAGE_POSITION, 0,
                     source == 1 ? 4 : 3);
      scene9_varyings(scene);
   }
   if (random_one_in(fixed, 2))
      writer9_plain_pixel(scene, random_one_in(fixed, 2) ? 14 : 20, 1);

   render[D3DDDIRS_FOGENABLE] = true;
   render[D3DDDIRS_FOGVERTEXMODE] = scene->variant / 4 % 4;
   render[D3DDDIRS_FOGTABLEMODE] =
      random_one_in(fixed, 2) ? D3DFOG_NONE : random_int(fixed, D3DFOG_EXP, D3DFOG_LINEAR);
   render[D3DDDIRS_RANGEFOGENABLE] = random_one_in(fixed, 2);
   render[D3DDDIRS_SHADEMODE] = random_one_in(fixed, 4) ? D3DSHADE_FLAT : D3DSHADE_GOURAUD;
   render[D3DDDIRS_SRGBWRITEENABLE] = random_one_in(fixed, 4);
   render[D3DDDIRS_FOGCOLOR] = random_next(random);
   render[D3DDDIRS_FOGSTART] = scene9_real(random, -0.5, 2);
   render[D3DDDIRS_FOGEND] = scene->number % CASES_PER_VARIANT == 9 ? render[D3DDDIRS_FOGSTART]
                                                                    : scene9_real(random, 0.5, 5);
   render[D3DDDIRS_FOGDENSITY] = scene9_real(random, 0, 1);
   if (source != 1 && random_one_in(random, 4))
      scene->state.viewport.min_depth = random_real(random, 0, 0.4);

   render[D3DDDIRS_ALPHATESTENABLE] = scene->variant % 3 == 0;
   render[D3DDDIRS_ALPHAFUNC] = D3DCMP_NEVER + scene->variant / 3 % 8;
   render[D3DDDIRS_ALPHAREF] = random_int(random, 40, 215);
   if (source >= 2)
      scene9_draw_objects(scene, D3DPT_TRIANGLESTRIP, 3);
   else
      scene9_cover(scene);
}
