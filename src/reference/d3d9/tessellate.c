/* SPDX-License-Identifier: MIT */

/*
 * "Tessellation" and "Displacement Mapping". No page gives the pattern of triangles or the order of
 * their vertices, so this holds to docs/direct3d9-patches.md.
 */

#include <math.h>
#include <stdlib.h>

#include "reference/d3d9/surface.h"
#include "reference/pipeline/run.h"

#define MAX_SEGMENTS 256
#define MAX_LEVEL    64

/* Of a result and of the control points: a few roundings to a float. */
#define TOLERANCE 0x1p-21

struct patch {
   struct net net;
   struct triangle_sink sink;
   double segments[4];
   uint64_t first_serial; /* the vertices that were generated before this patch */
};

struct place {
   double u, v;
   unsigned serial;
};

static double
real_state(const struct reference_d3d9_state *state, D3DDDIRENDERSTATETYPE type)
{
   return reference_bits_float(state->render[type]);
}

static bool
is_lookup(const D3DDDIVERTEXELEMENT *element)
{
   return element->Method == D3DDECLMETHOD_LOOKUP ||
          element->Method == D3DDECLMETHOD_LOOKUPPRESAMPLED;
}

bool
reference9_tessellates(const struct reference_d3d9_state *state,
                       const struct reference_d3d9_draw *draw)
{
   double segments = real_state(state, D3DDDIRS_PATCHSEGMENTS);
   bool wanted = segments > 1 || state->render[D3DDDIRS_ENABLEADAPTIVETESSELLATION];

   for (unsigned i = 0; i < state->element_count; i++)
      wanted |= segments == 1 && is_lookup(&state->elements[i]);
   return draw->sides || (wanted && draw->type >= D3DPT_TRIANGLELIST &&
                          reference9_element(state, D3DDECLUSAGE_POSITIONT, 0) < 0);
}

void
reference9_declare_generated(struct reference_d3d9_state *state,
                             const struct reference_d3d9_draw *draw)
{
   for (unsigned i = 0; i < state->element_count; i++) {
      D3DDDIVERTEXELEMENT *element = &state->elements[i];
      const struct reference_format *format = reference_d3d9_element_format(element->Type);
      unsigned count = 0;

      for (unsigned c = 0; c < 4 && format; c++)
         count += format->channels[c].bits != 0;
      if (draw->sides && element->Method != D3DDECLMETHOD_DEFAULT && !is_lookup(element))
         count = element->Method == D3DDECLMETHOD_UV ? 2 : 3;
      if (!draw->sides && is_lookup(element))
         count = 4;
      element->Type = count ? D3DDECLTYPE_FLOAT1 + count - 1 : D3DDECLTYPE_UNUSED;
   }
}

static void
fetch(const struct reference_d3d9_state *state, uint32_t vertex, uint32_t instance,
      struct point *point)
{
   *point = (struct point){0};
   for (unsigned i = 0; i < state->element_count; i++) {
      const D3DDDIVERTEXELEMENT *element = &state->elements[i];
      const struct reference_format *format = reference_d3d9_element_format(element->Type);
      const struct reference_vertex_buffer *stream = &state->streams[element->Stream % 16];
      uint32_t frequency = state->frequencies[element->Stream % 16],
               divider = frequency & FREQUENCY_COUNT;
      uint64_t number = !(frequency & D3DSTREAMSOURCE_INSTANCEDATA) ? vertex
                        : divider                                   ? instance / divider
                                                                    : 0;
      uint64_t address = stream->offset_B + number * stream->stride_B + element->Offset;
      struct reference_word cells[4] = {0}, value[4];

      if (!format)
         continue;
      if (address + format->block_B <= stream->buffer.size_B)
         reference_unpack(format, (const uint8_t *)stream->buffer.data + address, cells);
      reference_load(format, false, cells, value);
      for (unsigned c = 0; c < 4; c++)
         point->values[i][c] = reference_format_is_integer(format)
                                  ? (double)(int32_t)value[c].ideal
                                  : reference_bits_float(value[c].ideal);
   }
}

