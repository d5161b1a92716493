/* SPDX-License-Identifier: MIT */

/* Places a mesh's vertices on the screen, and culls, clips and bins its primitives (chapter 15). */

#include "stages/geometry/shape.h"
#include "stages/watch.h"

/* A batch that has binned this much waits for its turn. */
#define FULL_BATCH_B ((size_t)1 << 20)

/* A mesh, with the corner and the outcodes of each of its vertices. */
struct placed {
   struct mesh mesh;
   uint8_t *corners;
   size_t corner_B;
   uint16_t *outcodes;
};

/* An index that is out of range chooses the first (§15.8.1). */
static ALWAYS_INLINE unsigned
viewport_of(const struct setup *setup, const uint8_t *vertex)
{
   const unsigned given = setup->shader->writes_viewport ? setup_scalars(vertex)->viewport : 0;

   return given < PIPE_MAX_VIEWPORTS ? given : 0;
}

/* Returns the outcodes. Depth comes from a true division, so that z = w is the far plane exactly.
 */
static ALWAYS_INLINE unsigned
place_corner(const struct setup *setup, const struct viewport *viewport, const uint8_t *vertex,
             struct corner *corner)
{
   const floats4 position = *(const floats4 *)vertex, ones = {1, 1, 1, 1};
   const floats4 quotients = SHUFFLE(position, ones, 4, 5, 2, 7) / position[3];
   const floats4 window =
      SHUFFLE(position, ones, 0, 1, 6, 7) * quotients * viewport->scale + viewport->offset;
   const ints4 is_inside =
      (window >= (floats4){-GUARD_BAND_PX, -GUARD_BAND_PX, -INFINITY, FLT_MIN}) &
      (window <= (floats4){GUARD_BAND_PX, GUARD_BAND_PX, INFINITY, INFINITY});
   const ints4 past_depths =
      SHUFFLE(position, position, 2, 3, 2, 3) < SHUFFLE(position, (floats4){0}, 4, 2, 4, 2);
   unsigned outcodes = (ints4_signs(past_depths) * OUTSIDE_NEAR & setup->depth_planes) |
                       (ints4_signs(is_inside) == 0xf ? 0 : OUTSIDE_GUARD_BAND);

   *(ints4 *)corner = SHUFFLE(floats4_round(window * SUBPIXELS), (ints4)window, 0, 1, 6, 7);
   for (unsigned i = 0, count = setup->attributes_B / JIT_REGISTER_B; i < count; i++)
      corner->attributes[i] = ((const floats4 *)(vertex + setup->attributes_offset_B))[i];

   u_foreach_bit(i, setup->clip_distances | setup->cull_distances)
      outcodes |= !(setup_distance(setup, vertex, i) >= 0) << i;
   return outcodes;
}

static bool
place_corners(struct batch *batch, struct placed *placed)
{
   const struct setup *restrict setup = &batch->draw->setup;
   const struct placed copy = *placed;
   uint8_t *corners = placed->corners =
      batch_allocate(batch, copy.mesh.vertex_count * copy.corner_B);

   for (unsigned i = 0; corners && i < copy.mesh.vertex_count; i++) {
      const uint8_t *vertex = mesh_vertex(&copy.mesh, i);

      copy.outcodes[i] = place_corner(setup, &setup->viewports[viewport_of(setup, vertex)], vertex,
                                      (struct corner *)(corners + i * copy.corner_B));
   }
   return corners;
}

static ALWAYS_INLINE const struct corner *
corner_of(const struct placed *placed, unsigned number)
{
   return (const struct corner *)(placed->corners + number * placed->corner_B);
}

/* Zero area faces back (§15.11.1). Returns false if the face is culled. */
static ALWAYS_INLINE bool
find_face(struct source *source, int64_t area)
{
   const struct pipe_rasterizer_state *state = &source->setup->state;

   source->face.is_back = state->front_ccw ? area >= 0 : area <= 0;
   return !(state->cull_face & (source->face.is_back ? PIPE_FACE_BACK : PIPE_FACE_FRONT));
}

