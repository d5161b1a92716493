/* SPDX-License-Identifier: MIT */

/*
 * A benchmark is one workload and the contenders that race on it. To add some, write a file with
 * an array of struct benchmark and BENCH_SUITE(array), and name the file in meson.build.
 */

#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

/* Every picture is this many RGBA8 pixels wide and high. */
#define BENCH_SIZE_PX   1024
#define BENCH_PICTURE_B ((size_t)BENCH_SIZE_PX * BENCH_SIZE_PX * 4)

#define BENCH_MAX_BENCHMARKS 256
#define BENCH_MAX_CONTENDERS 4

/* Leaves LP_NUM_THREADS as the user set it. */
#define BENCH_DEFAULT_THREADS (~0u)

/* For bare loops: a copy of the function for each width of vector. */
#ifdef __x86_64__
#define BENCH_FOR_EACH_CPU \
   __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define BENCH_FOR_EACH_CPU
#endif

/* One contender's state, ready to be timed. Embed it as a first member. */
struct job {
   /* Does the work once, and waits until it is finished. */
   void (*run)(struct job *job);
   void (*destroy)(struct job *job);

   /* Optional, and not timed: called before each run. */
   void (*prepare)(struct job *job);

   /* Optional: the last run's picture, to show that the contenders did the same work. */
   void (*read)(struct job *job, uint8_t *picture);

   double units; /* pixels, draws or variants in one run */
};

struct contender {
   const char *name;
   struct job *(*start)(const void *workload, struct error *error);

   /* Rasterizer threads. With 0 the calling thread does everything. */
   unsigned threads;

   /*
    * Optional: gives the contender a process of its own, and edits that process's environment
    * before it starts. Failing means "not on this machine", and the benchmark is skipped.
    */
   bool (*isolate)(struct error *error);

   /* It is isolated in the program that --peer names, and left out without one. */
   bool is_peer;
};

enum bench_measure {
   BENCH_CPU_TIME,
   BENCH_WALL_TIME,

   /* The calling thread's share of the CPU time, when it yields to every other thread. */
   BENCH_SERIAL_SHARE,
};

struct benchmark {
   const char *name;
   const char *group;
   const char *title;
   const char *unit;
   const void *workload;

   /* The baseline or NULL, the subject, and then any others to compare the subject with. */
   const struct contender *contenders[BENCH_MAX_CONTENDERS];

   enum bench_measure measure;

   /* If not 0: every run compiles, and the workload has new work for only so many rounds. */
   unsigned compiling_rounds;
};

extern const struct benchmark *bench_all[BENCH_MAX_BENCHMARKS];
extern unsigned bench_count;

void bench_register(const struct benchmark *benchmarks, size_t count);

#define BENCH_SUITE(array)                                         \
   __attribute__((constructor)) static void register_##array(void) \
   {                                                               \
      bench_register(array, sizeof(array) / sizeof(*(array)));     \
   }

/* An isolate that changes nothing. */
bool bench_isolate(struct error *error);

/* Set-up that cannot go on, such as a failed allocation, ends the program with status 2. */
_Noreturn void bench_die(const char *format, ...) __attribute__((format(printf, 1, 2)));

void *bench_alloc(size_t size_B);
