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

#define BENCH_MAX_CONTENDERS 4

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
};

struct benchmark {
   const char *name;
   const char *group;
   const char *title;
   const char *unit;
   const void *workload;

   /* The baseline, the subject, and then any others, each of which the subject is compared with. */
   const struct contender *contenders[BENCH_MAX_CONTENDERS];

   bool wall_clock;
};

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
