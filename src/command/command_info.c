/* SPDX-License-Identifier: MIT */

#include <string.h>

#include "command/caps.h"
#include "command/command.h"

#define VALUE_COLUMN 30
#define LINE_WIDTH   100

enum {
   OPTION_JSON,
};

static void
print_list(json_object *list)
{
   size_t column = VALUE_COLUMN;

   for (size_t i = 0; i < json_object_array_length(list); i++) {
      const char *word = json_object_get_string(json_object_array_get_idx(list, i));

      if (i && column + 1 + strlen(word) > LINE_WIDTH)
         column = printf("\n%*s", VALUE_COLUMN, "") - 1;
      else if (i)
         column += printf(" ");
      column += printf("%s", word);
   }
   puts(json_object_array_length(list) ? "" : "-");
}

/* The text is the JSON as an outline, so the two cannot disagree. */
static void
print_outline(json_object *object, int indent)
{
   json_object_iter member;

   json_object_object_foreachC(object, member)
   {
      if (json_object_is_type(member.val, json_type_object)) {
         printf("%*s%s\n", indent, "", member.key);
         print_outline(member.val, indent + 2);
         continue;
      }

      printf("%*s%-*s ", indent, "", VALUE_COLUMN - indent - 1, member.key);
      if (json_object_is_type(member.val, json_type_array))
         print_list(member.val);
      else
         puts(json_object_get_string(member.val));
   }
}

static int
run_info(const struct arguments *arguments, struct error *error)
{
   json_object *caps = caps_gather(error);
   bool done = caps;

   if (done && arguments->values[OPTION_JSON]) {
      const char *text = json_object_to_json_string_ext(
         caps, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE);

      done = text || error_no_memory(error);
      if (text)
         puts(text);
   } else if (done) {
      print_outline(caps, 0);
   }
   json_object_put(caps);
   return command_status(done);
}

const struct command command_info = {
   .name = "info",
   .usage = "[--json]",
   .summary = "print versions, the CPU path, formats and filter caps",
   .description =
      "Prints the versions of Weft, Mesa and LLVM, the instructions that the JIT uses on\n"
      "this CPU, and the filters and formats that each driver offers.\n",
   .example = "info --json",
   .options = {[OPTION_JSON] = {"json", 0, NULL, "print JSON"}},
   .run = run_info,
};
