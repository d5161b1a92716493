/* SPDX-License-Identifier: MIT */

/* The body of a random shader. Each routine counts its loops in its own register, from r12 on. */

#include "writer.h"

#define MAX_DEPTH       3
#define FUNCTION_BODIES 4

static const char *const model_4[] = {
   "$(and|or|xor|umax|umin|ult|uge) $I, $i, $i",
   "$(ieq|ine|ige|ilt) $I, $i, $i",
   "$(iadd|iadd|imax|imin) $I, $n, $n",
   "$(not|ineg|mov) $I, $i",
   "imad $I, $n, $n, $n",
   "umad $I, $i, $i, $i",
   "$(ishl|ishr|ushr) $I, $i, $c",
   "imul $I, $J, $n, $n",
   "$(umul|udiv) $I, $J, $i, $i",
   "$(imul|umul|udiv) null, $I, $i, $i",
   "$(imul|umul|udiv) $I, null, $i, $i",
   "movc $I, $i, $i, $i",
   "$(eq|ne|lt|ge) $I, $e, $e",
   "$(ftoi|ftou) $I, $e",
   "$(add|mul)$_ $E, $e, $e",
   "$(add|mul|min|max)$_ $E, $e, $e",
   "$(round_ne|round_ni|round_pi|round_z|frc)$_ $E, $e",
   "mov$_ $E, $e",
   "movc$_ $E, $i, $e, $e",
   "mov $E, $i",
   "itof $F, $n",
   "utof $F, $i",
   "$(add|mul|min|max|div)$_ $F, $f, $f",
   "$(dp2|dp3|dp4)$_ $F, $f, $f",
   "mad$_ $F, $f, $f, $f",
   "$(exp|log|rsq|sqrt)$_ $F, $f",
   "sincos$_ $F, null, $f",
   "sincos$_ null, $F, $f",
   "sincos r6.$x, r7.$x, $e",
   "lt r8.xyzw, $f, $f\nmovc $F, r8.$s, $f, $f",
   "and r8.x, $c, l(3)\nmov x0[r8.x + 0].$(x|yz|xw|xyzw), $i",
   "and r8.x, $c, l(1)\nmov $I, x0[r8.x + 2].$s",
   "and r8.x, $c, l(3)\nxor $I, r0.$s, icb[r8.x + 0].$s",
   "and r8.x, $c, l(0x5f)\nmov $I, cb0[r8.x + 0].$s",
   "nop",
};

static const char *const model_5[] = {
   "$(countbits|firstbit_hi|firstbit_lo|firstbit_shi|bfrev) $I, $i",
   "$(countbits|firstbit_hi|firstbit_lo|firstbit_shi|bfrev) $I, $i",
   "$(ubfe|ibfe) $I, $i, $i, $i",
   "bfi $I, $i, $i, $i, $i",
   "$(ishl|ishr|ushr) $I, $i, $i",
   "$(uaddc|usubb) $I, $J, $i, $i",
   "swapc $I, $J, $i, $i, $i",
   "ushr r8.xyzw, r1.$s, l(1)\nmsad $I, $i, $i, r8.xyzw",
   "rcp$_ $F, $f",
   "f16tof32 $E, $i",
   "max r8.xyzw, r4.$s, l(-1e9)\nf32tof16 $I, r8.$s",
};

/* r10 and r11 are made afresh, so that a product is exact and nothing is denormal. */
static const char *const doubles[] = {
   "$(dadd|dmul|dmax|dmin|ddiv)$_ r10.$(xy|zw|xyzw), $(|-)r10.$(xyzw|zwxy|xyxy|zwzw), r11.xyzw",
   "dfma r10.xyzw, r10.xyzw, $(|-)r11.zwxy, r11.xyzw",
   "dmov$_ r10.$(xy|zw), -|r11.$(xyzw|zwxy)|",
   "dmovc r10.xyzw, r0.$s, r10.xyzw, r11.zwxy",
   "$(deq|dne|dlt|dge) r1.$(x|w|xy|yw), r10.xyzw, r11.$(xyzw|zwxy)",
   "$(dtoi|dtou) r2.$(y|z|xz|zw), r10.$(xyzw|zwxy)",
   "drcp r11.xyzw, r11.xyzw\nmov r7.xy, r11.ywyy",
};

