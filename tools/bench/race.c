/* SPDX-License-Identifier: MIT */

/*
 * Contenders take turns, one run each, so that a noisy machine slows them alike. Ratios are taken
 * within a round and only then summarised.
 */

#include "race.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <weft/weft.h>

#include "worker.h"

#define MIN_ROUNDS 5

/* A job in this process, or the socket to the process that has it. */
struct runner {
   const char *name;
   const struct contender *contender;
   const char *libraries; /* of another build */
   struct worker worker;
   int socket;
   pid_t process;
   bool has_picture;
   uint8_t *picture;
   double values[RACE_MAX_ROUNDS], cpu_ns[RACE_MAX_ROUNDS], wall_ns[RACE_MAX_ROUNDS];
};

static void
receive(int socket, void *data, size_t size_B)
{
   if (recv(socket, data, size_B, MSG_WAITALL) != (ssize_t)size_B)
      bench_die("a contender's process ended early");
}

/* Later contenders with the default number of threads must find the user's variable. */
static void
start_here(struct runner *runner, const struct benchmark *benchmark)
{
   const char *threads = getenv("LP_NUM_THREADS");
   char saved[16];

   snprintf(saved, sizeof(saved), "%s", threads ? threads : "");
   runner->worker = worker_start(benchmark, runner->contender);
   runner->has_picture = runner->worker.job->read;
   if (*saved)
      setenv("LP_NUM_THREADS", saved, true);
   else
      unsetenv("LP_NUM_THREADS");
}

static bool
runner_start(struct runner *runner, const struct benchmark *benchmark, const char *peer,
             struct error *error)
{
   const struct contender *contender = runner->contender;
   const char *program = contender->is_peer ? peer : "/proc/self/exe";
   struct worker_greeting greeting = {0};
   int sockets[2];

   if (!runner->libraries && !contender->isolate) {
      start_here(runner, benchmark);
      return true;
   }

   if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets))
      bench_die("cannot create a socket pair: %m");
   runner->process = fork();
   if (runner->process < 0)
      bench_die("cannot start a process: %m");

   if (!runner->process) {
      if (runner->libraries)
         setenv("LD_LIBRARY_PATH", runner->libraries, true);
      if (!contender->isolate || contender->isolate(&greeting.error)) {
         dup2(sockets[1], STDIN_FILENO);
         execl(program, "weft-bench", "--worker", benchmark->name, contender->name, NULL);
         error_set(&greeting.error, "cannot run %s: %m", program);
      }
      worker_send(sockets[1], &greeting, sizeof(greeting));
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
   if (runner->worker.job) {
      runner->worker.job->destroy(runner->worker.job);
   } else if (runner->process) {
      close(runner->socket);
      waitpid(runner->process, NULL, 0);
   }
   free(runner->picture);
}

static void
runner_ask(struct runner *runner, enum worker_request request, void *answer, size_t size_B)
{
   worker_send(runner->socket, &request, sizeof(request));
   receive(runner->socket, answer, size_B);
}

static void
runner_time(struct runner *runner, enum bench_measure measure, unsigned round)
{
   struct timing timing;

   if (runner->worker.job)
      timing = worker_time(&runner->worker);
   else
      runner_ask(runner, WORKER_TIMING, &timing, sizeof(timing));

   runner->cpu_ns[round] = timing.cpu_ns;
   runner->wall_ns[round] = timing.wall_ns;
   runner->values[round] = measure == BENCH_SERIAL_SHARE ? timing.caller_ns / timing.cpu_ns
                           : measure == BENCH_WALL_TIME  ? timing.wall_ns
                                                         : timing.cpu_ns;
}

static void
runner_read(struct runner *runner, const struct benchmark *benchmark, const char *folder)
{
   char path[PATH_MAX];

   if (!runner->has_picture)
      return;

   runner->picture = bench_alloc(BENCH_PICTURE_B);
   if (runner->worker.job)
      runner->worker.job->read(runner->worker.job, runner->picture);
   else
      runner_ask(runner, WORKER_PICTURE, runner->picture, BENCH_PICTURE_B);
   if (!folder)
      return;

   const struct weft_image image = {runner->picture, BENCH_PICTURE_B / BENCH_SIZE_PX, BENCH_SIZE_PX,
                                    BENCH_SIZE_PX, DXGI_FORMAT_R8G8B8A8_UNORM};

   snprintf(path, sizeof(path), "%s/%s-%s.png", folder, benchmark->name, runner->name);
   if (!weft_save_image(&image, path))
      bench_die("%s", weft_last_error());
}

static double
picture_difference(const struct runner *a, const struct runner *b)
{
   uint64_t sum = 0;

   if (a == b || !a->picture || !b->picture)
      return NAN;
   for (size_t i = 0; i < BENCH_PICTURE_B; i++)
      sum += abs(a->picture[i] - b->picture[i]);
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
   static double sorted[RACE_MAX_ROUNDS];

   for (unsigned i = 0; i < count; i++)
      sorted[i] = divisors ? values[i] / divisors[i] : values[i];
   qsort(sorted, count, sizeof(*sorted), compare_doubles);
   return (struct quartiles){sorted[count / 4], sorted[count / 2], sorted[count - 1 - count / 4]};
}

