/* SPDX-License-Identifier: MIT */

#include "bench.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

const struct benchmark *bench_all[BENCH_MAX_BENCHMARKS];
unsigned bench_count;

void
bench_die(const char *format, ...)
{
   va_list arguments;

   va_start(arguments, format);
   fputs("weft-bench: ", stderr);
   vfprintf(stderr, format, arguments);
   fputc('\n', stderr);
   va_end(arguments);
   exit(2);
}

void *
bench_alloc(size_t size_B)
{
   void *memory = calloc(1, size_B);

   if (!memory)
      bench_die("out of memory");
   return memory;
}

bool
bench_isolate(struct error *error)
{
   return true;
}

void
bench_register(const struct benchmark *suite, size_t count)
{
   if (bench_count + count > BENCH_MAX_BENCHMARKS)
      bench_die("more than %u benchmarks", BENCH_MAX_BENCHMARKS);
   for (size_t i = 0; i < count; i++)
      bench_all[bench_count++] = &suite[i];
}