static void
double_statement(struct writer *writer)
{
   say(writer, "min r8.xy, r5.$s, l(1e30)\nftod r10.xyzw, r8.xyxy");
   say(writer, "ishr r8.xy, r0.$s, l(12)\n$(itod|utod) r11.xyzw, r8.xyxy");
   say(writer, "%s", RANDOM_PICK(writer->random, doubles));
   say(writer, "dtof r6.$(x|xy|zw|yw), r10.xyzw");
}

static void
simple_statement(struct writer *writer)
{
   struct random *random = writer->random;

   if (writer->doubles && random_one_in(random, 6))
      double_statement(writer);
   else if (writer->derivatives && !writer->depth && !writer->routine && random_one_in(random, 8))
      say(writer, writer->scene->model == 50
                     ? "deriv_rt$(x|y)_$(fine|fine|fine|coarse)$_ $F, $f"
                     : "mul r8.xyzw, v0.xyxy, $l\nderiv_rt$(x|y) $F, r8.$s");
   else if (writer->scene->model == 50 && random_one_in(random, 4))
      say(writer, "%s", RANDOM_PICK(random, model_5));
   else
      say(writer, "%s", RANDOM_PICK(random, model_4));
}

/* Leaves in r8.x something that is often zero, and often not. */
static void
condition(struct writer *writer)
{
   static const char *const conditions[] = {
      "and r8.x, $c, l($(1|2|3|16|0x80000000))",
      "$(ilt|ult|uge) r8.x, $c, $c",
      "$(lt|ge) r8.x, r3.$x, r$(4|5).$x",
   };
   say(writer, "%s", RANDOM_PICK(writer->random, conditions));
}

static void
block(struct writer *writer)
{
   writer->depth++;
   writer_statements(writer, random_int(writer->random, 1, 3));
   writer->depth--;
}

static void
branch(struct writer *writer)
{
   condition(writer);
   say(writer, "if$z r8.x");
   block(writer);

   if (writer->loops && random_one_in(writer->random, 3)) {
      say(writer, writer->can_continue ? "$(break|continue)" : "break");
   } else if ((writer->routine || writer->epilogue) && random_one_in(writer->random, 5)) {
      if (!writer->routine)
         writer->epilogue(writer);
      say(writer, "ret");
   }

   if (random_one_in(writer->random, 2)) {
      say(writer, "else");
      block(writer);
   }
   say(writer, "endif");
}

static void
loop(struct writer *writer)
{
   unsigned counter = 12 + writer->routine;
   char component = "xyzw"[writer->depth];
   bool could_continue = writer->can_continue;

   say(writer, "and r%u.%c, $c, l(3)\nloop", counter, component);
   say(writer, "ilt r8.x, r%u.%c, l(0)\nbreakc_nz r8.x", counter, component);
   say(writer, "iadd r%u.%c, r%u.%c, l(-1)", counter, component, counter, component);
   say(writer, "iadd r0.$x, $c, r%u.%c", counter, component);

   writer->loops++;
   writer->can_continue = true;
   block(writer);
   if (random_one_in(writer->random, 2)) {
      condition(writer);
      say(writer, "$(breakc|continuec)$z r8.x");
      block(writer);
   }
   writer->can_continue = could_continue;
   writer->loops--;
   say(writer, "endloop");
}

/* Cases share their code or end with a break (§22.7.18), and the default may be anywhere. */
static void
choice(struct writer *writer)
{
   unsigned count = random_int(writer->random, 2, 4), otherwise = random_int(writer->random, 0, 4);

   say(writer, "and r8.x, $c, l($(3|7))\nswitch r8.x");
   writer->loops++;
   for (unsigned i = 0; i < count; i++) {
      if (i == otherwise)
         say(writer, "default");
      else
         say(writer, "case l(%u)", i);
      if (i + 1 == count || !random_one_in(writer->random, 4)) {
         block(writer);
         say(writer, "break");
      }
   }
   writer->loops--;
   say(writer, "endswitch");
}

/* A routine only calls later ones, since there is no recursion. */
static void
call(struct writer *writer)
{
   unsigned label = random_int(writer->random, writer->routine, writer->subroutines - 1);

   if (random_one_in(writer->random, 2)) {
      say(writer, "call l%u", label);
   } else {
      condition(writer);
      say(writer, "callc$z r8.x, l%u", label);
   }
}

