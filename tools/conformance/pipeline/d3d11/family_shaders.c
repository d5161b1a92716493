/* SPDX-License-Identifier: MIT */

/* Random programs in each stage. All eight result registers of 64 invocations come back whole. */

#include "paint.h"
#include "recipes.h"
#include "writer.h"

#define SIDE        8
#define INVOCATIONS (SIDE * SIDE)

void
choose_model(struct scene *scene)
{
   scene->model = RANDOM_PICK(scene->fixed, ((const unsigned[]){40, 41, 50, 50, 50}));
}

static void
declare_results(struct writer *writer)
{
   for (unsigned i = 0; i < WRITER_RESULTS; i++)
      say(writer, "dcl_output o%u.xyzw", i);
}

static void
output_results(struct writer *writer)
{
   for (unsigned i = 0; i < WRITER_RESULTS; i++) {
      if (writer->stage == REFERENCE_COMPUTE_STAGE)
         say(writer, "store_structured u0.xyzw, vThreadID.x, l(%u), r%u.xyzw", 16 * i, i);
      else
         say(writer, "mov o%u.xyzw, r%u.xyzw", i, i);
   }
   if (writer->stage == REFERENCE_GEOMETRY_STAGE)
      say(writer, "emit");
}

static void
write_numbering_shader(struct scene *scene)
{
   struct writer writer = writer_start(scene, REFERENCE_VERTEX_STAGE);
   say(&writer, "dcl_input_sgv v0.x, vertex_id\ndcl_output o0.x\nmov o0.x, v0.x\nret");
}

/* One line for each patch, of which only the two ends are shaded. */
static void
write_tessellator_state(struct writer *writer)
{
   say(writer, "dcl_input_control_point_count 1\ndcl_output_control_point_count 1\n"
               "dcl_tessellator_domain domain_isoline\n"
               "dcl_tessellator_partitioning partitioning_integer\n"
               "dcl_tessellator_output_primitive output_point");
}

static void
write_factors(struct writer *writer)
{
   say(writer, "hs_fork_phase\ndcl_output_siv o0.x, finalLineDensityTessFactor\n"
               "dcl_output_siv o1.x, finalLineDetailTessFactor\n"
               "mov o0.x, l(1.0)\nmov o1.x, l(1.0)\nret");
}

static void
write_other_patch_shader(struct scene *scene, enum reference_stage_kind stage)
{
   struct writer writer = writer_start(scene, stage);

   if (stage == REFERENCE_HULL_STAGE) {
      say(&writer, "hs_decls");
      write_tessellator_state(&writer);
      write_factors(&writer);
      return;
   }
   say(&writer, "dcl_input_control_point_count 1\ndcl_tessellator_domain domain_isoline");
   for (unsigned i = 0; i < WRITER_RESULTS; i++)
      say(&writer, "dcl_input vicp[1][%u].xyzw", i);
   declare_results(&writer);
   for (unsigned i = 0; i < WRITER_RESULTS; i++)
      say(&writer, "mov o%u.xyzw, vicp[0][%u].xyzw", i, i);
   say(&writer, "ret");
}

static void
cover_pixels(struct scene *scene)
{
   struct vertex *vertices = paint_vertices(scene, 3);
   struct writer writer = writer_start(scene, REFERENCE_VERTEX_STAGE);

   say(&writer, "dcl_input v0.xyzw\ndcl_output_siv o0.xyzw, position\nmov o0.xyzw, v0.xyzw\nret");
   for (unsigned i = 0; i < 3; i++)
      vertices[i] = (struct vertex){{i == 1 ? 3 : -1, i == 2 ? 3 : -1, 0, 1}};
   scene->next.pipeline.rasterizer.viewports[0] =
      (struct reference_viewport){0, 0, SIDE, SIDE, 0, 1};
   for (unsigned i = 0; i < WRITER_RESULTS; i++)
      scene->next.pipeline.merger.targets[i].surface =
         &scene_add_image(scene, IMAGE_TARGET, IMAGE_2D, i < 3 ? FORMAT_UINT4 : FORMAT_FLOAT4, SIDE,
                          SIDE)
             ->surface;
}

