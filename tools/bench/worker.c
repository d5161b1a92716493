/* SPDX-License-Identifier: MIT */

#include "worker.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

/* The first runs may set compilers to work in the background. */
#define EARLY_RUNS 2

/* A process is quiet when it is busy for less than the first of these within the second. */
#define BUSY_NS  1e6
#define QUIET_NS 20000000

/* Some threads never sleep. */
#define MAX_QUIET_WAITS 100

#define LOWEST_PRIORITY 19

double
worker_clock_ns(clockid_t clock)
{
   struct timespec now;

   clock_gettime(clock, &now);
   return now.tv_sec * 1e9 + now.tv_nsec;
}

struct worker
worker_start(const struct benchmark *benchmark, const struct contender *contender)
{
   struct error error;
   char threads[16];

   snprintf(threads, sizeof(threads), "%u", contender->threads);
   if (contender->threads != BENCH_DEFAULT_THREADS)
      setenv("LP_NUM_THREADS", threads, true);

   struct job *job = contender->start(benchmark->workload, &error);
   if (!job)
      bench_die("%s on %s: %s", benchmark->name, contender->name, error.message);
   return (struct worker){benchmark, job};
}

/* Work in the background would take its time from the next contender. */
static void
wait_until_quiet(void)
{
   for (unsigned i = 0; i < MAX_QUIET_WAITS; i++) {
      const double before_ns = worker_clock_ns(CLOCK_PROCESS_CPUTIME_ID);

      nanosleep(&(struct timespec){.tv_nsec = QUIET_NS}, NULL);
      if (worker_clock_ns(CLOCK_PROCESS_CPUTIME_ID) - before_ns < BUSY_NS)
         return;
   }
}

static struct timing
read_clocks(void)
{
   return (struct timing){worker_clock_ns(CLOCK_PROCESS_CPUTIME_ID),
                          worker_clock_ns(CLOCK_MONOTONIC),
                          worker_clock_ns(CLOCK_THREAD_CPUTIME_ID)};
}

struct timing
worker_time(struct worker *worker)
{
   const struct benchmark *benchmark = worker->benchmark;
   struct job *job = worker->job;

   if (job->prepare)
      job->prepare(job);

   /* Only after the first run, since the threads that it starts would inherit this. */
   if (benchmark->measure == BENCH_SERIAL_SHARE && worker->runs == 1 &&
       setpriority(PRIO_PROCESS, gettid(), LOWEST_PRIORITY))
      bench_die("cannot lower a thread's priority: %m");

   const struct timing start = read_clocks();
   job->run(job);
   const struct timing end = read_clocks();

   if (++worker->runs <= EARLY_RUNS || benchmark->compiling_rounds)
      wait_until_quiet();
   return (struct timing){(end.cpu_ns - start.cpu_ns) / job->units,
                          (end.wall_ns - start.wall_ns) / job->units,
                          (end.caller_ns - start.caller_ns) / job->units};
}

void
worker_send(int socket, const void *data, size_t size_B)
{
   if (send(socket, data, size_B, MSG_NOSIGNAL) != (ssize_t)size_B)
      bench_die("a contender's process ended early");
}

static struct worker
start_by_name(const char *benchmark_name, const char *contender_name)
{
   for (unsigned i = 0; i < bench_count; i++) {
      for (unsigned j = 0; j < BENCH_MAX_CONTENDERS; j++) {
         const struct contender *contender = bench_all[i]->contenders[j];

         if (contender && !strcmp(bench_all[i]->name, benchmark_name) &&
             !strcmp(contender->name, contender_name))
            return worker_start(bench_all[i], contender);
      }
   }
   bench_die("there is no benchmark '%s' with a contender '%s'", benchmark_name, contender_name);
}

int
worker_serve(const char *benchmark_name, const char *contender_name)
{
   struct worker worker = start_by_name(benchmark_name, contender_name);
   const struct worker_greeting greeting = {.available = true, .has_picture = worker.job->read};

   worker_send(STDIN_FILENO, &greeting, sizeof(greeting));
   for (enum worker_request request; read(STDIN_FILENO, &request, sizeof(request)) > 0;) {
      if (request == WORKER_PICTURE && worker.job->read) {
         uint8_t *picture = bench_alloc(BENCH_PICTURE_B);

         worker.job->read(worker.job, picture);
         worker_send(STDIN_FILENO, picture, BENCH_PICTURE_B);
         free(picture);
      } else {
         const struct timing timing = worker_time(&worker);

         worker_send(STDIN_FILENO, &timing, sizeof(timing));
      }
   }
   worker.job->destroy(worker.job);
   return 0;
}
