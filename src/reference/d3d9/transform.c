/* SPDX-License-Identifier: MIT */

/* The fixed vertex pipeline, but for its lighting. */

#include <math.h>

#include "reference/d3d9/link.h"

struct vertex {
   const struct reference_d3d9_state *state;
   const struct reference_vertex *inputs;
   struct vector position, normal; /* in camera space, once they are transformed */
};

static struct vector
attribute(const struct vertex *vertex, D3DDECLUSAGE usage, unsigned index)
{
   struct vector value = {0};

   reference9_attribute(vertex->state, vertex->inputs, usage, index, &value);
   return value;
}

/* "Vertex Tweening" */
static struct vector
tweened(const struct vertex *vertex, D3DDECLUSAGE usage)
{
   struct vector value = attribute(vertex, usage, 0), second = attribute(vertex, usage, 1);

   for (unsigned c = 0; c < 4 && vertex->state->render[D3DDDIRS_VERTEXBLEND] == D3DVBF_TWEENING;
        c++)
      value.c[c] = reference9_mix(value.c[c], second.c[c],
                                  float_render_state(vertex->state, D3DDDIRS_TWEENFACTOR));
   return value;
}

/* "Geometry Blending", "Indexed Vertex Blending", "Camera Space Transformations" */
static void
to_camera_space(struct vertex *vertex)
{
   const struct reference_d3d9_state *state = vertex->state;
   const struct matrix view = reference9_matrix(&state->view);
   uint32_t mode = state->render[D3DDDIRS_VERTEXBLEND];
   unsigned count = mode <= D3DVBF_3WEIGHTS ? mode + 1 : 1;
   bool indexed = state->render[D3DDDIRS_INDEXEDVERTEXBLENDENABLE] && mode != D3DVBF_DISABLE &&
                  mode != D3DVBF_TWEENING;

   struct vector position = tweened(vertex, D3DDECLUSAGE_POSITION);
   struct vector normal = tweened(vertex, D3DDECLUSAGE_NORMAL);
   struct vector weights = attribute(vertex, D3DDECLUSAGE_BLENDWEIGHT, 0);
   struct vector indices = attribute(vertex, D3DDECLUSAGE_BLENDINDICES, 0);
   struct matrix positions = {0}, normals = {0};

   /* test_ffp_w */
   position.c[3] = reference_float(1);

   weights.c[count - 1] =
      word_complement(reference9_inner(weights, vector_of(1, 1, 1, 1), count - 1));
   for (unsigned i = 0; i < count; i++) {
      double index = indexed ? reference_span_of(indices.c[i]).ideal : i;
      const D3DMATRIX *world = &state->world[(unsigned)fmin(fmax(index, 0), 255)];
      const struct matrix model = reference9_matrix(world);
      const struct matrix inverse = reference9_inverse_transpose(world, &state->view);
      struct vector moved =
         reference9_transform(reference9_transform(position, &model, 4), &view, 4);
      struct vector turned = reference9_transform(normal, &inverse, 3);

      for (unsigned c = 0; c < 4; c++) {
         positions.columns[c].c[i] = moved.c[c];
         normals.columns[c].c[i] = turned.c[c];
      }
   }

   for (unsigned c = 0; c < 4; c++) {
      vertex->position.c[c] = count > 1 ? reference9_inner(weights, positions.columns[c], count)
                                        : positions.columns[c].c[0];
      vertex->normal.c[c] = reference9_inner(weights, normals.columns[c], count);
   }
   if (state->render[D3DDDIRS_NORMALIZENORMALS])
      vertex->normal = reference9_normalize(vertex->normal);
}

static struct reference_word
distance_of(const struct vertex *vertex)
{
   return word_widen(
      reference_sqrt(reference_abs(reference9_inner(vertex->position, vertex->position, 3))), 0,
      0x1p-20);
}

/* "Cubic Environment Mapping": 2 (E.N) N - E */
static struct vector
reflection(const struct vertex *vertex)
{
   struct vector eye = reference9_to_viewer(vertex->state, vertex->position);
   struct reference_word cosine = reference9_inner(eye, vertex->normal, 3);

   for (unsigned c = 0; c < 3; c++)
      eye.c[c] = reference9_mad(reference_add(cosine, cosine), vertex->normal.c[c],
                                reference_negate(eye.c[c]));
   return eye;
}

