/* SPDX-License-Identifier: MIT */

/* The bodies of vertex shaders, and of pixel shaders from model 2 on. */

#include "writer.h"

#define ROUTINES 2

enum need {
   VERTEX = 1 << 0,
   PIXEL = 1 << 1,
   BOTH = VERTEX | PIXEL,
   TEXTURES = 1 << 2,
   WHOLE_QUAD = 1 << 3,
   NO_LOOP = 1 << 4,
};

static const struct statement {
   unsigned needs, first_version, last_version;
   const char *text;
} statements[] = {
   {BOTH, 11, 30, "$Pmov$_ $D, $v"},
   {BOTH, 11, 30, "$P$(add|sub|mul)$_ $D, $v, $v"},
   {BOTH, 11, 30, "$P$(add|sub|mul|min|max)$_ $W, $a, $a"},
   {BOTH, 11, 30, "$Pmad$_ $D, $v, $v, $v"},
   {BOTH, 11, 30, "$P$(min|max)$_ $D, $v, $v"},
   {BOTH, 11, 30, "$P$(dp3|dp4)$_ $D, $v, $v"},
   {BOTH, 11, 30, "$P$(rcp|rsq)$_ $W, $s"},
   {BOTH, 11, 30, "$P$(exp|log)$_ $D, $s"},
   {BOTH, 11, 30,
    "$(m4x4 r6|m4x3 r6.xyz|m3x4 r6|m3x3 r6.xyz|m3x2 r6.xy), $r, c$(0|5|12)\nmov $D, r6"},
   {BOTH, 20, 30, "$Pfrc $D, $v"},
   {BOTH, 20, 30, "$Pabs$_ $D, $v"},
   {BOTH, 20, 30, "lrp$_ r6, $v, $v, $v\nmov $D, r6"},
   {BOTH, 20, 30, "pow$_ r6, $s, $s\nmov $W, r6"},
   {BOTH, 20, 30, "crs r6.$(xyz|xyz|xy|z|xz), $r, $(r0|r2|c4)\nmov $D, r6"},
   {BOTH, 20, 30, "nrm$_ r6, $v\nmov $D, r6"},
   {BOTH, 20, 21,
    "frc r6.w, $s\nmad r6.w, r6.w, c31.x, c31.y\nsincos r7.xy, r6.w, c28, c29\n"
    "mov r$(4|5).xy, r7\nmov r7, r0"},
   {BOTH, 30, 30, "frc r6.w, $s\nmad r6.w, r6.w, c31.x, c31.y\n$Psincos r$(4|5).$(x|y|xy), r6.w"},
   {BOTH, 21, 30, "setp_$c p0$(|.x|.yw|.xyz), $v, $v"},
   {BOTH | NO_LOOP, 30, 30, "loop aL, i15\nadd $D, $r, v[aL + $(0|1|2)]\nendloop"},

   {VERTEX, 11, 11, "frc r6.$(xy|y), $v\nmov $D, r6"},
   {VERTEX, 11, 30, "$P$(slt|sge) $D, $v, $v"},
   {VERTEX, 11, 30, "$P$(expp|logp) $W, $s"},
   {VERTEX, 11, 30, "$Plit $W, $v"},
   {VERTEX, 11, 30, "$Pdst$_ $D, $v, $v"},
   {VERTEX, 20, 30, "sgn $D, $v, r6, r7\nmov r6, r1\nmov r7, r0"},
   {VERTEX, 11, 11, "mad r6, v$(0|1|2), c30.y, c30.z\nmov a0.x, r6.$x\nadd $D, $r, c[a0.x + 12]"},
   {VERTEX, 20, 30,
    "mad r6, v$(0|1|2), c30.y, c30.z\nmova a0, r6\n"
    "$(add r0|mul r1.xz|m4x3 r4.xyz|sub r2.yw), r3, c[a0.$x + 12]"},
   {VERTEX | TEXTURES, 30, 30, "$Ptexldl $W, $v, s$(0|1|2)$(||.wzxy)"},

   {PIXEL, 20, 30, "$Pcmp$_ $D, $v, $v, $v"},
   {PIXEL, 20, 30, "$Pdp2add$_ $D, $v, $v, $s"},
   {PIXEL, 20, 30, "mul r6, $v, c30.x\nadd r6, r6, c30.w\ntexkill r6"},
   {PIXEL | WHOLE_QUAD, 21, 30, "$P$(dsx|dsy)$_ $W, $v"},
   {PIXEL | TEXTURES | WHOLE_QUAD, 20, 21,
    "$(texld|texld_pp|texldp|texldb) r6, $(t0|t1|t2|r0|r1), s$(0|0|1|2|3)\nadd $W, $a, r6"},
   {PIXEL | TEXTURES | WHOLE_QUAD, 30, 30,
    "$P$(texld|texld|texldb) $W, $v, s$(0|0|1|2|3)$(||.wzxy)"},
   {PIXEL | TEXTURES, 30, 30, "$P$(texld|texldp) $W, v$(0|1|2), s$(0|0|1|2|3)"},
   {PIXEL | TEXTURES, 30, 30, "$Ptexldl $W, $v, s$(0|1|2|3)"},
   {PIXEL | TEXTURES, 21, 30, "texldd r6, $r, s$(0|1|2), $r, $r\nadd $W, $a, r6"},
   {PIXEL, 30, 30, "mad $D, vPos.$(xyxy|yxxy|x|y), c30.x, $r"},
   {PIXEL, 30, 30, "cmp $D, vFace, $r, -$r"},
};

