/* SPDX-License-Identifier: MIT */

/* client d3d10|d3d9|exporting|faulting|forking|imported|killed|locks|shared|shared9|threads
 * FRAMES */

#include "client.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define THREADS 3

void
client_fill(uint32_t *texels, unsigned count, unsigned seed)
{
   for (unsigned i = 0; i < count; i++)
      texels[i] = (i + seed * 7919) * 2654435761u | 0xff000000;
}

static void *
run_thread(void *frames)
{
   return client_d3d10(*(unsigned *)frames, false) && client_d3d9(*(unsigned *)frames) ? frames
                                                                                       : NULL;
}

static bool
run_threads(unsigned frames)
{
   pthread_t threads[THREADS];
   bool good = true;

   for (unsigned i = 0; i < THREADS; i++) {
      if (pthread_create(&threads[i], NULL, run_thread, &frames))
         return false;
   }
   for (unsigned i = 0; i < THREADS; i++) {
      void *result;

      good &= !pthread_join(threads[i], &result) && result;
   }
   return good;
}

/* The child draws too, between two frames of its parent's. */
static bool
run_forking(unsigned frames)
{
   int status;

   /* A child would not inherit the rasterizer's threads. */
   setenv("LP_NUM_THREADS", "0", true);
   setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
   if (!client_d3d9(frames))
      return false;

   const pid_t child = fork();

   if (child == 0)
      exit(!client_d3d9(frames));
   return waitpid(child, &status, 0) == child && status == 0 && client_d3d9(frames);
}

int
main(int argc, char **argv)
{
   if (argc != 3)
      return 2;

   unsigned frames = strtoul(argv[2], NULL, 10);

   /* As a runtime does, that first looks at what the adapter offers. */
   if (!strcmp(argv[1], "killed"))
      weft_destroy_device(weft_create_device(NULL));

   bool good = !strcmp(argv[1], "d3d9")        ? client_d3d9(frames)
               : !strcmp(argv[1], "exporting") ? client_exporting(frames == 9)
               : !strcmp(argv[1], "painting")  ? client_painting(frames == 9)
               : !strcmp(argv[1], "faulting")  ? client_faulting()
               : !strcmp(argv[1], "forking")   ? run_forking(frames)
               : !strcmp(argv[1], "imported")  ? client_shared_d3d9(false)
               : !strcmp(argv[1], "locks")     ? client_locks()
               : !strcmp(argv[1], "shared")    ? client_shared()
               : !strcmp(argv[1], "shared9")   ? client_shared_d3d9(true)
               : !strcmp(argv[1], "threads")   ? run_threads(frames)
                                               : client_d3d10(frames, !strcmp(argv[1], "killed"));

   if (!good)
      fprintf(stderr, "client: %s\n", weft_last_error());
   return !good;
}
