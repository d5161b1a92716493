/* SPDX-License-Identifier: MIT */

/* DrawRectPatch and DrawTriPatch, and the patches that are kept under a handle. */

#include "umd/d3d9/tessellator/tessellator.h"
#include "util/hash_table.h"
#include "util/ralloc.h"

/* Tangents whose cross product is this much smaller than they are span no plane. */
#define DEGENERATE_AREA 1e-9
#define INWARD_STEP     0x1p-16

/* All that it takes to draw a patch again, whatever is bound by then. */
struct patch {
   struct patch_shape shape;
   bool has_segments;
   float segments[4];
   struct d3d9_declaration declaration;
   d3d9_vector points[];
};

static const d3d9_vector *
control_point(const struct patch *patch, size_t index)
{
   return &patch->points[index * patch->declaration.count];
}

/* An element's value for a kind of 0, and its derivative by u or by v for 1 or 2. */
static void
combine(const struct patch *patch, const struct d3d9_blend *blend, unsigned element, unsigned kind,
        double sum[4])
{
   memset(sum, 0, sizeof(double[4]));
   for (const struct d3d9_term *term = blend->terms; term < blend->terms + blend->count; term++) {
      for (unsigned c = 0; c < 4; c++)
         sum[c] += term->weights[kind] * control_point(patch, term->point)[element][c];
   }
}

/* Returns false where the surface has no tangent plane. */
static bool
find_normal(const struct patch *patch, const struct d3d9_blend *blend, unsigned element,
            double normal[3])
{
   double u[4], v[4];

   combine(patch, blend, element, 1, u);
   combine(patch, blend, element, 2, v);
   for (unsigned c = 0; c < 3; c++)
      normal[c] = u[(c + 1) % 3] * v[(c + 2) % 3] - u[(c + 2) % 3] * v[(c + 1) % 3];

   const double area = sqrt(d3d9_dot(normal, normal));

   d3d9_normalize(normal);
   return area > DEGENERATE_AREA * (d3d9_dot(u, u) + d3d9_dot(v, v));
}

/* An edge often shrinks to a pole, as on the lid of the teapot. Just beside it there is a normal.
 */
static void
find_normal_nearby(const struct patch *patch, struct d3d9_domain_point at, unsigned element,
                   double normal[3])
{
   const double middle = patch->shape.sides == 3 ? 1.0 / 3 : 0.5;
   struct d3d9_blend blend;

   at.u += (middle - at.u) * INWARD_STEP;
   at.v += (middle - at.v) * INWARD_STEP;
   d3d9_spline_blend(&patch->shape, at, &blend);
   find_normal(patch, &blend, element, normal);
}

static void
evaluate(const struct patch *patch, struct d3d9_domain_point at, d3d9_vector *vertex)
{
   struct d3d9_blend blend;

   d3d9_spline_blend(&patch->shape, at, &blend);
   for (unsigned i = 0; i < patch->declaration.count; i++) {
      const unsigned method = patch->declaration.elements[i].Method;
      double value[4] = {at.u, at.v};

      if (method == D3DDECLMETHOD_CROSSUV) {
         if (!find_normal(patch, &blend, i, value))
            find_normal_nearby(patch, at, i, value);
      } else if (method != D3DDECLMETHOD_UV) {
         static_assert(D3DDECLMETHOD_PARTIALU == 1 && D3DDECLMETHOD_PARTIALV == 2, "used as kinds");
         combine(patch, &blend, i, method <= D3DDECLMETHOD_PARTIALV ? method : 0, value);
      }
      for (unsigned c = 0; c < 4; c++)
         vertex[i][c] = value[c];
   }
}

static HRESULT
tessellate(struct d3d9_device *device, const struct patch *patch, const float *given)
{
   const unsigned sides = patch->shape.sides;
   const d3d9_vector *corners[4];
   float segments[4];

   for (unsigned i = 0; i < sides; i++) {
      corners[i] = control_point(patch, d3d9_spline_corner(&patch->shape, i));
      segments[i] = given                 ? given[i]
                    : patch->has_segments ? patch->segments[i]
                                          : d3d9_render_float(device, D3DDDIRS_PATCHSEGMENTS);
   }

   const struct d3d9_division division =
      d3d9_division_of(device, &patch->declaration, sides, corners, segments);
   struct d3d9_mesh mesh;
   d3d9_vector *vertex;

   d3d9_mesh_init(&mesh, device, &patch->declaration, false);

   const HRESULT result = d3d9_mesh_add(&mesh, &division, &vertex);

   if (SUCCEEDED(result)) {
      util_dynarray_foreach(&device->pattern.points, struct d3d9_domain_point, at) {
         evaluate(patch, *at, vertex);
         vertex += patch->declaration.count;
      }
   }
   return d3d9_mesh_finish(&mesh, result);
}

