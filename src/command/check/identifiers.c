/* SPDX-License-Identifier: MIT */

#include "command/check/identifiers.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/name.h"
#include "message/ids_strict.h"
#include "util/macros.h"

#define SEPARATORS ", \t\r\n"

#define CALL_FAILED_NAME "WEFT_TRACE_CALL_FAILED"

const struct finding identifiers_of_layer[] = {
#define ROW(name, number, category, severity) \
   {FINDING_##severity, FINDING_##category, number, #name},
   LAYER_MESSAGES(ROW)
#undef ROW
};

const struct finding identifier_call_failed = {FINDING_ERROR, FINDING_MISCELLANEOUS, 0,
                                               CALL_FAILED_NAME};

/* A list from Windows may have some that Weft never sends. */
static const struct name names[] = {
#define ROW(name, number, ...) {#name, number},
   LAYER_MESSAGES(ROW) LAYER_UNSENT_MESSAGES(ROW)
#undef ROW
#define ID(name, category, severity) {"D3D9_" #name},
#include "message/ids_d3d9.h"
#undef ID
#define ROW(name, severity) {"STRICT_" #name},
      STRICT_IDS(ROW)
#undef ROW
         {CALL_FAILED_NAME},
   {0},
};

static bool suppressed[ARRAY_SIZE(names)];

static bool
suppress_number(const char *word, struct error *error)
{
   const char *digits = word + (*word == '#');
   char *end;
   const unsigned long long number =
      strtoull(digits, &end, name_after_prefix(digits, "0x") ? 16 : 10);
   bool is_known = false;

   for (size_t i = 0; number && !*end && names[i].text; i++) {
      is_known |= names[i].value == number;
      suppressed[i] |= names[i].value == number;
   }
   return is_known || error_set(error, "no message has the number '%s'; give its identifier", word);
}

static bool
suppress_name(const char *word, struct error *error)
{
   static const char *const prefixes[] = {"D3D11_MESSAGE_ID_", "D3D10_MESSAGE_ID_", "DXGI_MSG_"};
   uint32_t unused;

   for (size_t i = 0; i < ARRAY_SIZE(prefixes); i++)
      word = name_after_prefix(word, prefixes[i]) ? word + strlen(prefixes[i]) : word;
   for (size_t i = 0; names[i].text; i++) {
      if (name_equal(names[i].text, word)) {
         suppressed[i] = true;
         return true;
      }
   }
   return name_parse(names, "identifier", word, &unused, error);
}

bool
identifiers_suppress(const char *list, struct error *error)
{
   char *copy = strdup(list ? list : ""), *rest = copy;
   bool is_valid = copy || error_no_memory(error);

   for (const char *word; is_valid && (word = strtok_r(rest, SEPARATORS, &rest));) {
      is_valid = *word == '#' || isdigit((unsigned char)*word) ? suppress_number(word, error)
                                                               : suppress_name(word, error);
   }
   free(copy);
   return is_valid;
}

bool
identifiers_is_suppressed(const char *name)
{
   for (size_t i = 0; names[i].text; i++) {
      if (suppressed[i] && !strcmp(names[i].text, name))
         return true;
   }
   return false;
}

bool
identifiers_silence(bool all, struct error *error)
{
   size_t size_B;
   char *text = NULL;
   FILE *stream = open_memstream(&text, &size_B);

   for (size_t i = 0; stream && names[i].text; i++) {
      if (all || suppressed[i])
         fprintf(stream, "%s,", names[i].text);
   }

   const bool is_set = stream && !fclose(stream) && !setenv(FINDING_SUPPRESS_VARIABLE, text, true);

   free(text);
   return is_set || error_no_memory(error);
}