static ALWAYS_INLINE void
fill_triangle(const struct source *source, const struct corner *a, const struct corner *b,
              const struct corner *c, bool is_clockwise)
{
   const ints4 places[] = {*(const ints4 *)a, *(const ints4 *)b, *(const ints4 *)c};
   const ints4 low = ints4_min(ints4_min(places[0], places[1]), places[2]);
   const ints4 high = ints4_max(ints4_max(places[0], places[1]), places[2]);
   const ints4 box = SHUFFLE(low, high, 0, 1, 4, 5);
   ints4 tiles;

   struct primitive *triangle = shape_begin(source, box, &tiles);
   if (!triangle)
      return;

   triangle->corners[0] = a;
   triangle->corners[1] = is_clockwise ? b : c;
   triangle->corners[2] = is_clockwise ? c : b;
   triangle->shape = SHAPE_TRIANGLE;
   triangle->is_large = ints4_signs(SHUFFLE(box, box, 2, 3, 0, 1) - box > TILE_PX * SUBPIXELS);
   if (source->setup->has_depth_bias)
      triangle->face.depth_bias = shape_depth_bias(source->setup, a, b, c);
   shape_end(source, triangle, tiles);
}

static void
draw_polygon(struct source *source, const struct polygon *polygon)
{
   const unsigned mode = source->setup->state.fill_front;
   const struct corner *const *corners = polygon->corners;
   int64_t areas[MAX_CLIPPED_CORNERS] = {0}, whole = 0;
   unsigned largest = 2;

   for (unsigned i = 2; i < polygon->count; i++) {
      areas[i] = area_of(corners[0], corners[i - 1], corners[i]);
      whole += areas[i];
      largest = llabs(areas[i]) > llabs(areas[largest]) ? i : largest;
   }
   if (!find_face(source, whole))
      return;

   if (source->setup->state.conservative_raster_mode) {
      shape_conservative(source, polygon, largest);
      return;
   }

   /* Snapping can turn a sliver of the polygon over, and then it is not part of it. */
   for (unsigned i = 2; i < polygon->count && mode == PIPE_POLYGON_MODE_FILL; i++) {
      if (whole > 0 ? areas[i] > 0 : areas[i] < 0)
         fill_triangle(source, corners[0], corners[i - 1], corners[i], whole > 0);
   }

   /* §15.13 */
   if (source->setup->has_depth_bias)
      source->face.depth_bias =
         shape_depth_bias(source->setup, corners[0], corners[largest - 1], corners[largest]);
   for (unsigned i = 0; i < polygon->count; i++) {
      if (mode == PIPE_POLYGON_MODE_LINE && !(polygon->new_edges >> i & 1))
         shape_line(source, corners[i], corners[(i + 1) % polygon->count]);
      if (mode == PIPE_POLYGON_MODE_POINT && polygon->vertices[i])
         shape_point(source, corners[i], polygon->vertices[i]);
   }
}

/* The leading vertex chooses the viewport for all, and a layer out of range is the first (§15.15).
 */
static bool
follow_leader(struct source *source, struct polygon *polygon, uint16_t outcodes[3])
{
   const struct setup *setup = source->setup;
   const struct jit_vertex_scalars *scalars = setup_scalars(polygon->vertices[0]);

   source->face.viewport = viewport_of(setup, polygon->vertices[0]);
   source->viewport = &setup->viewports[source->face.viewport];
   if (setup->shader->writes_layer)
      source->face.layer = scalars->layer < setup->layers ? scalars->layer : 0;
   if (setup->shader->writes_primitive)
      source->face.id = scalars->primitive;

   for (unsigned i = 1; i < polygon->count; i++) {
      if (viewport_of(setup, polygon->vertices[i]) == source->face.viewport)
         continue;

      struct corner *corner = batch_allocate(source->batch, sizeof(*corner) + setup->attributes_B);
      if (!corner)
         return false;

      outcodes[i] = place_corner(setup, source->viewport, polygon->vertices[i], corner);
      polygon->corners[i] = corner;
   }
   return true;
}

