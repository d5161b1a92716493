/* SPDX-License-Identifier: MIT */

#include "command/command.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"

/* What getopt_long() returns for a long option: its index, plus one of these. */
enum {
   CODE_OWN = 256,
   CODE_SAMPLER = CODE_OWN + COMMAND_MAX_OPTIONS,
};

/* With room for --help and the end of the table. */
#define MAX_LONG_OPTIONS (COMMAND_MAX_OPTIONS + SAMPLER_OPTION_COUNT + 2)

struct option_table {
   struct option longs[MAX_LONG_OPTIONS];
   char letters[2 * COMMAND_MAX_OPTIONS + 4];
};

static const char *
skip_spaces(const char *text)
{
   while (isspace((unsigned char)*text))
      text++;
   return text;
}

/* Returns what follows the number, or NULL. */
static const char *
scan_unsigned(const char *text, unsigned min, unsigned max, unsigned *value)
{
   char *end;

   text = skip_spaces(text);
   if (!isdigit((unsigned char)*text))
      return NULL;

   const unsigned long long number = strtoull(text, &end, 10);

   *value = number;
   return number >= min && number <= max ? skip_spaces(end) : NULL;
}

bool
command_parse_unsigned(const char *option, const char *text, unsigned min, unsigned max,
                       unsigned *value, struct error *error)
{
   const char *rest = text ? scan_unsigned(text, min, max, value) : "";

   return (rest && !*rest) || error_set(error, "--%s needs a whole number from %u to %u, not '%s'",
                                        option, min, max, text);
}

bool
command_parse_float(const char *option, const char *text, float min, float max, float *value,
                    struct error *error)
{
   char *end;

   if (!text)
      return true;
   *value = strtof(text, &end);
   return (end != text && !*skip_spaces(end) && *value >= min && *value <= max) ||
          error_set(error, "--%s needs a number from %g to %g, not '%s'", option, min, max, text);
}

bool
command_parse_pair(const char *option, const char *text, unsigned min, unsigned max,
                   unsigned pair[2], struct error *error)
{
   if (!text)
      return true;

   const char *rest = scan_unsigned(text, min, max, &pair[0]);

   rest =
      rest && *rest && strchr("xX,", *rest) ? scan_unsigned(rest + 1, min, max, &pair[1]) : NULL;
   return (rest && !*rest) ||
          error_set(error,
                    "--%s needs two whole numbers from %u to %u, joined by 'x' or ',', not '%s'",
                    option, min, max, text);
}

void
command_print_help(const struct command *command)
{
   printf("Usage: weft %s %s\n\n%s\nOptions:\n", command->name, command->usage,
          command->description);
   fputs(command->foreign_options ? command->foreign_options : "", stdout);
   for (unsigned i = 0; i < COMMAND_MAX_OPTIONS && command->options[i].name; i++) {
      const struct command_option *option = &command->options[i];
      const char letter[] = {'-', option->letter, ',', ' ', '\0'};
      char spelling[64];

      snprintf(spelling, sizeof(spelling), "%s--%s %s", option->letter ? letter : "", option->name,
               option->value ? option->value : "");
      printf("  %-19s  %s\n", spelling, option->help);
   }
   printf("  %-19s  %s\n", "-h, --help", "show this help");
   if (command->takes_sampler_options)
      printf("\nSampler options:\n%s", sampler_options_help);
   printf("\nExample:\n  weft %s\n", command->example);
}

static void
option_table_init(struct option_table *table, const struct command *command, bool runs_program)
{
   struct option *next = table->longs;

   *table = (struct option_table){0};

   /* The colon makes a missing value differ from an unknown option. */
   char *letter = stpcpy(table->letters, runs_program ? "+:h" : ":h");

   for (int i = 0; i < COMMAND_MAX_OPTIONS && command->options[i].name; i++) {
      const struct command_option *option = &command->options[i];

      const int need = option->optional_ending ? optional_argument
                       : option->value         ? required_argument
                                               : no_argument;

      *next++ = (struct option){option->name, need, NULL, CODE_OWN + i};
      if (option->letter)
         *letter++ = option->letter;
      if (option->letter && option->value)
         *letter++ = ':';
   }
   for (int i = 0; command->takes_sampler_options && i < SAMPLER_OPTION_COUNT; i++) {
      *next++ = (struct option){name_of(sampler_option_names, i), required_argument, NULL,
                                CODE_SAMPLER + i};
   }
   *next = (struct option){"help", no_argument, NULL, 'h'};
}

/* Explains the word that getopt_long() has just refused. */
static bool
refuse_option(const struct option_table *table, const char *word, struct error *error)
{
   if (optopt && optopt < CODE_OWN && optopt != 'h')
      return error_set(error, "unknown option '-%c'; see --help", optopt);

   char spellings[MAX_LONG_OPTIONS][32], typed[64];
   struct name names[MAX_LONG_OPTIONS] = {0};
   uint32_t index;

   snprintf(typed, sizeof(typed), "%.*s", (int)strcspn(word, "="), word);
   if (optopt)
      return error_set(error, "%s takes no value", typed);

   for (unsigned i = 0; table->longs[i].name; i++) {
      snprintf(spellings[i], sizeof(spellings[i]), "--%s", table->longs[i].name);
      names[i] = (struct name){spellings[i], i};
   }
   return name_parse(names, "option", typed, &index, error) &&
          error_set(error, "unknown option '%s'; did you mean '%s'?", typed, spellings[index]);
}

