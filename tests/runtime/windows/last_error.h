/* SPDX-License-Identifier: MIT */

#pragma once

#define assert_fails(call, result, error)      \
   do {                                        \
      SetLastError(0);                         \
      assert_int_equal(call, result);          \
      assert_int_equal(GetLastError(), error); \
   } while (0)
