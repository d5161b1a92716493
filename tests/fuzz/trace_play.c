/* SPDX-License-Identifier: MIT */

#include "trace_play.h"

#include <stdlib.h>
#include <sys/resource.h>

#include "trace/print.h"
#include "trace/reader.h"

/* Replay refuses resources beyond this, which would only take time to clear. */
#define MEMORY_B (32u << 20)

void
trace_play(const uint8_t *data, size_t size_B, trace_hook *hook, void *user)
{
   static const struct weft_options options = {.present = "none"};
   FILE *input = size_B ? fmemopen((void *)data, size_B, "rb") : NULL;

   if (!input)
      return;

   setrlimit(RLIMIT_RSS, &(struct rlimit){MEMORY_B, MEMORY_B});

   struct error error = {0};
   struct reader *reader = reader_open_stream(input, &error);
   struct replay *replay = replay_create(&options, true);
   FILE *nowhere = fopen("/dev/null", "w");
   struct replay_outcome outcome;
   struct call *call = NULL;
   bool good = reader;

   while (good && (good = reader_next(reader, &call, &error)) && call) {
      if (hook) {
         /* What the hook has done may well make the call fail. */
         hook(replay, call, user);
         replay_call(replay, call, &outcome, &error);
      } else {
         good = print_call(nowhere, call, false, &error) &&
                print_call_json(nowhere, call, false, &error) &&
                replay_call(replay, call, &outcome, &error);
      }
   }
   if (!good && !error.message[0])
      abort();

   fclose(nowhere);
   replay_destroy(replay);
   reader_close(reader);
}