static double
raw_level(const struct reference_d3d9_state *state, const struct point *point, double segments)
{
   int position = reference9_element(state, D3DDECLUSAGE_POSITION, 0);
   int factor = reference9_element(state, D3DDECLUSAGE_TESSFACTOR, 0);
   double depth = 0;

   for (unsigned c = 0; c < 4 && position >= 0; c++)
      depth += point->values[position][c] * real_state(state, D3DDDIRS_ADAPTIVETESS_X + c);
   return segments * (factor >= 0 ? point->values[factor][0] : 1) / depth;
}

static double
clamped_level(const struct reference_d3d9_state *state, double level)
{
   double greatest = real_state(state, D3DDDIRS_MAXTESSELLATIONLEVEL);

   return fmax(level < 0 ? greatest : fmin(level, greatest),
               real_state(state, D3DDDIRS_MINTESSELLATIONLEVEL));
}

static struct reference_word
roughly(double value, double error)
{
   return reference_word_of(
      reference_span_widen((struct reference_span){value, value, value}, error, 0));
}

static void
look_up(const struct patch *patch, const struct point *point, bool presampled, unsigned serial,
        struct reference_word value[4])
{
   const struct reference_d3d9_state *state = patch->net.state;
   const struct reference_texture *map = state->textures[REFERENCE_D3D9_MAP_SAMPLER];
   struct reference_sampler sampler = state->samplers[REFERENCE_D3D9_MAP_SAMPLER];
   struct vector address = vector_at(value);
   struct reference_operands operands = {address.c};

   if (!map) {
      for (unsigned c = 0; c < 4; c++)
         value[c] = reference_float(c == 3);
      return;
   }

   if (presampled) {
      uint64_t index = patch->first_serial + serial + state->map_offset, row = index / map->width;

      address = vector_of(((double)(index % map->width) + 0.5) / map->width,
                          ((double)row + 0.5) / map->height, 0, 0);
      sampler.min = sampler.mag = REFERENCE_POINT;
      sampler.mip = REFERENCE_NONE;
      sampler.min_lod = 0;
   } else if (sampler.mip != REFERENCE_NONE) {
      double level =
         clamped_level(state, raw_level(state, point, real_state(state, D3DDDIRS_PATCHSEGMENTS)));

      operands.lod =
         roughly(log2(real_state(state, D3DDDIRS_MAXTESSELLATIONLEVEL)) - log2(level), 0x1p-16);
   }

   const struct reference_batch batch = {&(struct reference_stage){0}, NULL,
                                         &(struct reference_invocation){0}, 1};
   reference_sample_words(&batch, 0, map, &sampler,
                          &(struct reference_request){REFERENCE_SAMPLE_LEVEL}, &operands, value);
}

static void
generate(const struct patch *patch, struct place place, struct reference_vertex *vertex)
{
   const struct net *net = &patch->net;
   struct point point;

   reference9_surface_point(net, place.u, place.v, &point);
   for (unsigned i = 0; i < net->state->element_count; i++) {
      const D3DDDIVERTEXELEMENT *element = &net->state->elements[i];

      for (unsigned c = 0; c < 4; c++) {
         double magnitude = fabs(point.values[i][c]);

         for (unsigned k = 0; k < net->width * net->height; k++)
            magnitude = fmax(magnitude, fabs(net->points[k].values[i][c]));
         vertex->registers[i][c] = roughly(point.values[i][c], magnitude * TOLERANCE);
      }
      if (net->is_npatch && is_lookup(element))
         look_up(patch, &point, element->Method == D3DDECLMETHOD_LOOKUPPRESAMPLED, place.serial,
                 vertex->registers[i]);
   }
}

