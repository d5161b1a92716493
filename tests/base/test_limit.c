/* SPDX-License-Identifier: MIT */

/* The folder groups stands in for /sys/fs/cgroup. */

#include <limits.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cmocka.h>

#include "base/limit.h"

static const char *hierarchy;

static unsigned
quota_as_member_of(const char *groups)
{
   const int fd = memfd_create("cgroup", 0);
   char path[64];

   dprintf(fd, "%s", groups);
   snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);

   const unsigned quota = limit_cpu_quota(path, hierarchy);
   close(fd);
   return quota;
}

static void
a_quota_is_rounded_up(void **state)
{
   assert_int_equal(quota_as_member_of("0::/job\n"), 3);
}

static void
a_parent_limits_its_children(void **state)
{
   assert_int_equal(quota_as_member_of("0::/job/step\n"), 3);
}

static void
a_container_sees_only_its_own_folder(void **state)
{
   assert_int_equal(quota_as_member_of("5:memory:/docker/1\n4:cpu,cpuacct:/docker/1\n0::/\n"), 2);
}

static void
there_may_be_no_quota(void **state)
{
   assert_int_equal(quota_as_member_of("0::/\n"), UINT_MAX);
   assert_int_equal(quota_as_member_of("no group\n"), UINT_MAX);
   assert_int_equal(limit_cpu_quota("", hierarchy), UINT_MAX);
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_quota_is_rounded_up),
      cmocka_unit_test(a_parent_limits_its_children),
      cmocka_unit_test(a_container_sees_only_its_own_folder),
      cmocka_unit_test(there_may_be_no_quota),
   };

   hierarchy = argv[argc - 1];
   return cmocka_run_group_tests(tests, NULL, NULL);
}
