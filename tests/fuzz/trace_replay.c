/* SPDX-License-Identifier: MIT */

/* Both readers, with replay behind them. Each input makes a device, which is slow. */

#include "fuzz.h"
#include "trace_play.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size_B)
{
   trace_play(data, size_B);
   return 0;
}
