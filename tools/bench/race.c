/* SPDX-License-Identifier: MIT */

/*
 * Contenders take turns, one run each, so that a noisy machine slows them alike. Ratios are taken
 * within a round and only then summarised.
 */

#include "race.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MIN_ROUNDS 5

enum request {
   REQUEST_CPU_TIME,
   REQUEST_WALL_TIME,
   REQUEST_PICTURE,
};

/* A worker's first message. */
struct greeting {
   bool available, has_picture;
   struct error error;
};

/* A job in this process, or the socket to the worker that has it. */
struct runner {
   const struct contender *contender;
   const char *libraries; /* of another build */
   struct job *job;
   int socket;
   pid_t worker;
   bool has_picture;
   double ns[RACE_MAX_ROUNDS];
};

static double
clock_ns(clockid_t clock)
{
   struct timespec now;

   clock_gettime(clock, &now);
   return now.tv_sec * 1e9 + now.tv_nsec;
}

static struct job *
job_start(const struct benchmark *benchmark, const struct contender *contender)
{
   struct error error;
   char threads[16];

   snprintf(threads, sizeof(threads), "%u", contender->threads);
   setenv("LP_NUM_THREADS", threads, true);

   struct job *job = contender->start(benchmark->workload, &error);
   if (!job)
      bench_die("%s on %s: %s", benchmark->name, contender->name, error.message);
   return job;
}

static double
job_time(struct job *job, bool wall_clock)
{
   const clockid_t clock = wall_clock ? CLOCK_MONOTONIC : CLOCK_PROCESS_CPUTIME_ID;

   if (job->prepare)
      job->prepare(job);

   const double start = clock_ns(clock);
   job->run(job);
   return (clock_ns(clock) - start) / job->units;
}

static void
transmit(int socket, const void *data, size_t size_B)
{
   if (send(socket, data, size_B, MSG_NOSIGNAL) != (ssize_t)size_B)
      bench_die("a contender's process ended early");
}

static void
receive(int socket, void *data, size_t size_B)
{
   if (recv(socket, data, size_B, MSG_WAITALL) != (ssize_t)size_B)
      bench_die("a contender's process ended early");
}

int
race_serve(const struct benchmark *benchmark, const char *contender_name)
{
   struct job *job = NULL;

   for (unsigned i = 0; i < BENCH_MAX_CONTENDERS && benchmark->contenders[i]; i++) {
      if (!strcmp(benchmark->contenders[i]->name, contender_name))
         job = job_start(benchmark, benchmark->contenders[i]);
   }
   if (!job)
      bench_die("%s has no contender '%s'", benchmark->name, contender_name);

   const struct greeting greeting = {.available = true, .has_picture = job->read};
   transmit(STDIN_FILENO, &greeting, sizeof(greeting));

   for (enum request request; read(STDIN_FILENO, &request, sizeof(request)) > 0;) {
      if (request == REQUEST_PICTURE && job->read) {
         uint8_t *picture = bench_alloc(BENCH_PICTURE_B);

         job->read(job, picture);
         transmit(STDIN_FILENO, picture, BENCH_PICTURE_B);
         free(picture);
      } else {
         const double ns = job_time(job, request == REQUEST_WALL_TIME);

         transmit(STDIN_FILENO, &ns, sizeof(ns));
      }
   }
   job->destroy(job);
   return 0;
}

static bool
runner_start(struct runner *runner, const struct benchmark *benchmark, struct error *error)
{
   const struct contender *contender = runner->contender;

   if (!runner->libraries && !contender->isolate) {
      runner->job = job_start(benchmark, contender);
      runner->has_picture = runner->job->read;
      return true;
   }

   struct greeting greeting = {0};
   int sockets[2];

   if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets))
      bench_die("cannot create a socket pair: %m");
   runner->worker = fork();
   if (runner->worker < 0)
      bench_die("cannot start a process: %m");

   if (!runner->worker) {
      if (runner->libraries)
         setenv("LD_LIBRARY_PATH", runner->libraries, true);
      if (!contender->isolate || contender->isolate(&greeting.error)) {
         dup2(sockets[1], STDIN_FILENO);
         execl("/proc/self/exe", "weft-bench", "--worker", benchmark->name, contender->name, NULL);
      } else {
         transmit(sockets[1], &greeting, sizeof(greeting));
      }
      _exit(2);
   }

   close(sockets[1]);
   runner->socket = sockets[0];
   receive(runner->socket, &greeting, sizeof(greeting));
   runner->has_picture = greeting.has_picture;
   *error = greeting.error;
   return greeting.available;
}

static void
runner_stop(struct runner *runner)
{
   if (runner->job) {
      runner->job->destroy(runner->job);
   } else {
      close(runner->socket);
      waitpid(runner->worker, NULL, 0);
   }
}

