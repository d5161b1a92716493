/* SPDX-License-Identifier: MIT */

#include "support/ddi10_11.h"
#include "umd/d3d10_11/count_entries.h"

static void
every_entry_was_exercised(void **state)
{
   unsigned missed = 0;

   for (unsigned i = 0; entry_names[i]; i++) {
      if (!entry_was_called[i]) {
         print_error("# no case calls %s\n", entry_names[i]);
         missed++;
      }
   }
   assert_int_equal(missed, 0);
}

__attribute__((constructor)) static void
install(void)
{
   fixture_on_device = count_entries;
   fixture_last_case = every_entry_was_exercised;
}
