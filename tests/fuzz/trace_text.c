/* SPDX-License-Identifier: MIT */

/* The reader of text traces, with printing and the inspector behind it. */

#include "fuzz.h"
#include "trace_follow.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size_B)
{
   trace_follow(data, size_B);
   return 0;
}
