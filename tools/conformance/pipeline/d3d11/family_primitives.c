/* SPDX-License-Identifier: MIT */

/* Geometry shaders that feed the rasterizer, and tessellation. */

#include <math.h>

#include "paint.h"
#include "recipes.h"

struct amplifier {
   unsigned size; /* of the input primitive */
   int stream;    /* the one that is drawn, or -1 if the shader declares none */
   bool instanced;
};

static void
declare_amplifier(struct writer *writer, const struct amplifier *amplifier, const char *primitive)
{
   say(writer, "dcl_inputprimitive %s\ndcl_input vPrim\ndcl_input_siv v[%u][0].xyzw, position",
       primitive, amplifier->size);
   for (unsigned i = 1; i < 4; i++)
      say(writer, "dcl_input v[%u][%u].xyzw", amplifier->size, i);
   if (amplifier->instanced)
      say(writer, "dcl_gsinstances $(2|3|5)\ndcl_input vGSInstanceID");
   say(writer, "dcl_temps 2");

   if (amplifier->stream > 0)
      say(writer, "dcl_stream m0\ndcl_outputtopology pointlist\ndcl_output o0.xyzw");
   if (amplifier->stream >= 0)
      say(writer, "dcl_stream m%d", amplifier->stream);
   say(writer, "dcl_outputtopology %s",
       amplifier->stream > 0 ? "pointlist"
                             : "$(pointlist|linestrip|trianglestrip|trianglestrip|trianglestrip)");
   say(writer, "dcl_output_siv o0.xyzw, position\ndcl_output o1.xyzw\ndcl_output o2.xyzw\n"
               "dcl_output o3.xyzw\ndcl_output_siv o6.x, rendertarget_array_index\n"
               "dcl_output_siv o6.y, viewport_array_index\ndcl_output_sgv o7.x, primitive_id\n"
               "dcl_maxout $(4|6|9|9)");
}

/* Vertices move by quarters of a pixel of a viewport of 16, so that they stay on their grid. */
static void
write_vertex(struct writer *writer, const struct amplifier *amplifier)
{
   int from = random_int(writer->random, 0, amplifier->size - 1);
   double x = random_int(writer->random, -20, 20) / 32.0,
          y = random_int(writer->random, -20, 20) / 32.0;
   char stream[16] = "";

   if (amplifier->stream >= 0)
      snprintf(stream, sizeof(stream), "_stream m%u", amplifier->stream & 3);

   say(writer, "add r1.xyzw, r0.zwyy, l(%.5f, %.5f, 0, 0)\nadd o0.xyzw, v[%d][0].xyzw, r1.xyzw", x,
       y, from);
   say(writer, "mov o1.xyzw, v[%d][1].$s\nmov o2.xyzw, v[%d][2].$s\nmov o3.xyzw, v[%d][3].xyzw",
       from, from, from);
   say(writer, "mov o6.x, v[%d][3].w\nushr o6.y, v[0][3].$(y|w), l($(0|14))\niadd o7.x, r0.x, $k",
       from);
   say(writer, "$(emit|emit|emit|emit|emit|emit_then_cut)%s", stream);

   if (random_one_in(writer->random, 4))
      say(writer, "and r1.x, v[%d][3].y, l($(1|2|4))\nif$z r1.x\ncut%s\nendif", from, stream);
   if (amplifier->stream > 0 && random_one_in(writer->random, 2))
      say(writer, "mov o0.xyzw, v[%d][2].xyzw\nemit_stream m0", from);
}

