/* SPDX-License-Identifier: MIT */

/*
 * N-patches, which are the "Curved PN Triangles" of Vlachos, Peters, Boyd and Mitchell, and the
 * coordinates at which the vertex stage then samples the displacement map.
 */

#include "umd/d3d9/resource.h"
#include "umd/d3d9/tessellator/tessellator.h"

struct npatch {
   d3d9_vector corners[3][D3D9_MAX_ELEMENTS];
   int position, normal; /* elements, or -1 */
   bool is_cubic, is_quadratic;

   /* The control points on edge i, beside its start and its end; the middle one; its normal. */
   double beside[3][2][3], middle[3], normals[3][3];
};

static void
widen(const struct npatch *patch, unsigned corner, int element, double out[3])
{
   for (unsigned c = 0; c < 3; c++)
      out[c] = patch->corners[corner][element][c];
}

static void
shape_edge(struct npatch *patch, unsigned edge)
{
   double ends[2][3], normals[2][3], along[3], sum[3];

   for (unsigned end = 0; end < 2; end++) {
      widen(patch, (edge + end) % 3, patch->position, ends[end]);
      widen(patch, (edge + end) % 3, patch->normal, normals[end]);
   }
   for (unsigned c = 0; c < 3; c++) {
      along[c] = ends[1][c] - ends[0][c];
      sum[c] = normals[0][c] + normals[1][c];
   }

   /* A third of the way along, projected into the tangent plane of the nearer end. */
   for (unsigned end = 0; end < 2; end++) {
      const double height = d3d9_dot(along, normals[end]) * (end ? -1 : 1);

      for (unsigned c = 0; c < 3; c++) {
         patch->beside[edge][end][c] =
            (2 * ends[end][c] + ends[!end][c] - height * normals[end][c]) / 3;
         patch->middle[c] += patch->beside[edge][end][c] / 4 - ends[end][c] / 12;
      }
   }

   /* The mean normal, mirrored in the plane that the edge is perpendicular to. */
   const double square = d3d9_dot(along, along),
                share = square > 0 ? 2 * d3d9_dot(along, sum) / square : 0;

   for (unsigned c = 0; c < 3; c++)
      patch->normals[edge][c] = sum[c] - share * along[c];
   d3d9_normalize(patch->normals[edge]);
}

static void
curve_position(const struct npatch *patch, const double weights[3], float position[3])
{
   for (unsigned c = 0; c < 3; c++) {
      double sum = 6 * weights[0] * weights[1] * weights[2] * patch->middle[c];

      for (unsigned i = 0; i < 3; i++) {
         const double a = weights[i], b = weights[(i + 1) % 3];

         sum += a * a * a * patch->corners[i][patch->position][c] +
                3 * a * b * (a * patch->beside[i][0][c] + b * patch->beside[i][1][c]);
      }
      position[c] = sum;
   }
}

/* These weights, which are the paper's, do not add up to 1. */
static void
curve_normal(const struct npatch *patch, const double weights[3], float normal[3])
{
   double sum[3] = {0};

   for (unsigned i = 0; i < 3; i++) {
      for (unsigned c = 0; c < 3; c++) {
         sum[c] += weights[i] * (weights[i] * patch->corners[i][patch->normal][c] +
                                 weights[(i + 1) % 3] * patch->normals[i][c]);
      }
   }
   d3d9_normalize(sum);
   for (unsigned c = 0; c < 3; c++)
      normal[c] = sum[c];
}

static void
evaluate(const struct npatch *patch, unsigned elements, struct d3d9_domain_point at,
         d3d9_vector *vertex)
{
   const double weights[3] = {1 - at.u - at.v, at.u, at.v};

   for (unsigned i = 0; i < elements; i++) {
      for (unsigned c = 0; c < 4; c++) {
         vertex[i][c] = weights[0] * patch->corners[0][i][c] +
                        weights[1] * patch->corners[1][i][c] + weights[2] * patch->corners[2][i][c];
      }
   }
   if (patch->is_cubic)
      curve_position(patch, weights, vertex[patch->position]);
   if (patch->is_quadratic)
      curve_normal(patch, weights, vertex[patch->normal]);
}

/* "Displacement Mapping". The vectors are as enum sm1_lookup_kind has them. */
static void
address_map(const struct d3d9_device *device, uint64_t serial, d3d9_vector *vertex)
{
   const struct d3d9_declaration *declaration = device->declaration;
   const struct d3d9_sampler *sampler =
      &device->vertex.samplers[SM1_LOOKUP_SAMPLER(SM1_LOOKUP_FILTERED)];
   const unsigned width = sampler->texture ? sampler->texture->desc.width0 : 1;
   const unsigned height = sampler->texture ? sampler->texture->desc.height0 : 1;
   const uint64_t texel = serial + device->displacement_offset, row = texel / width;
   const float coarseness = sampler->state.state[SAMPLER_D3D9_MIPFILTER] == D3DTEXF_NONE
                               ? 1
                               : d3d9_coarseness(device, declaration, vertex);

   for (unsigned i = 0; i < declaration->count; i++) {
      const enum sm1_lookup_kind kind = d3d9_element_lookup(&declaration->elements[i]);

      if (kind == SM1_LOOKUP_PRESAMPLED) {
         vertex[i][0] = ((double)(texel % width) + 0.5) / width;
         vertex[i][1] = ((double)row + 0.5) / height;
      }
      if (kind != SM1_LOOKUP_NONE) {
         vertex[i][2] = 0;
         vertex[i][3] = kind == SM1_LOOKUP_FILTERED ? coarseness : 1;
      }
   }
}