static struct vector
sphere_map(const struct vertex *vertex)
{
   const struct reference_word half = reference_float(0.5f);
   struct vector ray = reflection(vertex);

   ray.c[2] = reference_sub(ray.c[2], reference_float(1));
   ray = reference9_normalize(ray);
   return (struct vector){
      {reference_mad(ray.c[0], half, half), reference_mad(ray.c[1], half, half)}};
}

/* "D3DTSS_TCI". Vertices that are transformed already have nothing to generate from. */
static uint32_t
generation_of(const struct link *link, unsigned stage)
{
   return link->pretransformed ? D3DTSS_TCI_PASSTHRU
                               : link->state->stages[stage][D3DDDITSS_TEXCOORDINDEX] & ~0xffffu;
}

/* How many coordinates a stage has before its transform. */
static unsigned
size_of(const struct link *link, unsigned stage)
{
   const struct reference_d3d9_state *state = link->state;
   int element = reference9_element(state, D3DDECLUSAGE_TEXCOORD,
                                    state->stages[stage][D3DDDITSS_TEXCOORDINDEX] & 0xffff);
   unsigned size = 0;

   if (generation_of(link, stage) != D3DTSS_TCI_PASSTHRU)
      return generation_of(link, stage) == D3DTSS_TCI_SPHEREMAP ? 2 : 3;
   while (element >= 0 && size < 4 &&
          reference_d3d9_element_format(state->elements[element].Type)->channels[size].bits)
      size++;
   return size;
}

/* "D3DTEXTURETRANSFORMFLAGS"; projected_textures_test */
unsigned
reference9_divisor(const struct link *link, unsigned stage)
{
   uint32_t flags = link->state->stages[stage][D3DDDITSS_TEXTURETRANSFORMFLAGS];
   unsigned count = flags & ~D3DTTFF_PROJECTED;

   if (!(flags & D3DTTFF_PROJECTED) || link->sprites)
      return 0;
   if (link->program)
      return 3;
   if (count >= D3DTTFF_COUNT2)
      return count - 1;
   return size_of(link, stage) >= 3 ? size_of(link, stage) - 1 : 0;
}

/* "Texture Coordinate Transformations"; texture_transform_flags_test */
static struct vector
coordinates_of(const struct link *link, const struct vertex *vertex, unsigned stage)
{
   const uint32_t *states = link->state->stages[stage];
   unsigned count = states[D3DDDITSS_TEXTURETRANSFORMFLAGS] & ~D3DTTFF_PROJECTED;
   unsigned size = size_of(link, stage);
   uint32_t generation = generation_of(link, stage);
   struct vector given =
      generation == D3DTSS_TCI_CAMERASPACENORMAL             ? vertex->normal
      : generation == D3DTSS_TCI_CAMERASPACEPOSITION         ? vertex->position
      : generation == D3DTSS_TCI_CAMERASPACEREFLECTIONVECTOR ? reflection(vertex)
      : generation == D3DTSS_TCI_SPHEREMAP
         ? sphere_map(vertex)
         : attribute(vertex, D3DDECLUSAGE_TEXCOORD, states[D3DDDITSS_TEXCOORDINDEX] & 0xffff);

   if (count < D3DTTFF_COUNT2 || link->pretransformed) {
      given.c[3] = size < 4 ? word_between(0, 1) : given.c[3];
      return given;
   }

   /* "Special Effects": a 1 follows the last coordinate, so that the next row moves them. */
   for (unsigned c = size; c < 4; c++)
      given.c[c] = reference_float(size ? c == size : c == 3);

   /* Beyond the count, some hardware gives zeros, some the product, and some the divisor as w. */
   const struct matrix matrix = reference9_matrix(&link->state->texture_matrices[stage]);
   struct vector result = reference9_transform(given, &matrix, 4);
   for (unsigned c = count; c < 4; c++)
      result.c[c] = reference_either(reference_float(0), result.c[c]);
   if (count < 4)
      result.c[3] =
         reference_either(result.c[3], reference_either(reference_float(1), result.c[count - 1]));
   return result;
}

