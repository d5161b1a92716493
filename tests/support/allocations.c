/* SPDX-License-Identifier: MIT */

#include "support/allocations.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static atomic_long countdown;
static atomic_bool failed;

bool
allocation_has_failed(void)
{
   return failed;
}

void
stop_failing_allocations(void)
{
   countdown = 0;
}

#ifdef FAILING

bool
allocation_is_refused(void)
{
   if (countdown-- != 1)
      return false;
   failed = true;
   return true;
}

void
fail_each_allocation(void (*attempt)(void *user), void *user)
{
   long attempts = 0;

   do {
      failed = false;
      countdown = ++attempts;
      attempt(user);
      stop_failing_allocations();
   } while (failed);

   print_message("# failed each of %ld allocations\n", attempts - 1);
   assert_true(attempts > 1);
}

#else

void
fail_each_allocation(void (*attempt)(void *user), void *user)
{
   print_message("# skipped: allocations fail only under WEFT_INSTRUMENT=address\n");
   skip();
}

#endif
