/* SPDX-License-Identifier: MIT */

/* The tessellator. Float targets show the elements that it has made. */

#include "conformance/trial.h"
#include "writer.h"

#define AT(member) offsetof(struct vertex9, member)

static void
add_element(struct scene9 *scene, D3DDDIVERTEXELEMENT element)
{
   scene->state.elements[scene->state.element_count++] = element;
}

static void
start(struct scene9 *scene)
{
   struct random *random = scene->random;

   scene9_size(scene, 8, 12, 1);
   scene9_float_targets(scene, 4);
   scene->render[D3DDDIRS_CULLMODE] = random_int(random, D3DCULL_NONE, D3DCULL_CCW);
   scene->render[D3DDDIRS_SHADEMODE] =
      random_one_in(scene->fixed, 4) ? D3DSHADE_FLAT : D3DSHADE_GOURAUD;
   scene->render[D3DDDIRS_PATCHEDGESTYLE] = random_one_in(random, 3);
}

/* Depths from 0 to 1 become from about a half to 2. */
static void
choose_levels(struct scene9 *scene, bool is_adaptive)
{
   struct random *random = scene->random;
   uint32_t *render = scene->render;

   render[D3DDDIRS_ENABLEADAPTIVETESSELLATION] = is_adaptive;
   render[D3DDDIRS_MINTESSELLATIONLEVEL] = scene9_real(random, 1, 2.5);
   render[D3DDDIRS_MAXTESSELLATIONLEVEL] = scene9_real(random, 3, 6);
   render[D3DDDIRS_ADAPTIVETESS_X] = scene9_real(random, -0.4, 0.4);
   render[D3DDDIRS_ADAPTIVETESS_Y] = scene9_real(random, -0.4, 0.4);
   render[D3DDDIRS_ADAPTIVETESS_Z] = scene9_real(random, 0.5, 1.5);
   render[D3DDDIRS_ADAPTIVETESS_W] = scene9_real(random, 0.4, 0.8);
   if (random_one_in(random, 3))
      add_element(scene, (D3DDDIVERTEXELEMENT){0, AT(coordinates[3][3]), D3DDECLTYPE_FLOAT1,
                                               .Usage = D3DDECLUSAGE_TESSFACTOR});
}

/* The first two sets of coordinates come from the position, or from nothing. */
static void
choose_methods(struct scene9 *scene, bool is_triangle)
{
   for (unsigned i = 0; i < scene->state.element_count; i++) {
      D3DDDIVERTEXELEMENT *element = &scene->state.elements[i];

      if (element->Usage != D3DDECLUSAGE_TEXCOORD || element->UsageIndex > 1 ||
          random_one_in(scene->fixed, 4))
         continue;

      element->Method =
         random_int(scene->fixed, is_triangle ? D3DDECLMETHOD_CROSSUV : D3DDECLMETHOD_PARTIALU,
                    D3DDECLMETHOD_UV);
      element->Type = element->Method == D3DDECLMETHOD_UV ? D3DDECLTYPE_UNUSED : D3DDECLTYPE_FLOAT3;
      element->Offset = AT(position);
   }
}

/* The place is a share of the target's side, and the point is moved off it a little. */
static void
put_point(struct scene9 *scene, struct vertex9 *vertex, double x, double y, double mirror)
{
   vertex->position[0] = mirror * (2 * x - 1 + random_real(scene->random, -0.12, 0.12));
   vertex->position[1] = 1 - 2 * y + random_real(scene->random, -0.12, 0.12);
   vertex->position[2] = random_real(scene->random, 0.25, 0.75);
   vertex->position[3] = 1;
}

static void
place_triangle(struct scene9 *scene, D3DDDIDEGREETYPE degree, double mirror)
{
   const unsigned first = random_int(scene->random, 0, 5), count = (degree + 1) * (degree + 2) / 2;
   struct vertex9 *vertex = scene9_draw(scene, D3DPT_POINTLIST, first + count, 0) + first;

   scene->passes[0].draw.triangle = (D3DDDITRIPATCH_INFO){first, count, D3DDDIBASIS_BEZIER, degree};
   for (unsigned row = 0; row <= degree; row++) {
      for (unsigned i = 0; i <= row; i++)
         put_point(scene, vertex++, 0.5 + (i - row / 2.0) / degree, (double)row / degree, mirror);
   }
}

