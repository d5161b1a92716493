/* SPDX-License-Identifier: MIT */

#include "trace_play.h"

#include <stdlib.h>
#include <sys/resource.h>

#include "trace/print.h"
#include "trace/reader.h"

/* Replay refuses resources beyond this, which would only take time to clear. */
#define MEMORY_B (32u << 20)

struct reader *
trace_open(const uint8_t *data, size_t size_B)
{
   FILE *input = size_B ? fmemopen((void *)data, size_B, "rb") : NULL;
   struct error error = {0};
   struct reader *reader = input ? reader_open_stream(input, &error) : NULL;

   if (input && !reader && !error.message[0])
      abort();
   return reader;
}

struct replay *
trace_create_replay(void)
{
   static const struct weft_options options = {.present = "none"};

   setrlimit(RLIMIT_RSS, &(struct rlimit){MEMORY_B, MEMORY_B});
   setenv("WEFT_TIMEOUT_MS", "200", false);
   return replay_create(&options, true);
}

void
trace_play(const uint8_t *data, size_t size_B)
{
   struct reader *reader = trace_open(data, size_B);

   if (!reader)
      return;

   struct replay *replay = trace_create_replay();
   FILE *nowhere = fopen("/dev/null", "w");
   struct replay_outcome outcome;
   struct error error = {0};
   struct call *call;
   bool good;

   if (!nowhere)
      abort();
   do {
      good = reader_next(reader, &call, &error) &&
             (!call || (print_call(nowhere, call, false, &error) &&
                        print_call_json(nowhere, call, false, &error) &&
                        replay_call(replay, call, &outcome, &error)));
   } while (good && call);
   if (!good && !error.message[0])
      abort();

   fclose(nowhere);
   replay_destroy(replay);
   reader_close(reader);
}
