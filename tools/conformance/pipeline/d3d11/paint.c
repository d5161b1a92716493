/* SPDX-License-Identifier: MIT */

#include "paint.h"

#include <math.h>

/* Distances fill two registers, those that clip first. */
static void
declare_distances(struct writer *writer, const struct paint *paint)
{
   for (unsigned i = 0; i < paint->clip_count + paint->cull_count; i++)
      say(writer, "dcl_output_siv o%u.%c, %s_distance", 4 + i / 4, "xyzw"[i % 4],
          i < paint -> clip_count ? "clip" : "cull");
}

void
paint_vertex_shader(struct scene *scene, const struct paint *paint)
{
   struct writer writer = writer_start(scene, REFERENCE_VERTEX_STAGE);

   for (unsigned i = 0; i < 6; i++)
      say(&writer, "dcl_input v%u.xyzw", i);
   say(&writer, "dcl_output_siv o0.xyzw, position\n"
                "dcl_output o1.xyzw\ndcl_output o2.xyzw\ndcl_output o3.xyzw");
   declare_distances(&writer, paint);
   if (paint->vertex_indices)
      say(&writer, "dcl_output_siv o6.x, rendertarget_array_index\n"
                   "dcl_output_siv o6.y, viewport_array_index\n"
                   "mov o6.x, v3.w\nushr o6.y, v3.$(y|w), l($(0|12|14))");

   for (unsigned i = 0; i < 4; i++)
      say(&writer, "mov o%u.xyzw, v%u.xyzw", i, i);
   for (unsigned i = 0; i < paint->clip_count + paint->cull_count; i++)
      say(&writer, "mov o%u.%c, v%u.%c", 4 + i / 4, "xyzw"[i % 4], 4 + i / 4, "xyzw"[i % 4]);
   say(&writer, "ret");
}

static bool
has_source(const struct paint *paint, enum source source)
{
   for (unsigned i = 0; i < paint->target_count; i++) {
      if (paint->sources[i] == source)
         return true;
   }
   return false;
}

static void
declare_pixel_shader(struct writer *writer, const struct paint *paint)
{
   static const char *const modes[] = {
      [REFERENCE_CONSTANT] = "constant",
      [REFERENCE_PERSPECTIVE] = "linear",
      [REFERENCE_PERSPECTIVE_CENTROID] = "linear centroid",
      [REFERENCE_SCREEN] = "linear noperspective",
      [REFERENCE_SCREEN_CENTROID] = "linear noperspective centroid",
      [REFERENCE_PERSPECTIVE_SAMPLE] = "linear sample",
      [REFERENCE_SCREEN_SAMPLE] = "linear noperspective sample",
   };

   if (paint->early_depth)
      say(writer, "dcl_globalFlags forceEarlyDepthStencil");
   say(writer, "dcl_input_ps_siv %s v0.%s, position",
       modes[paint->position_mode ? paint->position_mode : REFERENCE_SCREEN],
       has_source(paint, SOURCE_POSITION) || paint->depth_register ? "xyzw" : "xy");
   if (has_source(paint, SOURCE_SMOOTH) || has_source(paint, SOURCE_EVALUATED) ||
       has_source(paint, SOURCE_DERIVATIVE))
      say(writer, "dcl_input_ps %s v1.xyzw",
          modes[paint->smooth_mode ? paint->smooth_mode : REFERENCE_PERSPECTIVE]);
   say(writer, "dcl_input_ps constant v2.xyzw\ndcl_input_ps constant v3.xyzw");
   if (has_source(paint, SOURCE_INDICES))
      say(writer, "dcl_input_ps_siv constant v6.x, rendertarget_array_index\n"
                  "dcl_input_ps_siv constant v6.y, viewport_array_index");
   if (has_source(paint, SOURCE_SYSTEM))
      say(writer, "dcl_input_ps_sgv constant v7.x, primitive_id\n"
                  "dcl_input_ps_sgv constant v7.y, is_front_face");
   if (paint->per_sample)
      say(writer, "dcl_input_ps_sgv constant v7.z, sampleIndex");
   if (paint->reads_coverage)
      say(writer, "dcl_input vCoverage");
   if (paint->reads_inner_coverage)
      say(writer, "dcl_input vInnerCoverage");

   for (unsigned i = 0; i < paint->target_count; i++)
      say(writer, "dcl_output o%u.xyzw", i);
   if (paint->depth_register)
      say(writer, "dcl_output %s", paint->depth_register);
   if (paint->writes_mask)
      say(writer, "dcl_output oMask");
   if (paint->writes_stencil)
      say(writer, "dcl_output oStencilRef");
   say(writer, "dcl_temps 2");
}

