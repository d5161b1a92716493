/* SPDX-License-Identifier: MIT */

/* test_server RECORD: the driver's end of the bridge, when memory runs out and on wrong messages.
 */

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "bridge/driver/heap.h"
#include "play.h"
#include "support/allocations.h"
#include "support/check.h"

static uint8_t *record;
static size_t record_B;

static unsigned
errors_of_request(unsigned operation, struct bridge_request request)
{
   struct {
      struct bridge_header header;
      struct bridge_request request;
   } message = {{sizeof(message), operation, true}, request};

   return bridge_play((const uint8_t *)&message, sizeof(message));
}

static void
refuses_what_the_program_does_not_own(void **state)
{
   assert_int_equal(errors_of_request(BRIDGE_NOTHING, (struct bridge_request){0}), 0);
   assert_int_equal(errors_of_request(BRIDGE_ALLOCATE, (struct bridge_request){.number = 100}), 0);

   /* The first block is this test's, and descriptor 2 its standard error. */
   assert_int_equal(errors_of_request(BRIDGE_FREE, (struct bridge_request){0}), 1);
   assert_int_equal(errors_of_request(BRIDGE_CLOSE_FILE, (struct bridge_request){.index = 2}), 1);
   assert_int_equal(errors_of_request(BRIDGE_ALLOCATE, (struct bridge_request){.number = -1}), 1);
   assert_int_equal(errors_of_request(BRIDGE_WRITE, (struct bridge_request){.object = 1}), 1);
   assert_int_equal(errors_of_request(BRIDGE_OPEN_CHANNEL, (struct bridge_request){0}), 1);
   assert_int_equal(errors_of_request(SCHEMA_CALL_d3d9_Flush, (struct bridge_request){1, 1}), 1);
   assert_int_equal(errors_of_request(SCHEMA_CALL_trace_Write, (struct bridge_request){0}), 1);
}

static void
blocks_are_zeroed_and_apart(void **state)
{
   bridge_play(NULL, 0);

   const uint64_t used_B = heap_use_B();

   for (size_t size_B = 1; size_B < (40u << 20); size_B = size_B * 9 / 4 + 1) {
      for (unsigned round = 0; round < 2; round++) {
         char *blocks[] = {heap_allocate(size_B), heap_allocate(size_B)};

         for (unsigned i = 0; i < 2; i++) {
            const struct bridge_place place = heap_place_of(blocks[i]);

            assert_int_equal((uintptr_t)blocks[i] % 64, 0);
            assert_true(place.offset_B + size_B <= (uint64_t)place.granules * BRIDGE_GRANULE_B);
            assert_true(!blocks[i][0] && !memcmp(blocks[i], blocks[i] + 1, size_B - 1));
            memset(blocks[i], 1, size_B);
         }
         heap_release(blocks[0]);
         heap_release(blocks[1]);
      }
   }
   assert_int_equal(heap_use_B(), used_B);
}

static void
play_and_free_all(void *user)
{
   const uint64_t used_B = heap_use_B();

   bridge_play(record, record_B < 3000 ? record_B : 3000);
   assert_int_equal(heap_use_B(), used_B);
}

static void
survives_a_lack_of_memory(void **state)
{
   bridge_play(NULL, 0);
   fail_each_allocation(play_and_free_all, NULL);
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(refuses_what_the_program_does_not_own),
      cmocka_unit_test(blocks_are_zeroed_and_apart),
      cmocka_unit_test(survives_a_lack_of_memory),
   };

   record = argc == 2 ? file_read(argv[1], 1 << 20, &record_B, &(struct error){0}) : NULL;

   const int failures = record ? cmocka_run_group_tests(tests, NULL, NULL) : 2;

   free(record);
   return failures;
}