/* A spline's outer points lie beyond the target, so that its surface fills that. */
static void
place_rectangle(struct scene9 *scene, D3DDDIBASISTYPE basis, D3DDDIDEGREETYPE degree, double mirror)
{
   struct random *random = scene->random;
   const double inset = basis == D3DDDIBASIS_BEZIER ? 0 : (degree - 1) / 2.0;
   D3DDDIRECTPATCH_INFO info = {.Basis = basis, .Degree = degree};

   info.StartVertexOffsetWidth = random_int(random, 0, 1);
   info.StartVertexOffsetHeight = random_int(random, 0, 1);
   info.Width = random_one_in(random, 2) ? (int)degree + 1 : random_int(random, degree + 1, 8);
   info.Height = random_one_in(random, 2) ? (int)degree + 1 : random_int(random, degree + 1, 8);
   info.Stride = info.StartVertexOffsetWidth + info.Width + random_int(random, 0, 1);

   struct vertex9 *vertices = scene9_draw(
      scene, D3DPT_POINTLIST, (info.StartVertexOffsetHeight + info.Height) * info.Stride, 0);

   scene->passes[0].draw.rectangle = info;
   for (unsigned y = 0; y < info.Height; y++) {
      for (unsigned x = 0; x < info.Width; x++) {
         put_point(scene,
                   &vertices[(info.StartVertexOffsetHeight + y) * info.Stride +
                             info.StartVertexOffsetWidth + x],
                   (x - inset) / (info.Width - 1 - 2 * inset),
                   (y - inset) / (info.Height - 1 - 2 * inset), mirror);
      }
   }
}

void
build9_patches(struct scene9 *scene)
{
   struct random *random = scene->random;
   const unsigned sides = scene->variant % 4 == 3 ? 3 : 4, basis = scene->variant % 4;
   const D3DDDIDEGREETYPE degree =
      basis == D3DDDIBASIS_CATMULL_ROM ? 3 : 1 + 2 * (scene->variant / 4 % 3);
   const bool is_even = random_one_in(random, 2);

   start(scene);
   if (random_one_in(scene->fixed, 3)) {
      scene9_element(scene, D3DDECLUSAGE_POSITION, 0, 3);
      scene9_varyings(scene);
   } else {
      writer9_plain_vertex(scene, 20, 0);
   }
   writer9_plain_pixel(scene, 20, 4);
   choose_methods(scene, sides == 3);
   choose_levels(scene, random_one_in(random, 4));

   const double mirror = scene->render[D3DDDIRS_CULLMODE] == D3DCULL_CW ? -1 : 1;
   struct reference_d3d9_draw *draw = &scene->passes[0].draw;

   if (sides == 3)
      place_triangle(scene, degree, mirror);
   else
      place_rectangle(scene, basis, degree, mirror);

   draw->sides = sides;
   for (unsigned i = 0; i < sides; i++)
      draw->segments[i] = is_even && i >= sides - 2 ? draw->segments[i - (sides - 2)]
                                                    : random_real(random, 0.5, 5.5);
}

static void
draw_npatches(struct scene9 *scene, bool of_objects)
{
   struct random *random = scene->random;
   const D3DPRIMITIVETYPE type = random_int(random, D3DPT_TRIANGLELIST, D3DPT_TRIANGLEFAN);
   uint32_t *render = scene->render;

   render[D3DDDIRS_PATCHSEGMENTS] =
      random_one_in(random, 8) ? reference_float_bits(1) : scene9_real(random, 1, 4.5);
   render[D3DDDIRS_POSITIONDEGREE] =
      random_one_in(random, 4) ? D3DDDIDEGREE_LINEAR : D3DDDIDEGREE_CUBIC;
   render[D3DDDIRS_NORMALDEGREE] = random_int(random, D3DDDIDEGREE_LINEAR, D3DDDIDEGREE_QUADRATIC);
   if (of_objects)
      scene9_draw_objects(scene, type, 3);
   else
      scene9_draw(scene, type, 3, 0);

   if (random_one_in(random, 3)) {
      scene->user_memory = false;
      scene9_indices(scene);
   }
}

