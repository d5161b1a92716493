/* SPDX-License-Identifier: MIT */

/* The driver's end of the bridge, on messages that a program has made up. */

#include "bridge/play.h"
#include "fuzz.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size_B)
{
   bridge_play(data, size_B);
   return 0;
}
