/* SPDX-License-Identifier: MIT */

/*
 * Writes random shaders. So that few results end up undecided, registers have classes: r0 to r2
 * hold exact integers, r3 to r5 floats from exact operations, and r6 and r7 floats with any
 * tolerance. Only the first two classes steer control flow. r8 and r9 are scratch.
 */

#pragma once

#include "conformance/pipeline/text.h"
#include "scene.h"

#define WRITER_RESULTS 8

struct writer {
   struct scene *scene;
   struct random *random;
   enum reference_stage_kind stage;
   struct text text;

   /* What the body may use. */
   bool flow, doubles, derivatives, discards, interfaces;
   unsigned subroutines;
   unsigned uav_base;

   /* Writes the stage's outputs, if the body may return early. */
   void (*epilogue)(struct writer *writer);

   unsigned routine; /* 0 for the main program */
   unsigned depth, loops;
   bool can_continue;
   bool used_constant; /* §7.4 allows one in an instruction */
   unsigned last_destination;
};

/* Starts the stage's text with its version. */
struct writer writer_start(struct scene *scene, enum reference_stage_kind stage);

/*
 * Adds lines, after printf's conversions. These are then replaced at random:
 *
 *    $I $E $F  a destination of each class; $J is another integer register than the last
 *    $i $n     an integer source, and one that may be negated
 *    $p $e $f  an exact float as it is, one with modifiers, and any float with them
 *    $c        one component of an integer register
 *    $x $s     a component's letter, and a swizzle
 *    $k $l     the literal of an integer, and of a vector of short floats
 *    $z $_     a condition's suffix, and _sat or nothing
 *    $1 to $9  the UAV that comes so many slots after the base
 *    $(a|b)    one of the words
 */
void say(struct writer *writer, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* What a body needs, before and after the stage's own declarations. The flags may be empty. */
void writer_declare_globals(struct writer *writer, const char *flags);
void writer_declare(struct writer *writer);

/* Gives r0 to r7 values that depend on a scalar integer. */
void writer_seed(struct writer *writer, const char *source);
void writer_statements(struct writer *writer, unsigned count);

/* The main program's last instruction, and the subroutines. */
void writer_finish(struct writer *writer);
