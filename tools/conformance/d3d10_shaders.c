/* SPDX-License-Identifier: MIT */

#include "d3d10_shaders.h"

#include <stdlib.h>

_Static_assert(TRIAL_SIDE == 16, "the shaders spell out the target's size");

/* Other stages draw a point for each pixel, whose number is the vertex's. */
#define PIXEL_FROM_NUMBER(number) "and r0.x, " number ", l(15)\nushr r0.y, " number ", l(4)\n"
#define POSITION_FROM_PIXEL(output)                                                         \
   "utof r0.xy, r0.xyxx\n"                                                                  \
   "mad " output ".xy, r0.xyxx, l(0.125, -0.125, 0.0, 0.0), l(-0.9375, 0.9375, 0.0, 0.0)\n" \
   "mov " output ".zw, l(0.0, 0.0, 0.0, 1.0)\n"

/* A patch of one control point becomes three points, which all land on the same pixel. */
#define HULL_DECLARATIONS                                \
   "hs_decls\n"                                          \
   "dcl_input_control_point_count 1\n"                   \
   "dcl_output_control_point_count 1\n"                  \
   "dcl_tessellator_domain domain_tri\n"                 \
   "dcl_tessellator_partitioning partitioning_integer\n" \
   "dcl_tessellator_output_primitive output_point\n"
#define HULL_FACTORS                                   \
   "hs_fork_phase\n"                                   \
   "dcl_output_siv o0.x, finalTriUeq0EdgeTessFactor\n" \
   "dcl_output_siv o1.x, finalTriVeq0EdgeTessFactor\n" \
   "dcl_output_siv o2.x, finalTriWeq0EdgeTessFactor\n" \
   "dcl_output_siv o3.x, finalTriInsideTessFactor\n"   \
   "mov o0.x, l(1.0)\n"                                \
   "mov o1.x, l(1.0)\n"                                \
   "mov o2.x, l(1.0)\n"                                \
   "mov o3.x, l(1.0)\n"
#define DOMAIN_DECLARATIONS              \
   "dcl_input_control_point_count 1\n"   \
   "dcl_tessellator_domain domain_tri\n" \
   "dcl_output_siv o0.xyzw, position\n"  \
   "dcl_output o1.xyzw\n"

/* The sampling code goes between the two parts, and turns the pixel in r0.xy into r4. */
struct frame {
   const char *declarations, *before, *after;
};

static const struct frame sampling_frames[D3D10_STAGE_COUNT] = {
   [STAGE_PIXEL] = {"dcl_input_ps_siv linear noperspective v0.xy, position\n"
                    "dcl_output o0.xyzw\n"
                    "dcl_temps 5\n",
                    "ftou r0.xy, v0.xyxx\n", "mov o0.xyzw, r4.xyzw\n"},
   [STAGE_VERTEX] = {"dcl_input_sgv v0.x, vertex_id\n"
                     "dcl_output_siv o0.xyzw, position\n"
                     "dcl_output o1.xyzw\n"
                     "dcl_temps 5\n",
                     PIXEL_FROM_NUMBER("v0.x"), POSITION_FROM_PIXEL("o0") "mov o1.xyzw, r4.xyzw\n"},
   [STAGE_GEOMETRY] = {"dcl_input v[1][0].x\n"
                       "dcl_temps 5\n"
                       "dcl_inputprimitive point\n"
                       "dcl_outputtopology pointlist\n"
                       "dcl_output_siv o0.xyzw, position\n"
                       "dcl_output o1.xyzw\n"
                       "dcl_maxout 1\n",
                       PIXEL_FROM_NUMBER("v[0][0].x"),
                       POSITION_FROM_PIXEL("o0") "mov o1.xyzw, r4.xyzw\nemit\n"},
   [STAGE_HULL] = {"hs_control_point_phase\n"
                   "dcl_input v[1][0].x\n"
                   "dcl_output o0.xyzw\n"
                   "dcl_output o1.xyzw\n"
                   "dcl_temps 5\n",
                   PIXEL_FROM_NUMBER("v[0][0].x"),
                   POSITION_FROM_PIXEL("o0") "mov o1.xyzw, r4.xyzw\nret\n" HULL_FACTORS},
   [STAGE_DOMAIN] = {DOMAIN_DECLARATIONS "dcl_input vicp[1][0].x\n"
                                         "dcl_temps 5\n",
                     PIXEL_FROM_NUMBER("vicp[0][0].x"),
                     POSITION_FROM_PIXEL("o0") "mov o1.xyzw, r4.xyzw\n"},
   [STAGE_COMPUTE] = {"dcl_uav_typed_texture2d (uint,uint,uint,uint) u0\n"
                      "dcl_input vThreadID.xy\n"
                      "dcl_temps 5\n"
                      "dcl_thread_group 16, 16, 1\n",
                      "mov r0.xy, vThreadID.xyxx\n", "store_uav_typed u0.xyzw, r0.xyyy, r4.xyzw\n"},
};

