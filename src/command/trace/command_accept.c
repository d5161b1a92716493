/* SPDX-License-Identifier: MIT */

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "base/debug.h"
#include "base/file.h"
#include "command/command.h"
#include "command/trace/folder.h"
#include "trace/replay.h"

static bool
add_revision(struct util_dynarray *revisions, struct revision revision, struct error *error)
{
   void *data =
      revision.data ? ralloc_memdup(revisions->mem_ctx, revision.data, revision.number) : NULL;
   struct revision *added =
      data || !revision.data ? util_dynarray_grow(revisions, struct revision, 1) : NULL;

   revision.data = data;
   if (added)
      *added = revision;
   return added || error_no_memory(error);
}

static bool
find_revisions(struct reader *reader, struct util_dynarray *revisions, struct error *error)
{
   static const struct weft_options options = {.present = "none"};
   struct replay *replay = replay_create(&options, true);
   bool played = replay || error_no_memory(error);
   struct replay_outcome outcome;

   for (struct call *call; played && (played = reader_next(reader, &call, error)) && call;) {
      played = replay_call(replay, call, &outcome, error) &&
               (!outcome.difference.message[0] || add_revision(revisions, outcome.today, error));
   }
   replay_destroy(replay);
   return played && (reader->calls || error_set(error, READER_EMPTY_MESSAGE));
}

static bool
replace_trace(const char *path, const struct revision *revisions, size_t count, struct error *error)
{
   struct reader *reader = reader_open(path, error);
   struct file_output output;
   bool replaced = reader && file_output_open(&output, path, error);

   if (replaced && revise_trace(reader, revisions, count, output.stream, error)) {
      replaced = file_output_commit(&output, error);
   } else if (replaced) {
      file_output_discard(&output);
      replaced = false;
   }
   reader_close(reader);
   return replaced;
}

/* The lock is the one that capture takes, so neither writes while the other does. */
static bool
accept_trace(const char *path, struct error *error)
{
   void *memory = ralloc_context(NULL);
   struct reader *reader = memory ? reader_open(path, error) : NULL;
   bool accepted = reader || (!memory && error_no_memory(error));
   struct util_dynarray revisions;

   util_dynarray_init(&revisions, memory);
   if (accepted && flock(fileno(reader->stream), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK)
      accepted = error_set(error, "it is still being captured");
   accepted = accepted && find_revisions(reader, &revisions, error);

   const size_t count = util_dynarray_num_elements(&revisions, struct revision);

   accepted = accepted && (!count || replace_trace(path, revisions.data, count, error));
   if (accepted)
      printf("%s: %zu read-backs changed\n", path, count);
   fflush(stdout);
   reader_close(reader);
   ralloc_free(memory);
   return accepted || error_prefix(error, "%s", path);
}

/* One trace that fails does not keep the others from their turn. */
static bool
accept_folder(const char *folder, struct error *error)
{
   void *memory = ralloc_context(NULL);
   struct util_dynarray paths;
   unsigned failures = 0;

   util_dynarray_init(&paths, memory);

   const bool found = memory ? folder_find_traces(folder, &paths, error) : error_no_memory(error);

   util_dynarray_foreach(&paths, char *, path) {
      struct error cause;

      if (found && !accept_trace(*path, &cause)) {
         fprintf(stderr, "weft accept: %s\n", cause.message);
         failures++;
      }
   }
   ralloc_free(memory);
   return found && (!failures || error_set(error, "%u traces were left as they were", failures));
}

static int
run_accept(const struct arguments *arguments, struct error *error)
{
   const char *path = arguments->operands[0], *sampler = getenv("WEFT_SAMPLER");
   struct stat status;

   if ((sampler && *sampler) || debug_enabled(DEBUG_FLAG_STOCK)) {
      return command_status(
         error_set(error, "WEFT_SAMPLER and WEFT_DEBUG=stock change the values; unset them"));
   }
   return command_status(stat(path, &status) == 0 && S_ISDIR(status.st_mode)
                            ? accept_folder(path, error)
                            : accept_trace(path, error));
}

const struct command command_accept = {
   .name = "accept",
   .usage = "TRACE|FOLDER",
   .summary = "write today's read-backs into a trace, or a folder of them",
   .description =
      "Replays a trace, binary or text, and replaces each captured read-back that differs by\n"
      "the value that it has now. All else stays, and the file is replaced whole or not at all.\n"
      "Given a folder, does so for each NAME.trace in it. Expected pictures are written by\n"
      "'weft replay FOLDER --update'.\n",
   .example = "accept traces",
   .min_operands = 1,
   .max_operands = 1,
   .run = run_accept,
};