/* The stages around the one that is tested, and the draw. */
static void
surround(struct scene *scene, enum reference_stage_kind stage)
{
   struct pass *pass = &scene->next;
   bool tessellates = stage == REFERENCE_HULL_STAGE || stage == REFERENCE_DOMAIN_STAGE;

   if (stage == REFERENCE_PIXEL_STAGE) {
      cover_pixels(scene);
   } else if (stage == REFERENCE_COMPUTE_STAGE) {
      pass->pipeline.stages[stage].unordered[0] =
         &scene_add_buffer(scene, IMAGE_UNORDERED, 16 * WRITER_RESULTS,
                           16 * WRITER_RESULTS * INVOCATIONS)
             ->surface;
      pass->groups[0] = 2;
      pass->groups[1] = pass->groups[2] = 1;
   } else {
      if (stage != REFERENCE_VERTEX_STAGE)
         write_numbering_shader(scene);
      if (tessellates)
         write_other_patch_shader(scene, REFERENCE_HULL_STAGE + REFERENCE_DOMAIN_STAGE - stage);
      pass->pipeline.input.topology = tessellates ? REFERENCE_PATCH_LIST + 1 : REFERENCE_POINT_LIST;
      pass->draw.count = INVOCATIONS >> tessellates;
      stream_registers(scene, 0, WRITER_RESULTS, INVOCATIONS);
   }
   scene_add_pass(scene);
}

/* Returns the source of each invocation's own number. */
static const char *
declare_stage(struct writer *writer)
{
   switch (writer->stage) {
   case REFERENCE_PIXEL_STAGE:
      say(writer, "dcl_input_ps_siv linear noperspective v0.xy, position");
      return "r8.x";
   case REFERENCE_VERTEX_STAGE:
      say(writer, "dcl_input_sgv v0.x, vertex_id");
      return "v0.x";
   case REFERENCE_GEOMETRY_STAGE:
      say(writer, "dcl_inputprimitive point\ndcl_input v[1][0].x\ndcl_outputtopology pointlist\n"
                  "dcl_maxout 1");
      return "v[0][0].x";
   case REFERENCE_HULL_STAGE:
      say(writer, "hs_control_point_phase\ndcl_input v[1][0].x");
      return "v[0][0].x";
   case REFERENCE_DOMAIN_STAGE:
      say(writer, "dcl_input_control_point_count 1\ndcl_tessellator_domain domain_isoline\n"
                  "dcl_input vDomain.x\ndcl_input vicp[1][0].x");
      return "r8.x";
   default:
      say(writer, "dcl_uav_structured u0, %u\ndcl_input vThreadID.x\ndcl_thread_group %u, 1, 1",
          16 * WRITER_RESULTS, INVOCATIONS / 2);
      return "vThreadID.x";
   }
}

static struct writer
start_program(struct scene *scene, uint32_t number)
{
   static const enum reference_stage_kind stages[] = {
      REFERENCE_PIXEL_STAGE,    REFERENCE_VERTEX_STAGE, REFERENCE_COMPUTE_STAGE,
      REFERENCE_GEOMETRY_STAGE, REFERENCE_PIXEL_STAGE,  REFERENCE_HULL_STAGE,
      REFERENCE_DOMAIN_STAGE,   REFERENCE_PIXEL_STAGE};
   enum reference_stage_kind stage = stages[number / CASES_PER_VARIANT % 8];

   if (stage < REFERENCE_HULL_STAGE)
      choose_model(scene);
   return writer_start(scene, stage);
}

void
program_begin(struct writer *writer)
{
   if (writer->stage == REFERENCE_HULL_STAGE) {
      say(writer, "hs_decls");
      write_tessellator_state(writer);
   }
   writer_declare_globals(writer, "");
}

void
program_enter(struct writer *writer)
{

   const char *number = declare_stage(writer);
   if (writer->stage != REFERENCE_COMPUTE_STAGE)
      declare_results(writer);
   writer_declare(writer);

   if (writer->stage == REFERENCE_PIXEL_STAGE)
      say(writer, "ftou r8.xy, v0.xyxx\nimad r8.x, r8.y, l(%u), r8.x", SIDE);
   if (writer->stage == REFERENCE_DOMAIN_STAGE)
      say(writer, "ftou r8.x, vDomain.x\nimad r8.x, r8.x, l(32), vicp[0][0].x");
   writer_seed(writer, number);
}