/* Any primitive in any state. Returns how many leave the clipper. */
static __attribute__((noinline)) unsigned
draw_primitive(struct source source, const struct placed *placed, const uint32_t *indices)
{
   const unsigned size = placed->mesh.size;
   unsigned any = 0, all = ~OUTSIDE_GUARD_BAND;
   struct polygon polygon;
   uint16_t outcodes[3];

   polygon.count = size;
   polygon.new_edges = 0;
   for (unsigned i = 0; i < size; i++) {
      polygon.corners[i] = corner_of(placed, indices[i]);
      polygon.vertices[i] = mesh_vertex(&placed->mesh, indices[i]);
      outcodes[i] = placed->outcodes[indices[i]];
   }
   if (!follow_leader(&source, &polygon, outcodes))
      return 0;

   for (unsigned i = 0; i < size; i++) {
      any |= outcodes[i];
      all &= outcodes[i];
   }
   if (all || (size == 1 && any) ||
       (any & ~source.setup->cull_distances && !clip_polygon(&source, outcodes, &polygon)))
      return 0;

   if (size == 1)
      shape_point(&source, polygon.corners[0], polygon.vertices[0]);
   else if (size == 2)
      shape_line(&source, polygon.corners[0], polygon.corners[1]);
   else
      draw_polygon(&source, &polygon);
   return size == 3 ? polygon.count - 2 : 1;
}

/* Goes on from one primitive until the batch is full, and returns the next. */
static unsigned
draw_primitives(struct batch *batch, const struct placed *shared, unsigned number)
{
   const struct setup *setup = &batch->draw->setup;
   const struct jit_shader_info *shader = setup->shader;
   const struct placed placed = *shared;
   const size_t full_B = batch->arena.used_B + FULL_BATCH_B;
   const bool is_plain = placed.mesh.size == 3 &&
                         setup->state.fill_front == PIPE_POLYGON_MODE_FILL &&
                         !setup->state.conservative_raster_mode && !shader->writes_viewport &&
                         !shader->writes_layer && !shader->writes_primitive;
   struct source source = {batch, setup, setup->viewports};
   unsigned survivors = 0;

   for (; number < placed.mesh.count && batch->arena.used_B <= full_B; number++) {
      const uint32_t *indices = &placed.mesh.indices[(size_t)number * placed.mesh.size];
      const struct corner *a = corner_of(&placed, indices[0]);

      source.face.leading = a;
      source.face.id = mesh_id(&placed.mesh, number);
      source.expected = placed.mesh.count - number;
      if (!is_plain ||
          placed.outcodes[indices[0]] | placed.outcodes[indices[1]] | placed.outcodes[indices[2]]) {
         source.face.is_back = false;
         survivors += draw_primitive(source, shared, indices);
         continue;
      }

      const struct corner *b = corner_of(&placed, indices[1]), *c = corner_of(&placed, indices[2]);
      const int64_t area = area_of(a, b, c);

      survivors++;
      if (area && find_face(&source, area))
         fill_triangle(&source, a, b, c, area > 0);
   }
   batch->binned.counts.pipeline.c_primitives += survivors;
   return number;
}

void
WIDE(place_mesh)(struct batch *batch, const struct mesh *mesh)
{
   struct placed placed = {
      *mesh, NULL, sizeof(struct corner) + batch->draw->setup.attributes_B,
      batch_reserve(batch, &batch->outcodes, mesh->vertex_count * sizeof(uint16_t))};

   if (mesh->size > 3)
      return;
   if (unlikely(stages_watch.note))
      watch_mesh(batch, mesh, 0, NULL);

   /* Corners are part of a scene, so they are placed again after the batch has been handed over. */
   batch->binned.counts.pipeline.c_invocations += mesh->count;
   for (unsigned number = 0; number < mesh->count && !batch->failed;) {
      if (batch->arena.used_B > FULL_BATCH_B)
         batch_hand_over(batch);

      /* So that nothing is allocated for a mesh of which nothing is drawn. */
      bin_end_group(batch);
      if (!place_corners(batch, &placed))
         return;

      const size_t used_B = batch->arena.used_B;
      number = draw_primitives(batch, &placed, number);
      if (batch->arena.used_B == used_B)
         arena_undo(&batch->arena, placed.corners, mesh->vertex_count * placed.corner_B);
   }
}
