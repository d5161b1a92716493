/* SPDX-License-Identifier: MIT */

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command/command.h"
#include "trace/format.h"

enum {
   OPTION_OUTPUT
};

static volatile pid_t child;

static void
pass_on(int signal)
{
   if (child > 0)
      kill(child, signal);
}

/* Finds out now, not after the program has run, and without touching an existing trace. */
static bool
check_writable(const char *path, struct error *error)
{
   int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);

   if (fd >= 0)
      unlink(path);
   else if (errno == EEXIST)
      fd = open(path, O_RDWR | O_CLOEXEC);
   if (fd < 0)
      return error_set(error, "%s: %s", path, strerror(errno));
   close(fd);
   return true;
}

/* The path is made absolute, since the program may change its directory. */
static bool
set_environment(const char *path, uint32_t run, struct error *error)
{
   char *directory = path[0] == '/' ? strdup("") : get_current_dir_name();
   char *absolute = NULL, run_text[16];

   snprintf(run_text, sizeof(run_text), "%u", run);

   bool set = directory &&
              asprintf(&absolute, "%s%s%s", directory, *directory ? "/" : "", path) >= 0 &&
              setenv("WEFT_TRACE", absolute, 1) == 0 && setenv("WEFT_TRACE_RUN", run_text, 1) == 0;

   if (!set)
      error_set(error, "%s", strerror(errno));
   free(directory);
   free(absolute);
   return set;
}

/* A Windows program's driver is a process of its own, which records the last calls after the
 * program has ended. It holds a shared lock on this file for as long as it lives.
 */
static int
create_lock(struct error *error)
{
   const int fd = memfd_create("weft-trace", MFD_CLOEXEC);
   char path[64];

   snprintf(path, sizeof(path), "/proc/%d/fd/%d", getpid(), fd);
   if (fd >= 0 && setenv("WEFT_TRACE_LOCK", path, 1) == 0)
      return fd;
   error_set(error, "%s", strerror(errno));
   return -1;
}

static bool
was_written(const char *path, uint32_t run)
{
   struct format_header header;
   struct stat status;

   if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
      return true;

   FILE *stream = fopen(path, "rb");
   bool written = stream && fread(&header, sizeof(header), 1, stream) && header.run == run;

   if (stream)
      fclose(stream);
   return written;
}

static int
run_trace(const struct arguments *arguments, struct error *error)
{
   const char *path = arguments->values[OPTION_OUTPUT];
   uint32_t run;
   pid_t pid;
   int status;

   if (!path)
      return command_status(error_set(error, "name the trace with -o FILE"));
   if (getrandom(&run, sizeof(run), 0) < 0)
      run = getpid();
   if (!check_writable(path, error) || !set_environment(path, run, error))
      return COMMAND_ERROR;

   const int lock = create_lock(error);

   if (lock < 0)
      return COMMAND_ERROR;

   /* An inherited SIG_IGN would discard the program's status. */
   signal(SIGCHLD, SIG_DFL);

   int failure =
      posix_spawnp(&pid, arguments->operands[0], NULL, NULL, arguments->operands, environ);

   if (failure)
      return command_status(error_set(error, "%s: %s", arguments->operands[0], strerror(failure)));

   /* The terminal sends its signals to the program too. */
   child = pid;
   signal(SIGINT, SIG_IGN);
   signal(SIGQUIT, SIG_IGN);
   signal(SIGTERM, pass_on);
   signal(SIGHUP, pass_on);
   if (waitpid(pid, &status, 0) < 0)
      return command_status(error_set(error, "%s: %s", arguments->operands[0], strerror(errno)));

   signal(SIGINT, SIG_DFL);
   signal(SIGTERM, SIG_DFL);
   signal(SIGHUP, SIG_DFL);
   flock(lock, LOCK_EX);

   if (!was_written(path, run))
      fprintf(stderr, "weft trace: no calls of %s were written to %s\n", arguments->operands[0],
              path);
   return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

const struct command command_trace = {
   .name = "trace",
   .usage = "-o FILE -- COMMAND [ARGUMENT...]",
   .summary = "record a program's Direct3D calls",
   .description =
      "Runs a program and records every call that it makes to the driver, with its data.\n"
      "If several of its processes use the driver, the later ones write FILE.2, FILE.3 and\n"
      "so on. The exit status is the program's.\n",
   .example = "trace -o bug.trace -- ./game --level 3",
   .options = {[OPTION_OUTPUT] = {"output", 'o', "FILE", "the trace to write"}},
   .min_operands = 1,
   .runs_program = true,
   .run = run_trace,
};
