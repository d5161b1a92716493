/* SPDX-License-Identifier: MIT */

/*
 * TARGET ROUNDS FILE...
 *
 * Runs a target without libFuzzer: on each file, and on so many changed copies, which are the same
 * each time. A target shows a fault by crashing.
 */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "fuzz.h"

#define MAX_INPUT_B (1u << 20)

static unsigned state;

/* Small steps and digits keep more of an input readable than random bytes do. */
size_t
LLVMFuzzerMutate(uint8_t *data, size_t size_B, size_t max_B)
{
   for (int changes = 1 + rand_r(&state) % 2; size_B && changes; changes--) {
      size_t at = rand_r(&state) % size_B;
      int random = rand_r(&state);

      switch (rand_r(&state) % 4) {
      case 0:
         data[at] = random;
         break;
      case 1:
         data[at] = data[random % size_B];
         break;
      case 2:
         data[at] += random % 3 - 1;
         break;
      default:
         while (at + 1 < size_B && (data[at] < '0' || data[at] > '9'))
            at++;
         data[at] = '0' + random % 10;
      }
   }
   return size_B;
}

__attribute__((weak)) size_t
LLVMFuzzerCustomMutator(uint8_t *data, size_t size_B, size_t max_B, unsigned seed)
{
   return LLVMFuzzerMutate(data, size_B, max_B);
}

int
main(int argc, char **argv)
{
   static uint8_t input[MAX_INPUT_B];

   if (argc < 3) {
      fprintf(stderr, "usage: %s ROUNDS FILE...\n", argv[0]);
      return 2;
   }

   const unsigned rounds = strtoul(argv[1], NULL, 10);

   printf("1..%d\n", argc - 2);
   for (int i = 2; i < argc; i++) {
      struct error error;
      size_t size_B;
      uint8_t *file = file_read(argv[i], MAX_INPUT_B, &size_B, &error);

      if (!file) {
         fprintf(stderr, "%s\n", error.message);
         return 2;
      }
      LLVMFuzzerTestOneInput(file, size_B);
      for (unsigned round = 0; round < rounds; round++) {
         state = round;
         memcpy(input, file, size_B);
         LLVMFuzzerTestOneInput(input, LLVMFuzzerCustomMutator(input, size_B, MAX_INPUT_B, round));
      }
      free(file);
      printf("ok %d - %s\n", i - 1, argv[i]);
      fflush(stdout);
   }
   return 0;
}
