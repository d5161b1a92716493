/* SPDX-License-Identifier: MIT */

#include "canvas.h"

#include <stdio.h>
#include <stdlib.h>

struct canvas *
canvas_create(enum canvas_kind kind, bool with_depth)
{
   if (kind == CANVAS_WEFT)
      return canvas_create_d3d10(with_depth);
   return canvas_create_gallium(kind == CANVAS_STOCK ? SAMPLER_RULES_STOCK : SAMPLER_RULES_GL,
                                with_depth);
}

static void
write_tgsi(FILE *text, const struct fill *fill, float scale)
{
   const char *target = fill->target == PIPE_TEXTURE_CUBE                 ? "CUBE"
                        : fill->target == PIPE_TEXTURE_3D                 ? "3D"
                        : fill->reduction == SAMPLER_REDUCTION_COMPARISON ? "SHADOW2D"
                                                                          : "2D";

   fprintf(text, "FRAG\nDCL IN[0], GENERIC[0], PERSPECTIVE\nDCL OUT[0], COLOR\nDCL TEMP[0]\n");
   if (fill->format)
      fprintf(text, "DCL SAMP[0]\nDCL SVIEW[0], %s, FLOAT\n", target);
   fprintf(text, "IMM[0] FLT32 {%f, 0, 0, 0}\n", scale);
   if (fill->format)
      fprintf(text, "TEX TEMP[0], IN[0], SAMP[0], %s\n", target);
   else
      fprintf(text, "MOV TEMP[0], IN[0]\n");
   fputs(scale == 1 ? "MOV OUT[0], TEMP[0]\nEND\n" : "MUL OUT[0], TEMP[0], IMM[0].xxxx\nEND\n",
         text);
}

static void
write_direct3d(FILE *text, const struct fill *fill, float scale)
{
   const bool compares = fill->reduction == SAMPLER_REDUCTION_COMPARISON;
   const char *target = fill->target == PIPE_TEXTURE_CUBE ? "cube"
                        : fill->target == PIPE_TEXTURE_3D ? "3d"
                                                          : "2d";

   fputs("ps_4_0\n", text);
   if (fill->format) {
      fprintf(text, "dcl_sampler s0, mode_%s\n", compares ? "comparison" : "default");
      fprintf(text, "dcl_resource_texture%s (float,float,float,float) t0\n", target);
   }
   fputs("dcl_input_ps linear v1.xyzw\ndcl_output o0.xyzw\ndcl_temps 1\n", text);
   if (!fill->format)
      fputs("mov r0.xyzw, v1.xyzw\n", text);
   else if (compares)
      fputs("sample_c r0.xyzw, v1.xyxx, t0.xxxx, s0, v1.z\n", text);
   else
      fputs("sample r0.xyzw, v1.xyzx, t0.xyzw, s0\n", text);
   if (scale != 1)
      fprintf(text, "mul r0.xyzw, r0.xyzw, l(%f, %f, %f, %f)\n", scale, scale, scale, scale);
   fputs("mov o0.xyzw, r0.xyzw\nret\n", text);
}

void
canvas_set_fill_shader(struct canvas *canvas, const struct fill *fill, float scale)
{
   char texts[2][512];

   for (unsigned i = 0; i < 2; i++) {
      FILE *text = fmemopen(texts[i], sizeof(texts[i]), "w");

      if (!text)
         bench_die("out of memory");
      (i ? write_direct3d : write_tgsi)(text, fill, scale);
      fclose(text);
   }
   canvas->set_shader(canvas, 0, &(struct canvas_shader){texts[0], texts[1]});
   canvas->bind_shader(canvas, 0);
}

static void
run_fill(struct job *job)
{
   struct canvas *canvas = (struct canvas *)job;

   canvas->draw(canvas, 0, canvas->vertex_count);
   canvas->wait(canvas);
}

void
canvas_set_fill(struct canvas *canvas, const struct fill *workload)
{
   const struct fill fill = fill_resolve(workload);
   struct vertex *vertices = fill_vertices(&fill, &canvas->vertex_count);

   if (fill.format)
      canvas->add_noise(canvas, &fill);
   canvas_set_fill_shader(canvas, &fill, 1);
   canvas->set_vertices(canvas, vertices, canvas->vertex_count);
   free(vertices);

   canvas->job.run = run_fill;
   canvas->job.units = fill_units(&fill);
}

static struct job *
start_fill(enum canvas_kind kind, const struct fill *fill)
{
   struct canvas *canvas = canvas_create(kind, false);

   canvas_set_fill(canvas, fill);
   return &canvas->job;
}

struct job *
canvas_fill_on_stock(const void *fill, struct error *error)
{
   return start_fill(CANVAS_STOCK, fill);
}

struct job *
canvas_fill_on_weft_gl(const void *fill, struct error *error)
{
   return start_fill(CANVAS_WEFT_GL, fill);
}

struct job *
canvas_fill_on_weft(const void *fill, struct error *error)
{
   return start_fill(CANVAS_WEFT, fill);
}
