/* SPDX-License-Identifier: MIT */

/* Weft as a guest in another's process: test_guest MODULE, a module that holds the painters. */

#include <dlfcn.h>
#include <fenv.h>
#include <glob.h>
#include <locale.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>
#include <unistd.h>

#include <cmocka.h>

#include "robust/painter.h"

static const char *module_path;

/* Loads Weft, draws through both APIs, and unloads it. The check runs after each step. */
static void
visit(void (*check)(void))
{
   static const char *const names[] = {"painter_d3d9", "painter_d3d11"};
   static uint32_t serial;
   void *module = dlopen(module_path, RTLD_NOW);

   assert_non_null(module);
   for (size_t i = 0; i < 2; i++) {
      const struct painter *painter = dlsym(module, names[i]);
      void *device = painter->open();

      assert_non_null(device);
      check();
      assert_true(painter->paint(device, ++serial));
      check();
      assert_true(painter->close(device));
   }
   assert_int_equal(dlclose(module), 0);
   check();
}

static size_t
count_files(const char *pattern)
{
   glob_t found;

   assert_int_equal(glob(pattern, GLOB_NOSORT, NULL, &found), 0);

   const size_t count = found.gl_pathc;

   globfree(&found);
   return count;
}

static void
check_nothing(void)
{
}

static void
loading_again_and_again_leaves_no_thread_or_file(void **state)
{
   /* A sanitizer starts a thread of its own along with the first. */
   visit(check_nothing);

   const size_t threads = count_files("/proc/self/task/*"), files = count_files("/proc/self/fd/*");

   for (int i = 0; i < 8; i++)
      visit(check_nothing);

   /* A thread that has been joined can still be listed for a moment. */
   for (int i = 0; i < 1000 && count_files("/proc/self/task/*") > threads; i++)
      thrd_sleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
   assert_in_range(count_files("/proc/self/task/*"), 1, threads);
   assert_int_equal(count_files("/proc/self/fd/*"), files);
}

static void *
visit_from_thread(void *unused)
{
   visit(check_nothing);
   return NULL;
}

/* The C library calls thread-local destructors then, wherever they point. */
static void
a_thread_that_drew_can_end_after_the_unloading(void **state)
{
   pthread_t thread;

   assert_int_equal(pthread_create(&thread, NULL, visit_from_thread, NULL), 0);
   assert_int_equal(pthread_join(thread, NULL), 0);
}

static struct sigaction handlers[NSIG];

static void
check_signals(void)
{
   sigset_t blocked;

   pthread_sigmask(SIG_BLOCK, NULL, &blocked);
   for (int number = 1; number < NSIG; number++) {
      struct sigaction now = {0};

      sigaction(number, NULL, &now);
      assert_ptr_equal(now.sa_handler, handlers[number].sa_handler);
      assert_int_not_equal(sigismember(&blocked, number), 1);
   }
}

static void
signals_stay_the_hosts(void **state)
{
   sigset_t none;

   sigemptyset(&none);
   pthread_sigmask(SIG_SETMASK, &none, NULL);
   for (int number = 1; number < NSIG; number++)
      sigaction(number, NULL, &handlers[number]);
   visit(check_signals);
}

/* Those that a fault raises in the thread itself cannot usefully be blocked. */
static void
check_thread_masks(void)
{
   static const int numbers[] = {SIGHUP, SIGINT, SIGTERM, SIGALRM, SIGCHLD, SIGUSR1, SIGPROF};
   glob_t found;

   assert_int_equal(glob("/proc/self/task/*/status", 0, NULL, &found), 0);
   for (size_t i = 0; i < found.gl_pathc; i++) {
      const bool ours =
         strtol(found.gl_pathv[i] + strlen("/proc/self/task/"), NULL, 10) != getpid();
      FILE *file = ours ? fopen(found.gl_pathv[i], "r") : NULL;
      bool ending = false;
      char line[256];

      while (file && fgets(line, sizeof(line), file)) {
         ending |= !strcmp(line, "Threads:\t0\n");
         if (ending || strncmp(line, "SigBlk:", 7) != 0)
            continue;
         for (size_t n = 0; n < sizeof(numbers) / sizeof(*numbers); n++)
            assert_true(strtoull(line + 7, NULL, 16) >> (numbers[n] - 1) & 1);
      }
      if (file)
         fclose(file);
   }
   globfree(&found);
}

static void
our_threads_take_none_of_the_hosts_signals(void **state)
{
   visit(check_thread_masks);
}

static char *variables[1024];

static void
check_locale_and_environment(void)
{
   assert_string_equal(setlocale(LC_ALL, NULL), "C.UTF-8");
   assert_ptr_equal(uselocale(NULL), LC_GLOBAL_LOCALE);
   for (size_t i = 0; !i || variables[i - 1]; i++)
      assert_ptr_equal(environ[i], variables[i]);
}

static void
the_locale_and_the_environment_stay(void **state)
{
   assert_non_null(setlocale(LC_ALL, "C.UTF-8"));
   for (size_t i = 0; environ[i] && i + 1 < sizeof(variables) / sizeof(*variables); i++)
      variables[i] = environ[i];
   visit(check_locale_and_environment);
}

static femode_t host_mode;

static void
check_mode(void)
{
   femode_t now = {0};

   fegetmode(&now);
#ifdef __x86_64__
   /* The low bits record which exceptions have occurred, and are no part of the mode. */
   now.__mxcsr = (now.__mxcsr & ~0x3fu) | (host_mode.__mxcsr & 0x3f);
#endif
   assert_memory_equal(&now, &host_mode, sizeof(now));
}

static void
the_floating_point_mode_is_restored(void **state)
{
   static const int roundings[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};

   for (size_t i = 0; i < 4; i++) {
      fesetround(roundings[i]);
      fegetmode(&host_mode);
      visit(check_mode);
   }
}

/* Delphi's and Free Pascal's programs run like this. */
static void
a_host_that_traps_floating_point_exceptions_gets_none(void **state)
{
   if (feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW) < 0) {
      print_message("# skipped: this CPU cannot trap them\n");
      skip();
   }
   fegetmode(&host_mode);
   visit(check_mode);
}

static int
restore_mode(void **state)
{
   return fesetenv(FE_DFL_ENV);
}

int
main(int argc, char **argv)
{
   /* Signals come first, since a library may install its handlers only once. */
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(signals_stay_the_hosts),
      cmocka_unit_test(our_threads_take_none_of_the_hosts_signals),
      cmocka_unit_test(the_locale_and_the_environment_stay),
      cmocka_unit_test(loading_again_and_again_leaves_no_thread_or_file),
      cmocka_unit_test(a_thread_that_drew_can_end_after_the_unloading),
      cmocka_unit_test_teardown(the_floating_point_mode_is_restored, restore_mode),
      cmocka_unit_test_teardown(a_host_that_traps_floating_point_exceptions_gets_none,
                                restore_mode),
   };

   module_path = argv[1];
   return cmocka_run_group_tests(tests, NULL, NULL);
}