static bool
emit(const struct patch *patch, struct place a, struct place b, struct place c)
{
   struct reference_vertex corners[3] = {0};

   generate(patch, a, &corners[0]);
   generate(patch, b, &corners[1]);
   generate(patch, c, &corners[2]);
   return patch->sink.take(patch->sink.user, corners);
}

static struct place
grid_place(const struct patch *patch, unsigned x, unsigned y)
{
   unsigned serial = y * ((unsigned)patch->segments[0] + 1) + x;

   return (struct place){x / patch->segments[0], y / patch->segments[1],
                         patch->net.sides == 3 ? serial - y * (y - 1) / 2 : serial};
}

static bool
divide_evenly(struct patch *patch)
{
   const unsigned columns = patch->segments[0], rows = patch->segments[1];
   const bool square = patch->net.sides == 4;
   bool drawn = true;

   for (unsigned y = 0; y < rows; y++) {
      for (unsigned x = 0; x < columns && drawn; x++) {
         struct place right = grid_place(patch, x + 1, y), below = grid_place(patch, x, y + 1);

         if (square || x + y < rows)
            drawn = emit(patch, grid_place(patch, x, y), right, below);
         if (drawn && (square || x + y + 1 < rows))
            drawn = emit(patch, right, grid_place(patch, x + 1, y + 1), below);
      }
   }
   patch->first_serial += grid_place(patch, square ? columns : 0, rows).serial + 1;
   return drawn;
}

/* Discrete segments are exactly equal, where the fixed tessellator has rounded them. */
static struct place
mesh_place(const struct patch *patch, const struct reference_mesh *mesh, unsigned index,
           bool continuous)
{
   struct place place = {mesh->u[mesh->indices[index]], mesh->v[mesh->indices[index]],
                         mesh->indices[index]};
   const bool on_square[] = {place.v == 0, place.u == 1, place.v == 1, place.u == 0};
   const bool on_triangle[] = {place.v == 0, place.u + place.v == 1, place.u == 0, false};

   for (unsigned i = 0; i < 4 && !continuous; i++) {
      if (patch->net.sides == 4 ? on_square[i] : on_triangle[i]) {
         place.u = nearbyint(place.u * patch->segments[i]) / patch->segments[i];
         place.v = nearbyint(place.v * patch->segments[i]) / patch->segments[i];
      }
   }
   return place;
}

static bool
divide_in_rings(struct patch *patch, bool continuous)
{
   const bool square = patch->net.sides == 4;
   double *s = patch->segments;
   struct reference_mesh mesh;
   bool drawn = true;

   for (unsigned i = 0; i < 4; i++)
      s[i] = fmin(s[i], MAX_LEVEL);
   reference_mesh_init(
      &mesh,
      &(struct reference_tessellation){square ? REFERENCE_QUADS : REFERENCE_TRIANGLES,
                                       continuous ? REFERENCE_FRACTIONAL_ODD : REFERENCE_INTEGER,
                                       REFERENCE_TO_CLOCKWISE},
      (float[]){s[square ? 3 : 2], s[0], s[1], s[2]},
      (float[]){fmax(fmax(s[0], s[2]), square ? 0 : s[1]), fmax(s[1], s[3])});

   for (unsigned i = 0; i < mesh.index_count && drawn; i += 3)
      drawn = emit(patch, mesh_place(patch, &mesh, i, continuous),
                   mesh_place(patch, &mesh, i + 1, continuous),
                   mesh_place(patch, &mesh, i + 2, continuous));
   patch->first_serial += mesh.point_count;
   reference_mesh_finish(&mesh);
   return drawn;
}

