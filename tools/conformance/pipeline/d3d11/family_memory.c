/* SPDX-License-Identifier: MIT */

/*
 * UAVs and shared memory. No result depends on the order of the threads: a word is one thread's
 * own, or gets one commutative operation from all, or belongs to records that are sorted.
 */

#include "paint.h"
#include "recipes.h"

static const char *const commutative[] = {"and",  "or",   "xor",  "iadd",
                                          "imax", "imin", "umax", "umin"};

/* The slots from the writer's base, which may be a target's. */
enum {
   SLOT_OWN = 1, /* four words for each thread */
   SLOT_COMMON,
   SLOT_IMAGE,
   SLOT_RECORDS,
   SLOT_TICKETS,
};

struct plan {
   bool own_is_structured, signed_image, consumes;
   const char *common_op, *image_op;
   unsigned counting;
};

static struct plan
declare_memory(struct writer *writer)
{
   struct random *fixed = writer->random;
   struct plan plan = {random_one_in(fixed, 2)};

   plan.common_op = RANDOM_PICK(fixed, commutative);
   plan.image_op = RANDOM_PICK(fixed, commutative);
   plan.signed_image = plan.image_op[0] == 'i';
   plan.counting = random_int(fixed, IMAGE_UNCOUNTED, IMAGE_APPEND);
   plan.consumes = plan.counting && random_one_in(fixed, 3);

   say(writer, plan.own_is_structured ? "dcl_uav_structured $1, 16" : "dcl_uav_raw $1");
   say(writer, "dcl_uav_raw $2\ndcl_uav_typed_texture2d (%s) $3",
       plan.signed_image ? "sint,sint,sint,sint" : "uint,uint,uint,uint");
   say(writer, "dcl_uav_structured%s $4, 8\ndcl_uav_raw $5",
       plan.counting == IMAGE_COUNTER ? "_opc" : "");
   return plan;
}

/* Some of the common words and texels that the shader addresses are missing. */
static void
bind_memory(const struct writer *writer, const struct plan *plan, unsigned threads,
            unsigned records)
{
   struct scene *scene = writer->scene;
   struct reference_surface **slots =
      &scene->next.pipeline.stages[writer->stage].unordered[writer->uav_base];

   slots[SLOT_OWN] =
      &scene_add_buffer(scene, IMAGE_UNORDERED, plan->own_is_structured ? 16 : 0, 16 * threads)
          ->surface;
   slots[SLOT_COMMON] = &scene_add_buffer(scene, IMAGE_UNORDERED, 0, 4 * 28)->surface;
   slots[SLOT_IMAGE] =
      &scene_add_image(scene, IMAGE_UNORDERED, IMAGE_2D, format_of(42 + plan->signed_image), 7, 6)
          ->surface;

   struct image *image = scene_add_buffer(scene, IMAGE_UNORDERED, 8, 8 * (records + 4));
   image->counting = plan->counting;
   image->first_count = random_int(scene->random, 0, 4) + (plan->consumes ? records : 0);
   image->unordered_records = !plan->consumes;
   slots[SLOT_RECORDS] = &image->surface;

   image = scene_add_buffer(scene, IMAGE_UNORDERED, 0, 8);
   image->texels = scene_allocate(scene, 8);
   slots[SLOT_TICKETS] = &image->surface;
}