void
program_end(struct writer *writer)
{
   output_results(writer);
   writer_finish(writer);

   if (writer->stage == REFERENCE_HULL_STAGE)
      write_factors(writer);
   surround(writer->scene, writer->stage);
}

void
write_program(struct writer *writer, const char *declarations, void (*body)(struct writer *writer))
{
   program_begin(writer);
   if (declarations)
      say(writer, "%s", declarations);
   program_enter(writer);
   body(writer);
   program_end(writer);
}

static void
write_statements(struct writer *writer)
{
   writer_statements(writer, writer->flow ? random_int(writer->random, 6, 12)
                                          : random_int(writer->random, 10, 28));
}

void
build_arithmetic(struct scene *scene, uint32_t number)
{
   struct writer writer = start_program(scene, number);

   writer.doubles = scene->model == 50 && random_one_in(scene->fixed, 4);
   writer.derivatives = writer.stage == REFERENCE_PIXEL_STAGE;
   write_program(&writer, NULL, write_statements);
}

void
build_control_flow(struct scene *scene, uint32_t number)
{
   struct writer writer = start_program(scene, number);
   bool in_phase = writer.stage == REFERENCE_HULL_STAGE;

   writer.flow = true;
   writer.subroutines = in_phase ? 0 : random_int(scene->fixed, 0, 2);
   writer.interfaces = scene->model == 50 && !in_phase && random_one_in(scene->fixed, 3);
   writer.discards = writer.stage == REFERENCE_PIXEL_STAGE && random_one_in(scene->fixed, 2);

   /* §16.8.1: after a return that only some pixels take, there are no derivatives. */
   writer.derivatives = writer.stage == REFERENCE_PIXEL_STAGE && random_one_in(scene->fixed, 2);
   writer.epilogue = writer.derivatives ? NULL : output_results;
   write_program(&writer, NULL, write_statements);
}

/* Coordinates in r8 are exact, and addresses now and then out of range. */
static void
write_reads(struct writer *writer)
{
   static const char *const anywhere[] = {
      "and r8.xyzw, r0.$s, l(7, 15, 1, 3)\nld $F, r8.xyzw, t0.$s",
      "and r8.xyzw, r1.$s, l(7, 7, 3, 1)\nld_aoffimmi($(-1|0|3),$(-2|1),0) $F, r8.xyzw, t0.$s",
      "and r8.x, $c, l(3)\nresinfo$(|_uint|_rcpFloat) $F, r8.x, t0.$s",
      "and r8.x, $c, l(31)\nld $F, r8.xxxx, t1.$s",
      "ld $F, $i, t5.$s",
      "sample_l $F, r9.xyzw, t0.$s, s0, l($(0.0|0.25|1.0|1.75))",
      "sample_d $F, r9.xyzw, t0.$s, s0, l(0.2, 0, 0, 0), r9.wwww",
      "sample_c_lz $F, r9.xyzw, t0.xxxx, s1, l(0.8)",
   };
   static const char *const newer[] = {
      "and r8.xyzw, r1.$s, l(3, 7, 0, 3)\nldms $F, r8.xyzz, t4.$s, r8.w",
      "sampleinfo$(|_uint) $F, t4.$s",
      "and r8.x, $c, l(7)\nsamplepos $E, t4.$s, r8.x",
      "gather4 $F, r9.xyzw, t0.$s, s0.x",
   };
   static const char *const newest[] = {
      "bufinfo $I, t$(1|2|3).xxxx",
      "and r8.x, $c, l(0xfc)\nld_raw $I, r8.x, t2.$s",
      "and r8.x, $c, l(15)\nld_structured $I, r8.x, l($(0|4|8)), t3.$s",
      "gather4_c $F, r9.xyzw, t0.xyzw, s1.x, l(0.7)",
      "gather4_po $F, r9.xyzw, r0.$s, t0.$s, s0.x",
      "gather4_po_c $F, r9.xyzw, r1.$s, t0.xyzw, s1.x, l(0.9)",
   };
   static const char *const in_quads[] = {
      "sample $F, r9.xyzw, t0.$s, s0",
      "sample_b $F, r9.xyzw, t0.$s, s0, l(0.5)",
      "sample_c $F, r9.xyzw, t0.xxxx, s1, l(0.8)",
      "lod $F, r9.xyzw, t0.$s, s0",
   };
   struct random *random = writer->random;
   unsigned model = writer->scene->model;
   bool pixel = writer->stage == REFERENCE_PIXEL_STAGE;

   if (pixel)
      say(writer, "mul r9.xyzw, v0.xyxy, l(0.17, 0.11, 0.1, 0)");
   else
      say(writer, "and r9.xyzw, r2.$s, l(255, 255, 64, 0)\nutof r9.xyzw, r9.xyzw\n"
                  "mul r9.xyzw, r9.xyzw, l(0.0123)");
   for (unsigned i = 0; i < 10; i++) {
      int kind = random_int(random, 0, 3);
      say(writer, "%s",
          kind == 0 && model > 40    ? RANDOM_PICK(random, newer)
          : kind == 1 && model == 50 ? RANDOM_PICK(random, newest)
          : kind == 2 && pixel       ? in_quads[random_int(random, 0, model > 40 ? 3 : 2)]
                                     : RANDOM_PICK(random, anywhere));
   }
}