/* The table of patches owns the result. Returns NULL for lack of memory. */
static struct patch *
capture(struct d3d9_device *device, const struct patch_shape *shape, const float *segments)
{
   const size_t count = (size_t)shape->width * shape->height, elements = device->declaration->count;
   const struct d3d9_draw range = {.first_vertex = (int64_t)shape->first,
                                   .vertex_count = patch_shape_extent(shape)};
   struct patch *patch =
      ralloc_size(device->patches, sizeof(*patch) + count * elements * sizeof(d3d9_vector));

   if (!patch)
      return NULL;

   *patch = (struct patch){*shape, segments != NULL, .declaration = *device->declaration};
   if (segments)
      memcpy(patch->segments, segments, shape->sides * sizeof(*segments));
   for (size_t i = 0; i < count; i++) {
      d3d9_fetch_vertex(
         device, &range,
         (int64_t)(shape->first + i / shape->width * shape->stride + i % shape->width), 0,
         &patch->points[i * elements]);
   }
   return patch;
}

void
d3d9_delete_patch(struct d3d9_device *device, uint32_t handle)
{
   ralloc_free(_mesa_hash_table_u64_search(device->patches, handle));
   _mesa_hash_table_u64_remove(device->patches, handle);
}

static HRESULT
draw_new_patch(struct d3d9_device *device, uint32_t handle, const struct patch_shape *shape,
               const float *segments)
{
   const char *fault = patch_shape_fault(shape);

   if (fault)
      return d3d9_invalid(device, "%s", fault);
   if (!device->declaration)
      return d3d9_invalid(device, "a draw needs a vertex declaration");

   struct patch *patch = capture(device, shape, segments);
   if (!patch)
      return d3d9_out_of_memory(device, "a patch");

   const HRESULT result = tessellate(device, patch, NULL);

   if (handle) {
      d3d9_delete_patch(device, handle);
      _mesa_hash_table_u64_insert(device->patches, handle, patch);
   } else {
      ralloc_free(patch);
   }
   return result;
}

/* Without a shape, the DDI has a driver ignore a handle that it does not know. */
static HRESULT
draw_patch(struct d3d9_device *device, uint32_t handle, unsigned sides,
           const struct patch_shape *shape, const float *segments)
{
   const struct patch *kept = _mesa_hash_table_u64_search(device->patches, handle);
   HRESULT result = S_OK;
   femode_t mode;

   umd_float_mode_enter(&mode);
   if (shape)
      result = draw_new_patch(device, handle, shape, segments);
   else if (!handle)
      result = d3d9_invalid(device, "a patch needs a handle or a description");
   else if (kept && kept->shape.sides == sides)
      result = tessellate(device, kept, segments);
   umd_float_mode_leave(&mode);
   return result;
}

static HRESULT
draw_rect_patch(HANDLE hDevice, const D3DDDIARG_DRAWRECTPATCH *args,
                const D3DDDIRECTPATCH_INFO *info, const FLOAT *segments)
{
   const struct patch_shape shape = info ? patch_shape_of_rectangle(info) : (struct patch_shape){0};

   return draw_patch(hDevice, args->Handle, 4, info ? &shape : NULL, segments);
}

static HRESULT
draw_tri_patch(HANDLE hDevice, const D3DDDIARG_DRAWTRIPATCH *args, const D3DDDITRIPATCH_INFO *info,
               const FLOAT *segments)
{
   const struct patch_shape shape = info ? patch_shape_of_triangle(info) : (struct patch_shape){0};

   return draw_patch(hDevice, args->Handle, 3, info ? &shape : NULL, segments);
}

void
d3d9_patch_init_funcs(D3DDDI_DEVICEFUNCS *funcs)
{
   funcs->pfnDrawRectPatch = draw_rect_patch;
   funcs->pfnDrawTriPatch = draw_tri_patch;
}
