/* SPDX-License-Identifier: MIT */

/* Pixel shaders of model 1, whose addressing instructions come in fixed patterns. */

#include "writer.h"

/* The textures are a letter for each stage: 2D, a bump map, a cube, a volume, or none. */
static const struct pattern {
   unsigned first_version;
   const char *textures, *readable, *text;
} patterns[] = {
   {11, "2c3-", "t0|t1|t2|t3", "tex t0\ntex t1\ntex t2\ntexcoord t3"},
   {11, "2-2-", "t0|t1|t2", "tex t0\ntexcoord t1\ntex t2\ntexkill t3"},
   {11, "b2b2", "t1|t3", "tex t0\ntexbem t1, t0\ntex t2\ntexbeml t3, t2"},
   {11, "222-", "t0|t1|t2", "tex t0\ntexreg2ar t1, t0\ntexreg2gb t2, t0"},
   {11, "2-2-", "t0|t2", "tex t0\ntexm3x2pad t1, t0_bx2\ntexm3x2tex t2, t0_bx2"},
   {11, "2--3", "t0|t3", "tex t0\ntexm3x3pad t1, t0\ntexm3x3pad t2, t0\ntexm3x3tex t3, t0"},
   {11, "2--c", "t0|t3",
    "tex t0\ntexm3x3pad t1, t0_bx2\ntexm3x3pad t2, t0_bx2\ntexm3x3spec t3, t0_bx2, c0"},
   {11, "2--c", "t0|t3", "tex t0\ntexm3x3pad t1, t0\ntexm3x3pad t2, t0\ntexm3x3vspec t3, t0"},
   {12, "23-2", "t1|t2|t3", "tex t0\ntexreg2rgb t1, t0\ntexdp3 t2, t0$(|_bx2)\ntexdp3tex t3, t0"},
   {12, "2---", "t0|t3", "tex t0\ntexm3x3pad t1, t0\ntexm3x3pad t2, t0\ntexm3x3 t3, t0"},
   {13, "---2", "t0|t3", "texcoord t0\ntexm3x2pad t1, t0\ntexm3x2depth t2, t0\ntex t3"},
};

static void
add_textures(struct scene9 *scene, const char *letters)
{
   for (unsigned i = 0; letters[i]; i++) {
      if (letters[i] != '-')
         scene9_texture(scene, i,
                        letters[i] == 'c'   ? REFERENCE_CUBE
                        : letters[i] == '3' ? REFERENCE_3D
                                            : REFERENCE_2D,
                        letters[i] == 'b' ? D3DDDIFMT_X8L8V8U8 : 0);
      if (i == 0 || letters[i] == 'b')
         scene9_sharpen(scene, i);
      scene9_bump_states(scene, scene->state.stages[i]);
   }
}

/* Constants take no modifier here, and the part that is written limits the selector. */
static void
append_source(struct writer9 *writer, char *line, size_t size_B, const char *registers, bool alpha)
{
   static const char *const modifiers[][2] = {
      {"", ""},      {"", ""},       {"", ""},     {"", ""},      {"-", ""},   {"1-", ""},
      {"", "_bias"}, {"-", "_bias"}, {"", "_bx2"}, {"-", "_bx2"}, {"", "_x2"}, {"-", "_x2"},
   };
   const char *const *modifier =
      modifiers[random_int(writer->random, 0, writer->version == 14 ? 11 : 9)];
   const char *selector = writer->version == 14 ? "$(|||.r|.g|.b|.a)"
                          : alpha               ? "$(|.a|.b)"
                                                : "$(|||.a)";
   size_t length = strlen(line);

   if (random_one_in(writer->random, 5))
      snprintf(line + length, size_B - length, ", c$(0|1|2|7)%s", selector);
   else
      snprintf(line + length, size_B - length, ", %s$(%s)%s%s", modifier[0], registers, modifier[1],
               selector);
}

