/* SPDX-License-Identifier: MIT */

/*
 * A command is a struct command in a file of its own. To add one, declare it below, and list it in
 * main.c and its file in meson.build. Parsing, --help and the error line come from its description.
 */

#pragma once

#include "base/error.h"
#include "sampler/sampler_options.h"

#define COMMAND_MAX_OPTIONS 16

enum command_status {
   COMMAND_SUCCESS,
   COMMAND_DIFFERENT,
   COMMAND_ERROR,
};

struct command_option {
   const char *name;
   char letter;       /* or 0 */
   const char *value; /* such as "FILE", or NULL for a flag */
   const char *help;

   /* If not NULL, the value may be left out, and the next word is one only with this ending. */
   const char *optional_ending;
   bool repeats; /* its values are joined by commas. A command has one such option at most */
};

struct arguments {
   /* Indexed like the command's options: NULL if not given, and "" for a flag that was. */
   const char *values[COMMAND_MAX_OPTIONS];

   char repeated[16384];

   char **operands; /* ends with NULL */
   unsigned operand_count;
   bool runs_program; /* the operands are a program and its arguments */

   struct sampler_options sampler;
   char sampler_text[1024]; /* the same in WEFT_SAMPLER's form; empty if there are none */
};

struct command {
   const char *name;
   const char *usage;       /* what follows the name */
   const char *summary;     /* a line for the list of commands */
   const char *description; /* whole lines */
   const char *example;     /* what follows "weft " */

   struct command_option options[COMMAND_MAX_OPTIONS];
   bool takes_sampler_options;

   /* The help of options in another program's syntax. Every word is then left as an operand. */
   const char *foreign_options;

   unsigned min_operands, max_operands;
   bool runs_program;          /* then there is no maximum, and options end at the first operand */
   const char *running_action; /* or a first word that has that effect, and is no operand */
   bool runs_after_dashes;     /* or the word "--" has */

   /* Returns the exit status. A message left in the error is printed as "weft NAME: MESSAGE". */
   int (*run)(const struct arguments *arguments, struct error *error);
};

extern const struct command command_demo, command_render, command_explain, command_info;
extern const struct command command_compile, command_asm, command_disasm;
extern const struct command command_run, command_wine, command_check;
extern const struct command command_trace, command_replay, command_accept, command_dump,
   command_diff, command_inspect, command_trim;

static inline int
command_status(bool success)
{
   return success ? COMMAND_SUCCESS : COMMAND_ERROR;
}

/* The text is the value of --OPTION. These leave the result as it is if the text is NULL. */
bool command_parse_unsigned(const char *option, const char *text, unsigned min, unsigned max,
                            unsigned *value, struct error *error);
bool command_parse_float(const char *option, const char *text, float min, float max, float *value,
                         struct error *error);

/* Two numbers, as in "640x480" or "3,4". */
bool command_parse_pair(const char *option, const char *text, unsigned min, unsigned max,
                        unsigned pair[2], struct error *error);

/* To a file, or to standard output for NULL or "-". */
bool command_write(const char *path, const void *data, size_t size_B, struct error *error);

/* Refuses an output that would replace the input. */
bool command_check_output(const char *output, const char *input, struct error *error);

/* Puts sampler_text in WEFT_SAMPLER after the options already there, so that it wins over them. */
bool command_pass_sampler_options(const char *text, struct error *error);

/* Takes the words from the command's name on. Prints the help itself, and says so, for --help. */
bool command_parse(const struct command *command, int argc, char **argv,
                   struct arguments *arguments, bool *helped, struct error *error);

void command_print_help(const struct command *command);