static const char covering_triangle[] =
   "dcl_input_sgv v0.x, vertex_id\n"
   "dcl_output_siv o0.xyzw, position\n"
   "dcl_temps 1\n"
   "and r0.xy, v0.xxxx, l(1, 2, 0, 0)\n"
   "utof r0.xy, r0.xyxx\n"
   "mad o0.xy, r0.xyxx, l(4.0, -2.0, 0.0, 0.0), l(-1.0, 1.0, 0.0, 0.0)\n"
   "mov o0.zw, l(0.0, 0.0, 0.0, 1.0)\n";

static const char pass_number[] = "dcl_input_sgv v0.x, vertex_id\n"
                                  "dcl_output o0.x\n"
                                  "mov o0.x, v0.x\n";

static const char pass_result[] = "dcl_input_ps constant v1.xyzw\n"
                                  "dcl_output o0.xyzw\n"
                                  "mov o0.xyzw, v1.xyzw\n";

static const char pass_patch[] = HULL_DECLARATIONS "hs_control_point_phase\n"
                                                   "dcl_input v[1][0].x\n"
                                                   "dcl_output o0.x\n"
                                                   "mov o0.x, v[0][0].x\n"
                                                   "ret\n" HULL_FACTORS;

static const char pass_control_point[] = DOMAIN_DECLARATIONS "dcl_input vicp[1][0].xyzw\n"
                                                             "dcl_input vicp[1][1].xyzw\n"
                                                             "mov o0.xyzw, vicp[0][0].xyzw\n"
                                                             "mov o1.xyzw, vicp[0][1].xyzw\n";

/* The body of a stage that does not sample, or NULL if it is off. */
static const char *
supporting_body(enum stage sampling, enum stage stage)
{
   if (sampling == STAGE_COMPUTE)
      return NULL;
   if (sampling == STAGE_DOMAIN && stage == STAGE_HULL)
      return pass_patch;
   if (sampling == STAGE_HULL && stage == STAGE_DOMAIN)
      return pass_control_point;
   if (stage == STAGE_VERTEX)
      return sampling == STAGE_PIXEL ? covering_triangle : pass_number;
   return stage == STAGE_PIXEL ? pass_result : NULL;
}

static void
print_resources(FILE *text, const struct trial *trial)
{
   static const char *const kinds[] = {"1d", "1darray", "2d", "2darray", "3d", "cube", "cubearray"};
   const char *mode = trial->family == FAMILY_ONE_BIT                          ? "mono"
                      : trial_sampler(trial).reduction == REFERENCE_COMPARISON ? "comparison"
                                                                               : "default";
   const char *type = !reference_format_is_integer(trial->format)         ? "float"
                      : trial->format->channels[0].type == REFERENCE_SINT ? "sint"
                                                                          : "uint";

   if (trial->instruction != INSTRUCTION_LD)
      fprintf(text, "dcl_sampler s0, mode_%s\n", mode);
   fprintf(text, "dcl_resource_texture%s (%s,%s,%s,%s) t0\n", kinds[trial->kind], type, type, type,
           type);
   fputs("dcl_resource_texture2d (uint,uint,uint,uint) t1\n", text);
}

