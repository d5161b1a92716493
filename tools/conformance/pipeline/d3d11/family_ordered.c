/* SPDX-License-Identifier: MIT */

/*
 * Rasterizer-ordered views. Triangles overlap, and each folds its number into what its pixel has in
 * memory by steps that do not commute.
 */

#include "paint.h"
#include "recipes.h"

/* r0.xy has the pixel, r0.z the number of its element, and r1 what is folded. */
static void
fold(struct writer *writer)
{
   static const char *const ways[] = {
      "ld_uav_typed r2.xyzw, r0.xyyy, $1.xyzw\nimad r1.xyzw, r2.$s, l(3, 5, 7, 9), r1.xyzw\n"
      "store_uav_typed $1.xyzw, r0.xyyy, r1.xyzw",
      "ld_structured r2.xy, r0.z, l(0), $2.xyxx\nimad r1.xy, r2.yxxx, l(11), r1.$s\n"
      "store_structured $2.xy, r0.z, l(0), r1.xyxx",
      "ishl r2.x, r0.z, l(2)\nld_raw r2.y, r2.x, $3.xxxx\nimad r1.$x, r2.y, l(13), v7.x\n"
      "store_raw $3.x, r2.x, r1.$x",
      "ishl r2.x, r0.z, l(2)\nimm_atomic_$(exch|iadd|xor) r1.$x, $3, r2.x, r1.$x",
   };
   const bool branches = random_one_in(writer->random, 4);

   if (branches)
      say(writer, "and r2.x, r1.$x, l(4)\nif$z r2.x");
   say(writer, "%s", RANDOM_PICK(writer->random, ways));
   if (branches)
      say(writer, "endif");
}

static void
write_shader(struct writer *writer, bool per_sample)
{
   if (random_one_in(writer->random, 3))
      say(writer, "dcl_globalFlags forceEarlyDepthStencil");
   say(writer, "dcl_constantbuffer cb0[1], immediateIndexed\n"
               "dcl_uav_typed_texture2d_rov (uint,uint,uint,uint) $1\n"
               "dcl_uav_structured_rov $2, 8\ndcl_uav_raw_rov $3\n"
               "dcl_input_ps_siv linear noperspective v0.xy, position\n"
               "dcl_input_ps constant v3.xyzw\ndcl_input_ps_sgv constant v7.x, primitive_id");
   if (per_sample)
      say(writer, "dcl_input_ps_sgv constant v7.z, sampleIndex");
   say(writer, "dcl_output o0.xyzw\ndcl_temps 3\nftou r0.xy, v0.xyxx");

   /* Samples of one pixel are not ordered with each other, so each has its own element. */
   if (per_sample)
      say(writer, "imad r0.x, r0.x, l(4), v7.z");
   say(writer, "imad r0.z, r0.y, cb0[0].x, r0.x\niadd r1.xyzw, v3.xyxy, v7.xxxx");
   for (int i = random_int(writer->random, 2, 5); i > 0; i--)
      fold(writer);
   say(writer, "mov o0.xyzw, r1.xyzw\nret");
}

void
build_ordered(struct scene *scene, uint32_t number)
{
   const struct paint paint = {1, {SOURCE_SYSTEM}};
   struct reference_pipeline *pipeline = &scene->next.pipeline;
   struct reference_stage *stage = &pipeline->stages[REFERENCE_PIXEL_STAGE];
   struct writer writer = writer_start(scene, REFERENCE_PIXEL_STAGE);
   struct random *random = scene->random;
   const bool per_sample = random_one_in(scene->fixed, 4);

   writer.uav_base = random_one_in(scene->fixed, 2) ? 0 : random_int(scene->fixed, 1, 60);
   write_shader(&writer, per_sample);
   paint_vertex_shader(scene, &paint);

   struct canvas canvas = paint_canvas(scene, per_sample || random_one_in(random, 4) ? 4 : 1);
   paint_targets(scene, &paint, canvas);
   if (random_one_in(random, 3))
      paint_depth(scene, canvas, number)->clear[0] = 0.75;
   pipeline->rasterizer.conservative = random_one_in(random, 4);

   uint32_t *width = scene_allocate(scene, 16);
   *width = canvas.width * (per_sample ? 4 : 1);
   stage->constants[0] = (struct reference_buffer){width, 16};

   struct reference_surface **slots = &stage->unordered[writer.uav_base];
   const unsigned count = *width * canvas.height;
   slots[1] =
      &scene_add_image(scene, IMAGE_UNORDERED, IMAGE_2D, FORMAT_UINT4, *width, canvas.height)
          ->surface;
   slots[2] = &scene_add_buffer(scene, IMAGE_UNORDERED, 8, 8 * count)->surface;
   slots[3] = &scene_add_buffer(scene, IMAGE_UNORDERED, 0, 4 * count)->surface;

   const bool is_long = random_one_in(random, 20);
   paint_topology(scene, 3);
   paint_geometry(scene, is_long ? 700 : random_int(random, 4, 12), is_long ? GEOMETRY_SMALL : 0);
   scene_add_pass(scene);
}