/* The serial number counts the vertices that have been made. */
static HRESULT
tessellate(struct d3d9_mesh *mesh, struct npatch *patch, uint64_t *serial)
{
   struct d3d9_device *device = mesh->device;
   const struct d3d9_declaration *declaration = device->declaration;
   const d3d9_vector *corners[] = {patch->corners[0], patch->corners[1], patch->corners[2]};
   float segments = d3d9_render_float(device, D3DDDIRS_PATCHSEGMENTS);
   d3d9_vector *vertex;

   if (!device->state.render[D3DDDIRS_ENABLEADAPTIVETESSELLATION])
      segments = MIN2(segments, D3D9_MAX_TESSELLATION_LEVEL);

   const struct d3d9_division division =
      d3d9_division_of(device, declaration, 3, corners, (float[]){segments, segments, segments});
   const HRESULT result = d3d9_mesh_add(mesh, &division, &vertex);

   if (FAILED(result))
      return result;

   memset(patch->middle, 0, sizeof(patch->middle));
   for (unsigned edge = 0; edge < 3 && (patch->is_cubic || patch->is_quadratic); edge++)
      shape_edge(patch, edge);

   util_dynarray_foreach(&device->pattern.points, struct d3d9_domain_point, at) {
      evaluate(patch, declaration->count, *at, vertex);
      if (declaration->has_lookups)
         address_map(device, (*serial)++, vertex);
      vertex += declaration->count;
   }
   return S_OK;
}

static unsigned
place_of_corner(D3DPRIMITIVETYPE type, unsigned triangle, unsigned corner)
{
   if (type == D3DPT_TRIANGLELIST)
      return 3 * triangle + corner;
   if (type == D3DPT_TRIANGLEFAN)
      return corner == 2 ? 0 : triangle + 1 + corner;
   return triangle + (triangle % 2 && corner ? 3 - corner : corner);
}

static HRESULT
draw_instance(struct d3d9_mesh *mesh, const struct d3d9_draw *draw, unsigned instance,
              struct npatch *patch)
{
   HRESULT result = S_OK;
   uint64_t serial = 0;

   for (unsigned i = 0; i < draw->primitive_count && SUCCEEDED(result); i++) {
      int64_t vertices[3];

      for (unsigned corner = 0; corner < 3; corner++)
         vertices[corner] = d3d9_vertex_at(draw, place_of_corner(draw->type, i, corner));

      /* Such triangles join strips, and would swell into fins. */
      if (vertices[0] == vertices[1] || vertices[1] == vertices[2] || vertices[2] == vertices[0])
         continue;

      for (unsigned corner = 0; corner < 3; corner++)
         d3d9_fetch_vertex(mesh->device, draw, vertices[corner], instance, patch->corners[corner]);
      result = tessellate(mesh, patch, &serial);
   }
   return result;
}

/* One segment changes nothing, unless there is a map to look up. */
bool
d3d9_draws_npatches(const struct d3d9_device *device, const struct d3d9_draw *draw)
{
   const float segments = d3d9_render_float(device, D3DDDIRS_PATCHSEGMENTS);

   return draw->type >= D3DPT_TRIANGLELIST && !draw->is_tessellated && !device->pretransformed &&
          (segments > 1 || (segments == 1 && device->declaration->has_lookups) ||
           device->state.render[D3DDDIRS_ENABLEADAPTIVETESSELLATION]);
}

static unsigned
finest_level(const struct d3d9_device *device)
{
   const float level = device->state.render[D3DDDIRS_ENABLEADAPTIVETESSELLATION]
                          ? MAX2(d3d9_render_float(device, D3DDDIRS_MINTESSELLATIONLEVEL),
                                 d3d9_render_float(device, D3DDDIRS_MAXTESSELLATIONLEVEL))
                          : d3d9_render_float(device, D3DDDIRS_PATCHSEGMENTS);

   return CLAMP(level, 1, D3D9_MAX_TESSELLATION_LEVEL);
}

HRESULT
d3d9_draw_npatches(struct d3d9_device *device, const struct d3d9_draw *draw)
{
   const uint32_t *render = device->state.render;
   const unsigned instances = d3d9_fetched_instances(device, draw), level = finest_level(device);
   struct npatch patch = {
      .position = d3d9_find_element(device->declaration, SM1_USAGE_POSITION),
      .normal = d3d9_find_element(device->declaration, SM1_USAGE_NORMAL),
   };
   struct d3d9_mesh mesh;
   HRESULT result = S_OK;

   if ((uint64_t)instances * draw->primitive_count > D3D9_MAX_PRIMITIVES_IN_ALL / (level * level)) {
      return d3d9_invalid(device,
                          "%u instances of %u N-patches at level %u are more than %u triangles",
                          instances, draw->primitive_count, level, D3D9_MAX_PRIMITIVES_IN_ALL);
   }
   if (patch.position >= 0 && patch.normal >= 0) {
      patch.is_cubic = render[D3DDDIRS_POSITIONDEGREE] != D3DDDIDEGREE_LINEAR;
      patch.is_quadratic = render[D3DDDIRS_NORMALDEGREE] == D3DDDIDEGREE_QUADRATIC;
   }

   d3d9_mesh_init(&mesh, device, device->declaration, true);
   for (unsigned instance = 0; instance < instances && SUCCEEDED(result); instance++)
      result = draw_instance(&mesh, draw, instance, &patch);
   return d3d9_mesh_finish(&mesh, result);
}
