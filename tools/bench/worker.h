/* SPDX-License-Identifier: MIT */

/* Timing one contender's job, and what a process that does so says to the one that started it. */

#pragma once

#include <time.h>

#include "bench.h"

/* For one unit. The caller's is the CPU time of the thread that runs the job. */
struct timing {
   double cpu_ns, wall_ns, caller_ns;
};

struct worker {
   const struct benchmark *benchmark;
   struct job *job;
   unsigned runs;
};

enum worker_request {
   WORKER_TIMING,
   WORKER_PICTURE,
};

/* A process's first message. */
struct worker_greeting {
   bool available, has_picture;
   struct error error;
};

double worker_clock_ns(clockid_t clock);

struct worker worker_start(const struct benchmark *benchmark, const struct contender *contender);
struct timing worker_time(struct worker *worker);

void worker_send(int socket, const void *data, size_t size_B);

/* "PROGRAM --worker BENCHMARK CONTENDER", whose standard input is a socket. */
int worker_serve(const char *benchmark_name, const char *contender_name);
