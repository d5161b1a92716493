/* SPDX-License-Identifier: MIT */

/* Doubles at the ends of their range, and operands with a minimum precision, in every stage. */

#include "recipes.h"

/* Two doubles, mostly where a sum, a product or a quotient is denormal or just is not. */
static void
make_doubles(struct writer *writer, unsigned to)
{
   static const unsigned exponents[] = {0,   0,   0,   1,   30,   50,   490,  511,  512,
                                        573, 575, 894, 896, 1000, 1023, 1023, 1472, 2043};

   say(writer,
       "and r%u.xyzw, r$(0|1|2).$s, l(-1, 0x803fffff, $(-1|-1|0|1), $(0x803fffff|0x80000000))", to);
   say(writer, "iadd r%u.yw, r%u.xyzw, l(0, 0x%x, 0, 0x%x)", to, to,
       RANDOM_PICK(writer->random, exponents) << 20, RANDOM_PICK(writer->random, exponents) << 20);
}

/* The results wait in x0, and end in the integer registers, whose bits are handed back. */
static void
write_doubles(struct writer *writer)
{
   static const char *const statements[] = {
      "$(dadd|dmul|ddiv)$_ r10.xyzw, $(|-)r10.$(xyzw|zwxy), r11.$(xyzw|zwxy|xyxy)",
      "$(dadd|dmul|ddiv) r10.xyzw, r10.xyzw, $(|-)r11.$(xyzw|zwxy)",
      "$(dadd|dmul|ddiv) r10.zw, r10.xyxy, d($(1e-310|-5e-324|1e-10|3.0|1e308), 4e-320)",
      "dmul r10.xy, d(1e-300, 0.0), d($(1e-10|1e-20), 0.0)",
      "dfma$_ r10.xyzw, r10.xyzw, r11.xyzw, $(|-)r$(10|11).zwxy",
      "dmul r8.xyzw, r10.xyzw, r11.xyzw\ndfma r10.xyzw, r10.xyzw, r11.xyzw, -r8.xyzw",
      "$(dmin|dmax) r10.xyzw, r10.xyzw, $(|-)r11.$(xyzw|zwxy)",
      "$(deq|dne|dlt|dge) r10.xy, r10.xyzw, r11.xyzw\n$(deq|dlt) r10.zw, r11.xyzw, d(0.0, 0.0)",
      "dmov_sat r10.xyzw, r11.xyzw",
      "dtof r10.xy, r10.xyzw",
      "drcp r10.xy, r11.zwzw",
   };

   for (unsigned result = 0; result < 3; result++) {
      make_doubles(writer, 10);
      make_doubles(writer, 11);
      say(writer, "%s", RANDOM_PICK(writer->random, statements));
      say(writer, "mov x0[%u].xyzw, r10.xyzw", result);
   }
   for (unsigned i = 0; i < 3; i++)
      say(writer, "mov r%u.xyzw, x0[%u].xyzw", i, i);
}

/* §7.20.4.2 allows more bits than are asked for, and the reference holds to 32. */
static void
write_minimum_precision(struct writer *writer)
{
   static const char *const statements[] = {
      "$(add|mul|min) $E {min16f}, $p {min16f}, -|r4.$s {min16f}|",
      "mad$_ $F {min2_8f}, $p {min2_8f}, $p {def32 as min2_8f}, r6.$s {min2_8f}",
      "mov $E, $p {min16f as def32}",
      "$(iadd|imax) $I {min16i}, $i {min16i}, $i {min16i}",
      "$(umin|xor|ushr) $I {min16u}, $i {min16u}, $i {def32 as min16u}",
      "$(ftoi|ftou) $I {min16i}, $p {min16f}",
      "ushr r8.xyzw, r1.$s, l(1)\nmsad $I, $i, $i, r8.xyzw",
   };

   for (unsigned i = 0; i < 12; i++)
      say(writer, "%s", RANDOM_PICK(writer->random, statements));
}

void
build_precision(struct scene *scene, uint32_t number)
{
   const unsigned variant = number / CASES_PER_VARIANT;
   struct writer writer = writer_start(scene, variant % REFERENCE_STAGE_COUNT);

   writer.doubles = variant / REFERENCE_STAGE_COUNT % 4 != 3;
   program_begin(&writer);
   program_enter(&writer);
   (writer.doubles ? write_doubles : write_minimum_precision)(&writer);
   program_end(&writer);
}
