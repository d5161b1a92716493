/* SPDX-License-Identifier: MIT */

/*
 * slice FOLDER text|binary TRACE...
 *
 * Writes a trace for each call, with only those that create its objects. A change of so small a
 * seed costs little to try. A small trace is also kept whole.
 */

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "trace/format.h"
#include "trace/print.h"
#include "trace/revise.h"
#include "util/bitset.h"

#define MAX_CALLS   512
#define MAX_HANDLES 512
#define SMALL_B     3000

struct slicer {
   struct {
      char *text;
      BITSET_DECLARE(needs, MAX_CALLS);
   } calls[MAX_CALLS];
   unsigned creators[MAX_HANDLES];
};

static struct error error = {"cannot write a slice"};

static void
check(bool is_good)
{
   if (!is_good) {
      fprintf(stderr, "slice: %s\n", error.message);
      exit(2);
   }
}

static void
note_handles(struct slicer *slicer, unsigned call, const struct value *value)
{
   const bool is_handle = value->kind == VALUE_NUMBER && value->number < MAX_HANDLES &&
                          value->member->type->kind == SCHEMA_HANDLE;
   BITSET_WORD *needs = slicer->calls[call].needs;

   if (is_handle && value->member->flags & SCHEMA_CREATES) {
      slicer->creators[value->number] = call;
   } else if (is_handle) {
      for (unsigned i = 0; i < BITSET_WORDS(MAX_CALLS); i++)
         needs[i] |= slicer->calls[slicer->creators[value->number]].needs[i];
   }
   for (const struct value *child = value->child; child; child = child->next)
      note_handles(slicer, call, child);
}

static void
write_slice(const struct slicer *slicer, unsigned call, const char *path, bool is_text)
{
   FILE *text = is_text ? fopen(path, "wb") : tmpfile();

   check(text);
   fprintf(text, "%s %d\n", FORMAT_TEXT_MAGIC, FORMAT_VERSION);
   for (unsigned i = 0; i <= call; i++)
      fputs(BITSET_TEST(slicer->calls[call].needs, i) ? slicer->calls[i].text : "", text);
   if (is_text) {
      check(!fclose(text));
      return;
   }

   FILE *binary = fopen(path, "wb");
   struct reader *reader = reader_open_stream(text, &error);

   check(binary && reader && revise_to_binary(reader, binary, &error) && !fclose(binary));
   reader_close(reader);
}

int
main(int argc, char **argv)
{
   static struct slicer slicer;
   const bool is_text = argc > 2 && !strcmp(argv[2], "text");

   for (int file = 3; file < argc; file++) {
      struct reader *reader = reader_open(argv[file], &error);
      struct call *call;
      unsigned count = 0;
      char path[PATH_MAX];

      memset(&slicer, 0, sizeof(slicer));
      check(reader);
      for (; count < MAX_CALLS && reader_next(reader, &call, &error) && call; count++) {
         size_t size_B;
         FILE *stream = open_memstream(&slicer.calls[count].text, &size_B);

         check(stream && print_call(stream, call, true, &error) && !fclose(stream));
         BITSET_SET(slicer.calls[count].needs, count);
         note_handles(&slicer, count, &call->arguments);
         snprintf(path, sizeof(path), "%s/%d-%u.trace", argv[1], file, count);
         write_slice(&slicer, count, path, is_text);
      }
      if (count && reader->size_B <= SMALL_B) {
         BITSET_ONES(slicer.calls[count - 1].needs);
         write_slice(&slicer, count - 1, path, is_text);
      }
      while (count--)
         free(slicer.calls[count].text);
      reader_close(reader);
   }
   return 0;
}
