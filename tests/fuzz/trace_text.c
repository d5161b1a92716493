/* SPDX-License-Identifier: MIT */

/* The reader of text traces, with printing and replay behind it. */

#include "fuzz.h"
#include "trace_play.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size_B)
{
   trace_play(data, size_B);
   return 0;
}