/* r9.z has the thread's own number. */
static void
use_own_words(struct writer *writer, const struct plan *plan)
{
   static const char *const atomics[] = {
      "imm_atomic_$(iadd|and|or|xor|exch|imax|imin|umax|umin) r$(0|1|2).$x, $1, r8.xyxx, $c",
      "imm_atomic_$(iadd|and|or|xor|exch|imax|imin|umax|umin) r$(0|1|2).$x, $1, r8.xyxx, $c",
      "imm_atomic_or r8.z, $1, r8.xyxx, l(0)\nand r8.w, $c, l(1)\nxor r8.z, r8.z, r8.w\n"
      "imm_atomic_cmp_exch r1.$x, $1, r8.xyxx, r8.z, $c",
      "imm_atomic_or r8.z, $1, r8.xyxx, l(0)\nand r8.w, $c, l(1)\nxor r8.z, r8.z, r8.w\n"
      "atomic_cmp_store $1, r8.xyxx, r8.z, $c",
   };
   bool structured = plan->own_is_structured;

   switch (random_int(writer->random, 0, 3)) {
   case 0:
      say(writer, structured ? "store_structured $1.$(x|xy|xyz), r9.z, l($(0|4)), $i"
                             : "ishl r8.x, r9.z, l(4)\nstore_raw $1.$(x|xy|xyz|xyzw), r8.x, $i");
      break;
   case 1:
      say(writer, structured ? "ld_structured $I, r9.z, l(0), $1.$s"
                             : "ishl r8.x, r9.z, l(4)\nld_raw $I, r8.x, $1.$s");
      break;
   default:
      say(writer, structured ? "mov r8.x, r9.z\nmov r8.y, l($(0|4|8|12))"
                             : "imad r8.xy, r9.zzzz, l(16), l($(0|4|8|12))");
      say(writer, "%s", RANDOM_PICK(writer->random, atomics));
      break;
   }
}

/* Each thread may take one record, from the counter or with a ticket that an atomic gives out. */
static void
use_records(struct writer *writer, const struct plan *plan)
{
   say(writer, "and r8.x, $c, l($(1|3|6))\nif_nz r8.x");
   if (plan->consumes)
      say(writer, "imm_atomic_consume r8.x, $4\nld_structured r8.xy, r8.x, l(0), $4.xyxx\n"
                  "atomic_iadd $5, l(0), r8.x\natomic_xor $5, l(4), r8.y");
   else
      say(writer, "%s\nmov r8.y, r9.z\nmov r8.z, $c\nstore_structured $4.xy, r8.x, l(0), r8.yzyy",
          plan->counting ? "imm_atomic_alloc r8.x, $4" : "imm_atomic_iadd r8.x, $5, l(4), l(1)");
   say(writer, "endif");
}

static void
use_memory(struct writer *writer, const struct plan *plan)
{
   writer_statements(writer, random_int(writer->random, 0, 2));
   switch (random_int(writer->random, 0, 4)) {
   case 0:
      say(writer, "and r8.x, $c, l(0x7c)\natomic_%s $2, r8.x, $c", plan->common_op);
      break;
   case 1:
      say(writer, "and r8.xy, r0.$s, l(7)\natomic_%s $3, r8.xyxx, $c", plan->image_op);
      break;
   case 2:
      say(writer, "and r8.x, $c, l(2)\nif$z r8.x");
      use_own_words(writer, plan);
      say(writer, "endif");
      break;
   default:
      use_own_words(writer, plan);
      break;
   }
}

#define SIDE      8
#define TRIANGLES 3

