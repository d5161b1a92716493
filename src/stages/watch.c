/* SPDX-License-Identifier: MIT */
#include "stages/watch.h"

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

   for (unsigned i = first; i < mesh->count; i++) {
      const uint32_t *indices = &mesh->indices[(size_t)i * mesh->size];
      unsigned outside = setup->shader->writes_viewport ? 0 : ~0u;

      for (unsigned k = 0; k < mesh->size; k++) {
         outside &=
            outcodes_of(setup->viewports, (const float *)mesh_vertex(mesh, indices[k]), reach_px);
      }
      if (!outside)
         note(batch, mesh, indices[0], id ? *id : mesh_id(mesh, i));
   }
}
