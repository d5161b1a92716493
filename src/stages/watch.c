/* SPDX-License-Identifier: MIT */
#include "stages/watch.h"

#include <math.h>

#include "stages/geometry/shape.h"

/* From a pixel's centre: past its samples under either API's rules, and past a line or a point. */
#define TRIANGLE_REACH_PX 1.25f
#define LINE_REACH_PX     4
#define POINT_REACH_PX    130

struct stages_watch stages_watch;

/* Each side of the square around the pixel is a plane in clip space, so w may have any sign. */
static unsigned
outcodes_of(const struct viewport *viewport, const float position[4], float reach_px)
{
   const double centre[] = {stages_watch.x + 0.5, stages_watch.y + 0.5}, w = position[3];
   unsigned outcodes = 0;

   for (unsigned i = 0; i < 2; i++) {
      const double distance =
         (double)position[i] * viewport->scale[i] + (viewport->offset[i] - centre[i]) * w;

      outcodes = outcodes << 2 | (distance > reach_px * w) << 1 | (distance < -reach_px * w);
   }
   return outcodes;
}

/* Whether an edge passes between the triangle and that square, which is most so for a quad's half.
 */
static bool
is_cut_off(const struct viewport *viewport, const struct mesh *mesh, const uint32_t indices[3])
{
   const double centre[] = {stages_watch.x + 0.5, stages_watch.y + 0.5};
   double corners[3][3], edges[3][3], volume = 0, size = 0;

   for (unsigned k = 0; k < 3; k++) {
      const float *position = (const float *)mesh_vertex(mesh, indices[k]);

      corners[k][2] = position[3];
      for (unsigned i = 0; i < 2; i++)
         corners[k][i] = (double)position[i] * viewport->scale[i] +
                         (viewport->offset[i] - centre[i]) * position[3];
   }
   for (unsigned k = 0; k < 3; k++) {
      const double *a = corners[(k + 1) % 3], *b = corners[(k + 2) % 3];

      for (unsigned i = 0; i < 3; i++)
         edges[k][i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
      volume += edges[k][2] * corners[k][2];
      size += (fabs(a[0] * b[1]) + fabs(a[1] * b[0])) * fabs(corners[k][2]);
   }

   /* A sliver has no side that is surely its inside. */
   for (unsigned k = 0; k < 3 && fabs(volume) > size * 0x1p-20; k++) {
      if (copysign(1, volume) * edges[k][2] <
          -TRIANGLE_REACH_PX * (fabs(edges[k][0]) + fabs(edges[k][1])))
         return true;
   }
   return false;
}

/* Only the vertex shader's own mesh still knows its instances. Any other may be of any here. */
static void
note(const struct batch *batch, const struct mesh *mesh, uint32_t vertex, uint32_t id)
{
   const struct assembly *assembly = &batch->assembly;
   const bool is_assembled = mesh->indices == assembly->indices;
   const uint32_t last = assembly->instances[is_assembled ? vertex : assembly->vertex_count - 1];

   for (uint32_t i = assembly->instances[is_assembled ? vertex : 0]; i <= last; i++)
      stages_watch.note(stages_watch.user, id, i);
}

void
watch_mesh(const struct batch *batch, const struct mesh *mesh, unsigned first, const uint32_t *id)
{
   const struct setup *setup = &batch->draw->setup;
   const unsigned fill = setup->state.fill_front;
   const float reach_px = mesh->size == 1 || fill == PIPE_POLYGON_MODE_POINT  ? POINT_REACH_PX
                          : mesh->size == 2 || fill == PIPE_POLYGON_MODE_LINE ? LINE_REACH_PX
                                                                              : TRIANGLE_REACH_PX;
   const bool has_edges =
      mesh->size == 3 && fill == PIPE_POLYGON_MODE_FILL && !setup->shader->writes_viewport;

   for (unsigned i = first; i < mesh->count; i++) {
      const uint32_t *indices = &mesh->indices[(size_t)i * mesh->size];
      unsigned outside = setup->shader->writes_viewport ? 0 : ~0u;

      for (unsigned k = 0; k < mesh->size; k++) {
         outside &=
            outcodes_of(setup->viewports, (const float *)mesh_vertex(mesh, indices[k]), reach_px);
      }
      if (!outside && !(has_edges && is_cut_off(setup->viewports, mesh, indices)))
         note(batch, mesh, indices[0], id ? *id : mesh_id(mesh, i));
   }
}
