/* SPDX-License-Identifier: MIT */

/* The user's Wine, and the server that it runs for a prefix. */

#pragma once

#include <limits.h>
#include <sys/types.h>

#include "base/error.h"

struct wine {
   const char *command; /* WINE, or "wine" */
   char version[64];    /* fit for a file's name */
   bool old_wow64;      /* it runs 32-bit programs in 32-bit Linux processes */
};

/* Containers often name no locale, or one that they lack, and Wine then opens only ASCII paths. */
void wine_choose_locale(void);

/* Touches no prefix. */
bool wine_find(struct wine *wine, struct error *error);

/* Runs "COMMAND WORD..." in the prefix, with no display and no output, and checks its status. */
bool wine_run_tool(const char *prefix, const char *const *words, struct error *error);

/* Returns 0 if none is running. */
pid_t wine_server_find(const char *prefix);

/* The command of the Wine that the server belongs to, which no other can talk to. */
bool wine_server_command(pid_t server, char command[PATH_MAX], struct error *error);

/* Until the prefix's last program has ended, or a signal is caught. */
void wine_server_wait(const char *prefix);

/* Ends the prefix's programs, and returns once the server has saved the registry. */
void wine_server_stop(const char *prefix);
