/* SPDX-License-Identifier: MIT */

/* How costs grow with the number of live shaders, and with a shader's length. */

#include <stdio.h>
#include <stdlib.h>

#include "canvas.h"

#define VIEWPORT_PX  8
#define MANY_SHADERS 1100
#define FEW_SHADERS  4

/* A round takes seconds. */
#define LENGTH_ROUNDS 3

struct shaders {
   struct job job;
   struct canvas *canvas;
   unsigned count; /* of shaders, or of instructions */

   void *live[MANY_SHADERS];

   const struct pattern *pattern;
   char *text;
   unsigned serial;
};

/* Instructions to repeat. Each # becomes a number that no other repetition has. */
struct pattern {
   unsigned length;
   const char *text;
};

static void
shaders_destroy(struct job *job)
{
   struct shaders *shaders = (struct shaders *)job;

   shaders->canvas->job.destroy(&shaders->canvas->job);
   free(shaders->text);
   free(shaders);
}

static struct shaders *
shaders_create(unsigned count)
{
   static const struct fill fill = {FILL_RGBA8, FILL_TRILINEAR, .size = {64}};
   struct shaders *shaders = bench_alloc(sizeof(*shaders));

   shaders->job.destroy = shaders_destroy;
   shaders->count = count;
   shaders->canvas = canvas_create(CANVAS_WEFT, false);
   canvas_set_fill(shaders->canvas, &fill);
   shaders->canvas->set_viewport(shaders->canvas, VIEWPORT_PX);
   return shaders;
}

static void
live_run(struct job *job)
{
   struct shaders *shaders = (struct shaders *)job;
   struct canvas *canvas = shaders->canvas;

   for (unsigned i = 0; i < MANY_SHADERS; i++) {
      canvas->shaders[0] = shaders->live[i % shaders->count];
      canvas->bind_shader(canvas, 0);
      canvas->draw(canvas, 0, canvas->vertex_count);
   }
   canvas->wait(canvas);
}

static struct job *
live_start(unsigned count)
{
   struct shaders *shaders = shaders_create(count);
   char text[128];

   for (unsigned i = 0; i < count; i++) {
      snprintf(text, sizeof(text),
               "ps_4_0\ndcl_output o0.xyzw\nmov o0.xyzw, l(%f, 0, 0, 1.0)\nret\n",
               (double)i / MANY_SHADERS);
      shaders->canvas->set_shader(shaders->canvas, 0, &(struct canvas_shader){.direct3d = text});
      shaders->live[i] = shaders->canvas->shaders[0];
   }
   shaders->job.run = live_run;
   shaders->job.units = MANY_SHADERS;
   return &shaders->job;
}

static void
length_prepare(struct job *job)
{
   struct shaders *shaders = (struct shaders *)job;
   size_t size_B;

   shaders->canvas->set_shader(shaders->canvas, 0, NULL);
   free(shaders->text);

   FILE *text = open_memstream(&shaders->text, &size_B);
   if (!text)
      bench_die("out of memory");

   fputs("ps_4_0\n"
         "dcl_constantbuffer cb0[1], immediateIndexed\n"
         "dcl_sampler s0, mode_default\n"
         "dcl_resource_texture2d (float,float,float,float) t0\n"
         "dcl_input_ps linear v1.xyzw\n"
         "dcl_output o0.xyzw\n"
         "dcl_temps 2\n"
         "dcl_indexableTemp x0[16], 4\n"
         "mov r0.xyzw, v1.xyzw\n",
         text);
   for (unsigned i = 0; i < shaders->count; i += shaders->pattern->length) {
      shaders->serial++;
      for (const char *c = shaders->pattern->text; *c; c++) {
         if (*c == '#')
            fprintf(text, "0.5%05u", shaders->serial);
         else
            fputc(*c, text);
      }
   }
   fputs("mov o0.xyzw, r0.xyzw\nret\n", text);
   if (fclose(text))
      bench_die("out of memory");
}

