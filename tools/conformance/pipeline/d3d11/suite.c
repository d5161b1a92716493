/* SPDX-License-Identifier: MIT */

#include "judge.h"
#include "recipes.h"

/* Another family's case, with every counter checked, and now and then a pass that is predicated. */
static void
build_queries(struct scene *scene, uint32_t number)
{
   static void (*const builders[])(struct scene *, uint32_t) = {
      build_triangles, build_lines,         build_points,        build_clipping,
      build_geometry,  build_tessellation,  build_multisampling, build_depth_stencil,
      build_compute,   build_stream_output, build_unordered,     build_input_assembly,
   };
   unsigned count = sizeof(builders) / sizeof(*builders), variant = number / CASES_PER_VARIANT;

   builders[variant % count](scene,
                             variant / count * CASES_PER_VARIANT + number % CASES_PER_VARIANT);
   scene->counters |= (2u << REFERENCE_SAMPLES_PASSED) - 1;
   if (scene->pass_count > 1 && !scene->passes[1].streamed && random_one_in(scene->random, 2)) {
      scene->passes[1].predicated = true;
      scene->passes[1].predicate_value = random_one_in(scene->random, 2);
   }
}

#define FAMILY(name, variants, build)                     \
   {                                                      \
      name, variants, scene_judge, &(const struct recipe) \
      {                                                   \
         build                                            \
      }                                                   \
   }

static const struct family_of_cases families[] = {
   FAMILY("arithmetic", 192, build_arithmetic),
   FAMILY("control-flow", 192, build_control_flow),
   FAMILY("resources", 48, build_resources),
   FAMILY("input-assembly", 72, build_input_assembly),
   FAMILY("triangles", 80, build_triangles),
   FAMILY("lines", 80, build_lines),
   FAMILY("points", 40, build_points),
   FAMILY("clipping", 96, build_clipping),
   FAMILY("interpolation", 96, build_interpolation),
   FAMILY("multisampling", 96, build_multisampling),
   FAMILY("depth-stencil", 96, build_depth_stencil),
   FAMILY("blending", 96, build_blending),
   FAMILY("formats", 64, build_formats),
   FAMILY("geometry", 80, build_geometry),
   FAMILY("stream-output", 72, build_stream_output),
   FAMILY("tessellation", 72, build_tessellation),
   FAMILY("unordered", 64, build_unordered),
   FAMILY("compute", 96, build_compute),
   FAMILY("tiled-sampling", 70, build_tiled_sampling),
   FAMILY("tiled-loads", 14, build_tiled_loads),
   FAMILY("tiled-output", 48, build_tiled_output),
   FAMILY("precision", 48, build_precision),
   FAMILY("indices", 24, build_indices),
   FAMILY("stencil-output", 24, build_stencil_reference),
   FAMILY("conservative", 64, build_conservative),
   FAMILY("every-stage", 40, build_stage_unordered),
   FAMILY("typed-loads", 20, build_typed_loads),
   FAMILY("ordered", 32, build_ordered),
   FAMILY("queries", 72, build_queries),
   {NULL},
};

const struct suite d3d11_suite = {REFERENCE_D3D10, families, scene_judge_finish};
