/* SPDX-License-Identifier: MIT */

/*
 * test_process MODULE PAINTER: fork, exit and resource limits. Each case is a process of its own,
 * which loads the painters, and ends with status 0 if all went well.
 */

#include <dlfcn.h>
#include <errno.h>
#include <ftw.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "robust/painter.h"

#define HANG_S  120
#define SKIPPED 77

#define REQUIRE(condition) require(condition, #condition, __LINE__)

static const char *module_path, *api;
static const struct painter *painter;
static void *module, *device;

static void
require(bool holds, const char *condition, int line)
{
   if (!holds) {
      fprintf(stderr, "# line %d: %s\n", line, condition);
      _exit(1);
   }
}

static void
load(void)
{
   module = dlopen(module_path, RTLD_NOW);
   painter = dlsym(module, api);
   REQUIRE(painter);
}

/* Every picture needs a shader that no cache holds. */
static bool
paint(void *opened)
{
   static atomic_uint serial;

   return painter->paint(opened, getpid() % 4096 * 1024 + serial++);
}

static void
open_and_paint(void)
{
   load();
   device = painter->open();
   REQUIRE(device && paint(device));
}

static void
close_device(void)
{
   REQUIRE(painter->close(device));
}

static void
paint_and_close(void)
{
   REQUIRE(paint(device));
   close_device();
}

static void
use_new_device(void)
{
   open_and_paint();
   close_device();
}

/* Returns the child's status. It ends through exit(), with all the handlers. */
static int
in_child(void (*work)(void))
{
   const pid_t child = fork();
   int status;

   if (!child) {
      alarm(HANG_S);
      work();
      exit(0);
   }
   REQUIRE(child > 0 && waitpid(child, &status, 0) == child);
   return status;
}

static void
a_child_can_release_use_or_replace_the_device(void)
{
   open_and_paint();
   REQUIRE(!in_child(close_device));
   REQUIRE(!in_child(paint_and_close));
   REQUIRE(!in_child(use_new_device));
   paint_and_close();
}

static atomic_bool stop;
static atomic_uint pictures;

static void *
keep_painting(void *unused)
{
   while (!stop) {
      void *own = painter->open();

      pictures += own && paint(own);
      if (own)
         painter->close(own);
   }
   return NULL;
}

/* What the other thread had allocated is lost in the child, which a leak checker would report. */
static void
use_both_devices(void)
{
   paint_and_close();
   use_new_device();
   _exit(0);
}

static void
fork_while_another_thread_draws(void)
{
   pthread_t thread;

   open_and_paint();
   REQUIRE(!pthread_create(&thread, NULL, keep_painting, NULL));
   for (int i = 0; i < 4; i++)
      REQUIRE(!in_child(use_both_devices));
   stop = true;
   REQUIRE(!pthread_join(thread, NULL) && pictures);
   close_device();
}

static void
exit_while_another_thread_draws(void)
{
   pthread_t thread;

   load();
   REQUIRE(!pthread_create(&thread, NULL, keep_painting, NULL));
   while (!pictures)
      usleep(20000);
}

static atomic_bool holds_workers, worker_compiles, worker_optimized;

/* Every compilation calls this. A worker's first is held up, for the host to act meanwhile. */
__attribute__((visibility("default"))) void *LLVMRunPasses(void *code, const char *passes,
                                                           void *machine, void *options);

void *
LLVMRunPasses(void *code, const char *passes, void *machine, void *options)
{
   __typeof__(LLVMRunPasses) *run_passes = dlsym(module, "LLVMRunPasses");
   const bool is_held =
      holds_workers && gettid() != getpid() && !atomic_exchange(&worker_compiles, true);

   if (is_held)
      usleep(200000);

   void *error = run_passes(code, passes, machine, options);

   if (is_held)
      worker_optimized = true;
   return error;
}

static void
have_a_worker_compile(void)
{
   unsetenv("WEFT_DEBUG");
   setenv("LP_NUM_THREADS", "2", true);
   open_and_paint();
   if (!painter->queue)
      _exit(SKIPPED);

   holds_workers = true;
   painter->queue(device, 1 << 22);
   while (!worker_compiles)
      usleep(1000);
}

static void
require_that_it_was_awaited(void)
{
   REQUIRE(worker_optimized);
}

static void
exit_while_a_worker_compiles(void)
{
   atexit(require_that_it_was_awaited);
   have_a_worker_compile();
}

static void
fork_while_a_worker_compiles(void)
{
   have_a_worker_compile();
   REQUIRE(!in_child(use_both_devices));
   require_that_it_was_awaited();
   paint_and_close();
}

/* The next picture's shader takes the place of the last reference. */
static void
delete_the_shader_that_a_worker_compiles(void)
{
   have_a_worker_compile();
   paint_and_close();
}

static void
release_the_device_while_a_worker_compiles(void)
{
   have_a_worker_compile();
   close_device();
   require_that_it_was_awaited();
}

/* C++ registers the destructor of a static object in the same way. */
static void
an_earlier_atexit_handler_can_draw(void)
{
   load();
   atexit(use_new_device);
   atexit(paint_and_close);
   open_and_paint();
}

static void
try_new_device(void)
{
   void *own = painter->open();

   if (own) {
      paint(own);
      REQUIRE(painter->close(own));
   }
}

static void
try_old_and_new_device(void)
{
   paint(device);
   close_device();
   try_new_device();
}

static void
a_handler_from_before_the_loading_survives(void)
{
   atexit(try_old_and_new_device);
   open_and_paint();
}

static void
set_limit(int resource, rlim_t value)
{
   struct rlimit limit;

   getrlimit(resource, &limit);
   limit.rlim_cur = value;
   REQUIRE(!setrlimit(resource, &limit));
}

