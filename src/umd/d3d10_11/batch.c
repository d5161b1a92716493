/* SPDX-License-Identifier: MIT */

#include "umd/d3d10_11/batch.h"

#include "umd/d3d10_11/shader.h"

/* With the greatest factors. The vertices of a batch have 16-bit numbers. */
#define PATCH_VERTICES   (65 * 65)
#define PATCH_PRIMITIVES (64 * 64 * 2)
#define BATCH_PATCHES    (UINT16_MAX / PATCH_VERTICES)

#define BATCH_VERTICES 4096u

/* A geometry shader's output for a batch is one allocation, whose size has 32 bits. */
#define GEOMETRY_ROOM_B (UINT64_C(4000) << 20)

/* Beyond the shader's own: each instance's spare vertices; a header and the system values. */
#define SPARE_VERTICES  (3 * 32)
#define SPARE_REGISTERS 10

/* How many primitives the geometry stage has room for. */
static unsigned
geometry_room(const struct d3d10_device *device)
{
   const struct d3d10_shader *geometry = d3d10_running_shader(device, SHADER_GEOMETRY);

   if (!geometry)
      return UINT_MAX;

   const unsigned vertex_B = (util_bitcount(geometry->summary->outputs) + SPARE_REGISTERS) * 16;
   return GEOMETRY_ROOM_B / vertex_B / (geometry->summary->output_vertices + SPARE_VERTICES);
}

struct shader_parts
d3d10_batch_parts(const struct d3d10_device *device)
{
   const struct d3d10_shader *hull = device->pipeline.stages[SHADER_HULL].shader;

   if (!hull)
      return (struct shader_parts){0};

   return (struct shader_parts){
      .patches = CLAMP(geometry_room(device) / PATCH_PRIMITIVES, 1, BATCH_PATCHES),
      .unindexed_vertices =
         device->pipeline.indexed_patches ? 0 : hull->summary->input_control_points,
   };
}

/* One call, so that each instance is drawn whole before the next. */
static void
draw_patches(struct d3d10_device *device, struct pipe_draw_info *info,
             const struct pipe_draw_start_count_bias *range)
{
   const unsigned step = d3d10_batch_parts(device).patches * device->pipeline.control_points;
   const unsigned count = DIV_ROUND_UP(range->count, step);
   struct pipe_draw_start_count_bias *parts = calloc(count, sizeof(*parts));

   if (!parts) {
      d3d10_no_memory(device, "patches");
      return;
   }

   for (unsigned i = 0; i < count; i++) {
      parts[i] = (struct pipe_draw_start_count_bias){
         range->start + i * step, MIN2(step, range->count - i * step), range->index_bias};
   }
   info->increment_draw_id = true;
   device->context.pipe->draw_vbo(device->context.pipe, info, 0, NULL, parts, count);
   free(parts);
}

void
d3d10_batch_draw(struct d3d10_device *device, struct pipe_draw_info *info,
                 const struct pipe_draw_start_count_bias *range)
{
   const bool patches = info->mode == MESA_PRIM_PATCHES;
   const unsigned primitives = patches ? PATCH_PRIMITIVES : MIN2(range->count, BATCH_VERTICES);

   if (primitives > geometry_room(device)) {
      d3d10_past_limit(device, "the geometry shader's output for %u primitives could pass %u MiB",
                       primitives, (unsigned)(GEOMETRY_ROOM_B >> 20));
   } else if (patches) {
      draw_patches(device, info, range);
   } else {
      device->context.pipe->draw_vbo(device->context.pipe, info, 0, NULL, range, 1);
   }
}
