/* SPDX-License-Identifier: MIT */

#include "command/wine/xserver.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "base/file.h"
#include "command/wine/path.h"
#include "command/wine/process.h"

#define COOKIE_B 16

/* Without one, any user of the machine could watch the program and type into it. */
static bool
write_authority(const char *path, struct error *error)
{
   /* Any family, address and display; then the protocol and the cookie, each after its length. */
   char entry[] = "\xff\xff\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10................";
   const size_t size_B = sizeof(entry) - 1;

   if (getrandom(entry + size_B - COOKIE_B, COOKIE_B, 0) != COOKIE_B)
      return path_fail("getrandom", error);
   return file_write(path, entry, size_B, error);
}

/* The server picks a free number, and writes it and a newline once it is ready. */
static bool
read_display(int fd, char *display, size_t room_B)
{
   *display = ':';
   for (char *c = display + 1; c < display + room_B && read(fd, c, 1) == 1; c++) {
      if (*c == '\n') {
         *c = '\0';
         return true;
      }
   }
   return false;
}

static pid_t
start(const char *authority, int log, char *display, size_t room_B, struct error *error)
{
   static const char screen[] = XSERVER_SIZE "x24";
   char fd_text[16];
   int ends[2];

   if (pipe2(ends, O_CLOEXEC)) {
      path_fail("Xvfb", error);
      return -1;
   }
   snprintf(fd_text, sizeof(fd_text), "%d", ends[1]);

   const char *const words[] = {
      "Xvfb", "-displayfd", fd_text,   "-auth", authority, "-nolisten",
      "tcp",  "-noreset",   "-screen", "0",     screen,    NULL,
   };
   const pid_t server =
      process_start(words, &(struct process_setup){.output_fd = log, .kept_fd = ends[1]}, error);

   close(ends[1]);
   if (server < 0)
      error_prefix(error, "install Xvfb or set DISPLAY");
   else if (!read_display(ends[0], display, room_B))
      *display = '\0';
   close(ends[0]);
   return server;
}

pid_t
xserver_start(const char *folder, struct error *error)
{
   char authority[PATH_MAX], display[16], output[256];

   if (!path_join(authority, folder, "Xauthority", error) || !write_authority(authority, error))
      return -1;

   const int log = process_log_create(error);

   if (log < 0)
      return -1;

   const pid_t server = start(authority, log, display, sizeof(display), error);

   process_log_finish(log, output, sizeof(output));
   if (server < 0)
      return -1;

   for (char *c = output; (c = strchr(c, '\n'));)
      *c = ' ';
   if (!*display)
      error_set(error, "Xvfb did not start: %s", output);
   else if (setenv("DISPLAY", display, true) || setenv("XAUTHORITY", authority, true))
      error_no_memory(error);
   else
      return server;
   xserver_stop(server);
   return -1;
}

void
xserver_stop(pid_t server)
{
   kill(server, SIGTERM);
   process_wait(server);
}
