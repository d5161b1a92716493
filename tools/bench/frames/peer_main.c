/* SPDX-License-Identifier: MIT */

/* The frames as a Winelib program, which Wine gives another Direct3D. */

#include "frame.h"

#include "../worker.h"

int
main(int argc, char **argv)
{
   if (argc != 4)
      bench_die("only weft-bench starts this program; see tools/bench/with-peer");

   frame.window = CreateWindowA("static", "", WS_POPUP, 0, 0, BENCH_SIZE_PX, BENCH_SIZE_PX, NULL,
                                NULL, NULL, NULL);
   return worker_serve(argv[2], argv[3]);
}
