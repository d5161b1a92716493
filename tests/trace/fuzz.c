/* SPDX-License-Identifier: MIT */

/*
 * Fuzz targets for the two readers, with printing and replay behind them. An input that starts with
 * a record's number is wrapped in a sound chunk, so that changes get past the checksums and zstd;
 * any other is the file itself. With -DFUZZ_LIBFUZZER this links with libFuzzer. Otherwise:
 *
 *    fuzz records|file ROUNDS TRACE
 *
 * changes the trace at random, the same way each time.
 */

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zstd.h>

#include "common/file.h"
#include "trace/print.h"
#include "trace/reader.h"
#include "trace/replay.h"
#include "trace/writer.h"

#define MAX_SEED_B (1u << 20)

static unsigned long calls_replayed, inputs_refused;

/* Chunks of bytes for the records to refer to, at the offsets that they had in the seed. */
static const uint8_t *stored;
static size_t stored_B;

static FILE *
open_input(const uint8_t *data, size_t size_B)
{
   int fd = memfd_create("trace", MFD_CLOEXEC);

   if (size_B && data[0] == FORMAT_RECORD_NAME) {
      struct writer *writer = writer_create(fd, 0);

      if (stored_B && write(fd, stored, stored_B) < 0)
         abort();
      writer_chunk(writer, FORMAT_CHUNK_END, data, size_B);
      writer_destroy(writer);
   } else if (write(fd, data, size_B) < 0) {
      abort();
   }
   return fdopen(fd, "rb");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size_B);

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size_B)
{
   static const struct weft_options options = {.present = "none"};
   struct error error = {0};
   struct reader *reader = reader_open_stream(open_input(data, size_B), &error);
   struct replay *replay = replay_create(&options, true);
   FILE *nowhere = fopen("/dev/null", "w");
   struct replay_outcome outcome;
   struct call *call = NULL;
   bool good = reader;

   while (good && (good = reader_next(reader, &call, &error)) && call) {
      good = print_call(nowhere, call, false, &error) &&
             print_call_json(nowhere, call, false, &error) &&
             replay_call(replay, call, &outcome, &error);
      calls_replayed += good;
   }
   if (!good && !error.message[0])
      abort();

   inputs_refused += !good;
   fclose(nowhere);
   replay_destroy(replay);
   reader_close(reader);
   return 0;
}

#ifndef FUZZ_LIBFUZZER
/* Leaves every chunk of the file marked as bytes. */
static size_t
extract_records(uint8_t *file, size_t size_B, uint8_t *records)
{
   struct format_chunk chunk;
   size_t records_B = 0;

   for (size_t at = sizeof(struct format_header); at < size_B;
        at += sizeof(chunk) + chunk.stored_B) {
      memcpy(&chunk, file + at, sizeof(chunk));
      if (chunk.kind != FORMAT_CHUNK_BYTES)
         records_B += ZSTD_decompress(records + records_B, MAX_SEED_B - records_B,
                                      file + at + sizeof(chunk), chunk.stored_B);
      chunk.kind = FORMAT_CHUNK_BYTES;
      chunk.checksum = format_chunk_checksum(&chunk);
      memcpy(file + at, &chunk, sizeof(chunk));
   }
   stored = file + sizeof(struct format_header);
   stored_B = size_B - sizeof(struct format_header);
   return records_B;
}

/* Small numbers and digits keep more of an input readable than random bytes do. */
static void
mutate(uint8_t *data, size_t size_B, unsigned *seed)
{
   for (int changes = 1 + rand_r(seed) % 2; changes; changes--) {
      size_t at = rand_r(seed) % size_B;
      int random = rand_r(seed);

      switch (rand_r(seed) % 4) {
      case 0:
         data[at] = random;
         break;
      case 1:
         data[at] = data[random % size_B];
         break;
      case 2:
         data[at] += random % 3 - 1;
         break;
      default:
         while (at + 1 < size_B && (data[at] < '0' || data[at] > '9'))
            at++;
         data[at] = '0' + random % 10;
      }
   }
}

int
main(int argc, char **argv)
{
   static uint8_t records[MAX_SEED_B], input[MAX_SEED_B];
   struct error error;
   size_t size_B;
   uint8_t *file = argc == 4 ? file_read(argv[3], MAX_SEED_B, &size_B, &error) : NULL;

   if (!file)
      return 2;

   bool whole = !strcmp(argv[1], "file");

   if (!whole)
      size_B = extract_records(file, size_B, records);
   for (unsigned round = 0, rounds = strtoul(argv[2], NULL, 10); size_B && round < rounds;
        round++) {
      unsigned seed = round;

      memcpy(input, whole ? file : records, size_B);
      mutate(input, size_B, &seed);
      LLVMFuzzerTestOneInput(input, size_B);
   }
   printf("%lu %lu\n", calls_replayed, inputs_refused);
   free(file);
   return 0;
}
#endif
