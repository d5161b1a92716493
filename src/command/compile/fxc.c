/* SPDX-License-Identifier: MIT */

#include "command/compile/fxc.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/name.h"

const char fxc_help[] =
   "  -T PROFILE           such as vs_5_0, ps_4_0_level_9_3 or ps_2_0\n"
   "  -E NAME              the entry point; the default is main\n"
   "  -D NAME[=TEXT]       define a macro, by default as 1\n"
   "  -I FOLDER            look for included files there too\n"
   "  -Fo FILE             write the bytecode; -o does the same\n"
   "  -Fc FILE             write a listing\n"
   "  -Fh FILE             write a C header\n"
   "  -Vn NAME             the header's array; the default is g_ and the entry point\n"
   "  -Fe FILE             write warnings and errors there too\n"
   "  -P FILE              only preprocess, into that file\n"
   "  -Zpr, -Zpc           pack matrices by rows, or by columns\n"
   "  -Gec                 take Direct3D 9's semantics in later models\n"
   "  -WX                  treat warnings as errors\n"
   "  -Vd                  do not check the bytecode\n"
   "  -Qstrip_reflect      leave out what D3DReflect reads\n";

enum action {
   /* These take a value. */
   SET_VALUE,
   ADD_MACRO,
   ADD_FOLDER,

   SET_FLAG,
   SET_CHILD_EFFECT,
   STRIP_REFLECTION,
   HELP,
   IGNORE,
};

/* clang-format off */
static const struct option {
   const char *name;
   enum action action;
   uint32_t what;
} options[] = {
   {"T", SET_VALUE, FXC_PROFILE}, {"E", SET_VALUE, FXC_ENTRY}, {"Vn", SET_VALUE, FXC_ARRAY_NAME},
   {"Fo", SET_VALUE, FXC_BYTECODE}, {"Fc", SET_VALUE, FXC_LISTING}, {"Fh", SET_VALUE, FXC_HEADER},
   {"Fe", SET_VALUE, FXC_MESSAGES}, {"Fd", SET_VALUE, FXC_DEBUG_INFO},
   {"P", SET_VALUE, FXC_PREPROCESSED}, {"o", SET_VALUE, FXC_BYTECODE},
   {"D", ADD_MACRO}, {"I", ADD_FOLDER},

   {"Zpr", SET_FLAG, HLSL_ROW_MAJOR}, {"Zpc", SET_FLAG, HLSL_COLUMN_MAJOR},
   {"Gec", SET_FLAG, HLSL_BACKWARDS_COMPATIBLE}, {"WX", SET_FLAG, HLSL_WARNINGS_ARE_ERRORS},
   {"Vd", SET_FLAG, HLSL_SKIP_VALIDATION},
   {"Gch", SET_CHILD_EFFECT}, {"Qstrip_reflect", STRIP_REFLECTION},
   {"?", HELP}, {"h", HELP}, {"help", HELP}, {"-help", HELP},

   /* vkd3d-shader has one way to optimize, and writes no debug information. */
   {"nologo", IGNORE}, {"Od", IGNORE}, {"Op", IGNORE}, {"O0", IGNORE}, {"O1", IGNORE},
   {"O2", IGNORE}, {"O3", IGNORE}, {"Zi", IGNORE}, {"Zss", IGNORE}, {"Zsb", IGNORE},
   {"Ges", IGNORE}, {"Gis", IGNORE}, {"Gfa", IGNORE}, {"Gfp", IGNORE}, {"Gpp", IGNORE},
   {"Gdp", IGNORE}, {"Qstrip_debug", IGNORE}, {"Qstrip_priv", IGNORE},
   {"Qstrip_rootsignature", IGNORE}, {"all_resources_bound", IGNORE}, {"res_may_alias", IGNORE},

   /* Listings have one form. */
   {"Ni", IGNORE}, {"No", IGNORE}, {"Lx", IGNORE},
   {NULL},
};
/* clang-format on */

/* "/tmp/a.hlsl" is a file, and "/Tps_4_0" or "/I/tmp" an option. */
static bool
is_option(const char *word)
{
   char top[PATH_MAX];

   if (word[0] != '/')
      return word[0] == '-' && word[1];
   snprintf(top, sizeof(top), "/%.*s", (int)strcspn(word + 1, "/"), word + 1);
   return access(top, F_OK) != 0;
}