/* r0 has the pixel's coordinates, and a number that varies with them and the primitive. */
static void
write_source(struct writer *writer, const struct paint *paint, unsigned slot)
{
   static const char *const evaluations[] = {
      "eval_centroid r1.xyzw, v1.$s",
      "eval_snapped r1.xyzw, v1.$s, l($(-8|-3|0|7), $(-8|2|7|21), 0, 0)",
      "eval_snapped r1.xyzw, v1.$s, r0.zxxx",
      "sampleinfo_uint r1.x, rasterizer.x\nudiv null, r1.x, r0.z, r1.x\n"
      "eval_sample_index r1.xyzw, v1.$s, r1.x",
      "sampleinfo_uint r1.x, rasterizer.x\nudiv null, r1.x, r0.z, r1.x\n"
      "samplepos r1.xy, rasterizer.xyxx, r1.x\neval_sample_index r1.zw, v1.$s, l(0)",
   };

   switch (paint->sources[slot]) {
   case SOURCE_FLAT:
      say(writer, "mov r1.xyzw, v2.$(xyzw|yzxw|zxyw|xzyw|yxzw|zyxw|xxzw|yzzw|wyxw|zwyw|xywz|wzyx)");
      break;
   case SOURCE_SMOOTH:
      say(writer, "mul r1.xyzw, v1.$s, $l");
      break;
   case SOURCE_POSITION:
      say(writer, "mul r1.xyzw, v0.xyzw, $l");
      break;
   case SOURCE_SYSTEM:
      say(writer, "iadd r1.x, v7.x, $k\nand r1.y, v7.y, l(0x80000001)\nmov r1.z, %s\nmov r1.w, %s",
          paint->per_sample ? "v7.z" : "r0.z",
          paint->reads_coverage         ? "vCoverage"
          : paint->reads_inner_coverage ? "vInnerCoverage"
                                        : "$k");
      break;
   case SOURCE_EVALUATED:
      say(writer, "%s", RANDOM_PICK(writer->random, evaluations));
      break;
   case SOURCE_DERIVATIVE:
      say(writer, "mul r1.xyzw, v1.$s, $l\nderiv_rt$(x|y)%s r1.xyzw, r1.xyzw",
          writer->scene->model == 50 ? "_$(fine|fine|coarse)" : "");
      break;
   case SOURCE_INDICES:
      say(writer, "mov r1.xyzw, v6.xyxy");
      break;
   }
   say(writer, "mov o%u.xyzw, r1.xyzw", slot);
}

void
paint_pixel_shader(struct scene *scene, const struct paint *paint)
{
   struct writer writer = writer_start(scene, REFERENCE_PIXEL_STAGE);

   declare_pixel_shader(&writer, paint);
   say(&writer,
       "ftou r0.xy, v0.xyxx\nimad r0.z, r0.x, l(%d), v3.y\nimad r0.z, r0.y, l($(3|5|7|9)), r0.z",
       2 * random_int(scene->fixed, 0, 500) + 1);
   if (paint->per_sample)
      say(&writer, "iadd r0.z, r0.z, v7.z");
   if (paint->discards)
      say(&writer, "and r1.x, r0.z, l($(3|6|9))\ndiscard_z r1.x");
   for (unsigned slot = 0; slot < paint->target_count; slot++)
      write_source(&writer, paint, slot);

   /* §16.9.3: a conservative depth keeps its promise, whatever the sample. */
   if (paint->depth_register && paint->depth_register[6])
      say(&writer, "add %s, v0.z, l(%s0.125)", paint->depth_register,
          paint->depth_register[6] == 'L' ? "-" : "");
   else if (paint->depth_register)
      say(&writer, "mov oDepth, $(v3.z|v3.z|v0.z)");
   if (paint->writes_mask)
      say(&writer, "xor oMask, v3.x, r0.z");
   if (paint->writes_stencil)
      say(&writer, "and r1.x, r0.z, l($(0x703|0x703|-1))\niadd oStencilRef, r1.x, l(-2)");
   say(&writer, "ret");
}