static bool
has_flow(const struct writer9 *writer)
{
   return writer->version >= (writer->pixel ? 21 : 20);
}

static bool
has_textures(const struct writer9 *writer)
{
   return writer->scene->state.textures[writer->pixel ? 0 : REFERENCE_D3D9_VERTEX_SAMPLER];
}

/* Sampler 3 has a shadow map, or nothing. */
static void
declare_samplers(struct writer9 *writer)
{
   static const D3DDDIFORMAT formats[] = {0, 0, D3DDDIFMT_Q8W8V8U8, D3DDDIFMT_A16B16G16R16F,
                                          D3DDDIFMT_R32F};
   unsigned first = writer->pixel ? 0 : REFERENCE_D3D9_VERTEX_SAMPLER;

   say9(writer, "dcl_2d s0\ndcl_cube s1\ndcl_volume s2\ndcl_2d s3");
   scene9_texture(writer->scene, first, REFERENCE_2D, RANDOM_PICK(writer->random, formats));
   scene9_texture(writer->scene, first + 1, REFERENCE_CUBE, 0);
   scene9_texture(writer->scene, first + 2, REFERENCE_3D, 0);
   if (writer->pixel && random_one_in(writer->random, 2))
      scene9_texture(writer->scene, 3, REFERENCE_2D, D3DDDIFMT_D16);
}

void
writer9_declare(struct writer9 *writer, bool samples)
{
   /* c28 and c29 are D3DSINCOSCONST1 and 2. */
   say9(writer, "def c28, -1.5500992e-6, -2.1701389e-5, 0.0026041667, 0.00026041668\n"
                "def c29, -0.020833334, -0.125, 1, 0.5\n"
                "def c30, 0.125, 5, -2.25, 0.2\n"
                "def c31, 6.2831853, -3.1415926, 0, 0\n"
                "def c$(1|3|6), $(0.75|-1.25|0), $(1|0.375), $(-0.5|1.75), $(0.625|-2)");
   if (has_flow(writer))
      say9(
         writer,
         "defi i15, 2, 0, 1, 0\ndefi i$(0|1|2), $(1|2|3), 4, $(-1|1|2), 0\ndefb b$(0|1|2), $(true|false)");

   for (unsigned i = 0; i < 6; i++) {
      if (writer->pixel && writer->version < 30)
         say9(writer, "dcl %c%u", i < 4 ? 't' : 'v', i % 4);
      else
         say9(writer, "dcl_%s%u v%u", i < 4 ? "texcoord" : "color", i % 4, i);
   }
   if (writer->pixel && writer->version >= 30)
      say9(writer, "dcl vPos.xy\ndcl vFace");
   if (samples && (writer->pixel || writer->version >= 30))
      declare_samplers(writer);
}