/* Any letter case will do. But -debug or -input is a mistake, and no /D or /I with its value. */
static const struct option *
find_option(char *text, char **value)
{
   for (const struct option *option = options; option->name; option++) {
      if (!strcasecmp(text, option->name))
         return option;
   }
   for (const struct option *option = options; option->action <= ADD_FOLDER; option++) {
      const bool needs_capital = strchr("DIP", *option->name);

      if (*option->name != 'o' && !(needs_capital && *text != *option->name) &&
          !strncasecmp(text, option->name, strlen(option->name))) {
         *value = text + strlen(option->name);
         *value += **value == ':';
         return option;
      }
   }
   return NULL;
}

static bool
check_identifier(const char *word, const char *text, struct error *error)
{
   static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

   return (*text > '9' && !text[strspn(text, allowed)]) ||
          error_set(error, "%s needs a name, not '%s'", word, text);
}

static bool
add_macro(struct fxc *fxc, char *text, struct error *error)
{
   char *equals = strchr(text, '=');
   struct hlsl_macro *macro = fxc->macros;

   if (equals)
      *equals = '\0';
   while (macro->name && strcmp(macro->name, text) != 0)
      macro++;
   *macro = (struct hlsl_macro){text, equals ? equals + 1 : "1"};
   return check_identifier("/D", text, error);
}

static bool
apply(struct fxc *fxc, const struct option *option, char *value, struct error *error)
{
   const char **folder = fxc->folders;

   switch (option->action) {
   case SET_VALUE:
      fxc->values[option->what] = value;
      return option->what != FXC_ARRAY_NAME || check_identifier("/Vn", value, error);
   case ADD_MACRO:
      return add_macro(fxc, value, error);
   case ADD_FOLDER:
      while (*folder)
         folder++;
      *folder = value;
      break;
   case SET_FLAG:
      fxc->flags |= option->what;
      break;
   case SET_CHILD_EFFECT:
      fxc->child_effect = true;
      break;
   case STRIP_REFLECTION:
      fxc->strips_reflection = true;
      break;
   case HELP:
      fxc->wants_help = true;
      break;
   case IGNORE:
      break;
   }
   return true;
}

static bool
check(const struct fxc *fxc, struct error *error)
{
   const char *const *values = fxc->values;

   if (!fxc->input)
      return error_set(error, "the source file is missing; usage: weft compile FILE /T PROFILE");
   if (fxc->flags & HLSL_ROW_MAJOR && fxc->flags & HLSL_COLUMN_MAJOR)
      return error_set(error, "/Zpr and /Zpc exclude each other");
   if (!values[FXC_PREPROCESSED])
      return values[FXC_PROFILE] || error_set(error, "name the profile, as in /T ps_5_0");
   return !(values[FXC_BYTECODE] || values[FXC_LISTING] || values[FXC_HEADER]) ||
          error_set(error, "/P only preprocesses, so it excludes /Fo, /Fc and /Fh");
}

bool
fxc_parse(struct fxc *fxc, char **words, unsigned count, struct error *error)
{
   *fxc = (struct fxc){
      .macros = calloc(count + 1, sizeof(*fxc->macros)),
      .folders = calloc(count + 1, sizeof(*fxc->folders)),
   };
   if (!fxc->macros || !fxc->folders)
      return error_no_memory(error);

   for (bool has_options = true; *words && !fxc->wants_help; words++) {
      char *word = *words, *value = NULL;

      if (has_options && !strcmp(word, "--")) {
         has_options = false;
      } else if (has_options && is_option(word)) {
         const struct option *option = find_option(word + 1, &value);

         if (!option)
            return error_set(error, "unknown option%s '%s'; see --help",
                             *word == '/' ? " or file" : "", word);
         if (option->action <= ADD_FOLDER && !value)
            value = *++words;
         if (option->action <= ADD_FOLDER && !value)
            return error_set(error, "%s needs a value", word);
         if (!apply(fxc, option, value, error))
            return false;
      } else if (fxc->input) {
         return error_set(error, "give one source file, not both '%s' and '%s'", fxc->input, word);
      } else {
         fxc->input = word;
      }
   }
   return fxc->wants_help || check(fxc, error);
}

void
fxc_finish(struct fxc *fxc)
{
   free(fxc->macros);
   free(fxc->folders);
}
