/* SPDX-License-Identifier: MIT */

#include "command/wine/run.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/command.h"
#include "command/wine/home.h"
#include "command/wine/image.h"
#include "command/wine/overlay.h"
#include "command/wine/path.h"
#include "command/wine/process.h"
#include "command/wine/site.h"
#include "command/wine/xserver.h"

/* After a crash the debugger would wait for a click. The other writes to the user's menus. */
#define DEFAULT_OVERRIDES "winedbg.exe,winemenubuilder.exe="

/* Wine would wait for a window manager. Xvfb has a single mode, and a virtual desktop has many. */
static const char headless_settings[] = "\n[Software\\\\Wine\\\\X11 Driver]\n"
                                        "\"Managed\"=\"N\"\n"
                                        "\"UseXRandR\"=\"N\"\n"
                                        "\"UseXVidMode\"=\"N\"\n"
                                        "\n[Software\\\\Wine\\\\Explorer]\n"
                                        "\"Desktop\"=\"Default\"\n"
                                        "\n[Software\\\\Wine\\\\Explorer\\\\Desktops]\n"
                                        "\"Default\"=\"" XSERVER_SIZE "\"\n";

struct run {
   struct wine wine;
   struct prefix base;
   struct overlay overlay;

   /* The folder is "" if Wine is to find the program, as with "cmd" or a Windows path. */
   const char *program;
   char folder[PATH_MAX], name[NAME_MAX + 1];
   unsigned bits;
};

static bool
inspect_program(struct run *run, struct error *error)
{
   char copy[PATH_MAX];

   if (access(run->program, F_OK))
      return !strchr(run->program, '/') || strchr(run->program, ':') ||
             path_fail(run->program, error);

   snprintf(copy, sizeof(copy), "%s", run->program);
   snprintf(run->name, sizeof(run->name), "%s", basename(copy));
   if (!realpath(dirname(copy), run->folder))
      return path_fail(run->program, error);

   const struct image image = image_inspect(run->folder, run->name);

   run->bits = image.kind == IMAGE_PE ? image.bits : 0;
   return image.kind != IMAGE_PE || image.bits ||
          error_set(error, "%s is another processor's program", run->program);
}

/* A WINEPREFIX that Wine has yet to make holds nothing that the program could need. */
static bool
open_base(struct run *run, const char *home, const char *chosen, struct error *error)
{
   const char *usual = getenv("WINEPREFIX");

   if (!chosen && usual && *usual && path_exists(usual, PREFIX_SYSTEM32))
      chosen = usual;
   if (!(chosen ? prefix_open(&run->base, chosen, error)
                : home_open_prefix(home, &run->wine, &run->base, error)))
      return false;

   /* A new prefix has no registry on disk until its server ends. */
   if (!path_exists(run->base.path, "user.reg"))
      wine_server_wait(run->base.path);

   if (run->bits == 32 && run->base.system_count == 2 &&
       !path_exists(run->base.systems[1].path, "kernel32.dll"))
      return error_set(error,
                       "%s is a 32-bit program, and this Wine or its prefix has only 64 bits; "
                       "Debian's package for it is wine32:i386",
                       run->program);
   return true;
}

/* Of two entries for one DLL, the later counts. */
static bool
set_overrides(void)
{
   const char *users = getenv("WINEDLLOVERRIDES");
   size_t size_B;
   char *text;
   FILE *stream = open_memstream(&text, &size_B);

   if (!stream)
      return false;
   fprintf(stream, DEFAULT_OVERRIDES ";%s", users ? users : "");
   for (unsigned i = 0; i < PAYLOAD_LIBRARY_COUNT; i++)
      fprintf(stream, ";%s,*%s=n", payload_libraries[i], payload_libraries[i]);

   const bool done = fclose(stream) == 0 && setenv("WINEDLLOVERRIDES", text, true) == 0;

   free(text);
   return done;
}

static bool
set_variables(const struct run *run, struct error *error)
{
   return (set_overrides() && setenv("WINEPREFIX", run->overlay.path, true) == 0 &&
           unsetenv("WINEARCH") == 0 && setenv("WINEDEBUG", "-all,err+module", false) == 0) ||
          error_no_memory(error);
}

