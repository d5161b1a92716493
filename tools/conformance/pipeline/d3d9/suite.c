/* SPDX-License-Identifier: MIT */

#include "scene.h"

#define FAMILY(name, variants, build)                       \
   {                                                        \
      name, variants, scene9_judge, &(const struct recipe9) \
      {                                                     \
         build                                              \
      }                                                     \
   }

static const struct family_of_cases families[] = {
   FAMILY("vertex-shaders", 160, build9_vertex_shaders),
   FAMILY("pixel-shaders", 200, build9_pixel_shaders),
   FAMILY("pixel-model-1", 132, build9_pixel_model_1),
   FAMILY("declarations", 18, build9_declarations),
   FAMILY("transform", 42, build9_transform),
   FAMILY("lighting", 40, build9_lighting),
   FAMILY("texture-stages", 75, build9_texture_stages),
   FAMILY("fog", 48, build9_fog),
   FAMILY("triangles", 48, build9_triangles),
   FAMILY("lines", 48, build9_lines),
   FAMILY("points", 35, build9_points),
   FAMILY("clipping", 50, build9_clipping),
   FAMILY("depth-stencil", 33, build9_depth_stencil),
   FAMILY("blending", 44, build9_blending),
   FAMILY("multisampling", 80, build9_multisampling),
   FAMILY("patches", 48, build9_patches),
   FAMILY("n-patches", 24, build9_npatches),
   FAMILY("displacement", 24, build9_displacement),
   FAMILY("palettes", 12, build9_palettes),
   FAMILY("fetch4", 7, build9_fetch4),
   FAMILY("depth-extensions", 24, build9_depth_extensions),
   FAMILY("alpha-to-coverage", 8, build9_alpha_to_coverage),
   FAMILY("software-shaders", 12, build9_software_shaders),
   {NULL},
};

const struct suite d3d9_suite = {REFERENCE_D3D9, families, rig9_finish};
