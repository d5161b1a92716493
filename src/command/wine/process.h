/* SPDX-License-Identifier: MIT */

/* Other programs, none of which outlives the command. */

#pragma once

#include <stddef.h>
#include <sys/types.h>

#include "base/error.h"

struct process_setup {
   const char *variables[8]; /* "NAME=VALUE" to set one, and "NAME" to unset it */
   int output_fd;            /* if not 0, it takes all the output, and there is no input */
   int kept_fd;              /* if not 0, it stays open */
   bool prints_to_error;     /* its standard output is our standard error */
};

/* Returns -1 if the program cannot be started. */
pid_t process_start(const char *const *words, const struct process_setup *setup,
                    struct error *error);

/* Returns the exit status as a shell gives it. */
int process_wait(pid_t pid);

/* For a subreaper, which also buries those that end meanwhile. Returns waitpid()'s status. */
int process_wait_among_orphans(pid_t pid);

/* Keeps the end of the output. Fails with its last line unless the exit status is 0. */
bool process_check(const char *const *words, const struct process_setup *setup, char *output,
                   size_t room_B, struct error *error);

/* A file with no name, to be an output_fd; or -1. */
int process_log_create(struct error *error);

/* Closes the log, and returns the last line of the text. */
const char *process_log_finish(int fd, char *text, size_t room_B);

/* From now on, a signal that would end the command goes to the process that it waits for. */
void process_catch_signals(void);

/* The last signal that was caught, or 0. */
int process_caught_signal(void);