static bool
add_sampler_option(struct arguments *arguments, enum sampler_option option, const char *value,
                   struct error *error)
{
   const size_t used = strlen(arguments->sampler_text);
   const int room = sizeof(arguments->sampler_text) - used;

   if (!sampler_options_set(&arguments->sampler, option, value, error))
      return false;
   return snprintf(arguments->sampler_text + used, room, "%s%s=%s", used ? ";" : "",
                   name_of(sampler_option_names, option), value) < room ||
          error_set(error, "the sampler options are longer than %zu characters",
                    sizeof(arguments->sampler_text) - 1);
}

static unsigned
own_option_index(const struct command *command, int code)
{
   if (code >= CODE_OWN)
      return code - CODE_OWN;

   unsigned index = 0;

   while (command->options[index].letter != code)
      index++;
   return index;
}

static bool
has_ending(const char *word, const char *ending)
{
   return word && word[0] != '-' && strlen(word) >= strlen(ending) &&
          name_equal(word + strlen(word) - strlen(ending), ending);
}

/* For the option that getopt_long() has just found. */
static bool
add_own_option(const struct command *command, int code, char **argv, struct arguments *arguments,
               struct error *error)
{
   const unsigned index = own_option_index(command, code);
   const struct command_option *option = &command->options[index];
   const size_t used = strlen(arguments->repeated);
   const int room = sizeof(arguments->repeated) - used;

   if (!optarg && option->optional_ending && has_ending(argv[optind], option->optional_ending))
      optarg = argv[optind++];
   arguments->values[index] = option->repeats ? arguments->repeated : optarg ? optarg : "";
   return !option->repeats || snprintf(arguments->repeated + used, room, "%s,", optarg) < room ||
          error_set(error, "the values of --%s are longer than %zu characters", option->name,
                    sizeof(arguments->repeated) - 1);
}

bool
command_check_output(const char *output, const char *input, struct error *error)
{
   struct stat from, to;

   if (!stat(output, &to) && S_ISREG(to.st_mode) && !stat(input, &from) &&
       from.st_dev == to.st_dev && from.st_ino == to.st_ino)
      return error_set(error, "%s is the input itself; write to another file", output);
   return true;
}

/* Every command that writes a file takes it as -o. */
static bool
check_output(const struct command *command, const struct arguments *arguments, struct error *error)
{
   const char *output = NULL;

   for (unsigned i = 0; i < COMMAND_MAX_OPTIONS; i++) {
      if (command->options[i].letter == 'o')
         output = arguments->values[i];
   }
   for (char **input = arguments->operands; output && !arguments->runs_program && *input; input++) {
      if (!command_check_output(output, *input, error))
         return false;
   }
   return true;
}

bool
command_parse(const struct command *command, int argc, char **argv, struct arguments *arguments,
              bool *helped, struct error *error)
{
   struct option_table table;

   *arguments = (struct arguments){.runs_program = command->runs_program};
   if (command->running_action && argc > 1 && name_equal(argv[1], command->running_action)) {
      arguments->runs_program = true;
      argc--;
      argv++;
   }
   for (int i = 1; command->runs_after_dashes && i < argc; i++)
      arguments->runs_program |= !strcmp(argv[i], "--");
   option_table_init(&table, command, arguments->runs_program);
   *helped = false;

   if (command->foreign_options) {
      *arguments = (struct arguments){.operands = argv + 1, .operand_count = argc - 1};
      return true;
   }

   for (int code; (code = getopt_long(argc, argv, table.letters, table.longs, NULL)) != -1;) {
      if (code == 'h') {
         command_print_help(command);
         *helped = true;
         return true;
      }
      if (code == ':')
         return error_set(error, "%s needs a value", argv[optind - 1]);
      if (code == '?')
         return refuse_option(&table, argv[optind - 1], error);

      if (code < CODE_SAMPLER ? !add_own_option(command, code, argv, arguments, error)
                              : !add_sampler_option(arguments, code - CODE_SAMPLER, optarg, error))
         return false;
   }

   arguments->operands = argv + optind;
   arguments->operand_count = argc - optind;
   if (arguments->operand_count < command->min_operands)
      return error_set(error, "an argument is missing; usage: weft %s %s", command->name,
                       command->usage);
   if (arguments->operand_count > command->max_operands && !arguments->runs_program)
      return error_set(error, "unexpected argument '%s'; usage: weft %s %s",
                       arguments->operands[command->max_operands], command->name, command->usage);
   return check_output(command, arguments, error);
}

bool
command_write(const char *path, const void *data, size_t size_B, struct error *error)
{
   if (path && strcmp(path, "-") != 0)
      return file_write(path, data, size_B, error);

   /* main() reports a failure of standard output. */
   fwrite(data, 1, size_B, stdout);
   return true;
}

bool
command_pass_sampler_options(const char *text, struct error *error)
{
   const char *inherited = getenv("WEFT_SAMPLER");
   struct sampler_options options = {0};
   char *all;

   if (!inherited)
      inherited = "";
   if (asprintf(&all, "%s%s%s", inherited, *inherited && *text ? ";" : "", text) < 0)
      return error_no_memory(error);

   bool done = sampler_options_parse(&options, all, error) || error_prefix(error, "WEFT_SAMPLER");

   if (done && *all && setenv("WEFT_SAMPLER", all, true))
      done = error_no_memory(error);
   free(all);
   return done;
}
