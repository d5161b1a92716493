/* SPDX-License-Identifier: MIT */

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/command.h"
#include "command/run/dxvk_environment.h"
#include "command/run/gl_environment.h"

static int
run(const struct arguments *arguments, struct error *error)
{
   const char *driver = getenv("GALLIUM_DRIVER");

   if (driver && *driver && strcmp(driver, "weft") != 0) {
      fprintf(stderr,
              "weft run: ignoring GALLIUM_DRIVER=%s; for stock llvmpipe, put "
              "'env GALLIUM_DRIVER=llvmpipe' before the program\n",
              driver);
   }
   if (!command_pass_sampler_options(arguments->sampler_text, error))
      return COMMAND_ERROR;
   if (!gl_environment_enter(error))
      return command_status(error_prefix(error, "cannot load Weft's GL"));
   if (!dxvk_environment_enter(arguments->operands[0], error))
      return command_status(error_prefix(error, "cannot load Weft's Direct3D"));

   /* The program takes over this process, and with it the exit status and every signal. */
   execvp(arguments->operands[0], arguments->operands);
   return command_status(
      error_set(error, "cannot run '%s': %s", arguments->operands[0], strerror(errno)));
}

const struct command command_run = {
   .name = "run",
   .usage = "[SAMPLER OPTION...] -- PROGRAM [ARGUMENT...]",
   .summary = "run an OpenGL or DXVK Native program on Weft",
   .description =
      "Runs an unmodified program for EGL, GLX or DXVK Native on Weft, and exits as it does.\n"
      "Sampler options override the program's own sampler states.\n",
   .example = "run --filter anisotropic --anisotropy 16 -- glmark2",
   .takes_sampler_options = true,
   .min_operands = 1,
   .runs_program = true,
   .run = run,
};