struct canvas
paint_canvas(struct scene *scene, unsigned samples)
{
   struct canvas canvas = {16, 16, 1, samples};
   int kind = random_int(scene->random, 0, samples > 1 ? 79 : 39);

   if (samples > 4)
      canvas.width = canvas.height = 8;
   if (kind < 16) {
      canvas.width = random_int(scene->random, 3, canvas.width + 4);
      canvas.height = random_int(scene->random, 3, canvas.height + 4);
   }
   if (kind == 0 || (kind == 2 && samples == 1 && random_one_in(scene->random, 4)))
      canvas.width = random_int(scene->random, 129, 140);
   if (kind == 1 || (kind == 2 && canvas.width > 128))
      canvas.height = random_int(scene->random, 129, 140);

   if (kind == 3 && samples == 1 && random_one_in(scene->random, 4))
      canvas = (struct canvas){random_int(scene->random, 1000, 2100), 3, 1, 1};

   scene->next.pipeline.rasterizer.viewports[0] =
      (struct reference_viewport){0, 0, canvas.width, canvas.height, 0, 1};
   return canvas;
}

static struct image *
add_image(struct scene *scene, enum image_use use, const struct reference_format *format,
          struct canvas canvas)
{
   struct image *image = scene_add_image(scene, use, IMAGE_2D, format, 0, 0);

   image->surface = (struct reference_surface){format, canvas.width, canvas.height, canvas.layers,
                                               canvas.samples};
   scene_fill_image(scene, image);
   return image;
}

struct image *
paint_target(struct scene *scene, const struct paint *paint, struct canvas canvas, unsigned slot,
             const struct reference_format *format)
{
   bool integer = paint->sources[slot] == SOURCE_SYSTEM || paint->sources[slot] == SOURCE_INDICES;
   struct image *image = add_image(scene, IMAGE_TARGET,
                                   format    ? format
                                   : integer ? FORMAT_UINT4
                                             : FORMAT_FLOAT4,
                                   canvas);

   scene->next.pipeline.merger.targets[slot].surface = &image->surface;
   return image;
}

void
paint_targets(struct scene *scene, const struct paint *paint, struct canvas canvas)
{
   for (unsigned slot = 0; slot < paint->target_count; slot++)
      paint_target(scene, paint, canvas, slot, NULL);
}

struct image *
paint_depth(struct scene *scene, struct canvas canvas, unsigned format)
{
   struct image *image =
      add_image(scene, IMAGE_DEPTH, &reference_depth_formats[format % 4], canvas);

   scene->next.pipeline.merger.depth_stencil.surface = &image->surface;
   return image;
}

unsigned
paint_sample_count(struct scene *scene)
{
   return RANDOM_PICK(scene->random, ((const unsigned[]){2, 4, 4, 8, 16}));
}

void
paint_rasterizer(struct scene *scene, struct canvas canvas)
{
   struct reference_rasterizer *state = &scene->next.pipeline.rasterizer;
   struct reference_viewport *view = state->viewports;
   struct random *random = scene->random;

   state->cull = random_one_in(random, 2) ? REFERENCE_CULL_NONE : random_int(random, 2, 3);
   state->front_counterclockwise = random_one_in(random, 2);
   state->scissor = random_one_in(random, 4);
   for (unsigned i = 0; i < REFERENCE_VIEWPORTS; i++) {
      state->scissors[i].left = random_int(random, 0, canvas.width / 3);
      state->scissors[i].top = random_int(random, 0, canvas.height / 3);
      state->scissors[i].right = random_int(random, canvas.width / 2, canvas.width + 3);
      state->scissors[i].bottom = random_int(random, canvas.height / 2, canvas.height + 3);
   }

   /* §15.6.1 leaves a zone open beside a left or top edge that is not whole. */
   if (random_one_in(random, 4)) {
      view->x =
         random_one_in(random, 2) ? random_int(random, 0, 2) : random_int(random, -12, -1) / 4.0;
      view->y =
         random_one_in(random, 2) ? random_int(random, 0, 2) : random_int(random, -12, -1) / 4.0;
      view->width = canvas.width + random_int(random, -6, 16) / 4.0;
      view->height = canvas.height + random_int(random, -6, 16) / 4.0;
   }

   /* §15.6.1: the extents of earlier levels are integers. */
   if (scene->model < 50) {
      view->x = floorf(view->x);
      view->y = floorf(view->y);
      view->width = ceilf(view->width);
      view->height = ceilf(view->height);
   }

   /* §15.14.3: at level 10_0, the switch for lines is that for multisampling too. */
   state->lines =
      random_one_in(random, 2) ? REFERENCE_QUADRILATERAL_LINES : REFERENCE_ALIASED_LINES;
   state->centred = scene->centre_pattern ||
                    (scene->model == 40 && state->lines != REFERENCE_QUADRILATERAL_LINES);
}