void
build_unordered(struct scene *scene, uint32_t number)
{
   const struct paint paint = {1, {SOURCE_SYSTEM}};
   struct reference_pipeline *pipeline = &scene->next.pipeline;
   struct writer writer = writer_start(scene, REFERENCE_PIXEL_STAGE);
   struct random *fixed = scene->fixed, *random = scene->random;
   unsigned discard_at = random_int(fixed, 0, 12);

   writer.flow = true;
   writer_declare_globals(&writer, random_one_in(fixed, 2) ? "forceEarlyDepthStencil" : "");
   struct plan plan = declare_memory(&writer);
   say(&writer,
       "dcl_input_ps_siv linear noperspective v0.xy, position\n"
       "dcl_input_ps_sgv constant v7.x, primitive_id\ndcl_input vCoverage\ndcl_output o0.xyzw");
   writer_declare(&writer);
   say(&writer, "ftou r8.xy, v0.xyxx\nimad r8.x, r8.y, l(%u), r8.x\nimad r9.z, v7.x, l(%u), r8.x",
       SIDE, SIDE * SIDE);
   writer_seed(&writer, "r9.z");
   say(&writer, "xor r0.xyzw, r0.xyzw, vCoverage");

   /* What a discarded pixel gets from memory is undefined, so nothing may hang on it after that. */
   for (unsigned i = 0; i < 7; i++) {
      if (i == discard_at)
         say(&writer, "and r8.x, $c, l(5)\ndiscard_z r8.x\nif_nz r8.x");
      use_memory(&writer, &plan);
   }
   use_records(&writer, &plan);
   if (discard_at < 7)
      say(&writer, "else\natomic_%s u2, l(0), $c\nendif", plan.common_op);
   say(&writer, "mov o0.xyzw, r1.xyzw");
   writer_finish(&writer);
   paint_vertex_shader(scene, &paint);

   /* §16.11, §3.5.6.4 */
   const struct canvas canvas = {SIDE, SIDE, 1, 1};
   pipeline->rasterizer.viewports[0] = (struct reference_viewport){0, 0, SIDE, SIDE, 0, 1};
   if (random_one_in(random, 4)) {
      pipeline->rasterizer.forced_samples =
         RANDOM_PICK(random, ((const unsigned[]){0, 1, 4, 8, 16}));
      pipeline->merger.depth_stencil.depth_test = false;
   } else {
      paint_targets(scene, &paint, canvas);
      if (random_one_in(random, 2))
         paint_depth(scene, canvas, number)->clear[0] = 0.6;
   }
   bind_memory(&writer, &plan, SIDE * SIDE * TRIANGLES, SIDE * SIDE * TRIANGLES);
   paint_geometry(scene, TRIANGLES, 0);
   scene_add_pass(scene);
}

/* §5.3.9. No vertex is shared, so each is shaded once whatever is cached. */
void
build_stage_unordered(struct scene *scene, uint32_t number)
{
   struct writer writer = writer_start(scene, number / CASES_PER_VARIANT % REFERENCE_STAGE_COUNT);

   writer.flow = true;
   writer.uav_base = random_one_in(scene->fixed, 4)
                        ? 63 - SLOT_TICKETS
                        : random_int(scene->fixed, 7, 63 - SLOT_TICKETS);
   program_begin(&writer);
   struct plan plan = declare_memory(&writer);
   program_enter(&writer);
   say(&writer, "mov r9.z, r9.x");
   for (unsigned i = 0; i < 5; i++)
      use_memory(&writer, &plan);
   use_records(&writer, &plan);
   bind_memory(&writer, &plan, 64, 64);
   program_end(&writer);
}

/* g0 has a word for each thread, and g1 four that all share. */
static void
use_shared_memory(struct writer *writer, unsigned size)
{
   const char *op = RANDOM_PICK(writer->random, commutative);

   switch (random_int(writer->random, 0, 2)) {
   case 0:
      say(writer,
          "store_structured g0.x, vThreadIDInGroupFlattened, l(0), $c\nsync_g_t\n"
          "udiv null, r8.x, $c, l(%u)\nld_structured r2.$x, r8.x, l(0), g0.xxxx\nsync_g_t",
          size);
      break;
   case 1:
      say(writer,
          "if_z vThreadIDInGroupFlattened\nstore_raw g1.xyzw, l(0), $i\nendif\nsync_g_t\n"
          "and r8.x, $c, l(12)\natomic_%s g1, r8.x, $c\nsync_$(|uglobal_|ugroup_)g_t\n"
          "ld_raw $I, l(0), g1.$s\nsync_g_t",
          op);
      break;
   default:
      /* Barriers in a loop that all threads leave together. */
      say(writer,
          "and r9.w, cb0[$(0|1|2)].x, l(3)\nloop\nbreakc_z r9.w\niadd r9.w, r9.w, l(-1)\n"
          "store_structured g0.x, vThreadIDInGroupFlattened, l(0), r0.x\nsync_g_t\n"
          "iadd r8.x, vThreadIDInGroupFlattened, l($(1|7|17))\nudiv null, r8.x, r8.x, l(%u)\n"
          "ld_structured r8.x, r8.x, l(0), g0.xxxx\nimad r0.x, r0.x, l(3), r8.x\nsync_g_t\nendloop",
          size);
      break;
   }
}