static void
length_run(struct job *job)
{
   struct shaders *shaders = (struct shaders *)job;
   struct canvas *canvas = shaders->canvas;

   canvas->set_shader(canvas, 0, &(struct canvas_shader){.direct3d = shaders->text});
   canvas->bind_shader(canvas, 0);
   canvas->job.run(&canvas->job);
}

static struct job *
length_start(const struct pattern *pattern, unsigned count)
{
   struct shaders *shaders = shaders_create(count);

   shaders->pattern = pattern;
   shaders->job.prepare = length_prepare;
   shaders->job.run = length_run;
   shaders->job.units = count;
   return &shaders->job;
}

#define START(name, call)                                             \
   static struct job *name(const void *workload, struct error *error) \
   {                                                                  \
      return call;                                                    \
   }

START(start_few, live_start(FEW_SHADERS))
START(start_many, live_start(MANY_SHADERS))
START(start_250, length_start(workload, 250))
START(start_1000, length_start(workload, 1000))
START(start_4000, length_start(workload, 4000))

static bool
without_cache(struct error *error)
{
   setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
   return true;
}

static bool
compile_at_once(struct error *error)
{
   setenv("WEFT_DEBUG", "compile", true);
   return without_cache(error);
}

static const struct pattern arithmetic = {
   4,
   "mad r1.xyzw, r0.yzwx, l(#, #, #, #), v1.xyzw\n"
   "mul r1.xyz, r1.xyzx, cb0[0].xyzx\n"
   "dp3 r0.w, r1.xyzx, r0.xyzx\n"
   "max r0.xyz, r1.wxyw, r0.wwww\n",
};

static const struct pattern samples = {
   4,
   "add r1.xy, v1.xyxx, l(#, #, 0, 0)\n"
   "mul r1.xy, r1.xyxx, cb0[0].xyxx\n"
   "sample r1.xyzw, r1.xyxx, t0.xyzw, s0\n"
   "mad r0.xyzw, r1.xyzw, l(#, #, #, #), r0.xyzw\n",
};

static const struct pattern branches = {
   6,
   "lt r1.x, r0.x, l(#)\n"
   "if_nz r1.x\n"
   "mad r0.xyzw, r0.yzwx, l(#, #, #, #), v1.xyzw\n"
   "else\n"
   "mul r0.xy, r0.zwzz, l(#, #, 0, 0)\n"
   "endif\n",
};

static const struct pattern indexing = {
   5,
   "ftou r1.xy, r0.xyxx\n"
   "and r1.xy, r1.xyxx, l(15, 15, 0, 0)\n"
   "mov x0[r1.x + 0].xyzw, r0.xyzw\n"
   "mov r1.xyzw, x0[r1.y + 0].xyzw\n"
   "mad r0.xyzw, r1.yzwx, l(#, #, #, #), v1.xyzw\n",
};

/* clang-format off */
#define CONTENDER(name, isolate) &(const struct contender){#name, start_##name, 0, isolate}

#define LIVE(name, title, isolate) \
   {name, "shaders", title, "draw", NULL, {CONTENDER(few, isolate), CONTENDER(many, isolate)}}

#define LENGTH(name, title, pattern, isolate)                                          \
   {name, "shaders", title, "instruction", &(pattern),                                 \
    {CONTENDER(250, isolate), CONTENDER(4000, isolate), CONTENDER(1000, isolate)},     \
    .compiling_rounds = LENGTH_ROUNDS}

#define LENGTHS(pattern)                                                                    \
   LENGTH("long-" #pattern, "A long shader of " #pattern, pattern, without_cache),          \
   LENGTH("long-" #pattern "-compiled", "A long shader of " #pattern ", compiled at once",  \
          pattern, compile_at_once)

static const struct benchmark growth[] = {
   LIVE("live", "1,100 live shaders against four", without_cache),
   LIVE("live-compiled", "1,100 live shaders against four, compiled at once", compile_at_once),
   LENGTHS(arithmetic),
   LENGTHS(samples),
   LENGTHS(branches),
   LENGTHS(indexing),
};
/* clang-format on */

BENCH_SUITE(growth)