static void
write_simple(struct writer9 *writer)
{
   unsigned offered = (writer->pixel ? PIXEL : VERTEX) | (has_textures(writer) ? TEXTURES : 0) |
                      (writer->divergent ? 0 : WHOLE_QUAD) | (writer->loops ? 0 : NO_LOOP);
   const struct statement *statement;

   do {
      statement = &RANDOM_PICK(writer->random, statements);
   } while (!(statement->needs & offered & BOTH) || statement->needs & ~offered & ~BOTH ||
            writer->version < statement->first_version ||
            writer->version > statement->last_version);
   say9(writer, "%s", statement->text);
}

static void write_statements(struct writer9 *writer, unsigned count);

static void
write_block(struct writer9 *writer, bool divergent)
{
   bool was_divergent = writer->divergent;

   writer->divergent |= divergent;
   writer->depth++;
   write_statements(writer, random_int(writer->random, 1, 3));
   writer->depth--;
   writer->divergent = was_divergent;
}

static void
write_branch(struct writer9 *writer, bool dynamic)
{
   say9(writer, "%s",
        !dynamic                           ? "if b$(0|1|2|9)"
        : random_one_in(writer->random, 3) ? "if $(|!)p0.$x"
                                           : "if_$c $s, $s");
   write_block(writer, dynamic);
   if (random_one_in(writer->random, 2)) {
      say9(writer, "else");
      write_block(writer, dynamic);
   }
   say9(writer, "endif");
}

static void
write_loop(struct writer9 *writer, bool breaks)
{
   static const char *const exits[] = {"break_$c $s, $s", "breakp $(|!)p0.$x",
                                       "if_$c $s, $s\nadd $D, $v, $v\nbreak\nendif"};
   bool counts = (!writer->pixel || writer->version >= 30) && random_one_in(writer->random, 2);

   writer->loops++;
   say9(writer, "%s i$(0|1|2|7)", counts ? "loop aL," : "rep");
   write_block(writer, breaks);
   if (breaks)
      say9(writer, "%s\nmad $D, $v, $v, $v", RANDOM_PICK(writer->random, exits));
   if (counts && !writer->pixel)
      say9(writer, "add $D, $r, c[aL + $(0|7)]");
   say9(writer, counts ? "endloop" : "endrep");
   writer->loops--;
}

static void
write_call(struct writer9 *writer, bool dynamic)
{
   int routine = random_int(writer->random, writer->routine + 1, ROUTINES);

   say9(writer,
        !dynamic                           ? "call l%d"
        : random_one_in(writer->random, 2) ? "callnz l%d, $(|!)p0.$x"
                                           : "callnz l%d, $(|!)b$(0|1|2)",
        routine);
}

/* Model 2.0 nests neither loops nor calls, and no routine has a loop, since a loop may call it. */
static void
write_statements(struct writer9 *writer, unsigned count)
{
   struct random *random = writer->random;
   bool extended = writer->version > 20;

   for (unsigned i = 0; i < count; i++) {
      int kind = has_flow(writer) && writer->depth < 2 ? random_int(random, 0, 13) : -1;
      bool dynamic = extended && !random_one_in(random, 4);

      if (kind == 0 || kind == 1)
         write_branch(writer, dynamic);
      else if (kind == 2 && !writer->routine && (extended || !writer->loops))
         write_loop(writer, dynamic);
      else if (kind == 3 && writer->routine < (extended ? ROUTINES : 1))
         write_call(writer, dynamic);
      else
         write_simple(writer);
   }
}

void
writer9_body(struct writer9 *writer, unsigned count)
{
   for (unsigned i = 0; i < 8; i++)
      say9(writer, "%s r%u, %c%u, c%u", i % 2 ? "mul" : "add", i,
           writer->pixel && writer->version < 30 ? 't' : 'v', i % 4, 16 + i);
   if (writer->version > 20)
      say9(writer, "setp_$(gt|le) p0, r0, r2");
   write_statements(writer, count);
}

void
writer9_finish(struct writer9 *writer)
{
   if (!has_flow(writer))
      return;

   say9(writer, "ret");
   writer->loops = writer->depth = 1;
   for (writer->routine = 1; writer->routine <= ROUTINES; writer->routine++) {
      say9(writer, "label l%u", writer->routine);
      writer->divergent = true;
      write_statements(writer, 2);
      say9(writer, "ret");
   }
}