/* "Point Sprites" */
static struct reference_word
scaled_point(const struct vertex *vertex, struct reference_word size)
{
   const struct reference_d3d9_state *state = vertex->state;
   struct reference_word distance = distance_of(vertex);
   struct reference_word divisor = reference9_inner(
      (struct vector){{reference_float(1), distance, reference9_mul(distance, distance)}},
      (struct vector){{float_render_state(state, D3DDDIRS_POINTSCALE_A),
                       float_render_state(state, D3DDDIRS_POINTSCALE_B),
                       float_render_state(state, D3DDDIRS_POINTSCALE_C)}},
      3);

   return reference9_mul(reference9_mul(size, reference_float(state->viewport.height)),
                         reference_rsq(divisor));
}

/* "Vertex Fog"; fog_special_test, test_negative_fixedfunction_fog */
static struct reference_word
vertex_fog(const struct vertex *vertex)
{
   const uint32_t *render = vertex->state->render;

   if (render[D3DDDIRS_FOGVERTEXMODE] == D3DFOG_LINEAR &&
       render[D3DDDIRS_FOGSTART] == render[D3DDDIRS_FOGEND])
      return reference_float(0);
   return reference9_fog(vertex->state, render[D3DDDIRS_FOGVERTEXMODE],
                         render[D3DDDIRS_RANGEFOGENABLE] ? distance_of(vertex)
                                                         : reference_abs(vertex->position.c[2]));
}

static void
transform_and_light(struct vertex *vertex, struct vector *slots)
{
   const struct reference_d3d9_state *state = vertex->state;
   const struct matrix projection = reference9_matrix(&state->projection);

   to_camera_space(vertex);
   slots[SLOT_POSITION] = reference9_transform(vertex->position, &projection, 4);
   if (state->render[D3DDDIRS_LIGHTING])
      reference9_light(state, vertex->inputs, vertex->position, vertex->normal,
                       &slots[SLOT_COLOURS]);
   if (state->render[D3DDDIRS_POINTSCALEENABLE])
      slots[SLOT_POINT_SIZE].c[0] = scaled_point(vertex, slots[SLOT_POINT_SIZE].c[0]);
   if (state->render[D3DDDIRS_FOGVERTEXMODE] != D3DFOG_NONE)
      slots[SLOT_FOG].c[0] = vertex_fog(vertex);
}

void
reference9_fixed_vertex(const struct link *link, const struct reference_vertex *inputs,
                        struct vector slots[REFERENCE_REGISTERS])
{
   const struct reference_d3d9_state *state = link->state;
   const struct reference_d3d9_program *pixel = state->pixel.program;
   struct vertex vertex = {state, inputs};

   reference9_attribute(state, inputs, D3DDECLUSAGE_PSIZE, 0, &slots[SLOT_POINT_SIZE]);
   reference9_attribute(state, inputs, D3DDECLUSAGE_COLOR, 0, &slots[SLOT_COLOURS]);

   /* "Fog Formulas"; fog_test */
   slots[SLOT_FOG].c[0] =
      reference9_attribute(state, inputs, D3DDECLUSAGE_COLOR, 1, &slots[SLOT_COLOURS + 1])
         ? reference_saturate(slots[SLOT_COLOURS + 1].c[3])
         : reference_float(1);

   if (link->pretransformed)
      slots[SLOT_POSITION] = attribute(&vertex, D3DDECLUSAGE_POSITIONT, 0);
   else
      transform_and_light(&vertex, slots);

   for (unsigned stage = 0; stage < REFERENCE_D3D9_STAGES; stage++) {
      if (link->pixel.shader.inputs[SLOT_COORDINATES + stage].mask)
         slots[SLOT_COORDINATES + stage] = coordinates_of(link, &vertex, stage);
   }
   for (unsigned i = 0; i < 8; i++) {
      struct reference_word *channel = &slots[SLOT_COLOURS + i / 4].c[i % 4];
      *channel = reference_saturate(*channel);
   }

   /* pretransformed_varying_test: model 3 reads any element by its usage. */
   for (unsigned i = 0;
        link->pretransformed && pixel && pixel->version >= 30 && i < pixel->input_count; i++) {
      const struct port *port = &pixel->inputs[i];
      int slot = reference9_slot(link, port->usage, port->usage_index);
      if (slot > SLOT_POSITION)
         reference9_attribute(state, inputs, port->usage, port->usage_index, &slots[slot]);
   }
}
