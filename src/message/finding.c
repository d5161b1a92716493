/* SPDX-License-Identifier: MIT */

#include "message/finding.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/debug.h"
#include "base/standard_error.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

const char *const finding_severities[FINDING_SEVERITIES] = {"CORRUPTION", "ERROR", "WARNING",
                                                            "INFO", "MESSAGE"};

const char *const finding_categories[FINDING_CATEGORIES] = {
   "APPLICATION_DEFINED",   "MISCELLANEOUS",  "INITIALIZATION", "CLEANUP",
   "COMPILATION",           "STATE_CREATION", "STATE_SETTING",  "STATE_GETTING",
   "RESOURCE_MANIPULATION", "EXECUTION",      "SHADER",
};

bool
finding_layer_is_forced(void)
{
   return debug_enabled(DEBUG_FLAG_LAYER | DEBUG_FLAG_STRICT);
}

char *
finding_describe(const struct finding *finding)
{
   const char *call = finding->call, *object = finding->object;
   char *text;

   return asprintf(&text, "%s%s%s%s%s", call ? call : "", call ? ": " : "", object ? object : "",
                   object ? ": " : "", finding->text) < 0
             ? NULL
             : text;
}

static bool
is_suppressed(const char *name)
{
   const size_t length = strlen(name);

   for (const char *word = getenv(FINDING_SUPPRESS_VARIABLE); word && *word;
        word += strcspn(word, ",")) {
      word += *word == ',';
      if (!strncmp(word, name, length) && (!word[length] || word[length] == ','))
         return true;
   }
   return false;
}

void
finding_print(const struct finding *finding)
{
   if (is_suppressed(finding->name))
      return;

   const char *severity = finding_severities[finding->severity];
   char *description = finding_describe(finding), *line;

   if (asprintf(&line, "weft: %s: %s [%s %s #%d: %s]\n", severity,
                description ? description : finding->text, finding_categories[finding->category],
                severity, finding->number, finding->name) >= 0) {
      standard_error_print("%s", line);
#ifdef _WIN32
      OutputDebugStringA(line);
#endif
      free(line);
   }
   free(description);
}

void
finding_publish(const struct finding *finding)
{
   finding_print(finding);
   finding_log(finding);
}

/* FNV-1a. Mesa's hashes do not reach the DLLs. */
uint64_t
finding_hash(const struct finding *finding)
{
   const char *const parts[] = {finding->name, finding->call, finding->object, finding->text};
   uint64_t hash = 0xcbf29ce484222325;

   for (size_t i = 0; i < sizeof(parts) / sizeof(*parts); i++) {
      const char *c = parts[i] ? parts[i] : "";

      do
         hash = (hash ^ (unsigned char)*c) * 0x100000001b3;
      while (*c++);
   }
   return hash | 1;
}