static double
runner_time(struct runner *runner, bool wall_clock)
{
   if (runner->job)
      return job_time(runner->job, wall_clock);

   const enum request request = wall_clock ? REQUEST_WALL_TIME : REQUEST_CPU_TIME;
   double ns;

   transmit(runner->socket, &request, sizeof(request));
   receive(runner->socket, &ns, sizeof(ns));
   return ns;
}

static uint8_t *
runner_picture(struct runner *runner)
{
   const enum request request = REQUEST_PICTURE;
   uint8_t *picture = bench_alloc(BENCH_PICTURE_B);

   if (runner->job) {
      runner->job->read(runner->job, picture);
   } else {
      transmit(runner->socket, &request, sizeof(request));
      receive(runner->socket, picture, BENCH_PICTURE_B);
   }
   return picture;
}

static double
picture_difference(struct runner *a, struct runner *b)
{
   if (a == b || !a->has_picture || !b->has_picture)
      return NAN;

   uint8_t *first = runner_picture(a), *second = runner_picture(b);
   uint64_t sum = 0;

   for (size_t i = 0; i < BENCH_PICTURE_B; i++)
      sum += abs(first[i] - second[i]);
   free(first);
   free(second);
   return (double)sum / BENCH_PICTURE_B;
}

static int
compare_doubles(const void *a, const void *b)
{
   const double x = *(const double *)a, y = *(const double *)b;

   return (x > y) - (x < y);
}

/* Of each value over its divisor, if there are divisors. */
static struct quartiles
quartiles_of(const double *values, const double *divisors, unsigned count)
{
   double sorted[RACE_MAX_ROUNDS];

   for (unsigned i = 0; i < count; i++)
      sorted[i] = divisors ? values[i] / divisors[i] : values[i];
   qsort(sorted, count, sizeof(*sorted), compare_doubles);
   return (struct quartiles){sorted[count / 4], sorted[count / 2], sorted[count - 1 - count / 4]};
}

static void
race_measure(struct runner *runners, const struct race_options *options, struct race_result *result)
{
   const unsigned count = result->count;

   /* The first run compiles shaders and touches memory. */
   for (unsigned i = 0; i < count; i++)
      runner_time(&runners[i], false);

   const double end = clock_ns(CLOCK_MONOTONIC) + options->seconds * 1e9;
   const unsigned least = options->rounds ? options->rounds : MIN_ROUNDS;
   const unsigned most = options->rounds ? options->rounds : RACE_MAX_ROUNDS;
   unsigned round = 0;

   for (; round < least || (round < most && clock_ns(CLOCK_MONOTONIC) < end); round++) {
      /* Reversing the order evens out who inherits whose caches. */
      for (unsigned i = 0; i < count; i++) {
         struct runner *runner = &runners[round % 2 ? count - 1 - i : i];

         runner->ns[round] = runner_time(runner, result->wall_clock);
      }
   }
   result->rounds = round;

   struct runner *subject = &runners[count > 1];

   for (unsigned i = 0; i < count; i++) {
      result->entries[i] = (struct race_entry){
         .name = runners[i].libraries ? "other" : runners[i].contender->name,
         .ns = quartiles_of(runners[i].ns, NULL, round).median,
         .ratio = quartiles_of(runners[i].ns, subject->ns, round),
         .difference = picture_difference(&runners[i], subject),
      };
   }
}

bool
race_run(const struct benchmark *benchmark, const struct race_options *options,
         struct race_result *result, struct error *error)
{
   struct runner *runners = bench_alloc(BENCH_MAX_CONTENDERS * sizeof(*runners));
   bool available = true;

   *result = (struct race_result){.wall_clock = options->wall_clock || benchmark->wall_clock};

   const struct contender *const twins[BENCH_MAX_CONTENDERS] = {benchmark->contenders[1],
                                                                benchmark->contenders[1]};
   const struct contender *const *contenders = options->against ? twins : benchmark->contenders;

   for (unsigned i = 0; available && i < BENCH_MAX_CONTENDERS && contenders[i]; i++) {
      const bool other = options->against && i == 0;

      if (options->only && strcmp(options->only, other ? "other" : contenders[i]->name) != 0)
         continue;

      struct runner *runner = &runners[result->count++];

      runner->contender = contenders[i];
      runner->libraries = other ? options->against : NULL;
      available = runner_start(runner, benchmark, error);
   }
   if (!result->count)
      available = error_set(error, "it has no contender '%s'", options->only);

   if (available)
      race_measure(runners, options, result);

   for (unsigned i = 0; i < result->count; i++)
      runner_stop(&runners[i]);
   free(runners);
   return available;
}