static void
add_layers_and_viewports(struct scene *scene, const struct paint *paint, uint32_t number)
{
   struct reference_pipeline *pipeline = &scene->next.pipeline;
   struct random *random = scene->random;
   struct canvas canvas = {16, 16, random_int(random, 1, 3), 1};
   paint_targets(scene, paint, canvas);
   if (random_one_in(random, 4)) {
      paint_depth(scene, canvas, number)->clear[0] = 1;
   } else if (random_one_in(random, 4)) {
      for (struct image *image = scene->images; image < scene->images + scene->image_count;
           image++) {
         image->shape = IMAGE_3D;
         image->inset = false;
      }
   }
   paint_rasterizer(scene, canvas);
   for (unsigned i = 0; i < REFERENCE_VIEWPORTS; i++) {
      struct reference_viewport *view = &pipeline->rasterizer.viewports[i];
      *view = (struct reference_viewport){0, 0, 16, 16, i / 32.0, 1};
      view->x = random_int(random, -3, 3);
      view->y = random_int(random, -3, 3);
   }
}

void
build_geometry(struct scene *scene, uint32_t number)
{
   static const enum reference_topology topologies[] = {1, 2, 3, 4, 5, 10, 11, 12, 13};
   const struct paint paint = {4, {SOURCE_FLAT, SOURCE_SYSTEM, SOURCE_INDICES, SOURCE_SMOOTH}};
   struct reference_pipeline *pipeline = &scene->next.pipeline;
   struct random *fixed = scene->fixed, *random = scene->random;
   struct amplifier amplifier = {.stream = -1};
   const char *primitive;

   choose_model(scene);
   pipeline->input.topology = topologies[number / CASES_PER_VARIANT % 9];
   amplifier.size = input_primitive(pipeline->input.topology, &primitive);
   if (scene->model == 50) {
      amplifier.stream = random_one_in(fixed, 5) ? random_int(fixed, 1, 3) : 0;
      amplifier.instanced = random_one_in(fixed, 3);
   }

   struct writer writer = writer_start(scene, REFERENCE_GEOMETRY_STAGE);
   declare_amplifier(&writer, &amplifier, primitive);
   say(&writer, "mov r0.xyzw, l(0)\nmov r0.x, vPrim");
   if (amplifier.instanced)
      say(&writer, "imad r0.x, vGSInstanceID, l(100), r0.x\nutof r0.zw, vGSInstanceID\n"
                   "mul r0.zw, r0.zzzw, l(0, 0, 0.125, -0.09375)");
   for (int count = random_int(fixed, 3, 8); count > 0; count--)
      write_vertex(&writer, &amplifier);
   say(&writer, "ret");
   paint_vertex_shader(scene, &paint);
   paint_pixel_shader(scene, &paint);

   add_layers_and_viewports(scene, &paint, number);

   /* §13.5.2: stream 0 goes to memory, and another to the rasterizer. */
   if (amplifier.stream > 0) {
      stream_registers(scene, 0, 1, 100);
      pipeline->stream_output.rasterized_stream = amplifier.stream;
   }
   paint_geometry(scene, random_int(random, 1, 4), 0);
   scene->next.draw.instance_count = random_int(random, 1, 2);
   scene_add_pass(scene);
}

struct patch {
   unsigned domain; /* from 0 */
   unsigned inputs, outputs;
   unsigned size; /* of the tessellator's primitives */
   bool has_point_phase;
};

static const char *const domains[] = {"isoline", "tri", "quad"};

