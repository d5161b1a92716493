/* SPDX-License-Identifier: MIT */

#include <errno.h>
#include <string.h>

#include "command/command.h"

/* In the order of the help. */
static const struct command *const commands[] = {
   &command_demo,    &command_render, &command_explain, &command_info,
   &command_compile, &command_asm,    &command_disasm,  &command_run,
   &command_trace,   &command_replay, &command_accept,  &command_dump,
   &command_inspect, &command_trim,   &command_diff,    &command_wine,
#ifdef WEFT_WITH_RUNTIME
   &command_check,
#endif
};

#define COMMAND_COUNT (sizeof(commands) / sizeof(*commands))

static void
print_help(void)
{
   puts("Usage: weft COMMAND [ARGUMENT...]\n"
        "\n"
        "Weft is a Direct3D driver that needs no GPU and no window.\n"
        "\n"
        "Commands:");
   for (unsigned i = 0; i < COMMAND_COUNT; i++)
      printf("  %-8s  %s\n", commands[i]->name, commands[i]->summary);
   puts(
      "\n"
      "'weft COMMAND --help' describes one, and 'weft --version' prints the version.\n"
      "The exit status is 0 for success, 1 if a comparison or a check fails, and 2 for an error.\n"
      "\n"
      "Example:\n"
      "  weft render brick.png --filter anisotropic -o out.png");
}

static const struct command *
find_command(const char *text, struct error *error)
{
   struct name names[COMMAND_COUNT + 3] = {
      [COMMAND_COUNT] = {"--help"},
      [COMMAND_COUNT + 1] = {"--version"},
   };
   uint32_t index;

   for (unsigned i = 0; i < COMMAND_COUNT; i++)
      names[i] = (struct name){commands[i]->name, i};
   return name_parse(names, "command", text, &index, error) ? commands[index] : NULL;
}

/* Sets the command once it is known, for the error line. */
static int
dispatch(int argc, char **argv, const struct command **command, struct error *error)
{
   if (argc < 2)
      return command_status(error_set(error, "a command is missing; 'weft --help' lists them"));

   if (name_equal(argv[1], "--version") || name_equal(argv[1], "version")) {
      puts("weft " WEFT_VERSION);
      return COMMAND_SUCCESS;
   }

   const bool help =
      name_equal(argv[1], "--help") || name_equal(argv[1], "-h") || name_equal(argv[1], "help");

   if (help && (argc == 2 || argv[2][0] == '-')) {
      print_help();
      return COMMAND_SUCCESS;
   }

   *command = find_command(argv[help ? 2 : 1], error);
   if (!*command)
      return COMMAND_ERROR;
   if (help) {
      command_print_help(*command);
      return COMMAND_SUCCESS;
   }

   struct arguments arguments;
   bool helped;

   if (!command_parse(*command, argc - 1, argv + 1, &arguments, &helped, error))
      return COMMAND_ERROR;
   return helped ? COMMAND_SUCCESS : (*command)->run(&arguments, error);
}

int
main(int argc, char **argv)
{
   const struct command *command = NULL;
   struct error error = {0};
   int status = dispatch(argc, argv, &command, &error);

   if ((fflush(stdout) || ferror(stdout)) && status != COMMAND_ERROR)
      status = command_status(error_set(&error, "cannot write the output: %s", strerror(errno)));

   if (status != COMMAND_SUCCESS && error.message[0])
      fprintf(stderr, "weft%s%s: %s\n", command ? " " : "", command ? command->name : "",
              error.message);
   return status;
}