/* Wine passes over a PE file of the other width, but stops at a stub that it cannot load. */
static bool
is_blocked_by_stubs(const struct run *run)
{
   if (!run->bits || !site_is_installed(run->folder))
      return false;

   const struct image stub = image_inspect(run->folder, "dxgi.dll");

   return stub.kind == IMAGE_ELF &&
          (stub.bits != run->bits || (stub.bits == 32 && !run->wine.old_wow64));
}

/* Wine takes the name of its current folder from PWD. */
static bool
enter_drive(const struct run *run, struct error *error)
{
   char current[PATH_MAX], translated[PATH_MAX];

   if (!getcwd(current, sizeof(current)) ||
       !overlay_translate(&run->overlay, &run->base, current, translated))
      return true;
   return (chdir(translated) == 0 && setenv("PWD", translated, true) == 0) ||
          path_fail(translated, error);
}

/* Returns -1 if Wine cannot be started. */
static int
run_wine(const struct run *run, char *const *words, unsigned count, struct error *error)
{
   char view[PATH_MAX], moved[PATH_MAX];
   const bool blocked = is_blocked_by_stubs(run);
   const bool moves = blocked || overlay_translate(&run->overlay, &run->base, run->folder, view);

   if ((blocked && !overlay_hide_install(&run->overlay, run->folder, view, error)) ||
       (*run->folder && !path_join(moved, moves ? view : run->folder, run->name, error)) ||
       !enter_drive(run, error))
      return -1;

   const char **all = calloc(count + 2, sizeof(*all));

   if (!all) {
      error_no_memory(error);
      return -1;
   }
   all[0] = run->wine.command;
   all[1] = *run->folder ? moved : run->program;
   for (unsigned i = 1; i < count; i++)
      all[i + 1] = words[i];

   const pid_t pid =
      process_caught_signal() ? -1 : process_start(all, &(struct process_setup){0}, error);

   free(all);
   if (pid < 0)
      return -1;

   const int status = process_wait(pid);

   /* A launcher may end before the program that it started has drawn. */
   wine_server_wait(run->overlay.path);
   return status;
}

static void
explain_bypass(const struct run *run, struct error *error)
{
   for (unsigned i = 0; *run->folder && i < PAYLOAD_LIBRARY_COUNT; i++) {
      char name[32];

      snprintf(name, sizeof(name), "%s.dll", payload_libraries[i]);
      if (path_exists(run->folder, name) && !path_exists(run->folder, "weft-bridge")) {
         error_set(error, "no process of %s reached Weft; %s/%s is loaded in its place",
                   run->program, run->folder, name);
         return;
      }
   }
   error_set(error, "no process of %s reached Weft, which serves Direct3D 9, 10 and 11",
             run->program);
}

static int
run_in_overlay(const struct run *run, char *const *words, unsigned count, struct error *error)
{
   const char *display = getenv("DISPLAY");
   pid_t server = 0;

   if (!set_variables(run, error))
      return -1;
   if (!display || !*display) {
      if (!overlay_add_settings(&run->overlay, headless_settings, error))
         return -1;
      server = xserver_start(run->overlay.path, error);
      if (server < 0)
         return -1;
   }

   int status = run_wine(run, words, count, error);

   wine_server_stop(run->overlay.path);
   if (server)
      xserver_stop(server);

   if (status >= 0 && !overlay_was_reached(&run->overlay)) {
      explain_bypass(run, error);
      status = status ? status : COMMAND_ERROR;
   }
   return status;
}

int
run_program(char *const *words, unsigned count, const char *prefix, struct error *error)
{
   struct run run = {.program = words[0]};
   char home[PATH_MAX];
   int status = -1;

   /* Debian's Wine 10 crashes if this is set. The prefixes that get a server here are our own. */
   unsetenv("TMPDIR");
   process_catch_signals();
   if (inspect_program(&run, error) && wine_find(&run.wine, error) && home_find(home, error) &&
       open_base(&run, home, prefix, error) && overlay_open(&run.overlay, home, &run.base, error)) {
      status = run_in_overlay(&run, words, count, error);
      overlay_close(&run.overlay);
   }

   if (process_caught_signal() && (status <= 0 || error->message[0])) {
      *error = (struct error){0};
      return 128 + process_caught_signal();
   }
   return status < 0 ? COMMAND_ERROR : status;
}
