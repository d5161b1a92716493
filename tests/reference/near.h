/* SPDX-License-Identifier: MIT */

#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* cmocka's own comparison is in single precision, and lets NaN through. */
#define assert_near(actual, expected, tolerance)                               \
   do {                                                                        \
      double actual_ = (actual), expected_ = (expected);                       \
      if (actual_ != expected_ && !(fabs(actual_ - expected_) <= (tolerance))) \
         fail_msg("%s is %.9g, not %.9g", #actual, actual_, expected_);        \
   } while (0)
