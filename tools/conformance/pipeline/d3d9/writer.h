/* SPDX-License-Identifier: MIT */

/*
 * Writes random shaders that Direct3D's own validator would take. So that few results end up
 * undecided, r0 to r3 hold narrow ranges, and only they steer control flow and sampling. r4 and r5
 * take the results with wide tolerances, and r6 and r7 are scratch.
 */

#pragma once

#include "conformance/pipeline/text.h"
#include "scene.h"

struct writer9 {
   struct scene9 *scene;
   struct random *random;
   bool pixel;
   unsigned version; /* 21 stands for 2_x */
   struct text text;

   unsigned routine; /* 0 for the main program */
   unsigned depth, loops;
   bool divergent;                 /* a quad may be split here */
   bool used_constant, used_input; /* an instruction may read one of each */
};

/* Starts the stage's text with its version, and gives it constants. */
struct writer9 writer9_start(struct scene9 *scene, enum reference_stage_kind stage,
                             unsigned version);

/*
 * Adds lines, after printf's conversions. These are then replaced at random:
 *
 *    $D $W     a narrow and a wide destination, with a mask
 *    $v $a     a narrow source and any source, with a swizzle and a modifier
 *    $s        a narrow scalar
 *    $r $x     a narrow register as it is, and a component's letter
 *    $c $_     a comparison, and an instruction's modifiers
 *    $P        a predicate or nothing, before an instruction
 *    $(a|b)    one of the words
 */
void say9(struct writer9 *writer, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* statements.c. The body reads four sets of coordinates and both colours, and leaves r0 to r5. */
void writer9_declare(struct writer9 *writer, bool samples);
void writer9_body(struct writer9 *writer, unsigned count);
void writer9_finish(struct writer9 *writer);

/* model_1.c: a whole pixel shader of model 1, and its textures. */
void writer9_model_1(struct scene9 *scene, unsigned version);

/* family_shaders.c: shaders that pass on what they get, for the cases about other things. */
enum plain_output {
   PLAIN_FOG = 1 << 0,
   PLAIN_POINT_SIZE = 1 << 1,
};

void writer9_plain_vertex(struct scene9 *scene, unsigned version, unsigned outputs);

/* From model 2 on, the targets get the colours and then two sets of coordinates. */
void writer9_plain_pixel(struct scene9 *scene, unsigned version, unsigned targets);