/* Edges come from the first control point's second register, and the inside from its third. */
static void
write_factors(struct writer *writer, const struct patch *patch)
{
   static const char *const names[][6] = {
      {"LineDensity", "LineDetail"},
      {"TriUeq0Edge", "TriVeq0Edge", "TriWeq0Edge", "TriInside"},
      {"QuadUeq0Edge", "QuadVeq0Edge", "QuadUeq1Edge", "QuadVeq1Edge", "QuadUInside",
       "QuadVInside"},
   };
   unsigned edges = 2 + patch->domain;
   bool instanced = random_one_in(writer->random, 2);

   say(writer, "hs_fork_phase");
   if (instanced)
      say(writer, "dcl_hs_fork_phase_instance_count %u\ndcl_input vForkInstanceID", edges);
   say(writer, "dcl_input vicp[%u][1].xyzw", patch->inputs);
   for (unsigned i = 0; i < edges; i++)
      say(writer, "dcl_output_siv o%u.x, final%sTessFactor", i, names[patch->domain][i]);
   if (instanced)
      say(writer,
          "dcl_temps 2\ndcl_indexrange o0.x %u\nmov r0.x, vForkInstanceID\n"
          "ieq r1.xyzw, r0.xxxx, l(0, 1, 2, 3)\nand r1.xyzw, r1.xyzw, vicp[0][1].xyzw\n"
          "or r1.xy, r1.xyxx, r1.zwzz\nor o[r0.x + 0].x, r1.x, r1.y",
          edges);
   for (unsigned i = 0; i < edges && !instanced; i++)
      say(writer, "mov o%u.x, vicp[0][1].%c", i, "xyzw"[i]);

   say(writer,
       "ret\nhs_fork_phase\ndcl_input vPrim\ndcl_output o6.xyzw\n"
       "imad o6.xyzw, vPrim, l(1, 3, 5, 7), l(%d)\nret",
       random_int(writer->random, 0, 9999));

   say(writer,
       "hs_join_phase\ndcl_input vpc6.xyzw\ndcl_input vicp[%u][2].xyzw\ndcl_input vocp[%u][3].xyzw",
       patch->inputs, patch->outputs);
   for (unsigned i = edges; i < edges + patch->domain; i++)
      say(writer, "dcl_output_siv o%u.x, final%sTessFactor", i, names[patch->domain][i]);
   say(writer, "dcl_output o7.xyzw");
   for (unsigned i = 0; i < patch->domain; i++)
      say(writer, "mov o%u.x, vicp[0][2].%c", edges + i, "xy"[i]);
   say(writer, "xor o7.xyzw, vpc6.$s, vocp[%u][3].$s\nret", patch->outputs - 1);
}

static void
write_hull_shader(struct scene *scene, const struct patch *patch, uint32_t variant)
{
   static const char *const partitionings[] = {"integer", "pow2", "fractional_odd",
                                               "fractional_even"};
   struct writer writer = writer_start(scene, REFERENCE_HULL_STAGE);

   say(&writer,
       "hs_decls\ndcl_input_control_point_count %u\ndcl_output_control_point_count %u\n"
       "dcl_tessellator_domain domain_%s\ndcl_tessellator_partitioning partitioning_%s",
       patch->inputs, patch->outputs, domains[patch->domain], partitionings[variant / 3 % 4]);
   say(&writer, "dcl_tessellator_output_primitive output_%s",
       patch->size == 3   ? "triangle_$(cw|ccw)"
       : patch->size == 2 ? "line"
                          : "point");
   if (random_one_in(scene->fixed, 4))
      say(&writer, "dcl_hs_max_tessfactor l(64.0)");

   if (patch->has_point_phase) {
      say(&writer, "hs_control_point_phase\ndcl_input vOutputControlPointID");
      for (unsigned i = 0; i < 4; i++)
         say(&writer, "dcl_input v[%u][%u].xyzw\ndcl_output o%u.xyzw", patch->inputs, i, i);
      say(
         &writer,
         "dcl_temps 1\niadd r0.x, vOutputControlPointID, l($(0|1|5))\nudiv null, r0.x, r0.x, l(%u)",
         patch->inputs);
      for (unsigned i = 0; i < 3; i++)
         say(&writer, "mov o%u.xyzw, v[r0.x + 0][%u].xyzw", i, i);
      say(&writer, "iadd o3.xyzw, v[r0.x + 0][3].$s, vOutputControlPointID\nret");
   }
   write_factors(&writer, patch);
}

