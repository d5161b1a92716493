/* SPDX-License-Identifier: MIT */

/* Runs a program with the layer on, until the last of its processes that use Weft has ended. */

#include "command/check/sources.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "command/run/dxvk_environment.h"
#include "command/wine/path.h"
#include "command/wine/process.h"

#define POLL_MS 10

/* A launcher may end before its child has made a device, but an X server never makes one. */
#define ORPHAN_PATIENCE_MS 5000

/* Daemons, such as Wine's, have left our process group. */
static bool
has_orphans(void)
{
   pid_t pid;

   while ((pid = waitpid(0, NULL, WNOHANG)) > 0)
      continue;
   return pid == 0;
}

/* Returns with the folder locked, unless a signal has come. Each writer has a shared lock. */
static void
wait_for_writers(int folder)
{
   for (unsigned idle_ms = 0; !process_caught_signal(); usleep(1000 * POLL_MS)) {
      const bool is_awaited = has_orphans() && idle_ms < ORPHAN_PATIENCE_MS;

      if (flock(folder, LOCK_EX | LOCK_NB)) {
         if (errno != EWOULDBLOCK)
            return;
         idle_ms = 0;
      } else if (is_awaited) {
         flock(folder, LOCK_UN);
         idle_ms += POLL_MS;
      } else {
         return;
      }
   }
}

static pid_t
start(char *const *words, bool diverts_output, struct error *error)
{
   const struct process_setup setup = {.prints_to_error = diverts_output};

   if (!dxvk_environment_enter(words[0], error)) {
      error_prefix(error, "cannot load Weft's Direct3D");
      return -1;
   }
   prctl(PR_SET_CHILD_SUBREAPER, 1);
   return process_start((const char *const *)words, &setup, error);
}

static void
judge(struct report *report, int status)
{
   const char *name = report->subject;
   const char *unreached = report->devices || !list_is_empty(&report->groups)
                              ? NULL
                              : "never reached Weft: no process made a device with its Direct3D 9, "
                                "10 or 11. A Windows program needs the DLLs of 'weft wine'";

   report->status = process_caught_signal() ? 128 + process_caught_signal()
                    : WIFSIGNALED(status)   ? 128 + WTERMSIG(status)
                                            : WEXITSTATUS(status);
   if (process_caught_signal())
      error_set(&report->failure, "stopped by SIG%s", sigabbrev_np(process_caught_signal()));
   else if (WIFSIGNALED(status))
      error_set(&report->failure, "%s was ended by signal %d (%s)%s%s", name, WTERMSIG(status),
                strsignal(WTERMSIG(status)), unreached ? ", and " : "", unreached ?: "");
   else if (report->status)
      error_set(&report->failure, "%s ended with status %d%s%s", name, report->status,
                unreached ? ", and " : "", unreached ?: "");
   else if (unreached)
      error_set(&report->failure, "%s %s", name, unreached);
}

bool
program_check(struct report *report, char *const *words, const char *folder, bool diverts_output,
              struct error *error)
{
   const int fd = file_move_past_standard(open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC));

   if (fd < 0)
      return path_fail(folder, error);

   const pid_t pid = start(words, diverts_output, error);
   const int status = pid < 0 ? 0 : process_wait_among_orphans(pid);

   if (pid > 0)
      wait_for_writers(fd);

   const bool is_read = pid > 0 && logs_collect(report, folder, REPORT_NO_CALL, error);

   close(fd);
   if (is_read)
      judge(report, status);
   return is_read;
}