static char folder[] = "/tmp/weft-test-XXXXXX";

static void
a_cold_cache_leaves_rand_and_errno_alone(void)
{
   load();
   srand(1); /* NOLINT: the sequence must repeat */

   const int first = rand(); /* NOLINT */

   srand(1); /* NOLINT */
   errno = EDOM;
   use_new_device();
   REQUIRE(errno == EDOM);
   REQUIRE(rand() == first); /* NOLINT */
}

static void
a_limit_on_file_size_only_stops_the_cache(void)
{
   open_and_paint();
   set_limit(RLIMIT_FSIZE, 0);
   paint_and_close();
   use_new_device();
}

static void
output_past_the_limit_on_file_size_is_an_error(void)
{
   char *display;

   REQUIRE(asprintf(&display, "png:%s/frame.png", folder) > 0);
   setenv("WEFT_PRESENT", display, true);
   free(display);
   open_and_paint();
   REQUIRE(painter->write_file(device));
   set_limit(RLIMIT_FSIZE, 16);
   REQUIRE(!painter->write_file(device));
   close_device();
}

static void
it_works_with_no_file_left(void)
{
   load();
   for (int count = 0; count < 8; count += 2) {
      set_limit(RLIMIT_NOFILE, count);
      use_new_device();
   }
   set_limit(RLIMIT_NOFILE, 64);
}

/* The real limit does not apply to root. */
static atomic_int threads_left = 1000000;

__attribute__((visibility("default"))) int
pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *),
               void *argument)
{
   __typeof__(pthread_create) *create = dlsym(RTLD_NEXT, "pthread_create");

   return threads_left-- > 0 ? create(thread, attributes, start, argument) : EAGAIN;
}

static void
it_works_with_few_threads_or_none(void)
{
   setenv("LP_NUM_THREADS", "2", true);
   for (int count = 0; count < 2; count++) {
      threads_left = count;
      REQUIRE(!in_child(use_new_device));
   }
}

static size_t room_B;

static void
leave_little_room(void)
{
   FILE *file = fopen("/proc/self/statm", "r");
   char line[256];

   REQUIRE(file && fgets(line, sizeof(line), file) && !fclose(file));
   set_limit(RLIMIT_AS, strtoul(line, NULL, 10) * getpagesize() + room_B);
}

static void
start_with_little_room(void)
{
   leave_little_room();
   try_new_device();
}

static void
go_on_with_little_room(void)
{
   leave_little_room();
   try_old_and_new_device();
}

static void
a_small_address_space_works_or_is_an_error(void)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
   _exit(SKIPPED);
#endif
   load();
   for (room_B = 1 << 20; room_B <= 256 << 20; room_B *= 2)
      REQUIRE(!in_child(start_with_little_room));

   open_and_paint();
   for (room_B = 1 << 20; room_B <= 16 << 20; room_B *= 4)
      REQUIRE(!in_child(go_on_with_little_room));

   room_B = 160 << 20;
   leave_little_room();
   paint_and_close();
   use_new_device();
}

static int
remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
   return remove(path);
}

static bool
run(const char *name, void (*work)(void), const char *reason_to_skip)
{
   strcpy(strrchr(folder, '-'), "-XXXXXX"); /* NOLINT: it replaces as many characters */
   REQUIRE(mkdtemp(folder));
   setenv("MESA_SHADER_CACHE_DIR", folder, true);

   const int status = in_child(work);
   const bool skipped = WIFEXITED(status) && WEXITSTATUS(status) == SKIPPED;

   nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
   if (WIFSIGNALED(status))
      printf("# %s\n", strsignal(WTERMSIG(status)));
   printf("%s - %s: %s%s%s\n", status && !skipped ? "not ok" : "ok", api, name,
          skipped ? " # SKIP " : "", skipped ? reason_to_skip : "");
   fflush(stdout);
   return !status || skipped;
}

#define RUN_UNLESS(work, reason) run(#work, work, reason)
#define RUN_IF_QUEUES(work)      run(#work, work, "this painter queues nothing")
#define RUN(work)                run(#work, work, "")

int
main(int argc, char **argv)
{
   bool passed = true;

   module_path = argv[1];
   api = argv[2];
#ifdef __SANITIZE_THREAD__
   puts("ok - all # SKIP ThreadSanitizer allows no thread in the child of a process that has some");
   return 0;
#endif
   passed &= RUN(a_child_can_release_use_or_replace_the_device);
   passed &= RUN(fork_while_another_thread_draws);
   passed &= RUN(exit_while_another_thread_draws);
   passed &= RUN_IF_QUEUES(exit_while_a_worker_compiles);
   passed &= RUN_IF_QUEUES(fork_while_a_worker_compiles);
   passed &= RUN_IF_QUEUES(delete_the_shader_that_a_worker_compiles);
   passed &= RUN_IF_QUEUES(release_the_device_while_a_worker_compiles);
   passed &= RUN(an_earlier_atexit_handler_can_draw);
   passed &= RUN(a_handler_from_before_the_loading_survives);
   passed &= RUN(a_cold_cache_leaves_rand_and_errno_alone);
   passed &= RUN(a_limit_on_file_size_only_stops_the_cache);
   passed &= RUN(it_works_with_no_file_left);
   passed &= RUN(it_works_with_few_threads_or_none);
   passed &= RUN_UNLESS(a_small_address_space_works_or_is_an_error,
                        "a sanitizer cannot run under that limit");
   passed &= RUN(output_past_the_limit_on_file_size_is_an_error);
   return !passed;
}
