/* SPDX-License-Identifier: MIT */

/*
 * soak SECONDS: several threads create and destroy devices, shaders, samplers and textures. Each
 * also keeps one device for the whole run, where a leak cannot hide behind the device's end.
 */

#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "robust/painter.h"

#define THREADS 4
#define ROUNDS  10

/* Caches fill during these. */
#define WARM_ROUNDS 4

/* The allocator's own unevenness. Each frame's shader alone takes over a megabyte to compile. */
#define SLACK_MiB 8

/* Blocks in use are counted exactly. Only the cache of sampler states may still be filling. */
#define HEAP_SLACK_MiB 2

struct worker {
   pthread_t thread;
   const struct painter *painter;
   void *device;
   time_t until;
};

static atomic_uint frames, devices, faults;

static void *
work(void *argument)
{
   const struct worker *worker = argument;
   const struct painter *painter = worker->painter;

   do {
      void *device = painter->open();

      faults += !device || !painter->paint(device, frames++) || !painter->close(device);
      devices++;
      for (int i = 0; i < 3; i++)
         faults += !painter->paint(worker->device, frames++);
   } while (time(NULL) < worker->until);
   return NULL;
}

/* Unlike the heap's size, this counts generated code and the stacks of threads too. */
static double
resident_MiB(void)
{
   FILE *file = fopen("/proc/self/statm", "r");
   char line[256];

   malloc_trim(0);
   if (!file || !fgets(line, sizeof(line), file))
      abort();
   fclose(file);

   char *second;

   strtol(line, &second, 10);
   return strtod(second, NULL) * (double)getpagesize() / (1 << 20);
}

static double
heap_MiB(void)
{
   const struct mallinfo2 heap = mallinfo2();

   return (double)(heap.uordblks + heap.hblkhd) / (1 << 20);
}

int
main(int argc, char **argv)
{
   const long round_s = strtol(argv[1], NULL, 10) / ROUNDS;
   struct worker workers[THREADS];
   struct {
      double resident_MiB, heap_MiB;
   } warm = {0}, last = {0};

   for (int i = 0; i < THREADS; i++) {
      workers[i].painter = i % 2 ? &painter_d3d9 : &painter_d3d11;
      workers[i].device = workers[i].painter->open();
   }
   for (int round = 1; round <= ROUNDS; round++) {
      for (int i = 0; i < THREADS; i++) {
         workers[i].until = time(NULL) + round_s;
         pthread_create(&workers[i].thread, NULL, work, &workers[i]);
      }
      for (int i = 0; i < THREADS; i++)
         pthread_join(workers[i].thread, NULL);

      last.resident_MiB = resident_MiB();
      last.heap_MiB = heap_MiB();
      if (round == WARM_ROUNDS)
         warm = last;
      printf("# %u frames, %u devices: %.1f MiB resident, %.1f MiB in the heap\n", frames, devices,
             last.resident_MiB, last.heap_MiB);
      fflush(stdout);
   }
   for (int i = 0; i < THREADS; i++)
      faults += !workers[i].painter->close(workers[i].device);

   printf("%s - every picture is right, and every device ends\n", faults ? "not ok" : "ok");

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
   const char *const skip = " # SKIP a sanitizer holds on to freed memory";
#else
   const char *const skip = round_s ? "" : " # SKIP the run is too short to tell";
#endif
   const bool grew = !*skip && (last.resident_MiB > warm.resident_MiB + SLACK_MiB ||
                                last.heap_MiB > warm.heap_MiB + HEAP_SLACK_MiB);

   printf("%s - memory stays flat%s\n", grew ? "not ok" : "ok", skip);
   return faults || grew;
}
