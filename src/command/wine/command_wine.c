/* SPDX-License-Identifier: MIT */

#include "command/command.h"
#include "command/wine/beside.h"
#include "command/wine/prefix.h"
#include "command/wine/run.h"
#include "command/wine/wine.h"

enum {
   OPTION_PREFIX,
   OPTION_BITS,
};

enum action {
   ACTION_INSTALL,
   ACTION_REMOVE,
   ACTION_RUN,
};

static bool
change(const struct arguments *arguments, struct error *error)
{
   static const struct name actions[] = {
      {"install", ACTION_INSTALL}, {"remove", ACTION_REMOVE}, {"run", ACTION_RUN}, {0}};
   static const struct name widths[] = {{"32", 32}, {"64", 64}, {0}};
   const char *prefix = arguments->values[OPTION_PREFIX], *width = arguments->values[OPTION_BITS];
   const char *folder = arguments->operands[1];
   uint32_t action, bits = 0;

   if (!name_parse(actions, "action", arguments->operands[0], &action, error) ||
       (width && !name_parse(widths, "width", width, &bits, error)))
      return false;
   if (action == ACTION_RUN)
      return error_set(error, "'run' comes before its options");
   if (!prefix == !folder)
      return error_set(error, "name either a program's folder, or a prefix with --prefix");

   if (action == ACTION_INSTALL)
      return prefix ? prefix_install(prefix, error) : beside_install(folder, bits, error);
   return prefix ? prefix_remove(prefix, error) : beside_remove(folder, error);
}

static int
run(const struct arguments *arguments, struct error *error)
{
   const char *prefix = arguments->values[OPTION_PREFIX];

   if (arguments->values[OPTION_BITS] && (prefix || arguments->runs_program))
      return command_status(error_set(error, "--bits is for a folder; a prefix gets both widths"));
   wine_choose_locale();
   if (arguments->runs_program)
      return run_program(arguments->operands, arguments->operand_count, prefix, error);
   return command_status(change(arguments, error));
}

const struct command command_wine = {
   .name = "wine",
   .usage = "run PROGRAM [ARGUMENT...] | install|remove FOLDER|--prefix PREFIX",
   .summary = "run a Windows program on Weft, or put Weft's DLLs where Wine finds them",
   .description =
      "'run' runs a program of 32 or 64 bits under Wine, with Weft for Direct3D 9, 10 and 11.\n"
      "It needs no prefix and no display, and installs nothing in yours. The exit status is\n"
      "the program's, and the run fails if none of its processes reached Weft.\n"
      "\n"
      "After 'install', plain 'wine' uses Weft: for the programs in the folder, unless they\n"
      "load Direct3D from system32; or for all in the prefix. Run it again to update them.\n"
      "'remove' undoes it. Neither loses a file that you brought or changed.\n",
   .example = "wine run ~/games/demo/demo.exe",
   .options =
      {
         [OPTION_PREFIX] = {"prefix", 0, "PREFIX", "the Wine prefix to change, or to run over"},
         [OPTION_BITS] = {"bits", 0, "32|64", "the width for a folder (default: its programs')"},
      },
   .min_operands = 1,
   .max_operands = 2,
   .running_action = "run",
   .run = run,
};