/* The position spreads the domain between three control points. */
static void
write_domain_shader(struct scene *scene, const struct patch *patch)
{
   struct writer writer = writer_start(scene, REFERENCE_DOMAIN_STAGE);
   unsigned count = patch->outputs;

   say(&writer,
       "dcl_input_control_point_count %u\ndcl_tessellator_domain domain_%s\n"
       "dcl_input vDomain.%s\ndcl_input vPrim\ndcl_input vicp[%u][0].xyzw\n"
       "dcl_input vicp[%u][3].xyzw\ndcl_input vpc6.xyzw\ndcl_input vpc7.xyzw",
       count, domains[patch->domain], patch->domain == 1 ? "xyz" : "xy", count, count);
   say(&writer, "dcl_output_siv o0.xyzw, position\ndcl_output o1.xyzw\ndcl_output o2.xyzw\n"
                "dcl_output o3.xyzw\ndcl_temps 2\nmov r0.xyzw, vicp[0][0].xyzw");
   for (unsigned axis = 0; axis < 2; axis++)
      say(&writer,
          "add r1.xyzw, vicp[%u][0].xyzw, -vicp[0][0].xyzw\nmul r1.xyzw, r1.xyzw, vDomain.%c\n"
          "add r0.xy, r0.xyxx, r1.xyxx",
          (axis + 1) % count, "xy"[axis]);
   say(&writer,
       "mov o0.xyzw, r0.xyzw\nmov o1.xyzw, vDomain.%s\nmov o2.xyzw, vpc7.xyzw\n"
       "udiv null, r0.x, vPrim, l(%u)\niadd o3.xyzw, vicp[r0.x + 0][3].xyzw, vpc6.$s\nret",
       patch->domain == 1 ? "xyzx" : "xyxy", count);
}

/* A geometry shader behind the tessellator, which sees the patch's ID (§11.7.9.1). */
static void
write_follower(struct scene *scene, const struct patch *patch)
{
   struct writer writer = writer_start(scene, REFERENCE_GEOMETRY_STAGE);
   const char *primitive;
   unsigned size =
      input_primitive(patch->size == 3 ? REFERENCE_TRIANGLE_LIST : patch->size, &primitive);

   say(&writer,
       "dcl_inputprimitive %s\ndcl_input vPrim\ndcl_input v[%u][1].xyzw\n"
       "dcl_input v[%u][3].xyzw\ndcl_outputtopology pointlist\ndcl_output o1.xyzw\n"
       "dcl_output o2.xyzw\ndcl_output o3.xyzw\ndcl_maxout 1",
       primitive, size, size);
   say(&writer,
       "mov o1.xyzw, v[0][1].xyzw\nmov o2.xyzw, v[%u][1].$s\n"
       "iadd o3.xyzw, v[0][3].$s, vPrim\nemit\nret",
       size - 1);
}

/* §11.7.11, §11.7.12 */
static float
random_factor(struct random *random)
{
   static const float edges[] = {0, -1, NAN, 0x1p-130f, 0.25, 1, 1, 2, 63.5, 64};

   if (random_one_in(random, 24))
      return RANDOM_PICK(random, edges);
   return random_one_in(random, 2) ? random_int(random, 1, 6) : random_real(random, 0.5, 6);
}

void
build_tessellation(struct scene *scene, uint32_t number)
{
   const struct paint paint = {2, {SOURCE_SMOOTH, SOURCE_SYSTEM}};
   struct random *fixed = scene->fixed, *random = scene->random;
   unsigned variant = number / CASES_PER_VARIANT;
   bool drawn = random_one_in(fixed, 3);
   struct patch patch = {variant % 3, drawn ? random_int(fixed, 3, 5) : random_int(fixed, 1, 32)};

   patch.size = random_one_in(fixed, 4) ? 1 : patch.domain ? 3 : 2;
   patch.has_point_phase = !random_one_in(fixed, 3);
   patch.outputs = patch.has_point_phase ? random_int(fixed, drawn ? 3 : 1, 32) : (int)patch.inputs;
   paint_vertex_shader(scene, &paint);
   write_hull_shader(scene, &patch, variant);
   write_domain_shader(scene, &patch);

   struct canvas canvas = paint_canvas(scene, 1);
   if (drawn) {
      paint_pixel_shader(scene, &paint);
      paint_targets(scene, &paint, canvas);
      paint_rasterizer(scene, canvas);
   } else {
      if (random_one_in(fixed, 3))
         write_follower(scene, &patch);
      stream_registers(scene, 1, 3, 600);
      scene->counters = 1u << REFERENCE_PRIMITIVES_WRITTEN | 1u << REFERENCE_PRIMITIVES_NEEDED;
   }

   scene->next.pipeline.input.topology = REFERENCE_PATCH_LIST + patch.inputs;
   struct vertex *vertices = paint_geometry(scene, random_int(random, 1, 3), 0);
   for (unsigned i = 0; i < 4 * scene->next.draw.count; i++) {
      vertices[i / 4].smooth[i % 4] = random_factor(random);
      vertices[i / 4].flat[i % 4] = reference_float_bits(random_factor(random));
   }
   scene->next.draw.instance_count = random_one_in(random, 4) ? 2 : 1;
   scene_add_pass(scene);
}