static void
write_operation(struct writer9 *writer, const char *registers, const char *destination,
                const char *mask, bool paired)
{
   static const struct operation {
      const char *name;
      unsigned first_version, sources;
   } operations[] = {{"mov", 11, 1}, {"add", 11, 2}, {"sub", 11, 2}, {"mul", 11, 2},
                     {"mad", 11, 3}, {"lrp", 11, 3}, {"cnd", 11, 3}, {"cmp", 12, 3},
                     {"dp3", 11, 2}, {"dp4", 12, 2}};
   const struct operation *operation;
   char line[256];

   /* The dot products are the last two, and belong to the colour's half. */
   do {
      operation = &operations[random_int(writer->random, 0, *mask ? 7 : 9)];
   } while (operation->first_version > writer->version);

   bool reads_r0 = writer->version < 14 && strcmp(operation->name, "cnd") == 0;
   snprintf(line, sizeof(line), "%s%s$(||||_x2|_x4|_d2%s)$(|_sat) %s%s%s", paired ? "+" : "",
            operation->name, writer->version == 14 ? "|_x8|_d4|_d8" : "", destination, mask,
            reads_r0 ? ", r0.a" : "");
   for (unsigned i = reads_r0; i < operation->sources; i++)
      append_source(writer, line, sizeof(line), registers, strcmp(mask, ".a") == 0);
   say9(writer, "%s", line);
}

static void
write_arithmetic(struct writer9 *writer, const char *registers, const char *destinations)
{
   for (int left = random_int(writer->random, 2, 5); left > 0; left--) {
      int kind = random_int(writer->random, 0, 5);

      if (kind <= 1) {
         write_operation(writer, registers, destinations, kind ? ".a" : ".rgb", false);
         write_operation(writer, registers, destinations, kind ? ".rgb" : ".a", true);
      } else {
         write_operation(writer, registers, destinations,
                         kind > 2                ? ""
                         : writer->version == 14 ? "$(.r|.gb|.rga|.b)"
                                                 : ".rgb",
                         false);
      }
   }
}

static void
write_model_1_4(struct writer9 *writer)
{
   add_textures(writer->scene, "2c2232");
   say9(writer, "texld r0, t0$(|.xyw|_dw.xyw)\ntexld r1, t1\ntexcrd r2.rgb, t2$(|.xyw)\n"
                "texcrd r3.rg, t3_dw.xyw\nmov r3.ba, c1\nmov r2.a, c2");
   if (random_one_in(writer->random, 2))
      say9(writer, "bem r3.rg, r3, $(r2|r2_bx2|-r2)");
   say9(writer, "mad r4, r2, c3, r3\nmad r5, r3, c4, c5\nadd r1.rgb, r1, r0.a");
   write_arithmetic(writer, "r2|r3|r4|r5", "$(r3|r4|r5)");

   const char *depth = random_one_in(writer->random, 4) ? "\ntexdepth r5" : "";
   say9(writer, "phase\n%stexld r3, r$(3|2_dz)\ntexld r4, r4%s",
        random_one_in(writer->random, 5) ? "texkill $(t1|r2)\n" : "", depth);
   say9(writer, "mov r0.a, r3\nmov r1.a, v0\nmov r2.a, v1");
   write_arithmetic(writer, "r0|r1|r2|r3|r4|v0|v1", "$(r0|r1)");
}

/* The last instruction keeps most results inside the range to which the colour is clamped. */
void
writer9_model_1(struct scene9 *scene, unsigned version)
{
   struct writer9 writer = writer9_start(scene, REFERENCE_PIXEL_STAGE, version);
   const struct pattern *pattern =
      &patterns[scene->variant / 4 % (sizeof(patterns) / sizeof(*patterns))];
   char registers[64];

   say9(&writer,
        "def c6, 0.5, 0.5, 0.5, 0.5\ndef c$(1|2), $(-3|0.25), $(0.75|1.5), -0.5, $(1|0.125)");
   if (version == 14) {
      write_model_1_4(&writer);
   } else {
      while (pattern->first_version > version)
         pattern -= 3;
      add_textures(scene, pattern->textures);
      snprintf(registers, sizeof(registers), "r0|r1|v0|v1|%s|%s", pattern->readable,
               pattern->readable);
      say9(&writer, "%s\nsub r0, t%c, v0\nmul r1, t%c, c3$(|\nnop)", pattern->text,
           pattern->readable[1], pattern->readable[strlen(pattern->readable) - 1]);
      write_arithmetic(&writer, registers, "$(r0|r1)");
   }
   say9(&writer, "add_d2 r0, r0, r1\nmad r0, r0, c6, c6");
}