static void
print_sampling(FILE *text, const struct trial *trial)
{
   static const struct {
      const char *name, *sources;
   } instructions[] = {
      [INSTRUCTION_SAMPLE] = {"sample", "t0.xyzw, s0"},
      [INSTRUCTION_SAMPLE_B] = {"sample_b", "t0.xyzw, s0, r2.w"},
      [INSTRUCTION_SAMPLE_C] = {"sample_c", "t0.xxxx, s0, r3.w"},
      [INSTRUCTION_LOD] = {"lod", "t0.xyzw, s0"},
      [INSTRUCTION_SAMPLE_D] = {"sample_d", "t0.xyzw, s0, r2.xyzx, r3.xyzx"},
      [INSTRUCTION_SAMPLE_L] = {"sample_l", "t0.xyzw, s0, r2.w"},
      [INSTRUCTION_SAMPLE_C_LZ] = {"sample_c_lz", "t0.xxxx, s0, r3.w"},
      [INSTRUCTION_GATHER] = {"gather4", "t0.xyzw, s0"},
      [INSTRUCTION_GATHER_C] = {"gather4_c", "t0.xyzw, s0.x, r3.w"},
      [INSTRUCTION_LD] = {"ld", "t0.xyzw"},
   };

   fputs("mov r0.zw, l(0, 0, 0, 0)\n", text);
   for (unsigned block = 0; block < D3D10_OPERAND_BLOCKS; block++) {
      fprintf(text, "iadd r4.xyzw, r0.xyzw, l(0, %u, 0, 0)\n", block * TRIAL_SIDE);
      fprintf(text, "ld r%u.xyzw, r4.xyzw, t1.xyzw\n", block + 1);
   }

   fputs(instructions[trial->instruction].name, text);
   if (trial->offset[0] || trial->offset[1] || trial->offset[2])
      fprintf(text, "_aoffimmi(%d,%d,%d)", trial->offset[0], trial->offset[1], trial->offset[2]);
   fprintf(text, " r4.xyzw, r1.xyzw, %s", instructions[trial->instruction].sources);
   if (trial->instruction == INSTRUCTION_GATHER)
      fprintf(text, ".%c", "xyzw"[trial->channel]);
   fputc('\n', text);
}

char *
d3d10_shader_text(const struct trial *trial, enum stage stage)
{
   static const char *const prefixes[D3D10_STAGE_COUNT] = {"ps", "vs", "gs", "hs", "ds", "cs"};
   const char *body = supporting_body(trial->stage, stage);
   unsigned model = trial_shader_model(trial);
   char *buffer = NULL;
   size_t size_B;
   FILE *text = open_memstream(&buffer, &size_B);
   if (!text)
      return NULL;

   if (stage == trial->stage || body)
      fprintf(text, "%s_%u_%u\n", prefixes[stage], model / 10, model % 10);

   if (stage == trial->stage) {
      const struct frame *frame = &sampling_frames[stage];
      if (stage == STAGE_HULL)
         fputs(HULL_DECLARATIONS, text);
      print_resources(text, trial);
      fprintf(text, "%s%s", frame->declarations, frame->before);
      print_sampling(text, trial);
      fprintf(text, "%sret\n", frame->after);
   } else if (body) {
      fprintf(text, "%sret\n", body);
   }

   if (fclose(text) == 0)
      return buffer;
   free(buffer);
   return NULL;
}

void
d3d10_pack_operands(const struct trial *trial,
                    union pixel blocks[D3D10_OPERAND_BLOCKS][TRIAL_PIXELS])
{
   for (unsigned i = 0; i < TRIAL_PIXELS; i++) {
      const struct operands *in = &trial->operands[i];
      union pixel address = {{in->coordinates[0], in->coordinates[1], in->coordinates[2]}};

      if (trial_is_array(trial))
         address.f[trial_axes(trial)] = in->layer;
      if (trial->instruction == INSTRUCTION_LD) {
         address.f[3] = in->lod;
         for (unsigned c = 0; c < 4; c++)
            address.i[c] = (int32_t)address.f[c];
      }

      blocks[0][i] = address;
      blocks[1][i] = (union pixel){{in->ddx[0], in->ddx[1], in->ddx[2], in->lod}};
      blocks[2][i] = (union pixel){{in->ddy[0], in->ddy[1], in->ddy[2], in->compare}};
   }
}