/* Each patch stays one triangle, whose corners choose their layers and viewports. */
static void
write_indexing_tessellation(struct scene *scene)
{
   struct writer writer = writer_start(scene, REFERENCE_HULL_STAGE);

   say(&writer, "hs_decls\ndcl_input_control_point_count 3\ndcl_output_control_point_count 3\n"
                "dcl_tessellator_domain domain_tri\n"
                "dcl_tessellator_partitioning partitioning_integer\n"
                "dcl_tessellator_output_primitive output_triangle_$(cw|ccw)\nhs_fork_phase\n"
                "dcl_output_siv o0.x, finalTriUeq0EdgeTessFactor\n"
                "dcl_output_siv o1.x, finalTriVeq0EdgeTessFactor\n"
                "dcl_output_siv o2.x, finalTriWeq0EdgeTessFactor\n"
                "dcl_output_siv o3.x, finalTriInsideTessFactor");
   for (unsigned i = 0; i < 4; i++)
      say(&writer, "mov o%u.x, l(1.0)", i);
   say(&writer, "ret");

   writer = writer_start(scene, REFERENCE_DOMAIN_STAGE);
   say(&writer, "dcl_input_control_point_count 3\ndcl_tessellator_domain domain_tri\n"
                "dcl_input vDomain.xyz\ndcl_output_siv o0.xyzw, position");
   for (unsigned i = 0; i < 4; i++)
      say(&writer, i ? "dcl_input vicp[3][%u].xyzw\ndcl_output o%u.xyzw" : "dcl_input vicp[3][0]",
          i, i);
   say(&writer, "dcl_output_siv o6.x, rendertarget_array_index\n"
                "dcl_output_siv o6.y, viewport_array_index\ndcl_temps 1\n"
                "ftou r0.xy, vDomain.yzyy\nimad r0.x, r0.y, l(2), r0.x");
   for (unsigned i = 0; i < 4; i++)
      say(&writer, "mov o%u.xyzw, vicp[r0.x + 0][%u].xyzw", i, i);
   say(&writer, "mov o6.x, vicp[r0.x + 0][3].w\nushr o6.y, vicp[r0.x + 0][3].y, l($(12|14))\nret");
}

/* The last stage before the rasterizer chooses, though it is no geometry shader. */
void
build_indices(struct scene *scene, uint32_t number)
{
   struct paint paint = {3, {SOURCE_FLAT, SOURCE_INDICES, SOURCE_SMOOTH}};
   bool tessellates = number / CASES_PER_VARIANT % 3 == 2;

   paint.vertex_indices = !tessellates || random_one_in(scene->fixed, 2);
   paint_vertex_shader(scene, &paint);
   paint_pixel_shader(scene, &paint);
   add_layers_and_viewports(scene, &paint, number);
   if (tessellates) {
      write_indexing_tessellation(scene);
      scene->next.pipeline.input.topology = REFERENCE_PATCH_LIST + 3;
   } else {
      paint_topology(scene, random_int(scene->random, 1, 3));
   }
   paint_geometry(scene, random_int(scene->random, 2, 8), 0);
   scene_add_pass(scene);
}