static bool
divide(struct patch *patch, const float *asked)
{
   const struct net *net = &patch->net;
   const uint32_t *render = net->state->render;
   const bool continuous = render[D3DDDIRS_PATCHEDGESTYLE] == D3DPATCHEDGE_CONTINUOUS;
   double *s = patch->segments;

   for (unsigned i = 0; i < net->sides; i++) {
      double level = fmin(asked[i], net->is_npatch ? MAX_LEVEL : MAX_SEGMENTS);

      if (render[D3DDDIRS_ENABLEADAPTIVETESSELLATION]) {
         level = raw_level(net->state, reference9_corner(net, i), asked[i]) +
                 raw_level(net->state, reference9_corner(net, (i + 1) % net->sides), asked[i]);
         level = (float)fmin(clamped_level(net->state, level / 2), MAX_LEVEL);
      }
      s[i] = fmax(continuous ? level : floor(level), 1);
   }

   bool even = net->sides == 4 ? s[0] == s[2] && s[1] == s[3] : s[0] == s[1] && s[1] == s[2];
   return even && !continuous ? divide_evenly(patch) : divide_in_rings(patch, continuous);
}

static uint32_t
vertex_at(const struct reference_d3d9_state *state, const struct reference_d3d9_draw *draw,
          uint32_t place)
{
   uint64_t address = ((uint64_t)draw->first + place) * state->index_size_B;

   if (!draw->indexed)
      return draw->first + place;
   if (address + state->index_size_B > state->indices.size_B)
      return draw->base_vertex;
   return draw->base_vertex + reference_bits((const uint8_t *)state->indices.data + address, 0,
                                             8 * state->index_size_B);
}

static bool
tessellate_triangles(const struct reference_d3d9_state *state,
                     const struct reference_d3d9_draw *draw, uint32_t instance,
                     struct triangle_sink sink)
{
   const float segments = real_state(state, D3DDDIRS_PATCHSEGMENTS);
   struct point corners[3];
   struct patch patch = {{state, 3, 3, 1, .is_npatch = true, .points = corners}, sink};
   bool drawn = true;

   for (uint32_t k = 0; k < draw->primitive_count && drawn; k++) {
      const uint32_t places[][3] = {
         {3 * k, 3 * k + 1, 3 * k + 2}, {k, k + 1 + k % 2, k + 2 - k % 2}, {k + 1, k + 2, 0}};
      uint32_t vertices[3];

      for (unsigned i = 0; i < 3; i++) {
         vertices[i] = vertex_at(state, draw, places[draw->type - D3DPT_TRIANGLELIST][i]);
         fetch(state, vertices[i], instance, &corners[i]);
      }
      if (vertices[0] != vertices[1] && vertices[0] != vertices[2] && vertices[1] != vertices[2])
         drawn = divide(&patch, (float[]){segments, segments, segments});
   }
   return drawn;
}

bool
reference9_tessellate(const struct reference_d3d9_state *state,
                      const struct reference_d3d9_draw *draw, uint32_t instance,
                      struct triangle_sink sink)
{
   const D3DDDITRIPATCH_INFO *triangle = &draw->triangle;
   const D3DDDIRECTPATCH_INFO info =
      draw->sides == 4 ? draw->rectangle : (D3DDDIRECTPATCH_INFO){triangle->StartVertexOffset,
                                                                  0,
                                                                  triangle->NumVertices,
                                                                  1,
                                                                  0,
                                                                  triangle->Basis,
                                                                  triangle->Degree};
   struct patch patch = {{state, draw->sides, info.Width, info.Height, info.Degree, info.Basis},
                         sink};

   if (!draw->sides)
      return tessellate_triangles(state, draw, instance, sink);

   patch.net.points = calloc((size_t)info.Width * info.Height, sizeof(struct point));
   if (!patch.net.points)
      return false;

   for (unsigned i = 0; i < info.Width * info.Height; i++) {
      fetch(state,
            (info.StartVertexOffsetHeight + i / info.Width) * info.Stride +
               info.StartVertexOffsetWidth + i % info.Width,
            instance, &patch.net.points[i]);
   }

   bool drawn = divide(&patch, draw->segments);
   free(patch.net.points);
   return drawn;
}