/* The pixel shader shows the normal, and the input that has this usage. */
static struct writer9
start_vertex_shader(struct scene9 *scene, const char *usage)
{
   struct writer9 writer =
      writer9_start(scene, REFERENCE_VERTEX_STAGE, random_one_in(scene->fixed, 2) ? 11 : 20);

   say9(&writer, "dcl_position v0\ndcl_normal v1\ndcl_%s v2\ndcl_color0 v3\ndcl_color1 v4", usage);
   return writer;
}

static void
declare_mesh(struct scene9 *scene, unsigned position_size)
{
   scene9_element(scene, D3DDECLUSAGE_POSITION, 0, position_size);
   scene9_element(scene, D3DDECLUSAGE_NORMAL, 0, 3);
   scene9_varyings(scene);
}

void
build9_npatches(struct scene9 *scene)
{
   const bool of_objects = scene->variant % 3 == 2;

   start(scene);
   declare_mesh(scene, of_objects ? 3 : 4);
   if (of_objects) {
      scene9_camera(scene, true);
      scene->state.stages[0][D3DDDITSS_TEXCOORDINDEX] = D3DTSS_TCI_CAMERASPACENORMAL;
   } else {
      struct writer9 writer = start_vertex_shader(scene, "texcoord");
      say9(&writer, "mov oPos, v0\nmov oT0, v1\nmov oT1, v2\nmov oD0, v3\nmov oD1, v4");
   }
   writer9_plain_pixel(scene, 20, 4);
   choose_levels(scene, random_one_in(scene->random, 3));
   draw_npatches(scene, of_objects);
}

static void
choose_map(struct scene9 *scene)
{
   static const D3DDDIFORMAT formats[] = {D3DDDIFMT_L16, D3DDDIFMT_L8, D3DDDIFMT_A8R8G8B8,
                                          D3DDDIFMT_V8U8, D3DDDIFMT_G16R16};
   struct texture9 *map = &scene->textures[REFERENCE_D3D9_MAP_SAMPLER];

   scene9_mipped_texture(scene, REFERENCE_D3D9_MAP_SAMPLER, REFERENCE_2D,
                         RANDOM_PICK(scene->fixed, formats), SCENE9_LEVELS);
   map->sampler[STATE_MINFILTER] = D3DTEXF_POINT + scene->variant % 2;
   map->sampler[STATE_MAGFILTER] = D3DTEXF_POINT + scene->variant / 2 % 2;
   map->sampler[STATE_MIPFILTER] = scene->variant % 3;
   map->sampler[STATE_MIPMAPLODBIAS] =
      random_one_in(scene->random, 3) ? scene9_real(scene->random, -1, 1) : 0;
   scene->state.samplers[REFERENCE_D3D9_MAP_SAMPLER] = reference_sampler_from_d3d9(map->sampler);
   scene->state.map_offset = random_int(scene->random, 0, 12);
}

/* A filtered texel has too wide a range to move a vertex by, so only the presampled one does. */
void
build9_displacement(struct scene9 *scene)
{
   const bool is_presampled = scene->variant >= 18;

   start(scene);
   declare_mesh(scene, 4);
   add_element(scene,
               (D3DDDIVERTEXELEMENT){0, AT(coordinates), D3DDECLTYPE_FLOAT2 + scene->variant % 3,
                                     D3DDECLMETHOD_LOOKUP, D3DDECLUSAGE_SAMPLE, 1});
   add_element(scene, (D3DDDIVERTEXELEMENT){0, 0, D3DDECLTYPE_UNUSED,
                                            D3DDECLMETHOD_LOOKUPPRESAMPLED, D3DDECLUSAGE_SAMPLE});
   choose_map(scene);

   struct writer9 writer = start_vertex_shader(scene, "sample1");
   if (is_presampled)
      say9(&writer, "dcl_sample0 v5\nmul r0, v5.x, c30\nmad oPos, r0, v1, v0\nmov oT0, v5");
   else
      say9(&writer, "mov oPos, v0\nmov oT0, v1");
   say9(&writer, "mov oT1, v2\nmov oD0, v3\nmov oD1, v4");
   scene9_reals(scene->random, scene->state.vertex.floats[30], 2, 0.05, 0.2);

   writer9_plain_pixel(scene, 20, 4);
   choose_levels(scene, !is_presampled && random_one_in(scene->random, 3));
   draw_npatches(scene, false);
}
