/* SPDX-License-Identifier: MIT */

/* weft-bridge: the process that runs the driver for one Windows program, which starts it. */

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/debug.h"
#include "bridge/driver/heap.h"
#include "bridge/driver/listener.h"
#include "message/finding.h"
#include "weft/kernel.h"

/* What is left when the program has gone is worth this long, unless it is observed. */
#define LAST_WORK_S 2

static struct bridge_greeting *
map_greeting(void)
{
   struct stat status;

   if (fstat(STDIN_FILENO, &status) || !S_ISREG(status.st_mode) ||
       status.st_size < (off_t)sizeof(struct bridge_greeting))
      return NULL;

   void *memory = mmap(NULL, sizeof(struct bridge_greeting), PROT_READ | PROT_WRITE, MAP_SHARED,
                       STDIN_FILENO, 0);

   return memory == MAP_FAILED ? NULL : memory;
}

/* Signals for the program's group pass us by, so that its last calls still reach the trace. */
static void
detach(void)
{
   struct rlimit files;
   sigset_t none;

   setsid();
   sigemptyset(&none);
   sigprocmask(SIG_SETMASK, &none, NULL);
   signal(SIGPIPE, SIG_IGN);
   signal(SIGXFSZ, SIG_IGN);
   signal(SIGALRM, SIG_DFL);
   closefrom(STDERR_FILENO + 1);

   /* Each shared resource takes some. */
   if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
      files.rlim_cur = files.rlim_max;
      setrlimit(RLIMIT_NOFILE, &files);
   }
}

static bool
is_set(const char *name)
{
   const char *value = getenv(name);

   return value && *value;
}

static bool
is_observed(void)
{
   return is_set("WEFT_TRACE") || debug_enabled(DEBUG_FLAG_STRICT);
}

/* "weft trace" and "weft check" wait for this lock, which ends with the process. */
static void
hold_trace_open(void)
{
   const int fd =
      is_set("WEFT_TRACE_LOCK") ? open(getenv("WEFT_TRACE_LOCK"), O_RDONLY | O_CLOEXEC) : -1;

   if (fd >= 0)
      flock(fd, LOCK_SH);
}

static struct listener *
start(struct bridge_greeting *greeting, struct error *error)
{
   static const struct weft_heap heap = {heap_allocate, heap_release};

   if (greeting->fingerprint != BRIDGE_FINGERPRINT) {
      error_set(error, "weft-bridge is of another build than the DLL; install Weft again");
      return NULL;
   }
   greeting->process = getpid();
   greeting->is_observed = is_observed();
   greeting->heap_fd = heap_init(error);
   if (greeting->heap_fd < 0)
      return NULL;

   weft_set_heap(&heap);
   return listener_create(greeting->channel_B, &greeting->control, error);
}

int
main(void)
{
   struct bridge_greeting *greeting = map_greeting();
   struct error error;

   if (!greeting) {
      fputs("weft-bridge runs the driver for Weft's DLLs, which start it by themselves\n", stderr);
      return 2;
   }
   detach();
   hold_trace_open();
   finding_hold_folder();

   struct listener *control = start(greeting, &error);

   if (!control)
      snprintf(greeting->error, sizeof(greeting->error), "%s", error.message);
   greeting->is_answered = true;
   if (!control)
      return 2;

   listener_run(control);
   if (!is_observed())
      alarm(LAST_WORK_S);
   listener_wait_for_all();
   return 0;
}