void
build_compute(struct scene *scene, uint32_t number)
{
   static const unsigned sizes[][3] = {{1, 1, 1},  {3, 1, 1},  {8, 1, 1},  {5, 3, 1},
                                       {4, 4, 2},  {2, 3, 7},  {8, 8, 1},  {1, 17, 2},
                                       {67, 1, 1}, {1, 1, 64}, {32, 32, 1}};
   const unsigned *size =
      sizes[random_int(scene->fixed, 0, number / CASES_PER_VARIANT % 8 == 5 ? 10 : 9)];
   unsigned threads = size[0] * size[1] * size[2], *groups = scene->next.groups;
   struct writer writer = writer_start(scene, REFERENCE_COMPUTE_STAGE);

   writer.flow = true;
   writer_declare_globals(&writer, "");
   struct plan plan = declare_memory(&writer);
   say(&writer, "dcl_uav_typed_buffer (uint,uint,uint,uint) u0\ndcl_input vThreadID.xyz\n"
                "dcl_input vThreadGroupID.xyz\ndcl_input vThreadIDInGroup.xyz\n"
                "dcl_input vThreadIDInGroupFlattened");
   writer_declare(&writer);
   say(&writer, "dcl_tgsm_structured g0, 4, %u\ndcl_tgsm_raw g1, 16\ndcl_thread_group %u, %u, %u",
       threads, size[0], size[1], size[2]);

   /* There are at most two groups along y and z. */
   say(
      &writer,
      "imad r8.x, vThreadGroupID.x, l(2), vThreadGroupID.y\nimad r8.x, r8.x, l(2), vThreadGroupID.z\n"
      "imad r9.z, r8.x, l(%u), vThreadIDInGroupFlattened",
      threads);
   writer_seed(&writer, "r9.z");
   say(&writer, "iadd r0.xyz, r0.xyzx, vThreadID.xyzx\nxor r1.yzw, r1.xyzw, vThreadIDInGroup.xxyz");
   for (unsigned i = 0; i < 7; i++) {
      if (random_one_in(scene->fixed, 3))
         use_shared_memory(&writer, threads);
      else
         use_memory(&writer, &plan);
   }
   use_records(&writer, &plan);
   say(&writer,
       "ld_uav_typed r8.x, r9.zzzz, u0.xxxx\nbufinfo r8.y, u$(0|1|4).xxxx\niadd r8.x, r8.x, r8.y\n"
       "xor r0.xyzw, r0.xyzw, r1.xyzw\nimad r0.xyzw, r0.xyzw, l(3, 5, 7, 9), r2.xyzw\n"
       "iadd r0.xy, r0.xyxx, r0.zwzz\nimad r0.x, r0.x, r0.y, r8.x\n"
       "store_uav_typed u0.xyzw, r9.zzzz, r0.xxxx");
   writer_finish(&writer);

   for (unsigned axis = 0; axis < 3; axis++)
      groups[axis] = random_int(scene->random, 1, threads > 100 && axis < 2 ? 1 : axis ? 2 : 3);
   unsigned count = 4 * groups[0] * threads;
   bind_memory(&writer, &plan, count, count);
   scene->next.pipeline.stages[REFERENCE_COMPUTE_STAGE].unordered[0] =
      &scene_add_image(scene, IMAGE_UNORDERED, IMAGE_TYPED_BUFFER, format_of(42), count - 1, 1)
          ->surface;
   scene->next.indirect = random_one_in(scene->random, 5);
   scene_add_pass(scene);
}