static void
add_texture(struct scene *scene, struct reference_stage *stage)
{
   struct reference_image *images = scene_allocate(scene, 6 * sizeof(*images));

   scene->texture =
      (struct reference_texture){format_of(41), REFERENCE_2D_ARRAY, 8, 12, 1, 3, 2, images};
   for (unsigned i = 0; i < 6; i++) {
      unsigned width = 8 >> i % 3, count = width * (12 >> i % 3);
      float *texels = scene_allocate(scene, count * sizeof(*texels));
      for (unsigned j = 0; j < count; j++)
         texels[j] = random_real(scene->random, 0.5, 1);
      images[i] = (struct reference_image){texels, width * sizeof(*texels)};
   }
   stage->resources[0].texture = &scene->texture;

   for (unsigned i = 0; i < 2; i++) {
      scene->sampler_states[i] = (struct reference_d3d10_state){
         i ? 0x95 : 0x15, {REFERENCE_WRAP, REFERENCE_MIRROR, REFERENCE_CLAMP}, 0, 1, REFERENCE_LESS,
         .max_lod = 16};
      scene->samplers[i] = reference_sampler_from_d3d10(&scene->sampler_states[i]);
      stage->samplers[i] = &scene->samplers[i];
   }
}

/* Slot 5 stays empty. The sampling suite has the filters; here they only meet the other stages. */
void
build_resources(struct scene *scene, uint32_t number)
{
   struct writer writer = start_program(scene, number);
   struct reference_stage *stage = &scene->next.pipeline.stages[writer.stage];
   char declarations[512];

   add_texture(scene, stage);
   stage->resources[1].surface = &scene_add_image(scene, IMAGE_RESOURCE, IMAGE_TYPED_BUFFER,
                                                  format_of(number % 2 ? 16 : 28), 24, 1)
                                     ->surface;
   if (scene->model == 50) {
      stage->resources[2].surface = &scene_add_buffer(scene, IMAGE_RESOURCE, 0, 200)->surface;
      stage->resources[3].surface = &scene_add_buffer(scene, IMAGE_RESOURCE, 24, 24 * 12)->surface;
   }
   if (scene->model > 40) {
      struct image *image = scene_add_image(scene, IMAGE_RESOURCE, IMAGE_2D, format_of(16), 3, 6);
      image->surface.samples = 4;
      scene_fill_image(scene, image);
      stage->resources[4].surface = &image->surface;
   }

#define FLOATS "(float,float,float,float)"
   snprintf(declarations, sizeof(declarations),
            "dcl_sampler s0, mode_default\ndcl_sampler s1, mode_comparison\n"
            "dcl_resource_texture2darray " FLOATS " t0\ndcl_resource_buffer " FLOATS " t1\n"
            "%s%sdcl_resource_texture2d " FLOATS " t5",
            scene->model == 50 ? "dcl_resource_raw t2\ndcl_resource_structured t3, 24\n" : "",
            scene->model > 40 ? "dcl_resource_texture2dms(4) " FLOATS " t4\n" : "");
   write_program(&writer, declarations, write_reads);
}
