/* SPDX-License-Identifier: MIT */

#include "command/wine/process.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "command/wine/path.h"

static volatile sig_atomic_t caught, awaited;

/* Returns only if it fails. */
static void
become(const char *const *words, const struct process_setup *setup, pid_t parent)
{
   if (prctl(PR_SET_PDEATHSIG, SIGTERM) || getppid() != parent)
      return;

   for (const char *const *variable = setup->variables; *variable; variable++) {
      if (strchr(*variable, '=') ? putenv((char *)*variable) : unsetenv(*variable))
         return;
   }
   if (setup->output_fd &&
       (dup2(setup->output_fd, STDOUT_FILENO) < 0 || dup2(setup->output_fd, STDERR_FILENO) < 0 ||
        !freopen("/dev/null", "r", stdin)))
      return;
   if (setup->prints_to_error && dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
      return;
   if (!setup->kept_fd || fcntl(setup->kept_fd, F_SETFD, 0) == 0)
      execvp(words[0], (char *const *)words);
}

pid_t
process_start(const char *const *words, const struct process_setup *setup, struct error *error)
{
   const pid_t parent = getpid();
   int report[2], cause = 0;

   /* An inherited SIG_IGN would discard the status. */
   signal(SIGCHLD, SIG_DFL);
   if (pipe2(report, O_CLOEXEC)) {
      path_fail(words[0], error);
      return -1;
   }

   const pid_t pid = fork();

   if (pid == 0) {
      become(words, setup, parent);
      cause = errno;
      _exit(write(report[1], &cause, sizeof(cause)) < 0 ? 126 : 127);
   }
   if (pid < 0)
      cause = errno;
   close(report[1]);
   if (pid > 0 && TEMP_FAILURE_RETRY(read(report[0], &cause, sizeof(cause))) > 0)
      process_wait(pid);
   close(report[0]);

   if (!cause)
      return pid;
   error_set(error, "cannot start %s: %s", words[0], strerror(cause));
   return -1;
}

int
process_wait(pid_t pid)
{
   int status = 0;

   awaited = pid;
   TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
   awaited = 0;
   return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

int
process_wait_among_orphans(pid_t pid)
{
   int status = 0;
   pid_t ended;

   awaited = pid;
   if (caught)
      kill(pid, caught);
   do
      ended = TEMP_FAILURE_RETRY(wait(&status));
   while (ended > 0 && ended != pid);
   awaited = 0;
   return status;
}

int
process_log_create(struct error *error)
{
   const int fd = file_move_past_standard(memfd_create("weft-log", MFD_CLOEXEC));

   if (fd < 0)
      path_fail("memfd_create", error);
   return fd;
}

const char *
process_log_finish(int fd, char *text, size_t room_B)
{
   const off_t excess_B = lseek(fd, 0, SEEK_CUR) - (off_t)(room_B - 1);
   ssize_t size_B = pread(fd, text, room_B - 1, excess_B > 0 ? excess_B : 0);

   close(fd);
   while (size_B > 0 && isspace((unsigned char)text[size_B - 1]))
      size_B--;
   text[size_B > 0 ? size_B : 0] = '\0';

   const char *line_end = strrchr(text, '\n');

   return line_end ? line_end + 1 : text;
}

/* Wine's services inherit the output, and would hold a pipe open. */
bool
process_check(const char *const *words, const struct process_setup *setup, char *output,
              size_t room_B, struct error *error)
{
   struct process_setup logged = *setup;

   logged.output_fd = process_log_create(error);
   if (logged.output_fd < 0)
      return false;

   const pid_t pid = process_start(words, &logged, error);
   const int status = pid < 0 ? -1 : process_wait(pid);
   const char *last_line = process_log_finish(logged.output_fd, output, room_B);

   if (status > 0)
      error_set(error, "'%s %s' ended with status %d%s%s", words[0], words[1], status,
                *last_line ? ": " : "", last_line);
   return status == 0;
}

static void
pass_on(int number, siginfo_t *from, void *context)
{
   caught = number;

   /* The terminal sends its signals to the program too. */
   if (awaited && from->si_code != SI_KERNEL)
      kill(awaited, number);
}

void
process_catch_signals(void)
{
   static const int numbers[] = {SIGHUP, SIGINT, SIGTERM};
   const struct sigaction action = {.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO};

   for (unsigned i = 0; i < sizeof(numbers) / sizeof(*numbers); i++) {
      struct sigaction before;

      if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
         sigaction(numbers[i], &action, NULL);
   }
}

int
process_caught_signal(void)
{
   return caught;
}