void
writer_statements(struct writer *writer, unsigned count)
{
   for (unsigned i = 0; i < count; i++) {
      int kind = writer->flow && writer->depth < MAX_DEPTH - !!writer->routine
                    ? random_int(writer->random, 0, 15 + 8 * writer->depth)
                    : -1;

      if (kind == 0 || kind == 1) {
         branch(writer);
      } else if (kind == 2 || kind == 3) {
         loop(writer);
      } else if (kind == 4) {
         choice(writer);
      } else if (kind == 5 && writer->routine < writer->subroutines) {
         call(writer);
      } else if (kind == 6 && writer->routine) {
         condition(writer);
         say(writer, "retc$z r8.x");
      } else if (kind == 6 && writer->interfaces) {
         say(writer, "and r8.x, cb0[$(0|1|2)].$x, l(1)\nfcall fp0[r8.x + 0][$(0|1)]");
      } else if (kind == 7 && writer->discards) {
         say(writer, "and r8.x, $c, l(0x15)\ndiscard_z r8.x");
      } else {
         simple_statement(writer);
      }
   }
}

/* §7.19: two classes with two methods each, and an array of two instances. */
static void
declare_interface(struct writer *writer)
{
   struct scene *scene = writer->scene;
   struct reference_stage *stage = &scene->next.pipeline.stages[writer->stage];

   for (unsigned i = 0; i < FUNCTION_BODIES; i++)
      say(writer, "dcl_function_body fb%u", i);
   say(writer, "dcl_function_table ft0 = {fb0, fb1}\ndcl_function_table ft1 = {fb2, fb3}\n"
               "dcl_interface_dynamicindexed fp0[2][2] = {ft0, ft1}");

   for (unsigned i = 0; i < 2; i++) {
      scene->instances[i].table = random_int(scene->random, 0, 1);
      scene->instances[i].data[1] = random_int(scene->random, 0, 28);
   }
   stage->instances = scene->instances;
   stage->instance_count = 2;
}

void
writer_declare(struct writer *writer)
{
   if (writer->interfaces)
      declare_interface(writer);
   say(writer, "dcl_temps %u\ndcl_indexableTemp x0[4], 4", 13 + writer->subroutines);
}

void
writer_declare_globals(struct writer *writer, const char *flags)
{
   uint32_t words[16];

   if (writer->doubles || *flags)
      say(writer, "dcl_globalFlags %s", writer->doubles ? "enableDoublePrecisionFloatOps" : flags);
   for (unsigned i = 0; i < 16; i++)
      words[i] = random_word(writer->random);

   char text[320];
   for (unsigned i = 0, length = 0; i < 16; i++)
      length += sprintf(text + length, "%s0x%x", i % 4 ? ", " : i ? "}, {" : "", words[i]);
   say(writer, "dcl_immediateConstantBuffer { {%s} }", text);
   say(writer, "dcl_constantbuffer cb0[%u], dynamicIndexed", SCENE_CONSTANTS);
   scene_add_constants(writer->scene);
}

void
writer_seed(struct writer *writer, const char *source)
{
   say(writer, "mov r9.x, %s\nushr r9.y, r9.x, l(5)", source);
   for (unsigned i = 0; i < WRITER_RESULTS; i++) {
      say(writer, "imad r8.x, r9.x, l(%d), r9.y\niadd r9.y, r9.y, l(%u)\nand r8.x, r8.x, l(31)",
          2 * random_int(writer->random, 0, 15) + 1, 3 + i);
      say(writer, "mov r%u.xyzw, cb0[r8.x + %u].xyzw", i, i < 3 ? 0 : 32);
   }
   for (unsigned i = 0; i < 4; i++)
      say(writer, "mov x0[%u].xyzw, r%u.$s", i, i % 3);
}

void
writer_finish(struct writer *writer)
{
   say(writer, "ret");
   for (writer->routine = 1; writer->routine <= writer->subroutines; writer->routine++) {
      say(writer, "label l%u", writer->routine - 1);
      writer_statements(writer, random_int(writer->random, 2, 4));
      say(writer, "ret");
   }

   writer->flow = false;
   for (unsigned i = 0; i < FUNCTION_BODIES && writer->interfaces; i++) {
      say(writer, "label fb%u\nmov r8.xy, this[$(0|1)].xyxx", i);
      say(writer, "xor $I, r1.$s, cb[r8.x + 0][r8.y + $(0|1|3)].$s");
      writer_statements(writer, 2);
      say(writer, "ret");
   }
}