/* Amdahl's law: on n cores, wall = serial + (CPU - serial) / n. */
static double
share_by_clocks(const struct runner *runner, unsigned rounds)
{
   cpu_set_t allowed;

   if (sched_getaffinity(0, sizeof(allowed), &allowed))
      return NAN;

   const double cores = fmin(CPU_COUNT(&allowed), runner->contender->threads);
   const double wall = quartiles_of(runner->wall_ns, runner->cpu_ns, rounds).low;

   return cores > 1 ? fmin((cores * wall - 1) / (cores - 1), 1) : NAN;
}

static unsigned
take_turns(struct runner *runners, const struct benchmark *benchmark,
           const struct race_options *options, const struct race_result *result)
{
   const unsigned count = result->count;
   const unsigned least = options->rounds ? options->rounds : MIN_ROUNDS;
   unsigned most = options->rounds ? options->rounds : RACE_MAX_ROUNDS, round = 0;

   if (benchmark->compiling_rounds && most > benchmark->compiling_rounds)
      most = benchmark->compiling_rounds;

   /* The first run compiles shaders and touches memory, and is overwritten. */
   for (unsigned i = 0; i < count; i++)
      runner_time(&runners[i], result->measure, 0);

   const double end_ns = worker_clock_ns(CLOCK_MONOTONIC) + options->seconds * 1e9;

   for (; round < most && (round < least || worker_clock_ns(CLOCK_MONOTONIC) < end_ns); round++) {
      /* Reversing the order evens out who inherits whose caches. */
      for (unsigned i = 0; i < count; i++)
         runner_time(&runners[round % 2 ? count - 1 - i : i], result->measure, round);
   }
   return round;
}

static void
summarise(const struct runner *runners, struct race_result *result)
{
   const struct runner *subject = &runners[result->subject];

   for (unsigned i = 0; i < result->count; i++) {
      const struct runner *runner = &runners[i];

      result->entries[i] = (struct race_entry){
         .name = runner->name,
         .value = quartiles_of(runner->values, NULL, result->rounds).median,
         .cpu_ns = quartiles_of(runner->cpu_ns, NULL, result->rounds).median,
         .ratio = quartiles_of(runner->values, subject->values, result->rounds),
         .cpu_ratio = quartiles_of(runner->cpu_ns, subject->cpu_ns, result->rounds),
         .share_by_clocks = share_by_clocks(runner, result->rounds),
         .difference = picture_difference(runner, subject),
      };
   }
}

/* Against another build, the subject races itself there, and the peer if it has one. */
static void
choose_runners(struct runner *runners, const struct benchmark *benchmark,
               const struct race_options *options, struct race_result *result)
{
   const struct contender *baseline = benchmark->contenders[0], *subject = benchmark->contenders[1];
   const struct contender *const twins[BENCH_MAX_CONTENDERS] = {
      subject, subject, baseline && baseline->is_peer ? baseline : NULL};

   for (unsigned i = 0; i < BENCH_MAX_CONTENDERS; i++) {
      const struct contender *contender = options->against ? twins[i] : benchmark->contenders[i];
      struct runner *runner = &runners[result->count];

      if (!contender || (contender->is_peer && !options->peer))
         continue;

      runner->contender = contender;
      runner->libraries = i == 0 ? options->against : NULL;
      runner->name = runner->libraries ? "other" : contender->name;
      if (options->only && strcmp(options->only, runner->name) != 0)
         continue;

      if (i == 1)
         result->subject = result->count;
      result->count++;
   }
}

bool
race_run(const struct benchmark *benchmark, const struct race_options *options,
         struct race_result *result, struct error *error)
{
   struct runner *runners = bench_alloc(BENCH_MAX_CONTENDERS * sizeof(*runners));
   bool available = true;

   *result = (struct race_result){.measure = benchmark->measure};
   if (result->measure != BENCH_SERIAL_SHARE && (options->wall_clock || options->cpu_time))
      result->measure = options->wall_clock ? BENCH_WALL_TIME : BENCH_CPU_TIME;

   choose_runners(runners, benchmark, options, result);
   if (!result->count)
      available = error_set(error, "it has no contender '%s'", options->only);
   for (unsigned i = 0; available && i < result->count; i++)
      available = runner_start(&runners[i], benchmark, options->peer, error);

   if (available) {
      result->rounds = take_turns(runners, benchmark, options, result);
      for (unsigned i = 0; i < result->count && (result->count > 1 || options->pictures); i++)
         runner_read(&runners[i], benchmark, options->pictures);
      summarise(runners, result);
   }

   for (unsigned i = 0; i < result->count; i++)
      runner_stop(&runners[i]);
   free(runners);
   return available;
}
