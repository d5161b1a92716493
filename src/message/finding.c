/* SPDX-License-Identifier: MIT */

#include "message/finding.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/debug.h"
#include "base/guest.h"
#include "base/standard_error.h"
#include "message/message.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

#define FOLDER_VARIABLE "WEFT_FINDINGS"

static const char *const severities[FINDING_SEVERITIES] = {"CORRUPTION", "ERROR", "WARNING", "INFO",
                                                           "MESSAGE"};

static const char *const categories[FINDING_CATEGORIES] = {
   "APPLICATION_DEFINED",   "MISCELLANEOUS",  "INITIALIZATION", "CLEANUP",
   "COMPILATION",           "STATE_CREATION", "STATE_SETTING",  "STATE_GETTING",
   "RESOURCE_MANIPULATION", "EXECUTION",      "SHADER",
};

static pthread_mutex_t log_lock = PTHREAD_MUTEX_INITIALIZER;
GUEST_FREE_IN_CHILD(log_lock, PTHREAD_MUTEX_INITIALIZER);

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

void
finding_print(const struct finding *finding)
{
   const char *severity = severities[finding->severity];
   char *description = finding_describe(finding), *line;

   if (asprintf(&line, "weft: %s: %s [%s %s #%d: %s]\n", severity,
                description ? description : finding->text, categories[finding->category], severity,
                finding->number, finding->name) >= 0) {
      standard_error_print("%s", line);
#ifdef _WIN32
      OutputDebugStringA(line);
#endif
      free(line);
   }
   free(description);
}

#ifdef _WIN32
/* The folder is a path of Linux's, whatever drives the prefix has. */
static FILE *
open_in_folder(const char *name)
{
   static wchar_t path[4096];

   _snwprintf(path, ARRAYSIZE(path) - 1, L"\\\\?\\unix%ls/%hs", _wgetenv(L"" FOLDER_VARIABLE),
              name);
   for (wchar_t *slash = path; (slash = wcschr(slash, L'/'));)
      *slash = L'\\';
   return _wfopen(path, L"ab");
}
#else
static FILE *
open_in_folder(const char *name)
{
   char *path;

   if (asprintf(&path, "%s/%s", getenv(FOLDER_VARIABLE), name) < 0)
      return NULL;

   FILE *file = fopen(path, "ae");

   free(path);
   return file;
}
#endif

/* Wine does not append atomically, so each writer has a file of its own. */
static FILE *
open_log(void)
{
   static long long first_ns;
   char name[64];

   if (!first_ns) {
      struct timespec now;

      clock_gettime(CLOCK_REALTIME, &now);
      first_ns = now.tv_sec * 1000000000ll + now.tv_nsec;
   }
   snprintf(name, sizeof(name), "%lld-%d.tsv", first_ns, (int)getpid());
   return open_in_folder(name);
}

/* The file is closed after each line, so that a crash loses nothing. */
static void
log_fields(const char *const *fields, size_t count)
{
   static bool has_failed;
   const char *folder = getenv(FOLDER_VARIABLE);

   if (!folder || !*folder)
      return;
   pthread_mutex_lock(&log_lock);

   FILE *file = open_log();

   for (size_t i = 0; file && i < count; i++) {
      for (const char *c = fields[i]; c && *c; c++)
         putc((unsigned char)*c < ' ' ? ' ' : *c, file);
      putc(i + 1 < count ? '\t' : '\n', file);
   }
   if ((!file || fclose(file)) && !has_failed) {
      has_failed = true;
      message_send(MESSAGE_BAD_VARIABLE, FOLDER_VARIABLE, "cannot write in %s: %s", folder,
                   strerror(errno));
   }
   pthread_mutex_unlock(&log_lock);
}

void
finding_log(const struct finding *finding)
{
   char number[16], count[24];
   const char *const fields[] = {
      "finding",
      severities[finding->severity],
      categories[finding->category],
      number,
      finding->name,
      finding->call,
      finding->object,
      finding->text,
      count,
   };

   snprintf(number, sizeof(number), "%d", finding->number);
   snprintf(count, sizeof(count), "%llu", finding->count ? finding->count : 1);
   log_fields(fields, sizeof(fields) / sizeof(*fields));
}

void
finding_publish(const struct finding *finding)
{
   finding_print(finding);
   finding_log(finding);
}

void
finding_log_device(const char *api)
{
   log_fields((const char *const[]){"device", api}, 2);
}
