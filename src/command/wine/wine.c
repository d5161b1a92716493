/* SPDX-License-Identifier: MIT */

#include "command/wine/wine.h"

#include <ctype.h>
#include <dirent.h>
#include <fcntl.h>
#include <langinfo.h>
#include <libgen.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command/wine/path.h"
#include "command/wine/process.h"

#define POLL_US       10000
#define STOP_PATIENCE (10 * 1000000 / POLL_US)

void
wine_choose_locale(void)
{
   const locale_t users = newlocale(LC_ALL_MASK, "", (locale_t)0);

   if (!users || !strcmp(nl_langinfo_l(CODESET, users), "ANSI_X3.4-1968"))
      setenv("LC_ALL", "C.UTF-8", true);
   if (users)
      freelocale(users);
}

/*
 * The command is often a script. With LD_SHOW_AUXV, the C library names the platform of each
 * program that it leads to, and the last is Wine's loader.
 */
bool
wine_find(struct wine *wine, struct error *error)
{
   const char *chosen = getenv("WINE");
   const struct process_setup setup = {{"LD_SHOW_AUXV=1", "WINEDEBUG=-all"}};
   char output[4096], *rest = output;

   *wine = (struct wine){chosen && *chosen ? chosen : "wine"};
   if (!process_check((const char *[]){wine->command, "--version", NULL}, &setup, output,
                      sizeof(output), error))
      return error_prefix(error, "Wine is needed, in PATH or named by WINE");

   for (const char *line; (line = strsep(&rest, "\n"));) {
      if (strstr(line, "AT_PLATFORM:") == line)
         wine->old_wow64 = strstr(line, "i686");
      else
         snprintf(wine->version, sizeof(wine->version), "%s", line);
   }
   for (char *c = wine->version; *c; c++)
      *c = isalnum((unsigned char)*c) || *c == '.' ? *c : '-';
   return true;
}

bool
wine_run_tool(const char *prefix, const char *const *words, struct error *error)
{
   char variable[PATH_MAX + 16], output[1024];

   /* Mono and Gecko would ask to be downloaded, and the menu builder writes to the user's home. */
   const struct process_setup setup = {{
      variable,
      "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=",
      "WINEDEBUG=-all",
      "WINEARCH",
      "DISPLAY",
      "WAYLAND_DISPLAY",
   }};

   snprintf(variable, sizeof(variable), "WINEPREFIX=%s", prefix);
   return process_check(words, &setup, output, sizeof(output), error);
}

/* Where its socket lies differs between distributions, but a server keeps its prefix open. */
static bool
serves(pid_t pid, const char *prefix)
{
   static const char server_name[] = "wineserver";
   char path[64], name[sizeof(server_name)];
   struct stat wanted, found;

   snprintf(path, sizeof(path), "/proc/%d/comm", (int)pid);

   FILE *stream = fopen(path, "re");
   const bool is_server = stream && fgets(name, sizeof(name), stream) && !strcmp(name, server_name);

   if (stream)
      fclose(stream);
   snprintf(path, sizeof(path), "/proc/%d/fd", (int)pid);

   DIR *files = is_server && stat(prefix, &wanted) == 0 ? opendir(path) : NULL;
   bool holds = false;

   if (!files)
      return false;
   for (const struct dirent *entry; !holds && (entry = readdir(files));) {
      holds = fstatat(dirfd(files), entry->d_name, &found, 0) == 0 &&
              found.st_dev == wanted.st_dev && found.st_ino == wanted.st_ino;
   }
   closedir(files);
   return holds;
}

pid_t
wine_server_find(const char *prefix)
{
   DIR *processes = opendir("/proc");
   pid_t server = 0;

   if (!processes)
      return 0;
   for (const struct dirent *entry; !server && (entry = readdir(processes));) {
      const pid_t pid = strtol(entry->d_name, NULL, 10);

      if (pid > 0 && serves(pid, prefix))
         server = pid;
   }
   closedir(processes);
   return server;
}

bool
wine_server_command(pid_t server, char command[PATH_MAX], struct error *error)
{
   char link[64], program[PATH_MAX];

   snprintf(link, sizeof(link), "/proc/%d/exe", (int)server);
   if (!realpath(link, program))
      return path_fail(link, error);

   const char *folder = dirname(program);

   return path_join(command, folder, path_exists(folder, "wine") ? "wine" : "wine64", error);
}

void
wine_server_wait(const char *prefix)
{
   const pid_t server = wine_server_find(prefix);

   while (server && !process_caught_signal() && serves(server, prefix))
      usleep(POLL_US);
}

/* As "wineserver --kill" does. */
void
wine_server_stop(const char *prefix)
{
   const pid_t server = wine_server_find(prefix);

   for (unsigned polls = 0; server && polls <= STOP_PATIENCE && serves(server, prefix); polls++) {
      if (polls == 0 || polls == STOP_PATIENCE)
         kill(server, polls ? SIGKILL : SIGINT);
      usleep(POLL_US);
   }
}
