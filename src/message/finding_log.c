/* SPDX-License-Identifier: MIT */

/*
 * The files that "weft check" reads. Each writer has its own, since Wine does not append
 * atomically, and closes it after each change, so that a crash loses nothing. A line has fields
 * parted by tabs:
 *
 *    device   API
 *    finding  SEVERITY  CATEGORY  NUMBER  NAME  CALL  OBJECT  TEXT  COUNT
 */

#include "message/finding.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/guest.h"
#include "message/message.h"

#ifndef _WIN32
#include <fcntl.h>
#include <sys/file.h>

#include "base/file.h"
#endif

#define TALLIES 16384

/* A fixed width lets a count grow in place. */
#define COUNT_DIGITS 20

/* Of a line, or with no place of an identifier: then it counts that one's lines. */
struct tally {
   uint64_t hash;
   unsigned long long count;
   long place_B;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
GUEST_FREE_IN_CHILD(lock, PTHREAD_MUTEX_INITIALIZER);

static struct tally tallies[TALLIES];
static unsigned tally_count;
static long size_B;

static const char *
find_folder(void)
{
   const char *folder = getenv(FINDING_FOLDER_VARIABLE);

   return folder && *folder ? folder : NULL;
}

#ifdef _WIN32
/* The folder is a path of Linux's, whatever drives the prefix has. */
static FILE *
open_in_folder(const char *name)
{
   static wchar_t path[4096];

   _snwprintf(path, sizeof(path) / sizeof(*path) - 1, L"\\\\?\\unix%ls/%hs",
              _wgetenv(L"" FINDING_FOLDER_VARIABLE), name);
   for (wchar_t *slash = path; (slash = wcschr(slash, L'/'));)
      *slash = L'\\';

   FILE *file = _wfopen(path, L"r+bN");

   return file || errno != ENOENT ? file : _wfopen(path, L"wbN");
}
#else
/* The descriptor stays open, here and in forked children, and the lock ends with the last. */
static void
hold_folder(void)
{
   const int fd = file_move_past_standard(open(find_folder(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));

   if (fd >= 0)
      flock(fd, LOCK_SH);
}

void
finding_hold_folder(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;

   if (find_folder())
      pthread_once(&once, hold_folder);
}

static FILE *
open_in_folder(const char *name)
{
   char path[4096];

   finding_hold_folder();
   snprintf(path, sizeof(path), "%s/%s", find_folder(), name);

   FILE *file = fopen(path, "r+e");

   return file || errno != ENOENT ? file : fopen(path, "we");
}
#endif

/* Takes the lock, even if it fails. The position is the end. */
static FILE *
open_log(void)
{
   static long long first_ns;
   char name[64];

   pthread_mutex_lock(&lock);
   if (!first_ns) {
      struct timespec now;

      clock_gettime(CLOCK_REALTIME, &now);
      first_ns = now.tv_sec * 1000000000ll + now.tv_nsec;
   }
   snprintf(name, sizeof(name), "%lld-%d.tsv", first_ns, (int)getpid());

   FILE *file = open_in_folder(name);

   /* The tallies are of another file, such as the parent's. */
   if (file && (fseek(file, 0, SEEK_END) || ftell(file) != size_B)) {
      memset(tallies, 0, sizeof(tallies));
      tally_count = 0;
      size_B = ftell(file);
   }
   return file;
}

static void
close_log(FILE *file)
{
   static bool has_failed;

   if ((!file || fclose(file)) && !has_failed) {
      has_failed = true;
      message_send(MESSAGE_BAD_VARIABLE, FINDING_FOLDER_VARIABLE, "cannot write in %s: %s",
                   find_folder(), strerror(errno));
   }
   pthread_mutex_unlock(&lock);
}

static void
append(FILE *file, const char *const *fields, size_t count)
{
   for (size_t i = 0; i < count; i++) {
      for (const char *c = fields[i]; c && *c; c++)
         putc((unsigned char)*c < ' ' ? ' ' : *c, file);
      putc(i + 1 < count ? '\t' : '\n', file);
   }
   size_B = ftell(file);
}

/* Gives an empty one if there is none. */
static struct tally *
find_tally(uint64_t hash)
{
   unsigned i = (hash >> 32) % TALLIES;

   while (tallies[i].hash && tallies[i].hash != hash)
      i = (i + 1) % TALLIES;
   return &tallies[i];
}

static struct tally *
claim_tally(uint64_t hash)
{
   static struct tally spare;
   struct tally *tally = find_tally(hash);

   if (!tally->hash && tally_count == TALLIES - 1) {
      spare = (struct tally){0};
      return &spare;
   }
   tally_count += !tally->hash;
   tally->hash = hash;
   return tally;
}

static void
add(FILE *file, struct finding finding)
{
   /* Half of the tallies are kept for the identifiers that have not come yet. */
   if (!find_tally(finding_hash(&finding))->hash) {
      const uint64_t lines =
         claim_tally(finding_hash(&(struct finding){.name = finding.name}))->count++;

      if (lines >= (tally_count < TALLIES / 2 ? FINDING_MAX_PLACES : 1)) {
         finding.call = finding.object = NULL;
         finding.text = FINDING_OTHERS_TEXT;
      }
   }

   struct tally *tally = claim_tally(finding_hash(&finding));
   char number[16], count[COUNT_DIGITS + 1];
   const char *const fields[] = {
      "finding",
      finding_severities[finding.severity],
      finding_categories[finding.category],
      number,
      finding.name,
      finding.call,
      finding.object,
      finding.text,
      count,
   };

   tally->count += finding.count ? finding.count : 1;
   snprintf(count, sizeof(count), "%0*llu", COUNT_DIGITS, tally->count);
   if (!tally->place_B) {
      snprintf(number, sizeof(number), "%d", finding.number);
      append(file, fields, sizeof(fields) / sizeof(*fields));
      tally->place_B = size_B - COUNT_DIGITS - 1;
   } else if (!fseek(file, tally->place_B, SEEK_SET)) {
      fputs(count, file);
   }
}

void
finding_log(const struct finding *finding)
{
   if (!find_folder())
      return;

   FILE *file = open_log();

   if (file)
      add(file, *finding);
   close_log(file);
}

void
finding_log_device(const char *api)
{
   if (!find_folder())
      return;

   FILE *file = open_log();

   if (file)
      append(file, (const char *const[]){"device", api}, 2);
   close_log(file);
}
